#include <array>
#include <memory>

#include <gtest/gtest.h>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/stage/game.hpp>
#include <hangtime/things/adventure.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

Adventure with_flip_zone(std::initializer_list<std::string_view> rows, const Box& zone,
                         Things things = {}) {
    const auto level = std::make_shared<Level>(Level::from_rows(rows).value());
    things.flips = {Shape::box(zone)};
    return Adventure::from(Stage::from(level, {}, 60).value(), std::move(things)).value();
}

std::vector<EventRecord> flip_zone_run(const Adventure& game, AdventureState& state, int ticks,
                                       std::span<const Input> inputs = {}) {
    std::vector<EventRecord> events;
    for (; ticks > 0; --ticks) {
        for (const EventRecord& event : game.step(state, inputs)) events.push_back(event);
    }
    return events;
}

TEST(FlipZone, TurnsOnlyThePlayerWhoCrossesIt) {
    const Adventure game =
        with_flip_zone({"################", "...............#", "...............#",
                        "P..............#", "################"},
                       {{3, 0}, {9, 5}});
    AdventureState state = game.start(2);
    const std::array inputs{Input{}, Input::from(right, Button::right)};
    std::vector<EventRecord> flips = flip_zone_run(game, state, 180, inputs);
    std::erase_if(flips, [](const EventRecord& event) { return event.type != Event::flip; });
    ASSERT_EQ(flips.size(), 2U);
    const double stride = game.rules().tuning().run.max_speed / 60;
    EXPECT_EQ(flips[0].actor, 1);
    EXPECT_NEAR(flips[0].position.x, 3 + stride / 2, stride / 2);
    EXPECT_NEAR(flips[1].position.x, 9 + stride / 2, stride / 2);
    EXPECT_NEAR(flips[1].position.y, 3, 1e-9);  // It left by the ceiling.
    EXPECT_EQ(state.hero().body.position, (Vec2{0.5, 1}));
}

TEST(FlipZone, AHeroThatSpawnsInOneStartsAndComesBackFlipped) {
    const Adventure game = with_flip_zone({"##..", "P...", "....", "####"}, {{-9, 0}, {99, 3}});
    // In the cell under the ceiling, or at a point on it.
    for (const Vec2 spot : {Vec2{0.5, 2}, Vec2{0.5, 3}}) {
        AdventureState state = game.start_at(spot);
        EXPECT_TRUE(flip_zone_run(game, state, 5).empty());
        Events events;
        game.stage().kill(state.stage, 0, events);
        EXPECT_EQ(count_of(flip_zone_run(game, state, 60), Event::flip), 0);
        const Body& body = state.hero().body;
        EXPECT_TRUE(body.flipped && body.grounded);
        EXPECT_EQ(body.feet(), (Vec2{0.5, 3}));
    }
}

TEST(FlipZone, ABlockCrumblesOverTheFeetAndTheFallUpKills) {
    Things things;
    things.crumbles = {{{{0, 3}, {1, 4}}}};
    const Adventure game =
        with_flip_zone({"..", "P.", "..", "##"}, {{-9, 0}, {9, 99}}, std::move(things));
    AdventureState state = game.start();
    const std::vector<EventRecord> events = flip_zone_run(game, state, 90);
    EXPECT_EQ(count_of(events, Event::crumble), 1);
    EXPECT_EQ(count_of(events, Event::die), 1);
}

TEST(FlipZone, TheSearchCrossesAPitByTheCeiling) {
    const std::initializer_list<std::string_view> rows{
        "##############################", "..............................",
        "..............................", "..............................",
        "P............................G", "###........................###"};
    EXPECT_EQ(find_route(with_flip_zone(rows, {{4, 0}, {26, 6}})).value().verdict,
              RouteVerdict::beatable);
    EXPECT_EQ(find_route(with_flip_zone(rows, {{40, 0}, {41, 6}})).value().verdict,
              RouteVerdict::no_route);
}

}  // namespace
}  // namespace hangtime::test
