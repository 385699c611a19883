#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <hangtime/io/ghost_file.hpp>

namespace hangtime {
namespace {

Ghost short_ghost() {
    return Ghost::from(144, {{0, {{0.1, 1.0 / 3}}},
                             {10, {{-1e5, 2e-9}, {8, -20}, {1, 2}, -1, true, false, Move::dash}},
                             {100'000, {.active = Move::wall_memory}, true}})
        .value();
}

TEST(GhostFile, ReadsBackExactly) {
    const std::filesystem::path path = testing::TempDir() + "hangtime-best.ghost";
    for (const Ghost& ghost : {short_ghost(), Ghost{}}) {
        save_ghost(path, ghost).value();
        EXPECT_EQ(load_ghost(path).value(), ghost);
    }
    remove(path);
    EXPECT_EQ(load_ghost(path).error().file, path.string());
}

TEST(GhostFile, SurvivesWindowsLineEndsAndAByteOrderMark) {
    std::string text = "\xEF\xBB\xBF";
    for (const char c : format_ghost(short_ghost())) text += c == '\n' ? "\r\n" : std::string{c};
    EXPECT_EQ(parse_ghost(text).value(), short_ghost());
}

TEST(GhostFile, NoCutAndNoChangedByteGivesAnotherGhost) {
    const std::string text = format_ghost(short_ghost());
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const Result<Ghost> cut = parse_ghost(text.substr(0, at));
        ASSERT_FALSE(cut.ok()) << at;
        if (at > text.find('#')) {
            EXPECT_THAT(cut.error().message, testing::HasSubstr("cut off"));
        }
        std::string changed = text;
        changed[at] = static_cast<char>(changed[at] ^ 1);
        const Result<Ghost> read = parse_ghost(changed);
        EXPECT_TRUE(!read || *read == short_ghost()) << changed;
    }
}

TEST(GhostFile, ANewerFileAndAnotherKindAreToldApart) {
    EXPECT_EQ(
        to_string(parse_ghost("hangtime-ghost 2\n", "a.ghost").error()),
        "a.ghost:1: this is version 2 of the ghost format, and this Hangtime reads version 1");
    EXPECT_THAT(parse_ghost("30 right\n").error().message, testing::HasSubstr("not a ghost file"));
}

}  // namespace
}  // namespace hangtime
