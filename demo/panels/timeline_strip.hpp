#pragma once

#include <hangtime/base/geometry.hpp>
#include <hangtime/imgui/timeline_panel.hpp>

namespace demo {

/// The library's timeline, along the bottom of `screen`. Returns the rest of the screen.
hangtime::Box draw_timeline_strip(hangtime::imgui::TimelinePanel& panel,
                                  const hangtime::Box& screen);

}  // namespace demo
