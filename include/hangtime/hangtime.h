// Hangtime's C API, in C99. Link hangtime::c. The manual's page is docs/c-api.md.
//
// Units     Lengths are in tiles with y up, and times in seconds. Text and paths are UTF-8.
// Results   A negative int32_t or a null pointer is a failure, which ht_error() explains. Any other
//           int32_t is 0, or the count or yes (1) and no (0) that the function's comment names.
// Handles   They are checked numbers, not addresses. ht_destroy ends any of them, in any order.
// Structs   Set the first field: `ht_pose pose = {.size = sizeof pose};`. In a struct that you
//           fill in, 0 is each other field's default. An array's first `size` is its stride.
//           Structs without that field never grow. Whatever you pass in is copied.
// Buffers   A call that fills one returns the length. A null buffer asks only for that length.
//           Text has no terminator, unless there is room for one.
// Callbacks They return 0 or more, or a negative number to fail the call that led to them.

#ifndef HANGTIME_H
#define HANGTIME_H

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C
#include <stdint.h>

#if !defined(HT_EXPORTING)
#define HT_API
#elif defined(_WIN32)
#define HT_API __declspec(dllexport)
#else
#define HT_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ----

typedef struct ht_tuning ht_tuning;
typedef struct ht_clock ht_clock;
typedef struct ht_latch ht_latch;
typedef struct ht_world ht_world;
typedef struct ht_character ht_character;
typedef struct ht_level ht_level;
typedef struct ht_game ht_game;
typedef struct ht_state ht_state;
typedef struct ht_camera ht_camera;
typedef struct ht_juice ht_juice;
typedef struct ht_recorder ht_recorder;
typedef struct ht_playback ht_playback;
typedef struct ht_rollback ht_rollback;
typedef struct ht_check ht_check;

enum ht_failure {
    HT_BAD_HANDLE = -1,       // Null, destroyed, or of another kind.
    HT_BAD_ARGUMENT = -2,     // A null pointer, a NaN, an unset size, a number out of range.
    HT_BAD_DATA = -3,         // A file, a key or a value was refused.
    HT_SHORT_BUFFER = -4,     // Nothing was written.
    HT_NOT_ALLOWED = -5,      // Not inside this callback, outside one, or on a read-only state.
    HT_CALLBACK_FAILED = -6,  // The tick may be half taken.
    HT_OUT_OF_MEMORY = -7,
    HT_INTERNAL_ERROR = -8,  // A failed assert. Please report it.
};

typedef struct ht_vec2 {
    double x;
    double y;
} ht_vec2;

typedef struct ht_box {
    ht_vec2 min;  // The bottom left corner.
    ht_vec2 max;
} ht_box;

// Such as "1.1.0".
HT_API const char* ht_version(void);
// This thread's latest failure: its message, which lasts until the next, and its ht_failure.
HT_API const char* ht_error(void);
HT_API int32_t ht_error_code(void);
// What was made from the handle keeps working. Null is ignored.
HT_API int32_t ht_destroy(const void* handle);
// What had to be guessed or skipped in reading a tuning, a level or a playback, one to a line.
HT_API int32_t ht_warnings(const void* handle, char* text, int32_t capacity);

// ---- Tunings ----
// Whatever is made from a tuning follows its changes at once. A change that fails changes nothing.

typedef struct ht_param {
    uint32_t size;
    const char* key;   // "jump.height". A move's own leave out the move's name.
    const char* help;  // One sentence.
    const char* unit;  // "tiles", "s", "tiles/s", or empty.
    double value;      // A flag is 0 or 1, and a choice its index.
    double min;        // The legal range. If both are 0, it is -1e6 to 1e6.
    double max;
} ht_param;

// `preset` may be null. `tick_rate` is from 10 to 1000 ticks a second.
HT_API ht_tuning* ht_tuning_create(const char* preset, int32_t tick_rate);
HT_API int32_t ht_tuning_set(ht_tuning* tuning, const char* key, double value);
HT_API int32_t ht_tuning_get(ht_tuning* tuning, const char* key, double* value);
// Each sets the keys that the TOML has, together.
HT_API int32_t ht_tuning_load(ht_tuning* tuning, const char* path);
HT_API int32_t ht_tuning_parse(ht_tuning* tuning, const char* text, int32_t length);
// Keeps an existing file's comments and order.
HT_API int32_t ht_tuning_save(ht_tuning* tuning, const char* path);
// Loads the file over the present values if it exists, and again whenever a poll finds it changed.
// A bad file fails the call, and is still watched.
HT_API int32_t ht_tuning_watch(ht_tuning* tuning, const char* path);
// Call it once a frame. Returns whether it reloaded. A bad file fails once for each change.
HT_API int32_t ht_tuning_poll(ht_tuning* tuning, double seconds);
HT_API int32_t ht_tuning_param_count(ht_tuning* tuning);
// Its texts last as long as the tuning, or until a move is added.
HT_API int32_t ht_tuning_param(ht_tuning* tuning, int32_t index, ht_param* param);
// The player's own scales for effects, each from 0 to 1. They are no part of the file.
HT_API int32_t ht_tuning_set_accessibility(ht_tuning* tuning, double shake, double flash,
                                           double hit_stop, double rumble);

