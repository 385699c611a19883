// The solver. For each setting of the switches and counts, cheapest first, it moves the other keys
// together by Newton's method, and walks along each alone, which suits steps and jumps.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/requirements/judge.hpp"

namespace hangtime {
namespace detail::requirements {

using KeyList = std::vector<std::size_t>;
using Figures = std::vector<std::optional<double>>;

// Shares of a slider.
constexpr double walk_resolution = 2e-4;
constexpr double gradient_step = 1e-3;
constexpr double longest_step = 0.5;
/// A search is spent only on a gain of at least this.
constexpr double least_searched_gain = 1.0 / 128;

/// How far a value may be moved to shorten it: a share of itself, or of its slider.
constexpr double rounding_of_value = 3.5e-3;
constexpr double rounding_of_slider = 5e-4;

constexpr int newton_steps = 16;
constexpr int fresh_starts = 4;
constexpr int grid_parts = 6;
constexpr std::size_t max_grid_keys = 4;
constexpr std::size_t max_settings = 48;
constexpr std::size_t max_searches = 120;

double round_down(double value) {
    return std::floor(value);
}
double round_up(double value) {
    return std::ceil(value);
}
/// `limits.min <= dot(normal, point) <= limits.max`
struct Slab {
    std::vector<double> normal;
    Range limits;
};

/// The point nearest to 0 that lies in all the slabs, by Hildreth's method.
std::vector<double> nearest_point_in(const std::vector<Slab>& slabs, std::size_t dimensions) {
    std::vector<double> point(dimensions);
    std::vector<double> pushes(slabs.size());
    for (int sweep = 0; sweep < 1000; ++sweep) {
        double moved = 0;
        for (std::size_t row = 0; row < slabs.size(); ++row) {
            const auto& [normal, limits] = slabs[row];
            double along = 0;
            double square = 0;
            for (std::size_t i = 0; i < dimensions; ++i) {
                along += normal[i] * point[i];
                square += normal[i] * normal[i];
            }
            if (square == 0) continue;
            const double unpushed = along - pushes[row] * square;
            const double push =
                (std::min(std::max(unpushed, limits.min), limits.max) - unpushed) / square;
            const double change = push - std::exchange(pushes[row], push);
            for (std::size_t i = 0; i < dimensions; ++i) point[i] += change * normal[i];
            moved += change * change * square;
        }
        if (moved < 1e-20) break;
    }
    return point;
}

/// Where Newton's method aims: just inside the limits.
Range aim_of(const FigureRequirement& wanted) {
    constexpr double unlimited = 1e30;
    const double least = wanted.least ? wanted.least->value : -unlimited;
    const double most = wanted.most ? wanted.most->value : unlimited;
    const double margin = std::min(1e-4, (most - least) / 2);
    return {least + margin, most - margin};
}

class Solver {
public:
    explicit Solver(RequirementSetup setup) : judge{std::move(setup)} {}

    Task<> run();

    Judge judge;
    KeyList keys;
    std::optional<ParamValues> best;

private:
    /// One key's way out from a point.
    struct Walk {
        std::size_t key = 0;
        double way = 1;
        Probe last{};
        KeyList followers{};  ///< Keys that move with it, to keep the figures met.
        bool over = false;
    };

    const Param& param(std::size_t key) const { return judge.table().params()[key]; }
    double origin(std::size_t key) const { return judge.origin()[key]; }
    double legal(std::size_t key, double value) const {
        return std::clamp(value, param(key).info.legal.min, param(key).info.legal.max);
    }
    bool in_ticks(std::size_t key) const { return param(key).info.unit == Unit::window; }
    double tolerance(std::size_t key, double value) const {
        return std::max(rounding_of_value * std::abs(value),
                        rounding_of_slider * scale_of(param(key)));
    }
    double cost_of(const ParamValues& values) const;
    double best_cost() const {
        return best ? cost_of(*best) : std::numeric_limits<double>::infinity();
    }
    double whole_ticks(std::size_t key, double value, double (*round)(double)) const;
    std::vector<double> short_forms(std::size_t key, double value) const;
    KeyList keys_of(bool real) const;
    std::vector<ParamValues> settings() const;
    std::optional<double> station(const Walk& walk, const ParamValues& from, double share,
                                  Rigor rigor) const;

