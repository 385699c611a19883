#include "app/action_script.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "menus/menus.hpp"

namespace demo {
namespace {

using hangtime::Problem;
using hangtime::Result;
using Words = std::vector<std::string>;

constexpr std::size_t max_actions_bytes = 1 << 20;
constexpr int max_whole_number = 1'000'000'000;

struct Phrase {
    std::string_view name;
    Verb verb;
    std::string_view arguments{};
};

constexpr std::array phrases{
    Phrase{"restart", Verb::restart},
    Phrase{"next_room", Verb::next_room},
    Phrase{"next_level", Verb::next_level},
    Phrase{"previous_level", Verb::previous_level},
    Phrase{"pause", Verb::pause},
    Phrase{"retry", Verb::retry},
    Phrase{"step", Verb::step, "TICKS"},
    Phrase{"seek", Verb::seek, "TICK"},
    Phrase{"loop", Verb::loop},
    Phrase{"resume", Verb::resume},
    Phrase{"menu", Verb::menu, "SCREEN"},
    Phrase{"key", Verb::key, "NAME"},
    Phrase{"pad", Verb::pad, "NAME"},
    Phrase{"save_tuning", Verb::save_tuning},
    Phrase{"save_recording", Verb::save_recording},
    Phrase{"forget_best", Verb::forget_best},
    Phrase{"watch", Verb::watch},
    Phrase{"take_over", Verb::take_over},
    Phrase{"set", Verb::set, "KEY VALUE"},
    Phrase{"drag", Verb::drag, "KEY VALUE"},
    Phrase{"release", Verb::release},
    Phrase{"prop", Verb::prop, "COMMAND"},
    Phrase{"prop_set", Verb::prop_set, "KEY VALUE"},
    Phrase{"mouse_down", Verb::mouse_down, "X Y"},
    Phrase{"mouse_move", Verb::mouse_move, "X Y"},
    Phrase{"mouse_up", Verb::mouse_up},
    Phrase{"effects", Verb::effects},
    Phrase{"arc", Verb::arc},
    Phrase{"reach", Verb::reach},
    Phrase{"ghost", Verb::ghost},
    Phrase{"pixel_art", Verb::pixel_art},
    Phrase{"collision", Verb::collision},
    Phrase{"timeline", Verb::timeline},
    Phrase{"panels", Verb::panels},
    Phrase{"next_tab", Verb::next_tab},
    Phrase{"costs", Verb::costs},
    Phrase{"quit", Verb::quit},
};

/// Lower-cased, without the comment. `=` counts as a blank, so that `--set`'s form works too.
Words split_words(std::string_view line) {
    std::string text = hangtime::lower_case(line.substr(0, line.find('#')));
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;)
        std::fill_n(&text[at], no_break_space.size(), ' ');
    std::replace(text.begin(), text.end(), '=', ' ');
    std::istringstream stream{text};
    return {std::istream_iterator<std::string>{stream}, {}};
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

Result<Action> parse_menu_action(Verb verb, const std::string& name) {
    const auto refusal = [&](std::string_view what) {
        return Problem{fmt::format("'{:.40}' is not {}", name, what)};
    };
    if (verb == Verb::key && !find_key(name))
        return refusal("a key; use a name such as z, left, space, return, escape or left_shift");
    if (verb == Verb::pad && !find_pad_control(name))
        return refusal("on a pad; use a name such as a, up, start or left_trigger");
    if (verb == Verb::menu && std::count(screen_names.begin(), screen_names.end(), name) == 0)
        return refusal(fmt::format("a menu; use {}", fmt::join(screen_names, ", ")));
    return Action{.verb = verb, .key = name};
}

Problem unknown_action(const std::string& word) {
    std::vector<std::string_view> names(phrases.size());
    std::transform(phrases.begin(), phrases.end(), names.begin(),
                   [](const Phrase& phrase) { return phrase.name; });
    return {fmt::format("'{:.40}' is not an action; use {}", word, fmt::join(names, ", "))};
}

/// `words` are the whole line, with its frame.
Result<Action> parse_action(const Words& words, const hangtime::ParamTable& tuning) {
    if (words.size() < 2) return Problem{"an action must follow the frame, as in '90 retry'"};
    const auto* phrase = std::find_if(phrases.begin(), phrases.end(),
                                      [&](const Phrase& known) { return known.name == words[1]; });
    if (phrase == phrases.end()) return unknown_action(words[1]);
    const std::size_t arguments = split_words(phrase->arguments).size();
    if (words.size() != 2 + arguments) {
        return Problem{fmt::format("'{}' takes {}", phrase->name,
                                   arguments > 0 ? phrase->arguments : "nothing after it")};
    }
    if (arguments == 0) return Action{phrase->verb};
    if (phrase->verb == Verb::set || phrase->verb == Verb::drag)
        return parse_setting(phrase->verb, words[2], words[3], tuning);
    if (phrase->verb == Verb::menu || phrase->verb == Verb::key || phrase->verb == Verb::pad)
        return parse_menu_action(phrase->verb, words[2]);
    if (phrase->verb != Verb::step && phrase->verb != Verb::seek)
        return parse_prop_action(phrase->verb, words);
    const Result<int> ticks = phrase->verb == Verb::step
                                  ? parse_whole(words[2], -max_whole_number, "a count of ticks")
                                  : parse_whole(words[2], 0, "a tick");
    if (!ticks) return ticks.error();
    return Action{phrase->verb, *ticks};
}

Result<> add_cue(const Words& words, const hangtime::ParamTable& tuning, std::vector<Cue>& cues) {
    if (words.empty()) return {};
    if (words[0] == "version") {
        if (words.size() == 2 && words[1] == "1") return {};
        return Problem{"this demo reads version 1 of action scripts"};
    }
    const Result<int> frame = parse_whole(words[0], 1, "a frame");
    if (!frame) return frame.error();
    const Result<Action> action = parse_action(words, tuning);
    if (!action) return action.error();
    cues.push_back({*frame, *action});
    return {};
}

}  // namespace

Result<std::vector<Cue>> load_actions(const std::filesystem::path& file,
                                      const hangtime::ParamTable& tuning) {
    const Result<std::string> text = hangtime::read_text_file(file, max_actions_bytes);
    if (!text) return text.error();
    std::vector<Cue> cues;
    std::istringstream lines{*text};
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (const Result<> added = add_cue(split_words(line), tuning, cues); !added)
            return Problem{added.error().message, file.string(), number, added.error().key};
    }
    std::stable_sort(cues.begin(), cues.end(),
                     [](const Cue& a, const Cue& b) { return a.frame < b.frame; });
    return cues;
}

}  // namespace demo
