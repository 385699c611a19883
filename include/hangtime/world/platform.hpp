#pragma once

#include <cstdint>
#include <vector>

#include <hangtime/time/ticks.hpp>
#include <hangtime/world/shape.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

struct PlatformPath {
    Vec2 offset{};        ///< Tiles from where it is drawn to its other end.
    double speed = 0;     ///< Tiles/s, all the way. Unless it is positive the platform stays.
    bool returns = true;  ///< Shuttles to and fro; otherwise it stays at the other end.
    double spin = 0;      ///< Degrees/s, counter-clockwise about the middle of its bounds.
};

/// A shape that moves by the clock alone, so that it has no state and any tick can be looked at.
class Platform {
public:
    Platform(Shape shape, const PlatformPath& path);

    /// As it is at the start.
    const Shape& shape() const { return shape_; }
    const PlatformPath& path() const { return path_; }

    /// Where a point of the shape is after this much time.
    Vec2 place(Vec2 point, double seconds) const;
    /// How it moves during a tick.
    Motion motion(Ticks tick, int tick_rate) const;

    /// Answer as a `World` does, at the end of that tick.
    void gather(Ticks tick, int tick_rate, std::uint32_t id, const Box& area,
                SurfaceList& surfaces) const;
    bool solid_at(Ticks tick, int tick_rate, Vec2 point, Layers mask) const;

private:
    Vec2 offset_at(double seconds) const;

    Shape shape_;
    PlatformPath path_;
    std::vector<Surface> surfaces_;
    Vec2 pivot_;
    double distance_;
    Box extent_;  ///< All that it covers while its pivot is at the start.
};

}  // namespace hangtime
