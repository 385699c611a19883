#include "sound/cues.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace demo {
namespace {

std::optional<Noise> noise_of_cue(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Noise>, 8> endings{{
        {"clack", {Sound::clack}},
        {"_struck", {Sound::clack}},
        {"rebound", {Sound::bonk, 0.6}},
        {"_lost", {Sound::stomp, 0.6}},
        {"_back", {Sound::respawn, 0.6}},
        {"paper_hit", {Sound::snip}},
        {"paper_cut", {Sound::snip, 0.5}},
        {"paper_falls", {Sound::slide}},
    }};
    for (const auto& [ending, noise] : endings) {
        if (name.ends_with(ending)) return noise;
    }
    return std::nullopt;
}

}  // namespace

void play_sounds(const TickReport& report, Speaker& speaker) {
    // Twenty scraps that fall at once should not be twenty times as loud.
    std::array<double, sound_count> volumes{};
    const auto hear = [&](std::optional<Noise> noise) {
        if (!noise) return;
        double& volume = volumes[static_cast<std::size_t>(noise->sound)];
        volume = std::max(volume, noise->volume);
    };
    for (const hangtime::EventRecord& event : report.hero) hear(noise_of(event));
    for (const PropCue& cue : report.prop) hear(noise_of_cue(cue.name));
    if (report.dummy.has(hangtime::Event::land)) hear(Noise{Sound::land, 0.3});
    if (report.cues.footstep) hear(Noise{Sound::footstep});
    if (report.hit || report.pogo) hear(Noise{Sound::hit});
    if (report.hurt) hear(Noise{Sound::hurt});
    if (report.stomp) hear(Noise{Sound::stomp});
    if (report.popped) hear(Noise{Sound::snip});
    for (std::size_t index = 0; index < sound_count; ++index) {
        if (volumes[index] > 0) speaker.play({static_cast<Sound>(index), volumes[index]});
    }
}

hangtime::Rumble rumble_of(const hangtime::Events& events, double scale) {
    using hangtime::Event;
    constexpr std::array<std::pair<Event, hangtime::Rumble>, 7> firmest_first{{
        {Event::goal, {0.5, 0.6, 0.35}},
        {Event::spring, {0.45, 0.3, 0.12}},
        {Event::dash, {0.2, 0.5, 0.1}},
        {Event::checkpoint, {0.1, 0.4, 0.1}},
        {Event::wall_jump, {0.2, 0.2, 0.06}},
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
