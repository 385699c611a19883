#include <span>

#include "cli/tool.hpp"

namespace hangtime::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Command = std::vector<std::string>;

class ToolOutputs : public Tool {
protected:
    ToolOutputs() {
        folder.write("flat.txt", "P....G\n######\n");
        folder.write("run.input", "5 right\n");
        folder.write("t.toml", "");
    }

    int run_to(Command command, const std::string& file) {
        command.push_back(file);
        return run(command);
    }

    /// Whether it exits with 2 and no result, names the file, and leaves it alone.
    testing::AssertionResult refuses(const Command& command, const std::string& file) {
        const std::string before = folder.read(file);
        if (run_to(command, file) == 2 && out.empty() && err.find(file) != std::string::npos &&
            folder.read(file) == before)
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << command[0] << ' ' << command.back() << ' ' << file << ": " << err;
    }

    /// Each lacks only its output's name.
    const std::vector<Command> writers{
        {"level", "flat.txt", "--svg"},
        {"measure", "--tuning", "t.toml", "--svg"},
        {"sim", "flat.txt", "--input", "run.input", "--tuning", "t.toml", "--record"},
        {"check", "flat.txt", "--tuning", "t.toml", "--junit"},
        {"check", "flat.txt", "--tuning", "t.toml", "--report"},
        {"diff", "t.toml", "t.toml", "flat.txt", "--junit"},
        {"diff", "t.toml", "t.toml", "flat.txt", "--report"}};
};

TEST_F(ToolOutputs, AFileOfTheUsersIsKeptWhateverItsExtension) {
    folder.write("mine.svg",
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1\">\n<rect/></svg>\n");
    folder.write("mine.xml", "<?xml version=\"1.0\"?>\n<testsuites>\n</testsuites>\n");
    folder.write("mine.html", "<!DOCTYPE html>\n<p>Hangtime is a library.\n");
    folder.write("mine.replay", "notes");
    for (const Command& command : writers) {
        for (const char* file : {"mine.svg", "mine.xml", "mine.html", "mine.replay", "flat.txt"})
            EXPECT_TRUE(refuses(command, file));
    }
}

TEST_F(ToolOutputs, AnInputIsKeptUnderAnyNameEvenIfItIsEmpty) {
    fs::create_symlink("t.toml", folder / "soft");
    fs::create_hard_link(folder / "t.toml", folder / "hard");
    fs::create_directory_symlink(".", folder / "here");
    for (const Command& command : std::span{writers}.subspan(1)) {
        for (const char* file : {"./t.toml", "soft", "hard", "here/t.toml"})
            EXPECT_TRUE(refuses(command, file));
    }
    fs::copy(HANGTIME_SOURCE_DIR "/tests/cli/levels/cave.tmx", folder.path());
    EXPECT_TRUE(refuses({"level", "cave.tmx", "--svg"}, "cave.hangtime.toml"));
}

TEST_F(ToolOutputs, EachReplacesItsOwnKindAndAnEmptyFileAndWritesToStreams) {
    for (std::size_t i = 0; i < writers.size(); ++i) {
        const std::string file = "output" + std::to_string(i);
        folder.write(file, "");
        EXPECT_EQ(run_to(writers[i], file), 0) << err;
        EXPECT_EQ(run_to(writers[i], file), 0) << err;
        EXPECT_EQ(run_to(writers[i], "/dev/stdout"), 0) << err;
        EXPECT_THAT(out, HasSubstr(folder.read(file)));
        EXPECT_EQ(run_to(writers[i], "/dev/stderr"), 0) << err;
        EXPECT_EQ(err, folder.read(file));
    }
    EXPECT_TRUE(refuses(writers[0], "output2")) << "a picture over a replay";
    EXPECT_TRUE(refuses(writers[2], "output0"));
    folder.write("output0", folder.read("output0") + "<!-- my note -->\n");
    EXPECT_TRUE(refuses(writers[0], "output0"));
}

TEST_F(ToolOutputs, WhatTheFirstReleaseWroteIsReplaced) {
    folder.write("old.svg",
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"960\" height=\"224\" "
                 "font-family=\"sans-serif\" fill=\"#22283f\">\n<rect width=\"960\"/></svg>\n");
    folder.write("old.xml",
                 "<?xml version=\"1.0\"?>\n<testsuites>\n  <testsuite name=\"hangtime check\"/>\n"
                 "</testsuites>\n");
    folder.write("old.html",
                 "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                 "<meta name=\"generator\" content=\"hangtime 1.0.0\">\n");
    EXPECT_EQ(run_to(writers[0], "old.svg"), 0) << err;
    EXPECT_EQ(run({"check", "flat.txt", "--junit", "old.xml", "--report", "old.html"}), 0) << err;
}

TEST_F(ToolOutputs, TwoOfOneRunNeverShareAFile) {
    fs::create_symlink("both", folder / "link");
    EXPECT_TRUE(refuses({"check", "flat.txt", "--junit", "both", "--report"}, "./both"));
    EXPECT_TRUE(refuses({"diff", "t.toml", "t.toml", "--junit", "both", "--report"}, "link"));
    EXPECT_TRUE(refuses({"check", "flat.txt", "--witness", "w", "--junit"}, "w/flat.input"));
    EXPECT_EQ(run({"check", "flat.txt", "--junit", "/dev/null", "--report", "/dev/null"}), 0);
}

TEST_F(ToolOutputs, AWitnessIsReplacedOnlyWhileItIsUnedited) {
    const Command check{"check", "flat.txt", "--witness", "."};
    ASSERT_EQ(run(check), 0);
    const std::string witness = folder.read("flat.input");
    EXPECT_TRUE(refuses({"sim", "flat.txt", "--input", "flat.input", "--record"}, "flat.input"));

    std::string crlf;
    for (const char letter : witness) crlf += letter == '\n' ? "\r\n" : std::string{letter};
    folder.write("flat.input", crlf);
    EXPECT_EQ(run(check), 0) << err;
    std::string changed = witness;
    changed.replace(changed.rfind("right"), 5, "left ");
    for (const std::string& edited : {changed, witness + "# mine\n", "# mine\n" + witness,
                                      std::string{"version 1\n40 right\n"}}) {
        folder.write("flat.input", edited);
        EXPECT_EQ(run(check), 2);
        EXPECT_THAT(err, HasSubstr("flat.input"));
        EXPECT_EQ(folder.read("flat.input"), edited);
    }
}

}  // namespace
}  // namespace hangtime::test
