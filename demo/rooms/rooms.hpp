#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/box2d/physics_level.hpp>

#include "rooms/course.hpp"
#include "rooms/prop.hpp"

namespace demo {

struct Art;

/// Adds bodies and joints to a level's copy in Box2D.
using Furnish = void (*)(hangtime::box2d::PhysicsLevel& level);

/// The landscape and the light that a place is drawn in.
enum class Theme : std::uint8_t { meadow, dusk, hills, cave, night };

/// A level that is ready to play.
struct Place {
    std::string name;  ///< For `--room`, and for its best run.
    std::shared_ptr<const hangtime::Level> level{};
    Furnish furnish = nullptr;  ///< With one, the level is played in Box2D.
    Course course{};
    std::shared_ptr<const Art> art{};  ///< Null unless it has pictures of its own.
    MakeProp make_prop = nullptr;
    std::string title{};  ///< For the player. Empty unless the level was made for the game.
    Theme theme = Theme::meadow;
    int number = 0;                ///< In the campaign, from 1. It is 0 for any other place.
    std::filesystem::path file{};  ///< Of a level in the campaign.
};

/// A place that comes with the demo. To add one, write its functions and list it in rooms.cpp.
struct Room {
    const char* name;  ///< For `--room` and the chooser.
    hangtime::Result<hangtime::Level> (*make_level)();
    Furnish furnish = nullptr;
    Course (*make_course)() = nullptr;
    MakeProp make_prop = nullptr;
};

/// The defaults, with the demo's own moves added, and the strike on for the dummy.
hangtime::Tuning base_tuning();
/// The library's preset, with the strike on.
hangtime::Result<> apply_demo_preset(hangtime::Tuning& tuning, std::string_view name);

/// The first is the default.
std::span<const Room> rooms();

hangtime::Result<hangtime::Level> make_moves_room();
Course make_moves_course();
hangtime::Result<hangtime::Level> make_terrain_room();
hangtime::Result<hangtime::Level> make_physics_room();
void furnish_physics_room(hangtime::box2d::PhysicsLevel& level);

}  // namespace demo
