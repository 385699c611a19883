#include "app/actions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "menus/menus.hpp"
#include "panels/inspector.hpp"
#include "workbench/shortcuts.hpp"

namespace demo {
namespace {

using hangtime::Problem;
using hangtime::Result;

using Words = std::vector<std::string>;

constexpr std::size_t max_actions_bytes = 1 << 20;
constexpr int max_whole_number = 1'000'000'000;

struct ActionSyntax {
    std::string_view name;
    Verb verb;
    std::string_view arguments{};
};

/// The rest of the line, as it is.
constexpr std::string_view free_text = "TEXT";

constexpr std::array action_syntax{
    ActionSyntax{"restart", Verb::restart},
    ActionSyntax{"room", Verb::room, free_text},
    ActionSyntax{"lesson", Verb::lesson, free_text},
    ActionSyntax{"tool", Verb::tool, free_text},
    ActionSyntax{"next_room", Verb::next_room},
    ActionSyntax{"next_level", Verb::next_level},
    ActionSyntax{"previous_level", Verb::previous_level},
    ActionSyntax{"pause", Verb::pause},
    ActionSyntax{"retry", Verb::retry},
    ActionSyntax{"step", Verb::step, "TICKS"},
    ActionSyntax{"seek", Verb::seek, "TICK"},
    ActionSyntax{"loop", Verb::loop},
    ActionSyntax{"resume", Verb::resume},
    ActionSyntax{"menu", Verb::menu, "SCREEN"},
    ActionSyntax{"key", Verb::key, "NAME"},
    ActionSyntax{"pad", Verb::pad, "NAME"},
    ActionSyntax{"save_tuning", Verb::save_tuning},
    ActionSyntax{"save_recording", Verb::save_recording},
    ActionSyntax{"forget_best", Verb::forget_best},
    ActionSyntax{"inspect", Verb::inspect},
    ActionSyntax{"next_doubt", Verb::next_doubt},
    ActionSyntax{"meaning", Verb::meaning, "MEANING"},
    ActionSyntax{"own_meaning", Verb::own_meaning, "MEANING"},
    ActionSyntax{"watch", Verb::watch},
    ActionSyntax{"take_over", Verb::take_over},
    ActionSyntax{"set", Verb::set, "KEY VALUE"},
    ActionSyntax{"drag", Verb::drag, "KEY VALUE"},
    ActionSyntax{"switch_slot", Verb::switch_slot},
    ActionSyntax{"release", Verb::release},
    ActionSyntax{"prop", Verb::prop, "COMMAND"},
    ActionSyntax{"prop_set", Verb::prop_set, "KEY VALUE"},
    ActionSyntax{"mouse_down", Verb::mouse_down, "X Y"},
    ActionSyntax{"mouse_move", Verb::mouse_move, "X Y"},
    ActionSyntax{"mouse_up", Verb::mouse_up},
    ActionSyntax{"drop", Verb::drop, "X Y"},
    ActionSyntax{"open", Verb::open, free_text},
    ActionSyntax{"link", Verb::link, free_text},
    ActionSyntax{"share", Verb::share},
    ActionSyntax{"share_file", Verb::share_file},
    ActionSyntax{"leave_link", Verb::leave_link},
    ActionSyntax{"leave_match", Verb::leave_match},
    ActionSyntax{"click", Verb::click, free_text},
    ActionSyntax{"slide", Verb::slide, "X Y CONTROL"},
    ActionSyntax{"finger", Verb::finger, "NUMBER X Y [CONTROL]"},
    ActionSyntax{"lift", Verb::lift, "NUMBER"},
    ActionSyntax{"type", Verb::type, free_text},
    ActionSyntax{"ctrl", Verb::ctrl, "NAME"},
    ActionSyntax{"locate", Verb::locate, free_text},
    ActionSyntax{"overview", Verb::overview},
    ActionSyntax{"effects", Verb::effects},
    ActionSyntax{"arc", Verb::arc},
    ActionSyntax{"reach", Verb::reach},
    ActionSyntax{"ghost", Verb::ghost},
    ActionSyntax{"pixel_art", Verb::pixel_art},
    ActionSyntax{"collision", Verb::collision},
    ActionSyntax{"timeline", Verb::timeline},
    ActionSyntax{"panels", Verb::panels},
    ActionSyntax{"next_tab", Verb::next_tab},
    ActionSyntax{"costs", Verb::costs},
    ActionSyntax{"quit", Verb::quit},
};

/// Without the comment. No-break spaces become blanks of the same length.
std::string with_plain_blanks(std::string_view line) {
    std::string text{line.substr(0, line.find('#'))};
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;)
        std::fill_n(&text[at], no_break_space.size(), ' ');
    return text;
}

/// Lower-cased, without the comment. `=` counts as a blank, so that `--set`'s form works too.
Words split_words(std::string_view line) {
    std::string text = hangtime::lower_case(with_plain_blanks(line));
    std::replace(text.begin(), text.end(), '=', ' ');
    std::istringstream stream{text};
    return {std::istream_iterator<std::string>{stream}, {}};
}

/// What follows the first `count` words, with its case and without the comment.
std::string text_after(const std::string& line, int count) {
    constexpr const char* blanks = " \t\r\v\f";
    const std::string plain = with_plain_blanks(line);
    std::size_t from = plain.find_first_not_of(blanks);
    while (count-- > 0) from = plain.find_first_not_of(blanks, plain.find_first_of(blanks, from));
    if (from == std::string::npos) return {};
    return line.substr(from, plain.find_last_not_of(blanks) + 1 - from);
}

Result<int> parse_whole(const std::string& word, int least, std::string_view what) {
    const Result<double> number = hangtime::parse_number(word);
    if (number && *number == std::floor(*number) && *number >= least && *number <= max_whole_number)
        return static_cast<int>(*number);
    return Problem{fmt::format("'{:.40}' is not {}; use a whole number from {} to {}", word, what,
                               least, max_whole_number)};
}

Result<Action> parse_setting(Verb verb, const std::string& key, const std::string& text,
                             const hangtime::ParamTable& tuning) {
    const hangtime::Param* param = tuning.find(key);
    if (!param) {
        return Problem{fmt::format("'{:.40}' is not a key of the tuning; did you mean {}?", key,
                                   tuning.nearest_key(key))};
    }
    const Result<double> value = parse_value(*param, text);
    if (!value) return value.error();
    if (const Result<> legal = param->check(*value); !legal) return legal.error();
    return Action{.verb = verb, .key = param->key, .value = *value};
}

/// A prop's keys are checked when the action is taken, as only then is the room known.
Result<Action> parse_prop_action(Verb verb, const Words& words) {
    if (verb == Verb::prop) return Action{.verb = verb, .key = words[2]};
    const Result<double> last = hangtime::parse_number(words[3]);
    if (!last) return last.error();
    if (verb == Verb::prop_set) return Action{.verb = verb, .key = words[2], .value = *last};
    const Result<double> x = hangtime::parse_number(words[2]);
    if (!x) return x.error();
    return Action{.verb = verb, .at = {*x, *last}};
}

Result<Action> parse_named_action(Verb verb, const std::string& name) {
    const auto refusal = [&](std::string_view what) {
        return Problem{fmt::format("'{:.40}' is not {}", name, what)};
    };
    if ((verb == Verb::key || verb == Verb::ctrl) && !find_key(name))
        return refusal("a key; use a name such as z, left, space, return, escape or left_shift");
    if (verb == Verb::pad && !find_pad_control(name))
        return refusal("on a pad; use a name such as a, up, start or left_trigger");
    if (verb == Verb::menu && std::count(screen_names.begin(), screen_names.end(), name) == 0)
        return refusal(fmt::format("a menu; use {}", fmt::join(screen_names, ", ")));
    if ((verb == Verb::meaning || verb == Verb::own_meaning) && !find_meaning(name))
        return refusal("a meaning; use one such as solid, one_way, hazard or scenery");
    return Action{.verb = verb, .key = name};
}

/// `finger` or `lift`.
Result<Action> parse_finger_action(const ActionSyntax& syntax, const std::string& line,
                                   const Words& words) {
    const bool lifts = syntax.verb == Verb::lift;
    if (lifts ? words.size() != 3 : words.size() < 5)
        return Problem{fmt::format("'{}' takes {}", syntax.name, syntax.arguments)};
    const Result<int> finger = parse_whole(words[2], 0, "a finger");
    if (!finger) return finger.error();
    if (lifts) return Action{syntax.verb, *finger};
    Result<Action> action = parse_prop_action(syntax.verb, {words.begin() + 1, words.end()});
    if (!action) return action;
    return Action{
        .verb = syntax.verb, .ticks = *finger, .key = text_after(line, 5), .at = action->at};
}

Problem unknown_action(const std::string& word) {
    std::vector<std::string_view> names(action_syntax.size());
    std::transform(action_syntax.begin(), action_syntax.end(), names.begin(),
                   [](const ActionSyntax& syntax) { return syntax.name; });
    return {fmt::format("'{:.40}' is not an action; use {}", word, fmt::join(names, ", "))};
}

/// `words` are those of the whole line, with its frame.
Result<Action> parse_action(const std::string& line, const Words& words,
                            const hangtime::ParamTable& tuning) {
    if (words.size() < 2) return Problem{"an action must follow the frame, as in '90 retry'"};
    const auto syntax =
        std::find_if(action_syntax.begin(), action_syntax.end(),
                     [&](const ActionSyntax& known) { return known.name == words[1]; });
    if (syntax == action_syntax.end()) return unknown_action(words[1]);
    if (syntax->verb == Verb::finger || syntax->verb == Verb::lift)
        return parse_finger_action(*syntax, line, words);
    const std::size_t arguments = split_words(syntax->arguments).size();
    const bool open_ended = syntax->arguments == free_text || syntax->verb == Verb::slide;
    if (open_ended ? words.size() < 2 + arguments : words.size() != 2 + arguments) {
        return Problem{fmt::format("'{}' takes {}", syntax->name,
                                   arguments > 0 ? syntax->arguments : "nothing after it")};
    }
    if (arguments == 0) return Action{syntax->verb};
    if (syntax->arguments == free_text)
        return Action{.verb = syntax->verb, .key = text_after(line, 2)};
    if (syntax->verb == Verb::slide) {
        Result<Action> action = parse_prop_action(syntax->verb, words);
        if (action) action->key = text_after(line, 4);
        return action;
    }
    if (syntax->verb == Verb::set || syntax->verb == Verb::drag)
        return parse_setting(syntax->verb, words[2], words[3], tuning);
    if (syntax->verb == Verb::menu || syntax->arguments == "NAME" || syntax->arguments == "MEANING")
        return parse_named_action(syntax->verb, words[2]);
    if (syntax->verb != Verb::step && syntax->verb != Verb::seek)
        return parse_prop_action(syntax->verb, words);
    const Result<int> ticks = syntax->verb == Verb::step
                                  ? parse_whole(words[2], -max_whole_number, "a count of ticks")
                                  : parse_whole(words[2], 0, "a tick");
    if (!ticks) return ticks.error();
    return Action{syntax->verb, *ticks};
}

Result<> add_action(const std::string& line, const hangtime::ParamTable& tuning,
                    std::vector<TimedAction>& actions) {
    const Words words = split_words(line);
    if (words.empty()) return {};
    if (words[0] == "version") {
        if (words.size() == 2 && words[1] == "1") return {};
        return Problem{"this demo reads version 1 of action scripts"};
    }
    const Result<int> frame = parse_whole(words[0], 1, "a frame");
    if (!frame) return frame.error();
    const Result<Action> action = parse_action(line, words, tuning);
    if (!action) return action.error();
    actions.push_back({*frame, *action});
    return {};
}

std::optional<Action> pad_shortcut(const SDL_ControllerButtonEvent& event) {
    switch (event.button) {
        case SDL_CONTROLLER_BUTTON_START: return Action{.verb = Verb::menu, .key = "pause"};
        case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return Action{.verb = Verb::menu, .key = "map"};
        case SDL_CONTROLLER_BUTTON_BACK: return Action{Verb::restart};
        case SDL_CONTROLLER_BUTTON_Y: return Action{Verb::effects};
        case SDL_CONTROLLER_BUTTON_LEFTSTICK: return Action{Verb::retry};
        case SDL_CONTROLLER_BUTTON_RIGHTSTICK: return Action{Verb::resume};
        default: return std::nullopt;
    }
}

}  // namespace

