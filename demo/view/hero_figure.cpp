#include "view/hero_figure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/character/flip.hpp>
#include <hangtime/world/queries.hpp>

#include "sim/hero_animator.hpp"
#include "sim/profiler.hpp"

namespace demo {
namespace {

/// Follows the edges that only one triangle has. With several such loops, there is no one rim.
std::vector<std::uint32_t> rim_of(const hangtime::Mesh& mesh) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const auto& [a, b, c] : mesh.triangles) edges.insert({{a, b}, {b, c}, {c, a}});
    std::map<std::uint32_t, std::uint32_t> next;
    for (const auto& [from, to] : edges) {
        if (!edges.contains({to, from})) next[from] = to;
    }
    std::vector<std::uint32_t> rim;
    for (auto edge = next.begin(); edge != next.end();) {
        const auto [from, to] = *edge;
        rim.push_back(from);
        next.erase(edge);
        edge = next.find(to);
    }
    if (!next.empty()) rim.clear();
    return rim;
}

/// The opposite hue. What is nearly black or white stays.
Color second_coat(const Color& tint) {
    const auto [least, most] = std::minmax({tint.r, tint.g, tint.b});
    if (most - least < 0.3) return tint;
    return {least + most - tint.r, least + most - tint.g, least + most - tint.b, tint.a};
}

}  // namespace

SkeletonRenderer::SkeletonRenderer(const hangtime::Skeleton& skeleton) : skeleton_{&skeleton} {
    for (std::size_t slot = 0; slot < skeleton.slots.size(); ++slot) {
        for (const hangtime::Attachment& attachment : skeleton.slots[slot].attachments) {
            if (attachment.kind != hangtime::Attachment::Kind::mesh) continue;
            pieces_.push_back({slot, &attachment, rim_of(attachment.mesh),
                               std::vector<Vec2>(attachment.mesh.influence_counts.size())});
        }
    }
}

void SkeletonRenderer::draw(const Canvas& canvas, const hangtime::Pose& pose,
                            const hangtime::Affine& place, const SkeletonStyle& style) {
    const ScopedTimer timer{Work::drawing};
    const auto shown = [&](const Piece& piece) {
        return shown_attachment(*skeleton_, pose, piece.slot) == piece.attachment;
    };
    const double ink_width = 0.015 * (length(place.x) + length(place.y));
    for (Piece& piece : pieces_) {
        if (!shown(piece)) continue;
        skin(piece.attachment->mesh, pose, place, piece.points);
        fill(canvas, piece, palette::ink, ink_width);
    }
    for (const Piece& piece : pieces_) {
        if (!shown(piece)) continue;
        const hangtime::Slot& slot = skeleton_->slots[piece.slot];
        const bool dyed = !style.dyed.empty() && slot.name.starts_with(style.dyed);
        const Color tint = style.second ? second_coat(slot.tint) : slot.tint;
        fill(canvas, piece, lerp(dyed ? style.dye : tint, palette::paper, style.flash), 0);
    }
}

void SkeletonRenderer::fill(const Canvas& canvas, const Piece& piece, const Color& color,
                            double margin) {
    const std::size_t count = piece.rim.size();
    const auto corner = [&](std::size_t index) { return piece.points[piece.rim[index % count]]; };
    double area = 0;
    for (std::size_t index = 0; index < count; ++index)
        area += cross(corner(index) - corner(0), corner(index + 1) - corner(0));
    const double outward = area < 0 ? -1 : 1;

    grown_ = piece.points;
    corners_.clear();
    bool convex = count >= 3 && count <= Canvas::max_corners;
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 in = normalized(corner(index + 1) - corner(index));
        const Vec2 out = normalized(corner(index + 2) - corner(index + 1));
        convex = convex && cross(in, out) * outward > -0.01;
        // A mitre, cut short at a sharp tip.
        const Vec2 mitre = Vec2{in.y + out.y, -in.x - out.x} / std::max(1 + dot(in, out), 0.5);
        corners_.push_back(grown_[piece.rim[(index + 1) % count]] += mitre * (margin * outward));
    }
    // Only a whole polygon can have soft edges: between triangles they would show as seams.
    if (convex) return canvas.polygon(corners_, color);
    for (const auto& [a, b, c] : piece.attachment->mesh.triangles)
        canvas.seamless().polygon({grown_[a], grown_[b], grown_[c]}, color);
}

HeroFigure::HeroFigure(const HeroAnimator& animator)
    : animator_{animator},
      skeleton_{animator.rig().skeleton},
      poser_{animator.rig()},
      pose_{skeleton_},
      other_{skeleton_},
      renderer_{skeleton_} {}

