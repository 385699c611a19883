// From a level's objects to its `Things`: classes, properties, references, and what is reported.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <hangtime/base/params.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/things/things.hpp>

#include "things/links.hpp"

namespace hangtime {
namespace placed {
namespace {

struct MoveName {
    std::string_view name;
    Moves moves;
};
constexpr std::array move_names{
    MoveName{"jump", Move::jump},           MoveName{"air_jump", Move::air_jump},
    MoveName{"fast_fall", Move::fast_fall}, MoveName{"wall", {Move::wall_slide, Move::wall_jump}},
    MoveName{"climb", Move::climb},         MoveName{"ledge_grab", Move::ledge_grab},
    MoveName{"ladder", Move::ladder},       MoveName{"crouch", Move::crouch},
    MoveName{"dash", Move::dash},           MoveName{"strike", Move::strike},
    MoveName{"rope", Move::rope},           MoveName{"swim", Move::swim}};

/// A game's own moves, by the names in `own`, and then the built-in ones.
std::vector<MoveName> known_moves(const std::vector<std::string>& own) {
    std::vector<MoveName> known;
    for (std::size_t i = 0; i < std::min(own.size(), MoveList::capacity); ++i)
        known.push_back({own[i], custom_move(i)});
    known.insert(known.end(), move_names.begin(), move_names.end());
    return known;
}

constexpr Range any_seconds{0, 3600};
constexpr Range any_offset{-1e5, 1e5};
constexpr Range any_speed{-1e4, 1e4};
constexpr Range any_place{-ShapeWorld::max_coordinate, ShapeWorld::max_coordinate};
constexpr double default_speed = 2;  ///< Tiles/s.

/// Its bounds. Where a point or a line has no extent, it takes that of `size`, standing on it.
Box box_of(const LevelObject& object, Vec2 size = {1, 1}) {
    const Box bounds = object.shape.bounds();
    const Vec2 own = bounds.size();
    if (own.x > 0 && own.y > 0) return bounds;
    return Box::standing_at(bounds.feet(),
                            {own.x > 0 ? own.x : size.x, own.y > 0 ? own.y : size.y});
}

Shape area_of(const LevelObject& object) {
    return object.shape.points.size() > 2 ? Shape{object.shape.points} : Shape::box(box_of(object));
}

class Reader {
public:
    Reader(const Level& level, const MoveList& moves) : level_{level}, moves_{moves} {
        // A line that only shows a path is not terrain or a platform, whatever its layer says.
        for (const LevelObject& object : level.objects)
            classes_.push_back(tracks_.contains(&object) ? Class::other : class_of(object));
    }

    Things read() && {
        if (const Property* solid = find_set(level_.properties, "solidplayers")) {
            const std::optional<bool> value = detail::to_boolean(trimmed(solid->value));
            things_.solid_players = value.value_or(false);
            if (!value)
                report("solid_players is " + quote(solid->value) + "; use true or false", true);
        }
        link();
        for (const LevelObject& object : level_.objects) add(object);
        for (const std::size_t index : loose_ends(wiring_.terminals)) {
            const Terminal& terminal = wiring_.terminals[index];
            if (!tracks_.contains(terminal.object)) note(*terminal.object, loose_end_of(terminal));
        }
        return std::move(things_);
    }

private:
    std::size_t index_of(const LevelObject& object) const {
        return static_cast<std::size_t>(&object - level_.objects.data());
    }
    Class class_at(const LevelObject& object) const { return classes_[index_of(object)]; }

    // Reports.

