// What the mouse and the commands do to a draft.
#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/imgui/level_editor.hpp>

#include "imgui/editor/looks.hpp"

namespace hangtime::imgui {
namespace {

constexpr double least_side = 0.25;        ///< Tiles.
constexpr std::size_t most_in_ledge = 48;  ///< A larger group of tiles is not dragged as one.

DraftCell cell_under(Vec2 at) {
    return from_vec2<DraftCell>({std::floor(at.x), std::floor(at.y)});
}

double distance_to_side(Vec2 point, Vec2 a, Vec2 b) {
    const double squared = dot(b - a, b - a);
    const double along = squared > 0 ? std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0) : 0;
    return length(point - lerp(a, b, along));
}

/// A camera's room is taken by its edge, as all else lies in it.
bool is_under_mouse(const DraftObject& object, Vec2 at, double reach) {
    const Shape& shape = object.shape;
    if (!object.bounds().grown(reach).contains(at)) return false;
    if (shape.points.size() < 2) return true;
    if (shape.closed && object.meaning != "camera_room" && shape.contains(at)) return true;
    const std::size_t count = shape.points.size();
    for (std::size_t side = 0; side < (shape.closed ? count : count - 1); ++side) {
        if (distance_to_side(at, shape.points[side], shape.points[(side + 1) % count]) <= reach)
            return true;
    }
    return false;
}

/// These line up with the top of a cell, and all else stands on its bottom.
bool hangs(std::string_view meaning) {
    return meaning == "moving_platform" || meaning == "one_way" || meaning == "rope";
}

}  // namespace

LevelEditor::LevelEditor(std::vector<std::string> abilities) : abilities_{std::move(abilities)} {}

void LevelEditor::open(DraftHistory& history) {
    history_ = &history;
    selection_ = {};
    path_point_.reset();
    link_from_ = 0;
    drag_ = Drag::none;
    moved_ = {};
    typed_.reset();
    refusal_.clear();
}

const DraftObject* LevelEditor::selected() const {
    const bool one = selection_.objects.size() == 1 && selection_.cells.empty();
    return one ? draft().find(selection_.objects[0]) : nullptr;
}

std::vector<LevelEditor::Handle> LevelEditor::handles() const {
    std::vector<Handle> all;
    const DraftObject* object = selected();
    if (object == nullptr || (mode_ != Mode::select && mode_ != Mode::place)) return all;
    const Box box = object->bounds();
    all.reserve(object->path.size() + 4);
    for (const Vec2 offset : object->path)
        all.push_back({Drag::path, all.size(), box.center() + offset});
    if (!draft_class(object->meaning).resizes) return all;
    std::size_t index = 0;
    for (const Vec2 corner : Shape::box(box).points) all.push_back({Drag::corner, index++, corner});
    return all;
}

const DraftObject* LevelEditor::pointed(bool areas) const {
    const DraftObject* best = nullptr;
    // What the mouse is on comes before what it is only near.
    const auto rank = [&](const DraftObject& object) {
        const Box box = object.bounds();
        return std::pair{!box.contains(at_), box.size().x * box.size().y};
    };
    for (const DraftObject& object : draft().objects()) {
        if ((areas || !detail::is_area(object.meaning)) &&
            is_under_mouse(object, at_, reach_ / 2) &&
            (best == nullptr || rank(object) <= rank(*best)))
            best = &object;
    }
    return best;
}

Vec2 LevelEditor::snapped(Vec2 offset) const {
    // A step that is a power of two keeps the map's numbers short.
    const double step = snap_ > 0 ? snap_ : 1.0 / 32;
    return Vec2{std::round(offset.x / step), std::round(offset.y / step)} * step;
}

Box LevelEditor::new_box(Vec2 at) const {
    const Vec2 size = draft_class(meaning_).size;
    const double half = std::max(size.x, 1.0) / 2;
    Vec2 feet = snapped(at - Vec2{half, snap_ / 2}) + Vec2{half, 0};
    const DraftCell cell = cell_under(at);
    if (hangs(meaning_)) {
        feet.y += snap_ - size.y;
    } else if (draft().at(cell) == Tile::solid && draft().at({cell.x, cell.y + 1}) == Tile::empty) {
        feet.y = cell.y + 1;  // A click on a floor means on top of it.
    }
    return Box::standing_at(feet, size);
}

