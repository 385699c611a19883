#pragma once

#include <span>
#include <string>
#include <string_view>

#include <hangtime/anim/sprite_sheet.hpp>

namespace hangtime::aseprite {

/// Tags count the frames of the sprite that was drawn, which need not be those of the sheet. The
/// frames' names are the only sign of that. Returns a warning, or nothing if all looks well.
std::string doubt_about_tags(std::span<const SpriteTag> tags,
                             std::span<const std::string_view> names);

}  // namespace hangtime::aseprite
