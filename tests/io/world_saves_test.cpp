// Saves and ghosts of a world of rooms.
#include <algorithm>

#include <gmock/gmock.h>

#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/save_file.hpp>

#include "support/runner.hpp"
#include "things/worlds.hpp"

namespace hangtime::test {
namespace {

/// Three halls, each with a coin, a crumbling block and a checkpoint.
std::vector<TestRoom> saved_halls() {
    Level level = hall({thing("Crumble", {{4, 1}, {5, 1.125}})});
    level.pickups.push_back({{{7, 1}, {8, 2}}});
    level.checkpoints.push_back({{6, 1}, {7, 2}});
    return in_a_row({level, level, level});
}

AdventureState just_in_the_third_hall(const Adventure& game, Ghost* ghost = nullptr) {
    AdventureState state = game.start();
    while (state.room != 2 && state.stage.tick < 1000) {
        game.step(state, Input::from(right, right.held));
        if (ghost != nullptr) ghost->record(game, state);
    }
    return state;
}

TEST(WorldSave, ReadsBackExactly) {
    const Adventure game = world_of(saved_halls());
    const AdventureState state = just_in_the_third_hall(game);
    ASSERT_EQ(state.awake.size(), 1U);
    AdventureState loaded = game.start();
    parse_state(format_state(game, state).value(), game, loaded).value();
    EXPECT_EQ(first_difference(game, loaded, state), std::nullopt);
}

TEST(WorldSave, SurvivesAddedAndReorderedRooms) {
    const Adventure old_game = world_of(saved_halls());
    const AdventureState saved = just_in_the_third_hall(old_game);
    std::vector<TestRoom> rooms = saved_halls();
    std::reverse(rooms.begin(), rooms.end());
    rooms.insert(rooms.begin(), {"new", {-10, 0}, rooms[0].level});
    const Adventure game = world_of(rooms, 3);

    AdventureState state = game.start();
    parse_state(format_state(old_game, saved).value(), game, state).value();
    EXPECT_EQ(world_feet(game, state), world_feet(old_game, saved));
    EXPECT_EQ(state.stage.players[0].checkpoint, (Vec2{6.5 - 10, 1}));
    EXPECT_FALSE(game.visited(state, 0));
    EXPECT_TRUE(game.visited(state, 3));
    for (const std::size_t room : {0U, 1U, 2U, 3U})
        EXPECT_EQ(game.seen_from(state, room)->stage.taken.has(0), room >= 2) << room;
}

TEST(WorldSave, InARoomThatDoesNotLoadIsRefusedWithTheReason) {
    const Adventure old_game = world_of(saved_halls());
    std::vector<RoomInfo> rooms{old_game.atlas().rooms().begin(), old_game.atlas().rooms().end()};
    for (RoomInfo& room : rooms) room.abilities.emplace();
    const auto load = [](std::size_t room) -> Result<Level> {
        return room == 2 ? Result<Level>{Problem{"it is damaged"}} : hall();
    };
    const Adventure game = Adventure::from(Atlas::from(rooms, load).value(), {}, 60).value();
    AdventureState state = game.start();
    const std::string text = format_state(old_game, just_in_the_third_hall(old_game)).value();
    EXPECT_THAT(parse_state(text, game, state).error().message,
                testing::HasSubstr("it is damaged (in room 'c')"));
}

TEST(WorldGhost, KeepsItsRoomsInTheFile) {
    const Adventure game = world_of(saved_halls());
    Ghost ghost;
    just_in_the_third_hall(game, &ghost);
    std::string text = format_ghost(ghost);
    const Ghost read = parse_ghost(text).value();
    EXPECT_EQ(read, ghost);
    EXPECT_EQ(game.atlas().find(read.at(100).room), 2U);

    char& digit = text[text.rfind("room ") + 8];
    digit = digit == '1' ? '2' : '1';
    EXPECT_FALSE(parse_ghost(text));
}

}  // namespace
}  // namespace hangtime::test
