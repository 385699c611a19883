// The demo's simulation, in process. Expected values are those of "Enemies" in docs/demo.md and of
// the default tuning.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "sim/billiards.hpp"
#include "sim/history.hpp"

namespace hangtime::test {
namespace {

using demo::EnemyKind;
using Rows = std::vector<std::string>;

const demo::HeroAnimator& hero_animator() {
    static const demo::HeroAnimator animator = [] {
        Warnings warnings;
        return demo::HeroAnimator::load(HANGTIME_SOURCE_DIR "/assets/art/hero.json", warnings)
            .value();
    }();
    return animator;
}

/// From a text level that may also have enemies, by their initials, and `C` for a checkpoint.
demo::Place place_from(Rows rows) {
    demo::Place place{.name = "test", .course = {.dummy = false}};
    std::vector<Box> checkpoints;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            char& cell = rows[row][column];
            const std::size_t kind = std::string_view{"whtC"}.find(cell);
            if (kind == std::string_view::npos) continue;
            const Vec2 feet{static_cast<double>(column) + 0.5,
                            static_cast<double>(rows.size() - 1 - row)};
            if (cell == 'C')
                checkpoints.push_back(Box::standing_at(feet, {1, 5}));
            else
                place.course.enemies.push_back({static_cast<EnemyKind>(kind), feet});
            cell = '.';
        }
    }
    Level level = Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end())).value();
    level.checkpoints = checkpoints;
    place.level = std::make_shared<const Level>(std::move(level));
    return place;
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
                ticks[std::string{name}].push_back(game.state().stage.tick);
            };
            for (const EventRecord& event : report.hero) note(event_name(event.type));
            for (const demo::PropEvent& event : report.prop) note(event.name);
            if (report.hit) note("hit");
            if (report.hurt) note("hurt");
            if (report.clip.footstep) note("footstep");
            if (report.clip.slash) note("slash");
            states.push_back(game.state());
        }
        return *this;
    }

    std::size_t count(const std::string& event) { return ticks[event].size(); }
    const Character& hero_on(Ticks tick) const {
        return states.at(static_cast<std::size_t>(tick)).stage.hero();
    }
    const Body& enemy_on(Ticks tick) const {
        return states.at(static_cast<std::size_t>(tick)).enemies.at(0).character.body;
    }
    /// Around every position that the first enemy's body has had.
    Box enemy_range() const {
        Box range = enemy_on(0).bounds();
        for (Ticks tick = 1; tick < std::ssize(states); ++tick)
            range = range.joined(enemy_on(tick).bounds());
        return range;
    }
    /// How far the hero rose above where it was on that tick.
    double rise_after(Ticks first) const {
        double top = hero_on(first).body.position.y;
        for (Ticks tick = first; tick < std::ssize(states); ++tick)
            top = std::max(top, hero_on(tick).body.position.y);
        return top - hero_on(first).body.position.y;
    }

    demo::Game game;
    std::vector<demo::GameState> states{game.state()};  ///< By tick.
    std::map<std::string, std::vector<Ticks>> ticks;    ///< By the name of an event.
};

/// The hero falls 3 tiles into a shaft that the enemy fills.
Rows shaft_with(char enemy) {
    return {".P.", "...", "...", {'#', enemy, '#'}, "###"};
}

TEST(DemoEnemies, AWalkerPatrolsAtASteadySpeedAndAThornyOneMoreSlowly) {
    for (const auto& [enemy, speed] : {std::pair{"w", 2.0}, {"t", 1.1}}) {
        SimRun run{Rows{std::string{"......"} + enemy + "..P", "##########"}};
        run.play("90");
        EXPECT_NEAR(run.enemy_on(30).position.x - run.enemy_on(90).position.x, speed, 1e-9);
    }
}

TEST(DemoEnemies, APatrolTurnsAtWallsLedgesAndSpikesAndShortOfACheckpoint) {
    struct Case {
        Rows rows;
        double left;
        double right;
    };
    // The hero waits out of reach, on the right.
    for (auto [rows, left, right] :
         {Case{{".#.w.#..P", "#########"}, 2, 5}, Case{{"...w....P", "..###...#"}, 2, 5},
          Case{{".^.w.^..P", "#########"}, 2, 5},
          Case{{"C..w..C.P", "#########"}, 1 + 1.5, 6 - 1.5}}) {
        for (const char enemy : {'w', 't'}) {
            rows[0][3] = enemy;
            SCOPED_TRACE(rows[0]);
            SimRun run{rows};
            const Box range = run.play("240").enemy_range();
            // It looks 0.1 tiles ahead.
            EXPECT_NEAR(range.min.x, left + 0.06, 0.06);
            EXPECT_NEAR(range.max.x, right - 0.06, 0.06);
            EXPECT_EQ(run.game.state().enemies[0].phase, demo::Enemy::Phase::active);
        }
    }
}

