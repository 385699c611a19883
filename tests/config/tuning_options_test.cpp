#include <gtest/gtest.h>

#include <hangtime/config/tuning_options.hpp>

namespace hangtime {

namespace {

TEST(TuningOptions, AFailureChangesNothing) {
    Tuning tuning{.jump = {.height = 5}};
    EXPECT_FALSE(
        load_tuning(tuning, {.preset = "default", .assignments = {"jump.height=-1"}}).ok());
    EXPECT_EQ(tuning.jump.height, 5);
    EXPECT_TRUE(
        load_tuning(tuning, {.preset = "Default", .assignments = {"run.max_speed=9"}}).ok());
    EXPECT_EQ(tuning.jump.height, 3);
    EXPECT_EQ(tuning.run.max_speed, 9);
}

}  // namespace

}  // namespace hangtime
