#include "outputs.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include <fmt/format.h>

namespace hangtime::cli {
namespace {

std::string ticks_text(Ticks ticks, bool open_ended) {
    return fmt::format("{}{} tick{}", ticks, open_ended ? "+" : "", ticks == 1 ? "" : "s");
}

}  // namespace

Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report) {
    const Result<> claimed = claim_output(outputs, "--junit", junit, OutputKind::junit);
    return claimed ? claim_output(outputs, "--report", report, OutputKind::html) : claimed;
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
