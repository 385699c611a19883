// Flags, keys, switches, doors, abilities, crumbling blocks and portals.
#include <cmath>

#include <hangtime/analysis/route_search.hpp>

#include "things/venture.hpp"

namespace hangtime::test {
namespace {

constexpr double half_hero = 0.375;
constexpr Box tall_door{{10, 1}, {11, 9}};

Box cell_at(double x, double y = 1) {
    return {{x, y}, {x + 1, y + 1}};
}

/// A switch under the spawn, and a door.
Things timed_door(double seconds, bool inverted = false) {
    Things things;
    things.switches.push_back({cell_at(2), things.flag("gate"), seconds});
    things.doors.push_back({tall_door, things.flag("gate"), inverted});
    return things;
}

Things one_crumble(double returns = 2) {
    Things things;
    things.crumbles.push_back({{{10, 4}, {12, 5}}, 0.5, returns});
    return things;
}

TEST(FlagState, KeepsTheLongerTimeAndLetsForGoodWin) {
    const FlagId red = flag_id("red");
    FlagState flags;
    EXPECT_TRUE(flags.set_for(red, 10));
    EXPECT_FALSE(flags.set_for(red, 3));
    EXPECT_EQ(flags.timer(red)->left, 10);
    EXPECT_FALSE(flags.set(red));
    EXPECT_FALSE(flags.set_for(red, 3));
    EXPECT_EQ(flags.timer(red), nullptr);
    EXPECT_TRUE(flags.has(red));
    flags.clear(red);
    EXPECT_FALSE(flags.has(red));
    EXPECT_FALSE(flags.set(FlagId::none));
    EXPECT_FALSE(flags.has(FlagId::none));
}

TEST(Door, BlocksUntilItsKeyIsTakenAndStaysOpenAfterADeath) {
    Things things;
    things.flag("unused");
    things.keys.push_back({cell_at(0), things.flag("Gold")});
    things.doors.push_back({tall_door, things.flag("gold")});
    Venture play{adventure_of(things)};
    EXPECT_NEAR(play.hold(120, right).feet().x, 10 - half_hero, 1e-9);
    EXPECT_FALSE(play.game.key_taken(play.state, 0));

    const EventRecord taken = play.until(Event::pickup, left);
    EXPECT_EQ(play.game.prize(taken.id).kind, PrizeKind::key);
    EXPECT_EQ(play.events.back().type, Event::flag_on);
    EXPECT_EQ(play.events.back().id, 1U);
    EXPECT_TRUE(play.game.key_taken(play.state, 0));

    play.kill();
    play.until(Event::respawn);
    EXPECT_TRUE(Adventure::flag(play.state, "GOLD"));
    EXPECT_GT(play.hold(120, right).feet().x, 12);
}

TEST(Door, ObeysAFlagThatTheGameSets) {
    Things things;
    things.doors.push_back({tall_door, things.flag("boss")});
    things.keys.push_back({cell_at(4), things.flag("other")});
    Venture play{adventure_of(things)};
    play.game.set_flag(play.state, "boss");
    play.game.set_flag(play.state, "not in the level");
    EXPECT_TRUE(play.game.door_open(play.state, 0));
    play.game.set_flag(play.state, "boss", false);
    EXPECT_NEAR(play.hold(120, right).feet().x, 10 - half_hero, 1e-9);
    EXPECT_TRUE(Adventure::flag(play.state, "not in the level"));
}

TEST(Key, SetsItsFlagEvenWhenItsEventIsPutOff) {
    Things things;
    for (int i = 0; i < 100; ++i)
        things.keys.push_back({cell_at(2), things.flag(std::to_string(i))});
    Venture play{adventure_of(things)};
    EXPECT_EQ(play.hold(1).state.flags.lasting.size(), 100U);
    EXPECT_EQ(play.hold(5).count(Event::pickup), 100);
}

TEST(Switch, OutlastsTheLastTouchByItsTimeAtEveryRate) {
    for (const int rate : {10, 60, 144}) {
        Venture play{adventure_of(timed_door(1.5), rate)};
        play.hold(3 * rate);
        EXPECT_NEAR(play.game.switch_status(play.state, 0).seconds_left, 1.5, 1e-9);
        play.state.hero().teleport({6, 1});
        EXPECT_TRUE(play.hold(rate * 3 / 2).game.door_open(play.state, 0));
        EXPECT_FALSE(play.hold(1).game.door_open(play.state, 0));
        EXPECT_FALSE(play.game.switch_status(play.state, 0).down);
        for (const Event once : {Event::switch_on, Event::flag_on, Event::flag_off})
            EXPECT_EQ(play.count(once), 1) << event_name(once);
    }
}

TEST(Switch, OfOneTickDoesNotFlickerWhileHeld) {
    Venture play{adventure_of(timed_door(0.001))};
    play.hold(30);
    EXPECT_EQ(play.count(Event::switch_on), 1);
    EXPECT_EQ(play.count(Event::flag_off), 0);
}

TEST(Switch, IsMetAlongThePathAndNotBesideIt) {
    Things things;
    things.switches.push_back({{{5, 5.5}, {5.01, 5.51}}, things.flag("on the way")});
    things.switches.push_back({cell_at(7), things.flag("beside")});
    things.switches.push_back({cell_at(10, 9), things.flag("underfoot")});
    const Gates gates{things};
    FlagState flags;
    Events events;
    gates.press(flags, cell_at(10, 10), {10, 10}, 60, {}, events);
    EXPECT_TRUE(flags.has(flag_id("on the way")));
    EXPECT_FALSE(flags.has(flag_id("beside")));
    EXPECT_TRUE(flags.has(flag_id("underfoot")));
}

TEST(Door, WaitsForABodyToLeaveAndThenBlocksIt) {
    Venture play{adventure_of(timed_door(0.5))};
    play.hold(1).state.hero().teleport({10.9, 1});
    play.until(Event::flag_off);
    EXPECT_EQ(play.hold(60).feet(), (Vec2{10.9, 1}));
    EXPECT_TRUE(play.game.door_open(play.state, 0));
    EXPECT_NEAR(play.hold(20, right).hold(90, left).feet().x, 11 + half_hero, 1e-9);
    EXPECT_EQ(play.count(Event::crush) + play.count(Event::stuck), 0);
}

TEST(Door, InvertedDoesNotCloseOnAnotherPlayer) {
    Venture play{adventure_of(timed_door(0, true))};
    play.state = play.game.start(2);
    Character& second = play.state.stage.players[1].character;
    second.teleport({10.5, 1});
    play.hold(30);
    EXPECT_EQ(second.body.position, (Vec2{10.5, 1}));
    play.kill(1);
    EXPECT_FALSE(play.hold(2).game.door_open(play.state, 0));
}

TEST(Door, IsNotOpenedByABodyThatStartsInIt) {
    Things things;
    things.doors.push_back({tall_door, things.flag("never")});
    Venture play{adventure_of(things)};
    play.state = play.game.start_at({9.8, 1});
    EXPECT_NEAR(play.hold(60, right).feet().x, 10 - half_hero, 1e-6);
}

TEST(Ability, UnlocksItsMoveForAllEvenIfTheLevelLocksIt) {
    Tuning tuning;
    tuning.dash.enabled = true;
    Things things;
    things.abilities.push_back({cell_at(6), Move::dash, "dash"});
    for (const Moves by_level : {Moves{}, Moves{Move::dash, Move::strike}}) {
        Venture play{adventure_of(things, 60, long_floor(), tuning, by_level)};
        play.state = play.game.start(2);
        EXPECT_EQ(play.hold(20, {Button::dash}).count(Event::dash), 0);
        EXPECT_EQ(play.game.prize(play.until(Event::pickup, right).id).kind, PrizeKind::ability);
        EXPECT_EQ(play.state.stage.players[1].character.locked, by_level - Move::dash);
        play.kill();
        play.until(Event::respawn);
        EXPECT_EQ(play.hold(20, {Button::dash}).count(Event::dash), 1);
    }
}

void expect_crumble_timing(int rate) {
    Venture play{adventure_of(one_crumble(), rate)};
    play.state = play.game.start_at({11, 6});
    const Ticks landed = play.until(Event::land).tick;
    EXPECT_TRUE(play.hold(rate / 2 - 1).state.hero().body.grounded);
    EXPECT_EQ(play.until(Event::crumble).tick, landed + rate / 2);
    EXPECT_FALSE(play.state.hero().body.grounded);
    EXPECT_NEAR(play.hold(rate).game.crumble_status(play.state, 0).progress, 0.5, 1e-9);
    EXPECT_FALSE(play.hold(rate - 1).game.world(play.state).solid_at({11, 4.5}, all_layers));
    EXPECT_TRUE(play.hold(1).game.world(play.state).solid_at({11, 4.5}, all_layers));
}

TEST(Crumble, GoesAndComesBackOnTime) {
    for (const int rate : {30, 60, 144}) expect_crumble_timing(rate);
}

TEST(Crumble, LeavesCoyoteTimeAndIsRestoredByARewind) {
    Venture play{adventure_of(one_crumble())};
    const AdventureState start = play.state = play.game.start_at({11, 5});
    play.until(Event::crumble);
    EXPECT_EQ(play.hold(2).hold(1, leap).count(Event::jump), 1);
    play.state = start;
    EXPECT_EQ(play.hold(29).feet(), (Vec2{11, 5}));
}

TEST(Crumble, ComesBackOnlyOnceItsPlaceIsClear) {
    Things things;
    things.crumbles.push_back({cell_at(10)});
    Venture play{adventure_of(things)};
    play.state = play.game.start_at({10.5, 2});
    EXPECT_EQ(play.hold(400).feet(), (Vec2{10.5, 1}));
    EXPECT_EQ(play.game.crumble_status(play.state, 0).phase, CrumblePhase::gone);
    EXPECT_NEAR(play.hold(20, right).hold(90, left).feet().x, 11 + half_hero, 1e-9);
    EXPECT_EQ(play.game.crumble_status(play.state, 0).phase, CrumblePhase::whole);
}

TEST(Crumble, ThatNeverReturnsStaysGoneAfterADeath) {
    Venture play{adventure_of(one_crumble(0))};
    play.state = play.game.start_at({11, 5});
    play.until(Event::crumble);
    play.kill();
    EXPECT_EQ(play.hold(600).feet(), (Vec2{11, 1}));
    EXPECT_EQ(play.count(Event::crumble), 1);
}

TEST(Crumble, StartsUnderEitherFootAndNotFromBelowOrBeside) {
    Things things;
    for (const Box& box : {cell_at(10, 4), cell_at(11, 4), cell_at(12, 4), cell_at(11, 6)})
        things.crumbles.push_back({box});
    Venture play{adventure_of(things)};
    play.state = play.game.start_at({11.2, 5});
    play.hold(1);
    ASSERT_EQ(play.state.gates.crumbles.size(), 2U);
    EXPECT_EQ(play.state.gates.crumbles.back().index, 1U);
}

TEST(Crumble, ARowIsRunAcrossAsAFloorIs) {
    Things things;
    for (int x = 0; x < 30; ++x) things.crumbles.push_back({cell_at(x, 4)});
    Venture bridge{adventure_of(things)};
    Venture floor{bridge.game};
    bridge.state = bridge.game.start_at({2.5, 5});
    const double x = floor.hold(120, right).feet().x;
    EXPECT_NEAR(bridge.hold(120, right).feet().x, x, 1e-9);
    EXPECT_EQ(bridge.feet().y, 5);
    EXPECT_EQ(bridge.state.gates.crumbles.size(), std::ceil(x + half_hero) - 2);
}

TEST(Crumble, StartsUnderFlippedFeet) {
    Things things = one_crumble();
    things.flips.push_back(Shape::box({{9, 0}, {13, 30}}));
    Venture play{adventure_of(things)};
    play.state = play.game.start_at({11, 1});
    const EventRecord landed = play.until(Event::land);
    EXPECT_EQ(landed.position, (Vec2{11, 4}));
    EXPECT_EQ(play.until(Event::crumble).tick, landed.tick + 30);
}

/// Blocks, and doors of both kinds that short switches work, packed close above the floor.
Things random_gates(Random& random) {
    Things things;
    for (int cell = 0; cell < 90; ++cell) {
        const int row = cell / 30;
        const Box box = cell_at(5 + cell % 30, 1 + row);
        const FlagId flag = things.flag(std::to_string(cell % 2));
        const double pick = random.real();
        if (pick < 0.15)
            things.crumbles.push_back({box, random.real() / 2, random.real()});
        else if (pick < 0.35)
            things.doors.push_back({box, flag, pick < 0.25});
        else if (pick < 0.45)
            things.switches.push_back({box, flag, random.real() / 2});
    }
    return things;
}

TEST(Gates, NeverCloseOnABodyInRandomPlay) {
    Random random{46};
    int held_open = 0;
    for (int round = 0; round < 12; ++round) {
        Venture play{adventure_of(random_gates(random), round % 2 == 0 ? 60 : 20)};
        for (int tick = 0; tick < 400; ++tick) {
            play.hold(1, tick % 100 > 80 ? left : (random.real() < 0.8 ? leap_right : right));
            const Box inside = play.state.hero().body.bounds().grown(-1e-5);
            ASSERT_FALSE(overlaps(play.game.world(play.state), inside)) << round << ' ' << tick;
            ASSERT_LT(length(play.feet() - play.state.hero().previous_position), 2);
            held_open += play.state.gates.doorways.empty() ? 0 : 1;
        }
        EXPECT_EQ(play.count(Event::crush) + play.count(Event::stuck), 0);
    }
    EXPECT_GT(held_open, 50);
}

Things paired_portals() {
    Things things;
    things.portals = {{cell_at(6), cell_at(20).feet()}, {cell_at(20), cell_at(6).feet()}};
    return things;
}

TEST(Portal, APairSendsOnceUntilTheBodyLeavesAndComesBack) {
    Venture play{adventure_of(paired_portals())};
    const EventRecord there = play.until(Event::portal, right);
    EXPECT_EQ(there.id, 0U);
    EXPECT_EQ(there.position, (Vec2{20.5, 1}));
    EXPECT_EQ(play.state.hero().position_at(0), there.position);
    EXPECT_EQ(play.hold(60).hold(30, right).count(Event::portal), 1);
    EXPECT_EQ(play.until(Event::portal, left).position, (Vec2{6.5, 1}));
}

TEST(Portal, DoesNotTakeOneWhoSpawnsInIt) {
    Venture play{adventure_of(paired_portals())};
    play.state = play.game.start_at({6.5, 1});
    play.hold(30, right).kill();
    play.until(Event::respawn);
    EXPECT_EQ(play.hold(30).count(Event::portal), 0);
}

TEST(Portal, TheFirstOnAFastPathWins) {
    Things things;
    things.portals = {{{{7, 1}, {7.01, 30}}, {30, 1}}, {{{5, 1}, {5.01, 30}}, {20, 1}}};
    Venture play{adventure_of(things)};
    play.state.hero().launch({600, 1});
    EXPECT_EQ(play.hold(1).feet(), (Vec2{20, 1}));
}

TEST(Portal, NothingBeyondItIsMet) {
    Level level =
        Level::from_rows({"..P.....^.G.............", "########################"}).value();
    level.pickups.push_back({cell_at(6)});
    Things things;
    things.portals = {{{{5, 1}, {5.01, 30}}, {20, 1}}};
    things.switches.push_back({cell_at(7), things.flag("gate")});
    Venture play{adventure_of(things, 60, level)};
    play.state.hero().launch({600, 1});
    EXPECT_EQ(play.hold(1).feet(), (Vec2{20, 1}));
    for (const Event missed : {Event::die, Event::goal, Event::pickup, Event::switch_on})
        EXPECT_EQ(play.count(missed), 0) << event_name(missed);
}

TEST(Portal, DoesNothingWhileItsExitIsBlocked) {
    Things things;
    things.portals = {{{{5, 1}, {6, 3}}, {20.5, 1}}};
    things.doors.push_back({{{19, 1}, {22, 3}}, things.flag("gate")});
    things.keys.push_back({cell_at(8), things.flag("gate")});
    Venture play{adventure_of(things)};
    play.until(Event::pickup, right);
    EXPECT_EQ(play.count(Event::portal), 0);
    EXPECT_EQ(play.until(Event::portal, left).position, (Vec2{20.5, 1}));
}

TEST(Portal, ABlockedOneLeavesTheWayToTheNext) {
    Things things;
    things.portals = {{{{5, 1}, {5.01, 30}}, {20.5, 1}}, {{{7, 1}, {7.01, 30}}, {30, 1}}};
    things.crumbles.push_back({cell_at(20)});
    Venture play{adventure_of(things)};
    play.state.hero().launch({600, 1});
    EXPECT_EQ(play.hold(1).feet(), (Vec2{30, 1}));
}

TEST(Portal, AnExitInTheFloorOrBesideADoorStillWorks) {
    Things things;
    things.portals = {{{{5, 1}, {6, 3}}, {20.75, 0.625}}};
    things.doors.push_back({{{21, 1}, {22, 3}}, things.flag("gate")});
    Venture play{adventure_of(things)};
    const Vec2 feet = play.until(Event::portal, right).position;
    EXPECT_NEAR(feet.x, 21 - half_hero, 1e-6);
    EXPECT_NEAR(feet.y, 1, 1e-6);
}

TEST(Portal, TakesOneWhoStandsUpIntoIt) {
    Tuning tuning;
    tuning.crouch.enabled = true;
    Things things;
    things.portals = {{{{4, 1.9}, {30, 3}}, {35, 1}}};
    Venture play{adventure_of(things, 60, long_floor(), tuning)};
    play.hold(5, {Button::down}).state.hero().body.position.x = 10;
    EXPECT_EQ(play.hold(5, {Button::down}).count(Event::portal), 0);
    EXPECT_EQ(play.hold(5).count(Event::portal), 1);
}

TEST(GateSearch, FetchesTheKeyAndKnowsATimerThatIsTooShort) {
    const Level level = Level::from_rows({"..P.........G.", "##############"}).value();
    const auto verdict = [&](const Things& things) {
        return find_route(adventure_of(things, 60, level)).value().verdict;
    };
    EXPECT_EQ(verdict(timed_door(2)), RouteVerdict::beatable);
    Things things = timed_door(0.2);
    EXPECT_EQ(verdict(things), RouteVerdict::no_route);
    things.keys.push_back({cell_at(0), things.flag("gate")});
    EXPECT_EQ(verdict(things), RouteVerdict::beatable);
}

}  // namespace
}  // namespace hangtime::test
