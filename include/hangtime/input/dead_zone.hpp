#pragma once

#include <hangtime/base/vec2.hpp>

namespace hangtime {

class ParamTable;

/// A round dead zone, which keeps the stick's direction. Both are shares of full tilt.
struct DeadZone {
    double inner = 0.2;  ///< Up to here the stick reads 0.
    double outer = 1;    ///< From here on it reads 1. At `inner` or less, it is all or nothing.

    /// The stick with its length rescaled from `inner`..`outer` to 0..1. Zero if it is not finite.
    Vec2 apply(Vec2 stick) const;
};

void describe(ParamTable& table, DeadZone& zone);

}  // namespace hangtime
