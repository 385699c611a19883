#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/json/document.hpp"
#include "io/ldtk/definitions.hpp"
#include "io/map/map.hpp"

namespace hangtime::map::ldtk {

/// Many tiles and fields can repeat one long name, so a small file could fill memory with copies.
inline constexpr std::size_t max_copied_bytes = std::size_t{256} << 20;

/// How much more of something a level may have.
struct Allowance {
    std::string_view what;
    std::size_t limit;
    std::uint64_t used = 0;
};

/// A level while it is read, kept within the limits. Going past one fails the document.
struct Draft {
    Document& document;
    const Definitions& definitions;
    Map map{};
    Allowance cells{"cells", max_cells};
    Allowance objects{"entities", std::min(max_objects, max_points / 4)};
    Allowance layers{"layers", max_layers};
    Allowance copies{"bytes of fields and different tiles", max_copied_bytes};

    bool spend(Allowance& allowance, std::uint64_t amount) const;
    std::string copy(std::string_view text);
    /// The same point, if it is within `max_pixels`.
    Vec2 in_range(Vec2 pixel) const;
    /// These give the tile a picture, and return its place in `Map::tiles`.
    std::uint32_t add_tile(TileInfo tile, const std::filesystem::path& image, const Box& source);
    std::uint32_t add_tile(TileInfo tile, const TileRect& rect);
    void keep(Layer layer);
};

}  // namespace hangtime::map::ldtk
