// Edits of several values, the slots' values, saving under another name, and refusals.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <hangtime/config/tuning_session.hpp>

#include "config/sample.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

class SessionEdits : public testing::Test {
protected:
    using Edit = TuningSession::Edit;
    using Slot = TuningSession::Slot;

    test::Scratch folder;
    Feel feel;
    TuningSession session{params_of(feel)};
};

TEST_F(SessionEdits, SeveralValuesAreOneStepAndTheirDragIsOneToo) {
    const ParamValues start = session.table().values();
    session.set_all({{"jump.height", 5}, {"jump.time", 0.5}}).value();
    const ParamValues stepped = session.table().values();
    session.set_all({{"jump.height", 6}}, Edit::drag).value();
    session.set_all({{"jump.time", 0.6}, {"jump.height", 7}}, Edit::drag).value();
    session.end_drag();
    EXPECT_EQ(feel.jump.height, 7);
    session.undo();
    EXPECT_EQ(session.table().values(), stepped);
    session.undo();
    EXPECT_EQ(session.table().values(), start);
    EXPECT_FALSE(session.can_undo());
}

TEST_F(SessionEdits, OneBadValueRefusesThemAll) {
    const ParamValues start = session.table().values();
    EXPECT_FALSE(session.set_all({{"jump.time", 0.5}, {"jump.height", 500}}));
    EXPECT_FALSE(session.set_all({{"jump.time", 0.5}, {"jump.hieght", 5}}));
    EXPECT_FALSE(session.set_all({{"jump.time", 0.5}, {"jump.height", 0.5}}));
    EXPECT_FALSE(session.set_all(ParamValues{1}));
    EXPECT_EQ(session.table().values(), start);
}

TEST_F(SessionEdits, EitherSlotsValuesCanBeRead) {
    session.set("jump.height", 5).value();
    const ParamValues a = session.table().values();
    EXPECT_EQ(session.values_in(Slot::b), a);
    session.switch_to(Slot::b);
    session.set("jump.height", 6).value();
    EXPECT_EQ(session.values_in(Slot::a), a);
    EXPECT_EQ(session.values_in(Slot::b), session.table().values());
}

TEST_F(SessionEdits, SaveAsCopiesCommentsAndMovesOnToTheNewFile) {
    const std::string old = "[jump]\nheight = 4 # mine\n[other]\nkey = 1\n";
    session.open(folder.write("a.toml", old)).value();
    session.set("jump.height", 6).value();
    session.save_as(folder.write("b.toml", "[broken")).value();
    EXPECT_FALSE(session.unsaved());
    EXPECT_THAT(folder.read("b.toml"), testing::HasSubstr("height = 6 # mine\n"));
    EXPECT_THAT(folder.read("b.toml"), testing::HasSubstr("[other]\nkey = 1\n"));
    session.undo();
    session.save().value();
    EXPECT_THAT(folder.read("b.toml"), testing::HasSubstr("height = 4 # mine\n"));
    EXPECT_EQ(folder.read("a.toml"), old);
}

TEST_F(SessionEdits, SaveAsNeedsNoFileAndAFailureChangesNothing) {
    const std::filesystem::path file = folder.write("new.toml", "");
    session.set("jump.height", 6).value();
    EXPECT_FALSE(session.save_as(file / "under a file.toml"));
    EXPECT_TRUE(session.unsaved() && session.path().empty());
    session.save_as(file).value();
    Feel loaded;
    TuningSession other{params_of(loaded)};
    other.open(file).value();
    EXPECT_EQ(loaded.jump.height, 6);
}

TEST_F(SessionEdits, ResetAndRevertKeepWhatIsPinned) {
    session.pin(std::vector<std::string>{"impact.enabled=true"}).value();
    session.set("jump.height", 6).value();
    session.reset();
    EXPECT_TRUE(feel.impact.enabled);
    EXPECT_EQ(feel.jump.height, Feel{}.jump.height);
    session.set("impact.enabled", 0).value();
    session.revert();
    EXPECT_TRUE(feel.impact.enabled);
    EXPECT_FALSE(session.unsaved());
}

TEST_F(SessionEdits, ARefusalNamesTheEditedKeyAndEndsWithAnyChange) {
    const std::vector<std::function<void()>> changes{[&] { session.undo(); },
                                                     [&] { session.redo(); },
                                                     [&] { session.reset(); },
                                                     [&] { session.revert(); },
                                                     [&] { session.switch_to(Slot::b); },
                                                     [&] {
                                                         feel.jump.height = 7;
                                                         session.update(0);
                                                     }};
    for (const auto& change : changes) {
        const Result<> refused = session.set("jump.height", 0.5);
        ASSERT_FALSE(refused);
        EXPECT_EQ(refused.error().key, "jump.height");
        session.update(0);
        EXPECT_EQ(session.notices().size(), 1);
        change();
        EXPECT_TRUE(session.notices().empty());
    }
}

}  // namespace
}  // namespace hangtime::sample
