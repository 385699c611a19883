#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include <imgui.h>

#include <hangtime/analysis/timeline.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

namespace hangtime::imgui {

/// Dear ImGui controls for a `Timeline`, which must outlive the panel. They move its playhead, and
/// so change the game's state: draw them between ticks.
class HANGTIME_API TimelinePanel {
public:
    explicit TimelinePanel(Timeline& timeline);
    TimelinePanel(TimelinePanel&& other) noexcept;
    TimelinePanel& operator=(TimelinePanel&& other) noexcept;
    ~TimelinePanel();

    /// The buttons and the lanes, across the current ImGui window.
    void draw_strip();
    /// In pixels, in the present font and style, without the window's padding.
    static float strip_height();

    /// "Why did I not jump?": the latest six presses and the tally, in the current ImGui window.
    void draw_verdicts();

    /// Where a control was in the last frame, for tests and tutorials. `name` is "Pause", "Resume",
    /// "Back", "Forward", "Loop", "Zoom in", "Zoom out", "Ruler", "Lanes", a handle ("First",
    /// "Last"), or a press by its tick ("Press 120").
    std::optional<ScreenRect> rect_of(std::string_view name) const;

private:
    class View;
    std::unique_ptr<View> view_;
};

/// Draws the hero's path through the stretch with a mark for each tick, and after a re-run the old
/// path under it; nothing in live play. A stretch of over 600 ticks gets evenly spaced marks.
/// `to_screen` converts tiles to ImGui's coordinates.
/// With the game's `atlas`, `to_screen` is given points of the world, and not of their rooms.
HANGTIME_API void draw_paths(ImDrawList& list, const Timeline& timeline,
                             const std::function<ImVec2(Vec2)>& to_screen,
                             const Atlas* atlas = nullptr);

}  // namespace hangtime::imgui
