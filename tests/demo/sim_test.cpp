// The demo's simulation, in process.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/io/world_file.hpp>

#include "sim/billiards.hpp"
#include "sim/history.hpp"
#include "sim/paper_prop.hpp"

namespace hangtime::test {
namespace {

using Rows = std::vector<std::string>;

const demo::HeroAnimator& hero_animator() {
    static const demo::HeroAnimator animator = [] {
        Warnings warnings;
        return demo::HeroAnimator::load(HANGTIME_SOURCE_DIR "/assets/art/hero.json", warnings)
            .value();
    }();
    return animator;
}

demo::Place place_from(const Rows& rows) {
    std::string text;
    for (const std::string& row : rows) text += row + '\n';
    text +=
        "[legend]\nw = walker\nt = thorny\nk = key flag=red\nD = door flag=red\n"
        "A = ability move=dash\no = pickup\nx = crate\n~ = water\nF = gravity_flip\n";
    return {.name = "test",
            .level = std::make_shared<const Level>(parse_text_level(text).value()),
            .course = {.dummy = false}};
}

Tuning armed_tuning() {
    Tuning tuning;
    tuning.strike.enabled = true;
    tuning.dash.enabled = true;
    return tuning;
}

/// A game at 60 ticks a second, and what has happened in it.
struct SimRun {
    explicit SimRun(demo::Place place, const Tuning& tuning = armed_tuning())
        : game{hero_animator(), std::move(place), tuning, {}, 60} {}
    explicit SimRun(const Rows& rows, const Tuning& tuning = armed_tuning())
        : SimRun{place_from(rows), tuning} {}

    SimRun& play(const std::string& script) {
        for (const Input& input : to_inputs(parse_script(script, 60).value())) {
            const demo::TickReport report = game.step(input);
            const auto note = [&](std::string_view name) {
                ticks[std::string{name}].push_back(game.state().tick());
            };
            for (const EventRecord& event : report.hero) note(event_name(event.type));
            for (const demo::PropEvent& event : report.prop) note(event.name);
            if (report.clips[0].footstep) note("footstep");
            if (report.clips[0].slash) note("slash");
            states.push_back(game.state());
        }
        return *this;
    }

    std::size_t count(const std::string& event) { return ticks[event].size(); }

