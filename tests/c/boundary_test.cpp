// What a caller's mistakes give.
#include <array>
#include <cmath>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <thread>

#include <hangtime/base/events.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/input/input.hpp>

#include "c/support.hpp"

namespace hangtime::test {
namespace {

/// A character in a world whose callback does `inside` on its first call.
struct CallbackScene {
    explicit CallbackScene(std::function<std::int32_t(CallbackScene&)> with)
        : inside{std::move(with)} {
        const auto gather = [](void* user, const void* /*data*/, const ht_box* /*area*/) {
            auto& scene = *static_cast<CallbackScene*>(user);
            return scene.calls++ == 0 ? scene.inside(scene) : 0;
        };
        ht_world_set_gather(world, gather, this);
    }
    std::int32_t step() const {
        const ht_input input{};
        return ht_character_step(hero, world, &input);
    }

    std::function<std::int32_t(CallbackScene&)> inside;
    int calls = 0;
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_world* world = floor_world();
    ht_character* hero = ht_character_create(tuning, 2, 1);
};

TEST(CBoundary, TheVersionIsTheLibrarys) {
    EXPECT_EQ(ht_version(), std::to_string(HANGTIME_VERSION_MAJOR) + '.' +
                                std::to_string(HANGTIME_VERSION_MINOR) + '.' +
                                std::to_string(HANGTIME_VERSION_PATCH));
}

TEST(CBoundary, EachEventAndButtonOfTheHeaderIsTheOneOfThatName) {
    std::ifstream header{HANGTIME_SOURCE_DIR "/include/hangtime/hangtime.h"};
    int events = 0;
    int buttons = 0;
    for (std::string word, equals; header >> word;) {
        int value = 0;
        const bool is_event = word.starts_with("HT_EVENT_");
        if (!is_event && !word.starts_with("HT_BUTTON_")) continue;
        if (header >> equals; equals != "=") continue;
        header >> value;
        const std::string name = lower_case(word.substr(word.find('_', 3) + 1));
        if (is_event)
            EXPECT_STREQ(ht_event_name(events++), name.c_str());
        else
            EXPECT_EQ(button_name(static_cast<Button>(buttons++)), name);
        EXPECT_EQ(value, is_event ? events - 1 : 1 << (buttons - 1));
    }
    EXPECT_EQ(buttons, button_count);
    EXPECT_EQ(events, static_cast<int>(Event::room) + 1);
}

TEST(CBoundary, ANullStaleWrongOrMadeUpHandleIsRefused) {
    ht_clock* clock = ht_clock_create(60);
    EXPECT_TRUE(
        refused(ht_clock_add(nullptr, 1), HT_BAD_HANDLE, "ht_clock_add: the ht_clock is null"));
    EXPECT_TRUE(refused(ht_latch_drop_taps(reinterpret_cast<ht_latch*>(clock)), HT_BAD_HANDLE,
                        "the ht_latch is an ht_clock"));
    EXPECT_TRUE(
        refused(ht_clock_add(reinterpret_cast<ht_clock*>(&clock), 1), HT_BAD_HANDLE, "never"));
    EXPECT_OK(ht_destroy(clock));
    ht_clock* in_the_same_slot = ht_clock_create(60);
    EXPECT_TRUE(refused(ht_clock_add(clock, 1), HT_BAD_HANDLE, "destroyed"));
    EXPECT_TRUE(refused(ht_destroy(clock), HT_BAD_HANDLE, "destroyed"));
    EXPECT_OK(ht_clock_add(in_the_same_slot, 1));
    EXPECT_OK(ht_destroy(nullptr));
}

TEST(CBoundary, AChainOfNullHandlesKeepsTheFirstCause) {
    ht_game* game =
        ht_game_create(ht_level_load("nowhere.txt", nullptr), ht_tuning_create(nullptr, 60), 1);
    EXPECT_TRUE(refused(ht_state_step(ht_state_create(game), nullptr, 1), HT_BAD_HANDLE,
                        "the ht_state is null; the failure before was ht_level_load: nowhere.txt"));
}

TEST(CBoundary, NaNsNullsAndNumbersOutOfRangeAreRefusedAndChangeNothing) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_character* hero = ht_character_create(tuning, 2, 1);
    ht_world* world = floor_world();
    const auto shape = sized<ht_shape>({.b = {1, NAN}});
    const ht_input past_the_end{.x = 65};
    EXPECT_TRUE(refused(ht_character_teleport(hero, NAN, 0), HT_BAD_ARGUMENT, "x is NaN"));
    EXPECT_TRUE(
        refused(ht_character_launch(hero, 0, INFINITY), HT_BAD_ARGUMENT, "y is NaN or inf"));
    EXPECT_TRUE(
        refused(ht_tuning_set(tuning, "jump.height", NAN), HT_BAD_ARGUMENT, "value is NaN"));
    EXPECT_TRUE(refused(ht_tuning_set(tuning, nullptr, 1), HT_BAD_ARGUMENT, "key is null"));
    EXPECT_TRUE(refused(ht_world_set_shapes(world, &shape, 1), HT_BAD_ARGUMENT, "shape.b is NaN"));
    EXPECT_TRUE(
        refused(ht_world_set_tiles(world, 1 << 15, 1 << 15, nullptr), HT_BAD_ARGUMENT, "width"));
    EXPECT_TRUE(refused(ht_clock_create(9), HT_BAD_ARGUMENT, "tick_rate is 9, outside 10 to 1000"));
    EXPECT_TRUE(
        refused(ht_character_step(hero, world, &past_the_end), HT_BAD_ARGUMENT, "-64 to 64"));
    EXPECT_TRUE(refused(ht_character_step(hero, world, nullptr), HT_BAD_ARGUMENT, "input is null"));
    EXPECT_TRUE(refused(ht_character_hit_target(hero, 1, nullptr), HT_BAD_ARGUMENT, "box is null"));
    EXPECT_EQ(pose_of(hero).tick, 0);
    EXPECT_EQ(pose_of(hero).position.x, 2);
    EXPECT_EQ(ht_world_tile(world, 0, 0), HT_TILE_SOLID);
}

TEST(CBoundary, AShortBufferIsLeftAlone) {
    std::array<ht_input, 2> inputs{};
    EXPECT_TRUE(refused(ht_script_parse("3 jump", 6, 60, inputs.data(), 2), HT_SHORT_BUFFER,
                        "holds 2, and 3 are needed"));
    EXPECT_EQ(inputs[0].held, 0);
}

TEST(CBoundary, AStructMayBeLongerThanThisReleaseKnows) {
    struct LaterShape {
        ht_shape known;
        double added;
    };
    ht_world* world = ht_world_create();
    std::array<LaterShape, 2> shapes{};
    shapes[0].known = {.size = sizeof(LaterShape), .id = 1, .b = {1, 1}};
    shapes[1].known = {.size = sizeof(LaterShape), .id = 2, .a = {5, 0}, .b = {6, 1}};
    ASSERT_OK(ht_world_set_shapes(world, &shapes[0].known, 2));

    struct {
        ht_hit known;
        double added;
        double beyond;
    } hit{{.size = sizeof(ht_hit) + sizeof(double)}, 7, 8};
    const ht_box ray{{5.5, 3}, {5.5, 3}};
    EXPECT_EQ(ht_world_cast(world, &ray, 0, -4, &hit.known), 1);
    EXPECT_EQ(hit.known.id, 2);
    EXPECT_DOUBLE_EQ(hit.known.fraction, 0.5);
    EXPECT_EQ(hit.added, 0);
    EXPECT_EQ(hit.beyond, 8);

    shapes[1].added = 1;
    EXPECT_TRUE(refused(ht_world_set_shapes(world, &shapes[0].known, 2), HT_BAD_ARGUMENT, "later"));
    hit.known.size = 0;
    EXPECT_TRUE(
        refused(ht_world_cast(world, &ray, 0, -4, &hit.known), HT_BAD_ARGUMENT, "hit.size is 0"));
}

TEST(CBoundary, WhatWasMadeFromAHandleOutlivesIt) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_level* level = level_of(".P.\n###\n");
    ht_game* game = ht_game_create(level, tuning, 1);
    ht_state* state = ht_state_create(game);
    ht_character* hero = ht_state_character(state, 0);
    for (const void* handle : std::array<const void*, 3>{tuning, level, game})
        EXPECT_OK(ht_destroy(handle));
    EXPECT_NEAR(play(state, "40 jump"), 1 + 3, 0.01);

