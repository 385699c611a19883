#pragma once

#include <array>
#include <span>
#include <vector>

#include <SDL_audio.h>

#include <hangtime/base/math.hpp>

#include "sound/sounds.hpp"

namespace demo {

/// Plays sounds. With no audio device it does nothing, and says nothing.
class Speaker {
public:
    /// Opens the default device, if it is `wanted` and there is one.
    explicit Speaker(bool wanted);
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// Each time at a slightly different pitch. With every voice busy, the nearest to its end goes.
    void play(const Noise& noise);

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
    bool started_ = false;
    SDL_AudioDeviceID device_ = 0;
};

}  // namespace demo
