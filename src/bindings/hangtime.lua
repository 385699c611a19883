-- Hangtime for LÖVE and LuaJIT. Put this file and the library hangtime-c beside main.lua.
-- The manual's page is docs/c-api.md, and hangtime.h has each call's contract. MIT licence.
--
-- Units    Lengths are in tiles with y up, and times in seconds. Players and rooms count from 1.
-- Errors   A mistake raises one. A file that cannot be read or written gives nil and a message.
-- Objects  They are garbage-collected, or freed at once by `destroy`.
-- Paths    In LÖVE a relative path is love.filesystem's, and an absolute one the system's.

local bit = require "bit"
local ffi = require "ffi"

-- LuaJIT aborts if compiled code calls a C function that calls back. Your callbacks are compiled.
jit.off(true, true)

local enums = {}

-- generate.lua writes from here, out of hangtime.h.
---@class ht.Vec2
---@field x number
---@field y number

---@class ht.Box
---@field min ht.Vec2 # The bottom left corner.
---@field max ht.Vec2

---@class ht.Param
---@field key string # "jump.height". A move's own leave out the move's name.
---@field help string # One sentence.
---@field unit string # "tiles", "s", "tiles/s", or empty.
---@field value number # A flag is 0 or 1, and a choice its index.
---@field min number # The legal range. If both are 0, it is -1e6 to 1e6.
---@field max number

---@class ht.Time
---@field paused boolean
---@field inHitStop boolean
---@field alpha number # From 0 to under 1: how far to blend from the previous tick to the last.
---@field realSeconds number # Of this frame.
---@field gameSeconds number # The same, scaled, and without pause or hit stop.
---@field tickSeconds number

---One player's input for one tick. A latch or a script makes it.
---@class ht.Input
---@field held ht.Buttons
---@field pressed ht.Buttons
---@field released ht.Buttons
---@field x integer # The direction in 64ths, from -64 to 64, whether from a stick or from buttons.
---@field y integer

---@class ht.Shape
---@field kind? ht.ShapeKind
---@field id? integer # Comes back in contacts. Each moving shape needs its own, not 0.
---@field layers? integer # A bit for each collision layer. 0 stands for 1.
---@field a? ht.Vec2 # Tiles: opposite corners of a box, or the ends of a line.
---@field b? ht.Vec2 # Neither is more than 1e6 from the origin.
---@field velocity? ht.Vec2 # Tiles/s at which it came here during this tick.
---@field grip? number # Multiplies the rates of running; ice is about 0.1. 0 stands for 1.
---@field bounce? number # Share of the speed that an impact gives back.
---@field conveyor? number # Tiles/s at which it carries a standing body to the right.

---@class ht.Hit
---@field id integer # Of the shape.
---@field fraction number # How much of the motion was made, from 0 to 1.
---@field point ht.Vec2 # Tiles.
---@field normal ht.Vec2 # Of length 1, away from the surface.

---@class ht.Event
---@field type ht.EventType
---@field player integer # Counted from 1.
---@field tick integer
---@field id integer # The surface, sensor or thing concerned.
---@field room integer # Counted from 1.
---@field move? integer # Counted from 1.
---@field position ht.Vec2 # Tiles: the feet.
---@field strength number # Mostly a speed, in tiles/s.

---@class ht.Pose
---@field tick integer
---@field facing integer # 1 is right and -1 left.
---@field wall integer # The side on which it is blocked: -1, 0 or 1.
---@field grounded boolean
---@field flipped boolean # It falls upward.
---@field invulnerable boolean
---@field alive boolean # A character outside the stock game always is.
---@field finished boolean # It has reached the stock game's goal.
---@field striking boolean # Whether `hit_box` counts.
---@field groundId integer # Of what it stands on, or last stood on.
---@field position ht.Vec2 # Tiles: the middle of the bottom of `bounds`.
---@field velocity ht.Vec2 # Tiles/s.
---@field bounds ht.Box # Tiles.
---@field hitBox ht.Box # Tiles.

---One member of your struct. List every member, in order.
---@class ht.Field
---@field type? ht.FieldType
---@field name? string # Letters, digits and `_`. Saves and replays go by it.
---@field count? integer # The length of an array. 0 is a lone number.
---@field search? ht.Search
---@field min? number # A file with a value outside these is refused, unless both are 0.
---@field max? number

---@class ht.Room
---@field objectCount integer
---@field name string
---@field bounds ht.Box # Tiles.
---@field tileSize number # Pixels in its editor; 0 for text.

---Something placed in a level editor, such as one of your own enemies.
---@class ht.Object
---@field name string
---@field kind string # Its class in Tiled, its entity in LDtk.
---@field layer string
---@field bounds ht.Box # Tiles.

---Part of one of the level's images, placed in it.
---@class ht.Quad
---@field layer integer # Counted from the back.
---@field dynamic boolean # It shows a thing that moves or goes. Skip it if you draw those.
---@field perPixel boolean # The corners are those of the image's top left pixel alone.
---@field image string # A path.
---@field source ht.Box # Pixels, y down. If it has no size, the whole image.
---@field topLeft ht.Vec2 # Tiles: where each corner of `source` goes.
---@field topRight ht.Vec2
---@field bottomRight ht.Vec2
---@field bottomLeft ht.Vec2
---@field opacity number # From 0 to 1.

---@class ht.StateInfo
---@field tick integer
---@field players integer
---@field room integer # Counted from 1.
---@field won boolean
---@field lost boolean
---@field eventCount integer # Of the last tick.

---Something to draw. What is taken, broken or gone is left out.
---@class ht.Thing
---@field kind ht.ThingKind
---@field room integer # Counted from 1.
---@field index integer # Among the room's things of its sort, as in an event's id. -1 for a tile.
---@field on boolean # A switch is down, a door open, a block shaking, a rope held, an enemy out.
---@field facing integer # An enemy's: 1 or -1.
---@field closed boolean # Whether `points` are a polygon, and not a line.
---@field pointCount integer
---@field points ht.Vec2[] # Tiles: its outline.
---@field name string # Of a pickup or an ability; or else empty.
---@field bounds ht.Box # Tiles.
---@field progress number # From 0 to 1: a block's shaking.

---@class ht.View
---@field changingRoom boolean
---@field center ht.Vec2 # Tiles, with shake and kicks.
---@field box ht.Box # Tiles in view, without the angle.
---@field angle number # Degrees, counter-clockwise.

---How to draw a sprite in this frame.
---@class ht.Sprite
---@field scale ht.Vec2 # Factors for width and height, about the feet.
---@field flash number # How much white to mix in, from 0 to 1.

---@class ht.Rumble
---@field low number # The heavy motor, from 0 to 1.
---@field high number # The light one.
---@field seconds number

---@class ht.Spring
---@field value number
---@field velocity number # Per second.
---@field frequency number # Hertz.
---@field damping number # Below 1 it overshoots.

---@class ht.PlaybackInfo
---@field tick integer
---@field lastTick integer
---@field firstDifference integer # The first tick so far that is not as recorded, or -1.
---@field differingField string # Empty until it is known. It lasts as long as the playback.

---@class ht.RollbackOptions
---@field localPlayer? integer # Counted from 1.
---@field window? integer # Ticks that it predicts before it stalls, up to 64. 0 stands for 8.
---@field inputDelay? integer # Ticks by which local input acts later, up to 16.

---@class ht.RollbackInfo
---@field tick integer
---@field confirmedTick integer # The latest that depends on no prediction.
---@field lead integer # Ticks ahead of the slowest peer. While above 1, slow the clock.
---@field desync integer # The first tick at which a peer's hash differed, or -1.
---@field freshCount integer # These three count the events of the last advance.
---@field cancelledCount integer
---@field confirmedCount integer
---@field confirmedHash string
---@field differingField string # Empty until it is known. It lasts until the next receive.

---@class ht.CheckOptions
---@field maxStates? integer # 0 stands for 5,000,000.
---@field softLocks? boolean # Whether to look for states from which the goal cannot be reached.
---@field buttons? ht.Buttons
---@field needs? string # A move, flag or field that the goal should not be reachable without.

---@class ht.CheckInfo
---@field verdict ht.Verdict
---@field without ht.Verdict # The same without `needs`: beatable means that it can be skipped.
---@field states integer # How many were tried.
---@field softLockCount integer
---@field softLocksKnown boolean # Whether that count is whole.
---@field nearest ht.Vec2 # Tiles. With no route, where the feet came nearest to the goal.

---@enum (key) ht.Failure
enums.ht_failure = {
    bad_handle = -1, bad_argument = -2, bad_data = -3, short_buffer = -4, not_allowed = -5,
    callback_failed = -6, out_of_memory = -7, internal_error = -8,
}
---@enum (key) ht.Button
enums.ht_button = {
    left = 1, right = 2, up = 4, down = 8, jump = 16, dash = 32, attack = 64, grab = 128,
    custom1 = 256, custom2 = 512, custom3 = 1024, custom4 = 2048, custom5 = 4096, custom6 = 8192,
    custom7 = 16384, custom8 = 32768,
}
---A set, such as `{ right = true, jump = true }`.
---@class ht.Buttons
---@field left? boolean
---@field right? boolean
---@field up? boolean
---@field down? boolean
---@field jump? boolean
---@field dash? boolean
---@field attack? boolean
---@field grab? boolean
---@field custom1? boolean
---@field custom2? boolean
---@field custom3? boolean
---@field custom4? boolean
---@field custom5? boolean
---@field custom6? boolean
---@field custom7? boolean
---@field custom8? boolean

