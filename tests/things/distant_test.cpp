// What is far away changes nothing, and all that is near is found, however much a level holds.
#include <algorithm>
#include <numeric>
#include <set>

#include <hangtime/base/math.hpp>
#include <hangtime/things/adventure.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

constexpr Box yard{{0, 0}, {40, 12}};

Box box_within(Random& random, const Box& area, double largest) {
    const Vec2 corner{random.real(area.min.x, area.max.x), random.real(area.min.y, area.max.y)};
    return {corner, corner + Vec2{random.real(0.2, largest), random.real(0.2, largest)}};
}

Box far_box(Random& random) {
    while (true) {
        const Box box = box_within(random, yard.grown(200), 2);
        if (!box.touches(yard.grown(12))) return box;
    }
}

Level walled_yard() {
    std::vector<std::string> rows(12, '#' + std::string(38, '.') + '#');
    rows.front() = rows.back() = std::string(40, '#');
    rows[10][20] = 'P';
    return Level::from_rows(std::vector<std::string_view>{rows.begin(), rows.end()}).value();
}

std::vector<Input> wandering(Random& random, int ticks) {
    std::vector<Input> inputs;
    Controls controls;
    for (Buttons held; ticks-- > 0; held = controls.held) {
        if (ticks % 50 == 0)
            controls.held = random.integer(0, 1) == 0 ? Button::left : Button::right;
        if (random.integer(0, 14) == 0) controls.held.set(Button::jump, !held.has(Button::jump));
        inputs.push_back(Input::from(controls, held));
    }
    return inputs;
}

/// Adds one of each kind, each in a box from `place`.
template <class Place>
void add_one_of_each(Level& level, Things& things, Random& random, const Place& place) {
    const PlatformPath path{.offset = {2, 1}, .speed = 1.0 * random.integer(1, 3)};
    const FlagId flag = things.flag(std::to_string(random.integer(0, 2)));
    level.platforms.emplace_back(Shape::box(place()), path);
    level.springs.push_back({place(), random.real(1, 3)});
    level.zones.push_back({Shape::box(place().grown(1)),
                           {random.real(-2, 2), 0},
                           {{"jump.height", 1.0 * random.integer(2, 4)}}});
    level.pickups.push_back({place()});
    level.checkpoints.push_back(place());
    things.doors.push_back({place(), flag});
    things.switches.push_back({place(), flag, 1});
    things.crumbles.push_back({place()});
    things.pools.push_back(place());
    things.movers.push_back({Shape::box(place()), path, flag});
    things.movers.push_back({.shape = Shape::box(place()), .path = path, .hazard = true});
}

/// Of every tick's players and events. `seen` gains the kinds of event.
std::vector<std::uint64_t> hashes_of_run(const Level& level, const Things& things,
                                         const std::vector<Input>& inputs, std::set<Event>& seen) {
    const Adventure game = Adventure::from(Play{level}.stage, things).value();
    AdventureState state = game.start();
    std::vector<std::uint64_t> hashes;
    for (const Input& input : inputs) {
        Hasher hasher;
        for (const EventRecord& event : game.step(state, input)) {
            hasher.add(event.type, event.id, event.position, event.strength);
            seen.insert(event.type);
        }
        hasher.add(state_hash(state.stage));
        hashes.push_back(hasher.value());
    }
    return hashes;
}

TEST(Distant, ThingsThatAreFarAwayChangeNoTickAndNoEvent) {
    std::set<Event> seen;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Random random{seed};
        Level level = walled_yard();
        Things things;
        // So few are gone through one by one, with no index.
        for (int i = 0; i < 6; ++i) {
            add_one_of_each(level, things, random, [&] {
                return box_within(random, {{2, 1}, {36, 5}}, 1.2);
            });
        }
        const std::vector<Input> inputs = wandering(random, 600);
        const std::vector<std::uint64_t> alone = hashes_of_run(level, things, inputs, seen);
        for (int i = 0; i < 300; ++i)
            add_one_of_each(level, things, random, [&] { return far_box(random); });
        EXPECT_EQ(hashes_of_run(level, things, inputs, seen), alone) << seed;
    }
    for (const Event type : {Event::spring, Event::pickup, Event::checkpoint, Event::enter,
                             Event::switch_on, Event::die})
        EXPECT_TRUE(seen.contains(type)) << event_name(type);
}

