#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/character/flip.hpp>
#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/stage/ghost.hpp>

#include "support/allocations.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

constexpr double course_height = 12;

/// A game's own move, which reads the velocity and the world: it hovers near the ground.
struct FlipHover {
    static void steer(Tick& tick) {
        const Body& body = tick.hero.body;
        if (!tick.input.held.has(Button::custom1) || body.velocity.y >= 0) return;
        if (!ray_cast(tick.world, body.position, {0, -2.3})) return;
        tick.steering.gravity.max_fall_speed = 1.1;
        tick.emit(Event::custom1);
    }
};

Tuning every_move_on(std::uint32_t seed) {
    Tuning tuning;
    EXPECT_TRUE(apply_preset(tuning, presets()[seed % presets().size()].name));
    const ParamTable table = params_of(tuning);
    for (const std::string move :
         {"fast_fall", "wall", "climb", "ledge_grab", "ladder", "crouch", "dash", "strike"})
        EXPECT_TRUE(table.set(move + ".enabled", 1.0)) << move;
    tuning.jump.air_jumps = 1;
    tuning.respawn.fall_depth = 2.1;
    tuning.moves.add<FlipHover>("hover");
    return tuning;
}

Vec2 in_course(Vec2 point, bool mirror) {
    return {point.x, mirror ? course_height - point.y : point.y};
}

/// Flips each slope tile, as a level editor does.
void hang_slopes(TileMap& tiles) {
    for (const Tile slope : {Tile::slope_up, Tile::slope_down}) {
        TileType type = tiles.type(slope);
        for (Vec2& point : type.shapes[0].points) point.y = 1 - point.y;
        const Tile hanging = tiles.define(type).value();
        for (int i = 0; i < tiles.width() * tiles.height(); ++i) {
            const int x = i % tiles.width();
            const int y = i / tiles.width();
            if (tiles.at(x, y) == slope) tiles.set(x, y, hanging);
        }
    }
}

/// A level with some of everything, or what a designer gets by turning it upside down.
Level flip_course(bool mirror) {
    std::vector<std::string> rows{"#........................#",   //
                                  "#........................#",   //
                                  "#........................#",   //
                                  "#..H##...................#",   //
                                  "#..H.......===...........#",   //
                                  "#..H.....................#",   //
                                  "#..H..===..........##....#",   //
                                  "#..H.....................#",   //
                                  "#..H....==./##\\..........#",  //
                                  "#..H..P.../####\\.....^...#",  //
                                  "#################..#######",   //
                                  "#################..#######"};
    if (mirror) std::reverse(rows.begin(), rows.end());
    Level level = Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end())).value();
    if (mirror) hang_slopes(level.tiles);
    const auto at = [&](double x, double y) { return in_course({x, y}, mirror); };
    const auto box = [&](double left, double bottom, double right, double top) {
        return Box::around(at(left, bottom), at(right, top));
    };
    const double up = mirror ? -1 : 1;
    Shape lift = Shape::box(box(1.1, 2.2, 2.6, 2.7));
    lift.one_way = true;
    level.platforms = {{lift, {.offset = {0.3, 4 * up}, .speed = 1.7}},
                       {Shape::box(box(15.2, 5.1, 17.9, 5.6)), {.spin = 31 * up}},
                       {Shape::box(box(7.2, 7.3, 9.1, 7.7)), {.offset = {4, up}, .speed = 2.3}}};
    Shape belt = Shape::box(box(22.3, 2, 25, 2.2));
    belt.material = {.grip = 0.3, .bounce = 0.4, .conveyor = -2};
    const Shape wedge{.points = {at(4.4, 3.1), at(7.3, 3.2), at(7.1, 4.3)}, .one_way = true};
    const Box rungs = box(23.1, 2.2, 24.1, 6.3);
    const Shape last_rung{{{rungs.min.x, rungs.max.y}, rungs.max}, false, true};
    level.shapes =
        ShapeWorld::from({belt, wedge, last_rung}, {{Shape::box(rungs), SensorKind::ladder}})
            .value();
    level.springs = {{box(19.2, 2, 20.1, 2.3), 3}};
    level.checkpoints = {box(12.1, 4, 13.1, 5.7)};
    level.zones = {{Shape::box(box(16.1, 6.1, 22.3, 9.2)), {1.3, 2.1 * up}}};
    return level;
}

