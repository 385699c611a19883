// Which levels and worlds the files on a command line give to `check` and `diff`.
#include <filesystem>
#include <new>

#include <hangtime/config/paths.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

Result<Atlas> prepare_level(const LoadedLevel& loaded, const Atlas& atlas, Warnings warnings,
                            const Placement& placement) {
    for (Problem& warning : warnings) {
        if (warning.file == loaded.file && warning.line == 0) warning.file = loaded.title();
    }
    if (const Result<> whole = warn_or_refuse(warnings); !whole) return whole.error();
    try {
        Result<Atlas> placed = with_placement(atlas, placement);
        if (!placed) return Problem{placed.error().message, loaded.title()};
        return placed;
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while placing its goal", loaded.title()};
    }
}

/// Lists the levels that files give to check.
class LevelLister {
public:
    LevelLister(const ToolOptions& tool, const SearchSetup& setup, const Placement& placement,
                OutputFiles& outputs)
        : tool_{tool}, setup_{setup}, placement_{placement}, outputs_{outputs} {}

    void add_file(const std::string& path) {
        if (setup_.all_levels) return add_each_level(path, nullptr);
        const Result<WorldFile> rooms = read_rooms(tool_, path, setup_.reading, outputs_);
        if (!rooms) return add({.file = path}, rooms.error());
        if (!rooms->is_world || rooms->self_contained) return add_each_level(path, &*rooms);
        const LoadedLevel world{.file = path};
        add(world, prepare_level(world, rooms->atlas, rooms->warnings, placement_));
    }

    std::vector<LoadedLevel> levels;

private:
    void add(LoadedLevel loaded, const Result<Atlas>& atlas) {
        if (atlas) {
            loaded.atlas = *atlas;
        } else {
            loaded.error = atlas.error();
            print_error(*loaded.error);
        }
        levels.push_back(std::move(loaded));
    }

    void add_level(LoadedLevel loaded, Result<LevelFile> file) {
        if (!file) return add(std::move(loaded), file.error());
        loaded.name = file->name;
        const auto level = std::make_shared<const Level>(std::move(file->level));
        const Atlas alone = Atlas::of(
            level, loaded.name.empty() ? to_utf8(to_path(loaded.file).stem()) : loaded.name);
        add(loaded, prepare_level(loaded, alone, level->warnings, placement_));
    }

    void add_each_level(const std::string& path, const WorldFile* rooms) {
        Result<LevelFile> file = read_level(tool_, path, setup_.reading, outputs_);
        const bool has_more = file && file->names.size() > 1 && setup_.reading.level.empty() &&
                              to_path(path).extension() != ".ldtkl";
        // These also say what is wrong with a lone map's doors.
        if (file && !has_more && rooms != nullptr && !rooms->is_world)
            file->level.warnings = rooms->warnings;
        std::vector<std::string> others = has_more ? file->names : std::vector<std::string>{};
        if (!has_more || !setup_.all_levels) {
            // The level that `sim` starts in comes first, under the file's name.
            const bool named = file && setup_.all_levels && !file->name.empty();
            if (file) std::erase(others, file->name);
            add_level({.file = path, .one_of_many = named}, std::move(file));
        }
        LevelOptions reading = setup_.reading;
        for (const std::string& name : others) {
            reading.level = name;
            add_level({.file = path, .name = name, .one_of_many = true},
                      read_level(tool_, path, reading, outputs_));
        }
    }

    const ToolOptions& tool_;
    const SearchSetup& setup_;
    Placement placement_;
    OutputFiles& outputs_;
};

}  // namespace

Result<std::vector<LoadedLevel>> load_levels(const ToolOptions& tool,
                                             const std::vector<std::string>& files,
                                             const SearchSetup& setup, OutputFiles& outputs) {
    if (!tool.reads_levels)
        return std::vector<LoadedLevel>{{.file = tool.name, .atlas = empty_level()}};
    const Result<Placement> placement = parse_placement(setup.spawn, setup.goal);
    if (!placement) return placement.error();
    LevelLister lister{tool, setup, *placement, outputs};
    for (const std::string& path : files) lister.add_file(path);
    return std::move(lister.levels);
}

}  // namespace hangtime::cli
