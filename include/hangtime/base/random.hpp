#pragma once

#include <cstdint>

namespace hangtime {

/// Seeded random numbers (SplitMix64) with the same bits on every platform. Not for secrets.
///
///     Random dice{42};
///     const int roll = dice.integer(1, 6);
struct Random {
    std::uint64_t state = 0;  ///< Any value is a good seed. A copy repeats the sequence.

    /// 64 random bits.
    std::uint64_t next();
    /// From `min` to `max`, both included, each equally likely. `min` must not exceed `max`.
    int integer(int min, int max);
    /// From 0 up to but not including 1.
    double real();
    /// Between `min` and `max`.
    double real(double min, double max);
    /// Never true at a probability of 0, always at 1.
    bool chance(double probability);

    friend constexpr bool operator==(Random, Random) = default;
};

}  // namespace hangtime
