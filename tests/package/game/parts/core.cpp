#include <algorithm>
#include <cmath>

#include <hangtime/hangtime.hpp>

// An optimising compiler fuses this, unless linking the core forbids it.
#ifdef __x86_64__
[[gnu::target("fma")]]
#endif
double
multiply_add(double a, double b, double c) {
    return a * b + c;
}

/// (1 + e)(1 - e) is 1 - e², which rounds to 1 unless the sum is fused with it.
bool rounds_each_step() {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("fma")) return true;
#endif
    const volatile double e = 0x1p-30;
    return multiply_add(1 + e, 1 - e, -1) == 0;
}

int main() {
    if (!rounds_each_step()) return 2;
    using namespace hangtime;
    Tuning tuning;
    tuning.jump.height = 3.5;
    const auto rules = Rules::from(tuning, 60).value();
    const auto level = TileMap::from_rows({"...", "###"}).value();
    Character hero{{1, 1}};
    InputLatch latch;
    double top = 0;
    for (int tick = 0; tick < 60; ++tick) {
        latch.feed({Button::jump});
        step(hero, rules, latch.take(), level);
        top = std::max(top, hero.position_at(1).y);
    }
    return std::abs(top - (1 + 3.5)) < 0.01 ? 0 : 1;
}
