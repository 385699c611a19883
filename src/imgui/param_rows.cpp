#include "imgui/param_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime::detail {
namespace {

/// Rounds to the power of ten that cuts `span` into 100 to 1000 steps, so that it reads well.
double round_within(double value, double span) {
    if (!std::isfinite(value) || !(span > 1e-12)) return value;
    double scale = 1;
    while (span * scale < 100) scale *= 10;
    return std::round(value * scale) / scale + 0.0;
}

/// An arrow that turns back on itself, over the last item. ImGui's own font has none.
void draw_reset_icon() {
    const ImVec2 min = ImGui::GetItemRectMin();
    const float size = ImGui::GetItemRectSize().y;
    const ImVec2 centre{min.x + size / 2, min.y + size / 2 + 0.5F};
    const float radius = size / 4;
    const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(centre, radius, -1.57F, 3.0F, 16);
    list.PathStroke(colour);
    const float top = centre.y - radius;
    const float head = radius * 0.7F;
    list.AddTriangleFilled({centre.x - radius, top}, {centre.x, top - head}, {centre.x, top + head},
                           colour);
}

}  // namespace

std::string label_for(std::string_view key) {
    std::string label{key};
    std::replace_if(
        label.begin(), label.end(), [](char c) { return c == '_' || c == '.'; }, ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

void ParamRows::draw(const Param& param, std::size_t known) {
    const std::size_t index = index_of(param);
    const bool pinned = session_.pinned(index);
    const bool unsaved = !pinned && param.get() != session_.saved()[index];
    const auto draw_label = [&] {
        wrapped_text(label_for(param.key.substr(known)) + (pinned ? " (pinned)" : "") +
                         (unsaved ? " *" : ""),
                     colour_of(unsaved ? Notice::Level::warning : Notice::Level::info));
        if (ImGui::IsItemHovered()) tooltip(help_for(param));
    };
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - gap;
    const float reset_x = ImGui::GetCursorPosX() + width + gap;

    ImGui::PushID(param.key.c_str());
    if (param.kind == ParamKind::flag) {
        bool on = param.get() != 0;
        if (ImGui::Checkbox("##flag", &on)) (void)session_.set(param.key, on ? 1 : 0);
        landmarks_.mark(param.key);
        ImGui::SameLine(0, gap);
        draw_label();
    } else if (param.kind == ParamKind::choice) {
        draw_label();
        choice_box(param, width);
    } else {
        draw_label();
        // A multiplication sign alone would look like a button that closes something.
        const Unit unit = param.info.unit;
        note_at_right(unit == Unit::factor ? "factor" : unit_note(unit, param.get()));
        const float box = ImGui::CalcTextSize("0000000").x + 2 * ImGui::GetStyle().FramePadding.x;
        slider(param, std::max(width - box - gap, 1.0F));
        ImGui::SameLine(0, gap);
        value_box(param, box);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(reset_x);
    reset_button(param);
    ImGui::PopID();
}

void ParamRows::draw(const Derived& derived, std::size_t known) const {
    const double value = derived.get();
    wrapped_text(label_for(derived.key.substr(known)),
                 ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    const std::string unit = unit_note(derived.unit, value);
    note_at_right(format_number(round_within(value, std::abs(value))) + (unit.empty() ? "" : " ") +
                  unit);
}

std::size_t ParamRows::index_of(const Param& param) const {
    return static_cast<std::size_t>(&param - session_.table().params().data());
}

std::string ParamRows::unit_note(Unit unit, double value) const {
    std::string note{unit_name(unit)};
    if ((unit != Unit::window && unit != Unit::seconds) || !std::isfinite(value)) return note;
    const double frames = unit == Unit::window ? to_ticks(value, tick_rate_)
                                               : std::round(value * tick_rate_ * 10) / 10;
    return note + " (" + format_number(frames) + (frames == 1 ? " frame)" : " frames)");
}

std::string ParamRows::help_for(const Param& param) const {
    std::string help{param.info.help};
    help += (help.empty() ? "" : "\n\n") + param.key;
    help += "\nDefault: " + param.format(session_.defaults()[index_of(param)]);
    if (param.kind == ParamKind::real || param.kind == ParamKind::integer) {
        help += "\nLegal: " + format_number(param.info.legal.min) + " to " +
                format_number(param.info.legal.max);
    }
    if (session_.pinned(index_of(param))) help += "\nSet for this run; saved only if you edit it.";
    return help;
}

void ParamRows::slider(const Param& param, float width) {
    const Range range = param.info.slider;
    double value = param.get();
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &range.min, &range.max, "",
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        value = param.kind == ParamKind::integer ? std::round(value) + 0.0
                                                 : round_within(value, range.max - range.min);
        value = std::min(std::max(value, range.min), range.max);
        (void)session_.set(param.key, value, TuningSession::Edit::drag);
    }
    if (ImGui::IsItemDeactivated()) session_.end_drag();
    landmarks_.mark(param.key);
    if (ImGui::IsItemHovered()) tooltip(help_for(param));
}

void ParamRows::value_box(const Param& param, float width) {
    std::array<char, 64> text{};
    param.format(param.get()).copy(text.data(), text.size() - 1);
    const ImGuiID id = ImGui::GetID("##value");
    ImGui::SetNextItemWidth(width);
    const bool edited =
        ImGui::InputText("##value", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll);
    if (edited || ImGui::IsItemActive()) typed_[id] = text.data();
    if (ImGui::IsItemDeactivatedAfterEdit()) (void)session_.set_text(param.key, typed_[id]);
    if (ImGui::IsItemDeactivated()) typed_.erase(id);
    landmarks_.mark(param.key + "/value");
}

void ParamRows::choice_box(const Param& param, float width) {
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##choice", param.format(param.get()).c_str())) {
        landmarks_.mark(param.key);
        if (ImGui::IsItemHovered()) tooltip(help_for(param));
        return;
    }
    double place = 0;
    for (const std::string_view choice : param.choices) {
        const std::string name{choice};
        if (ImGui::Selectable(name.c_str(), place == param.get())) {
            (void)session_.set(param.key, place);
        }
        landmarks_.mark(param.key + '=' + name);
        ++place;
    }
    ImGui::EndCombo();
}

void ParamRows::reset_button(const Param& param) {
    const double saved = session_.saved()[index_of(param)];
    const bool to_saved = param.get() != saved;
    const double target = to_saved ? saved : session_.defaults()[index_of(param)];
    const ImVec2 size{ImGui::GetFrameHeight(), ImGui::GetFrameHeight()};
    if (param.get() == target) {
        ImGui::Dummy(size);
        return;
    }
    if (ImGui::Button("##reset", size)) (void)session_.set(param.key, target);
    draw_reset_icon();
    landmarks_.mark(param.key + "/reset");
    tooltip((to_saved ? "Back to the saved " : "Back to the default ") + param.format(target));
}

}  // namespace hangtime::detail
