// Who may include what, as docs/architecture.md has it.
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace hangtime {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

const fs::path root{HANGTIME_SOURCE_DIR};
const Names core{"base",  "time",      "input", "motion", "juice",  "anim",
                 "world", "character", "props", "stage",  "things", "analysis"};
/// What each other part may use besides the core.
const std::map<std::string, Names> parts{
    {"config", {}},        {"io", {"config"}},
    {"paper", {"config"}}, {"box2d", {}},
    {"sdl", {}},           {"net", {}},
    {"imgui", {"config"}}, {"tools", {"config", "io", "box2d"}}};

struct Include {
    fs::path file;
    fs::path name;
    bool angled = false;

    /// Of the library; empty for a neighbouring file or another package's.
    std::string folder() const {
        if (angled && *name.begin() == "hangtime") return *std::next(name.begin());
        return !angled && name.has_parent_path() ? name.begin()->string() : "";
    }
};

std::vector<Include> includes_under(const fs::path& folder) {
    std::vector<Include> found;
    for (const auto& entry : fs::recursive_directory_iterator{root / folder}) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file{entry.path()};
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with("#include ")) continue;
            found.push_back({entry.path(), line.substr(10, line.find_first_of(">\"", 10) - 10),
                             line[9] == '<'});
        }
    }
    EXPECT_FALSE(found.empty()) << folder;
    return found;
}

void expect_uses_only(const std::string& folder, Names allowed, bool other_packages) {
    allowed.push_back(folder);
    for (const char* top : {"include/hangtime", "src"}) {
        for (const Include& include : includes_under(fs::path{top} / folder)) {
            if (!include.folder().empty()) {
                EXPECT_THAT(allowed, testing::Contains(include.folder())) << include.file;
            } else if (include.angled && !other_packages) {
                EXPECT_FALSE(include.name.has_extension()) << include.file << include.name;
            }
        }
    }
}

TEST(Layers, AFolderOfTheCoreUsesOnlyEarlierOnesAndTheStandardLibrary) {
    for (auto folder = core.begin(); folder != core.end(); ++folder)
        expect_uses_only(*folder, Names(core.begin(), folder), false);
}

TEST(Layers, APartBringsNoPartThatItDoesNotNeed) {
    for (auto [part, allowed] : parts) {
        allowed.insert(allowed.end(), core.begin(), core.end());
        expect_uses_only(part, allowed, true);
    }
}

TEST(Layers, NoLibraryIncludesAnothersPrivateHeaders) {
    for (const auto& [part, allowed] : parts) {
        for (const Include& include : includes_under(fs::path{"src"} / part)) {
            if (include.angled || include.folder().empty()) continue;
            EXPECT_EQ(include.folder(), part) << include.file << include.name;
        }
    }
}

TEST(Layers, EveryFolderHasItsPlace) {
    for (const auto& entry : fs::directory_iterator{root / "include/hangtime"}) {
        const std::string name = entry.path().filename().string();
        EXPECT_TRUE(name == "hangtime.hpp" || name == "hangtime.h" || parts.contains(name) ||
                    std::count(core.begin(), core.end(), name) == 1)
            << name;
    }
}

TEST(Layers, TheProgramsUseOnlyPublicHeaders) {
    for (const char* program : {"src/cli", "src/tools", "demo"}) {
        for (const Include& include : includes_under(program)) {
            EXPECT_THAT(include.name.string(), testing::Not(testing::HasSubstr("detail/")))
                << include.file;
            if (include.angled) continue;
            EXPECT_TRUE(exists(include.file.parent_path() / include.name) ||
                        exists(root / program / include.name))
                << include.file << include.name;
            EXPECT_NE(*include.name.begin(), "..") << include.file;
        }
    }
}

// On Windows these go through a code page, unless the game has a manifest that says UTF-8.
TEST(Layers, NoLibraryAsksAPathForItsText) {
    for (const auto& entry : fs::recursive_directory_iterator{root / "src"}) {
        if (!entry.path().extension().string().ends_with("pp")) continue;
        std::ifstream file{entry.path()};
        for (std::string line; std::getline(file, line);) {
            for (const char* call : {".string()", ">string()", "generic_string()", "u8string"})
                EXPECT_EQ(line.find(call), std::string::npos) << entry.path() << " has " << line;
        }
    }
}

TEST(Layers, AFolderOfTheDemoUsesOnlyEarlierOnes) {
    const Names order{"examples", "sim",    "platform", "rooms",     "view", "sound",
                      "menus",    "panels", "lessons",  "workbench", "app",  "web"};
    for (const auto& entry : fs::directory_iterator{root / "demo"}) {
        if (!entry.is_directory() || entry.path().filename() == "examples") continue;
        const auto folder = std::find(order.begin(), order.end(), entry.path().filename());
        ASSERT_NE(folder, order.end()) << entry.path();
        for (const Include& include : includes_under(entry.path())) {
            if (include.angled) continue;
            EXPECT_THAT(Names(order.begin(), folder + 1), testing::Contains(include.folder()))
                << include.file;
        }
    }
}

TEST(Layers, TheDemosSimulationAndRoomsIncludeNoSdlOrImGui) {
    for (const char* folder : {"demo/sim", "demo/rooms"}) {
        for (const Include& include : includes_under(folder))
            EXPECT_THAT(include.name.string(),
                        testing::Not(testing::ContainsRegex("SDL|sdl|imgui")))
                << include.file;
    }
}

TEST(Layers, OneHeaderBringsAllOfTheCoreAndNothingElse) {
    const fs::path headers = root / "include";
    std::set<fs::path> listed;
    for (const Include& include : includes_under("include")) {
        if (include.file.filename() == "hangtime.hpp") listed.insert(headers / include.name);
    }
    std::set<fs::path> wanted;
    for (const std::string& folder : core) {
        for (const auto& entry : fs::recursive_directory_iterator{headers / "hangtime" / folder}) {
            if (entry.is_regular_file() && entry.path().parent_path().filename() != "detail")
                wanted.insert(entry.path());
        }
    }
    EXPECT_THAT(listed, testing::ContainerEq(wanted));
}

// The names are those of MinGW's <windows.h> and of the Windows SDK's that code in our style could
// meet. `(std::max)(a, b)` is safe, as the macro needs a bracket after its name.
TEST(Headers, UseNoNameThatWindowsHDefinesAsAMacro) {
    const std::set<std::string> names{"near",  "far",     "small",  "hyper", "interface", "pascal",
                                      "cdecl", "environ", "IN",     "OUT",   "OPTIONAL",  "CONST",
                                      "VOID",  "ERROR",   "DELETE", "NEAR",  "FAR"};
    for (const auto& entry : fs::recursive_directory_iterator{root / "include"}) {
        if (!entry.is_regular_file()) continue;
        std::ifstream file{entry.path()};
        for (std::string line; std::getline(file, line);) {
            std::string word;
            for (const char letter : line.substr(0, line.find("//")) + ' ') {
                if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
                    word += letter;
                    continue;
                }
                const bool called = letter == '(' && (word == "min" || word == "max");
                EXPECT_FALSE(called || names.contains(word)) << entry.path() << ": " << line;
                word.clear();
            }
        }
    }
}

}  // namespace
}  // namespace hangtime
