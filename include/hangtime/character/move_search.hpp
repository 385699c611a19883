#pragma once

// What a move may tell the route search, through its `search_key` and `search_choices`. A game's
// move needs neither: the search reads its described state, and finds its buttons by trying them.

#include <algorithm>
#include <cstdint>
#include <optional>

#include <hangtime/character/step.hpp>

namespace hangtime {

/// One state of a search, as a move's `search_key` sees it.
struct MoveKey {
    const Character& hero;
    const Rules& rules;
    Ticks ground_hold = 1;  ///< Between choices of input on the ground.

    bool acts_in_air = false;     ///< Set it always, if the move can start in flight.
    bool extends_flight = false;  ///< Set it while the move could still carry a flight further.
    bool busy = false;            ///< Set it while no input is worth trying.
    bool waiting = false;         ///< Set it while standing still would change something.

    /// States that add different values are kept apart.
    void add(std::int64_t value) {
        added = added * 0x100000001B3 + static_cast<std::uint64_t>(value);
    }
    /// For a resource, from 0 when it is full to 127. A state is dropped if another is the same but
    /// has spent no more of any. Call it equally often in every state.
    void add_spent(std::int64_t amount) {
        if (const std::uint64_t oldest = spent >> 56; oldest != 0)
            add(static_cast<std::int64_t>(oldest));
        spent = spent << 8 | static_cast<std::uint64_t>(std::clamp<std::int64_t>(amount, 0, 127));
    }

    std::uint64_t added = 0;
    std::uint64_t spent = 0;  ///< A byte for each of the last eight resources.
};

/// Buttons for a search to hold, and for how long.
struct SearchChoice {
    /// All but `new_key` continue through visited states, so that merging cannot lose the longest
    /// jump or the longest run-up.
    enum class Until : std::uint8_t { new_key, landing, top_speed, move_ends };
    /// Merging the flights that share a cell may drop the best one. So the few that may be the
    /// highest or longest get finer cells.
    enum class Detail : std::uint8_t {
        usual,
        height,  ///< A full jump: nothing else gets so high.
        place,   ///< A full jump from the very edge: nothing else gets so far.
    };

    Buttons held{};
    Buttons pressed{};  ///< Those of `held` that need a new press.
    Until until = Until::new_key;
    Detail detail = Detail::usual;
    /// Set if the result depends on the position alone, so that it is tried only once there.
    std::optional<Button> launch{};
    /// For a press that matters only if the game answers it, as a strike does. It is tried only
    /// where it changes the body's motion or the game's state within this many ticks.
    Ticks answered_within = 0;
};

/// The inputs to try in one state of a search, as a move's `search_choices` sees them.
class MoveChoices {
public:
    virtual void add(const SearchChoice& choice) = 0;
    /// Adds it with right (1), left (-1) or neither (0) held as well.
    virtual void add_steered(int way, SearchChoice choice) = 0;
    /// Whether a sensor of that kind is within `margin` tiles of the body.
    virtual bool is_near(SensorKind kind, double margin) = 0;

    /// The direction buttons for -1, 0 or 1 on each axis.
    static Buttons toward(int x, int y = 0) {
        Buttons held;
        if (x != 0) held.set(x < 0 ? Button::left : Button::right);
        if (y != 0) held.set(y < 0 ? Button::down : Button::up);
        return held;
    }

    const Character& hero;
    const Rules& rules;
    SearchChoice::Detail detail{};  ///< Of the flight that led here.
    bool air_moves = false;         ///< Whether there is anything to do in the air but steer.
    bool jump_taken = false;        ///< Whether an earlier move would take a press of jump.
    Buttons useless{};              ///< The move answers these, but that never helps.

protected:
    MoveChoices(const Character& of, const Rules& by) : hero{of}, rules{by} {}
    ~MoveChoices() = default;
};

}  // namespace hangtime
