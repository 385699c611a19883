// Each lattice point has a random slope, and neighbours' ramps are blended. With slopes of at most
// 1, the blend along one axis is at most 1/2, which it reaches midway.
#include <cmath>

#include <hangtime/base/math.hpp>

namespace hangtime {
namespace {

struct LatticePlace {
    std::uint32_t cell;
    double offset;  ///< From 0 to 1 across the cell.
};

bool on_lattice(double x) {
    return std::abs(x) < 1e15;
}

LatticePlace lattice_place(double x) {
    auto cell = static_cast<std::int64_t>(x);  // std::floor is a library call on plain x86-64
    if (static_cast<double>(cell) > x) --cell;
    return {static_cast<std::uint32_t>(cell), x - static_cast<double>(cell)};
}

std::uint64_t lattice_bits(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
    const std::uint64_t bits = x * 0x9e3779b97f4a7c15ULL + y * 0xc2b2ae3d27d4eb4fULL +
                               (seed + 1ULL) * 0xd6e8feb86659fd93ULL;
    return (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9ULL;
}

/// From the low 16 bits, a slope from -1 to 1.
double lattice_slope(std::uint64_t bits) {
    return static_cast<double>(static_cast<int>(bits & 0xffff) - 0x8000) * 0x1p-15;
}

/// Quintic, so that speed and acceleration are continuous from cell to cell.
double lattice_blend(double from, double to, double t) {
    return from + (to - from) * (t * t * t * (t * (t * 6 - 15) + 10));
}

}  // namespace

double noise(double x, std::uint32_t seed) {
    if (!on_lattice(x)) return 0;
    const LatticePlace at = lattice_place(x);
    const auto ramp = [&](std::uint32_t step) {
        // No slope is below 1/2: a flat stretch would feel like a pause in a shake.
        const double slope = lattice_slope(lattice_bits(at.cell + step, 0, seed) >> 48);
        return (slope + std::copysign(1.0, slope)) * (at.offset - step);
    };
    return lattice_blend(ramp(0), ramp(1), at.offset);
}

double noise(Vec2 point, std::uint32_t seed) {
    if (!on_lattice(point.x) || !on_lattice(point.y)) return 0;
    const LatticePlace x = lattice_place(point.x);
    const LatticePlace y = lattice_place(point.y);
    const auto ramp = [&](std::uint32_t right, std::uint32_t up) {
        const std::uint64_t bits = lattice_bits(x.cell + right, y.cell + up, seed);
        return lattice_slope(bits >> 48) * (x.offset - right) +
               lattice_slope(bits >> 32) * (y.offset - up);
    };
    return lattice_blend(lattice_blend(ramp(0, 0), ramp(1, 0), x.offset),
                         lattice_blend(ramp(0, 1), ramp(1, 1), x.offset), y.offset);
}

}  // namespace hangtime
