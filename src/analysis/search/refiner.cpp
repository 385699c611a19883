#include "analysis/search/refiner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

namespace hangtime::detail::search {
namespace {

/// Seconds of play in one attempt.
constexpr double attempt_seconds = 35;
constexpr std::size_t attempts_in_batch = 16;
/// For one jump, which is searched between frames.
constexpr std::size_t attempts_in_short_batch = 4;
/// At a ledge that was missed by a hair. Less is spent on one that is further off.
constexpr double attempts_at_ledge = 120;
/// At all the targets that are still open, and in a large map one for so many of its states.
constexpr double attempts_in_all = 300;
/// The factor for that before a `no_route`, if a goal, key or the like is missed by `close_gap`
/// tiles. It counts twice within `hair_gap`, which is that of a body that all but touches.
constexpr double close_attempts = 3;
constexpr double close_gap = 0.75;
constexpr double hair_gap = 0.35;
constexpr double states_for_attempt = 100;
/// Tiles of a gap that halve the attempts.
constexpr double half_gap = 1;
/// Nothing further from what was reached is a target, in tiles upward.
constexpr double widest_gap = 6;
/// Of the way from an opening to its prize, as part of the opening's gap.
constexpr double beyond_share = 0.5;
/// Share of a gap by which it must shrink, for its target to earn more attempts.
constexpr double real_gain = 0.1;
/// Of the attempts, those that only look for new states, and those that go on from the best.
constexpr double wander_share = 0.15;
constexpr double elite_share = 0.45;
/// Tiles added to each gap, so that the nearest of the best does not get all of those.
constexpr double elite_gap = 0.25;
/// So many values of the game's own state are refined apart, and any others together.
constexpr std::size_t max_game_states = 16;

}  // namespace

Refiner::Refiner(const Question& question, const Pass& pass)
    : idle_{pass.refining == 0},
      decides_{question.effort == Effort::verdict && !pass.has_route && pass.refining >= 1},
      batch_size_{question.scope.destination_only ? attempts_in_short_batch : attempts_in_batch},
      attempt_ticks_{static_cast<std::size_t>(question.site.game.rules().ticks(attempt_seconds))},
      heading_step_{std::max(question.site.game.rules().tuning().run.max_speed, 0.1),
                    std::max(question.site.game.rules().jump().launch_speed / 2, 0.5)},
      terrain_{question, pass.whole_map} {}

void Refiner::note(NodeId node, const Situation& situation, const Box& body, bool grounded) {
    if (idle_) return;
    if (game_states_.size() < max_game_states) game_states_.insert(situation.game);
    const std::uint64_t game = game_states_.contains(situation.game) ? situation.game : 0;
    const auto [sheet, is_new] = sheet_of_.try_emplace(situation.progress + game, sheets_.size());
    if (is_new) sheets_.push_back({situation.gains});
    most_gains_ = std::max(most_gains_, situation.gains);
    visits_.push_back({node, grounded, sheet->second, body});
    ++notes_;
}

void Refiner::trace(const Visit& visit) {
    Sheet& sheet = sheets_[visit.sheet];
    const Cell middle = Cell::at(visit.body.center());
    const Box body = visit.body.grown(-touch_depth);
    for_each_cell(body, [&](Cell cell) {
        const auto [entry, is_new] = sheet.traces.try_emplace(cell.key());
        Trace& trace = entry->second;
        const bool stands = visit.grounded && cell.y == Cell::at(body.min).y;
        sheet.changed = sheet.changed || is_new || (stands && !trace.stood);
        trace.stood = trace.stood || stands;
        if (cell == middle) trace.nodes.push_back(visit.node);
        if (is_new) sheet.cells.push_back(cell);
        traces_ += is_new ? 1 : 0;
    });
}

/// Floods outward from what was touched, through free space. Each prize that it meets is a target,
/// and so is the opening through which it came to that.
void Refiner::find_targets(std::size_t index) {
    struct Way {
        double cost = 0;
        Cell cell{};
        Cell opening{};
        bool operator>(const Way& other) const {
            return std::tie(other.cost, other.cell, other.opening) < std::tie(cost, cell, opening);
        }
    };
    // Falling is easy and climbing is hard.
    constexpr std::array<std::tuple<int, int, double>, 4> steps{
        {{0, -1, 0.125}, {1, 0, 0.5}, {-1, 0, 0.5}, {0, 1, 1}}};
    Sheet& sheet = sheets_[index];
    sheet.targets.clear();
    std::priority_queue<Way, std::vector<Way>, std::greater<>> open;
    std::set<Cell> flooded;
    const auto visit = [&](const Way& way, const Trace* trace) {
        for (const Terrain::Prize& prize : terrain_.at(way.cell).prizes) {
            if (trace == nullptr && way.opening != way.cell)
                open_target(
                    {index, {way.opening.bounds()}, std::min(prize.worth, 1.0), 0, way.cost});
            if (trace == nullptr || !(prize.aim.stand && trace->stood))
                open_target({index, prize.aim, prize.worth, way.cost});
        }
        for (const auto& [x, y, cost] : steps) {
            const Cell next{way.cell.x + x, way.cell.y + y};
            if (way.cost + cost > widest_gap || sheet.traces.contains(next.key())) continue;
            if (!terrain_.at(next).solid)
                open.push({way.cost + cost, next, trace != nullptr ? next : way.opening});
        }
    };
    for (const Cell cell : sheet.cells) visit({0, cell}, &sheet.traces[cell.key()]);
    while (!open.empty()) {
        const Way way = open.top();
        open.pop();
        if (flooded.insert(way.cell).second) visit(way, nullptr);
    }
    std::sort(sheet.targets.begin(), sheet.targets.end());
    sheet.targets.erase(std::unique(sheet.targets.begin(), sheet.targets.end()),
                        sheet.targets.end());
}

void Refiner::open_target(const Target& found) {
    KeyHasher id;
    id.add(static_cast<std::int64_t>(found.sheet));
    const Box& box = found.aim.box;
    for (const double edge : {box.min.x, box.min.y, box.max.x, box.max.y}) id.add(edge, 0.01);
    const auto [entry, is_new] = target_of_.try_emplace(id.value, targets_.size());
    if (is_new) targets_.push_back(found);
    Target& target = targets_[entry->second];
    target.worth = std::max(target.worth, found.worth);
    target.beyond = std::min(target.beyond, found.beyond);
    sheets_[found.sheet].targets.push_back(entry->second);
}

/// Its share of the attempts, against that of a ledge that was missed by a hair.
double Refiner::weight_of(const Target& target) const {
    const double nearness = half_gap / (half_gap + target.gap + beyond_share * target.beyond);
    // What is missed before a key is found is usually missed after it too.
    const int behind = most_gains_ - sheets_[target.sheet].gains;
    return target.worth * nearness * nearness / (1 + 3 * behind);
}

bool Refiner::has_goal_within(double gap) const {
    return std::any_of(targets_.begin(), targets_.end(), [&](const Target& target) {
        return target.worth > 1 && !target.elites.empty() && target.gap > 0 && target.gap <= gap;
    });
}

std::vector<Attempt> Refiner::plan(double share, bool arrived) {
    for (const Visit& visit : std::exchange(visits_, {})) trace(visit);
    // By how soon each is due another attempt.
    using Turn = std::pair<double, std::size_t>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    for (const double gap : {close_gap, hair_gap}) {
        if (decides_ && !arrived && has_goal_within(gap)) share *= close_attempts;
    }
    const auto line_up = [&](std::size_t index) {
        const Target& target = targets_[index];
        const double due = (target.failures + 1) / weight_of(target);
        if (due <= share * attempts_at_ledge) turns.emplace(due, index);
    };
    double spent = 0;
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        if (std::exchange(sheets_[sheet].changed, false)) find_targets(sheet);
        for (const std::size_t index : sheets_[sheet].targets) {
            if (!targets_[index].elites.empty() && targets_[index].gap == 0) continue;
            spent += targets_[index].attempts;
            line_up(index);
        }
    }
    const double as_for_map = static_cast<double>(notes_) / states_for_attempt;
    std::vector<Attempt> batch;
    if (spent >= share * std::max<double>(attempts_in_all, as_for_map)) return batch;
    while (batch.size() < batch_size_ && !turns.empty()) {
        const std::size_t index = turns.top().second;
        turns.pop();
        batch.push_back(attempt_at(index));
        line_up(index);
    }
    return batch;
}

