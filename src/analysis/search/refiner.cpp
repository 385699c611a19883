#include "analysis/search/refiner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

#include <hangtime/world/queries.hpp>

namespace hangtime::detail::search {
namespace {

// What things are worth, against a ledge.
constexpr double goal_worth = 3;
constexpr double floor_worth = 0.25;  ///< Away from its ends, or under a hazard.

/// Seconds of play in one attempt.
constexpr double attempt_seconds = 40;
constexpr std::size_t attempts_in_batch = 16;
/// At a ledge that was missed by a hair. Less is spent on one that is further off.
constexpr double attempts_at_ledge = 200;
/// At all the targets that are still open, and in a large map one for so many of its states.
constexpr double attempts_in_all = 400;
constexpr double states_for_attempt = 100;
/// Tiles of a gap that halve the attempts.
constexpr double half_gap = 0.75;
/// Nothing further from what was reached is a target, in tiles upward.
constexpr double widest_gap = 6;
constexpr double wander_share = 0.2;
constexpr double elite_share = 0.35;
/// So many values of the game's own state are refined apart, and any others together.
constexpr std::size_t max_game_states = 16;

/// Tiles by which a body must be in a cell to count as touching it.
constexpr double touch_depth = 1e-3;

template <class Visit>
void for_each_cell(const Box& box, const Visit& visit) {
    const Terrain::Cell first = Terrain::Cell::at(box.min);
    const Terrain::Cell last = Terrain::Cell::at(box.max);
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) visit(Terrain::Cell{x, y});
    }
}

/// The floor of a cell that counts from its level.
std::optional<Hit> floor_in(const Level& level, const Box& cell) {
    const Box lid{{cell.min.x + 0.01, cell.max.y - 0.02}, cell.max - Vec2{0.01, 0.01}};
    const auto cast = [&](const World& world) { return box_cast(world, lid, {0, -0.99}); };
    const std::optional<Hit> tile = cast(level.tiles);
    return tile ? tile : cast(level.shapes);
}

}  // namespace

double Aim::gap_from(const Box& body, bool grounded) const {
    constexpr double nearly = 1e-3;  // tiles
    if (!stand) return body.overlaps(box) ? 0 : gap_between(body, box) + nearly;
    const double across = std::max({box.min.x - body.max.x, body.min.x - box.max.x, 0.0});
    const double short_by = box.min.y - body.min.y;
    if (grounded && across == 0 && std::abs(short_by) < 0.5) return 0;
    // Height to spare is no obstacle.
    return length({across, short_by > 0 ? short_by : short_by / 4}) + nearly;
}

// Terrain.

Terrain::Cell Terrain::Cell::at(Vec2 point) {
    return {static_cast<std::int32_t>(std::floor(point.x)),
            static_cast<std::int32_t>(std::floor(point.y))};
}

std::uint64_t Terrain::Cell::key() const {
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
}

const Terrain::Content& Terrain::at(Cell cell) {
    const auto [entry, is_new] = cells_.try_emplace(cell.key());
    if (is_new) entry->second = survey(cell);
    return entry->second;
}

Terrain::Content Terrain::survey(Cell cell) {
    const Site& site = question_.site;
    const Box bounds = cell.bounds();
    if (!question_.scope.area.value_or(site.extent).grown(2).contains(bounds)) return {true};
    const std::size_t room = site.world.room_at(bounds.center());
    const Level& level = *site.world.rooms()[room].level;
    const Box local = bounds.moved(-site.origin_of(room));
    const auto is_solid = [&](Vec2 point) {
        return level.tiles.solid_at(point, all_layers) || level.shapes.solid_at(point, all_layers);
    };
    const Box inner = local.grown(-0.1);
    if (is_solid(inner.center()) && is_solid(inner.min) && is_solid(inner.max) &&
        is_solid({inner.min.x, inner.max.y}) && is_solid({inner.max.x, inner.min.y}))
        return {true};

    Content content;
    for (const Prize& prize : prizes_in(room)) {
        if (prize.aim.box.touches(bounds.grown(-touch_depth))) content.prizes.push_back(prize);
    }
    if (const std::optional<Hit> floor = floor_in(level, local)) {
        const auto goes_on = [&](double way) {
            const Box beside = local.moved({way, 0});
            return is_solid(beside.center()) || floor_in(level, beside).has_value();
        };
        const SensorList sensors = sensors_in(level.tiles, local);
        const bool deadly = std::any_of(sensors.begin(), sensors.end(), [](const Sensor& sensor) {
            return sensor.kind == SensorKind::hazard;
        });
        const double y = bounds.max.y - 0.02 - 0.99 * floor->fraction;
        content.prizes.push_back({{{{bounds.min.x, y}, {bounds.max.x, y}}, true},
                                  deadly || (goes_on(-1) && goes_on(1)) ? floor_worth : 1});
    }
    return content;
}

