#include <cstdio>

#include <fmt/core.h>

#include <hangtime/analysis/move_sheet.hpp>

#include "app/app.hpp"
#include "platform/assets.hpp"

namespace demo {
namespace {

using hangtime::Result;

void tell(std::string_view text) {
    fmt::print(stderr, "hangtime-demo: {}\n", text);
}

Result<> keep_unsaved_edits(hangtime::TuningSession& session) {
    const auto copies = session.write_recovery();
    if (!copies) return copies.error();
    for (const auto& copy : *copies) tell("kept the unsaved edits in " + copy.string());
    return {};
}

Result<> run(Options options) {
    const bool tour = !options.frames && !display_available();
    if (tour) {
        tell("there is no display, so this is a scripted run off screen");
        if (options.script.empty()) options.script = asset("tour.input");
        if (options.screenshot.empty()) options.screenshot = "hangtime-demo.png";
    }
    Content content;
    const auto warnings = content.load(options);
    if (!warnings) return warnings.error();
    for (const hangtime::Problem& warning : *warnings) tell("warning: " + to_string(warning));

    const auto mode = tour || options.frames ? Window::Mode::off_screen : Window::Mode::on_screen;
    const auto window = Window::open(mode, options.size.first, options.size.second);
    if (!window) return window.error();
    App app{**window, content, options};
    mode == Window::Mode::on_screen ? app.play() : app.run_off_screen(options.frames);

    if (app.interrupted()) {
        if (auto kept = keep_unsaved_edits(content.session); !kept) return kept;
    }
    if (tour) {
        const auto rules = hangtime::Rules::from(content.tuning, options.tick_rate);
        fmt::print("{}", to_string(measure(rules.value())));
    }
    if (options.screenshot.empty()) return {};
    Result<> saved = Window::save_screenshot(options.screenshot);
    if (saved) tell("wrote " + options.screenshot.string());
    return saved;
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) try {
    const auto parsed = demo::parse_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto outcome = demo::run(std::get<demo::Options>(parsed));
    if (outcome) return 0;
    demo::tell(to_string(outcome.error()));
    return demo::exit_bad_input;
} catch (const std::exception& error) {
    std::fprintf(stderr, "hangtime-demo: %s\n", error.what());
    return demo::exit_bad_input;
}
