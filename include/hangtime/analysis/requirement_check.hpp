#pragma once

// Holds a tuning to its requirements: which are met, which values of a key keep them all, and the
// nearest tuning that meets them. Long work goes in steps, with no thread and no clock.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/stage/game.hpp>

namespace hangtime {

/// The game in a jump's `level`, under any tuning with the same moves. If that level is a world,
/// the game may be all of it, or the jump's `room` alone.
using GameOfJump = std::function<Result<AnyGame>(const JumpRequirement& jump)>;

struct RequirementSetup {
    Tuning tuning{};
    int tick_rate = 60;
    Requirements requirements{};
    GameOfJump game_of{};              ///< Called once for each jump.
    std::size_t max_states = 200'000;  ///< Of one search for one jump.
};

enum class RequirementVerdict : std::uint8_t {
    met,
    broken,
    undecided,  ///< The search for a jump is under way, or ran out of states.
    invalid,    ///< There is no such figure, level or ledge.
};
/// The enumerator's name.
HANGTIME_API std::string_view verdict_name(RequirementVerdict verdict);

struct RequirementStatus {
    RequirementVerdict verdict = RequirementVerdict::undecided;
    bool searching = false;         ///< No plain jump works, and the search has yet to end.
    std::optional<double> value{};  ///< Of a figure, if the tuning has it.
    Unit unit = Unit::none;
    std::string detail{};      ///< "7.1006 tiles", "possible", or what is wrong.
    std::vector<Vec2> path{};  ///< Of the feet in a jump that was made, in its coordinates.
};

/// A status for each requirement, in order. A jump is possible only if it was played, and
/// impossible only once the route search has run out of ways.
HANGTIME_API std::vector<RequirementStatus> check_requirements(const RequirementSetup& setup);

/// The values along a key's slider at which every requirement is met, with the other keys as they
/// are. Both ends of each range were tried.
struct KeptRanges {
    std::vector<Range> ranges{};
    /// False while they are those of an earlier tuning, or rest on plain jumps and no search.
    bool settled = false;
};

/// Follows a tuning that is being edited.
///
///     monitor.retune(tuning);
///     while (time_is_left() && !monitor.advance()) {}
class HANGTIME_API RequirementMonitor {
public:
    explicit RequirementMonitor(RequirementSetup setup);
    RequirementMonitor(RequirementMonitor&& other) noexcept;
    RequirementMonitor& operator=(RequirementMonitor&& other) noexcept;
    ~RequirementMonitor();

    /// Measures the figures at once. Levels stay loaded.
    void retune(const Tuning& tuning);
    /// Replaces the keys whose ranges are worked out.
    void watch(std::span<const std::string> keys);
    /// Takes one step, of a millisecond or so. Returns whether nothing is left to do.
    bool advance();

    /// In the order of the requirements.
    const std::vector<RequirementStatus>& statuses() const;
    /// Null until a watched key has an answer, and for a key that cannot affect play.
    const KeptRanges* ranges(std::string_view key) const;

private:
    class Work;
    std::unique_ptr<Work> work_;
};

/// Looks for the tuning that meets every requirement with the least change to some keys. A change
/// is a share of its slider, and the shares add up. The values are short decimals, and were checked
/// as such.
class HANGTIME_API TuningSolver {
public:
    static constexpr std::size_t max_keys = 16;

    /// Refuses an unknown key, and a requirement that is `invalid`.
    static Result<TuningSolver> from(RequirementSetup setup, std::span<const std::string> keys);
    TuningSolver(TuningSolver&& other) noexcept;
    TuningSolver& operator=(TuningSolver&& other) noexcept;
    ~TuningSolver();

    /// Takes one step, of a millisecond or so. Returns whether it has finished.
    bool advance();
    /// The best so far. Nothing at the end is no proof that there is none.
    std::optional<Tuning> solution() const;

private:
    class Work;
    explicit TuningSolver(std::unique_ptr<Work> work);

    std::unique_ptr<Work> work_;
};

}  // namespace hangtime
