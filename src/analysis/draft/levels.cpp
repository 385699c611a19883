// From a level to its draft, and from a room's draft back into its world.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <hangtime/analysis/draft.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/things/things.hpp>

#include "things/links.hpp"

namespace hangtime {
namespace {

using PartList = LevelPart::List;

/// Sets it under its own name, and drops any other spelling.
void put_property(Properties& properties, Property property) {
    const std::string word = placed::normalized_name(property.name);
    const auto is_it = [&](const Property& old) {
        return placed::normalized_name(old.name) == word;
    };
    const auto old = std::find_if(properties.begin(), properties.end(), is_it);
    if (old == properties.end()) return properties.push_back(std::move(property));
    *old = std::move(property);
    properties.erase(std::remove_if(old + 1, properties.end(), is_it), properties.end());
}

/// A usual value is written only over another.
void put_number(DraftObject& object, const char* name, double value, double usual) {
    if (value != usual || object.field(name) != nullptr)
        put_property(object.properties, {name, format_number(value), PropertyType::number});
}

void put_material(DraftObject& object, const Material& material) {
    put_number(object, "grip", material.grip, Material{}.grip);
    put_number(object, "bounce", material.bounce, Material{}.bounce);
    put_number(object, "conveyor", material.conveyor, Material{}.conveyor);
}

void put_boolean(DraftObject& object, const char* name, bool value) {
    if (value || object.field(name) != nullptr)
        put_property(object.properties, {name, value ? "true" : "false", PropertyType::boolean});
}

Shape bare_outline(const Shape& shape) {
    return {shape.points, shape.closed};
}

/// The corners of a triangle may come in any order.
bool same_shape(const Shape& a, const Shape& b) {
    if (a.closed != b.closed || a.one_way != b.one_way || a.material != b.material) return false;
    if (a.points.size() == 3 && a.closed)
        return std::is_permutation(a.points.begin(), a.points.end(), b.points.begin(),
                                   b.points.end());
    return a.points == b.points;
}

const char* meaning_of_sensor(SensorKind kind) {
    switch (kind) {
        case SensorKind::hazard: return "hazard";
        case SensorKind::ladder: return "ladder";
        case SensorKind::goal: return "goal";
        default: return "scenery";
    }
}

/// The name of its class among the things, or empty.
std::string_view thing_class(const LevelObject& object) {
    if (placed::class_of(object) == placed::Class::other) return {};
    const std::string word =
        placed::normalized_name(object.meaning.empty() ? object.kind : object.meaning);
    for (const DraftClass& known : draft_classes()) {
        if (placed::normalized_name(known.meaning) == word) return known.meaning;
    }
    return {};
}

/// The id that Tiled could have given, or 0.
int plain_id(const std::string& id) {
    const bool digits = !id.empty() && id.size() < 9 && id[0] != '0' &&
                        id.find_first_not_of("0123456789") == std::string::npos;
    return digits ? std::stoi(id) : 0;
}

}  // namespace

/// Each of the level's parts becomes an object, with the labels of the one that it came from.
class Draft::Importer {
public:
    explicit Importer(const Level& level) : level_{level} {
        for (const LevelObject& object : level.objects)
            draft_.next_id_ = std::max(draft_.next_id_, plain_id(object.id) + 1);
        for (const LevelObject& object : level.objects) {
            const bool keeps = plain_id(object.id) > 0 && references_.with_id(object.id) == &object;
            ids_[&object] = keeps ? plain_id(object.id) : draft_.next_id_++;
        }
    }

