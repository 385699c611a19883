#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/stage/stage.hpp>

namespace hangtime {

/// One measured figure, such as "jump.height".
struct Figure {
    std::string key{};
    double value = 0;
    Unit unit = Unit::none;
    Ticks frames = 0;  ///< For a time: the same in ticks, rounded up.
};

/// The position of the feet at each tick of a trial, in tiles from its start.
struct Arc {
    std::string name{};
    std::vector<Vec2> points{};
};

/// What a tuning does, for level designers and for CI.
struct HANGTIME_API MoveSheet {
    int tick_rate = 0;
    std::vector<Figure> figures{};
    std::vector<Arc> arcs{};

    /// Null if it was not measured.
    const Figure* find(std::string_view key) const;
};

/// Tries every enabled move with the real tick. An instant between ticks, such as an apex,
/// is found by stepping part of a tick. A trial that has not ended after five minutes is left out.
HANGTIME_API MoveSheet measure(const Rules& rules);

/// The sheet as a plain text table.
HANGTIME_API std::string to_string(const MoveSheet& sheet);

/// Whether a held jump at top speed gets from the lip of a cliff onto a ledge that starts `ledge.x`
/// tiles from it, either way, and `ledge.y` tiles higher. Like the sheet's widest gap, it plays the
/// real tick with coyote time and the ledge nudge, and with no other move.
HANGTIME_API bool jump_clears(const Rules& rules, Vec2 ledge);

/// Where the first player's feet would be, now and after each tick, if it held jump from now on
/// with the stick at `direction` (-1 to 1). On the ground that is a new jump; in the air, the rest
/// of the present flight. It ends on landing, on dying, or after `max_seconds`.
HANGTIME_API std::vector<Vec2> predict_jump(const Stage& stage, StageState state, double direction,
                                            double max_seconds = 3);

}  // namespace hangtime
