#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include <gmock/gmock.h>

#include <hangtime/anim/ik.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "support/printers.hpp"

namespace hangtime::dragonbones_test {
namespace {

using test::near;
using testing::ElementsAre;
using testing::HasSubstr;

/// In tiles: the shoulder is at (0, 1), the elbow at (2, 1), and the hand hangs down to (2, 0).
std::string arm_text() {
    return read_file(HANGTIME_SOURCE_DIR "/tests/fuzz/seeds/dragonbones/arm_ske.json", 1 << 16)
        .value();
}

std::string arm_with(const std::string& old_text, const std::string& new_text) {
    std::string text = arm_text();
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

Rig rig_of(const std::string& text, const DragonBonesOptions& options = {}) {
    return parse_dragonbones(text, options, "arm.json").value().rigs.at(0);
}

std::string refusal_of(const std::string& text, const DragonBonesOptions& options = {}) {
    return to_string(parse_dragonbones(text, options, "arm.json").error());
}

Pose pose_at(const Rig& rig, std::size_t clip, double phase) {
    Pose pose{rig.skeleton};
    rig.clips.at(clip).sample(phase, pose);
    place_bones(rig.skeleton, pose);
    return pose;
}

/// One bone with these timelines in a clip of 10 frames.
Transform keyed_at(const std::string& timelines, double phase, int play_times = 1) {
    const Rig rig =
        rig_of(R"({"armature": [{"name": "a", "bone": [{"name": "b"}], "animation": [
        {"name": "c", "duration": 10, "playTimes": )" +
               std::to_string(play_times) + R"(, "bone": [{"name": "b", )" + timelines + "}]}]}]}");
    return pose_at(rig, 0, phase).local[0];
}

std::string repeated(const std::string& before, const std::string& after, int count) {
    std::string list;
    for (int i = 0; i < count; ++i)
        list.append(i == 0 ? "" : ",").append(before).append(std::to_string(i)).append(after);
    return list;
}

TEST(DragonBones, BonesComeParentsFirstInTilesWithYUp) {
    const DragonBonesFile file = parse_dragonbones(arm_text(), {}, "arm.json").value();
    EXPECT_THAT(file.warnings, testing::IsEmpty());
    const Skeleton& arm = file.rigs.at(0).skeleton;
    EXPECT_EQ(arm.find_bone("root_motion"), 0U);
    EXPECT_EQ(arm.find_bone("lower"), 2U);
    EXPECT_THAT(bone_tip(arm, Pose{arm}, 1), near({2, 1}));
    EXPECT_THAT(bone_tip(arm, Pose{arm}, 2), near({2, 0}));
    const Skeleton small = rig_of(arm_text(), {.pixels_per_tile = 32}).skeleton;
    EXPECT_THAT(bone_tip(small, Pose{small}, 1), near({1, 0.5}));
}

TEST(DragonBones, SlotsHoldImagesHitBoxesAndSharedMeshes) {
    const Skeleton arm = rig_of(arm_text()).skeleton;
    EXPECT_EQ(arm.slots[0].tint, (Color{0.5, 1, 1, 0.25}));
    EXPECT_EQ(arm.slots[1].shown, -1);
    const std::vector<Attachment>& hand = arm.slots[1].attachments;
    ASSERT_EQ(hand.size(), 7U);
    EXPECT_EQ(hand[1].texture, "parts/palm");
    EXPECT_THAT(hand[1].place.position, near({0.5, -0.25}));
    EXPECT_THAT(hand[1].pivot, near({0, 1}));
    EXPECT_THAT(hand[2].outline, ElementsAre(near({0.5, -0.25}), near({1.5, -0.25}),
                                             near({1.5, 0.25}), near({0.5, 0.25})));
    EXPECT_THAT(hand[3].outline, testing::IsSupersetOf({near({1, 0}), near({0, 0.5})}));
    EXPECT_THAT(hand[4].outline, ElementsAre(near({0, 0}), near({1, 0}), near({0, -1})));
    std::vector<Vec2> points(3);
    skin(hand[5].mesh, Pose{arm}, {}, points);
    EXPECT_THAT(points, ElementsAre(near({2, 0}), near({2, -1}), near({1, 0})));
}

TEST(DragonBones, WeightsFollowTheirBonesAfterSorting) {
    const Rig rig = rig_of(arm_text());
    std::vector<Vec2> points(3);
    // With the arm straight, the last vertex is half way between (3, 1) and (2, 2).
    skin(rig.skeleton.slots[0].attachments[0].mesh, pose_at(rig, 0, 1), {}, points);
    EXPECT_THAT(points, ElementsAre(near({0, 1}), near({2, 1}), near({2.5, 1.5})));
}

TEST(DragonBones, APositiveBendIsClockwise) {
    const auto elbow = [](const std::string& bend) {
        const Skeleton arm =
            rig_of(arm_with(R"("bendPositive": true)", R"("bendPositive": )" + bend)).skeleton;
        Pose pose{arm};
        apply_constraints(arm, pose);
        return pose.placed[2].origin;
    };
    EXPECT_THAT(elbow("true"), near({2, 1}, 1e-6));
    // The same, mirrored in the line from the shoulder to the goal.
    EXPECT_THAT(elbow("false"), near({1.2, -0.6}, 1e-6));
    EXPECT_THAT(elbow(R"("false")"), near({1.2, -0.6}, 1e-6));
}

TEST(DragonBones, EventsAndDisplayKeysComeAtTheirFrames) {
    const Rig rig = rig_of(arm_text());
    EXPECT_THAT(rig.clips[0].timing.events,
                ElementsAre(testing::FieldsAre(0, "wind"), testing::FieldsAre(0.2, "whoosh"),
                            testing::FieldsAre(0.2, "hit")));
    EXPECT_THAT(rig.clips[1].timing.events, ElementsAre(testing::FieldsAre(0.5, "top")));
    EXPECT_EQ(pose_at(rig, 0, 0.19).shown[1], -1);
    EXPECT_EQ(pose_at(rig, 0, 0.2).shown[1], 2);
    EXPECT_EQ(pose_at(rig, 1, 0.5).shown[1], 5);
}

TEST(DragonBones, JoinedKeysTurnAndScaleAndConstantTracksAreDropped) {
    const Rig rig = rig_of(arm_text());
    EXPECT_THAT(pose_at(rig, 1, 0.5).placed[2].origin, near({0, 5}));
    EXPECT_EQ(rig.clips[0].track_count(), 1U);
    EXPECT_EQ(rig.clips[1].track_count(), 2U);
}

TEST(DragonBones, EasingsAndCurvesFollowTheirFormulas) {
    const auto share = [](const std::string& tween, double phase) {
        return keyed_at(R"("translateFrame": [{)" + tween + R"("duration": 10}, {"x": 16}])", phase)
            .position.x;
    };
    for (const double p : {0.1, 0.3, 0.55, 0.93}) {
        EXPECT_EQ(share("", p), 0);
        EXPECT_EQ(share(R"("tweenEasing": null,)", p), 0);
        EXPECT_NEAR(share(R"("tweenEasing": 0,)", p), p, 1e-9);
        EXPECT_NEAR(share(R"("tweenEasing": -0.5,)", p), (p + p * p) / 2, 1e-9);
        EXPECT_NEAR(share(R"("tweenEasing": 1,)", p), 1 - (1 - p) * (1 - p), 1e-9);
        EXPECT_NEAR(share(R"("tweenEasing": 2,)", p), (1 - std::cos(std::numbers::pi * p)) / 2,
                    4e-5);
        // This curve is x = t^3 and y = 1 - (1 - t)^3.
        const double curved = 1 - std::pow(1 - std::cbrt(p), 3);
        EXPECT_NEAR(share(R"("tweenEasing": 0, "curve": [0, 1, 0, 1],)", p), curved, 1e-7);
        EXPECT_NEAR(share(R"("curve": [0, 0, 0, 1, 0, 1, 1, 1],)", p), curved, 1e-7);
        // Two straight segments that meet at (0.5, 0.8).
        EXPECT_NEAR(share(R"("curve": [0, 0, 0.5, 0.8, 0.5, 0.8, 0.5, 0.8, 1, 1],)", p),
                    p < 0.5 ? 1.6 * p : 0.6 + 0.4 * p, 1e-7);
    }
}

TEST(DragonBones, RotationGoesTheShortWayUnlessADirectionIsGiven) {
    struct Case {
        int from, to, clockwise, half_way;
    };
    for (const auto& [from, to, clockwise, half_way] :
         {Case{170, -170, 0, 180}, Case{-170, 170, 0, -180}, Case{0, 180, 0, 90},
          Case{77, 257, 0, 167}, Case{0, -180, 0, -90}, Case{0, 90, 1, 45}, Case{0, -90, 1, 135},
          Case{0, 90, -1, -135}, Case{0, 90, 2, 225}, Case{0, 360, 1, 180}, Case{0, 0, -2, -180}}) {
        const auto text = [](int number) { return std::to_string(number); };
        const std::string start = R"([{"duration": 10, "tweenEasing": 0, )";
        for (const std::string& keys :
             {R"("rotateFrame": )" + start + R"("clockwise": )" + text(clockwise) +
                  R"(, "rotate": )" + text(from) + R"(}, {"rotate": )" + text(to) + "}]",
              R"("frame": )" + start + R"("tweenRotate": )" + text(clockwise) +
                  R"(, "transform": {"skY": )" + text(from) + R"(}}, {"transform": {"skY": )" +
                  text(to) + "}}]"})
            EXPECT_NEAR(keyed_at(keys, 0.5).rotation, -half_way * std::numbers::pi / 180, 1e-9)
                << keys;
    }
}

TEST(DragonBones, SkewTurnsTheYAxisAlone) {
    for (const char* keys :
         {R"("frame": [{"transform": {"skX": 30}}])", R"("rotateFrame": [{"skew": 30}])"}) {
        const Affine axes = Affine::from(keyed_at(keys, 0));
        EXPECT_THAT(axes.x, near({1, 0}));
        EXPECT_THAT(axes.y, near({0.5, std::sqrt(0.75)}));
    }
}

TEST(DragonBones, OnlyARepeatingClipLeadsFromItsLastKeyToItsFirst) {
    const std::string keys = R"("translateFrame": [{"duration": 6}, {"x": 16, "tweenEasing": 0}])";
    EXPECT_NEAR(keyed_at(keys, 0.9, 0).position.x, 0.25, 1e-9);
    EXPECT_EQ(keyed_at(keys, 0.9, 1).position.x, 1);
}

TEST(DragonBones, InheritFlagsLeaveOutTheParentsTurnOrStretch) {
    const Skeleton skeleton = rig_of(R"({"armature": [{"name": "a", "bone": [
        {"name": "p", "transform": {"skX": -90, "skY": -90, "scX": 3}},
        {"name": "r", "parent": "p", "length": 16, "inheritRotation": false, "transform": {"x": 16}},
        {"name": "s", "parent": "p", "length": 16, "inheritScale": false, "transform": {"x": 16}},
        {"name": "n", "parent": "p", "length": 16, "inheritScale": 0, "inheritRotation": 0}]}]})")
                                  .skeleton;
    const Pose pose{skeleton};
    // The parent stretches upwards, which does not lengthen a level bone.
    EXPECT_THAT(bone_tip(skeleton, pose, 1), near({1, 3}));
    EXPECT_THAT(bone_tip(skeleton, pose, 2), near({0, 4}));
    EXPECT_THAT(bone_tip(skeleton, pose, 3), near({1, 0}));
}

