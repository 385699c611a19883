// The character under a real loop, where frames and ticks do not line up.
#include <hangtime/input/latch.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "support/runner.hpp"

namespace hangtime::test {
namespace {

const Tuning tall_jump{.jump = {.height = 4, .fall_multiplier = 1, .max_fall_speed = 30}};

struct Loop {
    explicit Loop(const Tuning& tuning = tall_jump, int rate = 60)
        : runner{flat_ground(), {5, 1}, tuning, rate}, clock{rate} {}

    /// Returns how many ticks the frame ran.
    int frame(double seconds) {
        int ticks = 0;
        for (clock.add(seconds); clock.next_tick(); ++ticks) {
            runner.tick(latch.take());
            hashes.push_back(state_hash(runner.hero));
        }
        return ticks;
    }
    int frames(int count, double seconds) {
        int ticks = 0;
        while (count-- > 0) ticks += frame(seconds);
        return ticks;
    }

    Runner runner;
    FixedStep clock;
    InputLatch latch;
    std::vector<std::uint64_t> hashes;
};

void expect_same_ticks(const Loop& disturbed) {
    Loop calm;
    calm.latch.feed(leap_right);
    while (calm.hashes.size() < disturbed.hashes.size()) calm.frame(0.001);
    EXPECT_EQ(disturbed.hashes, calm.hashes);
}

TEST(GameLoop, JumpHeightDependsOnNeitherTickRateNorTimeScale) {
    for (const int rate : {30, 60, 120, 240}) {
        for (const double scale : {1.0, 0.1}) {
            Loop loop{tall_jump, rate};
            loop.clock.set_time_scale(scale);
            loop.latch.feed(leap);
            loop.frames(600, 1.0 / 60);
            EXPECT_NEAR(loop.runner.highest, 5, 1e-9) << rate;
        }
    }
}

TEST(GameLoop, ATapInsideOneFrameGivesOneSmallestJump) {
    Loop loop;
    loop.latch.feed(leap);
    loop.latch.feed(idle);
    loop.frames(20, 0.1);
    EXPECT_EQ(loop.runner.count(Event::jump), 1);
    EXPECT_NEAR(loop.runner.highest, 1 + 10.0 * 10 / (2 * 50), 1e-9);
}

TEST(GameLoop, NoPressIsLostOrDoubledAtAnyFrameRate) {
    Tuning tuning = tall_jump;
    tuning.jump.air_jumps = 1;
    for (const int rate : {15, 30, 60, 144, 1000}) {
        Loop loop{tuning};
        int edges = 0;
        for (int frame = 0; frame < 102 * rate; ++frame) {
            const auto edge_time = [&] { return (edges >> 1) * 1.003 + (edges & 1) * 0.1; };
            while (edges < 200 && edge_time() <= 1.0 * frame / rate)
                loop.latch.feed(edges++ % 2 == 0 ? leap : idle);
            loop.frame(1.0 / rate);
        }
        EXPECT_EQ(loop.runner.count(Event::jump), 100) << rate;
        EXPECT_EQ(loop.runner.count(Event::air_jump), 0) << rate;
    }
}

TEST(GameLoop, ATeleportIsNeverDrawnOnTheWay) {
    Runner runner{flat_ground(), {5, 1}};
    runner.hold(20, right).hero.teleport({100, 1});
    for (int tick = 0; tick < 2; ++tick) {
        for (const double alpha : {0.0, 0.4, 0.99})
            EXPECT_EQ(runner.hero.position_at(alpha), (Vec2{100, 1}));
        runner.hold(1);
    }
    EXPECT_EQ(runner.count(Event::land), 0);
    EXPECT_EQ(Character({100, 1}).position_at(0.5), (Vec2{100, 1}));
}

TEST(GameLoop, EveryDrawnStepIsEqualOnASlightlySlowDisplay) {
    Loop loop{{.run = {.acceleration = 1e6}}};
    loop.latch.feed(right);
    loop.frames(2, 1001.0 / 60000);
    for (int frame = 0; frame < 2500; ++frame) {
        const double before = loop.runner.hero.position_at(loop.clock.alpha()).x;
        loop.frame(1001.0 / 60000);
        ASSERT_NEAR(loop.runner.hero.position_at(loop.clock.alpha()).x - before, 8 * 1001.0 / 60000,
                    1e-4);
    }
}

TEST(GameLoop, OneHugeFrameChangesNoTick) {
    Loop loop;
    loop.latch.feed(leap_right);
    loop.frames(10, 1.0 / 60);
    EXPECT_LE(loop.frame(10), 15);
    EXPECT_NEAR(loop.frames(60, 1.0 / 60), 60, 1);
    expect_same_ticks(loop);
}

TEST(GameLoop, ATimeScaleOfZeroHoldsThePictureAndChangesNoTick) {
    Loop loop;
    loop.latch.feed(leap_right);
    loop.frames(31, 1.0 / 144);
    const Vec2 drawn = loop.runner.hero.position_at(loop.clock.alpha());
    loop.clock.set_time_scale(0);
    EXPECT_EQ(loop.frames(30, 1.0 / 144), 0);
    EXPECT_EQ(loop.runner.hero.position_at(loop.clock.alpha()), drawn);
    loop.clock.set_time_scale(1);
    loop.frames(144, 1.0 / 144);
    expect_same_ticks(loop);
}

TEST(GameLoop, APressDuringAHitStopJumpsOnTheFirstLiveTick) {
    Loop loop;
    loop.clock.hit_stop(12);
    loop.frame(1.0 / 60);
    loop.latch.feed(leap);
    loop.frame(1.0 / 60);
    loop.latch.feed(idle);
    loop.frames(2, 1.0 / 60);
    loop.clock.hit_stop(3);
    EXPECT_EQ(loop.frames(8, 1.0 / 60), 0);
    EXPECT_EQ(loop.frames(60, 1.0 / 60), 60);
    EXPECT_EQ(loop.runner.count(Event::jump), 1);
    EXPECT_EQ(loop.runner.first(Event::jump).tick, 1);
}

TEST(CameraTargetOfACharacter, IsTheMiddleOfItsBodyAndSaysHowItIsHeld) {
    Character hero{{2, 3}};
    hero.body.position = {4, 3};
    hero.body.size = {1, 2};
    hero.body.flipped = true;
    const CameraTarget target = hero.camera_target(0.5, {100, 10});
    EXPECT_EQ(target.position, (Vec2{103, 14}));
    EXPECT_EQ(target.size, hero.body.size);
    EXPECT_EQ(target.up, -1);

    for (const Move move : {Move::ladder, Move::climb, Move::ledge_grab, Move::rope, Move::swim}) {
        hero.active = hero.control = move;
        EXPECT_TRUE(hero.camera_target(1).holding);
    }
    hero.swim.leaping = true;
    EXPECT_FALSE(hero.camera_target(1).holding);
    hero.active = Move::rope;  // In the flight after letting go.
    hero.control = {};
    EXPECT_FALSE(hero.camera_target(1).holding);
}

}  // namespace
}  // namespace hangtime::test
