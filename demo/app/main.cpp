#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string>

#include <fmt/format.h>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/config/output_files.hpp>

#include "app/app.hpp"
#include "platform/console.hpp"
#include "platform/files.hpp"
#include "platform/window.hpp"
#include "sim/hero_animator.hpp"
#include "view/canvas.hpp"
#include "view/hero_figure.hpp"

namespace demo {
namespace {

using hangtime::Result;

constexpr int strip_frames = 8;
constexpr std::size_t max_strips = 64;
constexpr Vec2 strip_size{1.75 * strip_frames + 0.5, 2.25};  // tiles

/// From the origin, rightward and down.
void draw_strip(const Canvas& canvas, HeroFigure& figure, const hangtime::BoneClip& clip) {
    const Canvas ground = canvas.moved({0, 0.45 - strip_size.y});
    ground.box({{0.15, -0.06}, {strip_size.x - 0.15, 0}}, palette::near_hills);
    // A loop's last frame would be its first again.
    const int intervals = clip.timing.repeats > 0 ? strip_frames - 1 : strip_frames;
    for (int frame = 0; frame < strip_frames; ++frame)
        figure.draw_clip(ground.moved({1.1 + 1.75 * frame, 0}), clip, 1.0 * frame / intervals);
    canvas.label({1.3, -0.35}, fmt::format("{}, {:.2f} s", clip.timing.name, clip.timing.seconds),
                 palette::ink);
}

/// Writes frames of the clip of that name as a PNG; with no name, of every clip.
hangtime::Result<> write_filmstrip(const HeroAnimator& hero, const std::string& clip_name,
                                   const hangtime::OutputFiles& outputs,
                                   const std::filesystem::path& file) {
    std::span<const hangtime::BoneClip> clips = hero.rig().clips;
    if (const hangtime::BoneClip* clip = hero.rig().find_clip(clip_name)) {
        clips = {clip, 1};
    } else if (!clip_name.empty()) {
        std::string names;
        for (const auto& other : clips) names += (names.empty() ? "" : ", ") + other.timing.name;
        return hangtime::Problem{"the hero has no clip named " + clip_name + "; it has " + names};
    }
    if (clips.size() > max_strips) {
        return hangtime::Problem{
            fmt::format("a sheet holds up to {} clips; choose one with --clip", max_strips)};
    }
    const int columns = clips.size() > 1 ? 2 : 1;
    const int rows = (static_cast<int>(clips.size()) + columns - 1) / columns;
    const double points_per_tile = 120.0 / columns;
    const Vec2 size = Vec2{strip_size.x * columns, strip_size.y * rows} * points_per_tile;
    const auto window =
        Window::open(Window::Mode::off_screen, static_cast<int>(std::lround(size.x)),
                     static_cast<int>(std::lround(size.y)));
    if (!window) return window.error();

    Window::begin_frame(1.0 / 60);
    const Canvas sheet{*ImGui::GetBackgroundDrawList(), {{}, size}, points_per_tile};
    const Box all = sheet.visible();
    sheet.box(all.grown(1), palette::sky_low);
    HeroFigure figure{hero};
    for (int index = 0; const hangtime::BoneClip& clip : clips) {
        const int row = index / columns;
        const int column = index++ % columns;
        draw_strip(sheet.moved({all.min.x + strip_size.x * column, all.max.y - strip_size.y * row}),
                   figure, clip);
    }
    (*window)->end_frame();
    return Window::save_screenshot(outputs, file);
}

Result<> keep_unsaved_edits(App& app, hangtime::TuningSession& session) {
    Result<> outcome;
    for (const auto& copies : {session.write_recovery(), app.keep_unsaved_work()}) {
        if (!copies) {
            outcome = copies.error();
            continue;
        }
        for (const auto& copy : *copies)
            print_message("kept the unsaved edits in " + copy.string());
    }
    return outcome;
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

/// The user did not choose this name, so a file that has it is never overwritten.
std::filesystem::path tour_picture() {
    const std::filesystem::path usual = "hangtime-demo.png";
    const bool free = hangtime::OutputFiles{}.claim(usual, hangtime::OutputKind::png).ok();
    return free ? usual : unused_path(usual.stem(), ".png");
}

/// Tries each, so that one failure loses no other, and returns the last failure.
Result<> write_outputs(App& app, Content& content, const Options& options) {
    Result<> outcome = app.interrupted() ? keep_unsaved_edits(app, content.session) : Result<>{};
    const auto note = [&](const std::filesystem::path& file, const Result<>& saved) {
        if (saved) return print_message("wrote " + file.string());
        if (!outcome) print_message(to_string(outcome.error()));
        outcome = saved;
    };
    if (!options.record.empty()) note(options.record, app.save_last_run());
    if (!options.screenshot.empty())
        note(options.screenshot, Window::save_screenshot(content.outputs, options.screenshot));
    if (outcome && app.lost_a_run()) return hangtime::Problem{"an earlier run was not recorded"};
    return outcome;
}

/// Returns the status to exit with.
Result<int> run(Options options) {
    if (auto checked = check_assets(); !checked) return checked.error();
    const bool wants_screen = !options.frames && options.filmstrip.empty();
    const bool on_screen = wants_screen && display_available();
    const bool tour = wants_screen && !on_screen && options.company <= Company::pair;
    if (tour) {
        print_message("there is no display, so this is a scripted run off screen");
        if (options.script.empty()) options.script = asset("tour.input");
        if (options.screenshot.empty()) options.screenshot = tour_picture();
    }
    if (on_screen && options.user_folder.empty()) options.user_folder = user_folder();
    Content content;
    const auto warnings = content.load(options);
    if (!warnings) return warnings.error();
    for (const hangtime::Problem& warning : *warnings)
        print_message("warning: " + to_string(warning));
    if (auto claimed = claim_outputs(content.outputs, options); !claimed) return claimed.error();
    if (!options.filmstrip.empty()) {
        Result<> written =
            write_filmstrip(content.hero.value(), options.clip, content.outputs, options.filmstrip);
        if (!written) return written.error();
        print_message("wrote " + options.filmstrip.string());
        return 0;
    }

    const auto mode = on_screen ? Window::Mode::on_screen : Window::Mode::off_screen;
    const auto window = Window::open(mode, options.size.first, options.size.second);
    if (!window) return window.error();
    if (options.time_frames) (*window)->time_frames();
    App app{**window, content, options};
    if (const Result<> begun = app.begin_match(options); !begun) return begun.error();
    on_screen ? app.run_on_screen() : app.run_off_screen(options.frames, options.sound);

    if (tour) {
        const auto rules = hangtime::Rules::from(content.tuning, options.tick_rate);
        fmt::print("{}", to_string(measure(rules.value())));
    }
    if (const auto& times = (*window)->frame_times()) fmt::print("{}\n", times->summary());
    const Result<> written = write_outputs(app, content, options);
    if (!written && app.exit_status() == 0) return written.error();
    if (!written) print_message(to_string(written.error()));
    return app.exit_status();
}

}  // namespace

}  // namespace demo

int main(int argc, char** argv) try {
    demo::attach_console();
    const auto parsed = demo::parse_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto outcome = demo::run(std::get<demo::Options>(parsed));
    if (outcome) return *outcome;
    demo::print_message(to_string(outcome.error()));
    demo::show_unseen_error(to_string(outcome.error()));
    return demo::exit_bad_input;
} catch (const std::exception& error) {
    std::fprintf(stderr, "hangtime-demo: %s\n", error.what());
    demo::show_unseen_error(error.what());
    return demo::exit_bad_input;
}
