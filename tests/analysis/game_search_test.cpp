// The search and the rating on games with state, buttons and moves of their own.
#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/character/move_search.hpp>

#include "support/play.hpp"

namespace hangtime::test::games {
namespace {

using Rows = std::vector<std::string_view>;
constexpr auto beatable = RouteVerdict::beatable;
constexpr auto no_route = RouteVerdict::no_route;

Stage stage_from(const Rows& rows, const Tuning& tuning = {}, std::vector<Pickup> pickups = {}) {
    Level level = Level::from_rows(rows).value();
    level.pickups = std::move(pickups);
    return Play{std::move(level), tuning}.stage;
}

bool wins(const AnyGame& game, const Script& route) {
    AnyState state = game.start();
    for (const Input& input : to_inputs(route)) {
        if (game->step(state.get(), {&input, 1}).has(Event::die)) return false;
    }
    return game->won(state.get());
}

RouteVerdict verdict_of(const AnyGame& game) {
    const SearchResult result = find_route(game, {.max_states = 200'000}).value();
    EXPECT_EQ(wins(game, result.witness), result.verdict == beatable);
    return result.verdict;
}

/// A stage whose tiles a rule changes after each tick.
struct Castle {
    struct State {
        StageState stage;
        TileChanges tiles;
        int count = 0;
    };
    using Rule = std::function<bool(const Stage&, State&, const Input&)>;

    Stage stage;
    Rule opens_door;  ///< The door is the tile (6, 1).

    State start() const { return {stage.start(), {}, 0}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Events events = stage.step(state.stage, inputs, state.tiles);
        if (opens_door(stage, state, inputs[0]))
            state.tiles.set(stage.level().tiles, 6, 1, Tile::empty);
        return events;
    }
};

void describe(StateTable& table, Castle::State& state) {
    table.add("stage", state.stage);
    table.add("tiles", state.tiles);
    table.add("count", state.count);
}

const Rows hall{"#########", "#.....###", "#.....###", "#...P.#G#", "#########"};

/// The key is a pickup, and the game keeps no other record of it.
Castle with_key_at(Vec2 place) {
    return {stage_from(hall, {}, {{Box::standing_at(place, {0.5, 0.5})}}),
            [](const Stage&, const Castle::State& state, const Input&) {
                return state.stage.taken.has(0) && state.stage.hero().body.position.x > 5.5;
            }};
}

TEST(GameSearch, FetchesAKeyFromBehindAndFindsNoWayWithoutIt) {
    EXPECT_EQ(verdict_of(with_key_at({1.5, 3.4})), beatable);
    EXPECT_EQ(verdict_of(with_key_at({7.5, 1})), no_route);
    EXPECT_THAT(find_route(with_key_at({7.5, 1}))->missed_pickups, testing::ElementsAre(0));
}

Castle with_lever_at(double x, Buttons chord) {
    return {stage_from(hall), [=](const Stage&, const Castle::State& state, const Input& input) {
                const Body& body = state.stage.hero().body;
                return body.grounded && std::abs(body.position.x - x) < 0.3 &&
                       (input.pressed & chord).any() && (input.held & chord) == chord;
            }};
}

TEST(GameSearch, PullsALeverWithWhicheverButtonsTheGameReads) {
    for (const Buttons chord :
         {Buttons{Button::up}, Buttons{Button::down}, Buttons{Button::attack},
          Buttons{Button::custom1}, Buttons{Button::custom8}, Buttons{Button::up, Button::attack}})
        EXPECT_EQ(verdict_of(with_lever_at(1.5, chord)), beatable) << chord.bits();
    EXPECT_EQ(verdict_of(with_lever_at(7.5, Button::up)), no_route);
}

TEST(GameSearch, StrikesASwitchThatIsInReach) {
    const auto with_switch_at = [](double x) {
        return Castle{
            stage_from(hall, {.strike = {.enabled = true}}),
            [=](const Stage& stage, Castle::State& state, const Input&) {
                return hit_target(state.stage.hero(), stage.rules(), 1, {{x - 0.1, 1}, {x, 1.5}});
            }};
    };
    // The wall is at x = 1, and a strike reaches 1.25 past the body.
    EXPECT_EQ(verdict_of(with_switch_at(0)), beatable);
    EXPECT_EQ(verdict_of(with_switch_at(-0.5)), no_route);
}

TEST(GameSearch, PushesACrateToClimbOnUnlessItIsStopped) {
    // A crate at x = 3 goes a tile to the right for each 10 ticks of pushing, as far as `last`.
    const auto with_crate = [](int last) {
        const Rows rows{"############", "#.........G#", "#.........##",
                        "#.........##", "#P.#......##", "############"};
        return Castle{stage_from(rows, {.run = {.max_speed = 3}, .jump = {.height = 2.2}}),
                      [=](const Stage& stage, Castle::State& state, const Input& input) {
                          const TileMap& map = stage.level().tiles;
                          const Body& body = state.stage.hero().body;
                          const int x = static_cast<int>(body.position.x) + 1;
                          const bool pushes = body.wall > 0 && input.x() > 0 && body.grounded &&
                                              body.position.y == 1 && x < last;
                          state.count = pushes ? state.count + 1 : 0;
                          if (state.count < 10) return false;
                          state.tiles.set(map, x, 1, Tile::empty);
                          state.tiles.set(map, x + 1, 1, Tile::solid);
                          return false;
                      }};
    };
    EXPECT_EQ(verdict_of(with_crate(9)), beatable);
    EXPECT_EQ(verdict_of(with_crate(4)), no_route);
}

TEST(GameSearch, WaitsOnAPlateForASlowDoor) {
    const Castle game{stage_from(hall), [](const Stage&, Castle::State& state, const Input&) {
                          const Body& body = state.stage.hero().body;
                          const bool on_plate = body.grounded && body.position.x < 1.6;
                          state.count = on_plate ? std::min(state.count + 1, 400) : 0;
                          return state.count == 400;
                      }};
    EXPECT_EQ(verdict_of(game), beatable);
}

TEST(GameSearch, WaitsForADoorThatOpensByTheTick) {
    const auto opening_at = [](Ticks tick) {
        return Castle{stage_from({"#########", "####P.#G#", "#########"}),
                      [=](const Stage&, const Castle::State& state, const Input&) {
                          return state.stage.tick == tick;
                      }};
    };
    for (const Ticks tick : {60, 301, 4000})
        EXPECT_EQ(verdict_of(opening_at(tick)), beatable) << tick;
    EXPECT_EQ(verdict_of(opening_at(-1)), no_route);
}

TEST(GameSearch, TakesADieEventForADeath) {
    struct Guarded : Castle {
        Events step(State& state, std::span<const Input> inputs) const {
            Events events = stage.step(state.stage, inputs);
            if (std::abs(state.stage.hero().body.position.x - 3) < 0.2) events.push({Event::die});
            return events;
        }
    };
    EXPECT_EQ(verdict_of(Guarded{{stage_from({"######", "#G..P#", "######"}), {}}}), no_route);
    EXPECT_EQ(verdict_of(Guarded{{stage_from({"#######", "#...PG#", "#######"}), {}}}), beatable);
}

TEST(GameSearch, RefusesAGameThatCannotBeRestored) {
    struct Physical : Castle {
        static std::string refusal() { return "its crates are in Box2D"; }
    };
    const Physical game{with_lever_at(1.5, Button::up)};
    EXPECT_THAT(check_level(game).error().message, testing::HasSubstr("in Box2D"));
    const SearchResult result = search_from(game, game.start());
    EXPECT_EQ(result.verdict, RouteVerdict::undecided);
    EXPECT_THAT(result.refusal, testing::HasSubstr("in Box2D"));
}

TEST(GameSearch, GoesToADestinationInTheGamesOwnState) {
    const Castle game = with_lever_at(1.5, Button::up);
    const auto opened = [](const AnyState& state) {
        return !state.as<Castle::State>().tiles.empty();
    };
    const SearchResult result =
        search_from(game, game.start(), {}, {.place = {1.5, 1}, .arrived_in_game = opened});
    ASSERT_EQ(result.verdict, beatable);
    EXPECT_TRUE(result.witness.back().controls.held.has(Button::up));
}

/// No stage: a floor left of the origin, a ledge `rise` above it, and puffs to spend in the air.
template <InSearch Puffs>
struct Cave {
    struct State {
        Character hero;
        int puffs = 0;

        friend void describe(StateTable& table, State& state) {
            table.add("hero", state.hero);
            table.add("puffs", state.puffs, {Puffs});
        }
    };

    double rise = 0;
    int puffs = 0;
    Rules rules = Rules::from({}, 60).value();
    ShapeWorld shapes = ShapeWorld::from({Shape::box({{-46, -31}, {-45, -10}}),
                                          Shape::box({{-45, -31}, {-42, -30}}),
                                          Shape::box({{-42, -31}, {-40, rise - 30}})})
                            .value();

    State start() const { return {Character{{-44, -30}}, puffs}; }
    Events step(State& state, std::span<const Input> inputs) const {
        if (inputs[0].pressed.has(Button::custom2) && state.puffs > 0) {
            --state.puffs;
            spring(state.hero, rules, 1);
        }
        return hangtime::step(state.hero, rules, inputs[0], shapes);
    }
    static const Character& hero(const State& state, int /*player*/) { return state.hero; }
    const World& world(const State& /*state*/) const { return shapes; }
    static Box bounds() { return {{-46, -31}, {-40, -10}}; }
    static bool won(const State& state) {
        return state.hero.body.grounded && state.hero.body.position.x > -41;
    }
};

TEST(GameSearch, PlaysAGameWithNoStageAndSpendsItsResources) {
    // A jump rises 3 and each puff 1 more.
    using Game = Cave<InSearch::more_is_better>;
    EXPECT_EQ(verdict_of(Game{2.9}), beatable);
    EXPECT_EQ(verdict_of(Game{4.5, 1}), no_route);
    EXPECT_EQ(verdict_of(Game{4.5, 2}), beatable);

    const SearchResult pruned = find_route(Game{9, 2}).value();
    EXPECT_EQ(pruned.verdict, no_route);
    EXPECT_TRUE(pruned.reach.has({-44.5, -29.5}, ReachMap::Mark::stood));
    EXPECT_LT(pruned.states, find_route(Cave<InSearch::exact>{9, 2})->states);
}

TEST(GameSearch, RatesAGameAndFindsWhereATuningBreaksIt) {
    const Rows rows{"#########", "#.....###", "#.....###", "#.....###",
                    "##....###", "##..P.#G#", "#########"};
    Castle castle = with_lever_at(1.5, Button::up);
    castle.stage = stage_from(rows);
    const AnyGame game{castle};
    const LevelCheck before = check_level(game).value();
    EXPECT_TRUE(wins(game, before.route));
    ASSERT_FALSE(before.jumps.empty());
    EXPECT_EQ(before.jumps[0].to.y, 3);
    EXPECT_GT(before.clear_rate.value(), 0);
    EXPECT_EQ(before.path.size(), to_inputs(before.route).size() + 1);

    const AnyGame weak = game.retuned({.jump = {.height = 1.5}}, 60).value();
    const LevelDiff diff = compare_checks(game, before, weak, check_level(weak).value());
    EXPECT_EQ(diff.change, LevelChange::broken);
    EXPECT_EQ(diff.breaks_at.value().to.y, 3);
}

/// Held on the ground for `least` to `most` ticks and let go, it rises 6 tiles.
struct ChargedJump {
    Button button = Button::custom1;
    Ticks least = 12;
    Ticks most = 30;
    Ticks limit = most + 1;
    struct State {
        Ticks charge = 0;
    };

    void choose(Tick& tick, State& state) const {
        const Body& body = tick.hero.body;
        if (body.grounded && tick.input.held.has(button)) {
            tick.hero.presses.take(button, 0);
            state.charge = std::min(state.charge + 1, limit);
            return;
        }
        const Ticks charge = std::exchange(state.charge, 0);
        if (body.grounded && charge >= least && charge <= most)
            tick.launch({body.velocity.x, tick.speed_to_rise(6)});
    }
};

const Rows well{"#..G", "#..#", "#..#", "#..#", "#..#", "#P.#", "####"};
const Rows deep_well{"#..G", "#..#", "#..#", "#..#", "#..#", "#..#", "#..#", "#P.#", "####"};

template <class M>
Stage stage_with(const Rows& rows, M move, Tuning tuning = {}) {
    tuning.moves.add("own", move);
    return stage_from(rows, tuning);
}

TEST(MoveSearch, FindsAJumpThatMustBeChargedForAWhile) {
    EXPECT_EQ(verdict_of(stage_from(well)), no_route);
    for (const Button button : {Button::custom1, Button::jump, Button::down})
        EXPECT_EQ(verdict_of(stage_with(well, ChargedJump{button})), beatable);
    EXPECT_EQ(verdict_of(stage_with(well, ChargedJump{Button::custom1, 90, 120})), beatable);
    EXPECT_EQ(verdict_of(stage_with(deep_well, ChargedJump{})), no_route);
}

/// It has no state and no trials, and its button does nothing unless the hero runs.
struct Sprint {
    static void steer(Tick& tick) {
        if (tick.input.held.has(Button::custom3)) tick.steering.run.max_speed *= 2;
    }
};

TEST(MoveSearch, FindsALongChargeThatStopsCountingWhenItIsFull) {
    const Tuning slow{.run = {.max_speed = 2}};
    EXPECT_EQ(
        verdict_of(stage_with(well, ChargedJump{.least = 150, .most = 150, .limit = 150}, slow)),
        beatable);
}

TEST(MoveSearch, HoldsASprintButtonThroughAJump) {
    const Rows gap{"#P.................G", "#######...........##"};
    EXPECT_EQ(verdict_of(stage_from(gap)), no_route);
    EXPECT_EQ(verdict_of(stage_with(gap, Sprint{})), beatable);
}

struct Idle {
    struct State {
        Ticks timer = 0;
    };
    static void choose(Tick& /*tick*/, State& /*state*/) {}
};

TEST(MoveSearch, AnIdleMoveAddsNoStates) {
    const Rows sealed{"######", "#=H#.#", "#PH#G#", "#.####"};
    Tuning many{.fast_fall = {.enabled = true},
                .wall = {.enabled = true},
                .crouch = {.enabled = true},
                .dash = {.enabled = true, .freeze_time = 0.05},
                .strike = {.enabled = true}};
    many.respawn.fall_depth = 0.25;
    for (const Tuning& tuning : {Tuning{}, many}) {
        const SearchResult plain = find_route(stage_from(sealed, tuning)).value();
        EXPECT_EQ(plain.verdict, no_route);
        EXPECT_EQ(find_route(stage_with(sealed, Idle{}, tuning))->states, plain.states);
    }
}

/// A chord that does nothing in part.
struct SecretLeap {
    static constexpr Buttons chord{Button::custom1, Button::custom2, Button::custom5};
    struct State {
        bool used = false;
    };

    static void choose(Tick& tick, State& state) {
        if (state.used || (tick.input.held & chord) != chord) return;
        state.used = true;
        tick.launch({0, tick.speed_to_rise(6)});
    }
};

TEST(MoveSearch, FindsAChordWhoseButtonsDoNothingAlone) {
    EXPECT_EQ(verdict_of(stage_with(well, SecretLeap{})), beatable);
}

/// Nothing that a search looks at changes until two ticks after the press.
struct LateLeap {
    bool tells = false;

    static void choose(Tick& tick) {
        const InputBuffer& presses = tick.hero.presses;
        if (tick.hero.body.grounded && presses.has(Button::custom1, 2) &&
            !presses.has(Button::custom1, 1))
            tick.launch({0, tick.speed_to_rise(6)});
    }
    void search_choices(MoveChoices& choices) const {
        if (tells && choices.hero.body.grounded)
            choices.add_steered(1, {Button::custom1, Button::custom1});
    }
};

/// While its button is held the body floats, and passes through everything.
struct Ghostly {
    static void steer(Tick& tick) {
        const bool on = tick.input.held.has(Button::custom1);
        tick.hero.body.mask = on ? 0 : all_layers;
        if (on) tick.hold_velocity({8 * tick.input.x(), 0}, {});
    }
};

TEST(MoveSearch, AGoalIsNotWalledInForAMoveThatPassesWalls) {
    EXPECT_EQ(verdict_of(stage_with({"######", "#P.#G#", "######"}, Ghostly{})), beatable);
}

struct Facing {
    static void search_key(MoveKey& key) { key.add(key.hero.facing); }
};

TEST(MoveSearch, AGamesMoveCanNameItsChoicesAndAddToTheKey) {
    EXPECT_EQ(verdict_of(stage_with(well, LateLeap{false})), no_route);
    EXPECT_EQ(verdict_of(stage_with(well, LateLeap{true})), beatable);

    EXPECT_GT(find_route(stage_with(well, Facing{}))->states, find_route(stage_from(well))->states);
}

}  // namespace
}  // namespace hangtime::test::games
