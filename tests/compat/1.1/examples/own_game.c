// A game in C with a move and a rule of its own. A check finds a route, which a game loop then
// plays.
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <hangtime/hangtime.h>

// Hold jump while falling to glide.
static int32_t glide(void* user, ht_tick* tick) {
    (void)user;
    if ((tick->input.held & HT_BUTTON_JUMP) && tick->free) tick->max_fall_speed = tick->params[0];
    return 0;
}

static void add_glide(ht_tuning* tuning) {
    const ht_param speed = {
        .size = sizeof speed, .key = "fall_speed", .value = 2, .min = 0.1, .max = 20};
    const ht_move_def move = {
        .size = sizeof move, .name = "glide", .params = &speed, .param_count = 1, .steer = glide};
    ht_tuning_add_move(tuning, &move);
}

typedef struct {
    int32_t jumps;
} Score;

static int32_t count_jumps(void* user, ht_state* state, void* data, const ht_input* inputs,
                           int32_t count) {
    const int32_t events = ht_state_step_base(state, inputs, count);
    ht_event event = {.size = sizeof event};
    for (int32_t i = 0; i < events; ++i) {
        ht_state_event(state, i, &event);
        if (event.type == HT_EVENT_JUMP) ++((Score*)data)->jumps;
    }
    (void)user;
    return events;
}

static ht_game* define_game(ht_level* level, ht_tuning* tuning) {
    const ht_field jumps = {.size = sizeof jumps,
                            .type = HT_FIELD_INT32,
                            .name = "jumps",
                            .offset = offsetof(Score, jumps),
                            .search = HT_SEARCH_IGNORED};
    const ht_game_def game = {.size = sizeof game,
                              .name = "Glider",
                              .level = level,
                              .data_size = sizeof(Score),
                              .field_count = 1,
                              .fields = &jumps,
                              .step = count_jumps};
    return ht_game_define(&game, tuning, 1);
}

// Stand-ins for an engine: its player presses what the check found, and it counts what it draws.
static ht_input route[3600];
static int32_t route_length, route_at, sounds, shapes;

static uint32_t held_buttons(void) {
    return route_at < route_length ? route[route_at++].held : 0;
}
static void play_sound(const char* name) {
    sounds += strcmp(name, "goal") == 0;
}
static void draw_outline(const ht_vec2* points, int32_t count) {
    shapes += points != NULL && count > 0;
}

static int play(ht_game* game, ht_tuning* tuning) {
    ht_state* state = ht_state_create(game);
    ht_character* hero = ht_state_character(state, 0);
    ht_camera* camera = ht_camera_create(tuning, 20, 12);
    ht_clock* clock = ht_clock_create(60);
    ht_latch* latch = ht_latch_create();
    ht_input input;
    ht_event event = {.size = sizeof event};
    ht_time time = {.size = sizeof time};
    ht_view view = {.size = sizeof view};
    ht_thing thing = {.size = sizeof thing};
    const double seconds = 1.0 / 60;

    while (route_at < route_length) {
        if (ht_tuning_poll(tuning, seconds) < 0) puts(ht_error());
        ht_latch_feed(latch, held_buttons(), 0, 0);
        ht_clock_add(clock, seconds);
        while (ht_clock_next_tick(clock) > 0) {
            ht_latch_take(latch, &input);
            const int32_t events = ht_state_step(state, &input, 1);
            for (int32_t i = 0; i < events; ++i) {
                ht_state_event(state, i, &event);
                play_sound(ht_event_name(event.type));
            }
        }
        ht_clock_time(clock, &time);
        ht_camera_follow(camera, clock, hero);
        ht_camera_view(camera, &view);
        const int32_t things = ht_state_look(state, &view.box, time.alpha);
        for (int32_t i = 0; i < things; ++i) {
            ht_state_thing(state, i, &thing);
            draw_outline(thing.points, thing.point_count);
        }
    }

    Score score;
    if (ht_state_data(state, &score, sizeof score) < 0) return puts(ht_error()), 1;
    printf("goals: %d, jumps: %d, shapes drawn: %d\n", (int)sounds, (int)score.jumps, (int)shapes);
    return 0;
}

int main(void) {
    // A jump alone clears less than 7 tiles.
    const char* rows = "P............G\n##..........##\n";
    ht_tuning* tuning = ht_tuning_create(NULL, 60);
    add_glide(tuning);
    ht_game* game =
        define_game(ht_level_parse("gap.txt", rows, (int32_t)strlen(rows), NULL), tuning);

    static char script[1 << 14];
    ht_check* check = ht_check_create(game, NULL);
    ht_check_advance(check, 0);
    const int32_t length = ht_check_witness(check, HT_WITNESS_ROUTE, script, sizeof script);
    if (length < 0) return puts(ht_error()), 1;
    route_length = ht_script_parse(script, length, 60, route, 3600);
    return play(game, tuning);
}