TEST(Distant, AnIndexFindsInOrderEveryBoxThatTouchesAnArea) {
    Random random{1};
    for (const double spread : {3.0, 50.0, 1e5}) {
        // Whole numbers make many boxes touch by an edge alone.
        const auto some_box = [&](double largest) {
            const auto [min, max] = box_within(random, Box{}.grown(spread), largest);
            return Box{{std::round(min.x), std::round(min.y)},
                       {std::round(max.x), std::round(max.y)}};
        };
        std::vector<Box> boxes(700);
        std::generate(boxes.begin(), boxes.end(), [&] { return some_box(4); });
        const BoxIndex index{boxes};
        for (std::size_t query = 0; query < 300; ++query) {
            const Vec2 corner = boxes[query].max;
            const Box area = query % 2 == 0 ? some_box(spread / 4) : Box{corner, corner};
            std::vector<std::uint32_t> expected;
            std::vector<std::uint32_t> found;
            for (std::uint32_t i = 0; i < boxes.size(); ++i) {
                if (boxes[i].touches(area)) expected.push_back(i);
            }
            index.each_in_order(area, [&](std::uint32_t i) {
                if (boxes[i].touches(area)) found.push_back(i);
            });
            ASSERT_EQ(found, expected) << spread << ' ' << query;
        }
    }
}

TEST(Distant, OnlyAPlatformOrAShapeThatIsNearSpoilsOpenAir) {
    for (const std::size_t count : {1U, 100U}) {
        Level level = walled_yard();
        level.platforms.assign(count,
                               {Shape::box({{3, 3}, {4, 4}}), {.offset = {5, 0}, .speed = 1}});
        level.shapes = ShapeWorld::from({Shape::box({{30, 3}, {31, 4}})}).value();
        const Play play{level};
        const LevelView world = play.stage.world_at(0);
        EXPECT_TRUE(world.surely_empty({{20, 3}, {21, 4}}));
        EXPECT_FALSE(world.surely_empty({{9, 4}, {10, 5}}));
        EXPECT_FALSE(world.surely_empty({{29, 4}, {30, 5}}));
    }
}

TEST(Distant, PartsThatAreAddedAfterTheStageIsMadeAreMet) {
    const auto level = std::make_shared<Level>(walled_yard());
    level->springs.assign(100, {{{100, 0}, {101, 1}}});
    const Stage stage = Stage::from(level, {}, 60).value();
    level->springs.push_back({{{20, 1}, {21, 1.25}}});
    StageState state = stage.start();
    EXPECT_TRUE(stage.step(state, Input{}).has(Event::spring));
}

TEST(Distant, EveryPickupUpToTheLimitIsTakenAndReportedOnce) {
    for (const double spacing : {0.003, 0.0}) {
        Level level = walled_yard();
        level.spawn.x = 2;
        for (std::size_t i = 0; i < Level::max_pickups; ++i) {
            const Vec2 corner{38.5 - spacing * static_cast<double>(i), 1};
            level.pickups.push_back({{corner, corner + Vec2{0.5, 0.5}}});
        }
        Play play{level};
        std::vector<std::uint32_t> ids;
        for (const EventRecord& event : play.hold(500, right).events) {
            if (event.type == Event::pickup) ids.push_back(event.id);
        }
        std::sort(ids.begin(), ids.end());
        std::vector<std::uint32_t> all(Level::max_pickups);
        std::iota(all.begin(), all.end(), 0U);
        EXPECT_EQ(ids, all) << spacing;

        const StateTable table = StateTable::of<StageState>();
        StageState loaded;
        StageState copied;
        ASSERT_TRUE(table.assign(&loaded, table.values(&play.state)));
        copy_used(copied, loaded);
        EXPECT_TRUE(copied.taken.has(Level::max_pickups - 1));
        EXPECT_EQ(state_hash(copied), state_hash(play.state));
    }
}