/// A drag stretches what has a size of its own, and moves anything else.
Box LevelEditor::placed_box() const {
    const DraftClass& of = draft_class(meaning_);
    if (drag_ != Drag::place || !of.resizes) return new_box(at_);
    const Box first = new_box(pressed_at_);
    if (length(at_ - pressed_at_) < 0.75) return first;
    const Vec2 half{snap_ / 2, snap_ / 2};
    const Box span = Box::around(pressed_at_, at_);
    Box box{snapped(span.min - half), snapped(span.max + half)};
    box.max = Box::around(box.max, box.min + Vec2{least_side, least_side}).max;
    if (of.size.y < 1) return {{box.min.x, first.min.y}, {box.max.x, first.max.y}};
    if (of.size.x < 1) return {{first.min.x, box.min.y}, {first.max.x, box.max.y}};
    return box;
}

bool LevelEditor::take(const Result<>& outcome) {
    refusal_ = outcome ? "" : outcome.error().message;
    return outcome.ok();
}

bool LevelEditor::commit(const DraftHistory::Edit& change) {
    const bool done = take(history_->edit(change));
    history_->end_stroke();
    return done;
}

void LevelEditor::commit_typing() {
    const std::optional<Typed> typed = std::exchange(typed_, std::nullopt);
    if (!typed) return;
    commit([&](Draft& edited) {
        return typed->name.empty() ? edited.rename(typed->id, typed->text)
                                   : edited.set_property(typed->id, typed->name, typed->text);
    });
}

void LevelEditor::point(Vec2 at, double reach) {
    if (!Box{}.grown(ShapeWorld::max_coordinate).contains(at)) return;
    const Vec2 before = std::exchange(at_, at);
    reach_ = reach;
    hovering_ = true;
    if (before != at) follow_drag(before);
}

bool LevelEditor::press_handle() {
    const DraftObject* object = selected();
    if (object == nullptr) return false;
    const Box box = object->bounds();
    const auto all = handles();
    const auto handle = std::ranges::find_if(all, [&](const Handle& each) {
        // From afar a thing is all corners, and its middle must still move it.
        const double distance = length(each.at - at_);
        return distance <= reach_ &&
               (each.drag != Drag::corner || length(box.center() - at_) >= distance);
    });
    if (handle == all.end()) return false;
    drag_ = handle->drag;
    held_ = *handle;
    held_box_ = box;
    if (handle->drag == Drag::path) path_point_ = handle->index;
    return true;
}

void LevelEditor::press_to_select(bool shift) {
    drag_ = shift ? Drag::band : Drag::move;
    if (shift) return;
    const DraftCell cell = cell_under(at_);
    const DraftObject* object = pointed(false);
    if (object == nullptr && draft().at(cell) == Tile::empty) object = pointed(true);
    if (object != nullptr ? std::ranges::count(selection_.objects, object->id) > 0
                          : std::ranges::count(selection_.cells, cell) > 0)
        return;
    selection_ = object != nullptr ? DraftSelection{{object->id}}
                                   : DraftSelection{{}, draft().island(cell, most_in_ledge)};
    if (selection_.empty()) drag_ = Drag::band;
}

void LevelEditor::press(bool shift) {
    refusal_.clear();
    finish();
    pressed_at_ = at_;
    path_point_.reset();
    if (press_handle()) return;
    const DraftObject* object = pointed(false);
    if (mode_ == Mode::select) return press_to_select(shift);
    if (mode_ == Mode::link) {
        if (link_from_ == 0 && object != nullptr) link_from_ = object->id;
        selection_ = link_from_ != 0 ? DraftSelection{{link_from_}} : DraftSelection{};
        drag_ = link_from_ != 0 ? Drag::link : Drag::none;
    } else if (mode_ == Mode::place) {
        // A second one is never wanted on top of the first.
        object = object != nullptr ? object : pointed(true);
        const bool again =
            object != nullptr && object->meaning == meaning_ && object->bounds().contains(at_);
        selection_ = again ? DraftSelection{{object->id}} : DraftSelection{};
        drag_ = again ? Drag::move : Drag::place;
    } else if (tile_ == Tile::empty && object != nullptr &&
               draft().at(cell_under(at_)) == Tile::empty) {
        selection_ = {{object->id}};
        remove();
    } else {
        selection_ = {};
        drag_ = mode_ == Mode::brush ? Drag::brush : Drag::rectangle;
    }
    follow_drag(at_);
}

