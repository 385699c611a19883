#include <cmath>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include <hangtime/analysis/motion_fit.hpp>
#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/base/text.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

std::vector<Tuning> every_preset() {
    std::vector<Tuning> all;
    for (const Preset& preset : presets()) apply_preset(all.emplace_back(), preset.name).value();
    return all;
}

/// A figure of the move sheet, which plays the real tick.
double ticked(const Tuning& tuning, std::string_view key, int tick_rate = 60) {
    return measure(Rules::from(tuning, tick_rate).value()).find(key)->value;
}

/// Plays a running jump at 1,000 ticks/s, and gives the feet's x where `gauge` falls through 0.
double ticked_x(const Tuning& tuning, const std::function<double(Vec2 feet, double rise)>& gauge) {
    Play play{Level::from_rows({"P", "#"}).value(), tuning, 1000};
    Body& body = play.state.hero().body;
    body.velocity.x = tuning.run.max_speed;
    const Vec2 start = body.position;
    const auto sample = [&] {
        play.hold(1, {{Button::right, Button::jump}});
        return Vec2{body.position.x - start.x, gauge(body.position - start, body.velocity.y)};
    };
    Vec2 before = sample();
    Vec2 after = sample();
    while (after.y > 0) before = std::exchange(after, sample());
    return lerp(before, after, before.y / (before.y - after.y)).x;
}

double ticked_apex_x(Tuning tuning) {
    tuning.jump.fall_multiplier = 1;  // so that the speed is linear through the apex
    return ticked_x(tuning, [](Vec2 /*feet*/, double rise) { return rise; });
}

/// For a height below the take-off.
double ticked_x_at(const Tuning& tuning, double height) {
    return ticked_x(tuning, [&](Vec2 feet, double /*rise*/) { return feet.y - height; });
}

TEST(MotionFit, TheRunningJumpIsTheTicksUnderEveryPreset) {
    for (const Tuning& tuning : every_preset()) {
        const RunningJump jump = running_jump(tuning).value();
        EXPECT_NEAR(jump.apex.y, ticked(tuning, "running_jump.height"), 1e-5);
        for (const int rate : {30, 60})
            EXPECT_NEAR(jump.landing.x, ticked(tuning, "running_jump.distance", rate), 1e-5);
        EXPECT_EQ(jump.path.front(), Vec2{});
        EXPECT_EQ(jump.path[jump.path.size() / 2], jump.apex);
    }
    EXPECT_FALSE(running_jump({.jump = {.max_fall_speed = 0}}));
    EXPECT_FALSE(running_jump({.jump = {.height = -1}}));
}

TEST(MotionFit, TheTickPeaksWhereTheApexWasPut) {
    for (const Tuning& preset : every_preset()) {
        const Vec2 old = running_jump(preset)->apex;
        for (const Vec2 apex : {Vec2{old.x * 0.83, 2.37}, Vec2{old.x * 1.41, 6.13}}) {
            Tuning tuning = preset;
            tuning.jump = fit_apex(preset, apex);
            EXPECT_NEAR(ticked(tuning, "running_jump.height"), apex.y, 0.025);
            EXPECT_NEAR(ticked_apex_x(tuning), apex.x, 0.025 + 1e-4);
            EXPECT_LE(format_number(tuning.jump.height).size(), 4U);
            EXPECT_LE(format_number(tuning.jump.time_to_apex).size(), 5U);
        }
    }
}

TEST(MotionFit, TheTickLandsWhereTheLandingWasPutAndKeepsItsApex) {
    for (const Tuning& preset : every_preset()) {
        const RunningJump old = running_jump(preset).value();
        for (const double share : {0.87, 1.6}) {
            const double distance = old.apex.x + share * (old.landing.x - old.apex.x);
            Tuning tuning = preset;
            tuning.jump = fit_landing(preset, {distance, 0});
            EXPECT_NEAR(ticked(tuning, "running_jump.distance"), distance, 0.025);
            EXPECT_EQ(running_jump(tuning)->apex, old.apex);
            EXPECT_LE(format_number(tuning.jump.fall_multiplier).size(), 5U);
        }
        // So far down, most of them fall at their top speed.
        Tuning tuning = preset;
        const double distance = ticked_x_at(preset, -6) + 1;
        tuning.jump = fit_landing(preset, {distance, -6});
        EXPECT_NEAR(ticked_x_at(tuning, -6), distance, 0.025);
    }
}

