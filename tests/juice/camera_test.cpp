#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/tween.hpp>
#include <hangtime/time/fixed_step.hpp>

namespace hangtime {
namespace {

static_assert(std::is_trivially_copyable_v<Camera>);

/// Moves a camera's target in a straight line, in so many frames.
struct Tracking {
    CameraParams params{};
    CameraScene scene{};
    CameraTarget target{};
    Camera camera{};

    Vec2 go(Vec2 to, double seconds, int frames = 60) {
        const Vec2 from = target.position;
        camera.advance(target, scene, 0, params);
        for (int frame = 1; frame <= frames; ++frame) {
            target.position = lerp(from, to, 1.0 * frame / frames);
            camera.advance(target, scene, seconds / frames, params);
        }
        return camera.center();
    }
    Vec2 wait(double seconds) { return go(target.position, seconds, 1); }
};

TEST(Camera, LagsByTheSameAmountAtEveryFrameRate) {
    for (const int frames : {1, 4, 30, 144, 1000}) {
        Tracking shot{{.follow_rate = 5, .vertical_follow = 2}};
        const Vec2 center = shot.go({8, 4}, 1, frames);
        EXPECT_NEAR(center.x, 8 - 8.0 / 5 * (1 - std::exp(-5)), 1e-9);
        EXPECT_NEAR(center.y, 4 - 4.0 / 10 * (1 - std::exp(-10)), 1e-9);
    }
}

TEST(Camera, TakesTheSamePathAtEveryFrameRateWithEverythingOn) {
    const std::array rooms{Box{{-20, -20}, {9.1, 20}}, Box{{9.1, -20}, {90, 20}}};
    const auto path = [&](int frames) {
        Tracking shot{{.dead_zone_width = 2, .dead_zone_height = 3, .look_ahead_time = 0.3},
                      {.rooms = rooms}};
        shot.wait(0);
        shot.target.zoom = 1.5;
        return std::array{shot.go({-7, 3}, 1, frames), shot.go({-3, -4}, 0.7, frames),
                          shot.go({11, 0}, 1.5, frames), shot.go({40, 1}, 0.2, frames)};
    };
    for (const int frames : {1, 3, 50}) {
        for (std::size_t leg = 0; leg < 4; ++leg) {
            EXPECT_LT(length(path(frames)[leg] - path(997)[leg]), 1e-7) << frames << " " << leg;
        }
    }
}

TEST(Camera, StaysStillUntilTheTargetLeavesTheDeadZone) {
    Tracking shot{{.dead_zone_width = 4}};
    EXPECT_NEAR(shot.go({1.9, 0}, 1).x, 0, 1e-12);
    shot.go({5, 0}, 1);
    EXPECT_EQ(shot.wait(10).x, 3);
}

TEST(Camera, IgnoresAJumpAndComesLevelOnLanding) {
    Tracking shot{{.dead_zone_height = 7}};
    EXPECT_NEAR(shot.go({0, 3}, 0.4).y, 0, 1e-12);
    shot.target.grounded = true;
    shot.params.recenter_on_landing = false;
    EXPECT_NEAR(shot.wait(1).y, 0, 1e-12);
    shot.params.recenter_on_landing = true;
    EXPECT_NEAR(shot.wait(0.2).y, 3 * (1 - std::exp(-6.32 * 0.2)), 1e-9);
}

TEST(Camera, LooksAheadByTimeUpToItsLimit) {
    Tracking shot{{.follow_rate = 8, .look_ahead_time = 0.5, .look_ahead_limit = 3}};
    EXPECT_NEAR(shot.go({40, 0}, 10).x, 40 - 4.0 / 8 + 2, 1e-6);
    EXPECT_NEAR(shot.go({-40, 0}, 10).x, -40 + 8.0 / 8 - 3, 1e-6);
}

TEST(Camera, NeverLosesAFastTarget) {
    Tracking shot{{.follow_rate = 1}};
    EXPECT_LT(length(shot.go({500, -500}, 1) - Vec2{500 - 0.8 * 10, -500 + 0.8 * 6}), 1e-9);
}

TEST(Camera, EasesIntoTheNextRoomFromTheMomentOfCrossing) {
    const std::array rooms{Box{{0, 0}, {20, 12}}, Box{{20, 0}, {40, 12}}};
    Tracking shot{{.room_time = 1, .room_ease = Ease::quad_in}, {.rooms = rooms}, {{19, 2}}};
    EXPECT_EQ(shot.wait(1), (Vec2{10, 6}));
    EXPECT_NEAR(shot.go({21, 2}, 1, 1).x, 10 + 20 * 0.5 * 0.5, 1e-9);
    EXPECT_TRUE(shot.camera.changing_room());
    EXPECT_EQ(shot.wait(0.5), (Vec2{30, 6}));
    EXPECT_FALSE(shot.camera.changing_room());
}

TEST(Camera, TurnsBackBetweenRoomsWithoutAJump) {
    const std::array rooms{Box{{0, 0}, {20, 12}}, Box{{20, 0}, {40, 12}}};
    Tracking shot{{}, {.rooms = rooms}, {{19.9, 2}}};
    const double midway = shot.go({20.1, 2}, 0.5).x;
    EXPECT_NEAR(midway, 20, 1e-6);
    EXPECT_NEAR(shot.go({18.9, 2}, 0).x, midway, 1e-9);
    EXPECT_EQ(shot.wait(0.5).x, 10);
}

TEST(Camera, KeepsATargetInViewThroughARowOfRoomsWithoutAJump) {
    for (const Vec2 way : {Vec2{0, -1}, Vec2{0, 1}, Vec2{1, 0}, Vec2{-1, 0}}) {
        const Vec2 stride{20 * way.x, 12 * way.y};
        std::array<Box, 5> rooms;
        for (std::size_t i = 0; i < rooms.size(); ++i)
            rooms[i] = Box{{-10, -6}, {10, 6}}.moved(stride * static_cast<double>(i));
        for (const Ease curve : {Ease::cubic_in_out, Ease::linear, Ease::back_in_out}) {
            for (const double speed : {8.0, 20.0, 90.0}) {
                Tracking shot{{.room_ease = curve}, {.rooms = rooms}};
                while (length(shot.target.position) < 4 * length(stride)) {
                    const Vec2 before = shot.camera.center();
                    shot.go(shot.target.position + way * (speed / 600), 1.0 / 600, 1);
                    ASSERT_TRUE(
                        shot.camera.view().box().grown(1e-9).contains(shot.target.position));
                    ASSERT_LT(length(shot.camera.center() - before), 1);
                }
                EXPECT_EQ(shot.wait(1), stride * 4);
            }
        }
    }
}

/// Four rooms of a view each, which meet at the origin. Heights are multiplied by `up`.
struct Crossroads {
    static constexpr std::array rooms{Box{{-20, -12}, {0, 0}}, Box{{0, -12}, {20, 0}},
                                      Box{{-20, 0}, {0, 12}}, Box{{0, 0}, {20, 12}}};
    double up = 1;
    int rate = 60;
    CameraTarget target{};
    Camera camera{};
    int changes = 0;
    double highest = -99;  ///< Of the view's centre.