    void report(std::string message, bool unread) {
        add_warning(things_.warnings, std::move(message), unread);
    }
    void note(const LevelObject& object, const std::string& what) {
        report(place_of(object, level_.room) + ' ' + what, false);
    }
    /// For what may decide play.
    void fault(const LevelObject& object, const std::string& what) {
        report(place_of(object, level_.room) + ' ' + what, true);
    }
    void bad_value(const LevelObject& object, const Property& property, const std::string& why) {
        fault(object, "has " + printable(property.name, 60) + " = " + quote(property.value) +
                          ", which " + why);
    }
    /// Whether one more fits.
    bool fits(const LevelObject& object, std::size_t count, std::size_t limit, const char* what) {
        if (count < limit) return true;
        if (full_.insert(what).second) {
            fault(object, "is left out, as are any more past the limit of " +
                              std::to_string(limit) + ' ' + what);
        }
        return false;
    }

    // Properties.

    std::optional<double> number(const LevelObject& object, const Property& property, Range range) {
        const std::optional<double> value = to_number(property.value);
        if (value && *value >= range.min && *value <= range.max && !is_reference(property))
            return value;
        bad_value(object, property,
                  "is not a number from " + format_number(range.min) + " to " +
                      format_number(range.max) + "; it is ignored");
        return std::nullopt;
    }
    double number(const LevelObject& object, std::string_view name, double fallback, Range range) {
        const Property* property = find_set(object.properties, name);
        return property == nullptr ? fallback : number(object, *property, range).value_or(fallback);
    }
    bool boolean(const LevelObject& object, std::string_view name) {
        const Property* property = find_set(object.properties, name);
        if (property == nullptr) return false;
        const std::optional<bool> value = detail::to_boolean(trimmed(property->value));
        if (!value) bad_value(object, *property, "is neither true nor false; it is ignored");
        return value.value_or(false);
    }

    // References.

    void leads_nowhere(const LevelObject& object, const Property& property) {
        if (property.room.empty() || field_of(property) == "path")
            return fault(object, broken_link_of(property));
        note(object, "has a link " + quote(property.name) + " that leads nowhere in this level");
    }

    /// A room of a world has its flags already.
    void link() {
        if (!level_.room.empty()) return;
        wiring_ = wire({&level_, 1});
        for (const Terminal& terminal : wiring_.terminals)
            flags_.emplace(terminal.object, &terminal.flags);
        for (const BrokenLink& link : wiring_.broken) leads_nowhere(*link.object, *link.property);
    }

    /// A setter with none gets `FlagId::none`.
    std::vector<FlagId> flags_of(const LevelObject& object) {
        std::vector<FlagId> ids;
        const auto own = flags_.find(&object);
        for (const std::string& name : own != flags_.end() ? *own->second : object.links.flags) {
            ids.push_back(flag_id(name));
            if (listed_flags_.insert(ids.back()).second) things_.flags.push_back(name);
        }
        if (ids.empty()) ids.push_back(FlagId::none);
        return ids;
    }

    // Things.

    void replace(const LevelObject& object) {
        const auto [list, first, count] = object.part;
        const auto kind = static_cast<std::size_t>(list);
        const std::size_t size = part_count(level_, list);
        for (std::uint32_t i = first; i < size && i - first < count; ++i) {
            if (replaced_.insert(std::uint64_t{i} << 8U | kind).second)
                things_.replaced.push_back({list, i});
        }
    }

    void add(const LevelObject& object) {
        const Class kind = class_at(object);
        if (tracks_.contains(&object)) replace(object);
        if (kind == Class::other || (kind == Class::hazard && !is_terminal(object))) return;
        if (!Box{}.grown(any_place.max).contains(object.shape.bounds()))
            return fault(object, "is left out: it is more than a million tiles away");
        if (!fits(object, count_++, Things::max_things, "things")) return;
        if (kind == Class::platform || kind == Class::hazard) return add_mover(object);
        if (kind == Class::zone) return add_zone(object);
        replace(object);
        switch (kind) {
            case Class::key: return add_key(object);
            case Class::flag_switch: return add_switch(object);
            case Class::door: return add_door(object);
            case Class::ability: return add_ability(object);
            case Class::portal: return add_portal(object);
            case Class::rope: return add_rope(object);
            case Class::water: return things_.pools.push_back(box_of(object));
            case Class::flip: return things_.flips.push_back(area_of(object));
            case Class::crumble:
                return things_.crumbles.push_back(
                    {box_of(object), number(object, "delay", Crumble{}.delay, any_seconds),
                     number(object, "returns", Crumble{}.returns, any_seconds)});
            default: return add_body(object);
        }
    }

