// The classes that can be placed, the edits of a draft, and their history.
#include <algorithm>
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

constexpr std::size_t max_draft_path = 1024;

DraftField number_field(std::string_view name, std::string_view fallback, Range range,
                        std::string_view first = {}) {
    return {name, PropertyType::number, fallback, range, first};
}

std::vector<DraftClass> make_draft_classes() {
    using Fields = std::vector<DraftField>;
    constexpr Range seconds{0, 3600};
    constexpr Range speeds{-1e4, 1e4};
    const auto yes_or_no = [](std::string_view name) {
        return DraftField{name, PropertyType::boolean, "false"};
    };
    const DraftField flag{"flag"};
    const Fields material{number_field("grip", "1", {0, 100}), number_field("bounce", "0", {0, 1}),
                          number_field("conveyor", "0", speeds)};
    const Fields mover{number_field("speed", "2", {0, speeds.max}),
                       number_field("wait", "0", seconds),
                       {"easing", PropertyType::text, "linear"},
                       yes_or_no("loop"),
                       flag};
    Fields platform = mover;
    platform.push_back(yes_or_no("one_way"));
    platform.insert(platform.end(), material.begin(), material.end());
    return {
        {"spawn", {1, 1}, false},
        {"goal", {1, 2}},
        {"checkpoint", {1, 2}},
        {"pickup", {1, 1}, false},
        {"key", {1, 1}, false, {flag}},
        {"switch", {1, 0.25}, true, {number_field("seconds", "0", seconds), flag}},
        {"door", {1, 3}, true, {yes_or_no("inverted"), flag}},
        {"portal", {1, 2}},
        {"moving_platform", {3, 0.5}, true, platform},
        {"hazard", {1, 1}, true, mover},
        {"spring", {1, 0.25}, true, {number_field("height", "5", {0, 1000})}},
        {"crumble",
         {1, 1},
         true,
         {number_field("delay", "0.5", seconds), number_field("returns", "2", seconds)}},
        {"walker", {1, 1}, false},
        {"hopper", {1, 1}, false},
        {"thorny", {1, 1}, false},
        {"crate"},
        {"rope", {0.5, 4}},
        {"water", {4, 2}},
        {"gravity_flip", {4, 4}},
        {"zone",
         {3, 4},
         true,
         {number_field("push_x", "0", speeds), number_field("push_y", "0", speeds, "8")}},
        {"ability", {1, 1}, false, {{"move", PropertyType::text, "", {}, "dash"}}},
        {"solid", {2, 1}, true, material},
        {"one_way", {3, 0.25}, true, material},
        {"ladder", {1, 4}},
        {"camera_room", {20, 12}},
        {"scenery"},
    };
}

bool sets_flags(const DraftObject& object) {
    return object.meaning == "key" || object.meaning == "switch";
}

bool waits_for_flag(const DraftObject& object) {
    return object.meaning == "door" || object.can_move();
}

/// The id that a property refers to within the level, or 0.
int referent(const Property& property) {
    if (property.type != PropertyType::object || !property.room.empty()) return 0;
    const double id = placed::to_number(property.value).value_or(0);
    return id >= 1 && id < 2e9 ? static_cast<int>(id) : 0;
}

FlagId named_flag(const DraftObject& object) {
    const Property* flag = object.field("flag");
    if (flag == nullptr || flag->type == PropertyType::object) return FlagId::none;
    return flag_id(trimmed(flag->value));
}

/// With its path.
Box reach_of(const DraftObject& object) {
    Box reach = object.bounds();
    for (const Vec2 offset : object.path) reach = reach.joined(object.bounds().moved(offset));
    return reach;
}

Box box_of_cell(DraftCell cell) {
    return {{1.0 * cell.x, 1.0 * cell.y}, {cell.x + 1.0, cell.y + 1.0}};
}

Problem no_such_object() {
    return {"There is no such object."};
}