    Result<Draft> run() && {
        const Vec2 size{std::max({level_.size.x, 1.0 * level_.tiles.width(), 1.0}),
                        std::max({level_.size.y, 1.0 * level_.tiles.height(), 1.0})};
        if (const Result<> held = draft_.hold({{}, size}); !held) return held.error();
        draft_.is_room_ = !level_.room.empty();
        if (const Result<> copied = copy_tiles(); !copied) return copied.error();
        draft_.properties_ = renumbered(level_.properties);
        skip_ladder_tops();
        for (const Zone& zone : level_.zones) add_zone(zone);
        for (const LevelObject& object : level_.objects) add_object(object);
        add_other_parts();
        add_rooms_and_spawn();
        drop_tracks();
        if (draft_.objects_.size() > max_objects)
            return Problem{"A draft holds at most " + std::to_string(max_objects) + " objects."};
        return std::move(draft_);
    }

private:
    void leave_out(const std::string& what) {
        const std::string message = "A Tiled map cannot hold " + what + '.';
        if (std::none_of(draft_.left_out_.begin(), draft_.left_out_.end(),
                         [&](const Problem& known) { return known.message == message; }))
            draft_.left_out_.push_back({message});
    }

    /// Equal tiles become one, so that a slope read from a map is the slope of the palette.
    Result<> copy_tiles() {
        auto types = std::make_shared<TileMap>();
        std::map<Tile, Tile> known;
        for (int index = 0; index <= static_cast<int>(Tile::goal); ++index)
            known.emplace(static_cast<Tile>(index), static_cast<Tile>(index));
        const auto adopt = [&](const TileType& type) -> Result<Tile> {
            for (const auto& [from, tile] : known) {
                const TileType& other = types->type(tile);
                if (type.sensor == other.sensor && type.sensor_area == other.sensor_area &&
                    std::equal(type.shapes.begin(), type.shapes.end(), other.shapes.begin(),
                               other.shapes.end(), same_shape))
                    return tile;
            }
            for (const Shape& shape : type.shapes) {
                if (shape.layers != Shape{}.layers) leave_out("collision layers");
                if (shape.material != type.shapes[0].material) leave_out("a tile of two materials");
            }
            if (type.sensor == SensorKind::custom) leave_out("a game's own sensors");
            return types->define(type);
        };
        for (int y = 0; y < level_.tiles.height(); ++y) {
            for (int x = 0; x < level_.tiles.width(); ++x) {
                const Tile tile = level_.tiles.at(x, y);
                if (!known.contains(tile)) {
                    const Result<Tile> adopted = adopt(level_.tiles.type(tile));
                    if (!adopted) return adopted.error();
                    known.emplace(tile, *adopted);
                }
                draft_.cell_at({x, y}) = known[tile];
            }
        }
        draft_.types_ = std::move(types);
        return {};
    }

    /// A reference that leads nowhere gets an id that nothing has, and so is still reported.
    Properties renumbered(Properties properties) {
        for (Property& property : properties) {
            if (!placed::is_reference(property) || !property.room.empty()) continue;
            const LevelObject* target = references_.target_of(property);
            property.value = std::to_string(target != nullptr ? ids_[target] : draft_.next_id_++);
        }
        return properties;
    }

    std::vector<const LevelObject*> path_targets(const LevelObject& object) const {
        std::vector<const LevelObject*> targets;
        for (const Property& property : object.properties) {
            const LevelObject* target =
                placed::field_of(property) == "path" ? references_.target_of(property) : nullptr;
            if (target != nullptr && target != &object &&
                std::count(targets.begin(), targets.end(), target) == 0)
                targets.push_back(target);
        }
        return targets;
    }

    /// A mover holds its path, so a line that only showed one goes, unless something refers to it.
    void drop_tracks() {
        std::set<std::string> referred_to;
        for (const DraftObject& object : draft_.objects_) {
            for (const Property& property : object.properties) {
                if (placed::is_reference(property)) referred_to.insert(property.value);
            }
        }
        std::set<int> ids;
        for (const LevelObject* track : tracks_) ids.insert(ids_[track]);
        std::erase_if(draft_.objects_, [&](const DraftObject& object) {
            return ids.contains(object.id) && !referred_to.contains(std::to_string(object.id));
        });
    }

    /// A ladder object brings its own top.
    void skip_ladder_tops() {
        std::multiset<std::array<double, 4>> tops;
        for (const SensorArea& area : level_.shapes.areas()) {
            const Box box = area.shape.bounds();
            if (area.kind == SensorKind::ladder)
                tops.insert({box.min.x, box.max.y, box.max.x, box.max.y});
        }
        const std::span<const Shape> shapes = level_.shapes.shapes();
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            const Box box = shapes[index].bounds();
            const auto top = tops.find({box.min.x, box.min.y, box.max.x, box.max.y});
            if (top == tops.end() || !shapes[index].one_way) continue;
            tops.erase(top);
            taken_.emplace(PartList::shapes, index);
        }
    }

