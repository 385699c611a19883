#include <gmock/gmock.h>

#include <hangtime/imgui/timeline_panel.hpp>

#include "imgui/headless.hpp"
#include "support/rewound.hpp"

namespace hangtime {
namespace {

/// The strip and the verdicts in a game's own window, worked by mouse with no display.
class Strip : public test::WorkedByMouse {
protected:
    static constexpr Ticks ticks_shown = 8 * 60;

    Strip() : WorkedByMouse{{1200, 600}} {
        press = game.jump_late(8);
        game.hold(ticks_shown - game.state.tick);
        frames();
    }

    void draw() final {
        ImGui::SetNextWindowSize({width, 600});
        ImGui::Begin("Game", nullptr, ImGuiWindowFlags_NoTitleBar);
        panel.draw_strip();
        panel.draw_verdicts();
        ImGui::End();
    }

    std::optional<imgui::ScreenRect> rect_of(std::string_view name) const override {
        return panel.rect_of(name);
    }

    void drag(std::string_view name, float from, float to, int button = 0) {
        point_at(name, from);
        hold_mouse(true, button);
        point_at("Ruler", to);
        hold_mouse(false, button);
    }

    /// The points that `imgui::draw_paths` maps, and how many vertices it makes of them.
    std::pair<std::vector<Vec2>, int> paths() const {
        std::vector<Vec2> points;
        ImGui::NewFrame();
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        imgui::draw_paths(list, game.timeline, [&](Vec2 point) {
            points.push_back(point);
            return ImVec2{static_cast<float>(points.size()), 0};
        });
        const int vertices = list.VtxBuffer.Size;
        ImGui::Render();
        return {points, vertices};
    }

    test::Rewound game;
    imgui::TimelinePanel panel{game.timeline};
    Ticks press = 0;
    float width = 1200;
};

TEST_F(Strip, ScrubsStepsAndResumes) {
    drag("Lanes", 0.75F, 0.25F);
    EXPECT_EQ(game.state.tick, ticks_shown / 4);
    click("Back");
    click("Back");
    click("Forward");
    EXPECT_EQ(game.state.tick, ticks_shown / 4 - 1);
    click("Resume");
    EXPECT_THAT(game.resumes, testing::ElementsAre(ticks_shown / 4 - 1));
    click("Pause");
    EXPECT_EQ(game.timeline.mode(), Timeline::Mode::paused);
}

TEST_F(Strip, TheRulerChoosesAStretchAndItsHandlesMoveOneEnd) {
    drag("Ruler", 0.5F, 0.25F);
    EXPECT_EQ(game.timeline.stretch(), (Stretch{120, 240}));
    drag("Last", 0.5F, 0.75F);
    EXPECT_EQ(game.timeline.stretch(), (Stretch{120, 360}));
    drag("First", 0.5F, 0.125F);
    EXPECT_EQ(game.timeline.stretch(), (Stretch{60, 360}));
    click("Loop");
    EXPECT_EQ(game.timeline.mode(), Timeline::Mode::looping);
}

TEST_F(Strip, ZoomsAboutThePlayheadAndScrollsWithTheRightButton) {
    click("Lanes");
    click("Zoom in");
    click("Lanes", 0.25F);
    EXPECT_EQ(game.state.tick, 240 - 60);
    drag("Lanes", 0.75F, 0.25F, 1);
    EXPECT_EQ(game.state.tick, 240 - 60);
    click("Lanes", 0.25F);
    EXPECT_EQ(game.state.tick, 240 + 60);
}

TEST_F(Strip, ClickingAVerdictGoesBackToItsPressForASliderToRetry) {
    game.timeline.choose({400, 450}).value();
    click("Press " + std::to_string(press));
    EXPECT_EQ(game.state.tick, press);
    game.tuning.jump.coyote_time = 0.2;
    game.apply();
    EXPECT_TRUE(game.timeline.moment(press).has(Event::jump));
}

TEST_F(Strip, ARefusalLeavesEveryControlHarmless) {
    game.timeline.restart(game.state.tick, "100% physics %s");
    game.hold(100, Button::jump);
    frames();
    for (const char* name : {"Pause", "Back", "Loop", "Ruler", "Lanes", "Press 481"})
        click(name, 0.1F);
    EXPECT_TRUE(game.timeline.live());
    EXPECT_EQ(game.state.tick, ticks_shown + 100);
}

TEST_F(Strip, IsAsTallAsItSaysAtAnyWidth) {
    for (const float pixels : {1200.0F, 400.0F, 120.0F}) {
        width = pixels;
        frames();
        ImGui::NewFrame();
        EXPECT_EQ(panel.rect_of("Legend").value().bottom - panel.rect_of("Pause").value().top,
                  imgui::TimelinePanel::strip_height());
        ImGui::Render();
    }
}

TEST_F(Strip, DrawsBothPathsThroughEveryTickOfTheStretch) {
    EXPECT_EQ(paths().second, 0);
    game.timeline.choose({press - 10, press + 20}).value();
    game.tuning.jump.coyote_time = 0.2;
    game.apply();
    const std::vector<Vec2> points = paths().first;
    for (Ticks tick = press - 10; tick <= press + 20; ++tick) {
        EXPECT_THAT(points, testing::Contains(game.timeline.played(tick).feet));
        EXPECT_THAT(points, testing::Contains(game.timeline.moment(tick).feet));
    }
}

TEST_F(Strip, AMinuteOfPathsFitsSixteenBitIndices) {
    game.hold(3600);
    game.timeline.choose(game.timeline.kept()).value();
    game.apply();
    EXPECT_THAT(paths().second, testing::AllOf(testing::Gt(1200), testing::Lt(65536)));
}

}  // namespace
}  // namespace hangtime
