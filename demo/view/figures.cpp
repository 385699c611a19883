#include "view/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <hangtime/base/math.hpp>

namespace demo {
namespace {

using hangtime::Actor;
using hangtime::ActorKind;

/// A space in which the body is one unit wide and high, stands on the origin and faces right.
Canvas body_space(const Canvas& world, const Pose& pose) {
    return world.moved(pose.feet).turned(pose.lean).scaled(
        {pose.size.x * pose.squash.x * pose.facing, pose.size.y * pose.squash.y});
}

/// One creature's sheets of paper, in tiles. It stands on the origin and faces right.
struct Cutout {
    Canvas canvas;
    Color coat;
    double flash = 0;
    double stride = 0;  ///< Radians.
    bool dazed = false;
    bool blinking = false;
    bool airborne = false;
    double rim = 0;  ///< Above 0, every piece is cut that much bigger from ink: the backing sheet.

    Color lit(const Color& color) const { return lerp(color, {1, 1, 1}, flash); }
    Color dark() const { return lit(lerp(coat, palette::ink, 0.3)); }
    Color pale() const { return lit(lerp(coat, palette::paper, 0.55)); }

    Color sheet(const Color& color) const { return rim > 0 ? palette::ink : color; }

    void disc(Vec2 center, double radius, const Color& color) const {
        canvas.disc(center, radius + rim, sheet(color));
    }

    void line(Vec2 from, Vec2 to, double width, const Color& color) const {
        canvas.line(from, to, width + rim, sheet(color));
    }

    void polygon(std::initializer_list<Vec2> corners, const Color& color) const {
        canvas.polygon(corners, sheet(color));
        if (rim == 0) return;
        Vec2 last = *std::prev(corners.end());
        for (const Vec2 corner : corners)
            canvas.line(std::exchange(last, corner), corner, 2 * rim, palette::ink);
    }

    void oval(Vec2 center, Vec2 radii, const Color& color) const {
        canvas.moved(center).scaled(radii + Vec2{rim, rim}).disc({}, 1, sheet(color));
    }

    /// The upper half of an oval, with the facets that scissors leave.
    void dome(Vec2 base, Vec2 radii, const Color& color) const {
        std::array<Vec2, 9> arch;
        for (std::size_t corner = 0; corner < arch.size(); ++corner) {
            const double angle = std::numbers::pi * static_cast<double>(corner) / (arch.size() - 1);
            arch[corner] = base + Vec2{(radii.x + rim) * std::cos(angle),
                                       (radii.y + 2 * rim) * std::sin(angle) - rim};
        }
        canvas.polygon(arch, sheet(color));
    }

    void eye(Vec2 at, double radius) const {
        if (rim > 0) return;
        const Canvas socket = canvas.moved(at).scaled({radius, radius});
        socket.disc({}, 1, lit(palette::paper));
        if (dazed) {
            socket.line({-0.55, -0.55}, {0.55, 0.55}, 0.35, palette::ink);
            socket.line({-0.55, 0.55}, {0.55, -0.55}, 0.35, palette::ink);
        } else if (blinking) {
            socket.line({-0.7, 0}, {0.8, 0}, 0.35, palette::ink);
        } else {
            socket.disc({0.3, -0.05}, 0.55, palette::ink);
        }
    }