---@enum (key) ht.Tile
enums.ht_tile = {
    empty = 0, solid = 1, slope_up = 2, slope_down = 3, one_way = 4, ladder = 5, hazard = 6,
    goal = 7,
}
---@enum (key) ht.ShapeKind
enums.ht_shape_kind = {
    box = 0, one_way_box = 1, line = 2, one_way_line = 3, ladder = 4, hazard = 5, goal = 6,
    sensor = 7,
}
---@enum (key) ht.EventType
enums.ht_event_type = {
    custom1 = 0, custom2 = 1, custom3 = 2, custom4 = 3, custom5 = 4, custom6 = 5, custom7 = 6,
    custom8 = 7, jump = 8, air_jump = 9, land = 10, bonk = 11, bump = 12, crush = 13, stuck = 14,
    drop = 15, bounce = 16, enter = 17, leave = 18, wall_jump = 19, wall_slide = 20, fast_fall = 21,
    grab = 22, crouch = 23, dash = 24, wind_up = 25, strike = 26, spring = 27, die = 28,
    respawn = 29, goal = 30, checkpoint = 31, pickup = 32, hit = 33, hurt = 34, stomp = 35,
    defeat = 36, switch_on = 37, flag_on = 38, flag_off = 39, crumble = 40, portal = 41,
    splash = 42, flip = 43, room = 44,
}
---@enum (key) ht.FieldType
enums.ht_field_type = {
    double = 0, float = 1, int32 = 2, uint32 = 3, uint8 = 4, uint64 = 5,
}
---@enum (key) ht.Search
enums.ht_search = {
    exact = 0, rough = 1, ignored = 2, more_is_better = 3, less_is_better = 4,
}
---@enum (key) ht.ThingKind
enums.ht_thing_kind = {
    solid = 0, one_way = 1, ladder = 2, hazard = 3, goal = 4, sensor = 5, platform = 6,
    moving_hazard = 7, spring = 8, checkpoint = 9, pickup = 10, key = 11, ability = 12, switch = 13,
    door = 14, crumble = 15, crate = 16, portal = 17, walker = 18, hopper = 19, thorny = 20,
    rope = 21, water = 22, flip = 23, zone = 24,
}
---@enum (key) ht.Limit
enums.ht_limit = {
    max_players = 4, max_packet_bytes = 1024,
}
---@enum (key) ht.RollbackList
enums.ht_rollback_list = {
    fresh = 0, cancelled = 1, confirmed = 2,
}
---@enum (key) ht.Verdict
enums.ht_verdict = {
    beatable = 0, no_route = 1, undecided = 2,
}
---@enum (key) ht.Witness
enums.ht_witness = {
    route = -1, skip = -2,
}