void LevelEditor::drag_corner() {
    const Vec2 to = held_.at + snapped(at_ - pressed_at_);
    const Vec2 least = Box::around(held_box_.size(), {least_side, least_side}).min;
    Box box = held_box_;
    if (held_.index == 0 || held_.index == 3)
        box.min.x = std::min(to.x, box.max.x - least.x);
    else
        box.max.x = std::max(to.x, box.min.x + least.x);
    if (held_.index < 2)
        box.min.y = std::min(to.y, box.max.y - least.y);
    else
        box.max.y = std::max(to.y, box.min.y + least.y);
    take(
        history_->revise([&](Draft& edited) { return edited.resize(selection_.objects[0], box); }));
}

void LevelEditor::follow_drag(Vec2 before) {
    const auto paint_line = [&](Draft& edited) -> Result<> {
        const Vec2 way = at_ - before;
        const int steps = static_cast<int>(std::max(std::abs(way.x), std::abs(way.y))) + 1;
        for (int step = 0; step <= steps; ++step) {
            const DraftCell cell = cell_under(lerp(before, at_, 1.0 * step / steps));
            if (Result<> painted = edited.fill(cell, cell, tile_); !painted) return painted;
        }
        return {};
    };
    const auto place = [&](Draft& edited) -> Result<> {
        const Result<int> id = edited.place(meaning_, placed_box());
        if (!id) return id.error();
        selection_ = {{*id}};
        if (!edited.find(*id)->can_move()) return {};
        return edited.set_path(*id, {meaning_ == "hazard" ? Vec2{0, 3} : Vec2{4, 0}});
    };
    const auto move_point = [&](Draft& edited) {
        std::vector<Vec2> path = edited.find(selection_.objects[0])->path;
        path[held_.index] += snapped(at_ - pressed_at_);
        return edited.set_path(selection_.objects[0], std::move(path));
    };
    Vec2 by = snapped(at_ - pressed_at_);
    if (!selection_.cells.empty()) by = {std::round(by.x), std::round(by.y)};

    switch (drag_) {
        case Drag::brush: take(history_->edit(paint_line)); break;
        case Drag::rectangle:
            take(history_->revise([&](Draft& edited) {
                return edited.fill(cell_under(pressed_at_), cell_under(at_), tile_);
            }));
            break;
        case Drag::place: take(history_->revise(place)); break;
        case Drag::move:
            if (take(history_->revise([&](Draft& edited) { return edited.move(selection_, by); })))
                moved_ = by;
            break;
        case Drag::corner: drag_corner(); break;
        case Drag::path: take(history_->revise(move_point)); break;
        default: break;
    }
}

void LevelEditor::select_band() {
    selection_ = {};
    if (length(at_ - pressed_at_) < reach_) return;
    const Box band = Box::around(pressed_at_, at_);
    for (const DraftObject& object : draft().objects()) {
        if (detail::is_area(object.meaning) ? band.contains(object.bounds())
                                            : band.contains(object.bounds().center()))
            selection_.objects.push_back(object.id);
    }
    const DraftCell low = cell_under(Box::around(band.min, draft().bounds().min).max);
    const DraftCell high = cell_under(Box::around(band.max, draft().bounds().max).min);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (draft().at({x, y}) != Tile::empty) selection_.cells.push_back({x, y});
        }
    }
}

/// After a click on its start, it waits for a click on its end.
void LevelEditor::end_link() {
    const DraftObject* target = pointed(false);
    const DraftObject* source = draft().find(link_from_);
    if (source == nullptr || source == target) return;
    const int from = std::exchange(link_from_, 0);
    if (target != nullptr) {
        commit([&](Draft& edited) { return edited.link(from, target->id); });
    } else if (source->can_move()) {
        std::vector<Vec2> path = source->path;
        path.push_back(snapped(at_ - source->bounds().center()));
        commit([&](Draft& edited) { return edited.set_path(from, path); });
    } else if (source->meaning == "portal") {
        const Vec2 corner = snapped(at_ - Vec2{0.5, snap_ / 2});
        commit([&](Draft& edited) -> Result<> {
            const Result<int> marker = edited.place("scenery", {corner, corner + Vec2{1, 1}});
            return marker ? edited.link(from, *marker) : marker.error();
        });
    } else {
        refusal_ = "A link ends on another thing.";
    }
}

void LevelEditor::release() {
    const Drag ended = std::exchange(drag_, Drag::none);
    if (ended == Drag::band) select_band();
    if (ended == Drag::link) end_link();
    for (DraftCell& cell : selection_.cells) cell = from_vec2<DraftCell>(to_vec2(cell) + moved_);
    moved_ = {};
    history_->end_stroke();
    forget_missing();
}