Result<std::vector<TimedAction>> load_actions(const std::filesystem::path& file,
                                              const hangtime::ParamTable& tuning) {
    const Result<std::string> text = hangtime::read_text_file(file, max_actions_bytes);
    if (!text) return text.error();
    std::vector<TimedAction> actions;
    std::istringstream lines{*text};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (const Result<> added = add_action(line, tuning, actions); !added)
            return Problem{added.error().message, file.string(), number, added.error().key};
    }
    std::stable_sort(actions.begin(), actions.end(),
                     [](const TimedAction& a, const TimedAction& b) { return a.frame < b.frame; });
    return actions;
}

Result<Action> read_action(const std::string& line, const hangtime::ParamTable& tuning) {
    const std::string timed = "1 " + line;
    return parse_action(timed, split_words(timed), tuning);
}

std::optional<Action> shortcut_for(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) return key_shortcut(event.key);
    if (event.type == SDL_CONTROLLERBUTTONDOWN) return pad_shortcut(event.cbutton);
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE)
        return Action{Verb::quit};
    return std::nullopt;
}

bool is_any_key(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERAXISMOTION)
        return std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    return event.type == SDL_CONTROLLERBUTTONDOWN ||
           (event.type == SDL_KEYDOWN && !event.key.repeat);
}

}  // namespace demo