Problem too_many_objects() {
    return {"A draft holds at most " + std::to_string(Draft::max_objects) + " objects."};
}

Problem room_keeps_size() {
    return {"That is outside this room, and a room of a world keeps its size."};
}

Result<Property> typed_property(const DraftField* field, std::string_view name,
                                std::string_view value) {
    const std::optional<double> number = placed::to_number(value);
    const bool boolean = value == "true" || value == "false";
    Property property{std::string{name}, std::string{value}};
    if (boolean) property.type = PropertyType::boolean;
    if (number) property.type = PropertyType::number;
    if (field == nullptr) return property;
    property.type = field->type;
    if (field->type == PropertyType::boolean && !boolean)
        return Problem{property.name + " is true or false."};
    if (field->type != PropertyType::number) return property;
    if (!number || *number < field->range.min || *number > field->range.max) {
        return Problem{property.name + " is a number from " + format_number(field->range.min) +
                       " to " + format_number(field->range.max) + '.'};
    }
    property.value = format_number(*number);
    return property;
}

std::size_t bytes_in(const Draft& draft) {
    const Vec2 size = draft.bounds().size();
    auto bytes = static_cast<std::size_t>(size.x * size.y) * sizeof(Tile);
    for (const DraftObject& object : draft.objects()) {
        bytes += sizeof object + (object.shape.points.size() + object.path.size()) * sizeof(Vec2);
        for (const Property& property : object.properties)
            bytes += sizeof property + property.value.size();
    }
    return bytes;
}

}  // namespace

std::span<const DraftClass> draft_classes() {
    static const std::vector<DraftClass> classes = make_draft_classes();
    return classes;
}

const DraftClass& draft_class(std::string_view meaning) {
    const std::span<const DraftClass> all = draft_classes();
    return *std::find_if(all.begin(), all.end() - 1,
                         [&](const DraftClass& each) { return each.meaning == meaning; });
}

Box DraftObject::bounds() const {
    const Box box = shape.bounds();
    if (box.size() != Vec2{}) return box;
    const Vec2 size = meaning == "door" ? Vec2{1, 2} : draft_class(meaning).size;
    if (meaning == "rope") return Box::standing_at(box.min - Vec2{0, size.y}, size);
    return Box::standing_at(box.min, size.x > 1 ? Vec2{1, 1} : size);
}

const Property* DraftObject::field(std::string_view field_name) const {
    return placed::find_set(properties, placed::normalized_name(field_name));
}

Draft Draft::blank() {
    Draft draft;
    draft.types_ = std::make_shared<const TileMap>();
    draft.hold({{}, {32, 14}}).value();
    draft.fill({0, 0}, {31, 1}, Tile::solid).value();
    draft.place("spawn", {{2, 2}, {3, 3}}).value();
    draft.place("goal", {{29, 2}, {30, 4}}).value();
    return draft;
}

Box Draft::bounds() const {
    const Vec2 corner = box_of_cell(corner_).min;
    return {corner, corner + Vec2{1.0 * width_, 1.0 * height_}};
}

Tile& Draft::cell_at(DraftCell cell) {
    const int index = (cell.y - corner_.y) * width_ + cell.x - corner_.x;
    return cells_[static_cast<std::size_t>(index)];
}

Tile Draft::at(DraftCell cell) const {
    if (!bounds().contains(box_of_cell(cell))) return Tile::empty;
    const int index = (cell.y - corner_.y) * width_ + cell.x - corner_.x;
    return cells_[static_cast<std::size_t>(index)];
}

const DraftObject* Draft::find(int id) const {
    const auto found = std::find_if(objects_.begin(), objects_.end(),
                                    [&](const DraftObject& each) { return each.id == id; });
    return found != objects_.end() ? &*found : nullptr;
}

