// The lesson in which the same keys drive a raw hero and a tuned one.
#include <algorithm>
#include <deque>
#include <optional>

#include <fmt/format.h>

#include <hangtime/input/input.hpp>
#include <hangtime/juice/follow.hpp>

#include "lessons/lesson.hpp"
#include "rooms/rooms.hpp"
#include "view/backdrop.hpp"
#include "view/canvas.hpp"
#include "view/feedback.hpp"
#include "view/hero_figure.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

/// One of the two foxes of the side-by-side page, in a level and a view of its own.
class ComparedHero {
public:
    enum class Kind : std::uint8_t {
        raw,  ///< The same top speed and jump height, and none of the tricks.
        tuned,
    };

    ComparedHero(Kind kind, const HeroAnimator& hero);

    void restart();
    void tick(const hangtime::Input& input, const hangtime::Tuning& tuning);
    void move_to(Vec2 feet);
    void draw(const Box& screen, double alpha);

    const hangtime::Body& body() const { return game_.hero().body; }
    /// Since the restart.
    int jumps() const { return jumps_; }
    double highest() const { return highest_; }

private:
    /// What became of the last press of jump, shown where it was made.
    struct Remark {
        Vec2 at;
        const char* text;
        bool good;
        int ticks_left = 150;
    };

    void judge(const hangtime::Input& input, const hangtime::Events& events, bool was_grounded);
    void draw_remark(const Canvas& world) const;

    Kind kind_;
    Game game_;
    HeroFigure figure_;
    Feedback feedback_;
    std::deque<Vec2> path_;  ///< Of the feet, oldest first.
    std::optional<Remark> remark_;
    double eye_ = 0;
    double last_eye_ = 0;
    int jumps_ = 0;
    double highest_ = 0;
};

constexpr std::size_t path_ticks = 150;

Place compare_place() {
    const auto level = hangtime::Level::from_rows({
        "#......................................#",
        "#......................................#",
        "#......................................#",
        "#......................................#",
        "#......................................#",
        "#..........................###.........#",
        "#......................................#",
        "#.....................###.........######",
        "#.......P.........................######",
        "############....########################",
        "############....########################",
        "########################################",
    });
    return {.name = "compare", .level = std::make_shared<const hangtime::Level>(level.value())};
}

/// What the switches cannot take out: speed comes and goes at once, and corners never give way.
hangtime::Tuning made_raw(hangtime::Tuning tuning) {
    tuning.run.acceleration = tuning.run.deceleration = tuning.run.turn_acceleration = 1e6;
    tuning.run.air_control = 1;
    tuning.assist.corner_nudge = tuning.assist.ledge_nudge = 0;
    tuning.jump.release = hangtime::JumpRelease::scale;
    tuning.jump.hang_speed = tuning.jump.sustain_time = 0;
    return tuning;
}

ComparedHero::ComparedHero(Kind kind, const HeroAnimator& hero)
    : kind_{kind},
      game_{
          hero, compare_place(), base_tuning(), {.master = kind == Kind::tuned}, Lesson::tick_rate},
      figure_{hero} {
    restart();
}

void ComparedHero::restart() {
    game_.restart(Cast::stock_only);
    feedback_ = {};
    path_.clear();
    remark_.reset();
    eye_ = last_eye_ = body().position.x;
    jumps_ = 0;
    highest_ = 0;
}

void ComparedHero::move_to(Vec2 feet) {
    game_.teleport_hero(feet);
    path_.clear();
}

void ComparedHero::tick(const hangtime::Input& input, const hangtime::Tuning& tuning) {
    // A tuning that is refused leaves the last one in force.
    (void)game_.retune(kind_ == Kind::raw ? made_raw(tuning) : tuning, game_.switches());
    const bool was_grounded = body().grounded;
    const TickReport report = game_.step(input);
    judge(input, report.hero, was_grounded);
    highest_ = std::max(highest_, body().position.y - game_.stage().level().spawn.y);
    path_.push_back(body().position);
    if (path_.size() > path_ticks) path_.pop_front();

    const double wanted = body().position.x;
    last_eye_ = eye_;
    if (kind_ == Kind::raw) {
        eye_ = wanted;
        return;
    }
    // A clock of its own for each tick, as a hit stop would put the two foxes out of step.
    hangtime::FixedStep clock{Lesson::tick_rate};
    clock.add(clock.tick_seconds());
    clock.next_tick();
    const auto params = hangtime::FeedbackParams::from(game_.tuning(), {});
    feedback_.react(report, game_, clock, params);
    feedback_.advance(game_, clock, params);
    eye_ = hangtime::follow(eye_, wanted, game_.tuning().camera.follow_rate, clock.tick_seconds());
}