// ---- The fixed step and input ----

typedef struct ht_time {
    uint32_t size;
    int32_t paused;
    int32_t in_hit_stop;
    double alpha;         // From 0 to under 1: how far to blend from the previous tick to the last.
    double real_seconds;  // Of this frame.
    double game_seconds;  // The same, scaled, and without pause or hit stop.
    double tick_seconds;
} ht_time;

enum ht_button {
    HT_BUTTON_LEFT = 1,
    HT_BUTTON_RIGHT = 2,
    HT_BUTTON_UP = 4,
    HT_BUTTON_DOWN = 8,
    HT_BUTTON_JUMP = 16,
    HT_BUTTON_DASH = 32,
    HT_BUTTON_ATTACK = 64,
    HT_BUTTON_GRAB = 128,
    HT_BUTTON_CUSTOM1 = 256,
    HT_BUTTON_CUSTOM2 = 512,
    HT_BUTTON_CUSTOM3 = 1024,
    HT_BUTTON_CUSTOM4 = 2048,
    HT_BUTTON_CUSTOM5 = 4096,
    HT_BUTTON_CUSTOM6 = 8192,
    HT_BUTTON_CUSTOM7 = 16384,
    HT_BUTTON_CUSTOM8 = 32768,
};

// One player's input for one tick. A latch or a script makes it.
typedef struct ht_input {
    uint16_t held;  // Each is a set of ht_button.
    uint16_t pressed;
    uint16_t released;
    int8_t x;  // The direction in 64ths, from -64 to 64, whether from a stick or from buttons.
    int8_t y;
} ht_input;

HT_API ht_clock* ht_clock_create(int32_t tick_rate);
// Begins a frame that comes `seconds` after the last.
HT_API int32_t ht_clock_add(ht_clock* clock, double seconds);
// Returns whether a tick is due: `while (ht_clock_next_tick(clock) > 0)`.
HT_API int32_t ht_clock_next_tick(ht_clock* clock);
// Read it after the frame's ticks.
HT_API int32_t ht_clock_time(ht_clock* clock, ht_time* time);
// From 0 to 100. 0.5 is half speed.
HT_API int32_t ht_clock_set_time_scale(ht_clock* clock, double scale);
HT_API int32_t ht_clock_set_paused(ht_clock* clock, int32_t paused);
HT_API int32_t ht_clock_hit_stop(ht_clock* clock, int32_t ticks);
// Takes jitter out of frames that last about a whole number of display periods. 0 is off.
HT_API int32_t ht_clock_snap_to_display(ht_clock* clock, double hertz);

// A latch gives each press and release to exactly one tick, however frames and ticks fall.
HT_API ht_latch* ht_latch_create(void);
// What is held now: a set of ht_button, and a stick from -1 to 1. At 0 the buttons count instead.
HT_API int32_t ht_latch_feed(ht_latch* latch, uint32_t held, double stick_x, double stick_y);
HT_API int32_t ht_latch_take(ht_latch* latch, ht_input* input);
// Forgets taps that no tick has seen, as when a menu closes.
HT_API int32_t ht_latch_drop_taps(ht_latch* latch);

// Turns lines such as "30 right jump" into one input for each tick. Returns their number.
HT_API int32_t ht_script_parse(const char* text, int32_t length, int32_t tick_rate,
                               ht_input* inputs, int32_t capacity);

// ---- A world of your own collision data ----

enum ht_tile {
    HT_TILE_EMPTY = 0,
    HT_TILE_SOLID = 1,
    HT_TILE_SLOPE_UP = 2,
    HT_TILE_SLOPE_DOWN = 3,
    HT_TILE_ONE_WAY = 4,
    HT_TILE_LADDER = 5,
    HT_TILE_HAZARD = 6,
    HT_TILE_GOAL = 7,
};

enum ht_shape_kind {
    HT_SHAPE_BOX = 0,
    HT_SHAPE_ONE_WAY_BOX = 1,
    HT_SHAPE_LINE = 2,  // For slopes and outlines. It blocks from both sides.
    HT_SHAPE_ONE_WAY_LINE = 3,
    HT_SHAPE_LADDER = 4,  // This and the rest are boxes that block nothing.
    HT_SHAPE_HAZARD = 5,
    HT_SHAPE_GOAL = 6,
    HT_SHAPE_SENSOR = 7,
};

typedef struct ht_shape {
    uint32_t size;
    int32_t kind;      // An ht_shape_kind.
    uint32_t id;       // Comes back in contacts. Each moving shape needs its own, not 0.
    uint32_t layers;   // A bit for each collision layer. 0 stands for 1.
    ht_vec2 a;         // Tiles: opposite corners of a box, or the ends of a line.
    ht_vec2 b;         // Neither is more than 1e6 from the origin.
    ht_vec2 velocity;  // Tiles/s at which it came here during this tick.
    double grip;       // Multiplies the rates of running; ice is about 0.1. 0 stands for 1.
    double bounce;     // Share of the speed that an impact gives back.
    double conveyor;   // Tiles/s at which it carries a standing body to the right.
} ht_shape;