    void show(Vec2 at, double seconds) {
        const std::optional<Box> before = camera.view().bounds;
        target.position = {at.x, at.y * up};
        camera.advance(target, {.rooms = rooms}, seconds);
        changes += before && before != camera.view().bounds;
        highest = std::max(highest, height());
        EXPECT_TRUE(camera.view().box().grown(1e-9).contains(target.position));
    }
    double height() const { return camera.center().y * up; }
    void stand(Vec2 at, double seconds = 1) {
        target.grounded = true;
        show(at, 0);
        fly({}, 0, seconds, true);
    }
    void fly(Vec2 velocity, double gravity, double seconds, bool grounded = false) {
        const Vec2 from{target.position.x, target.position.y * up};
        target.grounded = grounded;
        for (int frame = 1; frame <= std::lround(seconds * rate); ++frame) {
            const double t = 1.0 * frame / rate;
            show(from + velocity * t - Vec2{0, gravity * t * t / 2}, 1.0 / rate);
        }
    }
    /// A jump that peaks after 0.4 s.
    void jump(double tiles, double seconds = 0.8, double sideways = 0) {
        fly({sideways, 5 * tiles}, 12.5 * tiles, seconds);
    }
};

/// Upright and upside down, each with and without saying so, at several frame rates.
std::vector<Crossroads> every_crossroads() {
    std::vector<Crossroads> all;
    for (const int rate : {30, 60, 240})
        for (const double up : {1.0, -1.0})
            for (const double said : {0.0, up}) all.push_back({up, rate, {.up = said}});
    return all;
}

TEST(CameraRooms, AJumpThatPokesOutRaisesTheViewOnlyToShowTheHero) {
    for (Crossroads shot : every_crossroads()) {
        shot.stand({-10, -1.5});
        shot.jump(3);
        EXPECT_NEAR(shot.highest, -6 + 1.5 + 1, 1e-9);  // The poke, and a tile of hero.
        EXPECT_GT(shot.height(), -6);
        shot.stand({-10, -1.5}, 3);
        EXPECT_EQ(shot.height(), -6);
        EXPECT_EQ(shot.changes, 0);
    }
}

TEST(CameraRooms, ShowsJustTheHeadOfABodyOfKnownSize) {
    Crossroads shot{.target = {.size = {1, 1.6}}};
    shot.stand({-10, -1.5});
    shot.jump(3);
    EXPECT_NEAR(shot.highest, -6 + 1.5 + 0.8, 1e-9);
}

TEST(CameraRooms, ChangesOnceForALandingAClimbOrASpring) {
    for (const Crossroads& start : every_crossroads()) {
        std::array shots{start, start, start, start};
        for (Crossroads& shot : shots) shot.stand({-10, -1.5});
        shots[0].jump(4, 0.6);
        shots[0].stand({-10, 1.5});
        shots[1].fly({0, 2}, 0, 1.5);  // A ladder that the camera is not told of.
        shots[1].fly({}, 0, 1.5);
        shots[2].target.holding = true;
        shots[2].fly({0, 2}, 0, 0.8);
        EXPECT_EQ(shots[2].changes, 1);
        shots[2].fly({0, 2}, 0, 1.5);
        shots[3].jump(9, 0.4);
        EXPECT_EQ(shots[3].changes, 1);
        shots[3].stand({-10, 7.5}, 3);
        for (const Crossroads& shot : shots) {
            EXPECT_EQ(shot.changes, 1);
            EXPECT_EQ(shot.height(), 6);
        }
    }
}

TEST(CameraRooms, FeetOnTheLineBelongToTheRoomAbove) {
    Crossroads shot;
    shot.stand({-10, -2.25});
    shot.jump(3, 0.6);
    shot.stand({-10, 0});
    EXPECT_EQ(shot.changes, 1);
    EXPECT_EQ(shot.height(), 6);
}

TEST(CameraRooms, AFallChangesRoomAtTheEdge) {
    for (const double said : {0.0, 1.0, -1.0}) {
        Crossroads shot{.up = said < 0 ? -1.0 : 1.0, .target = {.up = said}};
        shot.stand({-10, 1.5});
        shot.fly({}, 40, 0.3);
        EXPECT_EQ(shot.changes, 1);
    }
}

TEST(CameraRooms, AJumpOverACornerGoesStraightToTheRoomBeside) {
    for (Crossroads shot : every_crossroads()) {
        shot.stand({-3, -1.5});
        shot.jump(3, 0.8, 7.5);
        shot.stand({3, -1.5}, 3);
        EXPECT_EQ(shot.changes, 1);
        EXPECT_EQ(shot.camera.center(), (Vec2{10, -6 * shot.up}));
    }
}

TEST(CameraRooms, DoesNotFlickerForAHeroOnTheLine) {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}}) {
        Crossroads shot{.target = {.holding = true}};
        shot.stand(Vec2{-5, -5} + way * 4.6);
        for (int turn = 0; turn < 10; ++turn) shot.fly(way * (turn % 2 ? -0.8 : 0.8), 0, 1);
        EXPECT_EQ(shot.changes, 1);
        shot.fly(way * -1, 0, 1);
        EXPECT_EQ(shot.changes, 2);
    }
}

