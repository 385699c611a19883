// Levels and worlds of rooms: loading them, and their objects and art.
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/config/paths.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

Result<std::string> read_through_host(const ht_level_options& options,
                                      const std::filesystem::path& path) {
    std::optional<std::string> offered;
    const Callback callback{Callback::Type::read, &offered};
    callback.check(options.read(options.user, to_generic_utf8(path.lexically_normal()).c_str()));
    if (!offered) return Problem{"there is no such file"};
    return std::move(*offered);
}

ht_level* open_level(const char* name, std::optional<std::string_view> bytes,
                     const ht_level_options* given) {
    const std::filesystem::path path = to_path(text_of(name, "path"));
    const ht_level_options host = take_options(given);
    LevelOptions options{.level = host.room != nullptr ? host.room : "",
                         .mapping = to_path(host.mapping != nullptr ? host.mapping : ""),
                         .art = host.art != 0};
    // `load_world` reads every file before it returns.
    if (bytes || host.read != nullptr) {
        options.read = [&](const std::filesystem::path& file) -> Result<std::string> {
            if (bytes && file.lexically_normal() == path.lexically_normal())
                return std::string{*bytes};
            return host.read != nullptr ? read_through_host(host, file)
                                        : read_file(file, max_level_file_bytes);
        };
    }
    return publish(std::make_shared<LevelData>(unwrap(load_world(path, options)), options.art));
}

/// The atlas keeps it.
const Level& level_in(const LevelData& level, std::int32_t room) {
    return *unwrap(level.file.atlas.level(index_in(room, level.rooms.size(), "room")));
}

void add_quads(LevelData& level, std::size_t room, const Box& view) {
    auto found = level.art.find(room);
    if (found == level.art.end())
        found = level.art.emplace(room, unwrap(level.file.room(room)).art).first;
    const LevelArt& art = found->second;
    std::vector<const char*> images;
    images.reserve(art.images.size());
    for (const ArtImage& image : art.images)
        images.push_back(level.texts.keep(to_generic_utf8(image.file)));

    const Vec2 origin = level.rooms[room].min;
    std::int32_t number = 0;
    for (const ArtLayer& layer : art.layers) {
        for (const ArtQuad& quad : layer.quads_in(view.moved(-origin))) {
            const auto corner = [&](std::size_t i) { return to_c(origin + quad.corners[i]); };
            level.quads.push_back({0, number, quad.dynamic, quad.per_pixel, images[quad.image],
                                   to_c(quad.source), corner(0), corner(1), corner(2), corner(3),
                                   quad.opacity * layer.opacity});
        }
        ++number;
    }
}

}  // namespace

LevelData::LevelData(WorldFile loaded, bool with_art) : file{std::move(loaded)}, has_art{with_art} {
    const std::span<const RoomInfo> infos = file.atlas.rooms();
    const RoomInfo& start = infos[file.atlas.start()];
    std::map<int, Vec2> shifts{{start.plane, Vec2{} - start.position}};
    std::optional<AnyGame> game;  // Other planes go where a check puts them.
    for (const RoomInfo& info : infos) {
        if (!shifts.contains(info.plane)) {
            if (!game) game = unwrap(Adventure::from(file.atlas, {}, 60));
            shifts[info.plane] = room_origin(*game, rooms.size()) - info.position;
        }
        rooms.push_back(info.bounds().moved(shifts[info.plane]));
    }
}

extern "C" {

HT_API ht_level* ht_level_load(const char* path, const ht_level_options* options) {
    return guarded(__func__, [&] { return open_level(path, std::nullopt, options); });
}

HT_API ht_level* ht_level_parse(const char* path, const char* bytes, std::int32_t length,
                                const ht_level_options* options) {
    return guarded(__func__, [&] { return open_level(path, bytes_of(bytes, length), options); });
}

HT_API std::int32_t ht_offer_file(const char* bytes, std::int32_t length) {
    return guarded(__func__, [&] {
        void* offered = Callback::context_of(Callback::Type::read);
        static_cast<std::optional<std::string>*>(offered)->emplace(bytes_of(bytes, length));
    });
}

HT_API std::int32_t ht_level_room_count(ht_level* level) {
    return guarded(__func__, [&] { return get<LevelData>(level).rooms.size(); });
}

HT_API std::int32_t ht_level_room(ht_level* level, std::int32_t index, ht_room* room) {
    return guarded(__func__, [&] {
        const auto& data = get<LevelData>(level);
        const auto objects = static_cast<std::int32_t>(level_in(data, index).objects.size());
        const auto at = static_cast<std::size_t>(index);
        give(room,
             {0, objects, data.file.atlas.rooms()[at].name.c_str(), to_c(data.rooms[at]),
              data.file.tile_size},
             "room");
    });
}

HT_API std::int32_t ht_level_object(ht_level* level, std::int32_t room, std::int32_t index,
                                    ht_object* object) {
    return guarded(__func__, [&] {
        const auto& data = get<LevelData>(level);
        const std::vector<LevelObject>& objects = level_in(data, room).objects;
        const LevelObject& found = objects[index_in(index, objects.size(), "object")];
        const Vec2 origin = data.rooms[static_cast<std::size_t>(room)].min;
        give(object,
             {0, found.name.c_str(), found.kind.c_str(), found.layer.c_str(),
              to_c(found.shape.bounds().moved(origin))},
             "object");
    });
}

HT_API std::int32_t ht_level_property(ht_level* level, std::int32_t room, std::int32_t object,
                                      const char* name, const char** value) {
    return guarded(__func__, [&] {
        const Level& found = level_in(get<LevelData>(level), room);
        const std::string* text = find_property(
            object == -1
                ? found.properties
                : found.objects[index_in(object, found.objects.size(), "object")].properties,
            text_of(name, "name"));
        present(value, "value") = text != nullptr ? text->c_str() : "";
        return text != nullptr;
    });
}

HT_API std::int32_t ht_level_look(ht_level* level, const ht_box* view) {
    return guarded(__func__, [&] {
        auto& data = get<LevelData>(level);
        require(data.has_art, "the level was loaded without options.art", HT_NOT_ALLOWED);
        const Box area = box_of(view, "view");
        data.quads.clear();
        for (std::size_t room = 0; room < data.rooms.size(); ++room) {
            if (data.rooms.size() == 1 || data.rooms[room].touches(area))
                add_quads(data, room, area);
        }
        return data.quads.size();
    });
}

HT_API std::int32_t ht_level_quad(ht_level* level, std::int32_t index, ht_quad* quad) {
    return guarded(__func__, [&] {
        const std::vector<ht_quad>& quads = get<LevelData>(level).quads;
        give(quad, quads[index_in(index, quads.size(), "quad")], "quad");
    });
}

}  // extern "C"

}  // namespace hangtime::c
