#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/stage/stage.hpp>

/// "Why did I not jump?" A frame, here, is a tick.
namespace hangtime {

enum class PressOutcome : std::uint8_t {
    fired,            ///< Without coyote time or the buffer.
    saved_by_coyote,  ///< Fired `frames` after leaving the ground or wall.
    saved_by_buffer,  ///< Fired `frames` after the press.
    too_late,         ///< Pressed `frames` after leaving the ground or wall.
    too_early,        ///< Pressed `frames` before reaching the ground or wall.
    in_the_air,       ///< Not a near miss, and no air jump was left.
    locked,           ///< The game had locked the jump.
    busy,             ///< Another move, such as a knockback, was in control.
    replaced,         ///< Another press, a spring or a pogo came while it was buffered.
    dead,
};

/// The outcome of one press of jump.
struct PressVerdict {
    Ticks tick = 0;   ///< Of the press.
    Vec2 position{};  ///< Where the feet were then.
    PressOutcome outcome = PressOutcome::fired;
    Ticks frames = 0;     ///< How early or late it was: the shortest window that catches it.
    Ticks missed_by = 0;  ///< `frames` minus the window, if it was too early or too late.
    bool wall = false;    ///< Whether it concerns a wall rather than the ground.
    std::optional<Event> action{};  ///< What it did: `jump`, `air_jump`, `wall_jump` or `drop`.

    bool worked() const { return outcome <= PressOutcome::saved_by_buffer; }
    friend bool operator==(const PressVerdict&, const PressVerdict&) = default;
};
using PressVerdicts = FixedList<PressVerdict, 2>;

/// "saved by coyote time, 3 frames late"
HANGTIME_API std::string to_string(const PressVerdict& verdict);

/// Watches one character's ticks, and gives each press of jump exactly one verdict, in order. That
/// comes when it is known, which for a miss is some ticks after the press. The judge is trivially
/// copyable, and never changes the simulation.
class HANGTIME_API PressJudge {
public:
    /// Seconds outside a window within which a press is a near miss.
    static constexpr double near_miss = 0.2;

    /// One call of `step`: its arguments and its results.
    struct Seen {
        const Character& before;
        const Input& input;
        const Character& after;
        const Events& events;
        std::uint8_t actor = 0;  ///< Only events with this actor count.
    };

    PressVerdicts observe(const Seen& tick, const Rules& rules, const World& world);
    /// One tick of a stage, for one of its players. Give a `world` if the game adds to the level.
    PressVerdicts observe(const Stage& stage, const StageState& before, const Input& input,
                          const StageState& after, const Events& events, std::uint8_t player = 0,
                          const World* world = nullptr);
    /// Call when play ends, to judge a press that is still pending.
    PressVerdicts finish();

private:
    /// The verdict so far on a press that has not fired.
    std::optional<PressVerdict> waiting_;
    Ticks pressed_at_ = 0;  ///< On the clock of `Character::presses`.
    bool just_landed_ = false;
};

/// How often each assist helped, and what would have caught the misses.
struct HANGTIME_API PressTally {
    struct Windows {
        Ticks coyote = 0;
        Ticks buffer = 0;
    };

    static constexpr std::size_t outcome_count = static_cast<std::size_t>(PressOutcome::dead) + 1;

    std::array<int, outcome_count> counts{};  ///< Indexed by `PressOutcome`.
    /// The shortest windows that catch every near miss; 0 where there was none.
    Windows ground{};
    Windows wall{};

    void add(const PressVerdict& verdict);
    int count(PressOutcome outcome) const { return counts[static_cast<std::size_t>(outcome)]; }
    int presses() const;
};

/// The tally as sentences, with the tuning keys and values that would have caught the misses.
HANGTIME_API std::vector<std::string> summarize(const PressTally& tally, int tick_rate);

}  // namespace hangtime
