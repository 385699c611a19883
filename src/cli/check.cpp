#include "check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "outputs.hpp"
#include "report.hpp"

namespace hangtime::cli {
namespace {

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
    const Result<Tuning> tuning = read_tuning(options.setup, outputs, Misspelt::refuse);
    if (!tuning) return tuning.error();
    const Result<std::vector<LoadedLevel>> levels =
        load_levels(options.levels, options.search, outputs);
    if (!levels) return levels.error();
    if (const Result<> free = claim_reports(outputs, options.junit, options.report); !free)
        return free.error();
    Result<std::vector<std::string>> witnesses = claim_witnesses(outputs, options.witness, *levels);
    if (!witnesses) return witnesses.error();
    Result<std::vector<CheckedLevel>> checked =
        check_levels(*levels, *tuning, options.setup.tick_rate, options.search);
    if (!checked) return checked.error();

    // A file that cannot be written hides no result.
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