void HeroFigure::draw(const Canvas& world, const Game& game, const Pose& body, double alpha) {
    const ScopedTimer timer{Work::animation};
    const hangtime::Character& hero = game.hero(body.player);
    const HeroAnim& anim = game.anim(body.player);
    poser_.pose(animator_.machine(), anim.before, pose_);
    poser_.pose(animator_.machine(), anim.now, other_);
    blend(skeleton_, pose_, other_, alpha);
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);

    const Vec2 sink{0, anim.sink};
    const Vec2 scale = body.squash * game.tuning().body.height;
    plant(game, body.player,
          hangtime::placement(upright(hero).body.position - sink, body.facing, scale));
    const Vec2 pivot =
        body.feet + Vec2{0, body.size.y * (hero.active.has(hangtime::Move::swim) ? 0.5 : 1)};
    const Canvas posed =
        turned_over(world, body, std::lerp(anim.before_turn.up, anim.turn.up, alpha))
            .moved(pivot)
            .turned(std::lerp(anim.before_turn.tilt, anim.turn.tilt, alpha))
            .moved(-pivot);
    renderer_.draw(posed, pose_, hangtime::placement(body.feet - sink, body.facing, scale),
                   {.flash = body.flash,
                    .dyed = body.spent ? "scarf" : "",
                    .dye = palette::paper,
                    .second = body.player > 0});
}

void HeroFigure::plant(const Game& game, std::size_t player, const hangtime::Affine& place) {
    const HeroAnim& anim = game.anim(player);
    if (anim.planted == 0) return;
    constexpr double leg_room = 0.35;
    const hangtime::AdventureView view = game.world();
    const hangtime::MirroredWorld mirror{view};
    const hangtime::World& level =
        game.hero(player).body.flipped ? static_cast<const hangtime::World&>(mirror) : view;
    hangtime::Footholds ground;
    for (const hangtime::Leg& leg : animator_.stance().legs) {
        const double x = bone_tip(skeleton_, pose_, leg.shin).x;
        const auto hit = ray_cast(level, place.apply({x, leg_room}), place.y * (-2 * leg_room));
        hangtime::Foothold hold;
        if (hit) {
            hold = {leg_room * (1 - 2 * hit->fraction), hit->contact.normal};
            if (place.mirrored()) hold.normal.x = -hold.normal.x;
        }
        ground.push(hold);
    }
    plant_feet(skeleton_, pose_, animator_.stance(), ground, anim.planted);
}

void HeroFigure::draw_clip(const Canvas& canvas, const hangtime::BoneClip& clip, double phase) {
    const hangtime::AnimLayer& sword = animator_.machine().graph().layers[sword_layer];
    clip.sample(phase, pose_);
    if (std::ranges::count(sword.nodes, clip.timing.name, &hangtime::AnimNode::name) > 0) {
        other_ = pose_;
        animator_.rig().find_clip("run")->sample(phase, pose_);
        blend(skeleton_, pose_, other_, 1, sword.mask);
    }
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);
    renderer_.draw(canvas, pose_, {});
}

const hangtime::Pose& HeroFigure::last_pose(const HeroAnim& anim) {
    poser_.pose(animator_.machine(), anim.now, pose_);
    if (const auto eyes = skeleton_.find_bone("eyes")) pose_.local[*eyes].scale.y = 0.15;
    place_bones(skeleton_, pose_);
    apply_constraints(skeleton_, pose_);
    return pose_;
}

void HeroRagdoll::drop(const std::shared_ptr<const hangtime::Level>& level,
                       const hangtime::Skeleton& skeleton, const hangtime::Pose& pose,
                       const hangtime::Affine& place, Vec2 velocity) {
    if (!physics_ || physics_->level != level) physics_ = std::make_unique<Physics>(level);
    const auto added = physics_->ragdolls.add(skeleton, pose, place, velocity, {.thickness = 0.2});
    seconds_left_ = added ? 2 : 0;
}

void HeroRagdoll::advance(double seconds) {
    const ScopedTimer timer{Work::physics};
    if (seconds_left_ <= 0 || seconds <= 0) return;
    seconds = std::min(seconds, 0.1);
    seconds_left_ -= seconds;
    const int steps = static_cast<int>(std::ceil(seconds * 120));
    for (int step = 0; step < steps; ++step)
        physics_->physics.physics()->Step(static_cast<float>(seconds / steps), 8, 3);
}

void HeroRagdoll::draw(const Canvas& world, SkeletonRenderer& renderer,
                       const SkeletonStyle& style) {
    if (seconds_left_ <= 0) return;
    const double size = std::min(seconds_left_ / 0.2, 1.0);
    for (hangtime::box2d::Ragdoll& ragdoll : physics_->ragdolls) {
        const Vec2 center = ragdoll.center();
        renderer.draw(world.moved(center).scaled({size, size}).moved(center * -1), ragdoll.pose(),
                      ragdoll.placement(), style);
    }
}

}  // namespace demo
