#include "docs/pages.hpp"

#include <fstream>
#include <sstream>

namespace hangtime::test {

std::string contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path}.rdbuf();
    return text.str();
}

Page read_page(const std::filesystem::path& path) {
    const std::string marker = "<!-- from ";
    Page page{path, {}, {}};
    std::ifstream file{path};
    std::string previous;
    bool fenced = false;
    int number = 1;
    for (std::string line; std::getline(file, line); previous = line, ++number) {
        const std::size_t indent = line.find_first_not_of(" >");
        if (indent == std::string::npos || line.compare(indent, 3, "```") != 0) {
            (fenced ? page.blocks.back().text : page.prose) += line + '\n';
            continue;
        }
        fenced = !fenced;
        if (!fenced) continue;
        Block& block = page.blocks.emplace_back();
        block.kind = line.substr(indent + 3);
        block.line = number + 1;
        block.place = path.lexically_relative(checkout).string() + ':' + std::to_string(block.line);
        if (previous.starts_with(marker))
            std::istringstream{previous.substr(marker.size())} >> block.quoted_file;
    }
    return page;
}

const std::vector<Page>& manual_pages() {
    static const std::vector<Page> pages = [] {
        std::vector<Page> all{read_page(checkout / "README.md")};
        for (const auto& entry : std::filesystem::directory_iterator{checkout / "docs"}) {
            if (entry.path().extension() == ".md") all.push_back(read_page(entry.path()));
        }
        return all;
    }();
    return pages;
}

}  // namespace hangtime::test
