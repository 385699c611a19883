#include <algorithm>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include <hangtime/anim/sprite.hpp>

#include "support/allocations.hpp"

namespace hangtime {
namespace {

using Heard = std::vector<std::string>;
using Shown = std::vector<std::size_t>;

void hear(Heard& heard, PlayedEvents events) {
    for (const ClipEvent& event : events) heard.push_back(event.name);
}

/// Frames of equal length, each with its number as an event.
SpriteSheet numbered_sheet(std::size_t frames, double seconds, std::vector<SpriteTag> tags) {
    SpriteSheet sheet{.tags = std::move(tags)};
    for (std::size_t i = 0; i < frames; ++i)
        sheet.frames.push_back({.seconds = seconds, .events = {std::to_string(i)}});
    return sheet;
}

/// What shows at the start and after each of `steps` steps.
Shown frames_shown(const Sprite& sprite, int steps, double seconds) {
    Playhead playhead;
    Shown shown{sprite.frame_at(0, playhead)};
    for (int i = 0; i < steps; ++i) {
        playhead.advance(sprite.clips()[0], seconds);
        shown.push_back(sprite.frame_at(0, playhead));
    }
    return shown;
}

Heard heard_over(const ClipTiming& clip, Playhead& playhead, double seconds, double step) {
    Heard heard;
    for (int i = 0; i * step < seconds; ++i) hear(heard, playhead.advance(clip, step));
    return heard;
}

ClipTiming start_middle_end(int frames, double repeats) {
    const double seconds = frames / 24.0;
    return {"clip", seconds, repeats, {{0, "start"}, {seconds / 2, "middle"}, {seconds, "end"}}};
}

TEST(Playhead, S34APlayOnceClipGivesEachEventOnceAtAnyStep) {
    for (const int frames : {4, 5, 6}) {
        for (const double step : {1.0 / 240, 1.0 / 60, 0.1, 1.0}) {
            const ClipTiming clip = start_middle_end(frames, 1);
            Playhead playhead;
            EXPECT_EQ(heard_over(clip, playhead, 3, step), (Heard{"start", "middle", "end"}));
            EXPECT_TRUE(playhead.finished(clip));
            EXPECT_EQ(playhead.phase(clip), 1);
        }
    }
}

TEST(Playhead, S34ALongStepGivesEveryCyclesEventsInOrder) {
    Playhead playhead;
    EXPECT_EQ(heard_over(start_middle_end(6, 0), playhead, 0.8, 0.8),
              (Heard{"start", "middle", "end", "start", "middle", "end", "start", "middle", "end",
                     "start"}));
}

TEST(Sprite, S34TheLastFramesEventIsGivenAndTheFrameHeld) {
    for (const std::size_t frames : {4U, 5U, 6U}) {
        SpriteSheet sheet{.frames = std::vector(frames, SpriteFrame{.seconds = 1.0 / 24}),
                          .tags = {{.to = frames - 1, .repeats = 1}}};
        sheet.frames.front().events = {"start"};
        sheet.frames[frames / 2].events = {"middle"};
        sheet.frames.back().events = {"end"};
        const Sprite once = Sprite::from(sheet).value();
        for (const double step : {1.0 / 240, 1.0 / 60, 0.1, 1.0}) {
            Playhead playhead;
            EXPECT_EQ(heard_over(once.clips()[0], playhead, 3, step),
                      (Heard{"start", "middle", "end"}));
            EXPECT_EQ(once.frame_at(0, playhead), frames - 1);
        }
        if (frames < 6) continue;
        ASSERT_TRUE(sheet.loop(""));
        Playhead playhead;
        EXPECT_EQ(heard_over(Sprite::from(sheet)->clips()[0], playhead, 0.8, 0.8),
                  (Heard{"start", "middle", "end", "start", "middle", "end", "start", "middle",
                         "end", "start"}));
    }
}

/// The handler of A's event plays B and advances by 0; that of B's first pauses for 10 ticks.
struct ClipRelay {
    const ClipTiming* clip;
    const ClipTiming* next;
    Playhead playhead{};
    int paused = 0;
    Heard heard{};

