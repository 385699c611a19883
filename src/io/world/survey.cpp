// What the rooms of a world need to know of each other: the start, the goal, the scale and links.
#include "io/world/survey.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/map/doubts.hpp"
#include "io/reading.hpp"
#include "io/world/doors.hpp"
#include "io/world/warnings.hpp"

namespace hangtime::map {

Result<> Survey::look_at_all() {
    for (std::size_t room = 0; room < records_.size(); ++room) {
        if (Result<> opened = store_.open_mapping(room); !opened) return opened;
        if (Result<> seen = look_at(room); !seen) return seen;
    }
    return {};
}

Result<> Survey::follow_doors() {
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

Result<> Survey::settle() {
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

std::vector<RoomInfo> Survey::rooms() const {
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

std::vector<RoomLink> Survey::link(std::span<RoomInfo> rooms) {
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
                record.build.linked.push_back({objects[i].id, objects[i].shape.bounds(), portal});
        }
        std::ranges::sort(record.build.linked, {}, &LinkedObject::id);
        if (!record.build.linked.empty()) report_again(room);
        record.warnings = std::move(levels_[room].warnings);
        store_.name_files(room, record.warnings);
    }
    return links;
}

Warnings Survey::warnings() {
    Warnings all = store_.layout.warnings;
    std::map<std::string, std::size_t> counts;
    for (const RoomRecord& record : records_) {
        for (const Problem& warning : record.build.shared_warnings) {
            if (++counts[warning.message] == records_.size())
                all.push_back(in_file(warning, to_utf8(store_.path)));
        }
    }
    if (const std::size_t start = *store_.start; records_[start].build.spawn_rank == 0) {
        const Vec2 spawn = levels_[start].spawn;
        all.push_back({"no room has a spawn (an object of class 'Player'); starting in " +
                           quote(store_.layout.rooms[start].name) + ", at " +
                           format_number(spawn.x) + ", " + format_number(spawn.y) +
                           ". If your code has the start, give its 'level' and 'spawn' in the "
                           "mapping file",
                       to_utf8(store_.path)});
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
    for (const Warnings& more : {doubts.warnings(), ends.warnings(!store_.mapping.exit.empty())}) {
        for (const Problem& warning : more) all.push_back(in_file(warning, to_utf8(store_.path)));
    }
    for (Problem& warning : detail::merge_repeats(of_rooms)) all.push_back(std::move(warning));
    return all;
}

bool Survey::only_exits() const {
    return std::none_of(levels_[0].objects.begin(), levels_[0].objects.end(),
                        [](const LevelObject& object) { return object.links.is_destination; });
}

std::size_t Survey::choose_start() {
    const std::vector<Placement>& places = store_.layout.rooms;
    int surest = 0;
    for (const RoomRecord& record : records_) surest = std::max(surest, record.build.spawn_rank);
    std::vector<std::size_t> rooms;
    for (std::size_t room = 0; room < records_.size(); ++room) {
        if (records_[room].build.spawn_rank != surest) continue;
        if (Words{places[room].name}.has("start")) return room;
        rooms.push_back(room);
    }
    if (surest > 0 && rooms.size() > 1 && !store_.layout.read) {
        store_.layout.warnings.push_back({std::to_string(rooms.size()) +
                                              " rooms have a spawn; starting in " +
                                              quote(places[rooms[0]].name) +
                                              ", unless 'level' in the mapping file names another",
                                          to_utf8(store_.path)});
    }
    const auto has_goal = [](const RoomRecord& record) { return record.has_goal; };
    if (store_.layout.read && surest > 0 && rooms.size() > 2 && rooms.size() == records_.size() &&
        std::ranges::none_of(records_, has_goal)) {
        store_.layout.warnings.push_back(
            {"every level has a spawn, so your game may play them one by one, as --level does. As "
             "one world they start in " +
                 quote(places[0].name) + ", unless 'level' in the mapping file names the start",
             to_utf8(store_.path)});
    }
    return rooms[0];
}

int Survey::surest_shared_goal() const {
    int surest = 0;
    bool shared = false;
    for (const RoomRecord& record : records_) {
        surest = std::max(surest, record.build.goal_rank);
        shared = shared || record.build.spawn_rank == 0;
    }
    return shared ? surest : 0;
}

Problem Survey::too_many() const {
    return {"its doors lead to more maps than the limit of " + std::to_string(max_rooms),
            to_utf8(store_.path)};
}

void Survey::add_followed(Placement place) {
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

void Survey::report_again(std::size_t room) {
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

void Survey::keep_report(std::size_t room, LevelFile& file) {
    reports_.resize(std::max(reports_.size(), room + 1));
    reports_[room].level.size = file.level.size;
    reports_[room].layers = std::move(file.layers);
    reports_[room].decisions = std::move(file.decisions);
}

Result<> Survey::look_at(std::size_t room) {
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

}  // namespace hangtime::map
