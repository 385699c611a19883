#include <cmath>

#include <gmock/gmock.h>

#include <hangtime/base/params.hpp>

namespace hangtime {
namespace {

enum class Fuel { oil, wax };

struct Torch {
    double reach = 4;
    int sparks = 2;
    bool lit = true;
    Fuel fuel = Fuel::oil;
};

void describe(ParamTable& table, Torch& torch) {
    table.add("reach", torch.reach, {Unit::tiles, {0, 100}, {1, 10}, "How far it lights."});
    table.add("sparks", torch.sparks, {Unit::none, {0, 9}, {0, 9}, "How many fly."});
    table.add("lit", torch.lit, "Whether it burns.");
    table.add("fuel", torch.fuel, {"oil", "wax"}, "What it burns.");
    table.derive("width", Unit::tiles, [&torch] { return 2 * torch.reach; });
    table.require([&torch]() -> Result<> {
        if (torch.lit || torch.sparks == 0) return {};
        return Problem{.message = "needs a flame", .key = "sparks"};
    });
}

class Params : public testing::Test {
protected:
    Params() { table.group("torch", torch); }

    std::string refusal(std::string_view key, double value) const {
        return to_string(table.set(key, value).error());
    }

    Torch torch;
    ParamTable table;
};

TEST_F(Params, EveryKindIsSetByKeyInAnyLetterCase) {
    EXPECT_TRUE(table.set("Torch.Reach", 100) && table.set("torch.sparks", 0));
    EXPECT_TRUE(table.set("torch.lit", 0) && table.set("torch.fuel", 1));
    EXPECT_EQ(torch.reach, 100);
    EXPECT_EQ(torch.sparks, 0);
    EXPECT_FALSE(torch.lit);
    EXPECT_EQ(torch.fuel, Fuel::wax);
    EXPECT_EQ(table.derived()[0].key, "torch.width");
    EXPECT_EQ(table.derived()[0].get(), 200);
}

TEST_F(Params, ABadValueIsRefusedWithWhatWouldBeRightAndChangesNothing) {
    const ParamValues before = table.values();
    EXPECT_EQ(refusal("torch.reach", 101), "torch.reach: 101 is out of range; use 0 to 100 tiles");
    EXPECT_EQ(refusal("torch.sparks", 1.5), "torch.sparks: 1.5 is not a whole number; use 0 to 9");
    EXPECT_THAT(refusal("torch.reach", std::nan("")), testing::HasSubstr("not a number"));
    EXPECT_FALSE(table.set("torch.fuel", 2));
    EXPECT_EQ(table.values(), before);
}

TEST_F(Params, AnUnknownKeyNamesTheNearest) {
    EXPECT_EQ(refusal("torch.raech", 1), "torch.raech: unknown key; the nearest is torch.reach");
    EXPECT_EQ(table.nearest_key("sparks"), "torch.sparks");
    EXPECT_EQ(table.nearest_key("lamp.fuel"), "torch.fuel");
    EXPECT_EQ(ParamTable{}.nearest_key("reach"), "");
}

TEST_F(Params, ValidationChecksRangesAndThenRules) {
    EXPECT_TRUE(table.validate());
    torch.lit = false;
    EXPECT_EQ(to_string(table.validate().error()), "torch.sparks: needs a flame");
    torch.reach = -1;
    EXPECT_EQ(table.validate().error().key, "torch.reach");
}

TEST_F(Params, ValuesCarryOverToAnotherStructAndAreShownAsTyped) {
    Torch other{2.5, 7, false, Fuel::wax};
    table.restore(params_of(other).values());
    std::vector<std::string> shown;
    for (const Param& param : table.params()) shown.push_back(param.format(param.get()));
    EXPECT_THAT(shown, testing::ElementsAre("2.5", "7", "false", "wax"));
}

TEST(ParamTable, AFloatReadsAsItWasTypedEvenAtTheEndOfItsRange) {
    float grip = 0.1F;
    ParamTable table;
    table.add("grip", grip, {Unit::factor, {0, 0.1}, {0, 0.1}, ""});
    EXPECT_EQ(table.values(), ParamValues{0.1});
    EXPECT_TRUE(table.validate());
    table.set("grip", 0.07).value();
    EXPECT_EQ(grip, 0.07F);
    EXPECT_EQ(table.values(), ParamValues{0.07});
}

TEST(ParamTable, AKeyThatIsTakenByAValueOrAGroupIsAProblem) {
    for (const char* second : {"Jump.Height", "jump.height.most"}) {
        bool flag = false;
        ParamTable table;
        table.add("jump.height", flag, "");
        table.add("jump.height_bonus", flag, "");
        EXPECT_TRUE(table.validate());
        table.add(second, flag, "");
        EXPECT_EQ(table.validate().error().key, "jump.height") << second;
    }
}

}  // namespace
}  // namespace hangtime