TEST(Distant, AKeyAfterTenThousandPickupsSetsItsFlag) {
    Level level = walled_yard();
    level.pickups.assign(10'000, {{{100, 0}, {101, 1}}});
    Things things;
    things.keys.push_back({{{20, 1}, {21, 2}}, things.flag("gold")});
    const Adventure game = Adventure::from(Play{level}.stage, things).value();
    AdventureState state = game.start();
    game.step(state, Input{});
    EXPECT_TRUE(Adventure::flag(state, "gold"));
    EXPECT_TRUE(game.key_taken(game.fitted(state, &game), 0));
}

TEST(Distant, MoversShareAClockOnlyIfTheyKeepTheSameTime) {
    Things things;
    const FlagId go = things.flag("go");
    for (int i = 0; i < 80; ++i) {
        things.movers.push_back(
            {Shape::box({{100.0 + i, 0}, {101.0 + i, 1}}),
             {.offset = {0, 1.0 + i % 2}, .speed = 4, .returns = i / 2 % 2 == 0},
             i / 4 % 2 == 0 ? go : FlagId::none});
    }
    const Movers all{things.movers};
    ASSERT_EQ(all.clock_count(), 8U);
    std::vector<MoverClock> clocks(8);
    for (int tick = 0; tick < 100; ++tick) all.advance(clocks, {}, 60);
    for (std::size_t i = 0; i < all.size(); ++i) {
        MoverClock own;
        const Movers alone{{&things.movers[i], 1}};
        for (int tick = 0; tick < 100; ++tick) alone.advance({&own, 1}, {}, 60);
        EXPECT_EQ(clocks[all.clock_of(i)].seconds, own.seconds) << i;
    }
}

Shape hills(int sides_a_tile) {
    Shape shape{{{30, 0}, {0, 0}}};
    for (int i = 0; i <= 30 * sides_a_tile; ++i) {
        const double x = 1.0 * i / sides_a_tile;
        shape.points.push_back({x, 5 + math::sin(x / 2)});
    }
    return shape;
}

TEST(FineCurve, TheBodyRestsOnTheHighestPointUnderItAllTheWay) {
    for (const int sides : {32, 128, 300}) {
        for (const double speed : {0.0, 1.0}) {
            const Platform platform{hills(sides), {.offset = {6, 8}, .speed = speed}};
            Level level{.spawn = {2, 6.2}};
            if (speed > 0)
                level.platforms.push_back(platform);
            else
                level.shapes = ShapeWorld::from({platform.shape()}).value();
            Play play{level};
            play.until(Event::land);
            for (int tick = 0; tick < 120; ++tick) {
                const Body& body = play.hold(1, right).state.hero().body;
                const Box box = body.bounds().moved(-platform.offset_at(play.state.tick / 60.0));
                const bool on_crest = math::cos(box.min.x / 2) > 0 && math::cos(box.max.x / 2) < 0;
                const double height =
                    on_crest ? 1 : std::max(math::sin(box.min.x / 2), math::sin(box.max.x / 2));
                ASSERT_TRUE(body.grounded);
                ASSERT_NEAR(box.min.y, 5 + height, 1e-4) << sides << ' ' << speed << ' ' << tick;
            }
            EXPECT_GT(play.position().x, 16);
        }
    }
}

TEST(FineCurve, ARayMeetsASpinningPlatformOfManySidesWhereItIs) {
    const Level level{.platforms = {{hills(8), {.offset = {3, 1}, .speed = 2, .spin = 70}}}};
    const Platform& platform = level.platforms[0];
    const std::vector<Surface> sides = platform.shape().surfaces();
    for (Ticks tick = 1; tick < std::ssize(sides); ++tick) {
        const Surface& side = sides[static_cast<std::size_t>(tick)];
        const Vec2 a = platform.place(side.a, tick / 60.0);
        const Vec2 b = platform.place(side.b, tick / 60.0);
        const Vec2 out = normalized({b.y - a.y, a.x - b.x}) / 10;
        const auto hit = ray_cast(LevelView{level, tick, 60}, lerp(a, b, 0.5) + out, out * -2);
        ASSERT_TRUE(hit) << tick;
        EXPECT_NEAR(hit->fraction, 0.5, 1e-9);
    }
}

}  // namespace
}  // namespace hangtime::test
