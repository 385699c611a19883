#include "rooms/rooms.hpp"

#include <array>

#include <hangtime/io/level_file.hpp>

#include "platform/assets.hpp"

namespace demo {

hangtime::Tuning base_tuning() {
    return {};
}

std::span<const Room> rooms() {
    static constexpr std::array all{
        Room{"playground", [] { return hangtime::load_level(asset("levels/playground.txt")); }},
        Room{"terrain", make_terrain_room},
        Room{"physics", make_physics_room, furnish_physics_room},
    };
    return all;
}

}  // namespace demo
