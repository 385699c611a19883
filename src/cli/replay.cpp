#include <vector>

#include <fmt/format.h>

#include <hangtime/analysis/press_judge.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/stage/recording.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

/// Prints what became of each press of jump, and at the end a tally for each player.
class Explainer {
public:
    explicit Explainer(std::size_t players) : judges_(players), tallies_(players) {}

    void observe(const Playback& playback) {
        for (std::size_t player = 0; player < judges_.size(); ++player) {
            print(player,
                  judges_[player].observe(playback.stage(), playback.before(),
                                          playback.inputs()[player], playback.state(),
                                          playback.events(), static_cast<std::uint8_t>(player)));
        }
    }

    void finish(int tick_rate) {
        for (std::size_t player = 0; player < judges_.size(); ++player)
            print(player, judges_[player].finish());
        for (std::size_t player = 0; player < judges_.size(); ++player) {
            fmt::print("\n");
            for (const std::string& line : summarize(tallies_[player], tick_rate))
                fmt::print("{}{}\n", label(player), line);
        }
        fmt::print("\n");
    }

private:
    std::string label(std::size_t player) const {
        return judges_.size() > 1 ? fmt::format("player {}: ", player + 1) : "";
    }

    void print(std::size_t player, const PressVerdicts& verdicts) {
        for (const PressVerdict& verdict : verdicts) {
            tallies_[player].add(verdict);
            fmt::print("{}tick {} at {:.2f}, {:.2f}: {}\n", label(player), verdict.tick,
                       verdict.position.x, verdict.position.y, to_string(verdict));
        }
    }

    std::vector<PressJudge> judges_;
    std::vector<PressTally> tallies_;
};

}  // namespace

Result<Exit> run_replay(const ReplayOptions& options) {
    const auto in_file = [&](Problem problem) {
        problem.file = options.file;
        return problem;
    };
    Result<Recording> loaded = load_replay(options.file);
    if (!loaded) return loaded.error();
    Result<Playback> playback = Playback::from(std::move(*loaded));
    if (!playback) return in_file(playback.error());
    for (const Problem& warning : playback->warnings()) warn({in_file(warning)});

    const Recording& recording = playback->recording();
    Explainer explainer{recording.start.players.size()};
    while (!playback->done()) {
        if (const Result<> stepped = playback->step(); !stepped) return in_file(stepped.error());
        // From here on it is no longer the run that was recorded.
        if (playback->first_difference()) break;
        if (options.explain) explainer.observe(*playback);
    }
    if (options.explain) explainer.finish(recording.tick_rate);

    if (const std::optional<Ticks> tick = playback->first_difference()) {
        fmt::print("tick {} is the first that differs from the recording\n", *tick);
        return Exit::check_failed;
    }
    fmt::print("every tick matches the recording: {} at {} Hz\n", recording.ticks(),
               recording.tick_rate);
    return Exit::fine;
}

}  // namespace hangtime::cli
