#include "stage/zone_push.hpp"

namespace hangtime {
namespace {

Vec2 push_at(std::span<const Zone> zones, Vec2 point) {
    Vec2 sum;
    for (const Zone& zone : zones) {
        if (zone.push != Vec2{} && zone.shape.contains(point)) sum += zone.push;
    }
    return sum;
}

}  // namespace

Vec2 push_of_zones(std::span<const Zone> zones, const Body& body, double tick_seconds) {
    const Vec2 middle = body.bounds().center();
    const Vec2 here = push_at(zones, middle);
    if (here == Vec2{}) return {};

    const auto speed_with = [&](Vec2 push) {
        return body.velocity + body.carried + Vec2{push.x, body.grounded ? 0 : push.y};
    };
    const auto next_push = [&](Vec2 push) {
        return push_at(zones, middle + speed_with(push) * tick_seconds);
    };
    const Vec2 beyond = next_push(here);
    // The body is held on the stronger side, so that a zone is always entered before it holds.
    const bool comes_back = dot(speed_with(beyond), here - beyond) < 0 &&
                            dot(beyond, beyond) <= dot(here, here) && next_push(beyond) == here;
    if (!comes_back) return here;

    double share = 0;
    double step = 0.5;
    for (int pass = 0; pass < 24; ++pass, step /= 2) {
        if (next_push(lerp(beyond, here, share + step)) == here) share += step;
    }
    // A little short of the edge, or rounding in the mover could cross it.
    return lerp(beyond, here, share - 16 * step);
}

}  // namespace hangtime
