#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace demo {

enum class Work : std::uint8_t {
    simulation,  ///< The rest of a tick: the game's rules, the timeline, the recording, effects.
    physics,     ///< Moving and colliding bodies, in the library's stage or in Box2D.
    animation,   ///< The hero's state machine and its skeleton's pose.
    drawing,     ///< Laying out polygons and handing them to the renderer, but not vsync's wait.
    panels,
};
inline constexpr std::array work_names{"Simulation", "Physics", "Animation", "Drawing", "Panels"};

/// Seconds, by `Work`.
using WorkTimes = std::array<double, work_names.size()>;

/// Charges the time until its scope ends to one kind of work. An inner one pauses the outer, so
/// nothing counts twice.
class ScopedTimer {
public:
    explicit ScopedTimer(Work work);
    ScopedTimer(const ScopedTimer&) = delete;
    ScopedTimer& operator=(const ScopedTimer&) = delete;
    ~ScopedTimer();

private:
    std::optional<Work> outer_;
};

/// All that this thread has been charged since it began.
const WorkTimes& work_so_far();

/// The most memory that the program has held so far; 0 where the system does not say.
std::size_t peak_memory_kib();

}  // namespace demo
