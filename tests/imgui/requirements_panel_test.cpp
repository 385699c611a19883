#include <limits>

#include <gmock/gmock.h>

#include <hangtime/imgui/requirements_panel.hpp>

#include "imgui/headless.hpp"

namespace hangtime::test {
namespace {

class RequirementsByMouse : public WorkedByMouse {
protected:
    RequirementsByMouse() : WorkedByMouse{{340, 480}} {
        const FigureRequirement fast{"running_jump.distance", FigureLimit{8}};
        session.set_requirements({{"far", fast}}).value();
        frames();
    }

    void draw() override {
        panel.update(std::numeric_limits<double>::infinity());
        sliders.draw_hidden();
        ImGui::SetNextWindowSize({340, 480});
        ImGui::Begin("Goals");
        panel.draw();
        ImGui::End();
    }
    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        return panel.rect_of(name);
    }

    Tuning tuning;
    TuningSession session{params_of(tuning)};
    imgui::TuningPanel sliders{session};
    imgui::RequirementsPanel panel{session, tuning, sliders};
};

TEST_F(RequirementsByMouse, SolveChangesOnlyTheChosenKeysAsOneUndoStep) {
    EXPECT_THAT(panel.alert(), testing::HasSubstr("running_jump.distance is 5.585"));
    click("Vary...");
    click("jump.height");
    click("jump.time_to_apex");
    click("Done");
    click("Solve");
    EXPECT_EQ(panel.alert(), "");
    // The flight takes 0.4 s up, and 0.4 / sqrt(1.8) s down.
    EXPECT_NEAR(tuning.run.max_speed, 8 / 0.69814 + 0.025, 0.025);
    EXPECT_EQ(tuning.jump.time_to_apex, 0.4);
    session.undo();
    EXPECT_EQ(session.table().values(), session.defaults());
    EXPECT_EQ(session.requirements().size(), 1U);
}

TEST_F(RequirementsByMouse, ARemovedOneComesBackWithUndo) {
    click("far/remove");
    EXPECT_TRUE(session.requirements().empty());
    EXPECT_EQ(panel.alert(), "");
    session.undo();
    frames();
    EXPECT_NE(panel.alert(), "");
}

}  // namespace
}  // namespace hangtime::test
