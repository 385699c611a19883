#pragma once

#include <memory>

#include <hangtime/stage/stage.hpp>

namespace hangtime::portability {

/// Each kind of ground has a grip of its own, by which it can be told underfoot.
namespace grip {
inline constexpr double tile = 1;
inline constexpr double polygon = 0.9;
inline constexpr double shuttle = 0.8;
inline constexpr double wheel = 0.7;
}  // namespace grip

/// A closed room with some of everything.
std::shared_ptr<const Level> course();

/// Every built-in move is on, and `Move::custom1` is a glide that emits `Event::custom1`.
Tuning every_move();

}  // namespace hangtime::portability
