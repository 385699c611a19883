// The search against what arithmetic says can and cannot be jumped.
#include <cmath>

#include <hangtime/analysis/route_search.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// Seconds from the top of a jump to `depth` tiles below it.
double fall_time(const JumpParams& jump, double depth) {
    const double gravity =
        2 * jump.height / (jump.time_to_apex * jump.time_to_apex) * jump.fall_multiplier;
    const double until_capped = jump.max_fall_speed * jump.max_fall_speed / (2 * gravity);
    if (depth <= until_capped) return std::sqrt(2 * depth / gravity);
    return jump.max_fall_speed / gravity + (depth - until_capped) / jump.max_fall_speed;
}

/// The widest gap for a body that leaves the edge `phase` (0 to 1) of a stride before a tick ends,
/// and jumps on the last tick of coyote time.
double widest_gap(const Tuning& tuning, int rate, double phase) {
    const JumpParams& jump = tuning.jump;
    const Ticks coyote = to_ticks(jump.coyote_time, rate);
    // It may start to fall at the edge or at the end of that tick, so allow for the worse or
    // better.
    const double falling = std::max(coyote - phase, 0.0) / rate;
    const double gravity =
        2 * jump.height / (jump.time_to_apex * jump.time_to_apex) * jump.fall_multiplier;
    const double depth = jump.height - gravity * falling * falling / 2 + tuning.assist.ledge_nudge;
    return tuning.body.width + tuning.run.max_speed * ((coyote - 1 + phase) / rate +
                                                       jump.time_to_apex + fall_time(jump, depth));
}

/// A run-up that ends at x = 8, and a second floor, `gap` further on and `rise` higher.
RouteVerdict search_step(const Tuning& tuning, int rate, Vec2 step, double spawn, bool mirrored) {
    const auto box = [&](Vec2 a, Vec2 b) {
        if (mirrored) return Shape::box(Box::around({40 - a.x, a.y}, {40 - b.x, b.y}));
        return Shape::box({a, b});
    };
    const Vec2 far{8 + step.x, 1 + step.y};
    Level level{.size = {40, 20}, .spawn = {mirrored ? 40 - spawn : spawn, 1}};
    level.shapes = ShapeWorld::from({box({-1, 0}, {0, 40}), box({0, 0}, {8, 1}),
                                     box({far.x, 0}, far + Vec2{6, 0})},
                                    {{box(far + Vec2{5, 0}, far + Vec2{6, 1}), SensorKind::goal}})
                       .value();
    Tuning shallow = tuning;
    shallow.respawn.fall_depth = 0.5;
    Play play{std::move(level), shallow, rate};
    const SearchResult result = find_route(play.stage).value();
    for (const Hold& hold : result.witness) play.hold(hold.ticks, hold.controls);
    EXPECT_EQ(play.count(Event::goal), result.verdict == RouteVerdict::beatable ? 1 : 0);
    return result.verdict;
}

void expect_limit(const Tuning& tuning, int rate, Vec2 inside, Vec2 outside, int spawns = 4) {
    for (int i = 0; i < spawns; ++i) {
        const double spawn = 1 + 0.437 * i;
        const bool mirrored = i % 2 == 1;
        EXPECT_EQ(search_step(tuning, rate, inside, spawn, mirrored), RouteVerdict::beatable)
            << "from " << spawn << " to " << inside.x << ", " << inside.y << " at " << rate;
        EXPECT_EQ(search_step(tuning, rate, outside, spawn, mirrored), RouteVerdict::no_route)
            << "from " << spawn << " to " << outside.x << ", " << outside.y << " at " << rate;
    }
}

std::vector<Tuning> several_tunings() {
    return {{},
            {.jump = {.coyote_time = 0}},
            {.run = {.max_speed = 12}, .jump = {.height = 4.5, .time_to_apex = 0.5}},
            {.run = {.max_speed = 5}, .jump = {.height = 1.5, .coyote_time = 0.05}},
            {.run = {.acceleration = 6}, .jump = {.fall_multiplier = 1}}};
}

TEST(RouteLimits, AGapIsCrossedJustInsideTheLongestJumpAndNotJustOutside) {
    for (const Tuning& tuning : several_tunings())
        expect_limit(tuning, 60, {widest_gap(tuning, 60, 0), 0},
                     {widest_gap(tuning, 60, 1) + 0.02, 0});
    expect_limit({}, 60, {widest_gap({}, 60, 0), 0}, {widest_gap({}, 60, 1) + 0.02, 0}, 12);
    for (const int rate : {30, 240})
        expect_limit({}, rate, {widest_gap({}, rate, 0), 0}, {widest_gap({}, rate, 1) + 0.02, 0},
                     2);
}

TEST(RouteLimits, ThatGapNeedsTheLastTicksOfCoyoteTime) {
    const Tuning shorter{.jump = {.coyote_time = 3.0 / 60}};
    EXPECT_EQ(search_step(shorter, 60, {widest_gap({}, 60, 0), 0}, 1, false),
              RouteVerdict::no_route);
}

TEST(RouteLimits, AWallIsMountedJustUnderTheJumpAndItsNudgeAndNotJustOver) {
    for (const Tuning& tuning : several_tunings()) {
        const double most = tuning.jump.height + tuning.assist.ledge_nudge;
        expect_limit(tuning, 60, {0, most - 0.01}, {0, most + 0.01});
    }
}

TEST(RouteLimits, AirJumpsAndDashesAddTheirWholeHeight) {
    expect_limit({.jump = {.air_jumps = 1}}, 60, {0, 6.15 - 0.05}, {0, 6.15 + 0.01}, 2);
    expect_limit({.jump = {.air_jumps = 2}}, 60, {0, 9.15 - 0.1}, {0, 9.15 + 0.01}, 2);
    // The dash goes 3 tiles up and leaves at 8 tiles/s, against a gravity of 37.5.
    const double most = 3 + 3 + 8.0 * 8 / 75 + 0.15;
    const Tuning dash{.dash = {.enabled = true, .cooldown = 1, .jump_multiplier = 0}};
    expect_limit(dash, 60, {0, most - 0.05}, {0, most + 0.2}, 2);
}

TEST(RouteLimits, AnAirJumpAddsItsWholeLength) {
    // The best place for it is about the height of the first take-off.
    const double second = 8 * (0.4 + fall_time({}, 3));
    expect_limit({.jump = {.air_jumps = 1}}, 60, {widest_gap({}, 60, 0) + second - 0.1, 0},
                 {widest_gap({}, 60, 1) + second + 0.3, 0}, 2);
}

}  // namespace
}  // namespace hangtime::test
