#include "panels/inspector.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include "menus/preferences.hpp"
#include "panels/column.hpp"
#include "panels/tabs.hpp"

namespace demo {
namespace {

using hangtime::Decision;
using hangtime::Inspected;
using hangtime::Located;
using hangtime::Meaning;
using hangtime::Problem;
using hangtime::Result;

constexpr int meaning_count = static_cast<int>(Meaning::zone) + 1;

Problem nothing_to_inspect() {
    return {"Only a Tiled or LDtk level that you have opened can be inspected."};
}

std::string title_of(const Decision& decision) {
    return decision.name.empty() ? "Unnamed" : decision.name;
}

bool same_kind(const Decision& one, const Decision& other) {
    return one.layer == other.layer && one.key == other.key && one.why == other.why;
}

/// A point is shown as the tile that stands on it, and a line as a thin box.
Box shown_bounds(const Box& bounds) {
    if (bounds.size() == Vec2{}) return Box::standing_at(bounds.min, {1, 1});
    return bounds.size().x == 0 || bounds.size().y == 0 ? bounds.grown(0.1) : bounds;
}

void draw_outline_of(const Canvas& canvas, const Box& box, double width, const Color& color) {
    const Box outer = box.grown(width / 2);
    const Box inner = box.grown(-width / 2);
    canvas.box({outer.min, {outer.max.x, inner.min.y}}, color);
    canvas.box({{outer.min.x, inner.max.y}, outer.max}, color);
    canvas.box({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, color);
    canvas.box({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, color);
}

/// A row of a list. The text is the level's own, so it is never an ImGui label.
bool draw_choice(std::size_t id, const std::string& text, bool chosen, const Color& color) {
    ImGui::PushID(static_cast<int>(id));
    const float left = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable("##row", chosen);
    ImGui::SameLine(left);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(packed(color)), "%s", text.c_str());
    ImGui::PopID();
    return clicked;
}

Action choice_of(Meaning meaning, Inspector::Scope scope) {
    return {.verb = scope == Inspector::Scope::this_one ? Verb::own_meaning : Verb::meaning,
            .key = std::string{meaning_name(meaning)}};
}

}  // namespace

std::optional<Meaning> find_meaning(std::string_view name) {
    for (int index = 0; index < meaning_count; ++index) {
        if (meaning_name(static_cast<Meaning>(index)) == name) return static_cast<Meaning>(index);
    }
    return std::nullopt;
}

void Inspector::follow(const UserLevel* level) {
    level_ = level;
    const std::size_t hero_room = game_->room_index();
    const bool moved = std::exchange(hero_room_, hero_room) != hero_room;
    const auto version = level ? level->place.level : nullptr;
    if (std::exchange(version_, version) == version && !moved) return;

    located_.clear();
    const bool stays = level && reading_ && !moved && room_ < game_->atlas().rooms().size();
    const auto reread = stays ? level->reading(room_) : nullptr;
    if (reread && reread->file.index && reread->file.name == reading_->file.name &&
        reread->mapping == reading_->mapping) {
        reading_ = reread;
        if (focus_ && focus_->room >= game_->atlas().rooms().size()) focus_.reset();
        if (point_) under_ = inspect(reading_->file, *point_);
        if (chosen_ >= under_.size()) chosen_ = 0;
        return;
    }
    focus_.reset();
    if (level && turn_to(hero_room)) return;
    reading_ = nullptr;
    open_ = false;
}

bool Inspector::turn_to(std::size_t room) {
    std::shared_ptr<const Reading> reading = level_->reading(room);
    if (!reading || !reading->file.index) return false;
    room_ = room;
    reading_ = std::move(reading);
    point_.reset();
    under_.clear();
    return true;
}

std::vector<std::size_t> Inspector::rooms_in(const Box& area) const {
    const hangtime::Atlas& atlas = game_->atlas();
    const std::size_t shown = focus_ ? focus_->room : hero_room_;
    const auto others = atlas.rooms_near(shown, area.moved(atlas.offset(shown, hero_room_)));
    std::vector rooms{shown};
    rooms.insert(rooms.end(), others.begin(), others.end());
    return rooms;
}

const std::vector<Located>& Inspector::located(std::size_t room) {
    const auto [entry, is_new] = located_.try_emplace(room);
    if (is_new) entry->second = locate_all(level_->reading(room)->file);
    return entry->second;
}

Result<> Inspector::toggle() {
    if (!reading_) return nothing_to_inspect();
    open_ = !open_;
    if (open_) return {};
    focus_.reset();
    located_.clear();
    turn_to(hero_room_);
    return {};
}

const Inspected* Inspector::selected() const {
    return open_ && chosen_ < under_.size() ? &under_[chosen_] : nullptr;
}

void Inspector::select(Vec2 point, const Decision* like) {
    point_ = point;
    under_ = inspect(reading_->file, point);
    const auto found = std::find_if(under_.begin(), under_.end(), [&](const Inspected& each) {
        return like == nullptr || same_kind(each.decision, *like);
    });
    chosen_ = static_cast<std::size_t>(found - under_.begin());
    // The middle of a concave outline can be outside it.
    if (like && found == under_.end()) under_.push_back({*like, {point, point}});
    scope_ = Scope::all_like_it;
    asked_.reset();
}

void Inspector::pick(Vec2 point) {
    if (!reading_) return;
    const std::vector<Inspected> before = open_ ? under_ : std::vector<Inspected>{};
    const std::size_t room_before = room_;
    const std::size_t next = chosen_ + 1;
    for (const std::size_t room : rooms_in({point, point})) {
        if (!turn_to(room)) continue;
        select(point - game_->atlas().offset(hero_room_, room), nullptr);
        if (!under_.empty()) break;
    }
    if (under_.empty()) return;
    open_ = true;
    if (room_ == room_before && before.size() == under_.size() &&
        before[0].bounds == under_[0].bounds)
        chosen_ = next % under_.size();
}

void Inspector::go_to(std::size_t decision) {
    const Vec2 from = game_->hero().body.position + game_->atlas().offset(room_, hero_room_);
    std::optional<Vec2> nearest;
    for (const Located& each : located(room_)) {
        const Vec2 at = each.bounds.center();
        if (each.decision == decision && (!nearest || length(at - from) < length(*nearest - from)))
            nearest = at;
    }
    // A layer with parallax has no fixed place.
    select(nearest.value_or(from), &reading_->file.decisions[decision]);
    focus_ = RoomPoint{room_, nearest.value_or(from)};
}

Result<> Inspector::next_doubt() {
    if (!reading_) return nothing_to_inspect();
    open_ = true;
    const std::vector<Decision>& own = reading_->file.decisions;
    const Inspected* present = selected();
    const auto at = std::ranges::find_if(
        own, [&](const Decision& each) { return present && same_kind(each, present->decision); });
    std::size_t first = at == own.end() ? 0 : static_cast<std::size_t>(at - own.begin()) + 1;
    // The last step comes back to this room, for the names before the selection.
    const std::size_t rooms = game_->atlas().rooms().size();
    for (std::size_t step = 0; step <= rooms; ++step, first = 0) {
        const std::size_t room = (room_ + step) % rooms;
        const std::shared_ptr<const Reading> reading = level_->reading(room);
        for (std::size_t index = first; reading && index < reading->file.decisions.size();
             ++index) {
            if (!reading->file.decisions[index].doubtful || !turn_to(room)) continue;
            go_to(index);
            return {};
        }
    }
    return Problem{"Nothing here is doubtful."};
}

Result<> Inspector::save(Meaning meaning, Scope scope) {
    const Inspected* thing = selected();
    if (!thing) return Problem{"Click a tile or an object first."};
    const hangtime::MappingKey& key =
        scope == Scope::this_one ? thing->own_key : thing->decision.key;
    if (key.table.empty()) return Problem{"It has no id, so it cannot be changed alone."};
    Result<> written = set_mapping(reading_->mapping, key, meaning);
    asked_ = meaning;
    scope_ = scope;
    saved_ = fmt::format("{} = \"{}\"", to_string(key), meaning_name(meaning));
    failure_ = written ? "" : to_string(written.error());
    return written;
}

std::string Inspector::summary() const {
    const Inspected* thing = selected();
    if (!thing) return {};
    const Decision& is = thing->decision;
    const std::string room = game_->place().world ? " of " + reading_->file.name : "";
    return fmt::format("'{}' in layer '{}'{} is {}{}: {}", title_of(is), is.layer, room,
                       meaning_name(is.meaning), is.doubtful ? ", in doubt" : "", is.why);
}

Box Inspector::draw_panel(Settings& settings) {
    std::vector<Action>& actions = settings.actions;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const Box game = begin_column("Inspector", settings);
    if (ImGui::Button(with_key("Back to the panels", SDL_SCANCODE_I).c_str()))
        actions.push_back({Verb::inspect});
    if (!reading_->file.name.empty()) {
        ImGui::SameLine();
        ImGui::TextUnformatted(reading_->file.name.c_str());
    }
    ImGui::Separator();
    // Its height is fixed, so that the lists stay under the mouse as the selection changes.
    ImGui::BeginChild("Selection", {0, std::min(window.y / 2, 330.0F)});
    if (selected())
        draw_selection(actions);
    else
        draw_wrapped(point_ ? "There is no tile or object there."
                            : "Click a tile or an object to see what it was taken for.");
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("Names", {0, part_height()});
    draw_names(true);
    draw_names(false);
    ImGui::EndChild();
    ImGui::End();
    return game;
}

void Inspector::draw_selection(std::vector<Action>& actions) {
    const Inspected& thing = under_[chosen_];
    const Decision& is = thing.decision;
    draw_wrapped(fmt::format("{}, in layer {}", title_of(is), is.layer), palette::portal);
    draw_wrapped(fmt::format("Taken for {}{}: {}.", meaning_name(is.meaning),
                             is.doubtful ? ", in doubt" : "", is.why),
                 is.doubtful ? palette::gold : palette::paper);

    if (!thing.own_key.table.empty() && thing.own_key != is.key) {
        if (ImGui::RadioButton("All like it", scope_ == Scope::all_like_it))
            scope_ = Scope::all_like_it;
        ImGui::SameLine();
        const char* own = thing.own_key.table == "tiles" ? "Only this tile id" : "Only this object";
        if (ImGui::RadioButton(own, scope_ == Scope::this_one)) scope_ = Scope::this_one;
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.55F);
    if (ImGui::BeginCombo("##meaning", std::string{meaning_name(is.meaning)}.c_str(),
                          ImGuiComboFlags_HeightLargest)) {
        for (int index = 0; index < meaning_count; ++index) {
            const auto meaning = static_cast<Meaning>(index);
            if (ImGui::Selectable(std::string{meaning_name(meaning)}.c_str(),
                                  meaning == is.meaning))
                actions.push_back(choice_of(meaning, scope_));
        }
        ImGui::EndCombo();
    }
    if (is.doubtful) {
        ImGui::SameLine();
        if (ImGui::Button("That is right")) actions.push_back(choice_of(is.meaning, scope_));
    }
    draw_outcome(actions);

    if (under_.size() < 2) return;
    ImGui::TextDisabled("Here, from the front:");
    for (std::size_t index = 0; index < under_.size(); ++index) {
        const Decision& each = under_[index].decision;
        const std::string text =
            fmt::format("{} ({}): {}", title_of(each), each.layer, meaning_name(each.meaning));
        if (!draw_choice(index, text, index == chosen_, palette::paper)) continue;
        chosen_ = index;
        scope_ = Scope::all_like_it;
        asked_.reset();
    }
}

void Inspector::draw_outcome(std::vector<Action>& actions) const {
    const Inspected& thing = under_[chosen_];
    const std::string file = reading_->mapping.filename().string();
    if (!asked_) {
        const auto& key = scope_ == Scope::this_one ? thing.own_key : thing.decision.key;
        draw_wrapped(fmt::format("A choice sets {} in {}.", to_string(key), file), palette::ice);
    } else if (!failure_.empty()) {
        draw_wrapped(fmt::format("Not saved: {}\n{}", saved_, failure_), palette::danger_lit);
        if (ImGui::Button("Try again")) actions.push_back(choice_of(*asked_, scope_));
    } else if (thing.decision.meaning == *asked_) {
        draw_wrapped(fmt::format("Saved {} in {}.", saved_, file), palette::grass_lit);
    } else {
        draw_wrapped(fmt::format("Saved {} in {}, but this is still {}.", saved_, file,
                                 meaning_name(thing.decision.meaning)),
                     palette::gold);
    }
}

void Inspector::draw_names(bool doubtful) {
    const std::vector<Decision>& all = reading_->file.decisions;
    std::vector<std::size_t> rows;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (all[index].doubtful == doubtful) rows.push_back(index);
    }
    ImGui::TextDisabled(doubtful ? "Doubtful (%zu)" : "The rest (%zu)", rows.size());
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const std::size_t index = rows[static_cast<std::size_t>(row)];
            const Decision& each = all[index];
            const std::string text = fmt::format("{} ({}): {}, {}", title_of(each), each.layer,
                                                 meaning_name(each.meaning), each.count);
            const bool chosen = selected() && same_kind(each, selected()->decision);
            if (draw_choice(index, text, chosen, doubtful ? palette::gold : palette::paper))
                go_to(index);
        }
    }
}

