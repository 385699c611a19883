// The editor's panel: its commands, its palette, and the properties of the selection.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include <imgui.h>

#include <hangtime/base/text.hpp>
#include <hangtime/imgui/level_editor.hpp>
#include <hangtime/juice/easing.hpp>

#include "imgui/editor/looks.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::imgui {
namespace {

constexpr float palette_gap = 2;  ///< Pixels.

/// The width of each of this many buttons that fill a line.
float share_of_line(int count) {
    return std::floor((ImGui::GetContentRegionAvail().x + palette_gap) /
                      static_cast<float>(count)) -
           palette_gap;
}

bool choice_button(const char* label, bool chosen, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_TabActive : ImGuiCol_FrameBg));
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered,
        ImGui::GetColorU32(chosen ? ImGuiCol_TabActive : ImGuiCol_FrameBgHovered));
    const bool pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(2);
    return pressed;
}

const char* help_of_field(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 18> helps{{
        {"name", "Only a label, for you and your game."},
        {"flag", "Optional. Things that name the same flag are linked, even in other rooms."},
        {"seconds", "How long it stays on after the last touch. 0 is for good."},
        {"inverted", "It is open at first, and shuts instead."},
        {"speed", "Tiles per second."},
        {"wait", "Seconds for which it rests at each point."},
        {"easing", "How it speeds up and slows down between points."},
        {"loop", "It goes round, instead of to and fro."},
        {"one_way", "It can be jumped through from below."},
        {"grip", "1 is ordinary ground, and ice is about 0.1."},
        {"bounce", "The share of an impact's speed that is given back, from 0 to 1."},
        {"conveyor", "Tiles per second at which it carries a body to the right."},
        {"height", "Tiles that it throws the hero."},
        {"delay", "Seconds from the first step until it falls."},
        {"returns", "Seconds until it is back. 0 is never."},
        {"push_x", "Tiles per second, to the right."},
        {"push_y", "Tiles per second, upward."},
        {"move", "It is locked until this is taken. The tuning must enable it."},
    }};
    for (const auto& [field, help] : helps) {
        if (field == name) return help;
    }
    return "";
}

/// Begins a line of the property list, and leaves room at its end for a button.
void begin_property(const std::string& name, std::string_view help) {
    const float column = std::floor(ImGui::GetContentRegionAvail().x * 0.36F);
    const auto fitting =
        static_cast<std::size_t>(std::max(column / ImGui::CalcTextSize("n").x, 4.0F));
    const std::string shown = printable(name, fitting);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(shown.c_str());
    detail::tooltip(shown == name ? help : name);
    ImGui::SameLine(column);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - palette_gap);
}

bool removal_button(ControlRects& controls, const std::string& name) {
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
    const bool pressed = ImGui::Button("x", {ImGui::GetFrameHeight(), 0});
    controls.mark(name);
    detail::tooltip("Remove");
    return pressed;
}