TEST(CameraRooms, PeeksAndChangesTheSameAtEveryFrameRate) {
    const std::array rooms{Box{{0, 0}, {20, 12}}, Box{{0, 12}, {20, 24}}};
    const auto path = [&](int frames) {
        Tracking shot{{}, {.rooms = rooms}, {{10, 9}}};
        return std::array{shot.go({10, 14}, 0.3, frames), shot.go({10, 9}, 0.3, frames),
                          shot.go({10, 14}, 2.2, frames)};
    };
    for (const int frames : {1, 3, 50})
        for (std::size_t leg = 0; leg < 3; ++leg)
            EXPECT_LT(length(path(frames)[leg] - path(997)[leg]), 1e-7) << frames << " " << leg;
}

TEST(CameraRooms, AJumpOutOfEveryRoomStaysWithinTheBounds) {
    const std::array rooms{Box{{0, 0}, {20, 12}}};
    Tracking shot{{}, {.bounds = Box{{0, 0}, {20, 13}}, .rooms = rooms}, {{10, 9}}};
    EXPECT_EQ(shot.go({10, 14}, 0.3).y, 7);
    EXPECT_FALSE(shot.camera.changing_room());
}

TEST(CameraRooms, AShiftOfCoordinatesChangesNothingOnScreen) {
    const Vec2 offset{-20.1, 0.3};
    std::array rooms{Box{{0, 0}, {20, 12}}, Box{{20, 0}, {40, 12}}};
    Tracking shot{{}, {.rooms = rooms}, {{19, 2}}};
    shot.go({20.5, 2}, 0.2);
    Tracking shifted = shot;
    const Vec2 expected = shot.go({23, 3}, 0.2) + offset;

    for (Box& room : rooms) room = room.moved(offset);
    shifted.camera.shift(offset);
    shifted.target.position += offset;
    EXPECT_LT(length(shifted.go(Vec2{23, 3} + offset, 0.2) - expected), 1e-9);
}

