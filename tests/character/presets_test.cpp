// Each preset against a model of the published figures that shares no code with the library.
#include <functional>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/character/tuning.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

Tuning preset(const char* name) {
    Tuning tuning;
    apply_preset(tuning, name).value();
    return tuning;
}

/// Gives the next vertical speed from the time, the speed, whether jump is held, and the step.
using Model = std::function<double(double, double, bool, double)>;

/// Jumps with the button held for so many ticks, and keeps within 5% of the model's top height.
void expect_path(Runner runner, double pixels, Ticks held, double speed, const Model& model) {
    constexpr int slices = 200;
    std::vector<double> heights;
    double height = 0;
    for (int slice = 0; height >= 0; ++slice) {
        speed = model(slice / (60.0 * slices), speed, slice < held * slices, 1 / (60.0 * slices));
        height += speed / (60.0 * slices);
        if ((slice + 1) % slices == 0 && height >= 0) heights.push_back(height);
    }
    const double top = *std::max_element(heights.begin(), heights.end());
    for (Ticks tick = 0; tick < static_cast<Ticks>(heights.size()); ++tick) {
        runner.hold(1, {tick < held ? Buttons{Button::jump} : Buttons{},
                        {runner.velocity().x > 0 ? 1.0 : 0.0, 0}});
        ASSERT_NEAR((runner.position().y - 1) * pixels, heights[static_cast<std::size_t>(tick)],
                    0.05 * top)
            << tick;
    }
    EXPECT_TRUE(runner.hold(2).grounded());
}

Runner standing(const char* name) {
    return {flat_ground(), {5, 1}, preset(name)};
}

void expect_figures(const char* name,
                    std::initializer_list<std::pair<const char*, double>> published) {
    const MoveSheet sheet = measure(Rules::from(preset(name), 60).value());
    for (const auto& [key, value] : published) {
        ASSERT_NE(sheet.find(key), nullptr) << key;
        const bool window = sheet.find(key)->unit == Unit::window;
        EXPECT_NEAR(sheet.find(key)->value, value, window ? 0.5 / 60 : 0.05 * value) << key;
    }
}

TEST(Presets, DefaultIsAFreshTuning) {
    Tuning changed = preset("precise");
    Tuning fresh;
    apply_preset(changed, "DEFAULT").value();
    EXPECT_EQ(params_of(changed).values(), params_of(fresh).values());
}

TEST(Presets, PreciseFollowsItsFigures) {
    const Model model = [](double time, double speed, bool held, double step) {
        if (held && time < 0.2) return 105.0;
        return std::max(speed - (held && std::abs(speed) < 40 ? 450 : 900) * step, -160.0);
    };
    for (const Ticks held : {1, 6, 99}) expect_path(standing("precise"), 8, held, 105, model);
    expect_figures("precise", {{"jump.height", 27.0 / 8},
                               {"run_start.speed", 90.0 / 8},
                               {"run_start.time", 0.09},
                               {"run_stop.time", 0.09},
                               {"fast_fall.speed", 240.0 / 8},
                               {"wall_slide.speed", 160.0 / 8},
                               {"wall_slide.time", 1.2},
                               {"dash.distance", 36.0 / 8},
                               {"dash.time", 0.05 + 0.15},
                               {"climb.time", 110.0 / 45},
                               {"climb.distance", 110.0 / 8},
                               {"window.coyote", 0.1},
                               {"window.buffer", 0.08}});
}

TEST(Presets, PreciseLeavesJumpsDashesAndWallsAtItsPublishedSpeeds) {
    const Controls dash{{Button::right, Button::dash}};
    const auto expect_speed = [](const Runner& runner, double pixels) {
        EXPECT_NEAR(runner.velocity().x * 8, pixels, 0.05 * std::abs(pixels));
    };
    expect_speed(standing("precise").hold(30, right).hold(1, leap_right), 90 + 40);
    expect_speed(standing("precise").hold(12, dash), 160);
    expect_speed(standing("precise").hold(6, dash).hold(1, leap_right), 260);
    const TileMap wall = TileMap::from_rows({"..#", "..#", "..#"}).value();
    expect_speed(Runner{wall, {1.5 - 2.9 / 8, 1}, preset("precise")}.hold(1, leap), -130);
    EXPECT_EQ(
        Runner(wall, {1.5 - 3.1 / 8, 1}, preset("precise")).hold(1, leap).count(Event::wall_jump),
        0);
    EXPECT_NEAR(std::exp(-preset("precise").camera.follow_rate), 0.01, 0.0005);
}

