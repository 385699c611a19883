#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/timeline.hpp>
#include <hangtime/stage/recording.hpp>
#include <hangtime/stage/rollback.hpp>

namespace hangtime {
namespace {

int below(Random& random, int count) {
    return random.integer(0, count - 1);
}

/// A level of four chunks with changes over it, and a twin whose map is really edited.
struct EditedTwins {
    explicit EditedTwins(std::uint64_t seed) : random{seed} {
        Level& level = *edited;
        level.tiles.assign(24, 20).value();
        level.spawn = {15.5, 15};
        const Shape ice{.points = {{0, 0}, {1, 0}, {1, 0.5}, {0, 0.5}}, .material = {.grip = 0.1}};
        palette.push_back(level.tiles.define({{ice}}).value());
        for (int x = 0; x < 24; ++x) {
            for (int y = 12; y < 15; ++y) level.tiles.set(x, y, Tile::solid);
        }
        for (int i = 0; i < 5; ++i) level.tiles.set(17 + i, 15 + i, Tile::slope_up);
        for (int i = 0; i < 5; ++i) level.tiles.set(13, 15 + i, Tile::ladder);
        *constant = level;
    }

    void change_a_tile() {
        const int x = 10 + below(random, 14);
        const int y = 13 + below(random, 7);
        const Tile tile = palette[static_cast<std::size_t>(below(random, 12))];
        EXPECT_TRUE(edited->tiles.set(x, y, tile));
        EXPECT_TRUE(changes.set(constant->tiles, x, y, tile));
    }

    Random random;
    std::vector<Tile> palette{Tile::empty,  Tile::empty,    Tile::empty,     Tile::empty,
                              Tile::solid,  Tile::solid,    Tile::one_way,   Tile::ladder,
                              Tile::hazard, Tile::slope_up, Tile::slope_down};
    std::shared_ptr<Level> edited = std::make_shared<Level>();
    std::shared_ptr<Level> constant = std::make_shared<Level>();
    TileChanges changes;
};

TEST(TileChanges, PlayOverThemIsExactlyPlayOnAnEditedMap) {
    Tuning tuning;
    tuning.ladder.enabled = true;
    int ticks_that_needed_them = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        EditedTwins twins{seed};
        const Stage edited = Stage::from(twins.edited, tuning, 60).value();
        const Stage constant = Stage::from(twins.constant, tuning, 60).value();
        StageState expected = edited.start();
        StageState state = constant.start();
        Buttons held;
        for (int tick = 0; tick < 600; ++tick) {
            const Buttons before = held;
            if (tick % 6 == 0) twins.change_a_tile();
            for (const Button button : {Button::left, Button::right, Button::up, Button::jump}) {
                if (below(twins.random, 12) == 0) held.set(button, !held.has(button));
            }
            const Input input = Input::from({held}, before);
            StageState unchanged = state;
            constant.step(unchanged, input);
            edited.step(expected, input);
            constant.step(state, input, twins.changes);
            ASSERT_EQ(state_hash(state), state_hash(expected)) << seed << ", tick " << tick;
            ticks_that_needed_them += state_hash(unchanged) != state_hash(state);
        }
    }
    EXPECT_GT(ticks_that_needed_them, 250);
}

TEST(TileChanges, QueriesAnswerAsOnAnEditedMap) {
    EditedTwins twins{7};
    const TileMap& map = twins.edited->tiles;
    const TileMapView view{twins.constant->tiles, twins.changes};
    for (int round = 0; round < 3000; ++round) {
        if (round % 10 == 0) twins.change_a_tile();
        const Vec2 point{9 + below(twins.random, 64) / 4.0, 11 + below(twins.random, 40) / 4.0};
        const Vec2 motion{below(twins.random, 13) - 6.0, below(twins.random, 13) - 6.0};
        const Box box = Box::standing_at(point, {0.75, 1});
        ASSERT_EQ(view.solid_at(point, all_layers), map.solid_at(point, all_layers));
        ASSERT_TRUE(!view.surely_empty(box) || map.surely_empty(box));
        ASSERT_EQ(sensors_in(view, box).size(), sensors_in(map, box).size());
        const auto hit = box_cast(view, box, motion);
        const auto expected = box_cast(map, box, motion);
        ASSERT_EQ(hit ? hit->fraction : -1, expected ? expected->fraction : -1) << round;
    }
}

TEST(TileChanges, HoldOnlyWhatDiffersInOneOrder) {
    const TileMap map = TileMap::from_rows({"...", "###"}).value();
    TileChanges one;
    TileChanges other;
    one.set(map, 2, 1, Tile::ladder);
    one.set(map, 0, 0, Tile::empty);
    other.set(map, 0, 0, Tile::hazard);
    other.set(map, 1, 0, Tile::empty);
    other.set(map, 2, 1, Tile::ladder);
    other.set(map, 0, 0, Tile::empty);
    other.set(map, 1, 0, Tile::solid);
    EXPECT_FALSE(other.set(map, 3, 0, Tile::solid));
    EXPECT_FALSE(other.set(map, 0, -1, Tile::solid));
    EXPECT_FALSE(other.set(map, 1, 1, Tile{99}));
    EXPECT_EQ(one, other);
    EXPECT_EQ(other.size(), 2U);
    EXPECT_EQ(other.at(map, 2, 1), Tile::ladder);
    EXPECT_EQ(other.at(map, 1, 0), Tile::solid);
}

/// Down digs through a floor at a height of 3.
struct Digging {
    struct State {
        StageState stage;
        TileChanges tiles;
    };
    Stage stage;

