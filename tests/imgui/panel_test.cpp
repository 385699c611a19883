#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <imgui.h>

#include <hangtime/imgui/tuning_panel.hpp>

#include "config/sample.hpp"
#include "imgui/headless.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

using testing::HasSubstr;

/// The panel in a column of a game's own window, worked by mouse and keys with no display.
class Panel : public test::WorkedByMouse {
protected:
    static constexpr float column = 340;

    Panel() : WorkedByMouse{{800, 900}} {
#if IMGUI_VERSION_NUM < 18700
        ImGuiIO& io = ImGui::GetIO();
        io.KeyMap[ImGuiKey_A] = 'a';
        io.KeyMap[ImGuiKey_Z] = 'z';
        io.KeyMap[ImGuiKey_Enter] = '\n';
#endif
        session.open(folder.write("f.toml", "[jump]\nheight = 4 # mine\n")).value();
        frames();
        changes = 0;
    }

    void draw() final {
        ImGui::SetNextWindowSize({column, 900});
        ImGui::Begin("Game");
        changes += (hidden ? panel.draw_hidden() : panel.draw(60)) ? 1 : 0;
        ImGui::End();
    }

    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        return panel.rect_of(name);
    }

    /// Presses Enter for '\n', and any letter with Ctrl.
    void press(char key) {
        ImGuiIO& io = ImGui::GetIO();
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
            io.KeyCtrl = down && key != '\n';
            io.KeysDown[static_cast<unsigned char>(key)] = down;
#else
            io.AddKeyEvent(ImGuiMod_Ctrl, down && key != '\n');
            io.AddKeyEvent(key == '\n' ? ImGuiKey_Enter : ImGuiKey(ImGuiKey_A + key - 'a'), down);
#endif
            frames();
        }
    }

    void type(std::string_view name, const char* text) {
        click(name);
        ImGui::GetIO().AddInputCharactersUTF8(text);
        frames();
    }

    test::Scratch folder;
    Feel feel;
    TuningSession session{params_of(feel)};
    imgui::TuningPanel panel{session,
                             {.featured = {"jump.height"}, .open_groups = {"impact.light_hit"}}};
    int changes = 0;
    bool hidden = false;
};

TEST_F(Panel, ADragChangesTheValueAtOnceAndIsOneUndoStep) {
    point_at("jump.height", 0.75F);
    EXPECT_EQ(changes, 0);
    hold_mouse(true);
    point_at("jump.height", 0.5F);
    EXPECT_NEAR(feel.jump.height, (0.5 + 8.5) / 2, 0.04);  // To within a pixel.
    point_at("jump.height", 1.2F);
    hold_mouse(false);
    EXPECT_EQ(feel.jump.height, 8.5);
    EXPECT_EQ(changes, 3);
    click("Undo");
    EXPECT_EQ(feel.jump.height, 4);
    click("Redo");
    click("Save");
    EXPECT_EQ(folder.read("f.toml"), "[jump]\nheight = 8.5 # mine\n");
}

TEST_F(Panel, ADragIntoABrokenRuleIsRefusedAndTheSliderStaysPut) {
    const float top = panel.rect_of("jump.height")->top;
    point_at("jump.height", 0.01F);
    hold_mouse(true);
    EXPECT_EQ(feel.jump.height, 4);
    ASSERT_EQ(session.notices().size(), 1);
    EXPECT_THAT(session.notices()[0].text, HasSubstr("must not be above"));
    EXPECT_EQ(panel.rect_of("jump.height")->top, top);
}

TEST_F(Panel, ATypedValueMayPassTheSliderButNotTheLegalRange) {
    type("jump.height/value", "50");
    EXPECT_EQ(feel.jump.height, 4);
    press('\n');
    EXPECT_EQ(feel.jump.height, 50);
    type("jump.height/value", "500");
    press('\n');
    EXPECT_EQ(feel.jump.height, 50);
    ASSERT_EQ(session.notices().size(), 1);
    EXPECT_THAT(session.notices()[0].text, HasSubstr("out of range"));
}

TEST_F(Panel, TypingThenClickingSaveSavesWhatWasTyped) {
    type("jump.height/value", "6");
    click("Save");
    EXPECT_EQ(folder.read("f.toml"), "[jump]\nheight = 6 # mine\n");
}

