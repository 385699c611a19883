// The lesson on code whose result depends on the frame rate.
#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <hangtime/juice/follow.hpp>
#include <hangtime/motion/jump.hpp>

#include "lessons/lesson.hpp"
#include "view/canvas.hpp"
#include "view/hero_figure.hpp"

namespace demo {
namespace {

/// One number as a game at some frame rate has it, and the figure that sums it up.
struct Trace {
    int frame_rate = 60;
    std::vector<double> values{};  ///< From frame 0.
    double figure = 0;

    /// What is on the screen at that time: the last frame's value.
    double at(double seconds) const;
};

constexpr double trap_jump_height = 3;

// Heights in a jump of 3 tiles in 0.4 s. The figure is the apex.

// A chase from 0 to 1. The figure is the seconds that it takes to get 90% of the way.

constexpr double lerp_factor = 0.1;

hangtime::JumpCurve trap_jump_curve() {
    return hangtime::JumpCurve::from({.height = trap_jump_height, .fall_multiplier = 1}).value();
}

/// `next(x)` is the place a frame later.
Trace trace_chase(int frame_rate, const auto& next) {
    Trace trace{frame_rate, {0}};
    for (int frame = 0; frame < 2 * frame_rate; ++frame) {
        const double gap = 1 - trace.values.back();
        trace.values.push_back(next(trace.values.back()));
        const double left = 1 - trace.values.back();
        // Between two frames the gap is taken to shrink by a steady ratio.
        if (gap > 0.1 && left <= 0.1)
            trace.figure = (frame + std::log(0.1 / gap) / std::log(left / gap)) / frame_rate;
    }
    return trace;
}

double Trace::at(double seconds) const {
    const auto frame = static_cast<std::size_t>(std::max(seconds, 0.0) * frame_rate);
    return values[std::min(frame, values.size() - 1)];
}

/// `speed -= gravity * dt; y += speed * dt`
Trace euler_jump(int frame_rate) {
    const hangtime::JumpCurve curve = trap_jump_curve();
    const double dt = 1.0 / frame_rate;
    Trace trace{frame_rate, {0}};
    double speed = curve.launch_speed;
    do {
        speed -= curve.gravity.rising * dt;
        trace.values.push_back(std::max(trace.values.back() + speed * dt, 0.0));
    } while (trace.values.back() > 0);
    trace.figure = std::ranges::max(trace.values);
    return trace;
}

/// `hangtime::fall`
Trace exact_jump(int frame_rate) {
    const hangtime::JumpCurve curve = trap_jump_curve();
    const double dt = 1.0 / frame_rate;
    Trace trace{frame_rate, {0}};
    double speed = curve.launch_speed;
    do {
        const double height = trace.values.back();
        const hangtime::Travel travel = fall(curve.gravity, speed, dt);
        // The apex can come between two frames.
        if (speed > 0 && travel.velocity <= 0) {
            trace.figure =
                height + fall(curve.gravity, speed, time_to_apex(curve.gravity, speed)).distance;
        }
        trace.values.push_back(std::max(height + travel.distance, 0.0));
        speed = travel.velocity;
    } while (trace.values.back() > 0);
    return trace;
}

/// `x += (target - x) * 0.1`
Trace per_frame_lerp(int frame_rate) {
    return trace_chase(frame_rate, [](double x) { return x + (1 - x) * lerp_factor; });
}

/// `hangtime::follow`, at the rate that feels like the above at 60 frames/s.
Trace exact_follow(int frame_rate) {
    const double rate = hangtime::rate_from_frame_factor(lerp_factor, 60);
    return trace_chase(frame_rate,
                       [&](double x) { return hangtime::follow(x, 1, rate, 1.0 / frame_rate); });
}

/// One way to write the code, run at three frame rates.
struct Habit {
    const char* name;  ///< In the findings.
    const char* caption;
    Color color;
    std::array<Trace, 3> traces;

    Habit(const char* log_name, const char* text, const Color& ink, Trace (*run)(int))
        : name{log_name}, caption{text}, color{ink}, traces{run(30), run(60), run(144)} {}

    /// Draws its card, and returns what is left of that.
    Box open_card(const Page& page, const Box& card) const {
        page.card(card, lerp(palette::paper, palette::sky_high, 0.35));
        const Box band{card.min, {card.max.x, card.min.y + 24}};
        page.canvas().seamless().box(band, color);
        page.canvas().label({band.center().x, band.max.y - 4}, caption, palette::paper);
        return {{card.min.x, band.max.y}, card.max};
    }
};

class TrapsPage final : public Lesson {
public:
    explicit TrapsPage(const HeroAnimator& hero) : hero_{hero}, figure_{hero} {}

    void tick(const hangtime::Input& /*input*/, const hangtime::Tuning& /*tuning*/) override {
        ++ticks_;
    }

    void draw(const Box& screen, double alpha) override {
        const Page page{screen, "Frame-rate traps",
                        "The same code at 30, 60 and 144 frames/s, at half speed."};
        const double seconds =
            std::fmod((static_cast<double>(ticks_) + alpha) / tick_rate / 2, 1.5) - 0.2;
        const Box& body = page.body();
        const double split = body.min.y + body.size().y * 0.58;
        const auto row = [&](double top, double bottom, const char* question) {
            page.heading({body.min.x, top + 8}, question, 22, palette::rock);
            top += 22;
            return Grid{{{body.min.x, top}, {body.max.x, bottom}}, 2, 1};
        };
        const Grid upper = row(body.min.y, split, "How high is a jump of 3 tiles?");
        const Grid lower = row(split + 12, body.max.y, "How long to close 90% of a gap?");
        for (int side = 0; side < 2; ++side) {
            const auto index = static_cast<std::size_t>(side);
            draw_jumps(page, upper.cell(side), jumps_[index], seconds);
            draw_chases(page, lower.cell(side), chases_[index], seconds);
        }
    }

