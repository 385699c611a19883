#include <new>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

/// What the options put in place of a level's own.
struct Placement {
    std::optional<Vec2> spawn;
    std::optional<Vec2> goal;
};

Result<Level> with_placement(Level level, const Placement& placement) {
    level.spawn = placement.spawn.value_or(level.spawn);
    if (placement.goal) return with_goal(std::move(level), *placement.goal);
    if (!find_goals(level).empty()) return level;
    return Problem{
        "the level has no goal; mark one with G in a text level or with an object of class 'goal' "
        "in Tiled or LDtk, or give one with --goal X,Y"};
}

Result<Level> prepare_level(const LoadedLevel& loaded, Level level, const Placement& placement) {
    for (Problem& warning : level.warnings) {
        if (warning.file == loaded.file && warning.line == 0) warning.file = loaded.title();
    }
    if (const Result<> whole = warn_or_refuse(level.warnings); !whole) return whole.error();
    try {
        Result<Level> placed = with_placement(std::move(level), placement);
        if (!placed) return Problem{placed.error().message, loaded.title()};
        return placed;
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while placing its goal", loaded.title()};
    }
}

LoadedLevel take_level(LoadedLevel loaded, Result<LevelFile> file, const Placement& placement) {
    if (file) loaded.name = file->name;
    Result<Level> level =
        file ? prepare_level(loaded, std::move(file->level), placement) : file.error();
    if (level) {
        loaded.level = std::make_shared<const Level>(std::move(*level));
    } else {
        loaded.error = level.error();
        print_error(*loaded.error);
    }
    return loaded;
}

}  // namespace

Result<std::vector<LoadedLevel>> load_levels(const std::vector<std::string>& files,
                                             const SearchSetup& setup, OutputFiles& outputs) {
    Placement placement;
    if (!setup.spawn.empty()) {
        const Result<Vec2> spawn = parse_point(setup.spawn, "--spawn");
        if (!spawn) return spawn.error();
        placement.spawn = *spawn;
    }
    if (!setup.goal.empty()) {
        const Result<Vec2> goal = parse_point(setup.goal, "--goal");
        if (!goal) return goal.error();
        placement.goal = *goal;
    }

    std::vector<LoadedLevel> levels;
    for (const std::string& path : files) {
        Result<LevelFile> file = read_level(path, setup.reading, outputs);
        const bool has_more = file && file->names.size() > 1 && setup.reading.level.empty() &&
                              std::filesystem::path{path}.extension() != ".ldtkl";
        std::vector<std::string> others = has_more ? file->names : std::vector<std::string>{};
        if (!has_more || !setup.all_levels) {
            // The level that `sim` plays with no `--level` comes first, under the file's name.
            const bool named = file && setup.all_levels && !file->name.empty();
            if (file) std::erase(others, file->name);
            levels.push_back(
                take_level({.file = path, .one_of_many = named}, std::move(file), placement));
        }
        LevelOptions reading = setup.reading;
        for (const std::string& name : others) {
            reading.level = name;
            levels.push_back(take_level({.file = path, .name = name, .one_of_many = true},
                                        read_level(path, reading, outputs), placement));
        }
    }
    return levels;
}

}  // namespace hangtime::cli
