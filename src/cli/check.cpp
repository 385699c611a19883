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
    std::vector<std::string> inputs = options.levels;
    inputs.push_back(options.setup.tuning.file.string());
    inputs.push_back(options.search.reading.mapping.string());
    if (const Result<> safe = refuse_to_overwrite(inputs, options.junit, "--junit"); !safe)
        return safe.error();
    if (const Result<> safe = refuse_to_overwrite(inputs, options.report, "--report"); !safe)
        return safe.error();
    if (!options.report.empty()) options.search.check.search.whole_map = true;
    const Result<Tuning> tuning = read_tuning(options.setup);
    if (!tuning) return tuning.error();
    const Result<std::vector<LoadedLevel>> levels = load_levels(options.levels, options.search);
    if (!levels) return levels.error();
    Result<std::vector<CheckedLevel>> checked =
        check_levels(*levels, *tuning, options.setup.tick_rate, options.search);
    if (!checked) return checked.error();

    // A file that cannot be written hides no result.
    CheckRun run{options, std::move(*checked)};
    bool saved = write_witnesses(run);
    if (!options.junit.empty()) saved = save_output(options.junit, check_junit(run)) && saved;
    if (!options.report.empty()) saved = save_output(options.report, check_report(run)) && saved;
    fmt::print("{}", options.json ? check_json(run) : check_table(run));
    return saved ? worst_outcome(run.levels) : Exit::bad_input;
}

}  // namespace hangtime::cli