void dim_text(std::string_view text) {
    detail::wrapped_text(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void list_warnings(std::span<const Problem> warnings) {
    for (const Problem& warning : warnings) {
        std::string text = printable(warning.message, 400);
        if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
            text[0] = static_cast<char>(text[0] - 'a' + 'A');
        detail::wrapped_text(text, detail::color_of(Notice::Level::warning));
    }
}

/// It is always in view, as the list may be under a long selection.
void draw_warning_line(std::span<const Problem> warnings) {
    if (warnings.empty()) return ImGui::TextDisabled("No warnings");
    const std::string line = std::to_string(warnings.size()) +
                             (warnings.size() == 1 ? " warning: " : " warnings: ") +
                             warnings[0].message;
    std::size_t fitting = 80;
    while (fitting > 12 && ImGui::CalcTextSize(printable(line, fitting).c_str()).x >
                               ImGui::GetContentRegionAvail().x)
        fitting -= 2;
    ImGui::TextColored(detail::color_of(Notice::Level::warning), "%s",
                       printable(line, fitting).c_str());
    if (!ImGui::IsItemHovered()) return;
    ImGui::SetNextWindowSize({22 * ImGui::GetFontSize(), 0});
    ImGui::BeginTooltip();
    list_warnings(warnings.first(std::min<std::size_t>(warnings.size(), 5)));
    ImGui::EndTooltip();
}

}  // namespace

void LevelEditor::draw_panel(std::span<const Problem> warnings) {
    controls_.clear();
    typing_ = false;
    draw_commands();
    draw_palette();

    const float least = 3 * ImGui::GetFrameHeightWithSpacing();
    const float room = ImGui::GetContentRegionAvail().y - ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("Selection", {0, std::max(room, least)});
    if (!refusal_.empty()) detail::wrapped_text(refusal_, detail::color_of(Notice::Level::error));
    if (!selection_.empty()) draw_selection();
    if (refusal_.empty()) dim_text(hint());
    list_warnings(warnings);
    if (selection_.empty()) {
        const bool open = ImGui::CollapsingHeader("Level properties");
        controls_.mark("Level properties");
        const std::shared_ptr<const Draft> shown = history_->snapshot();
        if (open) draw_properties(Draft::map_id, shown->properties());
    }
    ImGui::EndChild();
    draw_warning_line(warnings);
    controls_.mark("Warnings");
    if (!typing_) commit_typing();
}

void LevelEditor::draw_commands() {
    const float width = share_of_line(4);
    if (controls_.button("Undo", history_->can_undo(), width)) undo();
    ImGui::SameLine(0, palette_gap);
    if (controls_.button("Redo", history_->can_redo(), width)) redo();
    ImGui::SameLine(0, palette_gap);
    constexpr std::array<std::pair<double, const char*>, 4> steps{
        {{1, "Snap 1"}, {0.5, "Snap 1/2"}, {0.25, "Snap 1/4"}, {0, "No snap"}}};
    std::size_t step = 0;
    while (steps.at(step).first != snap_) ++step;
    if (ImGui::Button((std::string{steps[step].second} + "###Snap").c_str(), {width, 0}))
        snap_ = steps[(step + 1) % steps.size()].first;
    controls_.mark("Snap");
    detail::tooltip(
        "The step, in tiles, by which things are placed and dragged. Click for the next.");
    ImGui::SameLine(0, palette_gap);
    ImGui::Checkbox("Grid", &grid_);
    controls_.mark("Grid");

    constexpr std::array<std::pair<const char*, const char*>, 4> tools{
        {{"Select", "Move, resize and set up things, and move tiles."},
         {"Link", "Join a key to a door, or a portal to a place."},
         {"Brush", "Paint tiles one by one."},
         {"Rectangle", "Fill a rectangle with tiles."}}};
    for (std::size_t index = 0; index < tools.size(); ++index) {
        const auto [label, help] = tools[index];
        if (index > 0) ImGui::SameLine(0, palette_gap);
        if (choice_button(label, mode_ == static_cast<Mode>(index), {width, 0})) choose(label);
        controls_.mark(label);
        detail::tooltip(help);
    }
}

/// Where there is no room for labels, it shows pictures alone.
void LevelEditor::draw_palette() {
    const std::span<const detail::PaletteEntry> entries = detail::palette_entries();
    const float font = ImGui::GetFontSize();
    const float picture = std::round(0.8F * font);
    const float labelled = ImGui::CalcTextSize("Slope down").x + picture + 12;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const int fitting = std::max(static_cast<int>(room.x / labelled), 1);
    const float rows = std::ceil(static_cast<float>(entries.size()) / static_cast<float>(fitting));
    const bool labels = rows * (ImGui::GetFrameHeight() + palette_gap) < 0.62F * room.y;
    const int columns = labels ? fitting : std::max(static_cast<int>(room.x / (2.3F * font)), 1);
    const ImVec2 size{share_of_line(columns), labels ? ImGui::GetFrameHeight() : 1.7F * font};
    const float side = labels ? picture : std::round(1.1F * font);

    ImGui::Separator();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {palette_gap, palette_gap});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool painting = mode_ == Mode::brush || mode_ == Mode::rectangle;
    int index = 0;
    for (const detail::PaletteEntry& entry : entries) {
        if (index++ % columns != 0) ImGui::SameLine();
        const bool chosen = entry.tile ? painting && entry.tile == tile_
                                       : mode_ == Mode::place && entry.meaning == meaning_;
        if (choice_button(("##" + std::string{entry.label}).c_str(), chosen, size))
            choose(entry.label);
        controls_.mark(entry.label);
        const ImVec2 corner = ImGui::GetItemRectMin();
        const float left = std::round(corner.x + (labels ? 5 : (size.x - side) / 2));
        draw_picture(list, entry, {left, std::round(corner.y + (size.y - side) / 2)}, side);
        if (labels) {
            list.AddText({left + side + 4, std::round(corner.y + (size.y - font) / 2)},
                         ImGui::GetColorU32(ImGuiCol_Text), entry.label);
        }
        detail::tooltip(std::string{entry.label} + ". " + entry.help);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

std::string LevelEditor::hint() const {
    if (mode_ == Mode::select) {
        return "Drag a thing or a ledge to move it, or a handle to reshape it. Drag around several "
               "to take them all.";
    }
    if (mode_ == Mode::link) {
        return "Drag from a key or a switch to a door or a platform, from a portal to where it "
               "leads, or from a platform to its next stop.";
    }
    const detail::PaletteEntry& entry =
        mode_ == Mode::place ? detail::entry_for(meaning_) : detail::entry_for(tile_);
    std::string what = std::string{entry.label} + ". " + entry.help;
    if (mode_ != Mode::place && tile_ == Tile::empty) return what;
    if (mode_ != Mode::place)
        return what + (draft().grows() ? " Drag in the level, or past its edge to grow it."
                                       : " Drag in the room.");
    return what + (draft_class(meaning_).resizes ? " Click to place one, or drag out its size."
                                                 : " Click to place one.");
}

void LevelEditor::draw_selection() {
    // An edit below replaces the draft that is being listed.
    const std::shared_ptr<const Draft> shown = history_->snapshot();
    const DraftObject* object = selected();
    const std::string title = object != nullptr
                                  ? detail::entry_for(object->meaning).label
                                  : detail::format_count(selection_.cells.size(), "tile") + ", " +
                                        detail::format_count(selection_.objects.size(), "thing");
    const float width = share_of_line(4);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title.c_str());
    ImGui::SameLine(2 * (width + palette_gap));
    const bool copied = controls_.button("Duplicate", true, width);
    ImGui::SameLine(0, palette_gap);
    const bool removed = controls_.button("Delete", true, width);
    if (object != nullptr) draw_object(*object);
    if (copied) duplicate();
    if (removed) {
        path_point_.reset();
        remove();
    }
    ImGui::Separator();
}

void LevelEditor::draw_object(const DraftObject& object) {
    ImGui::PushID(object.id);
    if (object.can_move()) {
        const float width = share_of_line(2);
        if (controls_.button("Add a stop", true, width)) add_path_point();
        ImGui::SameLine(0, palette_gap);
        if (controls_.button("Remove a stop", !object.path.empty(), width)) {
            path_point_ = path_point_.value_or(object.path.size() - 1);
            remove();
        }
    }
    if (object.meaning == "scenery") dim_text("Class: " + printable(object.kind, 60));
    draw_links(object);
    const std::span<const DraftField> fields = draft_class(object.meaning).fields;
    for (const DraftField& field : fields) {
        const Property* set = object.field(field.name);
        begin_property(std::string{field.name}, help_of_field(field.name));
        draw_value(object.id, std::string{field.name},
                   set != nullptr ? set->value : std::string{field.fallback}, field.type);
    }
    begin_property("name", help_of_field("name"));
    draw_value(object.id, {}, object.name, PropertyType::text);
    Properties others = object.properties;
    std::erase_if(others, [&](const Property& property) {
        const bool listed = property.type == PropertyType::object && property.room.empty() &&
                            std::ranges::any_of(draft().objects(), [&](const DraftObject& other) {
                                return std::to_string(other.id) == property.value;
                            });
        return listed || std::ranges::any_of(fields, [&](const DraftField& field) {
                   const Property* set = object.field(field.name);
                   return property.name == (set != nullptr ? set->name : field.name);
               });
    });
    draw_properties(object.id, others);
    ImGui::PopID();
}

void LevelEditor::draw_links(const DraftObject& object) {
    const std::shared_ptr<const Draft> shown = history_->snapshot();
    int index = 0;
    for (const DraftLink& link : shown->links()) {
        if (link.from != object.id && link.to != object.id) continue;
        const bool outward = link.from == object.id;
        const DraftObject& other = *shown->find(outward ? link.to : link.from);
        ImGui::PushID(++index);
        begin_property(outward ? "links to" : "linked from", {});
        const std::string title = detail::title_of(other);
        ImGui::TextUnformatted((link.by_flag ? title + ", by flag" : title).c_str());
        if (!link.by_flag && removal_button(controls_, "Unlink " + title))
            commit([&](Draft& edited) { return edited.link(link.from, link.to); });
        ImGui::PopID();
    }
}

void LevelEditor::draw_properties(int id, const Properties& properties) {
    int index = 0;
    for (const Property& property : properties) {
        ImGui::PushID(--index);
        begin_property(property.name, {});
        if (property.type == PropertyType::object)
            ImGui::TextDisabled("%s", property.room.empty() ? "no object" : "in another room");
        else
            draw_value(id, property.name, property.value, property.type);
        if (removal_button(controls_, "Remove " + property.name)) {
            commit([&](Draft& edited) {
                edited.remove_property(id, property.name);
                return Result<>{};
            });
        }
        ImGui::PopID();
    }
    ImGui::SetNextItemWidth(-1);
    const bool named =
        ImGui::InputTextWithHint("##new", "Add a property: its name, then Enter", new_name_.data(),
                                 new_name_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    controls_.mark("New property");
    if (!named) return;
    const std::string name{trimmed(new_name_.data())};
    new_name_.fill(0);
    const DraftObject* owner = draft().find(id);
    if (find_property(owner != nullptr ? owner->properties : properties, name) == nullptr)
        commit([&](Draft& edited) { return edited.set_property(id, name, ""); });
}

void LevelEditor::draw_value(int id, const std::string& name, const std::string& value,
                             PropertyType type) {
    const std::string control = "Property " + (name.empty() ? "name" : name);
    const auto set = [&](std::string_view text) {
        commit([&](Draft& edited) { return edited.set_property(id, name, text); });
    };
    std::vector<std::string> choices;
    const DraftObject* owner = draft().find(id);
    if (owner != nullptr && owner->meaning == "ability" && name == "move") choices = abilities_;
    if (owner != nullptr && owner->can_move() && name == "easing")
        choices.assign(ease_names().begin(), ease_names().end());

    ImGui::PushID(name.data(), name.data() + name.size());
    if (type == PropertyType::boolean) {
        bool on = detail::to_boolean(value).value_or(false);
        if (ImGui::Checkbox("##value", &on)) set(on ? "true" : "false");
        controls_.mark(control);
    } else if (choices.empty()) {
        std::string text = value + std::string(256, '\0');
        const bool edited = ImGui::InputText("##value", text.data(), text.size(),
                                             ImGuiInputTextFlags_AutoSelectAll);
        controls_.mark(control);
        const auto is_this = [&] { return typed_ && typed_->id == id && typed_->name == name; };
        if (edited && !is_this()) commit_typing();
        if (edited) typed_ = Typed{id, name, text.substr(0, text.find('\0'))};
        typing_ = typing_ || (is_this() && ImGui::IsItemActive());
    } else if (ImGui::BeginCombo("##value", printable(value, 40).c_str())) {
        for (const std::string& choice : choices) {
            if (ImGui::Selectable(choice.c_str(), choice == value)) set(choice);
            controls_.mark(choice);
        }
        ImGui::EndCombo();
    } else {
        controls_.mark(control);
    }
    ImGui::PopID();
}

}  // namespace hangtime::imgui
