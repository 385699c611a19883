// `hangtime check`: its table, its JSON and its witness files.
#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>
#include <hangtime/io/script_file.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

using TableRow = std::array<std::string, 6>;

/// "jump 3 at 12.5, 4.0", or "dash at 12.5, 4.0".
std::string hardest_cell(const CheckedLevel& level, const RouteJump& hardest) {
    std::string name{button_name(hardest.button)};
    const std::vector<RouteJump>& jumps = level.check.jumps;
    for (std::size_t i = 0; i < jumps.size(); ++i) {
        if (jumps[i].tick == hardest.tick) name += fmt::format(" {}", i + 1);
    }
    return fmt::format("{} at {}", name, level.place_text(hardest.from));
}

TableRow level_row(const CheckedLevel& level) {
    const LevelCheck& check = level.check;
    TableRow row{std::string{outcome_name(level)}, "-", "-", "-", "-", "-"};
    if (!level.error) row[1] = std::to_string(check.search.states);
    if (!check.clear_rate) return row;
    row[2] = "no jumps";
    row[4] = percent_text(*check.clear_rate);
    if (const RouteJump* tightest = tightest_jump(check)) {
        row[2] = window_cell(*tightest);
        const RouteJump* least = tightest;
        for (const RouteJump& jump : check.jumps) {
            if (jump.unassisted < least->unassisted) least = &jump;
        }
        row[3] = unassisted_cell(*least);
        row[5] = hardest_cell(level, *tightest);
    }
    return row;
}

std::string jump_list(const CheckedLevel& level) {
    constexpr const char* line = "  {:>6}  {:>14}  {:>14}  {:>9}  {:>10}\n";
    std::string text = fmt::format(line, "tick", "from", "to", "window", "no assists");
    for (const RouteJump& jump : level.check.jumps) {
        text += fmt::format(line, jump.tick, level.place_text(jump.from), level.place_text(jump.to),
                            window_cell(jump), unassisted_cell(jump));
    }
    return text;
}

std::string map_findings(const CheckedLevel& level) {
    const SearchResult& search = level.check.search;
    std::string text;
    for (const std::size_t index : search.missed_pickups) {
        const Pickup pickup = level.layout->pickup(index);
        text += fmt::format("  a pickup was not reached: {}at {}\n",
                            pickup.name.empty() ? "" : printable(pickup.name, 120) + ' ',
                            level.place_text(pickup.bounds.center()));
    }
    for (const Box& trap : search.traps) {
        text += fmt::format("  a trap, with no way out and no way to die: from {} to {}\n",
                            level.place_text(trap.min), level.place_text(trap.max));
    }
    return text.empty() ? "  no trap was found, and no pickup was missed\n" : text;
}

