#pragma once

#include <filesystem>
#include <vector>

struct ImFont;

namespace demo {

/// Loads DejaVu Sans, else a font that the system is likely to have, else ImGui's own.
void load_fonts(float pixels_per_point);
ImFont* heading_font();

/// Those there are of Quicksand Bold and of a plain bold font, which has more characters.
std::vector<std::filesystem::path> display_font_files();

}  // namespace demo
