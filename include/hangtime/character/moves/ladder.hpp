#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// Up or down, over a ladder. Speeds are in tiles/s.
struct LadderParams {
    bool enabled = true;
    double speed = 5;
    double side_speed = 3;
};

void describe(ParamTable& table, LadderParams& ladder);

}  // namespace hangtime
