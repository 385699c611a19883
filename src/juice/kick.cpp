#include <cmath>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/juice/kick.hpp>

#include "juice/spring_keys.hpp"

namespace hangtime {

void describe(ParamTable& table, KickParams& params) {
    table.add("max_offset", params.max_offset,
              {Unit::tiles, {0, 100}, {0, 2}, "The farthest that kicks move the view. 0 is off."});
    describe_spring(table, params.frequency, params.damping);
}

void Kick::add(Vec2 offset, const KickParams& params) {
    const Vec2 sum = spring_.value + offset;
    const double reach = length(sum);
    if (!std::isfinite(reach)) return;
    spring_.value = reach > params.max_offset ? sum * (params.max_offset / reach) : sum;
}

void Kick::advance(double seconds, const KickParams& params) {
    spring_.advance({}, seconds, {params.frequency, params.damping});
}

std::uint64_t state_hash(const Kick& kick) {
    const auto& [spring] = kick;
    return Hasher{}.add(spring).value();
}

}  // namespace hangtime
