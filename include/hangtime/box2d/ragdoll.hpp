#pragma once

#include <cstddef>
#include <list>
#include <span>
#include <vector>

#include <hangtime/anim/skeleton.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/box2d/physics_world.hpp>

#if HANGTIME_BOX2D_MAJOR != 2
#error "Hangtime's ragdolls need Box2D 2.4, and this is Box2D 3"
#else

namespace hangtime::box2d {

namespace detail {
struct RagdollPlan;
}  // namespace detail

/// How far a bone may turn from its setup pose, in degrees counter-clockwise as it faces right.
struct JointLimit {
    BoneIndex bone = 0;
    double min = -60;
    double max = 60;
};

struct RagdollParams {
    double thickness = 0.12;  ///< Tiles. A bone shorter than half of this gets no body.
    double swing = 60;        ///< Degrees either way, for a bone that is not in `limits`.
    std::vector<JointLimit> limits{};
    std::vector<BoneIndex> rigid{};  ///< Bones that get no body, and ride on their parents.
    double density = 1;
    double friction = 0.6;
    /// The group keeps limbs from hitting each other, and other ragdolls.
    b2Filter filter = detail::default_filter(-32000);
};

/// One limp skeleton; see `Ragdolls`.
class HANGTIME_API Ragdoll {
public:
    static constexpr std::size_t max_bodies = 64;  ///< Later bones ride on their parents.

    /// For `Ragdolls::add` only.
    Ragdoll(PhysicsWorld& world, const detail::RagdollPlan& plan);
    Ragdoll(const Ragdoll&) = delete;
    Ragdoll& operator=(const Ragdoll&) = delete;
    ~Ragdoll();

    /// Where the bones lie now, to draw with `placement()`. It does not allocate.
    const Pose& pose();
    const Affine& placement() const { return placement_; }
    /// Its centre of mass, in tiles.
    Vec2 center() const;
    bool asleep() const;
    /// For applying forces. The first is the root.
    std::span<b2Body* const> bodies() const { return bodies_; }
    /// How many bones ride on their parents only because of `max_bodies`.
    std::size_t bones_over_limit() const { return bones_over_limit_; }

private:
    struct BoneBinding {
        std::size_t body = 0;
        Affine offset{};  ///< From the bone's space to the body's, in tiles.
    };

    PhysicsWorld* world_;
    const Skeleton* skeleton_;
    Affine placement_;
    Pose pose_;
    std::vector<b2Body*> bodies_;
    std::vector<BoneBinding> bindings_;  ///< For each bone.
    std::size_t bones_over_limit_;
};

/// The ragdolls of one Box2D world, oldest first. Characters walk through them. The world and the
/// skeletons must outlive this, and the game steps the world.
class HANGTIME_API Ragdolls {
public:
    /// A capacity of 0 counts as 1.
    explicit Ragdolls(PhysicsWorld& world, std::size_t capacity = 8)
        : world_{&world}, capacity_{capacity} {}

    /// Builds bodies and joints where the pose's bones are, moved clear of solids, at `velocity` in
    /// tiles/s. At capacity the oldest is removed. It fails, and changes nothing, if a number is
    /// out of range, no bone is long enough, there is no room, or Box2D is in the middle of a step.
    Result<Ragdoll*> add(const Skeleton& skeleton, const Pose& pose, const Affine& place,
                         Vec2 velocity, const RagdollParams& params = {});
    void clear() { ragdolls_.clear(); }

    std::size_t size() const { return ragdolls_.size(); }
    /// How many have been destroyed to make room.
    std::size_t dropped() const { return dropped_; }
    auto begin() { return ragdolls_.begin(); }
    auto end() { return ragdolls_.end(); }
    auto begin() const { return ragdolls_.begin(); }
    auto end() const { return ragdolls_.end(); }

private:
    PhysicsWorld* world_;
    std::size_t capacity_;
    std::size_t dropped_ = 0;
    std::list<Ragdoll> ragdolls_;
};

}  // namespace hangtime::box2d

#endif
