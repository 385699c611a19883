#pragma once

#include <cstdint>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

class ParamTable;

struct SquashParams {
    bool enabled = true;
    double stretch = 0.3;   ///< Fraction of height gained when rising or falling at launch speed.
    double flatten = 0.3;   ///< Fraction of height lost on landing at launch speed.
    double recovery = 0.2;  ///< Seconds from flattened back to normal.
};

HANGTIME_API void describe(ParamTable& table, SquashParams& params);

/// Squash and stretch that keeps a sprite's area. It is for drawing only: scale about the feet.
///
///     if (landed) squash.land(fall_speed, launch_speed, params);
///     squash.advance(seconds, params);
///     draw(size, squash.scale(velocity.y, launch_speed, params));
class HANGTIME_API Squash {
public:
    /// Flattens in proportion to the speed of the fall, fully from `launch_speed` up.
    void land(double fall_speed, double launch_speed, const SquashParams& params = {});
    /// Removes this fraction of the height, from -0.9 to 0.9. A negative amount stretches.
    /// It is ignored while a stronger one still shows.
    void flatten(double amount);
    void advance(double seconds, const SquashParams& params = {});

    /// Factors for width and height, whose product is 1. Speeds are in tiles/s.
    Vec2 scale(double vertical_speed, double launch_speed, const SquashParams& params = {}) const;
    /// The same without the stretch from speed, for things that do not jump.
    Vec2 scale(const SquashParams& params = {}) const { return scale(0, 1, params); }

    friend HANGTIME_API std::uint64_t state_hash(const Squash& squash);

private:
    double flattening() const;

    double amount_ = 0;
    double recovered_ = 0;  ///< From 0 to 1.
};

}  // namespace hangtime
