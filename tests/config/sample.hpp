#pragma once

#include <string>

#include <hangtime/base/params.hpp>

namespace hangtime::sample {

enum class Edge { clamp, wrap };

struct Jump {
    double height = 3;
    double time = 0.4;
    double coyote = 0.1;
    double min_height = 1;
    int air_jumps = 0;
};

struct Hit {
    double trauma = 0.25;
};

struct Impact {
    bool enabled = false;
    Edge edge = Edge::clamp;
    Hit light_hit;
    Hit heavy_hit;
};

/// A game's own parameters, with one of every kind.
struct Feel {
    double scale = 1;
    Jump jump;
    Impact impact;
};

inline void describe(ParamTable& table, Jump& jump) {
    table.add("height", jump.height, {Unit::tiles, {0.1, 100}, {0.5, 8.5}, "100% of the %s rise."});
    table.add("time", jump.time, {Unit::seconds, {0.01, 10}, {0.1, 1}, "Take-off to apex."});
    table.add("coyote", jump.coyote, {Unit::window, {0, 1}, {0, 0.3}, "Grace after a ledge."});
    table.add("min_height", jump.min_height, {Unit::tiles, {0, 100}, {0, 8}, "A tap's rise."});
    table.add("air_jumps", jump.air_jumps, {Unit::none, {0, 10000}, {0, 4}, "Extra jumps."});
    table.derive("gravity", Unit::acceleration,
                 [&jump] { return 2 * jump.height / (jump.time * jump.time); });
    table.require([&jump]() -> Result<> {
        if (jump.min_height <= jump.height) return {};
        return Problem{.message = "must not be above the height", .key = "min_height"};
    });
}

inline void describe(ParamTable& table, Hit& hit) {
    table.add("trauma", hit.trauma, {Unit::none, {0, 1}, {0, 1}, "How hard the view shakes."});
}

inline void describe(ParamTable& table, Impact& impact) {
    table.add("enabled", impact.enabled, "Whether hits show.");
    table.group("light_hit", impact.light_hit);
    table.group("heavy_hit", impact.heavy_hit);
    table.add("edge", impact.edge, {"clamp", "wrap"}, "At the level's edge.");
}

inline void describe(ParamTable& table, Feel& feel) {
    table.group("jump", feel.jump);
    table.group("impact", feel.impact);
    table.add("scale", feel.scale, {Unit::factor, {0, 10}, {0, 2}, "Scales it all."});
}

inline std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit / 256 : unit % 256);
        bytes += static_cast<char>(big_endian ? unit % 256 : unit / 256);
    }
    return bytes;
}

}  // namespace hangtime::sample
