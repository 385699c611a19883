#include "sim/profiler.hpp"

#include <chrono>
#include <utility>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace demo {
namespace {

struct Profile {
    WorkTimes charged{};
    std::optional<Work> present;
    std::chrono::steady_clock::time_point since;

    /// Returns the work that it was on.
    std::optional<Work> switch_to(std::optional<Work> next) {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> spent = now - std::exchange(since, now);
        if (present) charged[static_cast<std::size_t>(*present)] += spent.count();
        return std::exchange(present, next);
    }
};

Profile& thread_profile() {
    thread_local Profile profile;
    return profile;
}

}  // namespace

ScopedTimer::ScopedTimer(Work work) : outer_{thread_profile().switch_to(work)} {}

ScopedTimer::~ScopedTimer() {
    thread_profile().switch_to(outer_);
}

const WorkTimes& work_so_far() {
    return thread_profile().charged;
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
