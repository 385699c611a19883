// A character pushes a crate along the floor of a Box2D world that the game owns.

#include <cstdio>

#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/box2d/presence.hpp>
#include <hangtime/hangtime.hpp>

using namespace hangtime;

// The game's own use of Box2D. A game needs only the half for its version.
#if HANGTIME_BOX2D_MAJOR == 2
struct Physics {
    b2World owned{{0, -10}};
    b2World* world = &owned;

    b2Body* add_body(b2BodyType type) const {
        b2BodyDef body;
        body.type = type;
        return world->CreateBody(&body);
    }
    static b2FixtureDef ice(float density) {
        b2FixtureDef fixture;
        fixture.density = density;
        fixture.friction = 0;
        return fixture;
    }
    static b2Vec2 velocity_of(b2Body* body) { return body->GetLinearVelocity(); }
    void step() const { world->Step(1.0F / 60, 8, 3); }
};
#else
struct Physics {
    b2WorldDef defaults = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&defaults);
    ~Physics() { b2DestroyWorld(world); }

    b2BodyId add_body(b2BodyType type) const {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = type;
        return b2CreateBody(world, &body);
    }
    static b2ShapeDef ice(float density) {
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = density;
        shape.material.friction = 0;
        return shape;
    }
    static b2Vec2 velocity_of(b2BodyId body) { return b2Body_GetLinearVelocity(body); }
    void step() const { b2World_Step(world, 1.0F / 60, 4); }
};
#endif

int main() {
    Physics physics;
    box2d::PhysicsWorld world{physics.world, {.units_per_tile = 0.5}};  // in metres
    box2d::BodyHandle floor = physics.add_body(b2_staticBody);
    box2d::BodyHandle crate = physics.add_body(b2_dynamicBody);
    add_fixtures(world, floor, Shape::box({{-50, -1}, {50, 0}}), Physics::ice(0));
    add_fixtures(world, crate, Shape::box({{0.4, 0}, {2.4, 2}}), Physics::ice(200));  // 200 kg

    const auto rules = Rules::from(Tuning{}, 60).value();
    Character hero{{0, 0}};
    box2d::Presence presence{world, {.mass = 70, .push_force = 300}};
    InputLatch input;
    input.feed({Button::right});
    float speed = 0;
    for (int tick = 1; tick <= 120; ++tick) {
        physics.step();
        step(hero, rules, input.take(), world);
        presence.follow(hero.body, rules.tuning().run.max_speed, rules.tick_rate());
        if (tick == 60) speed = Physics::velocity_of(crate).x;
    }
    std::printf("the crate gains %.1f m/s each second\n", Physics::velocity_of(crate).x - speed);
}
