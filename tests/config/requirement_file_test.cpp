#include <gmock/gmock.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/config/requirement_file.hpp>
#include <hangtime/config/tuning_session.hpp>

#include "config/sample.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Requirement required(const char* name, const std::string& text) {
    return {name, parse_requirement(text).value().what};
}

TEST(RequirementText, IsReadInEachFormAndPrintedInOne) {
    for (const auto& [typed, printed] : std::vector<std::pair<const char*, const char*>>{
             {"Jump.Height>=3", "jump.height >= 3"},
             {" 3 < jump.height ", "jump.height > 3"},
             {"jump.height==.5", "jump.height = 0.5"},
             {"6 \u2265 a.b > 5", "5 < a.b <= 6"},
             {"Must jump from 1, 2 to -3.5,4", "must jump from 1,2 to -3.5,4"},
             {"never jump from 1,2 to 3,4 with dash, wall in room 'A b' of my world.ldtk",
              "never jump from 1,2 to 3,4 with dash,wall in room 'A b' of my world.ldtk"}}) {
        EXPECT_EQ(to_string(parse_requirement(typed).value()), printed);
        EXPECT_EQ(parse_requirement(printed).value(), parse_requirement(typed).value());
    }
}

TEST(RequirementText, ThatIsAmbiguousOrEmptyIsRefused) {
    for (const char* text :
         {"", "a.b", "a.b>=", ">=5", "3<4", "a.b=>5", "a.b!=5", "a.b>=5,5", "a.b>=nan", "6<=a.b<=5",
          "5<a.b<=5", "5<a.b>6", "a.b<c.d", "must jump from 1 to 2", "must jump from 1,5,2 to 3,4",
          "never jump from 1,2 to 3,4 cave.tmx", "must jump from 1e9,0 to 0,0"})
        EXPECT_FALSE(parse_requirement(text)) << text;
}

TEST(RequirementFile, LoadsWithNoWarningUnlessOneIsLost) {
    Feel feel;
    const auto warnings = [&](const char* text) {
        return parse_params(params_of(feel), text).value();
    };
    EXPECT_TRUE(warnings("[require]\na = \"a.b >= 5\"\nb = a.b < 9\n").empty());
    for (const char* text :
         {"[require]\na = \"a.b\"", "[require]\na = [5, 6]", "require = [\"a.b>1\"]",
          "[requirements]\na = \"a.b>1\"", "[[require]]\na = \"a.b>1\"",
          "[require]\na = \"a.b>1\"\nA = \"a.b>2\""}) {
        const Warnings lost = warnings(text);
        ASSERT_EQ(lost.size(), 1U) << text;
        EXPECT_TRUE(lost[0].unread) << text;
    }
}

TEST(RequirementFile, APatchKeepsEveryOtherByte) {
    const Requirements wanted{required("b", "a.b>2"), required("c", "a.b>4"),
                              required("d", "a.b<9")};
    EXPECT_EQ(patch_requirements(wanted,
                                 "[require] # ours\r\na = 'a.b>1' # why\r\nb = 'a.b>2'\r\n"
                                 "c = 'a.b>3' # raised\r\nbad = 7\r\n\r\n[jump]\r\n")
                  .value(),
              "[require] # ours\r\n# why\r\nb = 'a.b>2'\r\nc = \"a.b > 4\" # raised\r\nbad = 7\r\n"
              "d = \"a.b < 9\"\r\n\r\n[jump]\r\n");
    EXPECT_EQ(patch_requirements({wanted[0]}, "require = { a = 'a.b>1', b = 'a.b>2', c = 'a.b>3' }")
                  .value(),
              "require = { b = 'a.b>2' }");
    EXPECT_FALSE(patch_requirements({wanted[0]}, "[require]\nb = 'mistyped'\n"));
}

class RequiredSession : public testing::Test {
protected:
    RequiredSession() { session.open(folder.write("f.toml", "[require]\na = 'a.b>1'\n")).value(); }

    void add(const Requirement& requirement) {
        Requirements all = session.requirements();
        all.push_back(requirement);
        session.set_requirements(all).value();
    }
    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const Requirement& each : session.requirements()) all.push_back(each.name);
        return all;
    }

    test::Scratch folder;
    Feel feel;
    TuningSession session{params_of(feel)};
};

TEST_F(RequiredSession, AnEditIsUnsavedAndUndoesInTurnWithValues) {
    add(required("", "jump.height>1"));
    EXPECT_TRUE(session.unsaved());
    session.set("scale", 2).value();
    session.undo();
    EXPECT_THAT(names(), ElementsAre("a", "jump_height"));
    session.undo();
    EXPECT_FALSE(session.unsaved());
    session.redo();
    session.save().value();
    EXPECT_FALSE(session.unsaved());
    EXPECT_EQ(folder.read("f.toml"), "[require]\na = 'a.b>1'\njump_height = \"jump.height > 1\"\n");
}

TEST_F(RequiredSession, AReloadAndASaveKeepTheEditsOfBothSides) {
    add(required("mine", "a.b>2"));
    folder.write("f.toml", "[require]\ntheirs = 'a.b>3'\n");
    session.reload().value();
    EXPECT_THAT(names(), ElementsAre("mine", "theirs"));
    folder.write("f.toml", "[require]\ntheirs = 'a.b>3'\nlate = 'a.b>4'\n");
    session.save().value();
    EXPECT_THAT(names(), ElementsAre("theirs", "late", "mine"));
    EXPECT_EQ(parse_requirements(folder.read("f.toml")).value(), session.requirements());
}

TEST_F(RequiredSession, ALevelStaysTheSameFileInARecoveryCopyAndAfterSaveAs) {
    add(required("pit", "must jump from 1,1 to 5,1 in " + (folder / "cave.txt").string()));
    session.write_recovery().value();
    EXPECT_THAT(folder.read("f.recovered.toml"), HasSubstr("5,1 in cave.txt\""));
    session.save().value();
    std::filesystem::create_directory(folder / "other");
    session.save_as(folder / "other/g.toml").value();
    EXPECT_THAT(folder.read("other/g.toml"), HasSubstr("5,1 in ../cave.txt\""));
    const Requirements before = session.requirements();
    session.open(folder / "other/g.toml").value();
    EXPECT_EQ(session.requirements(), before);
}

TEST_F(RequiredSession, RefusesWhatAFileCouldNotHold) {
    EXPECT_FALSE(session.set_requirements({required("x", "a.b>1"), required("X", "a.b>2")}));
    EXPECT_FALSE(session.set_requirements({{"x", FigureRequirement{"a.b"}}}));
    EXPECT_THAT(names(), ElementsAre("a"));
}

}  // namespace
}  // namespace hangtime::sample
