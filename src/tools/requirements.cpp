// Reading and reporting requirements, and `hangtime solve`.
#include "requirements.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/tuning_diff.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/requirement_file.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

Result<Atlas> rooms_of_jump(const ToolOptions& tool, const JumpRequirement& jump,
                            LevelOptions reading, OutputFiles& outputs) {
    if (!tool.reads_levels) return empty_level();
    if (jump.level.empty()) return Problem{"the jump has no level; end it with: in FILE"};
    if (tool.make_game) reading.level = jump.room;
    Result<WorldFile> rooms = read_rooms(tool, jump.level, reading, outputs);
    if (rooms && !rooms->is_world && reading.level != jump.room) {
        reading.level = jump.room;
        rooms = read_rooms(tool, jump.level, reading, outputs);
    }
    if (!rooms) return rooms.error();
    std::erase_if(rooms->warnings, [](const Problem& warning) { return !warning.unread; });
    if (const Result<> whole = warn_or_refuse(rooms->warnings); !whole) return whole.error();
    return played_rooms(*rooms);
}

/// The file's own text, if there is one, with every key written out.
Result<std::string> solved_file(const RequiredTuning& read, Tuning solution) {
    const ParamTable table = params_of(solution);
    if (read.text.empty()) return format_params(table);
    const Result<std::string> text = decode_text(read.text);
    return text ? patch_params(table, *text) : text;
}

nlohmann::ordered_json changes_json(const std::vector<KeyChange>& changes) {
    nlohmann::ordered_json json = nlohmann::ordered_json::object();
    for (const KeyChange& change : changes)
        json[change.key] = {{"old", change.before}, {"new", change.after}};
    return json;
}

}  // namespace

Result<RequiredTuning> read_required_tuning(const Setup& setup, OutputFiles& outputs,
                                            MisspeltKey misspelt,
                                            const std::filesystem::path& mapping) {
    Result<TuningFile> file = read_tuning_file(setup, outputs);
    if (!file) return file.error();
    Result<Requirements> all = parse_requirements(file->text, setup.tuning.file);
    if (!all) return all.error();
    for (const std::string& text : setup.requirements) {
        Result<Requirement> given = parse_requirement(text);
        if (!given) return Problem{.message = given.error().message, .key = "--require"};
        all->push_back(std::move(*given));
    }
    if (all->size() > max_requirements)
        return Problem{fmt::format("the limit is {} requirements", max_requirements)};
    const bool lost_one = std::ranges::any_of(file->warnings, [](const Problem& warning) {
        return warning.message.starts_with("ignored");
    });
    if (misspelt == MisspeltKey::warn && all->empty() && !lost_one)
        warn(file->warnings);
    else if (const Result<> whole = warn_or_refuse(file->warnings); !whole)
        return whole.error();
    if (const Result<Rules> rules = Rules::from(file->tuning, setup.tick_rate); !rules)
        return rules.error();

    using Loaded = std::map<std::pair<std::string, std::string>, Result<Atlas>>;
    const auto game_of =
        [&outputs, mapping, tool = setup.tool, tuning = file->tuning, rate = setup.tick_rate,
         loaded = std::make_shared<Loaded>()](const JumpRequirement& jump) -> Result<AnyGame> {
        const std::pair place{jump.level, jump.room};
        if (!loaded->contains(place))
            loaded->emplace(place, rooms_of_jump(*tool, jump, {.mapping = mapping}, outputs));
        const Result<Atlas>& atlas = loaded->at(place);
        return atlas ? make_game(*tool, *atlas, tuning, rate) : atlas.error();
    };
    return RequiredTuning{{file->tuning, setup.tick_rate, std::move(*all), game_of},
                          std::move(file->text)};
}

std::string JudgedRequirement::title() const {
    return (requirement.name.empty() ? "" : requirement.name + ": ") + to_string(requirement);
}

