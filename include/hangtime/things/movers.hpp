#pragma once

// Platforms and hazards on paths, on clocks that can stop. They need no `Stage`.

#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/things/gates.hpp>

namespace hangtime {

struct MoverClock {
    double seconds = 0;    ///< Along its path. Unless it spins, whole laps are taken off.
    bool running = false;  ///< Whether it ran in the last tick.
};

HANGTIME_API void describe(StateTable& table, MoverClock& clock);

/// A level's movers. It never changes: the state is `clock_count()` of `MoverClock`.
/// Those with the same flag and period share one, as theirs would always read the same.
class HANGTIME_API Movers {
public:
    /// Their surfaces have this id plus their index.
    static constexpr std::uint32_t first_id = 0x5800'0000;

    Movers() = default;
    explicit Movers(std::span<const Mover> movers);

    std::size_t size() const { return tracks_.size(); }
    const Platform& platform(std::size_t mover) const;
    std::size_t clock_count() const { return timings_.size(); }
    /// The index of a mover's clock.
    std::size_t clock_of(std::size_t mover) const;

    /// Runs for one tick the clocks of those whose flag is set, or that have none.
    void advance(std::span<MoverClock> clocks, const FlagState& flags, int tick_rate) const;
    /// Puts those that make only one trip back at its start.
    void recall(std::span<MoverClock> clocks) const;
    /// What a clock read `alpha` of the way through the last tick, for `Platform::place`.
    static double seconds_at(const MoverClock& clock, double alpha, int tick_rate);

    /// Whether a hazard met a box as both moved in the last tick, the box by `path` to where it is.
    bool hurts(std::span<const MoverClock> clocks, int tick_rate, const Box& box, Vec2 path,
               Layers mask = all_layers) const;

    /// Answer as a `World` does, for those that are no hazard.
    void gather(std::span<const MoverClock> clocks, int tick_rate, const Box& area,
                SurfaceList& surfaces) const;
    bool solid_at(std::span<const MoverClock> clocks, Vec2 point, Layers mask) const;
    bool surely_empty(const Box& area) const;

private:
    struct Track {
        Platform platform;
        std::size_t clock;
        bool hazard;
    };
    /// All that decides what a clock reads.
    struct Timing {
        FlagId flag;
        double period;  ///< Infinite for one that spins, and so never starts again.
        bool repeats;
    };

    std::vector<Track> tracks_;
    std::vector<Timing> timings_;
    BoxIndex index_;  ///< Of all that each ever covers.
};

}  // namespace hangtime
