#include "box2d/native.hpp"

namespace hangtime::box2d::native {

FixtureDef pattern(float density, float friction) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.density = density;
    definition.material.friction = friction;
    return definition;
}

FixtureHandle add_circle(BodyHandle body, float radius) {
    const b2ShapeDef definition = b2DefaultShapeDef();
    const b2Circle circle{{0, 0}, radius};
    return b2CreateCircleShape(body, &definition, &circle);
}

void add_chain(BodyHandle body, std::vector<b2Vec2> points) {
    // The first and last points of an open chain only smooth its ends.
    points.insert(points.begin(), points.front() - b2Vec2{1, 0});
    points.push_back(points.back() + b2Vec2{1, 0});
    b2ChainDef definition = b2DefaultChainDef();
    definition.points = points.data();
    definition.count = static_cast<int>(points.size());
    b2CreateChain(body, &definition);
}

void add_hinge(BodyHandle fixed, BodyHandle turning) {
    b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
    hinge.bodyIdA = fixed;
    hinge.bodyIdB = turning;
    hinge.localAnchorA = b2Body_GetPosition(turning);
    b2CreateRevoluteJoint(b2Body_GetWorld(fixed), &hinge);
}

bool touches_anything(BodyHandle body) {
    b2ContactData contact{};
    return b2Body_GetContactData(body, &contact, 1) > 0;
}

}  // namespace hangtime::box2d::native
