// For a longer run: RC_PARAMS="seed=2 max_success=20000" build/release/tests/test_properties
#include <cstdlib>
#include <iostream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "properties/claims.hpp"

namespace hangtime::test {
namespace {

using Kind = RandomCase::Kind;

bool starts_stuck(const RandomCase& made) {
    const Stage stage = made.stage();
    StageState state = stage.start();
    return stage.step(state, Input{}).has(Event::stuck);
}

class Always : public testing::TestWithParam<Kind> {
protected:
    static void check(std::string (*find)(const RandomCase&),
                      const rc::Gen<bool>& every_move = rc::gen::arbitrary<bool>()) {
        setenv("RC_PARAMS", "seed=1 max_success=200", 0);
        const auto seed =
            rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
        const auto seeds = rc::gen::container<std::vector<std::uint32_t>>(seed);
        const auto cases = rc::gen::construct<RandomCase>(
            rc::gen::just(GetParam()), seed, rc::gen::scale(0.4, seeds), seeds, every_move);
        const long long before = ticks_checked;
        EXPECT_TRUE(rc::check([&] {
            RandomCase made = *cases;
            // A stuck body searches for room on every tick, which is slow and shows nothing new.
            if (made.holds.size() > 1 && starts_stuck(made)) made.holds.resize(1);
            const std::string found = find(made);
            if (!found.empty()) RC_FAIL(found);
        }));
        EXPECT_GT(ticks_checked, before);
        std::cout << ticks_checked - before << " ticks checked\n";
    }
};

std::string kind_name(const testing::TestParamInfo<Kind>& info) {
    return std::array{"AmongPolygons", "AmongTiles",
                      "AmongPlatforms"}[static_cast<std::size_t>(info.param)];
}

INSTANTIATE_TEST_SUITE_P(Random, Always, testing::Values(Kind::polygons, Kind::tiles, Kind::moving),
                         kind_name);

TEST_P(Always, TheBodyIsNeverInsideHangingTrappedOrRestless) {
    check(find_fault);
}

TEST_P(Always, AMirroredLevelPlaysTheSame) {
    check(find_asymmetry);
}

/// Claims for levels in which nothing moves.
class AlwaysOnFixedGround : public Always {};
INSTANTIATE_TEST_SUITE_P(Random, AlwaysOnFixedGround, testing::Values(Kind::polygons, Kind::tiles),
                         kind_name);

TEST_P(AlwaysOnFixedGround, AJumpPressNeverLowersARise) {
    check(find_lowered_rise);
}

TEST_P(AlwaysOnFixedGround, ABounceNeverGainsHeight) {
    check(find_gaining_bounce);
}

TEST_P(AlwaysOnFixedGround, APlacedBodyStaysOnItsSide) {
    check(find_bad_placing);
}

TEST_P(AlwaysOnFixedGround, AContactHasOneEvent) {
    check(find_repeated_contact);
}

TEST_P(AlwaysOnFixedGround, NoBodyIsInsideThroughOrTrappedAmongThings) {
    check(find_fault_among_things);
}

/// What `./dev soak` repeats.
TEST_P(AlwaysOnFixedGround, NorAmongThingsWithEveryMove) {
    check(find_fault_among_things, rc::gen::just(true));
}

TEST(FoundBySoaking, ACrateIsNeverLiftedIntoOneThatStaysBehind) {
    // The upper one is under a ceiling, or has moved already for the player who stands on it.
    EXPECT_EQ(find_fault_among_things({Kind::tiles,
                                       3987248853,
                                       {2213190636, 96683645, 783476126, 2891264982, 3746865110,
                                        1352009581, 1698058102, 798507097},
                                       {1166072827, 74886932, 24851703, 2727411580, 3510068504,
                                        2123444184, 1363830143, 384715058, 352112264},
                                       true}),
              "");
    EXPECT_EQ(find_fault_among_things({Kind::tiles,
                                       72061790,
                                       {1394782973, 3650415514, 903922349, 4029631468, 2554812589},
                                       {3275437698, 531358486, 833823741, 3750974774, 2782968159},
                                       true}),
              "");
}

TEST(FoundBySoaking, APlayerThatAPlatformPinsOnAnotherIsCrushedAndNotLeftStuck) {
    EXPECT_EQ(find_fault_among_things({Kind::tiles,
                                       2145773602,
                                       {2751639385, 495340253, 2534520414, 2823728877},
                                       {2536322220, 4185413717, 4281074040, 234598574, 2945610339},
                                       true}),
              "");
}

TEST_P(AlwaysOnFixedGround, ThingsRewindAndReplayWithoutAllocating) {
    check(find_divergence_among_things);
}

TEST_P(AlwaysOnFixedGround, TheHeroIsNeverInsideASolidAcrossRooms) {
    check(find_fault_across_rooms);
}

TEST_P(AlwaysOnFixedGround, AWorldRewindsAndReplays) {
    check(find_divergence_across_rooms);
}

TEST_P(Always, ShortcutsChangeNothing) {
    check(find_bad_shortcut);
}

TEST_P(Always, AMoveWithNoCueHasNothingToDo) {
    check(find_missed_cue);
}

TEST_P(Always, TheBodyIsAsSoundOnBox2d) {
    check(find_fault_on_box2d);
}

TEST_P(Always, BothBackEndsAgree) {
    const long long checked = ticks_checked;
    const long long excused = ticks_excused;
    check(find_disagreement);
    EXPECT_LT((ticks_excused - excused) * 1000, ticks_checked - checked) << "excuses must be rare";
}

}  // namespace
}  // namespace hangtime::test
