#include <gtest/gtest.h>

#include "docs/pages.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

TEST(Docs, TheGuidesPicturesShowWhatTheSimulationDoesNow) {
    const std::filesystem::path images = checkout / "docs/images";
    const Scratch scratch;
    Process compare{scratch, {images / "compare", HANGTIME_TOOL_PROGRAM, scratch.path()}};
    ASSERT_EQ(compare.finish(), 0) << compare.err();

    int pictures = 0;
    for (const auto& entry : std::filesystem::directory_iterator{scratch.path()}) {
        if (entry.path().extension() != ".svg") continue;
        EXPECT_TRUE(contents(entry.path()) == contents(images / entry.path().filename()))
            << entry.path().filename() << " is stale. Run ./dev pictures, and read docs/feel.md.";
        ++pictures;
    }
    EXPECT_GT(pictures, 0);
}

}  // namespace
}  // namespace hangtime::test
