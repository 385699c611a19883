#include "sim/survey.hpp"

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/analysis/world_layout.hpp>

namespace demo {
namespace {

constexpr std::size_t max_survey_states = 500'000;
constexpr std::size_t max_survey_bytes = std::size_t{256} << 20;
constexpr double tight_seconds = 0.25;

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
    const hangtime::SearchResult found = search_from(game, game.start(), options);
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
    survey.tight_jumps = measure_jumps(game, route);
    std::erase_if(survey.tight_jumps, [&](const hangtime::RouteJump& jump) {
        return jump.open_ended || jump.window > stage.rules().ticks(tight_seconds);
    });
    return survey;
}

}  // namespace demo