    void add_body(const LevelObject& object) {
        if (!fits(object, things_.crates.size() + things_.actors.size(), Things::max_bodies,
                  "crates and actors"))
            return;
        const Class kind = class_at(object);
        if (kind == Class::crate) return things_.crates.push_back(box_of(object));
        ActorSpawn spot{ActorKind::walker, object.shape.bounds().feet()};
        if (kind == Class::hopper) spot.kind = ActorKind::hopper;
        if (kind == Class::thorny) spot.kind = ActorKind::thorny;
        things_.actors.push_back(spot);
    }

    bool fits_pickup(const LevelObject& object) {
        return fits(object, level_.pickups.size() + things_.keys.size() + things_.abilities.size(),
                    Level::max_pickups, "pickups, keys and abilities");
    }

    void add_key(const LevelObject& object) {
        for (const FlagId flag : flags_of(object)) {
            if (fits_pickup(object)) things_.keys.push_back({box_of(object), flag});
        }
    }

    void add_switch(const LevelObject& object) {
        const double seconds = number(object, "seconds", 0, any_seconds);
        const Box box = box_of(object, {1, 0.25});
        for (const FlagId flag : flags_of(object)) {
            if (fits(object, things_.switches.size(), Things::max_things, "switches"))
                things_.switches.push_back({box, flag, seconds});
        }
    }

    /// Where the feet go: its `to`, or else the first place that it refers to.
    std::optional<Vec2> destination_of(const LevelObject& object) {
        const Property* to = find_set(object.properties, "to");
        if (to != nullptr && (is_reference(*to) || class_at(object) == Class::portal)) {
            if (const LevelObject* target = references_.target_of(*to))
                return target->shape.bounds().feet();
        }
        const Property* x = find_set(object.properties, "tox");
        const Property* y = find_set(object.properties, "toy");
        if (x != nullptr && y != nullptr) {
            const std::optional<double> across = number(object, *x, any_place);
            const std::optional<double> up = number(object, *y, any_place);
            if (across && up) return Vec2{*across, *up};
        }
        for (const Property& property : object.properties) {
            const LevelObject* target =
                is_reference(property) ? references_.target_of(property) : nullptr;
            if (target != nullptr && target != &object && is_place(*target))
                return target->shape.bounds().feet();
        }
        return std::nullopt;
    }

    bool add_teleport(const LevelObject& object) {
        if (!object.links.room.empty()) {
            things_.portals.push_back({box_of(object, {1, 2}), object.links.to, object.links.room});
            return true;
        }
        const std::optional<Vec2> to = destination_of(object);
        if (!to || !Box{}.grown(any_place.max).contains(*to)) return false;
        things_.portals.push_back({box_of(object, {1, 2}), *to});
        return true;
    }

    void add_door(const LevelObject& object) {
        if (const FlagId flag = flags_of(object)[0]; flag != FlagId::none) {
            things_.doors.push_back({box_of(object, {1, 2}), flag, boolean(object, "inverted")});
            if (!object.links.room.empty()) add_teleport(object);
        } else if (!add_teleport(object) && !object.links.is_destination) {
            note(object,
                 "is not solid, as nothing opens it; it may be the level's end. Give it a flag or "
                 "a link, or map it to \"goal\" or \"scenery\"");
        }
    }

