// The move sheet's panel, the run's graph, the arc's handles and the ruler.
#include <algorithm>
#include <vector>

#include <hangtime/imgui/level_handles.hpp>
#include <hangtime/imgui/measure_panels.hpp>

#include "headless.hpp"

namespace hangtime {
namespace {

class Measuring : public test::WorkedByMouse {
protected:
    using Handle = imgui::JumpHandles::Handle;

    Measuring() : WorkedByMouse{{800, 900}} { frames(); }

    void draw() final {
        ImGui::SetNextWindowSize({340, 880});
        ImGui::Begin("Game", nullptr, ImGuiWindowFlags_NoTitleBar);
        graph.draw();
        sheet.draw(60);
        ImGui::End();
    }

    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        const auto rect = graph.rect_of(name);
        return rect ? rect : sheet.rect_of(name);
    }

    /// In two moves.
    void slide(std::string_view name, ImVec2 by) {
        point_at(name);
        hold_mouse(true);
        for (int move = 0; move < 2; ++move) {
            ImGui::GetIO().MousePos.x += by.x / 2;
            ImGui::GetIO().MousePos.y += by.y / 2;
            frames();
        }
        hold_mouse(false);
    }

    void type(std::string_view name, const char* text) {
        constexpr int enter = 13;
        ImGuiIO& io = ImGui::GetIO();
        io.KeyMap[ImGuiKey_Enter] = enter;
        click(name);
        io.AddInputCharactersUTF8(text);
        frames();
        for (const bool down : {true, false}) {
            io.KeysDown[enter] = down;
            frames();
        }
    }

    /// The points in the level that `draw_slots` maps.
    std::vector<Vec2> slot_points() {
        std::vector<Vec2> points;
        ImGui::NewFrame();
        const bool drawn = handles.draw_slots(*ImGui::GetBackgroundDrawList(), [&](Vec2 point) {
            points.push_back(point);
            return from_vec2<ImVec2>(point * 20);
        });
        ImGui::Render();
        EXPECT_EQ(drawn, !points.empty());
        return points;
    }

    Tuning tuning;
    TuningSession session{params_of(tuning)};
    imgui::MoveSheetPanel sheet{session, tuning};
    imgui::RunGraph graph{session, tuning};
    imgui::JumpHandles handles{session, tuning};
};

TEST_F(Measuring, TheSheetMarksWhatDiffersFromTheSavedTuningOrTheOtherSlot) {
    ASSERT_TRUE(rect_of("jump.height"));
    EXPECT_FALSE(rect_of("jump.height/was"));
    session.set("jump.height", 4).value();
    frames();
    EXPECT_EQ(sheet.sheet(60).find("jump.height")->value, 4);
    EXPECT_TRUE(rect_of("jump.height/was"));
    EXPECT_FALSE(rect_of("run_start.speed/was"));

    session.switch_to(TuningSession::Slot::b);
    session.set("run.max_speed", 9).value();
    frames();
    EXPECT_FALSE(rect_of("jump.height/was"));
    EXPECT_TRUE(rect_of("run_start.speed/was"));
    EXPECT_EQ(tuning.run.max_speed, 9);
}

TEST_F(Measuring, TheSheetIsMeasuredOnlyWhenTheValuesChange) {
    const Figure* const first = sheet.sheet(60).figures.data();
    frames();
    EXPECT_EQ(sheet.sheet(60).figures.data(), first);
    EXPECT_EQ(sheet.sheet(30).tick_rate, 30);
}

TEST_F(Measuring, ADragOnTheGraphIsOneUndoStep) {
    click("To top speed");
    EXPECT_FALSE(session.can_undo());
    slide("To top speed", {20, -10});
    EXPECT_GT(tuning.run.max_speed, 8.5);
    EXPECT_GT(tuning.run.max_speed / tuning.run.acceleration, 0.15);
    EXPECT_EQ(tuning.run.deceleration, 120);
    const RunParams first = tuning.run;
    slide("To stop", {20, -10});
    EXPECT_LT(tuning.run.deceleration, 120);
    EXPECT_EQ(tuning.run.max_speed, first.max_speed);

    session.undo();
    EXPECT_EQ(tuning.run.deceleration, 120);
    EXPECT_EQ(tuning.run.acceleration, first.acceleration);
    session.undo();
    EXPECT_EQ(session.table().values(), session.defaults());
}

TEST_F(Measuring, ATimeCanBeTypedAndABadOneChangesNothing) {
    type("To top speed/value", "0.25");
    EXPECT_EQ(tuning.run.acceleration, 32);
    type("To stop/value", "-1");
    EXPECT_EQ(tuning.run.deceleration, 120);
    session.undo();
    EXPECT_FALSE(session.can_undo());
}

TEST_F(Measuring, TheArcsHandlesWorkInEitherDirection) {
    // The default jump peaks 3.2 tiles along and 3 up.
    handles.place({10, 20}, {-1, -1});
    EXPECT_FALSE(handles.press({13.2, 23}, 0.3));
    ASSERT_TRUE(handles.press({6.9, 17}, 0.3));
    EXPECT_EQ(handles.held(), Handle::apex);
    handles.place({50, 50});
    handles.drag({7, 18});
    handles.drag({6.1, 16});
    handles.release();
    EXPECT_EQ(tuning.jump.height, 4);
    EXPECT_EQ(tuning.jump.time_to_apex, 0.5);

    ASSERT_TRUE(handles.press(handles.position(Handle::landing).value(), 0.3));
    handles.drag({2, 25});
    handles.release();
    EXPECT_EQ(tuning.jump.fall_multiplier, 1);
    session.undo();
    EXPECT_EQ(tuning.jump.height, 4);
    session.undo();
    EXPECT_EQ(session.table().values(), session.defaults());
}

TEST_F(Measuring, BothSlotsArcsAreDrawnWhileTheyDiffer) {
    EXPECT_TRUE(slot_points().empty());
    session.switch_to(TuningSession::Slot::b);
    EXPECT_TRUE(slot_points().empty());
    session.set("jump.height", 5).value();
    const auto has_apex = [points = slot_points()](double height) {
        return std::any_of(points.begin(), points.end(), [&](Vec2 point) {
            return length(point - Vec2{3.2, height}) < 1e-9;
        });
    };
    EXPECT_TRUE(has_apex(3));
    EXPECT_TRUE(has_apex(5));
    EXPECT_EQ(tuning.jump.height, 5);
}

TEST(Ruler, SnapsAndFollowsTheRules) {
    imgui::Ruler ruler;
    ruler.press({1.2, 0.8});
    ruler.drag({4.9, 4.3});
    EXPECT_EQ(ruler.reading(), "4 across, 3 up, 5 tiles");
    EXPECT_TRUE(ruler.cleared(Rules::from({}, 60).value()));
    EXPECT_FALSE(ruler.cleared(Rules::from({.jump = {.height = 2}}, 60).value()));
    ruler.drag({-1.45, 1});
    EXPECT_EQ(ruler.reading(), "2.5 tiles across");
    ruler.clear();
    EXPECT_EQ(ruler.span(), Vec2{});
}

}  // namespace
}  // namespace hangtime
