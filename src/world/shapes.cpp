// Geometry off the grid: shapes, a world of fixed ones, and platforms that move.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/world/shapes.hpp>

#include "world/collision.hpp"
#include "world/edge_block.hpp"

namespace hangtime {

Shape Shape::box(const Box& box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

Box Shape::bounds() const {
    Box all = points.empty() ? Box{} : Box{points[0], points[0]};
    for (const Vec2 point : points) all = all.joined({point, point});
    return all;
}

bool Shape::contains(Vec2 point) const {
    bool inside = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i == 0 ? points.size() - 1 : i - 1] - point;
        const Vec2 b = points[i] - point;
        if ((a.y > 0) != (b.y > 0) && cross(a, b) * (b.y - a.y) > 0) inside = !inside;
    }
    return inside;
}

std::vector<Surface> Shape::surfaces(bool flipped) const {
    const bool polygon = closed && points.size() > 2;
    double twice_area = 0;
    for (std::size_t i = 2; polygon && i < points.size(); ++i) {
        twice_area += cross(points[i - 1] - points[0], points[i] - points[0]);
    }
    std::vector<Surface> sides;
    for (std::size_t i = 0; i + (polygon ? 0 : 1) < points.size(); ++i) {
        Vec2 a = points[i];
        Vec2 b = points[(i + 1) % points.size()];
        if (twice_area < 0) std::swap(a, b);
        const bool is_floor = b.x != a.x && (!polygon || (b.x < a.x) != flipped);
        if (a == b || (one_way && !is_floor)) continue;
        sides.push_back(
            {.a = a, .b = b, .layers = layers, .one_way = one_way, .material = material});
    }
    // Order settles a tie at a corner, and a box's mirror image is a box that starts at its bottom.
    if (flipped && sides.size() == 4 && points == box(bounds()).points)
        std::swap(sides[0], sides[2]);
    return sides;
}

/// The data of a ShapeWorld: blocks of edges over the bounds of all its shapes.
///
/// Polygons run counter-clockwise, so the number that hold a point changes by one at each side that
/// a path crosses. Each block stores the count at its corner, and `solid_at` walks in from there.
class ShapeWorld::Grid {
public:
    Grid(std::vector<Shape> all_shapes, std::vector<SensorArea> all_areas, const Box& bounds);

    /// Sorts everything into blocks; returns false if that takes too many entries.
    bool fill();

    void gather(const Box& area, SurfaceList& surfaces) const;
    bool solid_at(Vec2 point, Layers mask) const;
    void sense(const Box& area, Layers mask, SensorList& sensors) const;

    const std::vector<Shape> shapes;
    const std::vector<SensorArea> areas;
    detail::Occupancy near_shapes;
    detail::Occupancy near_areas;

private:
    /// How many solids on these layers a point is inside.
    struct Depth {
        Layers layers = 0;
        int count = 0;
    };
    struct Block {
        EdgeBlock edges;
        EdgeBlock undersides;  ///< What a flipped body meets in place of the one-way `edges`.
        std::vector<Depth> corner_depths;  ///< At its top left corner.
        std::vector<std::uint32_t> areas;
    };

    Box in_cells(const Box& box) const {
        return {(box.min - origin_) * scale_, (box.max - origin_) * scale_};
    }
    CellRange cells(const Box& box) const {
        return CellRange::touching(in_cells(box), columns_ * EdgeBlock::side,
                                   rows_ * EdgeBlock::side);
    }
    std::size_t block_index(int column, int row) const {
        const int index = row * columns_ + column;
        return static_cast<std::size_t>(index);
    }
    Vec2 top_left(int column, int row) const {
        return origin_ + Vec2{column + 0.0, row + 1.0} * (EdgeBlock::side / scale_);
    }
    /// Whether this block is the one that reports a thing which several blocks hold.
    bool reports(int column, int row, const Box& thing, const CellRange& asked) const;
    void measure_corners();
    void gather_flipped(const Box& area, SurfaceList& surfaces) const;

