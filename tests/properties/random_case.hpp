#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

#include <hangtime/stage/stage.hpp>
#include <hangtime/things/adventure.hpp>

namespace hangtime::test {

/// A level, a character and a run, all grown from seeds. RapidCheck shrinks a failure by dropping
/// pieces and holds.
struct RandomCase {
    enum class Kind { polygons, tiles, moving };

    /// The room is walled in, from (0, 0) to here.
    static constexpr Vec2 room{20, 12};

    Kind kind = Kind::polygons;
    std::uint32_t setup = 0;            ///< Tick rate, body, tuning and spawn.
    std::vector<std::uint32_t> pieces;  ///< One per shape, patch of tiles or platform.
    std::vector<std::uint32_t> holds;   ///< One per stretch of input.

    bool every_move = false;

    Stage stage(bool mirrored = false) const;
    /// The same with a thing for each piece. Its first door is thin, splits the room and never
    /// opens.
    Adventure adventure() const;
    /// The stage's level cut into four rooms, each with a pickup and a walker.
    Adventure world() const;
    std::vector<Input> inputs(int tick_rate) const;
};

std::ostream& operator<<(std::ostream& out, const RandomCase& made);

}  // namespace hangtime::test