TEST(DragonBones, RootMotionComesFromTheMarkedBoneOrFromTheOptions) {
    const Rig marked = rig_of(arm_text());
    EXPECT_THAT(marked.clips[0].root_motion(0, 0.5), near({1.5, 0}));
    EXPECT_THAT(pose_at(marked, 0, 0.5).placed[0].origin, near({0, 0}));
    const Rig other = rig_of(arm_text(), {.root_motion = {{"punch", "goal"}}});
    EXPECT_THAT(other.clips[0].root_motion(0, 0.5), near({0, 0}));
    EXPECT_THAT(pose_at(other, 0, 0.5).placed[0].origin, near({1.5, 0}));
    EXPECT_THAT(refusal_of(arm_text(), {.root_motion = {{"punch", "toe"}}}),
                HasSubstr("no bone 'toe'"));
    EXPECT_THAT(refusal_of(arm_text(), {.root_motion = {{"kick", "goal"}}}),
                HasSubstr("no animation 'kick'"));
}

TEST(DragonBones, RootMotionIsInTheSkeletonsSpace) {
    const Rig rig =
        rig_of(arm_with(R"({"name": "root_motion"})", R"({"name": "root_motion", "parent": "top"},
        {"name": "top", "transform": {"x": 99, "skX": -90, "skY": -90, "scX": 2}})"));
    EXPECT_THAT(rig.clips[0].root_motion(0, 1), near({0, 6}));
}

struct Edit {
    const char* old_text;
    const char* new_text;
    const char* message;
};

TEST(DragonBones, WhatIsLeftOutIsNamedInOneWarning) {
    for (const auto& [old_text, new_text, message] : {
             Edit{R"("playTimes": 0)", R"("ffd": [{}])",
                  "animation 'wave': left out, as not supported: 'ffd'"},
             Edit{R"("playTimes": 0)", R"("zOrder": {"frame": [{}]})", "drawing order"},
             Edit{R"("playTimes": 0)", R"("timeline": [{}])", "'timeline'"},
             Edit{R"("displayIndex": 5)", R"("color": {"aM": 0})", "colour timelines"},
             Edit{R"("displayFrame")", R"("colorFrame": [{"value": {"rO": 9}}], "displayFrame")",
                  "colour timelines"},
             Edit{"null", R"({"type": "armature"})", "nested armatures"},
             Edit{"null", R"({"type": "path"})", "'path'"},
             Edit{R"("ik")", R"("physics": [{}], "ik")", "'physics'"},
             Edit{R"("5.5")", R"("6.0")", "version '6.0'"},
             Edit{R"("type": 10)", R"("type": 0)", "play another animation"},
             Edit{R"("type": 10)", R"("type": 10, "ints": [3])", "'ints'"},
             Edit{R"("displayIndex": -1)", R"("blendMode": "add")", "blend mode 'add'"},
             Edit{R"("inheritScale")", R"("inheritTranslation")", "'inheritTranslation'"},
             Edit{R"("lower", "rotateFrame")", R"("toe", "rotateFrame")", "no bone 'toe'"},
         }) {
        const Warnings warnings =
            parse_dragonbones(arm_with(old_text, new_text), {}, "arm.json").value().warnings;
        ASSERT_EQ(warnings.size(), 1U) << new_text;
        EXPECT_THAT(to_string(warnings[0]),
                    testing::AllOf(HasSubstr("arm.json"), HasSubstr(message)));
    }
}

TEST(DragonBones, ABadFileIsRefusedWithItsPlaceAndCause) {
    for (const auto& [old_text, new_text, message] : {
             Edit{R"({"name": "root_motion"})", R"({"name": "root_motion", "parent": "lower"})",
                  "lead back to itself"},
             Edit{R"("parent": "upper")", R"("parent": "toe")",
                  "bone 'lower': its parent 'toe' is not"},
             Edit{R"("name": "goal")", R"("name": "upper")", "more than one bone is named 'upper'"},
             Edit{R"("target": "goal")", R"("target": "toe")", "its target 'toe'"},
             Edit{R"("target": "goal")", R"("target": "lower")", "its own target"},
             Edit{"[0, 1, 2]", "[0, 1, 3]",
                  "slot 'sleeve': 'triangles' names vertex 3, but there are 3"},
             Edit{"[0, 1, 2]", "[0, 1]", "in threes"},
             Edit{R"("weights": [1, 1)", R"("weights": [1, 4)", "names bone 4"},
             Edit{R"("weights": [1, 1)", R"("weights": [1, 2)", "'bonePose' lacks"},
             Edit{R"("weights": [1)", R"("weights": [99999999)", "that many pairs"},
             Edit{R"("uvs": [0, 0,)", R"("uvs": [)", "as many numbers"},
             Edit{"[0.5, 0, 0.5, 1]", "[0.5, 0]", "'curve' must hold 4"},
             Edit{R"("duration": 2)", R"("duration": -2)", "must not be below 0"},
             Edit{R"("length": 16)", R"("length": "long")", "expected a number in 'length'"},
             Edit{R"("length": 16)", R"("length": 1e300)", "within the limit"},
             Edit{R"("frameRate": 10)", R"("frameRate": -1)", "from 1 to 1000"},
             Edit{R"("frameRate": 10)", R"("isGlobal": 1)", "export as 5.5"},
             Edit{R"("armature")", R"("SubTexture")", "texture atlas"},
             Edit{R"("arm",)", R"("arm")", "arm.json:3: the JSON is damaged"},
             Edit{R"("name": "wave",)", "", "animation number 2: 'name' is missing"},
             Edit{"{", "DBDT", ".dbbin"},
         })
        EXPECT_THAT(refusal_of(arm_with(old_text, new_text)),
                    testing::AllOf(testing::StartsWith("arm.json"), HasSubstr(message)));
    EXPECT_THAT(refusal_of(""), HasSubstr("empty"));
    EXPECT_THAT(refusal_of(arm_text(), {.pixels_per_tile = 0}), HasSubstr("pixels_per_tile"));
}

TEST(DragonBones, LimitsBoundWhatAShortFileCanAskFor) {
    const auto armature = [](int bones, int clips) {
        return R"({"name": "a", "bone": [)" + repeated(R"({"name": ")", "\"}", bones) +
               R"(], "animation": [)" + repeated(R"({"name": ")", "\"}", clips) + "]}";
    };
    EXPECT_EQ(rig_of(R"({"armature": [)" + armature(1024, 1) + "]}").skeleton.bones.size(), 1024U);
    EXPECT_THAT(refusal_of(R"({"armature": [)" + armature(1025, 1) + "]}"),
                HasSubstr("limit of 1024"));
    EXPECT_THAT(
        refusal_of(R"({"armature": [)" + armature(1024, 1024) + "," + armature(1024, 1024) + "]}"),
        HasSubstr("limit of 2000000"));
}

