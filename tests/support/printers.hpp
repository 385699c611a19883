#pragma once

#include <ostream>

#include <gmock/gmock.h>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

inline void PrintTo(Vec2 v, std::ostream* out) {
    *out << '(' << v.x << ", " << v.y << ')';
}

namespace test {

/// Matches a vector that is within `tolerance` of `expected` on both axes.
inline testing::Matcher<Vec2> near(Vec2 expected, double tolerance = 1e-9) {
    return testing::AllOf(
        testing::Field("x", &Vec2::x, testing::DoubleNear(expected.x, tolerance)),
        testing::Field("y", &Vec2::y, testing::DoubleNear(expected.y, tolerance)));
}

}  // namespace test
}  // namespace hangtime
