#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/base/color.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/things/things.hpp>

namespace hangtime {

/// A line over a level, such as a route.
struct OverlayPath {
    std::vector<Vec2> points{};  ///< In tiles.
    Color color = Color::from_hex(0xe8642c);
    std::string legend{};  ///< Its name in the legend; empty for none.
    bool dashed = false;
};

/// A dot with a label, which is always shown.
struct OverlayMark {
    Vec2 place{};  ///< In tiles.
    std::string label{};
    Color color = Color::from_hex(0xe8642c);
};

/// A tinted region, such as all that can be reached. Cells that adjoin are merged.
struct OverlayShade {
    std::vector<Box> cells{};
    Color color = Color::from_hex(0x3fb27f, 0.25);
    std::string legend{};
};

struct LevelSvgOptions {
    std::string title{};
    /// The wanted length of the longer side, in pixels. Tiles stay from 8 to 32 pixels wide, unless
    /// that side would pass 16,000. A page can scale the picture further.
    double size = 1200;
    bool legend = true;
    std::vector<OverlayShade> shades{};
    std::vector<OverlayPath> paths{};
    std::vector<OverlayMark> marks{};
    /// Drawn with their links, if given. The level is then that of the `Adventure`'s stage.
    const Things* things = nullptr;
    bool spawn = true;  ///< False for a room in which play does not start.
    /// Pixels. Above 0 it lets tiles shrink that far, as for an overview. Below 4, rooms are
    /// drawn empty.
    double min_tile_size = 0;
};

/// A level as the simulation sees it, as an SVG file. It has no ids, style sheets or scripts, so
/// any number can be inlined in one HTML page. Names may hold any bytes, and are escaped.
HANGTIME_API std::string to_svg(const Level& level, const LevelSvgOptions& options = {});
/// Every room with its name and things, the ways between rooms, and links from room to room.
/// Overlays are in world coordinates, and tiles may shrink to 4 pixels.
HANGTIME_API std::string to_svg(const WorldLayout& world, const LevelSvgOptions& options = {});

namespace detail {

/// Where escaped text will go.
enum class XmlContext : std::uint8_t {
    any,        ///< Escapes `&`, `<`, `>` and both quotes.
    text,       ///< Between tags: escapes `&`, `<` and `>`.
    attribute,  ///< Between double quotes: escapes `&`, `<` and `"`.
};

/// Any bytes as text for XML, SVG or HTML. What XML cannot hold is replaced, as by `printable`.
HANGTIME_API std::string escape_xml(std::string_view text, XmlContext context = XmlContext::any);

}  // namespace detail
}  // namespace hangtime