std::string level_notes(const CheckedLevel& level, const CheckCommandOptions& options) {
    if (level.error) return {};  // Already printed, to standard error.
    std::string text;
    if (const std::string why = explain_outcome(level, options.search); !why.empty())
        text = fmt::format("  {}: {}\n", outcome_name(level), why);
    if (options.search.check.search.whole_map && level.check.search.exhausted)
        text += map_findings(level);
    if (options.jumps && !level.check.jumps.empty()) text += jump_list(level);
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

std::string check_table(const CheckRun& run) {
    const TableRow heading{"verdict", "states", "tightest", "no assists", "bot clears", "hardest"};
    std::size_t width = heading[5].size();
    for (const CheckedLevel& level : run.levels)
        width = std::max(width, level_row(level)[5].size());
    // The name comes last, so that no length or script of it can misalign the columns.
    const auto line = [&](const TableRow& row, std::string_view title) {
        return fmt::format("{:<9} {:>9}  {:>9}  {:>10}  {:>10}  {:<{}}  {}\n", row[0], row[1],
                           row[2], row[3], row[4], row[5], width, printable(title));
    };
    std::string text = line(heading, "level");
    for (const CheckedLevel& level : run.levels) text += line(level_row(level), level.title());
    for (const CheckedLevel& level : run.levels) text += level_notes(level, run.options);
    if (run.levels.size() > 1) text += outcome_tally(run.levels);
    return text;
}

using nlohmann::ordered_json;

ordered_json xy_json(Vec2 point) {
    return ordered_json::array({point.x, point.y});
}

ordered_json rating_json(const CheckedLevel& level) {
    const LevelCheck& check = level.check;
    if (!check.clear_rate) return nullptr;
    const auto jump_json = [&](const RouteJump& jump) {
        const Vec2 origin = level.origin_at(jump.from);
        return level.with_room(jump.from, {{"tick", jump.tick},
                                           {"from", xy_json(jump.from - origin)},
                                           {"to", xy_json(jump.to - origin)},
                                           {"window", jump.window},
                                           {"unassisted", jump.unassisted},
                                           {"open_ended", jump.open_ended}});
    };
    ordered_json jumps = ordered_json::array();
    for (const RouteJump& jump : check.jumps) jumps.push_back(jump_json(jump));
    ordered_json hardest;
    if (check.hardest) {
        hardest = jump_json(*check.hardest);
        hardest["button"] = button_name(check.hardest->button);
    }
    return {{"clear_rate", *check.clear_rate},
            {"jumps", std::move(jumps)},
            {"hardest", std::move(hardest)}};
}

ordered_json map_json(const CheckedLevel& level) {
    const auto box_json = [&](const Box& box) {
        const Vec2 corner = box.min - level.origin_at(box.center());
        return level.with_room(box.center(),
                               {{"position", xy_json(corner)}, {"size", xy_json(box.size())}});
    };
    ordered_json pickups = ordered_json::array();
    ordered_json traps = ordered_json::array();
    for (const std::size_t index : level.check.search.missed_pickups) {
        const Pickup pickup = level.layout->pickup(index);
        ordered_json missed{{"name", pickup.name}};
        missed.update(box_json(pickup.bounds));
        pickups.push_back(std::move(missed));
    }
    for (const Box& trap : level.check.search.traps) traps.push_back(box_json(trap));
    return {{"missed_pickups", std::move(pickups)}, {"traps", std::move(traps)}};
}

ordered_json checked_json(const CheckedLevel& level, const std::string& witness,
                          const SearchSetup& setup) {
    ordered_json json{{"file", level.file},
                      {"level", level.name},
                      {"verdict", outcome_name(level)},
                      {"message", explain_outcome(level, setup)}};
    if (level.error) return json;
    const SearchResult& search = level.check.search;
    const SearchResolution& resolution = search.resolution;
    constexpr std::array limits{"none", "states", "memory", "time"};
    json["states"] = search.states;
    json["stopped_by"] = limits[static_cast<std::size_t>(search.stopped_by)];
    json["resolution"] = {{"ground_cell", resolution.ground_cell},
                          {"air_cell", xy_json(resolution.air_cell)},
                          {"speed_bin", xy_json(resolution.speed_bin)},
                          {"ground_hold", resolution.ground_hold},
                          {"air_hold", resolution.air_hold}};
    json["witness"] = witness.empty() ? ordered_json{} : ordered_json(witness);
    json["rating"] = rating_json(level);
    const bool mapped = setup.check.search.whole_map && search.exhausted;
    json["map"] = mapped ? map_json(level) : ordered_json{};
    return json;
}

std::string check_json(const CheckRun& run) {
    const Bot& bot = run.options.search.check.bot;
    ordered_json json{
        {"version", 1},
        {"rate", run.options.setup.tick_rate},
        {"bot", {{"error", bot.timing_error}, {"attempts", bot.attempts}, {"seed", bot.seed}}},
        {"levels", ordered_json::array()},
        {"errors", ordered_json::array()}};
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const CheckedLevel& level = run.levels[i];
        json[level.error ? "errors" : "levels"].push_back(
            checked_json(level, run.witnesses[i], run.options.search));
    }
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

std::string witness_stem(const LoadedLevel& level) {
    std::string stem = std::filesystem::path{level.file}.stem().string();
    if (!level.one_of_many) return stem;
    // A name comes from the file, and must not lead out of the folder.
    std::string name = level.name;
    const auto unsafe = [](unsigned char c) {
        return c < ' ' || std::string_view{"/\\:*?\"<>|"}.find(char(c)) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), unsafe, '.');
    return stem + '.' + name;
}

