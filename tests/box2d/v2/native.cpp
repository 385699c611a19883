#include "box2d/native.hpp"

namespace hangtime::box2d::native {

FixtureDef pattern(float density, float friction) {
    b2FixtureDef definition;
    definition.density = density;
    definition.friction = friction;
    return definition;
}

FixtureHandle add_circle(BodyHandle body, float radius) {
    b2CircleShape circle;
    circle.m_radius = radius;
    return body->CreateFixture(&circle, 1);
}

void add_chain(BodyHandle body, std::vector<b2Vec2> points) {
    b2ChainShape chain;
    chain.CreateChain(points.data(), static_cast<int32>(points.size()), points.front(),
                      points.back());
    body->CreateFixture(&chain, 0);
}

void add_hinge(BodyHandle fixed, BodyHandle turning) {
    b2RevoluteJointDef hinge;
    hinge.Initialize(fixed, turning, turning->GetPosition());
    fixed->GetWorld()->CreateJoint(&hinge);
}

bool touches_anything(BodyHandle body) {
    for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching()) return true;
    }
    return false;
}

}  // namespace hangtime::box2d::native