// Calls ht_offer_shape for each shape that touches `area`, or did during this tick, always in the
// same order. `data` is that of the state being played in a game of your own, or else null.
typedef int32_t (*ht_gather_fn)(void* user, const void* data, const ht_box* area);

typedef struct ht_hit {
    uint32_t size;
    uint32_t id;      // Of the shape.
    double fraction;  // How much of the motion was made, from 0 to 1.
    ht_vec2 point;    // Tiles.
    ht_vec2 normal;   // Of length 1, away from the surface.
} ht_hit;

// A world is the sum of its tiles, fixed shapes, moving shapes and callback. It starts empty.
HT_API ht_world* ht_world_create(void);
// Replaces the tiles with lines of `# / \ = H ^ G .`, the top row first.
HT_API int32_t ht_world_set_rows(ht_world* world, const char* rows);
// Replaces them with width * height of ht_tile, the bottom row first. Null is all empty.
HT_API int32_t ht_world_set_tiles(ht_world* world, int32_t width, int32_t height,
                                  const uint8_t* tiles);
HT_API int32_t ht_world_set_tile(ht_world* world, int32_t x, int32_t y, int32_t tile);
// Returns the ht_tile there. All outside the map is empty.
HT_API int32_t ht_world_tile(ht_world* world, int32_t x, int32_t y);
// Replaces the fixed shapes, which are indexed, so that there may be very many.
HT_API int32_t ht_world_set_shapes(ht_world* world, const ht_shape* shapes, int32_t count);
// Replaces the few that move. Call it in each tick, before the characters step.
HT_API int32_t ht_world_set_moving_shapes(ht_world* world, const ht_shape* shapes, int32_t count);
// For shapes that stay in your own data. Null removes it.
HT_API int32_t ht_world_set_gather(ht_world* world, ht_gather_fn gather, void* user);
// Only inside an ht_gather_fn.
HT_API int32_t ht_offer_shape(const ht_shape* shape);
// Returns whether the box, moved by that many tiles, meets a surface. One of no size is a ray.
HT_API int32_t ht_world_cast(ht_world* world, const ht_box* box, double x, double y, ht_hit* hit);

// ---- Characters ----

enum ht_event_type {
    HT_EVENT_CUSTOM1 = 0,  // Each of your moves has these eight to itself, and so has your game.
    HT_EVENT_CUSTOM2 = 1,
    HT_EVENT_CUSTOM3 = 2,
    HT_EVENT_CUSTOM4 = 3,
    HT_EVENT_CUSTOM5 = 4,
    HT_EVENT_CUSTOM6 = 5,
    HT_EVENT_CUSTOM7 = 6,
    HT_EVENT_CUSTOM8 = 7,
    HT_EVENT_JUMP = 8,
    HT_EVENT_AIR_JUMP = 9,
    HT_EVENT_LAND = 10,
    HT_EVENT_BONK = 11,
    HT_EVENT_BUMP = 12,
    HT_EVENT_CRUSH = 13,
    HT_EVENT_STUCK = 14,
    HT_EVENT_DROP = 15,
    HT_EVENT_BOUNCE = 16,
    HT_EVENT_ENTER = 17,
    HT_EVENT_LEAVE = 18,
    HT_EVENT_WALL_JUMP = 19,
    HT_EVENT_WALL_SLIDE = 20,
    HT_EVENT_FAST_FALL = 21,
    HT_EVENT_GRAB = 22,
    HT_EVENT_CROUCH = 23,
    HT_EVENT_DASH = 24,
    HT_EVENT_WIND_UP = 25,
    HT_EVENT_STRIKE = 26,
    HT_EVENT_SPRING = 27,
    HT_EVENT_DIE = 28,
    HT_EVENT_RESPAWN = 29,
    HT_EVENT_GOAL = 30,
    HT_EVENT_CHECKPOINT = 31,
    HT_EVENT_PICKUP = 32,
    HT_EVENT_HIT = 33,
    HT_EVENT_HURT = 34,
    HT_EVENT_STOMP = 35,
    HT_EVENT_DEFEAT = 36,
    HT_EVENT_SWITCH_ON = 37,
    HT_EVENT_FLAG_ON = 38,
    HT_EVENT_FLAG_OFF = 39,
    HT_EVENT_CRUMBLE = 40,
    HT_EVENT_PORTAL = 41,
    HT_EVENT_SPLASH = 42,
    HT_EVENT_FLIP = 43,
    HT_EVENT_ROOM = 44,
};

typedef struct ht_event {
    uint32_t size;
    int32_t type;  // An ht_event_type.
    int32_t player;
    int32_t tick;
    uint32_t id;       // The surface, sensor or thing concerned.
    int32_t room;      // The one in which `id` is an index.
    int32_t move;      // What ht_tuning_add_move returned, if that move emitted it; or else -1.
    ht_vec2 position;  // Tiles: the feet.
    double strength;   // Mostly a speed, in tiles/s.
} ht_event;