    void leg(double x, double phase, const Color& color) const {
        const Vec2 foot{x + 0.08 * std::sin(stride + phase),
                        0.035 + 0.06 * std::max(std::cos(stride + phase), 0.0)};
        line({x, 0.24}, foot, 0.07, color);
        oval(foot + Vec2{0.03, 0}, {0.08, 0.045}, color);
    }
};

/// A beetle, whose round shell asks to be jumped on.
void draw_walker(const Cutout& cut) {
    for (const double x : {-0.3, -0.06, 0.18}) cut.leg(x, 13 * x, cut.lit(palette::ink));
    const Vec2 feeler{0.56 + 0.04 * std::sin(cut.stride / 2), 0.74};
    for (const Vec2 tip : {feeler, feeler + Vec2{-0.17, 0.06}}) {
        cut.line({0.36, 0.45}, tip, 0.03, cut.lit(palette::ink));
        cut.disc(tip, 0.05, cut.lit(palette::danger_lit));
    }
    cut.disc({0.33, 0.34}, 0.21, cut.lit(palette::steel));
    cut.dome({-0.1, 0.2}, {0.42, 0.54}, cut.lit(cut.coat));
    cut.oval({-0.12, 0.2}, {0.44, 0.065}, cut.dark());
    cut.disc({-0.12, 0.56}, 0.09, cut.dark());
    cut.disc({-0.33, 0.38}, 0.07, cut.dark());
    cut.disc({0.04, 0.37}, 0.06, cut.dark());
    cut.eye({0.39, 0.38}, 0.115);
}

/// A frog.
void draw_hopper(const Cutout& cut) {
    const double dangle = cut.airborne ? 0.26 : 0;
    const Vec2 heel{-0.3 - dangle / 2, 0.04 - dangle};
    cut.line({-0.22, 0.22}, heel, 0.1, cut.dark());
    cut.oval(heel + Vec2{0.07, 0}, {0.18, 0.05}, cut.dark());
    cut.disc({0.03, 0.66}, 0.16, cut.dark());
    cut.eye({0.04, 0.68}, 0.105);
    cut.oval({0, 0.35}, {0.45, 0.31}, cut.lit(cut.coat));
    cut.oval({0.14, 0.22}, {0.27, 0.16}, cut.pale());
    cut.oval({-0.26, 0.22}, {0.2, 0.17}, cut.dark());
    const Vec2 hand{0.22 + dangle / 2, 0.04};
    cut.line({0.12, 0.24}, hand, 0.07, cut.dark());
    cut.oval(hand + Vec2{0.04, 0}, {0.1, 0.04}, cut.dark());
    cut.disc({0.26, 0.64}, 0.17, cut.lit(cut.coat));
    cut.eye({0.27, 0.66}, 0.12);
    cut.line({0.14, 0.42}, {0.27, 0.37}, 0.03, palette::ink);
    cut.line({0.27, 0.37}, {0.43, 0.39}, 0.03, palette::ink);
    cut.disc({0.06, 0.44}, 0.055, cut.lit(palette::danger_lit));
}

/// A hedgehog, in the colours of the spikes.
void draw_thorny(const Cutout& cut) {
    for (const double x : {-0.24, 0.16}) cut.leg(x, 8 * x, cut.lit(palette::wood));
    for (int quill = 0; quill < 8; ++quill) {
        Cutout fan = cut;
        fan.canvas =
            cut.canvas.moved({-0.06, 0.26}).turned(88 - 18.5 * quill + 3 * std::sin(cut.stride));
        const double tip = 0.7 - 0.03 * std::abs(quill - 4.5);
        fan.polygon({{-0.13, 0.2}, {0.13, 0.2}, {0, tip}}, cut.lit(cut.coat));
        fan.polygon({{0, 0.2}, {0.13, 0.2}, {0, tip}}, cut.lit(palette::danger_lit));
    }
    cut.dome({-0.05, 0.13}, {0.42, 0.48}, cut.dark());
    cut.polygon({{0.08, 0.24}, {0.18, 0.13}, {0.42, 0.14}, {0.6, 0.27}, {0.3, 0.52}, {0.14, 0.48}},
                cut.lit(palette::straw));
    cut.disc({0.59, 0.27}, 0.055, cut.lit(palette::ink));
    cut.eye({0.3, 0.35}, 0.09);
    cut.line({0.2, 0.48}, {0.41, 0.4}, 0.045, palette::ink);
}

/// Height against its drawn height. A hopper sinks before it hops, which is the player's warning.
double enemy_stretch(const Actor& enemy, const hangtime::Rules& rules) {
    const hangtime::Body& body = enemy.body;
    if (enemy.phase == Actor::Phase::flattened) return 0.38;
    if (!body.grounded) return 1 + std::min(std::abs(body.velocity.y) / 50, 0.25);
    if (enemy.kind != ActorKind::hopper) return 1 + 0.03 * std::sin(14 * body.position.x);
    const double rested =
        1.0 * enemy.ticks / std::max(rules.ticks(rules.tuning().hopper.rest_time), 1);
    return 1 - 0.3 * std::max(1 - 6 * rested, 0.0) - 0.3 * std::clamp(3 * rested - 2, 0.0, 1.0);
}

void draw_cutout(const Cutout& cut, ActorKind kind) {
    switch (kind) {
        case ActorKind::walker: draw_walker(cut); break;
        case ActorKind::hopper: draw_hopper(cut); break;
        case ActorKind::thorny: draw_thorny(cut); break;
    }
}

}  // namespace

Canvas turned_over(const Canvas& world, const Pose& pose, double up) {
    const Vec2 middle = pose.feet + Vec2{0, pose.size.y / 2};
    return world.moved(middle)
        .scaled({1, std::copysign(std::max(std::abs(up), 0.1), up)})
        .moved(-middle);
}

Color enemy_color(ActorKind kind) {
    constexpr std::array colors{0xb47be6U, 0x8fd94aU, 0xd62956U};
    return Color::from_hex(colors.at(static_cast<std::size_t>(kind)));
}

void draw_player_number(const Canvas& world, const Pose& pose) {
    const Canvas badge = world.moved(pose.feet + Vec2{0, 1.4 * pose.size.y + 0.45});
    badge.disc({}, 0.31, palette::ink);
    badge.disc({}, 0.27, player_color(pose.player));
    badge.text({}, std::to_string(pose.player + 1), 0.5, palette::ink);
}

void draw_dummy(const Canvas& world, const Pose& pose) {
    const auto tinted = [&](const Color& color) { return lerp(color, {1, 1, 1}, pose.flash); };
    const Box sack{{-0.5, 0.16}, {0.5, 0.72}};
    body_space(world.shadow(), pose).rounded_box(sack, 0.2, palette::ink);

    const Canvas body = body_space(world, pose);
    body.box({{-0.08, 0}, {0.08, 0.8}}, tinted(palette::wood));
    body.rounded_box({{-0.4, 0}, {0.4, 0.08}}, 0.04, tinted(palette::wood));
    body.rounded_box({{-0.8, 0.55}, {0.8, 0.63}}, 0.04, tinted(palette::wood));
    body.rounded_box(sack, 0.2, tinted(palette::straw));

    const Vec2 round{1, pose.size.x / pose.size.y};
    const Canvas target = body.moved({0, 0.43}).scaled(round);
    target.disc({}, 0.34, tinted(palette::wood));
    target.disc({}, 0.23, tinted(palette::paper));
    target.disc({}, 0.12, tinted(palette::hero_shade));
    const Canvas head = body.moved({0, 0.87}).scaled(round);
    head.disc({}, 0.33, tinted(palette::wood));
    head.disc({}, 0.29, tinted(palette::straw));
    for (const double x : {-0.09, 0.15}) {
        head.line({x - 0.06, -0.05}, {x + 0.06, 0.07}, 0.045, tinted(palette::ink));
        head.line({x - 0.06, 0.07}, {x + 0.06, -0.05}, 0.045, tinted(palette::ink));
    }
}

void draw_enemies(const FrameView& frame, const Game& game, double flash) {
    const Canvas& world = frame.world;
    static const hangtime::Tuning default_tuning;
    const Box view = world.visible().grown(2);
    const double tick_rate = game.rules().tick_rate();
    double blink_clock = game.state().tick() / tick_rate;
    for (const Actor& enemy : frame.room->state->actors) {
        blink_clock += 0.7;  // or they would all blink together
        if (enemy.phase == Actor::Phase::gone || !view.touches(enemy.body.bounds())) continue;

        const bool dazed = enemy.phase != Actor::Phase::active;
        const double since = enemy.ticks / tick_rate;
        const double stretch =
            game.switches().on(Effect::squash) ? enemy_stretch(enemy, game.rules()) : 1;
        const bool tumbles = !enemy.alive() && enemy.phase == Actor::Phase::stunned;
        const double spin = tumbles ? -70 * enemy.body.velocity.x * since : 0;
        const Vec2 feet = frame.place(enemy.position_at(frame.alpha), enemy.body.size);
        const Vec2 middle{0, enemy.body.size.y / 2};
        // The art is cut for the default sizes.
        const hangtime::ActorParams& drawn = actor_params(default_tuning, enemy.kind);
        const Vec2 size{enemy.body.size.x / drawn.width, enemy.body.size.y / drawn.height};
        const Canvas body =
            world.moved(feet + middle)
                .turned(spin)
                .scaled({1, enemy.body.up()})
                .moved(-middle)
                .scaled({size.x * enemy.facing / std::sqrt(stretch), size.y * stretch});
        const bool flashing = dazed && since < game.tuning().flash.duration;
        Cutout cut{.canvas = body,
                   .coat = enemy_color(enemy.kind),
                   .flash = flashing && game.tuning().flash.enabled ? flash : 0,
                   .stride = 9 * feet.x * enemy.facing,
                   .dazed = dazed,
                   .blinking = std::fmod(blink_clock, 3) < 0.12,
                   .airborne = !enemy.body.grounded};
        for (const double rim : {0.035, 0.0}) {
            cut.rim = rim;
            draw_cutout(cut, enemy.kind);
        }
    }
}

void draw_ghost(const Canvas& world, const hangtime::GhostPose& pose) {
    if (!pose.visible) return;
    const double height = pose.flipped ? -pose.size.y : pose.size.y;
    const Canvas body = world.moved(pose.position - Vec2{0, std::min(height, 0.0)})
                            .scaled({1.0 * pose.facing, height});
    const Color sheet = palette::steel.with_alpha(0.55);
    body.polygon({{-0.22, 0.98}, {-0.19, 1.29}, {0, 0.98}}, sheet);
    body.polygon({{0.02, 0.98}, {0.21, 1.27}, {0.22, 0.98}}, sheet);
    body.polygon(
        {{-0.34, 0.69}, {-0.14, 0.56}, {0.16, 0.56}, {0.42, 0.75}, {0.22, 0.98}, {-0.22, 0.98}},
        sheet);
    body.polygon({{-0.14, 0.56}, {-0.2, 0}, {0.22, 0}, {0.16, 0.56}}, sheet);
    body.polygon({{-0.17, 0.3}, {-0.4, 0.52}, {-0.64, 0.48}, {-0.42, 0.22}}, sheet);
    for (const double x : {0.02, 0.19}) body.disc({x, 0.83}, 0.06, palette::paper);
}

void Trail::add(const Box& body) {
    ghosts_[next_++ % ghosts_.size()] = {body, 1};
}

void Trail::shift(Vec2 offset) {
    for (Ghost& ghost : ghosts_) ghost.body = ghost.body.moved(offset);
}

void Trail::advance(double seconds) {
    for (Ghost& ghost : ghosts_) ghost.life = std::max(ghost.life - seconds / 0.3, 0.0);
}

void Trail::draw(const Canvas& world) const {
    for (const auto& [body, life] : ghosts_) {
        if (life <= 0) continue;
        const Canvas streaks = world.moved(body.center()).scaled(body.size());
        streaks.rounded_box(Box{}.grown(0.25 + 0.25 * life), 0.24,
                            palette::ice.with_alpha(0.55 * life));
        for (const double y : {-0.3, 0.0, 0.3}) {
            const Vec2 tip{(y == 0 ? 0.8 : 0.5) * life, 0};
            const Vec2 edge{0, 0.08 * life};
            streaks.moved({0, y}).polygon({tip, edge, tip * -1, edge * -1},
                                          y == 0 ? palette::paper : palette::water);
        }
    }
}

void draw_stamina(const Canvas& world, const Pose& pose, double share) {
    const Canvas bar = world.moved(pose.feet + Vec2{0, pose.size.y + 0.5});
    bar.box(Box{{-0.5, 0}, {0.5, 0.12}}.grown(0.05), palette::ink);
    bar.box({{-0.5, 0}, {share - 0.5, 0.12}},
            share > 0.25 ? palette::grass_lit : palette::danger_lit);
}

void draw_glider(const Canvas& world, const Pose& pose) {
    const Canvas head = world.moved(pose.feet).turned(pose.lean).moved({0, pose.size.y});
    const auto rim = [](int fold) {
        const Vec2 round = hangtime::rotated({1, 0}, hangtime::math::pi * fold / 5);
        return Vec2{round.x * 0.95, 0.6 + round.y * 0.5};
    };
    for (const int fold : {0, 5}) head.line({0, -0.3}, rim(fold), 0.04, palette::ink);
    for (int fold = 0; fold < 5; ++fold) {
        head.polygon({{0, 0.6}, rim(fold), rim(fold + 1)},
                     fold % 2 ? palette::gold : palette::hero_shade);
    }
}

void draw_swipe(const Canvas& world, const Box& reach, Vec2 aim, double progress,
                const Color& color) {
    const Canvas swipe = world.moved(reach.center())
                             .scaled(reach.size() / 2)
                             .turned(hangtime::math::degrees(std::atan2(aim.y, aim.x)))
                             .moved({-1, 0})
                             .scaled({2, 1})
                             .seamless();
    const double thickness = 0.5 - 0.35 * progress;
    const auto inner = [&](Vec2 rim) { return Vec2{rim.x * (1 - thickness), rim.y}; };
    constexpr int pieces = 16;
    const auto rim = [](int piece) {
        return hangtime::rotated({1, 0}, 3.0 * piece / pieces - 1.5);
    };
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec2 from = rim(piece);
        const Vec2 to = rim(piece + 1);
        swipe.polygon({from, to, inner(to), inner(from)}, color);
        swipe.line(from, to, 0.03, palette::rock);
    }
}

}  // namespace demo
