#pragma once

// Judges variations of one tuning by its requirements, for the monitor and the solver.

#include <bitset>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/analysis/requirement_check.hpp>

#include "analysis/progress/task.hpp"

namespace hangtime::detail::requirements {

using progress::Pause;
using progress::Task;

/// A `quick` judge takes a jump for impossible if no plain one works. A `full` one then searches.
enum class Rigor : std::uint8_t { quick, full };

/// Two bits for each requirement, for too little and too much. The last is for a refused tuning.
using Failures = std::bitset<2 * max_requirements + 1>;

struct Outcome {
    Failures failures{};
    bool guessed = false;  ///< A `full` judge might say otherwise.
    bool by_jump = false;  ///< The figures were met, so jumps decided it.

    bool ok() const { return failures.none(); }
};

/// The outcome at one value of one key.
struct Probe {
    double value = 0;
    Outcome outcome{};
};

/// The length of a key's slider, against which a change of it is measured.
double scale_of(const Param& param);

/// A short number about `share` of the way from one value to another, if the boundary between them
/// is worth a closer look. It is not if they fail for a common reason. `resolution` is a share of
/// the slider.
std::optional<double> split_between(const Param& param, const Probe& one, const Probe& other,
                                    double resolution, double share = 0.5);

inline double round_nearest(double value) {
    return std::round(value);
}

/// `value` with that many decimals, which may be negative.
double with_decimals(double value, int decimals, double (*round)(double));

/// Its tasks may be interleaved. It must outlive them, and is not retuned while one lives.
class Judge {
public:
    explicit Judge(RequirementSetup setup);
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;

    void retune(const Tuning& tuning);

    const Requirements& requirements() const { return setup_.requirements; }
    int tick_rate() const { return setup_.tick_rate; }
    bool has_jumps() const;
    bool has_figures() const { return !figure_keys_.empty(); }
    const ParamTable& table() const { return table_; }
    /// The values of the tuning that it was given.
    const ParamValues& origin() const { return origin_; }
    Tuning tuning_with(const ParamValues& values);
    std::size_t searches() const { return searches_; }

    /// The origin's statuses, with each jump still `searching`.
    std::vector<RequirementStatus> figure_statuses();
    /// Settles those that are `searching`, as far as the rigor can.
    Task<> judge_jumps(std::vector<RequirementStatus>& statuses, Rigor rigor);

    /// Each requirement's figure, if it has one and the tuning gives it. Empty if that is refused.
    std::vector<std::optional<double>> figures(const ParamValues& values);
    Failures failures_of(const std::vector<std::optional<double>>& figures) const;
    Task<Outcome> judge(ParamValues values, Rigor rigor);

private:
    struct JumpMemory {
        std::optional<Result<AnyGame>> game{};
        Script witness{};  ///< The search's last, which often serves a similar tuning.
        std::vector<ParamValues> impossible{};  ///< The last tunings in which it found no way.
    };

    Task<RequirementStatus> judge_jump(std::size_t index, ParamValues values, Rigor rigor);
    Result<AnyGame> game_for(std::size_t index, const ParamValues& values);
    std::string why_unknown(const std::string& figure);

    RequirementSetup setup_;  ///< Its tuning is scratch space.
    ParamTable table_;
    ParamValues origin_;
    std::vector<std::string> figure_keys_;  ///< Those that are required.
    std::vector<JumpMemory> jumps_;         ///< For each requirement.
    std::size_t searches_ = 0;
};

}  // namespace hangtime::detail::requirements
