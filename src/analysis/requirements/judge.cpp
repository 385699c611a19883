#include "analysis/requirements/judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <hangtime/base/text.hpp>

#include "analysis/move_figures.hpp"
#include "analysis/requirements/jump_trial.hpp"

namespace hangtime {
namespace detail::requirements {
namespace {

/// Half of the last decimal that the sheet prints.
constexpr double equality_tolerance = 5.0001e-5;
constexpr std::size_t search_step_ticks = 2000;
constexpr std::size_t remembered_searches = 64;
/// Shares of a slider: how closely a boundary is found where jumps decide, as they cost far more,
/// and how narrow a gap between two different failures is looked into.
constexpr double jump_resolution = 1.0 / 256;
constexpr double narrowest_gap = 1e-8;

/// Whether the value is too small, and whether it is too large.
std::pair<bool, bool> misses(const FigureRequirement& wanted, double value) {
    const auto& [figure, least, most] = wanted;
    const double slack = least == most ? equality_tolerance : 0;
    return {least && (least->included ? value < least->value - slack : value <= least->value),
            most && (most->included ? value > most->value + slack : value >= most->value)};
}

RequirementStatus status_of(const FigureRequirement& wanted, const Figure& figure) {
    const std::pair<bool, bool> missed = misses(wanted, figure.value);
    // Four decimals, unless those would seem to say the opposite.
    const double rounded = with_decimals(figure.value, 4, round_nearest);
    const double shown = misses(wanted, rounded) == missed ? rounded : figure.value;
    return {.verdict = missed.first || missed.second ? RequirementVerdict::broken
                                                     : RequirementVerdict::met,
            .value = figure.value,
            .unit = figure.unit,
            .detail = format_number(shown) + ' ' + std::string{unit_name(figure.unit)}};
}

RequirementStatus invalid_status(std::string why) {
    return {.verdict = RequirementVerdict::invalid, .detail = std::move(why)};
}

RequirementStatus searching_status() {
    return {.searching = true, .detail = "searching"};
}

RequirementStatus jump_status(const JumpRequirement& jump, bool possible, const char* detail,
                              std::vector<Vec2> path = {}) {
    return {
        .verdict = possible == jump.possible ? RequirementVerdict::met : RequirementVerdict::broken,
        .detail = detail,
        .path = std::move(path)};
}

}  // namespace

double scale_of(const Param& param) {
    const double length = param.info.slider.max - param.info.slider.min;
    return length > 0 ? length : 1;
}

double with_decimals(double value, int decimals, double (*round)(double)) {
    double power = 1;
    for (int left = std::abs(decimals); left > 0; --left) power *= 10;
    // Adding 0 turns a negative zero into a plain one.
    return (decimals < 0 ? round(value / power) * power : round(value * power) / power) + 0.0;
}

std::optional<double> split_between(const Param& param, const Probe& one, const Probe& other,
                                    double resolution, double share) {
    const Outcome& a = one.outcome;
    const Outcome& b = other.outcome;
    if (a.failures == b.failures || (a.failures & b.failures).any()) return std::nullopt;
    if ((a.by_jump && !a.ok()) || (b.by_jump && !b.ok()))
        resolution = jump_resolution;
    else if (!a.ok() && !b.ok())
        resolution = narrowest_gap;
    const double gap = other.value - one.value;
    const double aim = one.value + gap * share;
    if (param.kind != ParamKind::real) {
        const auto [low, high] = std::minmax(one.value, other.value);
        if (high - low < 2) return std::nullopt;
        return std::clamp(std::round(aim), low + 1, high - 1);
    }
    if (std::abs(gap) <= resolution * scale_of(param)) return std::nullopt;
    const double leeway = std::abs(gap) * std::min(share, 1 - share) / 3;
    for (int decimals = 0; decimals < 12; ++decimals) {
        const double rounded = with_decimals(aim, decimals, round_nearest);
        if (std::abs(rounded - aim) <= leeway) return rounded;
    }
    return std::nullopt;
}

Judge::Judge(RequirementSetup setup)
    : setup_{std::move(setup)},
      table_{params_of(setup_.tuning)},
      origin_{table_.values()},
      jumps_(setup_.requirements.size()) {
    for (const Requirement& requirement : requirements()) {
        if (const FigureRequirement* wanted = requirement.figure())
            figure_keys_.push_back(wanted->figure);
    }
}

void Judge::retune(const Tuning& tuning) {
    setup_.tuning = tuning;
    table_ = params_of(setup_.tuning);
    origin_ = table_.values();
}

bool Judge::has_jumps() const {
    return figure_keys_.size() < requirements().size();
}

Tuning Judge::tuning_with(const ParamValues& values) {
    table_.restore(values);
    return setup_.tuning;
}

/// Empty if the sheet has that figure once every move is on.
std::string Judge::why_unknown(const std::string& figure) {
    table_.restore(origin_);
    for (const Param& param : table_.params()) {
        if (!param.key.ends_with(".enabled") && param.key != "jump.air_jumps") continue;
        const double before = param.get();
        if (!param.set(std::max(before, 1.0)) || !table_.validate()) param.store(before);
    }
    const Result<Rules> rules = Rules::from(setup_.tuning, tick_rate());
    if (!rules) return to_string(rules.error());
    const std::string typed = lower_case(figure.substr(0, 128));
    const auto distance = [&](const std::string& key) {
        const std::string_view name = std::string_view{key}.substr(key.rfind('.') + 1);
        return std::min(2 * edit_distance(typed, key), 2 * edit_distance(typed, name) + 1);
    };
    const std::vector<std::string> keys = figure_keys(*rules);
    if (std::find(keys.begin(), keys.end(), figure) != keys.end()) return {};
    return "the move sheet has no such figure; the nearest is " +
           *std::min_element(keys.begin(), keys.end(),
                             [&](const std::string& one, const std::string& other) {
                                 return distance(one) < distance(other);
                             });
}

std::vector<RequirementStatus> Judge::figure_statuses() {
    table_.restore(origin_);
    const Result<Rules> rules = Rules::from(setup_.tuning, tick_rate());
    const MoveSheet sheet = rules ? measure_figures(*rules, figure_keys_) : MoveSheet{};
    std::vector<RequirementStatus> statuses;
    statuses.reserve(requirements().size());
    for (const Requirement& requirement : requirements()) {
        const FigureRequirement* wanted = requirement.figure();
        RequirementStatus status = searching_status();
        if (!rules) {
            status = invalid_status(to_string(rules.error()));
        } else if (statuses.size() >= max_requirements) {
            status = invalid_status("the limit is " + std::to_string(max_requirements) +
                                    " requirements");
        } else if (const Figure* figure = wanted ? sheet.find(wanted->figure) : nullptr) {
            status = status_of(*wanted, *figure);
        } else if (wanted != nullptr) {
            status = invalid_status(why_unknown(wanted->figure));
            if (status.detail.empty())
                status = {.verdict = RequirementVerdict::broken,
                          .detail = "not on this tuning's move sheet"};
        }
        statuses.push_back(std::move(status));
    }
    return statuses;
}

Task<> Judge::judge_jumps(std::vector<RequirementStatus>& statuses, Rigor rigor) {
    for (std::size_t index = 0; index < statuses.size(); ++index) {
        if (!statuses[index].searching) continue;
        RequirementStatus status = co_await judge_jump(index, origin_, rigor);
        statuses[index] = std::move(status);
        co_await Pause{};
    }
}

Result<AnyGame> Judge::game_for(std::size_t index, const ParamValues& values) {
    if (!setup_.game_of) return Problem{"no levels were given, so no jump can be tried"};
    std::optional<Result<AnyGame>>& game = jumps_[index].game;
    if (!game) game = setup_.game_of(*requirements()[index].jump());
    if (!*game) return game->error();
    table_.restore(values);
    return (*game)->retuned(setup_.tuning, tick_rate());
}

Task<RequirementStatus> Judge::judge_jump(std::size_t index, ParamValues values, Rigor rigor) {
    const JumpRequirement& jump = *requirements()[index].jump();
    const Result<AnyGame> game = game_for(index, values);
    if (!game) co_return invalid_status(to_string(game.error()));
    const Result<JumpTrial> trial = JumpTrial::from(*game, jump);
    if (!trial) co_return invalid_status(to_string(trial.error()));
    if (trial->is_walk()) co_return jump_status(jump, true, "can be walked");

    Script& witness = jumps_[index].witness;
    std::optional<JumpTrial::Path> path = trial->replay(witness);
    if (!path) path = trial->try_plain_jumps();
    if (path) co_return jump_status(jump, true, "possible", std::move(*path));
    std::vector<ParamValues>& impossible = jumps_[index].impossible;
    if (std::find(impossible.begin(), impossible.end(), values) != impossible.end())
        co_return jump_status(jump, false, "no way found");
    if (rigor == Rigor::quick) co_return searching_status();

    co_await Pause{};
    ++searches_;
    const auto search = trial->begin_search(setup_.max_states);
    if (!search) co_return invalid_status(to_string(search.error()));
    while (!(*search)->advance(search_step_ticks)) co_await Pause{};
    const SearchResult& result = (*search)->result();
    if (result.verdict == RouteVerdict::no_route) {
        if (impossible.size() == remembered_searches) impossible.erase(impossible.begin());
        impossible.push_back(values);
        co_return jump_status(jump, false, "no way found");
    }
    if (result.verdict == RouteVerdict::beatable) path = trial->replay(witness = result.witness);
    if (path) co_return jump_status(jump, true, "possible", std::move(*path));
    RequirementStatus undecided;
    undecided.detail = "the search stopped after " + std::to_string(result.states) + " states";
    co_return undecided;
}

std::vector<std::optional<double>> Judge::figures(const ParamValues& values) {
    table_.restore(values);
    const Result<Rules> rules = Rules::from(setup_.tuning, tick_rate());
    if (!rules || requirements().size() > max_requirements) return {};
    const MoveSheet sheet = measure_figures(*rules, figure_keys_);
    std::vector<std::optional<double>> found(requirements().size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        const FigureRequirement* wanted = requirements()[index].figure();
        if (const Figure* figure = wanted ? sheet.find(wanted->figure) : nullptr)
            found[index] = figure->value;
    }
    return found;
}

Failures Judge::failures_of(const std::vector<std::optional<double>>& figures) const {
    Failures failures;
    if (figures.size() != requirements().size()) return failures.set(failures.size() - 1);
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const FigureRequirement* wanted = requirements()[index].figure();
        if (wanted == nullptr) continue;
        if (!figures[index]) return Failures{}.set(failures.size() - 1);
        const auto [low, high] = misses(*wanted, *figures[index]);
        failures.set(2 * index, low).set(2 * index + 1, high);
    }
    return failures;
}

Task<Outcome> Judge::judge(ParamValues values, Rigor rigor) {
    co_await Pause{};
    Outcome outcome;
    outcome.failures = failures_of(figures(values));
    outcome.by_jump = outcome.ok() && has_jumps();
    if (!outcome.by_jump) co_return outcome;

    std::vector<std::size_t> open;
    Failures guesses;
    for (std::size_t index = 0; index < requirements().size(); ++index) {
        const JumpRequirement* jump = requirements()[index].jump();
        if (jump == nullptr) continue;
        co_await Pause{};
        const RequirementStatus status = co_await judge_jump(index, values, Rigor::quick);
        if (status.searching) {
            open.push_back(index);
            guesses.set(2 * index, jump->possible);
        } else {
            outcome.failures.set(2 * index, status.verdict != RequirementVerdict::met);
        }
    }
    if (!outcome.ok()) co_return outcome;
    if (rigor == Rigor::quick) {
        outcome.failures = guesses;
        outcome.guessed = !open.empty();
        co_return outcome;
    }
    for (std::size_t next = 0; next < open.size() && outcome.ok(); ++next) {
        const RequirementStatus status = co_await judge_jump(open[next], values, Rigor::full);
        outcome.failures.set(2 * open[next], status.verdict != RequirementVerdict::met);
    }
    co_return outcome;
}

}  // namespace detail::requirements

std::string_view verdict_name(RequirementVerdict verdict) {
    return std::array{"met", "broken", "undecided", "invalid"}[static_cast<std::size_t>(verdict)];
}

std::vector<RequirementStatus> check_requirements(const RequirementSetup& setup) {
    using namespace detail::requirements;
    if (setup.requirements.empty()) return {};
    Judge judge{setup};
    std::vector<RequirementStatus> statuses = judge.figure_statuses();
    for (Task<> task = judge.judge_jumps(statuses, Rigor::full); !task.advance();) {
    }
    return statuses;
}

}  // namespace hangtime
