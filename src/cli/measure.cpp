#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/move_sheet.hpp>

#include "commands.hpp"

namespace hangtime::cli {
namespace {

nlohmann::ordered_json sheet_json(const MoveSheet& sheet) {
    nlohmann::ordered_json json{{"version", 1}, {"rate", sheet.tick_rate}};
    for (const Figure& figure : sheet.figures) {
        auto& entry = json["figures"][figure.key];
        entry = {{"value", figure.value}, {"unit", unit_name(figure.unit)}};
        if (figure.unit == Unit::seconds || figure.unit == Unit::window)
            entry["frames"] = figure.frames;
    }
    return json;
}

}  // namespace

Result<Exit> run_measure(const MeasureOptions& options) {
    OutputFiles outputs;
    const Result<Tuning> tuning = read_tuning(options.setup, outputs, Misspelt::warn);
    if (!tuning) return tuning.error();
    const Result<Rules> rules = Rules::from(*tuning, options.setup.tick_rate);
    if (!rules) return rules.error();
    if (const Result<> free = claim_output(outputs, "--svg", options.svg, OutputKind::svg); !free)
        return free.error();

    const MoveSheet sheet = measure(*rules);
    if (!options.svg.empty()) {
        if (const Result<> written = outputs.write(options.svg, OutputKind::svg, to_svg(sheet));
            !written)
            return written.error();
    }
    fmt::print("{}", options.json ? sheet_json(sheet).dump(2) + '\n' : to_string(sheet));
    return Exit::fine;
}

}  // namespace hangtime::cli
