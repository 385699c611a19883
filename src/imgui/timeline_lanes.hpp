#pragma once

// Paints the timeline's ruler and lanes. The panel handles the mouse.

#include <imgui.h>

#include <hangtime/imgui/timeline_panel.hpp>

namespace hangtime::detail {

/// Middle tones, which show on a dark theme and on a light one.
namespace tint {

inline constexpr ImU32 right = IM_COL32(132, 148, 178, 255);
inline constexpr ImU32 left = IM_COL32(176, 140, 172, 255);
inline constexpr ImU32 button = IM_COL32(166, 134, 232, 255);
inline constexpr ImU32 jump = IM_COL32(240, 132, 96, 255);
inline constexpr ImU32 ground = IM_COL32(98, 178, 118, 255);
inline constexpr ImU32 coyote = IM_COL32(242, 190, 66, 255);
inline constexpr ImU32 buffer = IM_COL32(84, 176, 240, 255);
inline constexpr ImU32 miss = IM_COL32(244, 88, 100, 255);

constexpr ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

}  // namespace tint

/// Where ticks fall on the screen. A tick's cell ends at its own x, where its state is.
struct TickScale {
    float left = 0;
    float right = 1;
    double first = 0;  ///< The tick at `left`.
    double span = 1;   ///< Ticks from `left` to `right`.

    float x_of(double tick) const {
        return left + static_cast<float>((tick - first) / span) * (right - left);
    }
    double tick_at(float x) const {
        return first + span * static_cast<double>((x - left) / (right - left));
    }
};

/// The ruler is one row, and each lane another.
inline constexpr int lane_count = 5;
float row_height();
float lane_label_width();

/// Paints the ruler, the lanes, their labels to the left, the stretch and the playhead.
void paint_lanes(const Timeline& timeline, const TickScale& scale, float top);

/// What the lanes' marks mean, in a row from `top` down, as far as they fit.
void draw_lane_legend(const TickScale& scale, float top);

/// The tooltip for one tick.
std::string describe_tick(const Timeline& timeline, Ticks tick);

}  // namespace hangtime::detail
