#include "sound/speaker.hpp"

#include <algorithm>
#include <cmath>

#include <SDL.h>

namespace demo {

Speaker::Speaker(bool wanted) : started_{wanted && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0} {
    if (!started_) return;
    SDL_AudioSpec format{};
    format.freq = sample_rate;
    format.format = AUDIO_F32SYS;
    format.channels = 1;
    format.samples = 512;
    format.userdata = this;
    format.callback = [](void* speaker, Uint8* bytes, int size) {
        static_cast<Speaker*>(speaker)->mix(
            {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    if (device_ == 0) return;
    for (std::size_t i = 0; i < sound_count; ++i)
        sounds_.push_back(synthesize(static_cast<Sound>(i)));
    SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
    if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::play(const Noise& noise) {
    if (device_ == 0) return;
    // The ear hears the square of a slider as an even scale.
    const Voice voice{sounds_[static_cast<std::size_t>(noise.sound)], 0,
                      0.96 + 0.08 * random_.real(), noise.volume * volume * volume};
    SDL_LockAudioDevice(device_);
    *std::min_element(voices_.begin(), voices_.end(),
                      [](const Voice& a, const Voice& b) { return a.left() < b.left(); }) = voice;
    SDL_UnlockAudioDevice(device_);
}

void Speaker::mix(std::span<float> out) {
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

}  // namespace demo
