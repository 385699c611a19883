#pragma once

#include <string_view>

#include "platform/image.hpp"

/// The game's own type, as opposed to the panels'. A line of UTF-8 is set afresh for each size that
/// it is shown at, so it is never stretched. `size` is the height of a line, in pixels.
namespace demo {

double lettering_width(std::string_view text, double size);

/// White, with the middle of its capitals halfway up and the same margin left and right. It lasts
/// while each frame asks for it. Null if there is no font, or the line is too large to be an image.
const Image* lettering(std::string_view text, double size);

}  // namespace demo
