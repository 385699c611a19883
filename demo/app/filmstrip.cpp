#include "app/filmstrip.hpp"

#include <cmath>

#include <fmt/format.h>

#include "platform/window.hpp"
#include "view/hero_figure.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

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

}  // namespace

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

}  // namespace demo
