#include <cmath>

#include <hangtime/analysis/move_sheet.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

Figure figure(const MoveSheet& sheet, std::string_view key) {
    EXPECT_NE(sheet.find(key), nullptr) << key;
    return sheet.find(key) != nullptr ? *sheet.find(key) : Figure{};
}

TEST(MoveSheet, GivesTheFiguresOfTheCurveAtAnyRate) {
    for (const int rate : {10, 47, 60, 1000}) {
        const MoveSheet sheet = measure(Rules::from({}, rate).value());
        for (const auto& [key, value] : std::initializer_list<std::pair<const char*, double>>{
                 {"run_start.time", 0.1},
                 {"run_start.distance", 0.4},
                 {"run_start.speed", 8},
                 {"run_stop.time", 1.0 / 15},
                 {"run_stop.distance", 4.0 / 15},
                 {"run_turn.time", 0.15},
                 {"jump.height", 3},
                 {"jump.time_to_apex", 0.4},
                 {"jump.air_time", 0.698148},
                 {"running_jump.distance", 5.585185},
                 {"reach.highest_ledge", 3.15}}) {
            EXPECT_NEAR(figure(sheet, key).value, value, 1e-6) << key << " at " << rate;
        }
    }
}

TEST(MoveSheet, CountsFrames) {
    const MoveSheet sheet = measure(Rules::from({}, 60).value());
    for (const auto& [key, frames] : {std::pair{"run_start.time", 6},
                                      {"run_stop.time", 4},
                                      {"jump.time_to_apex", 24},
                                      {"jump.air_time", 42},
                                      {"window.coyote", 6},
                                      {"window.buffer", 7}}) {
        EXPECT_EQ(figure(sheet, key).frames, frames) << key;
    }
    // Held for one tick, and then cut.
    const double speed = 15 - 37.5 / 60;
    EXPECT_NEAR(figure(sheet, "tap_jump.height").value, (15 + speed) / 120 + speed * speed / 4 / 75,
                1e-6);
}

TEST(MoveSheet, TheWidestGapWithoutAssistsIsTheJumpPlusTheBody) {
    const Tuning bare{.jump = {.coyote_time = 0, .buffer_time = 0}, .assist = {0, 0}};
    const MoveSheet sheet = measure(Rules::from(bare, 1000).value());
    EXPECT_NEAR(figure(sheet, "reach.widest_gap").value, 5.585185 + 0.75, 1e-4);
    EXPECT_EQ(figure(sheet, "window.coyote").frames, 0);
    EXPECT_EQ(figure(sheet, "window.buffer").frames, 0);
}

TEST(MoveSheet, AnAirJumpAtTheTopDoublesTheHeight) {
    EXPECT_NEAR(
        figure(measure(Rules::from({.jump = {.air_jumps = 1}}, 60).value()), "air_jump.height")
            .value,
        6, 0.01);
}

TEST(MoveSheet, LeavesOutWhatNeverEnds) {
    const MoveSheet sheet = measure(Rules::from({.jump = {.max_fall_speed = 0}}, 10).value());
    EXPECT_EQ(sheet.find("jump.air_time"), nullptr);
    EXPECT_NE(sheet.find("run_start.time"), nullptr);
}

TEST(Prediction, IsWhatThenHappens) {
    Play play{{"....#...", "........", "P.....#.", "########"}};
    play.hold(5, right);
    const std::vector<Vec2> path = predict_jump(play.stage, play.state, 1);
    for (std::size_t i = 1; i < path.size(); ++i)
        ASSERT_EQ(play.hold(1, leap_right).position(), path[i]);
    EXPECT_EQ(play.count(Event::land), 1);
}

}  // namespace
}  // namespace hangtime::test