    Vec2 origin_;
    double scale_ = 1;  ///< Cells per tile.
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Surface> styles_;  ///< One per shape.
    std::vector<Block> blocks_;
};

namespace {

/// 1 if going right from `from` to x = `to` enters the edge's polygon, -1 if it leaves, or else 0.
int crossing_rightward(Vec2 a, Vec2 b, Vec2 from, double to) {
    if ((a.y > from.y) == (b.y > from.y)) return 0;
    const double x = a.x + (b.x - a.x) * (from.y - a.y) / (b.y - a.y);
    if (x <= from.x || x > to) return 0;
    return b.y < a.y ? 1 : -1;
}

/// The same, going down from `from` to y = `to`.
int crossing_downward(const Edge& edge, Vec2 from, double to) {
    const auto turned = [](Vec2 point) { return Vec2{-point.y, point.x}; };
    return crossing_rightward(turned(edge.a), turned(edge.b), turned(from), -to);
}

/// The bottom of each ladder, by the left, right and height of its top.
using LadderBottoms = std::map<std::array<double, 3>, double>;

LadderBottoms ladder_bottoms(const std::vector<SensorArea>& areas) {
    LadderBottoms bottoms;
    for (const SensorArea& area : areas) {
        const Box box = area.shape.bounds();
        if (area.kind == SensorKind::ladder) bottoms[{box.min.x, box.max.x, box.max.y}] = box.min.y;
    }
    return bottoms;
}

/// A line along the top of a ladder is its last rung, which for a flipped body is at the other end.
std::vector<Surface> undersides_of(const Shape& shape, const LadderBottoms& ladders) {
    if (!shape.one_way) return {};
    std::vector<Surface> sides = shape.surfaces(true);
    const Box box = shape.bounds();
    const auto ladder = ladders.find({box.min.x, box.max.x, box.max.y});
    if (box.size().y == 0 && ladder != ladders.end()) {
        for (Surface& side : sides) side.a.y = side.b.y = ladder->second;
    }
    return sides;
}

bool shape_overlaps(const Shape& shape, const Box& box) {
    const Hull hull{box.feet(), box.size()};
    const std::vector<Vec2>& points = shape.points;
    for (std::size_t i = shape.closed ? 0 : 1; i < points.size(); ++i) {
        if (penetrates(hull, {points[i == 0 ? points.size() - 1 : i - 1], points[i]})) return true;
    }
    return shape.closed && shape.contains(box.center());
}

}  // namespace

ShapeWorld::Grid::Grid(std::vector<Shape> all_shapes, std::vector<SensorArea> all_areas,
                       const Box& bounds)
    : shapes{std::move(all_shapes)},
      areas{std::move(all_areas)},
      // Odd, so that no corner that a person would draw lies on a block's border.
      origin_{bounds.min - Vec2{0.3183098861837907, 0.3678794411714423}} {
    const Vec2 size = bounds.max - origin_;
    for (;; scale_ /= 2) {
        columns_ = static_cast<int>(size.x * scale_ / EdgeBlock::side) + 1;
        rows_ = static_cast<int>(size.y * scale_ / EdgeBlock::side) + 1;
        if (1.0 * columns_ * rows_ <= 1 << 15) break;
    }
    blocks_.resize(block_index(0, rows_));
}

