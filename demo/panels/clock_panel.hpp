#pragma once

#include <hangtime/time/fixed_step.hpp>

#include "platform/frame_limiter.hpp"

namespace demo {

/// Frame rate, pause, single step and slow motion.
void draw_clock_panel(hangtime::FixedStep& clock, FrameRate& frame_rate);

}  // namespace demo
