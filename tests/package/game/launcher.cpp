// A move that a plug-in added is found by its type.
#include <hangtime/hangtime.hpp>

#include "plug_in.hpp"

int main() {
    using namespace hangtime;
    Tuning tuning;
    add_moves(tuning);
    const auto rules = Rules::from(tuning, 60).value();
    const auto level = TileMap::from_rows({"...", "###"}).value();
    Character hero{{1, 1}};
    for (int tick = 0; tick < 7; ++tick) step(hero, rules, {}, level);
    const bool told_apart = tuning.moves.id_of<Idle>() != tuning.moves.id_of<TickCounter>();
    return told_apart && tuning.moves.state_of<TickCounter>(hero).ticks == 7 ? 0 : 1;
}
