#pragma once

#include <gtest/gtest.h>

#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/box2d/presence.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/world/queries.hpp>

#include "box2d/native.hpp"

namespace hangtime::box2d {

/// A game's own Box2D world with a floor at y = 0, and a character in it. Lengths are in tiles.
struct Yard {
    static constexpr double gravity = 30;

    explicit Yard(const WorldOptions& options = {}, float floor_friction = 0)
        : world{engine::create_world(from_vec2<b2Vec2>({0, -gravity * options.units_per_tile}))
                    .value(),
                options} {
        add_box(b2_staticBody, {{-100, -1}, {100, 0}}, 1, floor_friction);
    }
    Yard(const Yard&) = delete;
    Yard& operator=(const Yard&) = delete;
    ~Yard() {
        presence.reset();
        engine::destroy_world(world.physics());
    }

    BodyHandle add_body(b2BodyType type, Vec2 center = {}) const {
        return engine::create_body(world.physics(), type, world.to_units(center));
    }

    BodyHandle add_box(b2BodyType type, const Box& box, double mass = 1, float friction = 0) {
        const b2Vec2 size = world.to_units(box.size());
        BodyHandle body = add_body(type, box.center());
        add_fixtures(world, body, Shape::box(box.moved(-box.center())),
                     native::pattern(static_cast<float>(mass) / (size.x * size.y), friction));
        return body;
    }

    std::vector<FixtureHandle> add_fixed(const Shape& shape,
                                         const FixtureDef& pattern = native::pattern(0, 0)) {
        return add_fixtures(world, add_body(b2_staticBody), shape, pattern);
    }

    void run(int ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            engine::step(world.physics(), 1.0F / 60);
            step(hero, rules, Input::from(controls, controls.held), world);
            presence->follow(hero.body, rules.tuning().run.max_speed, 60);
        }
    }

    /// The first surface under a point 20 tiles up.
    Contact top_at(double x, Layers mask = all_layers) const {
        return ray_cast(world, {x, 20}, {0, -30}, {.mask = mask}).value_or(Hit{}).contact;
    }

    Vec2 feet() const { return hero.body.position; }
    Vec2 position(BodyHandle body) const {
        return world.to_tiles(engine::state_of(body).transform.p);
    }
    Vec2 velocity(BodyHandle body) const { return world.to_tiles(engine::state_of(body).velocity); }

    PhysicsWorld world;
    std::optional<Presence> presence{std::in_place, world};
    Rules rules = Rules::from({}, 60).value();
    Character hero{{0, 0}};
};

}  // namespace hangtime::box2d
