// Paths, and links between objects, as a mapping gives them and as other games write them.
#include "io/map/links.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/text.hpp>

#include "io/map/terrain.hpp"

namespace hangtime::map {
namespace {

/// A distance or a speed above this many tiles is taken to be in pixels.
constexpr double max_plain_tiles = 15;
constexpr Vec2 default_platform_size{3, 0.5};
/// Each mover may look at every line, so this bounds the work.
constexpr std::size_t max_lines_tried = 1024;

std::string_view field_name(const Property& property) {
    return std::string_view{property.name}.substr(0, property.name.find('.'));
}

void set_property(Properties& properties, Property property) {
    std::erase_if(properties,
                  [&](const Property& old) { return same_name(old.name, property.name); });
    properties.push_back(std::move(property));
}

void set_number(Properties& properties, std::string name, double value) {
    set_property(properties, {std::move(name), format_number(value), PropertyType::number});
}

void set_path(Properties& properties, std::span<const Vec2> points) {
    std::erase_if(properties,
                  [](const Property& old) { return same_name(field_name(old), "path"); });
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::string name = "path." + std::to_string(i);
        properties.push_back({name + ".x", format_number(points[i].x), PropertyType::number});
        properties.push_back({name + ".y", format_number(points[i].y), PropertyType::number});
    }
}

/// The first number other than 0 among the properties with one of these names.
std::optional<double> number_called(const Properties& properties, std::string_view phrases) {
    for (const Property& property : properties) {
        if (!is_literal(property) || !Words{property.name}.is(phrases)) continue;
        const Result<double> value = parse_number(property.value);
        if (value && *value != 0) return *value;
    }
    return std::nullopt;
}

/// LDtk gives a point as a cell, `cx` and `cy`. Returns each with its name up to the last dot.
std::vector<std::pair<std::string, Vec2>> cell_fields(const Properties& properties) {
    std::vector<std::pair<std::string, Vec2>> cells;
    for (std::size_t i = 0; i + 1 < properties.size(); ++i) {
        const bool x_first = properties[i].name.ends_with(".cx");
        const Property& x = properties[x_first ? i : i + 1];
        const Property& y = properties[x_first ? i + 1 : i];
        if (!x.name.ends_with(".cx")) continue;
        const std::string name = x.name.substr(0, x.name.size() - 2);
        const Result<double> column = parse_number(x.value);
        const Result<double> row = parse_number(y.value);
        if (y.name == name + "cy" && column && row) cells.emplace_back(name, Vec2{*column, *row});
    }
    return cells;
}

/// `"@distance"` stands for the object's own property, and `"@distance * 0.5"` scales that.
std::optional<Property> resolved(Property given, const Properties& own) {
    if (given.type != PropertyType::text || !given.value.starts_with('@')) return given;
    std::string_view factor = std::string_view{given.value}.substr(1);
    const std::string_view name = trimmed(take_until(factor, "*"));
    const auto found = std::find_if(own.begin(), own.end(), [&](const Property& property) {
        return same_name(property.name, name);
    });
    if (found == own.end()) return std::nullopt;
    const Result<double> value = parse_number(found->value);
    const Result<double> times = parse_number(factor);
    if (!value || !times) return Property{given.name, found->value, found->type};
    return Property{given.name, format_number(*value * *times), PropertyType::number};
}

bool sets_flag(const PlacedObject& placed) {
    return placed.is.meaning == Meaning::key || placed.is.meaning == Meaning::flag_switch;
}

/// What a key or switch may share with its door: a colour, or the value of a property.
std::string shared_mark(const LevelObject& object) {
    for (const Property& property : object.properties) {
        if (!property.value.empty() && property.type != PropertyType::object &&
            Words{property.name}.is("color colour channel group link linkid id key keyid keycolor "
                                    "keyname doorid door gate gateid switch switchid target "
                                    "targetid trigger triggerid lock lockid"))
            return lower_case(property.value);
    }
    return std::string{Words{object.kind + ' ' + object.name}.find(
        "red green blue yellow orange purple pink cyan white black gold silver bronze")};
}

/// An ability with no `move` may name one in any of its fields.
void name_move(Properties& properties) {
    if (find_property(properties, "move") != nullptr) return;
    for (const auto& [phrases, move] :
         {std::pair{"doublejump airjump", "air_jump"}, std::pair{"walljump wallslide", "wall"},
          std::pair{"dash", "dash"}}) {
        const auto names_it = [wanted = phrases](const Property& property) {
            return is_literal(property) && Words{property.value}.is(wanted);
        };
        if (std::ranges::any_of(properties, names_it)) return properties.push_back({"move", move});
    }
}

/// An outline that is called a path, by its class, its name or its layer.
bool is_track(const PlacedObject& placed) {
    const LevelObject& object = placed.object;
    return placed.is.meaning == Meaning::scenery && !placed.source->tile &&
           object.shape.points.size() > 1 &&
           Words{object.kind + ' ' + object.name + ' ' + object.layer}.has("path track rail route");
}

/// Along the middle of a box's longer side, as far as a body of this size stays inside.
std::vector<Vec2> path_in_box(const Box& track, const Box& body) {
    const Vec2 axis = track.size().x >= track.size().y ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 start = body.center();
    const double ahead = std::max(dot(track.max - body.max, axis), 0.0);
    const double behind = std::max(dot(body.min - track.min, axis), 0.0);
    std::vector<Vec2> points{start};
    if (ahead > 0) points.push_back(start + axis * ahead);
    if (behind > 0) points.push_back(start - axis * behind);
    return points;
}

class Linker {
public:
    Linker(std::span<PlacedObject> objects, const Map& map, const Scale& scale)
        : objects_{objects}, map_{map}, scale_{scale} {
        for (PlacedObject& placed : objects) {
            if (!placed.object.id.empty()) by_id_.emplace(placed.object.id, &placed);
            add_targets(placed.object.properties, referred_to_);
            if (placed.source->figure == Figure::polyline &&
                placed.is.meaning == Meaning::scenery && !placed.object.id.empty() &&
                lines_.size() < max_lines_tried)
                lines_.push_back(&placed);
            if (is_track(placed) && tracks_.size() < max_lines_tried) tracks_.push_back(&placed);
        }
    }