    Task<bool> offer(ParamValues values);
    Task<Probe> probe(ParamValues& values, const Walk& walk, double value, Rigor rigor);
    Task<std::optional<double>> first_kept(ParamValues from, const Walk& walk, Probe next,
                                           Rigor rigor);
    Task<ParamValues> shortened(ParamValues from, const Walk& walk, double kept, Rigor rigor);
    Task<> stride(ParamValues from, Walk& walk, double value, Rigor rigor);
    Task<> walk_from(ParamValues from, KeyList along, Rigor rigor,
                     const KeyList* followers = nullptr);
    Task<std::vector<Slab>> linearize(ParamValues values, Figures figures, KeyList free);
    Task<bool> newton_step(ParamValues& values, Figures& figures, KeyList free);
    Task<bool> project(ParamValues& values, KeyList free);
    Task<> shorten_all(ParamValues& values, KeyList free);
    Task<> move_together(ParamValues values, KeyList free);
    /// A short value that share of the way along the key's slider.
    double on_slider(std::size_t key, double share) const {
        const Range& slider = param(key).info.slider;
        return short_forms(key, legal(key, math::lerp(slider.min, slider.max, share))).front();
    }
    Task<> try_harder(ParamValues setting, KeyList free);
};

double Solver::cost_of(const ParamValues& values) const {
    double cost = 0;
    for (const std::size_t key : keys) {
        const double change = std::abs(values[key] - origin(key));
        cost += param(key).kind == ParamKind::choice ? std::min(change, 1.0)
                                                     : change / scale_of(param(key));
    }
    return cost;
}

/// A time as a whole number of ticks, in the fewest decimals that say so.
double Solver::whole_ticks(std::size_t key, double value, double (*round)(double)) const {
    const double rate = judge.tick_rate();
    const double exact = round(value * rate) / rate;
    for (int decimals = 0;; ++decimals) {
        const double shown = with_decimals(exact, decimals, round_nearest);
        if (std::abs(shown - exact) * rate < 0.05) return legal(key, shown);
    }
}

/// The numbers close to `value` that a designer might type, shortest first.
std::vector<double> Solver::short_forms(std::size_t key, double value) const {
    std::vector<double> forms;
    if (in_ticks(key)) {
        forms.push_back(whole_ticks(key, value, round_nearest));
        forms.push_back(whole_ticks(key, value, round_up));
    }
    for (int decimals = -3; decimals < 9; ++decimals) {
        const double down = with_decimals(value, decimals, round_down);
        const double up = with_decimals(value, decimals, round_up);
        for (const double form :
             {value > origin(key) ? down : up, value > origin(key) ? up : down}) {
            if (std::abs(form - value) <= tolerance(key, value) && form == legal(key, form) &&
                std::find(forms.begin(), forms.end(), form) == forms.end())
                forms.push_back(form);
        }
    }
    return forms;
}

KeyList Solver::keys_of(bool real) const {
    KeyList found = keys;
    std::erase_if(found,
                  [&](std::size_t key) { return (param(key).kind == ParamKind::real) != real; });
    return found;
}

/// The cheapest combinations of the switches, the choices, and the counts close to the present
/// ones.
std::vector<ParamValues> Solver::settings() const {
    std::vector<ParamValues> all{judge.origin()};
    for (const std::size_t key : keys_of(false)) {
        const int reach =
            param(key).kind == ParamKind::integer ? 3 : static_cast<int>(scale_of(param(key)));
        const std::size_t known = all.size();
        for (int change = -reach; change <= reach; ++change) {
            const double value = origin(key) + change;
            if (change == 0 || value != legal(key, value)) continue;
            for (std::size_t index = 0; index < known; ++index) {
                all.push_back(all[index]);
                all.back()[key] = value;
            }
        }
        std::stable_sort(all.begin(), all.end(), [&](const auto& one, const auto& other) {
            return cost_of(one) < cost_of(other);
        });
        all.resize(std::min(all.size(), max_settings));
    }
    return all;
}

/// Keeps it if it is the best so far. Returns false if it would be, but a search refutes it.
Task<bool> Solver::offer(ParamValues values) {
    if (cost_of(values) >= best_cost()) co_return true;
    const Outcome outcome = co_await judge.judge(values, Rigor::full);
    if (outcome.ok()) best = std::move(values);
    co_return outcome.ok();
}

// One key at a time.

/// Puts the walk's key at `value`, lets its followers follow, and judges that.
Task<Probe> Solver::probe(ParamValues& values, const Walk& walk, double value, Rigor rigor) {
    Probe made;
    made.value = values[walk.key] = value;
    if (!walk.followers.empty()) co_await project(values, walk.followers);
    made.outcome = co_await judge.judge(values, rigor);
    co_return made;
}

/// The first value after the walk's last, up to `next`, that meets everything.
Task<std::optional<double>> Solver::first_kept(ParamValues from, const Walk& walk, Probe next,
                                               Rigor rigor) {
    Probe failed = walk.last;
    std::vector<Probe> ahead(1, next);
    while (!ahead.empty()) {
        const std::optional<double> value =
            split_between(param(walk.key), failed, ahead.back(), walk_resolution);
        if (value) {
            ParamValues values = from;
            const Probe made = co_await probe(values, walk, *value, rigor);
            ahead.push_back(made);
            continue;
        }
        if (ahead.back().outcome.ok()) co_return ahead.back().value;
        failed = ahead.back();
        ahead.pop_back();
    }
    co_return std::nullopt;
}

/// The values with the shortest form of `kept` that still meets everything.
Task<ParamValues> Solver::shortened(ParamValues from, const Walk& walk, double kept, Rigor rigor) {
    std::vector<double> forms;
    if (param(walk.key).kind == ParamKind::real) forms = short_forms(walk.key, kept);
    forms.push_back(kept);
    ParamValues values;
    for (const double form : forms) {
        values = from;
        const Probe made = co_await probe(values, walk, form, rigor);
        if (made.outcome.ok()) break;
    }
    if (walk.followers.empty()) co_return values;
    ParamValues all_short = values;
    co_await shorten_all(all_short, walk.followers);
    const Outcome outcome = co_await judge.judge(all_short, rigor);
    if (outcome.ok()) co_return all_short;
    co_return values;
}

/// Takes a walk on to `value`, and ends it if anything on the way will do.
Task<> Solver::stride(ParamValues from, Walk& walk, double value, Rigor rigor) {
    ParamValues values = from;
    const Probe next = co_await probe(values, walk, value, rigor);
    const std::optional<double> kept = co_await first_kept(from, walk, next, rigor);
    walk.last = next;
    if (!kept) co_return;
    values = co_await shortened(from, walk, *kept, rigor);
    walk.over = co_await offer(values);
    if (walk.over) co_return;
    // The search made a jump that no plain one does, so only it can say where that stops.
    walk.last.value = values[walk.key];
    walk.last.outcome = co_await judge.judge(values, Rigor::full);
    if (rigor == Rigor::quick) co_await stride(from, walk, value, Rigor::full);
}

/// The walk's next value, `share` of a slider from where it began, or as far as could still be
/// best.
std::optional<double> Solver::station(const Walk& walk, const ParamValues& from, double share,
                                      Rigor rigor) const {
    const double gain = rigor == Rigor::full ? least_searched_gain : 0;
    const double distance =
        std::min(share, best_cost() - cost_of(from) - gain) * scale_of(param(walk.key));
    const bool whole = param(walk.key).kind != ParamKind::real;
    const double value =
        legal(walk.key, from[walk.key] + walk.way * (whole ? std::ceil(distance) : distance));
    if (walk.over || (value - walk.last.value) * walk.way <= 0) return std::nullopt;
    return value;
}

/// Goes out both ways along each key, all in step, so that an early find cuts the others short.
Task<> Solver::walk_from(ParamValues from, KeyList along, Rigor rigor, const KeyList* followers) {
    const Outcome start = co_await judge.judge(from, rigor);
    if (start.ok()) {
        co_await offer(from);
        co_return;
    }
    std::vector<Walk> walks;
    walks.reserve(2 * along.size());
    for (const std::size_t key : along) {
        KeyList others;
        if (followers != nullptr) others = *followers == KeyList(1, key) ? along : *followers;
        std::erase(others, key);
        for (const double way : {1, -1}) walks.push_back({key, way, {from[key], start}, others});
    }
    // Searches and followers are too dear for small strides, or for values far off the slider.
    const bool dear = rigor == Rigor::full || followers != nullptr;
    for (double share = dear ? 1.0 / 4 : 1.0 / 32; share < (dear ? 2 : 1e7);
         share = share >= 1 || dear ? 4 * share : share + std::min(share, 1.0 / 8)) {
        for (Walk& walk : walks) {
            const std::optional<double> value = station(walk, from, share, rigor);
            if (value && judge.searches() <= max_searches)
                co_await stride(from, walk, *value, rigor);
        }
    }
}

// Several keys together. Positions are shares of the sliders, from the origin.

/// Each figure's limits and each key's legal range, as they look from here.
Task<std::vector<Slab>> Solver::linearize(ParamValues values, Figures figures, KeyList free) {
    std::vector<Slab> slabs(figures.size() + free.size());
    for (Slab& slab : slabs) slab.normal.resize(free.size());
    std::vector<double> at_origin(figures.size());
    for (std::size_t column = 0; column < free.size(); ++column) {
        const std::size_t key = free[column];
        const double scale = scale_of(param(key));
        double step = in_ticks(key) ? 1.0 / judge.tick_rate() : gradient_step * scale;
        ParamValues nudged = values;
        Figures after;
        for (int side = 0; side < 2 && after.empty(); ++side) {
            if (side == 1) step = -step;
            nudged[key] = values[key] + step;
            co_await Pause{};
            after = judge.figures(nudged);
        }
        for (std::size_t row = 0; row < after.size(); ++row) {
            if (!after[row] || !figures[row]) continue;
            const double slope = (*after[row] - *figures[row]) / step;
            slabs[row].normal[column] = slope * scale;
            at_origin[row] -= slope * (values[key] - origin(key));
        }
        Slab& bounds = slabs[figures.size() + column];
        const Range& range = param(key).info.legal;
        bounds.normal[column] = 1;
        bounds.limits = {(range.min - origin(key)) / scale, (range.max - origin(key)) / scale};
    }
    for (std::size_t row = 0; row < figures.size(); ++row) {
        if (!figures[row]) continue;
        const Range aim = aim_of(*judge.requirements()[row].figure());
        const double base = *figures[row] + at_origin[row];
        slabs[row].limits = {aim.min - base, aim.max - base};
    }
    co_return slabs;
}

/// Returns whether it moved by enough to be worth another.
Task<bool> Solver::newton_step(ParamValues& values, Figures& figures, KeyList free) {
    const std::vector<Slab> slabs = co_await linearize(values, figures, free);
    std::vector<double> step = nearest_point_in(slabs, free.size());
    double longest = 0;
    for (std::size_t column = 0; column < free.size(); ++column) {
        const std::size_t key = free[column];
        step[column] -= (values[key] - origin(key)) / scale_of(param(key));
        longest = std::max(longest, std::abs(step[column]));
    }
    if (longest < 1e-9) co_return false;
    double share = std::min(1.0, longest_step / longest);
    for (int halving = 0; halving < 5; ++halving, share /= 2) {
        ParamValues next = values;
        for (std::size_t column = 0; column < free.size(); ++column) {
            const std::size_t key = free[column];
            next[key] = legal(key, values[key] + share * step[column] * scale_of(param(key)));
            // A time in ticks goes to the next whole one, unless it is all but there.
            const double way = next[key] > origin(key) ? 1 : -1;
            if (in_ticks(key) && std::abs(next[key] - values[key]) > 1e-9)
                next[key] =
                    whole_ticks(key, next[key] + way * 0.4 / judge.tick_rate(), round_nearest);
        }
        co_await Pause{};
        Figures after = judge.figures(next);
        const Failures failures = judge.failures_of(after);
        if (failures[failures.size() - 1]) continue;
        values = std::move(next);
        figures = std::move(after);
        co_return failures.any() || longest > 2 * gradient_step;
    }
    co_return false;
}

/// Moves the keys to about the nearest point that meets every figure. Returns whether it got there.
Task<bool> Solver::project(ParamValues& values, KeyList free) {
    Figures figures = judge.figures(values);
    std::optional<ParamValues> met;
    for (int step = 0; step < newton_steps && !figures.empty(); ++step) {
        const bool goes_on = co_await newton_step(values, figures, free);
        if (judge.failures_of(figures).none()) met = values;
        if (!goes_on) break;
        std::erase_if(free, [&](std::size_t key) { return in_ticks(key); });
    }
    if (!met && judge.failures_of(figures).none()) met = values;
    if (met) values = *met;
    co_return met.has_value();
}

/// Shortens each key in turn, and lets those that follow make up for it.
Task<> Solver::shorten_all(ParamValues& values, KeyList free) {
    while (!free.empty()) {
        const std::size_t key = free.front();
        free.erase(free.begin());
        const std::vector<double> forms = short_forms(key, values[key]);
        for (const double form : forms) {
            ParamValues tried = values;
            tried[key] = form;
            co_await Pause{};
            bool met = judge.failures_of(judge.figures(tried)).none();
            if (!met && !free.empty()) met = co_await project(tried, free);
            if (!met || cost_of(tried) > 1.02 * cost_of(values) + 4 * rounding_of_value) continue;
            values = std::move(tried);
            break;
        }
    }
}

Task<> Solver::move_together(ParamValues values, KeyList free) {
    const KeyList all = free;
    const bool met = co_await project(values, free);
    // That spreads the change over every key, so put back each one that the others can do without.
    for (std::size_t index = 0; met && index < free.size() && free.size() > 1;) {
        ParamValues without = values;
        without[free[index]] = origin(free[index]);
        KeyList others = free;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
        const bool is_idle = without == values;
        bool still_met = is_idle;
        if (!is_idle) still_met = co_await project(without, others);
        if (!still_met || cost_of(without) > cost_of(values) + gradient_step) {
            ++index;
            continue;
        }
        values = std::move(without);
        free = std::move(others);
        index = 0;
    }
    if (!met) co_return;
    co_await shorten_all(values, free);
    // With the figures met, a jump may still be in the way.
    const Outcome outcome = co_await judge.judge(values, Rigor::quick);
    bool done = false;
    if (outcome.ok()) done = co_await offer(values);
    if (done || !judge.has_figures()) co_return;
    co_await walk_from(values, all, Rigor::quick, &free);
}

/// Starts Newton's method elsewhere, and then walks along each key from a grid of another.
Task<> Solver::try_harder(ParamValues setting, KeyList free) {
    Random random;
    for (int start = 0; start < fresh_starts && !best; ++start) {
        ParamValues values = setting;
        for (const std::size_t key : free) values[key] = on_slider(key, 0.1 + 0.8 * random.real());
        co_await move_together(values, free);
    }
    free.resize(std::min(free.size(), max_grid_keys));
    while (!best && free.size() > 1) {
        const std::size_t key = free.back();
        free.pop_back();
        for (int part = 0; part <= grid_parts; ++part) {
            ParamValues values = setting;
            values[key] = on_slider(key, 1.0 * part / grid_parts);
            co_await walk_from(values, free, Rigor::quick);
        }
        if (!best) continue;
        ParamValues back = *best;
        back[key] = origin(key);
        co_await walk_from(back, KeyList(1, key), Rigor::quick);
    }
}

Task<> Solver::run() {
    co_await offer(judge.origin());
    if (best) co_return;
    const KeyList reals = keys_of(true);
    KeyList numbers = keys;
    std::erase_if(numbers, [&](std::size_t key) {
        return param(key).kind != ParamKind::real && param(key).kind != ParamKind::integer;
    });
    const std::vector<ParamValues> all = settings();
    for (const ParamValues& setting : all) {
        if (cost_of(setting) >= best_cost()) break;
        const KeyList& along = &setting == all.data() ? numbers : reals;
        // This comes first, as what it finds keeps the walks short.
        if (reals.size() > 1) co_await move_together(setting, reals);
        co_await walk_from(setting, along, Rigor::quick);
    }
    if (!best && reals.size() > 1) co_await try_harder(judge.origin(), reals);
    // The search may know a way that no plain jump does.
    const bool needs_a_jump =
        std::any_of(judge.requirements().begin(), judge.requirements().end(),
                    [](const Requirement& each) { return each.jump() && each.jump()->possible; });
    for (const ParamValues& setting : all) {
        if (!(needs_a_jump || (judge.has_jumps() && !best)) || cost_of(setting) >= best_cost())
            break;
        const KeyList& along = &setting == all.data() ? numbers : reals;
        co_await walk_from(setting, along, Rigor::full);
    }
}

}  // namespace detail::requirements

class TuningSolver::Work {
public:
    explicit Work(RequirementSetup setup) : solver{std::move(setup)} {}

