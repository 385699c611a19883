#pragma once

// Many runs of one level: who finished, where they died, and how each jump went and would now go.
//
//     Playtest playtest{std::move(runs)};
//     playtest.retune([&](const Tuning&) { return tuning; });
//     playtest.finish();  // or `work`, a little in each frame
//     for (const JumpSite& jump : playtest.jumps()) std::puts(to_string(jump).c_str());

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hangtime/stage/ghost.hpp>
#include <hangtime/stage/recording.hpp>

namespace hangtime {

struct PlaytestRun {
    std::string name{};  ///< For people: that of its file.
    Recording recording{};
    /// Which tuning of a blind comparison it had: 0 for A, 1 for B.
    std::optional<std::size_t> variant{};
};

/// How one run went for its first player.
struct RunSummary {
    std::shared_ptr<const PlaytestRun> run{};
    bool finished = false;
    double seconds = 0;  ///< To the goal, or else to its end.
    std::size_t deaths = 0;
    Ghost ghost{};
};

struct RunTally {
    std::size_t runs = 0;
    std::size_t finished = 0;
    std::size_t deaths = 0;
    std::optional<double> best_seconds{};    ///< Of those that finished.
    std::optional<double> median_seconds{};  ///< The same.
};

/// Deaths within about two tiles of one another.
struct DeathSite {
    std::size_t room = 0;
    Vec2 position{};  ///< Their mean, in tiles from the room's bottom left.
    std::size_t count = 0;
    /// Where a map shows them: the position, or for falls where they left the room.
    Vec2 mark{};
};

enum class FlightOutcome : std::uint8_t { made, fell_short, died };

/// From just before a take-off to the next foothold, a portal, the goal or a death.
struct AttemptFlight {
    FlightOutcome outcome = FlightOutcome::made;
    std::vector<Vec2> path{};  ///< The feet, in tiles from the bottom left of its site's room.
};

struct JumpAttempt {
    std::size_t run = 0;  ///< An index in `Playtest::runs`.
    Ticks tick = 0;       ///< The first in the air.
    AttemptFlight recorded{};
    /// False if the recorded tuning does not give the recorded flight again, as when a slider moved
    /// or the game changed the state on the way. It then keeps its recorded outcome.
    bool repeatable = true;
    std::optional<AttemptFlight> rerun{};
};

/// The attempts that left one edge in one direction, or that took off within about two tiles.
struct JumpSite {
    std::size_t room = 0;
    Vec2 position{};    ///< The mean take-off, in tiles from the room's bottom left.
    int direction = 1;  ///< 1 is right and -1 left.
    std::vector<JumpAttempt> attempts{};
    std::size_t made = 0;  ///< As they were recorded.
    std::size_t died = 0;
    std::size_t unrepeatable = 0;
    std::optional<std::size_t> made_now{};  ///< Under the last tuning that it was re-run with.
};

/// "31 of 40 attempts now make this jump", or without a re-run "9 of 40 attempts made this jump".
HANGTIME_API std::string to_string(const JumpSite& jump);

/// The rooms that a recording was made in. A lone level is an atlas of one.
HANGTIME_API Atlas atlas_of(const Recording& recording);
/// Whether they agree in all that decides play. Of a world, only the rooms that both have loaded
/// are compared.
HANGTIME_API bool same_level(const Atlas& one, const Atlas& other);

/// Plays and verifies runs, in slices of the caller's size.
class HANGTIME_API Playtest {
public:
    static constexpr std::size_t max_runs = 4096;
    static constexpr std::int64_t max_ticks = 1 << 23;  ///< Of all runs together.

    /// Gets a recording ready in its game.
    using PlaybackMaker = std::function<Result<Playback>(Recording)>;
    /// Gives the tuning to re-run with, from the one that an attempt was recorded with. If that has
    /// other moves of a game's own, the recorded ones stay.
    using Retune = std::function<Result<Tuning>(const Tuning& recorded)>;

    /// Its level is the one that most of the runs have. Without `play`, the stock game plays its
    /// own recordings and a `Stage` all others.
    explicit Playtest(std::vector<PlaytestRun> runs, PlaybackMaker play = {});
    Playtest(Playtest&& other) noexcept;
    Playtest& operator=(Playtest&& other) noexcept;
    ~Playtest();

    /// Simulates about so many ticks: first of the runs, then of any re-run. True if none are left.
    bool work(Ticks ticks);
    void finish();
    /// The share of the runs' ticks that have been played. Sites are known once it is 1.
    double progress() const;

    /// Has `work` re-run every attempt, beginning with that site's. A site that is under way is
    /// finished first, so that a slider which moves in every frame still gets answers.
    void retune(Retune tuning, std::size_t first_site = 0);
    /// Why the last re-run stopped, if a game refused its tuning. No site then has `made_now`.
    const Result<>& retune_outcome() const;

    const Atlas& atlas() const;
    /// The game of the first run, as it began. Null until a run has been played.
    const AnyGame* game() const;
    std::span<const RunSummary> runs() const;
    /// Each names a run that is of another level, cannot be played or does not verify.
    const Warnings& left_out() const;
    /// Of all runs, or of one variant's.
    RunTally tally(std::optional<std::size_t> variant = {}) const;
    /// The largest first.
    std::span<const DeathSite> deaths() const;
    /// The deadliest first, and then the most often missed.
    std::span<const JumpSite> jumps() const;

private:
    class Work;
    std::unique_ptr<Work> work_;
};

}  // namespace hangtime
