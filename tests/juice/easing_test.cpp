#include <array>
#include <cmath>
#include <limits>

#include <gmock/gmock.h>

#include <hangtime/base/math.hpp>
#include <hangtime/juice/easing.hpp>

namespace hangtime {
namespace {

Ease curve_at(std::size_t place) {
    return static_cast<Ease>(place);
}

TEST(Easing, EveryCurveIsExactAtBothEndsAndClampsBeyondThem) {
    ASSERT_EQ(ease_names().size(), 32U);
    for (std::size_t i = 0; i < ease_names().size(); ++i) {
        for (const double early : {0.0, -3.0, std::nan("")}) EXPECT_EQ(ease(curve_at(i), early), 0);
        for (const double late : {1.0, 7.0}) EXPECT_EQ(ease(curve_at(i), late), 1);
    }
}

TEST(Easing, NoCurveJumpsAtItsEndsOrItsMiddle) {
    for (std::size_t i = 0; i < ease_names().size(); ++i) {
        for (const double at : {0.0, 0.5, 1.0}) {
            // A circle's vertical tangent moves by the root of the step.
            EXPECT_NEAR(ease(curve_at(i), at - 1e-14), ease(curve_at(i), at + 1e-14), 1e-6)
                << ease_names()[i] << " at " << at;
        }
    }
    EXPECT_NEAR(1000 * ease(Ease::expo_in_out, 1e-6), 0, 0.01);
    EXPECT_NEAR(1000 * ease(Ease::expo_in_out, 1 - 1e-6), 1000, 0.01);
}

TEST(Easing, EachFamilyFollowsItsUsualFormulaInAllThreeForms) {
    struct Family {
        std::string name;
        double (*in)(double);
        double tolerance = 1e-14;
    };
    const std::array<Family, 7> families{{
        {"sine", [](double t) { return 1 - std::cos(t * math::pi / 2); }},
        {"quad", [](double t) { return std::pow(t, 2); }},
        {"cubic", [](double t) { return std::pow(t, 3); }},
        {"quart", [](double t) { return std::pow(t, 4); }},
        {"quint", [](double t) { return std::pow(t, 5); }},
        {"circ", [](double t) { return 1 - std::cos(std::asin(t)); }},
        {"expo", [](double t) { return std::exp2(10 * t - 10); }, 1.0 / 1024},
    }};
    for (const Family& family : families) {
        SCOPED_TRACE(family.name);
        const Ease both = find_ease(family.name + "_in_out").value();
        for (const double t : {0.05, 0.3, 0.5, 0.77, 0.95}) {
            const double rise = family.in(t);
            EXPECT_NEAR(ease(find_ease(family.name + "_in").value(), t), rise, family.tolerance);
            EXPECT_NEAR(ease(find_ease(family.name + "_out").value(), 1 - t), 1 - rise,
                        family.tolerance);
            EXPECT_NEAR(ease(both, t / 2), rise / 2, family.tolerance);
            EXPECT_NEAR(ease(both, 1 - t / 2), 1 - rise / 2, family.tolerance);
        }
    }
    EXPECT_EQ(ease(Ease::linear, 0.3), 0.3);
    EXPECT_EQ(ease(Ease::smoothstep, 0.25), 5.0 / 32);
}

TEST(Easing, ExpoAndElasticMatchTheStandardLibraryAllAlong) {
    for (int i = 1; i < 1000; ++i) {
        const double t = i / 1000.0;
        const double rise = (std::exp2(10 * t) - 1) / 1023;
        const double turns = 2 * math::pi * (1 - t);
        ASSERT_NEAR(ease(Ease::expo_in, t), rise, 1e-14) << t;
        ASSERT_NEAR(ease(Ease::elastic_in, t), rise * std::cos(turns / 0.3), 1e-14) << t;
        ASSERT_NEAR(ease(Ease::elastic_in_out, t / 2), rise * std::cos(turns / 0.45) / 2, 1e-14);
    }
}

TEST(Easing, BackOvershootsByATenth) {
    for (const Ease curve : {Ease::back_out, Ease::back_in_out}) {
        double peak = 0;
        for (int i = 0; i <= 2000; ++i) peak = std::max(peak, ease(curve, i / 2000.0));
        EXPECT_NEAR(peak, 1.1, curve == Ease::back_out ? 1e-5 : 2e-4);
    }
}

TEST(Easing, ElasticStaysWithinAThousandthOfTheUsualFormula) {
    for (int i = 1; i < 100; ++i) {
        const double t = i / 100.0;
        const auto usual = [t](double period) {
            return 1 + std::exp2(-10 * t) * std::sin((t - period / 4) * 2 * math::pi / period);
        };
        EXPECT_NEAR(ease(Ease::elastic_out, t), usual(0.3), 1e-3);
        EXPECT_NEAR(ease(Ease::elastic_in_out, (1 + t) / 2), (1 + usual(0.45)) / 2, 1e-3);
    }
}

TEST(Easing, EachBounceIsAQuarterAsHighAsTheLast) {
    for (const double touch : {1.0, 2.0, 2.5})
        EXPECT_NEAR(ease(Ease::bounce_out, touch / 2.75), 1, 1e-14);
    EXPECT_NEAR(ease(Ease::bounce_out, 0.2), 7.5625 * 0.04, 1e-14);
    EXPECT_NEAR(ease(Ease::bounce_out, 1.5 / 2.75), 1 - 1.0 / 4, 1e-14);
    EXPECT_NEAR(ease(Ease::bounce_out, 2.25 / 2.75), 1 - 1.0 / 16, 1e-14);
    EXPECT_NEAR(ease(Ease::bounce_out, 2.625 / 2.75), 1 - 1.0 / 64, 1e-14);
}

TEST(Easing, ABezierPassesThroughThePointsOfItsCurve) {
    const auto point = [](double a, double b, double s) {
        return 3 * std::pow(1 - s, 2) * s * a + 3 * (1 - s) * s * s * b + std::pow(s, 3);
    };
    for (const CubicBezier curve : {CubicBezier{},
                                    {0, 0, 1, 1},
                                    {1, 0, 0, 1},
                                    {0, 1, 0, 1},
                                    {1, 0, 1, 0},
                                    {0.3, -0.8, 0.6, 1.9}}) {
        EXPECT_EQ(ease(curve, 0), 0);
        EXPECT_EQ(ease(curve, 1), 1);
        for (int i = 1; i < 101; ++i) {
            const double s = i / 101.0;
            ASSERT_NEAR(ease(curve, point(curve.x1, curve.x2, s)), point(curve.y1, curve.y2, s),
                        1e-9);
        }
    }
}

TEST(Easing, ABezierThatWouldDoubleBackIsClamped) {
    EXPECT_EQ(ease(CubicBezier{5, 0, -5, 1}, 0.3), ease(CubicBezier{1, 0, 0, 1}, 0.3));
}

TEST(Easing, CurvesAreFoundByTheNamesPeopleType) {
    for (std::size_t i = 0; i < ease_names().size(); ++i) {
        EXPECT_EQ(find_ease(ease_name(curve_at(i))).value(), curve_at(i));
    }
    for (const char* name : {"back_in_out", "Back-In-Out", "easeInOutBack", "InOutBack"}) {
        EXPECT_EQ(find_ease(name).value(), Ease::back_in_out) << name;
    }
    EXPECT_EQ(find_ease("bonce_out").error().message,
              "unknown easing curve \"bonce_out\"; the nearest is bounce_out");
    EXPECT_FALSE(find_ease(""));
}

}  // namespace
}  // namespace hangtime
