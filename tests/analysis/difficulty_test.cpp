#include <cmath>
#include <functional>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/things/adventure.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

struct Rated {
    explicit Rated(Level level, const Tuning& tuning = {})
        : play{std::move(level), tuning},
          route{forgiving_route(play.stage, find_route(play.stage).value().witness)},
          jumps{measure_jumps(play.stage, route)} {
        for (const Hold& hold : route) play.hold(hold.ticks, hold.controls);
        EXPECT_EQ(play.count(Event::goal), 1);
        EXPECT_EQ(play.count(Event::die), 0);
    }

    Play play;
    Script route;
    std::vector<RouteJump> jumps;
};

Level gaps_of(int width, int count = 1) {
    std::string floor(10, '#');
    for (int i = 0; i < count; ++i)
        floor += std::string(static_cast<std::size_t>(width), '.') + std::string(12, '#');
    const std::string air = 'P' + std::string(floor.size() - 2, '.') + 'G';
    return Level::from_rows({air, floor}).value();
}

// A held jump at top speed is 5.585 tiles long, the body 0.75 wide, and a tick 8/60 of a tile.
constexpr double stride = 8.0 / 60;

TEST(Difficulty, AGapsWindowIsItsSpareLengthInTicks) {
    for (const int width : {3, 4, 5, 6}) {
        const Rated rated{gaps_of(width)};
        ASSERT_EQ(rated.jumps.size(), 1U) << width;
        const double spare = (5.585 + 0.75 - width) / stride;
        EXPECT_NEAR(rated.jumps[0].unassisted, spare, 1) << width;
        // Coyote time adds 6 ticks, and the ledge nudge 0.15 tiles of falling at 20 tiles/s.
        EXPECT_NEAR(rated.jumps[0].window, spare + 6 + 0.45, 1) << width;
        EXPECT_FALSE(rated.jumps[0].open_ended);
    }
}

TEST(Difficulty, AJumpThatNeedsCoyoteTimeHasNoWindowWithoutIt) {
    const Rated rated{gaps_of(6), {.run = {.max_speed = 7.2}}};
    ASSERT_EQ(rated.jumps.size(), 1U);
    EXPECT_EQ(rated.jumps[0].unassisted, 0);
    EXPECT_LE(rated.jumps[0].window, 5);
}

TEST(Difficulty, TheBotClearsAsOftenAsItsErrorFallsInsideTheWindows) {
    for (const int count : {1, 3}) {
        const Rated rated{gaps_of(6, count)};
        ASSERT_EQ(rated.jumps.size(), static_cast<std::size_t>(count));
        const auto normal_below = [](double ticks) {
            return std::erfc(-ticks / 3 / std::sqrt(2)) / 2;
        };
        double expected = 1;
        for (const RouteJump& jump : rated.jumps) {
            const Ticks early = (jump.window - 1) / 2;
            expected *= normal_below(jump.window - early - 0.5) - normal_below(-early - 0.5);
        }
        const Stage& stage = rated.play.stage;
        EXPECT_NEAR(clear_rate(stage, rated.route, {.timing_error = 0.05, .attempts = 2000}),
                    expected, 0.035);
        EXPECT_EQ(clear_rate(stage, rated.route, {.timing_error = 0}), 1);
        EXPECT_EQ(clear_rate(stage, rated.route), clear_rate(stage, rated.route));
        EXPECT_NE(clear_rate(stage, rated.route, {.attempts = 999}),
                  clear_rate(stage, rated.route, {.attempts = 999, .seed = 2}));
    }
}

TEST(Difficulty, AGapThatNeedsADashIsOneJumpWithAWideWindow) {
    const Rated rated{gaps_of(7), {.dash = {.enabled = true, .jump_multiplier = 0}}};
    ASSERT_EQ(rated.jumps.size(), 1U);
    // The dash at the top of the jump adds 3 tiles.
    EXPECT_NEAR(rated.jumps[0].window, (5.585 + 3 + 0.75 - 7) / stride + 6.45, 1);
    EXPECT_GT(clear_rate(rated.play.stage, rated.route), 0.98);
}

TEST(Difficulty, AForgivingRouteDoesNotJumpWhereItCanWalk) {
    const Rated rated{
        Level::from_rows({"P.................", "####.../##\\......G", "##################"})
            .value()};
    EXPECT_TRUE(rated.jumps.empty());
    EXPECT_EQ(route_path(rated.play.stage, rated.route).back(), rated.play.position());
}

TEST(Difficulty, ItTakesTheSteppingStoneRatherThanTheLeapThatBarelyWorks) {
    const Rated rated{
        Level::from_rows({"P..................G", "#######......#######", "#######......#######",
                          "#######......#######", "####################"})
            .value(),
        {.run = {.max_speed = 7.2}}};
    ASSERT_FALSE(rated.jumps.empty());
    for (const RouteJump& jump : rated.jumps) EXPECT_GE(jump.window, 15);
}

