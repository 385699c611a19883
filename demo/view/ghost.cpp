#include "view/ghost.hpp"

#include "view/palette.hpp"

namespace demo {

void draw_ghost(const Canvas& world, const hangtime::GhostPose& pose) {
    if (!pose.visible) return;
    const Canvas body = world.moved(pose.position).scaled({1.0 * pose.facing, pose.size.y});
    const Color sheet = palette::steel.with_alpha(0.55);
    body.polygon({{-0.22, 0.98}, {-0.19, 1.29}, {0, 0.98}}, sheet);
    body.polygon({{0.02, 0.98}, {0.21, 1.27}, {0.22, 0.98}}, sheet);
    body.polygon(
        {{-0.34, 0.69}, {-0.14, 0.56}, {0.16, 0.56}, {0.42, 0.75}, {0.22, 0.98}, {-0.22, 0.98}},
        sheet);
    body.polygon({{-0.14, 0.56}, {-0.2, 0}, {0.22, 0}, {0.16, 0.56}}, sheet);
    body.polygon({{-0.17, 0.3}, {-0.4, 0.52}, {-0.64, 0.48}, {-0.42, 0.22}}, sheet);
    for (const double x : {0.02, 0.19}) body.disc({x, 0.83}, 0.06, palette::paper);
}

}  // namespace demo
