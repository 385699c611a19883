#pragma once

#include <cstdint>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/vec2.hpp>

namespace hangtime {

/// A value that ticks set and frames draw: a number, a `Vec2`, or any type with a `lerp`.
///
///     crate.push(position);           // once in every tick, moving or not
///     draw(crate.at(clock.alpha()));  // in every frame
template <class T>
class Interpolated {
public:
    constexpr Interpolated() = default;
    constexpr explicit Interpolated(const T& value) : previous_{value}, current_{value} {}

    /// Gives the value at the end of a tick.
    constexpr void push(const T& value) {
        previous_ = current_;
        current_ = value;
    }
    /// Goes there at once, with no frame drawn on the way. Call it inside a tick or between two.
    constexpr void teleport(const T& value) { previous_ = current_ = value; }

    T at(double alpha) const {
        using math::lerp;
        return previous_ == current_ ? current_ : lerp(previous_, current_, alpha);
    }
    constexpr const T& previous() const { return previous_; }
    constexpr const T& current() const { return current_; }

    friend std::uint64_t state_hash(const Interpolated& value) {
        return Hasher{}.add(value.previous_, value.current_).value();
    }

private:
    T previous_{};
    T current_{};
};

}  // namespace hangtime
