#pragma once

// Cutting a run into flights, and flying one again. Points are in world coordinates.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/analysis/playtest.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime::playtest {

/// The first player after a tick.
struct Sighting {
    std::size_t room = 0;
    Vec2 feet{};
    bool alive = true;
    bool footing = false;  ///< On the ground, holding on, or in water.
    bool arrived = false;  ///< At the goal, or through a portal.
};

/// A flight before it is judged.
struct Trace {
    enum class End : std::uint8_t { none, footing, arrival, death };

    End end = End::none;
    std::vector<Vec2> path{};

    friend bool operator==(const Trace&, const Trace&) = default;
};

/// The floor that can be walked on from a take-off, as far as the flight went.
struct Runway {
    static constexpr double step = 0.25;  ///< Tiles.

    Vec2 start{};
    int direction = 1;
    double up = 1;
    std::vector<double> heights{};  ///< One for each step.
    bool ends = false;              ///< In a wall, a drop or a hazard.

    Vec2 last() const;
    bool holds(Vec2 feet) const;
};

/// What a flight is re-run from.
struct Launch {
    std::shared_ptr<const AnyGame> game;
    AnyState state;
    Ticks tick = 0;  ///< That of the state.
};

struct RecordedFlight {
    std::size_t run = 0;
    std::size_t room = 0;
    Vec2 take_off{};
    Ticks first_in_air = 0;
    Ticks last = 0;
    bool pressed = false;  ///< Whether jump was, or it was only a fall.
    Trace trace{};
    Runway runway{};
    std::optional<Launch> launch{};  ///< Empty if it cannot be re-run.
};

/// Takes the recorded inputs up to the flight's recorded end, and then holds the last.
Trace fly_again(const RecordedFlight& flight, const AnyGame& game, const Recording& recording);

struct Death {
    std::size_t room = 0;
    Vec2 feet{};
    Vec2 mark{};  ///< As in `DeathSite`.
};

/// Plays one run, and notes its flights and deaths.
class RunReader {
public:
    /// It keeps launches while they fit in `launch_bytes`.
    RunReader(std::shared_ptr<const PlaytestRun> run, Playback playback, std::size_t launch_bytes);

    bool done() const { return done_; }
    /// Fails if the tick is not the recorded one.
    Result<> step();

    RunSummary summary;
    std::vector<RecordedFlight> flights;
    std::vector<Death> deaths;
    std::shared_ptr<const AnyGame> first_game;
    std::size_t launch_bytes_left;

private:
    Result<> follow_game();
    Result<> step_stand_in();
    void observe(const void* state, Ticks tick);
    void keep_footing(const void* state, Ticks tick);
    void take_off(Ticks tick);
    void end_flight(Ticks tick);
    void finish();

    Playback playback_;
    /// It is another game's stage view, whose events are not that game's.
    bool viewed_;
    /// Plays the things of a view's level around the view's players, so that re-runs have them.
    std::optional<Adventure> stand_in_;
    AdventureState stand_in_state_;
    std::shared_ptr<const AnyGame> game_;
    std::shared_ptr<const void> rules_;
    Events events_;  ///< Of the tick whose outcome is seen next.
    std::optional<Sighting> last_;
    Vec2 origin_;                 ///< Of the room that it was in.
    std::optional<Vec2> bottom_;  ///< Where it fell out of the room, while it is below.
    AnyState seen_;

    /// The latest ticks with a footing, as a ring.
    struct Footing {
        Launch launch;
        Vec2 feet;
    };
    std::vector<Footing> run_up_;
    std::size_t run_up_ticks_ = 0;
    std::optional<RecordedFlight> flight_;
    const AnyGame* last_launched_ = nullptr;
    bool done_ = false;
};

}  // namespace hangtime::playtest
