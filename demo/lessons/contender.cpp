#include "lessons/contender.hpp"

#include <algorithm>

#include <hangtime/juice/follow.hpp>

#include "lessons/lesson.hpp"
#include "view/backdrop.hpp"
#include "view/palette.hpp"
#include "view/terrain.hpp"

namespace demo {
namespace {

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

}  // namespace

Contender::Contender(Kind kind, const HeroAnimator& hero)
    : kind_{kind},
      game_{
          hero, compare_place(), base_tuning(), {.master = kind == Kind::tuned}, Lesson::tick_rate},
      figure_{hero} {
    restart();
}

void Contender::restart() {
    game_.restart(Cast::hero_alone);
    feedback_ = {};
    path_.clear();
    remark_.reset();
    eye_ = last_eye_ = body().position.x;
    jumps_ = 0;
    highest_ = 0;
}

void Contender::move_to(Vec2 feet) {
    game_.restorable_state().stage.hero().teleport(feet);
    path_.clear();
}

void Contender::tick(const hangtime::Input& input, const hangtime::Tuning& tuning) {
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

void Contender::judge(const hangtime::Input& input, const hangtime::Events& events,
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

void Contender::draw(const Box& screen, double alpha) {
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
    const double seconds = 1.0 * game_.state().stage.tick / Lesson::tick_rate;
    const Scenery& scenery = scenery_of(game_.place().theme);
    draw_backdrop(view, scenery, eye, seconds);
    draw_terrain(world, scenery, level, seconds);

    for (std::size_t index = 1; index < path_.size(); ++index) {
        world.line(path_[index - 1], path_[index], 0.07,
                   kind_ == Kind::raw ? palette::danger : palette::paper);
    }
    feedback_.particles.draw(world);
    Pose pose{.feet = feet, .size = body().size, .facing = game_.hero().facing};
    pose.squash = feedback_.hero.squash.scale(body().velocity.y, game_.rules().jump().launch_speed,
                                              game_.tuning().squash);
    figure_.draw(world, game_, pose, alpha);
    if (remark_) draw_remark(world);
    list.PopClipRect();
}

void Contender::draw_remark(const Canvas& world) const {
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

}  // namespace demo