    std::string findings() const override {
        std::string lines;
        for (const auto* habits : {&jumps_, &chases_}) {
            for (const Habit& habit : *habits) {
                const auto& [slow, usual, fast] = habit.traces;
                lines += fmt::format("{} {:.6f} {:.6f} {:.6f}\n", habit.name, slow.figure,
                                     usual.figure, fast.figure);
            }
        }
        return lines;
    }

private:
    void draw_fox(const Canvas& canvas, Vec2 feet, double size, const char* clip, double phase) {
        figure_.draw_clip(canvas.moved(feet).scaled({size, -size}), *hero_.rig().find_clip(clip),
                          phase);
    }

    void draw_jumps(const Page& page, const Box& card, const Habit& habit, double seconds) {
        const Canvas& canvas = page.canvas();
        const Box area = habit.open_card(page, card);
        const double floor = area.max.y - 28;
        const double tile = (floor - area.min.y) / (trap_jump_height + 1.05);
        canvas.seamless().box({{area.min.x, floor}, area.max}, palette::rock);
        canvas.seamless().box({{area.min.x, floor}, {area.max.x, floor + 5}}, palette::grass);
        const double wanted = floor - trap_jump_height * tile;
        for (int dash = 0; dash < static_cast<int>(area.size().x) / 14; ++dash) {
            const double x = area.min.x + 4 + 14 * dash;
            canvas.line({x, wanted}, {x + 8, wanted}, 2, palette::steel);
        }
        for (int index = 0; const Trace& trace : habit.traces) {
            const Box lane = Grid{area, 3, 1, 0}.cell(index++);
            const double apex = floor - trace.figure * tile;
            const Box bar{{lane.min.x + 5, apex}, {lane.min.x + lane.size().x * 0.44, floor}};
            canvas.seamless().box(bar, lerp(habit.color, palette::paper, 0.65));
            canvas.seamless().box({bar.min, {bar.max.x, apex + 3}}, habit.color);
            const double height = trace.at(seconds);
            const char* flight = height >= trace.at(seconds - 0.04) ? "jump" : "fall";
            draw_fox(canvas, {lane.min.x + lane.size().x * 0.74, floor - height * tile},
                     std::min(0.75 * tile, 0.4 * lane.size().x), height > 0 ? flight : "idle", 0.5);
            canvas.label({std::max(bar.center().x, lane.min.x + 24), wanted - 4},
                         fmt::format("{:.3f}", trace.figure), habit.color);
            canvas.label({lane.center().x, area.max.y - 4}, fmt::format("{}/s", trace.frame_rate),
                         palette::paper);
        }
    }

    void draw_chases(const Page& page, const Box& card, const Habit& habit, double seconds) {
        const Canvas& canvas = page.canvas();
        const Box area = habit.open_card(page, card).grown(-6);
        for (int index = 0; const Trace& trace : habit.traces) {
            const Box lane = Grid{area, 1, 3, 0}.cell(index++);
            const double size = std::min(lane.size().y * 0.6, lane.size().x * 0.11);
            const double floor = lane.max.y - 5;
            const double start = lane.min.x + 44 + size / 2;
            const double way = lane.max.x - 48 - size / 2 - start;
            canvas.seamless().box({{start, floor}, {start + way, floor + 4}}, palette::straw);
            const double share = trace.at(seconds);
            canvas.seamless().box({{start, floor}, {start + way * share, floor + 4}}, habit.color);
            const Vec2 post{start + 0.9 * way, floor};
            const Canvas flag = canvas.moved(post).scaled({size, -size});
            flag.line({}, {0, 1.25}, 0.06, palette::wood);
            flag.polygon({{0, 1.25}, {0, 0.85}, {0.5, 1.05}},
                         share >= 0.9 ? palette::gold : palette::mountains);
            draw_fox(canvas, {start + way * share, floor}, size,
                     share > 0 && share < 0.98 ? "run" : "idle", std::fmod(share * 3, 1));
            Page::write({lane.min.x, floor - 13}, 0, fmt::format("{}/s", trace.frame_rate),
                        palette::ink);
            canvas.label({lane.max.x - 22, floor + 2}, fmt::format("{:.2f} s", trace.figure),
                         habit.color);
        }
    }

    static constexpr Color sound_green = Color::from_hex(0x2e7d5b);

    const HeroAnimator& hero_;
    HeroFigure figure_;
    std::array<Habit, 2> jumps_{
        Habit{"euler_apex", "v -= g * dt; y += v * dt", palette::danger, euler_jump},
        Habit{"exact_apex", "hangtime::fall", sound_green, exact_jump}};
    std::array<Habit, 2> chases_{
        Habit{"lerp_seconds", "x += (target - x) * 0.1", palette::danger, per_frame_lerp},
        Habit{"follow_seconds", "hangtime::follow", sound_green, exact_follow}};
    std::int64_t ticks_ = 0;
};

}  // namespace

std::unique_ptr<Lesson> make_traps_page(const HeroAnimator& hero) {
    return std::make_unique<TrapsPage>(hero);
}

}  // namespace demo