/// A name for each level, whatever its verdict, so that one level's result renames no other's
/// file. They differ by more than letter case, which some disks ignore.
std::vector<std::string> witness_stems(const std::vector<LoadedLevel>& levels) {
    std::vector<std::string> stems;
    std::set<std::string> taken;
    for (const LoadedLevel& level : levels) {
        stems.push_back(witness_stem(level));
        taken.insert(lower_case(stems.back()));
    }
    std::set<std::string> seen;
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const std::string wanted = stems[i];
        if (seen.insert(lower_case(wanted)).second) continue;
        for (int number = 2; !taken.insert(lower_case(stems[i])).second; ++number)
            stems[i] = fmt::format("{}-{}", wanted, number);
        warn({{fmt::format("{}.input is another level's witness, so this one's is {}.input", wanted,
                           stems[i]),
               levels[i].title()}});
    }
    return stems;
}

/// For each level, the file in `folder` that its witness would go to. All are empty with no folder.
Result<std::vector<std::string>> claim_witnesses(OutputFiles& outputs, const std::string& folder,
                                                 const std::vector<LoadedLevel>& levels) {
    std::vector<std::string> files(levels.size());
    if (folder.empty()) return files;
    const std::vector<std::string> stems = witness_stems(levels);
    Result<> outcome;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (levels[i].error) continue;
        files[i] = (std::filesystem::path{folder} / (stems[i] + ".input")).string();
        const Result<> claimed = claim_output(outputs, "--witness", files[i], OutputKind::script);
        if (claimed) continue;
        // Report every conflicting file, not only the first.
        if (!outcome) print_error(outcome.error());
        outcome = claimed;
    }
    if (!outcome) return outcome.error();
    return files;
}

/// Writes every one that it can, and clears the rest of `run.witnesses`. False if an error was
/// printed.
bool write_witnesses(const OutputFiles& outputs, CheckRun& run) {
    const std::string& folder = run.options.witness;
    if (folder.empty()) return true;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) print_error({"cannot make the folder: " + error.message(), folder});
    bool saved = !error;
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const SearchResult& search = run.levels[i].check.search;
        std::string& file = run.witnesses[i];
        if (error || search.verdict != RouteVerdict::beatable) file.clear();
        if (save_output(outputs, file, OutputKind::script,
                        [&] { return format_script(search.witness); }))
            continue;
        file.clear();
        saved = false;
    }
    return saved;
}

Exit worst_outcome(const std::vector<CheckedLevel>& levels) {
    const auto any = [&](RouteVerdict verdict) {
        return std::any_of(levels.begin(), levels.end(), [&](const CheckedLevel& level) {
            return level.check.search.verdict == verdict;
        });
    };
    for (const CheckedLevel& level : levels) {
        if (level.error) return Exit::bad_input;
    }
    if (any(RouteVerdict::no_route)) return Exit::check_failed;
    return any(RouteVerdict::undecided) ? Exit::undecided : Exit::fine;
}

}  // namespace

Result<Exit> run_check(CheckCommandOptions options) {
    if (!options.report.empty()) options.search.check.search.whole_map = true;
    OutputFiles outputs;
    const Result<Tuning> tuning = read_tuning(options.setup, outputs, MisspeltKey::refuse);
    if (!tuning) return tuning.error();
    const Result<std::vector<LoadedLevel>> levels =
        load_levels(*options.setup.tool, options.levels, options.search, outputs);
    if (!levels) return levels.error();
    if (const Result<> free = claim_reports(outputs, options.junit, options.report); !free)
        return free.error();
    Result<std::vector<std::string>> witnesses = claim_witnesses(outputs, options.witness, *levels);
    if (!witnesses) return witnesses.error();
    Result<std::vector<CheckedLevel>> checked = check_levels(
        *options.setup.tool, *levels, *tuning, options.setup.tick_rate, options.search);
    if (!checked) return checked.error();

    // The results are printed even if a file cannot be written.
    CheckRun run{options, std::move(*checked), std::move(*witnesses)};
    bool saved = write_witnesses(outputs, run);
    saved &=
        save_output(outputs, options.junit, OutputKind::junit, [&] { return check_junit(run); });
    saved &=
        save_output(outputs, options.report, OutputKind::html, [&] { return check_report(run); });
    fmt::print("{}", options.json ? check_json(run) : check_table(run));
    return saved ? worst_outcome(run.levels) : Exit::bad_input;
}

}  // namespace hangtime::cli
