#include "check.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <hangtime/config/file.hpp>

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

/// A forgotten file name, as in `--junit levels/*.txt`, must not cost a level.
Result<> refuse_to_overwrite(const CheckCommandOptions& options, const std::string& output,
                             const std::string& option) {
    if (output.empty()) return {};
    std::vector<std::string> inputs = options.levels;
    inputs.push_back(options.setup.tuning.file.string());
    inputs.push_back(options.search.reading.mapping.string());
    std::error_code missing;
    const auto is_output = [&](const std::string& input) {
        return std::filesystem::equivalent(output, input, missing);
    };
    const auto is_level = [&] {
        if (!std::filesystem::is_regular_file(output, missing)) return false;
        return load_level(output).ok();
    };
    if (std::none_of(inputs.begin(), inputs.end(), is_output) && !is_level()) return {};
    return Problem{.message = "it would overwrite " + output + "; name another file",
                   .key = option};
}

/// False if an error was printed.
bool save_output(const std::string& file, const std::string& text) {
    const Result<> written = write_file(file, text);
    if (!written) print_error(written.error());
    return written.ok();
}

}  // namespace

Result<Exit> run_check(CheckCommandOptions options) {
    if (const Result<> safe = refuse_to_overwrite(options, options.junit, "--junit"); !safe)
        return safe.error();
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
    fmt::print("{}", options.json ? check_json(run) : check_table(run));
    return saved ? worst_outcome(run.levels) : Exit::bad_input;
}

}  // namespace hangtime::cli
