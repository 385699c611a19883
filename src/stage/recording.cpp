#include <algorithm>
#include <cstdlib>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/recording.hpp>

#include "stage/state_fields.hpp"

namespace hangtime {
namespace {

constexpr Ticks max_start_tick = 1 << 29;

template <class Change>
bool in_order(const std::vector<Change>& changes, Ticks first, Ticks last) {
    return std::all_of(changes.begin(), changes.end(), [&](const Change& change) {
        return std::exchange(first, change.tick) <= change.tick && change.tick <= last;
    });
}

bool is_possible(const Input& input) {
    return (input.held | input.pressed | input.released).bits() >> button_count == 0 &&
           std::abs(input.stick_x) <= Input::stick_steps &&
           std::abs(input.stick_y) <= Input::stick_steps;
}

Result<> validate_states(const Recording& recording) {
    std::vector<StateChange> start;
    detail::list_fields(recording.start, start);
    StageState state = recording.start;
    const auto illegal = [&](const StateChange& change) {
        return detail::set_field(state, change) == detail::FieldSet::illegal;
    };
    if (std::any_of(start.begin(), start.end(), illegal))
        return Problem{"the starting state has a value that is out of range"};
    for (const StateChange& change : recording.state_changes) {
        if (!illegal(change)) continue;
        return Problem{"the state was given a value that is out of range before tick " +
                       std::to_string(change.tick)};
    }
    return {};
}

}  // namespace

int Recording::bytes_of_hash(std::size_t index) const {
    return (index + 1) % whole_hash_period == 0 || index + 1 == hashes.size() ? 8 : hash_bytes;
}

std::span<const Input> Recording::inputs_at(Ticks tick) const {
    HANGTIME_ASSERT(tick > start.tick && tick <= last_tick());
    const std::size_t players = start.players.size();
    return std::span{inputs}.subspan(static_cast<std::size_t>(tick - start.tick - 1) * players,
                                     players);
}

Result<> validate(const Recording& recording) {
    const StageState& start = recording.start;
    if (!recording.level || start.players.empty())
        return Problem{"a recording needs a level and a player"};
    if (recording.tick_rate < min_tick_rate || recording.tick_rate > max_tick_rate)
        return Problem{"the tick rate is out of range"};
    if (start.tick < 0 || start.tick > max_start_tick ||
        recording.hashes.size() > Recording::max_ticks) {
        return Problem{"a recording must start by tick " + std::to_string(max_start_tick) +
                       " and last at most " + std::to_string(Recording::max_ticks) + " ticks"};
    }
    if (recording.inputs.size() != recording.hashes.size() * start.players.size() ||
        recording.hash_bytes < 1 || recording.hash_bytes > 8)
        return Problem{"each tick needs a hash, and an input for each player"};
    if (!std::all_of(recording.inputs.begin(), recording.inputs.end(), is_possible))
        return Problem{"an input has an unknown button, or a stick past its end"};
    const Ticks last = recording.last_tick();
    if (!in_order(recording.tuning, start.tick, last) ||
        !in_order(recording.state_changes, start.tick + 1, last) ||
        !in_order(recording.tile_edits, start.tick + 1, last))
        return Problem{"a change is out of order, or outside the recorded ticks"};
    return validate_states(recording);
}

}  // namespace hangtime
