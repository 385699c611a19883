#pragma once

#include <vector>

#include <hangtime/hangtime.hpp>

/// The game counts in pixels with y down, and the library in tiles with y up.
inline constexpr double tower_width = 480;
inline constexpr double tower_height = 960;
inline constexpr hangtime::PixelSpace space{.pixels_per_tile = 32, .origin = {0, tower_height}};

/// Pixels from the top left.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    hangtime::Box box() const { return {{x, y}, {x + width, y + height}}; }
};

struct Block {
    Rect rect{};
    bool one_way = false;
    hangtime::Vec2 velocity{};  ///< Pixels/s, over the last tick.
};

/// The game's own level data, as a world that the library can ask about.
class Tower final : public hangtime::World {
public:
    static constexpr hangtime::Vec2 start{96, 928};
    static constexpr Rect summit{320, 288, 128, 32};

    Tower();

    /// Moves the lift. Call it in each tick, before the hero steps.
    void advance(double seconds);
    const std::vector<Block>& blocks() const { return blocks_; }

    void gather(const hangtime::Box& area, hangtime::SurfaceList& surfaces) const override;
    bool solid_at(hangtime::Vec2 point, hangtime::Layers mask) const override;

private:
    std::vector<Block> blocks_;  ///< The last is the lift.
    double time_ = 0;
};