local declarations = [[
typedef uint16_t ht_buttons16; typedef uint32_t ht_buttons32;
typedef int32_t ht_failure, ht_button, ht_tile, ht_shape_kind, ht_event_type, ht_field_type,
    ht_search, ht_thing_kind, ht_limit, ht_rollback_list, ht_verdict, ht_witness, ht_flag, ht_index;
typedef struct ht_tuning ht_tuning; typedef struct ht_clock ht_clock;
typedef struct ht_latch ht_latch; typedef struct ht_world ht_world;
typedef struct ht_character ht_character; typedef struct ht_level ht_level;
typedef struct ht_game ht_game; typedef struct ht_state ht_state;
typedef struct ht_camera ht_camera; typedef struct ht_juice ht_juice;
typedef struct ht_recorder ht_recorder; typedef struct ht_playback ht_playback;
typedef struct ht_rollback ht_rollback; typedef struct ht_check ht_check;
typedef struct ht_vec2 ht_vec2;
typedef struct ht_box ht_box;
typedef struct ht_param ht_param;
typedef struct ht_time ht_time;
typedef struct ht_input ht_input;
typedef struct ht_shape ht_shape;
typedef struct ht_hit ht_hit;
typedef struct ht_event ht_event;
typedef struct ht_pose ht_pose;
typedef struct ht_field ht_field;
typedef struct ht_tick ht_tick;
typedef struct ht_move_def ht_move_def;
typedef struct ht_level_options ht_level_options;
typedef struct ht_room ht_room;
typedef struct ht_object ht_object;
typedef struct ht_quad ht_quad;
typedef struct ht_game_def ht_game_def;
typedef struct ht_state_info ht_state_info;
typedef struct ht_thing ht_thing;
typedef struct ht_view ht_view;
typedef struct ht_sprite ht_sprite;
typedef struct ht_impact ht_impact;
typedef struct ht_rumble ht_rumble;
typedef struct ht_spring ht_spring;
typedef struct ht_playback_info ht_playback_info;
typedef struct ht_rollback_options ht_rollback_options;
typedef struct ht_rollback_info ht_rollback_info;
typedef struct ht_check_options ht_check_options;
typedef struct ht_check_info ht_check_info;
typedef int32_t (*ht_gather_fn)(void* user, const void* data, const ht_box* area);
typedef int32_t (*ht_move_fn)(void* user, ht_tick* tick);
typedef int32_t (*ht_read_fn)(void* user, const char* path);
typedef int32_t (*ht_step_fn)(void* user, ht_state* state, void* data, const ht_input* inputs,
    int32_t count);
typedef int32_t (*ht_ask_fn)(void* user, ht_state* state, const void* data);
struct ht_vec2 { double x; double y; };
struct ht_box { ht_vec2 min; ht_vec2 max; };
struct ht_param { uint32_t size; const char* key; const char* help; const char* unit; double value;
    double min; double max; };
struct ht_time { uint32_t size; ht_flag paused; ht_flag in_hit_stop; double alpha;
    double real_seconds; double game_seconds; double tick_seconds; };
struct ht_input { ht_buttons16 held; ht_buttons16 pressed; ht_buttons16 released; int8_t x;
    int8_t y; };
struct ht_shape { uint32_t size; ht_shape_kind kind; uint32_t id; uint32_t layers; ht_vec2 a;
    ht_vec2 b; ht_vec2 velocity; double grip; double bounce; double conveyor; };
struct ht_hit { uint32_t size; uint32_t id; double fraction; ht_vec2 point; ht_vec2 normal; };
struct ht_event { uint32_t size; ht_event_type type; ht_index player; int32_t tick; uint32_t id;
    ht_index room; ht_index move; ht_vec2 position; double strength; };
struct ht_pose { uint32_t size; int32_t tick; int32_t facing; int32_t wall; ht_flag grounded;
    ht_flag flipped; ht_flag invulnerable; ht_flag alive; ht_flag finished; ht_flag striking;
    uint32_t ground_id; ht_vec2 position; ht_vec2 velocity; ht_box bounds; ht_box hit_box; };
struct ht_field { uint32_t size; ht_field_type type; const char* name; int32_t offset;
    int32_t count; ht_search search; double min; double max; };
struct ht_tick { uint32_t size; ht_flag grounded; int32_t wall; int32_t facing; ht_flag active;
    ht_flag free; ht_flag landed; ht_flag bonked; ht_input input; ht_vec2 position;
    ht_vec2 velocity; double seconds; const double* params; void* data; ht_flag footing;
    double direction; double control; double max_speed; double rising_gravity;
    double falling_gravity; double max_fall_speed; };
struct ht_move_def { uint32_t size; const char* name; void* user; const ht_param* params;
    int32_t param_count; const ht_field* fields; int32_t field_count; int32_t data_size;
    ht_move_fn sense; ht_move_fn choose; ht_move_fn steer; ht_move_fn react; };
struct ht_level_options { uint32_t size; ht_flag art; const char* room; const char* mapping;
    ht_read_fn read; void* user; };
struct ht_room { uint32_t size; int32_t object_count; const char* name; ht_box bounds;
    double tile_size; };
struct ht_object { uint32_t size; const char* name; const char* kind; const char* layer;
    ht_box bounds; };
struct ht_quad { uint32_t size; int32_t layer; ht_flag dynamic; ht_flag per_pixel;
    const char* image; ht_box source; ht_vec2 top_left; ht_vec2 top_right; ht_vec2 bottom_right;
    ht_vec2 bottom_left; double opacity; };
struct ht_game_def { uint32_t size; int32_t version; const char* name; void* user; ht_level* level;
    ht_world* world; ht_vec2 spawn; ht_vec2 goal; ht_box bounds; const void* data;
    int32_t data_size; int32_t field_count; const ht_field* fields; ht_step_fn step; ht_ask_fn won;
    ht_ask_fn lost; };
struct ht_state_info { uint32_t size; int32_t tick; int32_t players; ht_index room; ht_flag won;
    ht_flag lost; int32_t event_count; };
struct ht_thing { uint32_t size; ht_thing_kind kind; ht_index room; int32_t index; ht_flag on;
    int32_t facing; ht_flag closed; int32_t point_count; const ht_vec2* points; const char* name;
    ht_box bounds; double progress; };
struct ht_view { uint32_t size; ht_flag changing_room; ht_vec2 center; ht_box box; double angle; };
struct ht_sprite { uint32_t size; ht_vec2 scale; double flash; };
struct ht_impact { uint32_t size; const char* name; ht_juice* juice; ht_vec2 direction;
    double strength; };
struct ht_rumble { double low; double high; double seconds; };
struct ht_spring { double value; double velocity; double frequency; double damping; };
struct ht_playback_info { uint32_t size; int32_t tick; int32_t last_tick; int32_t first_difference;
    const char* differing_field; };
struct ht_rollback_options { uint32_t size; ht_index local_player; int32_t window;
    int32_t input_delay; };
struct ht_rollback_info { uint32_t size; int32_t tick; int32_t confirmed_tick; int32_t lead;
    int32_t desync; int32_t fresh_count; int32_t cancelled_count; int32_t confirmed_count;
    uint64_t confirmed_hash; const char* differing_field; };
struct ht_check_options { uint32_t size; int32_t max_states; ht_flag soft_locks;
    ht_buttons32 buttons; const char* needs; };
struct ht_check_info { uint32_t size; ht_verdict verdict; ht_verdict without; int32_t states;
    int32_t soft_lock_count; ht_flag soft_locks_known; ht_vec2 nearest; };
const char* ht_version();
const char* ht_error();
int32_t ht_error_code();
int32_t ht_destroy(const void* handle);
int32_t ht_warnings(const void* handle, char* text, int32_t capacity);
ht_tuning* ht_tuning_create(const char* preset, int32_t tick_rate);
int32_t ht_tuning_set(ht_tuning* tuning, const char* key, double value);
int32_t ht_tuning_get(ht_tuning* tuning, const char* key, double* value);
int32_t ht_tuning_load(ht_tuning* tuning, const char* path);
int32_t ht_tuning_parse(ht_tuning* tuning, const char* text, int32_t length);
int32_t ht_tuning_save(ht_tuning* tuning, const char* path);
int32_t ht_tuning_watch(ht_tuning* tuning, const char* path);
int32_t ht_tuning_poll(ht_tuning* tuning, double seconds);
int32_t ht_tuning_param_count(ht_tuning* tuning);
int32_t ht_tuning_param(ht_tuning* tuning, int32_t index, ht_param* param);
int32_t ht_tuning_set_accessibility(ht_tuning* tuning, double shake, double flash, double hit_stop,
    double rumble);
ht_clock* ht_clock_create(int32_t tick_rate);
int32_t ht_clock_add(ht_clock* clock, double seconds);
int32_t ht_clock_next_tick(ht_clock* clock);
int32_t ht_clock_time(ht_clock* clock, ht_time* time);
int32_t ht_clock_set_time_scale(ht_clock* clock, double scale);
int32_t ht_clock_set_paused(ht_clock* clock, int32_t paused);
int32_t ht_clock_hit_stop(ht_clock* clock, int32_t ticks);
int32_t ht_clock_snap_to_display(ht_clock* clock, double hertz);
ht_latch* ht_latch_create();
int32_t ht_latch_feed(ht_latch* latch, uint32_t held, double stick_x, double stick_y);
int32_t ht_latch_take(ht_latch* latch, ht_input* input);
int32_t ht_latch_drop_taps(ht_latch* latch);
int32_t ht_script_parse(const char* text, int32_t length, int32_t tick_rate, ht_input* inputs,
    int32_t capacity);
ht_world* ht_world_create();
int32_t ht_world_set_rows(ht_world* world, const char* rows);
int32_t ht_world_set_tiles(ht_world* world, int32_t width, int32_t height, const uint8_t* tiles);
int32_t ht_world_set_tile(ht_world* world, int32_t x, int32_t y, int32_t tile);
int32_t ht_world_tile(ht_world* world, int32_t x, int32_t y);
int32_t ht_world_set_shapes(ht_world* world, const ht_shape* shapes, int32_t count);
int32_t ht_world_set_moving_shapes(ht_world* world, const ht_shape* shapes, int32_t count);
int32_t ht_world_set_gather(ht_world* world, ht_gather_fn gather, void* user);
int32_t ht_offer_shape(const ht_shape* shape);
int32_t ht_world_cast(ht_world* world, const ht_box* box, double x, double y, ht_hit* hit);
const char* ht_event_name(int32_t type);
ht_character* ht_character_create(ht_tuning* tuning, double x, double y);
int32_t ht_character_step(ht_character* character, ht_world* world, const ht_input* input);
int32_t ht_character_event(ht_character* character, int32_t index, ht_event* event);
int32_t ht_character_pose(ht_character* character, double alpha, ht_pose* pose);
int32_t ht_character_doing(ht_character* character, const char* move);
int32_t ht_character_lock(ht_character* character, const char* move, int32_t locked);
int32_t ht_character_senses(ht_character* character, ht_world* world, int32_t kind, uint32_t* id);
int32_t ht_character_teleport(ht_character* character, double x, double y);
int32_t ht_character_respawn(ht_character* character, double x, double y);
int32_t ht_character_launch(ht_character* character, double x, double y);
int32_t ht_character_spring(ht_character* character, double height);
int32_t ht_character_take_hit(ht_character* character, double x, double y);
int32_t ht_character_hit_target(ht_character* character, uint32_t target, const ht_box* box);
int32_t ht_character_copy(ht_character* to, ht_character* from);
int32_t ht_character_hash(ht_character* character, uint64_t* hash);
int32_t ht_tuning_add_move(ht_tuning* tuning, const ht_move_def* move);
int32_t ht_character_move_data(ht_character* character, int32_t move, void* data, int32_t capacity);
int32_t ht_tick_take_press(ht_tick* tick, uint32_t button);
int32_t ht_tick_begin(ht_tick* tick, int32_t take_control);
int32_t ht_tick_end(ht_tick* tick);
int32_t ht_tick_launch(ht_tick* tick, double x, double y);
int32_t ht_tick_speed_to_rise(ht_tick* tick, double height, double* speed);
int32_t ht_tick_hold_velocity(ht_tick* tick, double x, double y);
int32_t ht_tick_find_wall(ht_tick* tick, int32_t side, double reach);
int32_t ht_tick_emit(ht_tick* tick, int32_t type, double strength, uint32_t id);
ht_level* ht_level_load(const char* path, const ht_level_options* options);
ht_level* ht_level_parse(const char* path, const char* bytes, int32_t length,
    const ht_level_options* options);
int32_t ht_offer_file(const char* bytes, int32_t length);
int32_t ht_level_room_count(ht_level* level);
int32_t ht_level_room(ht_level* level, int32_t index, ht_room* room);
int32_t ht_level_object(ht_level* level, int32_t room, int32_t index, ht_object* object);
int32_t ht_level_property(ht_level* level, int32_t room, int32_t object, const char* name,
    const char** value);
int32_t ht_level_look(ht_level* level, const ht_box* view);
int32_t ht_level_quad(ht_level* level, int32_t index, ht_quad* quad);
ht_game* ht_game_create(ht_level* level, ht_tuning* tuning, int32_t players);
ht_game* ht_game_define(const ht_game_def* game, ht_tuning* tuning, int32_t players);
ht_state* ht_state_create(ht_game* game);
int32_t ht_state_step(ht_state* state, const ht_input* inputs, int32_t count);
int32_t ht_state_step_base(ht_state* state, const ht_input* inputs, int32_t count);
int32_t ht_state_emit(ht_state* state, const ht_event* event);
int32_t ht_state_event(ht_state* state, int32_t index, ht_event* event);
int32_t ht_state_status(ht_state* state, ht_state_info* info);
ht_character* ht_state_character(ht_state* state, int32_t player);
int32_t ht_state_kill(ht_state* state, int32_t player);
int32_t ht_state_flag(ht_state* state, const char* name);
int32_t ht_state_set_flag(ht_state* state, const char* name, int32_t on);
int32_t ht_state_data(ht_state* state, void* data, int32_t capacity);
int32_t ht_state_set_data(ht_state* state, const void* data, int32_t length);
int32_t ht_state_look(ht_state* state, const ht_box* view, double alpha);
int32_t ht_state_thing(ht_state* state, int32_t index, ht_thing* thing);
int32_t ht_state_copy(ht_state* to, ht_state* from);
int32_t ht_state_hash(ht_state* state, uint64_t* hash);
int32_t ht_state_save(ht_state* state, const char* path);
int32_t ht_state_load(ht_state* state, const char* path);
int32_t ht_state_format(ht_state* state, char* text, int32_t capacity);
int32_t ht_state_parse(ht_state* state, const char* text, int32_t length);
ht_camera* ht_camera_create(ht_tuning* tuning, double width, double height);
int32_t ht_camera_set_size(ht_camera* camera, double width, double height);
int32_t ht_camera_set_bounds(ht_camera* camera, const ht_box* bounds);
int32_t ht_camera_follow(ht_camera* camera, ht_clock* clock, ht_character* character);
int32_t ht_camera_follow_point(ht_camera* camera, ht_clock* clock, double x, double y);
int32_t ht_camera_cut(ht_camera* camera);
int32_t ht_camera_shake(ht_camera* camera, double trauma);
int32_t ht_camera_impact(ht_camera* camera, ht_clock* clock, const ht_impact* impact,
    ht_rumble* rumble);
int32_t ht_camera_view(ht_camera* camera, ht_view* view);
ht_juice* ht_juice_create(ht_tuning* tuning);
int32_t ht_juice_land(ht_juice* juice, double speed);
int32_t ht_juice_flash(ht_juice* juice);
int32_t ht_juice_advance(ht_juice* juice, ht_clock* clock, double vertical_speed,
    ht_sprite* sprite);
int32_t ht_ease(const char* curve, double progress, double* value);
int32_t ht_spring_advance(ht_spring* spring, double target, double seconds);
ht_recorder* ht_recorder_create(ht_state* state);
int32_t ht_recorder_step(ht_recorder* recorder, const ht_input* inputs, int32_t count);
int32_t ht_recorder_save(ht_recorder* recorder, const char* path);
int32_t ht_recorder_encode(ht_recorder* recorder, char* bytes, int32_t capacity);
ht_playback* ht_playback_load(ht_game* game, const char* path);
ht_playback* ht_playback_decode(ht_game* game, const char* bytes, int32_t length);
int32_t ht_playback_step(ht_playback* playback);
int32_t ht_playback_status(ht_playback* playback, ht_playback_info* info);
ht_state* ht_playback_state(ht_playback* playback);
ht_rollback* ht_rollback_create(ht_state* start, const ht_rollback_options* options);
int32_t ht_rollback_advance(ht_rollback* rollback, const ht_input* input);
int32_t ht_rollback_packet(ht_rollback* rollback, int32_t player, char* bytes, int32_t capacity);
int32_t ht_rollback_receive(ht_rollback* rollback, const char* bytes, int32_t length);
int32_t ht_rollback_status(ht_rollback* rollback, ht_rollback_info* info);
int32_t ht_rollback_event(ht_rollback* rollback, int32_t list, int32_t index, ht_event* event);
ht_state* ht_rollback_state(ht_rollback* rollback);
ht_check* ht_check_create(ht_game* game, const ht_check_options* options);
int32_t ht_check_advance(ht_check* check, int32_t ticks);
int32_t ht_check_status(ht_check* check, ht_check_info* info);
int32_t ht_check_witness(ht_check* check, int32_t which, char* text, int32_t capacity);
]]
-- generate.lua writes up to here.

