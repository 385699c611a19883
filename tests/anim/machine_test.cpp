#include <cmath>

#include <hangtime/anim/machine.hpp>
#include <hangtime/base/math.hpp>

#include "support/allocations.hpp"
#include "support/printers.hpp"

namespace hangtime::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using Is = AnimCondition::Is;

/// Hips and an arm. Each clip holds both at an x of its own, so a pose shows its blend.
Rig numbered_rig() {
    Rig rig{{.bones = {{"hips"}, {"arm", 0}}}};
    const auto add = [&](ClipTiming timing, double x) {
        const std::vector<BoneTrack> tracks{{0, Channel::x, {{0, x}}}, {1, Channel::x, {{0, x}}}};
        rig.clips.push_back(BoneClip::from(rig.skeleton, std::move(timing), tracks).value());
    };
    add({"idle", 2}, 0);
    add({"walk", 1, 0, {{0.5, "step"}}}, 10);
    add({"run", 0.5, 0, {{0.25, "stride"}}}, 20);
    add({"jump", 0.4, 1}, 50);
    add({"attack", 0.3, 1, {{0.1, "hit"}}}, 100);
    return rig;
}

AnimGraph hero_graph(const Skeleton& skeleton) {
    const AnimLayer body{
        .nodes = {{"move", {{"idle", {0}}, {"walk", {2}}, {"run", {8}}}, "speed"},
                  {"air", {{"jump"}}}},
        .transitions = {{.to = "air", .on = Event::jump},
                        {.from = "air", .to = "move", .when = {{"grounded", Is::above, 0}}}}};
    const AnimLayer arms{.nodes = {{"rest"}, {"attack", {{"attack"}}}},
                         .transitions = {{.to = "attack", .on = Event::wind_up, .fade = 0},
                                         {.from = "attack", .to = "rest", .at_end = true}},
                         .mask = mask_below(skeleton, *skeleton.find_bone("arm"))};
    return {{"speed", "grounded"}, {body, arms}};
}

struct Animated : testing::Test {
    std::vector<std::string> play(double seconds, std::optional<Event> event = {}) {
        const EventRecord record{event.value_or(Event{})};
        step = machine.advance(state, seconds, {&record, event ? 1U : 0U});
        poser.pose(machine, state, pose);
        std::vector<std::string> heard;
        for (const PlayedEvents& events : step.events) {
            for (const ClipEvent& one : events) heard.push_back(one.name);
        }
        return heard;
    }
    double hips() const { return pose.local[0].position.x; }
    double arm() const { return pose.local[1].position.x; }

    Rig rig = numbered_rig();
    AnimMachine machine = AnimMachine::from(hero_graph(rig.skeleton), rig.timings()).value();
    AnimState state = machine.start();
    Poser poser{rig};
    Pose pose{rig.skeleton};
    AnimStep step;
};

TEST_F(Animated, ABlendIsInProportionAndWarnsOutsideItsRange) {
    for (const auto& [speed, x] : {std::pair{0.0, 0.0}, {1, 5}, {2, 10}, {6.5, 17.5}, {8, 20}}) {
        state.parameters[0] = speed;
        play(0.01);
        EXPECT_NEAR(hips(), x, 1e-12);
        EXPECT_EQ(step.out_of_range, "");
    }
    state.parameters[0] = 9;
    play(0.01);
    EXPECT_EQ(hips(), 20);
    EXPECT_EQ(step.out_of_range, "move");
}

TEST_F(Animated, BlendedClipsShareOnePhaseAndOneFootstepACycle) {
    state.parameters[0] = 5;  // half walk and half run: 0.75 s a cycle
    EXPECT_TRUE(play(0.3).empty());
    const ClipShares shares = machine.shares(state);
    ASSERT_EQ(shares.size(), 2U);
    for (const ClipShare& share : shares) EXPECT_NEAR(share.phase, 0.4, 1e-12);

    std::size_t steps = 0;
    for (int tick = 0; tick < 600; ++tick) {
        state.parameters[0] = tick % 2 == 0 ? 4.9 : 5.1;
        steps += play(1.0 / 60).size();
    }
    EXPECT_EQ(steps, 14U);  // the half cycles in 0.4 + 10 / 0.75
}

