#include <cmath>
#include <type_traits>

#include <gmock/gmock.h>

#include <hangtime/base/params.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/spring.hpp>
#include <hangtime/juice/squash.hpp>

#include "support/allocations.hpp"

namespace hangtime {
namespace {

struct AllEffectParams {
    ShakeParams shake;
    SquashParams squash;
    FlashParams flash;
    SpringParams spring;
};

void describe(ParamTable& table, AllEffectParams& params) {
    table.group("shake", params.shake);
    table.group("squash", params.squash);
    table.group("flash", params.flash);
    table.group("spring", params.spring);
}

struct AllEffects {
    Shake shake;
    Squash squash;
    Flash flash;
    Spring<double> spring{1};

    /// The sum of all that a hit and the frames after it would draw.
    double play(const AllEffectParams& params) {
        shake.add(0.8);
        squash.land(20, 15, params.squash);
        flash.start(params.flash);
        double sum = 0;
        for (const double seconds : {0.0, 0.001, 1.0 / 60, 0.0, 0.25, 100.0}) {
            shake.advance(seconds, params.shake);
            squash.advance(seconds, params.squash);
            flash.advance(seconds);
            spring.advance(0, seconds, params.spring);
            sum += length(shake.offset()) + shake.angle() + flash.amount(params.flash) +
                   length(squash.scale(5, 15, params.squash)) + spring.value + spring.velocity;
        }
        return sum;
    }
};
static_assert(std::is_trivially_copyable_v<AllEffects>);

TEST(Effects, TheKeysOfTuningFilesHaveTheirDefaults) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const auto& [key, value] : {std::pair{"shake.max_offset", 0.5},
                                     {"shake.max_angle", 4},
                                     {"shake.frequency", 25},
                                     {"shake.decay", 1},
                                     {"shake.exponent", 2},
                                     {"squash.stretch", 0.3}}) {
        ASSERT_NE(table.find(key), nullptr) << key;
        EXPECT_EQ(table.find(key)->get(), value) << key;
    }
}

TEST(Effects, EverySliderIsLegalAndHoldsItsDefault) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const Param& param : table.params()) {
        const auto [low, high] = param.info.slider;
        EXPECT_TRUE(param.check(low) && param.check(high)) << param.key;
        EXPECT_TRUE(low <= param.get() && param.get() <= high) << param.key;
    }
}

TEST(Effects, StayFiniteAtBothEndsOfEveryLegalRange) {
    AllEffectParams params;
    const ParamTable table = params_of(params);
    for (const Param& param : table.params()) {
        for (const double value : {param.info.legal.min, param.info.legal.max}) {
            params = {};
            param.store(value);
            EXPECT_TRUE(std::isfinite(AllEffects{}.play(params))) << param.key << " = " << value;
        }
    }
}

TEST(Effects, AllocateNothing) {
    const std::size_t before = test::allocation_count();
    AllEffects{}.play({});
    EXPECT_EQ(test::allocation_count(), before);
}

}  // namespace
}  // namespace hangtime
