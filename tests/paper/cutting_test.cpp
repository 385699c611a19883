#include <algorithm>
#include <cmath>

#include <hangtime/paper/paper_world.hpp>
#include <hangtime/paper/stroke.hpp>

#include "paper/sheets.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

using Points = std::vector<Vec2>;

bool covered(std::span<const paper::Region> regions, Vec2 point) {
    return std::any_of(regions.begin(), regions.end(),
                       [&](const paper::Region& region) { return region.contains(point); });
}

double distance_to(const Points& stroke, Vec2 point) {
    double least = length(stroke[0] - point);
    for (std::size_t i = 1; i < stroke.size(); ++i) {
        const Vec2 along = stroke[i] - stroke[i - 1];
        const double share = dot(point - stroke[i - 1], along) / std::max(dot(along, along), 1e-30);
        least =
            std::min(least, length(stroke[i - 1] + along * std::clamp(share, 0.0, 1.0) - point));
    }
    return least;
}

Points loop_around(Vec2 middle, double radius) {
    Points points;
    for (int i = 0; i <= 24; ++i) points.push_back(middle + rotated({radius, 0}, i * 6.2832 / 24));
    return points;
}

TEST(Paper, AStrokeAcrossTakesARibbonAndTheTopFalls) {
    paper::Sheet sheet = plain_sheet();
    const paper::Cut cut = sheet.cut(Points{{-1e9, 4}, {1e9, 4}});
    EXPECT_NEAR(cut.ribbon_area, 8 * 0.06, 1e-3);
    ASSERT_EQ(cut.fallen.size(), 1U);
    EXPECT_NEAR(area(cut.fallen), 8 * 1.97, 1e-3);
    EXPECT_NEAR(area(sheet.regions()), 8 * 3.97, 1e-3);
}

TEST(Paper, ALoopMakesAHoleAndAnAnchoredIslandStaysInIt) {
    const std::vector shape{rectangle({0, 0}, {8, 6})};
    auto sheet = paper::Sheet::from(shape, {{{0, 0}, {8, 0}}, {{4, 3}, {4, 3}}}).value();
    EXPECT_EQ(sheet.cut(loop_around({4, 3}, 2)).fallen.size(), 0U);
    const paper::Cut ring = sheet.cut(loop_around({4, 3}, 1));
    ASSERT_EQ(ring.fallen.size(), 1U);
    EXPECT_EQ(ring.fallen[0].holes.size(), 1U);
    EXPECT_EQ(sheet.regions().size(), 2U);
    EXPECT_TRUE(covered(sheet.regions(), {4.5, 3}));
    EXPECT_FALSE(covered(sheet.regions(), {5.5, 3}));
}

TEST(Paper, TouchingIsCuttingAndAMissChangesNothing) {
    paper::Sheet sheet = plain_sheet();
    sheet.cut(loop_around({4, 3}, 2));
    const paper::Sheet before = sheet;
    for (const Points& miss :
         {Points{{-1, 6.031}, {9, 6.031}}, Points{{3.5, 3}, {4.5, 3}}, Points{},
          Points{{std::nan(""), 1}}, Points{{1e300, 1e300}, {-1e300, 1e300}}}) {
        EXPECT_FALSE(sheet.cut(miss).touched());
        EXPECT_EQ(sheet, before);
    }
    EXPECT_NEAR(sheet.cut(Points{{-1, 6.029}, {9, 6.029}}).ribbon_area, 8 * 0.001, 2e-4);
}

TEST(Paper, GrazingOneSheetLeavesTheCutInAnother) {
    std::vector sheets{plain_sheet(), paper::Sheet::from(std::vector{rectangle({9, 0}, {10, 3.97})},
                                                         {{{9, 0}, {10, 0}}})
                                          .value()};
    for (paper::Sheet& sheet : sheets) sheet.cut(Points{{-1, 4}, {11, 4}});
    EXPECT_NEAR(area(sheets[0].regions()), 8 * 3.97, 1e-3);
    EXPECT_NEAR(area(sheets[1].regions()), 3.97, 1e-4);
}

TEST(Paper, AShapeThatCannotBeASheetIsRefused) {
    const auto problem = [](const paper::Region& region, const Box& anchor) {
        return paper::Sheet::from(std::vector{region}, {anchor}).error().message;
    };
    EXPECT_THAT(problem(rectangle({0, 0}, {1, 1}), {{5, 5}, {6, 6}}),
                testing::HasSubstr("no anchor"));
    EXPECT_THAT(problem(rectangle({0, 0}, {1, 0}), {}), testing::HasSubstr("no area"));
    EXPECT_THAT(problem(rectangle({0, 0}, {1e5, 1}), {}), testing::HasSubstr("10,000"));
}