    void add_portal(const LevelObject& object) {
        if (add_teleport(object)) return;
        for (const Property& property : object.properties) {
            if (!level_.room.empty() && !property.room.empty()) return;  // `link_rooms` reported it
            if (is_set(property) && (is_reference(property) || field_of(property) == "to"))
                return leads_nowhere(object, property);
        }
        if (!is_referred_to(object)) note(object, "leads nowhere; set its 'to'");
    }

    /// The far end of a one-way portal needs no `to` of its own.
    bool is_referred_to(const LevelObject& object) {
        if (object.links.is_destination) return true;
        if (!referred_to_) {
            referred_to_.emplace();
            for (const LevelObject& other : level_.objects) {
                const Property* to = find_set(other.properties, "to");
                if (to != nullptr) referred_to_->insert(references_.target_of(*to));
            }
        }
        return referred_to_->contains(&object);
    }

    void add_ability(const LevelObject& object) {
        const Property* move = find_set(object.properties, "move");
        if (move == nullptr) return fault(object, "is left out: give it a 'move', such as dash");
        const std::vector<std::string> own = moves_.names();
        std::string choices;
        for (const auto& [name, moves] : known_moves(own)) {
            choices.append(choices.empty() ? "" : ", ").append(name);
            if (normalized_name(name) != normalized_name(trimmed(move->value))) continue;
            if (fits_pickup(object))
                things_.abilities.push_back({box_of(object), moves, std::string{name}});
            return;
        }
        bad_value(object, *move, "is none of " + choices + "; it is left out");
    }

    void add_rope(const LevelObject& object) {
        constexpr Range lengths{0.5, 1000};
        const Box box = object.shape.bounds();
        const double drawn = box.size().y > 0 ? box.size().y : Rope{}.length;
        const double length = number(object, "length", drawn, lengths);
        if (length < lengths.min || length > lengths.max)
            return fault(object, "is left out: a rope is from 0.5 to 1000 tiles long");
        things_.ropes.push_back({{box.center().x, box.max.y}, length});
    }

    // Zones.

    /// The key of the tuning that a property names. In LDtk its dot is an underscore.
    const Param* param_of(const LevelObject& object, const Property& property) {
        if (!tuning_) {
            tuning_.emplace().moves = moves_;
            table_ = params_of(*tuning_);
            for (const Param& param : table_.params()) {
                params_.emplace(normalized_name(param.key), &param);
                groups_.insert(param.key.substr(0, param.key.find('.')));
            }
        }
        const std::string word = normalized_name(property.name);
        if (const auto found = params_.find(word); found != params_.end()) return found->second;
        const std::string name = lower_case(property.name.substr(0, 100));
        const bool dotted = groups_.contains(field_of(property)) && name != field_of(property);
        if (!dotted && !groups_.contains(name.substr(0, name.find('_')))) return nullptr;
        const auto distance = [&](const Param& param) {
            return detail::edit_distance(normalized_name(name), normalized_name(param.key));
        };
        const Param& nearest = *std::min_element(
            table_.params().begin(), table_.params().end(),
            [&](const Param& a, const Param& b) { return distance(a) < distance(b); });
        if (dotted || distance(nearest) <= 2)
            bad_value(object, property,
                      "is not a key of the tuning; did you mean " + nearest.key + '?');
        return nullptr;
    }

    void add_override(const LevelObject& object, const Property& property, Zone& zone) {
        const Param* param = param_of(object, property);
        if (param == nullptr) return;
        const std::string text = lower_case(trimmed(property.value));
        const bool scales = text.starts_with('x') || text.starts_with('*');
        std::optional<double> value = to_number(std::string_view{text}.substr(scales ? 1 : 0));
        if (const std::optional<bool> on = detail::to_boolean(text);
            on && param->kind == ParamKind::flag)
            value = *on ? 1 : 0;
        for (std::size_t i = 0; i < param->choices.size(); ++i) {
            if (normalized_name(param->choices[i]) == normalized_name(text))
                value = static_cast<double>(i);
        }
        if (!value || (scales && (*value < 0 || param->kind > ParamKind::integer)))
            return bad_value(object, property, "is not a value or factor for it; it is ignored");
        if (const Result<> set = scales ? Result<>{} : table_.set(param->key, *value); !set)
            return bad_value(object, property, "is ignored: " + set.error().message);
        zone.overrides.push_back({param->key, *value, scales});
    }

