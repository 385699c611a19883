// Each tool on demo/examples/vault, a game with no Stage.
#include "vault/vault.hpp"

#include <array>
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/save_file.hpp>

namespace vault {
namespace {

/// To the lever, over to the ledge, a charge of half a second, and the leap.
const std::vector<Input>& solution() {
    static const std::vector<Input> inputs = to_inputs({{40, {Button::left}},
                                                        {110, {Button::right}},
                                                        {30, {Button::down}},
                                                        {90, {Button::right}}});
    return inputs;
}
constexpr std::size_t mid_charge = 165;

Game::State play(const Game& game, std::span<const Input> inputs, Game::State state = {}) {
    for (const Input& input : inputs) game.step(state, {&input, 1});
    return state;
}

bool is_on_the_ledge(const Game::State& state) {
    return state.gate_open && state.hero.body.grounded && state.hero.body.position.y == 5;
}

Recording record_solution(const Game& game) {
    Game::State state;
    Recorder recorder{game, state};
    for (const Input& input : solution()) recorder.step(game, state, input);
    return decode_replay(encode_replay(recorder.recording()).value()).value();
}

Playback play_back(const Recording& recording, const Game& game) {
    Playback playback = Playback::from(recording, game).value();
    while (!playback.done()) playback.step().value();
    return playback;
}

TEST(Vault, ARecordingPlaysBackAndNamesTheFieldAtWhichAnotherBuildParts) {
    Game game = make_game();
    const Recording recording = record_solution(game);
    const Playback same = play_back(recording, game);
    EXPECT_EQ(same.first_difference(), std::nullopt);
    EXPECT_TRUE(is_on_the_ledge(same.state_as<Game::State>()));

    game.lever = game.lever.moved({0, 7});
    EXPECT_EQ(play_back(recording, game).differing_field(), "gate_open");
}

TEST(Vault, ARewindShutsTheGateAndARetuneRunsTheLeapAgain) {
    Game game = make_game();
    Game::State state;
    TimelineOf timeline{game, state};
    for (const Input& input : solution()) timeline.record(input, game.step(state, {&input, 1}));
    const Ticks last = timeline.playhead();
    EXPECT_TRUE(is_on_the_ledge(state));

    timeline.seek(5).value();
    EXPECT_FALSE(state.gate_open);
    timeline.choose({5, last}).value();
    game = make_game({.height = 4});
    timeline.retune();
    timeline.seek(last).value();
    EXPECT_TRUE(state.gate_open);
    EXPECT_EQ(state.hero.body.position.y, 0);
}

TEST(Vault, APeerThatHearsLateRollsBackToTheSameEnd) {
    const Game game = make_game();
    std::array peers{start_rollback(game, {}, {.local_player = 0}).value(),
                     start_rollback(game, {}, {.local_player = 1}).value()};
    std::map<Ticks, RollbackPacket> late;
    int mispredicted = 0;
    for (const Input& input : solution()) {
        ASSERT_TRUE(peers[0].advance(input));
        late[peers[0].tick() + 5] = peers[0].packet_for(1);
        if (const auto mail = late.extract(peers[0].tick())) peers[1].receive(mail.mapped());
        ASSERT_TRUE(peers[1].advance({}));
        peers[0].receive(peers[1].packet_for(0));
        mispredicted += peers[0].state().hero.body.position != peers[1].state().hero.body.position;
    }
    peers[1].receive(peers[0].packet_for(1));
    peers[1].catch_up();
    EXPECT_GT(mispredicted, 0);
    EXPECT_EQ(peers[1].desync(), std::nullopt);
    EXPECT_EQ(first_difference(game, peers[1].confirmed_state(), play(game, solution())),
              std::nullopt);
}

TEST(Vault, ASaveKeepsTheGateAndAHalfChargedLeap) {
    const Game game = make_game();
    const std::span inputs{solution()};
    const std::string save = format_state(game, play(game, inputs.first(mid_charge))).value();
    EXPECT_NE(save.find("\nhero.moves.leap.charged = 15\n"), std::string::npos) << save;

    Game::State loaded;
    parse_state(save, game, loaded).value();
    EXPECT_TRUE(is_on_the_ledge(play(game, inputs.subspan(mid_charge), loaded)));
}

TEST(Vault, TheSearchNeedsBothTheLeverAndTheLeap) {
    Game game = make_game();
    const SearchResult search = find_route(game).value();
    ASSERT_EQ(search.verdict, RouteVerdict::beatable);
    EXPECT_TRUE(Game::won(play(game, to_inputs(search.witness))));

    EXPECT_EQ(find_route(make_game({.enabled = false}))->verdict, RouteVerdict::no_route);
    game.lever = game.lever.moved({8, 0});  // behind its own gate
    EXPECT_EQ(find_route(game)->verdict, RouteVerdict::no_route);
}

}  // namespace
}  // namespace vault