typedef struct ht_pose {
    uint32_t size;
    int32_t tick;
    int32_t facing;  // 1 is right and -1 left.
    int32_t wall;    // The side on which it is blocked: -1, 0 or 1.
    int32_t grounded;
    int32_t flipped;  // It falls upward.
    int32_t invulnerable;
    int32_t alive;       // A character outside the stock game always is.
    int32_t finished;    // It has reached the stock game's goal.
    int32_t striking;    // Whether `hit_box` counts.
    uint32_t ground_id;  // Of what it stands on, or last stood on.
    ht_vec2 position;    // Tiles: the middle of the bottom of `bounds`.
    ht_vec2 velocity;    // Tiles/s.
    ht_box bounds;       // Tiles.
    ht_box hit_box;      // Tiles.
} ht_pose;

// Such as "jump".
HT_API const char* ht_event_name(int32_t type);

// With its feet at that point.
HT_API ht_character* ht_character_create(ht_tuning* tuning, double x, double y);
// Takes one tick, and returns the number of its events.
HT_API int32_t ht_character_step(ht_character* character, ht_world* world, const ht_input* input);
HT_API int32_t ht_character_event(ht_character* character, int32_t index, ht_event* event);
// As it is `alpha` of the way through the last tick: 1 for logic, and the clock's for drawing.
HT_API int32_t ht_character_pose(ht_character* character, double alpha, ht_pose* pose);
// Returns whether a move is under way. It is named as in a tuning: "dash", "air_jump", your own.
HT_API int32_t ht_character_doing(ht_character* character, const char* move);
// A locked move finishes, but does not start.
HT_API int32_t ht_character_lock(ht_character* character, const char* move, int32_t locked);
// Returns whether it is in a sensor of that ht_shape_kind, and gives its id unless `id` is null.
HT_API int32_t ht_character_senses(ht_character* character, ht_world* world, int32_t kind,
                                   uint32_t* id);
HT_API int32_t ht_character_teleport(ht_character* character, double x, double y);
HT_API int32_t ht_character_respawn(ht_character* character, double x, double y);
// Throws it at that many tiles/s.
HT_API int32_t ht_character_launch(ht_character* character, double x, double y);
// Sends it `height` tiles up, and gives back its air jumps, dashes and stamina.
HT_API int32_t ht_character_spring(ht_character* character, double height);
// Knocks it away from that point. Returns whether it did, which it does not while invulnerable.
HT_API int32_t ht_character_take_hit(ht_character* character, double x, double y);
// Returns whether its strike hits that box, once per strike for each `target`.
HT_API int32_t ht_character_hit_target(ht_character* character, uint32_t target, const ht_box* box);
// A snapshot, or its restoring. Both are made from one tuning.
HT_API int32_t ht_character_copy(ht_character* to, ht_character* from);
HT_API int32_t ht_character_hash(ht_character* character, uint64_t* hash);

// ---- Your own data and moves ----

enum ht_field_type {
    HT_FIELD_DOUBLE = 0,
    HT_FIELD_FLOAT = 1,
    HT_FIELD_INT32 = 2,
    HT_FIELD_UINT32 = 3,
    HT_FIELD_UINT8 = 4,
    HT_FIELD_UINT64 = 5,
};

// How a level check tells a field's values apart.
enum ht_search {
    HT_SEARCH_EXACT = 0,    // Every whole number, and reals in steps of 0.25.
    HT_SEARCH_ROUGH = 1,    // For a timer.
    HT_SEARCH_IGNORED = 2,  // For a score or an animation.
    HT_SEARCH_MORE_IS_BETTER = 3,
    HT_SEARCH_LESS_IS_BETTER = 4,
};

// One member of your struct. List every member, in order.
typedef struct ht_field {
    uint32_t size;
    int32_t type;      // An ht_field_type.
    const char* name;  // Letters, digits and `_`. Saves and replays go by it.
    int32_t offset;    // Bytes from the start of the struct.
    int32_t count;     // The length of an array. 0 is a lone number.
    int32_t search;    // An ht_search.
    double min;        // A file with a value outside these is refused, unless both are 0.
    double max;
} ht_field;

// One tick of one character, as a move sees it. Here up is always away from its feet.
typedef struct ht_tick {
    uint32_t size;
    int32_t grounded;
    int32_t wall;    // The side on which it is blocked: -1, 0 or 1.
    int32_t facing;  // 1 is right and -1 left.
    int32_t active;  // Whether this move is under way.
    int32_t free;    // Whether no move controls the body.
    int32_t landed;  // In `react`: it came down on a floor.
    int32_t bonked;  // In `react`: a ceiling stopped its rise.
    ht_input input;
    ht_vec2 position;      // Tiles.
    ht_vec2 velocity;      // Tiles/s.
    double seconds;        // Of one tick.
    const double* params;  // The present values, in the order of the definition's.
    void* data;            // The move's state in this character, to read and write.

    // Change this in `sense`.
    int32_t footing;  // Whether there is something to jump off.
    // Change these in `steer`.
    double direction;        // Where to run, from -1 to 1.
    double control;          // Multiplies the rates of running.
    double max_speed;        // Tiles/s.
    double rising_gravity;   // Tiles/s².
    double falling_gravity;  // Tiles/s².
    double max_fall_speed;   // Tiles/s.
} ht_tick;

typedef int32_t (*ht_move_fn)(void* user, ht_tick* tick);

