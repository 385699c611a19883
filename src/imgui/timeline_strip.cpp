#include "imgui/timeline_strip.hpp"

#include <algorithm>
#include <cmath>
#include <string>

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

void step_button(Timeline& timeline, Landmarks& marks, const char* name, Ticks by) {
    ImGui::SameLine(0, 3);
    ImGui::ArrowButton(name, by < 0 ? ImGuiDir_Left : ImGuiDir_Right);
    marks.mark(name);
    const ImGuiIO& io = ImGui::GetIO();
    const bool held = ImGui::IsItemActive() && io.MouseDownDuration[0] > io.KeyRepeatDelay &&
                      ImGui::IsMouseClicked(ImGuiMouseButton_Left, true);
    if (ImGui::IsItemActivated() || held) go_to(timeline, timeline.playhead() + by);
    tooltip(by < 0 ? "One tick back. Hold to repeat" : "One tick forward. Hold to repeat");
}

}  // namespace

void TimelineStrip::draw(Timeline& timeline, Landmarks& marks) {
    toolbar(timeline, marks);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float row = row_height();
    scale_.left = corner.x + lane_label_width();
    scale_.right = std::max(corner.x + ImGui::GetContentRegionAvail().x - 4, scale_.left + row);
    scroll(timeline);

    const float width = scale_.right - scale_.left + 8;  // with room for a handle at either end
    ImGui::SetCursorScreenPos({scale_.left - 4, corner.y});
    ImGui::BeginDisabled(!timeline.refusal().empty());
    ImGui::InvisibleButton("Ruler", {width, row});
    marks.mark("Ruler", {scale_.left, corner.y, scale_.right, corner.y + row});
    work_ruler(timeline, marks, corner.y);
    ImGui::EndDisabled();

    ImGui::SetCursorScreenPos({scale_.left - 4, corner.y + row});
    ImGui::InvisibleButton("Lanes", {width, row * lane_count},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    marks.mark("Lanes", {scale_.left, corner.y + row, scale_.right, ImGui::GetItemRectMax().y});
    work_lanes(timeline);

    scroll(timeline);
    paint_lanes(timeline, scale_, corner.y);
}

void TimelineStrip::toolbar(Timeline& timeline, Landmarks& marks) {
    const float wide = ImGui::CalcTextSize("Resume").x + 3 * ImGui::GetStyle().FramePadding.x;
    ImGui::BeginDisabled(!timeline.refusal().empty());
    if (timeline.live()) {
        if (marks.button("Pause", true, wide)) go_to(timeline, timeline.playhead());
        tooltip("Stop, to look back and try other numbers");
    } else {
        if (marks.button("Resume", true, wide)) timeline.resume();
        tooltip("Play on from the playhead. What came after it is forgotten");
    }
    step_button(timeline, marks, "Back", -1);
    step_button(timeline, marks, "Forward", 1);
    ImGui::SameLine();
    bool looping = timeline.mode() == Timeline::Mode::looping;
    if (ImGui::Checkbox("Loop", &looping))
        static_cast<void>(looping ? timeline.loop() : timeline.seek(timeline.playhead()));
    marks.mark("Loop");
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
    // The legend keeps its place while the status changes.
    const float legend_x = std::max(ImGui::GetItemRectMax().x, zoom_x - ImGui::GetFontSize() * 22);
    ImGui::SameLine(0, legend_x - ImGui::GetItemRectMax().x);
    ImGui::Dummy({0, 0});
    draw_lane_legend(zoom_x - legend_x);
    ImGui::PopClipRect();

    ImGui::SameLine();
    ImGui::SetCursorScreenPos({zoom_x, at.y});
    if (ImGui::Button("-", {square, 0})) zoom(timeline, 2, timeline.playhead());
    marks.mark("Zoom out");
    tooltip("Show more time. The wheel zooms too");
    ImGui::SameLine(0, 3);
    if (ImGui::Button("+", {square, 0})) zoom(timeline, 0.5, timeline.playhead());
    marks.mark("Zoom in");
    tooltip("Show less time. Drag with the right button to scroll");
}

void TimelineStrip::work_ruler(Timeline& timeline, Landmarks& marks, float top) {
    const Stretch stretch = timeline.stretch();
    const float reach = row_height() / 2;
    std::optional<Ticks> other_end;
    const auto handle = [&](const char* name, Ticks end, Ticks other) {
        const float x = scale_.x_of(end);
        if (timeline.live() || x < scale_.left - 1 || x > scale_.right + 1) return;
        marks.mark(name, {x - reach, top, x + reach, top + 2 * reach});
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

void TimelineStrip::work_lanes(Timeline& timeline) {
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
