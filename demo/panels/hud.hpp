#pragma once

#include <string>

#include <hangtime/character/tuning.hpp>

namespace demo {

/// The keys, in a strip along the bottom of `screen`. Those that do not fit are left out.
/// Returns the rest of the screen.
hangtime::Box draw_key_help(const hangtime::Box& screen, const hangtime::Tuning& tuning);
/// A headline at the top of `screen`; nothing if it is empty.
void draw_banner(const hangtime::Box& screen, const std::string& text);

}  // namespace demo
