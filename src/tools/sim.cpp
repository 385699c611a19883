// `hangtime sim` plays an input script, and `hangtime replay` plays a recording.
#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/stage/recording.hpp>

#include "commands.hpp"
#include "playtest.hpp"

namespace hangtime::cli {
namespace {

/// A name as a CSV cell, which no spreadsheet takes for a formula. A name such as "-1_2" is kept.
std::string csv_cell(std::string_view name) {
    std::string text = printable(name);
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
    };
    if (text.find_first_of("=+-@") == 0 && !std::all_of(text.begin(), text.end(), is_plain))
        text.insert(0, 1, '\'');
    if (text.find_first_of(",\"") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

/// `steps` is the tick of a game that does not count them.
void print_row(const AnyGame& game, const Atlas& atlas, const AnyState& state, Ticks steps,
               const Events& events) {
    std::string names;
    for (const EventRecord& event : events) {
        names.append(names.empty() ? "" : " ").append(event_name(event.type));
    }
    const Body& body = game->hero(state.get(), 0).body;
    const Vec2 velocity = body.total_velocity();
    const Atlas* own = game.facts().atlas;
    const auto rooms = (own != nullptr && own->rooms().size() > 1 ? *own : atlas).rooms();
    fmt::print("{},{},{},{},{},{:d},{},{:016x},{}\n", game->tick(state.get()).value_or(steps),
               format_number(body.position.x), format_number(body.position.y),
               format_number(velocity.x), format_number(velocity.y), body.grounded, names,
               game.table().hash(state.get()), csv_cell(rooms[game->room(state.get())].name));
}

/// With `--goal` and `--spawn` applied.
Result<Atlas> read_sim_level(const SimOptions& options, OutputFiles& outputs) {
    const ToolOptions& tool = *options.setup.tool;
    if (!tool.reads_levels) return empty_level();
    const Result<WorldFile> rooms = read_rooms(tool, options.level, options.reading, outputs);
    if (!rooms) return rooms.error();
    warn(rooms->warnings);
    const Result<Placement> placement = parse_placement(options.spawn, options.goal);
    if (!placement) return placement.error();
    return with_placement(played_rooms(*rooms), *placement);
}

Result<> check_recordable(const SimOptions& options, const AnyGame& game, std::size_t ticks,
                          OutputFiles& outputs) {
    if (options.record.empty()) return {};
    const auto refuse = [](const std::string& why) {
        return Problem{.message = why, .key = "--record"};
    };
    if (options.backend != "tiles")
        return refuse("a Box2D run is not the same on every machine; use --backend tiles");
    if (const Result<> can = game.can_be("recorded"); !can) return refuse(can.error().message);
    if (ticks > Recording::max_ticks)
        return refuse(
            fmt::format("the script is longer than the limit of {} ticks", Recording::max_ticks));
    outputs.protect(to_path(options.script));
    return claim_output(outputs, "--record", options.record, OutputKind::replay);
}

Result<> save_recording(const Recording& recording, const AnyGame& game, const std::string& file,
                        const OutputFiles& outputs) {
    const Result<Recording> viewed =
        game.facts().stage != nullptr ? with_stage_view(recording, game) : recording;
    const Result<std::string> bytes = viewed ? encode_replay(*viewed) : viewed.error();
    if (!bytes) return Problem{bytes.error().message, file};
    return outputs.write(to_path(file), OutputKind::replay, *bytes);
}

/// Prints the trace. With `physics`, the game is a stage. The first player has the inputs.
void play_script(const AnyGame& game, const Atlas& atlas, AnyState state,
                 std::span<const Input> script, std::optional<box2d::PhysicsLevel>& physics,
                 std::optional<Recorder>& recorder) {
    fmt::print("tick,x,y,vx,vy,grounded,events,hash,room\n");
    Ticks steps = 0;
    print_row(game, atlas, state, steps, {});
    std::vector<Input> inputs(std::max<std::size_t>(game->players(state.get()), 1));
    for (const Input& input : script) {
        inputs[0] = input;
        const Events events =
            physics
                ? physics->step(*game.facts().stage, *static_cast<StageState*>(state.get()), inputs)
            : recorder ? recorder->step(game, state.get(), inputs)
                       : game->step(state.get(), inputs);
        print_row(game, atlas, state, ++steps, events);
        if (game->won(state.get())) break;
    }
}

/// The tuning at the recording's start. `Playback` reports a key that this program lacks.
Result<Tuning> starting_tuning(const Recording& recording, Tuning tuning) {
    const ParamTable table = params_of(tuning);
    for (const TuningChange& change : recording.tuning) {
        const Param* param = table.find(change.key);
        if (param == nullptr || change.tick != recording.first_tick) continue;
        if (const Result<> set = param->set(change.value); !set) return set.error();
    }
    return tuning;
}

/// Plays on until the field is known, which in a long recording takes some more ticks.
void print_difference(Playback& playback, Ticks tick) {
    fmt::print("tick {} is the first that differs from the recording\n", tick);
    const Ticks period = playback.recording().fingerprint_period;
    while (!playback.differing_field() && !playback.done() && playback.tick() - tick < period) {
        if (!playback.step()) break;
    }
    if (const std::optional<std::string>& field = playback.differing_field())
        fmt::print("the first field that differs is {}\n", printable(*field));
}

/// `--explain` judges a press against the world.
bool shows_world(const Playback& playback) {
    bool shown = false;
    playback.game()->with_world(playback.any_state(), [&](const World&) { shown = true; });
    return shown;
}

/// Prints the outcome of each press of jump, each death, and at the end a tally for each player.
class Explainer {
public:
    /// `viewed` is for another game's stage view.
    Explainer(std::size_t players, bool viewed)
        : judges_(players),
          tallies_(players),
          places_(players),
          deaths_(players),
          viewed_{viewed} {}

    void observe(const Playback& playback) {
        if (viewed_) note_deaths(playback.before(), playback.tick() - 1);
        for (std::size_t player = 0; player < judges_.size(); ++player)
            print(player, judge(playback, static_cast<std::uint8_t>(player)));
        if (viewed_ && playback.done()) note_deaths(playback.state(), playback.tick());
        for (const EventRecord& event : playback.events()) {
            if (viewed_ || event.type != Event::die || event.actor >= deaths_.size()) continue;
            const AnyGame& game = playback.game();
            print_death(event.actor, playback.tick(), event.position,
                        room_label(game, game->room(playback.any_state())));
        }
    }

    void finish(int tick_rate) {
        for (std::size_t player = 0; player < judges_.size(); ++player)
            print(player, judges_[player].finish());
        for (std::size_t player = 0; player < judges_.size(); ++player) {
            fmt::print("\n");
            for (const std::string& line : summarize(tallies_[player], tick_rate))
                fmt::print("{}{}\n", label(player), line);
            const int deaths = deaths_[player];
            if (deaths > 0)
                fmt::print("{}{} death{}.\n", label(player), deaths, deaths == 1 ? "" : "s");
        }
        fmt::print("\n");
    }

private:
    /// A view has what its game did only between ticks, and so has no event for it.
    void note_deaths(const StageState& state, Ticks tick) {
        for (std::size_t index = 0; index < state.players.size(); ++index) {
            const Player& player = state.players[index];
            if (std::exchange(alive_[index], player.alive()) && !player.alive())
                print_death(index, tick, player.character.body.feet(), {});
        }
    }

    void print_death(std::size_t player, Ticks tick, Vec2 feet, const std::string& room) {
        ++deaths_[player];
        fmt::print("{}tick {} at {:.2f}, {:.2f}{}: died\n", label(player), tick, feet.x, feet.y,
                   room);
    }

    PressVerdicts judge(const Playback& playback, std::uint8_t player) {
        const AnyGame& game = playback.game();
        const void* after = playback.any_state();
        const Input& input = playback.inputs()[player];
        const bool staged = game.facts().stage != nullptr && game->stage_state(after) != nullptr;
        PressJudge& judge = judges_[player];
        PressVerdicts verdicts;
        const std::size_t room = game->room(playback.any_before());
        if (input.pressed.has(Button::jump))
            places_[player][playback.tick()] = room_label(game, room);
        // A press is judged from where the hero was, which after a crossing is in another room.
        game->with_world(
            room == game->room(after) ? after : playback.any_before(), [&](const World& world) {
                verdicts =
                    staged ? judge.observe(playback.stage(), playback.before(), input,
                                           playback.state(), playback.events(), player, &world)
                           : judge.observe({game->hero(playback.any_before(), player), input,
                                            game->hero(after, player), playback.events(), player},
                                           game.rules(), world);
            });
        return verdicts;
    }

    static std::string room_label(const AnyGame& game, std::size_t room) {
        const Atlas* atlas = game.facts().atlas;
        if (atlas == nullptr || atlas->rooms().size() == 1) return {};
        return " in " + printable(atlas->rooms()[room].name, 120);
    }

    std::string label(std::size_t player) const {
        return judges_.size() > 1 ? fmt::format("player {}: ", player + 1) : "";
    }

    void print(std::size_t player, const PressVerdicts& verdicts) {
        for (const PressVerdict& verdict : verdicts) {
            tallies_[player].add(verdict);
            fmt::print("{}tick {} at {:.2f}, {:.2f}{}: {}\n", label(player), verdict.tick,
                       verdict.position.x, verdict.position.y, places_[player][verdict.tick],
                       to_string(verdict));
            places_[player].erase(verdict.tick);
        }
    }

    std::vector<PressJudge> judges_;
    std::vector<PressTally> tallies_;
    /// For each player, the room of each press that has no verdict yet, by its tick.
    std::vector<std::map<Ticks, std::string>> places_;
    std::vector<int> deaths_;
    bool viewed_;
    std::array<bool, StageState::max_players> alive_{};
};

}  // namespace

Result<Playback> start_playback(Recording recording, ToolOptions tool) {
    if (recording.game == Adventure::name) {
        tool.make_game = nullptr;
        tool.make_from_adventure = [](const Adventure& stock) { return AnyGame{stock}; };
    }
    if (recording.game.empty() || !(tool.make_game || tool.make_from_adventure))
        return Playback::from(std::move(recording), tool.tuning.moves);
    const Result<Tuning> tuning = starting_tuning(recording, tool.tuning);
    if (!tuning) return tuning.error();
    const Atlas atlas =
        recording.atlas.value_or(recording.level ? Atlas::of(recording.level) : empty_level());
    const Result<AnyGame> game = make_game(tool, atlas, *tuning, recording.tick_rate);
    if (!game) return game.error();
    if (game->is_stage()) return Playback::from(std::move(recording), tool.tuning.moves);
    return Playback::from(std::move(recording), *game);
}

Result<Exit> run_sim(const SimOptions& options) {
    const Setup& setup = options.setup;
    OutputFiles outputs;
    const Result<Tuning> tuning = read_tuning(setup, outputs, MisspeltKey::warn);
    if (!tuning) return tuning.error();
    const Result<Atlas> level = read_sim_level(options, outputs);
    if (!level) return level.error();
    const Result<AnyGame> game = make_game(*setup.tool, *level, *tuning, setup.tick_rate);
    if (!game) return game.error();
    // Play would take a room that fails to load for a wall.
    if (level->rooms().size() > 1) {
        if (const Result<WorldLayout> whole = WorldLayout::of(*game); !whole) return whole.error();
    }
    const Result<Script> script = load_script(to_path(options.script), setup.tick_rate);
    if (!script) return script.error();
    const std::vector<Input> inputs = to_inputs(*script);
    if (const Result<> can = check_recordable(options, *game, inputs.size(), outputs); !can)
        return can.error();

    std::optional<box2d::PhysicsLevel> physics;
    if (options.backend == "box2d") {
        if (level->rooms().size() > 1) {
            return Problem{
                .message =
                    "Box2D plays one level; use --backend tiles, or pick a room with --level",
                .key = "--backend"};
        }
        if (game->facts().adventure != nullptr) {
            return Problem{
                .message =
                    "Box2D does not play a level's doors, crates, enemies and other things; "
                    "use --backend tiles, or a --mapping that makes them scenery",
                .key = "--backend"};
        }
        if (!game->is_stage())
            return Problem{.message = "this game steps its own world", .key = "--backend"};
        physics = box2d::PhysicsLevel::from(game->level(), setup.tick_rate).value();
    }
    warn_of_moved_spawn(*game);
    const AnyState start = game->start();
    std::optional<Recorder> recorder;
    if (!options.record.empty()) recorder.emplace(*game, start.get());
    play_script(*game, *level, start, inputs, physics, recorder);
    if (!recorder) return Exit::fine;
    if (recorder->stopped())
        return Problem{"the run would not play back, so it was not saved", options.record};
    const Result<> saved = save_recording(recorder->recording(), *game, options.record, outputs);
    if (!saved) return saved.error();
    return Exit::fine;
}

Result<Exit> run_replay(const ReplayOptions& options, const ToolOptions& tool) {
    const auto in_file = [&](Problem problem) {
        problem.file = options.file;
        return problem;
    };
    Result<Recording> loaded = load_replay(to_path(options.file));
    if (!loaded) return loaded.error();
    const std::string recorded_game = loaded->game;
    Result<Playback> playback = start_playback(std::move(*loaded), tool);
    if (!playback) return in_file(playback.error());
    for (const Problem& warning : playback->warnings()) warn({in_file(warning)});
    if (!recorded_game.empty() && playback->game().is_stage()) {
        fmt::print(stderr,
                   "note: this is a recording of '{}'; only its stage is simulated, and what the "
                   "game did to that is taken from the file\n",
                   printable(recorded_game, 120));
    }

    const Recording& recording = playback->recording();
    std::optional<Explainer> explainer;
    if (options.explain) {
        if (!shows_world(*playback))
            return Problem{.message = "the game needs a member world(state)", .key = "--explain"};
        explainer.emplace(recording.players, !recorded_game.empty() && playback->game().is_stage());
    }
    while (!playback->done()) {
        if (const Result<> stepped = playback->step(); !stepped) return in_file(stepped.error());
        // From here on it is no longer the run that was recorded.
        if (playback->first_difference()) break;
        if (explainer) explainer->observe(*playback);
    }
    if (explainer) explainer->finish(recording.tick_rate);

    if (const std::optional<Ticks> tick = playback->first_difference()) {
        print_difference(*playback, *tick);
        return Exit::check_failed;
    }
    fmt::print("every tick matches the recording: {} at {} Hz\n", recording.ticks(),
               recording.tick_rate);
    return Exit::fine;
}

}  // namespace hangtime::cli