void ComparedHero::judge(const hangtime::Input& input, const hangtime::Events& events,
                         bool was_grounded) {
    if (remark_ && --remark_->ticks_left == 0) remark_.reset();
    const bool pressed = input.pressed.has(hangtime::Button::jump);
    const Vec2 at = game_.hero().previous_position;
    if (events.has(hangtime::Event::jump)) {
        ++jumps_;
        if (!pressed && remark_)
            remark_ = Remark{remark_->at, "Kept by the buffer", true};
        else if (!was_grounded)
            remark_ = Remark{at, "Saved by coyote time", true};
    } else if (pressed && !events.has(hangtime::Event::air_jump) &&
               !events.has(hangtime::Event::wall_jump)) {
        remark_ = Remark{at, "Pressed: no jump", false};
    }
}

void ComparedHero::draw(const Box& screen, double alpha) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(hangtime::from_vec2<ImVec2>(screen.min),
                      hangtime::from_vec2<ImVec2>(screen.max));
    const hangtime::Level& level = game_.stage().level();
    const double zoom = std::min(screen.size().x / 13, screen.size().y / 7.5);
    const Vec2 half = screen.size() / zoom / 2;
    const Vec2 feet = game_.hero().position_at(alpha);
    const double along = last_eye_ + (eye_ - last_eye_) * alpha;
    const Vec2 eye{std::max(half.x, std::min(along, level.size.x - half.x)),
                   std::max(half.y, feet.y + 1.3 - half.y)};
    const Canvas view{list, screen, zoom};
    const Canvas world = view.moved(-eye);
    const double seconds = 1.0 * game_.state().tick() / Lesson::tick_rate;
    const Scenery& scenery = scenery_of(game_.place().theme);
    draw_backdrop(view, scenery, eye, seconds);
    draw_terrain(world, {scenery, {{&level}}}, seconds);

    for (std::size_t index = 1; index < path_.size(); ++index) {
        world.line(path_[index - 1], path_[index], 0.07,
                   kind_ == Kind::raw ? palette::danger : palette::paper);
    }
    feedback_.particles.draw(world);
    Pose pose{.feet = feet, .size = body().size, .facing = game_.hero().facing};
    pose.squash = feedback_.heroes[0].squash.scale(
        body().velocity.y, game_.rules().jump().launch_speed, game_.tuning().squash);
    figure_.draw(world, game_, pose, alpha);
    if (remark_) draw_remark(world);
    list.PopClipRect();
}

void ComparedHero::draw_remark(const Canvas& world) const {
    const Color color = remark_->good ? palette::grass_lit : palette::danger_lit;
    const Canvas note = world.moved(remark_->at).in_points();
    const Vec2 size = hangtime::to_vec2(ImGui::CalcTextSize(remark_->text)) + Vec2{14, 6};
    // Along the foot of the view, where it hides neither the fox nor its path.
    const Box view = note.visible().grown(-4);
    const double x = std::max(view.min.x + size.x / 2, std::min(0.0, view.max.x - size.x / 2));
    const Box slip = Box::standing_at({x, view.min.y}, size);
    note.line({}, slip.center(), 2, color);
    note.disc({}, 6, palette::ink);
    note.disc({}, 4, color);
    note.box(slip, color);
    note.label(slip.feet() + Vec2{0, 3}, remark_->text, palette::ink);
}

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
        : raw_{ComparedHero::Kind::raw, hero}, tuned_{ComparedHero::Kind::tuned, hero} {}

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

    bool takes_input() const override { return true; }

    void draw(const Box& screen, double alpha) override {
        const Page page{screen, "Side by side",
                        playing_ ? "You drive both. Stand still to bring them together."
                                 : "The same keys drive both. Run or jump to take over."};
        Box views = page.body();
        views.max.y -= 42;
        draw_keys(page, {views.min.x, views.max.y + 14});
        const bool wide = views.size().x > 1.3 * views.size().y;
        const Grid grid{views, wide ? 2 : 1, wide ? 1 : 2};
        const auto show = [&](int index, ComparedHero& fox, const char* name, const char* traits,
                              const Color& color) {
            const Box card = grid.cell(index);
            page.card(card, color);
            constexpr double name_size = 25;
            page.heading(card.min + Vec2{10, 15}, name, name_size, palette::paper);
            const double width = ImGui::CalcTextSize(traits).x;
            if (Canvas::text_width(name, name_size) + width + 30 <= card.size().x)
                page.canvas().label({card.max.x - 10 - width / 2, card.min.y + 23}, traits,
                                    palette::paper);
            fox.draw({card.min + Vec2{0, 30}, card.max}, alpha);
        };
        show(0, raw_, "Raw", "instant speed, no assists, no juice", palette::steel);
        show(1, tuned_, "Tuned", "as the sliders have it", palette::hero_shade);
    }

    std::string findings() const override {
        const auto line = [](const char* name, const ComparedHero& fox) {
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

    ComparedHero raw_;
    ComparedHero tuned_;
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