typedef struct ht_move_def {
    uint32_t size;
    const char* name;  // Its keys go under this, and it gets "enabled" besides.
    void* user;
    const ht_param* params;
    int32_t param_count;
    const ht_field* fields;
    int32_t field_count;
    int32_t data_size;  // Bytes. They are 0 at the start and after a respawn. All moves share 192.
    ht_move_fn sense;   // The phases of a tick, in order. Any may be null.
    ht_move_fn choose;
    ht_move_fn steer;
    ht_move_fn react;
} ht_move_def;

// Add moves before any character, game or watch. Returns its number, counting from 0.
HT_API int32_t ht_tuning_add_move(ht_tuning* tuning, const ht_move_def* move);
// Copies out a move's data, and returns its size in bytes.
HT_API int32_t ht_character_move_data(ht_character* character, int32_t move, void* data,
                                      int32_t capacity);

// These are for use inside an ht_move_fn, with the tick that it was given, which they update.

// Uses up a buffered press of one ht_button. Returns whether there was one.
HT_API int32_t ht_tick_take_press(ht_tick* tick, uint32_t button);
// Marks the move as under way. With `take_control` it ends the move that had the body.
HT_API int32_t ht_tick_begin(ht_tick* tick, int32_t take_control);
HT_API int32_t ht_tick_end(ht_tick* tick);
// Leaves the ground at that many tiles/s.
HT_API int32_t ht_tick_launch(ht_tick* tick, double x, double y);
// The launch speed, in tiles/s, that rises `height` tiles.
HT_API int32_t ht_tick_speed_to_rise(ht_tick* tick, double height, double* speed);
// In `steer`: moves at exactly that many tiles/s for this tick, with no gravity.
HT_API int32_t ht_tick_hold_velocity(ht_tick* tick, double x, double y);
// Returns whether there is a wall within `reach` tiles to the left (-1) or right (1).
HT_API int32_t ht_tick_find_wall(ht_tick* tick, int32_t side, double reach);
// `type` is an ht_event_type up to HT_EVENT_STRIKE.
HT_API int32_t ht_tick_emit(ht_tick* tick, int32_t type, double strength, uint32_t id);

// ---- Levels ----
// A level is a text level, a Tiled map or world, or an LDtk project, with all of its rooms.
// Positions in it, and in its game, count from the bottom left of the room in which play starts.

// Calls ht_offer_file with the file's bytes. If it does not, there is no such file.
typedef int32_t (*ht_read_fn)(void* user, const char* path);

typedef struct ht_level_options {
    uint32_t size;
    int32_t art;          // Whether to keep what ht_level_look needs.
    const char* room;     // One level of an LDtk project, to play alone.
    const char* mapping;  // The path of a mapping file, if it is not the one beside the level.
    ht_read_fn read;      // For files in an archive. It is called only while the level loads.
    void* user;
} ht_level_options;

typedef struct ht_room {
    uint32_t size;
    int32_t object_count;
    const char* name;
    ht_box bounds;     // Tiles.
    double tile_size;  // Pixels in its editor; 0 for text.
} ht_room;

// Something placed in a level editor, such as one of your own enemies.
typedef struct ht_object {
    uint32_t size;
    const char* name;
    const char* kind;  // Its class in Tiled, its entity in LDtk.
    const char* layer;
    ht_box bounds;  // Tiles.
} ht_object;

// Part of one of the level's images, placed in it.
typedef struct ht_quad {
    uint32_t size;
    int32_t layer;      // Counted from the back.
    int32_t dynamic;    // It shows a thing that moves or goes. Skip it if you draw those.
    int32_t per_pixel;  // The corners are those of the image's top left pixel alone.
    const char* image;  // A path.
    ht_box source;      // Pixels, y down. If it has no size, the whole image.
    ht_vec2 top_left;   // Tiles: where each corner of `source` goes.
    ht_vec2 top_right;
    ht_vec2 bottom_right;
    ht_vec2 bottom_left;
    double opacity;  // From 0 to 1.
} ht_quad;

// `options` may be null.
HT_API ht_level* ht_level_load(const char* path, const ht_level_options* options);
// The same, with the bytes of the first file given. Others are found from `path`.
HT_API ht_level* ht_level_parse(const char* path, const char* bytes, int32_t length,
                                const ht_level_options* options);
// Only inside an ht_read_fn.
HT_API int32_t ht_offer_file(const char* bytes, int32_t length);
HT_API int32_t ht_level_room_count(ht_level* level);
// The texts that these give last as long as the level.
HT_API int32_t ht_level_room(ht_level* level, int32_t index, ht_room* room);
HT_API int32_t ht_level_object(ht_level* level, int32_t room, int32_t index, ht_object* object);
// Of an object, or of the room if `object` is -1. Returns whether there is one.
HT_API int32_t ht_level_property(ht_level* level, int32_t room, int32_t object, const char* name,
                                 const char** value);
// Finds the art in view, from back to front. Returns the number of quads, for ht_level_quad.
HT_API int32_t ht_level_look(ht_level* level, const ht_box* view);
HT_API int32_t ht_level_quad(ht_level* level, int32_t index, ht_quad* quad);

// ---- Games and their states ----
// A game is constant, and all that changes is in a state.