void LevelEditor::finish() {
    release();
    commit_typing();
}

void LevelEditor::forget_missing() {
    std::erase_if(selection_.objects, [&](int id) { return draft().find(id) == nullptr; });
    if (draft().find(link_from_) == nullptr) link_from_ = 0;
    if (selected() == nullptr || path_point_ >= selected()->path.size()) path_point_.reset();
}

bool LevelEditor::choose(std::string_view label) {
    constexpr std::array<std::string_view, 4> tools{"Select", "Link", "Brush", "Rectangle"};
    const auto tool = static_cast<std::size_t>(std::ranges::find(tools, label) - tools.begin());
    const std::span<const detail::PaletteEntry> entries = detail::palette_entries();
    const auto entry = std::ranges::find(entries, label, &detail::PaletteEntry::label);
    if (tool == tools.size() && entry == entries.end()) return false;
    finish();
    link_from_ = 0;
    refusal_.clear();
    if (tool < tools.size()) {
        mode_ = static_cast<Mode>(tool);
        return true;
    }
    selection_ = {};
    if (entry->tile) {
        tile_ = *entry->tile;
        if (mode_ != Mode::rectangle) mode_ = Mode::brush;
    } else {
        meaning_ = entry->meaning;
        mode_ = Mode::place;
    }
    return true;
}

void LevelEditor::undo() {
    finish();
    history_->undo();
    selection_.cells.clear();
    refusal_.clear();
    forget_missing();
}

void LevelEditor::redo() {
    finish();
    history_->redo();
    selection_.cells.clear();
    refusal_.clear();
    forget_missing();
}

void LevelEditor::add_path_point() {
    finish();
    const DraftObject* mover = selected();
    if (mover == nullptr) return;
    std::vector<Vec2> path = mover->path;
    const std::size_t index = path_point_ ? *path_point_ + 1 : path.size();
    const Vec2 last = index > 0 ? path[index - 1] : Vec2{};
    const Vec2 onward = index % 2 == 0 ? Vec2{3, 0} : Vec2{0, 3};
    path.insert(path.begin() + static_cast<std::ptrdiff_t>(index),
                index < path.size() ? lerp(last, path[index], 0.5) : last + onward);
    if (commit([&, id = mover->id](Draft& edited) { return edited.set_path(id, path); }))
        path_point_ = index;
    if (mode_ != Mode::place) mode_ = Mode::select;
}

void LevelEditor::remove() {
    finish();
    const DraftObject* object = selected();
    if (const auto index = std::exchange(path_point_, std::nullopt); index && object != nullptr) {
        std::vector<Vec2> path = object->path;
        path.erase(path.begin() + static_cast<std::ptrdiff_t>(*index));
        commit([&, id = object->id](Draft& edited) { return edited.set_path(id, path); });
    } else if (object != nullptr && object->meaning == "spawn") {
        refusal_ = "A level needs its spawn. Drag it instead.";
    } else {
        commit([&](Draft& edited) {
            edited.erase(selection_);
            return Result<>{};
        });
        selection_ = {};
        forget_missing();
    }
}

void LevelEditor::duplicate() {
    finish();
    std::optional<Box> all;
    const auto add = [&](const Box& box) { all = all ? all->joined(box) : box; };
    for (const int id : selection_.objects) add(draft().find(id)->bounds());
    for (const DraftCell cell : selection_.cells) add({to_vec2(cell), to_vec2(cell) + Vec2{1, 1}});
    if (!all) return;
    const Vec2 aside{std::ceil(all->size().x) + 1, 0};
    commit([&](Draft& edited) -> Result<> {
        Result<DraftSelection> copies = edited.duplicate(selection_, aside);
        if (!copies) return copies.error();
        if (copies->empty()) return Problem{"A level has one spawn."};
        selection_ = std::move(*copies);
        return {};
    });
    path_point_.reset();
    mode_ = Mode::select;
}

bool LevelEditor::cancel() {
    const bool dragging = std::exchange(drag_, Drag::none) != Drag::none;
    const bool any = dragging || link_from_ != 0 || !selection_.empty();
    if (dragging) take(history_->revise([](Draft& /*edited*/) { return Result<>{}; }));
    moved_ = {};
    link_from_ = 0;
    selection_ = {};
    forget_missing();
    return any;
}

}  // namespace hangtime::imgui
