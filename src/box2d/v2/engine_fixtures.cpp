// Fixtures in Box2D 2.4.

#include <algorithm>
#include <cstring>
#include <limits>

#include "box2d/engine.hpp"

namespace hangtime::box2d {

FixtureDef detail::default_fixture() {
    return {};
}

b2Filter detail::default_filter(int group) {
    b2Filter filter;
    filter.groupIndex = static_cast<int16>(group);
    return filter;
}

namespace engine {
namespace {

static_assert(b2_maxPolygonVertices == max_corners);

/// Box2D keeps a fixture's proxies for derived classes to read.
struct FixtureProxies : b2Fixture {
    static constexpr auto first = &FixtureProxies::m_proxies;
    static constexpr auto count = &FixtureProxies::m_proxyCount;
};

FixtureHandle attach(BodyHandle body, const b2Shape& shape, FixtureDef definition) {
    definition.shape = &shape;
    return body->CreateFixture(&definition);
}

}  // namespace

std::uint64_t key_of(FixtureHandle fixture) {
    return reinterpret_cast<std::uintptr_t>(fixture);
}

// Box2D gives a destroyed fixture's address to the next one, has no serial numbers, and user data
// is the game's. So the tag is the last byte of the restitution threshold, which each new fixture
// sets afresh, and where a change of 3 in 100,000 goes unnoticed. Round numbers end in other bytes.
void tag(FixtureHandle fixture) {
    float threshold =
        std::min(fixture->GetRestitutionThreshold(), std::numeric_limits<float>::max());
    std::uint32_t bits = 0;
    std::memcpy(&bits, &threshold, sizeof bits);
    bits = (bits & ~0xFFU) | 0x01U;
    std::memcpy(&threshold, &bits, sizeof bits);
    const_cast<b2Fixture*>(fixture)->SetRestitutionThreshold(threshold);
}

std::uint32_t tag_of(FixtureHandle fixture) {
    const float threshold = fixture->GetRestitutionThreshold();
    std::uint32_t bits = 0;
    std::memcpy(&bits, &threshold, sizeof bits);
    return bits;
}

bool is_retired(std::uint64_t /*key*/) {
    return false;
}

bool holds(BodyHandle body, FixtureHandle fixture) {
    const b2Fixture* other = body->GetFixtureList();
    while (other != nullptr && other != fixture) other = other->GetNext();
    return other != nullptr;
}

// Its place in the broad phase, counted from 1.
std::uint32_t number_of(FixtureHandle fixture) {
    if (fixture->*FixtureProxies::count == 0) return 0;
    return static_cast<std::uint32_t>((fixture->*FixtureProxies::first)->proxyId) + 1;
}

BodyHandle body_of(FixtureHandle fixture) {
    return const_cast<b2Body*>(fixture->GetBody());
}

b2Filter filter_of(FixtureHandle fixture) {
    return fixture->GetFilterData();
}

bool is_sensor(FixtureHandle fixture) {
    return fixture->IsSensor();
}

bool in_loop(FixtureHandle fixture) {
    if (fixture->GetType() != b2Shape::e_chain) return false;
    const auto& chain = static_cast<const b2ChainShape&>(*fixture->GetShape());
    return chain.m_vertices[0] == chain.m_vertices[chain.m_count - 1];
}

std::uint64_t chain_of(FixtureHandle fixture) {
    return key_of(fixture);
}

b2AABB bounds_of(FixtureHandle fixture, int link) {
    return fixture->GetAABB(link);
}

Outline outline_of(FixtureHandle fixture, int link) {
    const b2Shape& shape = *fixture->GetShape();
    switch (shape.GetType()) {
        case b2Shape::e_polygon: {
            const auto& polygon = static_cast<const b2PolygonShape&>(shape);
            return {std::to_array(polygon.m_vertices), static_cast<std::size_t>(polygon.m_count),
                    0};
        }
        case b2Shape::e_chain: {
            const b2Vec2* points = static_cast<const b2ChainShape&>(shape).m_vertices;
            return {{points[link], points[link + 1]}, 2, 0};
        }
        case b2Shape::e_edge: {
            const auto& edge = static_cast<const b2EdgeShape&>(shape);
            return {{edge.m_vertex1, edge.m_vertex2}, 2, 0};
        }
        default: return {{static_cast<const b2CircleShape&>(shape).m_p}, 1, shape.m_radius};
    }
}

FixtureDef level_pattern(const Shape& /*shape*/) {
    return {};
}

std::optional<FixtureHandle> add_polygon(BodyHandle body, std::span<const b2Vec2> corners,
                                         const FixtureDef& pattern) {
    b2PolygonShape polygon;
    polygon.Set(corners.data(), static_cast<int32>(corners.size()));
    return attach(body, polygon, pattern);
}

std::vector<FixtureHandle> add_loop(BodyHandle body, std::span<const b2Vec2> corners,
                                    const FixtureDef& pattern) {
    b2ChainShape loop;
    loop.CreateLoop(corners.data(), static_cast<int32>(corners.size()));
    return {attach(body, loop, pattern)};
}

std::optional<FixtureHandle> add_edge(BodyHandle body, b2Vec2 a, b2Vec2 b,
                                      const FixtureDef& pattern) {
    if (a == b) return std::nullopt;
    b2EdgeShape edge;
    edge.SetTwoSided(a, b);
    return attach(body, edge, pattern);
}

FixtureHandle add_slick_box(BodyHandle body, const b2Filter& filter) {
    b2PolygonShape box;
    box.SetAsBox(1, 1);
    b2FixtureDef definition;
    definition.friction = 0;
    definition.filter = filter;
    return attach(body, box, definition);
}

void resize_slick_box(BodyHandle body, b2Vec2 half_size) {
    static_cast<b2PolygonShape*>(body->GetFixtureList()->GetShape())
        ->SetAsBox(half_size.x, half_size.y);
}

}  // namespace engine
}  // namespace hangtime::box2d
