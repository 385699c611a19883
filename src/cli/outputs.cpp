#include "outputs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <hangtime/config/file.hpp>

namespace hangtime::cli {
namespace {

std::string ticks_text(Ticks ticks, bool open_ended) {
    return fmt::format("{}{} tick{}", ticks, open_ended ? "+" : "", ticks == 1 ? "" : "s");
}

}  // namespace

Result<> refuse_to_overwrite(const std::vector<std::string>& inputs, const std::string& output,
                             const std::string& option) {
    if (output.empty()) return {};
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

bool save_output(const std::string& file, const std::string& text) {
    const Result<> written = write_file(file, text);
    if (!written) print_error(written.error());
    return written.ok();
}

std::string place_text(Vec2 place) {
    return fmt::format("{:.1f}, {:.1f}", place.x, place.y);
}

std::string window_cell(const RouteJump& jump) {
    return ticks_text(jump.window, jump.open_ended);
}

std::string unassisted_cell(const RouteJump& jump) {
    if (jump.unassisted == 0) return "none";
    return ticks_text(jump.unassisted, jump.open_ended && jump.unassisted == jump.window);
}

std::string percent_text(double share) {
    const double percent = std::round(100 * share);
    return fmt::format("{}%", share > 0 && share < 1 ? std::clamp(percent, 1.0, 99.0) : percent);
}

}  // namespace hangtime::cli