TEST(DragonBones, ConstraintsAreSolvedParentsAndTargetsFirstInAnyOrderOfTheFile) {
    // The arm aims straight up. The hand at its tip aims to the right, and the eye at the hand's
    // tip.
    std::array<std::string, 3> ik{R"({"bone": "arm", "target": "above"})",
                                  R"({"bone": "eye", "target": "ring"})",
                                  R"({"bone": "hand", "target": "beside"})"};
    do {
        const Rig rig =
            rig_of(R"({"armature": [{"name": "a", "bone": [{"name": "eye"}, {"name": "arm"},
            {"name": "hand", "parent": "arm", "transform": {"x": 16}}, {"name": "ring", "parent": "hand", "transform": {"x": 16}},
            {"name": "above", "transform": {"y": -64}}, {"name": "beside", "transform": {"x": 64, "y": -16}}], "ik": [)" +
                   ik[0] + ',' + ik[1] + ',' + ik[2] + "]}]}");
        Pose pose{rig.skeleton};
        place_bones(rig.skeleton, pose);
        apply_constraints(rig.skeleton, pose);
        EXPECT_NEAR(length(pose.placed[2].x - Vec2{1, 0}), 0, 1e-9);
        EXPECT_NEAR(length(pose.placed[0].x - Vec2{1, 1} / std::numbers::sqrt2), 0, 1e-9);
    } while (std::next_permutation(ik.begin(), ik.end()));
}

TEST(DragonBones, AnAnimationsScaleStretchesItsTime) {
    const Rig rig = rig_of(R"({"frameRate": 10, "armature": [{"name": "a", "animation": [
        {"name": "c", "duration": 10, "scale": 2, "frame": [{"duration": 5}, {"event": "e"}]}]}]})");
    EXPECT_EQ(rig.clips.at(0).timing.seconds, 2);
    EXPECT_EQ(rig.clips[0].timing.events.at(0).time, 1);
}

}  // namespace
}  // namespace hangtime::dragonbones_test
