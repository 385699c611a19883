// Search by a designer's words, and the unused keys against what trying them shows.
#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_hints.hpp>
#include <hangtime/juice/feedback.hpp>

#include "support/play.hpp"

namespace hangtime::test {
namespace {

using testing::Contains;
using testing::IsEmpty;

TEST(SearchKeys, ADesignersWordsFindTheSliderThatTheyMeanFirst) {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    for (const auto& [words, key] : {std::pair{"gap", "run.max_speed"},
                                     {"Double  Jump", "jump.air_jumps"},
                                     {"double-j", "jump.air_jumps"},
                                     {"floaty", "jump.time_to_apex"},
                                     {"too floaty", "jump.time_to_apex"},
                                     {"slippery", "run.deceleration"},
                                     {"slipery", "run.deceleration"},
                                     {"gravity", "jump.time_to_apex"},
                                     {"crate gravity", "crate.gravity"},
                                     {"speed", "run.max_speed"},
                                     {"jump.height", "jump.height"},
                                     {"jump hieght", "jump.height"},
                                     {"trampoline", "springboard.height_multiplier"}}) {
        const std::vector<std::string> found = search_keys(table, words);
        ASSERT_FALSE(found.empty()) << words;
        EXPECT_EQ(found.front(), key) << words;
    }
    EXPECT_THAT(search_keys(table, "gravity"), Contains("jump.gravity"));
    EXPECT_THAT(search_keys(table, "gap"), testing::Not(Contains("material.grip")));
    EXPECT_THAT(search_keys(table, "xylophone"), IsEmpty());
    EXPECT_THAT(search_keys(ParamTable{}, "floaty"), IsEmpty());
    for (const std::string& key : basic_keys()) EXPECT_NE(table.find(key), nullptr) << key;
}

/// All that a player would see and feel of so many ticks of random play, with a hit now and then.
std::vector<double> trace_of(const Tuning& tuning, int ticks) {
    Play play{
        {"##################", "#................#", "#................#", "#................#",
         "#................#", "#..##.......##...#", "#...........##...#", "#...........##...#",
         "#.....###........#", "#................#", "#..P......#......#", "##################"},
        tuning};
    const std::array rooms{Box{{-20, -20}, {5, 40}}, Box{{5, -20}, {60, 40}}};
    const std::array impacts{tuning.impact.light_hit, tuning.impact.heavy_hit,
                             tuning.impact.hard_landing};
    const FeedbackParams shown = FeedbackParams::from(tuning, {});
    FixedStep clock{60};
    Camera camera;
    Feedback feedback;
    Flash flash;
    Squash squash;
    std::uint32_t random = 1;
    Controls controls;
    std::vector<double> trace;
    for (int tick = 0; tick < ticks; ++tick) {
        for (const auto& [button, press, let_go] : {std::tuple{Button::right, 30U, 40U},
                                                    {Button::left, 40U, 30U},
                                                    {Button::jump, 10U, 16U},
                                                    {Button::dash, 70U, 2U},
                                                    {Button::grab, 90U, 20U},
                                                    {Button::up, 60U, 20U},
                                                    {Button::down, 60U, 20U}}) {
            random = random * 1664525U + 1013904223U;
            const bool held = controls.held.has(button);
            if ((random >> 8U) % (held ? let_go : press) == 0) controls.held.set(button, !held);
        }
        play.hold(1, controls);
        if (tick % 50 == 0) {
            const Rumble rumble = feedback.play(impacts[static_cast<std::size_t>(tick / 50 % 3)],
                                                {{1, 0}, 1, &flash, &squash}, clock, shown);
            trace.insert(trace.end(), {rumble.low * rumble.seconds, rumble.high * rumble.seconds});
        }
        clock.add(1.0 / 60);
        while (clock.next_tick()) continue;
        feedback.advance(clock, shown);
        flash.advance(1.0 / 60);
        squash.advance(1.0 / 60, tuning.squash);
        camera.advance(play.state.hero().camera_target(1), {{8, 6}, std::nullopt, rooms}, 1.0 / 60,
                       tuning.camera);
        const CameraView view =
            shaken(camera.view(), feedback.offset(), feedback.angle(), tuning.camera);
        trace.insert(trace.end(),
                     {play.position().x, play.position().y, view.center.x, view.center.y,
                      view.angle, clock.game_seconds(), flash.amount(tuning.flash),
                      squash.scale(1, 2, tuning.squash).y});
    }
    return trace;
}

/// Whether some value on the key's slider changes the `trace`, which is of the tuning as it is.
bool has_effect(Tuning& tuning, const ParamTable& table, const Param& param, int ticks,
                const std::vector<double>& trace) {
    const double own = param.get();
    const Range range = param.info.slider;
    bool changed = false;
    for (const double value : {range.max, range.min, range.min + (range.max - range.min) / 4}) {
        if (changed || value == own || !param.set(value) || !table.validate()) continue;
        changed = !std::ranges::equal(trace, trace_of(tuning, ticks),
                                      [](double a, double b) { return std::abs(a - b) < 1e-6; });
    }
    param.store(own);
    return changed;
}

TEST(WhyUnused, UnderEachPresetAKeyOfTheRunOrJumpIsUnusedOnlyIfTryingItChangesNothing) {
    constexpr int ticks = 600;
    for (const Preset& preset : presets()) {
        Tuning tuning;
        apply_preset(tuning, preset.name).value();
        const ParamTable table = params_of(tuning);
        const std::vector<double> trace = trace_of(tuning, ticks);
        for (const Param& param : table.params()) {
            if (!param.key.starts_with("run.") && !param.key.starts_with("jump.")) continue;
            // It counts only above the top speed, which most presets reach only off a platform.
            if (param.key == "run.overspeed_deceleration") continue;
            const bool used = why_unused(table, param.key).empty();
            // A press just after a ledge is rare, and takes a longer play.
            const bool effect =
                has_effect(tuning, table, param, ticks, trace) ||
                (used && has_effect(tuning, table, param, 8 * ticks, trace_of(tuning, 8 * ticks)));
            EXPECT_EQ(used, effect) << preset.name << ' ' << param.key;
        }
    }
}

TEST(WhyUnused, WhatASettingOfZeroMakesUnusedHasNoEffect) {
    constexpr int ticks = 150;
    Tuning tuning;
    apply_preset(tuning, "precise").value();
    tuning.camera.dead_zone_height = tuning.camera.look_ahead_time = 0.5;
    const ParamTable table = params_of(tuning);
    std::vector<const Param*> used;
    for (const Param& param : table.params()) {
        if (why_unused(table, param.key).empty()) used.push_back(&param);
    }
    int tried = 0;
    for (const Param* zeroed : used) {
        const double own = zeroed->get();
        std::vector<double> trace;
        const bool valid = own != 0 && zeroed->set(0) && table.validate();
        for (const Param* param : used) {
            if (!valid || why_unused(table, param->key).empty()) continue;
            if (trace.empty()) trace = trace_of(tuning, ticks);
            EXPECT_FALSE(has_effect(tuning, table, *param, ticks, trace))
                << param->key << " with " << zeroed->key;
            ++tried;
        }
        zeroed->store(own);
    }
    EXPECT_GT(tried, 100);
}

}  // namespace
}  // namespace hangtime::test