    void apply(PlacedObject& placed, std::span<const PropertyRule> rules) const {
        std::vector<Label> names = list_labels(labels_of(map_, *placed.source));
        const std::string in_level = map_.name + ':' + placed.object.id;
        names.insert(names.begin(), {{"id", in_level}, {"id", placed.object.id}});
        names.push_back({"layer", placed.object.layer});
        // The most specific comes last, and so wins.
        std::reverse(names.begin(), names.end());
        for (const auto& name : names) {
            const std::string prefix = lower_case(name.text) + '.';
            auto rule = std::partition_point(rules.begin(), rules.end(), [&](const auto& each) {
                return each.property.name < prefix;
            });
            for (; rule != rules.end() && rule->property.name.starts_with(prefix); ++rule)
                apply(placed, *rule, rule->property.name.substr(prefix.size()));
        }
    }

    /// A waypoint is the middle of its cell, and a portal's destination the bottom middle.
    void add_points(PlacedObject& placed) const {
        Properties& properties = placed.object.properties;
        for (const auto& [name, cell] : cell_fields(properties)) {
            const std::string field = lower_case(name.substr(0, name.find('.')));
            const bool to = field == "to" || (placed.is.meaning == Meaning::portal &&
                                              Words{field}.has("to destination dest target exit"));
            if (field != "path" && !to) continue;
            const Vec2 point = in_cell(placed, cell + Vec2{0.5, to ? 1 : 0.5});
            const std::string prefix = to && field != "to" ? "to." : name;
            properties.push_back({prefix + 'x', format_number(point.x), PropertyType::number});
            properties.push_back({prefix + 'y', format_number(point.y), PropertyType::number});
        }
    }

