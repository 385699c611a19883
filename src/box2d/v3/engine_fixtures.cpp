// Fixtures in Box2D 3.1, which calls them shapes. Each link of a chain is one.

#include "box2d/engine.hpp"

namespace hangtime::box2d {

FixtureDef detail::default_fixture() {
    return b2DefaultShapeDef();
}

b2Filter detail::default_filter(int group) {
    b2Filter filter = b2DefaultFilter();
    filter.groupIndex = group;
    return filter;
}

namespace engine {
namespace {

static_assert(B2_MAX_POLYGON_VERTICES == max_corners);

/// `links` has room for exactly the chain's links.
bool ends_meet(b2ChainId chain, std::span<b2ShapeId> links) {
    b2Chain_GetSegments(chain, links.data(), static_cast<int>(links.size()));
    return b2Shape_GetChainSegment(links.front()).segment.point1 ==
           b2Shape_GetChainSegment(links.back()).segment.point2;
}

Outline outline_of(const b2Segment& segment) {
    return {{segment.point1, segment.point2}, 2, 0};
}

}  // namespace

std::uint64_t key_of(FixtureHandle fixture) {
    return b2StoreShapeId(fixture);
}

// A key has a generation in it, which is all the tag that is needed.
void tag(FixtureHandle /*fixture*/) {}

std::uint32_t tag_of(FixtureHandle /*fixture*/) {
    return 0;
}

bool is_retired(std::uint64_t key) {
    return !b2Shape_IsValid(b2LoadShapeId(key));
}

bool holds(BodyHandle /*body*/, FixtureHandle fixture) {
    return b2Shape_IsValid(fixture);
}

std::uint32_t number_of(FixtureHandle fixture) {
    return static_cast<std::uint32_t>(fixture.index1);
}

BodyHandle body_of(FixtureHandle fixture) {
    return b2Shape_GetBody(fixture);
}

b2Filter filter_of(FixtureHandle fixture) {
    return b2Shape_GetFilter(fixture);
}

bool is_sensor(FixtureHandle fixture) {
    return b2Shape_IsSensor(fixture);
}

// A chain does not say whether it is a loop, and gives its last link only with all the others.
bool in_loop(FixtureHandle fixture) {
    const b2ChainId chain = b2Shape_GetParentChain(fixture);
    if (B2_IS_NULL(chain)) return false;
    const auto count = static_cast<std::size_t>(b2Chain_GetSegmentCount(chain));
    std::array<b2ShapeId, 1024> few;
    if (count <= few.size()) return ends_meet(chain, {few.data(), count});
    std::vector<b2ShapeId> many(count);
    return ends_meet(chain, many);
}

std::uint64_t chain_of(FixtureHandle fixture) {
    return b2StoreChainId(b2Shape_GetParentChain(fixture));
}

b2AABB bounds_of(FixtureHandle fixture, int /*link*/) {
    return b2Shape_GetAABB(fixture);
}

Outline outline_of(FixtureHandle fixture, int /*link*/) {
    switch (b2Shape_GetType(fixture)) {
        case b2_polygonShape: {
            const b2Polygon polygon = b2Shape_GetPolygon(fixture);
            return {std::to_array(polygon.vertices), static_cast<std::size_t>(polygon.count),
                    polygon.radius};
        }
        case b2_chainSegmentShape: return outline_of(b2Shape_GetChainSegment(fixture).segment);
        case b2_segmentShape: return outline_of(b2Shape_GetSegment(fixture));
        case b2_capsuleShape: {
            const b2Capsule capsule = b2Shape_GetCapsule(fixture);
            return {{capsule.center1, capsule.center2}, 2, capsule.radius};
        }
        default: {
            const b2Circle circle = b2Shape_GetCircle(fixture);
            return {{circle.center}, 1, circle.radius};
        }
    }
}

FixtureDef level_pattern(const Shape& shape) {
    b2ShapeDef pattern = b2DefaultShapeDef();
    pattern.density = 0;
    pattern.enablePreSolveEvents = shape.one_way;
    pattern.material.tangentSpeed = static_cast<float>(shape.material.conveyor);
    return pattern;
}

std::optional<FixtureHandle> add_polygon(BodyHandle body, std::span<const b2Vec2> corners,
                                         const FixtureDef& pattern) {
    const int count = static_cast<int>(corners.size());
    const b2Hull hull = b2ComputeHull(corners.data(), count);
    if (hull.count != count || !b2ValidateHull(&hull)) return std::nullopt;
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    return b2CreatePolygonShape(body, &pattern, &polygon);
}

std::vector<FixtureHandle> add_loop(BodyHandle body, std::span<const b2Vec2> corners,
                                    const FixtureDef& pattern) {
    if (pattern.isSensor) return {};
    std::vector<b2Vec2> points{corners.begin(), corners.end()};
    // A chain needs four points.
    if (points.size() == 3) points.push_back(b2Lerp(corners.back(), corners.front(), 0.5F));
    b2ChainDef definition = b2DefaultChainDef();
    definition.points = points.data();
    definition.count = static_cast<int>(points.size());
    definition.isLoop = true;
    definition.materials = &pattern.material;
    definition.materialCount = 1;
    definition.filter = pattern.filter;
    definition.userData = pattern.userData;
    definition.enableSensorEvents = pattern.enableSensorEvents;
    std::vector<FixtureHandle> links(points.size());
    b2Chain_GetSegments(b2CreateChain(body, &definition), links.data(), definition.count);
    return links;
}

std::optional<FixtureHandle> add_edge(BodyHandle body, b2Vec2 a, b2Vec2 b,
                                      const FixtureDef& pattern) {
    if (b2Distance(a, b) <= 1.01F * linear_slop()) return std::nullopt;
    const b2Segment segment{a, b};
    return b2CreateSegmentShape(body, &pattern, &segment);
}

FixtureHandle add_slick_box(BodyHandle body, const b2Filter& filter) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = 0;
    definition.filter = filter;
    definition.enableContactEvents = true;
    definition.enableSensorEvents = true;
    const b2Polygon box = b2MakeBox(1, 1);
    return b2CreatePolygonShape(body, &definition, &box);
}

void resize_slick_box(BodyHandle body, b2Vec2 half_size) {
    b2ShapeId shape{};
    b2Body_GetShapes(body, &shape, 1);
    const b2Polygon box = b2MakeBox(half_size.x, half_size.y);
    // Setting a polygon ends all its contacts.
    if (b2Shape_GetPolygon(shape).vertices[0] != box.vertices[0]) b2Shape_SetPolygon(shape, &box);
}

}  // namespace engine
}  // namespace hangtime::box2d
