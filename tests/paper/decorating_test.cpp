// Dye and curl, and their place in a file.
#include <cmath>
#include <limits>
#include <set>

#include <hangtime/paper/sheet_file.hpp>

#include "paper/sheets.hpp"
#include "support/printers.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

using paper::Brush;
using paper::Curl;
using paper::DecoratedSheet;
using paper::Dye;

constexpr Box dyed_bounds{{0, 0}, {8, 6}};
constexpr Brush red_brush{.color = {1, 0, 0}, .radius = 1, .per_second = 2, .per_tile = 0.5};
constexpr Brush blue_brush{.color = {0, 0, 1}, .radius = 1, .per_second = 2, .per_tile = 0.5};

/// Of red, worked back from its colour on black paper.
double red_at(const Dye& dye, Vec2 place) {
    return -std::log(1 - dye.color_at({place.x / 8, 1 - place.y / 6}, {}).r);
}

TEST(PaperDye, AStillBrushAddsItsRateTimesItsProfile) {
    Dye dye{dyed_bounds};
    dye.stroke(red_brush, {2, 5}, {2, 5}, 0.5).value();
    EXPECT_NEAR(red_at(dye, {2, 5}), 1, 1e-12);
    EXPECT_NEAR(red_at(dye, {2, 4.5}), 0.75 * 0.75, 1e-12);
    EXPECT_NEAR(red_at(dye, {2.125, 5}), (1 + 0.9375 * 0.9375) / 2, 1e-12);
    EXPECT_EQ(red_at(dye, {3, 5}), 0);
}

TEST(PaperDye, APassingBrushLeavesTheIntegralOfItsProfile) {
    Dye dye{dyed_bounds};
    dye.stroke(red_brush, {-1, 2}, {9, 2}, 4).value();
    // Along a chord of half-length h, the profile's integral is 16/15 h^5.
    const double per_tile = 2 * 4.0 / 10 + 0.5;
    EXPECT_NEAR(red_at(dye, {4, 2}), per_tile * 16 / 15, 1e-12);
    EXPECT_NEAR(red_at(dye, {4, 2.5}), per_tile * 16 / 15 * std::pow(0.75, 2.5), 1e-12);
}

TEST(PaperDye, AStrokeIsTheSameInAnyNumberOfUnevenFrames) {
    Random random{1};
    for (const int frames : {2, 7, 30, 144, 2000}) {
        for (const double stride : {0.0, 1e-9, 0.3, 6.0}) {
            const Vec2 start{random.real(1, 7), random.real(1, 5)};
            const Vec2 end = start + rotated({stride, 0}, random.real(0, 7));
            const double seconds = random.real(0.1, 8);  // Some of them saturate.
            Dye whole{dyed_bounds, 0.5};
            Dye split = whole;
            whole.stroke(red_brush, start, end, seconds).value();
            double done = 0;
            for (int frame = 1; frame <= frames; ++frame) {
                const double now = frame == frames ? 1 : (frame - random.real()) / frames;
                split
                    .stroke(red_brush, lerp(start, end, done), lerp(start, end, now),
                            seconds * (now - done))
                    .value();
                done = now;
            }
            EXPECT_THAT(
                split.layers().at(0).concentration,
                testing::Pointwise(testing::DoubleNear(1e-10), whole.layers().at(0).concentration))
                << frames << " frames over " << stride << " tiles";
        }
    }
}

TEST(PaperDye, ColoursMixByTheirConcentrations) {
    Dye dye{dyed_bounds};
    dye.stroke(red_brush, {4, 3}, {4, 3}, 0.25).value();
    dye.stroke(blue_brush, {4, 3}, {4, 3}, 0.75).value();
    const Color green{0, 1, 0, 0.5};
    const Color mixed = dye.color_at({0.5, 0.5}, green);
    EXPECT_NEAR(mixed.r, 0.25 * (1 - std::exp(-2)), 1e-12);
    EXPECT_NEAR(mixed.g, std::exp(-2), 1e-12);
    EXPECT_NEAR(mixed.b, 0.75 * (1 - std::exp(-2)), 1e-12);
    EXPECT_EQ(mixed.a, 0.5);
    EXPECT_EQ(dye.color_at({-3, std::nan("")}, green), green);
}

TEST(PaperDye, AFineBrushOnAHugeSheetStillMarksIt) {
    Dye dye{{{0, 0}, {12800, 12800}}};
    EXPECT_EQ(dye.columns(), Dye::max_cells);
    dye.stroke(red_brush, {6450, 6450}, {6450, 6450}, 1).value();
    EXPECT_GT(dye.color_at({0.5, 0.5}, {}).r, 0.3);
}

TEST(PaperDye, ABadStrokeOrANinthColourChangesNothing) {
    Dye dye{dyed_bounds};
    for (int shade = 0; shade < 8; ++shade)
        dye.stroke({{shade / 8.0, 1, 1}}, {1, 1}, {2, 2}, 1).value();
    const Dye before = dye;
    const Color known = dye.layers()[0].color;
    EXPECT_THAT(dye.stroke(red_brush, {1, 1}, {2, 2}, 1).error().message,
                testing::HasSubstr("up to 8 dyes"));
    EXPECT_TRUE(dye.stroke(red_brush, {20, 1}, {20, 2}, 1)) << "it misses the sheet";
    EXPECT_FALSE(dye.stroke({known}, {1, 1}, {2, std::nan("")}, 1));
    EXPECT_FALSE(dye.stroke({known}, {1, 1}, {2, 2}, -1));
    EXPECT_FALSE(dye.stroke({known, std::numeric_limits<double>::infinity()}, {1, 1}, {2, 2}, 1));
    EXPECT_FALSE(Dye{dyed_bounds}.stroke({{255, 0, 0}}, {1, 1}, {2, 2}, 1));
    EXPECT_EQ(dye, before);
}

