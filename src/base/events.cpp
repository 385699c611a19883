#include <array>

#include <hangtime/base/events.hpp>

namespace hangtime {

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
