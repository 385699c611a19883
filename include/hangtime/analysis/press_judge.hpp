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
    fired,            ///< With no help.
    saved_by_coyote,  ///< It fired, `frames` after the footing was gone.
    saved_by_buffer,  ///< It fired, `frames` after it was pressed.
    too_late,         ///< It came `frames` after the footing was gone.
    too_early,        ///< It came `frames` before there was footing.
    in_the_air,       ///< There was no footing near it in time, and no air jump.
    locked,           ///< The game had locked the jump.
    busy,             ///< Another move, such as a knockback, had the body.
    replaced,         ///< Another press, a spring or a pogo came while it waited.
    dead,
};
inline constexpr std::size_t press_outcome_count = 10;

/// What became of one press of jump.
struct PressVerdict {
    Ticks tick = 0;   ///< Of the press.
    Vec2 position{};  ///< Where the feet were then.
    PressOutcome outcome = PressOutcome::fired;
    Ticks frames = 0;               ///< How early or late it was: the least window that catches it.
    Ticks missed_by = 0;            ///< `frames` less the window, if it was too early or too late.
    bool wall = false;              ///< Whether the footing concerned is a wall.
    std::optional<Event> action{};  ///< What it did: `jump`, `air_jump`, `wall_jump` or `drop`.

    bool worked() const { return outcome <= PressOutcome::saved_by_buffer; }
    friend bool operator==(const PressVerdict&, const PressVerdict&) = default;
};
using PressVerdicts = FixedList<PressVerdict, 2>;

/// "saved by coyote time, 3 frames late"
std::string to_string(const PressVerdict& verdict);

/// Watches one character's ticks, and gives each press of jump exactly one verdict, in order. That
/// comes when it is known, which for a miss is some ticks after the press. The judge is plain, so a
/// snapshot is an assignment, and it never changes the simulation.
class PressJudge {
public:
    /// Seconds outside a window within which a press is a near miss.
    static constexpr double near_miss = 0.2;

    /// One tick of a character, as `step` took and left it.
    struct Seen {
        const Character& before;
        const Input& input;
        const Character& after;
        const Events& events;
        std::uint8_t actor = 0;  ///< Whose of the `events` count.
    };

    PressVerdicts observe(const Seen& tick, const Rules& rules, const World& world);
    /// One tick of a stage, for one of its players.
    PressVerdicts observe(const Stage& stage, const StageState& before, const Input& input,
                          const StageState& after, const Events& events, std::uint8_t player = 0);
    /// Judges a press that still waits, when play has ended.
    PressVerdicts finish();

private:
    /// The verdict so far on a press that has not fired.
    std::optional<PressVerdict> waiting_;
    Ticks pressed_at_ = 0;  ///< On the clock of the character's presses.
    bool just_landed_ = false;
};

/// How often each assist helped, and what would have caught the misses.
struct PressTally {
    struct Windows {
        Ticks coyote = 0;
        Ticks buffer = 0;
    };

    std::array<int, press_outcome_count> counts{};
    /// The least that catch every near miss; 0 where there was none.
    Windows ground{};
    Windows wall{};

    void add(const PressVerdict& verdict);
    int count(PressOutcome outcome) const { return counts[static_cast<std::size_t>(outcome)]; }
    int presses() const;
};

/// The tally as sentences, with the tuning keys and values that would have caught the misses.
std::vector<std::string> summarize(const PressTally& tally, int tick_rate);

}  // namespace hangtime
