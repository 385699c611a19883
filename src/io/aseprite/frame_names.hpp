#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/sprite.hpp>

namespace hangtime::aseprite {

/// The indices of a hash's frames in playing order. That is the file's, unless a formatter has
/// sorted the keys of one sprite, which puts "x 10" before "x 2".
std::vector<std::size_t> playing_order(std::span<const std::string_view> keys);

/// The frame of the drawing that each frame of the sheet shows, if the names make it certain that
/// some were left out; otherwise empty.
std::vector<std::size_t> drawn_frames(std::span<const std::string_view> names);

/// Tags count the frames of the sprite that was drawn, which need not be those of the sheet. The
/// frames' names are the only sign of that. Returns a warning, or nothing if all looks well.
/// `has_marks` says that there are events or slices that could not be placed by `drawn_frames`.
std::string doubt_about_frames(std::span<const SpriteTag> tags, bool has_marks,
                               std::span<const std::string_view> names);

}  // namespace hangtime::aseprite
