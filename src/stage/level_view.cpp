#include <algorithm>

#include <hangtime/stage/level.hpp>

namespace hangtime {

void LevelView::gather(const Box& area, SurfaceList& surfaces) const {
    level_->tiles.gather(area, surfaces);
    level_->shapes.gather(area, surfaces);
    std::uint32_t id = first_platform_id;
    for (const Platform& platform : level_->platforms)
        platform.gather(tick_, tick_rate_, id++, area, surfaces);
}

bool LevelView::solid_at(Vec2 point, Layers mask) const {
    return level_->tiles.solid_at(point, mask) || level_->shapes.solid_at(point, mask) ||
           std::any_of(level_->platforms.begin(), level_->platforms.end(),
                       [&](const Platform& platform) {
                           return platform.solid_at(tick_, tick_rate_, point, mask);
                       });
}

bool LevelView::surely_empty(const Box& area) const {
    return level_->platforms.empty() && level_->shapes.shapes().empty() &&
           level_->tiles.surely_empty(area);
}

void LevelView::sense(const Box& area, Layers mask, SensorList& sensors) const {
    level_->tiles.sense(area, mask, sensors);
    level_->shapes.sense(area, mask, sensors);
}

}  // namespace hangtime
