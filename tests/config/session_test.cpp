#include <gmock/gmock.h>

#include <hangtime/config/param_file.hpp>
#include <hangtime/config/tuning_session.hpp>

#include "config/sample.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

using testing::HasSubstr;
using Slot = TuningSession::Slot;

class Session : public testing::Test {
protected:
    Session() {
        session.open(folder.write("f.toml", "[jump]\nheight = 4\n")).value();
        session.update(0);
    }

    /// Saves the file from outside and waits. Returns whether values changed.
    bool edit_file(const std::string& text) {
        folder.write("f.toml", text);
        session.update(1);
        return session.update(1);
    }

    void pin(const std::string& setting) { session.pin({&setting, 1}).value(); }

    std::string notices() const {
        std::string all;
        for (const Notice& notice : session.notices()) all += notice.text + '\n';
        return all;
    }

    test::Scratch folder;
    Feel feel;
    TuningSession session{params_of(feel)};
};

TEST_F(Session, ADragIsOneUndoStep) {
    for (const double height : {5, 6, 7}) {
        session.set("jump.height", height, TuningSession::Edit::drag).value();
    }
    session.end_drag();
    session.set("jump.height", 8, TuningSession::Edit::drag).value();
    session.undo();
    EXPECT_EQ(feel.jump.height, 7);
    session.undo();
    EXPECT_EQ(feel.jump.height, 4);
    EXPECT_FALSE(session.can_undo());
    EXPECT_FALSE(session.unsaved());
    session.redo();
    EXPECT_EQ(feel.jump.height, 7);
    session.reset();
    EXPECT_EQ(feel.jump.height, 3);
    EXPECT_FALSE(session.can_redo());
    session.revert();
    EXPECT_EQ(feel.jump.height, 4);
}

TEST_F(Session, AnEditThatBreaksARuleIsRefusedWithTheReason) {
    EXPECT_FALSE(session.set("jump.height", 0.5));
    EXPECT_FALSE(session.update(0));
    EXPECT_THAT(notices(), HasSubstr("must not be above"));
    session.set_text("jump.height", "5").value();
    EXPECT_EQ(notices(), "");
}

TEST_F(Session, WhatTheGameWritesIsReportedAndCanBeUndone) {
    feel.jump = {.height = 9, .time = 1};
    EXPECT_TRUE(session.update(0));
    EXPECT_FALSE(session.update(0));
    session.undo();
    EXPECT_EQ(feel.jump.height, 4);
    EXPECT_EQ(feel.jump.time, 0.4);
}

TEST_F(Session, ReloadKeepsUnsavedEditsToOtherKeys) {
    session.set("scale", 2).value();
    EXPECT_TRUE(edit_file("jump.time = 1"));
    EXPECT_EQ(feel.scale, 2);
    EXPECT_EQ(feel.jump.time, 1);
    EXPECT_EQ(feel.jump.height, 3);  // No longer in the file.
    EXPECT_TRUE(session.unsaved());
}

TEST_F(Session, AnEditThatTheFileReplacesIsNamedAndCanBeUndone) {
    session.set("jump.height", 5).value();
    edit_file("jump.height = 6");
    EXPECT_EQ(feel.jump.height, 6);
    EXPECT_THAT(notices(), HasSubstr("jump.height = 5"));
    session.undo();
    EXPECT_EQ(feel.jump.height, 5);
}

TEST_F(Session, AMergeThatBreaksARuleGivesWayToTheFile) {
    session.set("jump.min_height", 3.5).value();
    edit_file("jump.height = 2");
    EXPECT_EQ(feel.jump.min_height, 1);
    EXPECT_THAT(notices(), HasSubstr("jump.min_height = 3.5"));
}

TEST_F(Session, ABadFileKeepsTheOldTuningUntilItIsMended) {
    EXPECT_FALSE(edit_file("scale = 2\njump.height = 5,5"));
    EXPECT_THAT(notices(), HasSubstr("f.toml:2: jump.height"));
    EXPECT_FALSE(session.save());
    EXPECT_TRUE(edit_file("jump.height = 5.5"));
    EXPECT_EQ(notices(), "Reloaded f.toml\n");
}

