// Opening a file as a world: whether its levels are one, or each is played alone.
#include <algorithm>
#include <memory>
#include <utility>

#include <hangtime/config/paths.hpp>
#include <hangtime/io/world_file.hpp>

#include "io/level_sources.hpp"
#include "io/reading.hpp"
#include "io/world/doors.hpp"
#include "io/world/layout.hpp"
#include "io/world/room_store.hpp"
#include "io/world/survey.hpp"
#include "io/world/warnings.hpp"

namespace hangtime::map {
namespace {

/// Whether two rooms share a stretch of edge or overlap. A corner is no way through.
bool any_meet(const Atlas& atlas) {
    const std::span<const RoomInfo> rooms = atlas.rooms();
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        const Box own = rooms[room].bounds();
        for (const std::uint32_t other : atlas.neighbours(room)) {
            constexpr double least = 1e-3;  // Tiles.
            const Box box = rooms[other].bounds();
            if (std::min(own.max.x, box.max.x) - std::max(own.min.x, box.min.x) > least ||
                std::min(own.max.y, box.max.y) - std::max(own.min.y, box.min.y) > least)
                return true;
        }
    }
    return false;
}

/// The same, for levels that have not been read.
bool any_meet(const Layout& layout) {
    constexpr double usual_grid = 16;
    std::vector<RoomInfo> rooms;
    for (const Placement& place : layout.rooms)
        rooms.push_back({{}, place.origin / usual_grid, place.size / usual_grid, place.plane});
    const Result<Atlas> atlas = Atlas::from(std::move(rooms), [](std::size_t) { return Level{}; });
    return atlas && any_meet(*atlas);
}

class WorldLoader {
public:
    WorldLoader(const std::filesystem::path& path, const LevelOptions& options,
                std::shared_ptr<SourceFiles> files)
        : path_{path},
          options_{options},
          files_{*files},
          store_{std::make_shared<RoomStore>(std::move(files), path)},
          survey_{*store_} {}

    Result<WorldFile> load() {
        const Result<std::string>& text = files_.text_of(path_);
        if (!text) return text.error();
        const LevelFormat format = format_of_level(*text, path_);
        if (format == LevelFormat::text || !options_.level.empty()) return one_room(lone());
        if (format == LevelFormat::tiled) return from_map();
        Result<Layout> layout = format == LevelFormat::ldtk
                                    ? read_ldtk_layout(*text, path_, files_.reader())
                                    : read_tiled_layout(*text, path_, files_.lister());
        if (!layout) return layout.error();
        store_->layout = std::move(*layout);
        if (format == LevelFormat::ldtk) return from_project();
        Result<> done = store_->open(options_.mapping);
        if (done) done = survey_.look_at_all();
        return done ? finish("tiled", true) : done.error();
    }

private:
    Result<LevelFile> lone() { return read_level_file(path_, options_, files_); }

    /// Of a level that is played alone.
    Warnings warnings_of(const LevelFile& file) {
        Warnings all = file.level.warnings;
        if (file.decisions.empty()) return all;
        Warnings known;  // The file has them.
        const Result<LevelMapping> mapping = load_mapping(path_, options_.mapping, files_, known);
        LooseEnds ends;
        ends.add(file);
        // One level of several need not have the end.
        const bool part = !options_.level.empty() && file.names.size() > 1;
        for (const Problem& warning : ends.warnings(part || (mapping && !mapping->exit.empty())))
            all.push_back(in_file(warning, to_utf8(path_)));
        return all;
    }

    Result<WorldFile> one_room(Result<LevelFile> loaded, const Warnings& more = {}) {
        if (!loaded) return loaded.error();
        const auto file = std::make_shared<const LevelFile>(std::move(*loaded));
        const auto room = [file](std::size_t index) -> Result<LevelFile> {
            if (index > 0) return Problem{"there is no such room"};
            return *file;
        };
        const std::string name = file->name.empty() ? placement_of(path_, {}).name : file->name;
        WorldFile world{.atlas = Atlas::of({file, &file->level}, name),
                        .format = file->format,
                        .tile_size = file->tile_size,
                        .sources = file->sources,
                        .warnings = warnings_of(*file),
                        .room = room,
                        .room_alone = room};
        world.warnings.insert(world.warnings.end(), more.begin(), more.end());
        return world;
    }

    Result<WorldFile> from_project() {
        if (store_->layout.rooms.size() < 2) return one_room(lone());
        if (const Result<> opened = store_->open(options_.mapping); !opened) return opened.error();
        if (const Result<> seen = survey_.look_at_all(); !seen) {
            if (survey_.saw_reference() || any_meet(store_->layout)) return seen.error();
            return one_room(lone(), {seen.error()});
        }
        return finish("ldtk", false);
    }

