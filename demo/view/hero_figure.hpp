#pragma once

// The hero's skeleton, drawn alive or as a ragdoll.

#include <memory>
#include <string_view>
#include <vector>

#include <hangtime/anim/machine.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/box2d/physics_level.hpp>
#include <hangtime/box2d/ragdoll.hpp>

#include "sim/game.hpp"
#include "view/canvas.hpp"
#include "view/figures.hpp"

namespace demo {

/// How a renderer differs from its file for one drawing.
struct SkeletonStyle {
    double flash = 0;  ///< From 0 to 1, towards white.
    /// Slots whose names start with this take `dye` in place of their tints.
    std::string_view dyed{};
    Color dye{};
    bool second = false;  ///< Tints take the opposite hue, so an orange coat turns blue.
};

/// Draws any skeleton as cut paper: each mesh flat in its slot's tint, with one line of ink round
/// the whole. Images and hit boxes are not drawn. One serves all the actors of a skeleton.
class SkeletonRenderer {
public:
    /// The skeleton must outlive it.
    explicit SkeletonRenderer(const hangtime::Skeleton& skeleton);

    /// `place` leads from the skeleton's space to the canvas's.
    void draw(const Canvas& canvas, const hangtime::Pose& pose, const hangtime::Affine& place,
              const SkeletonStyle& style = {});

private:
    struct Piece {
        std::size_t slot = 0;
        const hangtime::Attachment* attachment = nullptr;
        std::vector<std::uint32_t> rim{};  ///< The vertices round its edge, in order.
        std::vector<Vec2> points{};        ///< Where all its vertices are, in this drawing.
    };

    void fill(const Canvas& canvas, const Piece& piece, const Color& color, double margin);

    const hangtime::Skeleton* skeleton_;
    std::vector<Piece> pieces_;
    std::vector<Vec2> grown_;
    std::vector<Vec2> corners_;
};

/// Poses the hero's skeleton and draws it. The animator must outlive it.
class HeroFigure {
public:
    explicit HeroFigure(const HeroAnimator& animator);

    /// The hero of `body.player`, `alpha` of the way through the last tick, with its feet on the
    /// ground.
    void draw(const Canvas& world, const Game& game, const Pose& body, double alpha);
    /// One clip alone, or a strike over the run, standing at the origin.
    void draw_clip(const Canvas& canvas, const hangtime::BoneClip& clip, double phase);
    /// The last tick's pose with the eyes shut, to make a ragdoll of. The next call replaces it.
    const hangtime::Pose& last_pose(const HeroAnim& anim);

    SkeletonRenderer& renderer() { return renderer_; }

private:
    void plant(const Game& game, std::size_t player, const hangtime::Affine& place);

    const HeroAnimator& animator_;
    const hangtime::Skeleton& skeleton_;
    hangtime::Poser poser_;
    hangtime::Pose pose_;
    hangtime::Pose other_;
    SkeletonRenderer renderer_;
};

/// The last figure to fall, as a ragdoll that lies for a moment and shrinks away. It has a Box2D
/// copy of the level to itself, so it cannot touch play.
class HeroRagdoll {
public:
    /// With no room for it, as after a crush, there is none. The skeleton must outlive it.
    void drop(const std::shared_ptr<const hangtime::Level>& level,
              const hangtime::Skeleton& skeleton, const hangtime::Pose& pose,
              const hangtime::Affine& place, Vec2 velocity);
    void advance(double seconds);
    void draw(const Canvas& world, SkeletonRenderer& renderer, const SkeletonStyle& style);
    void clear() { seconds_left_ = 0; }

private:
    struct Physics {
        explicit Physics(const std::shared_ptr<const hangtime::Level>& from)
            : level{from}, physics{hangtime::box2d::PhysicsLevel::from(from, 60).value()} {}

        std::shared_ptr<const hangtime::Level> level;
        hangtime::box2d::PhysicsLevel physics;
        hangtime::box2d::Ragdolls ragdolls{physics.adapter(), 1};
    };

    std::unique_ptr<Physics> physics_;  ///< Made at the first fall in a level.
    double seconds_left_ = 0;
};

}  // namespace demo
