// Loading a world: a survey of every room for what they need to know of each other, and then each
// room on demand.
#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/io/world_file.hpp>

#include "io/level_sources.hpp"
#include "io/map/build.hpp"
#include "io/map/doubts.hpp"
#include "io/reading.hpp"
#include "io/tiled/shared_files.hpp"
#include "io/world/doors.hpp"
#include "io/world/layout.hpp"
#include "io/world/warnings.hpp"

namespace hangtime::map {
namespace {

/// What the world changes in one object of a room.
struct ObjectPatch {
    std::size_t index = 0;
    std::string meaning{};
    ObjectLinks links{};
};

/// What is kept of a room that is not loaded.
struct RoomRecord {
    std::optional<LevelMapping> mapping{};  ///< If it has a file of its own: that and the world's.
    RoomBuild build{};
    double tile_size = 0;
    bool has_goal = false;
    std::vector<ObjectPatch> patches{};
    Warnings warnings{};  ///< But for those of its doubts.
};

Result<std::size_t> find_map(const Layout& layout, const std::string& name) {
    const std::string wanted = lower_case(name);
    for (const bool exact : {true, false}) {
        for (std::size_t room = 0; room < layout.rooms.size(); ++room) {
            const Placement& place = layout.rooms[room];
            const std::string own = lower_case(place.name);
            if (exact ? place.name == name || place.id == name
                      : own == wanted || own.ends_with('/' + wanted))
                return room;
        }
    }
    constexpr std::size_t max_listed = 50;
    std::string message = "there is no level " + quote(name) + "; the levels are ";
    for (std::size_t room = 0; room < std::min(layout.rooms.size(), max_listed); ++room)
        message += (room > 0 ? ", " : "") + layout.rooms[room].name;
    if (layout.rooms.size() > max_listed)
        message += " and " + std::to_string(layout.rooms.size() - max_listed) + " more";
    return Problem{message};
}

/// The files of a world, and all else that building one of its rooms needs.
class RoomStore {
public:
    RoomStore(std::shared_ptr<SourceFiles> source_files, std::filesystem::path world_path)
        : files{std::move(source_files)}, path{std::move(world_path)} {}

    /// Takes the world's mapping. Its spawn is only for the start.
    Result<> open(const std::filesystem::path& given) {
        Result<LevelMapping> loaded = load_mapping(path, given, *files, layout.warnings);
        if (!loaded) return loaded.error();
        mapping = std::move(*loaded);
        spawn = std::exchange(mapping.spawn, std::nullopt);
        records.resize(layout.rooms.size());
        if (mapping.level.empty() || layout.rooms.size() < 2) return {};
        const Result<std::size_t> named = find_map(layout, mapping.level);
        if (!named)
            return in_file(named.error(), (given.empty() ? mapping_path(path) : given).string());
        start = *named;
        return {};
    }

    Result<> open_mapping(std::size_t room) {
        const std::filesystem::path& file = layout.rooms[room].file;
        if (file.empty() || mapping_path(file) == mapping_path(path)) return {};
        files->watch(mapping_path(file));
        if (!files->has(mapping_path(file))) return {};
        Result<LevelMapping> own = load_mapping(file, {}, *files, layout.warnings);
        if (!own) return own.error();
        records[room].mapping = combined(std::move(*own), mapping);
        return {};
    }

    std::string file_of(std::size_t room) const {
        const std::filesystem::path& file = layout.rooms[room].file;
        return (file.empty() ? path : file).string();
    }

    /// With no `context` it is a level on its own.
    Result<LevelFile> build(std::size_t room, RoomBuild* context, bool with_art) const {
        LevelMapping used = records[room].mapping.value_or(mapping);
        if (tile_size > 0) used.tile_size = tile_size;
        if (room == start && !used.spawn) used.spawn = spawn;
        Result<Map> map = read(room, used);
        if (map && !layout.read) {
            map->name = layout.rooms[room].name;
            map->shares_mapping = context == nullptr && layout.rooms.size() > 1;
        }
        Result<LevelFile> file = map ? build_level(*map, used, with_art, context) : map.error();
        if (!file) return file.error().file.empty() ? in_file(file.error(), file_of(room)) : file;
        file->name = layout.rooms[room].name;
        name_files(room, file->level.warnings);
        return file;
    }

    void name_files(std::size_t room, Warnings& warnings) const {
        for (Problem& warning : warnings) {
            if (warning.file.empty()) warning.file = file_of(room);
        }
    }