TEST(DemoEnemies, AHopperRestsAndThenHopsAtAHeroWithinEightTiles) {
    for (const int gap : {-9, -7, 7, 9}) {
        std::string row = "..........h..........";
        const int column = 10 + gap;
        row[static_cast<std::size_t>(column)] = 'P';
        SimRun run{Rows{row, std::string(row.size(), '#')}};
        run.play("110");
        EXPECT_EQ(run.enemy_on(50).position, (Vec2{10.5, 1})) << gap;
        EXPECT_GT(run.enemy_on(75).position.y, 2) << gap;
        const double toward_hero = (run.enemy_on(110).position.x - 10.5) * (gap > 0 ? 1 : -1);
        if (std::abs(gap) <= 8)
            EXPECT_NEAR(toward_hero, 2, 0.25) << gap;
        else
            EXPECT_EQ(toward_hero, 0) << gap;
    }
}

TEST(DemoEnemies, AHopperHopsOnTheSpotWhereTheLandingIsUnsafe) {
    for (const Rows& rows : {Rows{"P.....h.", "###..###"}, Rows{"P...^.h.", "########"},
                             Rows{"P...#.h.", "########"}, Rows{"P.C...h.", "########"}}) {
        SimRun run{rows};
        const Box range = run.play("220").enemy_range();
        EXPECT_EQ(range.min.x, run.enemy_on(0).bounds().min.x) << rows[0];
        EXPECT_GT(range.max.y, 3) << rows[0];
    }
}

TEST(DemoEnemies, AStompBeatsAWalkerOrAHopperAndBouncesHigherWithJumpHeld) {
    for (const std::string kind : {"walker", "hopper"}) {
        for (const auto& [script, share] : {std::pair{"70", 0.6}, {"70 jump", 1.15}}) {
            SimRun run{shaft_with(kind[0])};
            run.play(script);
            ASSERT_EQ(run.count(kind + "_stomped"), 1U);
            EXPECT_NEAR(run.rise_after(run.ticks[kind + "_stomped"][0]),
                        share * Tuning{}.jump.height, 0.01);
            EXPECT_EQ(run.count(kind + "_popped"), 1U);
            EXPECT_EQ(run.count("hurt"), 0U);
        }
    }
}

TEST(DemoEnemies, LandingOnAThornyOneHurts) {
    SimRun run{shaft_with('t')};
    run.play("40");
    EXPECT_EQ(run.count("thorny_stomped"), 0U);
    EXPECT_EQ(run.count("hurt"), 1U);
}

TEST(DemoEnemies, TwoPogosBeatAThornyOne) {
    SimRun run{shaft_with('t')};
    run.play("6\n1 down attack\n30\n1 down attack\n60");
    ASSERT_EQ(run.count("thorny_pogoed"), 2U);
    EXPECT_THAT(run.ticks["thorny_popped"],
                testing::ElementsAre(testing::Gt(run.ticks["thorny_pogoed"][1])));
    EXPECT_EQ(run.count("hurt"), 0U);
}

TEST(DemoEnemies, AStompOrAPogoGivesTheDashBack) {
    for (const auto& [script, event] :
         {std::pair{"1", "walker_stomped"}, {"6\n1 down attack", "walker_pogoed"}}) {
        SimRun run{shaft_with('w')};
        run.game.restorable_state().stage.hero().dash.charges_used = 1;
        run.play(script).play("30");
        const Ticks bounce = run.ticks[event].at(0);
        EXPECT_EQ(run.hero_on(bounce - 1).dash.charges_used, 1) << event;
        EXPECT_EQ(run.hero_on(bounce + 1).dash.charges_used, 0) << event;
    }
}

TEST(DemoEnemies, OneStrikeBeatsAWalkerOrAHopperAndTwoAThornyOne) {
    for (const auto& [name, strikes] : {std::pair{"walker", 1U}, {"hopper", 1U}, {"thorny", 2U}}) {
        SimRun run{Rows{std::string{".P"} + name[0] + "......", "#########"}};
        run.play("1 attack\n17\n1 attack\n50");
        EXPECT_EQ(run.count("hit"), strikes) << name;
        EXPECT_EQ(run.count(std::string{name} + "_popped"), 1U) << name;
        EXPECT_EQ(run.count("hurt"), 0U) << name;
    }
}

TEST(DemoEnemies, OneStrikeHitsEachOfACrowdOnce) {
    // A strike remembers 8 targets. A thorny one takes two hits.
    for (const std::size_t count : {8U, 9U, 30U}) {
        for (const EnemyKind kind : {EnemyKind::walker, EnemyKind::thorny}) {
            demo::Place place = place_from({"..P.........", "############"});
            place.course.enemies.assign(count, {kind, {3.75, 1}});
            SimRun run{place};
            run.play("1 attack\n45");
            EXPECT_EQ(run.count("walker_popped"), kind == EnemyKind::walker ? count : 0);
            for (const demo::Enemy& enemy : run.game.state().enemies)
                EXPECT_EQ(enemy.health, kind == EnemyKind::walker ? 0 : 1);
        }
    }
}

