#include "sim/survey.hpp"

#include <algorithm>
#include <span>

#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>

namespace demo {
namespace {

constexpr std::size_t max_survey_states = 500'000;
constexpr std::size_t max_survey_bytes = std::size_t{256} << 20;

std::vector<SurveyedJump> survey_jumps(const hangtime::AnyGame& game, const hangtime::Script& route,
                                       std::span<const hangtime::Vec2> path) {
    const int tick_rate = game.rules().tick_rate();
    std::vector<SurveyedJump> jumps;
    for (const hangtime::RouteJump& jump : measure_jumps(game, route)) {
        const auto press =
            std::clamp<std::size_t>(static_cast<std::size_t>(jump.tick), 1, path.size());
        const auto after = path.subspan(press - 1);
        const auto flight =
            after.first(std::min(after.size(), 4 * static_cast<std::size_t>(tick_rate)));
        const auto landing =
            std::min_element(flight.begin() + (flight.size() > 1 ? 1 : 0), flight.end(),
                             [&](hangtime::Vec2 a, hangtime::Vec2 b) {
                                 return length(a - jump.to) < length(b - jump.to);
                             });
        jumps.push_back(
            {jump.window, 1.0 * jump.window / tick_rate, {flight.begin(), landing + 1}});
    }
    return jumps;
}

}  // namespace

Survey take_survey(const hangtime::Adventure& adventure, const std::function<bool()>& keep_going) {
    const hangtime::Stage& stage = adventure.stage();
    const bool bare = adventure.things().empty() && adventure.atlas().rooms().size() == 1;
    const hangtime::AnyGame game = bare ? hangtime::AnyGame{stage} : hangtime::AnyGame{adventure};
    const auto layout = hangtime::WorldLayout::of(game);
    if (!layout) return {.has_goal = true, .verdict = hangtime::RouteVerdict::undecided};
    hangtime::SearchOptions options{
        .max_states = max_survey_states,
        .max_bytes = max_survey_bytes,
        .whole_map = true,
        .keep_going = [&](std::size_t /*states*/) { return keep_going(); }};
    // Unlike `find_route`, this also maps a level that has no goal.
    hangtime::SearchResult found = search_from(game, game.start(), options);
    // A world is too large to map at once, but has a route room by room.
    if (found.verdict == hangtime::RouteVerdict::undecided &&
        adventure.atlas().rooms().size() > 1) {
        options.whole_map = false;
        if (const auto progress = check_progress(game, {.search = options})) {
            found.verdict = progress->search.verdict;
            found.witness = progress->search.witness;
        }
    }
    Survey survey{.has_goal = layout->has_goal(),
                  .verdict = found.verdict,
                  .complete = found.exhausted,
                  .reached = found.reach.boxes(hangtime::ReachMap::Mark::reached),
                  .traps = found.traps};
    for (const std::size_t pickup : found.missed_pickups)
        survey.missed_pickups.push_back(layout->pickup(pickup).bounds);
    if (found.verdict == hangtime::RouteVerdict::no_route) survey.near_miss = found.near_miss;
    if (found.verdict != hangtime::RouteVerdict::beatable || !keep_going()) return survey;

    options.whole_map = false;
    const hangtime::Script route = forgiving_route(game, found.witness, options);
    if (!keep_going()) return survey;
    survey.route = to_inputs(route);
    survey.path = route_path(game, route);
    survey.jumps = survey_jumps(game, route, survey.path);
    return survey;
}

}  // namespace demo
