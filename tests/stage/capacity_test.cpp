// Each list of fixed size, at its limit and past it.
#include <set>

#include <hangtime/character/combat.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

constexpr Box spot{{5, 1}, {6, 2}};

Level corridor(const std::vector<SensorArea>& areas = {}) {
    return {.shapes = ShapeWorld::from({Shape::box({{0, 0}, {40, 1}})}, areas).value(),
            .spawn = {2, 1}};
}

TEST(Capacity, AHazardOrAGoalCountsUnderAnyNumberOfOtherSensors) {
    for (const std::size_t others : {31U, 32U, 200U}) {
        for (const SensorKind other : {SensorKind::ladder, SensorKind::custom}) {
            for (const auto& [kind, event] : {std::pair{SensorKind::hazard, Event::die},
                                              std::pair{SensorKind::goal, Event::goal}}) {
                std::vector<SensorArea> areas(others, {Shape::box(spot.grown(2)), other});
                areas.push_back({Shape::box(spot), kind});
                EXPECT_EQ(Play(corridor(areas)).hold(35, right).count(event), 1) << others;
            }
        }
    }
}

TEST(Capacity, ASensorListCountsWhatItDrops) {
    for (const std::size_t count : {32U, 33U, 50U}) {
        const Level level = corridor(std::vector<SensorArea>(count, {Shape::box(spot)}));
        const SensorList found = sensors_in(level.shapes, spot);
        EXPECT_EQ(found.size(), 32U);
        EXPECT_EQ(found.dropped(), count - 32);
    }
}

TEST(Capacity, ATriggerIsEnteredAmongOthersOrElseTheEventsSayThatOneWasDropped) {
    for (const std::size_t others : {8U, 31U, 32U}) {
        std::vector<SensorArea> areas(others, {Shape::box({{0, 1}, {40, 3}})});
        areas.push_back({Shape::box(spot)});
        Play play{corridor(areas)};
        std::size_t dropped = 0;
        for (int tick = 0; tick < 60; ++tick) {
            const Events events = play.stage.step(play.state, Input::from(right));
            play.events.insert(play.events.end(), events.begin(), events.end());
            dropped += events.dropped();
        }
        EXPECT_EQ(play.count(Event::leave), others < 32 ? 1 : 0);
        EXPECT_EQ(dropped > 0, others >= 32);
    }
}

TEST(Capacity, EveryPickupOnOneSpotIsTakenAtOnceAndReportedOnce) {
    for (const std::size_t count : {57U, 58U, 1024U}) {
        Level level = corridor();
        level.pickups.assign(count, {spot});
        Play play{level};
        play.until(Event::pickup, right);
        EXPECT_TRUE(play.state.taken.has(count - 1));
        play.state.hero().teleport({20, -20});
        std::multiset<std::uint32_t> ids;
        for (const EventRecord& event : play.hold(30).events) {
            if (event.type == Event::pickup) ids.insert(event.id);
        }
        EXPECT_EQ(ids.size(), count);
        EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), count);
        EXPECT_EQ(play.count(Event::die), 1);
    }
}

struct Chatter {
    int events = 0;
    void react(Tick& tick) const {
        for (int i = 0; i < events; ++i) tick.emit(Event::custom1);
    }
};

TEST(Capacity, ADeathGetsThroughAFloodOfEvents) {
    for (const int count : {63, 64, 100}) {
        Tuning tuning;
        tuning.moves.add<Chatter>("chatter", {count});
        Play play{corridor({{Shape::box({{0, 1}, {4, 2}}), SensorKind::hazard}}), tuning};
        const Events events = play.stage.step(play.state, Input{});
        EXPECT_EQ(events[63].type, Event::die);
        EXPECT_EQ(events.dropped(), static_cast<std::size_t>(count - 63));
    }
}

TEST(Capacity, AStrikeHitsEachOfACrowdOnce) {
    for (const std::uint32_t targets : {9U, 16U, 17U, 100U}) {
        Runner runner{flat_ground(), {5, 1}, {.strike = {.enabled = true}}};
        std::multiset<std::uint32_t> hits;
        for (int tick = 0; tick < 15; ++tick) {
            runner.hold(1, {Button::attack});
            for (std::uint32_t box = 0; box < 2 * targets; ++box) {
                if (hit_target(runner.hero, runner.rules, box / 2, spot)) hits.insert(box / 2);
            }
        }
        EXPECT_EQ(hits.size(), targets);
        EXPECT_EQ(std::set(hits.begin(), hits.end()).size(), targets);
        EXPECT_EQ(runner.hero.strike.filled_at != 0, targets >= 16);
    }
}

TEST(Capacity, ADropGoesThroughAOneWayOfManyShortSides) {
    for (const int sides_a_tile : {4, 200}) {
        Shape arch{.closed = false, .one_way = true};
        for (int i = -2 * sides_a_tile; i <= 2 * sides_a_tile; ++i) {
            const double x = 1.0 * i / sides_a_tile;
            arch.points.push_back({5 + x, 4 - x * x / 8});
        }
        const ShapeWorld world = ShapeWorld::from({arch}).value();
        Runner runner{world, {5.6, 4.2}};
        runner.until(Event::land).hold(1, {{Button::down, Button::jump}}).hold(30, left);
        EXPECT_EQ(runner.count(Event::land), 1) << sides_a_tile;
    }
}

TEST(CapacityDeathTest, AStageRefusesMorePlayersThanItHolds) {
    const Play play{corridor()};
    EXPECT_EQ(play.stage.start(4).players.size(), 4U);
    EXPECT_DEATH((void)play.stage.start(5), "from 1 to 4 players, not 5");
    EXPECT_DEATH((void)play.stage.start(0), "not 0");
}

}  // namespace
}  // namespace hangtime::test
