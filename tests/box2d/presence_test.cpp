#include <algorithm>
#include <cmath>

#include "box2d/yard.hpp"

namespace hangtime::box2d {
namespace {

constexpr PresenceParams standard;
/// Box2D rests one polygon this far above another.
constexpr double gap = HANGTIME_BOX2D_MAJOR == 2 ? 0.015 : 0;
constexpr Box crate_ahead{{0.375, gap}, {1.375, 1 + gap}};

BodyHandle add_seesaw(Yard& yard, double mass) {
    BodyHandle plank = yard.add_box(b2_dynamicBody, {{-4, 0.9}, {4, 1.1}}, mass, 1);
    native::add_hinge(yard.add_body(b2_staticBody), plank);
    return plank;
}

TEST(Presence, ItRidesKinematicAndDynamicBodies) {
    for (const b2BodyType type : {b2_kinematicBody, b2_dynamicBody}) {
        Yard yard;
        BodyHandle raft = yard.add_box(type, {{-2, gap}, {2, 1}}, 20);
        yard.hero.teleport({0, 1.1});
        yard.run(30);
        engine::set_velocity(raft, {3, 0}, 0);
        yard.run(120);
        EXPECT_NEAR(yard.feet().x, 3 * 2, 1e-3);
        EXPECT_TRUE(yard.hero.body.grounded);
    }
}

TEST(Presence, AHeavyCrateAcceleratesAtForceOverMass) {
    for (const double scale : {0.5, 1.0, 2.0}) {
        Yard yard{{.units_per_tile = scale}};
        BodyHandle crate = yard.add_box(b2_dynamicBody, crate_ahead, 100);
        yard.run(10, {Button::right});
        const double before = yard.velocity(crate).x;
        yard.run(60, {Button::right});
        EXPECT_NEAR((yard.velocity(crate).x - before) * scale, standard.push_force / 100, 0.03);
    }
}

TEST(Presence, ACrateWhoseFrictionExceedsThePushStaysPut) {
    Yard yard{{}, 1};
    const double mass = 1.2 * standard.push_force / Yard::gravity;
    BodyHandle crate = yard.add_box(b2_dynamicBody, crate_ahead, mass, 1);
    yard.run(300, {Button::right});
    EXPECT_NEAR(yard.position(crate).x, crate_ahead.center().x, 0.01);
    EXPECT_NEAR(yard.feet().x, 0, 0.01);
}

TEST(Presence, ALightCrateIsPushedNoFasterThanTheCharacterWalks) {
    Yard yard;
    BodyHandle crate = yard.add_box(b2_dynamicBody, crate_ahead, standard.mass / 10'000);
    for (int tick = 0; tick < 120; ++tick) {
        yard.run(1, {Button::right});
        ASSERT_LE(length(yard.velocity(crate)), yard.rules.tuning().run.max_speed + 1e-3);
    }
    EXPECT_GT(yard.feet().x, yard.rules.tuning().run.max_speed);
}

TEST(Presence, TwoPushedCratesSinkIntoNeitherEachOtherNorTheCharacter) {
    // Box2D 3's contacts are springs, which give way to a push.
    const double give = HANGTIME_BOX2D_MAJOR == 2 ? 0 : 0.04;
    for (const double apart : {0.02, 0.3, 1.05}) {
        for (const double mass : {0.1, 1.0, 5.0}) {
            Yard yard{{}, 0.2F};
            yard.add_box(b2_staticBody, {{12, 0}, {13, 5}});
            BodyHandle first = yard.add_box(b2_dynamicBody, crate_ahead.moved({2, 0}), mass, 0.2F);
            BodyHandle second =
                yard.add_box(b2_dynamicBody, crate_ahead.moved({3 + apart, 0}), mass, 0.2F);
            double deepest = 0;
            for (int tick = 0; tick < 180; ++tick) {
                yard.run(1, {Button::right});
                deepest = std::max({deepest, yard.position(first).x + 1 - yard.position(second).x,
                                    yard.feet().x + 0.875 - yard.position(first).x});
            }
            EXPECT_LT(deepest, 0.04 + give) << apart << " " << mass;
            EXPECT_NEAR(yard.feet().x, 12 - 2 - 0.375, 0.04 + 2 * give);
            yard.run(30, {Button::left});
            EXPECT_FALSE(engine::is_bullet(first) || engine::is_bullet(second));
        }
    }
}

TEST(Presence, ACrateMayBeDestroyedWhileItIsPushed) {
    Yard yard;
    BodyHandle crate = yard.add_box(b2_dynamicBody, crate_ahead);
    yard.run(20, {Button::right});
    engine::destroy_body(crate);
    const double before = yard.feet().x;
    yard.run(60, {Button::right});
    EXPECT_NEAR(yard.feet().x - before, yard.rules.tuning().run.max_speed, 0.5);
}

TEST(Presence, ItStaysOnTheFloorBesideACrateThatHasSunkIntoIt) {
    Yard yard;
    yard.add_box(b2_staticBody, {{1.38, 0}, {3, 2}});
    yard.run(1);
    yard.add_box(b2_dynamicBody, crate_ahead.moved({-0.01, 0}), 3, 1);
    for (int tick = 0; tick < 60; ++tick) {
        yard.run(1, {Button::right});
        ASSERT_NEAR(yard.feet().y, 0, 1e-9) << tick;
    }
    EXPECT_NEAR(yard.feet().x, 0, 0.02);
}

TEST(Presence, ItTurnsASeesawByTorqueOverInertia) {
    Yard yard;
    const double mass = 500;
    BodyHandle plank = add_seesaw(yard, mass);
    yard.hero.teleport({3, 1.1});
    yard.run(10);
    const double before = engine::state_of(plank).spin;
    yard.run(30);
    const double arm = 3 - 0.375;  // As the plank tilts, the inner foot takes the weight.
    const double expected = -standard.mass * Yard::gravity * arm / (mass * 8 * 8 / 12) * 0.5;
    EXPECT_NEAR(engine::state_of(plank).spin - before, expected, 0.03 * -expected);
}

TEST(Presence, AHeavierCrateOnASeesawLiftsIt) {
    Yard yard;
    add_seesaw(yard, 5);
    yard.add_box(b2_dynamicBody, {{-3.5, 1.12}, {-2.5, 2.12}}, 3 * standard.mass, 1);
    yard.hero.teleport({3, 1.1});
    yard.run(180);
    // The plank's far corner is on the floor, so it rises at about 0.9 in 4.
    EXPECT_NEAR(yard.feet().y, 1.1 + (yard.feet().x + 0.375) * 0.9 / 4, 0.06);
    EXPECT_GT(yard.feet().x, 2);
}

TEST(Presence, NothingExplodesAtTenThousandToOneEitherWay) {
    for (const double mass : {standard.mass / 10'000, standard.mass * 10'000}) {
        Yard yard;
        BodyHandle plank = add_seesaw(yard, mass);
        BodyHandle crate = yard.add_box(b2_dynamicBody, {{9, gap}, {11, 1}}, mass, 1);
        for (const Vec2 feet : {Vec2{3, 1.5}, Vec2{10.9, 3}}) {
            yard.hero.teleport(feet);
            for (int tick = 0; tick < 180; ++tick) {
                yard.run(1);
                ASSERT_LT(std::abs(engine::state_of(plank).spin) * 2, standard.sink_speed);
                ASSERT_LT(length(yard.velocity(crate)), standard.sink_speed);
            }
            EXPECT_TRUE(yard.hero.body.grounded);
        }
        EXPECT_NEAR(yard.feet().y, 1, 0.02) << mass;
    }
}

TEST(Presence, ItBlocksBodiesThatSlideOrFallOntoIt) {
    for (const double mass : {standard.mass / 10'000, standard.mass * 10'000}) {
        Yard yard;
        BodyHandle sliding = yard.add_box(b2_dynamicBody, crate_ahead.moved({5, 0}), mass);
        engine::set_velocity(sliding, {-20, 0}, 0);
        BodyHandle falling = yard.add_box(b2_dynamicBody, {{-0.3, 4}, {0.3, 5}}, mass);
        double nearest = yard.position(sliding).x;
        for (int tick = 0; tick < 120; ++tick) {
            yard.run(1);
            nearest = std::min(nearest, yard.position(sliding).x);
        }
        EXPECT_NEAR(nearest, 0.375 + 0.5, 0.01);
        // Box2D 3's soft contacts send a crate without friction drifting back from any wall.
        if (HANGTIME_BOX2D_MAJOR == 2) {
            EXPECT_NEAR(yard.position(sliding).x, 0.375 + 0.5, 0.01);
        }
        EXPECT_NEAR(yard.position(falling).y, 1 + 0.5, 0.01);
        EXPECT_NEAR(length(yard.feet()), 0, 1e-9);
    }
}

TEST(Presence, ItComesBackFromFartherThanBox2DCanHold) {
    Yard yard;
    yard.hero.teleport({0, -1e6});
    yard.run(2);
    yard.hero.teleport({0, 0});
    BodyHandle falling = yard.add_box(b2_dynamicBody, {{-0.3, 2}, {0.3, 3}});
    yard.run(60);
    EXPECT_NEAR(yard.position(falling).y, 1 + 0.5, 0.01);
}

}  // namespace
}  // namespace hangtime::box2d
