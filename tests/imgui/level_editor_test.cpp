#include <algorithm>

#include <gtest/gtest.h>

#include <hangtime/imgui/level_editor.hpp>

#include "imgui/headless.hpp"

namespace hangtime::test {
namespace {

class LevelEditorByMouse : public WorkedByMouse {
protected:
    LevelEditorByMouse() : WorkedByMouse{{320, 900}} {
        editor.open(history);
        frames();
    }

    void draw() override {
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("Edit");
        editor.draw_panel({});
        ImGui::End();
        editor.draw_marks(*ImGui::GetBackgroundDrawList(), {10, {0, 200}});
    }
    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        return editor.rect_of(name);
    }

    void drag(Vec2 from, Vec2 to) {
        editor.point(from, 0.25);
        editor.press();
        editor.point(lerp(from, to, 0.5), 0.25);
        editor.point(to, 0.25);
        frames();
        editor.release();
        frames();
    }
    void tap(Vec2 at) { drag(at, at); }
    const Draft& draft() const { return history.draft(); }
    const DraftObject& newest() const { return draft().objects().back(); }

    DraftHistory history{Draft::blank()};
    imgui::LevelEditor editor{{"dash", "wall"}};
};

TEST_F(LevelEditorByMouse, ThePaletteHasEveryClass) {
    for (const char* label :
         {"Spawn",  "Goal",     "Checkpoint", "Gem",    "Key",     "Switch", "Door",
          "Portal", "Platform", "Saw",        "Spring", "Crumble", "Walker", "Hopper",
          "Thorny", "Crate",    "Ability",    "Rope",   "Water",   "Flip",   "Zone",
          "Block",  "Plank",    "Camera",     "Marker"}) {
        click(label);
        tap({10.5, 8.5});
    }
    for (const DraftClass& of : draft_classes()) {
        const auto count = std::ranges::count(draft().objects(), of.meaning, &DraftObject::meaning);
        // Ladders are painted as tiles, and the level began with a goal.
        EXPECT_EQ(count, of.meaning == "ladder" ? 0 : of.meaning == "goal" ? 2 : 1) << of.meaning;
    }
}

TEST_F(LevelEditorByMouse, ALedgeIsPaintedDraggedAndUndoneByStrokes) {
    drag({5.5, 5.5}, {12.5, 5.5});
    for (int x = 5; x <= 12; ++x) EXPECT_EQ(draft().at({x, 5}), Tile::solid);
    click("Select");
    drag({6.5, 5.5}, {8.4, 7.6});
    EXPECT_EQ(draft().at({5, 5}), Tile::empty);
    EXPECT_EQ(draft().island({7, 7}, 99).size(), 8U);
    click("Duplicate");
    EXPECT_EQ(draft().island({16, 7}, 99).size(), 8U);
    click("Delete");
    EXPECT_EQ(draft().at({16, 7}), Tile::empty);
    for (int step = 0; step < 4; ++step) click("Undo");
    EXPECT_FALSE(draft().differs_from(Draft::blank()));
}

TEST_F(LevelEditorByMouse, ARectangleShrinksWithTheDragAndCanBeCancelled) {
    click("Rectangle");
    editor.point({4.5, 4.5}, 0.25);
    editor.press();
    editor.point({50.5, 9.5}, 0.25);
    editor.point({6.5, 5.5}, 0.25);
    EXPECT_EQ(draft().island({4, 4}, 99).size(), 6U);
    EXPECT_EQ(draft().bounds(), Draft::blank().bounds());
    EXPECT_TRUE(editor.cancel());
    editor.release();
    EXPECT_FALSE(history.can_undo());
}

TEST_F(LevelEditorByMouse, ThingsAreResizedAndLinked) {
    click("Key");
    tap({5.3, 1.8});
    EXPECT_EQ(newest().bounds(), (Box{{5, 2}, {6, 3}}));
    click("Door");
    tap({9.5, 2.5});
    drag({10, 5}, {10.2, 7.1});
    EXPECT_EQ(newest().bounds(), (Box{{9, 2}, {10, 7}}));
    click("Link");
    tap({5.5, 2.5});
    tap({9.5, 4});
    ASSERT_EQ(draft().links().size(), 1U);
    click("Unlink Door");
    EXPECT_TRUE(draft().links().empty());

    click("Portal");
    tap({14.5, 2.5});
    click("Link");
    drag({14.5, 3}, {20.5, 9.5});
    EXPECT_EQ(draft().find(draft().links().at(0).to)->bounds().feet(), (Vec2{20.5, 9}));
}

TEST_F(LevelEditorByMouse, APathIsShapedAndItsSpeedTyped) {
    click("Platform");
    tap({10.5, 5.5});
    EXPECT_EQ(newest().bounds(), (Box{{9, 5.5}, {12, 6}}));
    drag({14.5, 5.75}, {16.5, 4.75});
    click("Add a stop");
    EXPECT_EQ(newest().path, (std::vector<Vec2>{{6, -1}, {6, 2}}));
    click("Remove a stop");
    EXPECT_EQ(newest().path.size(), 1U);

    click("Property speed");
    ImGui::GetIO().AddInputCharactersUTF8("4.5");
    frames();
    EXPECT_EQ(newest().field("speed")->value, "2");
    click("Property loop");
    EXPECT_EQ(newest().field("speed")->value, "4.5");
    EXPECT_EQ(newest().field("loop")->value, "true");

    click("Property wait");
    ImGui::GetIO().AddInputCharactersUTF8("%s");
    frames();
    editor.finish();
    EXPECT_EQ(editor.refusal(), "wait is a number from 0 to 3600.");
}

}  // namespace
}  // namespace hangtime::test
