#pragma once

// Aids drawn over a level: the jump arc, collision, and what can be reached.

#include <array>

#include <hangtime/stage/level.hpp>

#include "sim/game.hpp"
#include "sim/survey.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The path that a held jump would take from here, found by running the real tick ahead.
void draw_jump_arc(const Canvas& world, const Game& game, double alpha);

/// What blocks and what senses, as tints that leave the art under them to be seen.
void draw_collision(const Canvas& world, const hangtime::Level& level);
/// The things and the other objects that are no terrain, each with its name.
void draw_objects(const Canvas& world, const hangtime::Level& level);

/// What can be reached, traps, missed pickups and the route. An outdated survey is dimmed.
void draw_survey(const Canvas& world, const Survey& survey, bool outdated);

/// A jump whose press has a window of at most `seconds` is drawn in `color`.
struct Tightness {
    double seconds;
    Color color;
    const char* label;
};
inline constexpr std::array tightnesses{Tightness{0.1, Color::from_hex(0xff4d6d), "0.1 s or less"},
                                        Tightness{0.25, palette::gold, "0.25 s or less"},
                                        Tightness{1e9, palette::grass_lit, "more"}};

/// Each jump of the route, in the colour of its tightness.
void draw_jump_tightness(const Canvas& world, const Survey& survey, bool outdated);

}  // namespace demo