std::optional<NodeId> Refiner::node_in(const Sheet& sheet, Cell cell) {
    const auto trace = sheet.traces.find(cell.key());
    if (trace == sheet.traces.end() || trace->second.nodes.empty()) return std::nullopt;
    const std::vector<NodeId>& nodes = trace->second.nodes;
    return nodes[static_cast<std::size_t>(random_.next() % nodes.size())];
}

/// Goes on from one of the best attempts, or starts afresh from a state nearby, since the way that
/// comes nearest may not be the one that leads there.
Attempt Refiner::attempt_at(std::size_t index) {
    Target& target = targets_[index];
    const Sheet& sheet = sheets_[target.sheet];
    Attempt attempt{index, target.aim, std::numeric_limits<double>::max(), 0, {random_.next()}};
    ++target.attempts;
    ++target.failures;
    if (!target.elites.empty() && random_.chance(elite_share)) {
        const auto due = [](const Elite& of) { return (of.failures + 1) * (of.gap + elite_gap); };
        Elite& elite = *std::min_element(
            target.elites.begin(), target.elites.end(),
            [&](const Elite& one, const Elite& other) { return due(one) < due(other); });
        ++elite.failures;
        attempt.record = elite.gap;
        attempt.seed = elite.node;
        return attempt;
    }
    std::optional<NodeId> seed;
    double radius = 1;
    if (!target.elites.empty() && random_.chance(wander_share)) {
        attempt.aim.reset();
        radius = 8;
    }
    while (!seed) {
        const Box around = target.aim.box.grown(radius);
        seed = node_in(sheet, Cell::at({random_.real(around.min.x, around.max.x),
                                        random_.real(around.min.y, around.max.y)}));
        radius += 0.25;
        if (!seed && radius > 32)
            seed = node_in(sheet, sheet.cells[random_.next() % sheet.cells.size()]);
    }
    attempt.seed = *seed;
    return attempt;
}

void Refiner::record(std::size_t index, double gap, NodeId node, Vec2 velocity) {
    Target& target = targets_[index];
    if (gap < target.gap * (1 - real_gain)) target.failures /= 2;
    if (target.elites.empty() || gap < target.gap) target.gap = gap;

    const Cell heading =
        Cell::at({velocity.x / heading_step_.x + 0.5, velocity.y / heading_step_.y + 0.5});
    const auto elite = std::find_if(target.elites.begin(), target.elites.end(),
                                    [&](const Elite& one) { return one.heading == heading; });
    if (elite == target.elites.end()) {
        target.elites.push_back({heading, gap, node});
    } else if (gap < elite->gap) {
        *elite = {heading, gap, node,
                  elite->failures / (gap < elite->gap * (1 - real_gain) ? 2 : 1)};
    }
}

std::size_t Refiner::bytes() const {
    // With the overhead of the containers.
    constexpr std::size_t cell_bytes = 112;
    return visits_.size() * (sizeof(Visit) + 2) + notes_ * 2 * sizeof(NodeId) +
           (traces_ + terrain_.size()) * cell_bytes + targets_.size() * 3 * sizeof(Target);
}

}  // namespace hangtime::detail::search
