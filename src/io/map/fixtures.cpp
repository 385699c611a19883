#include "io/map/fixtures.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

#include "io/map/words.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_warnings = 100;
constexpr double default_platform_speed = 2;

std::string described(const LevelObject& object) {
    const std::string& name = object.name.empty() ? object.kind : object.name;
    return (name.empty() ? "something" : quoted_name(name)) + " in layer " +
           quoted_name(object.layer);
}

/// Tiled writes 0 for a reference that is not set.
bool is_reference(const Property& property) {
    return property.type == PropertyType::object && !property.value.empty() &&
           property.value != "0";
}

}  // namespace

Box extent_of(const Shape& shape, Vec2 size) {
    const Box bounds = shape.bounds();
    if (bounds.size() == Vec2{}) return Box::standing_at(bounds.min, size);
    return bounds;
}

Fixtures::Fixtures(Level& level, const Map& map) : level_{level} {
    const auto note = [&](const Properties& properties) {
        for (const Property& property : properties) {
            if (is_reference(property)) referred_to_.insert(property.value);
        }
    };
    note(map.properties);
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) note(object.properties);
    }
}

bool Fixtures::is_linked(const LevelObject& object) const {
    return referred_to_.contains(object.id) ||
           std::any_of(object.properties.begin(), object.properties.end(), is_reference);
}

void Fixtures::list_if_linked(const LevelObject& object) {
    if (is_linked(object)) level_.objects.push_back(object);
}

void Fixtures::list_unless_linked(LevelObject object) {
    if (!is_linked(object)) level_.objects.push_back(std::move(object));
}

void Fixtures::add(LevelObject object, const Reading& reading) {
    ++count_;
    list_if_linked(object);
    const Box box = extent_of(object.shape);
    switch (reading.meaning) {
        case Meaning::spawn:
            if (spawn_ && reading.spawn_rank == spawn_rank_) ++equal_spawns_;
            if (spawn_ && reading.spawn_rank <= spawn_rank_) break;
            if (spawn_) list_unless_linked(std::move(*spawn_));
            spawn_ = std::move(object);
            spawn_rank_ = reading.spawn_rank;
            equal_spawns_ = 1;
            return;
        case Meaning::pickup:
            if (level_.pickups.size() == Level::max_pickups) {
                warn("pickups past the limit of " + std::to_string(Level::max_pickups) +
                     " are kept as plain objects");
                break;
            }
            level_.pickups.push_back({box, std::move(object.name), std::move(object.properties)});
            return;
        case Meaning::spring:
            return level_.springs.push_back(
                {extent_of(object.shape, {1, 0.25}),
                 number(object, "height", Springboard{}.height, {0, 1000})});
        case Meaning::checkpoint: return level_.checkpoints.push_back(box);
        case Meaning::camera_room: return level_.camera_rooms.push_back(box);
        case Meaning::moving_platform: return add_platform(std::move(object));
        default: break;
    }
    list_unless_linked(std::move(object));
}

void Fixtures::add_platform(LevelObject object) {
    constexpr Range reach{-1e5, 1e5};
    PlatformPath path{{number(object, "dx", 0, reach), number(object, "dy", 0, reach)},
                      number(object, "speed", default_platform_speed, {0, 1e4})};
    if (path.offset == Vec2{}) {
        warn(described(object) + " stays where it is; give it dx or dy, in tiles");
    } else if (find_property(object.properties, "speed") == nullptr) {
        warn(described(object) + " has no speed, so it moves at " + format_number(path.speed) +
             " tiles/s");
    }
    const Material made_of = material(object);
    const std::optional<Reading> flag = flagged(object.properties);
    Shape shape = object.shape.points.size() < 2 ? Shape::box(extent_of(object.shape))
                                                 : std::move(object.shape);
    shape.material = made_of;
    shape.one_way = flag && flag->meaning == Meaning::one_way;
    level_.platforms.emplace_back(std::move(shape), path);
}

Material Fixtures::material(const LevelObject& object, Material base) {
    return {number(object, "grip", base.grip, {0, 100}),
            number(object, "bounce", base.bounce, {0, 1}),
            number(object, "conveyor", base.conveyor, {-1e4, 1e4})};
}

std::optional<Vec2> Fixtures::take_spawn() {
    if (!spawn_) return std::nullopt;
    if (equal_spawns_ > 1) {
        warn("there are " + std::to_string(equal_spawns_) + " spawns; the first is used, " +
             described(*spawn_));
    }
    return spawn_->shape.bounds().feet();
}

double Fixtures::number(const LevelObject& object, std::string_view name, double otherwise,
                        Range range) {
    const std::string* text = find_property(object.properties, name);
    if (text == nullptr || text->empty()) return otherwise;
    const auto is_it = [&](const Property& property) { return &property.value == text; };
    if (!is_literal(*std::find_if(object.properties.begin(), object.properties.end(), is_it))) {
        warn(described(object) + " has a " + std::string{name} + " whose type is not a number; " +
                 format_number(otherwise) + " is used",
             true);
        return otherwise;
    }
    const Result<double> value = parse_number(*text);
    if (value && *value >= range.min && *value <= range.max) return *value;
    warn(described(object) + " has " + std::string{name} + " = " + quoted_name(*text) +
             ", which is not a number from " + format_number(range.min) + " to " +
             format_number(range.max) + "; " + format_number(otherwise) + " is used",
         true);
    return otherwise;
}

void Fixtures::warn(std::string message, bool unread) {
    Warnings& all = level_.warnings;
    const auto same = [&](const Problem& known) { return known.message == message; };
    if (std::any_of(all.begin(), all.end(), same)) return;
    const bool first_unread = unread && std::ranges::none_of(all, &Problem::unread);
    if (all.size() >= max_warnings && !first_unread) message = "further warnings are not shown";
    if (std::none_of(all.begin(), all.end(), same))
        all.push_back({.message = std::move(message), .unread = unread});
}

}  // namespace hangtime::map
