#include "imgui/param_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_hints.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime::detail {
namespace {

constexpr float row_gap = 3;
constexpr std::size_t box_characters = 6;

/// Where a row's parts begin, in the window's coordinates.
struct RowLayout {
    float pin = ImGui::GetCursorPosX();
    float icon_width = std::floor((on_touch_screen() ? 1.6F : 0.9F) * ImGui::GetFontSize());
    float label = pin + icon_width + row_gap;
    float reset = pin + ImGui::GetContentRegionAvail().x - icon_width;
    float box_width = ImGui::CalcTextSize("000000").x + 2 * ImGui::GetStyle().FramePadding.x + 1;
    float box = reset - row_gap - box_width;
    // It does not depend on the indent, so the controls of all groups line up.
    float control =
        std::floor(std::min(0.47F * reset, ImGui::GetFontSize() * 13 + icon_width) + row_gap);
};

void continue_row(float x) {
    ImGui::SameLine(0, 0);
    ImGui::SetCursorPosX(x);
}

/// Rounds to 1, 2 or 5 times a power of ten, whichever is the least that is no finer than `least`.
double round_to_step(double value, double least) {
    constexpr double finest = 1e-12;
    if (!std::isfinite(value) || !(least > finest)) return value;
    double scale = 1;
    while (least * scale < 1) scale *= 10;
    double decade = 1;
    while (least * scale >= 10 * decade) decade *= 10;
    const double lead = least * scale / decade;
    const double step = decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
    return std::round(value * scale / step) * step / scale + 0.0;
}

std::string short_number(double value) {
    std::string text = format_number(value);
    for (int digits = 5; digits > 0 && text.size() > box_characters; --digits)
        text = format_number(with_digits(value, digits));
    if (text.size() <= box_characters || !std::isfinite(value)) return text;
    // It has too many zeros.
    const double rounded = with_digits(value, 2);
    const double exponent = std::floor(std::log10(std::abs(rounded)));
    return format_number(with_digits(rounded / std::pow(10, exponent), 2)) + 'e' +
           format_number(exponent);
}

/// Cut to that width, with dots if anything is missing.
std::string fitted(std::string text, float width) {
    if (ImGui::CalcTextSize(text.c_str()).x <= width) return text;
    while (!text.empty() && ImGui::CalcTextSize((text + "..").c_str()).x > width) {
        constexpr unsigned continuation = 0x80;
        while (text.size() > 1 && (static_cast<unsigned char>(text.back()) & 0xC0U) == continuation)
            text.pop_back();
        text.pop_back();
    }
    return text + "..";
}

/// An item of that width. `ending` is never cut.
void row_text(const std::string& text, const char* ending, float width, const ImVec4& color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({std::max(width, 1.0F), ImGui::GetFrameHeight()});
    if (text.empty() || !ImGui::IsItemVisible()) return;
    ImGui::GetWindowDrawList()->AddText(
        {corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetColorU32(color),
        (fitted(text, width - ImGui::CalcTextSize(ending).x) + ending).c_str());
}

/// In a flat list, a key two groups deep goes by the inner one.
std::string row_label(const std::string& key, std::size_t prefix_length) {
    const bool deep = prefix_length == 0 && std::ranges::count(key, '.') > 1;
    const std::size_t from = deep ? key.find('.') + 1 : prefix_length;
    for (const auto& [jargon, words] : {std::pair{"props.paper.keep_power", "miscut_penalty"},
                                        {"props.paper.ribbon_width", "cut_width"}}) {
        if (key == jargon) return label_for(key.substr(from, key.rfind('.') + 1 - from) + words);
    }
    return label_for(key.substr(from));
}

ImVec2 middle_of_item() {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    return {(min.x + max.x) / 2, (min.y + max.y) / 2};
}

// These two draw over the last item. ImGui's own font has neither.

void draw_reset_icon(ImU32 color) {
    const ImVec2 center{middle_of_item().x, middle_of_item().y + 1};
    const float radius = 0.3F * ImGui::GetFontSize();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(center, radius, -1.57F, 3.0F, 16);
    list.PathStroke(color);
    const float top = center.y - radius;
    const float head = radius * 0.7F;
    list.AddTriangleFilled({center.x - radius, top}, {center.x, top - head}, {center.x, top + head},
                           color);
}

void draw_pin_icon(ImU32 color) {
    const ImVec2 center = middle_of_item();
    const float unit = ImGui::GetFontSize() / 15;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto bar = [&](float half_width, float top, float bottom) {
        list.AddRectFilled({center.x - half_width * unit, center.y + top * unit},
                           {center.x + half_width * unit, center.y + bottom * unit}, color);
    };
    bar(2.5F, -5.5F, -0.5F);
    bar(4.5F, -0.5F, 1.5F);
    bar(0.6F, 1.5F, 6);
}

/// Over the last item, which is a slider of that `range`.
void shade_track(const std::vector<Range>& ranges, const Range& range) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const float inset = 2 + ImGui::GetStyle().GrabMinSize / 2;  // of the handle's middle
    const auto x_of = [&](double value) {
        if (value <= range.min || value >= range.max) return value <= range.min ? min.x : max.x;
        const auto along = static_cast<float>((value - range.min) / (range.max - range.min));
        return min.x + inset + along * (max.x - min.x - 2 * inset);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (ranges.empty())
        list.AddRectFilled({min.x, max.y - 2}, max,
                           ImGui::GetColorU32(color_of(Notice::Level::error)));
    for (const Range& good : ranges) {
        if (good.max < range.min || good.min > range.max) continue;
        const float left = std::min(x_of(good.min), max.x - 2);
        const float right = std::max(x_of(good.max), left + 2);
        list.AddRectFilled({left, min.y}, {right, max.y}, IM_COL32(90, 200, 120, 56));
        list.AddRectFilled({left, max.y - 2}, {right, max.y}, IM_COL32(90, 200, 120, 255));
    }
}

/// On the last item, which is a slider, at the end that is further from its handle.
void note_on_track(const std::string& note, double along) {
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImGuiStyle& style = ImGui::GetStyle();
    const auto free_share = static_cast<float>(std::clamp(std::max(along, 1 - along), 0.5, 1.0));
    const float room = free_share * (max.x - min.x - style.GrabMinSize - 4) - 3;
    const float width = ImGui::CalcTextSize(note.c_str()).x;
    if (width > room) return;
    ImGui::GetWindowDrawList()->AddText(
        {along > 0.5 ? min.x + 4 : max.x - 4 - width, min.y + style.FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), note.c_str());
}

/// On the last item, which is a slider: the label at its left, and the note at its right if it
/// fits.
void label_on_track(const std::string& label, const char* ending, const std::string& note,
                    const ImVec4& color) {
    if (!ImGui::IsItemVisible()) return;
    constexpr float margin = 6;
    const ImVec2 corner{ImGui::GetItemRectMin().x + margin,
                        ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    const float room = ImGui::GetItemRectSize().x - 2 * margin;
    const std::string text = fitted(label, room - ImGui::CalcTextSize(ending).x) + ending;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(corner, ImGui::GetColorU32(color), text.c_str());
    const float note_at = room - ImGui::CalcTextSize(note.c_str()).x;
    if (note_at > ImGui::CalcTextSize(text.c_str()).x + margin) {
        list.AddText({corner.x + note_at, corner.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                     note.c_str());
    }
}

/// What a row says of being unused or set for one run. A flag's row has room for more words.
std::string state_note(bool is_flag, const std::string& why_unused, bool for_this_run) {
    if (!why_unused.empty()) return is_flag ? why_unused : "unused";
    if (!for_this_run) return {};
    return is_flag ? "for this run only" : "this run";
}

}  // namespace

std::string label_for(std::string_view key) {
    std::string label{key};
    std::replace_if(
        label.begin(), label.end(), [](char c) { return c == '_' || c == '.'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

double with_digits(double value, int digits) {
    std::array<char, 32> text{};
    // Both calls follow the same locale.
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return std::strtod(text.data(), nullptr);
}

void ParamRows::draw(const Param& param, std::size_t prefix_length, std::string note) {
    const RowLayout at;
    const std::size_t index = index_of(param);
    const bool for_this_run = session_.pinned(index);
    const bool unsaved = !for_this_run && param.get() != session_.saved()[index];

    ImGui::PushID(param.key.c_str());
    pin_button(param);
    const std::string reason = ImGui::IsItemVisible() ? why_dim(param.key) : "";
    const bool is_flag = param.kind == ParamKind::flag;
    if (note.empty()) note = state_note(is_flag, reason, for_this_run);

    // A dim row can still be edited, ready for when it counts.
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, ImGui::GetStyle().Alpha * (reason.empty() ? 1 : 0.5F));
    continue_row(at.label);
    ImGui::BeginGroup();
    const std::string label = row_label(param.key, prefix_length);
    const ImVec4 ink = color_of(unsaved ? Notice::Level::warning : Notice::Level::info);
    const char* star = unsaved ? " *" : "";
    // A finger needs a long track, so there the label is on it.
    const bool long_track = on_touch_screen() && !is_flag && param.kind != ParamKind::choice;
    if (!long_track) {
        row_text(label, star, at.control - row_gap - at.label, ink);
        continue_row(at.control);
    }
    const float right = at.reset - row_gap;
    if (is_flag) {
        bool on = param.get() != 0;
        if (ImGui::Checkbox("##flag", &on)) (void)session_.set(param.key, on ? 1 : 0);
        controls_.mark(param.key);
    } else if (param.kind == ParamKind::choice) {
        choice_box(param, (right - at.control) * (note.empty() ? 1 : 0.55F));
    } else {
        const std::string unit = note.empty() ? unit_note(param.info.unit, param.get()) : note;
        if (long_track) {
            slider(param, std::max(at.box - row_gap - at.label, 1.0F), "");
            label_on_track(label, star, unit, ink);
        } else {
            slider(param, std::max(at.box - row_gap - at.control, 1.0F), unit);
        }
        continue_row(at.box);
        value_box(param, at.box_width);
    }
    ImGui::PopStyleVar();
    if (is_flag || (param.kind == ParamKind::choice && !note.empty())) {
        ImGui::SameLine(0, 2 * row_gap);
        row_text(note, "", right - ImGui::GetCursorPosX(),
                 ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    }
    ImGui::EndGroup();
    help_on_hover(param, reason);
    if (!reason.empty()) controls_.mark(param.key + "/dimmed");
    continue_row(at.reset);
    reset_button(param);
    ImGui::PopID();
}

void ParamRows::draw(const Derived& derived, std::size_t prefix_length) {
    const RowLayout at;
    const ImVec4 faint = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    const double value = derived.get();
    ImGui::SetCursorPosX(at.label);
    ImGui::BeginGroup();
    row_text(row_label(derived.key, prefix_length), "", at.control - row_gap - at.label, faint);
    continue_row(at.control);
    row_text(short_number(with_digits(value, 3)) + ' ' + std::string{unit_name(derived.unit)}, "",
             at.reset - at.control, faint);
    ImGui::EndGroup();
    tooltip(derived.key + " follows from the other values.");
}

std::string ParamRows::why_dim(const std::string& key) const {
    std::string reason = reason_for ? reason_for(key) : "";
    return reason.empty() ? why_unused(session_.table(), key) : reason;
}

std::string ParamRows::short_text(const Param& param, double value) {
    return param.kind == ParamKind::real ? short_number(value) : param.format(value);
}

std::size_t ParamRows::index_of(const Param& param) const {
    return static_cast<std::size_t>(&param - session_.table().params().data());
}

std::string ParamRows::unit_note(Unit unit, double value) const {
    // A multiplication sign alone would look like a button that closes something.
    if (unit == Unit::factor) return "times";
    if ((unit != Unit::window && unit != Unit::seconds) || !std::isfinite(value))
        return std::string{unit_name(unit)};
    // Tenths count only in a short time, and a long note would not fit beside the handle.
    const double parts = value * tick_rate < 10 ? 10 : 1;
    const double ticks = unit == Unit::window ? to_ticks(value, tick_rate)
                                              : std::round(value * tick_rate * parts) / parts;
    return format_number(ticks) + (ticks == 1 ? " tick" : " ticks");
}

void ParamRows::help_on_hover(const Param& param, const std::string& reason) const {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    const Unit unit = param.info.unit;
    std::string facts = param.key + " = " + short_text(param, param.get());
    if (unit != Unit::none && unit != Unit::factor) facts.append(" ").append(unit_name(unit));
    if (unit == Unit::window || unit == Unit::seconds)
        facts += " (" + unit_note(unit, param.get()) + ')';
    facts += "\nDefault: " + short_text(param, session_.defaults()[index_of(param)]);
    if (param.kind == ParamKind::real || param.kind == ParamKind::integer) {
        facts += "\nLegal: " + format_number(param.info.legal.min) + " to " +
                 format_number(param.info.legal.max);
    }
    if (session_.pinned(index_of(param))) facts += "\nSet for this run; saved only if you edit it.";

    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
    if (!reason.empty()) wrapped_text("No effect now. " + reason, color_of(Notice::Level::warning));
    if (!param.info.help.empty()) wrapped_text(param.info.help, color_of(Notice::Level::info));
    wrapped_text(facts, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void ParamRows::pin_button(const Param& param) {
    const bool was_pinned = std::ranges::count(pinned, param.key) > 0;
    if (ImGui::InvisibleButton("##pin", {RowLayout{}.icon_width, ImGui::GetFrameHeight()})) {
        if (was_pinned)
            std::erase(pinned, param.key);
        else
            pinned.push_back(param.key);
    }
    controls_.mark(param.key + "/pin");
    const ImU32 idle = ImGui::GetColorU32(ImGuiCol_TextDisabled, ImGui::IsItemHovered() ? 1 : 0.3F);
    if (ImGui::IsItemVisible())
        draw_pin_icon(was_pinned ? ImGui::GetColorU32(ImGuiCol_CheckMark) : idle);
    tooltip(was_pinned ? "Unpin" : "Pin to the top of the list");
}

void ParamRows::slider(const Param& param, float width, const std::string& note) {
    const Range range = param.info.slider;
    double value = param.get();
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &range.min, &range.max, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        // A step is at least a pixel, so the mouse can reach every round number.
        const double travel = std::max(width - ImGui::GetStyle().GrabMinSize - 4, 1.0F);
        if (value > range.min && value < range.max)
            value = round_to_step(value, (range.max - range.min) / travel);
        if (param.kind == ParamKind::integer) value = std::round(value) + 0.0;
        value = std::min(std::max(value, range.min), range.max);
        (void)session_.set(param.key, value, TuningSession::Edit::drag);
    }
    if (ImGui::IsItemDeactivated()) session_.end_drag();
    if (!ImGui::IsItemVisible()) return;
    controls_.mark(param.key);
    if (const auto ranges = ranges_of ? ranges_of(param.key) : std::nullopt)
        shade_track(*ranges, range);
    note_on_track(note, (param.get() - range.min) / (range.max - range.min));
}

void ParamRows::value_box(const Param& param, float width) {
    std::array<char, 64> text{};
    short_text(param, param.get()).copy(text.data(), text.size() - 1);
    const ImGuiID id = ImGui::GetID("##value");
    ImGui::SetNextItemWidth(width);
    const bool edited =
        ImGui::InputText("##value", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll);
    if (edited || ImGui::IsItemActive()) typed_[id] = text.data();
    // Escape brings back the short text, which must not replace the exact value.
    if (ImGui::IsItemDeactivatedAfterEdit() && !escape_pressed())
        (void)session_.set_text(param.key, typed_[id]);
    if (ImGui::IsItemDeactivated()) typed_.erase(id);
    controls_.mark(param.key + "/value");
}

void ParamRows::choice_box(const Param& param, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::IsRectVisible({width, ImGui::GetFrameHeight()})) {
        controls_.mark(param.key,
                       {corner.x, corner.y, corner.x + width, corner.y + ImGui::GetFrameHeight()});
    }
    ImGui::SetNextItemWidth(std::max(width, 1.0F));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);  // An open list is never dim.
    if (ImGui::BeginCombo("##choice", param.format(param.get()).c_str())) {
        double index = 0;
        for (const std::string_view choice : param.choices) {
            const std::string name{choice};
            if (ImGui::Selectable(name.c_str(), index == param.get()))
                (void)session_.set(param.key, index);
            controls_.mark(param.key + '=' + name);
            ++index;
        }
        ImGui::EndCombo();
    }
    ImGui::PopStyleVar();
}

void ParamRows::reset_button(const Param& param) {
    const double saved = session_.saved()[index_of(param)];
    const bool to_saved = param.get() != saved;
    const double target = to_saved ? saved : session_.defaults()[index_of(param)];
    const ImVec2 size{RowLayout{}.icon_width, ImGui::GetFrameHeight()};
    if (param.get() == target) {
        ImGui::Dummy(size);
        return;
    }
    if (ImGui::InvisibleButton("##reset", size)) (void)session_.set(param.key, target);
    draw_reset_icon(
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_CheckMark : ImGuiCol_Text));
    controls_.mark(param.key + "/reset");
    tooltip((to_saved ? "Back to the saved " : "Back to the default ") + short_text(param, target));
}

}  // namespace hangtime::detail
