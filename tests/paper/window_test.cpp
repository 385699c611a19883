// A cut clips only a window around its stroke. Here it is compared with clipping the whole sheet.
#include <algorithm>
#include <cmath>

#include <clipper.hpp>
#include <gtest/gtest.h>

#include "paper/sheets.hpp"

namespace hangtime::test {
namespace {

namespace clip = ClipperLib;

void give(clip::Clipper& clipper, std::span<const paper::Region> regions, clip::PolyType role) {
    const auto add = [&](const paper::Ring& ring) {
        clip::Path path;
        for (const Vec2 point : ring)
            path.emplace_back(std::llround(point.x / paper::Sheet::grid),
                              std::llround(point.y / paper::Sheet::grid));
        clipper.AddPath(path, role, true);
    };
    for (const paper::Region& region : regions) {
        add(region.outline);
        std::ranges::for_each(region.holes, add);
    }
}

paper::Ring ring_of(const clip::PolyNode& node) {
    paper::Ring ring;
    for (const clip::IntPoint& point : node.Contour)
        ring.push_back(Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} *
                       paper::Sheet::grid);
    return ring;
}

struct Pieces {
    std::vector<paper::Region> held;
    std::vector<paper::Region> fallen;
};

/// The stroke's shape comes from a new sheet, which is so large that no edge is near it.
Pieces cut_whole(const paper::Sheet& sheet, std::span<const Vec2> stroke) {
    paper::Sheet spare =
        paper::Sheet::from(std::vector{rectangle({-30, -30}, {30, 30})}, {{{-30, -30}, {30, 30}}})
            .value();
    spare.cut(stroke);
    clip::Clipper clipper;
    give(clipper, sheet.regions(), clip::ptSubject);
    give(clipper, spare.regions(), clip::ptClip);
    clip::PolyTree tree;
    clipper.Execute(clip::ctIntersection, tree, clip::pftNonZero, clip::pftNonZero);

    Pieces pieces;
    for (const clip::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (node->IsHole()) continue;
        paper::Region piece{ring_of(*node)};
        for (const clip::PolyNode* hole : node->Childs) piece.holes.push_back(ring_of(*hole));
        (piece.bounds().min.y <= 0 ? pieces.held : pieces.fallen).push_back(piece);
    }
    return pieces;
}

std::ptrdiff_t layers_at(std::span<const paper::Region> regions, Vec2 point) {
    return std::ranges::count_if(regions, [&](const auto& one) { return one.contains(point); });
}

void expect_same_paper(std::span<const paper::Region> got, std::span<const paper::Region> wanted,
                       Vec2 near, Random& random) {
    // Either may round ten tiles of edge by a step of the grid.
    EXPECT_NEAR(area(got), area(wanted), 10 * paper::Sheet::grid);
    for (int i = 0; i < 10; ++i) {
        const Vec2 point = near + Vec2{random.real(-1, 1), random.real(-1, 1)} * (0.1 * i * i);
        EXPECT_EQ(layers_at(got, point), layers_at(wanted, point));
    }
}

TEST(PaperProperties, ACutInLaceLeavesWhatClippingTheWholeSheetWould) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        Random random{seed};
        paper::Sheet lace = plain_sheet();
        for (int cuts = 0; cuts < 250 && !HasFailure(); ++cuts) {
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", cut " << cuts);
            const std::vector<Vec2> stroke = random_stroke(random, seed % 2 == 0 ? 0.5 : 1);
            const Pieces whole = cut_whole(lace, stroke);
            paper::Sheet tried = lace;
            const paper::Cut cut = tried.cut(stroke);
            expect_same_paper(tried.regions(), whole.held, stroke.back(), random);
            expect_same_paper(cut.fallen, whole.fallen, stroke.back(), random);
            if (area(cut.fallen) < 0.2) lace = tried;
        }
        const auto corners = [](const paper::Region& region) { return region.outline.size(); };
        EXPECT_GT(corners(std::ranges::max(lace.regions(), {}, corners)), 300U);
    }
}

}  // namespace
}  // namespace hangtime::test
