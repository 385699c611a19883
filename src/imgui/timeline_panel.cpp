// The timeline panel: the strip's buttons and mouse handling, and the list of presses.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include <hangtime/imgui/timeline_panel.hpp>

#include "imgui/timeline_lanes.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::detail {
namespace {

/// A refusal needs no handling here: the strip is disabled while there is one, and shows it.
void go_to(Timeline& timeline, Ticks tick) {
    static_cast<void>(timeline.seek(tick));
}

std::string strip_status(const Timeline& timeline) {
    if (!timeline.refusal().empty()) return timeline.refusal();
    if (timeline.live()) return "Click the lanes to go back";
    return "Tick " + std::to_string(timeline.playhead()) +
           (timeline.retuned() ? ", re-run with the same inputs" : ". Move a slider to re-run");
}

void step_button(Timeline& timeline, ControlRects& controls, const char* name, Ticks by) {
    ImGui::SameLine(0, 3);
    ImGui::ArrowButton(name, by < 0 ? ImGuiDir_Left : ImGuiDir_Right);
    controls.mark(name);
    const ImGuiIO& io = ImGui::GetIO();
    const bool held = ImGui::IsItemActive() && io.MouseDownDuration[0] > io.KeyRepeatDelay &&
                      ImGui::IsMouseClicked(ImGuiMouseButton_Left, true);
    if (ImGui::IsItemActivated() || held) go_to(timeline, timeline.playhead() + by);
    tooltip(by < 0 ? "One tick back. Hold to repeat" : "One tick forward. Hold to repeat");
}

constexpr int verdicts_listed = 6;

ImU32 verdict_color(const PressVerdict& verdict) {
    if (verdict.outcome == PressOutcome::saved_by_coyote) return tint::coyote;
    if (verdict.outcome == PressOutcome::saved_by_buffer) return tint::buffer;
    return verdict.worked() ? tint::ground : tint::miss;
}

/// Also moves the stretch, so that a slider then re-runs this press. A refusal shows in the row's
/// tooltip.
void go_to_press(Timeline& timeline, Ticks tick) {
    if (!timeline.seek(tick)) return;
    const Ticks margin = 2 * timeline.tick_rate();
    if (tick <= timeline.stretch().first || tick > timeline.stretch().last)
        timeline.choose({tick - margin, tick + margin}).value();
}

void verdict_row(Timeline& timeline, ControlRects& controls, const PressVerdict& verdict) {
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
    controls.mark("Press " + std::to_string(verdict.tick));
    tooltip("Tick " + std::to_string(verdict.tick) + ". " +
            (timeline.refusal().empty() ? "Click to go back to it" : timeline.refusal()));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled({at.x + size * 0.4F, at.y + size * 0.55F}, size * 0.27F,
                         verdict_color(verdict));
    list.AddText(nullptr, 0, {at.x + indent, at.y}, ImGui::GetColorU32(ImGuiCol_Text), text.c_str(),
                 nullptr, wrap);
    list.AddText(nullptr, 0, {at.x + indent, at.y + height_of(text)},
                 ImGui::GetColorU32(ImGuiCol_TextDisabled), was.c_str(), nullptr, wrap);
}

/// The latest presses of jump, each a link to its tick, and their tally.
void draw_verdict_list(Timeline& timeline, ControlRects& controls) {
    const ImVec4 dim = ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
    int listed = 0;
    for (Ticks tick = timeline.kept().last;
         tick >= timeline.kept().first && listed < verdicts_listed; --tick) {
        const auto& verdict = timeline.moment(tick).verdict;
        if (!verdict) continue;
        verdict_row(timeline, controls, *verdict);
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

}  // namespace

/// The timeline's buttons, and what the mouse does on its ruler and lanes.
class TimelineStrip {
public:
    void draw(Timeline& timeline, ControlRects& controls);

private:
    void toolbar(Timeline& timeline, ControlRects& controls);
    void handle_ruler_mouse(Timeline& timeline, ControlRects& controls, float top);
    void handle_lanes_mouse(Timeline& timeline);
    void zoom(const Timeline& timeline, double factor, double about);
    void scroll(const Timeline& timeline);
    Ticks tick_at_mouse() const;

    double seconds_shown_ = 8;
    TickScale scale_;
    std::optional<Ticks> followed_;  ///< The playhead that was last brought into view.
    Ticks anchor_ = 0;               ///< The end of the stretch that a drag leaves in place.
};

void TimelineStrip::draw(Timeline& timeline, ControlRects& controls) {
    toolbar(timeline, controls);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float row = row_height();
    scale_.left = corner.x + lane_label_width();
    scale_.right = std::max(corner.x + ImGui::GetContentRegionAvail().x - 4, scale_.left + row);
    scroll(timeline);

    const float width = scale_.right - scale_.left + 8;  // with room for a handle at either end
    ImGui::SetCursorScreenPos({scale_.left - 4, corner.y});
    ImGui::BeginDisabled(!timeline.refusal().empty());
    ImGui::InvisibleButton("Ruler", {width, row});
    controls.mark("Ruler", {scale_.left, corner.y, scale_.right, corner.y + row});
    handle_ruler_mouse(timeline, controls, corner.y);
    ImGui::EndDisabled();

    ImGui::SetCursorScreenPos({scale_.left - 4, corner.y + row});
    ImGui::InvisibleButton("Lanes", {width, row * lane_count},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    controls.mark("Lanes", {scale_.left, corner.y + row, scale_.right, ImGui::GetItemRectMax().y});
    handle_lanes_mouse(timeline);
    const float legend = corner.y + row * (1 + lane_count);
    draw_lane_legend(scale_, legend + 2);
    controls.mark("Legend", {corner.x, legend, scale_.right, legend + row});

    scroll(timeline);
    paint_lanes(timeline, scale_, corner.y);
}

void TimelineStrip::toolbar(Timeline& timeline, ControlRects& controls) {
    const float wide = ImGui::CalcTextSize("Resume").x + 3 * ImGui::GetStyle().FramePadding.x;
    ImGui::BeginDisabled(!timeline.refusal().empty());
    if (timeline.live()) {
        if (controls.button("Pause", true, wide)) go_to(timeline, timeline.playhead());
        tooltip("Stop, to look back and try other numbers");
    } else {
        if (controls.button("Resume", true, wide)) timeline.resume();
        tooltip("Play on from the playhead. What came after it is forgotten");
    }
    step_button(timeline, controls, "Back", -1);
    step_button(timeline, controls, "Forward", 1);
    ImGui::SameLine();
    bool looping = timeline.mode() == Timeline::Mode::looping;
    if (ImGui::Checkbox("Loop", &looping))
        static_cast<void>(looping ? timeline.loop() : timeline.seek(timeline.playhead()));
    controls.mark("Loop");
    tooltip("Play the stretch over and over");
    ImGui::EndDisabled();

    const float square = ImGui::GetFrameHeight();
    ImGui::SameLine(0, square);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float zoom_x = std::max(at.x, at.x + ImGui::GetContentRegionAvail().x - 2 * square - 3);
    const std::string status = strip_status(timeline);
    ImGui::PushClipRect(at, {zoom_x, at.y + square}, true);
    ImGui::TextUnformatted(status.c_str());
    tooltip(timeline.refusal());
    ImGui::PopClipRect();

    ImGui::SameLine();
    ImGui::SetCursorScreenPos({zoom_x, at.y});
    if (ImGui::Button("-", {square, 0})) zoom(timeline, 2, timeline.playhead());
    controls.mark("Zoom out");
    tooltip("Show more time. The wheel zooms too");
    ImGui::SameLine(0, 3);
    if (ImGui::Button("+", {square, 0})) zoom(timeline, 0.5, timeline.playhead());
    controls.mark("Zoom in");
    tooltip("Show less time. Drag with the right button to scroll");
}

void TimelineStrip::handle_ruler_mouse(Timeline& timeline, ControlRects& controls, float top) {
    const Stretch stretch = timeline.stretch();
    const float reach = row_height() / 2;
    std::optional<Ticks> other_end;
    const auto handle = [&](const char* name, Ticks end, Ticks other) {
        const float x = scale_.x_of(end);
        if (timeline.live() || x < scale_.left - 1 || x > scale_.right + 1) return;
        controls.mark(name, {x - reach, top, x + reach, top + 2 * reach});
        if (std::abs(ImGui::GetMousePos().x - x) <= reach) other_end = other;
    };
    handle("First", stretch.first, stretch.last);
    handle("Last", stretch.last, stretch.first);

    if (other_end && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    tooltip("Drag to choose the stretch that is looped, and re-run when a slider moves");
    if (ImGui::IsItemActivated()) {
        anchor_ = other_end.value_or(tick_at_mouse());
        if (!other_end) go_to(timeline, anchor_);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
        static_cast<void>(timeline.choose({anchor_, tick_at_mouse()}));
}

void TimelineStrip::handle_lanes_mouse(Timeline& timeline) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive()) {
        if (ImGui::IsMouseDown(ImGuiMouseButton_Left))
            go_to(timeline, tick_at_mouse());
        else
            scale_.first = scale_.tick_at(scale_.left - io.MouseDelta.x);
    } else if (ImGui::IsItemHovered()) {
        const double under = scale_.tick_at(io.MousePos.x);
        if (io.MouseWheel != 0) zoom(timeline, std::pow(0.8, io.MouseWheel), under);
        const auto tick = static_cast<Ticks>(std::ceil(under));
        if (tick >= timeline.kept().first && tick <= timeline.kept().last)
            tooltip(describe_tick(timeline, tick));
    }
}

void TimelineStrip::zoom(const Timeline& timeline, double factor, double about) {
    const double rate = timeline.tick_rate();
    const double longest = std::max(8.0, (timeline.kept().last - timeline.kept().first) / rate);
    seconds_shown_ = std::clamp(seconds_shown_ * factor, 20 / rate, longest);
    const double span = seconds_shown_ * rate;
    scale_.first = about - (about - scale_.first) * span / scale_.span;
    scale_.span = span;
}

void TimelineStrip::scroll(const Timeline& timeline) {
    scale_.span = seconds_shown_ * timeline.tick_rate();
    const double playhead = timeline.playhead();
    if (timeline.live() || followed_ != timeline.playhead())
        scale_.first = std::clamp(scale_.first, playhead - scale_.span, playhead);
    followed_ = timeline.playhead();
    const double earliest = timeline.kept().first;
    scale_.first =
        std::clamp(scale_.first, earliest, std::max(earliest, timeline.kept().last - scale_.span));
}

Ticks TimelineStrip::tick_at_mouse() const {
    // A little past either end, so that a drag there scrolls at a pace that can be followed.
    const float x = std::clamp(ImGui::GetMousePos().x, scale_.left - 12, scale_.right + 12);
    return static_cast<Ticks>(std::lround(scale_.tick_at(x)));
}

}  // namespace hangtime::detail

namespace hangtime::imgui {

class TimelinePanel::View {
public:
    explicit View(Timeline& shown) : timeline{shown} {}

    Timeline& timeline;
    detail::TimelineStrip strip;
    detail::ControlRects strip_controls;
    detail::ControlRects verdict_controls;
};

TimelinePanel::TimelinePanel(Timeline& timeline) : view_{std::make_unique<View>(timeline)} {}
TimelinePanel::TimelinePanel(TimelinePanel&& other) noexcept = default;
TimelinePanel& TimelinePanel::operator=(TimelinePanel&& other) noexcept = default;
TimelinePanel::~TimelinePanel() = default;

void TimelinePanel::draw_strip() {
    view_->strip_controls.clear();
    ImGui::PushID(view_.get());
    view_->strip.draw(view_->timeline, view_->strip_controls);
    ImGui::PopID();
}

float TimelinePanel::strip_height() {
    return ImGui::GetFrameHeightWithSpacing() + detail::row_height() * (2 + detail::lane_count);
}

void TimelinePanel::draw_verdicts() {
    view_->verdict_controls.clear();
    ImGui::PushID(view_.get());
    detail::draw_verdict_list(view_->timeline, view_->verdict_controls);
    ImGui::PopID();
}

std::optional<ScreenRect> TimelinePanel::rect_of(std::string_view name) const {
    const auto rect = view_->strip_controls.find(name);
    return rect ? rect : view_->verdict_controls.find(name);
}

}  // namespace hangtime::imgui
