#include <hangtime/base/events.hpp>

namespace hangtime {
namespace {

/// How much a game would miss the event.
int importance(Event event) {
    switch (event) {
        case Event::die:
        case Event::respawn:
        case Event::room:
        case Event::goal: return 3;
        case Event::crush:
        case Event::stuck:
        case Event::checkpoint:
        case Event::hit:
        case Event::hurt:
        case Event::stomp:
        case Event::defeat:
        case Event::portal:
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
    // No default, so that the compiler reports an event that has no name.
    switch (event) {
        case Event::custom1: return "custom1";
        case Event::custom2: return "custom2";
        case Event::custom3: return "custom3";
        case Event::custom4: return "custom4";
        case Event::custom5: return "custom5";
        case Event::custom6: return "custom6";
        case Event::custom7: return "custom7";
        case Event::custom8: return "custom8";
        case Event::jump: return "jump";
        case Event::air_jump: return "air_jump";
        case Event::land: return "land";
        case Event::bonk: return "bonk";
        case Event::bump: return "bump";
        case Event::crush: return "crush";
        case Event::stuck: return "stuck";
        case Event::drop: return "drop";
        case Event::bounce: return "bounce";
        case Event::enter: return "enter";
        case Event::leave: return "leave";
        case Event::wall_jump: return "wall_jump";
        case Event::wall_slide: return "wall_slide";
        case Event::fast_fall: return "fast_fall";
        case Event::grab: return "grab";
        case Event::crouch: return "crouch";
        case Event::dash: return "dash";
        case Event::wind_up: return "wind_up";
        case Event::strike: return "strike";
        case Event::spring: return "spring";
        case Event::die: return "die";
        case Event::respawn: return "respawn";
        case Event::goal: return "goal";
        case Event::checkpoint: return "checkpoint";
        case Event::pickup: return "pickup";
        case Event::hit: return "hit";
        case Event::hurt: return "hurt";
        case Event::stomp: return "stomp";
        case Event::defeat: return "defeat";
        case Event::switch_on: return "switch_on";
        case Event::flag_on: return "flag_on";
        case Event::flag_off: return "flag_off";
        case Event::crumble: return "crumble";
        case Event::portal: return "portal";
        case Event::splash: return "splash";
        case Event::flip: return "flip";
        case Event::room: return "room";
    }
    return {};
}

}  // namespace hangtime
