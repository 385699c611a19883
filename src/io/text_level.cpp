#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/level_file.hpp>

#include "io/lines.hpp"

namespace hangtime {

Result<Level> parse_text_level(std::string_view text, std::string_view file) try {
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return in_file(decoded.error(), file);

    // Blank lines around the level, and blanks after a row, are not part of it.
    std::string_view rest = trim_end(*decoded, " \t\n");
    std::vector<std::string_view> rows;
    int skipped = 0;
    const auto placed = [&](Problem problem) {
        if (problem.line > 0) problem.line += skipped;
        return in_file(std::move(problem), file);
    };
    while (!rest.empty()) {
        const std::string_view row = trim_end(take_until(rest, "\n"));
        if (rows.empty() && lower_case(row.substr(0, 7)) == "version") {
            const Result<> known = check_first_version(row.substr(7), "text level");
            if (!known) return placed({.message = known.error().message, .line = 1});
            ++skipped;
        } else if (rows.empty() && row.empty()) {
            ++skipped;
        } else if (rows.size() == TileMap::max_side) {
            return placed(
                {"the level has more rows than the limit of " + std::to_string(rows.size())});
        } else {
            rows.push_back(row);
        }
    }
    if (rows.empty()) return placed({"the level is empty; draw it in rows of # . / \\ = H ^ P G"});

    Result<Level> level = Level::from_rows(rows);
    if (!level) return placed(level.error());
    for (Problem& warning : level->warnings) warning = placed(warning);
    return level;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

}  // namespace hangtime
