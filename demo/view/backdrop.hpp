#pragma once

#include <cstdint>
#include <optional>

#include <hangtime/base/color.hpp>

#include "sim/place.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The colours of one theme. In each, the ground is darker than all that is behind it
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

/// Sky, clouds and three ranges of hills, each sliding at its own share of the camera's motion.
/// The canvas has its origin in the middle of the view.
void draw_backdrop(const Canvas& view, const Scenery& scenery, Vec2 camera, double seconds);

/// The scenery of the room in play, which fades from one theme to the next.
class SceneryFade {
public:
    /// Moves on by a frame. The first theme is there at once.
    void advance(Theme theme, double seconds);
    /// With the colours of the moment.
    const Scenery& scenery() const { return now_; }
    void draw_backdrop(const Canvas& view, Vec2 camera, double seconds) const;

private:
    std::optional<Theme> theme_;
    Scenery from_{};
    Scenery now_{};
    double share_ = 1;  ///< Of the way from `from_` to the theme.
};

}  // namespace demo
