#include "sound/sound.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <SDL.h>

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
        case Sound::key: return chime({1319, 1760, 1568, 2093}, 0.045, 0.3, 0.18);
        case Sound::ability: return chime({392, 523, 659, 784, 1047, 1568}, 0.06, 0.6, 0.2);
        case Sound::click:
            return {{hiss, 4000, 1500, 0.03, 0.35}, {reed, 520, 780, 0.07, 0.25, 0.03}};
        case Sound::tick: return {{sine, 1500, 1400, 0.03, 0.2}};
        case Sound::door:
            return {{hiss, 300, 1100, 0.26, 0.5},
                    {reed, 70, 130, 0.24, 0.2},
                    {sine, 140, 60, 0.1, 0.4, 0.2}};
        case Sound::crack:
            return {{hiss, 3000, 900, 0.04, 0.35}, {hiss, 2200, 700, 0.05, 0.3, 0.07}};
        case Sound::crumble:
            return {{hiss, 1500, 200, 0.35, 0.5},
                    {sine, 120, 45, 0.2, 0.35},
                    {hiss, 2500, 600, 0.05, 0.2, 0.12}};
        case Sound::scrape: return {{hiss, 520, 380, 0.16, 0.35}, {reed, 85, 75, 0.14, 0.08}};
        case Sound::portal:
            return {{sine, 1100, 180, 0.16, 0.25},
                    {reed, 200, 1300, 0.28, 0.2, 0.1},
                    {hiss, 800, 6000, 0.3, 0.15}};
        case Sound::splash:
            return {{hiss, 5500, 600, 0.32, 0.45},
                    {sine, 220, 620, 0.09, 0.25, 0.03},
                    {sine, 400, 950, 0.06, 0.15, 0.14}};
        case Sound::flip: return {{sine, 240, 720, 0.2, 0.25}, {sine, 720, 240, 0.2, 0.2, 0.04}};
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

std::optional<SoundCue> cue_of_prop_event(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, SoundCue>, 10> endings{{
        {"clack", {Sound::clack}},
        {"_struck", {Sound::clack}},
        {"rebound", {Sound::bonk, 0.6}},
        {"_lost", {Sound::stomp, 0.6}},
        {"_back", {Sound::respawn, 0.6}},
        {"paper_hit", {Sound::snip}},
        {"paper_cut", {Sound::snip, 0.5}},
        {"paper_falls", {Sound::slide}},
        {"paper_curl", {Sound::slide, 0.6}},
        {"paper_tool", {Sound::clack, 0.5}},
    }};
    for (const auto& [ending, sound_cue] : endings) {
        if (name.ends_with(ending)) return sound_cue;
    }
    return std::nullopt;
}

/// As `cue_of`, but it knows what was picked up, and whether a flag moves a door.
std::optional<SoundCue> cue_in(const Game& game, const hangtime::EventRecord& event) {
    using hangtime::Event;
    if (event.type == Event::pickup) {
        const hangtime::PrizeKind kind = game.room_of(event).prize(event.id).kind;
        if (kind != hangtime::PrizeKind::none)
            return SoundCue{kind == hangtime::PrizeKind::key ? Sound::key : Sound::ability};
    }
    if (event.type == Event::flag_on || event.type == Event::flag_off) {
        const hangtime::FlagId flag = hangtime::flag_id(game.room_of(event).things.flags[event.id]);
        if (std::ranges::count(game.things().doors, flag, &hangtime::Door::flag) == 0)
            return std::nullopt;
    }
    return cue_of(event);
}

/// What has no event: a block that shakes, a crate that is pushed, a timer that runs down.
std::vector<Sound> ongoing_sounds(const Game& game) {
    const hangtime::AdventureState& state = game.state().adventure;
    const auto every = [&](double seconds) {
        return state.stage.tick % game.rules().ticks(seconds) == 0;
    };
    std::vector<Sound> sounds;
    for (const hangtime::CrumbleTimer& block : state.gates.crumbles) {
        if (!block.gone && every(0.15)) sounds.push_back(Sound::crack);
    }
    if (every(0.12) && game.pushed_crate()) sounds.push_back(Sound::scrape);
    for (std::size_t index = 0; every(0.125) && index < game.things().switches.size(); ++index) {
        const double left = game.adventure().switch_status(state, index).seconds_left;
        const bool held = left > game.things().switches[index].seconds - 0.1;
        const bool beat = state.stage.tick / game.rules().ticks(0.125) % (left < 1 ? 1 : 3) == 0;
        if (left > 0 && !held && beat) sounds.push_back(Sound::tick);
    }
    return sounds;
}

}  // namespace

// Every sound is a few swept tones and puffs of filtered noise.

std::vector<float> synthesize(Sound sound) {
    std::vector<float> samples;
    for (const Tone& tone : tones_of(sound)) add_tone(tone, samples);
    return samples;
}

