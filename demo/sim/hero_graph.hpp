#pragma once

#include <cstdint>

#include <hangtime/anim/machine.hpp>

namespace demo {

/// What the hero is doing, as the graph's `act` parameter has it.
enum class Act : std::uint8_t {
    move,
    jump,
    fall,
    wall_slide,
    climb,
    ladder,
    hang,
    crouch,
    dash,
    hurt
};
/// The same for `swing`.
enum class Swing : std::uint8_t { forward, backhand, up, down };

/// Places in `AnimState::parameters`.
namespace hero_parameter {
enum : std::uint8_t { act, speed, pace, swing, swing_pace };
}

/// The speeds, in body heights a second, at which these clips' feet keep still on the ground.
inline constexpr double drawn_walk_speed = 2;
inline constexpr double drawn_run_speed = 8;
inline constexpr double drawn_crawl_speed = 2.1;
inline constexpr double drawn_climb_speed = 2;

inline constexpr std::size_t body_layer = 0;
inline constexpr std::size_t sword_layer = 1;

/// The hero's states. Strikes play over the rest, on the bones of `upper_body`.
hangtime::AnimGraph hero_graph(hangtime::BoneMask upper_body);

}  // namespace demo