    void become_platform(DraftObject& object, const Platform& platform) {
        const PlatformPath& path = platform.path();
        object.meaning = "moving_platform";
        object.shape = bare_outline(platform.shape());
        put_property(object.properties, {"speed", format_number(path.speed), PropertyType::number});
        put_number(object, "hangtime_spin", path.spin, 0);
        put_boolean(object, "one_way", platform.shape().one_way);
        put_material(object, platform.shape().material);
        if (!path.returns && !path.loops) leave_out("a platform that makes one trip");
        if (!object.path.empty()) return;
        take_path(object, path);
        if (path.wait != 0) put_number(object, "wait", path.wait, 0);
        if (path.easing != Ease::linear)
            put_property(object.properties, {"easing", std::string{ease_name(path.easing)}});
    }

    /// Gives the object the meaning, outline and settings of one of the level's parts.
    void become(DraftObject& object, PartList list, std::size_t index) {
        const auto boxed = [&](const char* meaning, const Box& box) {
            object.meaning = meaning;
            object.shape = Shape::box(box);
        };
        if (list == PartList::shapes) {
            const Shape& shape = level_.shapes.shapes()[index];
            object.meaning = shape.one_way ? "one_way" : "solid";
            object.shape = bare_outline(shape);
            put_material(object, shape.material);
            if (shape.layers != Shape{}.layers) leave_out("collision layers");
        } else if (list == PartList::areas) {
            const SensorArea& area = level_.shapes.areas()[index];
            object.meaning = meaning_of_sensor(area.kind);
            object.shape = bare_outline(area.shape);
            if (area.kind == SensorKind::custom) leave_out("a game's own sensors");
        } else if (list == PartList::platforms) {
            become_platform(object, level_.platforms[index]);
        } else if (list == PartList::springs) {
            boxed("spring", level_.springs[index].bounds);
            put_number(object, "height", level_.springs[index].height, Springboard{}.height);
        } else if (list == PartList::checkpoints) {
            boxed("checkpoint", level_.checkpoints[index]);
        } else {
            boxed("pickup", level_.pickups[index].bounds);
            object.name = level_.pickups[index].name;
            object.properties = renumbered(level_.pickups[index].properties);
        }
    }

    static void take_path(DraftObject& object, const PlatformPath& path) {
        for (std::size_t index = 1; index < path.points.size(); ++index)
            object.path.push_back(path.points[index] - path.points[0]);
        if (path.points.empty() && path.offset != Vec2{}) {
            object.path = {path.offset};
            object.by_offset = true;
        }
        if (path.loops) put_boolean(object, "loop", true);
        if (object.path.empty()) return;
        std::erase_if(object.properties, [](const Property& property) {
            const std::string field = placed::field_of(property);
            return field == "path" || field == "dx" || field == "dy";
        });
    }

    /// There are many ways to write a path, so `read_things` reads it, in a level of its own.
    void read_path(const LevelObject& source, DraftObject& object) const {
        Level alone;
        alone.objects.push_back(source);
        alone.objects[0].part = {};
        for (const LevelObject* target : path_targets(source))
            alone.objects.emplace_back(*target).meaning = "scenery";
        const Things things = read_things(alone);
        if (!things.movers.empty()) take_path(object, things.movers[0].path);
    }

