#pragma once

#include <string>
#include <vector>

#include <hangtime/base/color.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime {

/// A line over a level, such as a route.
struct OverlayPath {
    std::vector<Vec2> points{};  ///< In tiles.
    Color color = Color::from_hex(0xe8642c);
    std::string legend{};  ///< What the legend calls it, if anything.
    bool dashed = false;
};

/// A dot with a label, which is always shown.
struct OverlayMark {
    Vec2 place{};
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
    /// Pixels that the longer side should take. Tiles stay from 8 to 32 pixels wide, unless that
    /// side would pass 16,000. A page can scale the picture further.
    double size = 1200;
    bool legend = true;
    std::vector<OverlayShade> shades{};
    std::vector<OverlayPath> paths{};
    std::vector<OverlayMark> marks{};
};

/// A level as the simulation sees it, as an SVG file. It has no ids, style sheets or scripts, so
/// any number can stand in one HTML page. Names may hold any bytes, and stay text.
std::string to_svg(const Level& level, const LevelSvgOptions& options = {});

}  // namespace hangtime