TEST(PaperStrokes, LeaveNoGapOrBridgeHoweverTheyAreBatched) {
    Random random{1};
    for (int trial = 0; trial < 40; ++trial) {
        paper::Sheet sheet = plain_sheet();
        paper::StrokeQueue queue;
        const auto cut_waiting = [&] {
            while (!queue.empty())
                sheet.cut(queue.take(static_cast<std::size_t>(random.integer(1, 5))));
        };
        for (Vec2 at{-1, 3}; at.x < 12; at.x += std::pow(random.real(), 3) * 3) {
            queue.add({at.x, 2 + 2 * random.real()});
            if (random.integer(0, 3) == 0) cut_waiting();
        }
        queue.lift();
        queue.add({1, 1});
        cut_waiting();
        EXPECT_FALSE(covered(sheet.regions(), {4, 5.9})) << trial;
        ASSERT_EQ(sheet.regions().size(), 1U) << trial;
        EXPECT_FALSE(covered(sheet.regions(), {1, 1}));
        EXPECT_TRUE(covered(sheet.regions(), {4, 1.5}));
    }
}

void expect_exact_cover(const paper::Region& region, Random& random) {
    const auto triangles = triangulate(region, {{0, 0}, {8, 6}});
    double total = 0;
    for (const auto& [a, b, c] : triangles) {
        total += cross(b.place - a.place, c.place - a.place) / 2;
        ASSERT_LT(length(a.uv - Vec2{a.place.x / 8, 1 - a.place.y / 6}), 1e-12);
    }
    // Clipper rounds a crossing to the grid, which can twist a side over its neighbour by a hair.
    EXPECT_NEAR(total, area(region), 1e-6);
    const Box box = region.bounds();
    for (int i = 0; i < 100; ++i) {
        const Vec2 point =
            box.min + Vec2{box.size().x * random.real(), box.size().y * random.real()};
        const auto holds = [&](const paper::Triangle& corners) {
            return Shape{{corners[0].place, corners[1].place, corners[2].place}}.contains(point);
        };
        ASSERT_EQ(std::count_if(triangles.begin(), triangles.end(), holds),
                  region.contains(point) ? 1 : 0);
    }
}

TEST(PaperTriangles, CoverAHoleThatTouchesTheOutlineAndAnotherHole) {
    Random random{1};
    const paper::Region region{
        {{0, 0}, {8, 0}, {8, 6}, {4, 4}, {0, 6}},
        {{{0, 2}, {2, 3}, {2, 1}}, {{2, 3}, {4, 4}, {4, 2}}, {{5, 0}, {5, 1}, {6, 1}, {6, 0}}}};
    EXPECT_EQ(area(region), 40 - 2 - 2 - 1);
    expect_exact_cover(region, random);
}

TEST(PaperProperties, AreaIsConservedAndTrianglesCoverExactlyWhatIsLeft) {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        paper::Sheet sheet = plain_sheet();
        std::vector<paper::Region> fallen;
        std::vector<Points> strokes;
        double ribbons = 0;
        for (int i = 0; i < 50; ++i) {
            strokes.push_back(random_stroke(random, seed % 2 == 0 ? 0.5 : 2));
            const paper::Cut cut = sheet.cut(strokes.back());
            fallen.insert(fallen.end(), cut.fallen.begin(), cut.fallen.end());
            ribbons += cut.ribbon_area;
            double most = 0.003;
            for (std::size_t j = 1; j < strokes.back().size(); ++j)
                most += 0.0601 * length(strokes.back()[j] - strokes.back()[j - 1]) + 0.003;
            ASSERT_LE(cut.ribbon_area, most);
        }
        EXPECT_NEAR(area(sheet.regions()) + area(fallen) + ribbons, 48, 1e-9);
        // Each point is in exactly one piece, unless a stroke came within half a ribbon of it.
        for (int i = 0; i < 300; ++i) {
            const Vec2 point{8 * random.real(), 6 * random.real()};
            double least = 1;
            for (const Points& stroke : strokes)
                least = std::min(least, distance_to(stroke, point));
            const bool kept = covered(sheet.regions(), point);
            ASSERT_FALSE(least < 0.028 && kept);
            ASSERT_TRUE(least < 0.0301 || kept != covered(fallen, point));
        }
        for (const paper::Region& region : sheet.regions()) expect_exact_cover(region, random);
        for (const paper::Region& region : fallen) expect_exact_cover(region, random);
    }
}

TEST(PaperWorlds, TheHeroStandsOnASheetAndFallsThroughWhatIsCutOut) {
    const std::vector shape{rectangle({0, 4}, {8, 5})};
    std::vector sheets{paper::Sheet::from(shape, {{{0, 4}, {0, 5}}, {{8, 4}, {8, 5}}}).value()};
    const paper::PaperWorld world{flat_ground(), sheets};
    const Rules rules = Rules::from({}, 60).value();
    Character hero{{2, 6}};
    const auto hold = [&](Ticks ticks, const Controls& controls) {
        for (; ticks > 0; --ticks) step(hero, rules, Input::from(controls), world);
        return hero.body.position;
    };
    EXPECT_EQ(hold(30, idle), (Vec2{2, 5}));
    sheets[0].cut(Points{{3, 6}, {3, 3}});
    EXPECT_EQ(hold(20, right).y, 5);
    hold(10, idle);
    sheets[0].cut(Points{{6, 6}, {6, 3}});
    EXPECT_EQ(hold(40, idle).y, 1);
}

}  // namespace
}  // namespace hangtime::test