DraftObject* Draft::object(int id) {
    const auto found = std::find_if(objects_.begin(), objects_.end(),
                                    [&](const DraftObject& each) { return each.id == id; });
    return found != objects_.end() ? &*found : nullptr;
}

Properties* Draft::properties_of(int id) {
    if (id == map_id) return &properties_;
    DraftObject* owner = object(id);
    return owner != nullptr ? &owner->properties : nullptr;
}

std::vector<DraftLink> Draft::links() const {
    constexpr std::size_t most_by_flag = 4096;  // Each key may work each door.
    std::map<int, const DraftObject*> by_id;
    std::multimap<FlagId, int> waiters;
    for (const DraftObject& object : objects_) {
        by_id.emplace(object.id, &object);
        if (waits_for_flag(object) && named_flag(object) != FlagId::none)
            waiters.emplace(named_flag(object), object.id);
    }
    std::vector<DraftLink> all;
    std::set<std::pair<int, int>> seen;
    const auto add = [&](int from, int to, bool by_flag) {
        if (seen.emplace(from, to).second) all.push_back({from, to, by_flag});
    };
    for (const DraftObject& object : objects_) {
        for (const Property& property : object.properties) {
            const auto target = by_id.find(referent(property));
            if (target == by_id.end()) continue;
            const bool backward = waits_for_flag(object) && sets_flags(*target->second);
            add(backward ? target->first : object.id, backward ? object.id : target->first, false);
        }
    }
    for (const DraftObject& object : objects_) {
        if (!sets_flags(object) || all.size() > most_by_flag) continue;
        for (auto [waiter, end] = waiters.equal_range(named_flag(object)); waiter != end; ++waiter)
            add(object.id, waiter->second, true);
    }
    return all;
}

