#include <algorithm>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

std::string limits_text(const FigureRequirement& wanted) {
    const auto& [figure, least, most] = wanted;
    if (least && least == most) return figure + " = " + format_number(least->value);
    if (least && !most)
        return figure + (least->included ? " >= " : " > ") + format_number(least->value);
    const auto sign = [](const FigureLimit& limit) { return limit.included ? " <= " : " < "; };
    return (least ? format_number(least->value) + sign(*least) : "") + figure +
           (most ? sign(*most) + format_number(most->value) : "");
}

std::string jump_text(const JumpRequirement& jump) {
    const auto point = [](Vec2 at) { return format_number(at.x) + ',' + format_number(at.y); };
    std::string text = (jump.possible ? "must jump from " : "never jump from ") + point(jump.from) +
                       " to " + point(jump.to);
    for (const std::string& ability : jump.abilities)
        text += (&ability == jump.abilities.data() ? " with " : ",") + ability;
    if (!jump.room.empty()) return text + " in room '" + jump.room + "' of " + jump.level;
    return jump.level.empty() ? text : text + " in " + jump.level;
}

}  // namespace

std::string to_string(const Requirement& requirement) {
    const FigureRequirement* figure = requirement.figure();
    return figure != nullptr ? limits_text(*figure) : jump_text(*requirement.jump());
}

std::string unique_name(const Requirement& requirement, const Requirements& others) {
    const FigureRequirement* figure = requirement.figure();
    std::string stem = figure != nullptr ? lower_case(figure->figure) : "jump";
    std::replace(stem.begin(), stem.end(), '.', '_');
    for (int number = 1;; ++number) {
        std::string name =
            figure != nullptr && number == 1 ? stem : stem + '_' + std::to_string(number);
        if (std::none_of(others.begin(), others.end(),
                         [&](const Requirement& other) { return other.name == name; }))
            return name;
    }
}

}  // namespace hangtime