Controls random_controls(std::mt19937& random) {
    Controls controls;
    for (const Button button : {Button::left, Button::right, Button::jump})
        controls.held.set(button, random() % 2 == 0);
    for (const Button button :
         {Button::up, Button::down, Button::dash, Button::attack, Button::grab, Button::custom1})
        controls.held.set(button, random() % 5 == 0);
    return controls;
}

testing::AssertionResult are_mirrored(Vec2 one, Vec2 other) {
    if (length(one - in_course(other, true)) <= 1e-6) return testing::AssertionSuccess();
    return testing::AssertionFailure() << testing::PrintToString(one) << " is not the image of "
                                       << testing::PrintToString(other);
}

testing::AssertionResult are_mirrored(const Box& one, const Box& other) {
    return are_mirrored(one.min, {other.min.x, other.max.y})
               ? are_mirrored(one.max, {other.max.x, other.min.y})
               : are_mirrored(one.min, {other.min.x, other.max.y});
}

void expect_mirrored(const Play& plain, const Play& flipped, std::size_t first_event) {
    const Character& one = plain.state.hero();
    const Character& other = flipped.state.hero();
    const Rules& rules = plain.stage.rules();
    EXPECT_TRUE(are_mirrored(one.body.bounds(), other.body.bounds()));
    EXPECT_TRUE(are_mirrored(hurt_box(one, rules), hurt_box(other, rules)));
    if (const std::optional<Box> blade = hit_box(one, rules)) {
        EXPECT_TRUE(are_mirrored(*blade, hit_box(other, rules).value_or(Box{})));
    }
    EXPECT_NEAR(one.body.velocity.y, -other.body.velocity.y, 1e-6);
    ASSERT_EQ(plain.events.size(), flipped.events.size());
    for (std::size_t i = first_event; i < plain.events.size(); ++i) {
        EXPECT_EQ(plain.events[i].type, flipped.events[i].type);
        EXPECT_NEAR(plain.events[i].strength, flipped.events[i].strength, 1e-5);
        EXPECT_TRUE(are_mirrored(plain.events[i].position, flipped.events[i].position));
    }
}

/// Plays a tick among ropes and water, with a hit now and then and a target for every strike.
void play_with_fights(Play& play, const Controls& controls) {
    const bool mirror = play.state.hero().body.flipped;
    const std::array ropes{Rope{in_course({14.3, mirror ? 6.4 : 10.1}, mirror), 3.7}};
    const std::array pools{
        Box::around(in_course({7.9, 2}, mirror), in_course({11.2, 3.9}, mirror))};
    RopesAndWater{ropes, pools}.update(play.state.hero(), play.stage.rules());
    Character& hero = play.hold(1, controls).state.hero();
    if (!play.state.players[0].alive()) return;
    if (play.state.tick % 170 == 0) take_hit(hero, play.stage.rules(), {12, 0});
    hit_target(hero, play.stage.rules(), 1, hero.body.bounds().grown(2));
}

TEST(Flip, TheSameScriptGivesTheMirroredPathAndTheSameEvents) {
    std::set<Event> seen;
    int compared = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        std::mt19937 random{seed};
        const int rate = std::array{60, 30, 144}[seed % 3];
        Play plain{flip_course(false), every_move_on(seed), rate};
        Play flipped{flip_course(true), every_move_on(seed), rate};
        const double x = 1.53 + seed % 23;
        plain.state = plain.stage.start_at({x, 9});
        flipped.state.players[0] =
            flipped.stage.spawn({x, course_height - 10}, true, flipped.stage.world_at(0));
        Controls controls;
        for (int tick = 0; tick < 600; ++tick) {
            if (random() % 12 == 0) controls = random_controls(random);
            const std::size_t first_event = plain.events.size();
            const bool pulling_up = plain.state.hero().control.has(Move::ledge_grab);
            play_with_fights(plain, controls);
            play_with_fights(flipped, controls);
            // A pull-up ends exactly level with its ledge, and rounding decides on which tick it
            // lands, for an upright body too.
            if (pulling_up && plain.count(Event::land) != flipped.count(Event::land)) break;
            expect_mirrored(plain, flipped, first_event);
            ++compared;
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", tick " << tick;
        }
        for (const EventRecord& event : flipped.events) seen.insert(event.type);
    }
    EXPECT_GT(compared, 57 * 600);
    for (const Event event :
         {Event::jump, Event::air_jump, Event::bonk, Event::drop, Event::bounce, Event::wall_jump,
          Event::wall_slide, Event::fast_fall, Event::grab, Event::crouch, Event::dash,
          Event::strike, Event::spring, Event::die, Event::respawn, Event::checkpoint, Event::enter,
          Event::splash, Event::custom1})
        EXPECT_TRUE(seen.contains(event)) << event_name(event);
}

