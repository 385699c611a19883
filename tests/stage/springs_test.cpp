#include "support/play.hpp"

namespace hangtime::test {
namespace {

/// A spring whose top is at y = 1.5, from x = 4 to 5.
Level level_with_spring(Vec2 spawn, double height = 5) {
    Level level = Level::from_rows({"P...................", "####################"}).value();
    level.springs.push_back({{{4, 1}, {5, 1.5}}, height});
    level.spawn = spawn;
    return level;
}

double rise_to_apex(Play& play, const Controls& controls) {
    double highest = play.position().y;
    while (play.state.hero().body.velocity.y > 0)
        highest = std::max(highest, play.hold(1, controls).position().y);
    return highest;
}

TEST(Springs, SendABodyTheirHeightAboveTheirTopHoweverItArrives) {
    for (const int rate : {20, 60, 240}) {
        for (const Vec2 spawn : {Vec2{4.5, 2}, {4.5, 30}, {1, 1}}) {
            Play play{level_with_spring(spawn), {}, rate};
            play.until(Event::spring, spawn.x < 4 ? right : idle);
            EXPECT_NEAR(rise_to_apex(play, idle), 6.5, 67.5 / 2 / rate / rate);
            EXPECT_EQ(play.count(Event::spring), 1);
        }
    }
}

TEST(Springs, TheTuningMultipliesTheirHeight) {
    Play play{level_with_spring({4.5, 3}), {.springboard = {.height_multiplier = 0.5}}};
    play.until(Event::spring, idle);
    EXPECT_NEAR(rise_to_apex(play, idle), 1.5 + 5 * 0.5, 0.01);
}

TEST(Springs, LettingGoOfJumpDoesNotCutTheBounce) {
    Play play{level_with_spring({4.5, 3})};
    play.until(Event::spring, leap);
    EXPECT_NEAR(rise_to_apex(play, idle), 6.5, 0.01);
    EXPECT_EQ(play.count(Event::jump), 0);
}

TEST(Springs, AnEarlyPressDoesNotSwapTheBounceForALowerAirJump) {
    Play play{level_with_spring({4.5, 3}), {.jump = {.air_jumps = 1}}};
    play.state.hero().air_jumps_used = 1;
    play.hold(10).until(Event::spring, leap);
    EXPECT_EQ(play.state.hero().air_jumps_used, 0);
    EXPECT_NEAR(rise_to_apex(play, leap), 6.5, 0.01);
}

TEST(Springs, EndADashAndGiveItBack) {
    Play play{level_with_spring({2, 1}), {.dash = {.enabled = true}}};
    play.until(Event::spring, {Button::dash});
    EXPECT_FALSE(play.state.hero().active.has(Move::dash));
    EXPECT_EQ(play.state.hero().dash.charges_used, 0);
    EXPECT_NEAR(rise_to_apex(play, idle), 6.5, 0.01);
}

}  // namespace
}  // namespace hangtime::test