    EXPECT_TRUE(refused(ht_destroy(hero), HT_NOT_ALLOWED, "belongs to another"));
    EXPECT_OK(ht_destroy(state));
    EXPECT_TRUE(refused(ht_character_launch(hero, 0, 1), HT_BAD_HANDLE, "destroyed"));
}

TEST(CBoundary, ACallbackMayDestroyAllThatItsTickUses) {
    CallbackScene scene{[](CallbackScene& own) {
        return ht_destroy(own.hero) + ht_destroy(own.world) + ht_destroy(own.tuning);
    }};
    EXPECT_OK(scene.step());
    EXPECT_GT(scene.calls, 1);
    EXPECT_TRUE(refused(scene.step(), HT_BAD_HANDLE, "destroyed"));
}

TEST(CBoundary, ACallbackCannotChangeWhatItsTickUses) {
    CallbackScene scene{[](CallbackScene& own) {
        EXPECT_TRUE(refused(own.step(), HT_NOT_ALLOWED, "in the middle"));
        EXPECT_TRUE(
            refused(ht_character_teleport(own.hero, 0, 0), HT_NOT_ALLOWED, "in the middle"));
        EXPECT_TRUE(
            refused(ht_world_set_rows(own.world, "#"), HT_NOT_ALLOWED, "inside a callback"));
        EXPECT_TRUE(refused(ht_tuning_set(own.tuning, "jump.height", 2), HT_NOT_ALLOWED, "inside"));
        EXPECT_TRUE(refused(ht_offer_file("", 0), HT_NOT_ALLOWED, "inside an ht_read_fn"));
        return 0;
    }};
    EXPECT_OK(scene.step());
    EXPECT_GT(scene.calls, 0);
}

