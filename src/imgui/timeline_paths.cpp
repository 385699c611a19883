#include <algorithm>

#include <hangtime/imgui/timeline_panel.hpp>

#include "imgui/timeline_colours.hpp"

namespace hangtime::imgui {
namespace {

/// Keeps both paths well inside the 65,536 vertices that ImGui's default indices reach.
constexpr Ticks most_marks = 600;

struct PathPen {
    const Moment& (Timeline::*source)(Ticks) const;
    ImU32 colour;
    float radius;
};

void draw_path(ImDrawList& list, const Timeline& timeline,
               const std::function<ImVec2(Vec2)>& to_screen, const PathPen& pen) {
    const auto [first, last] = timeline.stretch();
    const Ticks stride = std::max((last - first + most_marks - 1) / most_marks, 1);
    // A dark rim keeps the marks clear of any backdrop.
    const ImU32 rim = IM_COL32(16, 18, 28, 170);
    ImVec2 before;
    bool joined = false;
    for (Ticks tick = first; tick <= last; ++tick) {
        const Moment& moment = (timeline.*pen.source)(tick);
        if (moment.has(Event::respawn)) joined = false;
        if ((tick - first) % stride != 0 && tick != last) continue;
        const ImVec2 at = to_screen(moment.feet);
        if (joined && at.x == before.x && at.y == before.y) continue;
        if (joined) list.AddLine(before, at, detail::tint::faded(pen.colour, 130));
        list.AddCircleFilled(at, pen.radius + 1, rim, 6);
        list.AddCircleFilled(at, pen.radius, pen.colour, 6);
        before = at;
        joined = true;
    }
    const ImVec2 now = to_screen((timeline.*pen.source)(timeline.playhead()).feet);
    list.AddCircle(now, pen.radius + 4, pen.colour, 16, 2);
}

}  // namespace

void draw_paths(ImDrawList& list, const Timeline& timeline,
                const std::function<ImVec2(Vec2)>& to_screen) {
    if (timeline.live()) return;
    constexpr ImU32 as_played = IM_COL32(236, 240, 250, 255);
    draw_path(list, timeline, to_screen, {&Timeline::played, as_played, 2});
    if (timeline.retuned())
        draw_path(list, timeline, to_screen, {&Timeline::moment, detail::tint::coyote, 2.6F});
}

}  // namespace hangtime::imgui
