#pragma once

// Small ImGui helpers that the panels share.

#include <string>
#include <string_view>

#include <imgui.h>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/controls.hpp>

namespace hangtime::detail {

using imgui::ControlRects;

/// The colour of a notice's text. That of a warning also marks unsaved values.
ImVec4 color_of(Notice::Level level);

/// Text that wraps at the window's edge, and is never read as a format.
void wrapped_text(std::string_view text, const ImVec4& color);

bool escape_pressed();

/// Whether the game has set `ImGuiConfigFlags_IsTouchScreen`.
inline bool on_touch_screen() {
    return (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_IsTouchScreen) != 0;
}

/// A tooltip for the last item.
void tooltip(std::string_view text);

}  // namespace hangtime::detail
