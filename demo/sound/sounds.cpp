// Every sound is a few swept tones and puffs of filtered noise.
#include "sound/sounds.hpp"

#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

namespace demo {
namespace {

enum class Wave : std::uint8_t { sine, reed, bell, hiss };

struct Tone {
    Wave wave;
    double from_hertz;  ///< Of hiss, where its filter is open.
    double to_hertz;
    double seconds;
    double gain;
    double delay = 0;
};

std::vector<Tone> chime(std::initializer_list<double> notes, double apart, double ring,
                        double gain) {
    std::vector<Tone> tones;
    for (const double hertz : notes)
        tones.push_back(
            {Wave::bell, hertz, hertz, ring, gain, apart * static_cast<double>(tones.size())});
    return tones;
}

std::vector<Tone> tones_of(Sound sound) {
    constexpr Wave sine = Wave::sine;
    constexpr Wave reed = Wave::reed;
    constexpr Wave hiss = Wave::hiss;
    switch (sound) {
        case Sound::jump: return {{reed, 260, 560, 0.14, 0.3}, {hiss, 900, 2200, 0.06, 0.15}};
        case Sound::air_jump: return {{reed, 390, 840, 0.16, 0.28}, {hiss, 1500, 4000, 0.12, 0.15}};
        case Sound::wall_jump: return {{reed, 330, 660, 0.13, 0.3}, {hiss, 1400, 500, 0.05, 0.35}};
        case Sound::land: return {{sine, 150, 55, 0.12, 0.55}, {hiss, 1100, 250, 0.09, 0.4}};
        case Sound::footstep: return {{hiss, 1300, 500, 0.045, 0.2}, {sine, 170, 110, 0.04, 0.1}};
        case Sound::bonk: return {{sine, 240, 130, 0.08, 0.4}, {hiss, 800, 400, 0.04, 0.25}};
        case Sound::grab: return {{hiss, 2400, 900, 0.05, 0.3}, {sine, 300, 240, 0.05, 0.15}};
        case Sound::slide: return {{hiss, 2600, 1300, 0.2, 0.14}};
        case Sound::dash: return {{hiss, 600, 5000, 0.2, 0.45}, {reed, 180, 420, 0.15, 0.18}};
        case Sound::swing: return {{hiss, 5200, 1100, 0.13, 0.35}};
        case Sound::hit: return {{hiss, 6000, 700, 0.1, 0.45}, {reed, 230, 70, 0.14, 0.45}};
        case Sound::stomp: return {{sine, 190, 70, 0.09, 0.5}, {reed, 300, 700, 0.13, 0.25, 0.04}};
        case Sound::hurt: return {{reed, 420, 150, 0.22, 0.4}, {hiss, 2500, 500, 0.12, 0.3}};
        case Sound::die: return {{reed, 520, 90, 0.38, 0.38}, {hiss, 4500, 300, 0.3, 0.4}};
        case Sound::respawn: return chime({392, 587}, 0.06, 0.22, 0.2);
        case Sound::spring: return {{reed, 140, 760, 0.28, 0.35}, {sine, 280, 1520, 0.2, 0.15}};
        case Sound::pickup: return chime({1047, 1568}, 0.055, 0.26, 0.22);
        case Sound::checkpoint: return chime({523, 659, 784}, 0.07, 0.4, 0.22);
        case Sound::goal: return chime({523, 659, 784, 1047, 784, 1047, 1319}, 0.095, 0.7, 0.22);
        case Sound::clack: return {{sine, 1250, 1100, 0.045, 0.45}, {hiss, 5000, 3000, 0.02, 0.35}};
        case Sound::snip:
            return {{hiss, 7000, 3500, 0.05, 0.3}, {hiss, 5000, 8000, 0.04, 0.25, 0.045}};
        case Sound::menu_move: return {{sine, 660, 700, 0.05, 0.2}};
        case Sound::menu_pick: break;
    }
    return chime({659, 988}, 0.05, 0.18, 0.2);
}

void add_tone(const Tone& tone, std::vector<float>& samples) {
    const auto first = static_cast<std::size_t>(tone.delay * sample_rate);
    const auto count = static_cast<std::size_t>(tone.seconds * sample_rate);
    samples.resize(std::max(samples.size(), first + count));
    hangtime::Random random{count};
    double phase = 0;
    double filtered = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(count);
        const double turn = 2 * hangtime::math::pi * tone.from_hertz *
                            std::pow(tone.to_hertz / tone.from_hertz, share) / sample_rate;
        phase += turn;
        double value = std::sin(phase);
        if (tone.wave == Wave::reed)
            value = 0.8 * value + 0.2 * std::sin(3 * phase) + 0.12 * std::sin(2 * phase);
        if (tone.wave == Wave::bell)
            value = 0.8 * value + 0.25 * std::sin(4 * phase) * std::pow(1 - share, 6);
        if (tone.wave == Wave::hiss) {
            filtered += (2 * random.real() - 1 - filtered) * (1 - std::exp(-turn));
            value = 1.5 * filtered;
        }
        // It takes 4 ms to start, or it would click.
        const double envelope =
            std::min(share * tone.seconds / 0.004, 1.0) * (1 - share) * (1 - share);
        samples[first + i] += static_cast<float>(value * envelope * tone.gain);
    }
}

}  // namespace

std::vector<float> synthesize(Sound sound) {
    std::vector<float> samples;
    for (const Tone& tone : tones_of(sound)) add_tone(tone, samples);
    return samples;
}

std::optional<Noise> noise_of(const hangtime::EventRecord& event) {
    using hangtime::Event;
    const double force = std::clamp(std::abs(event.strength) / 18, 0.25, 1.0);
    switch (event.type) {
        case Event::jump: return Noise{Sound::jump};
        case Event::air_jump: return Noise{Sound::air_jump};
        case Event::wall_jump: return Noise{Sound::wall_jump};
        case Event::land: return Noise{Sound::land, force};
        case Event::bonk: return Noise{Sound::bonk, force};
        case Event::bump: return Noise{Sound::bonk, force / 2};
        case Event::bounce: return Noise{Sound::spring, force / 2};
        case Event::drop:
        case Event::crouch: return Noise{Sound::grab, 0.5};
        case Event::grab: return Noise{Sound::grab};
        case Event::fast_fall:
        case Event::custom1:
        case Event::wall_slide: return Noise{Sound::slide};
        case Event::dash: return Noise{Sound::dash};
        case Event::strike: return Noise{Sound::swing};
        case Event::spring: return Noise{Sound::spring};
        case Event::crush: return Noise{Sound::stomp};
        case Event::die: return Noise{Sound::die};
        case Event::respawn: return Noise{Sound::respawn};
        case Event::goal: return Noise{Sound::goal};
        case Event::checkpoint: return Noise{Sound::checkpoint};
        case Event::pickup: return Noise{Sound::pickup};
        default: return std::nullopt;
    }
}

}  // namespace demo
