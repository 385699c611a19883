// Slopes that a tile has as a property, in the ways that games write them.
#include "io/map/slopes.hpp"

#include <algorithm>
#include <vector>

#include <hangtime/base/text.hpp>

namespace hangtime::map {
namespace {

/// Heights above this are pixels, and not steps.
constexpr double max_steps = 4;

const Property* slope_property(const TileInfo& tile) {
    const auto found = std::ranges::find_if(tile.properties, [](const Property& property) {
        return is_literal(property) &&
               Words{property.name}.is("slope slopetype slopedirection slopeheight");
    });
    return found == tile.properties.end() ? nullptr : &*found;
}

std::optional<Vec2> written_heights(const TileInfo& tile) {
    const Property* property = slope_property(tile);
    if (property == nullptr) return std::nullopt;
    std::string_view rest = trimmed(property->value);
    const Result<double> left = parse_number(take_until(rest, "_,;:- "));
    const Result<double> right = parse_number(trimmed(rest));
    if (!left || !right || !Box{{}, {max_pixels, max_pixels}}.contains(Vec2{*left, *right}))
        return std::nullopt;
    return Vec2{*left, *right};
}

/// Whether a ramp of two tiles passes through this height on its way from 0 to another.
bool is_passed_through(double height, const Map& map,
                       const std::vector<std::optional<Vec2>>& heights) {
    const auto joins = [&](const Cell& a, const Cell& b) {
        const std::optional<Vec2>& left = heights[a.tile];
        const std::optional<Vec2>& right = heights[b.tile];
        return left && right && a.y == b.y && a.x + 1 == b.x && left->y == height &&
               right->x == height && (left->x == 0) != (right->y == 0) &&
               std::max(left->x, right->y) < height;
    };
    return std::ranges::any_of(map.layers, [&](const Layer& layer) {
        return std::ranges::adjacent_find(layer.cells, joins) != layer.cells.end();
    });
}

}  // namespace

SlopeReader::SlopeReader(const Map& map) {
    std::vector<std::optional<Vec2>> heights;
    std::vector<double> all;
    for (const TileInfo& tile : map.tiles) {
        const std::optional<Vec2>& own = heights.emplace_back(written_heights(tile));
        if (own) all.insert(all.end(), {own->x, own->y});
    }
    if (all.empty()) return;
    full_ = std::ranges::max(all);
    if (full_ > max_steps || !is_passed_through(full_, map, heights)) return;
    half_ = full_;
    std::erase(all, full_);
    full_ = std::ranges::max(all);
}

double SlopeReader::share(double height, const TileInfo& tile) const {
    if (height == half_) return 0.5;
    if (full_ <= max_steps || full_ > tile.size.y) return height / std::max(full_, 1.0);
    // Some engines count rows of pixels, so that 15 of 16 is the last.
    return height >= tile.size.y - 1 ? 1 : height / tile.size.y;
}

std::optional<Classification> SlopeReader::of(const TileInfo& tile) const {
    const Property* property = slope_property(tile);
    if (property == nullptr) return std::nullopt;
    const Words value{property->value};
    Vec2 heights = value.has("left") == value.has("down") ? Vec2{0, 1} : Vec2{1, 0};
    if (const std::optional<Vec2> written = written_heights(tile))
        heights = {share(written->x, tile), share(written->y, tile)};
    else if (!value.has("up down left right"))
        return std::nullopt;
    if (heights == Vec2{}) return std::nullopt;
    const Classification slope{
        .meaning = slope_meaning(heights), .why = property_reason(*property), .heights = heights};
    return doubted(slope, "games differ in how they write slopes", key_for_value(*property));
}

}  // namespace hangtime::map
