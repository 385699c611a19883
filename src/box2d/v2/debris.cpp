// Debris in Box2D 2.4: falling pieces, of which the largest are convex rigid bodies.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/box2d/debris.hpp>
#include <hangtime/box2d/physics_world.hpp>

namespace hangtime::box2d {
namespace {

// Limits on a piece's polygon, in Box2D's units.
constexpr double min_bulge = 4 * b2_linearSlop;
constexpr double max_piece_radius = 100;
constexpr double max_piece_distance = 20'000;

/// How far a corner stands out from the line between its neighbours.
double bulge_at(const std::vector<Vec2>& corners, std::size_t at) {
    const Vec2 before = corners[(at + corners.size() - 1) % corners.size()];
    const Vec2 after = corners[(at + 1) % corners.size()];
    return cross(corners[at] - before, normalized(after - before));
}

/// Counter-clockwise, with no collinear corners. The points must be finite.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
    std::sort(points.begin(), points.end(),
              [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;

    // The lower side from left to right, and then the upper side back.
    std::vector<Vec2> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : points) {
            while (hull.size() >= start + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

/// The hull relative to `origin`, reduced to as many corners as Box2D allows. There is none if it
/// is too thin, too large or too far away for Box2D's floats.
std::optional<b2PolygonShape> safe_polygon(std::span<const Vec2> hull, Vec2 origin,
                                           double units_per_tile) {
    if (!(length(origin) * units_per_tile <= max_piece_distance)) return std::nullopt;
    std::vector<Vec2> corners;
    for (const Vec2 point : hull) {
        corners.push_back((point - origin) * units_per_tile);
        if (!(length(corners.back()) <= max_piece_radius)) return std::nullopt;
    }

    // Removes the flattest corner until all are sharp. Then no side is shorter than `min_bulge`,
    // so Box2D welds nothing and finds an area.
    while (corners.size() >= 3) {
        std::size_t flattest = 0;
        double least = bulge_at(corners, 0);
        for (std::size_t at = 1; at < corners.size(); ++at) {
            if (const double bulge = bulge_at(corners, at); bulge < least)
                std::tie(flattest, least) = std::pair{at, bulge};
        }
        if (least >= min_bulge && corners.size() <= b2_maxPolygonVertices) break;
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(flattest));
    }
    if (corners.size() < 3) return std::nullopt;

    std::vector<b2Vec2> floats(corners.size());
    std::transform(corners.begin(), corners.end(), floats.begin(), from_vec2<b2Vec2>);
    b2PolygonShape polygon;
    polygon.Set(floats.data(), static_cast<int32>(floats.size()));
    return polygon;
}

constexpr double radians_in_degree = std::numbers::pi / 180;
/// Square tiles. It keeps the spin of a piece with no area finite.
constexpr double min_piece_area = 1e-12;

double enclosed_area(const std::vector<Vec2>& outline) {
    double twice = 0;
    for (std::size_t at = 2; at < outline.size(); ++at)
        twice += cross(outline[at - 1] - outline[0], outline[at] - outline[0]);
    return std::isfinite(twice) ? std::abs(twice) / 2 : 0;
}

bool is_valid_outline(const std::vector<Vec2>& outline) {
    return !outline.empty() && std::all_of(outline.begin(), outline.end(), [](Vec2 point) {
        return from_vec2<b2Vec2>(point).IsValid();
    });
}

/// Puts the pivot at `center`, with the outline's x axis along `heading`.
void place_piece(Debris::Piece& piece, Vec2 center, Vec2 heading) {
    piece.transform = {heading, {-heading.y, heading.x}, {}};
    piece.transform.origin = center - piece.transform.apply(piece.pivot);
}

}  // namespace

Debris::Debris(PhysicsWorld& world, const DebrisParams& params) : world_{&world}, params_{params} {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.enabled = false;
    while (free_bodies_.size() < pool_size)
        free_bodies_.push_back(world.physics()->CreateBody(&definition));
}

Debris::~Debris() {
    for (Piece& piece : pieces_) release_body(piece);
    for (b2Body* body : free_bodies_) world_->physics()->DestroyBody(body);
}

std::uint64_t Debris::add(std::span<const std::vector<Vec2>> outlines, Vec2 velocity) {
    if (!world_->to_units(velocity).IsValid()) velocity = {};
    const std::uint64_t first = std::exchange(next_id_, next_id_ + outlines.size());
    std::vector<std::pair<double, std::size_t>> by_area;
    for (std::size_t index = 0; index < outlines.size(); ++index) {
        if (is_valid_outline(outlines[index]))
            by_area.emplace_back(enclosed_area(outlines[index]), index);
    }
    std::sort(by_area.rbegin(), by_area.rend());
    dropped_ += by_area.size() - std::min(by_area.size(), max_pieces);
    by_area.resize(std::min(by_area.size(), max_pieces));

    std::size_t bodies_left = world_->physics()->IsLocked() ? 0 : bodies_per_cut;
    for (const auto& [area, index] : by_area) {
        const std::vector<Vec2> hull = convex_hull(outlines[index]);
        Piece piece{.id = first + index, .velocity = velocity};
        piece.pivot =
            std::accumulate(hull.begin(), hull.end(), Vec2{}) / static_cast<double>(hull.size());
        piece.spin =
            (piece.id % 2 == 0 ? 1 : -1) *
            std::min(params_.spin / std::sqrt(std::max(area, min_piece_area)), params_.max_spin);
        const auto shape = bodies_left > 0
                               ? safe_polygon(hull, piece.pivot, world_->options().units_per_tile)
                               : std::nullopt;
        if (shape) {
            attach_body(piece, *shape);
            --bodies_left;
        }
        pieces_.push_back(piece);
    }
    return first;
}

void Debris::advance(double seconds) {
    const Vec2 gravity = world_->to_tiles(world_->physics()->GetGravity());
    for (Piece& piece : pieces_) {
        piece.age += seconds;
        if (const b2Body* body = piece.body) {
            piece.velocity = world_->to_tiles(body->GetLinearVelocity());
            piece.spin = double{body->GetAngularVelocity()} / radians_in_degree;
            place_piece(piece, world_->to_tiles(body->GetPosition()),
                        to_vec2(body->GetTransform().q.GetXAxis()));
        } else {
            // Velocity first and then position, as in Box2D, so that both kinds fall together.
            piece.velocity += gravity * seconds;
            place_piece(piece, piece.transform.apply(piece.pivot) + piece.velocity * seconds,
                        rotated(piece.transform.x, piece.spin * radians_in_degree * seconds));
        }
    }
    auto kept = pieces_.begin();
    while (kept != pieces_.end() &&
           (kept->age >= params_.lifetime || std::cmp_greater(pieces_.end() - kept, max_pieces))) {
        if (kept->age < params_.lifetime) ++dropped_;
        release_body(*kept++);
    }
    pieces_.erase(pieces_.begin(), kept);
}

void Debris::attach_body(Piece& piece, const b2PolygonShape& shape) {
    for (auto oldest = pieces_.begin(); free_bodies_.empty(); ++oldest) {
        HANGTIME_ASSERT(oldest != pieces_.end());
        release_body(*oldest);
    }
    piece.body = free_bodies_.back();
    free_bodies_.pop_back();
    piece.body->SetTransform(world_->to_units(piece.pivot), 0);

    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = static_cast<float>(params_.friction);
    fixture.filter = params_.filter;
    world_->mark(piece.body->CreateFixture(&fixture), {.layers = Layers{0}});

    // About the pivot, so that no inertia is moved by a subtraction that could round to zero.
    b2MassData mass;
    shape.ComputeMass(&mass, 1);
    mass.center.SetZero();
    piece.body->SetMassData(&mass);
    piece.body->SetEnabled(true);
    piece.body->SetAwake(true);
    piece.body->SetLinearVelocity(world_->to_units(piece.velocity));
    piece.body->SetAngularVelocity(static_cast<float>(piece.spin * radians_in_degree));
}

void Debris::release_body(Piece& piece) {
    b2Body* body = std::exchange(piece.body, nullptr);
    if (body == nullptr) return;
    world_->unmark(body->GetFixtureList());
    body->DestroyFixture(body->GetFixtureList());
    body->SetEnabled(false);
    free_bodies_.push_back(body);
}

}  // namespace hangtime::box2d