TEST(PaperDye, AFallenPieceFindsItsDyeAndItsLightByItsTextureCoordinates) {
    DecoratedSheet paper{plain_sheet()};
    paper.dye.stroke(red_brush, {0, 6}, {0, 6}, 0.5).value();
    const paper::Cut cut = paper.sheet.cut(std::vector<Vec2>{{-1, 4}, {9, 4}});
    int corners = 0;
    for (const paper::Triangle& triangle : triangulate(cut.fallen.at(0), paper.sheet.texture())) {
        for (const auto& [place, uv] : triangle) {
            const bool top_left = place == Vec2{0, 6};
            corners += top_left ? 1 : 0;
            EXPECT_NEAR(paper.dye.color_at(uv, {}).r, top_left ? 1 - std::exp(-1) : 0, 1e-12);
            if (place.x == 8) {
                EXPECT_EQ(curl_shading(Curl::corner).light_at(uv), 0);
            }
        }
    }
    EXPECT_GT(corners, 0);
}

TEST(PaperCurl, ClicksStepThroughLooksThatDifferAndComeBackToFlat) {
    std::set<std::vector<double>> looks;
    Curl curl = Curl::flat;
    for (int click = 0; click < 5; ++click, curl = next_curl(curl)) {
        std::vector<double> diagonal;
        for (int step = 0; step <= 50; ++step)
            diagonal.push_back(curl_shading(curl).light_at(Vec2{1, 1} * (step / 50.0)));
        EXPECT_EQ(diagonal == std::vector<double>(51), curl == Curl::flat);
        EXPECT_EQ(paper::find_curl(curl_name(curl)), curl);
        looks.insert(diagonal);
    }
    EXPECT_EQ(curl, Curl::flat);
    EXPECT_EQ(looks.size(), 5U);
}

TEST(PaperFiles, DyeAndCurlAreSavedExactlyAndTheShapeStillLoadsAlone) {
    DecoratedSheet paper{plain_sheet()};
    paper.dye.stroke(red_brush, {1, 1}, {7, 4.3}, 0.7).value();
    paper.dye.stroke({{0.1, 0.2, 0.3, 0.5}}, {3, 5}, {4, 0}, 9).value();
    paper.curl = Curl::wave;
    paper.sheet.cut(std::vector<Vec2>{{1, 2}, {3, 7}});
    const Scratch folder;
    save_decorated_sheet(folder / "a.json", paper).value();
    EXPECT_EQ(paper::load_decorated_sheet(folder / "a.json").value(), paper);
    EXPECT_EQ(paper::load_sheet(folder / "a.json").value(), paper.sheet);

    paper.sheet.cut(std::vector<Vec2>{{5, 7}, {9, 4}});
    save_sheet(folder / "a.json", paper.sheet).value();
    EXPECT_EQ(paper::load_decorated_sheet(folder / "a.json").value(), paper);
    save_sheet(folder / "b.json", paper.sheet).value();
    EXPECT_THAT(folder.read("b.json"), testing::HasSubstr("\"version\":1"));
    EXPECT_FALSE(paper::save_decorated_sheet(folder / "a.json", {paper.sheet, Dye{Box{}}}));
}

TEST(PaperFiles, DamagedDyeOrCurlIsRefusedWithItsCause) {
    const Dye::Layer layer{{1, 0, 0}, {1, 2, 3, 4}};
    const std::string text = paper::format_decorated_sheet(
        {plain_sheet(), Dye::from(dyed_bounds, 1, 1, {layer}).value(), Curl::wave});
    const auto expect_refusal = [&](const std::string& from, const std::string& to,
                                    const char* cause) {
        std::string changed = text;
        changed.replace(changed.rfind(from), from.size(), to);
        EXPECT_THAT(paper::parse_decorated_sheet(changed).error().message,
                    testing::HasSubstr(cause));
    };
    expect_refusal("wave", "crumple", "'curl' is not the name of a curl");
    expect_refusal("\"dye\"", "\"die\"", "'dye' needs");
    expect_refusal("1,2,3,4", "1,2,3", "4 concentrations");
    expect_refusal("1,2,3,4", "1,2,3,-4", "from 0 to 8");
    expect_refusal("[1,0,0]", "[255,0,0]", "from 0 to 1");
    expect_refusal("\"rows\":1", "\"rows\":129", "1 to 128 columns and rows");
    expect_refusal("\"rows\":1", "\"rows\":18446744073709551615", "1 to 128 columns and rows");
    expect_refusal("\"rows\":1", "\"rows\":1.5", "1 to 128 columns and rows");
    expect_refusal("[0,0,8,6]", "[0,0,8,0]", "with an area");
    EXPECT_FALSE(Dye::from(dyed_bounds, 1, 1, std::vector(9, layer)));
}

}  // namespace
}  // namespace hangtime::test
