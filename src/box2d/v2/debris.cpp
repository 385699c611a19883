#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include <hangtime/box2d/debris.hpp>

#include "box2d/v2/hull.hpp"

namespace hangtime::box2d {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

double enclosed_area(const std::vector<Vec2>& outline) {
    double twice = 0;
    for (std::size_t at = 2; at < outline.size(); ++at)
        twice += cross(outline[at - 1] - outline[0], outline[at] - outline[0]);
    return std::isfinite(twice) ? std::abs(twice) / 2 : 0;
}

bool can_fall(const std::vector<Vec2>& outline) {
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
    while (spare_.size() < pool_size) spare_.push_back(world.physics()->CreateBody(&definition));
}

Debris::~Debris() {
    for (Piece& piece : pieces_) take_body(piece);
    for (b2Body* body : spare_) world_->physics()->DestroyBody(body);
}

std::uint64_t Debris::add(std::span<const std::vector<Vec2>> outlines, Vec2 velocity) {
    if (!world_->to_units(velocity).IsValid()) velocity = {};
    const std::uint64_t first = std::exchange(next_id_, next_id_ + outlines.size());
    std::vector<std::pair<double, std::size_t>> by_area;
    for (std::size_t index = 0; index < outlines.size(); ++index) {
        if (can_fall(outlines[index])) by_area.emplace_back(enclosed_area(outlines[index]), index);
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
        piece.spin = (piece.id % 2 == 0 ? 1 : -1) *
                     std::min(params_.spin / std::sqrt(std::max(area, 1e-12)), params_.max_spin);
        const auto shape = bodies_left > 0
                               ? safe_polygon(hull, piece.pivot, world_->options().units_per_tile)
                               : std::nullopt;
        if (shape) {
            give_body(piece, *shape);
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
            // Speed first and then place, as Box2D has it, so that both kinds fall together.
            piece.velocity += gravity * seconds;
            place_piece(piece, piece.transform.apply(piece.pivot) + piece.velocity * seconds,
                        rotated(piece.transform.x, piece.spin * radians_in_degree * seconds));
        }
    }
    auto kept = pieces_.begin();
    while (kept != pieces_.end() &&
           (kept->age >= params_.lifetime || std::cmp_greater(pieces_.end() - kept, max_pieces))) {
        if (kept->age < params_.lifetime) ++dropped_;
        take_body(*kept++);
    }
    pieces_.erase(pieces_.begin(), kept);
}

void Debris::give_body(Piece& piece, const b2PolygonShape& shape) {
    for (auto oldest = pieces_.begin(); spare_.empty(); ++oldest) take_body(*oldest);
    piece.body = spare_.back();
    spare_.pop_back();
    piece.body->SetTransform(world_->to_units(piece.pivot), 0);

    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = static_cast<float>(params_.friction);
    fixture.filter = params_.filter;
    world_->mark(piece.body->CreateFixture(&fixture), {.layers = Layers{0}});

    // About the pivot, so that no inertia is moved by a subtraction that could round to nothing.
    b2MassData mass;
    shape.ComputeMass(&mass, 1);
    mass.center.SetZero();
    piece.body->SetMassData(&mass);
    piece.body->SetEnabled(true);
    piece.body->SetAwake(true);
    piece.body->SetLinearVelocity(world_->to_units(piece.velocity));
    piece.body->SetAngularVelocity(static_cast<float>(piece.spin * radians_in_degree));
}

void Debris::take_body(Piece& piece) {
    b2Body* body = std::exchange(piece.body, nullptr);
    if (body == nullptr) return;
    world_->unmark(body->GetFixtureList());
    body->DestroyFixture(body->GetFixtureList());
    body->SetEnabled(false);
    spare_.push_back(body);
}

}  // namespace hangtime::box2d