TEST(CBoundary, AFailedCallbackAnExceptionAndAnAbortEachFailTheCallAlone) {
    CallbackScene failing{[](CallbackScene& /*own*/) { return ht_offer_shape(nullptr); }};
    EXPECT_TRUE(refused(failing.step(), HT_CALLBACK_FAILED, "after ht_offer_shape: shape is null"));
    CallbackScene throwing{[](CallbackScene& /*own*/) -> int { throw std::range_error{"thrown"}; }};
    EXPECT_TRUE(refused(throwing.step(), HT_INTERNAL_ERROR, "thrown"));
    CallbackScene aborting{[](CallbackScene& /*own*/) -> int { abort_with({"an assert"}); }};
    EXPECT_TRUE(refused(aborting.step(), HT_INTERNAL_ERROR, "an assert"));
    for (const CallbackScene* scene : {&failing, &throwing, &aborting}) EXPECT_OK(scene->step());
}

TEST(CBoundary, ThreadsShareAGameAndKeepTheirOwnErrors) {
    ht_game* game = ht_game_create(level_of(".P....\n######\n"), ht_tuning_create(nullptr, 60), 1);
    ht_clock_create(1);
    std::array<std::uint64_t, 3> hashes{};
    std::vector<std::thread> threads;
    threads.reserve(hashes.size());
    for (std::uint64_t& hash : hashes) {
        threads.emplace_back([&] {
            for (int i = 0; i < 300; ++i) ht_latch_create();
            ht_state* state = ht_state_create(game);
            play(state, "20 right jump");
            hash = hash_of(state);
            EXPECT_OK(ht_destroy(state));
            EXPECT_STREQ(ht_error(), "");
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(hashes, testing::Each(hashes[0]));
    EXPECT_THAT(ht_error(), HasSubstr("tick_rate is 1"));
}

}  // namespace
}  // namespace hangtime::test
