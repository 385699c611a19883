#pragma once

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
};

}  // namespace hangtime
