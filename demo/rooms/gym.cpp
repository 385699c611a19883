#include "rooms/gym.hpp"

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace demo {
namespace {

constexpr std::array gym_gaps{2., 3., 4., 4.5, 5., 5.5, 6., 6.5, 7., 7.5, 8., 9., 10., 11., 12.};
constexpr std::array gym_ledges{1., 2., 2.5, 3., 3.5, 4., 4.5, 5., 6.};

// In tiles.
constexpr int gym_floor = 5;
constexpr int gym_height = 18;
constexpr int gym_run_up = 6;
constexpr int gym_ledge_width = 2;
constexpr int gym_ledge_pitch = gym_ledge_width + 4;
constexpr int gym_first_ledge = gym_ledge_pitch * static_cast<int>(gym_ledges.size()) + 1;
constexpr int gym_first_gap = gym_first_ledge + 10;

std::vector<GymObstacle> lay_out_gym() {
    std::vector<GymObstacle> all;
    all.reserve(gym_gaps.size() + gym_ledges.size());
    double x = gym_first_gap;
    for (const double gap : gym_gaps) {
        all.push_back({{x, gym_floor}, {gap, 0}});
        x += std::ceil(gap) + gym_run_up;
    }
    x = gym_first_ledge;
    for (const double ledge : gym_ledges) {
        all.push_back({{x, gym_floor}, {0, ledge}});
        x -= gym_ledge_pitch;
    }
    return all;
}

/// Its bottom is a portal back to the start of the run-up.
void dig_gap(hangtime::Level& level, const GymObstacle& gap,
             std::vector<hangtime::Shape>& half_walls) {
    using hangtime::Shape;
    const auto left = static_cast<int>(gap.from.x);
    const double lip = gap.from.x + gap.span.x;
    for (int y = 1; y < gym_floor; ++y) {
        for (int x = left; x < lip; ++x) level.tiles.set(x, y, {});
    }
    if (lip < std::ceil(lip))
        half_walls.push_back(Shape::box({{lip, 1}, {std::ceil(lip), gym_floor}}));
    const std::string start = "start-" + std::to_string(left);
    const hangtime::Vec2 back = gap.from - hangtime::Vec2{gym_run_up - 1, 0};
    level.objects.push_back({.shape = {.points = {back}}, .id = start});
    level.objects.push_back({.kind = "portal",
                             .shape = Shape::box({{gap.from.x, 1}, {lip, 2}}),
                             .properties = {{"to", start, hangtime::PropertyType::object}}});
}

void raise_ledge(hangtime::Level& level, const GymObstacle& ledge, hangtime::Tile lower_half) {
    const hangtime::Tile rock = level.tiles.at(0, 0);
    const auto right = static_cast<int>(ledge.from.x);
    for (int x = right - gym_ledge_width; x < right; ++x) {
        for (int up = 0; up < ledge.span.y; ++up)
            level.tiles.set(x, gym_floor + up, up + 1 > ledge.span.y ? lower_half : rock);
    }
}

}  // namespace

std::span<const GymObstacle> gym_obstacles() {
    static const std::vector<GymObstacle> all = lay_out_gym();
    return all;
}

hangtime::Result<hangtime::Level> make_gym() {
    using hangtime::Shape;
    const GymObstacle& widest = gym_obstacles()[gym_gaps.size() - 1];
    const auto width = static_cast<std::size_t>(widest.from.x + widest.span.x + 2 * gym_run_up);
    std::vector<std::string> rows(gym_height - gym_floor, '#' + std::string(width - 2, '.') + '#');
    rows.back()[gym_first_ledge + 3] = 'P';
    rows.insert(rows.end(), gym_floor, std::string(width, '#'));
    auto level =
        hangtime::Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end()));
    if (!level) return level;

    std::vector<Shape> half_walls;
    const auto lower_half = level->tiles.define({{Shape::box({{0, 0}, {1, 0.5}})}}).value();
    for (const GymObstacle& obstacle : gym_obstacles()) {
        if (obstacle.span.x > 0)
            dig_gap(*level, obstacle, half_walls);
        else
            raise_ledge(*level, obstacle, lower_half);
    }
    auto shapes = hangtime::ShapeWorld::from(half_walls);
    if (!shapes) return shapes.error();
    level->shapes = std::move(*shapes);
    return level;
}

Course make_gym_course() {
    return {.signs = {{{gym_first_ledge + 3.5, gym_floor + 5.6},
                       "Ledges left, gaps right",
                       "Green: a held jump at top speed clears it"}},
            .dummy = false};
}

}  // namespace demo
