// What the commands share: messages, reading tunings and levels, and writing files.
#include <cmath>
#include <new>

#include <fmt/format.h>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

/// A tool's own game may give the same objects a meaning of its own.
Warnings thing_warnings(const ToolOptions& tool, const Level& level) {
    if (!tool.make_game) return read_things(level, tool.tuning.moves).warnings;
    const Result<AnyGame> game =
        make_game(tool, std::make_shared<const Level>(level), tool.tuning, Setup{}.tick_rate);
    const Things* things = game ? things_of(*game) : nullptr;
    return things != nullptr ? things->warnings : Warnings{};
}

}  // namespace

void warn(const Warnings& warnings) {
    for (const Problem& warning : warnings)
        fmt::print(stderr, "warning: {}\n", printable(to_string(warning)));
}

void print_error(const Problem& problem) {
    fmt::print(stderr, "error: {}\n", printable(to_string(problem)));
}

void warn_of_moved_spawn(const AnyGame& game, const std::string& file) {
    constexpr double tolerance = 1e-3;  // tiles
    const Stage* stage = game.facts().stage;
    if (stage == nullptr) return;
    const Vec2 start = stage->start().hero().body.position;
    if (length(start - stage->level().spawn) <= tolerance) return;
    warn({{"the spawn is inside a solid; starting at " + format_number(start.x) + ", " +
               format_number(start.y),
           file}});
}

Result<> warn_or_refuse(const Warnings& warnings) {
    Result<> outcome;
    for (Problem warning : warnings) {
        if (!warning.unread || !outcome) {
            warn({warning});
            continue;
        }
        warning.message += ". Correct it: a check cannot pass if part of its input was ignored";
        outcome = warning;
    }
    return outcome;
}

Result<Tuning> read_tuning(const Setup& setup, OutputFiles& outputs, MisspeltKey misspelt) {
    outputs.protect(setup.tuning.file);
    Tuning tuning = setup.tool->tuning;
    const Result<Warnings> loaded = load_tuning(tuning, setup.tuning);
    if (!loaded) return loaded.error();
    if (misspelt == MisspeltKey::warn)
        warn(*loaded);
    else if (const Result<> whole = warn_or_refuse(*loaded); !whole)
        return whole.error();
    return tuning;
}

Result<LevelFile> read_level(const ToolOptions& tool, const std::string& file,
                             const LevelOptions& options, OutputFiles& outputs) {
    outputs.protect(file);
    outputs.protect(options.mapping);
    Result<LevelFile> loaded = load_level_file(file, options);
    if (!loaded) return loaded;
    for (const std::filesystem::path& source : loaded->sources) outputs.protect(source);
    Level& level = loaded->level;
    for (const Warnings& more : {read_moves(level).warnings, thing_warnings(tool, level)}) {
        for (const Problem& warning : more) level.warnings.emplace_back(warning).file = file;
    }
    return loaded;
}

Result<AnyGame> make_game(const ToolOptions& tool, std::shared_ptr<const Level> level,
                          const Tuning& tuning, int tick_rate) {
    if (!level) level = std::make_shared<const Level>();
    const Result<Stage> stage = Stage::from(level, tuning, tick_rate, read_moves(*level).locked);
    if (!stage) return stage.error();
    return tool.make_game ? tool.make_game(*stage) : stock_game(*stage);
}

const Things* things_of(const AnyGame& game) {
    const Adventure* adventure = game.facts().adventure;
    return adventure != nullptr ? &adventure->things() : nullptr;
}

Result<> claim_output(OutputFiles& outputs, const std::string& option,
                      const std::filesystem::path& file, OutputKind kind) {
    const Result<> claimed = outputs.claim(file, kind);
    if (claimed) return {};
    return Problem{.message = to_string(claimed.error()), .key = option};
}

bool save_output(const OutputFiles& outputs, const std::filesystem::path& file, OutputKind kind,
                 const std::function<std::string()>& make) {
    if (file.empty()) return true;
    Result<> written;
    try {
        written = outputs.write(file, kind, make());
    } catch (const std::bad_alloc&) {
        written = Problem{"cannot write: out of memory", file.string()};
    }
    if (!written) print_error(written.error());
    return written.ok();
}

Result<Vec2> parse_point(std::string_view text, std::string_view option) {
    constexpr double limit = 1e6;  // tiles
    const std::size_t comma = text.find(',');
    const Result<double> x = parse_number(text.substr(0, comma));
    const Result<double> y =
        parse_number(comma == std::string_view::npos ? "" : text.substr(comma + 1));
    if (x && y && std::abs(*x) <= limit && std::abs(*y) <= limit) return Vec2{*x, *y};
    return Problem{.message = fmt::format("'{}' is not a position; use X,Y in tiles, each within a "
                                          "million, such as 2.5,1",
                                          text),
                   .key = std::string{option}};
}

}  // namespace hangtime::cli
