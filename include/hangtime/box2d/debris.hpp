#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/box2d/physics_world.hpp>

#if HANGTIME_BOX2D_MAJOR != 2
#error "Hangtime's debris needs Box2D 2.4, and this is Box2D 3"
#else

namespace hangtime::box2d {

struct DebrisParams {
    double lifetime = 4;  ///< Seconds.
    /// Degrees/s for a piece of one square tile. One of half the width spins twice as fast.
    double spin = 60;
    double max_spin = 720;  ///< Degrees/s.
    double friction = 0.6;
    /// The group keeps pieces, which start side by side, from hitting each other.
    b2Filter filter = detail::default_filter(-0x4442);
};

/// Pieces that fall. A few are rigid bodies, which land; the others are only drawn, and fall
/// through everything. All have the world's gravity, and characters walk through them. The world
/// must outlive this, and the game steps it.
class HANGTIME_API Debris {
public:
    static constexpr std::size_t bodies_per_cut = 3;
    static constexpr std::size_t pool_size = 32;
    static constexpr std::size_t max_pieces = 512;  ///< Beyond this, `advance` drops the oldest.

    struct Piece {
        std::uint64_t id = 0;
        Affine transform{};      ///< From its outline's space to the level's.
        double age = 0;          ///< Seconds.
        b2Body* body = nullptr;  ///< Null if it is only drawn.
        Vec2 pivot{};            ///< The point of the outline's space that it turns about.
        Vec2 velocity{};         ///< Tiles/s.
        double spin = 0;         ///< Degrees/s, counter-clockwise.
    };

    /// Do not call this, the destructor or `advance` during Box2D's step.
    explicit Debris(PhysicsWorld& world, const DebrisParams& params = {});
    Debris(const Debris&) = delete;
    Debris& operator=(const Debris&) = delete;
    ~Debris();

    /// Adds the pieces of one cut, given as outlines in tiles, and returns the id of the
    /// first; the rest count up from it. The largest that Box2D can take become bodies, in the
    /// shape of their convex hulls. When the pool is empty the oldest piece gives up its body. Any
    /// points will do, but an outline with none, or with one that is not finite, makes no piece.
    std::uint64_t add(std::span<const std::vector<Vec2>> outlines, Vec2 velocity = {});
    /// Call it after each of Box2D's steps, with the same time.
    void advance(double seconds);

    /// Oldest first.
    std::span<const Piece> pieces() const { return pieces_; }
    /// How many pieces were removed early, or never added, because of `max_pieces`.
    std::uint64_t dropped() const { return dropped_; }
    const DebrisParams& params() const { return params_; }

private:
    void attach_body(Piece& piece, const b2PolygonShape& shape);
    void release_body(Piece& piece);

    PhysicsWorld* world_;
    DebrisParams params_;
    std::vector<b2Body*> free_bodies_;
    std::vector<Piece> pieces_;
    std::uint64_t next_id_ = 0;
    std::uint64_t dropped_ = 0;
};

}  // namespace hangtime::box2d

#endif
