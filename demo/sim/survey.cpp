#include "sim/survey.hpp"

#include <algorithm>
#include <span>
#include <utility>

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

hangtime::AnyGame surveyed_game(const hangtime::Adventure& adventure) {
    const bool bare = adventure.things().empty() && adventure.atlas().rooms().size() == 1;
    return bare ? hangtime::AnyGame{adventure.stage()} : hangtime::AnyGame{adventure};
}

hangtime::SearchOptions survey_options(bool whole_map) {
    return {.max_states = max_survey_states, .max_bytes = max_survey_bytes, .whole_map = whole_map};
}

}  // namespace

Surveyor::Surveyor(const hangtime::Adventure& adventure, std::function<bool()> keep_going)
    : game_{surveyed_game(adventure)},
      is_world_{adventure.atlas().rooms().size() > 1},
      keep_going_{std::move(keep_going)},
      survey_{.has_goal = true} {
    // Unlike `find_route`, this also maps a level that has no goal.
    if (hangtime::WorldLayout::of(game_))
        mapping_.emplace(game_, game_.start(), survey_options(true));
}

std::optional<Survey> Surveyor::advance(std::size_t ticks) {
    if (mapping_) {
        if (!mapping_->advance(ticks)) return std::nullopt;
        take_map(mapping_->result());
        mapping_.reset();
        return std::nullopt;
    }
    if (room_by_room_) {
        if (!room_by_room_->advance(ticks)) return std::nullopt;
        survey_.verdict = room_by_room_->result().search.verdict;
        witness_ = room_by_room_->result().search.witness;
        room_by_room_.reset();
        return std::nullopt;
    }
    if (survey_.verdict == hangtime::RouteVerdict::beatable) add_route();
    return std::move(survey_);
}

void Surveyor::take_map(const hangtime::SearchResult& found) {
    const auto layout = hangtime::WorldLayout::of(game_);
    survey_ = {.has_goal = layout->has_goal(),
               .verdict = found.verdict,
               .complete = found.exhausted,
               .reached = found.reach.boxes(hangtime::ReachMap::Mark::reached),
               .traps = found.traps};
    for (const std::size_t pickup : found.missed_pickups)
        survey_.missed_pickups.push_back(layout->pickup(pickup).bounds);
    if (found.verdict == hangtime::RouteVerdict::no_route) survey_.near_miss = found.near_miss;
    witness_ = found.witness;

    // A world is too large to map at once, but has a route room by room.
    if (found.verdict != hangtime::RouteVerdict::undecided || !is_world_) return;
    if (auto search = hangtime::ProgressSearch::from(game_, {.search = survey_options(false)}))
        room_by_room_ = std::move(*search);
}

void Surveyor::add_route() {
    hangtime::SearchOptions options = survey_options(false);
    options.keep_going = [this](std::size_t /*states*/) { return keep_going_(); };
    const hangtime::Script route = forgiving_route(game_, witness_, options);
    survey_.route = to_inputs(route);
    survey_.path = route_path(game_, route);
    // The jumps of a route that was not made easier would look tighter than they are.
    if (keep_going_()) survey_.jumps = survey_jumps(game_, route, survey_.path);
}

}  // namespace demo
