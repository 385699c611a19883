#pragma once

#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/stage/rollback_events.hpp>
#include <hangtime/time/ticks.hpp>

namespace hangtime::detail {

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

}  // namespace hangtime::detail
