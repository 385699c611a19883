#include "panels/scoreboard.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "view/canvas.hpp"
#include "view/game_pieces.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

std::string stopwatch_text(double seconds) {
    const long long hundredths = std::llround(100 * seconds);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

/// Hangs from the origin, between those two.
void draw_score_tab(const Canvas& canvas, double left, double right, double height) {
    canvas.rounded_box({{left, -height}, {right, 0}}, 0.5, palette::ink.with_alpha(0.85));
}

void draw_title_and_gems(const Canvas& corner, const Game& game, double room) {
    const Place& place = game.place();
    const std::string title =
        place.number > 0 ? fmt::format("{}  {}", place.number, place.title) : place.title;
    const double size = std::min(1.0, (room - 1.2) / Canvas::text_width(title, 1));
    draw_score_tab(corner, 0, Canvas::text_width(title, size) + 1.2, 1.6);
    corner.text({0.6, -0.8}, title, size, palette::paper, Align::left);
    if (game.gems_in_level() == 0) return;

    const std::string gems = fmt::format("{} / {}", game.gems(), game.gems_in_level());
    const Canvas below = corner.moved({0, -1.85});
    draw_score_tab(below, 0, Canvas::text_width(gems, 0.9) + 2.2, 1.45);
    draw_gem(below.moved({0.9, -0.7}).scaled({1.2, 1.2}), 0.08);
    below.text({1.65, -0.72}, gems, 0.9,
               game.gems() == game.gems_in_level() ? palette::gold : palette::paper, Align::left);
}

/// Returns its width.
double draw_stopwatch(const Canvas& corner, const Game& game, const hangtime::Ghost* best) {
    constexpr double size = 1.35;
    const GameState& state = game.state();
    const double seconds =
        1.0 * (state.goal_tick > 0 ? state.goal_tick : state.stage.tick) / game.rules().tick_rate();
    const std::string time = stopwatch_text(seconds);
    // Each digit has a cell of its own, or the figures would jostle as they run.
    const auto cell = [](char figure) { return figure == ':' || figure == '.' ? 0.36 : 0.72; };
    double width = 1.2;
    for (const char figure : time) width += cell(figure);
    draw_score_tab(corner, -width, 0, best ? 2.75 : 1.9);
    double x = 0.6 - width;
    for (const char figure : time) {
        corner.text({x + cell(figure) / 2, -0.95}, {&figure, 1}, size, palette::paper);
        x += cell(figure);
    }
    if (best) {
        corner.text({-width / 2, -2.1}, "best " + stopwatch_text(best->seconds()), 0.75,
                    seconds <= best->seconds() ? palette::grass_lit : palette::danger_lit);
    }
    return width;
}

}  // namespace

void draw_scoreboard(const Box& screen, const Game& game, const hangtime::Ghost* best) {
    if (game.place().title.empty()) return;
    const double unit = std::max(std::min(screen.size().x / 42, screen.size().y / 28), 15.0);
    const Canvas canvas{*ImGui::GetBackgroundDrawList(), screen, unit};
    const Box inside = canvas.visible().grown(-0.6);
    const double taken = draw_stopwatch(canvas.moved(inside.max), game, best);
    draw_title_and_gems(canvas.moved({inside.min.x, inside.max.y}), game,
                        inside.size().x - taken - 0.5);
}

}  // namespace demo