// Takes one tick: calls ht_state_step_base once, and does the game's own work before and after. It
// changes nothing but `state` and `data`, since tools call it for ticks that are never shown.
typedef int32_t (*ht_step_fn)(void* user, ht_state* state, void* data, const ht_input* inputs,
                              int32_t count);
// Returns yes (1) or no (0).
typedef int32_t (*ht_ask_fn)(void* user, ht_state* state, const void* data);

// A game of your own: your data and rules, on the stock game in `level` or on bare characters in
// `world`. Give one of those two.
typedef struct ht_game_def {
    uint32_t size;
    int32_t version;   // A save from a higher one is refused. 0 stands for 1.
    const char* name;  // Marks its saves and replays.
    void* user;
    ht_level* level;
    ht_world* world;    // The game keeps a copy. What changes in it comes from `data`, by `gather`.
    ht_vec2 spawn;      // Tiles. This and the next two are for a `world`.
    ht_vec2 goal;       // Tiles. It guides a check.
    ht_box bounds;      // Tiles in which play takes place. With no size, 256 around the spawn.
    const void* data;   // As it is at the start. Null is all 0. It holds no pointers.
    int32_t data_size;  // Bytes, for up to 4,096 numbers.
    int32_t field_count;
    const ht_field* fields;
    ht_step_fn step;  // Null takes the base tick alone.
    ht_ask_fn won;    // Null is the first player at a goal.
    ht_ask_fn lost;   // Null is the first player dead, or in a `world` on a hazard.
} ht_game_def;

typedef struct ht_state_info {
    uint32_t size;
    int32_t tick;
    int32_t players;
    int32_t room;  // The index of the current one.
    int32_t won;
    int32_t lost;
    int32_t event_count;  // Of the last tick.
} ht_state_info;

enum ht_thing_kind {
    HT_THING_SOLID = 0,  // Up to HT_THING_SENSOR they are tiles or fixed shapes.
    HT_THING_ONE_WAY = 1,
    HT_THING_LADDER = 2,
    HT_THING_HAZARD = 3,
    HT_THING_GOAL = 4,
    HT_THING_SENSOR = 5,
    HT_THING_PLATFORM = 6,
    HT_THING_MOVING_HAZARD = 7,
    HT_THING_SPRING = 8,
    HT_THING_CHECKPOINT = 9,
    HT_THING_PICKUP = 10,
    HT_THING_KEY = 11,
    HT_THING_ABILITY = 12,
    HT_THING_SWITCH = 13,
    HT_THING_DOOR = 14,
    HT_THING_CRUMBLE = 15,
    HT_THING_CRATE = 16,
    HT_THING_PORTAL = 17,
    HT_THING_WALKER = 18,
    HT_THING_HOPPER = 19,
    HT_THING_THORNY = 20,
    HT_THING_ROPE = 21,
    HT_THING_WATER = 22,
    HT_THING_FLIP = 23,
    HT_THING_ZONE = 24,
};

// Something to draw. What is taken, broken or gone is left out.
typedef struct ht_thing {
    uint32_t size;
    int32_t kind;  // An ht_thing_kind.
    int32_t room;
    int32_t index;   // Among the room's things of its sort, as in an event's id. -1 for a tile.
    int32_t on;      // A switch is down, a door open, a block shaking, a rope held, an enemy out.
    int32_t facing;  // An enemy's: 1 or -1.
    int32_t closed;  // Whether `points` are a polygon, and not a line.
    int32_t point_count;
    const ht_vec2* points;  // Tiles: its outline. They last until the next look.
    const char* name;       // Of a pickup or an ability; or else empty.
    ht_box bounds;          // Tiles.
    double progress;        // From 0 to 1: a block's shaking.
} ht_thing;

// The stock game, with the level's doors, crates, enemies and rooms, for 1 to 4 players.
HT_API ht_game* ht_game_create(ht_level* level, ht_tuning* tuning, int32_t players);
HT_API ht_game* ht_game_define(const ht_game_def* game, ht_tuning* tuning, int32_t players);

// At the game's start.
HT_API ht_state* ht_state_create(ht_game* game);
// Takes one tick, with an input for each player, and returns the number of its events.
HT_API int32_t ht_state_step(ht_state* state, const ht_input* inputs, int32_t count);
// Only inside an ht_step_fn: the tick of the stock game, or of the characters in the world.
HT_API int32_t ht_state_step_base(ht_state* state, const ht_input* inputs, int32_t count);
// Only inside an ht_step_fn: adds an event to this tick. On a level, types end at HT_EVENT_STRIKE.
HT_API int32_t ht_state_emit(ht_state* state, const ht_event* event);
HT_API int32_t ht_state_event(ht_state* state, int32_t index, ht_event* event);
HT_API int32_t ht_state_status(ht_state* state, ht_state_info* info);
// A player, for any ht_character call but _step and _event. The state owns it: do not destroy it.
HT_API ht_character* ht_state_character(ht_state* state, int32_t player);
// Kills a player of the stock game, as a hazard does. Returns whether it was alive.
HT_API int32_t ht_state_kill(ht_state* state, int32_t player);
// Returns whether one of the stock game's flags, which open doors, is set.
HT_API int32_t ht_state_flag(ht_state* state, const char* name);
HT_API int32_t ht_state_set_flag(ht_state* state, const char* name, int32_t on);
// Copies your game's data out, and returns its size in bytes; or copies all of it in.
HT_API int32_t ht_state_data(ht_state* state, void* data, int32_t capacity);
HT_API int32_t ht_state_set_data(ht_state* state, const void* data, int32_t length);
// Finds the stock game's tiles and things in view, from back to front, `alpha` of the way through
// the last tick. Returns their number, for ht_state_thing.
HT_API int32_t ht_state_look(ht_state* state, const ht_box* view, double alpha);
HT_API int32_t ht_state_thing(ht_state* state, int32_t index, ht_thing* thing);