    /// One with no push and no override is the game's own, such as a trigger.
    void add_zone(const LevelObject& object) {
        Zone zone{area_of(object),
                  {number(object, "pushx", 0, any_speed), number(object, "pushy", 0, any_speed)}};
        for (const Property& property : object.properties) {
            if (is_set(property)) add_override(object, property, zone);
        }
        if (zone.push == Vec2{} && zone.overrides.empty()) return;
        if (!fits(object, things_.zones.size(), Things::max_zones, "zones")) return;
        replace(object);
        things_.zones.push_back(std::move(zone));
    }

    // Paths.

    /// Waypoints are on a grid, so a start that is half a cell off their line is moved onto it.
    static Vec2 start_towards(const Box& box, Vec2 first) {
        if (box.contains(first)) return first;
        const Vec2 middle = box.center();
        return {std::abs(first.x - middle.x) <= 0.5 ? first.x : middle.x,
                std::abs(first.y - middle.y) <= 0.5 ? first.y : middle.y};
    }

    /// The points `path.x` and `path.y`, or `path.0.x` and so on.
    std::vector<Vec2> waypoints_of(const LevelObject& object) {
        std::vector<Vec2> points;
        for (const Property& property : object.properties) {
            if (field_of(property) != "path") continue;
            if (property.name.ends_with(".x"))
                points.push_back({number(object, property, any_place).value_or(0), 0});
            if (property.name.ends_with(".y") && !points.empty())
                points.back().y = number(object, property, any_place).value_or(0);
        }
        return points;
    }

    std::vector<const LevelObject*> path_targets(const LevelObject& object) {
        std::vector<const LevelObject*> targets;
        for (const Property& property : object.properties) {
            const bool whole = property.name.find('.') == std::string::npos;
            if (!is_set(property) || field_of(property) != "path" ||
                !(whole || is_reference(property)))
                continue;
            if (const LevelObject* target = references_.target_of(property))
                targets.push_back(target);
            else
                leads_nowhere(object, property);
        }
        return targets;
    }

    void read_path(const LevelObject& object, const Box& box, PlatformPath& path) {
        const std::vector<const LevelObject*> targets = path_targets(object);
        std::vector<Vec2>& points = path.points;
        // An LDtk entity is always a box, and so can only mark a point.
        if (targets.size() == 1 && targets[0]->shape.points.size() > 1 &&
            find_property(targets[0]->properties, "iid") == nullptr) {
            if (!fits(object, path_points_ + targets[0]->shape.points.size() - 1,
                      Things::max_path_points, "points of paths"))
                return;
            points = targets[0]->shape.points;
            path.loops = targets[0]->shape.closed && points.size() > 2;
        } else if (!targets.empty()) {
            points.push_back(box.center());
            for (const LevelObject* target : targets)
                points.push_back(target->shape.bounds().center());
        } else if (points = waypoints_of(object); !points.empty()) {
            const Vec2 start = start_towards(box, points[0]);
            if (start != points[0] || points.size() == 1)
                points.insert(points.begin(), start != points[0] ? start : box.center());
        }
        if (points.empty()) return;
        path.loops = boolean(object, "loop") || path.loops;
        if (!Box{}.grown(any_place.max).contains(Shape{points}.bounds())) {
            fault(object, "has a path that is more than a million tiles away; it is ignored");
            points.clear();
        }
        if (!fits(object, path_points_ + points.size() - 1, Things::max_path_points,
                  "points of paths"))
            points.clear();
        path_points_ += points.size();
    }

