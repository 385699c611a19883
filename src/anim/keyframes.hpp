#pragma once

#include <span>

#include <hangtime/anim/clip.hpp>

namespace hangtime::detail {

/// There must be a key.
double value_at(std::span<const Keyframe> keys, double seconds);

/// Says what is wrong with keys that cannot be sampled.
Result<> check_keys(std::span<const Keyframe> keys);

}  // namespace hangtime::detail
