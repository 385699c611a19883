#include <array>

#include <hangtime/base/events.hpp>

namespace hangtime {
namespace {

/// How much a game would miss the event.
int importance(Event event) {
    switch (event) {
        case Event::die:
        case Event::respawn:
        case Event::goal: return 3;
        case Event::crush:
        case Event::stuck:
        case Event::checkpoint:
        case Event::pickup: return 2;
        case Event::enter:
        case Event::leave: return 1;
        default: return 0;
    }
}

}  // namespace

bool Events::displace(const EventRecord& event) {
    EventRecord* least = begin();
    for (EventRecord& other : *this) {
        if (importance(other.type) <= importance(least->type)) least = &other;
    }
    if (importance(least->type) >= importance(event.type)) return FixedList::push(event);
    evict(least, event);
    return true;
}

std::string_view event_name(Event event) {
    static constexpr std::array names{
        "custom1",   "custom2", "custom3",  "custom4",    "custom5", "custom6",   "custom7",
        "custom8",   "jump",    "air_jump", "land",       "bonk",    "bump",      "crush",
        "stuck",     "drop",    "bounce",   "enter",      "leave",   "wall_jump", "wall_slide",
        "fast_fall", "grab",    "crouch",   "dash",       "wind_up", "strike",    "spring",
        "die",       "respawn", "goal",     "checkpoint", "pickup"};
    static_assert(names.size() == static_cast<std::size_t>(Event::pickup) + 1);
    return names[static_cast<std::size_t>(event)];
}

}  // namespace hangtime
