#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/base/events.hpp>

namespace demo {

enum class Sound : std::uint8_t {
    jump,
    air_jump,
    wall_jump,
    land,
    footstep,
    bonk,
    grab,
    slide,
    dash,
    swing,
    hit,
    stomp,
    hurt,
    die,
    respawn,
    spring,
    pickup,
    checkpoint,
    goal,
    clack,
    snip,
    menu_move,
    menu_pick,
};
inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::menu_pick) + 1;
inline constexpr int sample_rate = 44100;

/// Mono samples from -1 to 1, which start and end in silence.
std::vector<float> synthesize(Sound sound);

struct Noise {
    Sound sound{};
    double volume = 1;
};
/// What an event of a character sounds like, if anything.
std::optional<Noise> noise_of(const hangtime::EventRecord& event);

}  // namespace demo
