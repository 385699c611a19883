#pragma once

#include <optional>

#include <hangtime/world/queries.hpp>

#include "world/collision.hpp"

namespace hangtime::detail {

/// `box_cast`, for casts that are close together. It asks the world again only for one that leaves
/// the area which it has looked at, so the world must not change meanwhile.
class BoxCaster {
public:
    /// A look also takes in `spare` tiles to the left and right of the box, for later casts.
    BoxCaster(const World& world, const QueryFilter& filter, double spare = 0)
        : world_{world},
          filter_{filter},
          spare_{spare},
          nearby_{world, filter.mask, filter.rewind} {}

    std::optional<Hit> cast(const Box& box, Vec2 motion);
    /// A quick test of bounds. If it is false, `cast` finds nothing.
    bool may_hit(const Box& box, Vec2 motion);
    /// If it is false, nothing that `cast` could find moves.
    bool may_hit_moving(const Box& box, Vec2 motion);

private:
    enum class Seen { not_yet, nothing, all, some };

    Seen look(const Box& box, Vec2 motion);

    const World& world_;
    QueryFilter filter_;
    double spare_;
    Seen seen_ = Seen::not_yet;  ///< What `nearby_` holds of the surfaces in `area_`.
    Box area_;
    NearbySurfaces nearby_;
};

}  // namespace hangtime::detail
