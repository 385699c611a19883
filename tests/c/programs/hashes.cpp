// What hashes.c and each binding must print, from the C++ API alone.
#include <cinttypes>
#include <cstdio>

#include <hangtime/io/script_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/adventure.hpp>

int main(int argc, char** argv) {
    using namespace hangtime;
    if (argc != 3) return 2;
    const Adventure game = Adventure::from(load_world(argv[1]).value().atlas, {}, 60).value();
    const StateTable table = StateTable::of<AdventureState>();
    const std::vector<Input> inputs = to_inputs(load_script(argv[2], 60).value());
    AdventureState state = game.start();
    for (std::size_t tick = 1; tick <= inputs.size(); ++tick) {
        game.step(state, inputs[tick - 1]);
        if (tick % 60 == 0 || tick == inputs.size())
            std::printf("%zu %016" PRIx64 "\n", tick, table.hash(&state));
    }
}
