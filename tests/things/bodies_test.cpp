// Crates, and characters that block one another.
#include <array>
#include <functional>
#include <numeric>

#include <gtest/gtest.h>

#include <hangtime/base/math.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

#include "support/allocations.hpp"
#include "support/runner.hpp"

namespace hangtime::test {
namespace {

constexpr std::array yard_rates{30, 60, 144, 240};

Box crate_at(double x, double y = 0) {
    return {{x, y}, {x + 1, y + 1}};
}

Shape deck(double from, double to, double top = 0, double conveyor = 0) {
    Shape shape = Shape::box({{from, top - 1}, {to, top}});
    shape.material.conveyor = conveyor;
    return shape;
}

/// A level of shapes and things, in play. Every tick checks that no two boxes overlap.
struct Yard {
    Yard(std::vector<Shape> shapes, Things things, std::vector<Vec2> feet, int rate = 60,
         const Tuning& tuning = {})
        : game{make(std::move(shapes), std::move(things), feet[0], rate, tuning)},
          state{game.start(feet.size())} {
        for (std::size_t i = 0; i < feet.size(); ++i) {
            hero(i).teleport(feet[i]);
            settle(hero(i), game.rules(), game.world(state));
        }
    }
    static Adventure make(std::vector<Shape> shapes, Things things, Vec2 spawn, int rate,
                          const Tuning& tuning) {
        const auto level = std::make_shared<Level>();
        level->shapes = ShapeWorld::from(std::move(shapes)).value();
        level->spawn = spawn;
        return Adventure::from(Stage::from(level, tuning, rate).value(), std::move(things)).value();
    }

    void tick(const std::vector<Controls>& controls) {
        std::array<Input, 4> inputs{};
        for (std::size_t i = 0; i < controls.size(); ++i) {
            inputs[i] = Input::from(controls[i], held[i]);
            held[i] = controls[i].held;
        }
        const std::size_t allocations = allocation_count();
        const Events now = game.step(state, inputs);
        EXPECT_EQ(allocation_count(), allocations);
        events.insert(events.end(), now.begin(), now.end());
        if (!testing::Test::HasFailure()) expect_apart();
        EXPECT_FALSE(deathless && (now.has(Event::die) || now.has(Event::stuck))) << where();
    }
    Yard& hold(double seconds, const std::vector<Controls>& controls = {}) {
        for (Ticks ticks = game.rules().ticks(seconds); ticks > 0; --ticks) tick(controls);
        return *this;
    }
    std::string where() const {
        std::string text;
        for (const Player& player : state.stage.players) {
            const Character& one = player.character;
            text += "\nplayer from " + testing::PrintToString(one.previous_position) + " to " +
                    testing::PrintToString(one.body.position);
        }
        for (const Crate& one : state.crates.all) {
            text += "\ncrate from " + testing::PrintToString(one.previous_position) + " to " +
                    testing::PrintToString(one.body.position);
        }
        return text;
    }
    void expect_apart() {
        std::vector<Box> boxes;
        for (const Crate& one : state.crates.all) {
            if (!one.broken) boxes.push_back(one.bounds());
        }
        const std::size_t crates = boxes.size();
        for (const Player& player : state.stage.players) {
            if (player.alive()) boxes.push_back(player.character.body.bounds());
        }
        for (std::size_t i = 0; i < (players_apart ? boxes.size() : crates); ++i) {
            const Box inner = boxes[i].grown(-1e-5);
            EXPECT_FALSE(overlaps(game.stage().world_at(state.stage.tick), inner))
                << "box " << i << " in tick " << state.stage.tick;
            for (std::size_t j = i + 1; j < boxes.size(); ++j) {
                EXPECT_FALSE(inner.overlaps(boxes[j]))
                    << "boxes " << i << " and " << j << " in tick " << state.stage.tick << where();
            }
        }
    }

    Character& hero(std::size_t player = 0) { return state.stage.players[player].character; }
    Vec2 feet(std::size_t player = 0) { return hero(player).body.position; }
    /// A crate's bottom left corner.
    Vec2 crate(std::size_t index = 0) const { return state.crates[index].bounds().min; }
    int count(Event type) const { return count_of(events, type); }

