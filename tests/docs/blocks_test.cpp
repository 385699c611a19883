#include <sstream>

#include <gmock/gmock.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>

#include "docs/pages.hpp"
#include "io/map/mapping.hpp"
#include "menus/preferences.hpp"

namespace hangtime::test {
namespace {

std::vector<Block> blocks_of_kind(const std::string& kind) {
    std::vector<Block> found;
    for (const Page& page : manual_pages()) {
        for (const Block& block : page.blocks) {
            if (block.kind.starts_with(kind)) found.push_back(block);
        }
    }
    EXPECT_FALSE(found.empty()) << kind;
    return found;
}

/// A quote may leave out the indent that all its lines share.
std::string unindented(const std::string& text) {
    std::istringstream lines{text};
    std::string result;
    for (std::string line; std::getline(lines >> std::ws, line);) result += line + '\n';
    return result;
}

TEST(Docs, QuoteTheirFilesExactly) {
    for (const Block& block : blocks_of_kind("")) {
        if (block.quoted_file.empty()) continue;
        EXPECT_NE(unindented(contents(checkout / block.quoted_file)).find(unindented(block.text)),
                  std::string::npos)
            << block.place << " is not in " << block.quoted_file;
    }
}

TEST(Docs, EveryBlockOfCppIsCompiled) {
    const std::string compiled = contents(HANGTIME_MANUAL_CODE);
    for (const Block& block : blocks_of_kind("cpp")) {
        if (!block.quoted_file.empty()) {
            EXPECT_THAT(block.quoted_file, testing::MatchesRegex("(demo|include|src|tests)/.*pp"))
                << block.place << " quotes a file that the build does not compile";
            continue;
        }
        const std::filesystem::path page = checkout / block.place.substr(0, block.place.find(':'));
        const std::string start =
            "{\n#line " + std::to_string(block.line) + " \"" + page.string() + "\"\n";
        EXPECT_NE(compiled.find(start), std::string::npos)
            << block.place << " was not compiled. Build again, and do not indent its fence.";
    }
}

TEST(Docs, NoCodeHidesUnderAnotherLabel) {
    for (const Block& block : blocks_of_kind("")) {
        EXPECT_THAT(block.kind,
                    testing::AnyOf("", "sh", "cmake", "cpp", "cpp file", "toml", "toml mapping",
                                   "toml settings", "c", "lua", "csharp"))
            << block.place;
        const bool foreign = block.kind == "c" || block.kind == "lua" || block.kind == "csharp";
        EXPECT_FALSE(foreign && block.quoted_file.empty())
            << block.place << " must quote a file that the tests run";
        EXPECT_FALSE(block.kind.empty() && block.text.find(";\n") != std::string::npos)
            << block.place << " looks like C++";
    }
}

Result<Warnings> load_toml_block(const Block& block) {
    if (block.kind == "toml mapping") {
        Warnings warnings;
        const auto mapping = parse_level_mapping(block.text, block.place, warnings);
        if (!mapping) return mapping.error();
        return warnings;
    }
    Tuning tuning;
    demo::Preferences preferences;
    return parse_params(block.kind == "toml" ? params_of(tuning) : params_of(preferences),
                        block.text, block.place);
}

TEST(Docs, EveryBlockOfTomlLoadsWithNoWarning) {
    for (const Block& block : blocks_of_kind("toml")) {
        // A quote is its own program's to load, and may have keys of that program's moves.
        if (!block.quoted_file.empty()) continue;
        const Result<Warnings> loaded = load_toml_block(block);
        for (const Problem& problem : loaded ? *loaded : Warnings{loaded.error()})
            ADD_FAILURE() << to_string(problem);
    }
}

}  // namespace
}  // namespace hangtime::test