    demo::Game game;
    std::vector<demo::GameState> states{game.state()};  ///< By tick.
    std::map<std::string, std::vector<Ticks>> ticks;    ///< By the name of an event.
};

const std::filesystem::path demo_assets = HANGTIME_SOURCE_DIR "/assets";

Tuning demo_tuning() {
    Tuning tuning;
    load_params(params_of(tuning), demo_assets / "tuning.toml").value();
    return tuning;
}

/// Plays a route in the demo and in the library's stock game, and compares every tick.
void expect_same_play(demo::Game& game, const Adventure& stock,
                      const std::filesystem::path& route) {
    const AnyGame any{stock};
    AdventureState state = stock.start();
    for (const Input& input : to_inputs(load_script(route, 60).value())) {
        const Events events = stock.step(state, input);
        ASSERT_FALSE(events.has(Event::die) || events.has(Event::hurt)) << state.stage.tick;
        ASSERT_EQ(game.step(input).hero.size(), events.size()) << state.stage.tick;
        ASSERT_EQ(any.table().first_difference(&state, &game.state().adventure), std::nullopt)
            << state.stage.tick;
    }
    EXPECT_GT(game.state().goal_tick, 0);
}

void expect_route_matches_the_stock_game(const std::filesystem::path& file,
                                         const std::filesystem::path& route) {
    SCOPED_TRACE(file.string());
    const auto level = std::make_shared<const Level>(load_level(file).value());
    const Tuning tuning = demo_tuning();
    const Adventure stock =
        Adventure::from(Stage::from(level, tuning, 60, read_moves(*level).locked).value()).value();
    demo::Game game{hero_animator(), demo::make_place("test", *level), tuning, {}, 60};
    expect_same_play(game, stock, route);
}

TEST(DemoOnTheStockGame, TheWorldsRouteFinishesUnhurtThroughEveryRoomButTheSecrets) {
    const WorldFile world = load_world(demo_assets / "levels/world.ldtk").value();
    EXPECT_THAT(world.warnings, testing::IsEmpty());
    const Tuning tuning = demo_tuning();
    demo::Game game{
        hero_animator(), demo::make_world_place("test", world.atlas).value(), tuning, {}, 60};
    expect_same_play(game, Adventure::from(world.atlas, tuning, 60).value(),
                     demo_assets / "routes/world.input");
    const demo::Tally tally = game.tally();
    EXPECT_EQ(tally.rooms, tally.all_rooms);
    EXPECT_EQ(tally.secrets, 0);
    EXPECT_EQ(tally.all_secrets, 4);
}

TEST(DemoOnTheStockGame, EachRouteFinishesUnhurtTickForTickAsInAnAdventure) {
    int routes = 0;
    for (const auto& file : std::filesystem::directory_iterator{demo_assets / "routes"}) {
        if (file.path().stem() == "world") continue;
        expect_route_matches_the_stock_game(
            demo_assets / "levels" / file.path().filename().replace_extension(".tmx"), file.path());
        ++routes;
    }
    EXPECT_EQ(routes, 8);
    expect_route_matches_the_stock_game(demo_assets / "rooms/things.txt",
                                        demo_assets / "things.input");
}

TEST(DemoPaperLooks, APieceFallsWithTheDyeAndCurlThatItHadAndKeepsThem) {
    demo::Place place = place_from({"P..", "###"});
    place.make_prop = []() -> std::unique_ptr<demo::Prop> {
        return std::make_unique<demo::PaperProp>();
    };
    SimRun run{std::move(place)};
    auto& prop = dynamic_cast<demo::PaperProp&>(*run.game.prop());
    const auto drag = [&](const char* tool, Vec2 from, Vec2 to) {
        prop.command(tool, {}).value();
        prop.point({demo::Pointer::Phase::down, from});
        prop.point({demo::Pointer::Phase::move, to});
        prop.point({demo::Pointer::Phase::up});
        run.play("1");
    };
    drag("red", {7, 12}, {10, 12});
    drag("curl", {8, 9}, {8, 9});
    const demo::PaperLook before = *prop.shapes()[0]->look;
    drag("cut", {5, 11}, {12, 11});
    drag("blue", {7, 9}, {7, 12});
    drag("curl", {8, 9}, {8, 9});

    ASSERT_EQ(prop.debris().pieces().size(), 1U);
    const demo::PaperShape& piece = *prop.debris_shape(prop.debris().pieces()[0].id);
    EXPECT_EQ(piece.texture, prop.shapes()[0]->texture);
    EXPECT_EQ(piece.look->dye, before.dye);
    EXPECT_EQ(piece.look->dye.layers().size(), 1U);
    EXPECT_EQ(piece.look->curl, paper::Curl::corner);
    EXPECT_EQ(prop.shapes()[0]->look->dye.layers().size(), 2U);
    EXPECT_EQ(prop.shapes()[0]->look->curl, paper::Curl::scroll);
}

TEST(DemoOnTheStockGame, KeysAndAbilitiesAreNoGems) {
    SimRun run{Rows{"PkoA..o", "#######"}};
    run.play("28 right");
    EXPECT_EQ(run.count("pickup"), 3U);
    EXPECT_EQ(run.game.tally().gems, 1);
    EXPECT_EQ(run.game.tally().all_gems, 2);
}

TEST(DemoOnTheStockGame, AnEditKeepsTheKeyAndTheMoveThatWereTaken) {
    SimRun run{Rows{"PkA.......", "##########"}};
    const Vec2 feet = run.play("25 right\n10").game.hero().body.position;
    ASSERT_TRUE(run.game.replace(place_from({".....xD.kA", "##########"}), armed_tuning()));
    EXPECT_EQ(run.game.hero().body.position, feet);
    EXPECT_TRUE(run.game.adventure().door_open(run.game.state().adventure, 0));
    EXPECT_EQ(run.game.state().adventure.crates.size(), 1U);
    EXPECT_EQ(run.play("1 left dash\n10").count("dash"), 1U);
}

TEST(DemoOnTheStockGame, TheJumpArcStopsAtAShutDoor) {
    const SimRun run{
        Rows{"...D......", "...D......", "...D......", "...D......", "P..D.....k", "##########"}};
    EXPECT_NEAR(run.game.predict_jump(1).back().x, 3 - Tuning{}.body.width / 2, 1e-6);
}

TEST(DemoOnTheStockGame, ASliderMovesTheEnemiesAtOnce) {
    SimRun run{Rows{"........w..P", "############"}};
    Tuning faster = armed_tuning();
    faster.walker.speed = 3;
    ASSERT_TRUE(run.play("10").game.retune(faster, {}));
    run.play("80");
    const auto x_on = [&](std::size_t tick) {
        return run.states[tick].adventure.actors[0].body.position.x;
    };
    EXPECT_NEAR(x_on(30) - x_on(90), 3, 1e-9);
}

/// Counts the hero's steps, in every copy of every game.
struct StepCounter {
    static inline int steps = 0;
    struct State {};