TEST(Difficulty, TurnsPlatformsAndWallJumpsAreRatedToo) {
    const Rated detour{
        Level::from_rows({"################", "#..............#", "#..............#",
                          "#G.............#", "##########.....#", "#...........===#",
                          "#P.............#", "#..........#####", "################"})
            .value()};
    for (const RouteJump& jump : detour.jumps) EXPECT_GE(jump.window, 10);

    Level ferry =
        Level::from_rows({"P......................G", "####................####"}).value();
    ferry.platforms.emplace_back(Shape::box({{16, 0.5}, {19, 1}}), PlatformPath{{-11, 0}, 3});
    const Rated ride{ferry};
    ASSERT_EQ(ride.jumps.size(), 2U);
    for (const RouteJump& jump : ride.jumps) EXPECT_GE(jump.window, 10);

    const Rated shaft{Level::from_rows({"#....G", "#...##", "#...##", "#...##", "#...##", "#...##",
                                        "#P..##", "######"})
                          .value(),
                      {.wall = {.enabled = true}}};
    EXPECT_GE(shaft.jumps.size(), 2U);
    for (const RouteJump& jump : shaft.jumps) EXPECT_LE(jump.unassisted, jump.window);
}

Level level_of(std::initializer_list<std::string_view> rows) {
    return Level::from_rows(rows).value();
}

/// Whether the script wins without a death.
template <class Game>
bool wins(const Game& game, const Script& script) {
    const AnyGame any{game};
    AnyState state = any.start();
    for (const Input& input : to_inputs(script)) {
        if (any->step(state.get(), {&input, 1}).has(Event::die)) return false;
    }
    return any->won(state.get());
}

/// The runs to the right that win by going on with `rest`, on any tick.
template <class Game>
std::vector<Script> winning_runs(const Game& game, const Script& rest) {
    std::vector<Script> runs;
    for (Ticks tick = 1; tick < 120; ++tick) {
        Script run{{tick, {Button::right}}};
        run.insert(run.end(), rest.begin(), rest.end());
        if (wins(game, run)) runs.push_back(run);
    }
    return runs;
}

TEST(Difficulty, MoreMovesNeverMakeALevelHarder) {
    const Level gap = gaps_of(6);
    const Level pillars =
        level_of({"P..................G", "#####......##.....##", "#####^^^^^^##^^^^^##"});
    const std::vector<std::function<void(Tuning&)>> moves{
        [](Tuning& tuning) { tuning.strike.enabled = true; },
        [](Tuning& tuning) { tuning.dash.enabled = true; },
        [](Tuning& tuning) { tuning.wall.enabled = true; },
        [](Tuning& tuning) { tuning.jump.air_jumps = 1; }};
    for (const bool backward : {false, true}) {
        Tuning tuning;
        const auto rate = [&] {
            const Stage stage = Play{backward ? gap : pillars, tuning}.stage;
            const LevelCheck check = check_level(stage).value();
            EXPECT_TRUE(wins(stage, check.route));
            return check.clear_rate.value();
        };
        const double plain = rate();
        double before = plain;
        for (std::size_t i = 0; i < moves.size(); ++i) {
            moves[backward ? moves.size() - 1 - i : i](tuning);
            const double after = rate();
            EXPECT_GE(after, before) << backward << ' ' << i;
            before = after;
        }
        EXPECT_GT(before, plain) << "a dash or an air jump makes a wide gap easier";
    }
}

TEST(Difficulty, APresetsMovesMakeNoLevelHarder) {
    const Level level = level_of({"P...................G", "####....#....#....###"});
    for (const char* preset : {"precise", "knight"}) {
        Tuning all;
        ASSERT_TRUE(apply_preset(all, preset));
        Tuning plain = all;
        plain.wall.enabled = plain.climb.enabled = plain.dash.enabled = false;
        plain.jump.air_jumps = 0;
        EXPECT_GE(check_level(Play{level, all}.stage)->clear_rate.value(),
                  check_level(Play{level, plain}.stage)->clear_rate.value())
            << preset;
    }
}

TEST(Difficulty, ALongRouteTooIsTheEasiestThatItsMovesAllow) {
    const std::string floor = std::string(730, '#') + "......####";
    const std::string air = 'P' + std::string(floor.size() - 2, '.') + 'G';
    const Level level = level_of({air, floor});
    const LevelCheck plain = check_level(Play{level}.stage).value();
    ASSERT_GT(plain.path.size(), 90U * 60);
    const LevelCheck more =
        check_level(Play{level, {.wall = {.enabled = true}, .dash = {.enabled = true}}}.stage)
            .value();
    EXPECT_GT(more.clear_rate.value(), plain.clear_rate.value());
}

TEST(Difficulty, TheBotMistimesADashAsItDoesAJump) {
    // The ceiling leaves no room for a jump.
    const Play play{level_of({"################", "P..............G", "#######...######"}),
                    {.jump = {.coyote_time = 0}, .dash = {.enabled = true}}};
    const LevelCheck check = check_level(play.stage, {.bot = {.attempts = 2000}}).value();
    EXPECT_TRUE(check.jumps.empty());
    ASSERT_TRUE(check.hardest);
    EXPECT_EQ(check.hardest->button, Button::dash);
    Script dash = check.route;
    while (!dash.front().controls.held.has(Button::dash)) dash.erase(dash.begin());
    dash.push_back({60, {Button::right}});
    const auto window = static_cast<Ticks>(winning_runs(play.stage, dash).size());
    EXPECT_EQ(check.hardest->window, window);
    EXPECT_NEAR(check.clear_rate.value(), std::erf(window / 2.0 / 3 / std::sqrt(2)), 0.035);
    EXPECT_LT(check.clear_rate.value(), 1);
}

