#include <array>

#include <hangtime/world/world.hpp>

namespace hangtime {

void SurfaceList::add_box(const Box& box, const Surface& like) {
    const std::array corners{box.max, Vec2{box.min.x, box.max.y}, box.min,
                             Vec2{box.max.x, box.min.y}};
    Surface side = like;
    for (std::size_t i = 0; i < (like.one_way ? 1 : corners.size()); ++i) {
        side.a = corners[i];
        side.b = corners[(i + 1) % corners.size()];
        add(side);
    }
}

}  // namespace hangtime