bool ShapeWorld::Grid::fill() {
    std::size_t entries = 0;
    const auto sort_in = [&](const Box& bounds, auto add) {
        for_each_block(cells(bounds), [&](int column, int row, const CellRange&) {
            const Vec2 corner = Vec2{column + 0.0, row + 0.0} * EdgeBlock::side;
            add(blocks_[block_index(column, row)], in_cells(bounds).moved(-corner));
            ++entries;
        });
        return entries <= max_entries;
    };
    const auto sort_sides = [&](const std::vector<Surface>& sides, std::uint32_t style,
                                EdgeBlock Block::*list) {
        return std::all_of(sides.begin(), sides.end(), [&](const Surface& side) {
            return sort_in(side.bounds(), [&](Block& block, const Box& local) {
                (block.*list).add({side.a, side.b, style}, local);
            });
        });
    };
    const LadderBottoms ladders = ladder_bottoms(areas);
    std::vector<Box> places;
    for (const Shape& shape : shapes) {
        const auto style = static_cast<std::uint32_t>(styles_.size());
        styles_.push_back({.id = style + 1,
                           .layers = shape.layers,
                           .one_way = shape.one_way,
                           .material = shape.material});
        const std::vector<Surface> undersides = undersides_of(shape, ladders);
        if (!sort_sides(shape.surfaces(), style, &Block::edges) ||
            !sort_sides(undersides, style, &Block::undersides))
            return false;
        if (shape.points.empty()) continue;
        Box place = shape.bounds();
        for (const Surface& side : undersides) place = place.joined(side.bounds());
        places.push_back(place);
    }
    near_shapes = detail::Occupancy{places};

    places.clear();
    for (std::uint32_t i = 0; i < areas.size(); ++i) {
        if (areas[i].shape.points.empty()) continue;
        places.push_back(areas[i].shape.bounds());
        if (!sort_in(places.back(), [&](Block& block, const Box&) { block.areas.push_back(i); }))
            return false;
    }
    near_areas = detail::Occupancy{places};
    measure_corners();
    return true;
}

void ShapeWorld::Grid::measure_corners() {
    constexpr int last = EdgeBlock::side - 1;
    for (int row = 0; row < rows_; ++row) {
        std::vector<Depth> depths;
        for (int column = 0; column < columns_; ++column) {
            Block& block = blocks_[block_index(column, row)];
            block.corner_depths = depths;
            block.edges.for_each({-1, last, last + 1, last + 1}, [&](const Edge& edge) {
                const Shape& shape = shapes[edge.style];
                if (!shape.solid()) return;
                auto depth = std::find_if(depths.begin(), depths.end(), [&](const Depth& known) {
                    return known.layers == shape.layers;
                });
                if (depth == depths.end()) depth = depths.insert(depth, {shape.layers});
                depth->count += crossing_rightward(edge.a, edge.b, top_left(column, row),
                                                   top_left(column + 1, row).x);
                if (depth->count == 0) depths.erase(depth);
            });
        }
    }
}

bool ShapeWorld::Grid::reports(int column, int row, const Box& thing,
                               const CellRange& asked) const {
    if (asked.left >= 0 && asked.bottom >= 0) return true;
    const CellRange own = cells(thing);
    return (asked.left >= 0 || column == 0 || own.left >= column * EdgeBlock::side) &&
           (asked.bottom >= 0 || row == 0 || own.bottom >= row * EdgeBlock::side);
}

HANGTIME_NOINLINE void ShapeWorld::Grid::gather_flipped(const Box& area,
                                                        SurfaceList& surfaces) const {
    const CellRange near = cells(area.grown(border_tolerance));
    for_each_block(near, [&](int column, int row, const CellRange& local) {
        const auto offer = [&](const Edge& edge) {
            if (touches(edge, area) && reports(column, row, Box::around(edge.a, edge.b), local))
                surfaces.add_still(edge.a, edge.b, styles_[edge.style]);
        };
        const Block& block = blocks_[block_index(column, row)];
        block.edges.for_each(local, [&](const Edge& edge) {
            if (!styles_[edge.style].one_way) offer(edge);
        });
        block.undersides.for_each(local, offer);
    });
}

void ShapeWorld::Grid::gather(const Box& area, SurfaceList& surfaces) const {
    if (surfaces.flipped()) return gather_flipped(area, surfaces);
    for_each_block(cells(area.grown(border_tolerance)), [&](int column, int row,
                                                            const CellRange& local) {
        blocks_[block_index(column, row)].edges.for_each(local, [&](const Edge& edge) {
            if (touches(edge, area) && reports(column, row, Box::around(edge.a, edge.b), local)) {
                surfaces.add_still(edge.a, edge.b, styles_[edge.style]);
            }
        });
    });
}

