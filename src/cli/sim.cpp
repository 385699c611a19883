#include <memory>
#include <optional>

#include <fmt/core.h>

#include <hangtime/base/text.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/stage/stage.hpp>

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

}  // namespace

Result<Exit> run_sim(const SimOptions& options) {
    const Result<Tuning> tuning = read_tuning(options.setup);
    if (!tuning) return tuning.error();
    Result<Level> level = read_level(options.level, options.reading);
    if (!level) return level.error();
    const Result<Vec2> spawn =
        options.spawn.empty() ? level->spawn : parse_point(options.spawn, "--spawn");
    if (!spawn) return spawn.error();
    const auto shared = std::make_shared<const Level>(std::move(*level));
    const Result<Stage> stage = Stage::from(shared, *tuning, options.setup.tick_rate);
    if (!stage) return stage.error();
    const Result<Script> script = load_script(options.script, options.setup.tick_rate);
    if (!script) return script.error();

    std::optional<box2d::PhysicsLevel> physics;
    if (options.backend == "box2d") physics.emplace(shared, options.setup.tick_rate);
    StageState state = stage->start_at(*spawn);
    const Vec2 start = state.hero().body.position;
    if (length(start - *spawn) > 1e-3) {
        warn({{"the spawn is inside a solid; starting at " + format_number(start.x) + ", " +
               format_number(start.y)}});
    }
    fmt::print("tick,x,y,vx,vy,grounded,events,hash\n");
    print_row(state, {});
    for (const Input& input : to_inputs(*script)) {
        print_row(state, physics ? physics->step(*stage, state, input) : stage->step(state, input));
        if (state.players[0].finished) break;
    }
    return Exit::fine;
}

}  // namespace hangtime::cli
