#include <hangtime/character/tuning.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

Tuning with_grip(std::string_view preset) {
    Tuning tuning;
    EXPECT_TRUE(apply_preset(tuning, preset));
    tuning.climb.enabled = tuning.ledge_grab.enabled = true;
    return tuning;
}

/// A wall at x = 3 whose top is at y = 4, with the given row on it.
Level level_with_top(std::string_view on_top) {
    return Level::from_rows({on_top, "...####", "...####", "..P####", "#######"}).value();
}

TEST(Grip, EveryPresetGetsOntoALevelOrSlopingTopAtAnyRate) {
    for (const Preset& preset : presets()) {
        for (const int rate : {10, 60, 500}) {
            for (const char* top : {".......", ".../###"}) {
                for (const bool climbs : {true, false}) {
                    SCOPED_TRACE(
                        ::testing::PrintToString(std::tuple{preset.name, rate, top, climbs}));
                    const Tuning tuning = with_grip(preset.name);
                    Level level = level_with_top(top);
                    level.spawn = {3 - tuning.body.width / 2,
                                   climbs ? 1 : 4.25 - tuning.body.height};
                    Play play{std::move(level), tuning, rate};
                    if (!climbs) play.until(Event::grab, right);
                    play.hold(3 * rate, {climbs ? Buttons{Button::grab, Button::up} : Button::up});
                    EXPECT_TRUE(play.state.hero().body.grounded);
                    EXPECT_GE(play.position().y, 4);
                    EXPECT_FALSE(play.state.hero().control.any());
                }
            }
        }
    }
}

TEST(Grip, APullUpEndsOnANarrowLedgeAndDoesNotGoOnUpTheWall) {
    for (const int rate : {10, 60, 500}) {
        Level level = level_with_top(".......");
        level.platforms.emplace_back(Shape::box({{3.25, 4}, {7, 30}}), PlatformPath{});
        level.spawn = {2.625, 3.25};
        Play play{std::move(level), with_grip("default"), rate};
        play.until(Event::grab, right);
        play.hold(2 * rate, {Button::up});
        EXPECT_NEAR(play.position().y, 4, 1e-6);
        EXPECT_FALSE(play.state.hero().control.any());
    }
}

TEST(Grip, ALedgeIsNotMissedAtTheTopFallingSpeed) {
    for (const int rate : {10, 30, 60}) {
        for (const double feet : {3.4, 3.6, 3.8}) {
            Level level = level_with_top(".......");
            level.spawn = {2.625, feet};
            Play play{std::move(level), with_grip("default"), rate};
            play.state.hero().body.velocity.y = -20;
            play.hold(rate, right);
            EXPECT_NEAR(play.position().y, 3, 1e-6) << rate << " " << feet;
        }
    }
}

}  // namespace
}  // namespace hangtime::test
