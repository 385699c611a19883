#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// Catching a ledge while falling against a wall. Up pulls up, jump jumps, and down or away lets
/// go.
struct LedgeGrabParams {
    bool enabled = false;
    double reach = 0.3;     ///< Tiles above or below the head at which a ledge is caught.
    double pull_speed = 6;  ///< Tiles/s.
};

void describe(ParamTable& table, LedgeGrabParams& ledge_grab);

struct LedgeGrabState {
    bool pulling_up = false;
};

}  // namespace hangtime