    void find_motion(PlacedObject& placed) {
        Classification& is = placed.is;
        const Words name{placed.object.kind + ' ' + placed.object.name + ' ' + placed.object.layer};
        const bool platform = blocks(is.meaning) && !is.mapped &&
                              (name.has("platform") || is.meaning == Meaning::one_way);
        if (is.meaning != Meaning::moving_platform && is.meaning != Meaning::hazard && !platform)
            return;
        if (has_motion(placed.source->properties) || has_motion(placed.object.properties)) return;
        const bool mover = is.meaning == Meaning::moving_platform || name.has("moving saw");
        std::string source = path_from_fields(placed);
        if (source.empty()) source = path_from_track(placed, mover);
        if (source.empty()) source = path_from_distance(placed);
        if (source.empty() && mover) source = path_from_line(placed);
        if (source.empty()) {
            if (is.meaning != Meaning::moving_platform && !is.mapped &&
                (name.has("moving") || number_called(placed.object.properties,
                                                     "speed speedx speedy xspeed yspeed velocity "
                                                     "velocityx velocityy xvelocity yvelocity"))) {
                is.why += ", but it seems to move, and no path was found";
                is.doubt = Doubt::warned;
            }
            return;
        }
        if (platform) {
            if (is.meaning == Meaning::one_way)
                set_property(placed.object.properties, {"one_way", "true", PropertyType::boolean});
            is.meaning = Meaning::moving_platform;
        }
        is.why += ", and it moves by " + source;
        const std::optional<double> speed =
            number_called(placed.object.properties, "speed movespeed speedx speedy");
        if (speed) set_number(placed.object.properties, "speed", std::abs(in_tiles(*speed)));
        if (!is.mapped) is.doubt = Doubt::warned;
    }

    /// What only shows a path or marks a place is nothing to doubt.
    void settle_markers() {
        std::unordered_set<std::string> linked = referred_to_;
        for (const PlacedObject& placed : objects_) {
            for (const Property& property : placed.object.properties) {
                const bool path = same_name(field_name(property), "path");
                if (same_name(property.name, "path") || same_name(property.name, "to"))
                    linked.emplace(trimmed(property.value));
                if (PlacedObject* track = path ? target_of(property) : nullptr)
                    track->is.doubt = Doubt::none;
            }
        }
        linked.erase("");
        for (PlacedObject& placed : objects_) {
            if (linked.contains(placed.object.id) || linked.contains(placed.object.name))
                settle_marker(placed);
        }
    }

    /// Keys, switches and doors with no flag or reference are linked by what they share.
    void share_marks() {
        std::map<std::string, std::vector<PlacedObject*>> groups;
        for (PlacedObject& placed : objects_) {
            if ((sets_flag(placed) || placed.is.meaning == Meaning::door) && !is_linked(placed))
                groups[shared_mark(placed.object)].push_back(&placed);
        }
        groups.erase("");
        for (const auto& [mark, group] : groups) {
            const auto setters = std::count_if(group.begin(), group.end(),
                                               [](auto* placed) { return sets_flag(*placed); });
            if (setters == 0 || setters == std::ssize(group)) continue;
            for (PlacedObject* placed : group) {
                set_property(placed->object.properties, {"flag", mark});
                placed->is.why += ", and " + quote(mark) + " links it";
            }
        }
    }

    /// A level with a start and no goal most likely ends at its one portal or door that nothing
    /// works.
    void find_end() {
        for (const Meaning meaning : {Meaning::portal, Meaning::door}) {
            std::vector<PlacedObject*> ends;
            for (PlacedObject& placed : objects_) {
                if (placed.is.meaning == meaning && !placed.is.mapped && !is_linked(placed) &&
                    !Words{placed.object.kind}.has("trap gate lock"))
                    ends.push_back(&placed);
            }
            if (ends.size() != 1 || blocks(ends[0]->is.bare.value_or(Meaning::scenery))) continue;
            ends[0]->is = {Meaning::goal, ends[0]->is.why + ", and nothing else ends the level",
                           Doubt::warned, 1, true};
            return;
        }
    }

private:
    Vec2 in_cell(const PlacedObject& placed, Vec2 cell) const {
        const Layer& layer = *placed.layer;
        return scale_(layer.offset + Vec2{cell.x * layer.cell_size.x, cell.y * layer.cell_size.y});
    }

    double in_tiles(double amount) const {
        return std::abs(amount) > max_plain_tiles ? amount / scale_.tile_size : amount;
    }

    PlacedObject* target_of(const Property& property) const {
        const auto found = is_reference(property) ? by_id_.find(property.value) : by_id_.end();
        return found == by_id_.end() ? nullptr : found->second;
    }

