#include <fmt/format.h>

#include <hangtime/analysis/goals.hpp>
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

LoadedLevel prepare_level(LoadedLevel loaded, Result<LevelFile> file, const Placement& placement) {
    if (file) {
        loaded.name = file->name;
        for (Problem& warning : file->level.warnings) {
            if (warning.file == loaded.file && warning.line == 0) warning.file = loaded.title();
        }
        warn(file->level.warnings);
        Result<Level> level = with_placement(std::move(file->level), placement);
        if (level)
            loaded.level = std::make_shared<const Level>(std::move(*level));
        else
            loaded.error = Problem{level.error().message, loaded.title()};
    } else {
        loaded.error = file.error();
    }
    if (loaded.error) print_error(*loaded.error);
    return loaded;
}

}  // namespace

Result<std::vector<LoadedLevel>> load_levels(const std::vector<std::string>& files,
                                             const SearchSetup& setup) {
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
        Result<LevelFile> file = load_level_file(path, setup.reading);
        const bool has_more = file && file->names.size() > 1 && setup.reading.level.empty() &&
                              std::filesystem::path{path}.extension() != ".ldtkl";
        if (has_more && setup.all_levels) {
            LevelOptions reading = setup.reading;
            for (const std::string& name : file->names) {
                reading.level = name;
                levels.push_back(
                    prepare_level({path, name}, load_level_file(path, reading), placement));
            }
            continue;
        }
        if (has_more) {
            warn({{fmt::format("only '{}' of its {} levels is checked; use --all-levels or --level",
                               file->name, file->names.size()),
                   path}});
        }
        levels.push_back(prepare_level({path}, std::move(file), placement));
    }
    return levels;
}

}  // namespace hangtime::cli
