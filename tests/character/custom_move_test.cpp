#include <hangtime/character/tuning.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

/// Holds the body still in the air for a while, once per press.
struct Hover {
    bool enabled = true;
    double time = 0.5;
    Ticks ticks = 0;
    struct State {
        bool used = false;
        Vec2 started_at{};
        Ticks left = 0;
    };

    void describe(ParamTable& table) {
        table.add("enabled", enabled, "");
        table.add("time", time, {Unit::window, {0, 5}, {0, 1}, ""});
    }
    void prepare(int tick_rate) { ticks = to_ticks(time, tick_rate); }
    void choose(Tick& tick, State& state) const {
        if (!tick.hero.presses.take(Button::custom1, 0)) return;
        state = {true, tick.hero.body.position, ticks};
        tick.take_control();
        tick.emit(Event::custom1);
    }
    static void steer(Tick& tick, State& state) {
        if (!tick.active()) return;
        if (!count_down(state.left)) return tick.end();
        tick.hero.body.velocity = {};
        tick.steering.coast_seconds = tick.rules.tick_seconds();
    }
};

Tuning with_hover() {
    Tuning tuning;
    tuning.moves.add<Hover>("hover");
    return tuning;
}

TEST(CustomMove, RunsWithItsOwnButtonStateAndEvent) {
    const Tuning tuning = with_hover();
    Runner runner{flat_ground(), {5, 9}, tuning};
    EXPECT_EQ(runner.hold(30, {Button::custom1}).position().y, 9);
    EXPECT_LT(runner.hold(1).position().y, 9);
    EXPECT_EQ(runner.count(Event::custom1), 1);
    EXPECT_EQ(tuning.moves.state_of<Hover>(runner.hero).started_at, (Vec2{5, 9}));
}

TEST(CustomMove, HasKeysThatAreValidatedLikeAnyOther) {
    Tuning tuning = with_hover();
    const ParamTable table = params_of(tuning);
    table.set("hover.time", 0.1).value();
    EXPECT_LT(Runner(flat_ground(), {5, 9}, tuning).hold(7, {Button::custom1}).position().y, 9);
    table.find("hover.time")->store(6);
    EXPECT_EQ(Rules::from(tuning, 60).error().key, "hover.time");
}

TEST(CustomMove, IsInSnapshotsAndHashes) {
    Runner runner{flat_ground(), {5, 9}, with_hover()};
    const Character snapshot = runner.hold(10, {Button::custom1}).hero;
    const std::uint64_t later = state_hash(runner.hold(30, {Button::custom1}).hero);
    runner.hero = snapshot;
    EXPECT_EQ(state_hash(runner.hold(30, {Button::custom1}).hero), later);

    Character changed = snapshot;
    changed.custom_state[17] ^= 1;
    EXPECT_NE(state_hash(changed), state_hash(snapshot));
}

TEST(CustomMove, ATableStaysGoodThroughAssignmentsAndPresets) {
    Tuning tuning = with_hover();
    const ParamTable table = params_of(tuning);
    Tuning other = tuning;
    params_of(other).set("hover.time", 2).value();
    EXPECT_EQ(table.find("hover.time")->get(), 0.5);
    tuning = other;
    apply_preset(tuning, "default").value();
    EXPECT_EQ(table.find("hover.time")->get(), 2);
}

TEST(CustomMove, OnceLockedFinishesButDoesNotStartAgain) {
    const Tuning tuning = with_hover();
    Runner runner{flat_ground(), {5, 99}, tuning};
    runner.hold(1, {Button::custom1}).hero.locked = tuning.moves.id_of<Hover>();
    EXPECT_EQ(runner.hold(29).position().y, 99);
    EXPECT_EQ(runner.hold(5).hold(5, {Button::custom1}).count(Event::custom1), 1);
}

TEST(CustomMove, SwitchedOffInMidMoveGivesTheBodyBack) {
    Tuning tuning = with_hover();
    Runner runner{flat_ground(), {5, 9}, tuning};
    runner.hold(1, {Button::custom1});
    params_of(tuning).set("hover.enabled", 0).value();
    runner.rules = Rules::from(tuning, 60).value();
    EXPECT_LT(runner.hold(1).position().y, 9);
    EXPECT_FALSE(runner.hero.control.any());
}

/// Hops a tile up on each press, while it has charges.
struct Hop {
    struct State {
        std::array<double, 2> heights{1, -0.5};
        int charges = 2;
    };
    static void choose(Tick& tick, State& state) {
        if (state.charges == 0 || !tick.hero.presses.take(Button::custom2, 0)) return;
        --state.charges;
        tick.launch({0, tick.speed_to_rise(state.heights[0])});
        tick.emit(Event::custom2);
    }
};
struct Listed {
    FixedList<int, 4> targets;
};
static_assert(detail::has_fixed_fields<Hop::State>() && !detail::has_fixed_fields<Listed>());

TEST(CustomMove, ItsStateStartsAtItsInitialValues) {
    Tuning tuning = with_hover();
    tuning.moves.add<Hop>("hop");
    Runner runner{flat_ground(), {5, 9}, tuning};
    EXPECT_EQ(tuning.moves.state_of<Hop>(runner.hero).charges, 2);
    for (int press = 0; press < 4; ++press) runner.hold(1, {Button::custom2}).hold(1);
    EXPECT_EQ(runner.count(Event::custom2), 2);
    EXPECT_EQ(tuning.moves.state_of<Hop>(runner.hero).charges, 0);
    EXPECT_EQ(tuning.moves.state_of<Hop>(runner.hero).heights[1], -0.5);
}

TEST(CustomMove, ItsParametersAreFoundByTypeInACopy) {
    const Tuning first = with_hover();
    Tuning copy = first;
    copy.moves.get<Hover>().time = 2;
    EXPECT_EQ(params_of(copy).find("hover.time")->get(), 2);
    EXPECT_EQ(first.moves.get<Hover>().time, 0.5);
}

TEST(CustomMove, ATableOutlastsAnAssignmentThatDropsTheMove) {
    Tuning tuning = with_hover();
    const ParamTable table = params_of(tuning);
    tuning = Tuning{};
    EXPECT_EQ(table.find("hover.time")->get(), 0.5);
}

}  // namespace
}  // namespace hangtime::test
