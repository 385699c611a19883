#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/character/character.hpp>

namespace demo {

struct Sign {
    hangtime::Vec2 at;  ///< The middle of its bottom edge.
    std::string title;
    std::string how;
};

enum class EnemyKind : std::uint8_t { walker, hopper, thorny };
/// Their classes in a level editor.
inline constexpr std::array enemy_names{"walker", "hopper", "thorny"};

struct EnemySpot {
    EnemyKind kind = EnemyKind::walker;
    hangtime::Vec2 feet{};
};

/// What a room has that a `Level` does not hold, as it is the game's own business.
struct Course {
    /// A level with more is refused.
    static constexpr std::size_t max_enemies = 1024;

    std::vector<std::string> needs{};  ///< The `enabled` keys of the moves that it takes.
    bool pogo_spikes = false;          ///< A downward strike bounces off them.
    std::vector<Sign> signs{};
    /// One for each of the level's first pickups. The move is locked until that is taken.
    std::vector<hangtime::Move> unlocks{};
    std::vector<hangtime::Box> burrs{};  ///< They hurt, but do not kill.
    std::vector<EnemySpot> enemies{};
    bool dummy = true;  ///< Whether one stands by the spawn, if there is no prop.
};

}  // namespace demo
