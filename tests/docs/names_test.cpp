#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

#include <gtest/gtest.h>

#include "docs/pages.hpp"

namespace hangtime::test {
namespace {

std::vector<std::string> words_of(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; },
        ' ');
    std::vector<std::string> words;
    std::istringstream stream{text};
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

/// The type or exported function that an unindented line declares; empty if it declares neither.
std::string declared_name(const std::string& line) {
    const std::vector<std::string> words = words_of(line.substr(0, line.find_first_of("({:=")));
    if (line.starts_with("HANGTIME_API")) {
        const std::size_t bracket = line.find('(');
        return bracket == std::string::npos ? "" : words_of(line.substr(0, bracket)).back();
    }
    const bool is_type = line.starts_with("struct ") || line.starts_with("class ") ||
                         line.starts_with("enum ") || line.starts_with("using ");
    if (!is_type || (line.ends_with(';') && !line.starts_with("using ") && !line.ends_with("};")))
        return "";
    return words.back() == "final" ? words[words.size() - 2] : words.back();
}

bool is_detail(const std::string& line) {
    return line.find("detail") != std::string::npos;
}

TEST(Manual, NamesEveryPublicTypeAndFunction) {
    std::set<std::string> known;
    for (const Page& page : manual_pages()) {
        if (page.path.stem() == "changelog") continue;
        for (const std::string& word : words_of(contents(page.path))) known.insert(word);
    }
    int checked = 0;
    const auto headers = std::filesystem::path{HANGTIME_SOURCE_DIR} / "include";
    for (const auto& entry : std::filesystem::recursive_directory_iterator{headers}) {
        if (!entry.is_regular_file()) continue;
        std::istringstream header{contents(entry.path())};
        bool in_detail = false;
        for (std::string line; std::getline(header, line);) {
            if (line.starts_with("namespace ") && is_detail(line)) in_detail = true;
            if (line.starts_with("}  // namespace") && is_detail(line)) in_detail = false;
            const std::string name = in_detail ? "" : declared_name(line);
            if (name.empty() || name == "operator") continue;
            ++checked;
            EXPECT_TRUE(known.contains(name)) << entry.path() << ": " << name;
        }
    }
    EXPECT_GT(checked, 300);
}

}  // namespace
}  // namespace hangtime::test
