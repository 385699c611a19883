// Soft locks and needs in lone levels and in games of a user's own.
#include <gtest/gtest.h>

#include <hangtime/analysis/progress_check.hpp>

#include "drawn_world.hpp"

namespace hangtime {
namespace {

using testing_worlds::Drawing;
using testing_worlds::lone_game;
using testing_worlds::played;

/// Its soft locks, each of which ends where it says, and has no route on from there.
std::vector<SoftLock> soft_locks_of(const AnyGame& game) {
    const ProgressCheck check = check_progress(game, {.soft_locks = true}).value();
    EXPECT_EQ(check.search.verdict, RouteVerdict::beatable);
    EXPECT_TRUE(check.soft_locks_known);
    for (const SoftLock& lock : check.soft_locks) {
        const AnyState state = played(game, lock.witness);
        EXPECT_EQ(game->hero(state.get(), 0).body.position, lock.position);
        EXPECT_FALSE(game->won(state.get()));
    }
    return check.soft_locks;
}

NeedCheck need_of(const AnyGame& game, const std::string& name) {
    NeedCheck need = check_progress(game, {.needs = {name}}).value().needs.at(0);
    EXPECT_EQ(game->won(played(game, need.witness).get()), need.without == RouteVerdict::beatable);
    return need;
}

/// The pit is 6 deep, and the hero jumps 3.
Drawing pit_with(std::string_view floor, std::string_view below = "############") {
    return {"############", "#..........#", "#..........#", "#P........G#",
            "####...#####", "####...#####", "####...#####", "####...#####",
            "####...#####", floor,          below};
}

TEST(SoftLocks, ALevelWithAShallowPitHasNone) {
    EXPECT_TRUE(soft_locks_of(lone_game({"############", "#..........#", "#..........#",
                                         "#P........G#", "####...#####", "############"}))
                    .empty());
}

TEST(SoftLocks, APitWithNoWayOutIsOne) {
    const std::vector<SoftLock> locks = soft_locks_of(lone_game(pit_with("####...#####")));
    ASSERT_EQ(locks.size(), 1U);
    EXPECT_TRUE((Box{{4, 0.9}, {7, 1.1}}.contains(locks[0].position)));
}

TEST(SoftLocks, TwoPitsAreTwo) {
    Drawing rows{"##############", "#............#", "#............#", "#P..........G#"};
    rows.insert(rows.end(), 6, "###..###..####");
    rows.emplace_back("##############");
    const std::vector<SoftLock> locks = soft_locks_of(lone_game(rows));
    ASSERT_EQ(locks.size(), 2U);
    EXPECT_NE(locks[0].position.x < 6, locks[1].position.x < 6);
}

TEST(SoftLocks, APitInWhichOneCanDieIsNone) {
    EXPECT_TRUE(soft_locks_of(lone_game(pit_with("####..^#####"))).empty());
    EXPECT_TRUE(soft_locks_of(lone_game(pit_with("####...#####", "######.#####"))).empty());
}

TEST(SoftLocks, DyingIsNoHelpOnceTheCheckpointIsInThePit) {
    const AnyGame game = lone_game(pit_with("####C.^#####"));
    const std::vector<SoftLock> locks = soft_locks_of(game);
    ASSERT_EQ(locks.size(), 1U);
    const AnyState state = played(game, locks[0].witness);
    EXPECT_EQ(game->stage_state(state.get())->players[0].checkpoint, (Vec2{4.5, 1}));
}

/// The key is behind the start, and its door is below a drop.
Drawing drop_to(std::string_view bottom) {
    return {"##########", "#........#", "#k.P.....#", "#######..#", "#######..#",
            "#######..#", "#######..#", "#######..#", bottom,       "##########"};
}

TEST(SoftLocks, AOneWayDropWithoutTheKeyIsOne) {
    const AnyGame game = lone_game(drop_to("#G.D.....#"));
    const std::vector<SoftLock> locks = soft_locks_of(game);
    ASSERT_EQ(locks.size(), 1U);
    EXPECT_LT(locks[0].position.y, 2);
    EXPECT_FALSE(Adventure::flag(played(game, locks[0].witness).as<AdventureState>(), "red"));
}

TEST(SoftLocks, ADeathBelowTheDropLeadsBackToTheKeyUnlessACheckpointIsThere) {
    EXPECT_TRUE(soft_locks_of(lone_game(drop_to("#G.D....^#"))).empty());
    EXPECT_EQ(soft_locks_of(lone_game(drop_to("#G.D.C..^#"))).size(), 1U);
}

TEST(SoftLocks, ACratePushedIntoACornerIsOne) {
    // The ledge is 4 high, so it takes the crate.
    const AnyGame game =
        lone_game({"###########", "#.........#", "#.........#", "#........G#", "#.......###",
                   "#.......###", "#.......###", "#...XP..###", "###########"});
    const std::vector<SoftLock> locks = soft_locks_of(game);
    ASSERT_FALSE(locks.empty());
    for (const SoftLock& lock : locks) {
        const AnyState state = played(game, lock.witness);
        EXPECT_LT(state.as<AdventureState>().crates.all[0].body.position.x, 4.5);
        EXPECT_EQ(search_from(game, state).verdict, RouteVerdict::no_route);
    }
}

TEST(SoftLocks, ABridgeThatCrumblesForGoodIsOne) {
    // The roof leaves no room to jump the gap.
    const AnyGame game = lone_game({"##########", "#GDP....k#", "####cccc##", "####^^^^##"});
    const std::vector<SoftLock> locks = soft_locks_of(game);
    ASSERT_FALSE(locks.empty());
    const AnyState state = played(game, locks[0].witness);
    EXPECT_FALSE(Adventure::flag(state.as<AdventureState>(), "red"));
    EXPECT_FALSE(state.as<AdventureState>().gates.crumbles.empty());
}

/// Two like blocks roof a cellar. The left one is soon gone, and its hole is a way back up. The
/// right one is the only step to the top of the wall, so it is missed only while the left one
/// stands.
Drawing cellar_under(std::string_view roof) {
    return {"#########", "#.......#", "#.......#", "#...##..#",
            "#G.P##..#", roof,        "###.....#", "#########"};
}

TEST(SoftLocks, OneThatTakesACertainBlockGoneAndAnotherStandingIsFound) {
    const AnyGame game = lone_game(cellar_under("###c##.c#"));
    const std::vector<SoftLock> locks = soft_locks_of(game);
    ASSERT_FALSE(locks.empty());
    for (const SoftLock& lock : locks) {
        const AnyState state = played(game, lock.witness);
        for (const CrumbleTimer& block : state.as<AdventureState>().gates.crumbles)
            EXPECT_EQ(block.index, 1U);
        EXPECT_EQ(search_from(game, state).verdict, RouteVerdict::no_route);
    }
}

TEST(SoftLocks, OneThatTakesACertainBlockGoneIsFoundInAWorldToo) {
    EXPECT_FALSE(soft_locks_of(testing_worlds::world_game({{{0, 0}, cellar_under("###c##.c#")},
                                                           {{9, 0}, {"###", "#.#", "###"}}}))
                     .empty());
}

TEST(SoftLocks, BlocksThatLeaveAWayOnInEveryPatternAreNone) {
    EXPECT_TRUE(soft_locks_of(lone_game(cellar_under("###.##.c#"))).empty());
    EXPECT_TRUE(
        soft_locks_of(lone_game({"########", "#......#", "#P....G#", "##ccc###", "########"}))
            .empty());
}

TEST(SoftLocks, BlocksWithMorePatternsThanTheBudgetLeaveThemUnknown) {
    const AnyGame game =
        lone_game({"##########", "#........#", "#P......G#", "##cccccc##", "##########"});
    const ProgressCheck check =
        check_progress(game, {.search = {.max_states = 3000}, .soft_locks = true}).value();
    EXPECT_TRUE(check.soft_locks.empty());
    EXPECT_FALSE(check.soft_locks_known);
    EXPECT_EQ(check.stopped_by, SearchLimit::states);
}

TEST(SoftLocks, APitBeyondBlocksWithMorePatternsThanTheBudgetIsStillFound) {
    Drawing rows{"#############", "#...........#", "#GP.........#", "###ccccc###.#"};
    rows.insert(rows.end(), 4, "###########.#");
    rows.emplace_back("#############");
    const ProgressCheck check =
        check_progress(lone_game(rows), {.search = {.max_states = 3000}, .soft_locks = true})
            .value();
    ASSERT_EQ(check.soft_locks.size(), 1U);
    EXPECT_GT(check.soft_locks[0].position.x, 11);
    EXPECT_FALSE(check.soft_locks_known);
}

TEST(SoftLocks, ABudgetThatRunsOutLeavesThemUnknown) {
    const AnyGame game = lone_game(pit_with("####..^#####"));
    const std::size_t for_route = find_route(game).value().states;
    const ProgressCheck check =
        check_progress(game, {.search = {.max_states = for_route + 1}, .soft_locks = true}).value();
    EXPECT_EQ(check.search.verdict, RouteVerdict::beatable);
    EXPECT_FALSE(check.soft_locks_known);
    EXPECT_EQ(check.stopped_by, SearchLimit::states);
    EXPECT_TRUE(check.soft_locks.empty());
}

TEST(SoftLocks, SlicesAndTheOrderOfJobsChangeNothing) {
    const AnyGame game = lone_game(drop_to("#G.D.C..^#"));
    ProgressOptions options{.soft_locks = true, .needs = {"red"}};
    const ProgressCheck whole = check_progress(game, options).value();
    options.search.parallel_for = testing_worlds::backwards;
    ProgressSearch sliced = ProgressSearch::from(game, options).value();
    int slices = 1;
    while (!sliced.advance(1000)) ++slices;
    EXPECT_GT(slices, 20);
    testing_worlds::expect_same(sliced.result(), whole);
}

TEST(Needs, AMoveIsNeededOnlyIfNothingElseCrossesTheGap) {
    Tuning tuning;
    tuning.dash.enabled = true;
    tuning.dash.distance = 6;
    const auto gap = [&](std::size_t tiles) {
        const std::string air(tiles, '.');
        const std::string sky = "..." + air + "...";
        const std::string ends = ".P." + air + ".G.";
        const std::string ground = "###" + air + "###";
        return lone_game({sky, ends, ground}, tuning);
    };
    EXPECT_EQ(need_of(gap(10), "dash").without, RouteVerdict::no_route);
    const NeedCheck skipped = need_of(gap(3), "Dash");
    EXPECT_EQ(skipped.without, RouteVerdict::beatable);
    for (const Hold& hold : skipped.witness) EXPECT_FALSE(hold.controls.held.has(Button::dash));
    EXPECT_EQ(need_of(gap(0), "jump").without, RouteVerdict::beatable);
}

TEST(Needs, AnAbilityThatLiesOnTheWayMayStillBeSkipped) {
    Tuning tuning;
    tuning.wall.enabled = true;
    const auto shaft = [&](std::size_t height) {
        Drawing rows{"#######", "####..#", "####.G#"};
        rows.insert(rows.end(), height, "####..#");
        rows.insert(rows.end(), {"#P.w..#", "#######"});
        return lone_game(rows, tuning);
    };
    EXPECT_EQ(need_of(shaft(1), "wall").without, RouteVerdict::beatable);
    EXPECT_EQ(need_of(shaft(7), "wall").without, RouteVerdict::no_route);
    EXPECT_EQ(need_of(shaft(1), "jump").without, RouteVerdict::no_route);
}

TEST(Needs, AKeyIsNeededOnlyIfItsDoorCannotBeJumped) {
    EXPECT_EQ(need_of(lone_game({"#########", "#P.k.D.G#", "#########"}), "red").without,
              RouteVerdict::no_route);
    const AnyGame open =
        lone_game({"#########", "#.......#", "#.......#", "#.......#", "#P.k.D.G#", "#########"});
    const NeedCheck need = need_of(open, "red");
    EXPECT_EQ(need.without, RouteVerdict::beatable);
    EXPECT_FALSE(Adventure::flag(played(open, need.witness).as<AdventureState>(), "red"));
}

TEST(Needs, AnUnknownNameIsAnErrorThatListsTheKnownOnes) {
    const Result<ProgressCheck> check =
        check_progress(lone_game({"#########", "#P.k.D.G#", "#########"}), {.needs = {"reed"}});
    ASSERT_FALSE(check);
    const std::string& message = check.error().message;
    EXPECT_NE(message.find("'reed'"), std::string::npos) << message;
    EXPECT_NE(message.find("flags are red"), std::string::npos) << message;
    EXPECT_NE(message.find("jump"), std::string::npos) << message;
}

/// It is won at the right wall, with a coin. A well takes the coin of a hero who stands in it.
struct Toll {
    enum class Death : std::uint8_t { respawns, at_once, game_over };
    struct State {
        StageState stage;
        int coins = 0;
        bool bell = false;
    };
    static constexpr const char* name = "Toll";
    Stage stage;
    Box well{};
    Death death = Death::respawns;