    bool is_linked(const PlacedObject& placed) const {
        const Properties& properties = placed.object.properties;
        const auto is_set = [&](std::string_view name) {
            const std::string* value = find_property(properties, name);
            return value != nullptr && !value->empty() && *value != "0";
        };
        const auto names_room = [](const Property& property) {
            return !property.value.empty() &&
                   Words{property.name}.has("map level room scene target destination");
        };
        if (placed.is.meaning == Meaning::portal && std::ranges::any_of(properties, names_room))
            return true;
        return is_set("flag") || is_set("to") || referred_to_.contains(placed.object.id) ||
               find_property(properties, "to.x") != nullptr ||
               std::any_of(properties.begin(), properties.end(), is_reference);
    }

    void apply(PlacedObject& placed, const PropertyRule& rule, const std::string& name) const {
        Properties& properties = placed.object.properties;
        const Property given{name, rule.property.value, rule.property.type};
        std::vector<Vec2> points;
        if (!rule.path.empty()) points.push_back(placed.object.shape.bounds().center());
        for (const Vec2 offset : rule.path) points.push_back(points[0] + offset);
        for (const auto& [field, cell] : cell_fields(placed.source->properties)) {
            if (name == "path" && same_name('@' + field.substr(0, field.find('.')), given.value))
                points.push_back(in_cell(placed, cell + Vec2{0.5, 0.5}));
        }
        if (name == "path") set_path(properties, points);
        const std::optional<Property> value = resolved(given, placed.source->properties);
        if (points.empty() && value) set_property(properties, *value);
    }

    /// A reference to a marker or a line, or LDtk's points, under any name.
    std::string path_from_fields(PlacedObject& placed) const {
        Properties& properties = placed.object.properties;
        auto cells = cell_fields(properties);
        // These say where something else is.
        std::erase_if(cells, [](const auto& cell) {
            return Words{cell.first}.has("key switch button lever trigger camera");
        });
        if (!cells.empty()) {
            std::vector<Vec2> points;
            points.reserve(cells.size());
            for (const auto& [name, cell] : cells)
                points.push_back(in_cell(placed, cell + Vec2{0.5, 0.5}));
            set_path(properties, points);
            return quote(cells[0].first.substr(0, cells[0].first.find('.')));
        }
        std::string source;
        for (const Property& property : placed.source->properties) {
            const PlacedObject* target = target_of(property);
            if (target == nullptr || target == &placed) continue;
            const Figure figure = target->source->figure;
            if (figure != Figure::point && figure != Figure::polyline &&
                (target->is.meaning != Meaning::scenery ||
                 !Words{target->object.kind + ' ' + target->object.name}.has(
                     "point waypoint path target marker node end destination")))
                continue;
            if (target->is.meaning > Meaning::hazard &&
                target->is.meaning != Meaning::moving_platform)
                continue;
            properties.push_back({"path." + std::to_string(properties.size()), property.value,
                                  PropertyType::object});
            source = quote(property.name);
        }
        return source;
    }

    /// A signed distance, along an axis that its name or another property gives. As in the editor,
    /// y is down.
    std::string path_from_distance(PlacedObject& placed) const {
        Properties& properties = placed.object.properties;
        Vec2 offset{number_called(properties,
                                  "distancex xdistance distx movex xmove travelx rangex "
                                  "xrange offsetx xoffset deltax")
                        .value_or(0),
                    number_called(properties,
                                  "distancey ydistance disty movey ymove travely rangey "
                                  "yrange offsety yoffset deltay")
                        .value_or(0)};
        const auto along =
            number_called(properties, "distance dist travel movedistance traveldistance moverange");
        if (along && offset == Vec2{}) {
            std::string said = placed.object.kind + ' ' + placed.object.name;
            for (const Property& property : properties)
                said += ' ' + (to_boolean(property.value) == true ? property.name : property.value);
            const Words words{said};
            offset = words.has("vertical up down y") ? Vec2{0, *along} : Vec2{*along, 0};
            if (words.has("up left")) offset = -offset;
        }
        if (offset == Vec2{}) return {};
        const double longest = std::max(std::abs(offset.x), std::abs(offset.y));
        const double unit = in_tiles(longest) / longest;
        set_number(properties, "dx", offset.x * unit);
        set_number(properties, "dy", 0 - offset.y * unit);
        return unit == 1 ? "a distance in tiles" : "a distance in pixels";
    }

