#include <array>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/state_table.hpp>

namespace hangtime {
namespace {

struct Moth {
    Vec2 position{};
    float wing = 0.5F;
};

void describe(StateTable& table, Moth& moth) {
    table.add("position", moth.position);
    table.add("wing", moth.wing, {InSearch::ignored});
}

struct Attic {
    std::int8_t lamps = 3;
    int keys = 0;
    FixedList<Moth, 4> moths{};
    std::vector<std::uint16_t> doors{};
    std::optional<int> timer{};
    std::array<bool, 2> levers{};
};

void describe(StateTable& table, Attic& attic) {
    table.add("lamps", attic.lamps, {.legal = Range{-3, 3}});
    table.add("keys", attic.keys, {InSearch::more_is_better});
    table.add("moths", attic.moths);
    table.add("doors", attic.doors);
    table.add("timer", attic.timer);
    table.add("levers", attic.levers);
}

/// The same game, a build later.
struct NewAttic {
    double dust = 1.5;
    std::int64_t keys = 0;
    int lamps = 3;
};

void describe(StateTable& table, NewAttic& attic) {
    table.add("dust", attic.dust);
    table.add("keys", attic.keys);
    table.add("lamps", attic.lamps);
}

struct Forgetful {
    int said = 0;
    int unsaid = 0;
};

void describe(StateTable& table, Forgetful& state) {
    table.add("said", state.said);
}

Attic busy_attic() {
    Attic attic{.lamps = -2, .keys = 1, .doors = {7, 9}, .timer = 0, .levers = {false, true}};
    attic.moths.push({});
    attic.moths.push({{1, 2}, 0.25F});
    return attic;
}

TEST(StateTable, NamesEveryFieldByItsPath) {
    const Attic attic = busy_attic();
    std::string names;
    for (const NamedField& field : StateTable::of<Attic>().fields(&attic))
        names += field.name + ' ';
    EXPECT_EQ(names,
              "lamps keys moths moths[0].position.x moths[0].position.y moths[0].wing "
              "moths[1].position.x moths[1].position.y moths[1].wing doors doors[0] doors[1] "
              "timer timer[0] levers[0] levers[1] ");
}

TEST(StateTable, TheHashSurvivesFieldsThatAreAddedMovedOrWidened) {
    const Attic old{.lamps = -1, .keys = 2};
    NewAttic later{.keys = 2, .lamps = -1};
    EXPECT_EQ(StateTable::of<Attic>().hash(&old), StateTable::of<NewAttic>().hash(&later));
    later.dust = 0;
    EXPECT_NE(StateTable::of<Attic>().hash(&old), StateTable::of<NewAttic>().hash(&later));
}

TEST(StateTable, TheChangesBetweenTwoStatesTurnOneIntoTheOther) {
    const StateTable table = StateTable::of<Attic>();
    Attic shorter = busy_attic();
    shorter.moths.resize(1);
    shorter.doors = {7, 0, 4};
    shorter.timer.reset();
    const std::array states{Attic{}, busy_attic(), shorter};
    for (const Attic& from : states) {
        for (const Attic& to : states) {
            std::vector<FieldValue> changes;
            EXPECT_EQ(table.compare(&from, &to, changes), table.hash(&to) - table.hash(&from));
            EXPECT_EQ(changes.empty(), &from == &to);
            Attic made = from;
            ASSERT_TRUE(table.assign(&made, changes));
            EXPECT_EQ(table.values(&made), table.values(&to));
        }
    }
}

TEST(StateTable, ClearingGivesTheDefaults) {
    const StateTable table = StateTable::of<Attic>();
    Attic attic = busy_attic();
    table.clear(&attic);
    const Attic fresh;
    EXPECT_EQ(table.values(&attic), table.values(&fresh));
}

TEST(StateTable, NamesTheFirstFieldThatDiffers) {
    const StateTable table = StateTable::of<Attic>();
    const Attic one = busy_attic();
    Attic other = one;
    EXPECT_EQ(table.first_difference(&one, &other), std::nullopt);
    other.levers[0] = true;
    other.moths[1].position.y = 3;
    EXPECT_EQ(table.first_difference(&one, &other), "moths[1].position.y");
}

TEST(StateTable, RefusesAValueThatAFieldCannotOrMayNotHold) {
    const StateTable table = StateTable::of<Attic>();
    const auto refused_key = [&](const std::string& name, std::uint64_t bits) -> std::string {
        Attic attic = busy_attic();
        const Result<> set = table.assign(&attic, [&](const NamedField& field) {
            return Result<std::uint64_t>{field.name == name ? bits : field.bits};
        });
        return set ? "" : set.error().key;
    };
    EXPECT_EQ(refused_key("lamps", 3), "");
    EXPECT_EQ(refused_key("lamps", 4), "lamps");
    EXPECT_EQ(refused_key("moths", 5), "moths");
    EXPECT_EQ(refused_key("doors", 1U << 30), "doors");
    EXPECT_EQ(refused_key("doors[1]", 65536), "doors[1]");
    EXPECT_EQ(refused_key("levers[0]", 2), "levers[0]");
    EXPECT_EQ(refused_key("moths[0].wing", std::bit_cast<std::uint64_t>(1e300)), "moths[0].wing");
}

TEST(StateTable, ASearchRoundsRealsAndKeepsResourcesApart) {
    const StateTable table = StateTable::of<Attic>();
    const auto key_of = [&](auto change) {
        Attic attic = busy_attic();
        change(attic);
        StateTable::SearchKey key;
        table.search_key(&attic, {}, key);
        return key;
    };
    const StateTable::SearchKey usual = key_of([](Attic&) {});
    EXPECT_EQ(key_of([](Attic& a) { a.moths[1].wing = 9; }).exact, usual.exact);
    EXPECT_EQ(key_of([](Attic& a) { a.moths[1].position.x += 0.1; }).rounded, usual.rounded);
    EXPECT_NE(key_of([](Attic& a) { a.moths[1].position.x += 0.1; }).exact, usual.exact);
    EXPECT_NE(key_of([](Attic& a) { a.moths[1].position.x += 0.2; }).rounded, usual.rounded);
    const StateTable::SearchKey richer = key_of([](Attic& a) { a.keys = 5; });
    EXPECT_EQ(richer.rounded, usual.rounded);
    EXPECT_THAT(richer.resources, testing::ElementsAre(5));
}

TEST(StateTableDeathTest, AMemberThatIsLeftOutIsReported) {
    EXPECT_DEATH(StateTable::of<Forgetful>(), "leaves out member 2 of 2");
}

}  // namespace
}  // namespace hangtime
