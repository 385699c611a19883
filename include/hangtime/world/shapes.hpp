#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/juice/easing.hpp>
#include <hangtime/time/ticks.hpp>
#include <hangtime/world/box_index.hpp>
#include <hangtime/world/world.hpp>

namespace hangtime {

/// An outline that blocks: a polygon, concave or not and wound either way, or an open line.
struct HANGTIME_API Shape {
    std::vector<Vec2> points{};
    bool closed = true;
    bool one_way = false;  ///< Of a polygon, only the sides that face up are kept.
    Material material{};
    Layers layers = 1;

    static Shape box(const Box& box);

    /// A box of no size at the origin if there are no points.
    Box bounds() const;
    /// Whether it has an inside: it is a polygon, and not one-way.
    bool solid() const { return closed && !one_way && points.size() > 2; }
    /// Whether the point is inside the outline, taken as closed. Left and bottom sides are inside.
    bool contains(Vec2 point) const;
    /// Its sides that block an upright body, or a flipped one. Those of a polygon run
    /// counter-clockwise.
    std::vector<Surface> surfaces(bool flipped = false) const;
};

/// An outline that notices a body without blocking it.
struct SensorArea {
    Shape shape{};
    SensorKind kind = SensorKind::custom;
};

/// Fixed polygons, lines and sensors, in a grid that makes a query cost the same however large the
/// level is. It never changes, and copies share their data.
class HANGTIME_API ShapeWorld final : public World {
public:
    /// Tiles from the origin that a point may be.
    static constexpr double max_coordinate = 1e6;
    /// Of sides and areas, counting each once for every grid square that its bounds reach.
    static constexpr std::size_t max_entries = 1 << 23;

    ShapeWorld() = default;
    /// A surface's id is its shape's index plus 1, and a sensor's its area's plus 1.
    static Result<ShapeWorld> from(std::vector<Shape> shapes, std::vector<SensorArea> areas = {});

    std::span<const Shape> shapes() const;
    std::span<const SensorArea> areas() const;
    /// Whether it has no shapes and no areas.
    bool empty() const { return grid_ == nullptr; }

    void gather(const Box& area, SurfaceList& surfaces) const override;
    bool solid_at(Vec2 point, Layers mask) const override;
    bool surely_empty(const Box& area) const override;
    void sense(const Box& area, Layers mask, SensorList& sensors) const override;

private:
    class Grid;
    std::shared_ptr<const Grid> grid_;
};

struct PlatformPath {
    Vec2 offset{};        ///< Tiles from where it is drawn to its other end.
    double speed = 0;     ///< Tiles/s, all the way. Unless it is positive the platform stays.
    bool returns = true;  ///< Shuttles to and fro; otherwise it stays at the other end.
    double spin = 0;      ///< Degrees/s, counter-clockwise about the middle of its bounds.
    /// If there are any, it moves as this line does from its first point, and `offset` is unused.
    std::vector<Vec2> points{};
    bool loops = false;          ///< From the last of `points` it goes on to the first.
    double wait = 0;             ///< Seconds for which it rests on reaching each point.
    Ease easing = Ease::linear;  ///< Of each stretch. `speed` is then the mean.
};

/// A shape that moves by the clock alone, so that it has no state and any tick can be looked at.
class HANGTIME_API Platform {
public:
    Platform(Shape shape, const PlatformPath& path);

    /// As it is at the start.
    const Shape& shape() const { return shape_; }
    const PlatformPath& path() const { return path_; }

    /// All that it ever covers.
    const Box& reach() const { return reach_; }
    /// Seconds for a lap, a trip there and back, or its only trip. 0 if it goes nowhere.
    double period() const { return period_; }
    /// Whether it starts again after that.
    bool repeats() const { return path_.returns || path_.loops; }
    /// Tiles/s of its fastest point, with easing and spin.
    double top_speed() const { return top_speed_; }

    /// How far its middle is from the start after this much time.
    Vec2 offset_at(double seconds) const;
    /// Where a point of the shape is after this much time.
    Vec2 place(Vec2 point, double seconds) const;
    /// How it moves during a tick.
    Motion motion(Ticks tick, int tick_rate) const;

    /// Answer as a `World` does, at the end of that tick.
    void gather(Ticks tick, int tick_rate, std::uint32_t id, const Box& area,
                SurfaceList& surfaces) const;
    bool solid_at(Ticks tick, int tick_rate, Vec2 point, Layers mask) const;

    /// The same on a clock of your own, which the last tick took from `before` to `seconds`.
    void gather_between(double before, double seconds, int tick_rate, std::uint32_t id,
                        const Box& area, SurfaceList& surfaces) const;
    bool solid_after(double seconds, Vec2 point, Layers mask) const;
    /// Whether its outline or inside shares more than an edge with the box after this much time.
    bool overlaps_after(double seconds, const Box& box) const;

private:
    /// From one point of the path to the next, as offsets. The wait follows it.
    struct Stretch {
        Vec2 from;
        Vec2 to;
        double start = 0;  ///< Seconds into the period.
        double seconds = 0;
    };

    void plan_stretches();
    Box drawn_area(const Box& area, const Motion& now, double seconds, int tick_rate) const;
    Motion motion_between(double before, double seconds, int tick_rate) const;

    Shape shape_;
    PlatformPath path_;
    std::vector<Surface> surfaces_;
    std::vector<Stretch> stretches_;  ///< A plain shuttle has none.
    std::vector<Surface> flipped_surfaces_ = shape_.surfaces(true);
    BoxIndex side_index_;  ///< Of the sides as they are drawn. Empty if they are few.
    BoxIndex flipped_side_index_;
    Vec2 pivot_;
    double distance_;
    double period_ = 0;
    double top_speed_ = 0;
    Box extent_;  ///< All that it covers while its pivot is at the start.
    Box reach_;
};

}  // namespace hangtime
