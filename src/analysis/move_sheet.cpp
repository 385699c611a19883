#include <algorithm>
#include <cmath>

#include <hangtime/base/text.hpp>

#include "analysis/measurements.hpp"

namespace hangtime {
namespace {

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

}  // namespace

const Figure* MoveSheet::find(std::string_view key) const {
    const auto found = std::find_if(figures.begin(), figures.end(),
                                    [&](const Figure& figure) { return figure.key == key; });
    return found == figures.end() ? nullptr : &*found;
}

MoveSheet measure(const Rules& rules) {
    constexpr auto steady = Trial::Until::steady_speed;
    MoveSheet sheet{rules.tick_rate()};
    measure_trial(rules, {"run_start", {{1, {Button::right}}}, steady}, sheet);
    measure_trial(rules, {"run_stop", {{1}}, steady, Trial::From::running}, sheet);
    measure_trial(rules, {"run_turn", {{1, {Button::left}}}, steady, Trial::From::running}, sheet);
    for (const Trial& trial : rules.trials()) measure_trial(rules, trial, sheet);
    measure_limits(rules, sheet);
    // The digits beyond these are those of the search for an instant, not of the motion.
    for (Figure& figure : sheet.figures) figure.value = std::round(figure.value * 1e6) / 1e6;
    return sheet;
}

std::string to_string(const MoveSheet& sheet) {
    std::string text = "Move sheet at " + std::to_string(sheet.tick_rate) + " ticks/s\n";
    std::string group;
    for (const Figure& figure : sheet.figures) {
        const std::size_t dot = figure.key.rfind('.');
        if (figure.key.substr(0, dot) != group) {
            group = figure.key.substr(0, dot);
            text += '\n' + group + '\n';
        }
        const std::string value = format_number(std::round(figure.value * 1e4) / 1e4) + ' ' +
                                  std::string{unit_name(figure.unit)};
        text += "  " + padded(figure.key.substr(dot + 1), 16);
        if (figure.unit != Unit::seconds && figure.unit != Unit::window) {
            text += value + '\n';
            continue;
        }
        text += padded(value, 14) + std::to_string(figure.frames) +
                (figure.frames == 1 ? " frame\n" : " frames\n");
    }
    return text;
}

}  // namespace hangtime