TEST(Flip, SwingsFromARopesLowerEnd) {
    Runner plain{flat_ground(), {12, 20}};
    Runner flipped{flat_ground(), {12, 29}};
    flip_gravity(flipped.hero, flipped.rules);
    hold_rope(plain.hold(1).hero, {{10, 24}, 5});
    hold_rope(flipped.hold(1).hero, {{10, 31}, 5});
    const HeldRope one = held_rope(plain.hold(100, right).hero).value();
    const HeldRope other = held_rope(flipped.hold(100, right).hero).value();
    EXPECT_EQ(other.anchor, (Vec2{10, 26}));
    EXPECT_NEAR(other.hands.x, one.hands.x, 1e-6);
    EXPECT_NEAR(other.hands.y, 50 - one.hands.y, 1e-6);
}

TEST(Flip, LeavesAnotherPlayerAloneAndAllocatesNothing) {
    const Play play{flip_course(false)};
    StageState alone = play.stage.start();
    StageState both = play.stage.start(2);
    flip_gravity(both.players[1].character, play.stage.rules());
    const std::array inputs{Input::from(leap_right), Input::from(leap_right)};
    const std::size_t before = allocation_count();
    for (int tick = 0; tick < 20; ++tick) {
        play.stage.step(alone, inputs[0]);
        play.stage.step(both, inputs);
    }
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(state_hash(both.hero()), state_hash(alone.hero()));
    EXPECT_NE(state_hash(both.players[1].character), state_hash(alone.hero()));
}

TEST(Flip, StandsUnderAOneWayCellOfAChangedMapAndOfABox) {
    Play play{"...", "...", "...", ".P.", "###"};
    TileChanges changes;
    ASSERT_TRUE(changes.set(play.stage.level().tiles, 1, 3, Tile::one_way));
    const EventRecord event = flip_gravity(play.state.hero(), play.stage.rules());
    EXPECT_EQ(event.id, 1U);
    EXPECT_EQ(event.position, (Vec2{1.5, 2}));
    for (int tick = 0; tick < 60; ++tick) play.stage.step(play.state, Input{}, changes);
    const Body& body = play.state.hero().body;
    EXPECT_TRUE(body.grounded);
    EXPECT_NEAR(body.feet().y, 3, 1e-9);
    EXPECT_EQ(body.ground.normal, (Vec2{0, -1}));

    struct Plank final : World {
        void gather(const Box& /*area*/, SurfaceList& surfaces) const override {
            surfaces.add_box({{0, 5}, {3, 5.5}}, {.one_way = true});
        }
        bool solid_at(Vec2 /*point*/, Layers /*mask*/) const override { return false; }
    };
    Body crate{.position = {1, 0}, .flipped = true};
    EXPECT_TRUE(move_body(crate, Vec2{0, 9}, play.stage.rules().mover(), Plank{}).landed);
    EXPECT_NEAR(crate.feet().y, 5, 1e-9);
}

TEST(Flip, FallingOutOfTheTopKills) {
    Play play{"...", ".P.", "###"};
    flip_gravity(play.state.hero(), play.stage.rules());
    const Tuning tuning;
    const double beyond = play.until(Event::die).position.y - (3 + tuning.respawn.fall_depth);
    EXPECT_GT(beyond, 0);
    EXPECT_LE(beyond, tuning.jump.max_fall_speed / 60);
    play.until(Event::respawn);
    EXPECT_FALSE(play.state.hero().body.flipped);
}

