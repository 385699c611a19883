#include "plug_in.hpp"

void add_moves(hangtime::Tuning& tuning) {
    tuning.moves.add<Idle>("idle");
    tuning.moves.add<TickCounter>("counter");
}
