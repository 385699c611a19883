#include <cstdlib>

#include <hangtime/stage/rollback.hpp>

namespace hangtime::detail {
namespace {

bool is_same_event(const EventRecord& a, const EventRecord& b) {
    // A landing that a correction moves to the next surface is still that landing.
    const bool any_surface = a.type == Event::land || a.type == Event::bonk ||
                             a.type == Event::bump || a.type == Event::bounce ||
                             a.type == Event::wall_slide || a.type == Event::grab;
    return a.type == b.type && a.actor == b.actor && (any_surface || a.id == b.id);
}

}  // namespace

EventSieve::EventSieve(Ticks window, Ticks slack) : slack_{slack} {
    const std::size_t room = static_cast<std::size_t>(window + slack + 1) * Events::capacity;
    shown_.reserve(2 * room);
    for (auto* list : {&report_.fresh, &report_.cancelled, &report_.confirmed}) list->reserve(room);
}

void EventSieve::clear_report() {
    for (auto* list : {&report_.fresh, &report_.cancelled, &report_.confirmed}) list->clear();
    report_.dropped = 0;
}

void EventSieve::rewind(Ticks tick) {
    for (Shown& shown : shown_) shown.happens = shown.happens && shown.tick < tick;
}

void EventSieve::add(Ticks tick, const Events& events) {
    for (const EventRecord& event : events) {
        // The earliest and not the nearest, so that a run of like events can shift as a whole.
        Shown* match = nullptr;
        for (Shown& shown : shown_) {
            if (shown.happens || std::abs(shown.tick - tick) > slack_) continue;
            if (is_same_event(shown.event, event) && (match == nullptr || shown.tick < match->tick))
                match = &shown;
        }
        if (match != nullptr) {
            match->tick = tick;
            match->happens = true;
        } else {
            shown_.push_back({event, tick});
            report_.fresh.push_back(event);
        }
    }
}

// One that is gone is remembered for as long as another correction could bring it back.
void EventSieve::confirm(Ticks tick, const Events& events) {
    report_.confirmed.insert(report_.confirmed.end(), events.begin(), events.end());
    report_.dropped += events.dropped();
    std::erase_if(shown_, [&](const Shown& shown) {
        if (shown.tick + (shown.happens ? 0 : slack_) > tick) return false;
        if (!shown.happens) report_.cancelled.push_back(shown.event);
        return true;
    });
}

}  // namespace hangtime::detail