-- ---- The library ----

local files = love and love.filesystem
local this_file = debug.getinfo(1, "S").source

local function load_library()
    local name = ({ Windows = "hangtime-c.dll", OSX = "libhangtime-c.dylib" })[ffi.os]
        or "libhangtime-c.so"
    local here = this_file:match("^@(.*[/\\])") or "./"
    local folders = { here, "" }
    if files then
        local game = files.getSource() .. "/"
        folders = { game .. here, game, files.getSourceBaseDirectory() .. "/", "" }
    end
    local reasons = {}
    for _, folder in ipairs(folders) do
        local loaded, library = pcall(ffi.load, folder .. name)
        if loaded then return library end
        table.insert(reasons, library)
    end
    error(("hangtime: put %s beside the game.\n%s"):format(name, table.concat(reasons, "\n")), 0)
end

-- Declarations outlive the module, which a game may load again.
if not pcall(ffi.typeof, "ht_vec2") then ffi.cdef(declarations) end
---@type any
local C = load_library()

-- ---- Errors ----

---Raises an error at the game's line that called into this file.
---@return any
local function fail(message, ...)
    local level = 2
    while (debug.getinfo(level, "S") or {}).source == this_file do level = level + 1 end
    error("hangtime: " .. message:format(...), level)
end

local thrown ---@type {value: any}? What a callback raised, until C has returned.

---Without the name of the C function, which the game never called.
local function last_message() return (ffi.string(C.ht_error()):gsub("^ht_[%w_]+: ", "")) end

local function has_failed(result)
    return result == nil or type(result) == "number" and result < 0
end

---Passes a result of C's on, or raises its failure.
---@return any
local function check(result)
    if not has_failed(result) then return result end
    local message, caught = last_message(), thrown
    thrown = nil
    if caught then error(caught.value, 0) end
    return fail("%s", message)
end

---The same, but a refused file gives nil and a message.
local function attempt(result)
    if has_failed(result) and not thrown and C.ht_error_code() == enums.ht_failure.bad_data then
        return nil, last_message()
    end
    return check(result)
end

---@return boolean? done
---@return string? problem
local function succeeds(result)
    local done, problem = attempt(result)
    return done and true, problem
end

local function yes(result) return check(result) > 0 end

-- ---- Tables to structs, and back ----

local function camel(name) return (name:gsub("_(%w)", string.upper)) end

local layouts = {} -- For each struct, its fields by their names in Lua.
for struct, body in declarations:gmatch("struct ([%w_]+) (%b{})") do
    layouts[struct] = {}
    for kind, name in body:gmatch("(%w[%w_ *]*) ([%w_]+);") do
        layouts[struct][camel(name)] = { kind = kind, name = name }
    end
end

local function value_of(enum, name)
    local value = enums[enum][name]
    if value then return value end
    local known = {}
    for key in pairs(enums[enum]) do table.insert(known, key) end
    table.sort(known)
    return fail("'%s' is not one of: %s", tostring(name), table.concat(known, ", "))
end

local function mask_of(buttons)
    local mask = 0
    for name, held in pairs(buttons) do
        local button = value_of("ht_button", name)
        if held then mask = mask + button end
    end
    return mask
end

local function buttons_of(mask)
    local buttons = {}
    for name, button in pairs(enums.ht_button) do
        if bit.band(mask, button) ~= 0 then buttons[name] = true end
    end
    return buttons
end

local function hex(hash)
    return bit.tohex(tonumber(hash / 2 ^ 32) or 0) .. bit.tohex(tonumber(hash % 2 ^ 32) or 0)
end

local to_lua = {
    ht_flag = function(value) return value ~= 0 end,
    ht_index = function(value) return value >= 0 and value + 1 or nil end,
    ht_buttons16 = buttons_of,
    uint64_t = hex,
    ["const char*"] = function(text) return text ~= nil and ffi.string(text) or "" end,
}
local to_c = {
    ht_flag = function(value) return value and 1 or 0 end,
    ht_index = function(value) return value - 1 end,
    ht_buttons16 = mask_of,
    ht_buttons32 = mask_of,
}
for enum, values in pairs(enums) do
    local names = {}
    for name, value in pairs(values) do names[value] = name end
    to_lua[enum] = function(value) return names[value] or value end
    to_c[enum] = function(name) return value_of(enum, name) end
end

---Converts a value of C's. A struct becomes a table, which is `into` if there is one.
---@return any
local function read(kind, value, into)
    if to_lua[kind] then return to_lua[kind](value) end
    if not layouts[kind] then return value end
    into = into or {}
    for key, field in pairs(layouts[kind]) do
        if key ~= "size" and key ~= "points" then
            into[key] = read(field.kind, value[field.name], into[key])
        end
    end
    return into
end

local write

local function write_field(kind, struct, key, value)
    local field = key ~= "size" and layouts[kind][key]
        or fail("%s has no field '%s'", kind:sub(4), tostring(key))
    if layouts[field.kind] then
        write(field.kind, struct[field.name], value)
    elseif to_c[field.kind] then
        struct[field.name] = to_c[field.kind](value)
    else
        struct[field.name] = value
    end
end

---Fills a struct from a table, which must outlive it if it has strings.
function write(kind, struct, values)
    if type(values) ~= "table" then
        fail("expected a table for %s, got %s", kind:sub(4), type(values))
    end
    if layouts[kind].size then struct.size = ffi.sizeof(kind) end
    for key, value in pairs(values) do write_field(kind, struct, key, value) end
    return struct
end

---@return any
local function new(kind, values) return write(kind, ffi.new(kind), values) end

local array_types = setmetatable({}, {
    __index = function(types, kind)
        types[kind] = ffi.typeof(kind .. "[?]")
        return types[kind]
    end,
})