void Inspector::draw_marks(const Canvas& world, const Box& screen) {
    if (!open_) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    for (const std::size_t room : rooms_in(world.visible()))
        mark_room(world.moved(game_->atlas().offset(hero_room_, room)), room);
    list.PopClipRect();
}

void Inspector::mark_room(const Canvas& canvas, std::size_t room) {
    const std::shared_ptr<const Reading> reading = level_->reading(room);
    if (!reading) return;
    const std::vector<Decision>& decisions = reading->file.decisions;
    const Canvas flat = canvas.seamless();
    const Box visible = canvas.visible();
    const Inspected* thing = selected();
    std::vector<bool> like_it;
    like_it.reserve(decisions.size());
    for (const Decision& each : decisions)
        like_it.push_back(thing && same_kind(each, thing->decision));

    // One tag for each doubtful name, on whichever is nearest to the middle of the view.
    std::vector<std::optional<Box>> tagged(like_it.size());
    const auto distance = [&](const Box& box) { return length(box.center() - visible.center()); };
    for (const Located& each : located(room)) {
        const Box box = shown_bounds(each.bounds);
        if (!box.touches(visible)) continue;
        const bool doubtful = decisions[each.decision].doubtful;
        if (like_it[each.decision]) flat.box(box, palette::portal.with_alpha(0.25));
        if (each.object || doubtful) {
            draw_outline_of(flat, box, 0.1, palette::ink.with_alpha(0.5));
            draw_outline_of(flat, box, 0.05, doubtful ? palette::gold : palette::paper);
        }
        std::optional<Box>& tag = tagged[each.decision];
        if (doubtful && (!tag || distance(box) < distance(*tag))) tag = box;
    }
    if (thing && room == room_) {
        draw_outline_of(flat, shown_bounds(thing->bounds), 0.2, palette::ink);
        draw_outline_of(flat, shown_bounds(thing->bounds), 0.1, palette::portal);
    }
    for (std::size_t index = 0; index < tagged.size(); ++index) {
        if (const std::optional<Box>& box = tagged[index])
            canvas.tag({box->center().x, box->max.y + 0.2}, title_of(decisions[index]) + "?");
    }
}

}  // namespace demo