    State start() const { return {stage.start()}; }
    Events step(State& state, std::span<const Input> inputs) const {
        if (death == Death::game_over && !state.stage.players[0].alive()) return {};
        const Events events = stage.step(state.stage, inputs);
        if (events.has(Event::pickup)) ++state.coins;
        if (well.contains(state.stage.hero().body.position)) state.coins = 0;
        state.bell = state.bell || state.stage.hero().body.position.x < 1.5;
        if (death == Death::at_once && events.has(Event::die))
            state.stage.players[0] = stage.start().players[0];
        return events;
    }
    static bool won(const State& state) {
        return state.coins > 0 && state.stage.hero().body.position.x > 9;
    }
};

void describe(StateTable& table, Toll::State& state) {
    table.add("stage", state.stage);
    table.add("coins", state.coins, {.search = InSearch::more_is_better});
    table.add("bell", state.bell);
}

Toll toll_of(const Drawing& rows) {
    Level level = testing_worlds::level_of(rows);
    level.pickups.push_back({Box::standing_at(level.spawn + Vec2{1, 0}, {0.5, 6})});
    return {Stage::from(std::make_shared<const Level>(level), {}, 60).value()};
}

TEST(OwnGame, SpendingWhatTheGoalTakesIsASoftLock) {
    Toll toll = toll_of({"############", "#..........#", "#..........#", "#..........#",
                         "#.P........#", "######.#####", "############"});
    EXPECT_TRUE(soft_locks_of(toll).empty());
    toll.well = {{6, 0}, {7, 1.5}};
    const std::vector<SoftLock> locks = soft_locks_of(toll);
    ASSERT_FALSE(locks.empty());
    const AnyState state = played(toll, locks[0].witness);
    EXPECT_EQ(state.as<Toll::State>().coins, 0);
    EXPECT_TRUE(state.as<Toll::State>().stage.taken.has(0));
}

TEST(OwnGame, AnyKindOfDeathIsAWayOutOfAPit) {
    for (const Toll::Death death :
         {Toll::Death::respawns, Toll::Death::at_once, Toll::Death::game_over}) {
        Toll deadly = toll_of(pit_with("####..^#####"));
        deadly.death = death;
        EXPECT_EQ(soft_locks_of(deadly).size(), 0U) << static_cast<int>(death);
    }
}

TEST(OwnGame, AFieldIsNeededOrNotByItsName) {
    const Toll toll = toll_of({"############", "#.P........#", "############"});
    EXPECT_EQ(need_of(toll, "coins").without, RouteVerdict::no_route);
    EXPECT_EQ(need_of(toll, "bell").without, RouteVerdict::beatable);
    const std::string message = check_progress(toll, {.needs = {"tick"}}).error().message;
    EXPECT_TRUE(message.ends_with("its fields are bell, coins")) << message;
}

}  // namespace
}  // namespace hangtime