TEST(CameraRooms, LeavesARoomThatIsTakenOffTheList) {
    const std::array rooms{Box{{0, 0}, {20, 12}}, Box{{4, 0}, {24, 12}}};
    Tracking shot{{}, {.rooms = rooms}, {{10, 2}}};
    EXPECT_EQ(shot.wait(1).x, 10);
    shot.scene.rooms = std::span{rooms}.last(1);
    EXPECT_EQ(shot.wait(1).x, 14);
}

TEST(Camera, AGameThatPausesForAChangeOfRoomResumesAfterTheRoomTime) {
    const std::array rooms{Box{{0, 0}, {20, 12}}, Box{{20, 0}, {40, 12}}};
    for (const bool by_time_scale : {false, true}) {
        FixedStep clock;
        Camera camera;
        double x = 19.05;
        int paused_frames = 0;
        for (int frame = 0; frame < 90; ++frame) {
            clock.add(1.0 / 60);
            while (clock.next_tick()) x += 0.1;
            camera.advance({{x, 2}}, {.rooms = rooms}, clock);
            if (by_time_scale)
                clock.set_time_scale(camera.changing_room() ? 0 : 1);
            else
                clock.set_paused(camera.changing_room());
            paused_frames += camera.changing_room();
        }
        EXPECT_EQ(paused_frames, 30);
        EXPECT_NEAR(x, 19.05 + 0.1 * (90 - 30), 1e-9);
        EXPECT_EQ(camera.center(), (Vec2{30, 6}));
    }
}

TEST(Camera, FramesSeveralTargetsWithinItsZoomLimits) {
    const CameraTarget both = frame(std::array{Vec2{0, 0}, Vec2{21, 2}}, {20, 12});
    EXPECT_EQ(both.position, (Vec2{10.5, 1}));
    EXPECT_DOUBLE_EQ(both.zoom, 20.0 / 25);
    EXPECT_DOUBLE_EQ(frame(std::array{Vec2{0, 0}, Vec2{0, 12}}, {20, 12}).zoom, 12.0 / 16);
    EXPECT_EQ(frame(std::array{Vec2{0, 0}, Vec2{900, 0}}, {20, 12}).zoom, 0.5);
    EXPECT_EQ(frame(std::array{Vec2{3, 3}}, {20, 12}).zoom, 1);
}