    /// A path that is named after the object, or failing that one which a `mover` lies on.
    std::string path_from_track(PlacedObject& placed, bool mover) const {
        LevelObject& object = placed.object;
        const Box body = object.shape.bounds();
        const auto is_named = [&](const PlacedObject* track) {
            const std::string& name = track->object.name;
            return !name.empty() &&
                   (name == object.id ||
                    (name == object.name && body.grown(0.5).touches(track->object.shape.bounds())));
        };
        const auto is_under = [&](const PlacedObject* track) {
            return mover && is_box(track->object.shape) &&
                   body.touches(track->object.shape.bounds());
        };
        auto found = std::ranges::find_if(tracks_, is_named);
        if (found == tracks_.end()) found = std::ranges::find_if(tracks_, is_under);
        if (found == tracks_.end()) return {};
        const LevelObject& track = (*found)->object;
        if (is_box(track.shape)) {
            const std::vector<Vec2> points = path_in_box(track.shape.bounds(), body);
            if (points.size() < 2) return {};
            set_path(object.properties, points);
        } else {
            object.properties.push_back({"path", track.id, PropertyType::object});
        }
        return "a path in layer " + quote(track.layer);
    }

    /// The mover is drawn as its path, or a line with no meaning starts on it.
    std::string path_from_line(PlacedObject& placed) const {
        Shape& shape = placed.object.shape;
        if (placed.source->figure == Figure::polyline && shape.points.size() > 1) {
            set_path(placed.object.properties, shape.points);
            const Vec2 half =
                (placed.is.meaning == Meaning::hazard ? Vec2{1, 1} : default_platform_size) / 2;
            shape = Shape::box({shape.points[0] - half, shape.points[0] + half});
            return "its own line, with a guessed size";
        }
        const Box reach = shape.bounds().grown(0.5);
        for (const PlacedObject* line : lines_) {
            if (!reach.contains(line->object.shape.points[0])) continue;
            placed.object.properties.push_back({"path", line->object.id, PropertyType::object});
            return "the line that starts on it";
        }
        return {};
    }

    std::span<PlacedObject> objects_;
    const Map& map_;
    const Scale& scale_;
    std::unordered_map<std::string_view, PlacedObject*> by_id_;
    std::unordered_set<std::string> referred_to_;
    std::vector<const PlacedObject*> lines_;
    std::vector<const PlacedObject*> tracks_;
};

}  // namespace

bool has_path(std::span<const Property> properties) {
    return std::any_of(properties.begin(), properties.end(), [](const Property& property) {
        return same_name(field_name(property), "path") && !property.value.empty() &&
               (property.type != PropertyType::object || property.value != "0");
    });
}

bool has_motion(std::span<const Property> properties) {
    return has_path(properties) ||
           std::any_of(properties.begin(), properties.end(), [](const Property& property) {
               if (!same_name(property.name, "dx") && !same_name(property.name, "dy")) return false;
               const Result<double> tiles = parse_number(property.value);
               return tiles && *tiles != 0;
           });
}

void settle_marker(PlacedObject& placed) {
    const Words name{placed.object.kind.empty() ? placed.object.name : placed.object.kind};
    const bool marker = name.empty() || placed.source->figure == Figure::point ||
                        name.has("marker point target destination dest anchor node arrival");
    if (marker && placed.is.meaning == Meaning::scenery && placed.is.doubt != Doubt::none)
        placed.is = {Meaning::scenery, "something links to it"};
}

void link_objects(std::span<PlacedObject> objects, const Map& map, const LevelMapping& mapping,
                  const Scale& scale, bool lacks_goal) {
    Linker linker{objects, map, scale};
    for (PlacedObject& placed : objects) {
        const bool stated = placed.is.stated;
        if (stated) {
            std::erase_if(placed.object.properties, [](const Property& property) {
                return property.name == meaning_property;
            });
        }
        if (placed.is.meaning != Meaning::scenery && !stated) linker.add_points(placed);
        if (!mapping.properties.empty()) linker.apply(placed, mapping.properties);
        if (!stated) linker.find_motion(placed);
        if (placed.is.meaning == Meaning::ability) name_move(placed.object.properties);
        // What the mapping gives also wins over what was just worked out.
        if (!mapping.properties.empty()) linker.apply(placed, mapping.properties);
    }
    linker.settle_markers();
    linker.share_marks();
    if (lacks_goal) linker.find_end();
}

}  // namespace hangtime::map
