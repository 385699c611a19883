#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hangtime::test {

inline const std::filesystem::path checkout{HANGTIME_SOURCE_DIR};

/// What stands between two fences.
struct Block {
    std::string kind;  ///< What follows the first fence: "cpp", "toml mapping".
    std::string text;
    std::string quoted_file;  ///< From `<!-- from FILE -->` on the line before.
    std::string place;        ///< "docs/loop.md:6", where the text begins.
    int line = 0;
};

struct Page {
    std::filesystem::path path;
    std::string prose;  ///< All that is outside the blocks.
    std::vector<Block> blocks;
};

/// Empty if there is no such file.
std::string contents(const std::filesystem::path& path);

Page read_page(const std::filesystem::path& path);

/// The README, and then each page in docs/.
const std::vector<Page>& manual_pages();

}  // namespace hangtime::test
