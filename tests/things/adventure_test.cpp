#include <gtest/gtest.h>

#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

TEST(Adventure, WithoutThingsPlaysAsItsStageDoes) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P..^.G", "######"}).value());
    const Stage stage = Stage::from(level, {}, 60).value();
    const Adventure game = Adventure::from(stage).value();
    StageState bare = stage.start();
    AdventureState state = game.start();
    for (const Input& input : to_inputs(Script{{90, {.stick = {1, 0}}}})) {
        EXPECT_EQ(game.step(state, input).size(), stage.step(bare, input).size());
        ASSERT_EQ(first_difference(stage, bare, state.stage), std::nullopt);
    }
}

}  // namespace
}  // namespace hangtime
