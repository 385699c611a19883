// Slopes that a tile has by a property or a name, in the ways that games write them.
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

bool is_open_slope(const Labels& labels, std::string_view layer, Meaning meaning) {
    constexpr std::string_view slope_words = "slope ramp incline";
    std::vector<Label> list = list_labels(labels);
    if (list.empty() && Words{layer}.is(slope_words)) list.push_back({"layer", layer});
    for (const Property& property : labels.properties) {
        const Words name{property.name};
        if (name.ends_with("lefttop righttop slopetopleft slopetopright")) return false;
        if (!is_literal(property)) continue;
        if (name.is(slope_words) && to_boolean(property.value) == true)
            list.push_back({"property", property.name});
        if (Words{property.value}.is(slope_words)) list.push_back({"value", property.value});
    }
    return std::ranges::any_of(list, [&](const Label& label) {
        const Words name{label.text};
        return name.has(slope_words) && (meaning == Meaning::solid || name.has("left"));
    });
}

std::map<std::uint32_t, Meaning> slopes_by_neighbours(
    const Map& map, std::size_t layer,
    const std::function<bool(std::size_t, std::uint32_t)>& is_ground) {
    const Layer& own = map.layers[layer];
    std::vector<std::pair<std::int64_t, std::int64_t>> ground;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& other = map.layers[i];
        if (other.cell_size != own.cell_size || other.offset != own.offset) continue;
        for (const Cell& cell : other.cells) {
            if (is_ground(i, cell.tile)) ground.emplace_back(cell.y, cell.x);
        }
    }
    std::ranges::sort(ground);

    struct Votes {
        std::size_t all = 0;
        std::size_t up = 0;
        std::size_t down = 0;
    };
    std::map<std::uint32_t, Votes> votes;
    for (const Cell& cell : own.cells) {
        const auto has_ground = [&](std::int64_t right, std::int64_t down) {
            return std::ranges::binary_search(ground, std::pair{cell.y + down, cell.x + right});
        };
        if (cell.flips.vertical || cell.flips.diagonal) continue;
        Votes& vote = votes[cell.tile];
        ++vote.all;
        if (has_ground(0, -1) || has_ground(-1, 0) == has_ground(1, 0)) continue;
        ++(has_ground(1, 0) != cell.flips.horizontal ? vote.up : vote.down);
    }
    std::map<std::uint32_t, Meaning> slopes;
    for (const auto& [tile, vote] : votes) {
        const auto [few, many] = std::minmax(vote.up, vote.down);
        if (2 * many > vote.all && 4 * few < many)
            slopes[tile] = vote.up > vote.down ? Meaning::slope_up : Meaning::slope_down;
    }
    return slopes;
}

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
