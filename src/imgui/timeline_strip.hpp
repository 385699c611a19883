#pragma once

#include <optional>

#include "imgui/timeline_lanes.hpp"
#include "imgui/widgets.hpp"

namespace hangtime::detail {

/// The timeline's buttons, and what the mouse does on its ruler and lanes.
class TimelineStrip {
public:
    void draw(Timeline& timeline, Landmarks& marks);

private:
    void toolbar(Timeline& timeline, Landmarks& marks);
    void work_ruler(Timeline& timeline, Landmarks& marks, float top);
    void work_lanes(Timeline& timeline);
    void zoom(const Timeline& timeline, double factor, double about);
    void scroll(const Timeline& timeline);
    Ticks tick_at_mouse() const;

    double seconds_shown_ = 8;
    TickScale scale_;
    std::optional<Ticks> followed_;  ///< The playhead that was last brought into view.
    Ticks anchor_ = 0;               ///< The end of the stretch that a drag leaves in place.
};

}  // namespace hangtime::detail
