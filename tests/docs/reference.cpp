#include "docs/reference.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hangtime/character/tuning.hpp>
#include <hangtime/input/latch.hpp>
#include <hangtime/juice/feedback.hpp>
#include <hangtime/juice/spring.hpp>

#include "menus/preferences.hpp"

namespace hangtime::test {
namespace {

constexpr std::string_view introduction = R"(# Parameters

<!-- `./dev reference` writes this page from the parameter tables. Edit those, not this. -->

A key is the same in a [tuning file](tuning.md), after `--set`, on a slider and in code. A value
outside its legal range is refused; both ends are included, and a slider covers only the useful
part. A time in "s, whole ticks" is rounded to the nearest tick, halves up, and is at least one tick
unless it is 0.
)";

using Names = std::vector<std::string_view>;

/// Lists of choices that are too long for a cell. Each stands once, below its table.
using LongLists = std::vector<Names>;

std::string legal_values(const Param& param, LongLists& lists) {
    if (param.kind == ParamKind::flag) return "`true`, `false`";
    if (param.kind != ParamKind::choice) {
        return fmt::format("{} to {}{}", param.format(param.info.legal.min),
                           param.format(param.info.legal.max),
                           param.kind == ParamKind::integer ? ", whole" : "");
    }
    if (param.choices.size() <= 6) return fmt::format("`{}`", fmt::join(param.choices, "`, `"));
    const auto place = std::find(lists.begin(), lists.end(), param.choices) - lists.begin();
    if (place == std::ssize(lists)) lists.push_back(param.choices);
    return fmt::format("List {}", place + 1);
}

std::string_view unit_in_words(Unit unit) {
    return unit == Unit::window ? "s, whole ticks" : unit_name(unit);
}

/// The keys that begin with `prefix`.
std::string keys_of(const ParamTable& table, const std::string& prefix = "") {
    std::string text = "\n| Key | Default | Unit | Legal | Meaning |\n|---|---|---|---|---|\n";
    LongLists lists;
    for (const Param& param : table.params()) {
        if (!param.key.starts_with(prefix)) continue;
        text += fmt::format("| `{}` | {} | {} | {} | {} |\n", param.key, param.format(param.get()),
                            unit_in_words(param.info.unit), legal_values(param, lists),
                            param.info.help);
    }
    for (const Derived& figure : table.derived()) {
        if (!figure.key.starts_with(prefix)) continue;
        text +=
            fmt::format("| `{}` | {:.4g} | {} | | Follows from the others, and is never set. |\n",
                        figure.key, figure.get(), unit_in_words(figure.unit));
    }
    for (std::size_t i = 0; i < lists.size(); ++i)
        text += fmt::format("\nList {}: `{}`.\n", i + 1, fmt::join(lists[i], "`, `"));
    return text;
}

std::string tuning_section() {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    std::vector<std::string> groups;
    for (const Param& param : table.params()) {
        const std::string group = param.key.substr(0, param.key.rfind('.'));
        if (groups.empty() || groups.back() != group) groups.push_back(group);
    }
    std::string text = "\n## `Tuning`\n\n";
    for (std::string group : groups) {
        text += "[" + group + "](#";
        std::erase(group, '.');
        text += group + ")\n";
    }
    for (const std::string& group : groups)
        text += "\n### " + group + '\n' + keys_of(table, group + '.');
    return text;
}

template <class Params>
std::string section(std::string_view name, std::string_view about) {
    Params params;
    return fmt::format("\n## `{}`\n\n{}\n{}", name, about, keys_of(params_of(params)));
}

}  // namespace

std::string parameter_reference() {
    return std::string{introduction} + tuning_section() +
           section<Accessibility>("Accessibility",
                                  "The [player's scales](juice.md#accessibility).") +
           section<DeadZone>("DeadZone", "A [stick's dead zone](loop.md#dead-zone).") +
           section<SpringParams>("SpringParams", "A damped spring.") +
           section<demo::Preferences>("settings.toml", "The [demo's settings](demo.md#menus).");
}

}  // namespace hangtime::test
