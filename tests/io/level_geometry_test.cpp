// Where the things in an editor's file end up, and how they play.
#include <cmath>

#include "drawn_level.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

/// The height of the highest surface at `x`, or -1.
double top_at(const Level& level, double x) {
    const auto hit = ray_cast(LevelView{level, 0, 60}, {x, 10}, {0, -10});
    return hit ? 10 * (1 - hit->fraction) : -1;
}

std::string shaped_tile(const std::string& objects) {
    return "<tile id=\"0\"><objectgroup>" + objects + "</objectgroup></tile>";
}

/// It misses three edges by a fraction of a pixel, and rises to the right.
const std::string ramp = shaped_tile(
    R"(<object x="0.25" y="15.8"><polygon points="0,0 15.5,-15.5 15.9,0.4"/></object>)");

TEST(LevelGeometry, TileShapesAreSnappedAndFlipped) {
    // Plain, mirrored, upside down, and mirrored about the diagonal and then left to right.
    const Level level =
        drawn(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,2147483649,1073741825,2684354561"), ramp)
            .level;
    EXPECT_NEAR(top_at(level, 0.25), 0.25, 1e-12);
    EXPECT_NEAR(top_at(level, 1.25), 0.75, 1e-12);
    EXPECT_NEAR(top_at(level, 2.25), 1, 1e-12);
    EXPECT_FALSE(level.tiles.solid_at({2.25, 0.5}, 1));
    EXPECT_NEAR(top_at(level, 3.25), 0.75, 1e-12);
    EXPECT_TRUE(level.shapes.shapes().empty());
}

TEST(LevelGeometry, HeightPropertiesMakeSlopes) {
    const std::string tiles =
        "<tile id=\"0\">" + properties_xml({{"LeftTop", "0"}, {"RightTop", "8"}}) +
        "</tile><tile id=\"1\">" +
        properties_xml({{"nez:slopeTopLeft", "8"}, {"nez:slopeTopRight", "0"}}) + "</tile>";
    const Level level = drawn(tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,2,0,0"), tiles).level;
    for (const double x : {0.25, 0.75, 1.25, 1.75}) EXPECT_NEAR(top_at(level, x), x / 2, 1e-12);
}

TEST(LevelGeometry, ALayerOffTheGridIsMergedIntoFewShapes) {
    const Level level =
        drawn(tile_layer("Ground", "0,0,0,1, 1,1,0,0, 1,1,0,0", R"(offsetx="4" offsety="-8")"))
            .level;
    ASSERT_EQ(level.shapes.shapes().size(), 2U);
    EXPECT_EQ(level.shapes.shapes()[0].bounds(), (Box{{3.25, 2.5}, {4.25, 3.5}}));
    EXPECT_EQ(level.shapes.shapes()[1].bounds(), (Box{{0.25, 0.5}, {2.25, 2.5}}));
}

TEST(LevelGeometry, LayersThatShareACellAllCount) {
    const std::string cell = "0,0,0,0, 0,1,0,0, 0,0,0,0";
    const std::string rest = tile_layer("Ladders", "0,1,0,0, 0,1,0,0, 0,0,0,0") +
                             tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,1,1,1");
    for (const std::string& layers :
         {tile_layer("OneWay", cell) + rest, rest + tile_layer("OneWay", cell)}) {
        const Level level = drawn(layers).level;
        EXPECT_EQ(as_rows(level), ".H.. .H.. ####");
        EXPECT_TRUE(ray_cast(LevelView{level, 0, 60}, {1.5, 2.5}, {0, -1}));
    }
}

TEST(LevelGeometry, ALadderObjectGoesThroughTheFloorAboveItAndNotTheOneBelow) {
    const LevelFile file =
        drawn(tile_layer("Ground", "1,1,1,1, 0,0,0,0, 1,1,1,1") +
              object_layer("Ladders", R"(<object x="16" y="0" width="16" height="48"/>)"));
    EXPECT_EQ(as_rows(file.level), "#H## .H.. ####");
    EXPECT_THAT(all_warnings(file), HasSubstr("a shaft is cut"));
}

TEST(LevelGeometry, ObjectsOfEveryShapeCollideAsDrawn) {
    const auto top = [](const std::string& object, double x) {
        return top_at(drawn(object_layer("Collision", object), ramp).level, x);
    };
    const std::string box = R"(<object x="0" y="16" width="64" height="32">)";
    EXPECT_NEAR(top(box + "<ellipse/></object>", 2), 2, 1e-9);
    EXPECT_NEAR(top(box + "<ellipse/></object>", 1), 1 + std::sqrt(0.75), 1e-9);
    EXPECT_NEAR(top(box + "<capsule/></object>", 1.25), 2, 1e-9);
    EXPECT_NEAR(top(box + "<capsule/></object>", 0.5), 1 + std::sqrt(0.75), 1e-9);
    EXPECT_NEAR(top(R"(<object x="0" y="48" width="64" height="8" rotation="-45"/>)", 1), 1, 1e-9);
    EXPECT_NEAR(top(R"(<object x="0" y="48"><polyline points="0,0 64,-16"/></object>)", 1), 0.25,
                1e-9);
    // A tile object stands on its origin, and its shapes stretch with it.
    EXPECT_NEAR(top(R"(<object gid="1" x="0" y="48" width="64" height="32"/>)", 1), 0.5, 1e-9);
    EXPECT_NEAR(top(R"(<object gid="2" x="0" y="48" width="64" height="32"/>)", 1), 2, 1e-9);
    EXPECT_NEAR(top(R"(<object type="slope_down" x="0" y="16" width="64" height="32"/>)", 1), 1.5,
                1e-9);
}

const std::string floor_and_hero = tile_layer("Ground", "0,0,0,0, 0,0,0,0, 1,1,1,1") +
                                   object_layer("Start", R"(<object type="Player" x="8" y="32"/>)");

std::string box_of_class(const std::string& kind, const Files& properties = {}) {
    return object_layer("Things", R"(<object name="it" type=")" + kind +
                                      R"(" x="32" y="16" width="16" height="16">)" +
                                      properties_xml(properties) + "</object>");
}

