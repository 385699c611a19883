// A level that is cut into rooms plays as the whole does.
#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include <hangtime/base/math.hpp>

#include "things/venture.hpp"
#include "things/worlds.hpp"

namespace hangtime::test {
namespace {

// clang-format off
const std::vector<std::string_view> cavern_rows{
    "########################",
    "#......................#",
    "#......H...............#",
    "#..##==H==...###....#..#",
    "#......H............#..#",
    "#......H...../##\\...#..#",
    "#.##...H..########..#..#",
    "#......H............#..#",
    "#...==.H....H..==......#",
    "#......H....H........###",
    "####..###...H...##.....#",
    "#...........H...##.....#",
    "#....../#\\..H..........#",
    "#.P.../###\\.H.....^...##",
    "########################",
    "########################"};
// clang-format on

Level cavern(bool with_things) {
    Level level = Level::from_rows(cavern_rows).value();
    if (!with_things) return level;
    level.springs.push_back({{{4, 2}, {5, 2.5}}, 7});
    level.checkpoints = {{{14, 2}, {15, 3}}, {{4, 8}, {5, 9}}};
    for (int i = 0; i < 20; ++i)
        level.pickups.push_back({Box::standing_at({1.5 + i, 2.0 + (i * 5) % 12}, {0.5, 0.5})});
    level.zones.push_back({Shape::box({{9.03, 5.93}, {12.07, 9.01}}), {3, 2}});
    level.platforms.emplace_back(Shape::box({{2, 3.5}, {4, 4}}),
                                 PlatformPath{.offset = {2, 0}, .speed = 2});
    level.objects = {thing("Water", {{19, 2}, {23, 5}}), thing("Rope", {{10.5, 5.5}, {10.5, 8.4}}),
                     thing("GravityFlip", {{17, 12}, {20, 15}})};
    return level;
}

/// Rooms of that size, each `overlap` tiles larger. A thing goes to the room that has its middle.
/// It counts there and in the rooms that touch that, so none may reach a room beyond those.
std::vector<TestRoom> cut_up(const Level& whole, int width, int height, int overlap) {
    std::vector<TestRoom> rooms;
    for (int bottom = 0; bottom < whole.tiles.height(); bottom += height) {
        for (int left = 0; left < whole.tiles.width(); left += width) {
            const int across = std::min(width + overlap, whole.tiles.width() - left);
            const int up = std::min(height + overlap, whole.tiles.height() - bottom);
            const Vec2 corner{1.0 * left, 1.0 * bottom};
            Level level{.size = {1.0 * across, 1.0 * up}, .spawn = whole.spawn - corner};
            level.tiles.assign(across, up).value();
            for (int cell = 0; cell < across * up; ++cell) {
                level.tiles.set(cell % across, cell / across,
                                whole.tiles.at(left + cell % across, bottom + cell / across));
            }
            const auto owns = [&](const Box& box) {
                const Vec2 middle = box.center() - corner;
                return std::floor(middle.x / width) == 0 && std::floor(middle.y / height) == 0;
            };
            const auto local = [&](const Shape& shape) {
                return Shape::box(shape.bounds().moved(-corner));
            };
            const auto share = [&](const auto& from, auto& to, const auto& place,
                                   const auto& move) {
                for (const auto& one : from) {
                    if (owns(place(one))) to.push_back(move(one));
                }
            };
            const auto bounds = [](const auto& one) { return one.bounds; };
            const auto outline = [](const auto& one) { return one.shape.bounds(); };
            const auto moved = [&](auto one) {
                return one.bounds = one.bounds.moved(-corner), one;
            };
            const auto redrawn = [&](auto one) { return one.shape = local(one.shape), one; };
            share(whole.springs, level.springs, bounds, moved);
            share(whole.pickups, level.pickups, bounds, moved);
            share(whole.zones, level.zones, outline, redrawn);
            share(whole.objects, level.objects, outline, redrawn);
            share(
                whole.checkpoints, level.checkpoints, [](const Box& box) { return box; },
                [&](const Box& box) { return box.moved(-corner); });
            share(
                whole.platforms, level.platforms, [](const Platform& one) { return one.reach(); },
                [&](const Platform& one) {
                    return Platform{local(one.shape()), one.path()};
                });
            rooms.push_back({std::to_string(rooms.size()), corner, std::move(level)});
        }
    }
    return rooms;
}

Tuning every_move() {
    Tuning tuning;
    tuning.wall.enabled = tuning.dash.enabled = tuning.climb.enabled = true;
    tuning.ledge_grab.enabled = tuning.crouch.enabled = true;
    return tuning;
}

Controls cavern_controls(Random& random) {
    Controls controls;
    controls.held.set(random.chance(0.5) ? Button::left : Button::right, random.chance(0.8));
    controls.held.set(random.chance(0.7) ? Button::up : Button::down, random.chance(0.5));
    controls.held.set(Button::jump, random.chance(0.5));
    controls.held.set(Button::dash, random.chance(0.15));
    controls.held.set(Button::grab, random.chance(0.15));
    return controls;
}

std::vector<Event> kinds_of(const Events& events) {
    std::vector<Event> kinds;
    for (const EventRecord& event : events) {
        if (event.type != Event::room) kinds.push_back(event.type);
    }
    std::sort(kinds.begin(), kinds.end());
    return kinds;
}

/// Plays both at random from one place, and counts the events in the rooms.
void play_both(const Adventure& whole, const Adventure& rooms, std::uint64_t seed,
               std::map<Event, int>& seen) {
    Random random{seed};
    Vec2 feet;
    do {
        feet = {random.integer(1, 22) + 0.5, 1.0 * random.integer(2, 14)};
    } while (whole.stage().level().tiles.at(static_cast<int>(feet.x), static_cast<int>(feet.y)) !=
             Tile::empty);
    AdventureState one = whole.start_at(feet);
    AdventureState many = rooms.start_at(feet);
    Controls controls;
    for (int tick = 0; tick < 300; ++tick) {
        const Buttons held = controls.held;
        if (random.chance(0.1)) controls = cavern_controls(random);
        const Events expected = whole.step(one, Input::from(controls, held));
        const Events events = rooms.step(many, Input::from(controls, held));
        ASSERT_LT(length(world_feet(rooms, many) - one.hero().body.position), 1e-9)
            << "seed " << seed << ", tick " << tick << ", at "
            << testing::PrintToString(one.hero().body.position);
        ASSERT_EQ(kinds_of(events), kinds_of(expected)) << "seed " << seed << ", tick " << tick;
        for (const EventRecord& event : events) ++seen[event.type];
    }
    ASSERT_TRUE(rooms.validate(many));
}

std::map<Event, int> play_cuts(bool with_things, const Tuning& tuning) {
    const Level level = cavern(with_things);
    const Adventure whole = world_of({{"whole", {}, level}}, 0, tuning);
    std::map<Event, int> seen;
    std::uint64_t seed = 0;
    for (const auto [width, height, overlap] :
         {std::array{8, 4, 0}, {7, 2, 0}, {12, 6, 0}, {4, 5, 0}, {6, 3, 2}}) {
        SCOPED_TRACE(testing::Message{} << width << " by " << height << " and " << overlap);
        const Adventure rooms = world_of(cut_up(level, width, height, overlap), 0, tuning);
        for (int run = 0; run < 30; ++run) play_both(whole, rooms, ++seed, seen);
    }
    return seen;
}

TEST(Crossing, EveryMoveTakesThePathThatItWouldInOneRoom) {
    std::map<Event, int> seen = play_cuts(false, every_move());
    EXPECT_GT(seen[Event::room], 500);
    for (const Event event :
         {Event::dash, Event::wall_jump, Event::grab, Event::drop, Event::respawn})
        EXPECT_GT(seen[event], 0) << event_name(event);
}

TEST(Crossing, ThingsActAcrossAnEdgeAsInOneRoom) {
    std::map<Event, int> seen = play_cuts(true, every_move());
    for (const Event event : {Event::spring, Event::pickup, Event::checkpoint, Event::enter,
                              Event::splash, Event::flip})
        EXPECT_GT(seen[event], 0) << event_name(event);
}

TEST(Crossing, ADashOverSeveralRoomsInOneTickStopsAtTheFarWall) {
    Level last = hall();
    for (int y = 1; y < 4; ++y) last.tiles.set(8, y, Tile::solid);
    Level third = hall();
    third.pickups.push_back({{{5, 1}, {6, 2}}});
    const Adventure game = world_of(in_a_row({hall(), hall(), third, hall(), last}));
    AdventureState state = game.start();
    state.hero().launch({60 * 60, 0});
    const Events events = game.step(state, Input{});
    EXPECT_EQ(state.room, 4U);
    EXPECT_NEAR(state.hero().body.position.x, 8 - 0.375, 1e-9);
    ASSERT_TRUE(events.has(Event::pickup));
    EXPECT_EQ(events.find(Event::pickup)->room, 2);
}

}  // namespace
}  // namespace hangtime::test
