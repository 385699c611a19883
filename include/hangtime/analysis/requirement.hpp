#pragma once

// What a designer asks of a tuning. config/requirement_file.hpp reads and stores these, and
// requirement_check.hpp judges them.

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/library.hpp>

namespace hangtime {

struct FigureLimit {
    double value = 0;
    bool included = true;

    friend bool operator==(const FigureLimit&, const FigureLimit&) = default;
};

/// Limits on a figure of the move sheet, in its unit. Two equal limits ask for that value, to the
/// four decimals that the sheet prints.
struct FigureRequirement {
    std::string figure{};  ///< Such as "reach.widest_gap".
    std::optional<FigureLimit> least{};
    std::optional<FigureLimit> most{};

    friend bool operator==(const FigureRequirement&, const FigureRequirement&) = default;
};

/// One flight, by any moves and with any run-up, from the ledge under `from` to the ledge under
/// `to`, with no landing in between. A ledge is all the floor that can be walked without a jump, a
/// fall or a hazard.
struct JumpRequirement {
    bool possible = true;  ///< False if it must never be.
    Vec2 from{};           ///< The feet, in tiles from the bottom left of the room.
    Vec2 to{};
    std::string level{};  ///< Its file. Empty for a game with a world of its own.
    std::string room{};   ///< Of a world or a project. Empty for the one in which play starts.
    std::vector<std::string> abilities{};  ///< Those that the hero has picked up, such as "dash".

    friend bool operator==(const JumpRequirement&, const JumpRequirement&) = default;
};

struct Requirement {
    std::string name{};  ///< Its key in a tuning file, in lower case. Empty on a command line.
    std::variant<FigureRequirement, JumpRequirement> what{};

    /// Each is null for the other kind.
    const FigureRequirement* figure() const { return std::get_if<FigureRequirement>(&what); }
    const JumpRequirement* jump() const { return std::get_if<JumpRequirement>(&what); }

    friend bool operator==(const Requirement&, const Requirement&) = default;
};

using Requirements = std::vector<Requirement>;
inline constexpr std::size_t max_requirements = 64;

/// Without its name, as `parse_requirement` reads it: "5 <= reach.widest_gap <= 6".
HANGTIME_API std::string to_string(const Requirement& requirement);

/// A name that none of `others` has: "reach_widest_gap", or "jump_2".
HANGTIME_API std::string unique_name(const Requirement& requirement, const Requirements& others);

}  // namespace hangtime
