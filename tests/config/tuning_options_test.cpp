#include <algorithm>

#include <gtest/gtest.h>

#include <hangtime/config/param_file.hpp>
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

bool leaves_a_key_unread(const std::string& text) {
    Tuning tuning;
    return std::ranges::any_of(parse_params(params_of(tuning), text).value(), &Problem::unread);
}

TEST(TuningOptions, AMisspeltKeyIsUnreadAndAGroupOfTheGamesOwnIsNot) {
    for (const char* text :
         {"[jump]\nheigth = 1", "[jump]\nanything = 1", "[jmup]\nheight = 1", "[jmup]\nheigth = 1",
          "[jumping]\nheight = 1", "height = 1", "gravity = 9", "jump_height = 1",
          "[run]\nheight = 1", "[impact.ligth_hit]\nhit_stop = 1", "[light_hit]\nhit_stop = 1"})
        EXPECT_TRUE(leaves_a_key_unread(text)) << text;
    for (const char* text :
         {"[glide]\nenabled = true", "[enemy]\nheight = 1", "[enemy.jump]\nheight = 1",
          "[ball]\nenabled = true\nradius = 1", "[impact.boss]\nhit_stop = 1"})
        EXPECT_FALSE(leaves_a_key_unread(text)) << text;
}

TEST(TuningOptions, TheLimitOnWarningsHidesNoMisspeltKey) {
    for (const int own_keys : {49, 50, 51, 200}) {
        std::string text = "[mine]\n";
        for (int i = 0; i < own_keys; ++i) text += "key" + std::to_string(i) + " = 1\n";
        EXPECT_FALSE(leaves_a_key_unread(text));
        EXPECT_TRUE(leaves_a_key_unread(text + "[jump]\nheigth = 1\n")) << own_keys;
    }
}

}  // namespace

}  // namespace hangtime
