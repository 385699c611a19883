// Where the hero starts, and what is worth a warning about that place.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/world/queries.hpp>

#include "io/map/build.hpp"

namespace hangtime::map {
namespace {

constexpr Vec2 standing_size{0.75, 1};
constexpr double min_floor_normal_y = 0.7;  ///< Slopes up to about 45 degrees.
constexpr double floor_spacing = 0.25;      ///< Tiles below a surface at which the next ray starts.
constexpr double rounding_tolerance = 1e-10;  ///< Tiles.
/// These limit the search in a huge level that has nowhere to stand.
constexpr double max_columns = 4096;
constexpr int max_floors_tried = 20000;
constexpr std::size_t max_pocket_cells = 32;

/// The heights of the floors that a ray down the whole level hits, the lowest first.
std::vector<double> floors_at(const World& world, double x, double top, int& budget) {
    std::vector<double> floors;
    for (double y = top; y > -1 && budget > 0; --budget) {
        const std::optional<Hit> hit = ray_cast(world, {x, y}, {0, -1 - y});
        if (!hit) break;
        y = math::lerp(y, -1, hit->fraction);
        if (hit->contact.normal.y > min_floor_normal_y) floors.push_back(y);
        y -= floor_spacing;
    }
    return {floors.rbegin(), floors.rend()};
}

/// Where a body lands from just above this point of a floor, if it is safe there.
std::optional<Vec2> stand_on(const World& world, Vec2 floor) {
    Vec2 feet = floor;
    if (overlaps(world, Box::standing_at(feet, standing_size))) {
        const auto hit =
            box_cast(world, Box::standing_at(floor + Vec2{0, 0.5}, standing_size), {0, -0.5});
        if (!hit) return std::nullopt;
        feet.y += 0.5 * (1 - hit->fraction);
    }
    // Ray casts are a rounding error off, and whole numbers read better.
    if (std::abs(feet.y - std::round(feet.y)) < rounding_tolerance) feet.y = std::round(feet.y);
    const Box body = Box::standing_at(feet, standing_size);
    if (overlaps(world, body)) return std::nullopt;
    for (const Sensor& sensor : sensors_in(world, body)) {
        if (sensor.kind == SensorKind::hazard || sensor.kind == SensorKind::goal)
            return std::nullopt;
    }
    return feet;
}

/// Whether solids close it in, with too little room for that to be the level.
bool is_in_pocket(const World& world, Vec2 feet, Vec2 level_size) {
    std::vector<Vec2> open{feet + Vec2{0, 0.5}};
    for (std::size_t next = 0; next < open.size(); ++next) {
        for (const Vec2 step : {Vec2{0, 1}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}}) {
            const Vec2 to = open[next] + step;
            const auto is_there = [&](Vec2 known) { return dot(known - to, known - to) < 0.25; };
            if (world.solid_at(to, all_layers) || std::ranges::any_of(open, is_there)) continue;
            if (open.size() == max_pocket_cells || !Box{{}, level_size}.contains(to)) return false;
            open.push_back(to);
        }
    }
    return true;
}

/// Where a body of the default size can stand safely: the leftmost such place and then the lowest,
/// and one with room to move and a way out if there is any.
std::optional<Vec2> find_free_spot(const Level& level) {
    const LevelView world{level, 0, 60};
    const double stride = std::max(std::ceil(level.size.x / max_columns), 1.0);
    std::optional<Vec2> cramped;
    int budget = max_floors_tried;
    for (int column = 0; column * stride < level.size.x && budget > 0; ++column) {
        const double x = column * stride + 0.5;
        for (const double y : floors_at(world, x, level.size.y + 1, budget)) {
            const std::optional<Vec2> feet = stand_on(world, {x, y});
            if (!feet) continue;
            const bool inside = feet->y + standing_size.y <= level.size.y;
            if (inside && !overlaps(world, {*feet + Vec2{-0.375, 0.6}, *feet + Vec2{2, 2}}) &&
                !is_in_pocket(world, *feet, level.size))
                return feet;
            // The roof of the level is the last resort.
            if (!cramped || (inside && cramped->y + standing_size.y > level.size.y)) cramped = feet;
        }
    }
    return cramped;
}

std::string position_text(Vec2 point) {
    return detail::format_rounded(point.x) + ", " + detail::format_rounded(point.y);
}

/// Whether a body that falls straight down from the spawn meets nothing, though the level has
/// ground elsewhere.
bool is_over_nothing(const Level& level) {
    const LevelView world{level, 0, 60};
    const Box body = Box::standing_at(level.spawn + Vec2{0, 0.5}, standing_size);
    const Box shaft{{body.min.x, -1}, body.max};
    const auto catches = [&](const LevelObject& object) {
        return object.meaning != meaning_name(Meaning::scenery) &&
               object.meaning != meaning_name(Meaning::spawn) &&
               object.meaning != meaning_name(Meaning::pickup) &&
               shaft.touches(object.shape.bounds());
    };
    const auto bounces = [&](const Springboard& spring) { return shaft.touches(spring.bounds); };
    return !overlaps(world, body) && !box_cast(world, body, {0, -1 - body.min.y}) &&
           sensors_in(world, body).empty() && std::ranges::none_of(level.objects, catches) &&
           std::ranges::none_of(level.springs, bounces) && find_free_spot(level);
}

/// Whether it is so deep in a solid that no small push frees the hero.
bool is_buried(const Level& level) {
    const LevelView world{level, 0, 60};
    return std::ranges::all_of(
        std::array{Vec2{0, 0.5}, Vec2{0, 1.5}, Vec2{-1, 0.5}, Vec2{1, 0.5}},
        [&](Vec2 offset) { return world.solid_at(level.spawn + offset, all_layers); });
}

bool is_in_goal(const Level& level) {
    const SensorList sensors = sensors_in(LevelView{level, 0, 60},
                                          Box::standing_at(level.spawn, standing_size).grown(-0.1));
    return std::any_of(sensors.begin(), sensors.end(),
                       [](const Sensor& sensor) { return sensor.kind == SensorKind::goal; });
}

}  // namespace