TEST(LevelFixtures, AMovingPlatformShuttlesFromTickOne) {
    const Files path{{"dx", "3"}, {"dy", "4"}, {"speed", "10"}, {"one_way", "true"}};
    const Level level = drawn(floor_and_hero + box_of_class("moving_platform", path)).level;
    ASSERT_EQ(level.platforms.size(), 1U);
    const Platform& platform = level.platforms[0];
    EXPECT_TRUE(platform.shape().one_way);
    EXPECT_EQ(platform.shape().bounds(), (Box{{2, 1}, {3, 2}}));
    EXPECT_THAT(platform.place({}, 0.25), near({1.5, 2}));
    EXPECT_THAT(platform.place({}, 0.9), near({0.6, 0.8}));
    EXPECT_TRUE(drawn(box_of_class("MovingPlatform")).level.platforms.at(0).shape().solid());
}

TEST(LevelFixtures, SpringsRoomsMaterialsAndOtherObjectsKeepTheirValues) {
    EXPECT_EQ(drawn(box_of_class("spring", {{"height", "2.5"}})).level.springs.at(0).height, 2.5);
    EXPECT_EQ(drawn(box_of_class("camera_room")).level.camera_rooms.at(0), (Box{{2, 1}, {3, 2}}));
    EXPECT_EQ(
        drawn(box_of_class("solid", {{"grip", "0.1"}})).level.shapes.shapes()[0].material.grip,
        0.1);
    const LevelObject bat = drawn(box_of_class("Bat", {{"range", "3"}})).level.objects.at(0);
    EXPECT_EQ(bat.name + bat.kind + bat.layer, "itBatThings");
    EXPECT_EQ(bat.properties, (Properties{{"range", "3"}}));

    const LevelFile typo = drawn(box_of_class("spring", {{"height", "2,5"}}));
    EXPECT_EQ(typo.level.springs.at(0).height, Springboard{}.height);
    EXPECT_THAT(all_warnings(typo), HasSubstr("'it' in layer 'Things' has height = '2,5'"));
}

TEST(LevelFixtures, APickupIsTakenOnceAndStaysTakenAfterDeath) {
    Play play{drawn(floor_and_hero + box_of_class("pickup")).level};
    EXPECT_NEAR(play.until(Event::pickup, right).position.x, 2 - 0.375, 8.0 / 60);
    play.until(Event::respawn, right);
    play.until(Event::die, right);
    EXPECT_EQ(play.count(Event::pickup), 1);
    EXPECT_TRUE(play.state.taken.has(0));
}

TEST(LevelFixtures, APlayerComesBackAtTheCheckpoint) {
    Play play{drawn(floor_and_hero + box_of_class("checkpoint")).level};
    EXPECT_EQ(play.until(Event::respawn, right).position, (Vec2{2.5, 1}));
    EXPECT_EQ(play.hold(10).count(Event::checkpoint), 1);
}

TEST(LevelFixtures, ALadderObjectIsClimbedAndStoodOn) {
    const std::string ladder = R"(<object type="Ladder" x="0" y="0" width="16" height="32"/>)";
    Play play{drawn(floor_and_hero + object_layer("a", ladder)).level};
    EXPECT_THAT(play.hold(90, {.stick = {0, 1}}).hold(30).position(), near({0.5, 3}));
}

}  // namespace
}  // namespace hangtime::test
