#include "diff.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "outputs.hpp"
#include "report.hpp"

namespace hangtime::cli {
namespace {

Result<Rules> read_side(Setup setup, const std::string& file, OutputFiles& outputs) {
    if (file.empty()) return Problem{"a tuning file's name is empty; give OLD.toml and NEW.toml"};
    setup.tuning.file = file;
    const Result<Tuning> tuning = read_tuning(setup, outputs, Misspelt::refuse);
    if (!tuning) return tuning.error();
    return Rules::from(*tuning, setup.tick_rate);
}

Result<std::vector<ComparedLevel>> compare_levels(const DiffOptions& options, const Rules& was,
                                                  const Rules& now, OutputFiles& outputs) {
    const Result<std::vector<LoadedLevel>> levels =
        load_levels(options.levels, options.search, outputs);
    if (!levels) return levels.error();
    if (const Result<> free = claim_reports(outputs, options.junit, options.report); !free)
        return free.error();
    SearchSetup search = options.search;
    auto before = check_levels(*levels, was.tuning(), was.tick_rate(), search);
    if (!before) return before.error();
    search.check.search.whole_map = !options.report.empty();
    auto after = check_levels(*levels, now.tuning(), now.tick_rate(), search);
    if (!after) return after.error();

    std::vector<ComparedLevel> compared;
    for (std::size_t i = 0; i < levels->size(); ++i) {
        ComparedLevel level{std::move((*before)[i]), std::move((*after)[i])};
        if (level.before.stage && level.after.stage) {
            try {
                level.diff = compare_checks(*level.before.stage, level.before.check,
                                            *level.after.stage, level.after.check);
            } catch (const std::bad_alloc&) {
                fail_level(level.after, "out of memory while comparing its routes");
            }
        }
        compared.push_back(std::move(level));
    }
    return compared;
}

std::string diff_junit(const DiffRun& run) {
    std::vector<JunitCase> cases;
    for (const ComparedLevel& level : run.levels) {
        cases.push_back({level.after, level.outcome(), level.outcome_name(),
                         level.explain(run.options.search)});
    }
    return junit_file("diff", cases);
}

Exit worst_change(const std::vector<ComparedLevel>& levels) {
    for (const Exit status : {Exit::bad_input, Exit::check_failed, Exit::undecided}) {
        const auto gives = [&](const ComparedLevel& level) { return level.outcome() == status; };
        if (std::any_of(levels.begin(), levels.end(), gives)) return status;
    }
    return Exit::fine;
}

}  // namespace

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
        return fmt::format("the old route breaks at {}; {}", to_string(*diff.breaks_at),
                           explain_outcome(after, setup));
    }
    const bool old_side = before.check.search.verdict == RouteVerdict::undecided;
    const std::string why = explain_outcome(old_side ? before : after, setup);
    return why.empty() ? why : fmt::format("with the {} tuning, {}", old_side ? "old" : "new", why);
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