    /// A destination that is a name or a position becomes a reference, which follows an edit.
    void read_destination(const LevelObject& source, DraftObject& object) {
        const Property* to = placed::find_set(source.properties, "to");
        const bool counts =
            to != nullptr && (placed::is_reference(*to) || object.meaning == "portal");
        const LevelObject* target = counts ? references_.target_of(*to) : nullptr;
        const auto number = [&](std::string_view name) {
            const Property* property = placed::find_set(source.properties, name);
            return property != nullptr ? placed::to_number(property->value) : std::nullopt;
        };
        const std::optional<double> x = number("tox");
        const std::optional<double> y = number("toy");
        if (target == nullptr && !(x && y)) return;
        const int id = target != nullptr ? ids_[target] : draft_.next_id_++;
        if (target == nullptr && x && y)
            draft_.objects_.push_back({id, "scenery", "marker", {}, {}, {{{*x, *y}}}});
        std::erase_if(object.properties, [](const Property& property) {
            const std::string word = placed::normalized_name(property.name);
            return word == "tox" || word == "toy";
        });
        put_property(object.properties, {"to", std::to_string(id), PropertyType::object});
    }

    /// Whether the stock game plays it in place of its part.
    bool replaces_part(const LevelObject& source, std::string_view thing) const {
        if (tracks_.contains(&source)) return true;
        if (thing != "zone")
            return !thing.empty() && thing != "hazard" && thing != "moving_platform";
        Level alone;
        alone.objects.push_back(source);
        return !read_things(alone).zones.empty();
    }

    void add_object(const LevelObject& source) {
        const std::string_view thing = tracks_.contains(&source) ? "" : thing_class(source);
        DraftObject object{.id = ids_[&source],
                           .meaning = std::string{thing.empty() ? "scenery" : thing},
                           .kind = source.kind,
                           .name = source.name,
                           .layer = source.layer,
                           .shape = bare_outline(source.shape),
                           .properties = renumbered(source.properties),
                           .source_id = source.id,
                           .links = source.links};
        if (object.shape.points.empty()) object.shape.points.emplace_back();
        if (object.can_move()) read_path(source, object);
        if (thing == "door" || thing == "portal") read_destination(source, object);
        if (source.meaning == "camera_room" || source.meaning == "spawn")
            candidates_.emplace(object.id, source.meaning);

        const auto [list, first, count] = source.part;
        const bool replaced = replaces_part(source, thing);
        bool added = false;
        for (std::size_t index = first;
             index < placed::part_count(level_, list) && index - first < count; ++index) {
            if (thing == "zone" && !replaced) break;
            if (!taken_.emplace(list, index).second || replaced) continue;
            DraftObject piece = object;
            if (std::exchange(added, true)) {
                piece.id = draft_.next_id_++;
                piece.source_id.clear();
            }
            become(piece, list, index);
            draft_.objects_.push_back(std::move(piece));
        }
        if (added) return;
        if (object.meaning == "hazard" && object.path.empty()) object.meaning = "scenery";
        draft_.objects_.push_back(std::move(object));
    }

    DraftObject& add_plain(const char* meaning, Shape shape) {
        draft_.objects_.push_back({draft_.next_id_++, meaning, meaning, {}, {}, std::move(shape)});
        return draft_.objects_.back();
    }

    void add_zone(const Zone& zone) {
        DraftObject& object = add_plain("zone", bare_outline(zone.shape));
        put_number(object, "push_x", zone.push.x, 0);
        put_number(object, "push_y", zone.push.y, 0);
        for (const auto& [key, value, scales] : zone.overrides)
            object.properties.push_back({key, (scales ? "x" : "") + format_number(value)});
    }

    void add_other_parts() {
        for (const PartList list : {PartList::shapes, PartList::areas, PartList::platforms,
                                    PartList::springs, PartList::checkpoints, PartList::pickups}) {
            for (std::size_t index = 0; index < placed::part_count(level_, list); ++index) {
                if (taken_.contains({list, index})) continue;
                DraftObject& object = add_plain("", {});
                become(object, list, index);
                object.kind = object.meaning;
            }
        }
    }

    /// These have no part, and so are known by their place.
    void add_rooms_and_spawn() {
        const auto claim = [&](const char* meaning, const Box& box, const auto& fits) {
            for (DraftObject& object : draft_.objects_) {
                const auto candidate = candidates_.find(object.id);
                if (candidate == candidates_.end() || candidate->second != meaning ||
                    !fits(object.shape.bounds()))
                    continue;
                object.meaning = meaning;
                candidates_.erase(candidate);
                return;
            }
            add_plain(meaning, Shape::box(box));
        };
        for (const Box& room : level_.camera_rooms)
            claim("camera_room", room, [&](const Box& box) { return box == room; });
        claim("spawn", Box::standing_at(level_.spawn, {1, 1}),
              [&](const Box& box) { return box.feet() == level_.spawn; });
    }

