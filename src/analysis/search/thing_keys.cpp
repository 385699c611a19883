// What a search makes of a level's things.
#include <algorithm>
#include <bit>

#include "analysis/search/search.hpp"

namespace hangtime::detail::search {
namespace {

/// Tiles from the body within which a crumbling block counts as underfoot.
constexpr double underfoot_margin = 0.5;
constexpr double timer_bin_seconds = 0.25;

template <class Item>
std::size_t allocated_by(const std::vector<Item>& list) {
    constexpr std::size_t overhead = 16;
    return list.capacity() > 0 ? list.capacity() * sizeof(Item) + overhead : 0;
}

}  // namespace

ThingKeys::ThingKeys(const Adventure& game, const AdventureState& start,
                     const SearchResolution& resolution, const Attention& attention)
    : things_{game.things()}, rules_{game.rules()}, resolution_{resolution}, attention_{attention} {
    expiry_helps_ = std::any_of(things_.doors.begin(), things_.doors.end(),
                                [](const Door& door) { return door.inverted; }) ||
                    std::any_of(things_.movers.begin(), things_.movers.end(),
                                [](const Mover& mover) { return mover.flag != FlagId::none; });
    heap_bytes_ = allocated_by(start.flags.lasting) + allocated_by(start.flags.timed) +
                  allocated_by(start.gates.crumbles) + allocated_by(start.gates.doorways) +
                  allocated_by(start.movers);
}

ThingSurvey ThingKeys::survey(const AdventureState& state, const Character& hero,
                              std::vector<double>& timers) const {
    ThingSurvey survey;
    survey.gains =
        static_cast<int>(state.flags.lasting.size()) + std::popcount(state.unlocked.bits());
    survey.progress.add(static_cast<std::int64_t>(hero.locked.bits()));
    add_flags(state.flags, survey, timers);
    add_crumbles(state.gates, hero.body.bounds(), survey, timers);
    add_crates(state, survey);
    add_actors(state, hero, survey);
    return survey;
}

void ThingKeys::add_flags(const FlagState& flags, ThingSurvey& survey,
                          std::vector<double>& timers) const {
    for (const FlagId flag : flags.lasting) survey.progress.add(static_cast<std::int64_t>(flag));
    for (const TimedFlag& timed : flags.timed) {
        survey.progress.add(~static_cast<std::int64_t>(timed.flag));
        timers.push_back(timed.left);
        survey.longest_wait = std::max(survey.longest_wait, timed.left + 1);
        survey.merges_timers = expiry_helps_;
        if (expiry_helps_ && attention_.timers)
            survey.layout.add(timed.left * rules_.tick_seconds(), timer_bin_seconds);
    }
}

/// A bridge has too many arrangements to tell them all apart at first.
void ThingKeys::add_crumbles(const GateState& gates, const Box& body, ThingSurvey& survey,
                             std::vector<double>& timers) const {
    Ticks footing = 0;
    for (const CrumbleTimer& timer : gates.crumbles) {
        const bool underfoot =
            things_.crumbles[timer.index].bounds.touches(body.grown(underfoot_margin));
        survey.merges_timers = true;
        if (!underfoot && !attention_.timers) continue;
        survey.layout.add(2 * std::int64_t{timer.index} + (timer.gone ? 1 : 0));
        survey.longest_wait = std::max(survey.longest_wait, timer.left);
        if (underfoot && !timer.gone) footing = std::max(footing, timer.left);
    }
    if (footing > 0) timers.push_back(footing);
}

void ThingKeys::add_crates(const AdventureState&, ThingSurvey&) const {}

void ThingKeys::add_actors(const AdventureState&, const Character&, ThingSurvey&) const {}

}  // namespace hangtime::detail::search
