#include <array>
#include <cmath>

#include <hangtime/anim/machine.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/character/animation.hpp>
#include <hangtime/character/step.hpp>
#include <hangtime/stage/level.hpp>

#include "support/allocations.hpp"
#include "support/biped.hpp"
#include "support/printers.hpp"

namespace hangtime {
namespace {

/// Bones of 3 and 4, so that a target 5 away makes a right angle, with its corner at (1.8, ±2.4).
class Ik : public testing::Test {
protected:
    Vec2 elbow() const { return pose.placed[2].origin; }
    Vec2 hand() const { return bone_tip(arm, pose, 2); }

    Skeleton arm{.bones = {{"root"}, {"upper", 0, {}, 3}, {"lower", 1, {{3, 0}}, 4}, {"target"}}};
    Pose pose{arm};
};

TEST_F(Ik, TheJointGoesToTheChosenSide) {
    reach(arm, pose, {.bone = 2, .target = {5, 0}, .bends_clockwise = true});
    EXPECT_THAT(elbow(), test::near({1.8, 2.4}));
    EXPECT_NEAR(pose.local[2].rotation, -math::pi / 2, 1e-9);
    reach(arm, pose, {.bone = 2, .target = {5, 0}});
    EXPECT_THAT(elbow(), test::near({1.8, -2.4}));
    EXPECT_THAT(hand(), test::near({5, 0}));
}

TEST_F(Ik, ATargetOutOfReachGetsTheNearestPoint) {
    reach(arm, pose, {2, {0, 20}});
    EXPECT_THAT(hand(), test::near({0, 7}));
    reach(arm, pose, {2, {0.5, 0}});
    EXPECT_THAT(hand(), test::near({1, 0}));
    reach(arm, pose, {2, {0, 0}});
    EXPECT_NEAR(length(hand()), 1, 1e-9);
}

TEST_F(Ik, HalfTheWeightMakesHalfOfEachTurn) {
    reach(arm, pose, {.bone = 2, .target = {5, 0}, .weight = 0.5});
    EXPECT_NEAR(pose.local[1].rotation, -std::atan2(2.4, 1.8) / 2, 1e-9);
    EXPECT_NEAR(pose.local[2].rotation, math::pi / 4, 1e-9);
}

TEST_F(Ik, AMirroredLimbIsTheMirrorImage) {
    for (const BoneIndex mirrored : {0U, 1U}) {
        pose = Pose{arm};
        pose.local[mirrored].scale.x = -1;
        place_bones(arm, pose);
        reach(arm, pose, {.bone = 2, .target = {-5, 0}, .bends_clockwise = true});
        EXPECT_THAT(elbow(), test::near({-1.8, 2.4}));
        EXPECT_THAT(hand(), test::near({-5, 0}));
    }
}

TEST_F(Ik, WhereverSomePosePutsTheHandItCanBeReachedUnderAnyScale) {
    Random random{3};
    for (int round = 0; round < 300; ++round) {
        arm.bones[2].inherits_rotation = round % 5 != 0;
        pose.local[0] = {{1, 2}, random.real(-3, 3), {random.real(0.5, 2), -random.real(0.5, 2)}};
        pose.local[1] = {{}, random.real(-3, 3), {1, round % 5 == 0 ? 1 : random.real(0.8, 1.2)}};
        if (round % 5 == 0) pose.local[0].scale = {2, -2};
        pose.local[2].rotation = random.real(0.4, 2.4);
        place_bones(arm, pose);
        const Vec2 target = hand();
        pose.local[1].rotation = pose.local[2].rotation = 0;
        place_bones(arm, pose);
        reach(arm, pose, {2, target});
        ASSERT_THAT(hand(), test::near(target, 1e-4)) << round;
    }
}

TEST_F(Ik, ALimbScaledToNothingStaysFinite) {
    pose.local[1].scale = {};
    place_bones(arm, pose);
    reach(arm, pose, {2, {5, 0}});
    reach(arm, pose, {2, {std::nan(""), 0}});
    EXPECT_EQ(hand(), Vec2{});
}

TEST_F(Ik, TheSkeletonsConstraintsReachForTheirTargetBones) {
    arm.constraints = {{.bone = 2, .target = 3, .with_parent = false}};
    pose.local[3].position = {3, 10};
    place_bones(arm, pose);
    apply_constraints(arm, pose);
    EXPECT_THAT(hand(), test::near({3, 4}));
}

TEST(Feet, ALiftedFootKeepsItsLiftAndTheHipsDropForTheLowerOne) {
    const test::Biped figure;
    Pose pose{figure.skeleton};
    reach(figure.skeleton, pose, {test::Biped::front_shin, {0.1, 0.08}, true, true});
    Footholds ground;
    ground.push({0.05});
    ground.push({-0.1});
    plant_feet(figure.skeleton, pose, figure.stance, ground);
    EXPECT_THAT(pose.placed[test::Biped::front_foot].origin, test::near({0.1, 0.13}));
    EXPECT_THAT(pose.placed[test::Biped::back_foot].origin, test::near({-0.1, -0.1}));
    EXPECT_THAT(pose.placed[test::Biped::hips].origin, test::near({0, 0.4}));
    EXPECT_GT(pose.placed[test::Biped::front_shin].origin.x, 0.1);
}

TEST(Feet, LieAlongASlopeInEitherFacingWithoutAllocating) {
    const test::Biped figure;
    const auto level = TileMap::from_rows({"../#", "./##", "####"}).value();
    const auto rules = Rules::from({}, 60).value();
    Character hero{{2, 2.375}};  // The corner of its box is on the line y = x.
    settle(hero, rules, level);
    for (const int facing : {1, -1}) {
        Pose pose{figure.skeleton};
        const Affine place = placement(hero.body.position, facing, 1.5);
        const std::size_t before = test::allocation_count();
        plant_feet(figure.skeleton, pose, figure.stance,
                   find_footholds(figure.skeleton, pose, figure.stance, place, hero.body, level));
        EXPECT_EQ(test::allocation_count(), before);
        for (const Leg& leg : figure.stance.legs) {
            const Vec2 ankle = place.apply(pose.placed[leg.foot.value()].origin);
            const Vec2 toes = place.apply(bone_tip(figure.skeleton, pose, leg.foot.value()));
            EXPECT_NEAR(ankle.y, ankle.x, 1e-6);
            EXPECT_NEAR(toes.y, toes.x, 1e-6);
            EXPECT_NEAR(toes.x - ankle.x, facing * 0.18 / std::sqrt(2), 1e-6);
        }
    }
}

TEST(Feet, OneOverADropStaysLevel) {
    const test::Biped figure;
    const auto level = TileMap::from_rows({"#.", "##"}).value();
    const Body body{.position = {1, 2}, .grounded = true};
    const Footholds holds = find_footholds(figure.skeleton, Pose{figure.skeleton}, figure.stance,
                                           placement(body.position, 1), body, level);
    EXPECT_EQ(holds[0].height, 0);
}

TEST(Skinning, AVertexIsTheWeightedMeanOfWhereItsBonesPutIt) {
    const Skeleton skeleton{.bones = {{"still"}, {"turned", 0, {{2, 0}, math::pi / 2}}}};
    const Mesh mesh{{{0, 0.25, {3, 0}}, {1, 0.75, {1, 0}}, {1, 1, {0, 1}}}, {2, 1}};
    std::array<Vec2, 3> buffer{};
    const Pose pose{skeleton};
    const auto points = skin(mesh, pose, placement({10, 20}, -1, 2), buffer);
    ASSERT_EQ(points.size(), 2U);
    EXPECT_THAT(points[0], test::near({10 - 2 * 2.25, 20 + 2 * 0.75}));
    EXPECT_THAT(points[1], test::near({10 - 2 * 1, 20}));
    EXPECT_TRUE(skin(mesh, pose, {}, std::span{buffer}.first(1)).empty());
}

TEST(HitBoxes, FollowTheirBoneAndCountOnlyWhileShown) {
    const Attachment blade{
        .name = "blade", .kind = Attachment::Kind::hit_box, .outline = {{0, 0}, {2, 0}, {0, 1}}};
    const Skeleton skeleton{.bones = {{"arm", {}, {{0, 1}, math::pi / 2}}},
                            .slots = {{"hand", 0, {blade, {"glove"}}}}};
    Pose pose{skeleton};
    const Affine place = placement({5, 0}, -1);
    std::array<Vec2, 3> buffer{};
    ASSERT_EQ(hit_outline(skeleton, pose, 0, place, buffer).size(), 3U);
    EXPECT_THAT(buffer[2], test::near({6, 1}));
    const Box bounds = hit_bounds(skeleton, pose, place, "blade").value();
    EXPECT_THAT(bounds.min, test::near({5, 1}));
    EXPECT_THAT(bounds.max, test::near({6, 3}));
    EXPECT_FALSE(hit_bounds(skeleton, pose, place, "boot"));
    for (const int shown : {-1, 1, 2}) {
        pose.shown[0] = shown;
        EXPECT_FALSE(hit_bounds(skeleton, pose, place));
    }
}

TEST(SampleRate, HalvesAsTheDistanceDoubles) {
    const SampleRate rate;
    EXPECT_EQ(rate.interval(20), 1);
    EXPECT_EQ(rate.interval(21), 2);
    EXPECT_EQ(rate.interval(41), 4);
    EXPECT_EQ(rate.interval(1e9), 8);
}

TEST(SampleRate, SpreadsTheWorkAndStarvesNobody) {
    const SampleRate rate;
    Random random{1};
    int waited = 0;
    for (std::uint64_t frame = 0; frame < 500; ++frame) {
        int posed = 0;
        for (std::uint64_t actor = 0; actor < 80; ++actor) posed += rate.due(100, frame, actor);
        ASSERT_EQ(posed, 10);
        waited = rate.due(random.real(0, 400), frame, 3) ? 0 : waited + 1;
        ASSERT_LT(waited, 8);
    }
}

class RootMotion : public testing::Test {
protected:
    void lunge(const World& world, int ticks) {
        for (; ticks > 0; --ticks) {
            step(hero, rules, {}, world);
            apply_root_motion(hero, rules, {0.1, 0}, world);
        }
    }