    const Level& level_;
    Draft draft_;
    placed::References references_{level_};
    std::map<const LevelObject*, int> ids_;
    std::unordered_set<const LevelObject*> tracks_ = references_.tracks();
    std::set<std::pair<PartList, std::size_t>> taken_;
    std::map<int, std::string> candidates_;  ///< For the spawn and the camera's rooms, by id.
};

Result<Draft> Draft::from(const Level& level) {
    return Importer{level}.run();
}

namespace {

/// The objects of a room's map, with the ids and the links that the map could not hold.
std::vector<LevelObject> objects_in_world(const DraftRoom& edited) {
    std::map<std::string, const DraftObject*> drafted;
    for (const DraftObject& object : edited.draft->objects())
        drafted.emplace(std::to_string(object.id), &object);
    const auto id_in_world = [&](const std::string& id) {
        const auto found = drafted.find(id);
        const bool known = found != drafted.end() && !found->second->source_id.empty();
        return known ? found->second->source_id : "draft-" + id;
    };
    std::vector<LevelObject> objects = edited.level->objects;
    for (LevelObject& object : objects) {
        for (Property& property : object.properties) {
            if (placed::is_reference(property)) property.value = id_in_world(property.value);
        }
        if (const auto found = drafted.find(object.id); found != drafted.end()) {
            object.links = found->second->links;
            for (const Property& property : found->second->properties) {
                if (!property.room.empty()) object.properties.push_back(property);
            }
        }
        object.id = id_in_world(object.id);
    }
    return objects;
}

/// A way into the room that ended at one of its objects follows that object.
void move_arrivals(const Atlas& world, const DraftRoom& edited, const Level& before,
                   std::vector<Level>& rooms) {
    const auto moved = [&](Vec2 feet) {
        for (const LevelObject& old : before.objects) {
            if (old.id.empty() || old.shape.bounds().feet() != feet) continue;
            if (const LevelObject* now = find_object(rooms[edited.room].objects, old.id))
                return now->shape.bounds().feet();
        }
        return feet == before.spawn ? edited.level->spawn : feet;
    };
    for (Level& room : rooms) {
        for (LevelObject& object : room.objects) {
            if (!object.links.room.empty() && world.find(object.links.room) == edited.room)
                object.links.to = moved(object.links.to);
        }
    }
}

}  // namespace

Result<Atlas> swap_rooms(const Atlas& world, std::span<const DraftRoom> edited) {
    std::vector<RoomInfo> infos{world.rooms().begin(), world.rooms().end()};
    // Of each room, only what `link_rooms` reads and writes.
    const auto linked = std::make_shared<std::vector<Level>>(infos.size());
    for (std::size_t room = 0; room < infos.size(); ++room) {
        if (const auto level = world.level(room)) (*linked)[room].objects = (*level)->objects;
    }
    std::map<std::size_t, std::shared_ptr<const Level>> swapped;
    for (const DraftRoom& one : edited) {
        if (const auto before = world.level(one.room); !before) return before.error();
        (*linked)[one.room].objects = objects_in_world(one);
        swapped[one.room] = one.level;
    }
    for (const DraftRoom& one : edited)
        move_arrivals(world, one, *world.level(one.room).value(), *linked);
    link_rooms(infos, *linked);

    const auto load = [world, linked, swapped](std::size_t room) -> Result<Level> {
        const auto before = world.level(room);
        if (!before) return before.error();
        const auto own = swapped.find(room);
        Level level = own != swapped.end() ? *own->second : **before;
        level.size = (*before)->size;
        level.objects = (*linked)[room].objects;
        level.room = (*linked)[room].room;
        if (own != swapped.end()) level.warnings = (*linked)[room].warnings;
        return level;
    };
    return Atlas::from(std::move(infos), load, world.start());
}

}  // namespace hangtime
