#include <gtest/gtest.h>
#include <imgui.h>

#include <hangtime/imgui/tuning_panel.hpp>

#include "config/sample.hpp"
#include "imgui/headless.hpp"

namespace hangtime::sample {
namespace {

/// The jump's slider in a window of the panel's own, which is that wide if the width is positive.
imgui::ScreenRect slider_in_window(float width, const imgui::PanelOptions& options) {
    const test::Headless context{{800, 900}};
    Feel feel;
    TuningSession session{params_of(feel)};
    imgui::TuningPanel panel{session, options};
    for (int frame = 0; frame < 3; ++frame) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        if (width > 0) ImGui::SetNextWindowSize({width, 600});
        panel.draw_window(60);
        ImGui::Render();
    }
    return panel.rect_of("jump.height").value();
}

TEST(PanelWindow, Is340PixelsWideUnlessTheGameSizesIt) {
    const imgui::PanelOptions options{.featured = {"jump.height"}};
    EXPECT_EQ(slider_in_window(0, options).right, slider_in_window(340, options).right);
    EXPECT_EQ(slider_in_window(500, options).right, slider_in_window(340, options).right + 160);
}

TEST(PanelWindow, AMisspeltFeaturedKeyTakesALineAboveTheGroups) {
    EXPECT_GT(slider_in_window(0, {.featured = {"jump.hieght"}, .open_groups = {"jump"}}).top,
              slider_in_window(0, {.open_groups = {"jump"}}).top);
}

}  // namespace
}  // namespace hangtime::sample
