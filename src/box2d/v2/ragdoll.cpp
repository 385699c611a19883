// Ragdolls in Box2D 2.4. A plan chooses the limbs and moves them out of solids, and then the bodies
// and joints are built from it.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/ragdoll.hpp>
#include <hangtime/world/queries.hpp>

namespace hangtime::box2d {

/// A ragdoll's full layout, so that building it cannot fail. It is in the level's tiles.
struct detail::RagdollPlan {
    /// A bone that gets a body. Bodies start unrotated, with their origins at their joints.
    struct Limb {
        BoneIndex bone = 0;
        Vec2 joint{};
        Vec2 tip{};
        std::size_t parent_limb = 0;  ///< An earlier limb's index. The first limb has none.
        double lower_limit = 0;       ///< The joint's limits, in radians from its starting angle.
        double upper_limit = 0;
        b2PolygonShape outline{};  ///< In Box2D's units, from the joint.
    };

    const Skeleton& skeleton;
    const Pose& pose;
    const RagdollParams& params;
    Affine place;
    Vec2 velocity;
    std::vector<Limb> limbs{};
    std::vector<std::size_t> limb_of{};  ///< The index of the limb that moves each bone.
    std::size_t bones_over_limit = 0;

    /// Fills in the limbs, except for their outlines.
    Result<> choose_limbs(const PhysicsWorld& world);
    /// Gives the limbs outlines, and moves it all clear of solids.
    Result<> depenetrate(const PhysicsWorld& world);
};

using detail::RagdollPlan;

// Choosing limbs

namespace {

/// Beyond these, in Box2D's units, its floats cannot hold a limb's shape or inertia.
constexpr double max_limb_distance = 1e5;
constexpr double max_limb_length = 100;
/// Per second. Without it, a limb that hangs over an edge would swing for ever.
constexpr float limb_angular_damping = 2;

Result<> check_ragdoll(const RagdollParams& params, double units_per_tile) {
    const auto within = [](double value, double lower_limit, double upper_limit) {
        return value >= lower_limit && value <= upper_limit;
    };
    if (!(params.thickness > 0 && params.thickness * units_per_tile <= max_limb_length))
        return Problem{.message = "must be above 0, and at most 100 units", .key = "thickness"};
    if (!within(params.density, 1e-3, 1e6))
        return Problem{.message = "must be from 0.001 to 1,000,000", .key = "density"};
    if (!within(params.friction, 0, 100))
        return Problem{.message = "must be from 0 to 100", .key = "friction"};
    if (!within(params.swing, 0, 180))
        return Problem{.message = "must be from 0 to 180 degrees", .key = "swing"};
    for (const JointLimit& limit : params.limits) {
        if (!within(limit.min, -180, limit.max) || limit.max > 180)
            return Problem{.message = "must be from -180 to 180 degrees, min first",
                           .key = "limits"};
    }
    return {};
}

bool is_rigid(const RagdollPlan& plan, BoneIndex bone) {
    return std::ranges::count(plan.params.rigid, bone) > 0 ||
           std::ranges::count(plan.skeleton.constraints, bone, &IkConstraint::target) > 0;
}

double bend_between(const Pose& pose, BoneIndex upper, BoneIndex lower) {
    const Vec2 from = pose.placed[upper].x;
    const Vec2 to = pose.placed[lower].x;
    return math::atan2(cross(from, to), dot(from, to));
}

void limit_joint(const RagdollPlan& plan, const Pose& setup, RagdollPlan::Limb& limb) {
    JointLimit limit{limb.bone, -plan.params.swing, plan.params.swing};
    for (const JointLimit& own : plan.params.limits) {
        if (own.bone == limb.bone) limit = own;
    }
    const BoneIndex upper = plan.limbs[limb.parent_limb].bone;
    const double bent = shortest_turn(bend_between(setup, upper, limb.bone),
                                      bend_between(plan.pose, upper, limb.bone));
    // A pose beyond the limits widens them, or the joint would snap back in its first step.
    const double lower_limit = std::min(math::radians(limit.min) - bent, 0.0);
    const double upper_limit = std::max(math::radians(limit.max) - bent, 0.0);
    limb.lower_limit = plan.place.mirrored() ? -upper_limit : lower_limit;
    limb.upper_limit = plan.place.mirrored() ? -lower_limit : upper_limit;
}

}  // namespace

Result<> RagdollPlan::choose_limbs(const PhysicsWorld& world) {
    const double units = world.options().units_per_tile;
    if (Result<> checked = check_ragdoll(params, units); !checked) return checked;
    if (pose.placed.size() != skeleton.bones.size())
        return Problem{"the ragdoll's pose does not match its skeleton"};
    if (!(length(velocity) * units <= max_limb_distance))
        return Problem{"the ragdoll's speed must be at most 100,000 units/s"};

    const Pose setup{skeleton};
    for (BoneIndex bone = 0; bone < skeleton.bones.size(); ++bone) {
        const Affine placed = place * pose.placed[bone];
        const std::optional<BoneIndex> parent = skeleton.bones[bone].parent;
        Limb limb{bone, placed.origin, placed.apply({skeleton.bones[bone].length, 0}),
                  parent ? limb_of[*parent] : 0};
        const double span = length(limb.tip - limb.joint);
        const bool needs_none = span < params.thickness / 2 || is_rigid(*this, bone);
        const bool rides = needs_none || limbs.size() == Ragdoll::max_bodies;
        if (rides && !needs_none) ++bones_over_limit;
        if (!(length(limb.joint) * units <= max_limb_distance) ||
            !(rides || span * units <= max_limb_length)) {
            return Problem{"bone '" + skeleton.bones[bone].name +
                           "' must be within 100,000 units of the origin, and at most 100 long"};
        }
        limb_of.push_back(rides ? limb.parent_limb : limbs.size());
        if (rides) continue;
        if (!limbs.empty()) limit_joint(*this, setup, limb);
        limbs.push_back(limb);
    }
    if (limbs.empty()) return Problem{"a ragdoll needs a bone of at least half its thickness"};
    return {};
}

// Depenetration. Box2D pushes a limb that starts in the floor out of whichever side is nearer, so
// none may start there.

namespace {

/// Looks for a static or kinematic fixture that a limb would overlap. Dynamic ones are ignored.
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
    // Box2D aborts on a polygon with almost no area.
    constexpr float min_half_size = 2 * b2_linearSlop;
    for (RagdollPlan::Limb& limb : plan.limbs) {
        const Vec2 along = limb.tip - limb.joint;
        const b2Vec2 half = world.to_units(Vec2{length(along), plan.params.thickness} * (size / 2));
        const Vec2 center = lerp(middle, limb.joint + along / 2, size);
        limb.outline.SetAsBox(std::max(half.x, min_half_size), std::max(half.y, min_half_size),
                              world.to_units(center - limb.joint),
                              static_cast<float>(std::atan2(along.y, along.x)));
    }
}

/// The smallest shift, up if possible, that frees every limb and takes `middle` through no wall.
std::optional<Vec2> find_free_shift(const RagdollPlan& plan, const PhysicsWorld& world, Vec2 middle,
                                    double farthest) {
    constexpr int steps = 48;
    const double stride = farthest / steps;
    constexpr std::array<Vec2, 8> directions{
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
        for (const Vec2 direction : directions) {
            Vec2 shift = direction * (stride * taken);
            if (!frees(shift) || (!buried && ray_cast(world, middle, shift, solids))) continue;
            // Out of a corner, one axis needs less than the other.
            for (const Vec2 back : {Vec2{direction.x * stride, 0}, Vec2{0, direction.y * stride}}) {
                for (int left = taken; left > 0 && frees(shift - back); --left) shift -= back;
            }
            return shift;
        }
    }
    return {};
}

}  // namespace

