#include <gmock/gmock.h>
#include <imgui.h>

#include <hangtime/imgui/anim_panel.hpp>

#include "imgui/headless.hpp"

namespace hangtime {
namespace {

/// All the text that the panel draws at this speed.
std::string anim_panel_text(double speed) {
    const AnimNode moving{"move %s", {{"walk", {0, 0}}, {"run##", {8, 0}}}, "speed"};
    const auto machine =
        AnimMachine::from({{"speed"}, {{"legs", {moving}}}}, {{"walk", 1}, {"run##", 1}}).value();
    AnimState state = machine.start();
    state.parameters[0] = speed;
    const AnimStep played = machine.advance(state, 0.1);

    std::string text;
    const test::Headless context{{800, 600}};
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &text;
    io.SetClipboardTextFn = [](void* to, const char* all) { *static_cast<std::string*>(to) = all; };
    ImGui::NewFrame();
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("Game");
    ImGui::LogToClipboard();
    imgui::draw_anim_panel(machine, state, played);
    ImGui::LogFinish();
    ImGui::End();
    ImGui::Render();
    return text;
}

TEST(AnimPanel, ShowsTheStateParametersAndWeightsWithNamesAsTyped) {
    const std::string text = anim_panel_text(2);
    for (const char* part : {"speed = 2.00", "legs: move %s", "75%", "walk", "25%", "run##"})
        EXPECT_THAT(text, testing::HasSubstr(part));
    EXPECT_THAT(text, testing::Not(testing::HasSubstr("outside")));
}

TEST(AnimPanel, WarnsOfAParameterBeyondItsBlendSpace) {
    EXPECT_THAT(anim_panel_text(9), testing::HasSubstr("outside the blend space of move %s"));
}

}  // namespace
}  // namespace hangtime
