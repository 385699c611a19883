#pragma once

// Flags, and the switches, doors and crumbling blocks of a level. They need no `Stage`.

#include <cstdint>
#include <utility>
#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/things/things.hpp>
#include <hangtime/world/box_index.hpp>

namespace hangtime {

struct TimedFlag {
    FlagId flag{};
    Ticks left = 0;  ///< Further ticks for which it is set.
};

/// The flags that are set. It names no level, so it lasts from room to room and through edits.
struct HANGTIME_API FlagState {
    ReservedList<FlagId> lasting{};   ///< In order.
    ReservedList<TimedFlag> timed{};  ///< In order, and none of them lasting.

    bool has(FlagId flag) const;
    /// Null unless the flag is set for a time.
    const TimedFlag* timer(FlagId flag) const;

    /// Sets it for good. Returns whether it was clear. `FlagId::none` is never set.
    bool set(FlagId flag);
    /// The same for at least this many further ticks.
    bool set_for(FlagId flag, Ticks ticks);
    void clear(FlagId flag);
};

enum class CrumblePhase : std::uint8_t { whole, shaking, gone };

/// A block that is not whole.
struct CrumbleTimer {
    std::uint32_t index = 0;
    Ticks left = 0;  ///< Until its next phase.
    bool gone = false;
    bool occupied = false;  ///< A body was in its place in the last tick.
};

namespace detail {

/// An open door with a body in it, which cannot close yet.
struct Doorway {
    std::uint32_t index = 0;
    bool occupied = false;  ///< Once it is not, the door is let go on the next tick.
};

}  // namespace detail

/// What changes about one level's doors and blocks. Both lists are in order of index.
struct GateState {
    ReservedList<CrumbleTimer> crumbles{};
    ReservedList<detail::Doorway> doorways{};
};

HANGTIME_API void describe(StateTable& table, FlagState& flags);
HANGTIME_API void describe(StateTable& table, GateState& state);

/// For drawing a block.
struct CrumbleStatus {
    CrumblePhase phase = CrumblePhase::whole;
    double progress = 0;  ///< Through that phase, from 0 to 1. It is 0 if the phase has no end.
};

/// A level's switches, doors and crumbling blocks. It never changes, and a query costs by what is
/// near. In each tick: `advance`; move the bodies among what `gather` gives; `occupy` for every
/// body; and only then `press` and `raise`. Events are copies of `like`, filled in.
class HANGTIME_API Gates {
public:
    /// Their surfaces have these ids plus their index.
    static constexpr std::uint32_t first_door_id = 0x4800'0000;
    static constexpr std::uint32_t first_crumble_id = 0x5000'0000;

    Gates() = default;
    explicit Gates(const Things& things);

    /// Makes room, so that no tick allocates.
    void reserve(GateState& state, FlagState& flags) const;
    /// Checks a state that comes from a file.
    Result<> validate(const GateState& state, const FlagState& flags) const;

    /// Runs the timers of flags and blocks for one tick.
    void advance(GateState& state, FlagState& flags, int tick_rate, EventRecord like,
                 Events& events) const;
    /// For a body that has just moved by `path`: keeps the open doors and fallen blocks that it is
    /// in from closing on it, and starts the blocks that it stands on.
    void occupy(GateState& state, const FlagState& flags, const Body& body, Vec2 path,
                int tick_rate) const;
    /// Starts a block, if it is whole.
    void shake(GateState& state, std::uint32_t crumble, int tick_rate) const;
    /// Presses every switch that a box touched as it moved by `path` to where it is.
    void press(FlagState& flags, const Box& box, Vec2 path, int tick_rate, EventRecord like,
               Events& events) const;
    /// Sets a flag for good, as a key does.
    void raise(FlagState& flags, FlagId flag, EventRecord like, Events& events) const;

    bool door_open(const GateState& state, const FlagState& flags, std::size_t door) const;
    CrumbleStatus crumble_status(const GateState& state, std::size_t crumble, int tick_rate) const;

    /// Answer as a `World` does, for the closed doors and the blocks that stand. They are on
    /// layer 1.
    void gather(const GateState& state, const FlagState& flags, const Box& area,
                SurfaceList& surfaces) const;
    bool solid_at(const GateState& state, const FlagState& flags, Vec2 point, Layers mask) const;
    bool surely_empty(const GateState& state, const FlagState& flags, const Box& area) const;

private:
    template <class Visit>
    void each_solid(const GateState& state, const FlagState& flags, const Box& area,
                    const Visit& visit) const;
    void report(Event type, FlagId flag, EventRecord like, Events& events) const;

    std::vector<Switch> switches_;
    std::vector<Door> doors_;
    std::vector<Crumble> crumbles_;
    std::vector<std::pair<FlagId, std::uint32_t>> names_;  ///< Indices in `Things::flags`, by flag.
    std::size_t settable_flags_ = 0;
    BoxIndex switch_index_;
    BoxIndex solid_index_;  ///< The doors, then the blocks.
};

}  // namespace hangtime
