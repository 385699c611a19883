// Finds the rope and the water that are near a character.
#include <algorithm>
#include <cmath>
#include <limits>

#include <hangtime/character/ropes_and_water.hpp>

namespace hangtime {
namespace {

/// Tiles beyond its reach from which a character is told, so that a search sees what is coming.
constexpr double notice_margin = 1;
/// Tiles. Pools this close adjoin, whatever the rounding of their edges.
constexpr double pool_seam = 1e-6;

Box hanging_bounds(const Rope& rope) {
    return Box::around(rope.anchor, rope.anchor - Vec2{0, rope.length});
}

double distance_to_box(const Box& box, Vec2 point) {
    return length({std::max({box.min.x - point.x, point.x - box.max.x, 0.0}),
                   std::max({box.min.y - point.y, point.y - box.max.y, 0.0})});
}

/// The index of the box nearest to `point`, of those that touch `area`.
template <class BoxAt>
std::optional<std::uint32_t> nearest_box(const BoxIndex& index, const Box& area, Vec2 point,
                                         const BoxAt& box_at) {
    std::optional<std::uint32_t> nearest;
    double least = std::numeric_limits<double>::infinity();
    index.each(area, [&](std::uint32_t i) {
        const double distance = distance_to_box(box_at(i), point);
        if (!(distance < least)) return;
        least = distance;
        nearest = i;
    });
    return nearest;
}

}  // namespace

RopesAndWater::RopesAndWater(std::span<const Rope> ropes, std::span<const Box> pools)
    : ropes_{ropes.begin(), ropes.end()}, pools_{pools.begin(), pools.end()}, pool_index_{pools} {
    std::vector<Box> bounds(ropes.size());
    std::transform(ropes.begin(), ropes.end(), bounds.begin(), hanging_bounds);
    rope_index_ = BoxIndex{bounds};
}

void RopesAndWater::update(Character& hero, const Rules& rules) const {
    offer_nearest_rope(hero, rules);
    set_water(hero, water_near(hero, rules));
}

void RopesAndWater::offer_nearest_rope(Character& hero, const Rules& rules) const {
    const Box body = hero.body.bounds();
    const std::optional<std::uint32_t> nearest =
        nearest_box(rope_index_, body.grown(rules.tuning().rope.reach + notice_margin),
                    body.center(), [&](std::uint32_t i) { return hanging_bounds(ropes_[i]); });
    offer_rope(hero, nearest ? std::optional{ropes_[*nearest]} : std::nullopt, nearest.value_or(0));
}

std::optional<Range> RopesAndWater::water_near(const Character& hero, const Rules& rules) const {
    const Vec2 middle = hero.body.bounds().center();
    const double speed = std::abs(hero.body.velocity.y) + std::abs(hero.push.y);
    const Vec2 look{pool_seam,
                    rules.tuning().body.height + notice_margin + speed * rules.tick_seconds()};
    const Box column{middle - look, middle + look};
    const std::optional<std::uint32_t> nearest =
        nearest_box(pool_index_, column, middle, [&](std::uint32_t i) { return pools_[i]; });
    if (!nearest) return std::nullopt;

    Range water{pools_[*nearest].min.y, pools_[*nearest].max.y};
    for (bool grew = true; grew;) {
        grew = false;
        pool_index_.each(column, [&](std::uint32_t i) {
            const Box& pool = pools_[i];
            if (pool.min.y > water.max + pool_seam || pool.max.y < water.min - pool_seam) return;
            grew = grew || pool.min.y < water.min || pool.max.y > water.max;
            water = {std::min(water.min, pool.min.y), std::max(water.max, pool.max.y)};
        });
    }
    return water;
}

}  // namespace hangtime
