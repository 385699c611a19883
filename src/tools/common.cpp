// What the commands share: messages, reading tunings and levels, and writing files.
#include <cmath>
#include <new>
#include <tuple>

#include <fmt/format.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

/// A tool's own game may give the same objects a meaning of its own.
Warnings thing_warnings(const ToolOptions& tool, const Level& level) {
    if (!tool.make_game) return read_things(level, tool.tuning.moves).warnings;
    const Result<AnyGame> game = make_game(tool, Atlas::of(std::make_shared<const Level>(level)),
                                           tool.tuning, Setup{}.tick_rate);
    const Adventure* adventure = game ? game->facts().adventure : nullptr;
    return adventure != nullptr ? adventure->things().warnings : Warnings{};
}

/// Adds those that come from playing the level, and not from reading it.
void add_play_warnings(const ToolOptions& tool, const Level& level, const std::string& file,
                       Warnings& warnings) {
    for (const Warnings& more : {read_moves(level).warnings, thing_warnings(tool, level)}) {
        for (const Problem& warning : more) warnings.emplace_back(warning).file = file;
    }
}

Result<Vec2> parse_point(std::string_view text, std::string_view option) {
    constexpr double limit = 1e6;  // tiles
    const std::size_t comma = text.find(',');
    const Result<double> x = parse_number(text.substr(0, comma));
    const Result<double> y =
        parse_number(comma == std::string_view::npos ? "" : text.substr(comma + 1));
    if (x && y && std::abs(*x) <= limit && std::abs(*y) <= limit) return Vec2{*x, *y};
    return Problem{.message = fmt::format("'{}' is not a position; use X,Y in tiles, each within a "
                                          "million, such as 2.5,1",
                                          text),
                   .key = std::string{option}};
}

Result<Atlas> place_in_world(const Atlas& atlas, const Placement& placement) {
    Result<Atlas> aimed = placement.goal ? with_goal(atlas, *placement.goal) : atlas;
    if (!aimed || !placement.spawn) return aimed;
    const auto load = [rooms = *aimed,
                       spawn = *placement.spawn](std::size_t room) -> Result<Level> {
        const Result<std::shared_ptr<const Level>> source = rooms.level(room);
        if (!source) return source.error();
        Level level = **source;
        if (room == rooms.start()) level.spawn = spawn;
        return level;
    };
    return Atlas::from({atlas.rooms().begin(), atlas.rooms().end()}, load, atlas.start());
}

}  // namespace

void warn(const Warnings& warnings) {
    for (const Problem& warning : warnings)
        fmt::print(stderr, "warning: {}\n", printable(to_string(warning)));
}

void print_error(const Problem& problem) {
    fmt::print(stderr, "error: {}\n", printable(to_string(problem)));
}

void warn_of_moved_spawn(const AnyGame& game, const std::string& file) {
    constexpr double tolerance = 1e-3;  // tiles
    const Stage* stage = game.facts().stage;
    if (stage == nullptr) return;
    Vec2 start = stage->start().hero().body.position;
    if (const Atlas* atlas = game.facts().atlas; atlas != nullptr && atlas->rooms().size() > 1) {
        const AnyState state = game.start();
        start = game->hero(state.get(), 0).body.feet() + room_origin(game, game->room(state.get()));
    }
    if (length(start - stage->level().spawn) <= tolerance) return;
    warn({{"the spawn is inside a solid; starting at " + format_number(start.x) + ", " +
               format_number(start.y),
           file}});
}

Result<> warn_or_refuse(const Warnings& warnings) {
    Result<> outcome;
    for (Problem warning : warnings) {
        if (!warning.unread || !outcome) {
            warn({warning});
            continue;
        }
        warning.message += ". Correct it: a check cannot pass if part of its input was ignored";
        outcome = warning;
    }
    return outcome;
}

Result<TuningFile> read_tuning_file(const Setup& setup, OutputFiles& outputs) {
    constexpr std::size_t max_bytes = std::size_t{1} << 20;
    const auto& [preset, path, assignments] = setup.tuning;
    outputs.protect(path);
    TuningFile file{setup.tool->tuning};
    if (const Result<> applied = preset.empty() ? Result<>{} : apply_preset(file.tuning, preset);
        !applied)
        return applied.error();
    const ParamTable table = params_of(file.tuning);
    if (!path.empty()) {
        Result<std::string> bytes = read_file(path, max_bytes);
        if (!bytes) return bytes.error();
        Result<Warnings> loaded = parse_params(table, *bytes, to_utf8(path));
        if (!loaded) return loaded.error();
        file.text = std::move(*bytes);
        file.warnings = std::move(*loaded);
    }
    if (const Result<> set = assign_params(table, assignments); !set) return set.error();
    return file;
}

