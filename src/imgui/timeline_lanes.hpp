#pragma once

#include <hangtime/imgui/timeline_panel.hpp>

namespace hangtime::detail {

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

/// What the lanes' colours mean, on the current line, as far as `room` pixels allow.
void draw_lane_legend(float room);

/// All that is known of one tick, in words.
std::string describe_tick(const Timeline& timeline, Ticks tick);

}  // namespace hangtime::detail
