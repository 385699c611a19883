#include "view/ghost.hpp"

#include "view/palette.hpp"

namespace demo {

void draw_ghost(const Canvas& world, const hangtime::GhostPose& pose) {
    if (!pose.visible) return;
    const Canvas body = world.moved(pose.position).scaled({pose.size.x * pose.facing, pose.size.y});
    const Color sheet = palette::steel.with_alpha(0.55);
    body.polygon({{-0.44, 0.92}, {-0.42, 1.22}, {-0.12, 1}}, sheet);
    body.polygon({{0.1, 1}, {0.36, 1.22}, {0.44, 0.92}}, sheet);
    body.rounded_box({{-0.5, 0}, {0.5, 1}}, 0.28, sheet);
    for (const double x : {-0.03, 0.3}) body.disc({x, 0.66}, 0.13, palette::paper);
}

}  // namespace demo