// A snapshot, or its restoring. Both are states of one game.
HT_API int32_t ht_state_copy(ht_state* to, ht_state* from);
// The same on every platform and from every language.
HT_API int32_t ht_state_hash(ht_state* state, uint64_t* hash);
// A saved game, in a file or in memory. A save that is refused changes nothing.
HT_API int32_t ht_state_save(ht_state* state, const char* path);
HT_API int32_t ht_state_load(ht_state* state, const char* path);
HT_API int32_t ht_state_format(ht_state* state, char* text, int32_t capacity);
HT_API int32_t ht_state_parse(ht_state* state, const char* text, int32_t length);

// ---- The camera and the juice ----

typedef struct ht_view {
    uint32_t size;
    int32_t changing_room;
    ht_vec2 center;  // Tiles, with shake and kicks.
    ht_box box;      // Tiles in view, without the angle.
    double angle;    // Degrees, counter-clockwise.
} ht_view;

// How to draw a sprite in this frame.
typedef struct ht_sprite {
    uint32_t size;
    ht_vec2 scale;  // Factors for width and height, about the feet.
    double flash;   // How much white to mix in, from 0 to 1.
} ht_sprite;

// One hit: a hit stop, shake, a kick, a flash and a squash together.
typedef struct ht_impact {
    uint32_t size;
    const char* name;   // "light_hit", "heavy_hit" or "hard_landing".
    ht_juice* juice;    // Of the sprite that is hit. It may be null.
    ht_vec2 direction;  // Of the kick.
    double strength;    // Scales every part, up to 10. 0 stands for 1.
} ht_impact;

typedef struct ht_rumble {
    double low;   // The heavy motor, from 0 to 1.
    double high;  // The light one.
    double seconds;
} ht_rumble;

typedef struct ht_spring {
    double value;
    double velocity;   // Per second.
    double frequency;  // Hertz.
    double damping;    // Below 1 it overshoots.
} ht_spring;

// It shows that many tiles.
HT_API ht_camera* ht_camera_create(ht_tuning* tuning, double width, double height);
HT_API int32_t ht_camera_set_size(ht_camera* camera, double width, double height);
// The view stays inside. With null it stays in the room of a stock game's player, or else is free.
HT_API int32_t ht_camera_set_bounds(ht_camera* camera, const ht_box* bounds);
// Call one of these two once a frame, after the ticks.
HT_API int32_t ht_camera_follow(ht_camera* camera, ht_clock* clock, ht_character* character);
HT_API int32_t ht_camera_follow_point(ht_camera* camera, ht_clock* clock, double x, double y);
// The next follow goes straight to its target: for a respawn or a portal.
HT_API int32_t ht_camera_cut(ht_camera* camera);
// Adds trauma, from 0 to 1.
HT_API int32_t ht_camera_shake(ht_camera* camera, double trauma);
// `rumble` may be null.
HT_API int32_t ht_camera_impact(ht_camera* camera, ht_clock* clock, const ht_impact* impact,
                                ht_rumble* rumble);
HT_API int32_t ht_camera_view(ht_camera* camera, ht_view* view);

// One sprite's squash, stretch and flash.
HT_API ht_juice* ht_juice_create(ht_tuning* tuning);
// `speed` is the strength of HT_EVENT_LAND, in tiles/s.
HT_API int32_t ht_juice_land(ht_juice* juice, double speed);
HT_API int32_t ht_juice_flash(ht_juice* juice);
// Call it once a frame, after the ticks. `vertical_speed`, in tiles/s, stretches the sprite.
HT_API int32_t ht_juice_advance(ht_juice* juice, ht_clock* clock, double vertical_speed,
                                ht_sprite* sprite);

// `curve` is a name such as "back_out", and `progress` runs from 0 to 1.
HT_API int32_t ht_ease(const char* curve, double progress, double* value);
HT_API int32_t ht_spring_advance(ht_spring* spring, double target, double seconds);

// ---- Replays ----

typedef struct ht_playback_info {
    uint32_t size;
    int32_t tick;
    int32_t last_tick;
    int32_t first_difference;     // The first tick so far that is not as recorded, or -1.
    const char* differing_field;  // Empty until it is known. It lasts as long as the playback.
} ht_playback_info;

// Records from the state as it is now. It notices retuning, rewinds and changes between ticks.
HT_API ht_recorder* ht_recorder_create(ht_state* state);
// In place of ht_state_step on that state.
HT_API int32_t ht_recorder_step(ht_recorder* recorder, const ht_input* inputs, int32_t count);
// A replay, in a file or in memory.
HT_API int32_t ht_recorder_save(ht_recorder* recorder, const char* path);
HT_API int32_t ht_recorder_encode(ht_recorder* recorder, char* bytes, int32_t capacity);

