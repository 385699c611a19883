// `hangtime diff`: its table and its JSON.
#include <algorithm>
#include <array>
#include <cmath>
#include <new>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>

#include "level_checks.hpp"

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

/// The first and last columns are aligned left, and the rest right.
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
    if (level.has_error()) return {};  // Already printed, to standard error.
    std::string text = terminal_note(level.outcome_name(), level.explain(setup));
    for (const std::string& line : level.gate_lines(setup)) text += "  " + line + '\n';
    for (const auto& [before, after] : level.diff.shrunk) {
        text += fmt::format("  the window of the jump at {} shrank from {} to {}\n",
                            level.after.place_text(after.from), window_cell(before),
                            window_cell(after));
    }
    return text.empty() ? text : fmt::format("\n{}\n{}", printable(level.after.title()), text);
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

/// Counted from the room in which it begins.
RouteBreak break_in_its_room(const ComparedLevel& level) {
    RouteBreak place = *level.diff.breaks_at;
    const Vec2 origin = level.after.origin_at(place.from);
    place.from -= origin;
    place.to -= origin;
    return place;
}

using nlohmann::ordered_json;

ordered_json number_or_null(std::optional<double> value) {
    return value ? ordered_json(*value) : ordered_json{};
}

ordered_json break_json(const ComparedLevel& level) {
    if (!level.diff.breaks_at) return nullptr;
    const RouteBreak place = break_in_its_room(level);
    return level.after.with_room(
        level.diff.breaks_at->from,
        {{"kind", std::array{"jump", "fall", "walk"}[static_cast<std::size_t>(place.kind)]},
         {"from", {place.from.x, place.from.y}},
         {"to", {place.to.x, place.to.y}}});
}

ordered_json gate_changes_json(const ComparedLevel& level) {
    if (!level.gates) return nullptr;
    using Kind = GateChange::Kind;
    ordered_json changes = ordered_json::array();
    for (const auto& [kind, gate, old_needs] : *level.gates) {
        ordered_json& json = changes.emplace_back(gate_json(level.after, gate));
        json["change"] = std::array{"opened", "closed", "needs"}[static_cast<std::size_t>(kind)];
        json["old"] = kind == Kind::opened ? ordered_json{} : ordered_json(old_needs);
        json["new"] = kind == Kind::closed ? ordered_json{} : ordered_json(gate.needs);
    }
    return changes;
}

ordered_json compared_json(const ComparedLevel& level, const SearchSetup& setup) {
    ordered_json json{{"file", level.after.file},
                      {"level", level.after.name},
                      {"change", level.outcome_name()},
                      {"message", level.explain(setup)}};
    if (level.has_error()) return json;
    json["old"] = outcome_name(level.before);
    json["new"] = outcome_name(level.after);
    json["breaks_at"] = break_json(level);
    json["gates"] = gate_changes_json(level);
    json["shrunk"] = ordered_json::array();
    for (const auto& [before, after] : level.diff.shrunk) {
        const Vec2 origin = level.after.origin_at(after.from);
        json["shrunk"].push_back(level.after.with_room(
            after.from, {{"from", {after.from.x - origin.x, after.from.y - origin.y}},
                         {"to", {after.to.x - origin.x, after.to.y - origin.y}},
                         {"old", before.window},
                         {"new", after.window}}));
    }
    return json;
}