TEST_F(Panel, ResetGoesToTheSavedValueAndThenToTheDefault) {
    session.set("jump.height", 6).value();
    click("jump.height/reset");
    EXPECT_EQ(feel.jump.height, 4);
    click("jump.height/reset");
    EXPECT_EQ(feel.jump.height, 3);
}

TEST_F(Panel, FlagsChoicesAndSlotsWorkByMouse) {
    click("B");
    click("impact.enabled");
    click("impact.edge");
    click("impact.edge=wrap");
    EXPECT_TRUE(feel.impact.enabled);
    EXPECT_EQ(feel.impact.edge, Edge::wrap);
    click("A");
    EXPECT_FALSE(feel.impact.enabled);
    EXPECT_EQ(changes, 3);
}

TEST_F(Panel, GroupsOpenAndEveryControlFitsTheColumn) {
    EXPECT_FALSE(panel.rect_of("jump.time"));
    click("jump");
    for (const char* name : {"Reset", "Search", "jump.time/value", "jump.height/reset",
                             "impact.light_hit.trauma/value"}) {
        EXPECT_LE(panel.rect_of(name).value().right, column) << name;
    }
}

TEST_F(Panel, SearchLooksInKeysAndHelp) {
    type("Search", "JUMP ledge");
    EXPECT_TRUE(panel.rect_of("jump.coyote"));
    EXPECT_FALSE(panel.rect_of("jump.height"));
}

TEST_F(Panel, KeysFeaturedOnTopStayAboveASearchAndCanBeReplaced) {
    panel = imgui::TuningPanel{session, {.featured = {"jump.time"}, .featured_on_top = true}};
    panel.feature({"jump.height"});
    frames();
    type("Search", "ledge");
    EXPECT_LT(panel.rect_of("jump.height").value().bottom, panel.rect_of("Search").value().top);
    EXPECT_GT(panel.rect_of("jump.coyote").value().top, panel.rect_of("Search").value().bottom);
    EXPECT_FALSE(panel.rect_of("jump.time"));
}

TEST_F(Panel, ShortcutsUndoRedoAndSave) {
    session.set("jump.height", 6).value();
    press('z');
    EXPECT_EQ(feel.jump.height, 4);
    press('y');
    press('s');
    EXPECT_EQ(folder.read("f.toml"), "[jump]\nheight = 6 # mine\n");
}

TEST_F(Panel, AChangeOnDiskIsReportedOnceEvenWhileHidden) {
    hidden = true;
    folder.write("f.toml", "jump.height = 5");
    for (int i = 0; i < 10; ++i) frames();
    EXPECT_EQ(feel.jump.height, 5);
    EXPECT_EQ(changes, 1);
}

TEST_F(Panel, QuitsAtOnceWhenNothingIsUnsaved) {
    panel.request_quit();
    EXPECT_TRUE(panel.should_quit());
}

TEST_F(Panel, TheQuitDialogStaysInFrontAndBlocksWhatIsBehindIt) {
    session.set("jump.height", 6).value();
    panel.request_quit();
    ImGui::NewFrame();
    ImGui::Begin("Game");
    panel.draw(60);
    ImGui::End();
    ImGui::Begin("A window that appears in the same frame");
    ImGui::End();
    ImGui::Render();
    frames();
    click("Undo");
    EXPECT_EQ(feel.jump.height, 6);
    click("Discard and quit");
    EXPECT_TRUE(panel.should_quit());
    EXPECT_EQ(folder.read("f.toml"), "[jump]\nheight = 4 # mine\n");
}

TEST_F(Panel, QuittingWaitsUntilUnsavedEditsAreSafe) {
    hidden = true;
    session.set("jump.height", 6).value();
    panel.request_quit();
    frames();
    click("Cancel");
    EXPECT_FALSE(panel.should_quit() || panel.asking_to_quit());

    folder.write("f.toml", "[broken");
    panel.request_quit();
    frames();
    click("Save and quit");
    EXPECT_TRUE(panel.asking_to_quit());
    click("Keep a copy and quit");
    EXPECT_TRUE(panel.should_quit());
    EXPECT_THAT(folder.read("f.recovered.toml"), HasSubstr("height = 6\n"));
}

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
