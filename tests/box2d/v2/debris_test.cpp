#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <gtest/gtest.h>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/debris.hpp>
#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/world/queries.hpp>

#ifdef HANGTIME_HAS_PAPER
#include "paper/sheets.hpp"
#endif

namespace hangtime::box2d {
namespace {

/// A floor whose top is at y = -1, at two units to the tile and under 10 tiles/s².
struct FallingDebris : testing::Test {
    using Outlines = std::vector<std::vector<Vec2>>;

    b2World physics{{0, -20}};
    PhysicsWorld world{&physics, {.units_per_tile = 2}};
    Debris debris{world};

    FallingDebris() {
        const b2BodyDef ground;
        add_fixtures(world, physics.CreateBody(&ground), Shape::box({{-90, -3}, {90, -1}}));
    }

    static std::vector<Vec2> square(Vec2 center, double side) {
        return Shape::box(Box{center, center}.grown(side / 2)).points;
    }
    void pass(int ticks) {
        for (; ticks > 0; --ticks) {
            physics.Step(1.0F / 60, 8, 3);
            debris.advance(1.0 / 60);
        }
    }
    const Debris::Piece& piece(std::uint64_t id) const {
        return *std::ranges::find(debris.pieces(), id, &Debris::Piece::id);
    }
    /// How many of the pieces from this id on are bodies.
    std::ptrdiff_t bodies(std::uint64_t first = 0) const {
        return std::ranges::count_if(debris.pieces(), [&](const Debris::Piece& one) {
            return one.id >= first && one.body != nullptr;
        });
    }
    bool all_somewhere() const {
        return std::ranges::all_of(debris.pieces(), [](const Debris::Piece& one) {
            return std::isfinite(length(one.transform.apply(one.pivot)));
        });
    }
};

TEST_F(FallingDebris, TheThreeLargestAreBodiesAndAllFallAlike) {
    const std::vector sides{0.5, 2.0, 0.25, 1.0, 4.0};
    Outlines outlines;
    for (const double side : sides) outlines.push_back(square({3, 20}, side));
    debris.add(outlines, {2, 0});
    pass(30);
    for (std::size_t id = 0; id < sides.size(); ++id) {
        EXPECT_EQ(piece(id).body != nullptr, sides[id] >= 1);
        const Vec2 center = piece(id).transform.apply({3, 20});
        EXPECT_NEAR(center.x, 4, 1e-3);
        EXPECT_NEAR(center.y, 20 - 10.0 * (30 * 31 / 2.0) / 3600, 1e-3);
        const Vec2 heading = piece(id).transform.x;
        EXPECT_NEAR(std::abs(std::atan2(heading.y, heading.x)) * 180 / std::numbers::pi,
                    30 / sides[id], 0.01);
    }
}

TEST_F(FallingDebris, ABodyLandsBlocksNoCharacterAndGoesWhenItIsOld) {
    debris.add(Outlines{square({0, 0}, 1)});
    pass(200);
    const Vec2 center = piece(0).transform.apply({0, 0});
    EXPECT_NEAR(center.y, -0.5, 0.02);
    EXPECT_FALSE(world.solid_at(center, all_layers));
    pass(41);
    EXPECT_TRUE(debris.pieces().empty());
}

TEST_F(FallingDebris, TheOldestGivesUpItsBodyWhenThePoolIsEmpty) {
    for (int cut = 0; cut < 40; ++cut) debris.add(Outlines{square({1.0 * cut, 5}, 1)});
    EXPECT_EQ(physics.GetBodyCount(), 1 + 32);
    EXPECT_EQ(bodies(), 32);
    EXPECT_EQ(bodies(8), 32);
    debris.add(Outlines(512 - 40, square({0, 5}, 1)));
    pass(1);
    EXPECT_EQ(debris.dropped(), 0U);
    debris.add(Outlines(600, square({0, 5}, 1)));
    pass(1);
    EXPECT_EQ(debris.pieces().size(), 512U);
    EXPECT_EQ(debris.dropped(), 600U);
}

TEST_F(FallingDebris, WhatIsNoPolygonIsOnlyDrawnOrLeftOut) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    debris.add(Outlines{{}, {{0, 0}, {1, nan}, {0, 1}}, {{0, 0}, {1e300, 0}, {0, 1}}});
    EXPECT_TRUE(debris.pieces().empty());
    debris.add(Outlines{{{1, 1}}, {{0, 0}, {1, 1}, {2, 2}}, square({}, 1e-4), square({}, 1e4)},
               {nan, 0});
    pass(2);
    EXPECT_EQ(debris.pieces().size(), 4U);
    EXPECT_EQ(bodies(), 0);
    EXPECT_TRUE(all_somewhere());
}

TEST_F(FallingDebris, Box2DTakesThousandsOfSliversNeedlesAndRepeatedPoints) {
    Random random{9};
    const auto magnitude = [&](int low, int high) {
        return std::pow(10.0, low + (high - low) * random.real());
    };
    std::ptrdiff_t made = 0;
    for (int trial = 0; trial < 6000; ++trial) {
        const Vec2 size{magnitude(-4, 3), trial % 7 == 0 ? 0 : magnitude(-4, 2)};
        const Vec2 center{magnitude(-2, 5), trial % 2 == 0 ? -1 : magnitude(-2, 2)};
        const double turn = trial % 3 == 0 ? 0 : 7 * random.real();
        std::vector<Vec2> outline;
        for (int corners = random.integer(1, 20); corners > 0; --corners) {
            const Vec2 round = rotated({1, 0}, 7 * random.real());
            outline.push_back(center + rotated({round.x * size.x, round.y * size.y}, turn));
            if (random.integer(0, 3) == 0) outline.push_back(outline.back());
            if (random.integer(0, 3) == 0) outline.push_back(lerp(outline[0], outline.back(), 0.5));
        }
        made += bodies(debris.add(Outlines{outline}));
        if (trial % 4 != 0) continue;
        pass(1);
        ASSERT_TRUE(all_somewhere()) << trial;
    }
    // Both sides of the limits are well tried.
    EXPECT_GT(made, 600);
    EXPECT_LT(made, 5400);
}

#ifdef HANGTIME_HAS_PAPER
TEST_F(FallingDebris, Box2DTakesWhatIsCutFromSheets) {
    Random random{4};
    std::ptrdiff_t made = 0;
    for (int round = 0; round < 40; ++round) {
        paper::Sheet sheet = test::plain_sheet();
        for (int stroke = 0; stroke < 30; ++stroke) {
            Outlines outlines;
            for (const paper::Region& region : sheet.cut(test::random_stroke(random, 2, 12)).fallen)
                outlines.push_back(region.outline);
            const std::ptrdiff_t now = bodies(debris.add(outlines));
            ASSERT_LE(now, 3);
            made += now;
            pass(1);
            ASSERT_TRUE(all_somewhere());
        }
    }
    EXPECT_GT(made, 300);
}
#endif

}  // namespace
}  // namespace hangtime::box2d
