#include "platform/screen.hpp"

#include <imgui.h>

namespace demo {

hangtime::Vec2 window_size() {
    return hangtime::to_vec2(ImGui::GetIO().DisplaySize);
}

bool phone_sized(hangtime::Vec2 size) {
    // The window's is negative until the first frame.
    return size.x > 0 && (size.x < 800 || size.y < 480);
}

bool by_touch() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_IsTouchScreen) != 0;
}

void set_by_touch(bool touch) {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags =
        touch ? flags | ImGuiConfigFlags_IsTouchScreen : flags & ~ImGuiConfigFlags_IsTouchScreen;
}

}  // namespace demo