void choose_spawn(Level& level, std::optional<Vec2> given, bool is_room) {
    if (!given) {
        const std::optional<Vec2> spot = find_free_spot(level);
        level.spawn = spot.value_or(level.size / 2);
        if (is_room) return;
        level.warnings.push_back(
            {"there is no spawn (an object of class 'Player'); starting " +
             std::string{spot ? "on the ground" : "in the centre"} + ", at " +
             position_text(level.spawn) +
             ". If your code has the start, give it in the mapping file, as in spawn = [x, y]"});
        return;
    }
    level.spawn = *given;
    if (!Box{{}, level.size}.contains(*given)) {
        level.warnings.push_back({"the spawn is outside the level, at " + position_text(*given)});
    } else if (!is_room && is_in_goal(level)) {
        level.warnings.push_back({"the spawn, at " + position_text(*given) +
                                  ", is in the goal; if that is the way in, make it \"scenery\" in "
                                  "the mapping file"});
    } else if (is_buried(level)) {
        level.warnings.push_back({"the spawn, at " + position_text(*given) +
                                  ", is deep in a solid; move it, or say in the mapping file what "
                                  "is \"scenery\""});
    } else if (!is_room && is_over_nothing(level)) {
        level.warnings.push_back({"there is no ground under the spawn, at " +
                                  position_text(*given) +
                                  ", so the hero falls out of the level; move it, or say in the "
                                  "mapping file what is solid"});
    }
}

void check_hero_size(Level& level, Vec2 size, double tile_size) {
    // Heroes two cells tall are common, and play well enough at half that.
    if (size.y < 2.5 && (size.y < 2 || size.x < 2)) return;
    const double fitting = std::round(size.y / 1.5 + 0.25) * tile_size;
    level.warnings.push_back(
        {"the spawn is " + detail::format_rounded(size.y, 10) +
         " tiles tall and the default hero about 1, so the grid may be finer than the hero; if "
         "jumps fall short, set tile_size = " +
         format_number(fitting) + " in the mapping file"});
}

}  // namespace hangtime::map
