#include <cmath>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/box2d/ragdoll.hpp>
#include <hangtime/world/queries.hpp>

#include "support/allocations.hpp"
#include "support/biped.hpp"
#include "support/printers.hpp"

namespace hangtime::box2d {
namespace {

/// An open room from x = 1 to 8, and a tunnel one tile high from there to 13.
class Limp : public testing::Test {
protected:
    Ragdoll& drop(const Affine& place, Vec2 velocity = {}, const RagdollParams& params = {}) {
        return *ragdolls.add(figure.skeleton, pose, place, velocity, params).value();
    }
    void run(int ticks) {
        for (; ticks > 0; --ticks) scenery.step_scenery(++tick);
    }
    static Vec2 joint(Ragdoll& doll, BoneIndex bone) {
        return doll.placement().apply(doll.pose().placed[bone].origin);
    }
    Box extent(Ragdoll& doll) const {
        Box box{doll.center(), doll.center()};
        for (BoneIndex bone = test::Biped::spine; bone < figure.skeleton.bones.size(); ++bone) {
            const Vec2 tip = doll.placement().apply(bone_tip(figure.skeleton, doll.pose(), bone));
            box = box.joined(Box::around(joint(doll, bone), tip));
        }
        return box;
    }

    PhysicsLevel scenery =
        PhysicsLevel::from(
            std::make_shared<Level>(
                Level::from_rows({"#.......######", "#.......######", "#.......######",
                                  "#P...........#", "##############"})
                    .value()),
            60)
            .value();
    test::Biped figure;
    Pose pose{figure.skeleton};
    Ragdolls ragdolls{scenery.adapter(), 3};
    Ticks tick = 0;
};

TEST_F(Limp, StartsInThePoseAtTheCharactersSpeedInEitherFacing) {
    reach(figure.skeleton, pose, {test::Biped::front_shin, {0.3, 0.2}, true, true});
    for (const int facing : {1, -1}) {
        const Affine place = placement({4, 2}, facing, 1.5);
        Ragdoll& doll = drop(place, {3, 5});
        EXPECT_EQ(doll.bodies().size(), 8U);
        for (BoneIndex bone = 0; bone < pose.placed.size(); ++bone)
            EXPECT_THAT(joint(doll, bone), test::near(place.apply(pose.placed[bone].origin), 1e-6));
        const Vec2 start = doll.center();
        run(6);
        // Box2D adds gravity before it moves: 1 + 2 + ... + 6 ticks' worth.
        EXPECT_THAT(doll.center() - start, test::near({0.3, 0.5 - 21 * 30.0 / 3600}, 1e-4));
    }
}

TEST_F(Limp, NeverStartsInASolidAndSleepsOnTheFloor) {
    Random random{2};
    for (int round = 0; round < 30; ++round) {
        ragdolls.clear();
        const Vec2 feet{random.real(1, 4), random.real(0.7, 1)};
        Ragdoll& doll = drop(placement(feet, round % 2 == 0 ? 1 : -1),
                             {random.real(-15, 5), random.real(-25, 10)});
        EXPECT_GE(extent(doll).min.y, 1);
        EXPECT_LT(extent(doll).min.y, 1.15);
        EXPECT_GE(extent(doll).min.x, 1);
        run(480);
        EXPECT_TRUE(doll.asleep()) << round;
        EXPECT_NEAR(extent(doll).min.y, 1, 0.1) << round;
    }
}

TEST_F(Limp, StaysInATunnelThatIsTooLowForIt) {
    Ragdoll& doll = drop(placement({11, 1}, 1), {1, 0});
    EXPECT_THAT(doll.center(), test::near({11, 1.5}, 0.25));
    run(240);
    const Box tunnel{{8, 1}, {13, 2}};
    EXPECT_TRUE(tunnel.contains(doll.center()));
}

TEST_F(Limp, KneesBendOnlyTheirOwnWayInEitherFacing) {
    const RagdollParams params{
        .limits = {{test::Biped::front_shin, -120, 0}, {test::Biped::back_shin, -120, 0}}};
    for (const int facing : {1, -1}) {
        Ragdoll& doll = drop(placement({4, 1.5}, facing), {-2.0 * facing, -5}, params);
        doll.bodies()[3]->SetAngularVelocity(static_cast<float>(-40 * facing));
        double most_bent = 0;
        for (int frame = 0; frame < 120; ++frame) {
            run(1);
            const double knee = math::degrees(doll.pose().local[test::Biped::front_shin].rotation);
            // Box2D's limits give a little in an impact.
            EXPECT_NEAR(knee, -60, 60 + 15);
            most_bent = std::min(most_bent, knee);
        }
        EXPECT_LT(most_bent, -30);
    }
}

TEST_F(Limp, GivesAWholePoseWithoutAllocating) {
    figure.skeleton.bones[test::Biped::head].inherits_scale = false;
    Ragdoll& doll = drop(placement({4, 2}, -1, {1.2, 0.8}), {3, 0});
    run(60);
    const std::size_t before = test::allocation_count();
    const Pose& lying = doll.pose();
    EXPECT_EQ(test::allocation_count(), before);
    Pose again = lying;
    place_bones(figure.skeleton, again);
    for (BoneIndex bone = 0; bone < again.placed.size(); ++bone)
        EXPECT_THAT(again.placed[bone].apply({1, 2}), test::near(lying.placed[bone].apply({1, 2})));
}

TEST_F(Limp, TheOldestGoesAndLeavesNothingBehind) {
    const int bodies = scenery.physics()->GetBodyCount();
    for (const double x : {2, 3, 4}) drop(placement({x, 2}, 1));
    EXPECT_EQ(ragdolls.dropped(), 0U);
    drop(placement({5, 2}, 1));
    EXPECT_EQ(ragdolls.dropped(), 1U);
    EXPECT_EQ(ragdolls.size(), 3U);
    EXPECT_NEAR(ragdolls.begin()->center().x, 3, 0.05);
    EXPECT_FALSE(ray_cast(scenery.world(), {1.5, 2.7}, {5, 0}));
    ragdolls.clear();
    EXPECT_EQ(scenery.physics()->GetBodyCount(), bodies);
    EXPECT_EQ(scenery.physics()->GetJointCount(), 0);
}

TEST_F(Limp, CountsTheBonesThatGetNoBodyForWantOfRoom) {
    for (const std::size_t bones : {64U, 67U}) {
        Skeleton fan;
        fan.bones.resize(bones);
        for (Bone& bone : fan.bones) bone.length = 0.5;
        const Ragdoll& doll = *ragdolls.add(fan, Pose{fan}, placement({4, 2}, 1), {}).value();
        EXPECT_EQ(doll.bodies().size(), Ragdoll::max_bodies);
        EXPECT_EQ(doll.bones_over_limit(), bones - 64);
        ragdolls.clear();
    }
}

TEST_F(Limp, TinyBonesAndWildNumbersNeverAbortBox2d) {
    for (const double scale : {0.0, 1e-30, 1e-4, 1e30, std::nan("")})
        EXPECT_FALSE(ragdolls.add(figure.skeleton, pose, placement({4, 2}, 1, scale), {}));
    EXPECT_FALSE(ragdolls.add(figure.skeleton, pose, placement({4, 2}, 1), {std::nan(""), 0}));
    EXPECT_FALSE(ragdolls.add(figure.skeleton, pose, {}, {}, {.limits = {{5, 10, -10}}}));
    EXPECT_EQ(ragdolls.size(), 0U);

    drop(placement({4, 2}, 1, 1e-6), {}, {.thickness = 1e-9, .density = 0.001});
    pose.local[test::Biped::front_thigh].scale = {};
    place_bones(figure.skeleton, pose);
    EXPECT_EQ(drop(placement({4, 2}, 1)).bodies().size(), 5U);
    run(120);
    for (Ragdoll& doll : ragdolls) EXPECT_THAT(doll.center(), test::near({4, 1.2}, 1));
}

TEST(Ragdolls, WorkInAnyWorldAtItsOwnScale) {
    b2World physics{{0, 0}};
    PhysicsWorld world{&physics, {.units_per_tile = 0.5}};
    const test::Biped figure;
    Ragdolls ragdolls{world};
    const Ragdoll& doll =
        *ragdolls.add(figure.skeleton, Pose{figure.skeleton}, placement({8, 0}, 1), {6, 0}).value();
    EXPECT_THAT(to_vec2(doll.bodies()[0]->GetPosition()), test::near({4, 0.25}));
    EXPECT_THAT(to_vec2(doll.bodies()[0]->GetLinearVelocity()), test::near({3, 0}));
}

}  // namespace
}  // namespace hangtime::box2d
