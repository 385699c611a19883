#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>

#include "analysis/svg/canvas.hpp"

namespace hangtime::svg {

/// What is drawn. A lone level is one room.
struct Scene {
    std::span<const WorldLayout::Room> rooms;
    std::span<const WorldLayout::Passage> portals;
    std::size_t start_room = 0;

    const WorldLayout::Room& start() const { return rooms[start_room]; }
    bool is_world() const { return rooms.size() > 1; }
};

struct SceneOptions {
    double pixels_per_tile = 1;
    bool spawn = true;
    bool plan_only = false;  ///< Leaves the rooms empty.
};

/// Appends a canvas for each kind of terrain and thing that the rooms have, from back to front.
void paint_scene(const Scene& scene, const SceneOptions& options, std::vector<Canvas>& layers);

}  // namespace hangtime::svg
