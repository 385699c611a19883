#include "tower.hpp"

#include <algorithm>
#include <array>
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

Box to_tiles(const Rect& rect) {
    // Turning y over swaps top and bottom, so the corners are sorted again.
    return Box::around(space.to_tiles({rect.x, rect.y}),
                       space.to_tiles({rect.x + rect.width, rect.y + rect.height}));
}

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
    const Vec2 before = to_tiles(lift.rect).min;
    lift.rect.y = lift_y(time_);
    lift.velocity = (to_tiles(lift.rect).min - before) / seconds;
}

// With so few blocks, all are offered; the list drops those outside the area.
void Tower::gather(const Box& /*area*/, SurfaceList& surfaces) const {
    std::uint32_t id = 0;
    for (const Block& block : blocks_) {
        ++id;
        const Box box = to_tiles(block.rect);
        const std::array corners{Vec2{box.min.x, box.max.y}, box.max, Vec2{box.max.x, box.min.y},
                                 box.min};
        const std::size_t sides = block.one_way ? 1 : 4;  // the top comes first
        for (std::size_t side = 0; side < sides; ++side)
            surfaces.add({.a = corners[side],
                          .b = corners[(side + 1) % 4],
                          .id = id,
                          .one_way = block.one_way,
                          .motion = {.velocity = block.velocity}});
    }
}

bool Tower::solid_at(Vec2 point, Layers mask) const {
    return (mask & 1) != 0 && std::any_of(blocks_.begin(), blocks_.end(), [&](const Block& block) {
               return !block.one_way && to_tiles(block.rect).contains(point);
           });
}
