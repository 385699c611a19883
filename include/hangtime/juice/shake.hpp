#pragma once

#include <cstdint>

#include <hangtime/base/geometry.hpp>

namespace hangtime {

class ParamTable;

struct ShakeParams {
    bool enabled = true;
    double max_offset = 0.5;      ///< Tiles on each axis, at full trauma.
    double max_angle = 4;         ///< Degrees, at full trauma.
    double frequency = 25;        ///< Hertz.
    double decay = 1;             ///< Trauma lost per second.
    double exponent = 2;          ///< The strength is trauma to this power.
    bool during_hit_stop = true;  ///< If false, the shake holds still until a hit stop ends.
};

HANGTIME_API void describe(ParamTable& table, ShakeParams& params);

/// Screen shake. Impacts add trauma, which drains at a constant rate. Add the offset to the view
/// when drawing; never store it in the camera's position.
///
///     if (landed) shake.add(0.3);
///     shake.advance(real_seconds, params);
///     draw(camera + shake.offset(), shake.angle());
class HANGTIME_API Shake {
public:
    Shake() = default;
    /// Shakes with different seeds move differently.
    explicit Shake(std::uint32_t seed) : seed_{seed} {}

    /// Trauma stays within 0 to 1. It takes effect at the next `advance`.
    void add(double trauma);
    /// Takes unscaled time. The parameters may differ from call to call.
    void advance(double seconds, const ShakeParams& params = {}, bool in_hit_stop = false);

    double trauma() const { return trauma_; }
    /// The fraction of the maximum in use, from 0 to 1. It also suits a gamepad's rumble.
    double strength() const { return strength_; }
    /// In tiles.
    Vec2 offset() const { return offset_; }
    /// In degrees, counter-clockwise.
    double angle() const { return angle_; }

    friend HANGTIME_API std::uint64_t state_hash(const Shake& shake);

private:
    double trauma_ = 0;
    double phase_ = 0;
    double strength_ = 0;
    Vec2 offset_{};
    double angle_ = 0;
    std::uint32_t seed_ = 0;
};

}  // namespace hangtime