bool ShapeWorld::Grid::solid_at(Vec2 point, Layers mask) const {
    int count = 0;
    for_each_block(cells({point, point}), [&](int column, int row, const CellRange& local) {
        constexpr int last = EdgeBlock::side - 1;
        const Block& block = blocks_[block_index(column, row)];
        const Vec2 corner = top_left(column, row);
        const auto counts = [&](const Edge& edge) {
            return (shapes[edge.style].layers & mask) != 0 && shapes[edge.style].solid();
        };
        for (const Depth& depth : block.corner_depths)
            count += (depth.layers & mask) != 0 ? depth.count : 0;
        block.edges.for_each({-1, last, local.right, last + 1}, [&](const Edge& edge) {
            if (counts(edge)) count += crossing_rightward(edge.a, edge.b, corner, point.x);
        });
        block.edges.for_each({local.left, local.bottom, local.right, last + 1},
                             [&](const Edge& edge) {
                                 if (counts(edge))
                                     count += crossing_downward(edge, {point.x, corner.y}, point.y);
                             });
    });
    return count != 0;
}

void ShapeWorld::Grid::sense(const Box& area, Layers mask, SensorList& sensors) const {
    for_each_block(cells(area), [&](int column, int row, const CellRange& local) {
        for (const std::uint32_t index : blocks_[block_index(column, row)].areas) {
            const Shape& shape = areas[index].shape;
            const Box bounds = shape.bounds();
            if ((shape.layers & mask) == 0 || !bounds.overlaps(area)) continue;
            if (!reports(column, row, bounds, local) || !shape_overlaps(shape, area)) continue;
            sensors.push({index + 1, areas[index].kind, bounds});
        }
    });
}

Result<ShapeWorld> ShapeWorld::from(std::vector<Shape> shapes, std::vector<SensorArea> areas) {
    std::optional<Box> bounds;
    const auto include = [&](const Shape& shape) {
        bounds = bounds.value_or(shape.bounds()).joined(shape.bounds());
        return std::all_of(shape.points.begin(), shape.points.end(),
                           [](Vec2 point) { return Box{}.grown(max_coordinate).contains(point); });
    };
    if (!std::all_of(shapes.begin(), shapes.end(), include) ||
        !std::all_of(areas.begin(), areas.end(),
                     [&](const SensorArea& area) { return include(area.shape); })) {
        return Problem{"a shape has a point that is not within a million tiles of the origin"};
    }
    ShapeWorld world;
    if (!bounds) return world;
    const auto grid = std::make_shared<Grid>(std::move(shapes), std::move(areas), *bounds);
    if (!grid->fill()) {
        return Problem{"the shapes have too many long sides: the limit is " +
                       std::to_string(max_entries) +
                       " entries, at one for each 16 by 16 tiles that a side's bounds reach"};
    }
    world.grid_ = grid;
    return world;
}

std::span<const Shape> ShapeWorld::shapes() const {
    return grid_ ? grid_->shapes : std::span<const Shape>{};
}

std::span<const SensorArea> ShapeWorld::areas() const {
    return grid_ ? grid_->areas : std::span<const SensorArea>{};
}

void ShapeWorld::gather(const Box& area, SurfaceList& surfaces) const {
    if (!surely_empty(area)) grid_->gather(area, surfaces);
}

bool ShapeWorld::solid_at(Vec2 point, Layers mask) const {
    return !surely_empty({point, point}) && grid_->solid_at(point, mask);
}

bool ShapeWorld::surely_empty(const Box& area) const {
    return !grid_ || !grid_->near_shapes.may_touch(area);
}

void ShapeWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    if (grid_ && grid_->near_areas.may_touch(area)) grid_->sense(area, mask, sensors);
}

