// `hangtime check`: its table and its JSON.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/base/text.hpp>

#include "level_checks.hpp"
#include "witness_folder.hpp"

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
    if (!text.empty()) return text;
    return level.is_world() ? "  no pickup was missed\n"
                            : "  no trap was found, and no pickup was missed\n";
}

std::string gate_findings(const CheckedLevel& level, const SearchSetup& setup) {
    if (!level.progress.gates_known) {
        const std::string why = explain_unknown_gates(level, setup);
        return why.empty() ? why : "  " + why + '\n';
    }
    std::string text;
    for (const ProgressGate& gate : level.progress.gates) {
        if (!gate.needs.empty())
            text += fmt::format("  {} needs {}\n", gate_text(level, gate), names_text(gate.needs));
    }
    return text;
}

std::string level_notes(const CheckedLevel& level, const CheckCommandOptions& options) {
    if (level.error) return {};  // Already printed, to standard error.
    std::string text = terminal_note(outcome_name(level), explain_outcome(level, options.search));
    if (options.search.check.search.whole_map && level.check.search.exhausted)
        text += map_findings(level);
    text += gate_findings(level, options.search);
    for (const Answer& answer : answers_of(level, options.search)) {
        for (const std::string& line : answer.lines) text += "  " + line + '\n';
    }
    if (options.jumps && !level.check.jumps.empty()) text += jump_list(level);
    return text.empty() ? text : fmt::format("\n{}\n{}", printable(level.title()), text);
}

std::string outcome_tally(const CheckRun& run) {
    std::string text;
    for (const std::string_view name : {"beatable", "no_route", "undecided", "error"}) {
        const auto count =
            std::count_if(run.levels.begin(), run.levels.end(),
                          [&](const auto& level) { return outcome_name(level) == name; });
        if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name);
    }
    return fmt::format("\n{} levels: {}{}\n", run.levels.size(), text, answer_tally(run));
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
    if (run.levels.size() > 1) text += outcome_tally(run);
    return text + requirements_table(run.requirements);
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
    for (const SoftLock& lock : level.progress.soft_locks) {
        // A world is not searched for traps apart from these.
        if (level.is_world()) traps.push_back(box_json(Box::standing_at(lock.position, {1, 1})));
    }
    return {{"missed_pickups", std::move(pickups)}, {"traps", std::move(traps)}};
}

ordered_json file_json(const std::string& file) {
    return file.empty() ? ordered_json{} : ordered_json(file);
}

ordered_json file_json(const std::vector<std::string>& files, std::size_t index) {
    return file_json(index < files.size() ? files[index] : "");
}

ordered_json near_miss_json(const CheckedLevel& level) {
    const SearchResult& search = level.check.search;
    if (search.verdict != RouteVerdict::no_route || !search.near_miss) return nullptr;
    const auto place_json = [&](Vec2 place) {
        return level.with_room(place, {{"position", xy_json(place - level.origin_at(place))}});
    };
    return {{"stuck", place_json(search.near_miss->stuck)},
            {"nearest", place_json(search.near_miss->nearest)},
            {"distance", search.near_miss->distance}};
}

ordered_json soft_locks_json(const CheckedLevel& level) {
    if (!level.asks_soft_locks) return nullptr;
    ordered_json locks = ordered_json::array();
    for (const SoftLock& lock : level.progress.soft_locks) {
        const WorldLayout::Room& room = level.layout->rooms()[lock.room];
        locks.push_back({{"room", level.name_of_room(lock.room)},
                         {"position", xy_json(lock.position - room.origin())},
                         {"witness", file_json(level.witnesses.soft_locks, locks.size())}});
    }
    return locks;
}

/// Adds `skips` and `needs`.
void add_needs_json(const CheckedLevel& level, ordered_json& json) {
    json["skips"] = json["needs"] =
        level.progress.needs.empty() ? ordered_json{} : ordered_json::array();
    for (std::size_t i = 0; i < level.progress.needs.size(); ++i) {
        const NeedCheck& need = level.progress.needs[i];
        json["needs"].push_back({{"name", need.name}, {"without", verdict_name(need.without)}});
        if (need.without != RouteVerdict::beatable) continue;
        json["skips"].push_back(
            {{"name", need.name}, {"witness", file_json(level.witnesses.needs, i)}});
    }
}

/// Adds `order` and `gates`.
void add_gates_json(const CheckedLevel& level, ordered_json& json) {
    json["order"] = json["gates"] =
        level.progress.gates_known ? ordered_json::array() : ordered_json{};
    if (!level.progress.gates_known) return;
    for (const UnlockStep& step : level.progress.order) {
        ordered_json rooms = ordered_json::array();
        for (const std::size_t room : step.rooms) rooms.push_back(level.name_of_room(room));
        json["order"].push_back({{"gains", step.gains}, {"rooms", rooms}, {"goal", step.goal}});
    }
    for (const ProgressGate& gate : level.progress.gates)
        json["gates"].emplace_back(gate_json(level, gate))["needs"] = gate.needs;
}

