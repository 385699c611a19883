// `hangtime sim` plays an input script, and `hangtime replay` plays a recording.
#include <memory>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/stage/recording.hpp>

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

Result<> check_recordable(const SimOptions& options, std::size_t ticks, OutputFiles& outputs) {
    const auto refuse = [](const std::string& why) {
        return Problem{.message = why, .key = "--record"};
    };
    if (options.backend != "tiles")
        return refuse("a Box2D run is not the same on every machine; use --backend tiles");
    if (ticks > Recording::max_ticks)
        return refuse(
            fmt::format("the script is longer than the limit of {} ticks", Recording::max_ticks));
    outputs.protect(options.script);
    return claim_output(outputs, "--record", options.record, OutputKind::replay);
}

/// Prints the outcome of each press of jump, and at the end a tally for each player.
class Explainer {
public:
    explicit Explainer(std::size_t players) : judges_(players), tallies_(players) {}

    void observe(const Playback& playback) {
        for (std::size_t player = 0; player < judges_.size(); ++player) {
            print(player,
                  judges_[player].observe(playback.stage(), playback.before(),
                                          playback.inputs()[player], playback.state(),
                                          playback.events(), static_cast<std::uint8_t>(player)));
        }
    }

    void finish(int tick_rate) {
        for (std::size_t player = 0; player < judges_.size(); ++player)
            print(player, judges_[player].finish());
        for (std::size_t player = 0; player < judges_.size(); ++player) {
            fmt::print("\n");
            for (const std::string& line : summarize(tallies_[player], tick_rate))
                fmt::print("{}{}\n", label(player), line);
        }
        fmt::print("\n");
    }

private:
    std::string label(std::size_t player) const {
        return judges_.size() > 1 ? fmt::format("player {}: ", player + 1) : "";
    }

    void print(std::size_t player, const PressVerdicts& verdicts) {
        for (const PressVerdict& verdict : verdicts) {
            tallies_[player].add(verdict);
            fmt::print("{}tick {} at {:.2f}, {:.2f}: {}\n", label(player), verdict.tick,
                       verdict.position.x, verdict.position.y, to_string(verdict));
        }
    }

    std::vector<PressJudge> judges_;
    std::vector<PressTally> tallies_;
};

}  // namespace

Result<Exit> run_sim(const SimOptions& options) {
    OutputFiles outputs;
    const Result<Tuning> tuning = read_tuning(options.setup, outputs, MisspeltKey::warn);
    if (!tuning) return tuning.error();
    Result<LevelFile> file = read_level(options.level, options.reading, outputs);
    if (!file) return file.error();
    warn(file->level.warnings);
    Result<Level> level = std::move(file->level);
    if (!options.goal.empty()) {
        const Result<Vec2> goal = parse_point(options.goal, "--goal");
        if (!goal) return goal.error();
        level = with_goal(std::move(*level), *goal);
    }
    if (!level) return level.error();
    const Result<Vec2> spawn =
        options.spawn.empty() ? level->spawn : parse_point(options.spawn, "--spawn");
    if (!spawn) return spawn.error();
    const auto shared = std::make_shared<const Level>(std::move(*level));
    const Result<Stage> stage = stage_with_locks(shared, *tuning, options.setup.tick_rate);
    if (!stage) return stage.error();
    const Result<Script> script = load_script(options.script, options.setup.tick_rate);
    if (!script) return script.error();
    const std::vector<Input> inputs = to_inputs(*script);
    const bool record = !options.record.empty();
    if (const Result<> can =
            record ? check_recordable(options, inputs.size(), outputs) : Result<>{};
        !can)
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
        const Result<std::string> bytes = encode_replay(recorder->recording());
        if (!bytes) return Problem{bytes.error().message, options.record};
        const Result<> saved = outputs.write(options.record, OutputKind::replay, *bytes);
        if (!saved) return saved.error();
    }
    return Exit::fine;
}

Result<Exit> run_replay(const ReplayOptions& options) {
    const auto in_file = [&](Problem problem) {
        problem.file = options.file;
        return problem;
    };
    Result<Recording> loaded = load_replay(options.file);
    if (!loaded) return loaded.error();
    Result<Playback> playback = Playback::from(std::move(*loaded));
    if (!playback) return in_file(playback.error());
    for (const Problem& warning : playback->warnings()) warn({in_file(warning)});

    const Recording& recording = playback->recording();
    Explainer explainer{recording.players};
    while (!playback->done()) {
        if (const Result<> stepped = playback->step(); !stepped) return in_file(stepped.error());
        // From here on it is no longer the run that was recorded.
        if (playback->first_difference()) break;
        if (options.explain) explainer.observe(*playback);
    }
    if (options.explain) explainer.finish(recording.tick_rate);

    if (const std::optional<Ticks> tick = playback->first_difference()) {
        fmt::print("tick {} is the first that differs from the recording\n", *tick);
        return Exit::check_failed;
    }
    fmt::print("every tick matches the recording: {} at {} Hz\n", recording.ticks(),
               recording.tick_rate);
    return Exit::fine;
}

}  // namespace hangtime::cli
