#include <array>
#include <csignal>
#include <fstream>
#include <functional>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "config/sample.hpp"
#include "support/process.hpp"

namespace hangtime::sample {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Text, ReadsTheSameHoweverItWasSaved) {
    const std::string plain = "a é€\nb\n";
    for (const std::string& bytes :
         {plain, "\xEF\xBB\xBF" + plain, std::string{"a é€\r\nb\r\n"}, std::string{"a é€\rb\r"},
          std::string{"a \xE9\x80\r\nb\n"}, utf16(u"\uFEFFa é€\r\nb\r\n", false),
          utf16(u"\uFEFFa é€\nb\n", true), utf16(u"a é€\nb\n", false), utf16(u"a é€\nb\n", true)}) {
        EXPECT_EQ(decode_text(bytes).value(), plain);
    }
    EXPECT_EQ(decode_text(utf16(u"\uFEFF\U0001F600", false)).value(), "\U0001F600");
}

TEST(Text, AStrayByteHarmsOnlyItself) {
    EXPECT_EQ(decode_text("Café \xE9 Café").value(), "Café é Café");
    EXPECT_EQ(decode_text("\uFEFFCafé \x81 日本 \xC3").value(), "Café \uFFFD 日本 Ã");
}

TEST(Text, XmlIsInTheEncodingThatItDeclaresUnlessItHasAMark) {
    const auto read = [](const std::string& encoding, const std::string& body,
                         const std::string& mark = "") {
        const auto text =
            decode_text(mark + "<?xml version='1.0' encoding = '" + encoding + "'?>" + body);
        return text ? text->substr(text->find('>') + 1) : text.error().message;
    };
    EXPECT_EQ(read("windows-1251", "\xCF\xEE\xEB\x98\r\n"), "Пол\uFFFD\n");
    EXPECT_EQ(read("ISO-8859-2", "\xB3"), "ł");
    EXPECT_EQ(read("Shift_JIS", "\x8F\xB0"), "床");
    EXPECT_EQ(read("windows-1251", "Пол", "\uFEFF"), "Пол");
    EXPECT_EQ(read("utf-16", "Пол"), "Пол");
    EXPECT_EQ(read("runic", "floor"), "floor");
    EXPECT_THAT(read("runic", "\xB3"), HasSubstr("\"runic\" is unknown"));
}

TEST(Text, BinaryAndCutOffDataAreRefused) {
    EXPECT_THAT(decode_text(std::string(64, '\0')).error().message, HasSubstr("binary"));
    EXPECT_EQ(decode_text(utf16(u"\uFEFFa\nb", false) + 'c').error().line, 2);
}

TEST(Paths, TextIsUtf8BothWays) {
    const fs::path path = fs::path{u8"Łódź 2"} / u8"床.tmx";
    EXPECT_EQ(to_path("Łódź 2/床.tmx"), path);
    EXPECT_EQ(to_utf8(path.filename()), "床.tmx");
    EXPECT_EQ(to_generic_utf8(path), "Łódź 2/床.tmx");
    EXPECT_EQ(to_utf8(to_path("caf\xE9")), "caf\xE9");
}

TEST(ReadFile, SaysWhyItCannot) {
    const test::Scratch folder;
    EXPECT_THAT(to_string(read_file(folder / "gone", 9).error()), HasSubstr("gone: there is no"));
    EXPECT_THAT(read_file(folder.path(), 9).error().message, HasSubstr("folder"));
    EXPECT_EQ(read_file(folder.write("a", "12345"), 5).value(), "12345");
    EXPECT_THAT(read_file(folder / "a", 4).error().message, HasSubstr("limit of 4 bytes"));
    EXPECT_THAT(read_file("/dev/zero", 1 << 20).error().message, HasSubstr("limit of 1 MiB"));
}

TEST(ReadFile, ReadsAPipe) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    ASSERT_EQ(write(ends[1], "a\r\n", 3), 3);
    close(ends[1]);
    EXPECT_EQ(read_text_file("/dev/fd/" + std::to_string(ends[0]), 9).value(), "a\n");
    close(ends[0]);
}

TEST(WriteFile, KeepsLinksAndPermissionsAndLeavesNothingBehind) {
    const test::Scratch folder;
    const fs::path real = folder.write("real", "old");
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(real, mode);
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new").value();
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(fs::status(real).permissions(), mode);
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 2);
}

TEST(WriteFile, AReaderPartWayThroughStillSeesTheOldBytes) {
    const test::Scratch folder;
    std::ifstream reader{folder.write("a", "old")};
    write_file(folder / "a", "new").value();
    std::string word;
    reader >> word;
    EXPECT_EQ(word, "old");
}

