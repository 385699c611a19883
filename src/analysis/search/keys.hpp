#pragma once

#include <cstdint>
#include <vector>

#include <hangtime/analysis/route_search.hpp>

namespace hangtime::detail::search {

/// Merging drops the best of the trajectories that share a cell. So the few that may be the best
/// of all are told apart more finely, from the rest and from each other.
enum class Detail : std::uint8_t {
    usual,
    height,  ///< A full jump: nothing else gets so high.
    place,   ///< A full jump from the very edge: nothing else gets so far.
};

/// A state that a search has met.
struct Situation {
    Player player{};
    Ticks tick = 0;
    Buttons held{};
    Detail detail = Detail::usual;
};

struct Key {
    std::uint64_t exact = 0;
    /// Of the same state with every jump, dash and bit of stamina left, which can do all it can.
    std::uint64_t fresh = 0;

    friend bool operator==(const Key&, const Key&) = default;
};

/// Gives states that are much alike the same key.
class Keys {
public:
    /// `long_waits` tells apart every turn of platforms whose trips take different times.
    Keys(const Stage& stage, int fineness, bool long_waits);

    Key of(const Character& hero, Ticks tick, Buttons held, Detail detail) const;
    /// For a move that sets the whole velocity, so that only where it starts matters.
    std::uint64_t of_launch(const Situation& now, Button button, Detail detail) const;

    /// The longest wait that can change a key here; 0 away from platforms.
    Ticks longest_wait(Vec2 feet) const;
    /// Whether `long_waits` would tell more states apart.
    bool has_uneven_platforms() const;
    /// Whether letting go of jump would change anything now.
    bool jump_is_held(const Character& hero, Buttons held) const;
    const SearchResolution& resolution() const { return resolution_; }

private:
    /// One repeating motion of a platform.
    struct Cycle {
        Box near{};  ///< From where a body could get to it in one flight.
        Box beside{};
        double ticks = 0;   ///< For a whole cycle.
        double steps = 0;   ///< Of it that are told apart.
        bool once = false;  ///< It stops at the end.
    };

    class Mix;
    void add_place(Mix& mix, const Character& hero, Ticks tick, Detail detail) const;
    Key with_resources(Mix mix, const Character& hero) const;
    void add_time(Mix& mix, const Character& hero, Ticks tick) const;

    const Rules& rules_;
    SearchResolution resolution_;
    bool custom_moves_;
    bool long_waits_;
    std::vector<Cycle> cycles_;
};

bool has_custom_moves(const Rules& rules);

}  // namespace hangtime::detail::search
