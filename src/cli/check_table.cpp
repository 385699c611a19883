#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

#include "check.hpp"
#include "outputs.hpp"

namespace hangtime::cli {
namespace {

using TableRow = std::array<std::string, 5>;

TableRow level_row(const CheckedLevel& level) {
    const LevelCheck& check = level.check;
    TableRow row{std::string{outcome_name(level)}, "-", "-", "-", "-"};
    if (!level.error) row[1] = std::to_string(check.search.states);
    if (!check.clear_rate) return row;
    row[2] = "no jumps";
    row[4] = percent_text(*check.clear_rate);
    if (const RouteJump* tightest = tightest_jump(check)) {
        row[2] = window_cell(*tightest);
        row[3] = unassisted_cell(*std::min_element(
            check.jumps.begin(), check.jumps.end(),
            [](const RouteJump& a, const RouteJump& b) { return a.unassisted < b.unassisted; }));
    }
    return row;
}

std::string jump_list(const LevelCheck& check) {
    constexpr const char* line = "  {:>6}  {:>14}  {:>14}  {:>9}  {:>10}\n";
    std::string text = fmt::format(line, "tick", "from", "to", "window", "no assists");
    for (const RouteJump& jump : check.jumps) {
        text += fmt::format(line, jump.tick, place_text(jump.from), place_text(jump.to),
                            window_cell(jump), unassisted_cell(jump));
    }
    return text;
}

std::string map_findings(const CheckedLevel& level) {
    const SearchResult& search = level.check.search;
    std::string text;
    for (const std::size_t index : search.missed_pickups) {
        const Pickup& pickup = level.level->pickups[index];
        text += fmt::format("  a pickup was not reached: {}at {}\n",
                            pickup.name.empty() ? "" : printable(pickup.name, 120) + ' ',
                            place_text(pickup.bounds.center()));
    }
    for (const Box& trap : search.traps) {
        text += fmt::format("  a trap, with no way out and no way to die: from {} to {}\n",
                            place_text(trap.min), place_text(trap.max));
    }
    return text.empty() ? "  no trap was found, and no pickup was missed\n" : text;
}

std::string level_notes(const CheckedLevel& level, const CheckCommandOptions& options) {
    if (level.error) return {};  // It went to standard error.
    std::string text;
    if (const std::string why = explain_outcome(level, options.search); !why.empty())
        text = fmt::format("  {}: {}\n", outcome_name(level), why);
    if (options.search.check.search.whole_map && level.check.search.exhausted)
        text += map_findings(level);
    if (options.jumps && !level.check.jumps.empty()) text += jump_list(level.check);
    return text.empty() ? text : fmt::format("\n{}\n{}", printable(level.title()), text);
}

std::string outcome_tally(const std::vector<CheckedLevel>& levels) {
    std::string text;
    for (const std::string_view name : {"beatable", "no_route", "undecided", "error"}) {
        const auto count = std::count_if(levels.begin(), levels.end(), [&](const auto& level) {
            return outcome_name(level) == name;
        });
        if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
    }
    return fmt::format("\n{} levels: {}\n", levels.size(), text);
}

}  // namespace

std::string check_table(const CheckRun& run) {
    // The name comes last, so that no length or script of it can push the columns about.
    const auto line = [](const TableRow& row, std::string_view title) {
        return fmt::format("{:<9} {:>9}  {:>9}  {:>10}  {:>10}  {}\n", row[0], row[1], row[2],
                           row[3], row[4], printable(title));
    };
    std::string text = line({"verdict", "states", "tightest", "no assists", "bot clears"}, "level");
    for (const CheckedLevel& level : run.levels) text += line(level_row(level), level.title());
    for (const CheckedLevel& level : run.levels) text += level_notes(level, run.options);
    if (run.levels.size() > 1) text += outcome_tally(run.levels);
    return text;
}

}  // namespace hangtime::cli
