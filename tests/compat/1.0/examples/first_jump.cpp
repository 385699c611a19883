#include <chrono>
#include <cstdio>

#include <hangtime/hangtime.hpp>

int main() {
    using namespace hangtime;
    const auto level = TileMap::from_rows({"#........#", "##########"}).value();
    Tuning tuning;
    tuning.jump.height = 3.5;
    const auto rules = Rules::from(tuning, 60).value();

    Character hero{{2, 1}};
    FixedStep clock{60};
    InputLatch input;
    for (int frame = 0; frame < 20; ++frame) {  // your game loop, here at 25 frames/s
        input.feed({Button::jump});
        clock.add(std::chrono::milliseconds{40});
        while (clock.next_tick()) {
            if (step(hero, rules, input.take(), level).has(Event::land)) std::puts("thud");
        }
        std::printf("draw at y = %.2f\n", hero.position_at(clock.alpha()).y);
    }
}