TEST(Difficulty, TheHardestJumpIsTheOneOverTheWidestGap) {
    const LevelCheck check = check_level(Play{level_of({"P.....................................G",
                                                        "######...########......########....####"})}
                                             .stage)
                                 .value();
    ASSERT_EQ(check.jumps.size(), 3U);
    EXPECT_EQ(check.hardest.value().tick, check.jumps[1].tick);
    EXPECT_NEAR(check.hardest->from.x, 17, 1);
    EXPECT_FALSE(check_level(Play{gaps_of(0)}.stage)->hardest);
}

/// High over the gap of `gaps_of(3)`, where only some of the jumps that clear it pass.
constexpr Box key_over_gap{{10.4, 4.9}, {10.6, 5.1}};

/// Both games are `gaps_of(3)` with that key, which only the first needs.
template <class Game>
void expect_key_to_narrow_the_window(const Game& locked, const Game& open) {
    const Script jump{{240, {{Button::right, Button::jump}}}};
    const std::vector<Script> with_key = winning_runs(locked, jump);
    const std::vector<Script> without = winning_runs(open, jump);
    ASSERT_FALSE(with_key.empty());
    EXPECT_LT(with_key.size() + 5, without.size());
    const Script& route = with_key[with_key.size() / 2];
    EXPECT_EQ(measure_jumps(locked, route).at(0).window, std::ssize(with_key));
    EXPECT_EQ(measure_jumps(open, route).at(0).window, std::ssize(without));
    const Bot clumsy{.timing_error = 0.15};
    EXPECT_LT(clear_rate(locked, route, clumsy), clear_rate(open, route, clumsy));
    EXPECT_TRUE(wins(locked, check_level(locked)->route));
}

TEST(Difficulty, AJumpThatMissesAKeyIsMadeOnlyIfNoDoorNeedsIt) {
    const Stage stage = Play{gaps_of(3)}.stage;
    Things things;
    things.keys.push_back({key_over_gap, things.flag("red")});
    const Adventure open = Adventure::from(stage, things).value();
    things.doors.push_back({{{22, 1}, {23, 9}}, things.flag("red")});
    expect_key_to_narrow_the_window(Adventure::from(stage, things).value(), open);
}

/// It is won at the goal, with the key if it asks for that. It also has a clock and a score.
struct Errand {
    struct State {
        StageState stage{};
        bool key = false;
        int clock = 0;
        int score = 0;
    };

    Stage stage;
    bool needs_key = true;
    std::shared_ptr<std::size_t> ticks = std::make_shared<std::size_t>();

    State start() const { return {stage.start()}; }
    Events step(State& state, std::span<const Input> inputs) const {
        ++*ticks;
        ++state.clock;
        const Events events = stage.step(state.stage, inputs);
        state.key = state.key || state.stage.hero().body.bounds().touches(key_over_gap);
        if (events.has(Event::jump)) state.score += state.clock;
        return events;
    }
    bool won(const State& state) const {
        return state.stage.players[0].finished && (state.key || !needs_key);
    }
};

void describe(StateTable& table, Errand::State& state) {
    table.add("stage", state.stage);
    table.add("key", state.key);
    table.add("clock", state.clock, {InSearch::ignored});
    table.add("score", state.score, {InSearch::ignored});
}

TEST(Difficulty, AGamesOwnKeyCountsButItsClockAndScoreDoNot) {
    const Stage stage = Play{gaps_of(3)}.stage;
    expect_key_to_narrow_the_window(Errand{stage}, Errand{stage, false});
}

TEST(Difficulty, TheWorkGrowsInLineWithTheRoute) {
    const auto ticks_to_rate = [](int gaps) {
        const Errand game{Play{gaps_of(5, gaps)}.stage, false};
        const SearchResult found = find_route(game).value();
        *game.ticks = 0;
        EXPECT_EQ(rate_level(game, found).jumps.size(), static_cast<std::size_t>(gaps));
        return *game.ticks;
    };
    EXPECT_LT(ticks_to_rate(10), 6 * ticks_to_rate(2));
}

TEST(Difficulty, ARouteAmongEnemiesWaitsForItsMoment) {
    const Stage stage = Play{gaps_of(4, 3)}.stage;
    Things things;
    for (const double x : {8.0, 16.0, 24.0, 32.0, 40.0, 48.0})
        things.actors.push_back({x < 30 ? ActorKind::thorny : ActorKind::hopper, {x, 1}});
    const Adventure game = Adventure::from(stage, things).value();
    const LevelCheck check = check_level(game).value();
    EXPECT_TRUE(wins(game, check.route));
    EXPECT_GT(check.clear_rate.value(), 0.9);
}

}  // namespace
}  // namespace hangtime::test