std::vector<DraftCell> Draft::island(DraftCell cell, std::size_t limit) const {
    std::vector<DraftCell> found;
    std::set<std::pair<int, int>> seen;
    const auto reach = [&](int x, int y) {
        if (at({x, y}) != Tile::empty && seen.emplace(x, y).second) found.push_back({x, y});
    };
    reach(cell.x, cell.y);
    for (std::size_t next = 0; next < found.size(); ++next) {
        if (found.size() > limit) return {};
        const DraftCell from = found[next];
        for (const auto& [x, y] : {DraftCell{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            reach(from.x + x, from.y + y);
    }
    return found;
}

Result<> Draft::hold(const Box& area) {
    const Box old = bounds();
    if (old.contains(area)) return {};
    const Box all = old.joined({{std::floor(area.min.x), std::floor(area.min.y)},
                                {std::ceil(area.max.x), std::ceil(area.max.y)}});
    const Vec2 size = all.size();
    // A sum is finite only if all of its terms are.
    if (!std::isfinite(area.size().x + area.size().y) || std::max(size.x, size.y) > max_side ||
        size.x * size.y > max_cells) {
        return Problem{"A draft is at most " + std::to_string(max_side) + " tiles on a side, and " +
                       std::to_string(max_cells) + " in all."};
    }
    if (is_room_) return {};
    const DraftCell from = std::exchange(corner_, from_vec2<DraftCell>(all.min));
    const int width = std::exchange(width_, static_cast<int>(size.x));
    const int height = std::exchange(height_, static_cast<int>(size.y));
    const std::vector<Tile> cells =
        std::exchange(cells_, std::vector<Tile>(static_cast<std::size_t>(size.x * size.y)));
    for (int y = 0; y < height; ++y)
        std::copy_n(cells.begin() + std::ptrdiff_t{y} * width, width,
                    &cell_at({from.x, from.y + y}));
    return {};
}

Result<> Draft::fill(DraftCell first, DraftCell last, Tile tile) {
    const Box area = box_of_cell(first).joined(box_of_cell(last));
    if (tile != Tile::empty) {
        if (is_room_ && !bounds().overlaps(area)) return room_keeps_size();
        if (Result<> held = hold(area); !held) return held;
    }
    const Box all = bounds();
    if (!all.overlaps(area)) return {};
    const auto low = from_vec2<DraftCell>(Box::around(area.min, all.min).max);
    const auto high = from_vec2<DraftCell>(Box::around(area.max, all.max).min);
    for (int y = low.y; y < high.y; ++y) std::fill_n(&cell_at({low.x, y}), high.x - low.x, tile);
    return {};
}

Result<int> Draft::place(std::string_view meaning, const Box& box) {
    const DraftClass& of = draft_class(meaning);
    if (of.meaning != meaning) return Problem{"There is no class " + detail::quote(meaning)};
    const auto spawn = std::find_if(objects_.begin(), objects_.end(), [](const DraftObject& each) {
        return each.meaning == "spawn";
    });
    const bool moves_spawn = meaning == "spawn" && spawn != objects_.end();
    if (!moves_spawn && objects_.size() >= max_objects) return too_many_objects();
    if (is_room_ && !bounds().overlaps(box)) return room_keeps_size();
    if (const Result<> held = hold(box); !held) return held.error();
    if (moves_spawn) {
        spawn->shape = Shape::box(box);
        return spawn->id;
    }
    DraftObject made{.id = next_id_++,
                     .meaning = std::string{meaning},
                     .kind = std::string{meaning == "scenery" ? "marker" : meaning},
                     .shape = Shape::box(box)};
    // Each is written out, so that the class defaults of a Tiled project change nothing.
    for (const DraftField& field : of.fields) {
        const std::string_view value = field.first.empty() ? field.fallback : field.first;
        made.properties.push_back({std::string{field.name}, std::string{value}, field.type});
    }
    objects_.push_back(std::move(made));
    return objects_.back().id;
}

Result<> Draft::carry(const DraftSelection& selection, Vec2 by, bool lift) {
    const Vec2 whole{std::round(by.x), std::round(by.y)};
    Box area = bounds();
    std::vector<std::pair<DraftCell, Tile>> carried;
    for (const DraftCell cell : selection.cells) {
        if (at(cell) == Tile::empty) continue;
        carried.emplace_back(cell, at(cell));
        area = area.joined(box_of_cell(cell).moved(whole));
    }
    if (is_room_ && area != bounds()) return room_keeps_size();
    const std::set<int> ids{selection.objects.begin(), selection.objects.end()};
    for (const DraftObject& object : objects_) {
        if (ids.contains(object.id)) area = area.joined(reach_of(object).moved(by));
    }
    if (!std::isfinite(by.x + by.y)) return Problem{"The distance is not a finite number."};
    if (Result<> held = hold(area); !held) return held;
    for (const auto& [cell, tile] : carried) {
        if (lift) cell_at(cell) = Tile::empty;
    }
    for (const auto& [cell, tile] : carried)
        cell_at(from_vec2<DraftCell>(box_of_cell(cell).min + whole)) = tile;
    return {};
}

Result<> Draft::move(const DraftSelection& selection, Vec2 by) {
    if (by == Vec2{}) return {};
    if (Result<> carried = carry(selection, by, true); !carried) return carried;
    const std::set<int> ids{selection.objects.begin(), selection.objects.end()};
    for (DraftObject& object : objects_) {
        if (!ids.contains(object.id)) continue;
        for (Vec2& point : object.shape.points) point += by;
    }
    return {};
}

Result<DraftSelection> Draft::duplicate(const DraftSelection& selection, Vec2 by) {
    if (objects_.size() + selection.objects.size() > max_objects) return too_many_objects();
    if (const Result<> carried = carry(selection, by, false); !carried) return carried.error();
    DraftSelection copies;
    copies.cells.reserve(selection.cells.size());
    for (const DraftCell cell : selection.cells) {
        copies.cells.push_back(
            from_vec2<DraftCell>(box_of_cell(cell).min + Vec2{std::round(by.x), std::round(by.y)}));
    }
    const std::set<int> ids{selection.objects.begin(), selection.objects.end()};
    std::map<int, int> copy_of;
    const std::size_t count = objects_.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (!ids.contains(objects_[index].id) || objects_[index].meaning == "spawn") continue;
        DraftObject copy = objects_[index];
        copy.id = copy_of[objects_[index].id] = next_id_++;
        copy.source_id.clear();
        for (Vec2& point : copy.shape.points) point += by;
        copies.objects.push_back(copy.id);
        objects_.push_back(std::move(copy));
    }
    for (DraftObject& copy : std::span{objects_}.subspan(count)) {
        for (Property& property : copy.properties) {
            if (const auto twin = copy_of.find(referent(property)); twin != copy_of.end())
                property.value = std::to_string(twin->second);
        }
    }
    return copies;
}

void Draft::erase(const DraftSelection& selection) {
    for (const DraftCell cell : selection.cells) fill(cell, cell, Tile::empty).value();
    const std::set<int> ids{selection.objects.begin(), selection.objects.end()};
    std::set<int> gone;
    std::erase_if(objects_, [&](const DraftObject& object) {
        return ids.contains(object.id) && object.meaning != "spawn" &&
               gone.insert(object.id).second;
    });
    const auto dangles = [&](const Property& property) {
        return gone.contains(referent(property));
    };
    std::erase_if(properties_, dangles);
    for (DraftObject& object : objects_) std::erase_if(object.properties, dangles);
}

Result<> Draft::resize(int id, const Box& box) {
    DraftObject* target = object(id);
    if (target == nullptr) return no_such_object();
    const Box old = target->shape.bounds();
    if (box == target->bounds()) return {};
    if (Result<> held = hold(box); !held) return held;
    if (target->meaning == "rope") remove_property(id, "length");  // It would overrule the box.
    if (old.size() == Vec2{}) {
        target->shape = Shape::box(box);
        return {};
    }
    const auto share = [](double part, double whole) { return whole > 0 ? part / whole : 0.5; };
    for (Vec2& point : target->shape.points) {
        point = {lerp(box.min, box.max, share(point.x - old.min.x, old.size().x)).x,
                 lerp(box.min, box.max, share(point.y - old.min.y, old.size().y)).y};
    }
    return {};
}

Result<> Draft::set_path(int id, std::vector<Vec2> offsets) {
    DraftObject* mover = object(id);
    if (mover == nullptr) return no_such_object();
    if (!mover->can_move()) return Problem{"Only a platform or a hazard has a path."};
    if (offsets.size() > std::max(max_draft_path, mover->path.size()))
        return Problem{"A path has at most " + std::to_string(max_draft_path) + " points."};
    Box area = mover->bounds();
    for (const Vec2 offset : offsets) {
        if (!std::isfinite(offset.x + offset.y)) return Problem{"A point is not a finite number."};
        area = area.joined(mover->bounds().moved(offset));
    }
    if (Result<> held = hold(area); !held) return held;
    mover->path = std::move(offsets);
    std::erase_if(mover->properties,
                  [](const Property& property) { return placed::field_of(property) == "path"; });
    return {};
}

Result<> Draft::link(int from, int to) {
    DraftObject* first = object(from);
    DraftObject* second = object(to);
    if (first == nullptr || second == nullptr || first == second) return no_such_object();
    const auto part = [](DraftObject& owner, int id) {
        return std::erase_if(owner.properties,
                             [id](const Property& property) { return referent(property) == id; });
    };
    if (first->meaning == "portal") {
        if (part(*first, to) > 0) return {};
        std::erase_if(first->properties, [](const Property& property) {
            return placed::field_of(property) == "to" || !property.room.empty();
        });
        first->links.room.clear();
        first->properties.push_back({"to", std::to_string(to), PropertyType::object});
        return {};
    }
    if (part(*first, to) + part(*second, from) > 0) return {};
    if (sets_flags(*second)) std::swap(first, second);
    if (!sets_flags(*first) || !waits_for_flag(*second)) {
        return Problem{
            "Link a key or a switch with a door, a platform or a hazard, or a portal with a "
            "place."};
    }
    std::string name = "opens";
    for (int count = 2; find_property(first->properties, name) != nullptr; ++count)
        name = "opens_" + std::to_string(count);
    first->properties.push_back({name, std::to_string(second->id), PropertyType::object});
    return {};
}

Result<> Draft::rename(int id, std::string name) {
    DraftObject* target = object(id);
    if (target == nullptr) return no_such_object();
    target->name = std::move(name);
    return {};
}

Result<> Draft::set_property(int id, std::string_view name, std::string_view value) {
    Properties* properties = properties_of(id);
    if (properties == nullptr) return no_such_object();
    name = trimmed(name);
    if (name.empty()) return Problem{"A property needs a name."};
    const std::string word = placed::normalized_name(name);
    const DraftField* field = nullptr;
    if (const DraftObject* owner = find(id)) {
        if (owner->can_move() && (word == "dx" || word == "dy" || word == "path"))
            return Problem{"Drag the points of its path instead."};
        for (const DraftField& known : draft_class(owner->meaning).fields) {
            if (placed::normalized_name(known.name) == word) field = &known;
        }
    }
    Result<Property> property = typed_property(field, field != nullptr ? field->name : name, value);
    if (!property) return property.error();
    const auto old =
        std::find_if(properties->begin(), properties->end(), [&](const Property& known) {
            return field != nullptr ? placed::normalized_name(known.name) == word
                                    : known.name == name;
        });
    (old != properties->end() ? *old : properties->emplace_back()) = std::move(*property);
    return {};
}

void Draft::remove_property(int id, std::string_view name) {
    if (Properties* properties = properties_of(id))
        std::erase_if(*properties, [&](const Property& known) { return known.name == name; });
}

bool Draft::differs_from(const Draft& other) const {
    const auto same = [](const DraftObject& a, const DraftObject& b) {
        return a.id == b.id && a.name == b.name && a.shape.points == b.shape.points &&
               a.properties == b.properties && a.path == b.path && a.links == b.links;
    };
    return bounds() != other.bounds() || cells_ != other.cells_ ||
           properties_ != other.properties_ ||
           !std::equal(objects_.begin(), objects_.end(), other.objects_.begin(),
                       other.objects_.end(), same);
}

DraftHistory::DraftHistory(Draft draft)
    : now_{std::make_shared<const Draft>(std::move(draft))}, start_{now_}, saved_{now_} {}

Result<> DraftHistory::apply(Draft draft, const Edit& change) {
    if (Result<> done = change(draft); !done) return done;
    if (!draft.differs_from(*now_)) return {};
    now_ = draft.differs_from(*start_) ? std::make_shared<const Draft>(std::move(draft)) : start_;
    return {};
}

Result<> DraftHistory::edit(const Edit& change) {
    return apply(*now_, change);
}

Result<> DraftHistory::revise(const Edit& change) {
    return apply(*start_, change);
}

void DraftHistory::end_stroke() {
    if (now_ == start_) return;
    undo_.push_back(std::exchange(start_, now_));
    redo_.clear();
    const std::size_t kept = std::clamp<std::size_t>(max_bytes / bytes_in(*now_), 1, max_steps);
    while (undo_.size() > kept) undo_.pop_front();
}

void DraftHistory::undo() {
    end_stroke();
    if (undo_.empty()) return;
    redo_.push_back(now_);
    start_ = now_ = undo_.back();
    undo_.pop_back();
}

void DraftHistory::redo() {
    end_stroke();
    if (redo_.empty()) return;
    undo_.push_back(now_);
    start_ = now_ = redo_.back();
    redo_.pop_back();
}

}  // namespace hangtime
