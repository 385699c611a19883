#include <algorithm>
#include <limits>
#include <utility>

#include <hangtime/base/result.hpp>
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
    int direction = 0;  ///< 0 if it does not, or is no link of a loop.
    double height = 0;  ///< Tiles.
};

Crossing loop_crossing(const PhysicsWorld& world, Vec2 point, FixtureHandle fixture, int link) {
    const Piece piece{fixture, link, world.options().units_per_tile};
    Crossing found;
    if (piece.convex()) return found;
    piece.for_each_side([&](Vec2 a, Vec2 b) {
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

/// Tiles/s. A body that leaves a one-way platform faster than this is on its way through.
constexpr double passing_speed = 1;

}  // namespace

PhysicsWorld::PhysicsWorld(WorldHandle physics, const WorldOptions& options)
    : physics_{physics}, options_{options} {
    HANGTIME_ASSERT(options.units_per_tile > 0 && options.reach >= 0);
}

void PhysicsWorld::remember(FixtureHandle fixture, std::shared_ptr<Whole> whole,
                            std::uint8_t seams) {
    if (parts_.size() >= prune_at_) {
        std::erase_if(parts_, [](const auto& entry) { return engine::is_retired(entry.first); });
        prune_at_ = 2 * parts_.size() + 64;
    }
    engine::tag(fixture);
    parts_[engine::key_of(fixture)] = {std::move(whole), engine::tag_of(fixture), seams};
}

const PhysicsWorld::Part* PhysicsWorld::part_of(FixtureHandle fixture) const {
    const auto found = parts_.find(engine::key_of(fixture));
    const bool known = found != parts_.end() && found->second.tag == engine::tag_of(fixture);
    return known ? &found->second : nullptr;
}

void PhysicsWorld::mark(FixtureHandle fixture, const Mark& mark) {
    if (const Part* part = part_of(fixture); part != nullptr && part->whole->bounds)
        part->whole->mark = mark;
    else
        remember(fixture, std::make_shared<Whole>(Whole{mark, fixture}), 0);
}

void PhysicsWorld::unmark(FixtureHandle fixture) {
    if (const Part* part = part_of(fixture); part != nullptr && part->whole->bounds)
        part->whole->mark = {};
    else
        parts_.erase(engine::key_of(fixture));
}

const Mark& PhysicsWorld::mark_of(FixtureHandle fixture) const {
    static constexpr Mark plain;
    const Part* part = part_of(fixture);
    return part != nullptr ? part->whole->mark : plain;
}

bool PhysicsWorld::blocks(FixtureHandle a, FixtureHandle b, b2Vec2 normal) const {
    const engine::BodyState second = engine::state_of(engine::body_of(b));
    const engine::BodyState first = engine::state_of(engine::body_of(a));
    const double parting = dot(to_tiles(second.velocity - first.velocity), to_vec2(normal));
    const auto stops = [&](FixtureHandle fixture, double up) {
        return !mark_of(fixture).one_way || (up > 0.1 && parting < passing_speed);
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
        const Part* part = part_of(fixture);
        unsigned seams = part != nullptr ? part->seams : 0;
        piece.for_each_side([&](Vec2 a, Vec2 b) {
            if ((std::exchange(seams, seams >> 1) & 1) != 0) return;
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
    const float level = to_units(point).y;
    bool inside = false;
    int winding = 0;
    Crossing innermost{0, std::numeric_limits<double>::infinity()};
    for_each_above(*this, point, [&](FixtureHandle fixture, int link) {
        const Mark& mark = mark_of(fixture);
        if (inside || mark.one_way || engine::is_sensor(fixture) ||
            (layers_of(fixture, mark) & mask) == 0)
            return;
        if (const Piece piece{fixture, link, options_.units_per_tile}; piece.convex()) {
            inside =
                engine::bounds_of(fixture, link).lowerBound.y <= level && piece.contains(point);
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
                  Piece{fixture, link, units}.bounds()};
    const Part* part = part_of(fixture);
    if (part == nullptr || !part->whole->bounds) return sensor;

    const Whole& whole = *part->whole;
    BodyHandle body = engine::body_of(fixture);
    if (engine::holds(body, whole.first)) sensor.id = sensor_id_of(whole.first);
    const b2Transform at = engine::state_of(body).transform;
    const auto [low, high] = *whole.bounds;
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
        if (wanted(fixture) && Piece{fixture, link, options_.units_per_tile}.overlaps(area))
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