const std::vector<Terrain::Prize>& Terrain::prizes_in(std::size_t room) {
    const auto [entry, is_new] = prizes_.try_emplace(room);
    std::vector<Prize>& prizes = entry->second;
    if (!is_new) return prizes;
    const Site& site = question_.site;
    const WorldLayout::Room& layout = site.world.rooms()[room];
    const Level& level = *layout.level;
    const auto add = [&](const Box& box, double worth) {
        prizes.push_back({{box.moved(layout.origin())}, worth});
    };
    for (const Box& goal : site.goals) prizes.push_back({{goal}, goal_worth});
    for (const Box& goal : find_goals(level)) add(goal, goal_worth);
    // Only a game of its own makes anything of a plain pickup.
    if (whole_map_ || !is_stock(site.game)) {
        for (const Pickup& pickup : level.pickups) add(pickup.bounds, goal_worth);
    }
    for (const Box& ladder : find_sensors(level, SensorKind::ladder)) add(ladder, floor_worth);
    for (const Springboard& spring : level.springs) add(spring.bounds, 1);
    for (const Platform& platform : level.platforms) add(platform.reach(), 1);
    for (const Zone& zone : level.zones) add(zone.shape.bounds(), 1);
    if (layout.things == nullptr) return prizes;
    const Things& things = *layout.things;
    const auto add_each = [&](const auto& list, double worth) {
        for (const auto& thing : list) add(thing.bounds, worth);
    };
    add_each(things.keys, goal_worth);
    add_each(things.abilities, goal_worth);
    add_each(things.switches, goal_worth);
    add_each(things.portals, goal_worth);
    const auto add_top = [&](const Box& box) {
        add({{box.min.x, box.max.y}, box.max + Vec2{0, 0.1}}, 1);
    };
    for (const Crumble& crumble : things.crumbles) add_top(crumble.bounds);
    for (const Door& door : things.doors) add_top(door.bounds);
    for (const Box& crate : things.crates) add_top(crate);
    for (const Mover& mover : things.movers) add(Platform{mover.shape, mover.path}.reach(), 1);
    for (const Rope& rope : things.ropes) add({rope.anchor - Vec2{0, rope.length}, rope.anchor}, 1);
    for (const Box& pool : things.pools) add(pool, 1);
    for (const Shape& flip : things.flips) add(flip.bounds(), 1);
    return prizes;
}

// Targets.

Refiner::Refiner(const Question& question, const Pass& pass)
    : question_{question},
      idle_{pass.refining == 0},
      attempt_ticks_{static_cast<std::size_t>(question.site.game.rules().ticks(attempt_seconds))},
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
        auto operator<=>(const Way&) const = default;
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
            if (trace == nullptr)
                open_target(index, {way.opening.bounds().grown(-0.1)}, prize.worth, way.cost);
            if (trace == nullptr || !(prize.aim.stand && trace->stood))
                open_target(index, prize.aim, prize.worth, way.cost);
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

void Refiner::open_target(std::size_t sheet, const Aim& aim, double worth, double gap) {
    KeyHasher id;
    id.add(static_cast<std::int64_t>(sheet));
    for (const double edge : {aim.box.min.x, aim.box.min.y, aim.box.max.x, aim.box.max.y})
        id.add(edge, 0.01);
    const auto [entry, is_new] = target_of_.try_emplace(id.value, targets_.size());
    if (is_new) targets_.push_back({sheet, aim, worth, gap + touch_depth});
    Target& target = targets_[entry->second];
    target.worth = std::max(target.worth, worth);
    sheets_[sheet].targets.push_back(entry->second);
}

/// Its share of the attempts, against that of a ledge that was missed by a hair.
double Refiner::weight_of(const Target& target) const {
    const double nearness = half_gap / (half_gap + target.gap);
    // What is missed before a key is found is usually missed after it too.
    const int behind = most_gains_ - sheets_[target.sheet].gains;
    return target.worth * nearness * nearness / (1 + 3 * behind);
}

std::vector<Attempt> Refiner::plan(double share) {
    for (const Visit& visit : std::exchange(visits_, {})) trace(visit);
    // By how soon each is due another attempt.
    using Turn = std::pair<double, std::size_t>;
    std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
    const auto line_up = [&](std::size_t index) {
        const Target& target = targets_[index];
        const double due = (target.attempts + 1) / weight_of(target);
        if (due <= share * attempts_at_ledge) turns.emplace(due, index);
    };
    double spent = 0;
    for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        if (std::exchange(sheets_[sheet].changed, false)) find_targets(sheet);
        for (const std::size_t index : sheets_[sheet].targets) {
            if (targets_[index].gap == 0) continue;
            spent += targets_[index].attempts;
            line_up(index);
        }
    }
    const double as_for_map = static_cast<double>(notes_) / states_for_attempt;
    std::vector<Attempt> batch;
    if (spent >= share * std::max<double>(attempts_in_all, as_for_map)) return batch;
    while (batch.size() < attempts_in_batch && !turns.empty()) {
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

/// Goes on from the best attempt, or starts afresh from a state nearby, since the way that comes
/// nearest may not be the one that leads there.
Attempt Refiner::attempt_at(std::size_t index) {
    Target& target = targets_[index];
    const Sheet& sheet = sheets_[target.sheet];
    Attempt attempt{index,
                    target.aim,
                    target.best ? target.gap : std::numeric_limits<double>::max(),
                    0,
                    {random_.next()}};
    ++target.attempts;
    std::optional<NodeId> seed = random_.chance(elite_share) ? target.best : std::nullopt;
    double radius = 1;
    if (!seed && target.best && random_.chance(wander_share)) {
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

void Refiner::record(std::size_t index, double gap, NodeId node) {
    Target& target = targets_[index];
    if (target.best && target.gap <= gap) return;
    target.gap = gap;
    target.best = node;
}

std::size_t Refiner::bytes() const {
    // With the overhead of the containers.
    constexpr std::size_t cell_bytes = 112;
    return visits_.capacity() * sizeof(Visit) + notes_ * 2 * sizeof(NodeId) +
           (traces_ + terrain_.size()) * cell_bytes + targets_.size() * 3 * sizeof(Target);
}

}  // namespace hangtime::detail::search
