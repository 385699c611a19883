#include <cmath>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/script_file.hpp>

#include "io/reading.hpp"

namespace hangtime {
namespace {

constexpr std::size_t max_script_file_bytes = std::size_t{16} << 20;

constexpr Ticks max_script_ticks = 10'000'000;

/// Lower-cased, without the comment. Blanks around `=` and before a unit do not split a word.
std::vector<std::string> words_of(std::string_view line) {
    std::string text = lower_case(take_until(line, "#"));
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (std::size_t at = 0; (at = text.find(no_break_space, at)) != std::string::npos;) {
        text.replace(at, no_break_space.size(), "  ");
    }
    std::vector<std::string> words;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view word = take_until(rest, " \t");
        if (word.empty()) continue;
        const bool joins = !words.empty() && (word.front() == '=' || words.back().back() == '=' ||
                                              (word == "s" && words.size() == 1));
        if (joins)
            words.back() += word;
        else
            words.emplace_back(word);
    }
    return words;
}

Result<Ticks> parse_duration(std::string_view word, int tick_rate) {
    const bool in_seconds = word.ends_with('s');
    const Result<double> amount = parse_number(word.substr(0, word.size() - in_seconds));
    const std::string advice = "; a line starts with ticks, such as 30, or seconds, such as 0.5s";
    if (!amount) return Problem{amount.error().message + advice};
    if (*amount < 0) return Problem{"a duration cannot be negative"};
    if (in_seconds) return to_ticks(*amount, tick_rate);
    if (*amount != std::floor(*amount)) {
        return Problem{format_number(*amount) + " is not a whole number of ticks" + advice};
    }
    return static_cast<Ticks>(std::min<double>(*amount, max_script_ticks + 1));
}

Result<> parse_control(std::string_view word, Controls& controls) {
    if (const std::optional<Button> button = find_button(word)) {
        controls.held.set(*button);
        return {};
    }
    if (!word.starts_with("x=") && !word.starts_with("y=")) {
        return Problem{quote(word) +
                       " is not a control; use left, right, "
                       "up, down, jump, dash, attack, grab, custom1 to custom8, x=0.5 or y=-1"};
    }
    const std::string axis{word.front()};
    const Result<double> tilt = parse_number(word.substr(2));
    if (!tilt) return Problem{.message = tilt.error().message, .key = axis};
    if (std::abs(*tilt) > 1) {
        return Problem{.message = format_number(*tilt) + " is out of range; use -1 to 1",
                       .key = axis};
    }
    (axis == "x" ? controls.stick.x : controls.stick.y) = *tilt;
    return {};
}

Result<Hold> parse_hold(const std::vector<std::string>& words, int tick_rate) {
    if (words.empty()) return Hold{};
    if (words[0] == "version") {
        const Result<> known =
            check_first_version(words.size() == 2 ? words[1] : "", "input script");
        return known ? Result<Hold>{Hold{}} : known.error();
    }
    const Result<Ticks> ticks = parse_duration(words[0], tick_rate);
    if (!ticks) return ticks.error();
    Hold hold{*ticks};
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (const Result<> read = parse_control(words[i], hold.controls); !read)
            return read.error();
    }
    return hold;
}

}  // namespace

Result<Script> parse_script(std::string_view text, int tick_rate, std::string_view file) try {
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return in_file(decoded.error(), file);

    Script script;
    Ticks total = 0;
    int line = 1;
    for (std::string_view rest = *decoded; !rest.empty(); ++line) {
        Result<Hold> hold = parse_hold(words_of(take_until(rest, "\n")), tick_rate);
        if (hold && hold->ticks > max_script_ticks - total) {
            hold = Problem{"the script is longer than the limit of " +
                           std::to_string(max_script_ticks) + " ticks"};
        }
        if (!hold) return Problem{hold.error().message, std::string{file}, line, hold.error().key};
        total += hold->ticks;
        if (hold->ticks > 0) script.push_back(*hold);
    }
    return script;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

std::string format_script(const Script& script) {
    std::string text = "version 1\n";
    for (const auto& [ticks, controls] : script) {
        text += std::to_string(ticks);
        for (int i = 0; i < button_count; ++i) {
            const auto button = static_cast<Button>(i);
            if (controls.held.has(button)) text.append(" ").append(button_name(button));
        }
        if (controls.stick.x != 0) text += " x=" + format_number(controls.stick.x);
        if (controls.stick.y != 0) text += " y=" + format_number(controls.stick.y);
        text += '\n';
    }
    return text;
}

Result<Script> load_script(const std::filesystem::path& path, int tick_rate) try {
    const Result<std::string> bytes = read_file(path, max_script_file_bytes);
    if (!bytes) return bytes.error();
    return parse_script(*bytes, tick_rate, to_utf8(path));
} catch (const std::bad_alloc&) {
    return out_of_memory(to_utf8(path));
}

}  // namespace hangtime
