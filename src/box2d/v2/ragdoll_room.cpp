// Box2D pushes a limb that starts in the floor out of whichever side is nearer, so none may.
#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/world/queries.hpp>

#include "box2d/v2/ragdoll_plan.hpp"

namespace hangtime::box2d {
namespace {

/// Looks for a fixed or kinematic fixture that a limb would overlap. Loose things give way.
class LimbProbe final : public b2QueryCallback {
public:
    LimbProbe(const PhysicsWorld& world, const b2Filter& filter)
        : world_{&world}, filter_{filter} {}

    bool fits(const RagdollPlan::Limb& limb, Vec2 shift) {
        outline_ = &limb.outline;
        at_.Set(world_->to_units(limb.joint + shift), 0);
        outline_->ComputeAABB(&bounds_, at_, 0);
        blocked_ = false;
        world_->physics()->QueryAABB(this, bounds_);
        // A chain loop has no inside for Box2D to overlap.
        return !blocked_ &&
               !world_->solid_at(world_->to_tiles(bounds_.GetCenter()), filter_.maskBits);
    }

    bool ReportFixture(b2Fixture* fixture) override {
        const b2Filter& other = fixture->GetFilterData();
        const b2Body& body = *fixture->GetBody();
        if (fixture->IsSensor() || body.GetType() == b2_dynamicBody ||
            (other.categoryBits & filter_.maskBits) == 0 ||
            (other.maskBits & filter_.categoryBits) == 0)
            return true;
        const b2Shape* shape = fixture->GetShape();
        for (int32 link = 0; link < shape->GetChildCount() && !blocked_; ++link) {
            blocked_ = b2TestOverlap(fixture->GetAABB(link), bounds_) &&
                       b2TestOverlap(shape, link, outline_, 0, body.GetTransform(), at_);
        }
        return !blocked_;
    }

private:
    const PhysicsWorld* world_;
    b2Filter filter_;
    const b2PolygonShape* outline_ = nullptr;
    b2Transform at_{};
    b2AABB bounds_{};
    bool blocked_ = false;
};

/// Outlines each limb as if the whole ragdoll were scaled by `size` about `middle`.
void outline_limbs(RagdollPlan& plan, const PhysicsWorld& world, Vec2 middle, double size) {
    // Box2D aborts on a polygon with next to no area.
    constexpr float least_half = 2 * b2_linearSlop;
    for (RagdollPlan::Limb& limb : plan.limbs) {
        const Vec2 along = limb.tip - limb.joint;
        const b2Vec2 half = world.to_units(Vec2{length(along), plan.params.thickness} * (size / 2));
        const Vec2 center = lerp(middle, limb.joint + along / 2, size);
        limb.outline.SetAsBox(std::max(half.x, least_half), std::max(half.y, least_half),
                              world.to_units(center - limb.joint),
                              static_cast<float>(std::atan2(along.y, along.x)));
    }
}

/// The least move, up if possible, that frees every limb and takes `middle` through no wall.
std::optional<Vec2> shift_to_room(const RagdollPlan& plan, const PhysicsWorld& world, Vec2 middle,
                                  double farthest) {
    constexpr int steps = 48;
    const double stride = farthest / steps;
    constexpr std::array<Vec2, 8> ways{
        {{0, 1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {0, -1}, {1, -1}, {-1, -1}}};
    LimbProbe probe{world, plan.params.filter};
    const auto frees = [&](Vec2 shift) {
        return std::ranges::all_of(plan.limbs,
                                   [&](const auto& limb) { return probe.fits(limb, shift); });
    };
    if (frees({})) return Vec2{};
    const QueryFilter solids{.mask = plan.params.filter.maskBits, .one_way = false};
    const bool buried = world.solid_at(middle, solids.mask);
    for (int taken = 1; taken <= steps; ++taken) {
        for (const Vec2 way : ways) {
            Vec2 shift = way * (stride * taken);
            if (!frees(shift) || (!buried && ray_cast(world, middle, shift, solids))) continue;
            // Out of a corner, one axis needs less than the other.
            for (const Vec2 back : {Vec2{way.x * stride, 0}, Vec2{0, way.y * stride}}) {
                for (int left = taken; left > 0 && frees(shift - back); --left) shift -= back;
            }
            return shift;
        }
    }
    return {};
}

}  // namespace

Result<> RagdollPlan::find_room(const PhysicsWorld& world) {
    Box bounds{limbs[0].joint, limbs[0].joint};
    for (const Limb& limb : limbs) bounds = bounds.joined(Box::around(limb.joint, limb.tip));
    const double farthest = length(bounds.size()) + params.thickness;

    // In a gap that is too small for it, smaller outlines let it overlap in the picture alone.
    for (const double size : {1.0, 0.75, 0.5, 0.25}) {
        outline_limbs(*this, world, bounds.center(), size);
        const std::optional<Vec2> shift = shift_to_room(*this, world, bounds.center(), farthest);
        if (!shift) continue;
        place.origin += *shift;
        for (Limb& limb : limbs) {
            limb.joint += *shift;
            limb.tip += *shift;
        }
        return {};
    }
    return Problem{"there is no room for a ragdoll outside the solids here"};
}

}  // namespace hangtime::box2d