---@return any array
---@return integer count
local function new_array(kind, list)
    if #list == 0 and next(list) then fail("expected a list of %ss", kind:sub(4)) end
    local array = array_types[kind](#list)
    for i = 1, #list do write(kind, array[i - 1], list[i]) end
    return array, #list
end

---One player's input, or a list of each player's.
local function new_inputs(inputs)
    return new_array("ht_input", type(inputs) == "table" and inputs[1] and inputs or { inputs })
end

---A copy of the table, with these changes. `false` takes a key out.
local function with(values, changes)
    local copy = {}
    for key, value in pairs(values or {}) do copy[key] = value end
    for key, value in pairs(changes) do copy[key] = value or nil end
    return copy
end

---What a call with one handle puts in the struct that is its last argument.
local function get(kind, call, handle)
    local struct = new(kind, {})
    check(call(handle, struct))
    return read(kind, struct)
end

---The list of what `fill` puts in a struct for each index, reusing the tables of `into`.
local function list_of(kind, count, fill, into)
    local list, struct = into or {}, new(kind, {})
    for i = 1, check(count) do
        check(fill(i - 1, struct))
        list[i] = read(kind, struct, list[i])
        if kind == "ht_thing" then
            local points = list[i].points or {}
            for n = 1, math.max(struct.point_count, #points) do
                points[n] = n <= struct.point_count
                    and read("ht_vec2", struct.points[n - 1], points[n]) or nil
            end
            list[i].points = points
        end
    end
    for i = #list, count + 1, -1 do list[i] = nil end
    return list
end

---Calls `fill` for the length, and again for the bytes.
---@return string
local function string_from(fill)
    local capacity = check(fill(nil, 0))
    local buffer = array_types.char(capacity + 1)
    return ffi.string(buffer, check(fill(buffer, capacity + 1)))
end

local function hash_from(call, handle)
    local hash = array_types.uint64_t(1)
    check(call(handle, hash))
    return hex(hash[0])
end

-- ---- A game's own data ----

local c_types = {
    double = "double", float = "float", int32 = "int32_t", uint32 = "uint32_t", uint8 = "uint8_t",
    uint64 = "uint64_t",
}
local data_types = {} -- LuaJIT never frees a type, so equal lists of fields share one.

---The struct that has these fields, and their description for C.
---@param fields? ht.Field[]
local function describe(fields)
    fields = fields or {}
    local members, names = {}, {}
    for i, field in ipairs(fields) do
        local count = field.count or 0
        value_of("ht_field_type", field.type or "double")
        members[i] = c_types[field.type or "double"] .. (count > 0 and " $[" .. count .. "];" or " $;")
        names[i] = field.name or fail("field %d has no name", i)
    end
    local body = "struct {" .. table.concat(members) .. "}"
    local key = body .. table.concat(names, " ")
    if not data_types[key] then
        local struct = ffi.typeof(body, unpack(names))
        data_types[key] = {
            struct = struct,
            size = ffi.sizeof(struct),
            pointer = ffi.typeof("$*", struct),
            const_pointer = ffi.typeof("const $*", struct),
        }
    end
    local array = new_array("ht_field", fields)
    for i, name in ipairs(names) do
        array[i - 1].offset = ffi.offsetof(data_types[key].struct, name)
    end
    return data_types[key], array, #fields
end

---The data itself, or a struct with the table's values.
local function new_data(data_type, values)
    if ffi.istype(data_type.struct, values) then return values end
    for name in pairs(values) do
        if not ffi.offsetof(data_type.struct, name) then fail("the data has no field '%s'", name) end
    end
    return data_type.struct(values)
end

-- ---- Callbacks ----
-- LuaJIT has room for few, so there is one of each sort. Its `user` is the number of a record of
-- Lua functions, which lives as long as an object that may lead to it.

local records, record_count = setmetatable({}, { __mode = "v" }), 0

local function register(record)
    record_count = record_count + 1
    records[record_count] = record
    record.user = ffi.cast("void*", record_count)
    return record
end

---No error unwinds through C: `check` raises it again on the other side.
local function callback(kind, body)
    return ffi.cast(kind, function(user, ...)
        local done, result = pcall(body, records[tonumber(ffi.cast("uintptr_t", user))], ...)
        if done then return result and 1 or 0 end
        thrown = thrown or { value = result }
        return -1
    end)
end

-- ---- Files ----

local function is_loves(path) return files and not (path:match("^[/\\]") or path:match("^%a:")) end

---love.filesystem refuses "." and "..", which level editors write.
local function tidy(path)
    local parts = {}
    for part in path:gmatch("[^/\\]+") do
        if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
            table.remove(parts)
        elseif part ~= "." then
            table.insert(parts, part)
        end
    end
    return table.concat(parts, "/")
end

local function read_file(path)
    local bytes, problem = files.read(tidy(path))
    return bytes, not bytes and problem or nil
end

---Hands a file of LÖVE's to a function that parses bytes, and puts its name in any message.
local function parse_file(path, parse, object)
    local bytes, problem = read_file(path)
    if not bytes then return nil, problem end
    local result, refusal = parse(object, bytes)
    return result, refusal and path .. ": " .. refusal
end

---The system's path for a file to write, which in LÖVE is in the save folder.
local function path_to_save(path)
    if not is_loves(path) then return path end
    files.createDirectory(tidy(path):match("(.*)/") or "")
    return files.getSaveDirectory() .. "/" .. tidy(path)
end

---The system's path for a file to edit, beside main.lua if it is new. An archive or a fused program
---has no such paths, so there it is in the save folder.
local function path_to_edit(path)
    if not is_loves(path) then return path end
    local existing = files.getRealDirectory(tidy(path))
    local folder = (existing or files.getSource()) .. "/"
    local file = io.open(folder .. (existing and tidy(path) or "main.lua"))
    if not file then return path_to_save(path) end
    file:close()
    return folder .. tidy(path)
end

-- ---- Objects ----

---@class ht.Handle
---@field package handle any
---@field package parent any What it was made from, whose callbacks it needs.
---@field package borrowed? boolean
---@field package destroyed? boolean
local Handle = {}

---@return any
local function class(name)
    local methods = setmetatable({ __name = name }, { __index = Handle })
    methods.__index = methods
    methods.__tostring = function() return name end
    return methods
end

---@return any
local function own(methods, handle, parent)
    return setmetatable({ handle = ffi.gc(check(handle), C.ht_destroy), parent = parent }, methods)
end

---@return any
local function borrow(methods, handle, parent)
    return setmetatable({ handle = check(handle), parent = parent, borrowed = true }, methods)
end

---The handle of an argument, which must be of that class.
local function handle_of(methods, object)
    if getmetatable(object) ~= methods then
        fail("expected %s, got %s", methods.__name, tostring(object))
    end
    return object.handle
end

local function warnings(self)
    local lines = {}
    local text = string_from(function(...) return C.ht_warnings(self.handle, ...) end)
    for line in text:gmatch("[^\n]+") do table.insert(lines, line) end
    return lines
end

---Frees it now. What was made from it keeps working, and a second call does nothing.
function Handle:destroy()
    if self.borrowed or self.destroyed then return end
    check(C.ht_destroy(self.handle))
    ffi.gc(self.handle, nil)
    self.destroyed = true
end

---@class hangtime
local ht = {
    version = ffi.string(C.ht_version()),
    maxPlayers = enums.ht_limit.max_players,
    maxPacketBytes = enums.ht_limit.max_packet_bytes,
}

-- ---- Your own moves ----

---One tick of one character, in which up is away from its feet. It ends with the callback.
---@class ht.Tick
---@field grounded boolean
---@field wall integer # The side on which it is blocked: -1, 0 or 1.
---@field facing integer # 1 is right and -1 left.
---@field active boolean # Whether this move is under way.
---@field free boolean # Whether no move controls the body.
---@field landed boolean # In `react`.
---@field bonked boolean # In `react`.
---@field input ht.Input
---@field position ht.Vec2 # Tiles.
---@field velocity ht.Vec2 # Tiles/s.
---@field seconds number
---@field params table<string, number> # The move's own, by key.
---@field footing boolean # Change it in `sense`.
---@field direction number # From -1 to 1. Change this and the rest in `steer`.
---@field control number # Multiplies the rates of running.
---@field maxSpeed number # Tiles/s.
---@field risingGravity number # Tiles/s².
---@field fallingGravity number # Tiles/s².
---@field maxFallSpeed number # Tiles/s.
local Tick = {}

local function tick_of(self) return rawget(self, "struct") or fail("this tick is over") end

local writable = {
    footing = true, direction = true, control = true, maxSpeed = true, risingGravity = true,
    fallingGravity = true, maxFallSpeed = true,
}
local tick_fields = {
    __index = function(self, key)
        local field = layouts.ht_tick[key]
        return Tick[key] or field and read(field.kind, tick_of(self)[field.name])
    end,
    __newindex = function(self, key, value)
        if not writable[key] then fail("a tick's '%s' cannot be set", tostring(key)) end
        write_field("ht_tick", tick_of(self), key, value)
    end,
}

local phases = {}
for _, phase in ipairs { "sense", "choose", "steer", "react" } do
    phases[phase] = callback("ht_move_fn", function(move, struct)
        local params = {}
        for i, key in ipairs(move.keys) do params[key] = struct.params[i - 1] end
        local tick = setmetatable({ struct = struct, params = params }, tick_fields)
        local done, problem = pcall(move[phase], tick, ffi.cast(move.data.pointer, struct.data))
        rawset(tick, "struct", nil)
        if not done then error(problem, 0) end
    end)
end

---Uses up a buffered press.
---@param button ht.Button
---@return boolean pressed
function Tick:takePress(button)
    return yes(C.ht_tick_take_press(tick_of(self), value_of("ht_button", button)))
end

---Marks the move as under way.
---@param takeControl? boolean Whether to end the move that had the body.
function Tick:begin(takeControl) check(C.ht_tick_begin(tick_of(self), takeControl and 1 or 0)) end

function Tick:finish() check(C.ht_tick_end(tick_of(self))) end

---Leaves the ground.
---@param x number Tiles/s.
---@param y number
function Tick:launch(x, y) check(C.ht_tick_launch(tick_of(self), x, y)) end

---@param height number Tiles.
---@return number speed Tiles/s.
function Tick:speedToRise(height)
    local speed = array_types.double(1)
    check(C.ht_tick_speed_to_rise(tick_of(self), height, speed))
    return speed[0]
end

---In `steer`: moves at exactly this velocity for the tick, with no gravity.
---@param x number Tiles/s.
---@param y number
function Tick:holdVelocity(x, y) check(C.ht_tick_hold_velocity(tick_of(self), x, y)) end

---@param side -1|1
---@param reach number Tiles.
---@return boolean
function Tick:findWall(side, reach) return yes(C.ht_tick_find_wall(tick_of(self), side, reach)) end

---@param event ht.EventType
---@param strength? number
---@param id? integer
function Tick:emit(event, strength, id)
    check(C.ht_tick_emit(tick_of(self), value_of("ht_event_type", event), strength or 0, id or 0))
end

---`data` is an FFI struct of the move's fields, whose arrays count from 0. Do not keep it.
---@alias ht.Phase fun(tick: ht.Tick, data: any)

---@class ht.MoveDef
---@field name string # Its keys go under this, and it gets "enabled" besides.
---@field params? {key: string, value: number, help?: string, unit?: string, min?: number, max?: number}[]
---@field fields? ht.Field[] # Its state in each character. Keep none elsewhere, or replays differ.
---@field sense? ht.Phase
---@field choose? ht.Phase
---@field steer? ht.Phase
---@field react? ht.Phase

-- ---- Tunings ----

---Whatever is made from a tuning follows its changes at once.
---@class ht.Tuning: ht.Handle
---@field package moves table[]
local Tuning = class "ht.Tuning"

---@param preset? string
---@param tickRate? integer 60 a second.
---@return ht.Tuning
function ht.newTuning(preset, tickRate)
    local tuning = own(Tuning, C.ht_tuning_create(preset, tickRate or 60))
    tuning.moves = {}
    return tuning
end

---@param key string Such as "jump.height".
---@param value number|boolean
function Tuning:set(key, value) check(C.ht_tuning_set(self.handle, key, value)) end

---@param key string
---@return number value A flag is 0 or 1, and a choice its index from 0.
function Tuning:get(key)
    local value = array_types.double(1)
    check(C.ht_tuning_get(self.handle, key, value))
    return value[0]
end

---@param toml string
---@return boolean? done
---@return string? problem
function Tuning:parse(toml) return succeeds(C.ht_tuning_parse(self.handle, toml, #toml)) end

---@param path string
---@return boolean? done
---@return string? problem
function Tuning:load(path)
    if is_loves(path) then return parse_file(path, self.parse, self) end
    return succeeds(C.ht_tuning_load(self.handle, path))
end

---Writes the game's own file, and keeps its comments. For a .love archive it is in the save folder.
---@param path string
---@return boolean? done
---@return string? problem
function Tuning:save(path) return succeeds(C.ht_tuning_save(self.handle, path_to_edit(path))) end

---Loads the file if it exists, and again whenever `poll` finds it changed. One in a .love archive
---is loaded once, and its namesake in the save folder is watched.
---@param path string
---@return boolean? done
---@return string? problem
function Tuning:watch(path)
    local watching, problem = succeeds(C.ht_tuning_watch(self.handle, path_to_edit(path)))
    if watching and is_loves(path) and files.getInfo(tidy(path)) then return self:load(path) end
    return watching, problem
end

---Call it once a frame.
---@param seconds number
---@return boolean? reloaded
---@return string? problem Once for each bad change, which changes nothing.
function Tuning:poll(seconds)
    local result, problem = attempt(C.ht_tuning_poll(self.handle, seconds))
    return result and result > 0, problem
end

---@return ht.Param[]
function Tuning:params()
    return list_of("ht_param", C.ht_tuning_param_count(self.handle), function(...)
        return C.ht_tuning_param(self.handle, ...)
    end)
end

---@return string[] # What had to be guessed or skipped in the last file.
function Tuning:warnings() return warnings(self) end

---The player's own scales, each from 0 to 1, and 1 if left out.
---@param scales {shake?: number, flash?: number, hitStop?: number, rumble?: number}
function Tuning:setAccessibility(scales)
    check(C.ht_tuning_set_accessibility(self.handle, scales.shake or 1, scales.flash or 1,
        scales.hitStop or 1, scales.rumble or 1))
end

---Add moves before making anything from the tuning.
---@param definition ht.MoveDef
---@return integer move As in an event, and for `moveData`.
function Tuning:addMove(definition)
    local data, fields, field_count = describe(definition.fields)
    local params, param_count = new_array("ht_param", definition.params or {})
    local move = register { data = data, keys = {} }
    for i, param in ipairs(definition.params or {}) do move.keys[i] = param.key end
    local changes = {
        user = move.user, params = params, paramCount = param_count, fields = fields,
        fieldCount = field_count, dataSize = data.size,
    }
    for phase, call in pairs(phases) do
        move[phase] = definition[phase]
        changes[phase] = move[phase] and call
    end
    local struct = new("ht_move_def", with(definition, changes))
    local number = check(C.ht_tuning_add_move(self.handle, struct)) + 1
    self.moves[number] = move
    return number
end

-- ---- The fixed step and input ----

---@class ht.Clock: ht.Handle
local Clock = class "ht.Clock"

---@param tickRate? integer 60 a second.
---@return ht.Clock
function ht.newClock(tickRate) return own(Clock, C.ht_clock_create(tickRate or 60)) end

local function next_tick(clock) return yes(C.ht_clock_next_tick(clock.handle)) or nil end

---Begins a frame, and runs over the ticks that are due: `for _ in clock:ticks(dt) do`.
---@param seconds number Since the last frame.
---@return fun(clock: ht.Clock): true? iterator
---@return ht.Clock clock
function Clock:ticks(seconds)
    check(C.ht_clock_add(self.handle, seconds))
    return next_tick, self
end

---Read it after the frame's ticks.
---@return ht.Time
function Clock:time() return get("ht_time", C.ht_clock_time, self.handle) end

---@param scale number From 0 to 100. 0.5 is half speed.
function Clock:setTimeScale(scale) check(C.ht_clock_set_time_scale(self.handle, scale)) end

---@param paused boolean
function Clock:setPaused(paused) check(C.ht_clock_set_paused(self.handle, paused and 1 or 0)) end

---@param ticks integer
function Clock:hitStop(ticks) check(C.ht_clock_hit_stop(self.handle, ticks)) end

---Takes the jitter out of frame times.
---@param hertz number The display's. 0 is off.
function Clock:snapToDisplay(hertz) check(C.ht_clock_snap_to_display(self.handle, hertz)) end

---Gives each press and release to exactly one tick, however frames and ticks fall.
---@class ht.Latch: ht.Handle
local Latch = class "ht.Latch"

---@return ht.Latch
function ht.newLatch() return own(Latch, C.ht_latch_create()) end

---@param held ht.Buttons
---@param stickX? number From -1 to 1.
---@param stickY? number The same, and up.
function Latch:feed(held, stickX, stickY)
    check(C.ht_latch_feed(self.handle, mask_of(held), stickX or 0, stickY or 0))
end

---@return ht.Input
function Latch:take() return get("ht_input", C.ht_latch_take, self.handle) end

---Forgets taps that no tick has seen, as when a menu closes.
function Latch:dropTaps() check(C.ht_latch_drop_taps(self.handle)) end

---Turns lines such as "30 right jump" into one input for each tick.
---@param text string
---@param tickRate? integer 60 a second.
---@return ht.Input[]? inputs
---@return string? problem
function ht.parseScript(text, tickRate)
    local count, problem = attempt(C.ht_script_parse(text, #text, tickRate or 60, nil, 0))
    if not count then return nil, problem end
    local array, inputs = array_types.ht_input(count), {}
    check(C.ht_script_parse(text, #text, tickRate or 60, array, count))
    for i = 1, count do inputs[i] = read("ht_input", array[i - 1]) end
    return inputs
end

-- ---- A world of your own collision data ----

---The sum of its tiles, fixed shapes, moving shapes and callback. Tile 0, 0 is at the bottom left.
---@class ht.World: ht.Handle
---@field package gatherer? table
local World = class "ht.World"

---Returns the shapes that touch `area`, or did during this tick, always in the same order.
---@alias ht.Gather fun(area: ht.Box, data: any): ht.Shape[]?

local gather = callback("ht_gather_fn", function(record, data, area)
    local own_data = record.data and data ~= nil and ffi.cast(record.data.const_pointer, data) or nil
    for _, shape in ipairs(record.gather(read("ht_box", area), own_data) or {}) do
        check(C.ht_offer_shape(new("ht_shape", shape)))
    end
end)

local function set_gatherer(world, record)
    check(C.ht_world_set_gather(world.handle, record and gather, record and record.user))
    world.gatherer = record
end

---@param rows? string|string[] As for `setRows`.
---@return ht.World
function ht.newWorld(rows)
    local world = own(World, C.ht_world_create())
    if rows then world:setRows(rows) end
    return world
end

---@param rows string|string[] Lines of `# / \ = H ^ G .`, the top row first.
function World:setRows(rows)
    check(C.ht_world_set_rows(self.handle, type(rows) == "table" and table.concat(rows, "\n") or rows))
end

---@param width integer
---@param height integer
---@param tiles? ht.Tile[] The bottom row first. With none, all are empty.
function World:setTiles(width, height, tiles)
    if tiles and #tiles ~= width * height then
        fail("%d tiles do not fill %d by %d", #tiles, width, height)
    end
    local array = tiles and array_types.uint8_t(#tiles)
    for i, tile in ipairs(tiles or {}) do array[i - 1] = value_of("ht_tile", tile) end
    check(C.ht_world_set_tiles(self.handle, width, height, array))
end

---@param x number
---@param y number
---@param tile ht.Tile
function World:setTile(x, y, tile)
    check(C.ht_world_set_tile(self.handle, math.floor(x), math.floor(y), value_of("ht_tile", tile)))
end

---@param x number
---@param y number
---@return ht.Tile
function World:tile(x, y)
    return read("ht_tile", check(C.ht_world_tile(self.handle, math.floor(x), math.floor(y))))
end

---Replaces the fixed shapes, of which there may be very many.
---@param shapes ht.Shape[]
function World:setShapes(shapes)
    check(C.ht_world_set_shapes(self.handle, new_array("ht_shape", shapes)))
end

---Replaces the few that move. Call it in each tick, before the characters step.
---@param shapes ht.Shape[]
function World:setMovingShapes(shapes)
    check(C.ht_world_set_moving_shapes(self.handle, new_array("ht_shape", shapes)))
end

---For shapes that stay in your own data.
---@param find? ht.Gather
function World:setGather(find) set_gatherer(self, find and register { gather = find }) end

---The first surface that the box meets. One of no size is a ray.
---@param box ht.Box
---@param x number Tiles by which it moves.
---@param y number
---@return ht.Hit?
function World:cast(box, x, y)
    local hit = new("ht_hit", {})
    local met = yes(C.ht_world_cast(self.handle, new("ht_box", box), x, y, hit))
    return met and read("ht_hit", hit) or nil
end

-- ---- Characters ----

---@class ht.Character: ht.Handle
local Character = class "ht.Character"

---The object of that class which this one was made from, however indirectly.
local function ancestor(methods, object)
    while getmetatable(object) ~= methods do object = object.parent end
    return object
end

---@param tuning ht.Tuning
---@param x number Tiles: its feet.
---@param y number
---@return ht.Character
function ht.newCharacter(tuning, x, y)
    return own(Character, C.ht_character_create(handle_of(Tuning, tuning), x, y), tuning)
end

---The name that the tool and replays give an event.
---@param event ht.EventType
---@return string
function ht.eventName(event)
    return ffi.string(check(C.ht_event_name(value_of("ht_event_type", event))))
end

---Takes one tick.
---@param world ht.World
---@param input ht.Input
---@return ht.Event[]
function Character:step(world, input)
    local count = C.ht_character_step(self.handle, handle_of(World, world), new("ht_input", input))
    return list_of("ht_event", check(count), function(...)
        return C.ht_character_event(self.handle, ...)
    end)
end

---@param alpha? number How far through the last tick: the clock's for drawing, or else 1.
---@param into? ht.Pose An earlier result, to reuse.
---@return ht.Pose
function Character:pose(alpha, into)
    local pose = new("ht_pose", {})
    check(C.ht_character_pose(self.handle, alpha or 1, pose))
    return read("ht_pose", pose, into)
end

---@param move string As in a tuning: "dash", "air_jump", your own.
---@return boolean
function Character:isDoing(move) return yes(C.ht_character_doing(self.handle, move)) end

---A locked move finishes, but does not start.
---@param move string
---@param locked boolean
function Character:setLocked(move, locked)
    check(C.ht_character_lock(self.handle, move, locked and 1 or 0))
end

---@param world ht.World
---@param kind ht.ShapeKind
---@return integer? id Of the sensor of that kind that it is in.
function Character:senses(world, kind)
    local id, sensor = array_types.uint32_t(1), value_of("ht_shape_kind", kind)
    local inside = yes(C.ht_character_senses(self.handle, handle_of(World, world), sensor, id))
    return inside and id[0] or nil
end

---@param x number Tiles.
---@param y number
function Character:teleport(x, y) check(C.ht_character_teleport(self.handle, x, y)) end

---@param x number Tiles.
---@param y number
function Character:respawn(x, y) check(C.ht_character_respawn(self.handle, x, y)) end

---@param x number Tiles/s.
---@param y number
function Character:launch(x, y) check(C.ht_character_launch(self.handle, x, y)) end

---Sends it up, and gives back its air jumps, dashes and stamina.
---@param height number Tiles.
function Character:spring(height) check(C.ht_character_spring(self.handle, height)) end

---Knocks it away from a point.
---@param x number Tiles.
---@param y number
---@return boolean hurt False while it is invulnerable.
function Character:takeHit(x, y) return yes(C.ht_character_take_hit(self.handle, x, y)) end

---@param target integer
---@param box ht.Box
---@return boolean hit True once per strike for each target.
function Character:hitTarget(target, box)
    return yes(C.ht_character_hit_target(self.handle, target, new("ht_box", box)))
end

---A snapshot, or its restoring.
---@param other ht.Character Made from the same tuning.
function Character:copyFrom(other)
    check(C.ht_character_copy(self.handle, handle_of(Character, other)))
end

---@return string # 16 hex digits.
function Character:hash() return hash_from(C.ht_character_hash, self.handle) end

---@param move integer What `addMove` returned.
---@return any data A copy of its fields.
function Character:moveData(move)
    local record = ancestor(Tuning, self).moves[move] or fail("there is no move %s", tostring(move))
    local data = record.data.struct()
    check(C.ht_character_move_data(self.handle, move - 1, data, record.data.size))
    return data
end

-- ---- Levels ----

---A text level, a Tiled map or world, or an LDtk project, with all of its rooms.
---@class ht.Level: ht.Handle
---@field package in_love boolean
local Level = class "ht.Level"

---@class ht.LevelOptions
---@field art? boolean # Whether to keep what `look` needs.
---@field room? string # One level of an LDtk project, to play alone.
---@field mapping? string # The path of a mapping file, if it is not the one beside the level.
---@field read? fun(path: string): string? # Gives a file's bytes, in place of love.filesystem.

local offer_file = callback("ht_read_fn", function(record, path)
    local bytes = record.read(ffi.string(path))
    if bytes then check(C.ht_offer_file(bytes, #bytes)) end
end)

local function open_level(path, options, open)
    local reader = options and options.read or is_loves(path) and read_file
    local record = register { read = reader }
    local values = with(options, { read = reader and offer_file or false, user = record.user })
    local handle, problem = attempt(open(new("ht_level_options", values)))
    if not handle then return nil, problem end
    local level = own(Level, handle)
    level.in_love = reader == read_file
    return level
end

---@param path string
---@param options? ht.LevelOptions
---@return ht.Level? level
---@return string? problem
function ht.loadLevel(path, options)
    return open_level(path, options, function(struct) return C.ht_level_load(path, struct) end)
end

---@param bytes string
---@param path? string From which its other files are found.
---@param options? ht.LevelOptions
---@return ht.Level? level
---@return string? problem
function ht.parseLevel(bytes, path, options)
    path = path or "level"
    return open_level(path, options, function(struct)
        return C.ht_level_parse(path, bytes, #bytes, struct)
    end)
end

---@return string[] # What had to be guessed or skipped.
function Level:warnings() return warnings(self) end

---@return ht.Room[]
function Level:rooms()
    return list_of("ht_room", C.ht_level_room_count(self.handle), function(...)
        return C.ht_level_room(self.handle, ...)
    end)
end

---@param room integer
---@return ht.Object[]
function Level:objects(room)
    local struct = new("ht_room", {})
    check(C.ht_level_room(self.handle, room - 1, struct))
    return list_of("ht_object", struct.object_count, function(...)
        return C.ht_level_object(self.handle, room - 1, ...)
    end)
end

---@param name string
---@param room integer
---@param object? integer Its index in `objects`. With none, the property is the room's.
---@return string?
function Level:property(name, room, object)
    local value = array_types["const char*"](1)
    local found = yes(C.ht_level_property(self.handle, room - 1, (object or 0) - 1, name, value))
    return found and ffi.string(value[0]) or nil
end

---The art in view, from back to front. The level must be loaded with `art`.
---@param view ht.Box
---@param into? ht.Quad[] An earlier result, to reuse.
---@return ht.Quad[]
function Level:look(view, into)
    local quads = list_of("ht_quad", C.ht_level_look(self.handle, new("ht_box", view)), function(...)
        return C.ht_level_quad(self.handle, ...)
    end, into)
    for _, quad in ipairs(self.in_love and quads or {}) do quad.image = tidy(quad.image) end
    return quads
end

-- ---- Games and their states ----

---A game is constant, and all that changes is in a state.
---@class ht.Game: ht.Handle
---@field package data table
local Game = class "ht.Game"

---@class ht.State: ht.Handle
local State = class "ht.State"

---Your data and rules, on the stock game in `level` or on bare characters in `world`. In the
---callbacks `data` is an FFI struct of the fields, whose arrays count from 0. Do not keep it.
---@class ht.GameDef
---@field name string # Marks its saves and replays.
---@field version? integer # A save from a higher one is refused.
---@field level? ht.Level
---@field world? ht.World # The game keeps a copy.
---@field gather? ht.Gather # In place of the world's, for shapes that depend on the data.
---@field spawn? ht.Vec2 # Tiles. This and the next two are for a `world`.
---@field goal? ht.Vec2 # Tiles. It guides a check.
---@field bounds? ht.Box # Tiles in which play takes place.
---@field fields? ht.Field[]
---@field data? table # Their values at the start, by name. The rest are 0.
---@field step? fun(state: ht.State, data: any, inputs: ht.Input[]) # Calls `stepBase` once.
---@field won? fun(state: ht.State, data: any): boolean
---@field lost? fun(state: ht.State, data: any): boolean

local rules = {
    step = callback("ht_step_fn", function(record, state, data, inputs, count)
        local list = {}
        for i = 1, count do list[i] = read("ht_input", inputs[i - 1]) end
        record.step(borrow(State, state, record.game), ffi.cast(record.data.pointer, data), list)
    end),
}
for _, question in ipairs { "won", "lost" } do
    rules[question] = callback("ht_ask_fn", function(record, state, data)
        return record[question](borrow(State, state, record.game),
            ffi.cast(record.data.const_pointer, data))
    end)
end

---The stock game, with the level's doors, crates, enemies and rooms.
---@param level ht.Level
---@param tuning ht.Tuning
---@param players? integer From 1 to 4.
---@return ht.Game
function ht.newGame(level, tuning, players)
    local handle = C.ht_game_create(handle_of(Level, level), handle_of(Tuning, tuning), players or 1)
    local game = own(Game, handle, tuning)
    game.data = describe()
    return game
end

---@param definition ht.GameDef
---@param tuning ht.Tuning
---@param players? integer From 1 to 4.
---@return ht.Game
function ht.defineGame(definition, tuning, players)
    local data, fields, field_count = describe(definition.fields)
    local world, tuning_handle = definition.world, handle_of(Tuning, tuning)
    -- Its rules may be called before C has returned its handle.
    local game = setmetatable({ parent = tuning, data = data }, Game) --[[@as any]]
    local record = register { data = data, game = game, gather = definition.gather }
    local changes = {
        level = definition.level and handle_of(Level, definition.level),
        world = world and handle_of(World, world), gather = false, user = record.user,
        data = new_data(data, definition.data or {}), dataSize = data.size, fields = fields,
        fieldCount = field_count,
    }
    for rule, call in pairs(rules) do
        record[rule] = definition[rule]
        changes[rule] = record[rule] and call
    end
    local struct = new("ht_game_def", with(definition, changes))
    game.record, game.gatherer = record, world and world.gatherer
    if record.gather then set_gatherer(world or fail("gather needs a world"), record) end
    local handle = C.ht_game_define(struct, tuning_handle, players or 1)
    if record.gather then set_gatherer(world, game.gatherer) end
    game.handle = ffi.gc(check(handle), C.ht_destroy)
    return game
end

---@return ht.State # At the game's start.
function Game:newState() return own(State, C.ht_state_create(self.handle), self) end

local function events_of(state, count)
    return list_of("ht_event", count, function(...) return C.ht_state_event(state.handle, ...) end)
end

---Takes one tick.
---@param inputs ht.Input|ht.Input[] One for each player.
---@return ht.Event[]
function State:step(inputs)
    return events_of(self, check(C.ht_state_step(self.handle, new_inputs(inputs))))
end

---Only inside a game's `step`: the tick of the stock game, or of the characters in the world.
---@param inputs ht.Input|ht.Input[]
---@return ht.Event[]
function State:stepBase(inputs)
    return events_of(self, check(C.ht_state_step_base(self.handle, new_inputs(inputs))))
end

---Only inside a game's `step`: adds an event to this tick.
---@param event {type: ht.EventType, player?: integer, id?: integer, position?: ht.Vec2, strength?: number}
function State:emit(event) check(C.ht_state_emit(self.handle, new("ht_event", event))) end

---@return ht.StateInfo
function State:status() return get("ht_state_info", C.ht_state_status, self.handle) end

---@return ht.Event[] # Of the last tick.
function State:events() return events_of(self, self:status().eventCount) end

---@param player? integer The first, if left out.
---@return ht.Character # For any call but `step`. It belongs to the state.
function State:character(player)
    return borrow(Character, C.ht_state_character(self.handle, (player or 1) - 1), self)
end

---Kills a player of the stock game, as a hazard does.
---@param player? integer The first, if left out.
---@return boolean wasAlive
function State:kill(player) return yes(C.ht_state_kill(self.handle, (player or 1) - 1)) end

---@param name string One of the flags that open doors.
---@return boolean
function State:flag(name) return yes(C.ht_state_flag(self.handle, name)) end

---@param name string
---@param on boolean
function State:setFlag(name, on) check(C.ht_state_set_flag(self.handle, name, on and 1 or 0)) end

---@return any data A copy of your game's fields.
function State:getData()
    local data_type = ancestor(Game, self).data
    local data = data_type.struct()
    check(C.ht_state_data(self.handle, data, data_type.size))
    return data
end

---@param data any What `getData` gave, or a table in which the fields left out are 0.
function State:setData(data)
    local data_type = ancestor(Game, self).data
    check(C.ht_state_set_data(self.handle, new_data(data_type, data), data_type.size))
end

---The stock game's tiles and things in view, from back to front.
---@param view ht.Box
---@param alpha? number How far through the last tick.
---@param into? ht.Thing[] An earlier result, to reuse.
---@return ht.Thing[]
function State:look(view, alpha, into)
    local count = C.ht_state_look(self.handle, new("ht_box", view), alpha or 1)
    return list_of("ht_thing", check(count), function(...)
        return C.ht_state_thing(self.handle, ...)
    end, into)
end

---A snapshot, or its restoring.
---@param other ht.State Of the same game.
function State:copyFrom(other) check(C.ht_state_copy(self.handle, handle_of(State, other))) end

---@return string # 16 hex digits, the same on every platform and from every language.
function State:hash() return hash_from(C.ht_state_hash, self.handle) end

---@return string # A saved game.
function State:format()
    return string_from(function(...) return C.ht_state_format(self.handle, ...) end)
end

---@param text string A saved game. One that is refused changes nothing.
---@return boolean? done
---@return string? problem
function State:parse(text) return succeeds(C.ht_state_parse(self.handle, text, #text)) end

---@param path string
---@return boolean? done
---@return string? problem
function State:save(path) return succeeds(C.ht_state_save(self.handle, path_to_save(path))) end

---@param path string
---@return boolean? done
---@return string? problem
function State:load(path)
    if is_loves(path) then return parse_file(path, self.parse, self) end
    return succeeds(C.ht_state_load(self.handle, path))
end

-- ---- The camera and the juice ----

---One sprite's squash, stretch and flash.
---@class ht.Juice: ht.Handle
local Juice = class "ht.Juice"

---@param tuning ht.Tuning
---@return ht.Juice
function ht.newJuice(tuning) return own(Juice, C.ht_juice_create(handle_of(Tuning, tuning))) end

---@param speed number Tiles/s: the strength of a "land" event.
function Juice:land(speed) check(C.ht_juice_land(self.handle, speed)) end

function Juice:flash() check(C.ht_juice_flash(self.handle)) end

---Call it once a frame, after the ticks.
---@param clock ht.Clock
---@param verticalSpeed number Tiles/s.
---@return ht.Sprite
function Juice:advance(clock, verticalSpeed)
    local sprite = new("ht_sprite", {})
    check(C.ht_juice_advance(self.handle, handle_of(Clock, clock), verticalSpeed, sprite))
    return read("ht_sprite", sprite)
end

---@class ht.Camera: ht.Handle
local Camera = class "ht.Camera"

---@param tuning ht.Tuning
---@param width number Tiles in view.
---@param height number
---@return ht.Camera
function ht.newCamera(tuning, width, height)
    return own(Camera, C.ht_camera_create(handle_of(Tuning, tuning), width, height))
end

---@param width number Tiles in view.
---@param height number
function Camera:setSize(width, height) check(C.ht_camera_set_size(self.handle, width, height)) end

---@param bounds? ht.Box With none, the view stays in a stock game's room, or else is free.
function Camera:setBounds(bounds)
    check(C.ht_camera_set_bounds(self.handle, bounds and new("ht_box", bounds)))
end

---Call this or `followPoint` once a frame, after the ticks.
---@param clock ht.Clock
---@param character ht.Character
function Camera:follow(clock, character)
    check(C.ht_camera_follow(self.handle, handle_of(Clock, clock), handle_of(Character, character)))
end

---@param clock ht.Clock
---@param x number Tiles.
---@param y number
function Camera:followPoint(clock, x, y)
    check(C.ht_camera_follow_point(self.handle, handle_of(Clock, clock), x, y))
end

---The next follow goes straight to its target: for a respawn or a portal.
function Camera:cut() check(C.ht_camera_cut(self.handle)) end

---@param trauma number From 0 to 1.
function Camera:shake(trauma) check(C.ht_camera_shake(self.handle, trauma)) end

---@class ht.Impact
---@field name "light_hit"|"heavy_hit"|"hard_landing"
---@field juice? ht.Juice # Of the sprite that is hit.
---@field direction? ht.Vec2 # Of the kick.
---@field strength? number # Scales every part, up to 10.

---One hit: a hit stop, shake, a kick, a flash and a squash together.
---@param clock ht.Clock
---@param impact ht.Impact
---@return ht.Rumble # For `Joystick:setVibration`.
function Camera:impact(clock, impact)
    local values = with(impact, { juice = impact.juice and handle_of(Juice, impact.juice) })
    local rumble = new("ht_rumble", {})
    check(C.ht_camera_impact(self.handle, handle_of(Clock, clock), new("ht_impact", values), rumble))
    return read("ht_rumble", rumble)
end

---@return ht.View
function Camera:view() return get("ht_view", C.ht_camera_view, self.handle) end

---@param curve string Such as "back_out".
---@param progress number From 0 to 1.
---@return number
function ht.ease(curve, progress)
    local value = array_types.double(1)
    check(C.ht_ease(curve, progress, value))
    return value[0]
end

---Changes the spring's `value` and `velocity`.
---@param spring ht.Spring
---@param target number
---@param seconds number
function ht.advanceSpring(spring, target, seconds)
    local struct = new("ht_spring", spring)
    check(C.ht_spring_advance(struct, target, seconds))
    read("ht_spring", struct, spring)
end

-- ---- Replays ----

---@class ht.Recorder: ht.Handle
local Recorder = class "ht.Recorder"

---Records from the state as it is now.
---@return ht.Recorder
function State:newRecorder() return own(Recorder, C.ht_recorder_create(self.handle), self) end

---In place of the state's `step`.
---@param inputs ht.Input|ht.Input[] One for each player.
---@return ht.Event[]
function Recorder:step(inputs)
    return events_of(self.parent, check(C.ht_recorder_step(self.handle, new_inputs(inputs))))
end

---@param path string
---@return boolean? done
---@return string? problem
function Recorder:save(path) return succeeds(C.ht_recorder_save(self.handle, path_to_save(path))) end

---@return string # A replay.
function Recorder:encode()
    return string_from(function(...) return C.ht_recorder_encode(self.handle, ...) end)
end

---@class ht.Playback: ht.Handle
local Playback = class "ht.Playback"

local function new_playback(game, result)
    local handle, problem = attempt(result)
    return handle and own(Playback, handle, game), problem
end

---@param bytes string A replay of this game.
---@return ht.Playback? playback
---@return string? problem
function Game:decodeReplay(bytes)
    return new_playback(self, C.ht_playback_decode(self.handle, bytes, #bytes))
end

---@param path string
---@return ht.Playback? playback
---@return string? problem
function Game:loadReplay(path)
    if is_loves(path) then return parse_file(path, self.decodeReplay, self) end
    return new_playback(self, C.ht_playback_load(self.handle, path))
end

---@return boolean stepped False at the end.
function Playback:step() return yes(C.ht_playback_step(self.handle)) end

---@return ht.PlaybackInfo
function Playback:status() return get("ht_playback_info", C.ht_playback_status, self.handle) end

---@return ht.State # Read-only.
function Playback:state() return borrow(State, C.ht_playback_state(self.handle), self) end

---@return string[]
function Playback:warnings() return warnings(self) end

-- ---- Rollback ----

---One peer of a game over a network.
---@class ht.Rollback: ht.Handle
local Rollback = class "ht.Rollback"

---Starts from a copy of the state, and keeps the tuning as it is now.
---@param options? ht.RollbackOptions
---@return ht.Rollback
function State:newRollback(options)
    local struct = new("ht_rollback_options", options or {})
    return own(Rollback, C.ht_rollback_create(self.handle, struct), self)
end

---@param input? ht.Input With none, it only applies what has been received.
---@return boolean stepped False while it is stalled.
function Rollback:advance(input)
    return yes(C.ht_rollback_advance(self.handle, input and new("ht_input", input)))
end

---What to send that player now. Send one in every tick, and while stalled too.
---@param player integer
---@return string
function Rollback:packet(player)
    local bytes = array_types.char(ht.maxPacketBytes)
    local length = check(C.ht_rollback_packet(self.handle, player - 1, bytes, ht.maxPacketBytes))
    return ffi.string(bytes, length)
end

---@param packet string
---@return boolean accepted Whether a peer could have sent it.
function Rollback:receive(packet) return yes(C.ht_rollback_receive(self.handle, packet, #packet)) end

---@return ht.RollbackInfo
function Rollback:status() return get("ht_rollback_info", C.ht_rollback_status, self.handle) end

---@param list ht.RollbackList
---@return ht.Event[] # Of the last advance.
function Rollback:events(list)
    local which = value_of("ht_rollback_list", list)
    return list_of("ht_event", self:status()[list .. "Count"], function(...)
        return C.ht_rollback_event(self.handle, which, ...)
    end)
end

---@return ht.State # The predicted one, to draw. It is read-only.
function Rollback:state() return borrow(State, C.ht_rollback_state(self.handle), self) end

-- ---- Level checks ----

---@class ht.Check: ht.Handle
local Check = class "ht.Check"

---Searches the game as it is tuned now, by playing it.
---@param options? ht.CheckOptions
---@return ht.Check
function Game:newCheck(options)
    return own(Check, C.ht_check_create(self.handle, new("ht_check_options", options or {})), self)
end

---@param ticks? integer About how many to play. With none, all that it takes.
---@return boolean finished
function Check:advance(ticks) return yes(C.ht_check_advance(self.handle, ticks or 0)) end

---@return ht.CheckInfo
function Check:status() return get("ht_check_info", C.ht_check_status, self.handle) end

---@param which? ht.Witness|integer "route" if left out, or a soft lock's number from 1.
---@return string # A script from the start, for `parseScript`.
function Check:witness(which)
    if type(which) == "number" and which < 1 then fail("soft locks count from 1") end
    local index = type(which) == "number" and which - 1 or value_of("ht_witness", which or "route")
    return string_from(function(...) return C.ht_check_witness(self.handle, index, ...) end)
end

return ht
