#pragma once

#include <cstdint>

#include <hangtime/stage/level.hpp>

namespace hangtime {

/// A level at the end of one tick, with its platforms where they then are. It costs nothing to
/// make, and the level must outlive it.
class LevelView final : public World {
public:
    /// A platform's surfaces have this id plus its place in the level's list.
    static constexpr std::uint32_t first_platform_id = 1U << 30;

    LevelView(const Level& level, Ticks tick, int tick_rate)
        : level_{&level}, tick_{tick}, tick_rate_{tick_rate} {}

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    const Level* level_;
    Ticks tick_;
    int tick_rate_;
};

}  // namespace hangtime