    /// Once the survey is over, on any thread.
    Result<LevelFile> load(std::size_t room, bool alone, bool with_art) const try {
        if (room >= records.size()) return Problem{"there is no such room", path.string()};
        const std::lock_guard lock{mutex_};
        if (alone) return build(room, nullptr, with_art);
        const RoomRecord& record = records[room];
        RoomBuild context = record.build.inputs();
        Result<LevelFile> file = build(room, &context, with_art);
        if (!file) return file;
        Level& level = file->level;
        level.room = layout.rooms[room].name;
        Doubts doubts;
        doubts.add(context.doubts, layout.read ? level.room : "");
        level.warnings = doubts.warnings();
        name_files(room, level.warnings);
        level.warnings.insert(level.warnings.end(), record.warnings.begin(), record.warnings.end());
        for (const ObjectPatch& patch : record.patches) {
            level.objects[patch.index].meaning = patch.meaning;
            level.objects[patch.index].links = patch.links;
        }
        return file;
    } catch (const std::bad_alloc&) {
        return out_of_memory(file_of(room));
    }

    std::shared_ptr<SourceFiles> files;
    std::filesystem::path path;
    Layout layout;
    LevelMapping mapping;
    std::optional<Vec2> spawn;
    std::vector<RoomRecord> records;
    std::optional<std::size_t> start;
    double tile_size = 0;  ///< 0 leaves it to each room.

private:
    Result<Map> read(std::size_t room, const LevelMapping& used) const {
        if (layout.read) return layout.read(room);
        const std::filesystem::path& file = layout.rooms[room].file;
        const Result<std::string>& text = files->text_of(file);
        if (text) {
            return read_tiled(*text, file, files->reader(),
                              std::u8string{used.project.begin(), used.project.end()}, &shared_);
        }
        return Problem{text.error().message + " (it is a room of " + path.filename().string() + ')',
                       file.string()};
    }

    mutable tiled::SharedFiles shared_;
    mutable std::mutex mutex_;
};

/// Looks at every room once, and keeps only its objects until the rooms are linked.
class Survey {
public:
    explicit Survey(RoomStore& store) : store_{store}, records_{store.records} {}

    Result<> look_at_all() {
        for (std::size_t room = 0; room < records_.size(); ++room) {
            if (Result<> opened = store_.open_mapping(room); !opened) return opened;
            if (Result<> seen = look_at(room); !seen) return seen;
        }
        return {};
    }

    /// Starts from a lone map. A file that is not there is left to the door that names it.
    Result<> follow_doors() {
        std::vector<Placement>& places = store_.layout.rooms;
        const std::filesystem::path folder = store_.path.parent_path();
        std::set<std::string> seen{places[0].id};
        if (Result<> first = look_at(0); !first) return first;
        for (std::size_t room = 0; room < places.size(); ++room) {
            for (const auto& file : maps_named_by(levels_[room], places[room].file)) {
                Placement place = placement_of(file, folder);
                if (!seen.insert(place.id).second || !store_.files->has(file)) continue;
                if (places.size() == max_rooms) return too_many();
                place.plane = static_cast<int>(places.size());
                add_followed(std::move(place));
            }
        }
        make_names_unique(places);
        store_.start = 0;
        return {};
    }

    /// Whether an object of the rooms seen so far refers to another room.
    bool saw_reference() const { return saw_reference_; }

    /// Chooses the start, and looks again at each room that the others show to be read wrongly.
    Result<> settle() {
        const std::size_t start = store_.start ? *store_.start : choose_start();
        store_.start = start;
        store_.tile_size = records_[start].tile_size;
        const bool marked = std::any_of(records_.begin(), records_.end(),
                                        [](const auto& room) { return room.build.marks_ground; });
        const int surest = surest_shared_goal();
        for (std::size_t room = 0; room < records_.size(); ++room) {
            RoomRecord& record = records_[room];
            const bool lesser_goal = record.has_goal && record.build.goal_rank < surest;
            if (lesser_goal) record.build.least_goal_rank = surest;
            // A map that only a door leads to is never an empty stretch of sky.
            const bool bare = marked && !record.build.marks_ground && !followed_;
            record.build.guess_ground = !bare;
            if (bare || lesser_goal || record.tile_size != store_.tile_size ||
                (room == start && store_.spawn)) {
                if (Result<> seen = look_at(room); !seen) return seen;
            }
        }
        return {};
    }