ordered_json checked_json(const CheckedLevel& level, const SearchSetup& setup) {
    ordered_json json{{"file", level.file},
                      {"level", level.name},
                      {"verdict", outcome_name(level)},
                      {"message", explain_outcome(level, setup)}};
    if (level.error) return json;
    const SearchResult& search = level.check.search;
    const SearchResolution& resolution = search.resolution;
    constexpr std::array limits{"none", "states", "memory", "time"};
    json["states"] = search.states;
    json["stopped_by"] = limits[static_cast<std::size_t>(
        search.stopped_by != SearchLimit::none ? search.stopped_by : level.progress.stopped_by)];
    json["resolution"] = {{"ground_cell", resolution.ground_cell},
                          {"air_cell", xy_json(resolution.air_cell)},
                          {"speed_bin", xy_json(resolution.speed_bin)},
                          {"ground_hold", resolution.ground_hold},
                          {"air_hold", resolution.air_hold}};
    json["witness"] = file_json(level.witnesses.route);
    json["near_miss"] = near_miss_json(level);
    json["rating"] = rating_json(level);
    const bool mapped = setup.check.search.whole_map && search.exhausted;
    json["map"] = mapped ? map_json(level) : ordered_json{};
    json["soft_locks"] = soft_locks_json(level);
    json["soft_locks_known"] = level.progress.soft_locks_known;
    add_needs_json(level, json);
    add_gates_json(level, json);
    return json;
}

std::string check_json(const CheckRun& run) {
    const Bot& bot = run.options.search.check.bot;
    ordered_json json{
        {"version", 1},
        {"rate", run.options.setup.tick_rate},
        {"bot", {{"error", bot.timing_error}, {"attempts", bot.attempts}, {"seed", bot.seed}}},
        {"levels", ordered_json::array()},
        {"errors", ordered_json::array()},
        {"requirements", requirements_json(run.requirements)}};
    for (const CheckedLevel& level : run.levels)
        json[level.error ? "errors" : "levels"].push_back(checked_json(level, run.options.search));
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

Exit worst_outcome(const CheckRun& run) {
    std::vector<Exit> outcomes{requirements_outcome(run.requirements)};
    for (const CheckedLevel& level : run.levels) {
        outcomes.push_back(route_outcome(level));
        for (const Answer& answer : answers_of(level, run.options.search)) {
            if (answer.required) outcomes.push_back(answer.outcome);
        }
    }
    return worst_of(outcomes);
}

}  // namespace

std::string answer_tally(const CheckRun& run) {
    std::map<std::string_view, std::size_t> levels_with;
    for (const CheckedLevel& level : run.levels) {
        std::set<std::string_view> types;
        for (const Answer& answer : answers_of(level, run.options.search))
            types.insert(answer.type);
        for (const std::string_view type : types) ++levels_with[type];
    }
    std::string text;
    for (const auto& [type, words] : {std::pair{"soft_lock", "soft locks"},
                                      {"skip", "a skip"},
                                      {"undecided", "a question left open"}}) {
        if (levels_with.contains(type))
            text +=
                fmt::format("{} {} with {}", text.empty() ? ';' : ',', levels_with[type], words);
    }
    return text;
}

Result<Exit> run_check(CheckCommandOptions options) {
    if (!options.report.empty()) options.search.check.search.whole_map = true;
    std::set<std::string> needs;
    std::erase_if(options.search.needs,
                  [&](const std::string& name) { return !needs.insert(name).second; });
    OutputFiles outputs;
    const Result<RequiredTuning> read = read_required_tuning(
        options.setup, outputs, MisspeltKey::refuse, options.search.reading.mapping);
    if (!read) return read.error();
    Result<JudgedRequirements> judged = judge_requirements(*read);
    if (!judged) return judged.error();
    const Result<std::vector<LoadedLevel>> levels =
        load_levels(*options.setup.tool, options.levels, options.search, outputs);
    if (!levels) return levels.error();
    if (const Result<> free = claim_reports(outputs, options.junit, options.report); !free)
        return free.error();
    WitnessFolder witnesses{options.witness, outputs};
    if (const Result<> free = witnesses.claim(*levels, options.search); !free) return free.error();
    Result<std::vector<CheckedLevel>> checked = check_levels(
        *options.setup.tool, *levels, read->tuning, options.setup.tick_rate, options.search);
    if (!checked) return checked.error();

    // The results are printed even if a file cannot be written.
    CheckRun run{options, std::move(*checked), std::move(*judged)};
    bool saved = witnesses.write(run.levels);
    saved &=
        save_output(outputs, options.junit, OutputKind::junit, [&] { return check_junit(run); });
    saved &=
        save_output(outputs, options.report, OutputKind::html, [&] { return check_report(run); });
    fmt::print("{}", options.json ? check_json(run) : check_table(run));
    return saved ? worst_outcome(run) : Exit::bad_input;
}

}  // namespace hangtime::cli
