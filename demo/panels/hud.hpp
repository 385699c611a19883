#pragma once

#include <string>
#include <utility>

#include <hangtime/character/tuning.hpp>

#include "menus/controls.hpp"
#include "rooms/user_level.hpp"

namespace demo {

/// What came of opening a file, or of another action.
struct Notice {
    std::string text{};
    bool bad = false;  ///< Then it stays until it is replaced.
    double seconds_left = 0;

    static Notice passing(std::string text) { return {std::move(text), false, 6}; }
    static Notice opened(const UserLevel& level);
    static Notice refused(const hangtime::Problem& problem);
};

/// Along the bottom of `screen`.
void draw_notice(const hangtime::Box& screen, const Notice& notice);
/// The keys for live play or for a rewind, in a strip along the bottom of `screen`. Those that do
/// not fit are left out. Returns the rest of the screen.
hangtime::Box draw_key_help(const hangtime::Box& screen, hangtime::Moves usable,
                            const ControlMap& controls, bool live);
/// In the top left corner of `screen`, with a reminder of what the search leaves out. Returns the
/// screen below it.
hangtime::Box draw_reach_status(const hangtime::Box& screen, const std::string& status);
/// A headline at the top of `screen`; nothing if it is empty.
void draw_banner(const hangtime::Box& screen, const std::string& text);

}  // namespace demo
