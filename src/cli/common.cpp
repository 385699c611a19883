#include <cmath>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/number.hpp>

#include "commands.hpp"

namespace hangtime::cli {

void warn(const Warnings& warnings) {
    for (const Problem& warning : warnings)
        fmt::print(stderr, "warning: {}\n", printable(to_string(warning)));
}

void print_error(const Problem& problem) {
    fmt::print(stderr, "error: {}\n", printable(to_string(problem)));
}

void warn_of_moved_spawn(Vec2 spawn, Vec2 start, const std::string& file) {
    if (length(start - spawn) <= 1e-3) return;
    warn({{"the spawn is inside a solid; starting at " + format_number(start.x) + ", " +
               format_number(start.y),
           file}});
}

Result<Tuning> read_tuning(const Setup& setup) {
    Tuning tuning;
    const Result<Warnings> loaded = load_tuning(tuning, setup.tuning);
    if (!loaded) return loaded.error();
    warn(*loaded);
    return tuning;
}

Result<Level> read_level(const std::string& file, const LevelOptions& options) {
    Result<Level> level = load_level(file, options);
    if (level) warn(level->warnings);
    return level;
}

Result<Vec2> parse_point(std::string_view text, std::string_view option) {
    const std::size_t comma = text.find(',');
    const Result<double> x = parse_number(text.substr(0, comma));
    const Result<double> y =
        parse_number(comma == std::string_view::npos ? "" : text.substr(comma + 1));
    if (x && y && std::abs(*x) <= 1e6 && std::abs(*y) <= 1e6) return Vec2{*x, *y};
    return Problem{.message = fmt::format("'{}' is not a place; use X,Y in tiles, each within a "
                                          "million, such as 2.5,1",
                                          text),
                   .key = std::string{option}};
}

}  // namespace hangtime::cli
