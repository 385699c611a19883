#include "support/runner.hpp"

#include <string>

namespace hangtime::test {

const TileMap& flat_ground() {
    static const TileMap ground = TileMap::from_rows({std::string(400, '#')}).value();
    return ground;
}

Runner::Runner(const World& place, Vec2 feet, const Tuning& tuning, int tick_rate)
    : world{&place}, rules{Rules::from(tuning, tick_rate).value()}, hero{feet}, highest{feet.y} {
    settle(hero, rules, place);
}

void Runner::tick(const Input& input) {
    for (const EventRecord& event : step(hero, rules, input, *world)) events.push_back(event);
    held = input.held;
    highest = std::max(highest, position().y);
}

Runner& Runner::hold(Ticks ticks, const Controls& controls) {
    for (; ticks > 0; --ticks) tick(Input::from(controls, held));
    return *this;
}

Runner& Runner::until(Event event, const Controls& controls) {
    const int before = count(event);
    for (Ticks ticks = rules.ticks(60); ticks > 0 && count(event) == before; --ticks)
        hold(1, controls);
    EXPECT_GT(count(event), before) << "no " << event_name(event);
    return *this;
}

int count_of(const std::vector<EventRecord>& events, Event type) {
    const auto matches = [&](const EventRecord& record) { return record.type == type; };
    return static_cast<int>(std::count_if(events.begin(), events.end(), matches));
}

EventRecord Runner::first(Event event) const {
    for (const EventRecord& record : events) {
        if (record.type == event) return record;
    }
    ADD_FAILURE() << "no " << event_name(event);
    return {};
}

}  // namespace hangtime::test
