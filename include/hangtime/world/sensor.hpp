#pragma once

#include <cstdint>

#include <hangtime/base/box.hpp>
#include <hangtime/base/fixed_list.hpp>

namespace hangtime {

enum class SensorKind : std::uint8_t { none, custom, hazard, ladder, goal };

/// An area that notices a body without blocking it.
struct Sensor {
    std::uint32_t id = 0;  ///< Stable, and not 0.
    SensorKind kind = SensorKind::custom;
    Box bounds{};
};

/// The sensors that a box overlaps. Of more than 32 it keeps at least one of each kind, and then as
/// many custom ones as it can; `dropped()` counts the rest.
class SensorList : public FixedList<Sensor, 32> {
public:
    SensorList() {}  // NOLINT(modernize-use-equals-default): as in FixedList

    /// Returns false if this sensor is the one that was dropped.
    bool push(const Sensor& sensor) { return full() ? displace(sensor) : FixedList::push(sensor); }

private:
    bool displace(const Sensor& sensor);
};

}  // namespace hangtime
