#pragma once

#include <cstddef>
#include <vector>

#include <hangtime/base/events.hpp>

namespace hangtime {

/// The events of one call to `Rollback`. In the end, the fresh less the cancelled are the
/// confirmed.
struct RollbackEvents {
    /// Not reported before: for sound, dust and shake. Those that a correction adds come late.
    std::vector<EventRecord> fresh;
    /// Reported as fresh, and now certain not to have happened.
    std::vector<EventRecord> cancelled;
    /// Certain, in order, and the same on every peer: for scores and the end of a match.
    std::vector<EventRecord> confirmed;
    /// How many more the confirmed ticks had than their `Events` could hold.
    std::size_t dropped = 0;
};

}  // namespace hangtime
