#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// What a surface is made of.
struct Material {
    double grip = 1;      ///< Multiplies the rates of running; ice is about 0.1.
    double bounce = 0;    ///< Share of the speed that an impact gives back.
    double conveyor = 0;  ///< Tiles/s at which it carries a standing body to the right.

    friend constexpr bool operator==(const Material&, const Material&) = default;
};

/// How a body's value and a surface's become one.
enum class Combine { minimum, maximum, average, product };

double combine(Combine mode, double body, double surface);

/// What a body is made of.
struct MaterialParams {
    double grip = 1;
    Combine grip_combine = Combine::product;
    double bounce = 0;
    Combine bounce_combine = Combine::maximum;
    double min_bounce_speed =
        2;  ///< Tiles/s. A slower rebound is dropped, so that it comes to rest.
};

void describe(ParamTable& table, MaterialParams& material);

}  // namespace hangtime
