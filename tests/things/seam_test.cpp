// A game that builds on `Adventure`, as the tools see it.
#include <gtest/gtest.h>

#include <hangtime/stage/recording.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime {
namespace {

struct Quest {
    struct State {
        AdventureState adventure;
        int jumps = 0;
    };
    static constexpr const char* name = "Quest";
    Adventure adventure;

    State start() const { return {adventure.start(2)}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Events events = adventure.step(state.adventure, inputs);
        if (events.has(Event::jump)) ++state.jumps;
        return events;
    }
};

void describe(StateTable& table, Quest::State& state) {
    table.add("adventure", state.adventure);
    table.add("jumps", state.jumps);
}

/// A key lies at the start, and the source level has no pickup.
Quest quest_with_a_key() {
    const auto level =
        std::make_shared<const Level>(Level::from_rows({"#....#", "#.P..#", "######"}).value());
    Things things;
    things.keys.push_back({{{2, 1}, {3, 2}}, things.flag("gold")});
    return {Adventure::from(Stage::from(level, Tuning{}, 60).value(), things).value()};
}

TEST(GameOnAdventure, GetsItsStageHeroAndWorldFromIt) {
    const Quest quest = quest_with_a_key();
    const AnyGame game{quest};
    const Quest::State state = quest.start();
    EXPECT_EQ(game.facts().stage, &game.facts().adventure->stage());
    EXPECT_EQ(game.facts().source, quest.adventure.source());
    EXPECT_EQ(game->adventure_state(&state), &state.adventure);
    EXPECT_EQ(game->players(&state), 2U);
    EXPECT_EQ(&game->hero(&state, 1), &state.adventure.stage.players[1].character);
    bool solid = false;
    game->with_world(&state, [&](const World& world) {
        solid = world.solid_at({0.5, 0.5}, all_layers);
    });
    EXPECT_TRUE(solid);
    EXPECT_EQ(game.retuned(Tuning{}, 120).value().rules().tick_rate(), 120);
}

TEST(GameOnAdventure, RecordsTheSourceLevelAndPlaysBack) {
    const Quest quest = quest_with_a_key();
    Quest::State state = quest.start();
    Recorder recorder{quest, state};
    for (int tick = 0; tick < 20; ++tick) recorder.step(quest, state, Input{});
    EXPECT_TRUE(recorder.recording().level->pickups.empty());

    Playback playback = Playback::from(recorder.recording(), quest).value();
    while (!playback.done()) ASSERT_TRUE(playback.step());
    EXPECT_EQ(playback.first_difference(), std::nullopt);
    EXPECT_EQ(first_difference(quest, playback.state_as<Quest::State>(), state), std::nullopt);
}

}  // namespace
}  // namespace hangtime
