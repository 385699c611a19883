// One component from one header, in an engine that has its own camera and counts in pixels.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include <hangtime/juice/shake.hpp>

namespace {

/// The other engine's camera: whole pixels, with y down.
struct View {
    long x = 0;
    long y = 0;
};

}  // namespace

int main() {
    // The offset comes back in the unit of `max_offset`, so pixels need no converting.
    const hangtime::ShakeParams params{.max_offset = 12, .max_angle = 0, .decay = 2};
    hangtime::Shake shake;
    const View camera{320, 180};

    shake.add(1);  // an explosion
    long farthest = 0;
    int frames = 0;
    View drawn = camera;
    for (; shake.trauma() > 0; ++frames) {  // the engine's loop, here at 64 frames/s
        shake.advance(1.0 / 64, params);
        drawn = {camera.x + std::lround(shake.offset().x),
                 camera.y - std::lround(shake.offset().y)};
        farthest = std::max({farthest, std::abs(drawn.x - camera.x), std::abs(drawn.y - camera.y)});
    }
    std::printf("shook up to %ld px for %d frames, and rests at %ld, %ld\n", farthest, frames,
                drawn.x, drawn.y);
}
