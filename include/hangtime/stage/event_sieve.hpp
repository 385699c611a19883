#pragma once

#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/time/ticks.hpp>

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

namespace detail {

/// `Rollback`'s record of which events have been reported, while their ticks may be run again.
class EventSieve {
public:
    EventSieve(Ticks window, Ticks slack);

    void clear_report();
    /// That tick and all later ones are about to be run again.
    void rewind(Ticks tick);
    void add(Ticks tick, const Events& events);
    void confirm(Ticks tick, const Events& events);

    const RollbackEvents& report() const { return report_; }

private:
    struct Shown {
        EventRecord event{};
        Ticks tick = 0;       ///< When it happened in the last run that had it.
        bool happens = true;  ///< Whether the latest run has it.
    };

    Ticks slack_;
    std::vector<Shown> shown_;
    RollbackEvents report_;
};

}  // namespace detail
}  // namespace hangtime
