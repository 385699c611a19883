#pragma once

// The parts of the route search: which states count as one (`Keys`), and which inputs are tried
// in a state (`Chooser`).

#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/stage/level.hpp>

namespace hangtime::detail::search {

/// The bounds of the level's sensors of one kind, with the tiles of a row joined.
std::vector<Box> find_sensors(const Level& level, SensorKind kind);

/// A box around all that a platform ever covers.
Box swept_bounds(const Platform& platform);

/// A box around everything in the level, which may stick out past its edges.
Box content_bounds(const Level& level);

/// Merging the trajectories that share a cell may drop the best one. So the few that may be the
/// highest or longest get finer cells.
enum class Detail : std::uint8_t {
    usual,
    height,  ///< A full jump: nothing else gets so high.
    place,   ///< A full jump from the very edge: nothing else gets so far.
};

/// A state that a search has visited.
struct SearchState {
    Player player{};
    Ticks tick = 0;
    Buttons held{};
    Detail detail = Detail::usual;
};

struct Key {
    std::uint64_t exact = 0;
    /// The key of the same state with all its jumps, dashes and stamina left, which dominates it.
    std::uint64_t fresh = 0;

    friend bool operator==(const Key&, const Key&) = default;
};

/// Quantises states, so that similar ones get the same key.
class Keys {
public:
    /// With `long_waits`, keys also hold the phases of neighbouring platforms, so that the search
    /// can
    /// wait for two with different periods to line up.
    Keys(const Stage& stage, int fineness, bool long_waits);

    Key of(const Character& hero, Ticks tick, Buttons held, Detail detail) const;
    /// For a move that sets the whole velocity, so that only where it starts matters.
    std::uint64_t of_launch(const SearchState& now, Button button, Detail detail) const;

    /// The longest wait that can change a key here; 0 away from platforms.
    Ticks longest_wait(Vec2 feet) const;
    /// Whether `long_waits` would tell more states apart.
    bool has_uneven_platforms() const;
    /// Whether releasing jump would change anything now.
    bool jump_is_held(const Character& hero, Buttons held) const;
    const SearchResolution& resolution() const { return resolution_; }

private:
    /// One repeating motion of a platform.
    struct Cycle {
        Box near{};         ///< Where a body can reach it from in one flight.
        Box beside{};       ///< Within a body's height of its path.
        double ticks = 0;   ///< For a whole cycle.
        double steps = 0;   ///< The phases that get different keys.
        bool once = false;  ///< It stops at the end.
    };

    class Hasher;
    void add_place(Hasher& hasher, const Character& hero, Ticks tick, Detail detail) const;
    Key with_resources(Hasher hasher, const Character& hero) const;
    void add_time(Hasher& hasher, const Character& hero, Ticks tick) const;

    const Rules& rules_;
    SearchResolution resolution_;
    bool custom_moves_;
    bool long_waits_;
    std::vector<Cycle> cycles_;
};

bool has_custom_moves(const Rules& rules);

/// Buttons to hold, and for how long.
struct Choice {
    /// All but `new_key` continue through visited states, so that merging cannot lose
    /// the longest jump or the longest run-up.
    enum class Until : std::uint8_t { new_key, landing, top_speed, move_ends };

    Buttons held{};
    Buttons pressed{};  ///< Those of `held` that need a new press.
    Until until = Until::new_key;
    Detail detail = Detail::usual;
    /// Set if the result depends on the position alone, so that it is tried only once there.
    std::optional<Button> launch{};
};

/// Lists what is worth trying in a state: the inputs that an enabled move would respond to.
class Chooser {
public:
    Chooser(const Stage& stage, const Keys& keys, Buttons more);

    const std::vector<Choice>& choices_at(const SearchState& now);
    /// Whether the body is in flight, with a move left that could carry it further.
    bool can_extend(const Character& hero) const;

private:
    void add_steering(const SearchState& now, int way);
    void add_jump(const SearchState& now, int way);
    void add_grabs(const SearchState& now);
    void add_dashes(const SearchState& now);
    bool can(const Character& hero, Move move) const;

    const Stage& stage_;
    const Rules& rules_;
    const Keys& keys_;
    bool ladders_;
    bool air_moves_;  ///< Whether there is anything to do in the air but steer.
    std::vector<Button> custom_buttons_;
    std::vector<Choice> choices_;
};

}  // namespace hangtime::detail::search
