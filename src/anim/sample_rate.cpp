#include <hangtime/anim/machine.hpp>

namespace hangtime {

int SampleRate::interval(double distance) const {
    int frames = 1;
    while (frames <= longest_interval / 2 && distance > full_within * frames) frames *= 2;
    return frames;
}

// Every interval divides the longest, so all of an actor's rates share the frames of its lowest.
bool SampleRate::due(double distance, std::uint64_t frame, std::uint64_t actor) const {
    return (frame + actor) % static_cast<std::uint64_t>(interval(distance)) == 0;
}

}  // namespace hangtime
