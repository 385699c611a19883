#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/things/things.hpp>

#include "support/printers.hpp"

namespace hangtime {
namespace {
namespace reading {

using testing::ElementsAre;
using testing::HasSubstr;

Property link_to(std::string name, int id) {
    return {std::move(name), std::to_string(id), PropertyType::object};
}

/// Objects get the ids 1, 2 and so on, and by default a cell that far along the floor.
struct Placing {
    Level level;

    Placing& add(std::string kind, Properties properties = {}, Shape shape = {}) {
        const auto x = static_cast<double>(level.objects.size() + 1);
        if (shape.points.empty()) shape = Shape::box({{x, 0}, {x + 1, 1}});
        level.objects.push_back({.kind = std::move(kind),
                                 .layer = "Things",
                                 .shape = std::move(shape),
                                 .properties = std::move(properties),
                                 .id = std::to_string(level.objects.size() + 1)});
        return *this;
    }
    Things read() const { return read_things(level); }
};

/// The indices of the doors that the switch with this id opens.
std::vector<std::size_t> opened_by(const Things& things, int id) {
    std::vector<std::size_t> doors;
    for (std::size_t door = 0; door < things.doors.size(); ++door) {
        for (const Switch& one : things.switches) {
            if (one.bounds.min.x == id && one.flag == things.doors[door].flag)
                doors.push_back(door);
        }
    }
    return doors;
}

TEST(ReadThings, TakesClassesAndPropertiesInAnySpelling) {
    const Things things = Placing{}
                              .add("KEY", {{"Flag", " Red "}})
                              .add("Door", {{"flag", "RED"}, {"Inverted", "True"}})
                              .add("Switch", {{"flag", "red"}, {"SECONDS", "1.5"}})
                              .add("GravityFlip")
                              .add("Crumble", {{"returns", "0"}})
                              .add("ability", {{"move", "AirJump"}})
                              .add("Thorny")
                              .add("MovingPlatform", {{"dx", "3"}, {"oneWay", "1"}, {"wait", "2"}})
                              .read();
    EXPECT_TRUE(things.warnings.empty());
    EXPECT_THAT(things.flags, ElementsAre("Red"));
    EXPECT_EQ(things.keys.at(0).flag, flag_id("red"));
    EXPECT_TRUE(things.doors.at(0).inverted);
    EXPECT_EQ(things.switches.at(0).seconds, 1.5);
    EXPECT_EQ(things.flips.size(), 1U);
    EXPECT_EQ(things.crumbles.at(0).delay, 0.5);
    EXPECT_EQ(things.crumbles.at(0).returns, 0);
    EXPECT_EQ(things.abilities.at(0).moves, Moves{Move::air_jump});
    EXPECT_EQ(things.actors.at(0).kind, ActorKind::thorny);
    EXPECT_EQ(things.actors.at(0).feet, (Vec2{7.5, 0}));
    EXPECT_TRUE(things.movers.at(0).shape.one_way);
    EXPECT_EQ(things.movers.at(0).path.offset, (Vec2{3, 0}));
    EXPECT_EQ(things.movers.at(0).path.wait, 2);
}

TEST(ReadThings, GivesPointsASize) {
    const Shape point{{{5, 6}}};
    const Things things = Placing{}
                              .add("crate", {}, point)
                              .add("door", {{"flag", "a"}}, point)
                              .add("rope", {}, point)
                              .add("rope", {}, {{{2, 9}, {2, 3}}, false})
                              .read();
    EXPECT_EQ(things.crates.at(0), (Box{{4.5, 6}, {5.5, 7}}));
    EXPECT_EQ(things.doors.at(0).bounds, (Box{{4.5, 6}, {5.5, 8}}));
    EXPECT_EQ(things.ropes.at(0).anchor, (Vec2{5, 6}));
    EXPECT_EQ(things.ropes.at(0).length, 4);
    EXPECT_EQ(things.ropes.at(1).anchor, (Vec2{2, 9}));
    EXPECT_EQ(things.ropes.at(1).length, 6);
}

TEST(ReadThings, ASwitchOpensOnlyTheDoorsThatItIsLinkedTo) {
    const Things things = Placing{}
                              .add("switch", {link_to("opens.0", 4), link_to("opens.1", 5)})
                              .add("switch")
                              .add("switch", {link_to("target", 6), link_to("also", 7)})
                              .add("door")
                              .add("door", {link_to("worked_by", 2)})
                              .add("door", {link_to("flag", 3)})
                              .add("door")
                              .read();
    EXPECT_TRUE(things.warnings.empty());
    EXPECT_THAT(opened_by(things, 1), ElementsAre(0, 1));
    EXPECT_THAT(opened_by(things, 2), ElementsAre(1));
    EXPECT_THAT(opened_by(things, 3), ElementsAre(2, 3));
    EXPECT_EQ(things.doors.at(2).flag, things.doors.at(3).flag);
}

TEST(ReadThings, ALinkSharesANamedFlag) {
    const Things things = Placing{}
                              .add("key", {{"flag", "red"}, link_to("opens", 2)})
                              .add("door")
                              .add("switch", {link_to("starts", 4)})
                              .add("moving_platform", {{"dy", "2"}, {"flag", "lift"}})
                              .read();
    EXPECT_TRUE(things.warnings.empty());
    EXPECT_EQ(things.doors.at(0).flag, flag_id("red"));
    EXPECT_EQ(things.switches.at(0).flag, flag_id("lift"));
    EXPECT_EQ(things.movers.at(0).flag, flag_id("lift"));
}

TEST(ReadThings, ADoorIsAGateAPortalOrAPossibleEnd) {
    const Things things = Placing{}
                              .add("door", {link_to("leads", 2)})
                              .add("marker")
                              .add("door", {link_to("unset", 0)})
                              .add("door", {link_to("by", 5)})
                              .add("Lever")
                              .read();
    EXPECT_TRUE(things.doors.empty());
    ASSERT_EQ(things.portals.size(), 1U);
    EXPECT_EQ(things.portals[0].to, (Vec2{2.5, 0}));
    ASSERT_EQ(things.warnings.size(), 2U);
    EXPECT_THAT(things.warnings[0].message,
                HasSubstr("the door in layer 'Things' at 3.5, 0 is not solid"));
    EXPECT_FALSE(things.warnings[0].unread);
}

TEST(ReadThings, FollowsAPointAPolylineAndAPolygon) {
    const std::vector<Vec2> corners{{0, 0}, {4, 0}, {4, 3}};
    const Things things = Placing{}
                              .add("moving_platform", {link_to("path", 4), {"easing", "SineInOut"}})
                              .add("hazard", {link_to("Path", 5), {"speed", "3"}})
                              .add("moving_platform", {link_to("path", 6)})
                              .add("", {}, {{{1.5, 7}}})
                              .add("", {}, {corners, false})
                              .add("", {}, {corners})
                              .add("hazard", {{"dx", "0"}})
                              .read();
    ASSERT_EQ(things.movers.size(), 3U);
    EXPECT_THAT(things.movers[0].path.points, ElementsAre(Vec2{1.5, 0.5}, Vec2{1.5, 7}));
    EXPECT_EQ(things.movers[0].path.easing, Ease::sine_in_out);
    EXPECT_TRUE(things.movers[1].hazard);
    EXPECT_EQ(things.movers[1].path.points, corners);
    EXPECT_EQ(things.movers[1].path.speed, 3);
    EXPECT_FALSE(things.movers[1].path.loops);
    EXPECT_TRUE(things.movers[2].path.loops);
}

TEST(ReadThings, AZoneHasAPushAndOverrides) {
    const Things things = Placing{}
                              .add("zone", {{"pushX", "-3"},
                                            {"run.max_speed", "x0.5"},
                                            {"Jump_max_fall_speed", "3"},
                                            {"dash.enabled", "true"},
                                            {"music.file", "cave"}})
                              .add("zone", {{"says", "hello"}})
                              .read();
    EXPECT_TRUE(things.warnings.empty());
    ASSERT_EQ(things.zones.size(), 1U);
    EXPECT_EQ(things.zones[0].push, (Vec2{-3, 0}));
    EXPECT_THAT(things.zones[0].overrides,
                ElementsAre(testing::FieldsAre("run.max_speed", 0.5, true),
                            testing::FieldsAre("jump.max_fall_speed", 3, false),
                            testing::FieldsAre("dash.enabled", 1, false)));
}

TEST(ReadThings, AnAbilityMayNameAGamesOwnMove) {
    struct Glide {};
    MoveList moves;
    moves.add<Glide>("glide");
    const Things things = read_things(Placing{}.add("ability", {{"move", "Glide"}}).level, moves);
    EXPECT_EQ(things.abilities.at(0).moves, Moves{moves.id_of<Glide>()});
}

TEST(ReadThings, ReportsEachMistakeWithItsPlace) {
    struct Case {
        const char* kind;
        Property property;
        const char* says;
        bool unread;
    };
    for (const auto& [kind, property, says, unread] :
         {Case{"crumble", {"delay", "0,5"}, "not a number from 0 to 3600", true},
          Case{"crumble", {"delay", "-1"}, "not a number", true},
          Case{"crumble", {"delay", "nan"}, "not a number", true},
          Case{"ability", {"move", "fly"}, "none of jump, air_jump", true},
          Case{"portal", link_to("to", 9), "'to' that leads nowhere", true},
          Case{"switch", link_to("opens", 9), "'opens' that leads nowhere", true},
          Case{"moving_platform", link_to("path", 9), "'path' that leads nowhere", true},
          Case{"moving_platform", {"easing", "sine_inn"}, "sine_in", true},
          Case{"zone", {"run.max_sped", "2"}, "did you mean run.max_speed", true},
          Case{"zone", {"run_max_sped", "2"}, "did you mean run.max_speed", true},
          Case{"zone", {"run.max_speed", "-2"}, "is ignored", true},
          Case{"door", {"flag", "red"}, "no key or switch sets its flag 'red'", false},
          Case{"key", {"flag", "red"}, "'red', which nothing uses", false},
          Case{"key", {"flag", ""}, "opens nothing", false}}) {
        Placing placing;
        placing.add(kind, {property}).level.objects[0].name = "mine";
        const Problem warning = placing.read().warnings.at(0);
        EXPECT_THAT(warning.message, HasSubstr("'mine' in layer 'Things' at 1.5, 0"));
        EXPECT_THAT(warning.message, HasSubstr(says));
        EXPECT_EQ(warning.unread, unread) << says;
    }
}

TEST(ReadThings, LinksTenThousandDoorsAndKeepsToItsLimits) {
    constexpr int doors = 10000;
    Placing placing;
    for (int i = 0; i < doors; ++i)
        placing.add("switch", {link_to("opens", 2 * i + 2)}).add("door");
    for (std::size_t i = 0; i < Things::max_bodies + 5; ++i) placing.add("crate");
    const Things things = placing.read();
    EXPECT_EQ(things.flags.size(), std::size_t{doors});
    EXPECT_EQ(things.doors.at(doors - 1).flag, things.switches.at(doors - 1).flag);
    EXPECT_EQ(things.crates.size(), Things::max_bodies);
    ASSERT_EQ(things.warnings.size(), 1U);
    EXPECT_THAT(things.warnings[0].message, HasSubstr("limit of 4096 crates and actors"));
    EXPECT_TRUE(things.warnings[0].unread);
}

}  // namespace reading
}  // namespace
}  // namespace hangtime
