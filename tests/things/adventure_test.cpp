#include <cmath>

#include "things/venture.hpp"

namespace hangtime::test {
namespace {

TEST(Adventure, WithoutThingsPlaysAsItsStageDoes) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P..^.G", "######"}).value());
    const Stage stage = Stage::from(level, {}, 60).value();
    const Adventure game = Adventure::from(stage).value();
    StageState bare = stage.start();
    AdventureState state = game.start();
    for (const Input& input : to_inputs(Script{{90, {.stick = {1, 0}}}})) {
        EXPECT_EQ(game.step(state, input).size(), stage.step(bare, input).size());
        ASSERT_EQ(first_difference(stage, bare, state.stage), std::nullopt);
    }
}

TEST(Adventure, TakesOutWhatItsThingsReplaceAndKeepsOtherIds) {
    Level level = long_floor();
    level.shapes = ShapeWorld::from({Shape::box({{5, 1}, {6, 9}}), Shape::box({{12, 1}, {13, 9}})},
                                    {{Shape::box({{7, 1}, {8, 2}}), SensorKind::goal}})
                       .value();
    level.pickups = {{{{9, 1}, {10, 2}}, "key"}, {{{3, 1}, {4, 2}}, "coin"}};
    Things things;
    things.keys.push_back({level.pickups[0].bounds, things.flag("gold")});
    things.replaced = {
        {LevelPart::List::shapes, 0}, {LevelPart::List::areas, 0}, {LevelPart::List::pickups, 0}};
    Venture play{adventure_of(things, 60, level)};
    EXPECT_EQ(play.until(Event::pickup, right).id, 1U);
    EXPECT_EQ(play.game.prize(1).kind, PrizeKind::none);
    EXPECT_EQ(play.until(Event::bump, right).id, 2U);
    EXPECT_EQ(play.count(Event::pickup), 2);
    EXPECT_EQ(play.count(Event::goal), 0);
    EXPECT_TRUE(play.game.source()->shapes.solid_at({5.5, 2}, all_layers));
}

TEST(Adventure, PlaysTheZonesOfItsThings) {
    Things things;
    things.zones.push_back({Shape::box({{0, 0}, {30, 9}}), {3, 0}});
    EXPECT_NEAR(Venture{adventure_of(things)}.hold(60).feet().x, 5.5, 1e-9);
}

TEST(Adventure, RefusesAThingThatCannotBePlayed) {
    const Stage bare = adventure_of({}).stage();
    Things things;
    things.crumbles = {{{{1, 1}, {2, 2}}}, {{{1, 1}, {2, 2}}, NAN}};
    const Result<Adventure> game = Adventure::from(bare, things);
    ASSERT_FALSE(game);
    EXPECT_TRUE(game.error().message.starts_with("crumbling block 2 ")) << game.error().message;
}

TEST(Adventure, RefusesAStateThatIsNotItsOwn) {
    Things things;
    things.crumbles = {{{{1, 5}, {2, 6}}}};
    const Adventure game = adventure_of(things);
    const auto accepts = [&](void (*change)(AdventureState&)) {
        AdventureState state = game.start();
        change(state);
        return static_cast<bool>(game.validate(state));
    };
    EXPECT_TRUE(accepts([](AdventureState& state) { state.gates.crumbles.push_back({0}); }));
    EXPECT_FALSE(accepts([](AdventureState& state) { state.gates.crumbles.push_back({1}); }));
    EXPECT_FALSE(accepts([](AdventureState& state) { state.gates.crumbles.resize(2); }));
    EXPECT_FALSE(accepts([](AdventureState& state) { state.gates.doorways.resize(1); }));
    EXPECT_FALSE(accepts([](AdventureState& state) { state.movers.resize(1); }));
    EXPECT_FALSE(accepts([](AdventureState& state) { state.flags.lasting.resize(1); }));
}

TEST(Adventure, FitsAStateToAnEditedLevel) {
    Level level = long_floor();
    level.pickups = {{{{4, 1}, {5, 2}}, "coin"}};
    Things things;
    things.keys = {{{{5, 1}, {6, 2}}, things.flag("gold")}};
    things.abilities = {{{{6, 1}, {7, 2}}, Move::dash}};
    Venture play{adventure_of(things, 60, level)};
    play.hold(60, right);

    level.pickups.insert(level.pickups.begin(), {{{30, 1}, {31, 2}}, "new coin"});
    things.keys.insert(things.keys.begin(), {{{31, 1}, {32, 2}}, things.flag("iron")});
    things.abilities.push_back({{{32, 1}, {33, 2}}, Move::strike});
    const Adventure edited = adventure_of(things, 60, level);
    const AdventureState state = edited.fitted(play.state, &play.game);
    EXPECT_TRUE(edited.validate(state));
    EXPECT_EQ(state.hero().body.position, play.feet());
    EXPECT_EQ(state.hero().locked, Moves{Move::strike});
    EXPECT_TRUE(Adventure::flag(state, "gold"));
    // The coins, the keys, and then the abilities.
    EXPECT_EQ(state.stage.taken.words[0], 0b01'10'10U);
}

TEST(Adventure, RightsAPlayerWhoseFlipZoneIsEditedAway) {
    Things things;
    things.flips.push_back(Shape::box({{0, 0}, {9, 30}}));
    Venture before{adventure_of(things)};
    ASSERT_TRUE(before.hold(20).state.hero().body.flipped);
    Venture after{adventure_of({})};
    after.state = after.game.fitted(before.state, &before.game);
    EXPECT_EQ(after.hold(120).feet(), (Vec2{2.5, 1}));
    after.kill();
    EXPECT_EQ(after.until(Event::respawn).position, (Vec2{2.5, 1}));
}

}  // namespace
}  // namespace hangtime::test
