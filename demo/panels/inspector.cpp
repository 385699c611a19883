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

void Inspector::follow(std::shared_ptr<const hangtime::LevelFile> file, const std::string& room,
                       const std::filesystem::path& mapping) {
    if (file && !file->index) file = nullptr;
    if (file == file_) return;
    if (!file || room != room_ || mapping != mapping_) {
        const bool stays_open = open_ && file;
        *this = {};
        open_ = stays_open;
    }
    file_ = std::move(file);
    room_ = room;
    mapping_ = mapping;
    located_ = open_ ? locate_all(*file_) : std::vector<Located>{};
    if (!point_) return;
    under_ = inspect(*file_, *point_);
    if (chosen_ >= under_.size()) chosen_ = 0;
}

Result<> Inspector::toggle() {
    if (!file_) return nothing_to_inspect();
    open_ = !open_;
    focus_.reset();
    located_ = open_ ? locate_all(*file_) : std::vector<Located>{};
    return {};
}

const Inspected* Inspector::selected() const {
    return open_ && chosen_ < under_.size() ? &under_[chosen_] : nullptr;
}

void Inspector::select(Vec2 point, const Decision* like) {
    point_ = point;
    under_ = inspect(*file_, point);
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
    if (!file_) return;
    const std::vector<Inspected> before = open_ ? under_ : std::vector<Inspected>{};
    const std::size_t next = chosen_ + 1;
    select(point, nullptr);
    if (under_.empty()) return;
    if (!open_) static_cast<void>(toggle());
    if (before.size() == under_.size() && before[0].bounds == under_[0].bounds)
        chosen_ = next % under_.size();
}

void Inspector::go_to(std::size_t decision, Vec2 from) {
    std::optional<Vec2> nearest;
    for (const Located& each : located_) {
        const Vec2 at = each.bounds.center();
        if (each.decision == decision && (!nearest || length(at - from) < length(*nearest - from)))
            nearest = at;
    }
    // A layer with parallax has no fixed place.
    select(nearest.value_or(from), &file_->decisions[decision]);
    focus_ = nearest;
}

Result<> Inspector::next_doubt(Vec2 from) {
    if (!open_) {
        if (Result<> opened = toggle(); !opened) return opened;
    }
    const std::vector<Decision>& all = file_->decisions;
    const Inspected* present = selected();
    const auto at = std::find_if(all.begin(), all.end(), [&](const Decision& each) {
        return present && same_kind(each, present->decision);
    });
    const auto first = at == all.end() ? 0 : static_cast<std::size_t>(at - all.begin()) + 1;
    for (std::size_t step = 0; step < all.size(); ++step) {
        const std::size_t index = (first + step) % all.size();
        if (!all[index].doubtful) continue;
        go_to(index, from);
        return {};
    }
    return Problem{"Nothing here is doubtful."};
}

Result<> Inspector::save(Meaning meaning, Scope scope) {
    const Inspected* thing = selected();
    if (!thing) return Problem{"Click a tile or an object first."};
    const hangtime::MappingKey& key =
        scope == Scope::this_one ? thing->own_key : thing->decision.key;
    if (key.table.empty()) return Problem{"It has no id, so it cannot be changed alone."};
    Result<> written = set_mapping(mapping_, key, meaning);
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
    return fmt::format("'{}' in layer '{}' is {}{}: {}", title_of(is), is.layer,
                       meaning_name(is.meaning), is.doubtful ? ", in doubt" : "", is.why);
}

Box Inspector::draw_panel(Vec2 hero, std::vector<Action>& actions) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x - column_width, 0});
    ImGui::SetNextWindowSize({column_width, window.y});
    ImGui::Begin("Inspector", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    if (ImGui::Button(with_key("Back to the panels", SDL_SCANCODE_I).c_str()))
        actions.push_back({Verb::inspect});
    if (!room_.empty()) {
        ImGui::SameLine();
        ImGui::TextUnformatted(room_.c_str());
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
    ImGui::BeginChild("Names");
    draw_names(true, hero);
    draw_names(false, hero);
    ImGui::EndChild();
    ImGui::End();
    return {{}, {window.x - column_width, window.y}};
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
    const std::string file = mapping_.filename().string();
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

void Inspector::draw_names(bool doubtful, Vec2 hero) {
    const std::vector<Decision>& all = file_->decisions;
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
                go_to(index, hero);
        }
    }
}

void Inspector::draw_marks(const Canvas& room, const Box& screen) const {
    if (!open_) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const Canvas flat = room.seamless();
    const Box visible = room.visible();
    const Inspected* thing = selected();
    std::vector<bool> like_it;
    for (const Decision& each : file_->decisions)
        like_it.push_back(thing && same_kind(each, thing->decision));

    // One tag for each doubtful name, on whichever is nearest to the middle of the view.
    std::vector<std::optional<Box>> tagged(like_it.size());
    const auto distance = [&](const Box& box) { return length(box.center() - visible.center()); };
    for (const Located& each : located_) {
        const Box box = shown_bounds(each.bounds);
        if (!box.touches(visible)) continue;
        const bool doubtful = file_->decisions[each.decision].doubtful;
        if (like_it[each.decision]) flat.box(box, palette::portal.with_alpha(0.25));
        if (each.object || doubtful) {
            draw_outline_of(flat, box, 0.1, palette::ink.with_alpha(0.5));
            draw_outline_of(flat, box, 0.05, doubtful ? palette::gold : palette::paper);
        }
        std::optional<Box>& tag = tagged[each.decision];
        if (doubtful && (!tag || distance(box) < distance(*tag))) tag = box;
    }
    if (thing) {
        draw_outline_of(flat, shown_bounds(thing->bounds), 0.2, palette::ink);
        draw_outline_of(flat, shown_bounds(thing->bounds), 0.1, palette::portal);
    }
    for (std::size_t index = 0; index < tagged.size(); ++index) {
        if (const std::optional<Box>& box = tagged[index])
            room.tag({box->center().x, box->max.y + 0.2}, title_of(file_->decisions[index]) + "?");
    }
    list.PopClipRect();
}

}  // namespace demo
