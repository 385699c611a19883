#include <array>
#include <utility>

#include "conformance/trip.hpp"

namespace hangtime::test {
namespace {

/// What each mode makes of a body's 0.8 and a surface's 0.5.
constexpr std::array<std::pair<Combine, double>, 4> combined{{{Combine::minimum, 0.5},
                                                              {Combine::maximum, 0.8},
                                                              {Combine::average, 0.65},
                                                              {Combine::product, 0.4}}};

TEST_P(Conformance, GripScalesTheRatesOfRunningInEachCombineMode) {
    tuning.run = {};
    for (const auto& [mode, grip] : combined) {
        SCOPED_TRACE(grip);
        tuning.material = {.grip = 0.8, .grip_combine = mode};
        Trip trip = enter({{wide_floor({.grip = 0.5})}});
        EXPECT_NEAR(trip.start({0, 0}).hold(3, right).velocity().x, 80 * grip / 20, hair);
        EXPECT_NEAR(trip.start({0, 0}, {8, 0}).hold(60).position().x, 64 / (2 * 120 * grip), hair);
    }
}

TEST_P(Conformance, ABounceGivesBackItsShareInEachCombineModeAndComesToRest) {
    for (const auto& [mode, share] : combined) {
        SCOPED_TRACE(share);
        tuning.material = {.bounce = 0.8, .bounce_combine = mode};
        Trip trip = enter({{wide_floor({.bounce = 0.5})}});
        trip.start({0, 4.1}).until(Event::bounce).path.clear();
        EXPECT_NEAR(trip.until(Event::land).range().max.y, 4.1 * share * share, 0.005);
        trip.hold(600).ticks_in_air = 0;
        EXPECT_EQ(trip.hold(60).ticks_in_air, 0);
    }
}

TEST_P(Conformance, WallsAndCeilingsBounceToo) {
    tuning.run.air_control = 0;
    Trip trip = enter(
        {{block({2, -20}, {3, 20}, {.bounce = 0.5}), block({-9, 2}, {-1, 3}, {.bounce = 0.5})}});
    EXPECT_NEAR(trip.start({0, 0}, {10, 0}).until(Event::bounce).velocity().x, -5, hair);
    // It meets the ceiling at the square root of 300, give or take a tick of gravity.
    EXPECT_NEAR(trip.start({-5, 0}, {0, 20}).until(Event::bounce).velocity().y, -8.66, 0.42);
}

TEST_P(Conformance, AConveyorCarriesAddsToTheRunAndGoesIntoAJump) {
    Trip trip = enter({{wide_floor({.conveyor = 3}), block({20, 0}, {21, 9})}});
    EXPECT_THAT(trip.start({0, 0}).hold(60).position(), near({3, 0}, hair));
    EXPECT_THAT(trip.hold(60, right).position(), near({14, 0}, hair));
    EXPECT_THAT(trip.hold(60, left).position(), near({9, 0}, hair));
    EXPECT_THAT(trip.hold(24, leap).position(), near({10.2, 4}, hair));
    EXPECT_THAT(trip.hold(300).position(), near({19.625, 0}, hair));
    EXPECT_EQ(trip.count(Event::crush), 0);
}

TEST_P(Conformance, ABodyMeetsOnlyTheLayersInItsMask) {
    Scene scene{{wide_floor(), block({2, 0}, {3, 3}), block({5, 0}, {6, 3})}};
    scene.shapes[1].layers = 0b010;
    scene.shapes[2].layers = 0b110;
    Trip trip = enter(scene);
    EXPECT_THAT(trip.start({0, 0}, {}, 0b011).hold(60, right).position(), near({1.625, 0}, hair));
    EXPECT_THAT(trip.start({0, 0}, {}, 0b101).hold(60, right).position(), near({4.625, 0}, hair));
    EXPECT_THAT(trip.start({0, 0}, {}, 0b001).hold(60, right).position(), near({8, 0}, hair));
    EXPECT_THAT(trip.start({0, 0}, {}, 0b110).hold(30).position(), near({0, -6.25}, hair));
}

TEST_P(Conformance, APlatformOnAnotherLayerNeitherPushesNorCrushes) {
    Shape ghost = block({-3, 0}, {-1, 3});
    ghost.layers = 2;
    Trip trip = enter({{wide_floor()}, {{ghost, {{6, 0}, 6}}}});
    EXPECT_THAT(trip.start({0, 0}, {}, 1).hold(60).position(), near({0, 0}, hair));
    EXPECT_TRUE(trip.events.empty());
}

}  // namespace
}  // namespace hangtime::test
