#include <cmath>

#include <hangtime/base/params.hpp>
#include <hangtime/input/latch.hpp>

namespace hangtime {

Vec2 DeadZone::apply(Vec2 stick) const {
    const double tilt = length(stick);
    if (!std::isfinite(tilt) || tilt <= inner) return {};
    return normalized(stick) * (tilt >= outer ? 1 : (tilt - inner) / (outer - inner));
}

void describe(ParamTable& table, DeadZone& zone) {
    table.add("inner", zone.inner, {Unit::none, {0, 1}, {0, 0.5}, "Tilt that still reads as 0."});
    table.add("outer", zone.outer, {Unit::none, {0, 1}, {0.5, 1}, "Tilt that reads as full."});
}

}  // namespace hangtime
