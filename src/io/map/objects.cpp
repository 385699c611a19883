// A level's objects: those that a bare `Stage` plays, and the list of those left to the game.
#include "io/map/objects.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <hangtime/base/text.hpp>

#include "io/map/build.hpp"
#include "io/map/links.hpp"

namespace hangtime::map {
namespace {

constexpr std::size_t max_warnings = 100;
constexpr double default_platform_speed = 2;  ///< Tiles per second.

std::string object_label(const LevelObject& object) {
    const std::string& name = object.name.empty() ? object.kind : object.name;
    return (name.empty() ? "something" : quote(name)) +
           (object.layer.empty() ? "" : " in layer " + quote(object.layer));
}

template <class List>
LevelPart last_of(const List& items, LevelPart::List list) {
    return {list, static_cast<std::uint32_t>(items.size() - 1)};
}

/// Whether `read_things` makes more of it than a bare `Stage` does.
bool is_played_further(const LevelObject& object) {
    const Meaning meaning = meaning_named(object.meaning).value_or(Meaning::scenery);
    if (meaning == Meaning::hazard) return has_motion(object.properties);
    if (meaning != Meaning::moving_platform) return is_thing(meaning);
    const auto is_set = [&](std::string_view name) {
        const std::string* value = find_property(object.properties, name);
        return value != nullptr && !value->empty() && *value != "0" && *value != "linear";
    };
    return has_path(object.properties) || is_set("wait") || is_set("easing") || is_set("flag");
}

bool may_be_linked_to(const LevelObject& object) {
    return object.meaning == meaning_name(Meaning::spawn) ||
           object.meaning == meaning_name(Meaning::checkpoint) ||
           object.meaning == meaning_name(Meaning::moving_platform);
}

}  // namespace

Box extent_of(const Shape& shape, Vec2 size) {
    const Box bounds = shape.bounds();
    if (bounds.size() == Vec2{}) return Box::standing_at(bounds.min, size);
    return bounds;
}

bool ObjectBuilder::add_spawn(int rank) {
    if (spawn_ && rank == spawn_rank_) ++equal_spawns_;
    if (spawn_ && rank <= spawn_rank_) return false;
    if (spawn_ && !std::exchange(objects_[*spawn_].listed, true))
        objects_[*spawn_].order = objects_.size();
    spawn_ = objects_.size();
    spawn_rank_ = rank;
    equal_spawns_ = 1;
    return true;
}

void ObjectBuilder::add(LevelObject object, const Classification& is) {
    const Box box = extent_of(object.shape);
    bool listed = is.synonym || is.meaning == Meaning::scenery || is_thing(is.meaning);
    switch (is.meaning) {
        case Meaning::spawn: listed = !add_spawn(is.rank) || listed; break;
        case Meaning::pickup:
            if (level_.pickups.size() == Level::max_pickups) {
                warn("pickups past the limit of " + std::to_string(Level::max_pickups) +
                     " are kept as plain objects");
                listed = true;
                break;
            }
            level_.pickups.push_back({box, object.name, object.properties});
            object.part = last_of(level_.pickups, LevelPart::List::pickups);
            break;
        case Meaning::spring:
            level_.springs.push_back({extent_of(object.shape, {1, 0.25}),
                                      number(object, "height", Springboard{}.height, {0, 1000})});
            object.part = last_of(level_.springs, LevelPart::List::springs);
            break;
        case Meaning::checkpoint:
            level_.checkpoints.push_back(box);
            object.part = last_of(level_.checkpoints, LevelPart::List::checkpoints);
            break;
        case Meaning::camera_room: level_.camera_rooms.push_back(box); break;
        case Meaning::moving_platform:
            add_platform(object);
            object.part = last_of(level_.platforms, LevelPart::List::platforms);
            break;
        default: break;
    }
    objects_.push_back({std::move(object), listed, objects_.size()});
}

/// Those left to the game come first. Of the rest, only those that things or links need follow.
void ObjectBuilder::list_objects(bool is_room) {
    std::unordered_set<std::string> ids;
    std::unordered_set<std::string> names;
    add_targets(level_.properties, ids);
    for (const Entry& entry : objects_) {
        add_targets(entry.object.properties, ids);
        for (const char* link : {"path", "to"}) {
            const std::string* text = find_property(entry.object.properties, link);
            if (text != nullptr && !trimmed(*text).empty()) names.emplace(trimmed(*text));
        }
    }
    std::ranges::stable_sort(objects_, {}, [](const Entry& entry) {
        return std::pair{!entry.listed, entry.order};
    });
    for (auto& [object, listed, order] : objects_) {
        if (listed || ids.contains(object.id) || names.contains(object.name) ||
            names.contains(object.id) || std::ranges::any_of(object.properties, is_reference) ||
            is_played_further(object) || (is_room && may_be_linked_to(object)))
            level_.objects.push_back(std::move(object));
    }
}

void ObjectBuilder::add_platform(const LevelObject& object) {
    constexpr Range reach{-1e5, 1e5};
    PlatformPath path{{number(object, "dx", 0, reach), number(object, "dy", 0, reach)},
                      number(object, "speed", default_platform_speed, {0, 1e4})};
    path.spin = number(object, "hangtime_spin", 0, {-1e4, 1e4});
    if (path.offset == Vec2{} && !has_path(object.properties) && path.spin == 0) {
        warn(object_label(object) + " stays where it is; give it dx or dy, in tiles, or a path");
    } else if (find_property(object.properties, "speed") == nullptr) {
        warn(object_label(object) + " has no speed, so it moves at " + format_number(path.speed) +
             " tiles/s");
    }
    const Material surface = material(object);
    const std::optional<Classification> flag = flagged(object.properties, words_);
    Shape shape =
        object.shape.points.size() < 2 ? Shape::box(extent_of(object.shape)) : object.shape;
    shape.material = surface;
    shape.one_way = flag && flag->meaning == Meaning::one_way;
    collector_.attach(
        collector_.add(object.properties),
        LevelView::first_platform_id + static_cast<std::uint32_t>(level_.platforms.size()));
    level_.platforms.emplace_back(std::move(shape), path);
}

Material ObjectBuilder::material(const LevelObject& object, Material base) {
    return {number(object, "grip", base.grip, {0, 100}),
            number(object, "bounce", base.bounce, {0, 1}),
            number(object, "conveyor", base.conveyor, {-1e4, 1e4})};
}

std::optional<Box> ObjectBuilder::finish(bool is_room) {
    std::optional<Box> bounds;
    if (spawn_) bounds = objects_[*spawn_].object.shape.bounds();
    if (spawn_ && equal_spawns_ > 1) {
        warn("there are " + std::to_string(equal_spawns_) + " spawns; the first is used, " +
             object_label(objects_[*spawn_].object));
    }
    list_objects(is_room);
    return bounds;
}

double ObjectBuilder::number(const LevelObject& object, std::string_view name, double fallback,
                             Range range) {
    const std::string* text = find_property(object.properties, name);
    if (text == nullptr || text->empty()) return fallback;
    const auto is_it = [&](const Property& property) { return &property.value == text; };
    if (!is_literal(*std::find_if(object.properties.begin(), object.properties.end(), is_it))) {
        warn(object_label(object) + " has a " + std::string{name} +
                 " whose type is not a number; " + format_number(fallback) + " is used",
             true);
        return fallback;
    }
    const Result<double> value = parse_number(*text);
    if (value && *value >= range.min && *value <= range.max) return *value;
    warn(object_label(object) + " has " + std::string{name} + " = " + quote(*text) +
             ", which is not a number from " + format_number(range.min) + " to " +
             format_number(range.max) + "; " + format_number(fallback) + " is used",
         true);
    return fallback;
}

void ObjectBuilder::warn(std::string message, bool unread) {
    Warnings& all = level_.warnings;
    const auto same = [&](const Problem& known) { return known.message == message; };
    if (std::any_of(all.begin(), all.end(), same)) return;
    const bool first_unread = unread && std::ranges::none_of(all, &Problem::unread);
    if (all.size() >= max_warnings && !first_unread) message = "further warnings are not shown";
    if (std::none_of(all.begin(), all.end(), same))
        all.push_back({.message = std::move(message), .unread = unread});
}

Result<> add_objects(Level& level, std::vector<LevelObject> objects) {
    PropertyCollector collector;
    ObjectBuilder builder{level, collector};
    std::vector<SensorArea> hazards;
    for (LevelObject& object : objects) {
        const Meaning meaning = meaning_named(object.meaning).value_or(Meaning::scenery);
        if (meaning == Meaning::hazard) {
            hazards.push_back({object.shape, SensorKind::hazard});
            object.part = last_of(hazards, LevelPart::List::areas);
        }
        builder.add(std::move(object), {meaning == Meaning::spawn ? Meaning::scenery : meaning});
    }
    builder.finish();
    level.terrain_properties = std::move(collector).finish();
    if (hazards.empty()) return {};
    Result<ShapeWorld> shapes = ShapeWorld::from({}, std::move(hazards));
    if (!shapes) return shapes.error();
    level.shapes = std::move(*shapes);
    return {};
}

}  // namespace hangtime::map
