#pragma once

// What a recording's validation, the recorder and playback share.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/base/hash.hpp>
#include <hangtime/stage/recording.hpp>

namespace hangtime::recorded {

/// The next of `Recording::hashes`; the first follows 0.
inline std::uint64_t running_hash(std::uint64_t previous, std::uint64_t of_state) {
    // The last round brings the high bits down to the low bytes, which are the ones a file keeps.
    return Hasher{}.add(previous, of_state, 0).value();
}

/// Never 0.
inline std::uint32_t fingerprint(const FieldValue& field) {
    const std::uint64_t id = field.id >> 32 | std::uint64_t{1} << 31;
    return static_cast<std::uint32_t>((id & 0xFFFFFF00) | Hasher{}.add(field.bits).value() >> 56);
}

inline std::uint32_t field_of(std::uint32_t print) {
    return print >> 8;
}

template <class Change>
std::span<const Change> changes_at(const std::vector<Change>& changes, Ticks tick) {
    const auto first = std::partition_point(changes.begin(), changes.end(),
                                            [&](const Change& old) { return old.tick < tick; });
    const auto last =
        std::find_if(first, changes.end(), [&](const Change& later) { return later.tick > tick; });
    return {changes.data() + (first - changes.begin()), static_cast<std::size_t>(last - first)};
}

/// The changes of state just before this tick.
std::vector<FieldValue> values_at(const Recording& recording, Ticks tick);
/// A `Stage`'s state, with the tick and the players that format 1 keeps apart from its fields.
StageState blank_state(const Recording& recording);
std::vector<TuningChange> every_key(Tuning tuning, Ticks tick);

}  // namespace hangtime::recorded
