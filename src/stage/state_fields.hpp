#pragma once

#include <cstdint>
#include <vector>

#include <hangtime/stage/recording.hpp>

/// A stage's state as numbered fields. A field's id is its path, a byte for each step: its place,
/// from 1, in each struct or list that holds it. So appending a field renumbers nothing.
namespace hangtime::detail {

/// Replaces `fields` with all but the tick and the number of players, in a fixed order.
void list_fields(const StageState& state, std::vector<StateChange>& fields);

enum class FieldSet { done, unknown, illegal };
/// Refuses a value that could make a tick overflow or read out of bounds.
FieldSet set_field(StageState& state, const StateChange& change);

/// The next of `Recording::hashes`; the first follows 0.
std::uint64_t running_hash(std::uint64_t previous, const StageState& state);
/// The state without what simulation version 1 lacked, so that it has the hash which that gave.
StageState as_in_version_1(StageState state);

/// Whether `hash` is the recording's at that index, as far as that was kept.
bool matches(const Recording& recording, std::size_t index, std::uint64_t hash);

}  // namespace hangtime::detail
