// The search, the rating and the press judge across the rooms of a world.
#include <gtest/gtest.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/timeline.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/things/adventure.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {
namespace {

class WorldSearch : public testing::Test {
protected:
    /// The first room is the start. Each is named by its index.
    void add_room(Vec2 position, std::initializer_list<std::string_view> rows, int plane = 0) {
        add_level(position, Level::from_rows(rows).value(), plane);
    }
    void add_level(Vec2 position, const Level& level, int plane = 0) {
        const std::string name = std::to_string(levels.size());
        rooms.push_back({name, position, level.size, plane, name});
        levels.push_back(level);
    }
    /// In the last room, a tile wide and two high.
    void place(const std::string& kind, Vec2 cell, const Properties& properties = {}) {
        levels.back().objects.push_back({.kind = kind,
                                         .shape = Shape::box({cell, cell + Vec2{1, 2}}),
                                         .properties = properties,
                                         .id = kind});
    }
    void place_portal(Vec2 cell, const std::string& room) {
        place("portal", cell, {{"to", "exit", PropertyType::object, room}});
    }

    Adventure game() const {
        std::vector<Level> linked = levels;
        std::vector<RoomInfo> listed = rooms;
        link_rooms(listed, linked);
        const auto load = [linked](std::size_t room) -> Result<Level> { return linked[room]; };
        return Adventure::from(Atlas::from(listed, load).value(), tuning, 60).value();
    }
    SearchResult search() const { return find_route(game(), {.max_states = 400'000}).value(); }
    void expect_route() const {
        const SearchResult found = search();
        ASSERT_EQ(found.verdict, RouteVerdict::beatable) << found.states;
        const Adventure played = game();
        AdventureState state = played.start();
        for (const Input& input : to_inputs(found.witness)) played.step(state, input);
        EXPECT_TRUE(state.stage.players[0].finished);
    }

    std::vector<RoomInfo> rooms;
    std::vector<Level> levels;
    Tuning tuning;
};

TEST_F(WorldSearch, RoomsThatLookAlikeAreToldApartAndTheSearchFollowsThem) {
    add_room({}, {"########", "#.......", "#P......", "########"});
    for (int room = 1; room < 60; ++room)
        add_room({8.0 * room, 0}, {"########", "........", "....#..P", "########"});
    add_room({480, 0}, {"###", "..#", "PG#", "###"});
    expect_route();
    const std::size_t with_goal = search().states;
    levels.back() = Level::from_rows({"###", "..#", "P.#", "###"}).value();
    const Adventure aimless = game();
    // A fraction of the coarse map, and less still of one at the full resolution.
    EXPECT_LT(with_goal * 3, search_from(aimless, aimless.start()).states);
    EXPECT_EQ(search_from(aimless, aimless.start(), {.max_states = with_goal * 5, .fineness = 2})
                  .stopped_by,
              SearchLimit::states);
}

TEST_F(WorldSearch, AFallIntoTheRoomBelowIsNoDeath) {
    add_room({5, 40}, {"#P..#", "##..#"});
    for (int room = 1; room < 10; ++room)
        add_room({5, 40 - 4.0 * room}, {"#P..#", "#...#", "#...#", "#...#"});
    add_room({5, 0}, {"#...#", "#...#", "#PG.#", "#####"});
    expect_route();
}

TEST_F(WorldSearch, AKeyAndAnAbilityAreFetchedThroughPortalsToOtherPlanes) {
    tuning.jump.air_jumps = 1;
    add_room({}, {"#########", "#.......#", "#...P...#", "#########"});
    place_portal({1, 1}, "1");
    place("exit", {3, 1});
    place("door", {5, 1}, {{"flag", "red"}});
    place_portal({7, 1}, "2");
    add_room({}, {"########", "#......#", "#P.....#", "########"}, 1);
    place("exit", {1, 1});
    place("key", {3, 1}, {{"flag", "red"}});
    place_portal({6, 1}, "0");
    place("ability", {4, 1}, {{"move", "air_jump"}});
    add_room({}, {"#####", "#...#", "#..G#", "#..##", "#..##", "#..##", "#..##", "#P.##", "#####"},
             2);
    place("exit", {1, 1});
    expect_route();

    const WorldLayout layout = WorldLayout::of(game()).value();
    for (std::size_t room = 0; room < 3; ++room) {
        EXPECT_EQ(layout.room_at(layout.rooms()[room].bounds.center()), room);
        EXPECT_EQ(room_origin(game(), room), layout.rooms()[room].origin());
    }
    levels[1].objects.back().shape = Shape::box({{4, 20}, {5, 21}});
    EXPECT_EQ(search().verdict, RouteVerdict::no_route);
}

TEST_F(WorldSearch, TheHeroWaitsForAPlatformInTheNextRoom) {
    add_room({}, {"#...", "#...", "#P..", "####"});
    add_room({4, 0}, {"P...........................#", "............................#",
                      "...........................G#", "..........................###"});
    levels[1].platforms = {{Shape::box({{22, 0}, {25, 1}}), {{-22, 0}, 3}}};
    expect_route();
}

TEST_F(WorldSearch, AJumpAcrossAnEdgeIsRatedAsInOneRoom) {
    const Level whole =
        Level::from_rows({"#..................#", "#P................G#", "#######......#######"})
            .value();
    const Stage stage = Stage::from(std::make_shared<const Level>(whole), tuning, 60).value();
    add_room({100, 50}, {"#........", "#P.......", "#######.."});
    add_room({109, 48},
             {"P.........#", ".........G#", "....#######", "...........", "..........."});
    // The flight passes over both.
    add_room({100, 53}, {"P...................", "....................", "...................."});

    const LevelCheck one = check_level(stage).value();
    const std::vector<RouteJump> jumps = measure_jumps(game(), one.route);
    ASSERT_EQ(one.jumps.size(), 1U);
    ASSERT_EQ(jumps.size(), 1U);
    EXPECT_EQ(jumps[0].window, one.jumps[0].window);
    EXPECT_EQ(jumps[0].unassisted, one.jumps[0].unassisted);
    EXPECT_NEAR(length(jumps[0].to - one.jumps[0].to), 0, 1e-9);
    EXPECT_EQ(clear_rate(game(), one.route), one.clear_rate);
    const LevelCheck own = check_level(game()).value();
    ASSERT_EQ(own.jumps.size(), 1U);
    EXPECT_NEAR(own.jumps[0].window, one.jumps[0].window, 1);
}

TEST_F(WorldSearch, APressIsNotJudgedAgainstTheWallsOfTheRoomThatIsEntered) {
    tuning.wall.enabled = true;
    tuning.jump.buffer_time = tuning.wall.buffer_time = 0;
    add_room({}, {"P...", "....", "....", "....", "...."});
    add_room({4, 0}, {"P......", ".......", ".......", ".......", "......."});
    // The place from which the hero crosses is beside this wall, if it is counted from here.
    levels[1].shapes = ShapeWorld::from({Shape::box({{4.35, 0}, {6, 5}})}).value();
    const Adventure played = game();
    AdventureState state = played.start_at({3.95 - 3 * 8.0 / 60, 3});
    state.hero().body.velocity.x = 8;
    PressJudge judge;
    Input input = Input::from({{Button::right, Button::jump}}, {});
    for (int tick = 0; tick < 6; ++tick, input.pressed = {}) {
        const AdventureState before = state;
        const Events events = played.step(state, input);
        ASSERT_TRUE(detail::judge_tick(judge, played, before, input, state, events, 0).empty());
    }
    ASSERT_EQ(state.room, 1U);
    EXPECT_EQ(judge.finish()[0].outcome, PressOutcome::in_the_air);
}

}  // namespace
}  // namespace hangtime
