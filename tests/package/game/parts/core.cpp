#include <algorithm>
#include <cmath>

#include <hangtime/hangtime.hpp>

int main() {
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
