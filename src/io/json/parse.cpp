#include "io/json/parse.hpp"

#include <algorithm>
#include <string>

namespace hangtime {
namespace {

int line_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

/// Where the nesting first goes too deep for code that recurses, or npos.
std::size_t find_too_deep(std::string_view text) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') quoted = !quoted;
        if (quoted && letter == '\\') ++i;
        if (quoted) continue;
        if ((letter == '[' || letter == '{') && ++depth > max_json_depth) return i;
        if (letter == ']' || letter == '}') --depth;
    }
    return std::string_view::npos;
}

/// The parser's words, without its prefix and without its quotation, which can be huge.
std::string cause_of(const nlohmann::json::exception& error) {
    std::string_view words = error.what();
    words = words.substr(0, words.find("; last read"));
    const std::size_t dash = words.find(" - ");
    words.remove_prefix(dash != std::string_view::npos ? dash + 3 : words.find("] ") + 2);
    return std::string{words.substr(0, 120)};
}

}  // namespace

Result<nlohmann::json> parse_json(std::string_view text, std::string_view file) {
    const auto problem = [&](const std::string& message, int line) {
        return Problem{message, std::string{file}, line};
    };
    if (const std::size_t offset = find_too_deep(text); offset != std::string_view::npos) {
        return problem("values nest deeper than the limit of " + std::to_string(max_json_depth),
                       line_at(text, offset));
    }
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        const bool cut_off = error.byte > text.size();
        return problem(cut_off ? "the JSON is cut off" : "the JSON is damaged: " + cause_of(error),
                       line_at(text, error.byte - 1));
    } catch (const nlohmann::json::exception& error) {
        return problem("the JSON is damaged: " + cause_of(error), 0);
    }
}

}  // namespace hangtime
