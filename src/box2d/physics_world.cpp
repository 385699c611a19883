#include <cassert>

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

PhysicsWorld::PhysicsWorld(b2World& physics, const WorldOptions& options)
    : physics_{&physics}, options_{options} {
    assert(options.units_per_tile > 0 && options.reach >= 0);
}

void PhysicsWorld::mark(const b2Fixture& fixture, const Mark& mark) {
    marks_[&fixture] = mark;
}

void PhysicsWorld::unmark(const b2Fixture& fixture) {
    marks_.erase(&fixture);
}

const Mark& PhysicsWorld::mark_of(const b2Fixture& fixture) const {
    static constexpr Mark plain;
    const auto found = marks_.find(&fixture);
    return found == marks_.end() ? plain : found->second;
}

std::uint32_t PhysicsWorld::id_of(const b2Body& body) {
    const b2Fixture* newest = body.GetFixtureList();
    return newest != nullptr ? proxy_number(*newest) : 0;
}

std::uint32_t PhysicsWorld::sensor_id_of(const b2Fixture& fixture) {
    return first_sensor_id + proxy_number(fixture);
}

b2Body* PhysicsWorld::body_of(std::uint32_t id, Vec2 near) const {
    b2Body* found = nullptr;
    const Box area = Box{near, near}.grown(0.5 + options_.reach);
    for_each_near(*physics_, to_aabb(area, options_.units_per_tile), [&](b2Fixture& fixture, int) {
        if (id_of(*fixture.GetBody()) == id) found = fixture.GetBody();
    });
    return found;
}

Vec2 PhysicsWorld::to_tiles(b2Vec2 units) const {
    return to_vec2(units) / options_.units_per_tile;
}

b2Vec2 PhysicsWorld::to_units(Vec2 tiles) const {
    return from_vec2<b2Vec2>(tiles * options_.units_per_tile);
}

Layers PhysicsWorld::layers_of(const b2Fixture& fixture, const Mark& mark) const {
    const b2Filter& mine = options_.filter;
    const b2Filter& other = fixture.GetFilterData();
    if (mine.groupIndex != 0 && mine.groupIndex == other.groupIndex)
        return mine.groupIndex > 0 ? mark.layers.value_or(all_layers) : 0;
    const bool meet =
        (mine.maskBits & other.categoryBits) != 0 && (other.maskBits & mine.categoryBits) != 0;
    return meet ? mark.layers.value_or(other.categoryBits) : 0;
}

void PhysicsWorld::gather(const Box& area, SurfaceList& surfaces) const {
    const b2AABB near = to_aabb(area.grown(options_.reach), options_.units_per_tile);
    for_each_near(*physics_, near, [&](const b2Fixture& fixture, int link) {
        const Mark& mark = mark_of(fixture);
        const Layers layers = layers_of(fixture, mark);
        if (layers == 0 || fixture.IsSensor()) return;
        const Piece piece{fixture, link, options_.units_per_tile};
        Surface surface{.id = id_of(*fixture.GetBody()),
                        .layers = layers,
                        .one_way = mark.one_way,
                        .loose = fixture.GetBody()->GetType() == b2_dynamicBody,
                        .material = mark.material,
                        .motion = piece.motion()};
        piece.for_each_side([&](Vec2 a, Vec2 b) {
            if (a == b || !(surface.motion.moving() || area.touches(Box::around(a, b)))) return;
            const bool faces_up = piece.convex() || piece.in_loop() ? b.x < a.x : b.x != a.x;
            if (mark.one_way && !faces_up) return;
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
    line.upperBound.y = b2_maxFloat;
    bool inside = false;
    int winding = 0;
    for_each_near(*physics_, line, [&](const b2Fixture& fixture, int link) {
        const Piece piece{fixture, link, options_.units_per_tile};
        const bool near = fixture.GetAABB(link).lowerBound.y <= line.lowerBound.y;
        if (fixture.IsSensor() || !(piece.convex() ? near : piece.in_loop())) return;
        const Mark& mark = mark_of(fixture);
        if (mark.one_way || (layers_of(fixture, mark) & mask) == 0) return;
        if (piece.convex())
            inside = inside || piece.contains(point);
        else
            piece.for_each_side([&](Vec2 a, Vec2 b) { winding += crossing_above(point, a, b); });
    });
    return inside || winding > 0;
}

void PhysicsWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    const b2AABB near = to_aabb(area, options_.units_per_tile);
    for_each_near(*physics_, near, [&](const b2Fixture& fixture, int link) {
        if (!fixture.IsSensor()) return;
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
