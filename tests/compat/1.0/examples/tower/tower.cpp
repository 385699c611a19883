#include "tower.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

using namespace hangtime;

namespace {

constexpr double lift_bottom = 608;

/// Up and down in 8 seconds, with a wait at each end.
double lift_y(double seconds) {
    const double swing = 1 - std::abs(std::fmod(seconds, 8) / 4 - 1);
    return std::lerp(lift_bottom, Tower::summit.y, std::clamp(1.5 * swing - 0.25, 0.0, 1.0));
}

}  // namespace

Tower::Tower()
    : blocks_{{.rect = {0, start.y, tower_width, 32}},
              {.rect = {0, 0, 32, start.y}},
              {.rect = {448, 0, 32, start.y}},
              {.rect = {32, 848, 128, 8}, .one_way = true},
              {.rect = {32, 768, 128, 8}, .one_way = true},
              {.rect = {32, lift_bottom, 128, 8}, .one_way = true},  // too high for a jump
              {.rect = summit},
              {.rect = {160, lift_bottom, 160, 16}}} {}

void Tower::advance(double seconds) {
    time_ += seconds;
    Block& lift = blocks_.back();
    lift.velocity.y = (lift_y(time_) - lift.rect.y) / seconds;
    lift.rect.y = lift_y(time_);
}

// With so few blocks, all are offered; the list drops those outside the area.
void Tower::gather(const Box& /*area*/, SurfaceList& surfaces) const {
    std::uint32_t id = 0;
    for (const Block& block : blocks_) {
        surfaces.add_box(space.box_to_tiles(block.rect.box()),
                         {.id = ++id,
                          .one_way = block.one_way,
                          .motion = {space.vector_to_tiles(block.velocity)}});
    }
}

bool Tower::solid_at(Vec2 point, Layers mask) const {
    return (mask & 1) != 0 && std::any_of(blocks_.begin(), blocks_.end(), [&](const Block& block) {
               return !block.one_way && block.rect.box().contains(space.to_pixels(point));
           });
}
