#include <algorithm>
#include <cassert>
#include <limits>

#include <hangtime/box2d/physics_world.hpp>

#include "box2d/piece.hpp"

namespace hangtime::box2d {
namespace {

/// How a side crosses the line straight up from a point: 1 going left, -1 going right, or 0.
int crossing_above(Vec2 point, Vec2 a, Vec2 b) {
    if ((a.x > point.x) == (b.x > point.x)) return 0;
    const bool leftward = b.x < a.x;
    if ((cross(b - a, point - a) > 0) != leftward) return 0;
    return leftward ? 1 : -1;
}

}  // namespace

PhysicsWorld::PhysicsWorld(WorldHandle physics, const WorldOptions& options)
    : physics_{physics}, options_{options} {
    assert(options.units_per_tile > 0 && options.reach >= 0);
}

void PhysicsWorld::mark(FixtureHandle fixture, const Mark& mark) {
    marks_[engine::key_of(fixture)] = mark;
}

void PhysicsWorld::unmark(FixtureHandle fixture) {
    marks_.erase(engine::key_of(fixture));
}

const Mark& PhysicsWorld::mark_of(FixtureHandle fixture) const {
    static constexpr Mark plain;
    const auto found = marks_.find(engine::key_of(fixture));
    return found == marks_.end() ? plain : found->second;
}

std::uint32_t PhysicsWorld::id_of(BodyHandle body) {
    return engine::number_of(body);
}

std::uint32_t PhysicsWorld::sensor_id_of(FixtureHandle fixture) {
    return first_sensor_id + engine::number_of(fixture);
}

BodyHandle PhysicsWorld::body_of(const Contact& contact) const {
    BodyHandle found{};
    const Box area = Box{contact.point, contact.point}.grown(0.5 + options_.reach);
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
        const Piece piece{fixture, link, options_.units_per_tile};
        Surface surface{.id = id_of(engine::body_of(fixture)),
                        .layers = layers,
                        .one_way = mark.one_way,
                        .loose = piece.loose(),
                        .material = mark.material,
                        .motion = piece.motion()};
        piece.for_each_side([&](Vec2 a, Vec2 b) {
            if (a == b || !(surface.motion.moving() || area.touches(Box::around(a, b)))) return;
            // A side that runs to the right is an underside, if it is the side of anything.
            if (mark.one_way &&
                (b.x == a.x || (b.x > a.x && (piece.convex() || engine::in_loop(fixture)))))
                return;
            surface.a = a;
            surface.b = b;
            surface.slack = piece.slack(a, b);
            surfaces.add(surface);
        });
    });
}

bool PhysicsWorld::solid_at(Vec2 point, Layers mask) const {
    // Loops have no inside in Box2D, so their links are counted along a line. It goes up because
    // most levels are wider than they are high.
    b2AABB line = to_aabb({point, point}, options_.units_per_tile);
    line.upperBound.y = std::numeric_limits<float>::max();
    bool inside = false;
    int winding = 0;
    engine::for_each_near(physics_, line, [&](FixtureHandle fixture, int link) {
        const Mark& mark = mark_of(fixture);
        if (mark.one_way || engine::is_sensor(fixture) || (layers_of(fixture, mark) & mask) == 0)
            return;
        const Piece piece{fixture, link, options_.units_per_tile};
        if (piece.convex()) {
            const bool level = engine::bounds_of(fixture, link).lowerBound.y <= line.lowerBound.y;
            inside = inside || (level && piece.contains(point));
            return;
        }
        piece.for_each_side([&](Vec2 a, Vec2 b) {
            const int crossing = crossing_above(point, a, b);
            if (crossing != 0 && engine::in_loop(fixture)) winding += crossing;
        });
    });
    return inside || winding > 0;
}

void PhysicsWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    const b2AABB around = to_aabb(area, options_.units_per_tile);
    engine::for_each_near(physics_, around, [&](FixtureHandle fixture, int link) {
        if (!engine::is_sensor(fixture)) return;
        const Mark& mark = mark_of(fixture);
        if (mark.sensor == SensorKind::none || (layers_of(fixture, mark) & mask) == 0) return;
        const std::uint32_t id = sensor_id_of(fixture);
        const bool known = std::any_of(sensors.begin(), sensors.end(),
                                       [&](const Sensor& sensor) { return sensor.id == id; });
        const Piece piece{fixture, link, options_.units_per_tile};
        if (!known && piece.overlaps(area)) sensors.push({id, mark.sensor, piece.bounds()});
    });
}

}  // namespace hangtime::box2d
