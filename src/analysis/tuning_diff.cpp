#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/difficulty/playthrough.hpp"

namespace hangtime {
namespace {

/// Tiles: a route may only clip the corner of a cell, so this far to either side counts too.
constexpr double reach_tolerance = 0.25;
/// Tiles: two jumps are the same one if both of their ends are this close.
constexpr double same_jump_distance = 3;
/// In the figure's own unit: a smaller difference is no change.
constexpr double figure_tolerance = 1e-4;

LevelChange change_between(RouteVerdict before, RouteVerdict after) {
    if (before == RouteVerdict::undecided || after == RouteVerdict::undecided)
        return LevelChange::undecided;
    if (before == RouteVerdict::beatable)
        return after == before ? LevelChange::still_beatable : LevelChange::broken;
    return after == before ? LevelChange::still_no_route : LevelChange::now_beatable;
}

bool stood_near(const ReachMap& reach, Vec2 center) {
    const std::array sides{-reach_tolerance, 0.0, reach_tolerance};
    return std::any_of(sides.begin(), sides.end(), [&](double side) {
        return reach.has(center + Vec2{side, 0}, ReachMap::Mark::stood);
    });
}

std::optional<RouteBreak> find_break(const difficulty::Playthrough& play, const ReachMap& reach,
                                     double body_height) {
    using Kind = RouteBreak::Kind;
    const auto is_lost = [&](Ticks tick) {
        const difficulty::PlayState now = play.at(tick);
        const Body& body = now.body();
        // The map holds body centres, and the body may have changed its height or be crouching.
        return body.grounded && !stood_near(reach, now.origin + body.bounds().center()) &&
               !stood_near(reach, now.feet() + Vec2{0, body_height / 2});
    };
    const auto segment = [&](Kind kind, Ticks first, Ticks last) {
        return RouteBreak{kind, play.at(first).feet(), play.at(last).feet(), first, last};
    };
    Ticks landed = 0;
    for (const difficulty::Flight& flight : play.flights) {
        const Ticks take_off = flight.first - 1;
        if (is_lost(take_off)) {
            Ticks lost = take_off;
            while (lost > landed + 1 && is_lost(lost - 1)) --lost;
            return segment(Kind::walk, landed, lost);
        }
        if (flight.goal || is_lost(flight.last)) {
            if (flight.jumps) return segment(Kind::jump, take_off, flight.last);
            if (flight.first == flight.last) return segment(Kind::walk, landed, flight.last);
            return segment(Kind::fall, take_off, flight.last);
        }
        landed = flight.last;
    }
    return std::nullopt;
}

/// Null if none is near enough to be the same jump.
const RouteJump* nearest_jump(const std::vector<RouteJump>& jumps, const RouteJump& to) {
    const RouteJump* nearest = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const RouteJump& jump : jumps) {
        const double start = length(jump.from - to.from);
        const double end = length(jump.to - to.to);
        if (std::max(start, end) > same_jump_distance || start + end >= least) continue;
        least = start + end;
        nearest = &jump;
    }
    return nearest;
}

}  // namespace

std::vector<KeyChange> changed_keys(Tuning before, Tuning after) {
    const ParamTable old_table = params_of(before);
    const ParamTable new_table = params_of(after);
    std::vector<KeyChange> changes;
    for (const Param& was : old_table.params()) {
        const Param* now = new_table.find(was.key);
        if (now != nullptr && now->get() == was.get()) continue;
        changes.push_back({was.key, was.format(was.get()),
                           now != nullptr ? now->format(now->get()) : "", was.info.unit});
    }
    for (const Param& now : new_table.params()) {
        if (old_table.find(now.key) == nullptr)
            changes.push_back({now.key, "", now.format(now.get()), now.info.unit});
    }
    return changes;
}

std::vector<FigureChange> changed_figures(const MoveSheet& before, const MoveSheet& after) {
    std::vector<FigureChange> changes;
    for (const Figure& was : before.figures) {
        const Figure* now = after.find(was.key);
        if (now == nullptr)
            changes.push_back({was.key, was.value, std::nullopt, was.unit});
        else if (std::abs(now->value - was.value) >= figure_tolerance)
            changes.push_back({was.key, was.value, now->value, was.unit});
    }
    for (const Figure& now : after.figures) {
        if (before.find(now.key) == nullptr)
            changes.push_back({now.key, std::nullopt, now.value, now.unit});
    }
    return changes;
}

std::string_view change_name(LevelChange change) {
    return std::array{"still_beatable", "broken", "now_beatable", "still_no_route",
                      "undecided"}[static_cast<std::size_t>(change)];
}

std::string to_string(const RouteBreak& place) {
    const auto tenths = [](double tiles) { return detail::format_rounded(tiles, 10); };
    const auto point = [&](Vec2 at) { return '(' + tenths(at.x) + ", " + tenths(at.y) + ')'; };
    return std::array{"the jump", "the fall", "the walk"}[static_cast<std::size_t>(place.kind)] +
           (" from " + point(place.from) + " to " + point(place.to));
}

LevelDiff compare_checks(const AnyGame& old_game, const LevelCheck& before, const AnyGame& new_game,
                         const LevelCheck& after) {
    HANGTIME_ASSERT(old_game.rules().tick_rate() == new_game.rules().tick_rate());
    LevelDiff diff{change_between(before.search.verdict, after.search.verdict)};
    if (diff.change == LevelChange::broken) {
        diff.breaks_at = find_break({old_game, before.route}, after.search.reach,
                                    new_game.rules().tuning().body.height);
    }
    for (const RouteJump& was : before.jumps) {
        const RouteJump* now = nearest_jump(after.jumps, was);
        if (now == nullptr || nearest_jump(before.jumps, *now) != &was) continue;
        // An open-ended window is only known to be at least that long.
        if (now->window < was.window && !now->open_ended) diff.shrunk.push_back({was, *now});
    }
    return diff;
}

}  // namespace hangtime
