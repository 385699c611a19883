#include <cstdint>
#include <limits>

#include <gtest/gtest.h>

#include <hangtime/analysis/draft.hpp>

namespace hangtime {
namespace {

int put_in(Draft& draft, std::string_view meaning, Vec2 corner) {
    return draft.place(meaning, {corner, corner + draft_class(meaning).size}).value();
}

DraftHistory::Edit painting(int x, int y) {
    return [=](Draft& draft) { return draft.fill({x, y}, {x, y}, Tile::solid); };
}

TEST(Draft, GrowsOnEverySideAndKeepsItsCoordinates) {
    Draft draft = Draft::blank();
    ASSERT_TRUE(draft.fill({-3, -2}, {-3, -2}, Tile::ladder));
    ASSERT_TRUE(draft.fill({40, 20}, {39, 19}, Tile::hazard));
    EXPECT_EQ(draft.bounds(), (Box{{-3, -2}, {41, 21}}));
    EXPECT_EQ(draft.at({-3, -2}), Tile::ladder);
    EXPECT_EQ(draft.at({39, 20}), Tile::hazard);
    EXPECT_EQ(draft.at({31, 1}), Tile::solid);
    EXPECT_EQ(draft.at({32, 1}), Tile::empty);

    ASSERT_TRUE(draft.fill({-99, 0}, {0, 99}, Tile::empty));
    EXPECT_EQ(draft.bounds(), (Box{{-3, -2}, {41, 21}}));
    EXPECT_EQ(draft.at({0, 0}), Tile::empty);
    EXPECT_EQ(draft.at({1, 0}), Tile::solid);
}

TEST(Draft, RefusesWhatIsPastItsLimitsAndChangesNothing) {
    Draft draft = Draft::blank();
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_FALSE(draft.fill({0, 5}, {Draft::max_side, 5}, Tile::solid));
    EXPECT_FALSE(draft.fill({1024, 1023}, {1024, 1023}, Tile::solid));
    EXPECT_FALSE(draft.fill({INT32_MIN, 0}, {INT32_MAX, 0}, Tile::solid));
    EXPECT_FALSE(draft.move({{1}, {{0, 0}}}, {1e300, 0}));
    EXPECT_FALSE(draft.move({{1}}, {nan, 0}));
    EXPECT_FALSE(draft.place("key", {{nan, 0}, {1, 1}}));
    EXPECT_FALSE(draft.place("dragon", {{0, 0}, {1, 1}}));
    EXPECT_FALSE(draft.differs_from(Draft::blank()));
    EXPECT_TRUE(draft.fill({1023, 1023}, {1023, 1023}, Tile::solid));
}

TEST(Draft, ARoomKeepsItsSize) {
    Level level = Level::from_rows({"P..", "###"}).value();
    level.room = "Hall";
    Draft draft = Draft::from(level).value();
    EXPECT_FALSE(draft.fill({3, 0}, {3, 0}, Tile::solid));
    EXPECT_FALSE(draft.move({{}, {{2, 0}}}, {1, 0}));
    EXPECT_TRUE(draft.fill({2, 1}, {9, 9}, Tile::hazard));
    EXPECT_EQ(draft.bounds(), (Box{{}, {3, 2}}));
    EXPECT_EQ(draft.at({2, 0}), Tile::solid);
    EXPECT_EQ(draft.at({2, 1}), Tile::hazard);
}

TEST(Draft, LinksFromEitherEndAndForgetsWhatIsErased) {
    Draft draft = Draft::blank();
    const int key = put_in(draft, "key", {5, 2});
    const int door = put_in(draft, "door", {9, 2});
    EXPECT_FALSE(draft.link(key, put_in(draft, "crate", {7, 2})));
    ASSERT_TRUE(draft.link(door, key));
    ASSERT_EQ(draft.links().size(), 1U);
    EXPECT_EQ(draft.links()[0].from, key);

    const DraftSelection copies = draft.duplicate({{key, door}}, {10, 0}).value();
    ASSERT_EQ(draft.links().size(), 2U);
    EXPECT_EQ(draft.links()[1].from, copies.objects.at(0));
    EXPECT_EQ(draft.links()[1].to, copies.objects.at(1));

    draft.erase({{copies.objects[1]}});
    EXPECT_EQ(draft.find(copies.objects[0])->field("opens"), nullptr);
    ASSERT_TRUE(draft.link(key, door));
    EXPECT_TRUE(draft.links().empty());

    ASSERT_TRUE(draft.set_property(key, "flag", "Red"));
    ASSERT_TRUE(draft.set_property(door, "flag", "red"));
    ASSERT_EQ(draft.links().size(), 1U);
    EXPECT_TRUE(draft.links()[0].by_flag);
}

TEST(Draft, AFieldTakesOnlyWhatSuitsIt) {
    Draft draft = Draft::blank();
    const int lift = put_in(draft, "moving_platform", {5, 5});
    EXPECT_EQ(draft.set_property(lift, "speed", "fast").error().message,
              "speed is a number from 0 to 10000.");
    EXPECT_FALSE(draft.set_property(lift, "bounce", "1.5"));
    EXPECT_FALSE(draft.set_property(lift, "loop", "maybe"));
    ASSERT_TRUE(draft.set_property(lift, "OneWay", "true"));
    EXPECT_EQ(draft.find(lift)->field("one_way")->value, "true");
    EXPECT_EQ(draft.find(lift)->field("speed")->value, "2");
}

TEST(DraftHistory, UndoesAndRedoesWholeStrokes) {
    DraftHistory history{Draft::blank()};
    for (const int x : {4, 5, 40}) ASSERT_TRUE(history.edit(painting(x, 6)));
    history.end_stroke();
    history.mark_saved();
    for (const int x : {7, 8}) ASSERT_TRUE(history.revise(painting(x, 9)));
    history.end_stroke();
    EXPECT_EQ(history.draft().at({7, 9}), Tile::empty);
    EXPECT_EQ(history.draft().at({8, 9}), Tile::solid);
    EXPECT_TRUE(history.unsaved());

    history.undo();
    EXPECT_FALSE(history.unsaved());
    history.undo();
    EXPECT_FALSE(history.draft().differs_from(Draft::blank()));
    EXPECT_FALSE(history.can_undo());

    // A stroke that changes nothing is no step, and leaves what can be redone.
    ASSERT_TRUE(history.edit(painting(0, 0)));
    history.end_stroke();
    history.redo();
    EXPECT_EQ(history.draft().at({40, 6}), Tile::solid);
    ASSERT_TRUE(history.edit(painting(1, 9)));
    history.end_stroke();
    EXPECT_FALSE(history.can_redo());
}

}  // namespace
}  // namespace hangtime