Result<> RagdollPlan::depenetrate(const PhysicsWorld& world) {
    Box bounds{limbs[0].joint, limbs[0].joint};
    for (const Limb& limb : limbs) bounds = bounds.joined(Box::around(limb.joint, limb.tip));
    const double farthest = length(bounds.size()) + params.thickness;

    // In a gap that is too small for it, smaller outlines let it overlap only visually.
    for (const double size : {1.0, 0.75, 0.5, 0.25}) {
        outline_limbs(*this, world, bounds.center(), size);
        const std::optional<Vec2> shift = find_free_shift(*this, world, bounds.center(), farthest);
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

// Bodies and joints

namespace {

Affine frame_of(const PhysicsWorld& world, const b2Body& body) {
    const b2Transform& at = body.GetTransform();
    return {to_vec2(at.q.GetXAxis()), to_vec2(at.q.GetYAxis()), world.to_tiles(at.p)};
}

/// The transform that `Affine::from` makes into this.
Transform decomposed(const Affine& affine) {
    const double flip = affine.mirrored() ? -1 : 1;
    const double rotation = math::atan2(affine.x.y, affine.x.x);
    const double y_rotation = math::atan2(-affine.y.x * flip, affine.y.y * flip);
    return {affine.origin,
            rotation,
            {length(affine.x), length(affine.y) * flip},
            shortest_turn(rotation, y_rotation)};
}

/// Sets the bone's `local` so that it is placed at `placed`. Its parent must be placed.
void set_placed_bone(const Skeleton& skeleton, Pose& pose, BoneIndex index, const Affine& placed) {
    const Bone& bone = skeleton.bones[index];
    const Affine parent = bone.parent ? pose.placed[*bone.parent] : Affine{};
    Affine inherited = parent;
    if (!bone.inherits_rotation || !bone.inherits_scale) {
        pose.local[index] = {};
        place_bones(skeleton, pose, index);
        inherited = pose.placed[index];
    }
    pose.local[index] = decomposed(inherited.inverse() * placed);
    pose.local[index].position = parent.inverse().apply(placed.origin);
    pose.placed[index] = placed;
}

b2Body* make_limb(PhysicsWorld& world, const RagdollPlan& plan, const RagdollPlan::Limb& limb) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.position = world.to_units(limb.joint);
    definition.linearVelocity = world.to_units(plan.velocity);
    definition.angularDamping = limb_angular_damping;
    b2Body* body = world.physics()->CreateBody(&definition);

    b2FixtureDef fixture;
    fixture.shape = &limb.outline;
    fixture.friction = static_cast<float>(plan.params.friction);
    fixture.filter = plan.params.filter;
    world.mark(body->CreateFixture(&fixture), {.layers = Layers{0}});

    // Box2D's inertia for a small shape far from the origin can round to zero, which aborts.
    // This is a thick rod's, raised so that chains of thin limbs come to rest.
    const b2Vec2 size = world.to_units({length(limb.tip - limb.joint), plan.params.thickness});
    const float span = std::max(size.x, b2_linearSlop);
    const float width = std::max(size.y, b2_linearSlop);
    b2MassData mass;
    mass.mass = static_cast<float>(plan.params.density) * span * width;
    mass.center = world.to_units((limb.tip - limb.joint) / 2);
    mass.I = mass.mass * ((span * span + width * width) / 4 + mass.center.LengthSquared());
    body->SetMassData(&mass);
    return body;
}

}  // namespace

Ragdoll::Ragdoll(PhysicsWorld& world, const RagdollPlan& plan)
    : world_{&world},
      skeleton_{&plan.skeleton},
      placement_{plan.place},
      pose_{plan.pose},
      bones_over_limit_{plan.bones_over_limit} {
    for (const RagdollPlan::Limb& limb : plan.limbs) {
        bodies_.push_back(make_limb(world, plan, limb));
        if (bodies_.size() == 1) continue;
        b2RevoluteJointDef joint;
        joint.Initialize(bodies_[limb.parent_limb], bodies_.back(), world.to_units(limb.joint));
        joint.enableLimit = true;
        joint.lowerAngle = static_cast<float>(limb.lower_limit);
        joint.upperAngle = static_cast<float>(limb.upper_limit);
        world.physics()->CreateJoint(&joint);
    }
    for (BoneIndex bone = 0; bone < plan.limb_of.size(); ++bone) {
        const std::size_t body = plan.limb_of[bone];
        bindings_.push_back(
            {body, frame_of(world, *bodies_[body]).inverse() * placement_ * pose_.placed[bone]});
    }
}

Ragdoll::~Ragdoll() {
    for (b2Body* body : bodies_) {
        for (const b2Fixture* part = body->GetFixtureList(); part != nullptr;
             part = part->GetNext())
            world_->unmark(part);
        world_->physics()->DestroyBody(body);
    }
}

const Pose& Ragdoll::pose() {
    const Affine to_skeleton = placement_.inverse();
    for (BoneIndex bone = 0; bone < bindings_.size(); ++bone) {
        const auto& [body, offset] = bindings_[bone];
        set_placed_bone(*skeleton_, pose_, bone,
                        to_skeleton * frame_of(*world_, *bodies_[body]) * offset);
    }
    return pose_;
}

Vec2 Ragdoll::center() const {
    Vec2 moment;
    double mass = 0;
    for (const b2Body* body : bodies_) {
        moment += world_->to_tiles(body->GetWorldCenter()) * body->GetMass();
        mass += body->GetMass();
    }
    return moment / mass;
}

bool Ragdoll::asleep() const {
    return std::ranges::none_of(bodies_, &b2Body::IsAwake);
}

Result<Ragdoll*> Ragdolls::add(const Skeleton& skeleton, const Pose& pose, const Affine& place,
                               Vec2 velocity, const RagdollParams& params) {
    if (world_->physics()->IsLocked())
        return Problem{"a ragdoll cannot be added during Box2D's step; add it afterwards"};
    RagdollPlan plan{skeleton, pose, params, place, velocity};
    if (const Result<> chosen = plan.choose_limbs(*world_); !chosen) return chosen.error();
    if (const Result<> freed = plan.depenetrate(*world_); !freed) return freed.error();
    ragdolls_.emplace_back(*world_, plan);
    if (ragdolls_.size() > std::max<std::size_t>(capacity_, 1)) {
        ragdolls_.pop_front();
        ++dropped_;
    }
    return &ragdolls_.back();
}

}  // namespace hangtime::box2d
