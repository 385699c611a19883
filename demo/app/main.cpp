#include <cstdio>

#include <fmt/format.h>

#include <hangtime/analysis/move_sheet.hpp>

#include "app/app.hpp"
#include "app/filmstrip.hpp"
#include "platform/assets.hpp"
#include "platform/folders.hpp"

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

/// Says before play, rather than after it, that an output would be refused.
Result<> claim_outputs(hangtime::OutputFiles& outputs, const Options& options) {
    using hangtime::OutputKind;
    for (const auto& [file, kind] : {std::pair{options.record, OutputKind::replay},
                                     {options.screenshot, OutputKind::png},
                                     {options.filmstrip, OutputKind::png}}) {
        std::error_code ignored;
        if (file.has_parent_path() && !is_directory(file.parent_path(), ignored))
            return hangtime::Problem{"its folder does not exist", file.string()};
        if (Result<> claimed = outputs.claim(file, kind); !claimed) return claimed;
    }
    return {};
}

/// Nobody asked for this name, so a file that is in the way is passed over.
std::filesystem::path tour_picture() {
    const std::filesystem::path usual = "hangtime-demo.png";
    const bool free = hangtime::OutputFiles{}.claim(usual, hangtime::OutputKind::png).ok();
    return free ? usual : unused_path(usual.stem(), ".png");
}

/// Tries each, so that one failure loses no other, and returns the last failure.
Result<> write_outputs(const App& app, Content& content, const Options& options) {
    Result<> outcome = app.interrupted() ? keep_unsaved_edits(content.session) : Result<>{};
    const auto note = [&](const std::filesystem::path& file, const Result<>& saved) {
        if (saved) return tell("wrote " + file.string());
        if (!outcome) tell(to_string(outcome.error()));
        outcome = saved;
    };
    if (!options.record.empty()) note(options.record, app.save_last_run());
    if (!options.screenshot.empty())
        note(options.screenshot, Window::save_screenshot(content.outputs, options.screenshot));
    if (outcome && app.lost_a_run()) return hangtime::Problem{"an earlier run was not recorded"};
    return outcome;
}

Result<> run(Options options) {
    if (auto checked = check_assets(); !checked) return checked;
    const bool tour = !options.frames && options.filmstrip.empty() && !display_available();
    if (tour) {
        tell("there is no display, so this is a scripted run off screen");
        if (options.script.empty()) options.script = asset("tour.input");
        if (options.screenshot.empty()) options.screenshot = tour_picture();
    }
    const bool on_screen = !tour && !options.frames && options.filmstrip.empty();
    if (on_screen && options.user_folder.empty()) options.user_folder = user_folder();
    Content content;
    const auto warnings = content.load(options);
    if (!warnings) return warnings.error();
    for (const hangtime::Problem& warning : *warnings) tell("warning: " + to_string(warning));
    if (auto claimed = claim_outputs(content.outputs, options); !claimed) return claimed;
    if (!options.filmstrip.empty()) {
        Result<> written =
            write_filmstrip(content.hero.value(), options.clip, content.outputs, options.filmstrip);
        if (written) tell("wrote " + options.filmstrip.string());
        return written;
    }

    const auto mode = on_screen ? Window::Mode::on_screen : Window::Mode::off_screen;
    const auto window = Window::open(mode, options.size.first, options.size.second);
    if (!window) return window.error();
    if (options.time_frames) (*window)->time_frames();
    App app{**window, content, options};
    on_screen ? app.play() : app.run_off_screen(options.frames, options.sound);

    if (tour) {
        const auto rules = hangtime::Rules::from(content.tuning, options.tick_rate);
        fmt::print("{}", to_string(measure(rules.value())));
    }
    if (const auto& times = (*window)->frame_times()) fmt::print("{}\n", times->summary());
    return write_outputs(app, content, options);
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