    /// In a row of levels that each have a start and an end, the first is still a level alone.
    Result<WorldFile> from_map() {
        Result<LevelFile> first = lone();
        if (!first || maps_named_by(first->level, path_).empty()) return one_room(std::move(first));
        const bool whole = has_goal(*first);
        store_->layout.rooms.push_back(placement_of(path_, path_.parent_path()));
        Result<> done = store_->open(options_.mapping);
        const Warnings known = std::exchange(store_->layout.warnings, {});  // `first` has them
        if (done) done = survey_.follow_doors();
        Result<WorldFile> world = done ? finish("tiled", false) : done.error();
        if (!world) return world;
        if (!world->is_world) {
            Warnings more = store_->layout.warnings;
            more.insert(more.end(), survey_.door_warnings().begin(), survey_.door_warnings().end());
            return one_room(std::move(first), more);
        }
        if (whole && world->self_contained && survey_.only_exits())
            return one_room(std::move(first));
        world->warnings.insert(world->warnings.begin(), known.begin(), known.end());
        return world;
    }

    Result<WorldFile> finish(std::string format, bool listed) {
        if (const Result<> settled = survey_.settle(); !settled) return settled.error();
        std::vector<RoomInfo> rooms = survey_.rooms();
        std::vector<RoomLink> links = survey_.link(rooms);
        Result<Atlas> atlas = atlas_of(rooms, false);
        if (!atlas) return atlas.error();
        const bool is_world = listed || any_meet(*atlas) || joins(links);
        const std::vector<RoomRecord>& records = store_->records;
        const auto is_whole = [](const RoomRecord& record) {
            return record.has_goal && record.build.spawn_rank > 0;
        };
        WorldFile world{.atlas = std::move(*atlas),
                        .format = std::move(format),
                        .tile_size = store_->tile_size,
                        .is_world = is_world,
                        .self_contained = records.size() > 1 &&
                                          std::all_of(records.begin(), records.end(), is_whole),
                        .links = std::move(links),
                        .warnings = survey_.warnings(),
                        .room = loader(!is_world),
                        .room_alone = loader(true)};
        if (!is_world && store_->layout.read) {
            if (const Result<> parted = part(world, std::move(rooms)); !parted)
                return parted.error();
        }
        world.sources = files_.paths();
        files_.close();
        return world;
    }

    static bool joins(std::span<const RoomLink> links) {
        return std::any_of(links.begin(), links.end(),
                           [](const RoomLink& link) { return link.from_room != link.to_room; });
    }

    /// Makes each level of a project that is no world what `load_level` gives.
    Result<> part(WorldFile& world, std::vector<RoomInfo> rooms) {
        const Result<LevelFile> first = lone();
        if (!first) return first.error();
        store_->start = world.atlas.find(first->name).value_or(0);
        store_->tile_size = 0;
        store_->mapping.spawn = store_->spawn;
        for (RoomInfo& room : rooms) room.abilities.reset();
        world.atlas = atlas_of(rooms, true).value();
        world.tile_size = first->tile_size;
        world.warnings = warnings_of(*first);
        return {};
    }

    Result<Atlas> atlas_of(const std::vector<RoomInfo>& rooms, bool alone) const {
        const auto load = [store = store_, alone](std::size_t room) -> Result<Level> {
            Result<LevelFile> file = store->load(room, alone, false);
            if (!file) return file.error();
            return std::move(file->level);
        };
        Result<Atlas> atlas = Atlas::from(rooms, load, *store_->start);
        return atlas ? atlas : in_file(atlas.error(), to_utf8(path_));
    }

    std::function<Result<LevelFile>(std::size_t)> loader(bool alone) const {
        return [store = store_, alone, art = options_.art](std::size_t room) {
            return store->load(room, alone, art);
        };
    }

    const std::filesystem::path& path_;
    const LevelOptions& options_;
    SourceFiles& files_;
    std::shared_ptr<RoomStore> store_;
    Survey survey_;
};

}  // namespace
}  // namespace hangtime::map

namespace hangtime {

Result<LevelFile> read_map_of_world(const std::filesystem::path& path, const LevelOptions& options,
                                    SourceFiles& files) {
    Result<map::Layout> layout =
        map::read_tiled_layout(files.text_of(path).value(), path, files.lister());
    if (!layout) return layout.error();
    map::RoomStore store{{std::shared_ptr<void>{}, &files}, path};  // which does not own them
    store.layout = std::move(*layout);
    Result<> ready = store.open(options.mapping);
    if (ready && options.level.empty()) {
        map::Survey survey{store};
        ready = survey.look_at_all();
        if (ready) ready = survey.settle();
    } else if (ready) {
        const Result<std::size_t> room = map::find_map(store.layout, options.level);
        if (!room) return room.error();
        store.start = *room;
        ready = store.open_mapping(*room);
    }
    Result<LevelFile> file =
        ready ? store.build(*store.start, nullptr, options.art) : ready.error();
    if (!file) return file;
    for (const map::Placement& place : store.layout.rooms) file->names.push_back(place.name);
    Warnings& warnings = file->level.warnings;
    warnings.insert(warnings.begin(), store.layout.warnings.begin(), store.layout.warnings.end());
    return file;
}

Result<WorldFile> load_world(const std::filesystem::path& path, const LevelOptions& options) {
    return read_world(path, options, std::make_shared<SourceFiles>(options.read));
}

Result<WorldFile> read_world(const std::filesystem::path& path, const LevelOptions& options,
                             std::shared_ptr<SourceFiles> files) try {
    return map::WorldLoader{path, options, std::move(files)}.load();
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

}  // namespace hangtime