TEST(Presets, ClassicFollowsItsFigures) {
    const auto model = [](double gravity) -> Model {
        return [=](double, double speed, bool held, double step) {
            return speed - gravity * (held && speed > 0 ? 1 : 3.5) * step;
        };
    };
    for (const Ticks held : {1, 12, 99}) {
        expect_path(standing("classic"), 16, held, 240, model(450));
        expect_path(standing("classic").hold(60, right), 16, held, 300, model(562.5));
    }
    expect_figures("classic", {{"jump.height", 4},
                               {"running_jump.height", 5},
                               {"run_start.speed", 150.0 / 16},
                               {"run_start.time", 0.75},
                               {"run_turn.time", 0.375 + 0.75},
                               {"window.coyote", 0}});
}

TEST(Presets, MomentumFollowsItsFigures) {
    const Model model = [](double, double speed, bool held, double step) {
        return (held ? speed : std::min(speed, 240.0)) - 787.5 * step;
    };
    for (const Ticks held : {1, 6, 99}) expect_path(standing("momentum"), 16, held, 390, model);
    expect_figures("momentum", {{"jump.height", 6},
                                {"run_start.speed", 360.0 / 16},
                                {"run_start.time", 360.0 / 169},
                                {"run_stop.time", 360.0 / 169},
                                {"run_turn.time", 0.2 + 360.0 / 169}});
    Runner runner = standing("momentum");
    EXPECT_NEAR(runner.hold(30, leap_right).velocity().x * 16, 337.5 / 2, 1);
    EXPECT_NEAR(runner.hold(12, {{Button::left, Button::jump}}).velocity().x * 16, 337.5 * 0.3, 1);
}

TEST(Presets, KnightFollowsItsFigures) {
    const Model model = [](double time, double speed, bool held, double step) {
        if (held && time < 0.2) return 16.65;
        return std::max((held ? speed : std::min(speed, 0.0)) - 50 * step, -20.0);
    };
    for (const Ticks held : {3, 15, 99}) expect_path(standing("knight"), 1, held, 16.65, model);
    expect_figures("knight", {{"run_start.speed", 8.3},
                              {"dash.distance", 5},
                              {"dash.time", 0.25},
                              {"wall_slide.speed", 8},
                              {"pogo.time_to_apex", 12.0 / 50},
                              {"window.coyote", 0.04},
                              {"window.buffer", 0.04}});
    Runner runner = standing("knight");
    EXPECT_EQ(runner.hold(1, right).velocity().x, 8.3);
    for (int press = 0; press < 30; ++press)
        runner.hold(1, {{Button::dash, Button::right}}).hold(1);
    const auto second =
        std::find_if(runner.events.rbegin(), runner.events.rend(),
                     [](const EventRecord& event) { return event.type == Event::dash; });
    EXPECT_EQ(second->tick - runner.first(Event::dash).tick, 36);
}

TEST(Presets, AnyCanReplaceAnyOtherInMidDash) {
    for (const Preset& from : presets()) {
        for (const Preset& to : presets()) {
            Runner runner = standing(from.name.data());
            runner.hold(5, leap_right).hold(5, {{Button::dash, Button::up}});
            runner.rules = Rules::from(preset(to.name.data()), 60).value();
            EXPECT_EQ(runner.hold(240).position().y, 1) << from.name << " to " << to.name;
            EXPECT_FALSE(runner.hero.active.any());
        }
    }
}

}  // namespace
}  // namespace hangtime::test
