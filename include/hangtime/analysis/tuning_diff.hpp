#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/move_sheet.hpp>

/// What a change of tuning did to the moves and to the levels.
namespace hangtime {

struct KeyChange {
    std::string key{};
    std::string before{};  ///< As typed in a tuning file. Empty if that tuning has no such key.
    std::string after{};
    Unit unit = Unit::none;
};

/// The keys whose values differ, in the order of the tuning file.
HANGTIME_API std::vector<KeyChange> changed_keys(Tuning before, Tuning after);

struct FigureChange {
    std::string key{};
    std::optional<double> before{};  ///< Nothing if that sheet has no such figure.
    std::optional<double> after{};
    Unit unit = Unit::none;
};

/// The figures that appear, vanish, or differ by 0.0001 or more, in the order of the sheets.
HANGTIME_API std::vector<FigureChange> changed_figures(const MoveSheet& before,
                                                       const MoveSheet& after);

enum class LevelChange : std::uint8_t {
    still_beatable,
    broken,  ///< It was beatable, and has no route now.
    now_beatable,
    still_no_route,
    undecided,  ///< On either side.
};
/// The enumerator's name.
HANGTIME_API std::string_view change_name(LevelChange change);

/// The first segment of the old route that ends where the new search never stood.
struct RouteBreak {
    enum class Kind : std::uint8_t { jump, fall, walk };

    Kind kind = Kind::jump;
    Vec2 from{};      ///< The feet, at a place that can still be reached.
    Vec2 to{};        ///< The landing that was lost, or the goal.
    Ticks first = 0;  ///< The indices of `from` and `to` in the old check's `path`.
    Ticks last = 0;
};
/// "the jump from (7.5, 1) to (10.2, 4)"
HANGTIME_API std::string to_string(const RouteBreak& place);

/// One jump under both tunings: it starts and ends within 3 tiles of where it did.
struct WindowChange {
    RouteJump before{};
    RouteJump after{};
};

struct LevelDiff {
    LevelChange change = LevelChange::undecided;
    std::optional<RouteBreak> breaks_at{};  ///< Of a level that is `broken`.
    std::vector<WindowChange> shrunk{};     ///< In the order of the old route.
};

/// Compares two checks of one level at one tick rate, each with the game that it was made on.
HANGTIME_API LevelDiff compare_checks(const AnyGame& old_game, const LevelCheck& before,
                                      const AnyGame& new_game, const LevelCheck& after);

}  // namespace hangtime