std::string diff_json(const DiffRun& run) {
    ordered_json json{{"version", 1},
                      {"rate", run.options.setup.tick_rate},
                      {"old", run.options.old_file},
                      {"new", run.options.new_file},
                      {"keys", ordered_json::object()},
                      {"figures", ordered_json::object()},
                      {"levels", ordered_json::array()},
                      {"errors", ordered_json::array()}};
    for (const KeyChange& key : run.keys)
        json["keys"][key.key] = {{"old", key.before}, {"new", key.after}};
    for (const FigureChange& figure : run.figures) {
        json["figures"][figure.key] = {{"old", number_or_null(figure.before)},
                                       {"new", number_or_null(figure.after)},
                                       {"unit", unit_name(figure.unit)}};
    }
    for (const ComparedLevel& level : run.levels) {
        json[level.has_error() ? "errors" : "levels"].push_back(
            compared_json(level, run.options.search));
    }
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

Result<Rules> read_side(Setup setup, const std::string& file, OutputFiles& outputs) {
    if (file.empty()) return Problem{"a tuning file's name is empty; give OLD.toml and NEW.toml"};
    setup.tuning.file = to_path(file);
    const Result<Tuning> tuning = read_tuning(setup, outputs, MisspeltKey::refuse);
    if (!tuning) return tuning.error();
    return Rules::from(*tuning, setup.tick_rate);
}

Result<std::vector<ComparedLevel>> compare_levels(const DiffOptions& options, const Rules& was,
                                                  const Rules& now, OutputFiles& outputs) {
    const ToolOptions& tool = *options.setup.tool;
    const Result<std::vector<LoadedLevel>> levels =
        load_levels(tool, options.levels, options.search, outputs);
    if (!levels) return levels.error();
    if (const Result<> free = claim_reports(outputs, options.junit, options.report); !free)
        return free.error();
    SearchSetup search = options.search;
    search.gates = true;
    auto before = check_levels(tool, *levels, was.tuning(), was.tick_rate(), search);
    if (!before) return before.error();
    search.check.search.whole_map = !options.report.empty();
    auto after = check_levels(tool, *levels, now.tuning(), now.tick_rate(), search);
    if (!after) return after.error();

    std::vector<ComparedLevel> compared;
    for (std::size_t i = 0; i < levels->size(); ++i) {
        ComparedLevel level{std::move((*before)[i]), std::move((*after)[i])};
        if (level.before.game && level.after.game) {
            try {
                level.diff = compare_checks(*level.before.game, level.before.check,
                                            *level.after.game, level.after.check);
                if (level.before.progress.gates_known && level.after.progress.gates_known)
                    level.gates = compare_gates(level.before.progress, level.after.progress);
            } catch (const std::bad_alloc&) {
                fail_level(level.after, "out of memory while comparing its routes");
            }
        }
        compared.push_back(std::move(level));
    }
    return compared;
}

Exit worst_change(const std::vector<ComparedLevel>& levels) {
    std::vector<Exit> outcomes;
    outcomes.reserve(levels.size());
    for (const ComparedLevel& level : levels) outcomes.push_back(level.outcome());
    return worst_of(outcomes);
}

}  // namespace

TextRows key_rows(const DiffRun& run) {
    TextRows rows;
    const auto shortened = [](const std::string& text) {
        const Result<double> number = parse_number(text);
        return number && text.size() > 10 ? fmt::format("{:.6g}", *number) : text;
    };
    for (const KeyChange& key : run.keys) {
        const bool apart = shortened(key.before) != shortened(key.after);
        rows.push_back({key.key, apart ? shortened(key.before) : key.before,
                        apart ? shortened(key.after) : key.after,
                        std::string{unit_name(key.unit)}});
    }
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

Exit ComparedLevel::outcome() const {
    if (has_error()) return Exit::bad_input;
    if (diff.change == LevelChange::broken) return Exit::check_failed;
    return diff.change == LevelChange::undecided ? Exit::undecided : Exit::fine;
}

std::string_view ComparedLevel::outcome_name() const {
    return has_error() ? "error" : change_name(diff.change);
}

std::string ComparedLevel::explain(const SearchSetup& setup) const {
    if (has_error()) return explain_outcome(before.error ? before : after, setup);
    if (diff.breaks_at) {
        const std::string_view room = after.room_name(diff.breaks_at->from);
        return fmt::format("the old route breaks at {}{}{}; {}",
                           to_string(break_in_its_room(*this)), room.empty() ? "" : " in ",
                           printable(room, 120), explain_outcome(after, setup));
    }
    const bool old_side = before.check.search.verdict == RouteVerdict::undecided;
    const std::string why = explain_outcome(old_side ? before : after, setup);
    return why.empty() ? why : fmt::format("with the {} tuning, {}", old_side ? "old" : "new", why);
}

std::vector<std::string> ComparedLevel::gate_lines(const SearchSetup& setup) const {
    std::vector<std::string> lines;
    if (gates) {
        for (const GateChange& change : *gates) lines.push_back(gate_change_text(after, change));
    } else if (after.asks_gates && !has_error() && diff.change != LevelChange::undecided) {
        const bool old_side = !before.progress.gates_known;
        lines.push_back(fmt::format("with the {} tuning, {}", old_side ? "old" : "new",
                                    explain_unknown_gates(old_side ? before : after, setup)));
    }
    return lines;
}

Result<Exit> run_diff(const DiffOptions& options) {
    OutputFiles outputs;
    const Result<Rules> was = read_side(options.setup, options.old_file, outputs);
    if (!was) return was.error();
    const Result<Rules> now = read_side(options.setup, options.new_file, outputs);
    if (!now) return now.error();
    Result<std::vector<ComparedLevel>> levels = compare_levels(options, *was, *now, outputs);
    if (!levels) return levels.error();

    const DiffRun run{options, changed_keys(was->tuning(), now->tuning()),
                      changed_figures(measure(*was), measure(*now)), std::move(*levels)};
    bool saved =
        save_output(outputs, options.junit, OutputKind::junit, [&] { return diff_junit(run); });
    saved &=
        save_output(outputs, options.report, OutputKind::html, [&] { return diff_report(run); });
    fmt::print("{}", options.json ? diff_json(run) : diff_table(run));
    return saved ? worst_change(run.levels) : Exit::bad_input;
}

}  // namespace hangtime::cli
