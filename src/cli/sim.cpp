#include <memory>
#include <optional>

#include <fmt/format.h>

#include <hangtime/analysis/goals.hpp>
#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/stage/recorder.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

void print_row(const StageState& state, const Events& events) {
    std::string names;
    for (const EventRecord& event : events) {
        names.append(names.empty() ? "" : " ").append(event_name(event.type));
    }
    const Body& body = state.hero().body;
    const Vec2 velocity = body.total_velocity();
    fmt::print("{},{},{},{},{},{:d},{},{:016x}\n", state.tick, format_number(body.position.x),
               format_number(body.position.y), format_number(velocity.x), format_number(velocity.y),
               body.grounded, names, state_hash(state));
}

Result<> check_recordable(const SimOptions& options, std::size_t ticks) {
    const auto refuse = [](const std::string& why) {
        return Problem{.message = why, .key = "--record"};
    };
    if (options.backend != "tiles")
        return refuse("a Box2D run is not the same on every machine; use --backend tiles");
    if (ticks > Recording::max_ticks)
        return refuse(
            fmt::format("the script is past the limit of {} ticks", Recording::max_ticks));
    for (const std::string& source :
         {options.level, options.script, options.setup.tuning.file.string()}) {
        std::error_code missing;
        if (std::filesystem::equivalent(options.record, source, missing))
            return refuse("it would overwrite " + source + "; name another file");
    }
    return {};
}

}  // namespace

Result<Exit> run_sim(const SimOptions& options) {
    const Result<Tuning> tuning = read_tuning(options.setup);
    if (!tuning) return tuning.error();
    Result<Level> level = read_level(options.level, options.reading);
    if (level && !options.goal.empty()) {
        const Result<Vec2> goal = parse_point(options.goal, "--goal");
        if (!goal) return goal.error();
        level = with_goal(std::move(*level), *goal);
    }
    if (!level) return level.error();
    const Result<Vec2> spawn =
        options.spawn.empty() ? level->spawn : parse_point(options.spawn, "--spawn");
    if (!spawn) return spawn.error();
    const auto shared = std::make_shared<const Level>(std::move(*level));
    const Result<Stage> stage = Stage::from(shared, *tuning, options.setup.tick_rate);
    if (!stage) return stage.error();
    const Result<Script> script = load_script(options.script, options.setup.tick_rate);
    if (!script) return script.error();
    const std::vector<Input> inputs = to_inputs(*script);
    const bool record = !options.record.empty();
    if (const Result<> can = record ? check_recordable(options, inputs.size()) : Result<>{}; !can)
        return can.error();

    std::optional<box2d::PhysicsLevel> physics;
    if (options.backend == "box2d")
        physics = box2d::PhysicsLevel::from(shared, options.setup.tick_rate).value();
    StageState state = stage->start_at(*spawn);
    warn_of_moved_spawn(*spawn, state.hero().body.position);
    std::optional<Recorder> recorder;
    if (record) recorder.emplace(*stage, state);
    fmt::print("tick,x,y,vx,vy,grounded,events,hash\n");
    print_row(state, {});
    for (const Input& input : inputs) {
        print_row(state, physics    ? physics->step(*stage, state, input)
                         : recorder ? recorder->step(*stage, state, input)
                                    : stage->step(state, input));
        if (state.players[0].finished) break;
    }
    if (recorder) {
        const Result<> saved = save_replay(options.record, recorder->recording());
        if (!saved) return saved.error();
    }
    return Exit::fine;
}

}  // namespace hangtime::cli
