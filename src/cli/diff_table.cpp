#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

#include "diff.hpp"
#include "outputs.hpp"

namespace hangtime::cli {
namespace {

std::string figure_text(std::optional<double> value) {
    return value ? format_number(std::round(*value * 1e4) / 1e4) : "-";
}

std::string change_text(const FigureChange& figure) {
    if (!figure.before) return "new";
    if (!figure.after) return "gone";
    if (*figure.before == 0) return "from 0";
    return fmt::format("{:+.1f}%", 100 * (*figure.after / *figure.before - 1));
}

/// The first and the last column stand to the left, and the rest to the right.
std::string aligned(std::vector<std::string> headings, TextRows rows) {
    std::vector<std::size_t> widths(headings.size() - 1);
    rows.insert(rows.begin(), std::move(headings));
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const auto& row : rows) {
        text += fmt::format("{:<{}}", row[0], widths[0]);
        for (std::size_t i = 1; i < widths.size(); ++i)
            text += fmt::format("  {:>{}}", row[i], widths[i]);
        text += row.back().empty() ? "\n" : "  " + printable(row.back()) + '\n';
    }
    return text;
}

std::string change_notes(const ComparedLevel& level, const SearchSetup& setup) {
    if (level.has_error()) return {};  // It went to standard error.
    const std::string why = level.explain(setup);
    std::string text = why.empty() ? why : fmt::format("  {}: {}\n", level.outcome_name(), why);
    for (const auto& [before, after] : level.diff.shrunk) {
        text += fmt::format("  the window of the jump at {} shrank from {} to {}\n",
                            place_text(after.from), window_cell(before), window_cell(after));
    }
    return text.empty() ? text : fmt::format("\n{}\n{}", printable(level.after.title()), text);
}

}  // namespace

TextRows key_rows(const DiffRun& run) {
    TextRows rows;
    for (const KeyChange& key : run.keys)
        rows.push_back({key.key, key.before, key.after, std::string{unit_name(key.unit)}});
    return rows;
}

TextRows figure_rows(const DiffRun& run) {
    TextRows rows;
    for (const FigureChange& figure : run.figures) {
        rows.push_back({figure.key, figure_text(figure.before), figure_text(figure.after),
                        change_text(figure), std::string{unit_name(figure.unit)}});
    }
    return rows;
}

std::string diff_headline(const DiffRun& run) {
    if (run.levels.empty()) return "No levels were checked";
    const auto count = [&](std::string_view name) {
        return std::count_if(run.levels.begin(), run.levels.end(),
                             [&](const auto& level) { return level.outcome_name() == name; });
    };
    std::string text = fmt::format("{} of {} level{} broke", count("broken"), run.levels.size(),
                                   run.levels.size() == 1 ? "" : "s");
    for (const auto& [name, words] : {std::pair{"now_beatable", "now beatable"},
                                      {"undecided", "undecided"},
                                      {"error", "not checked"}}) {
        if (count(name) > 0) text += fmt::format(", {} {}", count(name), words);
    }
    return text;
}

std::string diff_table(const DiffRun& run) {
    std::string text =
        run.keys.empty() ? "No key changed.\n" : aligned({"key", "old", "new", ""}, key_rows(run));
    text += '\n';
    text += run.figures.empty() ? "No figure of the move sheet changed.\n"
                                : aligned({"figure", "old", "new", "change", ""}, figure_rows(run));
    if (run.levels.empty()) return text;

    TextRows rows;
    for (const ComparedLevel& level : run.levels) {
        rows.push_back({std::string{level.outcome_name()}, std::string{outcome_name(level.before)},
                        std::string{outcome_name(level.after)}, level.after.title()});
    }
    text += '\n' + aligned({"change", "old", "new", "level"}, std::move(rows));
    for (const ComparedLevel& level : run.levels) text += change_notes(level, run.options.search);
    return text + '\n' + diff_headline(run) + '\n';
}

}  // namespace hangtime::cli