TEST(DemoEnemies, ATouchThrowsTheHeroBackAsTheTuningSays) {
    SimRun run{Rows{".....P.w", "########"}};
    run.play("90");
    ASSERT_EQ(run.count("hurt"), 1U);
    const Ticks hurt = run.ticks["hurt"][0];
    EXPECT_NEAR(run.rise_after(hurt), Tuning{}.hurt.knockback_height, 0.01);
    EXPECT_NEAR(run.hero_on(run.ticks["land"].at(0)).body.position.x,
                5.5 - Tuning{}.hurt.knockback_distance, 0.15);
}

TEST(DemoEnemies, ATouchNeverKillsAndTheHeroIsSafeForASecondAfterIt) {
    // They share one cell, so they touch all the time.
    demo::Place place = place_from({"#.#", "#.#", "#P#", "###"});
    place.course.enemies = {{EnemyKind::thorny, {1.5, 1}}};
    SimRun run{place};
    run.play("130");
    EXPECT_THAT(run.ticks["hurt"], testing::ElementsAre(1, 61, 121));
    EXPECT_EQ(run.count("die"), 0U);
}

TEST(DemoEnemies, TheyReturnToTheirPlacesWhenTheHeroRespawns) {
    SimRun run{Rows{"^.P.w.......", "############"}};
    run.play("10\n1 attack\n30\n20 left\n30");
    const Ticks respawn = run.ticks["respawn"].at(0);
    EXPECT_LT(run.ticks["walker_popped"].at(0), respawn);
    // It has taken one step, of at most 2 tiles/s.
    EXPECT_NEAR(run.enemy_on(respawn).position.x, 4.5, 2.01 / 60);
    EXPECT_EQ(run.game.state().enemies[0].health, 1);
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
            for (const demo::PropEvent& event : history.step(input).prop)
                events.push_back(event.name);
            states.resize(static_cast<std::size_t>(game.state().stage.tick));
            states.push_back(game.state());
        }
    }
    Recording saved() const {
        return decode_replay(encode_replay(history.recording().value()).value()).value();
    }
    /// In a game that is made from the file alone.
    void expect_plays_back(const Recording& recording) const {
        const Stage stage = Stage::from(recording.level, tuning(), 60).value();
        const AnyGame from_file = demo::make_demo_game(stage).value();
        Playback whole = Playback::from(recording, from_file).value();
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
    ASSERT_TRUE(history.timeline().seek(4));
    history.retune();
    EXPECT_EQ(StepCounter::steps, 20);
}

TEST_F(DemoHistory, AStompAndAShotPlayBackInTheGameAndVerifyAsAPlainStage) {
    play();
    EXPECT_THAT(events, testing::IsSupersetOf({"walker_stomped", "ball0_struck"}));
    expect_plays_back(saved());
}

TEST_F(DemoHistory, ARetunedRewindIsRecordedAsIfTheSlidersHadAlwaysBeenThere) {
    const auto move_sliders = [&] {
        Tuning higher = tuning();
        higher.jump.height += 0.25;
        game.retune(higher, {.off = {demo::Effect::knockback}}).value();
        game.prop()->params().set("strike_speed", 4).value();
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
            stomps += report->stomp ? 1 : 0;
        EXPECT_EQ(first_difference(game.simulation(), game.state(), states.back()), std::nullopt);
        ASSERT_TRUE(history.timeline().seek(5));
        history.timeline().resume();
    }
    EXPECT_EQ(stomps, 2);
}

TEST(DemoAsAGame, EachRouteReachesItsGoalInTheGameThatIsMadeFromItsStage) {
    const std::filesystem::path assets = HANGTIME_SOURCE_DIR "/assets";
    int routes = 0;
    for (const auto& file : std::filesystem::directory_iterator{assets / "routes"}) {
        const auto level = std::make_shared<const Level>(
            load_level(assets / "levels" / file.path().filename().replace_extension(".tmx"))
                .value());
        Tuning tuning;
        load_params(params_of(tuning), assets / "tuning.toml").value();
        const LevelMoves moves = read_moves(*level);
        for (const std::string& move : moves.listed)
            params_of(tuning).set(move + ".enabled", 1).value();
        const AnyGame game =
            demo::make_demo_game(Stage::from(level, tuning, 60, moves.locked).value()).value();
        AnyState state = game.start();
        for (const Input& input : to_inputs(load_script(file.path(), 60).value()))
            game->step(state.get(), {&input, 1});
        EXPECT_TRUE(game->won(state.get())) << file.path();
        ++routes;
    }
    EXPECT_EQ(routes, 8);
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
            return hero_animator().machine().state_name(run.states[tick].anim.now,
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