    std::vector<RoomInfo> rooms() const {
        std::vector<RoomInfo> rooms;
        double next_x = 0;
        for (std::size_t room = 0; room < records_.size(); ++room) {
            const Placement& place = store_.layout.rooms[room];
            const Vec2 corner = (place.origin + records_[room].build.origin) / store_.tile_size;
            // Maps that only doors join have no places, and are set side by side.
            const Vec2 position = followed_ ? Vec2{next_x, 0} : Vec2{corner.x, 0 - corner.y};
            constexpr double gap = 2;
            next_x += levels_[room].size.x + gap;
            rooms.push_back({place.name, position, levels_[room].size, place.plane, place.id});
        }
        return rooms;
    }

    std::vector<RoomLink> link(std::span<RoomInfo> rooms) {
        DoorRooms doors{store_.layout.rooms, levels_, {}};
        for (std::size_t room = 0; room < levels_.size(); ++room) {
            doors.has_spawn.push_back(records_[room].build.spawn_rank > 0);
            if (!store_.layout.read) continue;
            for (Problem& warning : levels_[room].warnings)
                warning.message.insert(0, "room " + quote(rooms[room].name) + ": ");
        }
        const std::ptrdiff_t known = std::ssize(levels_[0].warnings);
        find_doors(doors);
        door_warnings_.assign(levels_[0].warnings.begin() + known, levels_[0].warnings.end());
        store_.name_files(0, door_warnings_);
        std::vector<RoomLink> links = link_rooms(rooms, levels_);
        open_arrivals(levels_);
        for (std::size_t room = 0; room < levels_.size(); ++room) {
            RoomRecord& record = records_[room];
            const std::vector<LevelObject>& objects = levels_[room].objects;
            for (std::size_t i = 0; i < objects.size(); ++i) {
                if (objects[i].links != ObjectLinks{} || objects[i].meaning == "portal")
                    record.patches.push_back({i, objects[i].meaning, objects[i].links});
                const bool portal = objects[i].meaning == "portal";
                if (portal || objects[i].links.is_destination)
                    record.build.linked.push_back(
                        {objects[i].id, objects[i].shape.bounds(), portal});
            }
            std::ranges::sort(record.build.linked, {}, &LinkedObject::id);
            if (!record.build.linked.empty()) report_again(room);
            record.warnings = std::move(levels_[room].warnings);
            store_.name_files(room, record.warnings);
        }
        return links;
    }

    /// What every room says is said once. What only some say of the mapping is not so of the world.
    Warnings warnings() {
        Warnings all = store_.layout.warnings;
        std::map<std::string, std::size_t> counts;
        for (const RoomRecord& record : records_) {
            for (const Problem& warning : record.build.shared_warnings) {
                if (++counts[warning.message] == records_.size())
                    all.push_back(in_file(warning, store_.path.string()));
            }
        }
        if (const std::size_t start = *store_.start; records_[start].build.spawn_rank == 0) {
            const Vec2 spawn = levels_[start].spawn;
            all.push_back({"no room has a spawn (an object of class 'Player'); starting in " +
                               quote(store_.layout.rooms[start].name) + ", at " +
                               format_number(spawn.x) + ", " + format_number(spawn.y),
                           store_.path.string()});
        }
        Doubts doubts;
        LooseEnds ends;
        Warnings of_rooms;
        for (std::size_t room = 0; room < records_.size(); ++room) {
            RoomRecord& record = records_[room];
            doubts.add(record.build.doubts, store_.layout.rooms[room].name);
            ends.add(reports_[room]);
            record.build.shared_warnings = {};
            record.build.doubts = {};
            of_rooms.insert(of_rooms.end(), record.warnings.begin(), record.warnings.end());
        }
        for (const Warnings& more :
             {doubts.warnings(), ends.warnings(!store_.mapping.exit.empty())}) {
            for (const Problem& warning : more)
                all.push_back(in_file(warning, store_.path.string()));
        }
        for (Problem& warning : merge_repeats(of_rooms)) all.push_back(std::move(warning));
        return all;
    }

    /// What is wrong with the first room's doors.
    const Warnings& door_warnings() const { return door_warnings_; }