TEST_F(Session, SavingKeepsAChangeToTheFileThatWasNotYetSeen) {
    session.set("jump.height", 5).value();
    folder.write("f.toml", "[jump]\nheight = 4\ntime = 1\n");
    session.save().value();
    EXPECT_EQ(folder.read("f.toml"), "[jump]\nheight = 5\ntime = 1\n");
    EXPECT_EQ(feel.jump.time, 1);
    EXPECT_FALSE(session.unsaved());
}

TEST_F(Session, APinOutlastsReloadsAndIsSavedOnlyOnceEdited) {
    pin("jump.height=7");
    EXPECT_FALSE(session.unsaved());
    edit_file("jump.height = 5\n");
    EXPECT_EQ(feel.jump.height, 7);
    session.save().value();
    EXPECT_EQ(folder.read("f.toml"), "jump.height = 5\n");
    session.set("jump.height", 8).value();
    session.save().value();
    EXPECT_EQ(folder.read("f.toml"), "jump.height = 8\n");
}

TEST_F(Session, UnpinningBringsBackTheFilesValueInBothSlots) {
    pin("jump.height=7");
    session.switch_to(Slot::b);
    edit_file("jump.height = 5\n");
    session.unpin(std::array{std::string{"jump.height"}}).value();
    EXPECT_EQ(feel.jump.height, 5);
    EXPECT_TRUE(session.update(0));
    EXPECT_FALSE(session.unsaved() || session.other_slot_unsaved());
    session.switch_to(Slot::a);
    EXPECT_EQ(feel.jump.height, 5);

    session.set("jump.height", 7).value();
    session.save().value();
    EXPECT_EQ(folder.read("f.toml"), "jump.height = 7\n");
}

TEST_F(Session, UnpinningKeepsAnEditAndRefusesAnUnknownKey) {
    pin("jump.height=7");
    pin("scale=2");
    session.set("jump.height", 8).value();
    EXPECT_FALSE(session.unpin(std::array<std::string, 2>{"scale", "jump.hight"}));
    EXPECT_THAT(notices(), HasSubstr("jump.height"));
    session.unpin(std::array{std::string{"jump.height"}}).value();
    EXPECT_EQ(feel.jump.height, 8);
    EXPECT_EQ(feel.scale, 2);
}

TEST_F(Session, APinThatAnEditRestsOnStays) {
    pin("jump.height=7");
    session.set("jump.min_height", 6).value();
    EXPECT_FALSE(session.unpin(std::array{std::string{"jump.height"}}));
    EXPECT_EQ(feel.jump.height, 7);
    EXPECT_TRUE(session.pinned(0));
}

TEST_F(Session, APinCanBeUndone) {
    pin("scale=2");
    session.undo();
    EXPECT_EQ(feel.scale, 1);
}

TEST_F(Session, SlotsKeepTheirOwnValuesAndHistory) {
    session.switch_to(Slot::b);
    session.set("jump.height", 6).value();
    session.switch_to(Slot::a);
    EXPECT_EQ(feel.jump.height, 4);
    EXPECT_FALSE(session.can_undo());
    EXPECT_TRUE(session.other_slot_unsaved());
    session.switch_to(Slot::b);
    EXPECT_EQ(feel.jump.height, 6);
    session.save().value();
    EXPECT_FALSE(session.other_slot_unsaved());
}

TEST_F(Session, RecoveryWritesEachUnsavedSlotToAFileOfItsOwn) {
    EXPECT_TRUE(session.write_recovery().value().empty());
    session.set("scale", 2).value();
    session.switch_to(Slot::b);
    session.set("scale", 3).value();
    std::vector<double> scales;
    for (const auto& path : session.write_recovery().value()) {
        Feel back;
        load_params(params_of(back), path).value();
        scales.push_back(back.scale);
    }
    EXPECT_THAT(scales, testing::ElementsAre(3, 2));
    session.open(folder / "f.toml").value();
    EXPECT_EQ(feel.scale, 1);
    EXPECT_THAT(notices(), HasSubstr("f.recovered.toml"));
}

TEST_F(Session, AMissingFileIsCreatedBySavingUnlessItMustBeThere) {
    EXPECT_FALSE(session.open(folder / "new", TuningSession::IfMissing::fail));
    EXPECT_EQ(feel.jump.height, 4);
    session.open(folder / "new").value();
    EXPECT_THAT(notices(), HasSubstr("new is not there yet"));
    session.save().value();
    EXPECT_THAT(folder.read("new"), HasSubstr("height = 3\n"));
}

}  // namespace
}  // namespace hangtime::sample
