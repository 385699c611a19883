#include "imgui/verdict_list.hpp"

#include <algorithm>
#include <string>

#include "imgui/timeline_colours.hpp"

namespace hangtime::detail {
namespace {

constexpr int verdicts_listed = 6;

ImU32 verdict_colour(const PressVerdict& verdict) {
    if (verdict.outcome == PressOutcome::saved_by_coyote) return tint::coyote;
    if (verdict.outcome == PressOutcome::saved_by_buffer) return tint::buffer;
    return verdict.worked() ? tint::ground : tint::miss;
}

/// Brings the stretch along, so that a slider then re-runs this press. The tooltip gives a refusal.
void go_to_press(Timeline& timeline, Ticks tick) {
    if (!timeline.seek(tick)) return;
    const Ticks margin = 2 * timeline.tick_rate();
    if (tick <= timeline.stretch().first || tick > timeline.stretch().last)
        timeline.choose({tick - margin, tick + margin}).value();
}

void verdict_row(Timeline& timeline, Landmarks& marks, const PressVerdict& verdict) {
    const std::string text = to_string(verdict);
    const auto& played = timeline.played(verdict.tick).verdict;
    const std::string was =
        played && to_string(*played) != text ? "was: " + to_string(*played) : "";

    const float size = ImGui::GetFontSize();
    const float indent = size * 1.1F;
    const float wrap = std::max(ImGui::GetContentRegionAvail().x - indent, size);
    const auto height_of = [&](const std::string& lines) {
        return lines.empty() ? 0 : ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap).y;
    };
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(verdict.tick);
    const bool here = !timeline.live() && timeline.playhead() == verdict.tick;
    if (ImGui::Selectable("##press", here, 0, {0, height_of(text) + height_of(was)}))
        go_to_press(timeline, verdict.tick);
    ImGui::PopID();
    marks.mark("Press " + std::to_string(verdict.tick));
    tooltip("Tick " + std::to_string(verdict.tick) + ". " +
            (timeline.refusal().empty() ? "Click to go back to it" : timeline.refusal()));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled({at.x + size * 0.4F, at.y + size * 0.55F}, size * 0.27F,
                         verdict_colour(verdict));
    list.AddText(nullptr, 0, {at.x + indent, at.y}, ImGui::GetColorU32(ImGuiCol_Text), text.c_str(),
                 nullptr, wrap);
    list.AddText(nullptr, 0, {at.x + indent, at.y + height_of(text)},
                 ImGui::GetColorU32(ImGuiCol_TextDisabled), was.c_str(), nullptr, wrap);
}

}  // namespace

void draw_verdict_list(Timeline& timeline, Landmarks& marks) {
    const ImVec4 dim = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    int listed = 0;
    for (Ticks tick = timeline.kept().last;
         tick >= timeline.kept().first && listed < verdicts_listed; --tick) {
        const auto& verdict = timeline.moment(tick).verdict;
        if (!verdict) continue;
        verdict_row(timeline, marks, *verdict);
        ++listed;
    }
    if (listed == 0) {
        wrapped_text("Each press of jump is listed here, with what became of it.", dim);
        return;
    }
    ImGui::Separator();
    for (const std::string& line : summarize(timeline.tally(), timeline.tick_rate()))
        wrapped_text(line, dim);
}

}  // namespace hangtime::detail
