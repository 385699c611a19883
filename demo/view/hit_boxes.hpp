#pragma once

// Outlines of what play tests and never shows: hit boxes, and the camera's zones.

#include "view/camera.hpp"

namespace demo {

/// The bodies, the strike, the hazards and the sensors of the frame's room.
void draw_hit_boxes(const FrameView& frame);

/// `world` is in the world's coordinates.
void draw_camera_zones(const Canvas& world, const CameraZones& zones);

}  // namespace demo
