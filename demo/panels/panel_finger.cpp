#include "panels/panel_finger.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>

namespace demo {
namespace {

constexpr double tooltip_seconds = 0.6;
constexpr double least_coasting_speed = 60;  // points/s

/// The innermost, as the last frame had it.
ImGuiWindow* panel_at(hangtime::Vec2 point) {
    ImGuiWindow* found = nullptr;
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        if (window->Active && !window->Hidden &&
            !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
            window->OuterRectClipped.Contains(hangtime::from_vec2<ImVec2>(point)))
            found = window;
    }
    return found;
}

ImGuiWindow* enclosing(const ImGuiWindow& window) {
    const bool nested =
        (window.Flags & ImGuiWindowFlags_ChildWindow) && !(window.Flags & ImGuiWindowFlags_Popup);
    return nested ? window.ParentWindow : nullptr;
}

/// Of that window and those around it, the one that is to scroll that way. A list that is cut off
/// on that side is first brought into view.
ImGuiWindow* scroller(ImGuiWindow* innermost, bool downward) {
    ImGuiWindow* found = nullptr;
    for (ImGuiWindow* window = innermost; window != nullptr; window = enclosing(*window)) {
        if (downward ? window->Scroll.y >= window->ScrollMax.y : window->Scroll.y <= 0) continue;
        found = window;
        const ImRect& seen = window->OuterRectClipped;
        const float cut_off =
            downward ? window->Pos.y + window->Size.y - seen.Max.y : seen.Min.y - window->Pos.y;
        if (cut_off < 1) break;
    }
    return found;
}

}  // namespace

bool PanelFinger::wants(hangtime::Vec2 point) {
    return panel_at(point) != nullptr || !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

bool PanelFinger::handle(const hangtime::sdl::Touch& touch) {
    using Kind = hangtime::sdl::Gesture::Kind;
    using Phase = hangtime::sdl::Touch::Phase;
    if (!gesture_.handle(touch)) return false;
    if (touch.phase == Phase::down) {
        use_ = Use::undecided;
        window_ = panel_at(touch.at);
        held_seconds_ = 0;
        braked_ = std::abs(std::exchange(speed_, 0)) > 4 * least_coasting_speed;
    }
    const auto press = [&] {
        frames_.push_back({gesture_.start()});
        frames_.push_back({gesture_.start(), true});
    };
    if (use_ == Use::undecided && gesture_.kind() != Kind::tap) {
        use_ = gesture_.kind() == Kind::vertical ? Use::scroll : Use::drag;
        if (use_ == Use::drag) press();
    }
    if (use_ == Use::scroll) to_scroll_ -= gesture_.step().y;
    if (touch.phase != Phase::up || use_ == Use::scroll) return true;
    if (use_ == Use::drag) {
        frames_.push_back({touch.at, true});
        frames_.push_back({touch.at});
    } else if (!braked_ && held_seconds_ < tooltip_seconds) {
        press();
        frames_.push_back({gesture_.start()});
    }
    return true;
}

void PanelFinger::cancel() {
    gesture_.cancel();
    frames_.clear();
    to_scroll_ = speed_ = 0;
}

std::optional<ScriptedMouse> PanelFinger::next_frame(double seconds) {
    held_seconds_ += seconds;
    if (gesture_.active() && seconds > 0) {
        speed_ = std::lerp(speed_, to_scroll_ / seconds, std::min(20 * seconds, 1.0));
    } else {
        speed_ = std::abs(speed_) < least_coasting_speed ? 0 : speed_ * std::exp(-4 * seconds);
        to_scroll_ += speed_ * seconds;
    }
    // Dear ImGui scrolls by whole points, so the rest waits.
    const double whole = std::trunc(to_scroll_);
    to_scroll_ -= whole;
    if (ImGuiWindow* window = whole == 0 ? nullptr : scroller(window_, whole > 0))
        ImGui::SetScrollY(window, window->Scroll.y + static_cast<float>(whole));
    else if (whole != 0)
        speed_ = 0;

    if (!frames_.empty()) {
        const ScriptedMouse mouse = frames_.front();
        frames_.pop_front();
        return mouse;
    }
    if (!gesture_.active() || use_ == Use::scroll) return std::nullopt;
    if (use_ == Use::drag) return ScriptedMouse{gesture_.at(), true};
    if (held_seconds_ < tooltip_seconds) return std::nullopt;
    return ScriptedMouse{gesture_.start()};
}

}  // namespace demo
