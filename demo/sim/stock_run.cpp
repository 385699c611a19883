#include "sim/stock_run.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "sim/history.hpp"

namespace demo {

std::optional<hangtime::Recording> as_stock_run(const hangtime::Recording& run) {
    if ((!run.atlas && run.players == 1) || run.game != Simulation::name) return std::nullopt;
    auto stock = run.atlas ? hangtime::Adventure::from(*run.atlas, base_tuning(), run.tick_rate)
                           : make_adventure({.name = {}, .level = run.level}, base_tuning(), {},
                                            run.tick_rate);
    if (!stock) return std::nullopt;
    auto playback = play_back(run, {*stock, {.dummy = false}});
    if (!playback) return std::nullopt;
    std::shared_ptr<const void> rules;
    const auto follow_tuning = [&] {
        const hangtime::Rules& played = playback->game().rules();
        if (std::exchange(rules, played.identity()) == played.identity()) return true;
        hangtime::Tuning tuning = played.tuning();
        tuning.moves = {};
        return stock->retune(tuning, run.tick_rate).ok();
    };
    if (!follow_tuning()) return std::nullopt;
    hangtime::Recorder recorder{*stock, playback->state_as<GameState>().adventure};
    for (hangtime::AdventureState state; !playback->done();) {
        if (!playback->step() || !follow_tuning()) return std::nullopt;
        state = playback->before_as<GameState>().adventure;
        recorder.step(*stock, state, playback->inputs());
        const auto& played = playback->state_as<GameState>().adventure.stage.players;
        const auto agree = [](const hangtime::Player& one, const hangtime::Player& other) {
            return one.character.body.position == other.character.body.position;
        };
        if (recorder.stopped() ||
            !std::equal(played.begin(), played.end(), state.stage.players.begin(), agree))
            return std::nullopt;
    }
    return recorder.recording();
}

}  // namespace demo