namespace {

double end_of(Ticks tick, int tick_rate) {
    return static_cast<double>(std::max(tick, 0)) / tick_rate;
}

/// The offsets that a path visits in one period, from the first, with none twice in a row.
std::vector<Vec2> stops_of(const PlatformPath& path) {
    std::vector<Vec2> stops;
    for (const Vec2 point : path.points) stops.push_back(point - path.points.front());
    if (stops.empty()) stops = {{}, path.offset};
    if (path.loops) {
        stops.emplace_back();
    } else if (path.returns) {
        const std::vector<Vec2> out = stops;
        stops.insert(stops.end(), out.rbegin(), out.rend());
    }
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    return stops;
}

/// How far an easing curve strays outside 0 to 1, and its steepest slope.
struct EaseExtremes {
    double overshoot = 0;
    double slope = 1;
};

EaseExtremes extremes_of(Ease curve) {
    constexpr int samples = 256;
    constexpr double between_samples = 1.01;
    EaseExtremes most;
    for (int i = 1; curve != Ease::linear && i <= samples; ++i) {
        const double value = ease(curve, 1.0 * i / samples);
        const double rise = value - ease(curve, (i - 1.0) / samples);
        most.overshoot = std::max(most.overshoot, std::max(-value, value - 1) * between_samples);
        most.slope = std::max(most.slope, std::abs(rise) * samples * between_samples);
    }
    return most;
}

BoxIndex index_if_many(const std::vector<Surface>& sides) {
    constexpr std::size_t few_sides = 32;
    if (sides.size() <= few_sides) return {};
    std::vector<Box> boxes(sides.size());
    std::transform(sides.begin(), sides.end(), boxes.begin(), std::mem_fn(&Surface::bounds));
    return BoxIndex{boxes};
}

}  // namespace

Platform::Platform(Shape shape, const PlatformPath& path)
    : shape_{std::move(shape)},
      path_{path},
      surfaces_{shape_.surfaces()},
      side_index_{index_if_many(surfaces_)},
      flipped_side_index_{index_if_many(flipped_surfaces_)},
      pivot_{shape_.bounds().center()},
      distance_{length(path.offset)},
      extent_{shape_.bounds()} {
    const double radius = length(extent_.size()) / 2;
    if (path.spin != 0) extent_ = Box{pivot_, pivot_}.grown(radius);
    reach_ = extent_ = extent_.grown(border_tolerance);
    if (!path.points.empty() || path.loops || path.wait > 0 || path.easing != Ease::linear) {
        distance_ = 0;
        if (path.speed > 0) plan_stretches();
    } else {
        reach_ = extent_.swept(path.offset);
        if (distance_ > 0 && path.speed > 0) {
            period_ = (path.returns ? 2 : 1) * distance_ / path.speed;
            top_speed_ = path.speed;
        }
    }
    top_speed_ += std::abs(math::radians(path.spin)) * radius;
}

void Platform::plan_stretches() {
    const std::vector<Vec2> stops = stops_of(path_);
    const EaseExtremes curve = extremes_of(path_.easing);
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const Vec2 from = stops[i - 1];
        const Vec2 way = stops[i] - from;
        const double seconds = length(way) / path_.speed;
        if (!(seconds > 0 && std::isfinite(seconds))) continue;
        stretches_.push_back({from, stops[i], period_, seconds});
        period_ += seconds + (path_.wait > 0 ? path_.wait : 0);
        top_speed_ = path_.speed * curve.slope;
        reach_ = reach_.joined(extent_.moved(from - way * curve.overshoot))
                     .joined(extent_.moved(stops[i] + way * curve.overshoot));
    }
}

Vec2 Platform::offset_at(double seconds) const {
    if (!stretches_.empty()) {
        seconds = std::max(seconds, 0.0);
        if (repeats()) seconds = std::fmod(seconds, period_);
        const Stretch& stretch = *std::prev(
            std::partition_point(std::next(stretches_.begin()), stretches_.end(),
                                 [&](const Stretch& next) { return next.start <= seconds; }));
        const double progress = std::min((seconds - stretch.start) / stretch.seconds, 1.0);
        return lerp(stretch.from, stretch.to, ease(path_.easing, progress));
    }
    if (!(distance_ > 0 && path_.speed > 0)) return {};
    const double trips = path_.speed * seconds / distance_;
    if (!path_.returns) return path_.offset * std::min(trips, 1.0);
    return path_.offset * std::abs(trips - 2 * std::floor(trips / 2 + 0.5));
}

