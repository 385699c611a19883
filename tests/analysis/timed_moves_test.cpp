// The search on a game's own moves with timers, written as the manual shows and with no hints.
#include <hangtime/analysis/route_search.hpp>

#include "support/play.hpp"

namespace hangtime::test::timed_moves {
namespace {

using Rows = std::vector<std::string_view>;

/// The ledge is 5 tiles up. A jump rises 3, and a leap 6.
const Rows shaft{"#...", "#...", "#..G", "#..#", "#..#", "#..#", "#..#", "#P.#", "####"};
const Hold to_the_ledge{90, {Button::right}};

void leap(Tick& tick, double height = 6) {
    tick.launch({tick.hero.body.velocity.x, tick.speed_to_rise(height)});
}

template <class... Own>
Stage stage_with(const Rows& rows, Own... moves) {
    Tuning tuning;
    (tuning.moves.add("own", moves), ...);
    return Play{Level::from_rows(rows).value(), tuning}.stage;
}

bool finishes(const Stage& stage, const Script& script) {
    StageState state = stage.start();
    for (const Input& input : to_inputs(script)) {
        if (stage.step(state, input).has(Event::die)) return false;
    }
    return state.players[0].finished;
}

SearchResult search(const Stage& stage) {
    return find_route(stage, {.max_states = 300'000}).value();
}

/// `proof` is a route that was written by hand.
template <class Own>
void expect_found(const Rows& rows, Own move, const Script& proof) {
    const Stage stage = stage_with(rows, move);
    ASSERT_TRUE(finishes(stage, proof));
    const SearchResult result = search(stage);
    ASSERT_EQ(verdict_name(result.verdict), "beatable");
    EXPECT_TRUE(finishes(stage, result.witness));
}

TEST(TimedMoves, TheShaftNeedsALeap) {
    EXPECT_EQ(verdict_name(search(stage_with(shaft)).verdict), "no_route");
}

/// Ticks, both included.
struct Window {
    Ticks first = 0;
    Ticks last = 0;

    bool has(Ticks ticks) const { return ticks >= first && ticks <= last; }
    friend std::ostream& operator<<(std::ostream& out, Window window) {
        return out << window.first << " to " << window.last;
    }
};

class TimedMove : public testing::TestWithParam<Window> {};

INSTANTIATE_TEST_SUITE_P(Windows, TimedMove,
                         testing::Values(Window{12, 30}, Window{7, 7}, Window{21, 22},
                                         Window{45, 47}, Window{101, 102}, Window{110, 110}),
                         [](const auto& each) {
                             return "from_" + std::to_string(each.param.first);
                         });

/// Leaps if its button is let go within the window. It counts without limit, in `Count`s.
template <class Count>
struct Charge {
    Window window;
    Count per_tick = 1;
    struct State {
        Count charge = 0;
    };

    void choose(Tick& tick, State& state) const {
        if (tick.hero.body.grounded && tick.input.held.has(Button::custom1)) {
            state.charge += per_tick;
            return;
        }
        const auto ticks = std::lround(std::exchange(state.charge, 0) / per_tick);
        if (tick.hero.body.grounded && window.has(static_cast<Ticks>(ticks))) leap(tick);
    }
};

TEST_P(TimedMove, AChargeCountedInTicksIsFound) {
    expect_found(shaft, Charge<Ticks>{GetParam()},
                 {{GetParam().first, {Button::custom1}}, to_the_ledge});
}

TEST_P(TimedMove, AChargeCountedInSecondsIsFound) {
    expect_found(shaft, Charge<double>{GetParam(), 1.0 / 60},
                 {{GetParam().first, {Button::custom1}}, to_the_ledge});
}

/// One press lights it, and a second leaps if it comes within the window.
struct Fuse {
    Window window;
    struct State {
        Ticks left = 0;
    };

    void choose(Tick& tick, State& state) const {
        const Ticks length = window.last + 20;
        const bool burning = count_down(state.left);
        if (!tick.hero.presses.take(Button::custom1, 0) || !tick.hero.body.grounded) return;
        if (burning && window.has(length - state.left)) leap(tick);
        state.left = burning ? 0 : length;
    }
};

TEST_P(TimedMove, ASecondPressAfterAWaitIsFound) {
    const Hold press{1, {Button::custom1}};
    expect_found(shaft, Fuse{GetParam()}, {press, {GetParam().first - 1}, press, to_the_ledge});
}

/// A jump on the beat is a leap. The bar lasts two seconds.
struct Beat {
    Window window;
    struct State {
        Ticks phase = 0;
    };

    void choose(Tick& tick, State& state) const {
        state.phase = (state.phase + 1) % 120;
        if (tick.hero.body.grounded && window.has(state.phase) &&
            tick.hero.presses.take(Button::jump, 0))
            leap(tick);
    }
};

TEST_P(TimedMove, AJumpOnTheBeatIsFound) {
    expect_found(shaft, Beat{GetParam()},
                 {{GetParam().first - 1}, {1, {Button::jump}}, to_the_ledge});
}

/// Each tick of holding down adds a tenth of a tile to the leap that follows.
struct Coil {
    struct State {
        Ticks charge = 0;
    };

    static void choose(Tick& tick, State& state) {
        if (!tick.hero.body.grounded) return;
        if (tick.input.held.has(Button::down))
            state.charge = std::min(state.charge + 1, 90);
        else if (state.charge > 0)
            leap(tick, 0.1 * std::exchange(state.charge, 0));
    }
};

TEST(TimedMoves, AChargeIsStoppedBetweenALedgeAndTheSpikesAbove) {
    const Rows rows{"#^^###", "#....G", "#..###", "#..###", "#..###", "#..###", "#P.###", "######"};
    expect_found(rows, Coil{}, {{50, {Button::down}}, to_the_ledge});
}

/// Once in a flight, a press on the 20th or 21st tick leaps.
struct Flutter {
    struct State {
        Ticks aloft = 0;
    };

    static void choose(Tick& tick, State& state) {
        state.aloft = tick.hero.body.grounded ? 0 : state.aloft + 1;
        if (tick.hero.presses.take(Button::custom2, 0) && Window{20, 21}.has(state.aloft))
            leap(tick, 3);
    }
};

TEST(TimedMoves, APressWithANarrowWindowInTheAirIsFound) {
    expect_found(shaft, Flutter{}, {{20, {Button::jump}}, {1, {Button::custom2}}, to_the_ledge});
}

/// The manual's.
struct Hop {
    struct State {
        Ticks wait = 0;
    };

    static void choose(Tick& tick, State& state) {
        if (count_down(state.wait) || !tick.hero.presses.take(Button::custom1, 0)) return;
        leap(tick, 1);
        state.wait = 30;
    }
};

TEST(TimedMoves, AHopIsRepeatedAsSoonAsItHasCooledDown) {
    const Rows gap{"#P..............G", "###...........###"};
    const Hold hop{1, {{Button::right, Button::custom1}}};
    const Hold run{30, {Button::right}};
    expect_found(
        gap, Hop{},
        {{14, {Button::right}}, {24, {{Button::right, Button::jump}}}, hop, run, hop, run, run});
}

/// Holding grab in the air, within reach below the anchor, swings from it.
struct Swing {
    Vec2 anchor;
    double reach = 6;
    struct State {
        double length = 0;
        double angle = 0;
        double spin = 0;  ///< Radians/s.
    };

    void choose(Tick& tick, State& state) const {
        const Body& body = tick.hero.body;
        const Vec2 arm = body.position - anchor;
        const bool holds = tick.input.held.has(Button::grab) && !body.grounded && body.wall == 0;
        if (tick.active() && !holds) {
            tick.end();
            state = {};
        } else if (holds && tick.free() && arm.y < -1 && length(arm) < reach) {
            tick.take_control();
            state = {length(arm), std::atan2(arm.x, -arm.y),
                     (arm.x * body.velocity.y - arm.y * body.velocity.x) / dot(arm, arm)};
        }
    }
    void steer(Tick& tick, State& state) const {
        if (!tick.active()) return;
        state.spin -= 37.5 / state.length * std::sin(state.angle) / 60;
        state.angle += state.spin / 60;
        const Vec2 bob =
            anchor + Vec2{std::sin(state.angle), -std::cos(state.angle)} * state.length;
        const Vec2 velocity = (bob - tick.hero.body.position) * 60;
        tick.hold_velocity(velocity, velocity);
    }
};

TEST(TimedMoves, ARopeCarriesTheHeroOverAPit) {
    const Rows pit{"#P...............G", "####^^^^^^^^^^^^##"};
    expect_found(pit, Swing{{10.5, 7}},
                 {{18, {Button::right}},
                  {24, {{Button::right, Button::jump}}},
                  {42, {{Button::right, Button::grab}}},
                  {60, {Button::right}}});
}

const Rows walled_in{"################", "#............#G#", "#............###",
                     "#............###", "#............###", "#............###",
                     "#.P..........###", "################"};

TEST(TimedMoves, ARopeThatIsOutOfReachAddsNoStates) {
    EXPECT_EQ(search(stage_with(walled_in, Swing{{7, 40}})).states,
              search(stage_with(walled_in)).states);
}

/// The same, but it leaves the numbers of its last swing in its state.
struct UntidySwing : Swing {
    void choose(Tick& tick, State& state) const {
        const State before = state;
        Swing::choose(tick, state);
        if (state.length == 0) state = before;
    }
};

TEST(TimedMoves, ARopeThatLeadsNowhereGetsAVerdict) {
    const Rows cell{"#######", "#...#G#", "#...###", "#...###", "#.P.###", "#######"};
    EXPECT_EQ(verdict_name(search(stage_with(cell, UntidySwing{{{2.5, 4.5}}})).verdict),
              "no_route");
}

struct Nothing {};

struct Bulky {
    struct State {
        std::array<double, 16> unused{};
    };
    static void react(Tick& /*tick*/, State& /*state*/) {}
};

/// Its count changes on every tick, and decides nothing.
struct Blink {
    struct State {
        Ticks age = 0;

        friend void describe(StateTable& table, State& state) {
            table.add("age", state.age, {InSearch::ignored});
        }
    };
    static void react(Tick& /*tick*/, State& state) { ++state.age; }
};

TEST(TimedMoves, MovesThatDecideNothingAddNoStatesUnderAnyPreset) {
    const Level cell = Level::from_rows({"######", "#..#.#", "#P.#G#", "######"}).value();
    for (const Preset& preset : presets()) {
        Tuning tuning;
        apply_preset(tuning, preset.name).value();
        const std::size_t plain = search(Play{cell, tuning}.stage).states;
        tuning.moves.add<Nothing>("nothing");
        tuning.moves.add<Bulky>("bulky");
        tuning.moves.add<Blink>("blink");
        EXPECT_EQ(search(Play{cell, tuning}.stage).states, plain) << preset.name;
    }
}

}  // namespace
}  // namespace hangtime::test::timed_moves
