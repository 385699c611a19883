#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <hangtime/juice/easing.hpp>

#include "lessons/lesson.hpp"
#include "view/canvas.hpp"

namespace demo {
namespace {

/// The curves that share a name, such as `quad_in`, `quad_out` and `quad_in_out`.
struct EaseFamily {
    std::string_view name;
    std::vector<hangtime::Ease> curves{};

    Color color(std::size_t index) const {
        constexpr std::array colors{palette::water, palette::hero, palette::rubber};
        return curves.size() == 1 ? palette::rock : colors[index % colors.size()];
    }
};

std::vector<EaseFamily> ease_families() {
    std::vector<EaseFamily> families;
    for (const std::string_view name : hangtime::ease_names()) {
        const std::string_view family = name.substr(0, name.find('_'));
        if (families.empty() || families.back().name != family) families.push_back({family});
        families.back().curves.push_back(hangtime::find_ease(name).value());
    }
    return families;
}

void draw_ease_graph(const Canvas& canvas, const Box& graph, const EaseFamily& family,
                     double progress) {
    const auto point = [&](hangtime::Ease curve, double time) {
        return Vec2{graph.min.x + graph.size().x * time,
                    graph.max.y - graph.size().y * ease(curve, time)};
    };
    const double weight = graph.size().x > 120 ? 2.6 : 1.8;
    canvas.seamless().box(graph, lerp(palette::paper, palette::sky_high, 0.35));
    for (std::size_t index = 0; index < family.curves.size(); ++index) {
        constexpr int segments = 66;  // a bounce turns at elevenths
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        for (int step = 0; step <= segments; ++step) {
            list.PathLineTo(
                hangtime::from_vec2<ImVec2>(point(family.curves[index], 1.0 * step / segments)));
        }
        list.PathStroke(packed(family.color(index)), 0, static_cast<float>(weight));
    }
    for (std::size_t index = 0; index < family.curves.size(); ++index) {
        const Vec2 dot = point(family.curves[index], progress);
        canvas.disc(dot, 2.4 * weight, palette::paper);
        canvas.disc(dot, 1.8 * weight, family.color(index));
    }
}

/// A lift for each curve, level with its dot on the graph: the motion that the curve makes.
void draw_ease_lifts(const Canvas& canvas, const Box& shafts, const EaseFamily& family,
                     double progress) {
    const Grid lanes{shafts, static_cast<int>(family.curves.size()), 1, 0};
    const double half = shafts.size().x / 7;
    for (std::size_t index = 0; index < family.curves.size(); ++index) {
        const double x = lanes.cell(static_cast<int>(index)).center().x;
        canvas.line({x, shafts.min.y}, {x, shafts.max.y}, 2, palette::straw);
        const Vec2 at{x, shafts.max.y - shafts.size().y * ease(family.curves[index], progress)};
        const Box lift = Box{at, at}.grown(half);
        canvas.box(lift.moved({1.5, 2}), palette::shadow);
        canvas.box(lift, family.color(index));
    }
}

class EasingPage final : public Lesson {
public:
    void tick(const hangtime::Input& /*input*/, const hangtime::Tuning& /*tuning*/) override {
        ++ticks_;
    }

    void draw(const Box& screen, double alpha) override {
        const Page page{screen, "Easing curves",
                        "Time runs to the right. The squares move as a tween would."};
        Box body = page.body();
        draw_key(page, body.min);
        body.min.y += 26;
        const int columns = body.size().x > 1.2 * body.size().y ? 4 : 3;
        const int count = static_cast<int>(families_.size());
        const Grid grid{body, columns, (count + columns - 1) / columns, 10};
        for (int index = 0; const EaseFamily& family : families_) {
            const Box card = grid.cell(index++);
            page.card(card, palette::paper);
            Page::write(card.min + Vec2{8, 4}, card.size().x, family.name, palette::ink);
            // Back and elastic need the room above and below.
            const double spare = (card.size().y - 22) * 0.215;
            const Box plot{card.min + Vec2{10, 20 + spare}, card.max - Vec2{6, spare + 2}};
            const double split = plot.min.x + plot.size().x * 0.68;
            draw_ease_graph(page.canvas(), {plot.min, {split, plot.max.y}}, family,
                            progress(alpha));
            draw_ease_lifts(page.canvas(), {{split + 8, plot.min.y}, plot.max}, family,
                            progress(alpha));
        }
    }

    std::string findings() const override {
        std::string lines;
        for (const EaseFamily& family : families_) {
            for (const hangtime::Ease curve : family.curves) {
                lines += fmt::format("ease_{} {:.6f} {:.6f}\n", ease_name(curve), progress(0),
                                     ease(curve, progress(0)));
            }
        }
        return lines;
    }

private:
    /// Two seconds of motion, with a rest at each end.
    double progress(double alpha) const {
        const double seconds = std::fmod((static_cast<double>(ticks_) + alpha) / tick_rate, 3);
        return std::clamp((seconds - 0.5) / 2, 0.0, 1.0);
    }

    void draw_key(const Page& page, Vec2 corner) const {
        for (std::size_t index = 0;
             const char* meaning : {"in: starts gently", "out: ends gently", "in_out: both"}) {
            page.canvas().box({corner + Vec2{0, 2}, corner + Vec2{12, 14}},
                              families_.back().color(index++));
            Page::write(corner + Vec2{17, 0}, 0, meaning, palette::ink);
            corner.x += 32 + ImGui::CalcTextSize(meaning).x;
        }
    }

    std::vector<EaseFamily> families_ = ease_families();
    std::int64_t ticks_ = 0;
};

}  // namespace

std::unique_ptr<Lesson> make_easing_page() {
    return std::make_unique<EasingPage>();
}

}  // namespace demo
