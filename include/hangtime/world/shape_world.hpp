#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/world/shape.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

/// An outline that notices a body without blocking it.
struct SensorArea {
    Shape shape{};
    SensorKind kind = SensorKind::custom;
};

/// Fixed polygons, lines and sensors, in a grid that makes a query cost the same however large the
/// level is. It never changes, and copies share their data.
class ShapeWorld final : public World {
public:
    /// Tiles from the origin that a point may be.
    static constexpr double max_coordinate = 1e6;
    /// Of sides and areas, counting each once for every grid square that its bounds reach.
    static constexpr std::size_t max_entries = 1 << 23;

    ShapeWorld() = default;
    /// A surface's id is its shape's place in the list plus 1, and a sensor's its area's plus 1.
    static Result<ShapeWorld> from(std::vector<Shape> shapes, std::vector<SensorArea> areas = {});

    std::span<const Shape> shapes() const;
    std::span<const SensorArea> areas() const;

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    class Grid;
    std::shared_ptr<const Grid> grid_;
};

}  // namespace hangtime