Result<Tuning> read_tuning(const Setup& setup, OutputFiles& outputs, MisspeltKey misspelt) {
    const Result<TuningFile> file = read_tuning_file(setup, outputs);
    if (!file) return file.error();
    if (misspelt == MisspeltKey::warn)
        warn(file->warnings);
    else if (const Result<> whole = warn_or_refuse(file->warnings); !whole)
        return whole.error();
    return file->tuning;
}

Result<WorldFile> read_rooms(const ToolOptions& tool, const std::string& file,
                             const LevelOptions& options, OutputFiles& outputs) {
    outputs.protect(to_path(file));
    outputs.protect(options.mapping);
    Result<WorldFile> rooms = load_world(to_path(file), options);
    if (!rooms) return rooms;
    for (const std::filesystem::path& source : rooms->sources) outputs.protect(source);
    const Atlas& atlas = rooms->atlas;
    Warnings of_play;
    for (std::size_t room = 0; room < atlas.rooms().size(); ++room) {
        if (!rooms->is_world && room != atlas.start()) continue;
        const Result<std::shared_ptr<const Level>> level = atlas.level(room);
        if (!level) return level.error();
        add_play_warnings(tool, **level,
                          rooms->is_world ? file + ": " + atlas.rooms()[room].name : file, of_play);
    }
    for (Problem& warning : detail::merge_repeats(of_play))
        rooms->warnings.push_back(std::move(warning));
    return rooms;
}

Result<LevelFile> read_level(const ToolOptions& tool, const std::string& file,
                             const LevelOptions& options, OutputFiles& outputs) {
    outputs.protect(to_path(file));
    outputs.protect(options.mapping);
    Result<LevelFile> loaded = load_level_file(to_path(file), options);
    if (!loaded) return loaded;
    for (const std::filesystem::path& source : loaded->sources) outputs.protect(source);
    add_play_warnings(tool, loaded->level, file, loaded->level.warnings);
    return loaded;
}

Atlas played_rooms(const WorldFile& rooms) {
    const Atlas& atlas = rooms.atlas;
    if (rooms.is_world) return atlas;
    return Atlas::of(atlas.level(atlas.start()).value(), atlas.rooms()[atlas.start()].name);
}

Result<Placement> parse_placement(const std::string& spawn, const std::string& goal) {
    Placement placement;
    for (const auto& [text, option, point] :
         {std::tuple{spawn, "--spawn", &placement.spawn}, {goal, "--goal", &placement.goal}}) {
        if (text.empty()) continue;
        const Result<Vec2> parsed = parse_point(text, option);
        if (!parsed) return parsed.error();
        *point = *parsed;
    }
    return placement;
}

Result<Atlas> with_placement(const Atlas& atlas, const Placement& placement) {
    if (!placement.spawn && !placement.goal) return atlas;
    if (atlas.rooms().size() > 1) return place_in_world(atlas, placement);
    Result<Level> level = *atlas.level(0).value();
    if (placement.goal) level = with_goal(std::move(*level), *placement.goal);
    if (!level) return level.error();
    level->spawn = placement.spawn.value_or(level->spawn);
    return Atlas::of(std::make_shared<const Level>(std::move(*level)), atlas.rooms()[0].name);
}

Atlas empty_level() {
    return Atlas::of(std::make_shared<const Level>());
}

Result<AnyGame> make_game(const ToolOptions& tool, const Atlas& atlas, const Tuning& tuning,
                          int tick_rate) {
    const bool alone = atlas.rooms().size() == 1;
    if (alone && !tool.make_from_adventure) {
        const Result<std::shared_ptr<const Level>> level = atlas.level(0);
        if (!level) return level.error();
        const Result<Stage> stage =
            Stage::from(*level, tuning, tick_rate, read_moves(**level).locked);
        if (!stage) return stage.error();
        return tool.make_game ? tool.make_game(*stage) : stock_game(*stage);
    }
    if (tool.make_game)
        return Problem{
            "this game plays one level at a time, and not a world; pick one with --level"};
    const Result<Adventure> adventure = Adventure::from(atlas, tuning, tick_rate);
    if (!adventure) return adventure.error();
    return tool.make_from_adventure ? tool.make_from_adventure(*adventure) : AnyGame{*adventure};
}

Result<> claim_output(OutputFiles& outputs, const std::string& option, const std::string& file,
                      OutputKind kind) {
    const Result<> claimed = outputs.claim(to_path(file), kind);
    if (claimed) return {};
    return Problem{.message = to_string(claimed.error()), .key = option};
}

bool save_output(const OutputFiles& outputs, const std::string& file, OutputKind kind,
                 const std::function<std::string()>& make) {
    if (file.empty()) return true;
    Result<> written;
    try {
        written = outputs.write(to_path(file), kind, make());
    } catch (const std::bad_alloc&) {
        written = Problem{"cannot write: out of memory", file};
    }
    if (!written) print_error(written.error());
    return written.ok();
}

}  // namespace hangtime::cli
