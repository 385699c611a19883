#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/box2d/physics_level.hpp>

#include "sim/place.hpp"
#include "sim/simulation.hpp"

namespace demo {

/// A place that comes with the demo. To add one, write its functions and list it in rooms.cpp.
struct Room {
    const char* name;  ///< For `--room` and the chooser.
    hangtime::Result<hangtime::Level> (*make_level)();
    AddBodies add_bodies = nullptr;
    Course (*make_course)() = nullptr;
    MakeProp make_prop = nullptr;
};

/// The library's preset, with the strike on.
hangtime::Result<> apply_demo_preset(hangtime::Tuning& tuning, std::string_view name);

/// The first is the default.
std::span<const Room> rooms();

}  // namespace demo
