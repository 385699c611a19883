#include <limits>
#include <set>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

TEST(Tuning, HasThePromisedKeysAndDefaults) {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    for (const auto& [key, value] :
         std::initializer_list<std::pair<const char*, double>>{{"run.max_speed", 8},
                                                               {"run.acceleration", 80},
                                                               {"run.deceleration", 120},
                                                               {"run.turn_acceleration", 160},
                                                               {"run.air_control", 0.65},
                                                               {"jump.height", 3},
                                                               {"jump.time_to_apex", 0.4},
                                                               {"jump.fall_multiplier", 1.8},
                                                               {"jump.cut_multiplier", 0.5},
                                                               {"jump.max_fall_speed", 20},
                                                               {"jump.coyote_time", 0.1},
                                                               {"jump.buffer_time", 0.12},
                                                               {"jump.air_jumps", 0},
                                                               {"wall.enabled", 0},
                                                               {"dash.enabled", 0},
                                                               {"jump.hang_speed", 0},
                                                               {"body.width", 0.75},
                                                               {"body.height", 1},
                                                               {"body.max_slope", 50},
                                                               {"body.step_height", 0.25},
                                                               {"assist.corner_nudge", 0.25},
                                                               {"assist.ledge_nudge", 0.15},
                                                               {"hit_stop.duration", 0.06},
                                                               {"shake.max_offset", 0.5},
                                                               {"shake.max_angle", 4},
                                                               {"shake.frequency", 25},
                                                               {"shake.decay", 1},
                                                               {"shake.exponent", 2},
                                                               {"camera.follow_rate", 6.32},
                                                               {"squash.stretch", 0.3}}) {
        ASSERT_NE(table.find(key), nullptr) << key;
        EXPECT_EQ(table.find(key)->get(), value) << key;
    }
}

TEST(Tuning, DescribesEachKeyOnceWithHelpAndASliderInsideItsRange) {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    std::set<std::string> keys;
    for (const Param& param : table.params()) {
        EXPECT_TRUE(keys.insert(param.key).second) << param.key;
        EXPECT_FALSE(param.info.help.empty()) << param.key;
        EXPECT_LE(param.info.legal.min, param.info.slider.min) << param.key;
        EXPECT_GE(param.info.legal.max, param.info.slider.max) << param.key;
        EXPECT_THAT(param.get(), testing::AllOf(testing::Ge(param.info.slider.min),
                                                testing::Le(param.info.slider.max)))
            << param.key;
    }
}

TEST(Rules, RefuseBadValuesAndRatesByName) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_EQ(Rules::from({.jump = {.height = nan}}, 60).error().key, "jump.height");
    EXPECT_EQ(Rules::from({.run = {.max_speed = -1}}, 60).error().key, "run.max_speed");
    EXPECT_TRUE(Rules::from({.run = {.max_speed = 10'000, .acceleration = 1e6}}, 10).ok());
    EXPECT_THAT(Rules::from({}, 9).error().message, testing::HasSubstr("10 to 1000"));
    EXPECT_FALSE(Rules::from({}, 1001).ok());
}

}  // namespace
}  // namespace hangtime::test