    Adventure game;
    AdventureState state;
    bool players_apart = game.things().solid_players;
    bool deathless = false;
    std::array<Buttons, 4> held{};
    std::vector<EventRecord> events;
};

const Shape yard_floor = deck(-100, 100);
const Shape yard_wall = Shape::box({{20, 0}, {21, 9}});

TEST(Crates, ARowIsPushedToAWallAndAgainAfterARewind) {
    const Things row{
        .crates = {crate_at(9), crate_at(5), crate_at(6), crate_at(11.5), crate_at(7)}};
    for (const int rate : yard_rates) {
        Yard yard{{yard_floor, yard_wall}, row, {{2, 0}}, rate};
        const AdventureState saved = yard.hold(1, {right}).state;
        for (int tick = 0; tick < 4 * rate; ++tick) {
            yard.tick({right});
            ASSERT_TRUE(yard.hero().body.grounded);
        }
        EXPECT_THAT(yard.feet(), near({20 - 5 - 0.375, 0}, 1e-6)) << rate;
        const AdventureState end = std::exchange(yard.state, saved);
        EXPECT_EQ(first_difference(yard.game, end, yard.hold(4, {right}).state), std::nullopt);
    }
}

TEST(Crates, GoAtThePushSpeedWithThePusherAgainstThem) {
    for (const int rate : yard_rates) {
        Yard yard{{yard_floor}, {.crates = {crate_at(-4), crate_at(-4, 1)}}, {{0, 0}}, rate};
        const double before = yard.hold(1, {left}).crate().x;
        EXPECT_NEAR(yard.hold(1, {left}).crate().x, before - 3, 1e-6);
        EXPECT_NEAR(yard.feet().x, yard.crate().x + 1.375, 1e-6);
        EXPECT_NEAR(yard.hero().body.velocity.x, -3, 1e-6);
        EXPECT_THAT(yard.crate(1), near(yard.crate() + Vec2{0, 1}, 1e-6));
        EXPECT_LE(yard.count(Event::bump), 1);
    }
}

TEST(Crates, StayIfTheRowIsTooLongOrPushedFromBothSides) {
    const Things row{.crates = {crate_at(0), crate_at(1), crate_at(2)}};
    Tuning weak;
    weak.crate.max_row = 2;
    EXPECT_THAT(Yard({yard_floor}, row, {{-1, 0}}, 60, weak).hold(1, {right}).crate(), near({}));
    weak.crate.max_row = 3;
    EXPECT_GT(Yard({yard_floor}, row, {{-1, 0}}, 60, weak).hold(1, {right}).crate().x, 2);
    Yard both{{yard_floor}, row, {{-1, 0}, {4, 0}}};
    EXPECT_THAT(both.hold(1, {right, left}).crate(), near({}));
}

TEST(Crates, FillAGapOfTheirOwnWidthAndAreThenPushedOver) {
    for (const int rate : yard_rates) {
        Yard yard{{deck(-9, 5), deck(6, 30), deck(4, 7, -1), yard_wall},
                  {.crates = {crate_at(1.013), crate_at(2.013)}},
                  {{0, 0}},
                  rate};
        yard.hold(8, {right});
        EXPECT_THAT(yard.crate(1), near({5, -1}, 1e-6)) << rate;
        EXPECT_THAT(yard.crate(0), near({19, 0}, 1e-6)) << rate;
    }
}

TEST(Crates, GoOverAHill) {
    for (const double rise : {1.0, 2.0}) {
        const Shape hill{.points = {{4, 0}, {6, rise}, {9, rise}, {11, 0}}};
        Yard yard{{yard_floor, hill, yard_wall}, {.crates = {crate_at(1)}}, {{0, 0}}};
        EXPECT_THAT(yard.hold(8, {right}).crate(), near({19, 0}, 1e-6)) << rise;
    }
}

TEST(Crates, FallAsTheFormulaSaysAndStack) {
    for (const int rate : {30, 60, 240}) {
        Yard yard{{yard_floor}, {.crates = {crate_at(3, 9), crate_at(3.4, 5)}}, {{0, 0}}, rate};
        EXPECT_NEAR(yard.hold(0.3).crate().y, 9 - 60 * 0.3 * 0.3 / 2, 1e-9);
        EXPECT_THAT(yard.hold(1).crate(), near({3, 1}));
        EXPECT_TRUE(yard.state.crates[0].asleep && yard.state.crates[1].asleep);
    }
}

TEST(Crates, ASleepingOneFallsWhenItsSupportIsPushedAway) {
    const Shape lintel = Shape::box({{4, 1}, {5, 2}});
    Yard yard{{yard_floor, lintel}, {.crates = {crate_at(3), crate_at(3, 1)}}, {{0, 0}}};
    ASSERT_TRUE(yard.hold(0.2).state.crates[1].asleep);
    EXPECT_THAT(yard.hold(3, {right}).hold(1).crate(1), near({3, 0}, 1e-6));
}

TEST(Crates, RideAPlatformInRowsAndStacksWithTheirRiders) {
    const Things things{.movers = {{deck(0, 9), {.offset = {6, 4}, .speed = 5}}},
                        .crates = {crate_at(2), crate_at(3), crate_at(3, 1)}};
    for (const int rate : yard_rates) {
        Yard yard{{}, things, {{1.625, 0}, {2.625, 1}, {4.375, 0}}, rate};
        const Vec2 moved = yard.hold(4).game.mover_place(yard.state, 0, {});
        for (std::size_t i = 0; i < 3; ++i)
            EXPECT_THAT(yard.crate(i), near(things.crates[i].min + moved, 1e-6)) << rate;
        EXPECT_THAT(yard.feet(0), near(Vec2{1.625, 0} + moved, 1e-6));
        EXPECT_THAT(yard.feet(1), near(Vec2{2.625, 1} + moved, 1e-6));
        EXPECT_THAT(yard.feet(2), near(Vec2{4.375, 0} + moved, 1e-6));
    }
}

TEST(Crates, AConveyorTakesOneOffALedge) {
    Yard yard{{deck(0, 5, 3, 2), yard_floor}, {.crates = {crate_at(1, 3)}}, {{-5, 0}}};
    EXPECT_THAT(yard.hold(1).crate(), near({3, 3}, 1e-6));
    EXPECT_THAT(yard.hold(2).crate(), near({5, 0}, 2.0 / 60 + 1e-6));
}

TEST(Crates, HoldASwitchDownAndADoorOpen) {
    const FlagId held = flag_id("held");
    const Things things{.switches = {{{{3, 0}, {4, 0.25}}, held, 0.1}},
                        .doors = {{{{9, 0}, {10, 2}}, held}},
                        .crates = {crate_at(3, 2)}};
    Yard yard{{yard_floor}, things, {{0, 0}}};
    EXPECT_TRUE(yard.hold(3).game.door_open(yard.state, 0));
    EXPECT_FALSE(yard.hold(1.5, {right}).game.door_open(yard.state, 0));

    const Things wedged{.doors = {{{{9, 0}, {10, 2}}, held, true}}, .crates = {crate_at(8.5)}};
    Yard other{{yard_floor}, wedged, {{0, 0}}};
    other.hold(1).game.set_flag(other.state, "held");
    EXPECT_TRUE(other.hold(1).game.door_open(other.state, 0));
}

TEST(Crates, RestOnAHeadUnlessThatWouldTrapIt) {
    Yard open{{yard_floor}, {.crates = {crate_at(0, 4)}}, {{0.5, 0}}};
    EXPECT_THAT(open.hold(1).crate(), near({0, 1}));
    EXPECT_THAT(open.hold(1, {left}).crate(), near({0, 0}));

    Yard pit{{yard_floor, deck(-1, 0, 1), deck(1, 2, 1)}, {.crates = {crate_at(0, 4)}}, {{0.5, 0}}};
    EXPECT_TRUE(pit.hold(0.5).state.crates[0].broken);
    EXPECT_EQ(open.count(Event::die) + pit.count(Event::die), 0);
}

TEST(Crates, ComeBackWhenLostOrCrushed) {
    const Things lost{.crates = {crate_at(4)}};
    Yard yard{{deck(0, 5)}, lost, {{3.625, 0}}};
    EXPECT_TRUE(yard.hold(0.35, {right}).hold(0.3, {left}).hold(0.5).state.crates[0].broken);
    EXPECT_FALSE(yard.hold(1).state.crates[0].broken);
    EXPECT_THAT(yard.crate(), near({4, 0}));

    const Things press{.movers = {{deck(3, 6, 4), {.offset = {0, -3}, .speed = 3}}},
                       .crates = {crate_at(4)}};
    Yard crushed{{yard_floor}, press, {{0, 0}}};
    EXPECT_TRUE(crushed.hold(1).state.crates[0].broken);
    EXPECT_FALSE(crushed.hold(1).state.crates[0].broken);
}

TEST(Crates, GiveWayToACharacterThatAPlatformPushes) {
    const Things ram{.movers = {{Shape::box({{-2, 0}, {-1, 2}}), {{6, 0}, 3, false}}},
                     .crates = {crate_at(2), crate_at(3)}};
    Yard yard{{yard_floor}, ram, {{0, 0}}};
    EXPECT_THAT(yard.hold(3).crate(1), near({5 + 0.75 + 1, 0}, 1e-6));
    EXPECT_EQ(yard.count(Event::die), 0);
}

TEST(Crates, StartClearOfTheGroundAndOfEachOther) {
    const Yard yard{{yard_floor}, {.crates = {crate_at(3, 0.8), crate_at(3, -0.1)}}, {{0, 0}}};
    EXPECT_THAT(yard.crate(0), near({3, 1}));
    EXPECT_THAT(yard.crate(1), near({3, 0}));
    AdventureState bad = yard.state;
    EXPECT_TRUE(yard.game.validate(bad));
    bad.crates.by_x[0] = 7;
    EXPECT_FALSE(yard.game.validate(bad));
}

Controls random_controls(Random& random) {
    const std::array all{idle, left,       right,
                         leap, leap_right, Controls{{Button::left, Button::jump}}};
    return all[static_cast<std::size_t>(random.integer(0, 5))];
}

/// A walled room with a hill, a conveyor, a shelf and a lift.
Yard busy_yard(std::vector<Box> crates, const std::vector<Vec2>& feet, int rate) {
    return {{deck(-1, 15),
             deck(15, 21, 0, -2),
             Shape::box({{-1, 0}, {0, 30}}),
             Shape::box({{20, 0}, {21, 30}}),
             {.points = {{4, 0}, {6, 1}, {7, 1}, {8, 0}}},
             deck(9, 12, 3.5)},
            {.movers = {{deck(14, 17, 7), {.offset = {0, 3}, .speed = 2}}},
             .crates = std::move(crates),
             .solid_players = true},
            feet,
            rate};
}

TEST(Crates, NeverOverlapOrKillInRandomPlay) {
    for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        std::vector<Box> crates;
        crates.reserve(8);
        for (int i = 0; i < 8; ++i) crates.push_back(crate_at(random.real(0.0, 19.0), 11 + 2 * i));
        Yard yard = busy_yard(crates, {{2, 0}, {13, 0}}, yard_rates[seed % 2]);
        yard.deathless = true;
        for (int i = 0; i < 24; ++i)
            yard.hold(0.4, {random_controls(random), random_controls(random)});
    }
}

TEST(Crates, OneThatOverhangsThePusherRestsOnItsHeadWhenTheOtherGoesDownhill) {
    Yard yard{{{.points = {{0, -1}, {0, 1}, {7, 1}, {9, -1}}}, deck(0, 20, -1)},
              {.crates = {crate_at(6.99, 1), crate_at(6.4, 2)}},
              {{2, 1}}};
    yard.deathless = true;
    yard.hold(2, {right});
    EXPECT_GT(yard.state.crates[0].body.position.x, 8);
}

const Things only_solid{.solid_players = true};

/// The lowest runs at 4 and jumps once, while the rest drop on it. `order` gives their numbers.
void expect_ridden_freely(const std::vector<std::size_t>& order, int rate, const Things& things) {
    Tuning tuning;
    tuning.run.max_speed = 4;
    std::vector<Vec2> feet(order.size());
    for (std::size_t i = 1; i < order.size(); ++i)
        feet[order[i]] = {0.6, 0.3 + 1.1 * static_cast<double>(i)};
    Yard yard{{deck(-100, 100, -3)}, things, feet, rate, tuning};
    Yard alone{{deck(-100, 100, -3)}, things, {{0, 0}}, rate, tuning};
    std::vector<Controls> controls(order.size());
    Vec2 offset;
    for (int tick = 0; tick < 3 * rate; ++tick) {
        controls[order[0]] = tick >= rate && tick < 3 * rate / 2 ? leap_right : right;
        yard.tick(controls);
        alone.tick({controls[order[0]]});
        ASSERT_THAT(yard.feet(order[0]), near(alone.feet())) << tick;
        if (tick <= rate / 2) offset = yard.feet(order.back()) - yard.feet(order[0]);
        ASSERT_THAT(yard.feet(order.back()) - yard.feet(order[0]), near(offset, 1e-6)) << tick;
    }
    EXPECT_NEAR(offset.y, static_cast<double>(order.size() - 1), 1e-9);
    EXPECT_EQ(std::count_if(yard.events.begin(), yard.events.end(),
                            [&](const EventRecord& event) {
                                return event.type == Event::land && event.actor == order[1];
                            }),
              1);
}

TEST(Crowd, RidersNeitherSlowTheOneBelowNorDrift) {
    for (const double speed : {0.0, 1.0}) {
        Things things = only_solid;
        things.movers = {{deck(-20, 40), {.offset = {-1, 1}, .speed = speed}}};
        for (const int rate : yard_rates) {
            for (const std::vector<std::size_t>& order :
                 {std::vector<std::size_t>{0, 1}, {1, 0}, {2, 0, 1}, {1, 3, 2, 0}}) {
                SCOPED_TRACE(testing::Message() << speed << ' ' << rate << ' ' << order.size());
                expect_ridden_freely(order, rate, things);
            }
        }
    }
}

TEST(Crowd, TwoMeetHeadOnInTheMiddle) {
    for (const int rate : yard_rates) {
        Yard yard{{yard_floor}, only_solid, {{-3, 0}, {3, 0}}, rate};
        yard.hold(2, {right, left});
        EXPECT_THAT(yard.feet(0), near({-0.375, 0}, 1e-6));
        EXPECT_THAT(yard.feet(1), near({0.375, 0}, 1e-6));
    }
}

TEST(Crowd, AFollowerKeepsUpAndAPlatformCarriesTwoThatPress) {
    Yard chase{{yard_floor}, only_solid, {{0, 0}, {0.75, 0}}};
    Yard alone{{yard_floor}, only_solid, {{0, 0}}};
    EXPECT_THAT(chase.hold(1, {right, right}).feet(), near(alone.hold(1, {right}).feet(), 1e-6));

    Things ferry = only_solid;
    ferry.movers = {{deck(-5, 5), {.offset = {40, 0}, .speed = 3}}};
    Yard yard{{}, ferry, {{0, 0}, {0.75, 0}}};
    const double before = yard.hold(0.5, {right, left}).feet().x;
    EXPECT_NEAR(yard.hold(1, {right, left}).feet().x, before + 3, 1e-6);
}

TEST(Crowd, ARiderThatMeetsACeilingEndsTheJump) {
    Yard yard{{yard_floor, deck(-5, 5, 4.5)}, only_solid, {{0, 0}, {0, 1}, {0, 2}}};
    double highest = 0;
    for (int tick = 0; tick < 60; ++tick) {
        yard.tick({leap});
        highest = std::max(highest, yard.feet().y);
    }
    EXPECT_NEAR(highest, 0.5, 1e-6);
    EXPECT_THAT(yard.feet(2), near({0, 2}));
}

TEST(Crowd, ThoseThatSpawnTogetherBlockOnceTheyAreApart) {
    Yard yard{{yard_floor}, only_solid, {{0, 0}, {0, 0}}};
    yard.players_apart = false;
    EXPECT_GT(yard.hold(0.5, {right}).feet().x, 3);
    EXPECT_THAT(yard.hold(2, {left}).feet(), near({0.75, 0}, 1e-6));
    EXPECT_THAT(yard.feet(1), near({0, 0}));
}

TEST(Crowd, RandomPlayIsTheSameInAnyOrder) {
    for (std::uint64_t seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        std::vector<Vec2> feet{{9, 0}, {10, 0}, {11, 0}, {10, 1}};
        Yard one = busy_yard({}, feet, yard_rates[seed % 2]);
        Yard other = busy_yard({}, {feet.rbegin(), feet.rend()}, yard_rates[seed % 2]);
        for (int i = 0; i < 24; ++i) {
            std::vector<Controls> controls(4);
            for (Controls& each : controls) each = random_controls(random);
            one.hold(0.3, controls);
            other.hold(0.3, {controls.rbegin(), controls.rend()});
        }
        for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(one.feet(i), other.feet(3 - i));
    }
}

TEST(Crowd, FlippedPlayersRideAndLiftAsUprightOnesDo) {
    Things upside_down = only_solid;
    upside_down.flips = {Shape::box({{-50, -50}, {50, 50}})};
    Yard down{{yard_floor}, only_solid, {{0, 0}, {0.2, 1}, {3, 0}}};
    Yard up{{deck(-100, 100, 1)}, upside_down, {{0, -1}, {0.2, -2}, {3, -1}}};
    for (Yard* yard : {&down, &up}) yard->hold(1).hold(0.3, {leap}).hold(1, {right, idle, left});
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_THAT(up.hero(i).body.feet(), near(mirrored(down.feet(i)), 1e-6)) << i;
    EXPECT_NEAR(down.feet(1).y, 1, 1e-9);
}

TEST(Crowd, APlatformSqueezesTwoTogetherAndKillsNeither) {
    Things ram = only_solid;
    ram.movers = {{Shape::box({{16, 0}, {17, 2}}), {{2, 0}, 3, false}}};
    Yard yard{{yard_floor, yard_wall}, ram, {{18, 0}, {19.625, 0}}};
    yard.players_apart = false;
    EXPECT_THAT(yard.hold(1).feet(), near({19.375, 0}, 1e-6));
    EXPECT_EQ(yard.count(Event::die), 0);
}

TEST(Crates, StopAnActorAndAreStoppedByOne) {
    const Things things{.crates = {crate_at(15)}, .actors = {{ActorKind::walker, {18, 0}}}};
    Yard yard{{yard_floor, yard_wall}, things, {{13, 0}}};
    const Body& walker = yard.state.actors[0].body;
    for (int tick = 0; tick < 300; ++tick) {
        yard.tick({right});
        ASSERT_FALSE(yard.state.crates.any_overlaps(walker.bounds()));
    }
    EXPECT_GT(yard.crate().x, 18);
    EXPECT_NEAR(yard.crate().x + 1, walker.bounds().min.x, 1e-6);
}

TEST(Bodies, WorkWithoutAStage) {
    const Rules rules = Rules::from({}, 60).value();
    const CrateRules crate_rules = CrateRules::from(rules);
    const ShapeWorld world = ShapeWorld::from({yard_floor, yard_wall}).value();
    Crates crates = Crates::from(std::array{crate_at(17)}, crate_rules, world);
    std::array heroes{Character{{15, 0}}, Character{{15, 1}}};
    for (int tick = 0; tick < 120; ++tick) {
        const std::array inputs{Input::from(tick == 0 ? idle : right, {}), Input{}};
        step_crates(crates, crate_rules, world,
                    std::array{Pusher::from(heroes[0], rules, inputs[0]),
                               Pusher::from(heroes[1], rules, inputs[1])});
        step_crowd(heroes, rules, inputs, CrateWorld{world, crates});
    }
    EXPECT_THAT(heroes[1].body.position, near({18.625, 1}, 1e-6));
}

}  // namespace
}  // namespace hangtime::test
