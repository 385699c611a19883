#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "platform/image.hpp"

struct ImFont;

/// Text in the game's font, as opposed to the panels'. A line of UTF-8 is rendered for each size
/// that it is shown at, so it is never stretched. `size` is the height of a line, in pixels.

namespace demo {

/// Loads the panels' fonts: DejaVu Sans, or else ImGui's own.
void load_fonts(float pixels_per_point);
ImFont* heading_font();

double text_image_width(std::string_view text, double size);

/// White, with the middle of its capitals halfway up and the same margin left and right. It lasts
/// while each frame asks for it. Null if there is no font, or the line is too large to be an image.
const Image* text_image(std::string_view text, double size);

}  // namespace demo
