#include <fmt/format.h>

#include <hangtime/input/input.hpp>

#include "lessons/contender.hpp"
#include "lessons/page.hpp"
#include "lessons/pages.hpp"
#include "view/palette.hpp"

namespace demo {
namespace {

/// A few seconds that the page plays by itself, timed for the default tuning.
struct Showing {
    const char* caption;
    std::vector<hangtime::Input> inputs;
};

std::vector<Showing> showings() {
    using hangtime::Button;
    using hangtime::to_inputs;
    const hangtime::Controls run{Button::right};
    const hangtime::Controls jump{Button::jump};
    const hangtime::Controls leap{{Button::right, Button::jump}};
    return {{"Jump, pressed just after the edge", to_inputs({{40}, {35, run}, {36, leap}, {109}})},
            {"Jump, pressed just before landing",
             to_inputs({{30}, {26, jump}, {12}, {26, jump}, {86}})},
            {"Jump, only tapped", to_inputs({{30}, {5, jump}, {95}})}};
}

class ComparePage final : public Lesson {
public:
    explicit ComparePage(const HeroAnimator& hero)
        : raw_{Contender::Kind::raw, hero}, tuned_{Contender::Kind::tuned, hero} {}

    void tick(const hangtime::Input& input, const hangtime::Tuning& tuning) override {
        const bool touched =
            input.pressed != hangtime::Buttons{} || input.stick_x != 0 || input.stick_y != 0;
        idle_ticks_ = touched ? 0 : std::min(idle_ticks_ + 1, patience);
        if (playing_ != (idle_ticks_ < patience)) {
            playing_ = !playing_;
            restart();
        }
        if (!playing_ && shown_ticks_ == showings_[showing_].inputs.size()) {
            showing_ = (showing_ + 1) % showings_.size();
            restart();
        }
        input_ = playing_ ? input : showings_[showing_].inputs[shown_ticks_++];
        raw_.tick(input_, tuning);
        tuned_.tick(input_, tuning);
        const bool apart = length(raw_.body().position - tuned_.body().position) > 1;
        if (idle_ticks_ == regroup_ticks && apart && tuned_.body().grounded)
            raw_.move_to(tuned_.body().position);
    }

    void draw(const Box& screen, double alpha) override {
        const Page page{screen, "Side by side",
                        playing_ ? "You drive both. Stand still to bring them together."
                                 : "The same keys drive both. Run or jump to take over."};
        Box views = page.body();
        views.max.y -= 42;
        draw_keys(page, {views.min.x, views.max.y + 14});
        const bool wide = views.size().x > 1.3 * views.size().y;
        const Grid grid{views, wide ? 2 : 1, wide ? 1 : 2};
        const auto show = [&](int index, Contender& fox, const char* name, const char* traits,
                              const Color& color) {
            const Box card = grid.cell(index);
            page.card(card, color);
            page.heading(card.min + Vec2{10, 15}, name, 25, palette::paper);
            page.canvas().label(
                {card.max.x - 10 - ImGui::CalcTextSize(traits).x / 2, card.min.y + 23}, traits,
                palette::paper);
            fox.draw({card.min + Vec2{0, 30}, card.max}, alpha);
        };
        show(0, raw_, "Raw", "instant speed, no assists, no juice", palette::steel);
        show(1, tuned_, "Tuned", "as the sliders have it", palette::hero_shade);
    }

    std::string findings() const override {
        const auto line = [](const char* name, const Contender& fox) {
            return fmt::format("{} {:.4f} {:.4f} {} {:.4f}\n", name, fox.body().position.x,
                               fox.body().position.y, fox.jumps(), fox.highest());
        };
        return line("raw", raw_) + line("tuned", tuned_);
    }

private:
    /// Idle ticks before the page plays by itself again.
    static constexpr int patience = 12 * tick_rate;
    static constexpr int regroup_ticks = 2 * tick_rate;

    void restart() {
        shown_ticks_ = 0;
        raw_.restart();
        tuned_.restart();
    }

    void draw_keys(const Page& page, Vec2 corner) const {
        const auto key = [&](const char* label, double width, bool down) {
            const Box cap = Box{corner, corner + Vec2{width, 25}}.moved({0, down ? 3.0 : 0.0});
            page.canvas().rounded_box({corner + Vec2{0, 3}, corner + Vec2{width, 28}}, 5,
                                      palette::wood);
            page.canvas().rounded_box(cap, 5, down ? palette::gold : palette::paper);
            page.canvas().label({cap.center().x, cap.max.y - 5}, label, palette::ink);
            corner.x += width + 5;
        };
        key("←", 30, input_.stick_x < 0);
        key("→", 30, input_.stick_x > 0);
        key("Jump", 60, input_.held.has(hangtime::Button::jump));
        if (playing_) return;
        Page::write(corner + Vec2{8, 6}, 0, showings_[showing_].caption, palette::ink);
    }

    Contender raw_;
    Contender tuned_;
    std::vector<Showing> showings_ = showings();
    std::size_t showing_ = 0;
    std::size_t shown_ticks_ = 0;
    hangtime::Input input_{};
    int idle_ticks_ = patience;
    bool playing_ = false;
};

}  // namespace

std::unique_ptr<Lesson> make_compare_page(const HeroAnimator& hero) {
    return std::make_unique<ComparePage>(hero);
}

}  // namespace demo
