#pragma once

// Tries one pinned jump in one game: first the plain ways to jump, and then the route search.

#include <memory>
#include <optional>
#include <vector>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/stage/game.hpp>

#include "analysis/search/search.hpp"

namespace hangtime::detail::requirements {

/// Floor that can be walked from end to end.
struct Ledge {
    std::vector<Vec2> outline;  ///< From left to right.

    double left() const { return outline.front().x; }
    double right() const { return outline.back().x; }
    /// The lowest and highest ground within `reach` of `x`.
    Range heights(double x, double reach) const;
};

/// Positions count from the jump's room. It must stay where it is while a search of its runs.
class JumpTrial {
public:
    using Path = std::vector<Vec2>;

    /// Fails if the room, an ability or either ledge is not there.
    static Result<JumpTrial> from(const AnyGame& game, const JumpRequirement& jump);

    /// Whether both ends are on one ledge.
    bool is_walk() const { return place_of(start_) == Place::landing; }
    /// The path of a run and a held jump that makes it, if there is one.
    std::optional<Path> try_plain_jumps() const;
    /// The path of a script from the start, if it makes it.
    std::optional<Path> replay(const Script& script) const;
    /// Its witness is a script for `replay`.
    Result<std::unique_ptr<search::ScopedSearch>> begin_search(std::size_t max_states) const;

private:
    enum class Place { takeoff, air, landing, astray };

    /// The states of a run along the take-off ledge and off its end.
    struct RunUp {
        std::vector<AnyState> states{};
        Path path{};
        bool lands = false;
        double spare = 0;  ///< Tiles from its last step on the ledge to the very edge.
    };

    JumpTrial(AnyGame game, std::size_t room, Moves unlocked)
        : game_{std::move(game)}, room_{room}, unlocked_{unlocked} {}

    Result<AnyState> place_hero(Vec2 feet) const;
    Result<Ledge> find_ledge(Vec2 point) const;
    std::optional<AnyState> stand_at(double x) const;
    Vec2 offset_of(const AnyState& state) const;
    Vec2 feet_of(const AnyState& state) const;
    Place place_of(const AnyState& state) const;
    Place play(AnyState& state, Buttons held, Buttons before, Path& path) const;
    RunUp run_from(double x) const;
    std::optional<Path> leap(const RunUp& run, std::size_t tick, bool air_moves) const;
    std::optional<Path> try_run(const RunUp& run, bool only_late) const;

    AnyGame game_;
    std::size_t room_;
    Moves unlocked_;
    Vec2 from_;
    Vec2 to_;
    double run_up_ = 0;  ///< Tiles in which top speed is reached.
    Range span_;         ///< Of x, to which the ledges are cut.
    Ledge takeoff_;
    Ledge landing_;
    AnyState start_;
};

}  // namespace hangtime::detail::requirements
