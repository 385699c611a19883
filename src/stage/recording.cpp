// A recording as data, and its validation.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>

#include <hangtime/base/result.hpp>
#include <hangtime/stage/recording.hpp>

#include "stage/recording_parts.hpp"
#include "stage/version_1.hpp"

namespace hangtime {
namespace {

constexpr Ticks max_start_tick = 1 << 29;

template <class Change>
bool in_order(const std::vector<Change>& changes, Ticks first, Ticks last) {
    return std::all_of(changes.begin(), changes.end(), [&](const Change& change) {
        return std::exchange(first, change.tick) <= change.tick && change.tick <= last;
    });
}

bool is_valid(const Input& input) {
    return (input.held | input.pressed | input.released).bits() >> button_count == 0 &&
           std::abs(input.stick_x) <= Input::stick_steps &&
           std::abs(input.stick_y) <= Input::stick_steps;
}

/// The state of a game's own moves is checked by `Playback`, which has them.
Result<> validate_stage_states(const Recording& recording) {
    static const StateTable table = StateTable::of<StageState>();
    StageState state = recorded::blank_state(recording);
    const auto assign = [&](std::span<const FieldValue> values) {
        return recording.format == 1 ? version_1::assign(state, values)
                                     : table.assign(&state, values);
    };
    if (!assign(recording.start) || state.players.size() != recording.players)
        return Problem{"the starting state has a value that is out of range"};
    Ticks checked = recording.first_tick;
    for (const StateChange& change : recording.state_changes) {
        if (std::exchange(checked, change.tick) == change.tick) continue;
        if (assign(recorded::values_at(recording, change.tick))) continue;
        return Problem{"the state was given a value that is out of range before tick " +
                       std::to_string(change.tick)};
    }
    return {};
}

Result<> validate_sizes(const Recording& recording) {
    const bool of_stage = recording.game.empty();
    if (recording.players == 0 || (of_stage && !recording.level))
        return Problem{"a recording needs a level and a player"};
    if (recording.players > (of_stage ? StageState::max_players : Recording::max_players))
        return Problem{"there are too many players"};
    if (recording.format != Recording::present_format && (recording.format != 1 || !of_stage))
        return Problem{"the format is unknown"};
    if (recording.tick_rate < min_tick_rate || recording.tick_rate > max_tick_rate)
        return Problem{"the tick rate is out of range"};
    if (recording.first_tick < 0 || recording.first_tick > max_start_tick ||
        recording.hashes.size() > Recording::max_ticks) {
        return Problem{"a recording must start by tick " + std::to_string(max_start_tick) +
                       " and last at most " + std::to_string(Recording::max_ticks) + " ticks"};
    }
    if (recording.inputs.size() != recording.hashes.size() * recording.players ||
        recording.hash_bytes < 0 || recording.hash_bytes > 8)
        return Problem{"each tick needs a hash, and an input for each player"};
    if (recording.fingerprint_period < 1 || recording.fingerprint_period > Recording::max_ticks)
        return Problem{"the period of its fingerprints is out of range"};
    return {};
}

}  // namespace

int Recording::bytes_of_hash(std::size_t index) const {
    return (index + 1) % whole_hash_period == 0 || index + 1 == hashes.size() ? 8 : hash_bytes;
}

std::span<const Input> Recording::inputs_at(Ticks tick) const {
    HANGTIME_ASSERT(tick > first_tick && tick <= last_tick());
    return std::span{inputs}.subspan(static_cast<std::size_t>(tick - first_tick - 1) * players,
                                     players);
}

/// Each pass joins the periods in pairs, and keeps the later fingerprint of a field.
void Recording::thin_fingerprints(std::size_t most) {
    std::unordered_map<std::uint32_t, std::size_t> place;
    for (; fingerprints.size() > most && fingerprint_period < ticks(); fingerprint_period *= 2) {
        std::vector<std::uint32_t> joined;
        std::size_t periods = 0;
        std::size_t pair_start = 0;
        place.clear();
        for (const std::uint32_t print : fingerprints) {
            if (print == 0) {
                if (++periods % 2 != 0) continue;
                joined.push_back(0);
                pair_start = joined.size();
                continue;
            }
            std::size_t& end = place[recorded::field_of(print)];
            if (end <= pair_start) end = (joined.emplace_back(), joined.size());
            joined[end - 1] = print;
        }
        fingerprints = std::move(joined);
    }
}

Result<> validate(const Recording& recording) {
    if (Result<> sizes = validate_sizes(recording); !sizes) return sizes;
    if (!std::all_of(recording.inputs.begin(), recording.inputs.end(), is_valid))
        return Problem{"an input has an unknown button, or a stick value outside -1 to 1"};
    const Ticks first = recording.first_tick;
    const Ticks last = recording.last_tick();
    if (!in_order(recording.tuning, first, last) ||
        !in_order(recording.state_changes, first + 1, last) ||
        !in_order(recording.tile_edits, first + 1, last))
        return Problem{"a change is out of order, or outside the recorded ticks"};
    if (recording.atlas && (recording.game.empty() || !recording.level || recording.stage_view))
        return Problem{"a recording of a world needs a game and a level, and has no stage view"};
    if (recording.game.empty()) return validate_stage_states(recording);
    const Recording* view = recording.stage_view.get();
    if (view == nullptr) return {};
    if (!view->game.empty() || view->first_tick != first || view->inputs != recording.inputs ||
        view->players != recording.players)
        return Problem{"its stage view is of other play"};
    return validate(*view);
}

namespace recorded {

std::vector<FieldValue> values_at(const Recording& recording, Ticks tick) {
    std::vector<FieldValue> values;
    for (const StateChange& change : changes_at(recording.state_changes, tick))
        values.push_back({change.field, change.bits});
    return values;
}

StageState blank_state(const Recording& recording) {
    StageState state{.tick = recording.first_tick};
    state.players.resize(recording.players);
    return state;
}

std::vector<TuningChange> every_key(Tuning tuning, Ticks tick) {
    const ParamTable table = params_of(tuning);
    std::vector<TuningChange> keys;
    for (const Param& param : table.params()) keys.push_back({tick, param.key, param.get()});
    return keys;
}

}  // namespace recorded
}  // namespace hangtime
