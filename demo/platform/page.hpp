#pragma once

// What the demo asks of the web page that it runs in. Call these only `in_browser`.

#include <cstdint>
#include <span>

namespace demo {

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

namespace page {

/// False if there is no WebGL, or if the processor would emulate it.
bool has_gpu();
/// Fills the canvas. The pixels come as 0xRRGGBB, and are spoilt.
void show_pixels(std::span<std::uint32_t> pixels, int width);
double pixels_per_point();
/// Opens the page's list of files, where they are added and downloaded.
void show_files();
/// Has Dear ImGui copy and paste by way of the page. SDL's clipboard there is only a variable.
void share_clipboard();

}  // namespace page
}  // namespace demo
