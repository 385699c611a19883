#pragma once

// Synthesised sounds, their mixer, and which event plays or rumbles what.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <SDL_audio.h>

#include <hangtime/base/events.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/input/latch.hpp>

#include "sim/game.hpp"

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
    key,
    ability,
    click,
    tick,
    door,
    crack,
    crumble,
    scrape,
    portal,
    splash,
    flip,
    menu_move,
    menu_pick,
};
inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::menu_pick) + 1;
inline constexpr int sample_rate = 44100;

/// Mono samples from -1 to 1, which start and end in silence.
std::vector<float> synthesize(Sound sound);

struct SoundCue {
    Sound sound{};
    double volume = 1;
};
/// What an event of a character sounds like, if anything.
std::optional<SoundCue> cue_of(const hangtime::EventRecord& event);

/// Plays sounds. With no audio device it does nothing, and says nothing.
class Mixer {
public:
    /// Opens the default device, if it is `wanted` and there is one.
    explicit Mixer(bool wanted);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Each time at a slightly different pitch. With every voice busy, the nearest to its end goes.
    void play(const SoundCue& sound_cue);

    /// While it cannot be heard, sounds are dropped, so that none wait to be played later.
    void set_audible(bool audible);

    double volume = 0.8;  ///< From 0 to 1.

private:
    struct Voice {
        std::span<const float> samples{};
        double at = 0;
        double pace = 1;
        double gain = 0;

        double left() const { return static_cast<double>(samples.size()) - 1 - at; }
    };

    void mix(std::span<float> out);

    std::vector<std::vector<float>> sounds_;
    std::array<Voice, 16> voices_{};  ///< Shared with SDL's thread, under the device's lock.
    hangtime::Random random_{1};
    bool audible_ = true;
    bool started_ = false;
    SDL_AudioDeviceID device_ = 0;
};

/// Plays all that happened in a tick.
void play_sounds(const TickReport& report, const Game& game, Mixer& mixer);
/// A light rumble for the hero's events that are not impacts, which have their own.
hangtime::Rumble rumble_of(const hangtime::Events& events, double scale);

}  // namespace demo
