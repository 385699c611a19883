#pragma once

namespace hangtime::imgui {

/// In ImGui's screen coordinates: pixels, y down.
struct ScreenRect {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
};

}  // namespace hangtime::imgui
