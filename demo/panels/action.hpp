#pragma once

#include <cstdint>
#include <string>

#include <hangtime/base/geometry.hpp>
#include <hangtime/time/ticks.hpp>

namespace demo {

enum class Verb : std::uint8_t {
    restart,
    room,
    lesson,
    tool,
    next_room,
    next_level,
    previous_level,
    pause,
    retry,
    step,
    seek,
    loop,
    resume,
    menu,
    key,
    pad,
    save_recording,
    forget_best,
    inspect,
    next_doubt,
    meaning,
    own_meaning,
    watch,
    take_over,
    set,
    drag,
    release,
    save_tuning,
    switch_slot,
    prop,
    prop_set,
    mouse_down,
    mouse_move,
    mouse_up,
    drop,
    open,
    link,
    share,
    share_file,
    leave_link,
    leave_match,
    click,
    slide,
    finger,
    lift,
    type,
    ctrl,
    locate,
    overview,
    effects,
    arc,
    reach,
    ghost,
    pixel_art,
    collision,
    timeline,
    panels,
    next_tab,
    costs,
    quit,
};

/// Something asked of the demo itself, rather than of the hero. Keys, pad buttons, the panels'
/// buttons and action scripts all come down to these.
struct Action {
    Verb verb{};
    hangtime::Ticks ticks = 0;  ///< How far to `step`, where to `seek`, or which `finger`.
    std::string
        key{};  ///< What to `set` or `drag`, or a key, command, menu, control, meaning or text.
    double value = 0;
    hangtime::Vec2 at{};  ///< Of the mouse, in the level; or a `slide` or `finger`, in points.
};

}  // namespace demo
