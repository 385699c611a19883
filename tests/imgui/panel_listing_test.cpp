// The panel's listings, pins, dimming and shading, and opening and saving files.
#include <cstdlib>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <imgui.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/param_hints.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "imgui/headless.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PanelListing : public WorkedByMouse {
protected:
    PanelListing() : WorkedByMouse{{800, 600}} {
#if IMGUI_VERSION_NUM < 18700
        ImGui::GetIO().KeyMap[ImGuiKey_Enter] = ImGuiKey_Enter;
        ImGui::GetIO().KeyMap[ImGuiKey_Escape] = ImGuiKey_Escape;
#endif
        frames();
    }

    void draw() final {
        ImGui::SetNextWindowSize({340, 360});
        ImGui::Begin("Game");
        panel.draw(60);
        ImGui::End();
    }

    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        return panel.rect_of(name);
    }

    void press(ImGuiKey key) {
        for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
            ImGui::GetIO().KeysDown[key] = down;
#else
            ImGui::GetIO().AddKeyEvent(key, down);
#endif
            frames();
        }
    }

    void type(std::string_view name, const std::string& text) {
        click(name);
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        frames();
    }

    /// In the table's order.
    std::vector<std::string> in_view() {
        frames();
        std::vector<std::string> keys;
        for (const Param& param : session.table().params()) {
            if (panel.rect_of(param.key)) keys.push_back(param.key);
        }
        return keys;
    }

    Scratch folder;
    Tuning tuning;
    TuningSession session{params_of(tuning)};
    imgui::TuningPanel panel{session, {.basic = basic_keys()}};
};

TEST_F(PanelListing, APinnedRowIsAtTheTopOfBasicAndAll) {
    type("Search", "rope pump");
    click("rope.pump/pin");
    EXPECT_THAT(panel.pinned(), ElementsAre("rope.pump"));
    click("Basic");
    EXPECT_LT(rect_of("rope.pump").value().top, rect_of("jump.height").value().top);
    click("All");
    EXPECT_THAT(in_view(), ElementsAre("rope.pump"));
    click("rope.pump/pin");
    EXPECT_TRUE(in_view().empty());
    panel.set_pinned({"Dash.Time", "gone", "dash.time"});
    EXPECT_THAT(in_view(), ElementsAre("dash.time"));
}

TEST_F(PanelListing, ChangedAndDifferencesListOnlyThose) {
    session.set("dash.time", 0.3).value();
    click("B");
    session.set("jump.height", 4).value();
    click("Changed");
    EXPECT_THAT(in_view(), ElementsAre("jump.height", "dash.time"));
    click("A vs B");
    EXPECT_THAT(in_view(), ElementsAre("jump.height"));

    point_at("jump.height");
    hold_mouse(true);
    session.set("jump.height", 3).value();
    EXPECT_THAT(in_view(), ElementsAre("jump.height"));
}

TEST_F(PanelListing, ARowIsDimWhileTheValuesOrTheGameGiveItNothingToDo) {
    EXPECT_FALSE(rect_of("jump.cut_multiplier/dimmed"));
    apply_preset(tuning, "classic").value();
    panel.dim([](std::string_view key) { return key == "run.max_speed" ? "No running." : ""; });
    frames();
    EXPECT_TRUE(rect_of("jump.cut_multiplier/dimmed") && rect_of("run.max_speed/dimmed"));
    EXPECT_FALSE(rect_of("jump.height/dimmed"));
}

TEST_F(PanelListing, ShadingIsAskedOnlyForSlidersInView) {
    std::set<std::string> asked;
    panel.shade([&](std::string_view key) {
        asked.emplace(key);
        return std::vector<Range>{{1, 2}};
    });
    const std::vector<std::string> shown = in_view();
    EXPECT_LT(shown.size(), basic_keys().size());
    EXPECT_THAT(asked, testing::UnorderedElementsAreArray(shown));
}