TEST_F(Animated, ACrossFadeIsLinearAndTakesItsTime) {
    play(0.03, Event::jump);
    EXPECT_EQ(machine.state_name(state), "air");
    EXPECT_NEAR(hips(), 50 * 0.03 / 0.12, 1e-12);
    play(0.06);
    EXPECT_NEAR(hips(), 37.5, 1e-12);
    play(0.03);
    EXPECT_EQ(hips(), 50);
    EXPECT_EQ(machine.shares(state).size(), 1U);
}

TEST_F(Animated, NoInterruptionMakesAPopOrLosesTheLastTransition) {
    Random random{3};
    constexpr double seconds = 1.0 / 240;
    for (int tick = 0; tick < 5000; ++tick) {
        const double before = hips();
        state.parameters[1] = random.integer(0, 1);
        play(seconds, random.integer(0, 2) == 0 ? std::optional{Event::jump} : std::nullopt);
        ASSERT_LE(std::abs(hips() - before), 50 * seconds / 0.12 + 1e-9) << tick;
    }
    state.parameters[1] = 0;
    play(seconds, Event::jump);
    for (int tick = 0; tick < 60; ++tick) play(seconds);
    EXPECT_EQ(hips(), 50);
}

TEST_F(Animated, AMaskedLayerAttacksOverTheRunAndThenFadesAway) {
    state.parameters[0] = 8;
    EXPECT_THAT(play(0.15, Event::wind_up), ElementsAre("hit"));
    EXPECT_EQ(hips(), 20);
    EXPECT_EQ(arm(), 100);
    EXPECT_THAT(play(0.1, Event::wind_up), ElementsAre("stride", "hit"));
    play(0.2);
    EXPECT_EQ(machine.state_name(state, 1), "attack");
    play(0.06);
    EXPECT_NEAR(arm(), 60, 1e-9);
    play(0.06);
    EXPECT_EQ(arm(), 20);
}

TEST_F(Animated, NoTimeLeavesThePoseAloneAndASnapshotIsAnAssignment) {
    play(0.03, Event::jump);
    const AnimState saved = state;
    for (int tick = 0; tick < 5; ++tick) play(0);
    EXPECT_NEAR(hips(), 12.5, 1e-12);
    play(0.05);
    const double later = hips();
    state = saved;
    play(0.05);
    EXPECT_EQ(hips(), later);
}

TEST_F(Animated, PlayingDoesNotAllocate) {
    const std::array<EventRecord, 2> events{{{Event::jump}, {Event::wind_up}}};
    const std::size_t before = allocation_count();
    for (std::size_t tick = 0; tick < 100; ++tick) {
        state.parameters = {0.1 * static_cast<double>(tick), 1};
        machine.advance(state, 0.02, std::span{events}.first(tick % 9 == 0 ? 2 : 0));
        poser.pose(machine, state, pose);
    }
    EXPECT_EQ(allocation_count(), before);
}

TEST(AnimGraphs, AMistakenNameIsRefusedWithThoseThereAre) {
    const Rig rig = numbered_rig();
    const auto problem = [&](const AnimNode& node, const AnimTransition& transition) {
        return AnimMachine::from({{"speed"}, {{"body", {node}, {transition}}}}, rig.timings())
            .error()
            .message;
    };
    EXPECT_EQ(problem({"a", {{"wlak"}}}, {.to = "a"}),
              "there is no clip 'wlak'; there are: idle, walk, run, jump, attack");
    EXPECT_EQ(problem({"a"}, {.to = "b"}), "there is no state 'b'; there are: a");
    EXPECT_EQ(problem({"a"}, {.to = "a", .when = {{"sped"}}}),
              "there is no parameter 'sped'; there are: speed");
    EXPECT_THAT(problem({"a", {{"idle"}, {"walk"}}}, {.to = "a"}),
                testing::HasSubstr("the same position"));
}