    /// Whether the first map's doors are only the ends of a level: none is a way in as well.
    bool only_exits() const {
        return std::none_of(levels_[0].objects.begin(), levels_[0].objects.end(),
                            [](const LevelObject& object) { return object.links.is_destination; });
    }

private:
    /// Of the rooms with the surest spawn, one that is called the start, or else the first. The
    /// maps of a `.world` are in no order, so there the first is only a guess.
    std::size_t choose_start() {
        const std::vector<Placement>& places = store_.layout.rooms;
        int surest = 0;
        for (const RoomRecord& record : records_)
            surest = std::max(surest, record.build.spawn_rank);
        std::vector<std::size_t> rooms;
        for (std::size_t room = 0; room < records_.size(); ++room) {
            if (records_[room].build.spawn_rank != surest) continue;
            if (Words{places[room].name}.has("start")) return room;
            rooms.push_back(room);
        }
        if (surest > 0 && rooms.size() > 1 && !store_.layout.read) {
            store_.layout.warnings.push_back(
                {std::to_string(rooms.size()) + " rooms have a spawn; starting in " +
                     quote(places[rooms[0]].name) +
                     ", unless 'level' in the mapping file names another",
                 store_.path.string()});
        }
        return rooms[0];
    }

    /// The rank of the surest goal; 0 if each room has a start, and so may have its own end.
    int surest_shared_goal() const {
        int surest = 0;
        bool shared = false;
        for (const RoomRecord& record : records_) {
            surest = std::max(surest, record.build.goal_rank);
            shared = shared || record.build.spawn_rank == 0;
        }
        return shared ? surest : 0;
    }

    Problem too_many() const {
        return {"its doors lead to more maps than the limit of " + std::to_string(max_rooms),
                store_.path.string()};
    }

    /// One that cannot be read costs only the door that leads to it.
    void add_followed(Placement place) {
        followed_ = true;
        const std::size_t room = records_.size();
        store_.layout.rooms.push_back(std::move(place));
        records_.emplace_back();
        Result<> seen = store_.open_mapping(room);
        if (seen) seen = look_at(room);
        if (seen) return;
        store_.layout.warnings.push_back(seen.error());
        store_.layout.warnings.back().message += "; no door leads there";
        store_.layout.rooms.pop_back();
        records_.pop_back();
    }

    /// Its links may settle what was doubtful in a room.
    void report_again(std::size_t room) {
        const auto unsettled = [](const Decision& each) {
            return each.doubtful || each.meaning == Meaning::goal;
        };
        if (std::ranges::none_of(reports_[room].decisions, unsettled)) return;
        RoomBuild context = records_[room].build.inputs();
        Result<LevelFile> file = store_.build(room, &context, false);
        if (!file) return;
        records_[room].build.doubts = std::move(context.doubts);
        keep_report(room, *file);
    }

    void keep_report(std::size_t room, LevelFile& file) {
        reports_.resize(std::max(reports_.size(), room + 1));
        reports_[room].level.size = file.level.size;
        reports_[room].layers = std::move(file.layers);
        reports_[room].decisions = std::move(file.decisions);
    }

    Result<> look_at(std::size_t room) {
        RoomRecord& record = records_[room];
        record.build = record.build.inputs();
        Result<LevelFile> file = store_.build(room, &record.build, false);
        if (!file) return file.error();
        record.tile_size = file->tile_size;
        record.has_goal = has_goal(*file);
        keep_report(room, *file);
        Level& level = file->level;
        for (const LevelObject& object : level.objects) {
            for (const Property& property : object.properties)
                saw_reference_ = saw_reference_ || !property.room.empty();
        }
        levels_.resize(std::max(levels_.size(), room + 1));
        levels_[room] = {.size = level.size,
                         .spawn = level.spawn,
                         .warnings = std::move(level.warnings),
                         .objects = std::move(level.objects)};
        return {};
    }

    RoomStore& store_;
    std::vector<RoomRecord>& records_;
    std::vector<Level> levels_;
    std::vector<LevelFile> reports_;  ///< Only their sizes, layers and decisions.
    Warnings door_warnings_;
    bool followed_ = false;
    bool saw_reference_ = false;
};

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
                                    : read_tiled_layout(*text, path_);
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
            all.push_back(in_file(warning, path_.string()));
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
        return atlas ? atlas : in_file(atlas.error(), path_.string());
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
    Result<map::Layout> layout = map::read_tiled_layout(files.text_of(path).value(), path);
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

Result<WorldFile> load_world(const std::filesystem::path& path, const LevelOptions& options) try {
    return map::WorldLoader{path, options, std::make_shared<SourceFiles>(options.read)}.load();
} catch (const std::bad_alloc&) {
    return out_of_memory(path.string());
}

}  // namespace hangtime
