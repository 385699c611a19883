#pragma once

#include <optional>
#include <string_view>

#include <gtest/gtest.h>
#include <imgui.h>

#include <hangtime/imgui/tuning_panel.hpp>

namespace hangtime::test {

/// A Dear ImGui context with no display, for as long as this lives.
class Headless {
public:
    explicit Headless(ImVec2 size) {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = size;
        io.Fonts->Build();
    }
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless() { ImGui::DestroyContext(); }
};

/// A panel in a game's own window, worked by mouse.
class WorkedByMouse : public testing::Test {
protected:
    explicit WorkedByMouse(ImVec2 size) : context_{size} {}

    /// Draws the panel in a window of its own.
    virtual void draw() = 0;
    virtual std::optional<imgui::ScreenRect> rect_of(std::string_view name) const = 0;

    /// Enough for input to take effect, and the layout to settle.
    void frames() {
        for (int i = 0; i < 3; ++i) {
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            draw();
            ImGui::Render();
        }
    }

    void point_at(std::string_view name, float along = 0.5F) {
        const imgui::ScreenRect rect = rect_of(name).value();
        ImGui::GetIO().MousePos = {rect.left + along * (rect.right - rect.left),
                                   (rect.top + rect.bottom) / 2};
        frames();
    }

    void hold_mouse(bool down, int button = 0) {
        ImGui::GetIO().MouseDown[button] = down;
        frames();
    }

    void click(std::string_view name, float along = 0.5F) {
        point_at(name, along);
        hold_mouse(true);
        hold_mouse(false);
    }

private:
    Headless context_;
};

}  // namespace hangtime::test
