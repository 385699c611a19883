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

/// The sensors that a box overlaps, up to 32.
using SensorList = FixedList<Sensor, 32>;

}  // namespace hangtime
