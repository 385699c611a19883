#pragma once

struct ImFont;

namespace demo {

/// Loads DejaVu Sans, else a font that the system is likely to have, else ImGui's own.
void load_fonts(float pixels_per_point);
ImFont* heading_font();

}  // namespace demo