Exit JudgedRequirement::outcome() const {
    if (status.verdict == RequirementVerdict::met) return Exit::fine;
    return status.verdict == RequirementVerdict::undecided ? Exit::undecided : Exit::check_failed;
}

Result<JudgedRequirements> judge_requirements(const RequirementSetup& setup) {
    JudgedRequirements judged;
    judged.reserve(setup.requirements.size());
    for (RequirementStatus& status : check_requirements(setup)) {
        judged.push_back({setup.requirements[judged.size()], std::move(status)});
        if (judged.back().status.verdict == RequirementVerdict::invalid)
            return Problem{.message = judged.back().status.detail, .key = judged.back().title()};
    }
    return judged;
}

Exit requirements_outcome(const JudgedRequirements& judged) {
    std::vector<Exit> outcomes;
    outcomes.reserve(judged.size());
    for (const JudgedRequirement& each : judged) outcomes.push_back(each.outcome());
    return worst_of(outcomes);
}

std::string requirements_table(const JudgedRequirements& judged) {
    std::string text = judged.empty() ? "" : "\nRequirements\n";
    for (const JudgedRequirement& each : judged) {
        text += fmt::format("  {:<9}  {} ({})\n", verdict_name(each.status.verdict),
                            printable(each.title()), trimmed(each.status.detail));
    }
    return text;
}

nlohmann::ordered_json requirements_json(const JudgedRequirements& judged) {
    using nlohmann::ordered_json;
    ordered_json json = ordered_json::array();
    for (const auto& [requirement, status] : judged) {
        json.push_back({{"name", printable(requirement.name)},
                        {"requirement", printable(to_string(requirement))},
                        {"verdict", verdict_name(status.verdict)},
                        {"value", status.value ? ordered_json(*status.value) : ordered_json{}},
                        {"message", printable(status.detail)}});
    }
    return json;
}

Result<Exit> run_solve(const SolveOptions& options) {
    OutputFiles outputs;
    const Result<RequiredTuning> read =
        read_required_tuning(options.setup, outputs, MisspeltKey::refuse);
    if (!read) return read.error();
    if (read->requirements.empty())
        return Problem{"there is nothing to meet; give --require, or a tuning file with [require]"};
    Result<TuningSolver> solver = TuningSolver::from(*read, options.keys);
    if (!solver) return solver.error();
    while (!solver->advance()) {
    }

    const std::optional<Tuning> solution = solver->solution();
    RequirementSetup after = *read;
    after.tuning = solution.value_or(read->tuning);
    const Result<JudgedRequirements> judged = judge_requirements(after);
    if (!judged) return judged.error();
    const Result<std::string> file = solution ? solved_file(*read, *solution) : std::string{};
    if (!file) return file.error();
    const std::vector<KeyChange> changes = changed_keys(read->tuning, after.tuning);

    if (options.json) {
        using nlohmann::ordered_json;
        const ordered_json json{{"version", 1},
                                {"rate", read->tick_rate},
                                {"solved", solution.has_value()},
                                {"keys", changes_json(changes)},
                                {"requirements", requirements_json(*judged)},
                                {"tuning", solution ? ordered_json(*file) : ordered_json{}}};
        fmt::print("{}\n", json.dump(2, ' ', false, ordered_json::error_handler_t::replace));
    } else {
        fmt::print("{}", *file);
        for (const KeyChange& change : changes)
            fmt::print(stderr, "{}: {} -> {}\n", change.key, change.before, change.after);
        if (!solution) {
            fmt::print(stderr, "No values of {} were found that meet them all; vary other keys.\n",
                       printable(fmt::format("{}", fmt::join(options.keys, ", "))));
        } else if (changes.empty()) {
            fmt::print(stderr, "Nothing needs to change.\n");
        }
        fmt::print(stderr, "{}", requirements_table(*judged));
    }
    return solution ? Exit::fine : Exit::check_failed;
}

}  // namespace hangtime::cli
