#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

struct CameraParams {
    double follow_rate = 6.32;  ///< Per second: the gap to the target shrinks by e^(-rate × time).
};

void describe(ParamTable& table, CameraParams& camera);

}  // namespace hangtime
