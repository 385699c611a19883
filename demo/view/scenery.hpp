#pragma once

#include <cstdint>

#include <hangtime/base/color.hpp>

namespace demo {

enum class Theme : std::uint8_t;

/// The papers that one theme is cut from. In each, the ground is darker than all that is behind it
/// and its top is the brightest line, so what can be stood on reads at a glance.
struct Scenery {
    enum class Sky : std::uint8_t { sun, sunset, stars, roof };
    enum class Growth : std::uint8_t { pines, orchard, crystals };

    Sky sky;
    Growth growth;
    hangtime::Color sky_high, sky_low, light, cloud;
    hangtime::Color mountains, far_hills, near_hills;
    hangtime::Color rock, deep_rock, fleck, turf, turf_lit, bloom;
};

const Scenery& scenery_of(Theme theme);

}  // namespace demo