// Plays a replay in the game that made it, under the recorded tuning.
HT_API ht_playback* ht_playback_load(ht_game* game, const char* path);
HT_API ht_playback* ht_playback_decode(ht_game* game, const char* bytes, int32_t length);
// Takes the next tick. Returns whether there was one.
HT_API int32_t ht_playback_step(ht_playback* playback);
HT_API int32_t ht_playback_status(ht_playback* playback, ht_playback_info* info);
// Read-only, with the last tick's events. It belongs to the playback: do not destroy it.
HT_API ht_state* ht_playback_state(ht_playback* playback);

// ---- Rollback ----

enum ht_limit {
    HT_MAX_PLAYERS = 4,
    HT_MAX_PACKET_BYTES = 1024,
};

enum ht_rollback_list {
    HT_ROLLBACK_FRESH = 0,      // Not reported before: for sound, dust and shake.
    HT_ROLLBACK_CANCELLED = 1,  // Reported as fresh, and now certain not to have happened.
    HT_ROLLBACK_CONFIRMED = 2,  // Certain, and the same on every peer: for scores.
};

typedef struct ht_rollback_options {
    uint32_t size;
    int32_t local_player;
    int32_t window;       // Ticks that it predicts before it stalls, up to 64. 0 stands for 8.
    int32_t input_delay;  // Ticks by which local input acts later, up to 16.
} ht_rollback_options;

typedef struct ht_rollback_info {
    uint32_t size;
    int32_t tick;
    int32_t confirmed_tick;  // The latest that depends on no prediction.
    int32_t lead;            // Ticks ahead of the slowest peer. While above 1, slow the clock.
    int32_t desync;          // The first tick at which a peer's hash differed, or -1.
    int32_t fresh_count;     // These three count the events of the last advance.
    int32_t cancelled_count;
    int32_t confirmed_count;
    uint64_t confirmed_hash;
    const char* differing_field;  // Empty until it is known. It lasts until the next receive.
} ht_rollback_info;

// One peer, which starts from a copy of the state and keeps the tuning as it is now.
HT_API ht_rollback* ht_rollback_create(ht_state* start, const ht_rollback_options* options);
// Returns whether it took a tick. If not, it is stalled, and keeps the presses for later.
// With a null input it only applies what has been received.
HT_API int32_t ht_rollback_advance(ht_rollback* rollback, const ht_input* input);
// What to send that player now. Send one in every tick, and while stalled too.
HT_API int32_t ht_rollback_packet(ht_rollback* rollback, int32_t player, char* bytes,
                                  int32_t capacity);
// Packets may be lost, late or repeated. Returns whether a peer could have sent this one.
HT_API int32_t ht_rollback_receive(ht_rollback* rollback, const char* bytes, int32_t length);
HT_API int32_t ht_rollback_status(ht_rollback* rollback, ht_rollback_info* info);
// `list` is an ht_rollback_list.
HT_API int32_t ht_rollback_event(ht_rollback* rollback, int32_t list, int32_t index,
                                 ht_event* event);
// The predicted state, to draw. It is read-only, and belongs to the peer: do not destroy it.
HT_API ht_state* ht_rollback_state(ht_rollback* rollback);

// ---- Level checks ----

enum ht_verdict {
    HT_VERDICT_BEATABLE = 0,
    HT_VERDICT_NO_ROUTE = 1,
    HT_VERDICT_UNDECIDED = 2,  // Not yet, or the budget ran out.
};

typedef struct ht_check_options {
    uint32_t size;
    int32_t max_states;  // 0 stands for 5,000,000.
    int32_t soft_locks;  // Whether to look for states from which the goal cannot be reached.
    uint32_t buttons;    // A set of ht_button to try in every state, for your own moves and rules.
    const char* needs;   // A move, flag or field that the goal should not be reachable without.
} ht_check_options;

typedef struct ht_check_info {
    uint32_t size;
    int32_t verdict;  // An ht_verdict.
    int32_t without;  // The same without `needs`: beatable means that it can be skipped.
    int32_t states;   // How many were tried.
    int32_t soft_lock_count;
    int32_t soft_locks_known;  // Whether that count is whole.
    ht_vec2 nearest;           // Tiles. With no route, where the feet came nearest to the goal.
} ht_check_info;

enum ht_witness {
    HT_WITNESS_ROUTE = -1,
    HT_WITNESS_SKIP = -2,  // The route without `needs`.
};

// Searches the game as it is tuned now, by playing it. `options` may be null.
HT_API ht_check* ht_check_create(ht_game* game, const ht_check_options* options);
// Plays about that many ticks, or with 0 all that it takes. Returns whether it has finished.
HT_API int32_t ht_check_advance(ht_check* check, int32_t ticks);
HT_API int32_t ht_check_status(ht_check* check, ht_check_info* info);
// A script from the start, for ht_script_parse. `which` is an ht_witness or a soft lock's index.
HT_API int32_t ht_check_witness(ht_check* check, int32_t which, char* text, int32_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
