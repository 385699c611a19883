// Brushing dye into a grid, and mixing a colour from it.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/paper/dye.hpp>

namespace hangtime::paper {
namespace {

/// For a brush's numbers and places, so that no product of them overflows.
constexpr double max_dye_input = 1e9;

bool from_zero_to(double most, double value) {
    return value >= 0 && value <= most;
}

bool is_dye_color(const Color& color) {
    return from_zero_to(1, color.r) && from_zero_to(1, color.g) && from_zero_to(1, color.b);
}

bool is_dye_place(Vec2 point) {
    return Box{}.grown(max_dye_input).contains(point);
}

std::size_t cells_across(double tiles, double cell_size) {
    const double wanted = std::ceil(tiles / cell_size);
    return wanted > 1 ? static_cast<std::size_t>(std::min(wanted, 1.0 * Dye::max_cells)) : 1;
}

/// The mean of a brush's profile at `point`, as the brush moves from the origin along `path`. Both
/// are in radii.
double mean_profile(Vec2 point, Vec2 path) {
    const double distance = length(path);
    const Vec2 along = distance > 0 ? path / distance : Vec2{1, 0};
    const double closest = dot(point, along);
    const double aside = cross(along, point);
    const double half_chord_squared = 1 - aside * aside;
    const auto profile = [&](double travelled) {
        const double inside = half_chord_squared - (travelled - closest) * (travelled - closest);
        return inside > 0 ? inside * inside : 0;
    };
    if (distance == 0 || half_chord_squared <= 0) return profile(0);

    // While the point is under the brush the profile is a quartic, for which Gauss's rule of three
    // points is exact. Unlike the antiderivative, it loses no digits on a very short path.
    const double enter = std::max(closest - std::sqrt(half_chord_squared), 0.0);
    const double leave = std::min(closest + std::sqrt(half_chord_squared), distance);
    if (leave <= enter) return 0;
    const double middle = (enter + leave) / 2;
    const double offset = (leave - enter) / 2 * std::sqrt(0.6);
    return (5 * profile(middle - offset) + 8 * profile(middle) + 5 * profile(middle + offset)) /
           18 * ((leave - enter) / distance);
}

/// The cell that a texture coordinate is in, and the fraction of the way across it.
std::pair<std::size_t, double> cell_at(double coordinate, std::size_t cells) {
    const double at = (coordinate > 0 ? std::min(coordinate, 1.0) : 0) * static_cast<double>(cells);
    const std::size_t cell = std::min(static_cast<std::size_t>(at), cells - 1);
    return {cell, at - static_cast<double>(cell)};
}

}  // namespace

Dye::Dye(const Box& bounds, double cell_size)
    : bounds_{bounds},
      columns_{cells_across(bounds.size().x, cell_size)},
      rows_{cells_across(bounds.size().y, cell_size)} {}

Result<Dye> Dye::from(const Box& bounds, std::size_t columns, std::size_t rows,
                      std::vector<Layer> layers) {
    if (!is_dye_place(bounds.min) || !is_dye_place(bounds.max) || bounds.size().x <= 0 ||
        bounds.size().y <= 0)
        return Problem{"the dye's bounds must be a box with an area, low corner first"};
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > max_cells)
        return Problem{"the dye must have 1 to " + std::to_string(max_cells) + " columns and rows"};
    if (layers.size() > max_colors)
        return Problem{"the dye has more colours than the limit of " + std::to_string(max_colors)};
    Dye dye{bounds};
    dye.columns_ = columns;
    dye.rows_ = rows;
    for (Layer& layer : layers) {
        const std::vector<double>& grid = layer.concentration;
        if (!is_dye_color(layer.color)) return Problem{"a dye's channels must be from 0 to 1"};
        if (grid.size() != dye.corner_count() ||
            !std::all_of(grid.begin(), grid.end(),
                         [](double value) { return from_zero_to(max_concentration, value); })) {
            return Problem{"each dye must have " + std::to_string(dye.corner_count()) +
                           " concentrations, from 0 to " +
                           std::to_string(static_cast<int>(max_concentration))};
        }
        layer.color.a = 1;
    }
    dye.layers_ = std::move(layers);
    return dye;
}

Result<> Dye::stroke(const Brush& brush, Vec2 start, Vec2 end, double seconds) {
    if (!is_dye_color(brush.color)) return Problem{"a dye's channels must be from 0 to 1"};
    if (!is_dye_place(start) || !is_dye_place(end))
        return Problem{"a stroke must lie within 1e9 tiles of the origin"};
    for (const double number : {brush.radius, brush.per_second, brush.per_tile, seconds}) {
        if (!from_zero_to(max_dye_input, number))
            return Problem{"a brush's radius, rates and time must be from 0 to 1e9"};
    }

    const Vec2 cell{bounds_.size().x / static_cast<double>(columns_),
                    bounds_.size().y / static_cast<double>(rows_)};
    const double radius = std::max({brush.radius, cell.x, cell.y});
    const double amount = brush.per_second * seconds + brush.per_tile * length(end - start);
    const Box reach = Box::around(start, end).grown(radius);
    const Color color = brush.color.with_alpha(1);
    auto layer = std::find_if(layers_.begin(), layers_.end(),
                              [&](const Layer& each) { return each.color == color; });
    for (std::size_t corner = 0; corner < corner_count(); ++corner) {
        const std::size_t row = corner / (columns_ + 1);
        const Vec2 place{bounds_.min.x + cell.x * static_cast<double>(corner % (columns_ + 1)),
                         bounds_.max.y - cell.y * static_cast<double>(row)};
        if (!reach.contains(place)) continue;
        const double added =
            amount * mean_profile((place - start) / radius, (end - start) / radius);
        if (!(added > 0)) continue;
        if (layer == layers_.end()) {
            if (layers_.size() == max_colors)
                return Problem{"a sheet takes up to " + std::to_string(max_colors) + " dyes"};
            layer = layers_.insert(layer, {color, std::vector<double>(corner_count())});
        }
        double& concentration = layer->concentration[corner];
        concentration = std::min(concentration + added, max_concentration);
    }
    return {};
}

Color Dye::color_at(Vec2 uv, const Color& paper) const {
    const auto [column, across] = cell_at(uv.x, columns_);
    const auto [row, down] = cell_at(uv.y, rows_);
    const std::size_t top = row * (columns_ + 1) + column;
    const std::size_t bottom = top + columns_ + 1;
    Color mean = paper;
    double total = 0;
    for (const auto& [color, grid] : layers_) {
        const double here = math::lerp(math::lerp(grid[top], grid[top + 1], across),
                                       math::lerp(grid[bottom], grid[bottom + 1], across), down);
        total += here;
        if (here > 0) mean = lerp(mean, color, here / total);
    }
    return total > 0 ? lerp(paper, mean, 1 - math::exp(-total)).with_alpha(paper.a) : paper;
}

}  // namespace hangtime::paper
