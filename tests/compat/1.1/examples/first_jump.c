#include <stdio.h>

#include <hangtime/hangtime.h>

int main(void) {
    ht_tuning* tuning = ht_tuning_create(NULL, 60);  // 60 ticks a second
    ht_tuning_set(tuning, "jump.height", 3.5);       // tiles
    ht_world* world = ht_world_create();
    ht_world_set_rows(world, "#........#\n##########");
    ht_character* hero = ht_character_create(tuning, 2, 1);
    ht_latch* latch = ht_latch_create();

    for (int tick = 0; tick < 50; ++tick) {
        ht_input input;
        ht_pose pose = {.size = sizeof pose};
        ht_latch_feed(latch, HT_BUTTON_RIGHT | HT_BUTTON_JUMP, 0, 0);
        ht_latch_take(latch, &input);
        if (ht_character_step(hero, world, &input) < 0) return puts(ht_error()), 1;
        ht_character_pose(hero, 1, &pose);
        printf("x = %.2f, y = %.2f\n", pose.position.x, pose.position.y);
    }
    return 0;
}