    /// What a bare `Stage` has for it, which was read with its layer's and tile's settings.
    std::vector<Mover> movers_as_built(const LevelObject& object) {
        const auto [list, first, count] = object.part;
        if (list == LevelPart::List::platforms && first < level_.platforms.size())
            return {{level_.platforms[first].shape(), level_.platforms[first].path()}};
        Mover mover{area_of(object),
                    {{number(object, "dx", 0, any_offset), number(object, "dy", 0, any_offset)},
                     number(object, "speed", default_speed, {0, any_speed.max})}};
        mover.hazard = class_at(object) == Class::hazard;
        mover.shape.one_way = !mover.hazard && boolean(object, "oneway");
        std::vector<Mover> movers;
        const std::span<const SensorArea> areas = level_.shapes.areas();
        if (list == LevelPart::List::areas) {
            for (std::size_t i = first; i < areas.size() && i - first < count &&
                                        movers.size() + count_ <= Things::max_things;
                 ++i)
                movers.emplace_back(mover).shape = areas[i].shape;
        }
        if (movers.empty()) movers.push_back(std::move(mover));
        count_ += movers.size() - 1;
        return movers;
    }

    void add_mover(const LevelObject& object) {
        std::vector<Mover> movers = movers_as_built(object);
        PlatformPath path = movers[0].path;
        read_path(object, box_of(object), path);
        path.wait = number(object, "wait", 0, any_seconds);
        if (const Property* easing = find_set(object.properties, "easing")) {
            const Result<Ease> curve = find_ease(easing->value);
            if (curve) path.easing = *curve;
            if (!curve) bad_value(object, *easing, "is ignored: " + curve.error().message);
        }
        const FlagId flag = flags_of(object)[0];
        const bool plain = path.points.empty() && path.wait == 0 && path.easing == Ease::linear &&
                           flag == FlagId::none;
        if (plain && object.part.list == LevelPart::List::platforms) return;
        replace(object);
        for (Mover& mover : movers) {
            if (&mover != movers.data()) path_points_ += path.points.size();
            if (!fits(object, path_points_, Things::max_path_points + 1, "points of paths")) return;
            things_.movers.push_back({std::move(mover.shape), path, flag, mover.hazard});
        }
    }

    const Level& level_;
    const MoveList& moves_;
    Things things_;

    std::vector<Class> classes_;
    References references_{level_};
    std::unordered_set<const LevelObject*> tracks_ = references_.tracks();
    std::optional<std::unordered_set<const LevelObject*>> referred_to_;

    Wiring wiring_;
    std::unordered_map<const LevelObject*, const std::vector<std::string>*> flags_;
    std::unordered_set<FlagId> listed_flags_;

    std::optional<Tuning> tuning_;  ///< For `table_`, which checks the overrides of zones.
    ParamTable table_;
    std::unordered_map<std::string, const Param*> params_;  ///< By `normalized_name` of the key.
    std::unordered_set<std::string> groups_;

    std::unordered_set<std::uint64_t> replaced_;
    std::unordered_set<std::string_view> full_;  ///< The limits that were reported.
    std::size_t count_ = 0;
    std::size_t path_points_ = 0;
};

}  // namespace
}  // namespace placed

Moves ability_moves(std::string_view name, const MoveList& moves) {
    const std::vector<std::string> own = moves.names();
    for (const placed::MoveName& known : placed::known_moves(own)) {
        if (placed::normalized_name(known.name) == placed::normalized_name(trimmed(name)))
            return known.moves;
    }
    return {};
}

std::vector<std::string> ability_names(const MoveList& moves) {
    const std::vector<std::string> own = moves.names();
    std::vector<std::string> names;
    for (const placed::MoveName& known : placed::known_moves(own)) names.emplace_back(known.name);
    return names;
}

Things read_things(const Level& level, const MoveList& moves) {
    return placed::Reader{level, moves}.read();
}

}  // namespace hangtime
