#pragma once

#include <span>
#include <vector>

#include "view/backdrop.hpp"
#include "view/camera.hpp"
#include "view/feedback.hpp"
#include "view/ropes.hpp"
#include "view/zones.hpp"

namespace demo {

/// The picture of a room's things, actors apart. It keeps what lags behind play: a door's slide, a
/// block's fall, a rope's sway and the ripples on water.
class ThingsView {
public:
    /// Call it after each tick of live play in this room.
    void react(const TickReport& report, const Game& game, Particles& particles);
    /// Moves on by a frame. The past is shown as it stood, with nothing lagging.
    void advance(const RoomView& room, double seconds, bool live);

    /// What the terrain may overlap: zones, ropes, and movers with their tracks.
    static void draw_behind(const FrameView& frame, const Scenery& scenery, double seconds);
    void draw_fixtures(const FrameView& frame, double seconds) const;
    /// Goes over those who swim in it. It has no surface under water in one of `all`.
    void draw_water(const FrameView& frame, std::span<const RoomView> all, double seconds) const;

private:
    void react(const hangtime::EventRecord& event, const Game& game, Particles& particles);
    void draw_gates(const FrameView& frame, double seconds) const;

    // One for each thing of its kind.
    std::vector<double> doors_open_;     ///< From 0 to 1.
    std::vector<double> switches_down_;  ///< From 0 to 1.
    /// Seconds since it came back; while it is gone, less than 0 by the time since it fell.
    std::vector<double> crumble_clocks_;

    RopeView ropes_;
    std::vector<Ripple> ripples_;
};

}  // namespace demo
