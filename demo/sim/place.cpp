#include "sim/place.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace demo {
namespace {

// In the order of the enum.
constexpr std::array theme_names{"meadow", "dusk", "hills", "cave", "night"};

template <class Choice, std::size_t Count>
std::optional<Choice> choice_named(const std::array<const char*, Count>& names,
                                   std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Choice>(found - names.begin());
}

std::string text_property(const hangtime::Properties& properties, std::string_view name,
                          const std::string& otherwise = {}) {
    const std::string* value = find_property(properties, name);
    return value ? *value : otherwise;
}

Theme read_theme(hangtime::Level& level) {
    const std::string name = text_property(level.properties, "theme", theme_names[0]);
    if (const auto theme = choice_named<Theme>(theme_names, name)) return *theme;
    level.warnings.push_back(
        {fmt::format("the theme '{}' is none of {}", name, fmt::join(theme_names, ", "))});
    return Theme::meadow;
}

/// Moves the signs and enemies to the course. Other objects stay, and are drawn as markers.
void take_objects(hangtime::Level& level, Course& course) {
    for (hangtime::LevelObject& object : std::exchange(level.objects, {})) {
        const hangtime::Vec2 feet = object.shape.bounds().feet();
        if (object.kind == "sign")
            course.signs.push_back({feet, object.name, text_property(object.properties, "text")});
        else if (const auto kind = choice_named<EnemyKind>(enemy_names, object.kind))
            course.enemies.push_back({*kind, feet});
        else
            level.objects.push_back(std::move(object));
    }
}

}  // namespace

bool is_game_level(const hangtime::Level& level) {
    return find_property(level.properties, "title") && find_property(level.properties, "theme");
}

Place make_game_place(std::string name, hangtime::Level level) {
    Place place{.name = std::move(name), .course = {.dummy = false}};
    place.title = text_property(level.properties, "title", place.name);
    place.theme = read_theme(level);
    take_objects(level, place.course);
    place.level = std::make_shared<const hangtime::Level>(std::move(level));
    return place;
}

}  // namespace demo