    void play(double seconds) {
        for (const ClipEvent& event : playhead.advance(*clip, seconds)) {
            heard.push_back(event.name);
            if (event.name == "pause") paused = 10;
            if (event.name != "finish") continue;
            clip = next;
            playhead = {};
            play(0);
        }
    }
    int ticks_to_the_end() {
        int ticks = 0;
        for (; ticks < 999 && !(clip == next && playhead.finished(*clip)); ++ticks)
            play(paused-- > 0 ? 0 : 1.0 / 60);
        return ticks;
    }
};

TEST(Playhead, S35AHandlerMayChangeTheClipAndPause) {
    const ClipTiming a{"a", 1, 1, {{1, "finish"}}};
    const ClipTiming b{"b", 0.5, 1, {{0, "pause"}, {0.5, "done"}}};
    ClipRelay relay{&a, &b};
    EXPECT_EQ(relay.ticks_to_the_end(), 60 + 10 + 30);
    EXPECT_EQ(relay.heard, (Heard{"finish", "pause", "done"}));
}

TEST(Sprite, S35AHandlerMayChangeTheClipAndPause) {
    const SpriteSheet sheet{.frames = {{.seconds = 1},
                                       {.seconds = 0.1, .events = {"finish"}},
                                       {.seconds = 0.25, .events = {"pause"}},
                                       {.seconds = 0.25, .events = {"done"}}},
                            .tags = {{"a", 0, 1, {}, 1}, {"b", 2, 3, {}, 1}}};
    const Sprite sprite = Sprite::from(sheet).value();
    ClipRelay relay{&sprite.clips().front(), &sprite.clips().back()};
    EXPECT_EQ(relay.ticks_to_the_end(), 60 + 10 + 30);
    EXPECT_EQ(relay.heard, (Heard{"finish", "pause", "done"}));
    EXPECT_EQ(sprite.frame_at(1, relay.playhead), 3U);
}

// Times are whole milliseconds, so that steps often end on an event and the oracle is exact.
TEST(Playhead, EventsAreTheSameHoweverTimeIsCut) {
    std::mt19937 random{8};
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    for (int trial = 0; trial < 2000; ++trial) {
        const unsigned length = 1 + below(60);
        const unsigned repeats = below(4);
        const unsigned total = below(600);
        std::vector<unsigned> times(below(5));
        for (unsigned& time : times) time = below(length + 1);
        std::ranges::sort(times);

        ClipTiming clip{"clip", length / 1000.0, static_cast<double>(repeats)};
        for (const unsigned time : times)
            clip.events.push_back({time / 1000.0, std::to_string(clip.events.size())});
        Heard expected;
        for (unsigned cycle = 0; cycle < (repeats > 0 ? repeats : total / length + 1); ++cycle) {
            for (std::size_t i = 0; i < times.size(); ++i)
                if (cycle * length + times[i] <= total) expected.push_back(std::to_string(i));
        }
        for (const unsigned longest : {1U, 17U, 600U}) {
            Playhead playhead;
            Heard heard;
            unsigned left = total;
            do {
                const unsigned step = std::min(left, below(longest + 1));
                hear(heard, playhead.advance(clip, step / 1000.0));
                left -= step;
            } while (left > 0);
            ASSERT_EQ(heard, expected) << "trial " << trial << ", steps up to " << longest;
        }
    }
}

TEST(Playhead, NeverGoesBackOrBecomesNotANumber) {
    const ClipTiming clip = start_middle_end(24, 0);
    Playhead playhead;
    playhead.advance(clip, 0.75);
    Heard heard;
    hear(heard, playhead.advance(clip, -1));
    hear(heard, playhead.advance(clip, std::numeric_limits<double>::quiet_NaN()));
    EXPECT_EQ(heard, Heard{});
    EXPECT_EQ(playhead.cycles, 0.75);
}

TEST(Playhead, AClipOfNoLengthIsOverAsSoonAsItStarts) {
    const ClipTiming clip{"pose", 0, 0, {{0, "now"}}};
    for (const auto advance : {&Playhead::advance, &Playhead::advance_cycles}) {
        Playhead playhead;
        Heard heard;
        for (int i = 0; i < 2; ++i) hear(heard, (playhead.*advance)(clip, 0));
        EXPECT_EQ(heard, Heard{"now"});
        EXPECT_TRUE(playhead.finished(clip));
    }
}

TEST(Sprite, PlaysEachDirectionForItsRepeatsWithAnEventForEachFrameShown) {
    struct Case {
        SpriteDirection direction;
        int repeats;
        std::string frames;
    };
    using enum SpriteDirection;
    for (const auto& [direction, repeats, frames] :
         {Case{forward, 0, "123123123"}, Case{forward, 2, "123123"}, Case{reverse, 0, "321321321"},
          Case{reverse, 1, "321"}, Case{ping_pong, 0, "123212321"}, Case{ping_pong, 1, "123"},
          Case{ping_pong, 2, "12321"}, Case{ping_pong, 3, "1232123"},
          Case{ping_pong_reverse, 0, "321232123"}, Case{ping_pong_reverse, 2, "32123"}}) {
        SCOPED_TRACE(frames);
        const Sprite sprite =
            Sprite::from(numbered_sheet(5, 0.1, {{"t", 1, 3, direction, repeats}})).value();
        Shown shown;
        Heard events;
        for (const char digit : frames) {
            shown.push_back(static_cast<std::size_t>(digit - '0'));
            events.emplace_back(1, digit);
        }
        shown.resize(9, shown.back());
        EXPECT_EQ(frames_shown(sprite, 8, 0.1), shown);
        Playhead playhead;
        EXPECT_EQ(heard_over(sprite.clips()[0], playhead, 0.8, 0.8), events);
    }
}

TEST(Sprite, PingPongsOfOneAndTwoFramesPlay) {
    const auto shown = [](std::size_t to, int repeats) {
        const SpriteTag tag{"t", 0, to, SpriteDirection::ping_pong, repeats};
        return frames_shown(Sprite::from(numbered_sheet(2, 0.1, {tag})).value(), 4, 0.1);
    };
    EXPECT_EQ(shown(0, 2), (Shown{0, 0, 0, 0, 0}));
    EXPECT_EQ(shown(1, 0), (Shown{0, 1, 0, 1, 0}));
    EXPECT_EQ(shown(1, 1), (Shown{0, 1, 1, 1, 1}));
    EXPECT_EQ(shown(1, 2), (Shown{0, 1, 0, 0, 0}));
}

TEST(Sprite, FramesKeepTheirOwnDurationsScaledByRunSpeed) {
    const Sprite sprite = Sprite::from({.frames = {{.seconds = 0.1}, {.seconds = 0.3}}}).value();
    EXPECT_EQ(sprite.find_clip("all"), 0U);
    EXPECT_EQ(frames_shown(sprite, 5, 0.1), (Shown{0, 1, 1, 1, 0, 1}));
    EXPECT_EQ(frames_shown(sprite, 3, 0.1 * stride_rate(-8, 4)), (Shown{0, 1, 0, 1}));
    EXPECT_EQ(frames_shown(sprite, 2, 0.1 * stride_rate(0, 4)), (Shown{0, 0, 0}));
}

TEST(Sprite, ShowsAMachinesHeaviestShareWithoutAllocating) {
    const Sprite sprite =
        Sprite::from(numbered_sheet(4, 0.5, {{"walk", 0, 1}, {"run", 2, 3}})).value();
    const AnimNode move{"move", {{"walk", {0, 0}}, {"run", {10, 0}}}, "speed"};
    const AnimMachine machine =
        AnimMachine::from({{"speed"}, {{"base", {move}}}}, sprite.clips()).value();
    AnimState state = machine.start();
    const auto after = [&](double speed, double seconds) {
        state.parameters[0] = speed;
        machine.advance(state, seconds);
        return sprite.frame_at(machine.shares(state));
    };
    const std::size_t before = test::allocation_count();
    const std::array shown{after(4, 0.1), after(6, 0.1), after(6, 0.4), after(1, 0)};
    EXPECT_EQ(test::allocation_count(), before);
    EXPECT_THAT(shown, testing::ElementsAre(0U, 2U, 3U, 1U));
    EXPECT_EQ(sprite.frame_at(ClipShares{}), std::nullopt);
}

TEST(Sprite, PlacesPicturesAndHitBoxesAndMirrorsThemAboutTheCanvas) {
    const SpriteFrame trimmed{{50, 0, 8, 16}, 0.1, {32, 32}, {4, 12}};
    const SpriteSlice blade{"blade", {{3, {}}, {1, {20, 8, 12, 4}, Vec2{0, 2}}}};
    const Sprite sprite =
        Sprite::from({.frames = std::vector(4, trimmed), .slices = {blade}}).value();
    const SpritePlacement right{{10, 5}, 8};
    const SpritePlacement left{{10, 5}, 8, true};
    EXPECT_EQ(sprite.picture_box(0, right), (Box{{8.5, 5.5}, {9.5, 7.5}}));
    EXPECT_EQ(sprite.picture_box(0, left), (Box{{10.5, 5.5}, {11.5, 7.5}}));
    EXPECT_EQ(sprite.picture_box(0, {{}, 8, false, Vec2{4, 28}}), (Box{{0, 0}, {1, 2}}));
    EXPECT_EQ(sprite.slice_box(0, 0, right), std::nullopt);
    EXPECT_EQ(sprite.slice_box(0, 1, right), (Box{{10.5, 7.5}, {12, 8}}));
    EXPECT_EQ(sprite.slice_box(0, 2, left), (Box{{8, 7.5}, {9.5, 8}}));
    EXPECT_EQ(sprite.slice_box(0, 3, right), std::nullopt);
    EXPECT_EQ(sprite.slice_pivot(0, 2, left), (Vec2{9.5, 7.75}));
}

TEST(Sprite, TheManualsWalkPlays) {
    SpriteSheet sheet{.frames = std::vector(2, SpriteFrame{{0, 0, 16, 32}, 0.1}),
                      .tags = {{"walk", 0, 1, {}, 1}}};
    const double seconds = 0.15;
    const double run_speed = -8;
    const Vec2 feet{3, 1};
    Heard sounds;

    sheet.loop("walk");  // Whatever repeats the artist set.
    sheet.frames[1].events.emplace_back("step");
    const Sprite sprite = Sprite::from(sheet).value();
    const std::size_t walk = sprite.find_clip("walk").value();
    Playhead playhead;

    // On each tick. The walk was drawn for 4 tiles/s.
    const double played = seconds * stride_rate(run_speed, 4);
    for (const ClipEvent& event : playhead.advance(sprite.clips()[walk], played))
        sounds.push_back(event.name);
    const std::size_t frame = sprite.frame_at(walk, playhead);
    const Box picture = sprite.picture_box(frame, {.feet = feet, .mirrored = run_speed < 0});

    EXPECT_EQ(sounds, (Heard{"step", "step"}));
    EXPECT_EQ(frame, 1U);
    EXPECT_EQ(picture, Box::standing_at(feet, {1, 2}));
}

TEST(Sprite, RefusesWhatCannotPlay) {
    const auto refusal = [](SpriteSheet sheet) {
        return Sprite::from(std::move(sheet)).error().message;
    };
    EXPECT_THAT(refusal({}), testing::HasSubstr("no frames"));
    EXPECT_THAT(refusal(numbered_sheet(1, 0, {})), testing::HasSubstr("frame 0 lasts 0"));
    EXPECT_THAT(refusal(numbered_sheet(2, 1, {{"t", 0, 2}})), testing::HasSubstr("within 0 to 1"));
    EXPECT_THAT(refusal(numbered_sheet(1000, 1, std::vector(126, SpriteTag{"t", 0, 999}))),
                testing::HasSubstr("limit of 250000"));
}

TEST(Sprite, ATagInsideAnotherPlaysThereWithItsOwnDirectionAndRepeats) {
    using enum SpriteDirection;
    const auto cycle = [](std::vector<SpriteTag> tags) {
        const Sprite sprite = Sprite::from(numbered_sheet(5, 1, std::move(tags))).value();
        std::string shown;
        for (const ClipEvent& event : sprite.clips()[0].events) shown += event.name;
        return shown;
    };
    EXPECT_EQ(cycle({{"a", 0, 3}, {"b", 1, 2, forward, 3}}), "01212123");
    EXPECT_EQ(cycle({{"a", 0, 3, reverse}, {"b", 1, 2, forward, 2}}), "321210");
    EXPECT_EQ(cycle({{"a", 0, 4}, {"b", 1, 3, reverse, 1}}), "03214");
    EXPECT_EQ(cycle({{"a", 0, 4}, {"b", 1, 3, ping_pong, 3}}), "012321234");
    EXPECT_EQ(cycle({{"a", 0, 3, ping_pong}, {"b", 1, 2, forward, 2}}), "0121232121");
    EXPECT_EQ(cycle({{"a", 0, 3}, {"c", 0, 0, forward, 2}, {"b", 0, 1, forward, 2}}), "00100123");
    // Tags that loop, only overlap it or cover the same frames are other clips.
    EXPECT_EQ(cycle({{"a", 0, 4}, {"b", 1, 3, reverse}}), "01234");
    EXPECT_EQ(cycle({{"a", 0, 3}, {"b", 2, 4, forward, 2}, {"c", 0, 3, reverse, 2}}), "0123");

    const Sprite once =
        Sprite::from(numbered_sheet(4, 1, {{"a", 0, 3, ping_pong, 1}, {"b", 1, 2, forward, 2}}))
            .value();
    EXPECT_EQ(frames_shown(once, 7, 1), (Shown{0, 1, 2, 1, 2, 3, 3, 3}));
    EXPECT_THAT(
        Sprite::from(
            numbered_sheet(4, 1,
                           {{"a", 0, 3}, {"b", 0, 2, forward, 65535}, {"c", 0, 1, forward, 65535}}))
            .error()
            .message,
        testing::HasSubstr("limit"));
}

TEST(Sprite, ThePictureChangesAsSoonAsTheStateDoes) {
    const Sprite sprite =
        Sprite::from(numbered_sheet(2, 1, {{"idle", 0, 0}, {"jump", 1, 1}})).value();
    const AnimLayer layer{.nodes = {{"idle", {{"idle"}}}, {"jump", {{"jump"}}}},
                          .transitions = {{.to = "jump"}}};
    const AnimMachine machine = AnimMachine::from({{}, {layer}}, sprite.clips()).value();
    AnimState state = machine.start();
    machine.advance(state, 1.0 / 60);
    EXPECT_EQ(sprite.frame_at(machine.shares(state)), 1U);
}

}  // namespace
}  // namespace hangtime
