#include <algorithm>
#include <cmath>
#include <vector>

#include <box2d/box2d.h>

#include "bench/arena.hpp"
#include "bench/feel.hpp"
#include "bench/rigs.hpp"

namespace hangtime::bench {
namespace {

/// A level's fixture is always the first of a contact, and its normal points at the character.
class OneWayRule final : public b2ContactListener {
    void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
        const b2Shape* shape = contact->GetFixtureA()->GetShape();
        if (shape->GetType() != b2Shape::e_edge) return;
        const float top = static_cast<const b2EdgeShape*>(shape)->m_vertex1.y;
        const b2Body* body = contact->GetFixtureB()->GetBody();
        contact->SetEnabled(body->GetPosition().y > top - 0.05F &&
                            body->GetLinearVelocity().y <= 0);
    }
};

class Box2dDynamic final : public Rig {
public:
    explicit Box2dDynamic(std::span<const Vec2> spawns) {
        world_.SetContactListener(&one_way_rule_);
        add_arena();
        for (const Vec2 spawn : spawns) walkers_.push_back({add_body(spawn)});
    }

    void tick(std::span<const Input> inputs, Tally& tally) override {
        for (std::size_t i = 0; i < walkers_.size(); ++i) {
            Walker& walker = walkers_[i];
            Vec2 motion = walker.feel.plan(rules_, inputs[i], tally);
            // Along the ground and a little into it, so that it neither creeps nor skips.
            const Vec2 up = walker.ground_normal;
            if (walker.feel.grounded)
                motion = Vec2{motion.x, -motion.x * up.x / up.y} + up * motion.y;
            walker.body->SetLinearVelocity(from_vec2<b2Vec2>(motion * tick_rate));
        }
        world_.Step(1.0F / tick_rate, 8, 3);
        for (Walker& walker : walkers_) read_contacts(walker);
    }
    Vec2 position(std::size_t character) const override {
        return to_vec2(walkers_[character].body->GetPosition());
    }
    /// Without its contacts.
    std::size_t bytes_per_character() const override {
        return sizeof(Walker) + sizeof(b2Body) + sizeof(b2Fixture) + sizeof(b2PolygonShape) +
               sizeof(b2FixtureProxy) + 2 * sizeof(b2TreeNode);
    }

private:
    struct Walker {
        b2Body* body;
        Vec2 ground_normal{};
        Feel feel{};
    };

    void add_arena() {
        static const std::vector<Shape> loops = solid_outlines(arena()->tiles);
        static const std::vector<Shape> lines = one_way_lines(arena()->tiles);
        const b2BodyDef fixed;
        b2Body* level = world_.CreateBody(&fixed);
        for (const Shape& loop : loops) {
            std::vector<b2Vec2> points(loop.points.size());
            std::transform(loop.points.begin(), loop.points.end(), points.begin(),
                           from_vec2<b2Vec2>);
            b2ChainShape chain;
            chain.CreateLoop(points.data(), static_cast<int>(points.size()));
            level->CreateFixture(&chain, 0);
        }
        for (const Shape& line : lines) {
            b2EdgeShape edge;
            edge.SetTwoSided(from_vec2<b2Vec2>(line.points[0]), from_vec2<b2Vec2>(line.points[1]));
            level->CreateFixture(&edge, 0);
        }
    }

    b2Body* add_body(Vec2 feet) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = from_vec2<b2Vec2>(feet);
        // Less the skins, so that it fits through a gap of one tile.
        const auto half = from_vec2<b2Vec2>(Vec2{BodyParams{}.width, BodyParams{}.height} / 2);
        const float skins = 2.5F * b2_polygonRadius;
        b2PolygonShape box;
        box.SetAsBox(half.x - skins, half.y - skins, {0, half.y}, 0);
        b2FixtureDef fixture;
        fixture.shape = &box;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.filter.groupIndex = -1;  // characters pass through each other
        b2Body* body = world_.CreateBody(&definition);
        body->CreateFixture(&fixture);
        return body;
    }

    void read_contacts(Walker& walker) const {
        Feel& feel = walker.feel;
        feel.grounded = false;
        for (b2ContactEdge* edge = walker.body->GetContactList(); edge; edge = edge->next) {
            if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
            b2WorldManifold manifold;
            edge->contact->GetWorldManifold(&manifold);
            const Vec2 normal = to_vec2(manifold.normal);
            if (std::abs(normal.x) > std::abs(normal.y) * rules_.mover().max_gradient) {
                if (feel.velocity.x * normal.x < 0) feel.velocity.x = 0;
            } else if (normal.y < 0) {
                feel.velocity.y = std::min(feel.velocity.y, 0.0);
            } else if (feel.velocity.y <= 0) {
                feel.velocity.y = 0;
                feel.grounded = true;
                walker.ground_normal = normal;
            }
        }
    }

    Rules rules_ = Rules::from({}, tick_rate).value();
    OneWayRule one_way_rule_;
    b2World world_{{0, 0}};
    std::vector<Walker> walkers_;
};

}  // namespace

RigMaker box2d_dynamic() {
    return [](std::span<const Vec2> spawns) { return std::make_unique<Box2dDynamic>(spawns); };
}

}  // namespace hangtime::bench
