// A place to try each move. Its level is not under assets/levels, as it cannot be finished with the
// tuning there, in which the moves are off.
#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "examples/glide.hpp"
#include "rooms/rooms.hpp"

namespace demo {
namespace {

using hangtime::Box;
using hangtime::Shape;

constexpr int part_width = 24;
constexpr int part_height = 13;
using Part = std::array<std::string_view, part_height>;

// Each part is one camera room, and stands on two more rows of rock. The floor is at y = 3.
// clang-format off
constexpr std::array parts{
    Part{"#.......................",   // From x = 0: strike, crouch, ladder.
         "#.......................",
         "#.......................",
         "#.......................",
         "#.......................",
         "#.......................",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#..P................H###",
         "########################"},
    Part{"........................",   // From 24: wall slide, wall jump, climb.
         "........................",
         "........................",
         "......#.................",
         "......#.................",
         "......#.................",
         "##....#...##.........###",
         "##....#...##.........###",
         "##....#...##.........###",
         "##....#...##.........###",
         "##........##.........###",
         "##........##.........###",
         "########################"},
    Part{"........................",   // From 48: the pickup, the dash gap and a ledge.
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "########^^^^^^^^########"},
    Part{"........................",   // From 72: pogo and a spring.
         "........................",
         "........................",
         "........................",
         "........................",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "######^^^^^^^^^#########"},
    Part{"........................",   // From 96: glide and wind.
         "........................",
         "........................",
         "........................",
         "........................",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##^^^^^^^^^^^^##########"},
    Part{".......................#",   // From 120: water and low gravity.
         ".......................#",
         ".......................#",
         ".......................#",
         ".....................G.#",
         "...................#####",
         "...................#####",
         "...................#####",
         "#........#.........#####",
         "#.......##.........#####",
         "#.....####.........#####",
         "#...######.........#####",
         "########################"}};
// clang-format on

std::vector<std::string> joined_rows() {
    std::vector<std::string> rows(part_height);
    for (const Part& part : parts) {
        for (std::size_t row = 0; row < part.size(); ++row) rows[row] += part[row];
    }
    rows.insert(rows.end(), 2, std::string(parts.size() * part_width, '#'));
    return rows;
}

}  // namespace

hangtime::Result<hangtime::Level> make_moves_room() {
    const std::vector<std::string> rows = joined_rows();
    auto level =
        hangtime::Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end()));
    if (!level) return level;
    auto tunnel = hangtime::ShapeWorld::from({Shape::box({{12, 3.8}, {16, 7.5}})});
    if (!tunnel) return tunnel.error();
    level->shapes = std::move(*tunnel);
    level->springs = {{{{91.5, 3}, {92.5, 3.4}}, 8}};
    level->zones = {{Shape::box({{113, 3}, {118, 12}}), {0, 8}},
                    {Shape::box({{121, 3}, {129, 6.8}}),
                     {},
                     {{"run.max_speed", 0.5, true},
                      {"jump.max_fall_speed", 0.2, true},
                      {"jump.time_to_apex", 1.8, true}}},
                    {Shape::box({{132, 3}, {139, 14}}),
                     {},
                     {{"jump.height", 2.6, true}, {"jump.time_to_apex", 2.6, true}}}};
    level->pickups = {{{{52, 3.2}, {53, 4.6}}, "dash"}, {{{96.5, 10.2}, {97.5, 11.6}}, "glide"}};
    // Too tall to jump over.
    for (const hangtime::Vec2 feet : {hangtime::Vec2{50, 3}, {74, 3}, {95, 10}, {119, 10}})
        level->checkpoints.push_back(Box::standing_at(feet, {1, 20}));
    const Box inside = Box{{}, {parts.size() * part_width, 24}}.grown(-0.5);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        // Neighbours overlap, so that standing in a doorway does not send the view to and fro.
        const auto left = static_cast<double>(part * part_width);
        level->camera_rooms.push_back(
            {{std::max(left - 1, inside.min.x), inside.min.y},
             {std::min(left + part_width + 1, inside.max.x), inside.max.y}});
    }
    return level;
}

Course make_moves_course() {
    return {.needs = {"strike.enabled", "crouch.enabled", "ladder.enabled", "wall.enabled",
                      "climb.enabled", "dash.enabled", "ledge_grab.enabled", "fast_fall.enabled",
                      "glide.enabled"},
            .pogo_spikes = true,
            .signs = {{{6.5, 7.2}, "Strike", "X; again for a chain"},
                      {{14, 8.2}, "Crouch", "hold Down and walk"},
                      {{18.2, 6}, "Ladder", "Up and Down"},
                      {{27.6, 10.6}, "Wall slide", "push into a wall"},
                      {{34.4, 11.2}, "Wall jump", "Space at a wall"},
                      {{39, 5.4}, "Knockback", "touch the burr"},
                      {{42.6, 8.2}, "Climb", "hold V, and Up"},
                      {{52.5, 6.5}, "Pickup", "unlocks the dash"},
                      {{60, 8}, "Dash", "jump, then Shift"},
                      {{68, 8.6}, "Ledge grab", "jump at it, then Up"},
                      {{82.5, 8.4}, "Pogo", "Down and X, over spikes"},
                      {{89.6, 6.5}, "Spring", "step on it"},
                      {{101.5, 11.8}, "Glide", "take the gem; hold Space"},
                      {{110.6, 6}, "Wind", "glide into it"},
                      {{125, 8.8}, "Water", "slows everything"},
                      {{134.5, 11.4}, "Low gravity", "jump high"}},
            .unlocks = {hangtime::Move::dash, base_tuning().moves.id_of<Glide>()},
            .burrs = {{{38.6, 3}, {39.4, 3.8}}}};
}

}  // namespace demo
