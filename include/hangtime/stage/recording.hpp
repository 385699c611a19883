#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <hangtime/stage/edited_level.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// Goes up with any change to the library after which the same inputs could give other hashes.
inline constexpr std::uint32_t simulation_version = 2;

/// The value that a key of the tuning has from some tick on.
struct TuningChange {
    Ticks tick = 0;
    std::string key{};
    double value = 0;

    friend bool operator==(const TuningChange&, const TuningChange&) = default;
};

/// A number in the state that the game set just before some tick, as when it dealt a hit.
struct StateChange {
    Ticks tick = 0;
    std::uint64_t field = 0;  ///< Stays the same when fields are appended to the state.
    std::uint64_t bits = 0;

    friend bool operator==(const StateChange&, const StateChange&) = default;
};

/// All that is needed to play a stretch of ticks again. `Recorder` makes one and `Playback` plays
/// it. Each list of changes is in order of tick.
struct Recording {
    static constexpr Ticks max_ticks = 1 << 22;
    static constexpr std::size_t whole_hash_period = 256;

    std::uint32_t simulation = simulation_version;
    int tick_rate = 60;
    std::shared_ptr<const Level> level{};  ///< As it was at the start.
    StageState start{};
    std::vector<std::string> moves{};  ///< The names of the game's own moves, in order.
    /// Every key, stamped `start.tick`, and then each slider change.
    std::vector<TuningChange> tuning{};
    std::vector<Input> inputs{};  ///< For each tick, one for each player.
    std::vector<StateChange> state_changes{};
    std::vector<TileEdit> tile_edits{};
    /// For each tick, a hash of the states after it and after all the ticks before it.
    std::vector<std::uint64_t> hashes{};
    /// A file keeps the last hash whole, and one in each period; of the rest, so many low bytes.
    int hash_bytes = 8;

    Ticks ticks() const { return static_cast<Ticks>(hashes.size()); }
    Ticks last_tick() const { return start.tick + ticks(); }
    /// How many low bytes of `hashes[index]` count.
    int bytes_of_hash(std::size_t index) const;
    /// For a tick from `start.tick + 1` to `last_tick()`.
    std::span<const Input> inputs_at(Ticks tick) const;
};

/// Whether its parts agree, and its states and inputs are ones that a tick can safely be given.
Result<> validate(const Recording& recording);

}  // namespace hangtime