    void describe(ParamTable& /*table*/) {}
    static void steer(Tick& /*tick*/, State& /*state*/) { ++steps; }
};

/// The hero falls on a walker. A ball and a thorny one are to the right.
struct DemoHistory : testing::Test {
    static demo::Place place() {
        demo::Place made = place_from(
            {".P..........", "............", "............", "#w#.......t.", "############"});
        made.course.balls = {{{2.4, 2}, Color::from_hex(0x3f8fd6)}};
        made.make_prop = []() -> std::unique_ptr<demo::Prop> {
            return std::make_unique<demo::Billiards>();
        };
        return made;
    }
    static Tuning tuning() {
        Tuning made = armed_tuning();
        made.moves.add<StepCounter>("counter");
        return made;
    }

    /// It stomps the walker, and strikes the ball at the top of the bounce.
    void play(const std::string& script = "38\n1 attack\n50") {
        for (const Input& input : to_inputs(parse_script(script, 60).value())) {
            const demo::TickReport report = history.step(input);
            for (const EventRecord& event : report.hero)
                events.emplace_back(event_name(event.type));
            for (const demo::PropEvent& event : report.prop) events.push_back(event.name);
            states.resize(static_cast<std::size_t>(game.state().tick()));
            states.push_back(game.state());
        }
    }
    Recording saved() const {
        return decode_replay(encode_replay(history.recording().value()).value()).value();
    }
    /// In a game that is made from the file alone.
    void expect_plays_back(const Recording& recording) const {
        const demo::Place stored = demo::unpack_place("file", *recording.level);
        const demo::Simulation simulation{make_adventure(stored, tuning(), {}, 60).value(),
                                          stored.course};
        const AnyGame from_file{simulation};
        Playback whole = demo::play_back(recording, simulation).value();
        Playback plain = Playback::from(recording).value();
        ASSERT_EQ(recording.ticks() + 1, std::ssize(states));
        for (std::size_t tick = 1; tick < states.size(); ++tick) {
            ASSERT_TRUE(whole.step() && plain.step());
            ASSERT_EQ(from_file.table().first_difference(whole.any_state(), &states[tick]),
                      std::nullopt)
                << tick;
        }
        EXPECT_EQ(whole.first_difference(), std::nullopt);
        EXPECT_EQ(plain.first_difference(), std::nullopt);
        EXPECT_EQ(plain.state().hero().body.position, game.hero().body.position);
    }

