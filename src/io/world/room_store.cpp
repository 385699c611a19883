// Building one room of a world from its files, whenever it is needed.
#include "io/world/room_store.hpp"

#include <algorithm>
#include <new>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "io/map/doubts.hpp"
#include "io/reading.hpp"

namespace hangtime::map {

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

Result<> RoomStore::open(const std::filesystem::path& given) {
    Result<LevelMapping> loaded = load_mapping(path, given, *files, layout.warnings);
    if (!loaded) return loaded.error();
    mapping = std::move(*loaded);
    spawn = std::exchange(mapping.spawn, std::nullopt);
    records.resize(layout.rooms.size());
    if (mapping.level.empty() || layout.rooms.size() < 2) return {};
    const Result<std::size_t> named = find_map(layout, mapping.level);
    if (!named) return in_file(named.error(), to_utf8(given.empty() ? mapping_path(path) : given));
    start = *named;
    return {};
}

Result<> RoomStore::open_mapping(std::size_t room) {
    const std::filesystem::path& file = layout.rooms[room].file;
    if (file.empty() || mapping_path(file) == mapping_path(path)) return {};
    files->watch(mapping_path(file));
    if (!files->has(mapping_path(file))) return {};
    Result<LevelMapping> own = load_mapping(file, {}, *files, layout.warnings);
    if (!own) return own.error();
    records[room].mapping = combined(std::move(*own), mapping);
    return {};
}

std::string RoomStore::file_of(std::size_t room) const {
    const std::filesystem::path& file = layout.rooms[room].file;
    return to_utf8(file.empty() ? path : file);
}

Result<LevelFile> RoomStore::build(std::size_t room, RoomBuild* context, bool with_art) const {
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

void RoomStore::name_files(std::size_t room, Warnings& warnings) const {
    for (Problem& warning : warnings) {
        if (warning.file.empty()) warning.file = file_of(room);
    }
}

Result<LevelFile> RoomStore::load(std::size_t room, bool alone, bool with_art) const try {
    if (room >= records.size()) return Problem{"there is no such room", to_utf8(path)};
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

Result<Map> RoomStore::read(std::size_t room, const LevelMapping& used) const {
    if (layout.read) return layout.read(room);
    const std::filesystem::path& file = layout.rooms[room].file;
    const Result<std::string>& text = files->text_of(file);
    const auto refusal = [&](const std::string& why) {
        return Problem{why + " (it is a room of " + to_utf8(path.filename()) + ')', to_utf8(file)};
    };
    if (!text) return refusal(text.error().message);
    if (format_of_level(*text, file) == LevelFormat::text) return refusal("it is not a Tiled map");
    shared_.list = [this](const auto& folder) { return files->lister()(folder); };
    return read_tiled(*text, file, files->reader(), to_path(used.project), &shared_);
}

}  // namespace hangtime::map
