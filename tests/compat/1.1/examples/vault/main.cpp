// Every tool on a game of its own: it is searched, recorded, rewound, rolled back and saved.

#include <cstdio>

#include <hangtime/io/save_file.hpp>

#include "vault.hpp"

int main() {
    using namespace hangtime;
    const vault::Game game = vault::make_game();
    const SearchResult search = find_route(game).value();

    vault::Game::State state;
    Recorder recorder{game, state};
    TimelineOf timeline{game, state};
    auto peer = start_rollback(game, state, {.players = 1}).value();
    for (const Input& input : to_inputs(search.witness)) {
        timeline.record(input, recorder.step(game, state, input));
        peer.advance(input);
    }
    const std::string save = format_state(game, state).value();

    const auto report = [](const char* how, const vault::Game::State& end) {
        std::printf("%s: %s\n", how, vault::Game::won(end) ? "won" : "not won");
    };
    report("played", state);
    report("the peer", peer.confirmed_state());
    Playback playback = Playback::from(recorder.recording(), game).value();
    while (!playback.done()) playback.step().value();
    report("played back", playback.state_as<vault::Game::State>());
    timeline.seek(0).value();
    report("rewound", state);
    parse_state(save, game, state).value();
    report("loaded", state);
}
