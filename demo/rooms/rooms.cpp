#include "rooms/rooms.hpp"

#include <array>

#include <hangtime/character/tuning.hpp>
#include <hangtime/io/level_file.hpp>

#include "examples/glide.hpp"
#include "platform/assets.hpp"
#include "rooms/ball_room.hpp"
#include "rooms/paper_room.hpp"

namespace demo {

hangtime::Tuning base_tuning() {
    hangtime::Tuning tuning;
    tuning.moves.add<Glide>("glide", {.enabled = false});
    tuning.strike.enabled = true;
    return tuning;
}

hangtime::Result<> apply_demo_preset(hangtime::Tuning& tuning, std::string_view name) {
    hangtime::Result<> applied = apply_preset(tuning, name);
    if (applied) tuning.strike.enabled = true;
    return applied;
}

std::span<const Room> rooms() {
    static const std::array all{
        Room{"playground", [] { return hangtime::load_level(asset("levels/playground.txt")); }},
        Room{"moves", make_moves_room, nullptr, make_moves_course},
        Room{"terrain", make_terrain_room},
        Room{"physics", make_physics_room, furnish_physics_room},
        ball_room(),
        Room{"paper", make_paper_room, nullptr, make_paper_course, make_paper_prop},
    };
    return all;
}

}  // namespace demo