    State start() const { return {stage.start(), {}}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Vec2 feet = state.stage.hero().body.position;
        if (inputs[0].down() && feet.y == 3)
            state.tiles.set(stage.level().tiles, static_cast<int>(feet.x), 2, Tile::empty);
        return stage.step(state.stage, inputs, state.tiles);
    }
};

void describe(StateTable& table, Digging::State& state) {
    table.add("stage", state.stage);
    table.add("tiles", state.tiles);
}

Digging digging(std::initializer_list<std::string_view> rows = {".P.", "###"}) {
    const auto level = std::make_shared<Level>(Level::from_rows(rows).value());
    return {Stage::from(level, {}, 60).value()};
}

TEST(TileChanges, AGamesToolsSeeItsMemberNamedTiles) {
    const Digging game = digging();
    Digging::State state = game.start();
    state.tiles.set(game.stage.level().tiles, 1, 0, Tile::empty);
    EXPECT_EQ(first_difference(game, game.start(), state), "tiles");
    bool solid = true;
    AnyGame {
        game
        } -> with_world(&state, [&](const World& world) {
            solid = world.solid_at({1.5, 0.5}, all_layers);
        });
    EXPECT_FALSE(solid);
}

TEST(TileChanges, ReachEveryToolWithNoCallFromTheGame) {
    const Digging game = digging({"#####", "#P..#", "#####", "#..G#", "#####"});
    EXPECT_EQ(find_route(game.stage)->verdict, RouteVerdict::no_route);
    const SearchResult search = find_route(game).value();
    ASSERT_EQ(search.verdict, RouteVerdict::beatable);

    Digging::State state = game.start();
    Recorder recorder{game, state};
    TimelineOf timeline{game, state};
    auto peer = start_rollback(game, state, {}).value();
    for (const Input& input : to_inputs(search.witness)) {
        timeline.record(input, recorder.step(game, state, input));
        peer.advance(input);
    }
    EXPECT_TRUE(state.stage.players[0].finished);
    EXPECT_EQ(peer.confirmed_state().tiles, state.tiles);

    Playback playback = Playback::from(recorder.recording(), game).value();
    Playback as_stage = Playback::from(with_stage_view(recorder.recording(), game).value()).value();
    while (!playback.done()) playback.step().value();
    while (!as_stage.done()) as_stage.step().value();
    EXPECT_EQ(first_difference(game, playback.state_as<Digging::State>(), state), std::nullopt);
    EXPECT_EQ(state_hash(as_stage.state()), state_hash(state.stage));

    EXPECT_FALSE(state.tiles.empty());
    timeline.seek(0).value();
    EXPECT_TRUE(state.tiles.empty());
}

TEST(TileChanges, UnsortedUnknownAndOutsideOnesFromAFileChangeNothing) {
    const Digging game = digging();
    Digging::State state = game.start();
    // The length, and then x, y and tile of each.
    const std::vector<std::uint64_t> numbers{4, 65535, 65535, 1, 1, 0, 999, 3, 0, 1, 0, 0, 65535};
    std::size_t next = 0;
    StateTable::of<TileChanges>()
        .assign(&state.tiles, [&](const NamedField&) { return Result{numbers.at(next++)}; })
        .value();
    ASSERT_EQ(state.tiles.size(), 4U);

    StageState expected = game.stage.start();
    const Input input = Input::from({Button::right}, {});
    for (int tick = 0; tick < 60; ++tick) {
        game.step(state, {&input, 1});
        game.stage.step(expected, input);
    }
    EXPECT_EQ(state_hash(state.stage), state_hash(expected));
}

}  // namespace
}  // namespace hangtime
