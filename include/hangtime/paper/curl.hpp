#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <hangtime/base/geometry.hpp>

namespace hangtime::paper {

/// The prepared ways for a sheet to look curled. Each is only light and shade, so cuts, collision
/// and scores see the flat sheet. A game with art of its own can use it as an index.
enum class Curl : std::uint8_t { flat, corner, scroll, wave, pleats };

/// For a click. After the last comes `flat`.
HANGTIME_API Curl next_curl(Curl curl);
/// As the enumerator is spelt, and as files have it.
HANGTIME_API std::string_view curl_name(Curl curl);
HANGTIME_API std::optional<Curl> find_curl(std::string_view name);

/// A curl's light, in straight bands over the texture. So a piece keeps its part as it turns.
struct HANGTIME_API CurlShading {
    struct Band {
        double end = 0;    ///< Of `dot(uv, axis)`. It starts where the one before ends, or at 0.
        double light = 0;  ///< The opacity of white over the paper; if negative, of black.
    };

    Vec2 axis{};
    std::span<const Band> bands{};  ///< Past the last, the paper is as it was.

    /// The light at a `Vertex::uv`.
    double light_at(Vec2 uv) const;
};

HANGTIME_API CurlShading curl_shading(Curl curl);

}  // namespace hangtime::paper
