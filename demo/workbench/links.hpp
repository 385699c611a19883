#pragma once

// The demo's side of a link: what goes into one, and what a visitor may keep of it.

#include <string>

#include <hangtime/io/playtest_file.hpp>

#include "workbench/tool.hpp"

namespace demo {

/// A tuning file with only what differs from `base_tuning`.
hangtime::Result<std::string> brief_tuning(hangtime::Tuning tuning);

/// All of a place that decides play.
hangtime::PackedLevel built_level(const Place& place);
/// The place in play: by its name if every demo has the same, and else as built.
hangtime::PackedLevel linked_level(Bench& bench);
/// The level of a link that was opened. One that is only named gets its `built` too.
hangtime::Result<UserLevel> open_linked_level(const Bench& bench, hangtime::PackedLevel& level);

/// Puts its link on the clipboard.
hangtime::Result<> copy_link(Bench& bench, const hangtime::PlaytestFile& playtest);

/// Writes a link's level and this tuning to new files in the user's folder, and says where.
hangtime::Result<> keep_linked_copy(Bench& bench, hangtime::PlaytestFile playtest,
                                    hangtime::Tuning tuning);

/// The gold button that stands for sharing, marked by its label.
bool share_button(Bench& bench, const char* label, float width, float height = 0);

}  // namespace demo
