#pragma once

#include <gtest/gtest.h>

#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/box2d/presence.hpp>
#include <hangtime/character/step.hpp>

namespace hangtime::box2d {

/// A game's own b2World with a floor at y = 0, and a character in it. Lengths are in tiles.
struct Yard {
    static constexpr double gravity = 30;

    explicit Yard(const WorldOptions& options = {}) : world{physics, options} {
        physics.SetGravity(world.to_units({0, -gravity}));
        add_box(b2_staticBody, {{-100, -1}, {100, 0}});
    }

    b2Body& add_body(b2BodyType type, Vec2 center = {}) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = world.to_units(center);
        return *physics.CreateBody(&definition);
    }

    b2Body& add_box(b2BodyType type, const Box& box, double mass = 1, float friction = 0) {
        const b2Vec2 size = world.to_units(box.size());
        b2FixtureDef pattern;
        pattern.density = static_cast<float>(mass) / (size.x * size.y);
        pattern.friction = friction;
        b2Body& body = add_body(type, box.center());
        add_fixtures(world, body, Shape::box(box.moved(-box.center())), pattern);
        return body;
    }

    void run(int ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            physics.Step(1.0F / 60, 8, 3);
            step(hero, rules, Input::from(controls, controls.held), world);
            presence.follow(hero.body, rules.tuning.run.max_speed, 60);
        }
    }

    Vec2 feet() const { return hero.body.position; }
    Vec2 position(const b2Body& body) const { return world.to_tiles(body.GetPosition()); }
    Vec2 velocity(const b2Body& body) const { return world.to_tiles(body.GetLinearVelocity()); }

    b2World physics{{0, 0}};
    PhysicsWorld world;
    Presence presence{world};
    Rules rules = Rules::from({}, 60).value();
    Character hero{{0, 0}};
};

}  // namespace hangtime::box2d