    Rules rules = Rules::from({}, 60).value();
    Character hero{{3, 1}};
};

TEST_F(RootMotion, ALungeGoesTheWayItFacesAndStopsAtAWall) {
    const auto level = TileMap::from_rows({"#.....", "######"}).value();
    hero.facing = -1;
    lunge(level, 10);
    EXPECT_THAT(hero.body.position, test::near({2, 1}));
    lunge(level, 30);
    EXPECT_THAT(hero.body.position, test::near({1.375, 1}));
    EXPECT_EQ(hero.body.velocity, Vec2{});
}

TEST_F(RootMotion, ALungeFollowsASlope) {
    const auto level = TileMap::from_rows({"...../#", "..../##", "#######"}).value();
    lunge(level, 20);
    EXPECT_THAT(hero.body.position, test::near({5, 2.375}));
    EXPECT_TRUE(hero.body.grounded);
}

TEST_F(RootMotion, APlatformDoesNotCarryItTwice) {
    Level level = Level::from_rows({"P"}).value();
    level.platforms = {{Shape::box({{1, 0}, {20, 1}}), {.offset = {10, 0}, .speed = 2}}};
    settle(hero, rules, LevelView{level, 0, 60});
    for (Ticks tick = 1; tick <= 30; ++tick) lunge(LevelView{level, tick, 60}, 1);
    EXPECT_THAT(hero.body.position, test::near({3 + 30 * 0.1 + 2 * 0.5, 1}));
    EXPECT_THAT(hero.body.carried, test::near({2, 0}));
}

TEST_F(RootMotion, TheAnimationStopsOnExactlyTheTicksThatTheBodyDoes) {
    const TileMap sky;
    hero.freeze(3);
    for (int tick = 0; tick < 5; ++tick) {
        const double seconds = animation_seconds(hero, rules);
        step(hero, rules, {}, sky);
        EXPECT_EQ(seconds, tick < 3 ? 0 : 1.0 / 60);
        EXPECT_EQ(seconds == 0, hero.body.position == hero.previous_position);
    }
}

}  // namespace
}  // namespace hangtime