TEST(Flip, RefillsOnlyIfAskedAndLetsADashGoOn) {
    Tuning tuning;
    tuning.dash.enabled = true;
    for (const bool refills : {false, true}) {
        tuning.flip.refills = refills;
        Runner runner{flat_ground(), {9, 9}, tuning};
        runner.until(Event::dash, {{Button::dash, Button::up}});
        const double speed = runner.velocity().y;
        flip_gravity(runner.hero, runner.rules);
        EXPECT_EQ(runner.hero.dash.charges_used, refills ? 0 : 1);
        EXPECT_EQ(runner.hold(1).velocity().y, speed);
    }
}

TEST(Flip, ACrouchIsNoTeleportToAGhost) {
    Play play{flip_course(true), every_move_on(0)};
    play.state.players[0] =
        play.stage.spawn(play.stage.level().spawn, true, play.stage.world_at(0));
    Ghost ghost;
    ghost.record(play.state);
    ghost.record(play.hold(1, {Button::down}).state);
    ASSERT_EQ(play.count(Event::crouch), 1);
    EXPECT_TRUE(ghost.samples().back().pose.flipped);
    EXPECT_FALSE(ghost.samples().back().teleported);
}

/// Drops a character's middle from `height` over a zone, and gives the depth of each bob and the
/// fewest seconds between two flips.
struct Bobbing {
    Bobbing(double height, int tick_rate, const Tuning& tuning = {}) {
        const FlipZones zones{{Shape::box({{0, 10}, {20, 50}})}};
        Runner runner{flat_ground(), {9, 49.5 + height}, tuning, tick_rate};
        const double gravity = runner.rules.jump().gravity.rising;
        Ticks last = -tick_rate;
        for (Ticks tick = 0; tick < 20 * tick_rate; ++tick) {
            if (!zones.update(runner.hold(1).hero, runner.rules)) continue;
            const Body& body = runner.hero.body;
            depths.push_back(std::abs(body.bounds().center().y - 50) +
                             body.velocity.y * body.velocity.y / (2 * gravity));
            shortest = std::min(shortest, 1.0 * (tick - last) / tick_rate);
            last = tick;
        }
    }

    std::vector<double> depths;
    double shortest = 1;
};

TEST(FlipZones, BobbingKeepsItsHeightAtEveryTickRate) {
    for (const int rate : {30, 60, 144, 240}) {
        const Bobbing bobbing{1.5, rate};
        EXPECT_GT(bobbing.depths.size(), 20U);
        for (const double depth : bobbing.depths) ASSERT_NEAR(depth, 1.5, 1e-6) << rate;
    }
}

TEST(FlipZones, ABodyAtRestOnTheEdgeNeitherFlickersNorGains) {
    Tuning damped;
    damped.flip.speed_kept = 0.3;
    for (const int rate : {30, 60, 240}) {
        for (const Tuning& tuning : {Tuning{}, damped}) {
            const Bobbing bobbing{0, rate, tuning};
            const double gravity = Rules::from(tuning, rate).value().jump().gravity.falling;
            const double least = tuning.flip.least_bob;
            EXPECT_GE(bobbing.shortest, std::sqrt(2 * least / gravity));
            // It may overshoot by a tick of a fall from the far side.
            const double deepest = *std::max_element(bobbing.depths.begin(), bobbing.depths.end());
            EXPECT_LE(deepest, least + std::sqrt(4 * gravity * deepest) / rate);
        }
    }
}

TEST(Flip, HasARowInTheMoveSheet) {
    Tuning tuning;
    tuning.flip.speed_kept = 0.5;
    const Rules rules = Rules::from(tuning, 60).value();
    const double speed = tuning.jump.max_fall_speed * 0.5;
    const MoveSheet sheet = measure(rules);
    ASSERT_NE(sheet.find("flip.height"), nullptr);
    EXPECT_NEAR(sheet.find("flip.height")->value,
                speed * speed / (2 * rules.jump().gravity.falling), 1e-5);
}

}  // namespace
}  // namespace hangtime::test
