#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace hangtime {
namespace {

const std::filesystem::path root{HANGTIME_SOURCE_DIR};

std::string contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path}.rdbuf();
    return text.str();
}

// A block of code that follows `<!-- from FILE -->` must stand in that file, which the build
// compiles.
TEST(Docs, QuoteTheirProgramsExactly) {
    std::vector<std::filesystem::path> pages{root / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator{root / "docs"}) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    int quotes = 0;
    for (const std::filesystem::path& page : pages) {
        const std::string text = contents(page);
        const std::string marker = "<!-- from ";
        for (std::size_t at = text.find(marker); at != std::string::npos;
             at = text.find(marker, at)) {
            at += marker.size();
            const std::string file = text.substr(at, text.find(' ', at) - at);
            const std::size_t code = text.find('\n', text.find("```", at)) + 1;
            EXPECT_THAT(contents(root / file),
                        testing::HasSubstr(text.substr(code, text.find("```", code) - code)))
                << page;
            ++quotes;
        }
    }
    EXPECT_GT(quotes, 0);
}

}  // namespace
}  // namespace hangtime
