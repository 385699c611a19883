#include "rooms/rooms.hpp"

#include <array>

#include <hangtime/io/level_file.hpp>

#include "examples/glide.hpp"
#include "platform/assets.hpp"

namespace demo {

hangtime::Tuning base_tuning() {
    hangtime::Tuning tuning;
    tuning.moves.add<Glide>("glide", {.enabled = false});
    return tuning;
}

std::span<const Room> rooms() {
    static constexpr std::array all{
        Room{"playground", [] { return hangtime::load_level(asset("levels/playground.txt")); }},
        Room{"moves", make_moves_room, nullptr, make_moves_course},
        Room{"terrain", make_terrain_room},
        Room{"physics", make_physics_room, furnish_physics_room},
    };
    return all;
}

}  // namespace demo