TEST(AnimGraphs, RootMotionAddsUpOverLoopsAtTheSpeedOfItsParameter) {
    Rig rig{{.bones = {{"root"}}}};
    rig.clips.push_back(
        BoneClip::from(rig.skeleton, {"walk", 0.5}, {{0, Channel::x, {{0, 0}, {0.5, 2}}}}, {}, 0)
            .value());
    const AnimNode walk{.name = "walk", .clips = {{"walk"}}, .speed_parameter = "pace"};
    const auto machine = AnimMachine::from({{"pace"}, {{.nodes = {walk}}}}, rig.timings()).value();
    AnimState state = machine.start();
    state.parameters[0] = -1.5;
    Vec2 travelled;
    for (const double seconds : {0.1, 0.3, 1.25, 0.05})
        travelled += root_motion(rig, machine.advance(state, seconds));
    EXPECT_THAT(travelled, near({1.7 * 1.5 * 4, 0}));
    Pose pose{rig.skeleton};
    Poser{rig}.pose(machine, state, pose);
    EXPECT_EQ(pose.placed[0].origin, Vec2{});
}

TEST(BlendSpaces, InTwoDimensionsEachPointRulesItsPlaceAndWeightsChangeSmoothly) {
    const std::vector<Vec2> points{{0, 0}, {8, 0}, {0, 1}, {8, 1}, {3, 0.4}};
    for (std::size_t i = 0; i < points.size(); ++i)
        EXPECT_NEAR(detail::blend_weights(points, points[i]).of[i], 1, 1e-12);
    const detail::BlendWeights middle = detail::blend_weights(std::span{points}.first(4), {4, 0.5});
    EXPECT_THAT(std::vector(middle.of.begin(), middle.of.end()),
                testing::Each(DoubleNear(0.25, 1e-12)));

    Random random{1};
    for (int i = 0; i < 1000; ++i) {
        const Vec2 place{10 * random.real() - 1, 2 * random.real() - 0.5};
        const detail::BlendWeights here = detail::blend_weights(points, place);
        const detail::BlendWeights beside = detail::blend_weights(points, place + Vec2{1e-4, 1e-5});
        double total = 0;
        for (std::size_t point = 0; point < points.size(); ++point) {
            EXPECT_NEAR(here.of[point], beside.of[point], 1e-3);
            total += here.of[point];
        }
        EXPECT_NEAR(total, 1, 1e-12);
        EXPECT_EQ(here.outside, place.x < 0 || place.x > 8 || place.y < 0 || place.y > 1);
    }
}

TEST(AnimGraphs, OneAtEveryLimitLosesNothingAndOnePastAnyIsRefused) {
    const ClipTiming clip{"c", 1, 0, std::vector<ClipEvent>(1000, {0.0, "e"})};
    const auto machine_with = [&](std::size_t layers, std::size_t points, std::size_t parameters) {
        AnimNode node{"a", {}, "p"};
        for (std::size_t i = 0; i < points; ++i)
            node.clips.push_back({"c", {static_cast<double>(i)}});
        const AnimLayer layer{.nodes = {node},
                              .transitions = {{.to = "a", .on = Event::jump, .fade = 1}}};
        return AnimMachine::from(
            {std::vector<std::string>(parameters, "p"), std::vector(layers, layer)}, {clip});
    };
    EXPECT_FALSE(machine_with(4, 12, 16));
    EXPECT_FALSE(machine_with(3, 13, 16));
    EXPECT_FALSE(machine_with(3, 12, 17));

    const AnimMachine machine = machine_with(3, 12, 16).value();
    AnimState state = machine.start();
    const std::array jump{EventRecord{Event::jump}};
    const auto heard = [](const AnimStep& step) {
        std::size_t count = 0;
        for (const PlayedEvents& events : step.events) {
            for (const ClipEvent& event : events) count += event.name.size();
        }
        return count;
    };
    for (std::size_t states = 2; states <= AnimState::max_fading; ++states) {
        const AnimStep step = machine.advance(state, 0.01, jump);
        EXPECT_EQ(heard(step), 3000U);
        EXPECT_EQ(step.travel.size(), states * 12);
    }
    // A seventh state waits for the fade to end, and then starts.
    EXPECT_EQ(heard(machine.advance(state, 0.01, jump)), 0U);
    machine.advance(state, 1);
    EXPECT_EQ(state.layers[0].playing.size(), 1U);
    EXPECT_EQ(heard(machine.advance(state, 0.01)), 3000U);
}

}  // namespace
}  // namespace hangtime::test
