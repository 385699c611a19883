#include "view/scenery.hpp"

#include <array>

#include "view/palette.hpp"

namespace demo {

const Scenery& scenery_of(Theme theme) {
    using Sky = Scenery::Sky;
    using Growth = Scenery::Growth;
    constexpr auto hex = [](std::uint32_t rgb) { return hangtime::Color::from_hex(rgb); };
    // In the order of `Theme`: meadow, dusk, hills, cave, night. A row each for sky, hills, ground.
    // clang-format off
    static constexpr std::array all{
        Scenery{Sky::sun, Growth::pines,
                palette::sky_high, palette::sky_low, palette::sun, palette::paper,
                palette::mountains, palette::far_hills, palette::near_hills,
                palette::rock, hex(0x2b334f), palette::rock_fleck, palette::grass, palette::grass_lit, palette::paper},
        Scenery{Sky::sunset, Growth::pines,
                hex(0x8f7fc0), hex(0xffcf9e), hex(0xfff2c4), hex(0xffdcc8),
                hex(0xcf9fb0), hex(0xab86ad), hex(0x8a6fa3),
                hex(0x3b2d52), hex(0x312546), hex(0x51406b), hex(0x5fa391), hex(0xc4ebb4), hex(0xffd9e6)},
        Scenery{Sky::sun, Growth::orchard,
                hex(0x8cc8ee), hex(0xeef8f2), hex(0xfff1b8), palette::paper,
                hex(0xbfd0e8), hex(0xcfd9a4), hex(0xadc483),
                hex(0x57423f), hex(0x4a3737), hex(0x6e5550), hex(0x84b840), hex(0xe2f28c), hex(0xa9c8ff)},
        Scenery{Sky::roof, Growth::crystals,
                hex(0x3a6f7d), hex(0x5b9c9c), hex(0xa8f5e0), hex(0x437c87),
                hex(0x417a85), hex(0x356674), hex(0x2b5364),
                hex(0x1a2236), hex(0x141a2b), hex(0x2d3b55), hex(0x35a08c), hex(0xa8f5d0), hex(0xd6b4ff)},
        Scenery{Sky::stars, Growth::pines,
                hex(0x252c63), hex(0x6f78b8), hex(0xfff6d6), hex(0x7c84c0),
                hex(0x505b9e), hex(0x424d8c), hex(0x353f78),
                hex(0x191d3a), hex(0x13162e), hex(0x2b3259), hex(0x4f8fb0), hex(0xc4f0f5), hex(0xfff0a8)},
    };
    // clang-format on
    return all.at(static_cast<std::size_t>(theme));
}

}  // namespace demo
