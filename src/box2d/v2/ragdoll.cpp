#include <algorithm>
#include <cmath>

#include <hangtime/base/math.hpp>

#include "box2d/v2/ragdoll_plan.hpp"

namespace hangtime::box2d {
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
void put_bone(const Skeleton& skeleton, Pose& pose, BoneIndex index, const Affine& placed) {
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
    definition.angularDamping = 2;  // Or a limb that hangs over an edge would swing for ever.
    b2Body* body = world.physics()->CreateBody(&definition);

    b2FixtureDef fixture;
    fixture.shape = &limb.outline;
    fixture.friction = static_cast<float>(plan.params.friction);
    fixture.filter = plan.params.filter;
    world.mark(body->CreateFixture(&fixture), {.layers = Layers{0}});

    // Box2D's own sum for the inertia of a small shape far from the origin can round to nothing,
    // which aborts. This is a thick rod's, raised so that chains of thin limbs come to rest.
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
        joint.Initialize(bodies_[limb.hangs_from], bodies_.back(), world.to_units(limb.joint));
        joint.enableLimit = true;
        joint.lowerAngle = static_cast<float>(limb.least);
        joint.upperAngle = static_cast<float>(limb.most);
        world.physics()->CreateJoint(&joint);
    }
    for (BoneIndex bone = 0; bone < plan.limb_of.size(); ++bone) {
        const std::size_t body = plan.limb_of[bone];
        riders_.push_back(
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
    for (BoneIndex bone = 0; bone < riders_.size(); ++bone) {
        const auto& [body, offset] = riders_[bone];
        put_bone(*skeleton_, pose_, bone, to_skeleton * frame_of(*world_, *bodies_[body]) * offset);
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
    if (const Result<> room = plan.find_room(*world_); !room) return room.error();
    ragdolls_.emplace_back(*world_, plan);
    if (ragdolls_.size() > std::max<std::size_t>(capacity_, 1)) {
        ragdolls_.pop_front();
        ++dropped_;
    }
    return &ragdolls_.back();
}

}  // namespace hangtime::box2d
