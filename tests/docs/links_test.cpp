#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "docs/pages.hpp"

namespace hangtime::test {
namespace {

const std::vector<std::string> source_folders{"assets", "demo", "include", "src", "tests"};

struct Link {
    std::filesystem::path file;
    std::string anchor;
};

/// Links and pictures, other than those on the web.
std::vector<Link> links_of(const Page& page) {
    std::vector<Link> links;
    const std::string& text = page.prose;
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at)) {
        at += 2;
        const std::string target = text.substr(at, text.find(')', at) - at);
        if (target.find("://") != std::string::npos) continue;
        const std::string file = target.substr(0, target.find('#'));
        links.push_back(
            {file.empty() ? page.path : (page.path.parent_path() / file).lexically_normal(),
             target.substr(file.size())});
    }
    return links;
}

/// As GitHub makes them: "## The file's `version`" is "#the-files-version".
std::set<std::string> anchors_of(const Page& page) {
    std::set<std::string> anchors;
    std::istringstream lines{page.prose};
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with('#')) continue;
        std::string anchor = "#";
        for (const char letter : line.substr(line.find(' ') + 1)) {
            const auto byte = static_cast<unsigned char>(letter);
            if (letter == ' ') anchor += '-';
            if (std::isalnum(byte) != 0 || letter == '-' || letter == '_')
                anchor += static_cast<char>(std::tolower(byte));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

std::set<std::filesystem::path> files_linked_from(const Page& page) {
    std::set<std::filesystem::path> files;
    for (const Link& link : links_of(page)) files.insert(link.file);
    return files;
}

TEST(Docs, EveryLinkLeadsToAFileAndItsHeading) {
    int anchors = 0;
    for (const Page& page : manual_pages()) {
        for (const Link& link : links_of(page)) {
            EXPECT_TRUE(exists(link.file)) << page.path << " links to " << link.file;
            if (link.anchor.empty()) continue;
            EXPECT_THAT(anchors_of(read_page(link.file)), testing::Contains(link.anchor))
                << page.path << " links to " << link.file;
            ++anchors;
        }
    }
    EXPECT_GT(anchors, 0);
}

/// What stands in backticks and is a C++ file or a path in a source folder. One with a
/// placeholder is left out.
std::vector<std::string> source_paths_of(const Page& page) {
    std::vector<std::string> paths;
    std::istringstream spans{page.prose};
    for (std::string text; std::getline(spans, text, '`');) {
        if (text.starts_with("#include ")) text.erase(0, text.find(' ') + 1);
        std::erase_if(text, [](char letter) { return letter == '<' || letter == '>'; });
        if (text.find_first_of(" \n*") != std::string::npos ||
            text.find("NAME") != std::string::npos)
            continue;
        const std::filesystem::path extension = std::filesystem::path{text}.extension();
        const bool in_folder =
            text.starts_with("hangtime/") ||
            std::any_of(source_folders.begin(), source_folders.end(),
                        [&](const std::string& folder) { return text.starts_with(folder + '/'); });
        if (text.ends_with('/')) text.pop_back();
        if (in_folder || extension == ".cpp" || extension == ".hpp") paths.push_back(text);
    }
    return paths;
}

TEST(Docs, EverySourcePathExists) {
    // A page may leave out the folders that its context gives, so each tail of a path counts.
    std::set<std::string> tails{source_folders.begin(), source_folders.end()};
    for (const std::string& folder : source_folders) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator{checkout / folder}) {
            const std::string path =
                '/' + entry.path().lexically_relative(checkout).generic_string();
            for (auto at = path.find('/'); at != std::string::npos; at = path.find('/', at + 1))
                tails.insert(path.substr(at + 1));
        }
    }
    int checked = 0;
    for (const Page& page : manual_pages()) {
        if (page.path.stem() == "changelog") continue;  // It names files that are gone.
        for (const std::string& path : source_paths_of(page)) {
            EXPECT_TRUE(tails.contains(path)) << page.path << " names " << path;
            ++checked;
        }
    }
    EXPECT_GT(checked, 50);
}

TEST(Docs, EveryPageIsInTheReadmesTable) {
    Page table = manual_pages().front();
    table.prose.erase(0, table.prose.find("\n## Manual\n"));
    const auto listed = files_linked_from(table);
    for (const Page& page : manual_pages())
        EXPECT_TRUE(page.path == table.path || listed.contains(page.path)) << page.path;
}

TEST(Docs, EveryPictureIsOnAPage) {
    std::set<std::filesystem::path> shown;
    for (const Page& page : manual_pages()) shown.merge(files_linked_from(page));
    for (const auto& entry : std::filesystem::directory_iterator{checkout / "docs/images"}) {
        const bool script = !entry.path().has_extension();
        EXPECT_TRUE(script || shown.contains(entry.path())) << entry.path();
    }
}

}  // namespace
}  // namespace hangtime::test
