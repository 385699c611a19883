// hashes LEVEL SCRIPT: plays the stock game, and prints its hash after each 60th tick and the last.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <hangtime/hangtime.h>

static int32_t check(int32_t result) {
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", ht_error());
    exit(1);
}

int main(int argc, char** argv) {
    static char script[1 << 16];
    static ht_input inputs[1 << 16];
    FILE* file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (file == NULL) return 2;
    const int32_t length = (int32_t)fread(script, 1, sizeof script, file);
    fclose(file);
    const int32_t ticks = check(ht_script_parse(script, length, 60, inputs, 1 << 16));

    ht_level* level = ht_level_load(argv[1], NULL);
    ht_state* state = ht_state_create(ht_game_create(level, ht_tuning_create(NULL, 60), 1));
    for (int32_t tick = 1; tick <= ticks; ++tick) {
        uint64_t hash = 0;
        check(ht_state_step(state, &inputs[tick - 1], 1));
        if (tick % 60 != 0 && tick != ticks) continue;
        check(ht_state_hash(state, &hash));
        printf("%" PRId32 " %016" PRIx64 "\n", tick, hash);
    }
    return 0;
}
