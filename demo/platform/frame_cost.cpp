#include "platform/frame_cost.hpp"

#include <chrono>
#include <utility>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace demo {
namespace {

struct WorkLedger {
    WorkTimes charged{};
    std::optional<Work> present;
    std::chrono::steady_clock::time_point since;

    /// Returns the work that it was on.
    std::optional<Work> turn_to(std::optional<Work> next) {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> spent = now - std::exchange(since, now);
        if (present) charged[static_cast<std::size_t>(*present)] += spent.count();
        return std::exchange(present, next);
    }
};

WorkLedger& work_ledger() {
    thread_local WorkLedger ledger;
    return ledger;
}

}  // namespace

Timed::Timed(Work work) : outer_{work_ledger().turn_to(work)} {}

Timed::~Timed() {
    work_ledger().turn_to(outer_);
}

const WorkTimes& work_so_far() {
    return work_ledger().charged;
}

std::size_t peak_memory_kib() {
#if __has_include(<sys/resource.h>)
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;  // it counts bytes
#endif
    return static_cast<std::size_t>(usage.ru_maxrss);
#else
    return 0;
#endif
}

}  // namespace demo