TEST(Camera, ACutLeavesNoFrameOnTheWay) {
    for (const bool inside_tick : {true, false}) {
        FixedStep clock;
        Interpolated<Vec2> body;
        Camera camera;
        double x = 0;
        const auto teleport = [&] {
            body.teleport({x = 100, 0});
            camera.cut();
        };
        for (int frame = 0; frame < 30; ++frame) {
            if (!inside_tick && frame == 10) teleport();
            clock.add(1.0 / 144);
            while (clock.next_tick()) {
                body.push({x, 0});
                if (inside_tick && clock.ticks() == 4) teleport();
            }
            camera.advance({body.at(clock.alpha())}, {}, clock.game_seconds());
            EXPECT_EQ(camera.center().x, x);
        }
        EXPECT_EQ(x, 100);
    }
    EXPECT_EQ((Tracking{.target = {{100, 0}}}.wait(0).x), 100);
}

TEST(Camera, HoldsStillThroughAFreezeAndCarriesOnAsIfThereWereNone) {
    const CameraParams params{.look_ahead_time = 0.3};
    Tracking frozen{params};
    const Vec2 held = frozen.go({2.5, 0}, 0.5, 72);
    for (const double seconds : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_EQ(frozen.wait(seconds), held);
    }
    frozen.camera.advance({{std::numeric_limits<double>::quiet_NaN(), 0}}, {}, 1, params);
    EXPECT_NEAR(frozen.go({5, 0}, 0.5, 72).x, Tracking{params}.go({5, 0}, 1, 144).x, 1e-9);
}

TEST(Camera, ShakesPastItsBoundsOnlyIfAllowedAndEndsExactlyCentred) {
    for (const double spare : {0.0, 0.3}) {
        for (const bool confine : {false, true}) {
            const Box room = Box{{0, 0}, {20, 12}}.grown(spare);
            Tracking shot{{.confine_shake = confine}, {.bounds = room}, {{10, 6}}};
            Shake shake;
            shake.add(1);
            CameraView view;
            double farthest = 0;
            for (int frame = 0; frame < 66; ++frame) {
                shot.wait(1.0 / 60);
                shake.advance(1.0 / 60);
                view = shaken(shot.camera.view(), shake.offset(), shake.angle(), shot.params);
                farthest =
                    std::max({farthest, std::abs(view.center.x - 10), std::abs(view.center.y - 6)});
                for (const Vec2 corner : {Vec2{10, 6}, {-10, 6}, {10, -6}, {-10, -6}}) {
                    const Vec2 at = view.center + rotated(corner, view.angle * std::acos(-1) / 180);
                    EXPECT_TRUE(!confine || room.grown(1e-12).contains(at));
                }
            }
            EXPECT_EQ(farthest > 0, !confine || spare > 0);
            EXPECT_LE(farthest, 0.5);
            EXPECT_EQ(view.center, (Vec2{10, 6}));
        }
    }
}

TEST(Camera, CentresAViewThatOutgrowsItsBoundsWithoutFlipping) {
    Tracking shot{{}, {.bounds = Box{{0, 0}, {30, 20}}}, {.position = {15, 3}, .zoom = 2}};
    EXPECT_EQ(shot.go({0, 3}, 3).x, 5);
    EXPECT_EQ(shot.go({30, 3}, 3).x, 25);
    Tween zoom{2.0, 0.5, 1};
    for (int frame = 0; frame < 600; ++frame) {
        const double before = shot.camera.center().x;
        zoom.advance(1.0 / 60);
        shot.target.zoom = zoom.value();
        EXPECT_LE(shot.wait(1.0 / 60).x, before);
    }
    EXPECT_EQ(shot.camera.zoom(), 0.5);
    EXPECT_EQ(shot.camera.center(), (Vec2{15, 10}));
    EXPECT_EQ(shot.go({0, 20}, 3), (Vec2{15, 10}));
}

TEST(Camera, RefusesZoomLimitsInTheWrongOrder) {
    CameraParams params{.min_zoom = 2};
    EXPECT_EQ(params_of(params).validate().error().key, "min_zoom");
}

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