    detail::requirements::Solver solver;
    detail::progress::Task<> task = solver.run();
};

Result<TuningSolver> TuningSolver::from(RequirementSetup setup, std::span<const std::string> keys) {
    auto work = std::make_unique<Work>(std::move(setup));
    detail::requirements::Judge& judge = work->solver.judge;
    std::vector<std::size_t>& varied = work->solver.keys;
    const ParamTable& table = judge.table();
    for (const std::string& key : keys) {
        const Param* param = table.find(trimmed(key));
        if (param == nullptr) {
            return Problem{.message = "unknown key; the nearest is " + table.nearest_key(key),
                           .key = printable(key, 80)};
        }
        const auto index = static_cast<std::size_t>(param - table.params().data());
        if (std::find(varied.begin(), varied.end(), index) == varied.end()) varied.push_back(index);
    }
    if (varied.size() > max_keys)
        return Problem{"the limit is " + std::to_string(max_keys) + " keys to vary"};
    // So that the order in which they were given changes nothing.
    std::sort(varied.begin(), varied.end());

    std::vector<RequirementStatus> statuses = judge.figure_statuses();
    for (auto task = judge.judge_jumps(statuses, detail::requirements::Rigor::quick);
         !task.advance();) {
    }
    for (std::size_t index = 0; index < statuses.size(); ++index) {
        if (statuses[index].verdict != RequirementVerdict::invalid) continue;
        return Problem{.message = statuses[index].detail,
                       .key = printable(to_string(judge.requirements()[index]), 200)};
    }
    return TuningSolver{std::move(work)};
}

TuningSolver::TuningSolver(std::unique_ptr<Work> work) : work_{std::move(work)} {}
TuningSolver::TuningSolver(TuningSolver&& other) noexcept = default;
TuningSolver& TuningSolver::operator=(TuningSolver&& other) noexcept = default;
TuningSolver::~TuningSolver() = default;

bool TuningSolver::advance() {
    return work_->task.advance();
}

std::optional<Tuning> TuningSolver::solution() const {
    detail::requirements::Solver& solver = work_->solver;
    if (!solver.best) return std::nullopt;
    return solver.judge.tuning_with(*solver.best);
}

}  // namespace hangtime