    demo::Game game{hero_animator(), place(), tuning(), {}, 60};
    demo::History history{game};
    std::vector<demo::GameState> states{game.state()};  ///< By tick.
    std::vector<std::string> events;
};

TEST_F(DemoHistory, EachTickIsSimulatedOnce) {
    StepCounter::steps = 0;
    play("10");
    EXPECT_EQ(StepCounter::steps, 10);
    ASSERT_TRUE(history.timeline().seek(0));
    history.retune();
    EXPECT_EQ(StepCounter::steps, 20);
}

TEST_F(DemoHistory, ASeekStepsOnlyFromTheLastKeyframe) {
    play();
    StepCounter::steps = 0;
    ASSERT_TRUE(history.timeline().seek(5 * demo::History::keyframe_interval + 3));
    EXPECT_EQ(StepCounter::steps, 3);
}

TEST_F(DemoHistory, EveryTickIsShownAndRecordedAsItWasPlayedOrLastReRun) {
    const auto move_sliders = [&](demo::Game& of, int turn) {
        Tuning moved = tuning();
        moved.jump.height += 0.1 * turn;
        moved.thorny.speed += 0.2 * turn;
        moved.props.ball.gravity = 20 + turn;
        of.retune(moved, {.off = turn % 2 == 0 ? demo::Effect::knockback : demo::Effects{}})
            .value();
    };
    const std::string script = "4 right jump\n3 attack\n3 left";
    for (int turn = 0; turn < 9; ++turn) {
        move_sliders(game, turn);
        play(script);
    }
    // The second re-run begins later, and so leaves the start of the first.
    for (const int turn : {3, 6}) {
        ASSERT_TRUE(history.timeline().choose({10 * turn, 90}));
        move_sliders(game, 10 + turn);
        history.retune();
    }

    demo::Game straight{hero_animator(), place(), tuning(), {}, 60};
    states.resize(1);
    for (const int turn : {0, 1, 2, 13, 13, 13, 16, 16, 16}) {
        move_sliders(straight, turn);
        for (const Input& input : to_inputs(parse_script(script, 60).value())) {
            straight.step(input);
            states.push_back(straight.state());
        }
    }
    const auto phase = [](const demo::GameState& state) {
        return state.anims[0].now.layers[demo::body_layer].playing[0].playhead.cycles;
    };
    for (Ticks tick = 90; tick > 0; --tick) {
        ASSERT_TRUE(history.timeline().seek(tick));
        const demo::GameState& expected = states[static_cast<std::size_t>(tick)];
        ASSERT_EQ(first_difference(game.simulation(), game.state(), expected), std::nullopt)
            << tick;
        ASSERT_EQ(phase(game.state()), phase(expected)) << tick;
    }
    ASSERT_TRUE(history.timeline().seek(90));
    expect_plays_back(saved());
}

TEST_F(DemoHistory, AStompAndAShotPlayBackInTheGameAndVerifyAsAPlainStage) {
    play();
    EXPECT_THAT(events, testing::IsSupersetOf({"stomp", "ball0_struck"}));
    expect_plays_back(saved());
}

TEST_F(DemoHistory, ARetunedRewindIsRecordedAsIfTheSlidersHadAlwaysBeenThere) {
    const auto move_sliders = [&] {
        Tuning higher = tuning();
        higher.jump.height += 0.25;
        higher.props.ball.strike_speed = 4;
        game.retune(higher, {.off = {demo::Effect::knockback}}).value();
    };
    play();
    const Vec2 hard_shot = game.state().balls[0].center;
    ASSERT_TRUE(history.timeline().seek(1));
    move_sliders();
    history.retune();
    ASSERT_TRUE(history.timeline().seek(89));
    history.timeline().resume();
    const Recording rerun = saved();
    EXPECT_LT(game.state().balls[0].center.x, hard_shot.x - 1);

    game.restart();
    history.restart();
    play();
    expect_plays_back(rerun);
}

TEST_F(DemoHistory, AWatchedReplayShowsEachStateAgainEvenAfterARewind) {
    play();
    const auto recording = std::make_shared<const Recording>(saved());
    ASSERT_TRUE(game.enter(demo::unpack_place("file", *recording->level), tuning()));
    history.restart();
    ASSERT_TRUE(history.watch(recording));
    EXPECT_EQ(game.course().balls.at(0).color, Color::from_hex(0x3f8fd6));
    int stomps = 0;
    for (int pass = 0; pass < 2; ++pass) {
        while (const Result<demo::TickReport> report = history.step_replay())
            stomps += report->hero.has(Event::stomp) ? 1 : 0;
        EXPECT_EQ(first_difference(game.simulation(), game.state(), states.back()), std::nullopt);
        ASSERT_TRUE(history.timeline().seek(5));
        history.timeline().resume();
    }
    EXPECT_EQ(stomps, 2);
}

TEST(DemoHeroAnimation, ItSwimsProneAndRunsUpsideDown) {
    SimRun swim{
        Rows{"P.........", "~~~~~~~~~~", "~~~~~~~~~~", "~~~~~~~~~~", "~~~~~~~~~~", "##########"}};
    const demo::HeroAnim& swimming = swim.play("50 right").game.anim();
    EXPECT_EQ(hero_animator().machine().state_name(swimming.now, demo::body_layer), "swim");
    EXPECT_LT(swimming.turn.tilt, -45);

    SimRun flip{Rows{"##########", ".FFFFFFFFF", "PFFFFFFFFF", "##########"}};
    const demo::HeroAnim& flipped = flip.play("55 right").game.anim();
    EXPECT_EQ(hero_animator().machine().state_name(flipped.now, demo::body_layer), "move");
    EXPECT_EQ(flipped.turn.up, -1);
}

TEST(DemoHeroAnimation, StepsKeepOneBeatAtEveryGaitAndThroughAStrike) {
    // Walk and run both have two steps in 0.4 s, and twice the top speed doubles the pace.
    for (const auto& [speed, beat] : {std::pair{1.5, 12}, {5.0, 12}, {8.0, 12}, {16.0, 6}}) {
        Tuning tuning = armed_tuning();
        tuning.run.max_speed = speed;
        SimRun run{Rows{".P" + std::string(40, '.'), std::string(42, '#')}, tuning};
        run.play("25 right\n1 right attack\n44 right");
        const std::vector<Ticks>& steps = run.ticks["footstep"];
        ASSERT_GE(steps.size(), 5U) << speed;
        EXPECT_NEAR(steps[4] - steps[1], 3 * beat, 1) << speed;
        const auto sword_on = [&](std::size_t tick) {
            return hero_animator().machine().state_name(run.states[tick].anims[0].now,
                                                        demo::sword_layer);
        };
        EXPECT_EQ(sword_on(25), "sheathed") << speed;
        EXPECT_EQ(sword_on(26), "attack") << speed;
    }
}

TEST(DemoHeroAnimation, TheClipsHitFrameIsTheStrikesFirstActiveTickWhateverTheWindUp) {
    for (const auto& [seconds, ticks] : {std::pair{0.0, 0}, {0.05, 3}, {0.4, 24}}) {
        Tuning tuning = armed_tuning();
        tuning.strike.wind_up = seconds;
        SimRun run{Rows{".P.", "###"}, tuning};
        EXPECT_EQ(run.play("1 attack\n29").ticks["slash"], std::vector{1 + ticks}) << seconds;
    }
}

}  // namespace
}  // namespace hangtime::test