TEST(WriteFile, SaysWhyItCannot) {
    const test::Scratch folder;
    fs::permissions(folder.write("a", "old"), fs::perms::owner_read);
    EXPECT_THAT(write_file(folder / "a", "new").error().message, HasSubstr("read-only"));
    EXPECT_EQ(folder.read("a"), "old");
    EXPECT_THAT(write_file(folder / "no/a", "").error().message, HasSubstr("not exist"));
    EXPECT_THAT(write_file(folder.path(), "").error().message, HasSubstr("is a folder"));
}

/// The wait status of a child that exits with 0 if `work` succeeds.
int status_of_child(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child == 0) _exit(work() ? 0 : 1);
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

TEST(WriteFile, NeverTakesAnotherUsersFile) {
    const test::Scratch folder;
    constexpr uid_t owner = 4001;
    constexpr uid_t other = 4002;
    const fs::path file = folder.write("theirs", "old");
    if (chown(file.c_str(), owner, owner) != 0) GTEST_SKIP() << "only root can set this up";
    fs::permissions(folder.path(), fs::perms::all);
    const auto owned = [&] {
        struct stat status {};
        return stat(file.c_str(), &status) == 0 && status.st_uid == owner && status.st_gid == owner;
    };
    const auto other_saves = [&](mode_t mode) {
        chmod(file.c_str(), mode);
        return status_of_child([&] {
                   return chdir(folder.path().c_str()) == 0 && setgid(other) == 0 &&
                          setuid(other) == 0 && write_file("theirs", "new").ok();
               }) == 0;
    };
    write_file(file, "by root").value();
    EXPECT_TRUE(owned());
    EXPECT_FALSE(other_saves(0644));
    EXPECT_EQ(folder.read("theirs"), "by root");
    EXPECT_TRUE(other_saves(0666));
    EXPECT_EQ(folder.read("theirs"), "new");
    EXPECT_TRUE(owned());
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 1);
}

TEST(WriteFile, AKilledSaveLeavesTheOldFileAndNoDraftPastTheNextSave) {
    const test::Scratch folder;
    const fs::path file = folder.write("a", "old");
    const int status = status_of_child([&] {
        // Writing past this limit raises the signal, part way through the save.
        const rlimit small{100, 100};
        std::signal(SIGXFSZ, [](int /*number*/) { std::raise(SIGKILL); });
        return setrlimit(RLIMIT_FSIZE, &small) == 0 &&
               write_file(file, std::string(1000, 'x')).ok();
    });
    ASSERT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(folder.read("a"), "old");
    folder.write(".hangtime-123.tmp", "a draft");
    folder.write(".hangtime-notes.tmp", "mine");
    write_file(file, "new").value();
    EXPECT_EQ(folder.read(".hangtime-notes.tmp"), "mine");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path()}, {}), 2);
}

TEST(FileWatcher, SeesARenameThatKeepsSizeAndTimeOnceItHasSettled) {
    const test::Scratch folder;
    FileWatcher watcher{folder.write("a", "1"), 1};
    EXPECT_FALSE(watcher.poll(1));
    fs::last_write_time(folder.write("b", "2"), fs::last_write_time(watcher.path()));
    fs::rename(folder / "b", watcher.path());
    EXPECT_FALSE(watcher.poll(1));
    EXPECT_FALSE(watcher.poll(0.5));
    EXPECT_TRUE(watcher.poll(0.5));
    EXPECT_FALSE(watcher.poll(1));
}

TEST(ParseNumber, TakesWhatPeopleType) {
    for (const char* text : {"0.5", ".5", " +0.5 ", "5e-1", "0.50"}) {
        EXPECT_EQ(parse_number(text).value(), 0.5) << text;
    }
    EXPECT_EQ(parse_number("\u22122").value(), -2);
}

TEST(ParseNumber, NamesTheCause) {
    for (const auto& [text, cause] : {std::pair{"3,5", "decimal comma; write 3.5"},
                                      {"1,000", "1000 if it separates thousands"},
                                      {"1.000,5", "has a comma"},
                                      {"nan", "NaN"},
                                      {"-inf", "infinite"},
                                      {"1e999", "too large"},
                                      {"3 tiles", "remove \"tiles\""},
                                      {"+-1", "not a number"},
                                      {" ", "missing"}}) {
        EXPECT_THAT(parse_number(text).error().message, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace hangtime::sample
