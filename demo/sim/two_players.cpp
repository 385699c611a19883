#include "sim/two_players.hpp"

#include <algorithm>
#include <utility>

namespace demo {

const hangtime::EventRecord* find_own(const hangtime::Events& events, hangtime::Event type,
                                      std::size_t player) {
    for (const hangtime::EventRecord& event : events) {
        if (event.type == type && event.actor == player) return &event;
    }
    return nullptr;
}

hangtime::Events own_events(const hangtime::Events& events, std::size_t player) {
    hangtime::Events own;
    for (const hangtime::EventRecord& event : events) {
        if (event.actor == player) own.push(event);
    }
    return own;
}

bool all_finished(const hangtime::StageState& state) {
    return std::all_of(state.players.begin(), state.players.end(),
                       [](const hangtime::Player& player) { return player.finished; });
}

hangtime::Result<Place> for_two(Place place) {
    const auto refusal = [](const std::string& why) {
        return hangtime::Problem{"Two cannot play in this room: " + why + '.'};
    };
    if (place.add_bodies != nullptr) return refusal("it uses Box2D");
    if (place.make_prop != nullptr) return refusal("its toys are for one");
    place.players = 2;
    return place;
}

hangtime::Level with_solid_players(hangtime::Level level) {
    // The first of a name counts.
    level.properties.insert(level.properties.begin(), {"solid_players", "true"});
    return level;
}

hangtime::Atlas with_solid_players(const hangtime::Atlas& atlas) {
    const auto load = [atlas](std::size_t room) -> hangtime::Result<hangtime::Level> {
        const auto level = atlas.level(room);
        if (!level) return level.error();
        return with_solid_players(**level);
    };
    return hangtime::Atlas::from({atlas.rooms().begin(), atlas.rooms().end()}, load, atlas.start())
        .value();
}

}  // namespace demo
