// `PhysicsWorld`: marks on fixtures, and the `World` queries answered from Box2D's broad phase.

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/box2d/physics_world.hpp>
#include <hangtime/world/world.hpp>

#include "box2d/engine.hpp"

namespace hangtime::box2d {
namespace {

/// Tiles by which the middle of a side may fall short of its circle.
constexpr double circle_error = 0.005;

/// A multiple of four, so that the outline is as wide and as high as the circle.
int circle_sides(double radius) {
    constexpr double min_quarter_sides = 4;
    constexpr double max_quarter_sides = 256;
    const double needed = math::pi * std::sqrt(radius / (2 * circle_error));
    return 4 * static_cast<int>(
                   std::clamp(std::ceil(needed / 4), min_quarter_sides, max_quarter_sides));
}

double magnitude(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

b2AABB to_aabb(const Box& tiles, double units_per_tile) {
    return {from_vec2<b2Vec2>(tiles.min * units_per_tile),
            from_vec2<b2Vec2>(tiles.max * units_per_tile)};
}

/// The geometry of one entry in Box2D's broad phase, in tiles: a fixture, or one link of a chain.
class FixtureGeometry {
public:
    FixtureGeometry(FixtureHandle fixture, int link, double units_per_tile);

    /// Whether it has an interior, unlike an edge.
    bool convex() const { return outline_.count > 2 || arc_sides_ > 0; }
    bool loose() const { return body_.type == b2_dynamicBody; }

    /// Calls `visit(a, b)` for each side, counter-clockwise and without Box2D's skin.
    template <class Visit>
    void for_each_side(Visit&& visit) const {
        Corner at = first_corner();
        const Vec2 first = position(at);
        Vec2 a = first;
        while (advance(at)) {
            const Vec2 b = position(at);
            visit(a, b);
            a = b;
        }
        if (convex()) visit(a, first);
    }

    Box bounds() const;
    bool contains(Vec2 point) const;
    /// Whether it shares more than an edge with the box.
    bool overlaps(const Box& box) const;
    /// Tiles by which float arithmetic may have misplaced this side.
    float slack(Vec2 a, Vec2 b) const;
    Motion motion() const;

private:
    /// A point of the outline, plus a corner of the polygon that approximates its radius.
    struct Corner {
        std::size_t point = 0;
        int arc = 0;
    };

    Corner first_corner() const;
    /// Advances to the next corner. False after the last.
    bool advance(Corner& corner) const;
    /// Whether the outline's next point lies farther out, as seen from the arc's next side.
    bool next_point_is_farther(const Corner& corner) const;
    Vec2 position(const Corner& corner) const;

    engine::BodyState body_;
    engine::Outline outline_;
    double units_per_tile_;
    int arc_sides_;  ///< Of a whole circle; 0 if it has no radius.
};

FixtureGeometry::FixtureGeometry(FixtureHandle fixture, int link, double units_per_tile)
    : body_{engine::state_of(engine::body_of(fixture))},
      outline_{engine::outline_of(fixture, link)},
      units_per_tile_{units_per_tile},
      arc_sides_{outline_.radius > 0 ? circle_sides(outline_.radius / units_per_tile) : 0} {}

bool FixtureGeometry::next_point_is_farther(const Corner& corner) const {
    if (outline_.count == 1) return false;
    const Vec2 along = to_vec2(outline_.points[(corner.point + 1) % outline_.count]) -
                       to_vec2(outline_.points[corner.point]);
    return dot(along, rotated({1, 0}, 2 * math::pi * (corner.arc + 0.5) / arc_sides_)) > 0;
}

FixtureGeometry::Corner FixtureGeometry::first_corner() const {
    if (arc_sides_ == 0) return {};
    // The point at which the last side of the arc ends.
    const Vec2 outward = rotated({1, 0}, -math::pi / arc_sides_);
    const auto points = std::span{outline_.points}.first(outline_.count);
    const auto farthest = std::max_element(points.begin(), points.end(), [&](b2Vec2 a, b2Vec2 b) {
        return dot(to_vec2(a), outward) < dot(to_vec2(b), outward);
    });
    return {static_cast<std::size_t>(farthest - points.begin()), 0};
}

bool FixtureGeometry::advance(Corner& corner) const {
    if (arc_sides_ == 0) return ++corner.point < outline_.count;
    if (!next_point_is_farther(corner)) return ++corner.arc < arc_sides_;
    corner.point = (corner.point + 1) % outline_.count;
    return true;
}

Vec2 FixtureGeometry::position(const Corner& corner) const {
    Vec2 local = to_vec2(outline_.points[corner.point]);
    if (arc_sides_ > 0)
        local += rotated({outline_.radius, 0}, 2 * math::pi * corner.arc / arc_sides_);
    const auto& [origin, turn] = body_.transform;
    const Vec2 turned{turn.c * local.x - turn.s * local.y, turn.s * local.x + turn.c * local.y};
    return (to_vec2(origin) + turned) / units_per_tile_;
}

Box FixtureGeometry::bounds() const {
    const Vec2 first = position(first_corner());
    Box all{first, first};
    for_each_side([&](Vec2, Vec2 b) { all = all.joined({b, b}); });
    return all;
}

bool FixtureGeometry::contains(Vec2 point) const {
    bool inside = convex();
    for_each_side([&](Vec2 a, Vec2 b) { inside = inside && cross(b - a, point - a) >= 0; });
    return inside;
}

bool FixtureGeometry::overlaps(const Box& box) const {
    bool apart = !bounds().overlaps(box);
    const Vec2 half = box.size() / 2;
    for_each_side([&](Vec2 a, Vec2 b) {
        const Vec2 along = b - a;
        const double outside = cross(box.center() - a, along);
        const double extent = std::abs(along.y) * half.x + std::abs(along.x) * half.y;
        apart = apart || (convex() ? outside : std::abs(outside)) >= extent;
    });
    return !apart;
}

float FixtureGeometry::slack(Vec2 a, Vec2 b) const {
    constexpr double error_ulps = 8;
    constexpr double min_coordinate = 4;  // Tiles.
    constexpr double min_slack = 4e-6;    // Tiles.
    const Vec2 origin = to_vec2(body_.transform.p) / units_per_tile_;
    const double largest =
        std::max({magnitude(a), magnitude(b), magnitude(origin), min_coordinate});
    const int exponent = std::ilogb(largest * units_per_tile_);
    const double ulp = std::ldexp(double{std::numeric_limits<float>::epsilon()}, exponent);
    return static_cast<float>(std::max(error_ulps * ulp / units_per_tile_, min_slack));
}

Motion FixtureGeometry::motion() const {
    return {to_vec2(body_.velocity) / units_per_tile_, body_.spin,
            to_vec2(body_.center) / units_per_tile_};
}

/// How a side crosses the line straight up from a point: 1 going left, -1 going right, or 0.
int crossing_above(Vec2 point, Vec2 a, Vec2 b) {
    if ((a.x > point.x) == (b.x > point.x)) return 0;
    const bool leftward = b.x < a.x;
    if ((cross(b - a, point - a) > 0) != leftward) return 0;
    return leftward ? 1 : -1;
}

/// Calls `visit(fixture, link)` for what is near the line straight up from a point. Loops have no
/// inside in Box2D, so their links are counted along it. It goes up because most levels are wider
/// than they are high.
template <class Visit>
void for_each_above(const PhysicsWorld& world, Vec2 point, const Visit& visit) {
    b2AABB line = to_aabb({point, point}, world.options().units_per_tile);
    line.upperBound.y = std::numeric_limits<float>::max();
    engine::for_each_near(world.physics(), line, visit);
}

/// Where a link of a loop crosses the line straight up from a point.
struct Crossing {
    int direction = 0;  ///< 0 if it does not, or is not a link of a loop.
    double height = 0;  ///< Tiles.
};

Crossing loop_crossing(const PhysicsWorld& world, Vec2 point, FixtureHandle fixture, int link) {
    const FixtureGeometry geometry{fixture, link, world.options().units_per_tile};
    Crossing found;
    if (geometry.convex()) return found;
    geometry.for_each_side([&](Vec2 a, Vec2 b) {
        const int direction = crossing_above(point, a, b);
        if (direction != 0 && engine::in_loop(fixture))
            found = {direction, a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x)};
    });
    return found;
}

/// 1 if the fixture's loop goes counter-clockwise round the point, -1 if clockwise, or 0.
int winding_of(const PhysicsWorld& world, Vec2 point, FixtureHandle loop) {
    int winding = 0;
    for_each_above(world, point, [&](FixtureHandle fixture, int link) {
        if (engine::chain_of(fixture) == engine::chain_of(loop))
            winding += loop_crossing(world, point, fixture, link).direction;
    });
    return winding;
}

/// Tiles/s. A body that leaves a one-way platform faster than this is passing through.
constexpr double passing_speed = 1;
/// A one-way platform blocks only contacts whose normal has a greater y than this.
constexpr double min_one_way_normal_y = 0.1;
/// Tiles around a contact's point in which its body is looked for.
constexpr double contact_search_margin = 0.5;

}  // namespace

PhysicsWorld::PhysicsWorld(WorldHandle physics, const WorldOptions& options)
    : physics_{physics}, options_{options} {
    HANGTIME_ASSERT(options.units_per_tile > 0 && options.reach >= 0);
}

void PhysicsWorld::register_fixture(FixtureHandle fixture, std::shared_ptr<ShapeData> shared,
                                    std::uint8_t seams) {
    if (fixtures_.size() >= prune_at_) {
        std::erase_if(fixtures_,
                      [](const auto& entry) { return engine::is_destroyed(entry.first); });
        prune_at_ = 2 * fixtures_.size() + min_prune_size;
    }
    engine::tag(fixture);
    fixtures_[engine::key_of(fixture)] = {std::move(shared), engine::tag_of(fixture), seams};
}

const PhysicsWorld::FixtureData* PhysicsWorld::data_of(FixtureHandle fixture) const {
    const auto found = fixtures_.find(engine::key_of(fixture));
    const bool known = found != fixtures_.end() && found->second.tag == engine::tag_of(fixture);
    return known ? &found->second : nullptr;
}

void PhysicsWorld::mark(FixtureHandle fixture, const Mark& mark) {
    if (const FixtureData* data = data_of(fixture); data != nullptr && data->shared->bounds)
        data->shared->mark = mark;
    else
        register_fixture(fixture, std::make_shared<ShapeData>(ShapeData{mark, fixture}), 0);
}

void PhysicsWorld::unmark(FixtureHandle fixture) {
    if (const FixtureData* data = data_of(fixture); data != nullptr && data->shared->bounds)
        data->shared->mark = {};
    else
        fixtures_.erase(engine::key_of(fixture));
}

const Mark& PhysicsWorld::mark_of(FixtureHandle fixture) const {
    static constexpr Mark unmarked;
    const FixtureData* data = data_of(fixture);
    return data != nullptr ? data->shared->mark : unmarked;
}

bool PhysicsWorld::blocks(FixtureHandle a, FixtureHandle b, b2Vec2 normal) const {
    const engine::BodyState second = engine::state_of(engine::body_of(b));
    const engine::BodyState first = engine::state_of(engine::body_of(a));
    const double separating = dot(to_tiles(second.velocity - first.velocity), to_vec2(normal));
    const auto stops = [&](FixtureHandle fixture, double up) {
        return !mark_of(fixture).one_way ||
               (up > min_one_way_normal_y && separating < passing_speed);
    };
    return stops(a, normal.y) && stops(b, -normal.y);
}

std::uint32_t PhysicsWorld::id_of(BodyHandle body) {
    return engine::number_of(body);
}

std::uint32_t PhysicsWorld::sensor_id_of(FixtureHandle fixture) {
    return first_sensor_id + engine::number_of(fixture);
}

BodyHandle PhysicsWorld::body_of(const Contact& contact) const {
    BodyHandle found{};
    const Box area =
        Box{contact.point, contact.point}.grown(contact_search_margin + options_.reach);
    const b2AABB around = to_aabb(area, options_.units_per_tile);
    engine::for_each_near(physics_, around, [&](FixtureHandle fixture, int) {
        if (id_of(engine::body_of(fixture)) == contact.id) found = engine::body_of(fixture);
    });
    return found;
}

Vec2 PhysicsWorld::to_tiles(b2Vec2 units) const {
    return to_vec2(units) / options_.units_per_tile;
}

b2Vec2 PhysicsWorld::to_units(Vec2 tiles) const {
    return from_vec2<b2Vec2>(tiles * options_.units_per_tile);
}

Layers PhysicsWorld::layers_of(FixtureHandle fixture, const Mark& mark) const {
    const b2Filter& mine = options_.filter;
    const b2Filter other = engine::filter_of(fixture);
    if (mine.groupIndex != 0 && mine.groupIndex == other.groupIndex)
        return mine.groupIndex > 0 ? mark.layers.value_or(all_layers) : 0;
    const bool meet =
        (mine.maskBits & other.categoryBits) != 0 && (other.maskBits & mine.categoryBits) != 0;
    // Box2D 3 has twice as many categories as there are layers.
    const std::uint64_t categories = other.categoryBits;
    return meet ? mark.layers.value_or(static_cast<Layers>(categories | categories >> 32)) : 0;
}

void PhysicsWorld::gather(const Box& area, SurfaceList& surfaces) const {
    const b2AABB around = to_aabb(area.grown(options_.reach), options_.units_per_tile);
    engine::for_each_near(physics_, around, [&](FixtureHandle fixture, int link) {
        const Mark& mark = mark_of(fixture);
        const Layers layers = layers_of(fixture, mark);
        if (layers == 0 || engine::is_sensor(fixture)) return;
        const FixtureGeometry geometry{fixture, link, options_.units_per_tile};
        Surface surface{.id = id_of(engine::body_of(fixture)),
                        .layers = layers,
                        .one_way = mark.one_way,
                        .loose = geometry.loose(),
                        .material = mark.material,
                        .motion = geometry.motion()};
        const FixtureData* data = data_of(fixture);
        unsigned seams = data != nullptr ? data->seams : 0;
        geometry.for_each_side([&](Vec2 a, Vec2 b) {
            if ((std::exchange(seams, seams >> 1) & 1) != 0) return;
            if (a == b || !(surface.motion.moving() || area.touches(Box::around(a, b)))) return;
            // A side that runs to the right is an underside, if the shape has an interior.
            const bool faces_away = (b.x > a.x) != surfaces.flipped();
            if (mark.one_way &&
                (b.x == a.x || (faces_away && (geometry.convex() || engine::in_loop(fixture)))))
                return;
            surface.a = a;
            surface.b = b;
            surface.slack = geometry.slack(a, b);
            surfaces.add(surface);
        });
    });
}

bool PhysicsWorld::solid_at(Vec2 point, Layers mask) const {
    const float level = to_units(point).y;
    bool inside = false;
    int winding = 0;
    Crossing innermost{0, std::numeric_limits<double>::infinity()};
    for_each_above(*this, point, [&](FixtureHandle fixture, int link) {
        const Mark& mark = mark_of(fixture);
        if (inside || mark.one_way || engine::is_sensor(fixture) ||
            (layers_of(fixture, mark) & mask) == 0)
            return;
        if (const FixtureGeometry geometry{fixture, link, options_.units_per_tile};
            geometry.convex()) {
            inside =
                engine::bounds_of(fixture, link).lowerBound.y <= level && geometry.contains(point);
            return;
        }
        const Crossing crossing = loop_crossing(*this, point, fixture, link);
        winding += crossing.direction;
        if (crossing.direction == 0 || crossing.height >= innermost.height) return;
        if (const int around = winding_of(*this, point, fixture); around != 0)
            innermost = {around, crossing.height};
    });
    // A pillar in a room and a cave in a rock both add up to 0.
    return inside || winding > 0 || innermost.direction > 0;
}

Sensor PhysicsWorld::sensor_of(FixtureHandle fixture, int link) const {
    const double units = options_.units_per_tile;
    Sensor sensor{sensor_id_of(fixture), mark_of(fixture).sensor,
                  FixtureGeometry{fixture, link, units}.bounds()};
    const FixtureData* data = data_of(fixture);
    if (data == nullptr || !data->shared->bounds) return sensor;

    const ShapeData& shared = *data->shared;
    BodyHandle body = engine::body_of(fixture);
    if (engine::holds(body, shared.first)) sensor.id = sensor_id_of(shared.first);
    const b2Transform at = engine::state_of(body).transform;
    const auto [low, high] = *shared.bounds;
    const auto placed = [&](Vec2 local) {
        return to_tiles(at.p) +
               Vec2{at.q.c * local.x - at.q.s * local.y, at.q.s * local.x + at.q.c * local.y};
    };
    sensor.bounds = Box::around(placed(low), placed(high))
                        .joined(Box::around(placed({low.x, high.y}), placed({high.x, low.y})));
    return sensor;
}

void PhysicsWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    const auto wanted = [&](FixtureHandle fixture) {
        if (!engine::is_sensor(fixture)) return false;
        const Mark& mark = mark_of(fixture);
        return mark.sensor != SensorKind::none && (layers_of(fixture, mark) & mask) != 0;
    };
    const auto add = [&](const Sensor& found) {
        const auto same = [&](const Sensor& sensor) { return sensor.id == found.id; };
        if (std::none_of(sensors.begin(), sensors.end(), same)) sensors.push(found);
    };
    const b2AABB around = to_aabb(area, options_.units_per_tile);
    engine::for_each_near(physics_, around, [&](FixtureHandle fixture, int link) {
        if (wanted(fixture) &&
            FixtureGeometry{fixture, link, options_.units_per_tile}.overlaps(area))
            add(sensor_of(fixture, link));
    });
    // Only in Box2D 2.4 can a loop be a sensor.
    if constexpr (HANGTIME_BOX2D_MAJOR != 2) return;
    const Vec2 middle = area.center();
    for_each_above(*this, middle, [&](FixtureHandle fixture, int link) {
        if (!wanted(fixture) || loop_crossing(*this, middle, fixture, link).direction == 0 ||
            winding_of(*this, middle, fixture) == 0)
            return;
        Sensor sensor = sensor_of(fixture, link);
        sensor.bounds = sensor.bounds.joined(area);
        add(sensor);
    });
}

}  // namespace hangtime::box2d
