#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// Holding down on the ground. The body stands up again only where there is room.
struct CrouchParams {
    bool enabled = false;
    double height_multiplier = 0.5;  ///< Share of the body's height.
    double speed_multiplier = 0.4;   ///< Share of the top speed.
};

void describe(ParamTable& table, CrouchParams& crouch);

}  // namespace hangtime
