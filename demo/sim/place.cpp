#include "sim/place.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hangtime/props/ball.hpp>

namespace demo {
namespace {

// In the order of the enum.
constexpr std::array theme_names{"meadow", "dusk", "hills", "cave", "night"};

std::string text_property(const hangtime::Properties& properties, std::string_view name,
                          const std::string& otherwise = {}) {
    const std::string* value = find_property(properties, name);
    return value ? *value : otherwise;
}

Theme read_theme(const hangtime::Level& level, hangtime::Warnings& warnings) {
    const std::string name = text_property(level.properties, "theme", theme_names[0]);
    if (const auto found = std::ranges::find(theme_names, name); found != theme_names.end())
        return static_cast<Theme>(found - theme_names.begin());
    warnings.push_back(
        {fmt::format("the theme '{}' is none of {}", name, fmt::join(theme_names, ", "))});
    return Theme::meadow;
}

/// Another game's signs, which have no words for the demo, stay objects.
bool is_sign(const hangtime::LevelObject& object) {
    return object.kind == "sign" && find_property(object.properties, "text") != nullptr;
}

/// An LDtk entity has no name of its own, so a `title` stands for it.
Sign read_sign(const hangtime::LevelObject& object) {
    return {object.shape.bounds().feet(), text_property(object.properties, "title", object.name),
            text_property(object.properties, "text")};
}

/// Moves the signs to the course. Other objects stay.
void take_signs(hangtime::Level& level, Course& course) {
    for (hangtime::LevelObject& object : std::exchange(level.objects, {})) {
        if (is_sign(object))
            course.signs.push_back(read_sign(object));
        else
            level.objects.push_back(std::move(object));
    }
}

/// The layer of the objects that `pack_course` adds.
constexpr const char* course_layer = "hangtime-demo";

std::string hex_of(const hangtime::Color& color) {
    return fmt::format("{:02x}{:02x}{:02x}", std::lround(255 * color.r), std::lround(255 * color.g),
                       std::lround(255 * color.b));
}

/// Signs are left to `take_signs`.
void take_packed(const hangtime::LevelObject& object, Course& course) {
    const hangtime::Box bounds = object.shape.bounds();
    const unsigned long number = std::strtoul(object.name.c_str(), nullptr, 16);
    if (object.kind == "burr") course.burrs.push_back(bounds);
    if (object.kind == "dummy_by_spawn") course.dummy = true;
    if (object.kind == "pogo_spikes") course.pogo_spikes = true;
    if (object.kind == "ball" && course.balls.size() < hangtime::Balls::capacity)
        course.balls.push_back(
            {bounds.feet(), hangtime::Color::from_hex(static_cast<std::uint32_t>(number))});
}

}  // namespace

hangtime::Level pack_course(hangtime::Level level, const Course& course) {
    const auto add = [&](const char* kind, hangtime::Vec2 at,
                         std::string name = {}) -> hangtime::LevelObject& {
        level.objects.push_back({std::move(name), kind, course_layer, {{at}}});
        return level.objects.back();
    };
    for (const Sign& sign : course.signs)
        add("sign", sign.at, sign.title).properties = {{"text", sign.how}};
    for (const BallSpot& spot : course.balls) add("ball", spot.ground, hex_of(spot.color));
    for (const hangtime::Box& burr : course.burrs)
        add("burr", {}).shape = hangtime::Shape::box(burr);
    if (course.pogo_spikes) add("pogo_spikes", {});
    if (course.dummy) add("dummy_by_spawn", {});
    return level;
}

Place unpack_place(std::string name, hangtime::Level level) {
    hangtime::Level packed;
    for (hangtime::LevelObject& object : std::exchange(level.objects, {}))
        (object.layer == course_layer ? packed : level).objects.push_back(std::move(object));
    Place place = make_place(std::move(name), std::move(level));
    take_signs(packed, place.course);
    for (const hangtime::LevelObject& object : packed.objects) take_packed(object, place.course);
    return place;
}

bool is_game_level(const hangtime::Level& level) {
    return find_property(level.properties, "title") && find_property(level.properties, "theme");
}

Place make_place(std::string name, hangtime::Level level) {
    Place place{.name = std::move(name), .course = {.dummy = false}, .scored = true};
    if (is_game_level(level)) {
        place.title = text_property(level.properties, "title");
        place.theme = read_theme(level, level.warnings);
    }
    take_signs(level, place.course);
    place.level = std::make_shared<const hangtime::Level>(std::move(level));
    return place;
}

const RoomLook& WorldRooms::look(std::size_t room) const {
    const auto [entry, is_new] = looks_.try_emplace(room);
    RoomLook& look = entry->second;
    if (!is_new) return look;
    const auto loaded = atlas_.level(room);
    if (!loaded) return look;
    const hangtime::Level& level = **loaded;
    for (const hangtime::LevelObject& object : level.objects) {
        if (is_sign(object)) look.signs.push_back(read_sign(object));
    }
    if (!is_game_level(level)) {
        if (load_art_) look.art = load_art_(room);
        return look;
    }
    hangtime::Warnings ignored;
    look.title = text_property(level.properties, "title");
    look.theme = read_theme(level, ignored);
    look.secret = text_property(level.properties, "secret") == "true";
    return look;
}

hangtime::Result<Place> make_world_place(std::string name, hangtime::Atlas atlas,
                                         WorldRooms::ArtLoader load_art) {
    const auto first = atlas.level(atlas.start());
    if (!first) return first.error();
    Place place{
        .name = std::move(name), .level = *first, .course = {.dummy = false}, .scored = true};
    place.world = std::make_shared<const WorldRooms>(std::move(atlas), std::move(load_art));
    const RoomLook& look = place.world->look(place.world->atlas().start());
    place.art = look.art;
    place.title = look.title;
    place.theme = look.theme;
    return place;
}

}  // namespace demo
