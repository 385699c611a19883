#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include <hangtime/juice/camera.hpp>
#include <hangtime/time/fixed_step.hpp>

namespace hangtime {
namespace {

TEST(PixelCamera, HoldsARunnerOnOnePixelWhereSeparateRoundingDoesNot) {
    for (const double hertz : {30.0, 59.94, 60.0, 75.0, 144.0, 165.0, 240.0}) {
        for (const double width : {16, 31}) {
            FixedStep clock;
            Interpolated<Vec2> body{{-20, 0}};
            Camera camera;
            PixelCamera pixels;
            std::set<double> places;
            std::set<double> rounded_apart;
            std::set<double> prop_gaps;
            double scenery = 1e9;
            for (int frame = 0; frame < 6 * hertz; ++frame) {
                clock.add(1 / hertz);
                while (clock.next_tick()) body.push(body.current() + Vec2{5.3 / 60, 0});
                const Vec2 at = body.at(clock.alpha());
                const Vec2 sprite = at - Vec2{width / 32, 0};
                camera.advance({at}, {}, clock.game_seconds());
                const PixelView view = pixels.snap(camera.view(), sprite, 16);
                const double corner = camera.view().box().min.x * 16;
                EXPECT_NEAR(view.corner.x + view.remainder.x, corner, 1e-9);
                EXPECT_LE(std::abs(view.remainder.x), 1.5);
                EXPECT_LE(view.to_view({}).x, scenery);
                scenery = view.to_view({}).x;
                if (frame < 3 * hertz) continue;
                places.insert(view.to_view(sprite).x);
                rounded_apart.insert(std::round(sprite.x * 16) - std::round(corner));
                prop_gaps.insert(view.to_view({2.1, 0}).x - view.to_view({-1.2, 0}).x);
                EXPECT_NEAR(view.to_view(sprite).x - view.remainder.x + view.sprite_remainder.x,
                            160 + 16 * 5.3 / 6.32 - width / 2, 1e-4);
            }
            EXPECT_EQ(places.size(), 1U) << hertz;
            EXPECT_EQ(prop_gaps.size(), 1U);
            EXPECT_EQ(rounded_apart.size(), 2U);
        }
    }
}

TEST(PixelCamera, NothingStepsAgainstItsTrueMotionOnAWindingRun) {
    const CameraScene scene{.bounds = Box{{-16, -20}, {16, 20}}};
    Camera camera;
    PixelCamera pixels;
    PixelView last;
    Vec2 was{};
    for (int frame = 0; frame < 20'000; ++frame) {
        const Vec2 at{7 * std::sin(frame / 170.0) + 2 * std::sin(frame / 41.0), 0};
        const double before = camera.center().x;
        camera.advance({at}, scene, 1.0 / 144, {.dead_zone_width = 1, .look_ahead_time = 0.3});
        const PixelView view = pixels.snap(camera.view(), at, 16);
        const double scrolled = camera.center().x - before;
        ASSERT_GE((view.corner.x - last.corner.x) * scrolled, 0);
        const double stepped = view.to_view(at).x - last.to_view(was).x;
        ASSERT_TRUE(frame == 0 || stepped * (at.x - was.x - scrolled) >= 0) << frame;
        ASSERT_TRUE(view.corner.x >= -256 && view.corner.x + 320 <= 256);
        last = view;
        was = at;
    }
}

TEST(PixelCamera, ARiderKeepsItsPixelOnItsPlatformAndOnTheScreen) {
    for (const double hertz : {60.0, 144.0}) {
        // The second is half a pixel from a whole one, and the third a whole one.
        for (const double offset : {0.53, 0.53125, 0.5}) {
            Camera camera;
            PixelCamera pixels;
            std::set<double> gaps;
            std::set<double> other_gaps;
            std::set<double> rounded_apart;
            std::set<double> places;
            double scenery = 1e9;
            for (int frame = 0; frame < 10 * hertz; ++frame) {
                const Vec2 platform{5 + 2.3 * frame / hertz, 0};
                const Vec2 rider = platform + Vec2{offset + 1e-6 * std::sin(frame), 0};
                camera.advance({rider}, {}, 1 / hertz);
                const PixelView view = pixels.snap(camera.view(), rider, 16, platform);
                gaps.insert(view.sprite.x - view.to_view(platform).x);
                other_gaps.insert(view.to_view(rider, platform).x - view.to_view(platform).x);
                rounded_apart.insert(view.to_view(rider).x - view.to_view(platform).x);
                if (frame > 3 * hertz) places.insert(view.sprite.x);
                ASSERT_LE(view.to_view({}).x, scenery);
                scenery = view.to_view({}).x;
            }
            ASSERT_EQ(gaps.size(), 1U) << offset;
            EXPECT_LT(std::abs(*gaps.begin() - 16 * offset), 1);
            EXPECT_EQ(other_gaps.size(), 1U) << offset;
            EXPECT_EQ(places.size(), 1U) << offset;
            EXPECT_TRUE(offset == 0.5 || rounded_apart.size() == 2);
        }
    }
}

TEST(PixelCamera, AWalkerOnAPlatformNeverStepsBackOnItOrOnTheScreen) {
    for (const double walk : {-8.0, -1.1, 0.7, 5.3}) {
        Camera camera;
        PixelCamera pixels;
        std::set<double> places;
        double last_gap = 0;
        for (int frame = 0; frame < 1000; ++frame) {
            const Vec2 platform{5 + 2.3 * frame / 144, 0};
            const Vec2 rider = platform + Vec2{walk * frame / 144, 0};
            camera.advance({rider}, {}, 1.0 / 144);
            const PixelView view = pixels.snap(camera.view(), rider, 16, platform);
            const double gap = view.sprite.x - view.to_view(platform).x;
            ASSERT_GE((gap - last_gap) * walk, 0) << walk << " " << frame;
            last_gap = gap;
            if (frame > 3 * 144) places.insert(view.sprite.x);
        }
        EXPECT_EQ(places.size(), 1U) << walk;
    }
}

}  // namespace
}  // namespace hangtime