TEST_F(PanelListing, AnAlertThatComesAndGoesMovesNoSliderOfAScrolledList) {
    panel.set_alert("A requirement is broken, and this says which in more than one line of text.");
    point_at("jump.height");
    ImGui::GetIO().MouseWheel = -50;
    frames();
    ASSERT_TRUE(rect_of("Alert") && !rect_of("jump.height"));
    const imgui::ScreenRect before = rect_of("camera.follow_rate").value();
    for (const char* alert : {"", "Broken"}) {
        panel.set_alert(alert);
        frames();
        EXPECT_EQ(rect_of("camera.follow_rate").value().top, before.top);
        EXPECT_EQ(rect_of("camera.follow_rate").value().right, before.right);
    }
}

TEST_F(PanelListing, EnterEscapeAndAClickOutsideGiveTheKeyboardBack) {
    type("Search", "double jump");
    EXPECT_TRUE(ImGui::GetIO().WantTextInput);
    press(ImGuiKey_Enter);
    EXPECT_FALSE(ImGui::GetIO().WantTextInput);
    EXPECT_THAT(in_view(), ElementsAre("jump.air_jumps", "jump.air_jump_multiplier"));

    click("Search");
    press(ImGuiKey_Escape);
    EXPECT_FALSE(ImGui::GetIO().WantTextInput);
    EXPECT_TRUE(rect_of("jump.height"));

    click("Search");
    ImGui::GetIO().MousePos = {600, 300};
    hold_mouse(true);
    EXPECT_FALSE(ImGui::GetIO().WantTextInput);
}

TEST_F(PanelListing, EscapeInABoxKeepsTheExactValue) {
    session.set("jump.height", 10.0 / 3).value();
    type("jump.height/value", "5");
    press(ImGuiKey_Escape);
    EXPECT_EQ(tuning.jump.height, 10.0 / 3);
}

TEST_F(PanelListing, SaveWithNoFileAsksForANameAndWritesShortNumbersThatPlayAsTheGameDoes) {
    apply_preset(tuning, "precise").value();
    tuning.run.max_speed = 7.1234567;
    click("Save");
    ASSERT_TRUE(panel.in_dialog());
    ImGui::GetIO().AddInputCharactersUTF8((folder / "mine").string().c_str());
    frames();
    press(ImGuiKey_Enter);
    EXPECT_FALSE(panel.in_dialog() || session.unsaved());
    EXPECT_THAT(folder.read("mine.toml"), HasSubstr("\nheight = 3.50174\n"));
    EXPECT_THAT(folder.read("mine.toml"), HasSubstr("\nmax_speed = 7.1234567\n"));
    EXPECT_THAT(folder.read("mine.toml"), Not(testing::ContainsRegex("[0-9]{10}")));
    Tuning loaded;
    EXPECT_TRUE(load_params(params_of(loaded), folder / "mine.toml").value().empty());
    EXPECT_EQ(params_of(loaded).values(), session.table().values());
}

TEST_F(PanelListing, ALongNumberThatTheFileGaveIsNeverRounded) {
    session.open(folder.write("a.toml", "jump.height = 3.501736111111111\n")).value();
    session.set("run.max_speed", 9).value();
    panel.save().value();
    EXPECT_EQ(tuning.jump.height, 3.501736111111111);
}

TEST_F(PanelListing, OpenAsksAboutUnsavedEditsAndKeepsTheSessionsPins) {
    session.open(folder.write("a.toml", "")).value();
    session.pin(std::vector<std::string>{"dash.enabled=true"}).value();
    session.set("jump.height", 4).value();
    const std::filesystem::path other = folder.write("b.toml", "jump.height = 5");
    panel.open(other).value();
    frames();
    click("Cancel");
    EXPECT_EQ(tuning.jump.height, 4);
    panel.open(other).value();
    frames();
    click("Save and open");
    EXPECT_THAT(folder.read("a.toml"), HasSubstr("height = 4"));
    EXPECT_EQ(tuning.jump.height, 5);
    EXPECT_TRUE(tuning.dash.enabled && !session.unsaved());

    EXPECT_FALSE(panel.open(folder.write("c.toml", "[broken")));
    EXPECT_EQ(session.path(), other);
}

}  // namespace
}  // namespace hangtime::test