TEST(MotionFit, GivesTheNumbersThatADesignerWouldType) {
    // At 8 tiles/s, 4 tiles take 0.5 s. Equal gravity makes the arc symmetric.
    const JumpParams jump = fit_apex({}, {4.01, 3.49});
    EXPECT_EQ(jump.height, 3.5);
    EXPECT_EQ(jump.time_to_apex, 0.5);
    EXPECT_EQ(fit_landing({}, {6.41, 0}).fall_multiplier, 1);
    EXPECT_EQ(fit_run_time({}, RunPhase::start, 0.25).acceleration, 32);
    EXPECT_EQ(fit_run_time({}, RunPhase::stop, 0.3).deceleration, 26.7);
    EXPECT_EQ(fit_run_time({}, RunPhase::turn, 0).turn_acceleration, 1e6);
    const RunParams run = fit_top_speed({}, {0.2, 10.01});
    EXPECT_EQ(run.max_speed, 10);
    EXPECT_EQ(run.acceleration, 50);
}

TEST(MotionFit, APointThatHasNotMovedChangesNothing) {
    for (Tuning tuning : every_preset()) {
        const ParamValues before = params_of(tuning).values();
        const RunningJump jump = running_jump(tuning).value();
        tuning.jump = fit_apex(tuning, jump.apex);
        tuning.jump = fit_landing(tuning, jump.landing);
        tuning.run =
            fit_top_speed(tuning, {run_time(tuning, RunPhase::start), tuning.run.max_speed});
        EXPECT_EQ(params_of(tuning).values(), before);
    }
}

TEST(MotionFit, AnyPointGivesALegalTuning) {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    std::vector<Tuning> tunings = every_preset();
    tunings.push_back({.run = {.max_speed = 0, .acceleration = 0}, .jump = {.max_fall_speed = 0}});
    for (const Tuning& preset : tunings) {
        for (const double x : {-1e9, 0.0, 0.3, 40.0, 1e300, nan}) {
            for (const double y : {-50.0, 0.0, 0.4, 1e12}) {
                Tuning tuning = preset;
                tuning.jump = fit_apex(tuning, {x, y});
                tuning.jump = fit_landing(tuning, {x, -y});
                tuning.run = fit_top_speed(tuning, {x, y});
                EXPECT_TRUE(Rules::from(tuning, 60)) << x << ", " << y;
            }
        }
    }
    EXPECT_EQ(fit_apex({}, {-5, -5}).height, 0.1);
    EXPECT_EQ(fit_landing({}, {1000, 0}).fall_multiplier, 0.1);
}

TEST(MotionFit, ATypedTimeTakesJustThatManyTicks) {
    std::vector<Tuning> tunings = every_preset();
    tunings.push_back({.material = {.grip = 0.4}});
    for (Tuning tuning : tunings) {
        tuning.run = fit_run_time(tuning, RunPhase::start, 0.3);
        tuning.run = fit_run_time(tuning, RunPhase::stop, 0.15);
        tuning.run = fit_run_time(tuning, RunPhase::turn, 0.1);
        const MoveSheet sheet = measure(Rules::from(tuning, 60).value());
        EXPECT_NEAR(sheet.find("run_start.time")->value, 0.3, 0.00041);
        EXPECT_EQ(sheet.find("run_start.time")->frames, 18);
        EXPECT_EQ(sheet.find("run_stop.time")->frames, 9);
        EXPECT_EQ(sheet.find("run_turn.time")->frames, 24);
    }
}

TEST(MotionFit, TheSpeedGraphIsMadeOfTheRates) {
    EXPECT_DOUBLE_EQ(run_speed({}, RunPhase::start, 0.05), 4);
    EXPECT_DOUBLE_EQ(run_speed({}, RunPhase::stop, 0.05), 2);
    EXPECT_DOUBLE_EQ(run_speed({}, RunPhase::turn, 0.1), -4);
    EXPECT_DOUBLE_EQ(run_time({}, RunPhase::turn), 0.05);
    EXPECT_TRUE(std::isinf(run_time({.run = {.deceleration = 0}}, RunPhase::stop)));
}

TEST(JumpClears, AgreesWithTheSheetsWidestGapAndHighestLedge) {
    for (const Tuning& tuning : every_preset()) {
        const Rules rules = Rules::from(tuning, 60).value();
        const double gap = ticked(tuning, "reach.widest_gap");
        EXPECT_TRUE(jump_clears(rules, {gap - 0.01, 0}));
        EXPECT_TRUE(jump_clears(rules, {0.01 - gap, 0}));
        EXPECT_FALSE(jump_clears(rules, {gap + 0.01, 0}));
        EXPECT_TRUE(jump_clears(rules, {gap + 0.5, -4}));
        EXPECT_FALSE(jump_clears(rules, {gap - 0.01, 2}));
        // The sheet's ledge is jumped from a standstill.
        const double ledge = ticked(tuning, "reach.highest_ledge") + tuning.jump.run_bonus;
        for (const double across : {0.0, 0.5, 2.0}) {
            EXPECT_TRUE(jump_clears(rules, {across, ledge - 0.02})) << across;
            EXPECT_FALSE(jump_clears(rules, {across, ledge + 0.02})) << across;
        }
    }
}

}  // namespace
}  // namespace hangtime::test