std::optional<SoundCue> cue_of(const hangtime::EventRecord& event) {
    using hangtime::Event;
    const double force = std::clamp(std::abs(event.strength) / 18, 0.25, 1.0);
    switch (event.type) {
        case Event::jump: return SoundCue{Sound::jump};
        case Event::air_jump: return SoundCue{Sound::air_jump};
        case Event::wall_jump: return SoundCue{Sound::wall_jump};
        case Event::land: return SoundCue{Sound::land, force};
        case Event::bonk: return SoundCue{Sound::bonk, force};
        case Event::bump: return SoundCue{Sound::bonk, force / 2};
        case Event::bounce: return SoundCue{Sound::spring, force / 2};
        case Event::drop:
        case Event::crouch: return SoundCue{Sound::grab, 0.5};
        case Event::grab: return SoundCue{Sound::grab};
        case Event::fast_fall:
        case Event::custom1:
        case Event::wall_slide: return SoundCue{Sound::slide};
        case Event::dash: return SoundCue{Sound::dash};
        case Event::strike: return SoundCue{Sound::swing};
        case Event::spring: return SoundCue{Sound::spring};
        case Event::crush: return SoundCue{Sound::stomp};
        case Event::die: return SoundCue{Sound::die};
        case Event::respawn: return SoundCue{Sound::respawn};
        case Event::goal: return SoundCue{Sound::goal};
        case Event::checkpoint: return SoundCue{Sound::checkpoint};
        case Event::pickup: return SoundCue{Sound::pickup};
        case Event::hit: return SoundCue{Sound::hit};
        case Event::hurt: return SoundCue{Sound::hurt};
        case Event::stomp: return SoundCue{Sound::stomp};
        case Event::defeat: return SoundCue{Sound::snip};
        case Event::switch_on: return SoundCue{Sound::click};
        case Event::flag_on:
        case Event::flag_off: return SoundCue{Sound::door};
        case Event::crumble: return SoundCue{Sound::crumble};
        case Event::portal: return SoundCue{Sound::portal};
        case Event::splash: return SoundCue{Sound::splash, force};
        case Event::flip: return SoundCue{Sound::flip};
        default: return std::nullopt;
    }
}

Mixer::Mixer(bool wanted) : started_{wanted && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0} {
    if (!started_) return;
    SDL_AudioSpec format{};
    format.freq = sample_rate;
    format.format = AUDIO_F32SYS;
    format.channels = 1;
    format.samples = 512;
    format.userdata = this;
    format.callback = [](void* mixer, Uint8* bytes, int size) {
        static_cast<Mixer*>(mixer)->mix(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    if (device_ == 0) return;
    for (std::size_t i = 0; i < sound_count; ++i)
        sounds_.push_back(synthesize(static_cast<Sound>(i)));
    SDL_PauseAudioDevice(device_, 0);
}

Mixer::~Mixer() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
    if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Mixer::set_audible(bool audible) {
    audible_ = audible;
    if (device_ == 0 || audible) return;
    SDL_LockAudioDevice(device_);
    voices_ = {};
    SDL_UnlockAudioDevice(device_);
}

void Mixer::play(const SoundCue& sound_cue) {
    if (device_ == 0 || !audible_) return;
    // The ear hears the square of a slider as an even scale.
    const Voice voice{sounds_[static_cast<std::size_t>(sound_cue.sound)], 0,
                      0.96 + 0.08 * random_.real(), sound_cue.volume * volume * volume};
    SDL_LockAudioDevice(device_);
    *std::min_element(voices_.begin(), voices_.end(),
                      [](const Voice& a, const Voice& b) { return a.left() < b.left(); }) = voice;
    SDL_UnlockAudioDevice(device_);
}

void Mixer::mix(std::span<float> out) {
    for (float& sample : out) {
        double sum = 0;
        for (Voice& voice : voices_) {
            if (voice.left() <= 0) continue;
            const auto index = static_cast<std::size_t>(voice.at);
            sum += voice.gain * std::lerp(voice.samples[index], voice.samples[index + 1],
                                          static_cast<float>(voice.at - std::floor(voice.at)));
            voice.at += voice.pace;
        }
        sample = static_cast<float>(std::tanh(sum));
    }
}

void play_sounds(const TickReport& report, const Game& game, Mixer& mixer) {
    // Twenty scraps that fall at once should not be twenty times as loud.
    std::array<double, sound_count> volumes{};
    const auto hear = [&](std::optional<SoundCue> sound_cue) {
        if (!sound_cue) return;
        double& volume = volumes[static_cast<std::size_t>(sound_cue->sound)];
        volume = std::max(volume, sound_cue->volume);
    };
    for (const hangtime::EventRecord& event : report.hero) hear(cue_in(game, event));
    for (const Sound sound : ongoing_sounds(game)) hear(SoundCue{sound});
    for (const PropEvent& cue : report.prop) hear(cue_of_prop_event(cue.name));
    if (report.dummy.has(hangtime::Event::land)) hear(SoundCue{Sound::land, 0.3});
    for (const ClipEvents& clip : report.clips) {
        if (clip.footstep) hear(SoundCue{Sound::footstep});
    }
    if (report.pogo) hear(SoundCue{Sound::hit});
    for (std::size_t index = 0; index < sound_count; ++index) {
        if (volumes[index] > 0) mixer.play({static_cast<Sound>(index), volumes[index]});
    }
}

hangtime::Rumble rumble_of(const hangtime::Events& events, double scale) {
    using hangtime::Event;
    constexpr std::array<std::pair<Event, hangtime::Rumble>, 11> firmest_first{{
        {Event::goal, {0.5, 0.6, 0.35}},
        {Event::spring, {0.45, 0.3, 0.12}},
        {Event::portal, {0.3, 0.5, 0.2}},
        {Event::dash, {0.2, 0.5, 0.1}},
        {Event::checkpoint, {0.1, 0.4, 0.1}},
        {Event::wall_jump, {0.2, 0.2, 0.06}},
        {Event::switch_on, {0.3, 0.2, 0.06}},
        {Event::flip, {0.25, 0.1, 0.12}},
        {Event::splash, {0.2, 0.1, 0.1}},
        {Event::pickup, {0, 0.35, 0.06}},
        {Event::land, {0.15, 0, 0.05}},
    }};
    for (const auto& [event, rumble] : firmest_first) {
        if (scale > 0 && events.has(event))
            return {rumble.low * scale, rumble.high * scale, rumble.seconds};
    }
    return {};
}

}  // namespace demo
