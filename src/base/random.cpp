
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/result.hpp>

namespace hangtime {

std::uint64_t Random::next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

int Random::integer(int min, int max) {
    HANGTIME_ASSERT(min <= max);
    const auto count = static_cast<std::uint64_t>(std::int64_t{max} - min + 1);
    // Without the lowest few draws, the rest divide evenly among the results.
    const std::uint64_t surplus = (0 - count) % count;
    std::uint64_t bits = next();
    while (bits < surplus) bits = next();
    return static_cast<int>(min + static_cast<std::int64_t>(bits % count));
}

double Random::real() {
    return static_cast<double>(next() >> 11) * 0x1p-53;
}

double Random::real(double min, double max) {
    return math::lerp(min, max, real());
}

bool Random::chance(double probability) {
    return real() < probability;
}

}  // namespace hangtime
