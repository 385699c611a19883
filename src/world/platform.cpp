#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/base/math.hpp>
#include <hangtime/world/shapes.hpp>

namespace hangtime {
namespace {

double end_of(Ticks tick, int tick_rate) {
    return static_cast<double>(std::max(tick, 0)) / tick_rate;
}

}  // namespace

Platform::Platform(Shape shape, const PlatformPath& path)
    : shape_{std::move(shape)},
      path_{path},
      surfaces_{shape_.surfaces()},
      pivot_{shape_.bounds().center()},
      distance_{length(path.offset)},
      extent_{shape_.bounds()} {
    if (path.spin != 0) extent_ = Box{pivot_, pivot_}.grown(length(extent_.size()) / 2);
    extent_ = extent_.grown(1e-6);
}

Vec2 Platform::offset_at(double seconds) const {
    if (!(distance_ > 0 && path_.speed > 0)) return {};
    const double trips = path_.speed * seconds / distance_;
    if (!path_.returns) return path_.offset * std::min(trips, 1.0);
    return path_.offset * std::abs(trips - 2 * std::floor(trips / 2 + 0.5));
}

Vec2 Platform::place(Vec2 point, double seconds) const {
    if (path_.spin != 0)
        point = pivot_ + rotated(point - pivot_, math::radians(path_.spin) * seconds);
    return point + offset_at(seconds);
}

Motion Platform::motion(Ticks tick, int tick_rate) const {
    const Vec2 now = offset_at(end_of(tick, tick_rate));
    const Vec2 before = offset_at(end_of(tick - 1, tick_rate));
    return {(now - before) * tick_rate, tick > 0 ? math::radians(path_.spin) : 0, pivot_ + now};
}

void Platform::gather(Ticks tick, int tick_rate, std::uint32_t id, const Box& area,
                      SurfaceList& surfaces) const {
    if (!extent_.swept(path_.offset).touches(area)) return;
    const Motion now = motion(tick, tick_rate);
    if (!extent_.moved(now.pivot - pivot_).swept(-now.velocity / tick_rate).touches(area)) return;
    for (Surface surface : surfaces_) {
        surface.a = place(surface.a, end_of(tick, tick_rate));
        surface.b = place(surface.b, end_of(tick, tick_rate));
        surface.id = id;
        surface.motion = now;
        surfaces.add(surface);
    }
}

bool Platform::solid_at(Ticks tick, int tick_rate, Vec2 point, Layers mask) const {
    if (!shape_.solid() || (shape_.layers & mask) == 0 ||
        !extent_.swept(path_.offset).contains(point))
        return false;
    const double seconds = end_of(tick, tick_rate);
    point -= offset_at(seconds);
    if (!extent_.contains(point)) return false;
    return shape_.contains(pivot_ + rotated(point - pivot_, -math::radians(path_.spin) * seconds));
}

}  // namespace hangtime