Vec2 Platform::place(Vec2 point, double seconds) const {
    if (path_.spin != 0)
        point = pivot_ + rotated(point - pivot_, math::radians(path_.spin) * seconds);
    return point + offset_at(seconds);
}

Motion Platform::motion(Ticks tick, int tick_rate) const {
    HANGTIME_ASSERT(tick_rate > 0);
    return motion_between(end_of(tick - 1, tick_rate), end_of(tick, tick_rate), tick_rate);
}

Motion Platform::motion_between(double before, double seconds, int tick_rate) const {
    const Vec2 now = offset_at(seconds);
    return {(now - offset_at(before)) * tick_rate, seconds > before ? math::radians(path_.spin) : 0,
            pivot_ + now};
}

void Platform::gather(Ticks tick, int tick_rate, std::uint32_t id, const Box& area,
                      SurfaceList& surfaces) const {
    if (!reach_.touches(area)) return;
    gather_between(end_of(tick - 1, tick_rate), end_of(tick, tick_rate), tick_rate, id, area,
                   surfaces);
}

void Platform::gather_between(double before, double seconds, int tick_rate, std::uint32_t id,
                              const Box& area, SurfaceList& surfaces) const {
    HANGTIME_ASSERT(tick_rate > 0);
    const Motion now = motion_between(before, seconds, tick_rate);
    if (!extent_.moved(now.pivot - pivot_).swept(-now.velocity / tick_rate).touches(area)) return;
    const std::vector<Surface>& sides = surfaces.flipped() ? flipped_surfaces_ : surfaces_;
    const BoxIndex& index = surfaces.flipped() ? flipped_side_index_ : side_index_;
    const auto offer = [&](Surface surface) {
        surface.a = place(surface.a, seconds);
        surface.b = place(surface.b, seconds);
        surface.id = id;
        surface.motion = now;
        surfaces.add(surface);
    };
    if (index.empty()) {
        for (const Surface& side : sides) offer(side);
        return;
    }
    // The first side, near or not, tells the mover that something here moves.
    offer(sides[0]);
    index.each_in_order(drawn_area(area, now, seconds, tick_rate), [&](std::uint32_t side) {
        if (side != 0) offer(sides[side]);
    });
}

/// The part of the shape, as it is drawn, that can have touched the area during the tick.
Box Platform::drawn_area(const Box& area, const Motion& now, double seconds, int tick_rate) const {
    const Box moved =
        area.moved(pivot_ - now.pivot).swept(now.velocity / tick_rate).grown(border_tolerance);
    if (path_.spin == 0) return moved;
    const double radius = length(moved.size()) / 2;
    const Vec2 arm = moved.center() - pivot_;
    const Vec2 middle = pivot_ + rotated(arm, -math::radians(path_.spin) * seconds);
    const double turned = std::abs(now.angular_velocity) / tick_rate * (length(arm) + radius);
    return Box{middle, middle}.grown(radius + 2 * turned);
}

bool Platform::solid_at(Ticks tick, int tick_rate, Vec2 point, Layers mask) const {
    return reach_.contains(point) && solid_after(end_of(tick, tick_rate), point, mask);
}

bool Platform::solid_after(double seconds, Vec2 point, Layers mask) const {
    if (!shape_.solid() || (shape_.layers & mask) == 0) return false;
    point -= offset_at(seconds);
    if (!extent_.contains(point)) return false;
    return shape_.contains(pivot_ + rotated(point - pivot_, -math::radians(path_.spin) * seconds));
}

bool Platform::overlaps_after(double seconds, const Box& box) const {
    if (!extent_.moved(offset_at(seconds)).touches(box)) return false;
    const Hull hull{box.feet(), box.size()};
    const auto crosses = [&](const Surface& side) {
        return penetrates(hull, {place(side.a, seconds), place(side.b, seconds)});
    };
    return std::any_of(surfaces_.begin(), surfaces_.end(), crosses) ||
           solid_after(seconds, box.center(), all_layers);
}

}  // namespace hangtime
