// Tunings, the loop, a host's world and moves, and the juice. Expected values are the defaults: a
// jump of 3 tiles and a run of 8 tiles/s.
#include <array>
#include <cmath>
#include <fstream>

#include <hangtime/config/param_file.hpp>
#include <hangtime/config/tuning_session.hpp>
#include <hangtime/hangtime.hpp>

#include "c/support.hpp"
#include "support/allocations.hpp"

namespace hangtime::test {
namespace {

double value_of(ht_tuning* tuning, const char* key) {
    double value = NAN;
    EXPECT_OK(ht_tuning_get(tuning, key, &value));
    return value;
}

/// Polls for a second of frames, and returns the first result that is not 0.
std::int32_t polled(ht_tuning* tuning) {
    for (int frame = 0; frame < 60; ++frame) {
        if (const std::int32_t result = ht_tuning_poll(tuning, 1.0 / 60)) return result;
    }
    return 0;
}

/// Hold jump while falling to glide. It counts its ticks, and emits an event on the first.
std::int32_t add_glide(ht_tuning* tuning, const char* name = "glide") {
    const auto param = sized<ht_param>({.key = "fall_speed", .value = 2, .min = 0.1, .max = 50});
    const auto field = sized<ht_field>({.type = HT_FIELD_INT32, .name = "ticks"});
    const auto steer = [](void* /*user*/, ht_tick* tick) {
        auto& ticks = *static_cast<std::int32_t*>(tick->data);
        const bool open = (tick->input.held & HT_BUTTON_JUMP) != 0 && tick->velocity.y < 0;
        ticks = open ? ticks + 1 : 0;
        if (open) tick->max_fall_speed = tick->params[0];
        return ticks == 1 ? ht_tick_emit(tick, HT_EVENT_CUSTOM1, 0, 9) : 0;
    };
    const auto move = sized<ht_move_def>({.name = name,
                                          .params = &param,
                                          .param_count = 1,
                                          .fields = &field,
                                          .field_count = 1,
                                          .data_size = 4,
                                          .steer = steer});
    return ht_tuning_add_move(tuning, &move);
}

TEST(CTuning, CharactersAndGamesFollowAChangeAndIgnoreARefusedOne) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_character* hero = ht_character_create(tuning, 2, 1);
    ht_state* state = ht_state_create(ht_game_create(level_of(".P.\n###\n"), tuning, 1));
    ASSERT_OK(ht_tuning_set(tuning, "jump.height", 5));
    EXPECT_TRUE(refused(ht_tuning_set(tuning, "jump.hieght", 1), HT_BAD_DATA, "jump.height"));
    const std::string half_bad = "[jump]\nheight = 2\ntime_to_apex = -1\n";
    EXPECT_TRUE(
        refused(ht_tuning_parse(tuning, half_bad.data(), length_of(half_bad)), HT_BAD_DATA, "3"));
    EXPECT_NEAR(play(hero, floor_world(), "40 jump"), 1 + 5, 0.01);
    EXPECT_NEAR(play(state, "40 jump"), 1 + 5, 0.01);
}

TEST(CTuning, ItListsTheKeysOfCppAndWarnsOfOthers) {
    ht_tuning* tuning = ht_tuning_create("precise", 60);
    Tuning precise;
    apply_preset(precise, "precise").value();
    const ParamTable table = params_of(precise);
    ASSERT_EQ(ht_tuning_param_count(tuning), length_of(table.params()));
    std::int32_t index = 0;
    for (const Param& wanted : table.params()) {
        auto param = sized<ht_param>();
        ASSERT_OK(ht_tuning_param(tuning, index++, &param));
        EXPECT_EQ(param.key, wanted.key);
        EXPECT_EQ(param.value, wanted.get());
    }
    ASSERT_OK(ht_tuning_parse(tuning, "wings = 2", 9));
    EXPECT_THAT(filled([&](char* text, int room) { return ht_warnings(tuning, text, room); }),
                HasSubstr("wings"));
}

TEST(CTuning, ItWatchesTheFileThatThePanelSaves) {
    const ScratchFile file;
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ASSERT_OK(ht_tuning_watch(tuning, file.path.c_str()));
    ASSERT_OK(ht_tuning_set(tuning, "run.max_speed", 11));
    EXPECT_EQ(polled(tuning), 0);

    Tuning panels;
    TuningSession session{params_of(panels)};
    session.open(file.path).value();
    session.set("jump.height", 4.5).value();
    session.save().value();
    EXPECT_EQ(polled(tuning), 1);
    EXPECT_EQ(value_of(tuning, "jump.height"), 4.5);
    EXPECT_EQ(value_of(tuning, "run.max_speed"), 11);

    std::ofstream{file.path} << "[jump\n";
    EXPECT_TRUE(refused(polled(tuning), HT_BAD_DATA, ":1:"));
    EXPECT_EQ(polled(tuning), 0);
    EXPECT_EQ(value_of(tuning, "jump.height"), 4.5);

    std::ofstream{file.path} << "# nothing\n";
    EXPECT_EQ(polled(tuning), 1);
    EXPECT_EQ(value_of(tuning, "jump.height"), 3);
}

TEST(CLoop, ATapBetweenTicksReachesOneOfThem) {
    ht_clock* clock = ht_clock_create(50);
    ht_latch* latch = ht_latch_create();
    ht_latch_feed(latch, HT_BUTTON_JUMP, 0, 0);
    ht_latch_feed(latch, 0, -0.5, 0);
    ht_clock_add(clock, 0.05);
    std::vector<int> presses;
    for (ht_input input{}; ht_clock_next_tick(clock) > 0; presses.push_back(input.pressed)) {
        ASSERT_OK(ht_latch_take(latch, &input));
        EXPECT_EQ(input.x, -32);
    }
    EXPECT_THAT(presses, testing::ElementsAre(HT_BUTTON_JUMP, 0));
    auto time = sized<ht_time>();
    ASSERT_OK(ht_clock_time(clock, &time));
    EXPECT_NEAR(time.alpha, 0.5, 1e-9);
}

TEST(CCharacter, ItHasTheHashAndEventsOfOneInCppOnEveryTick) {
    const Rules rules = Rules::from({}, 60).value();
    const TileMap map =
        TileMap::from_rows({"#.....==...#", "#.../#.....#", "############"}).value();
    ht_world* world = ht_world_create();
    ASSERT_OK(ht_world_set_rows(world, "#.....==...#\r\n#.../#.....#\r\n############"));
    Character wanted{{2, 1}};
    ht_character* hero = ht_character_create(ht_tuning_create(nullptr, 60), 2, 1);
    for (const ht_input& input : script("30 right\n20 right jump\n40 left\n9 jump\n50")) {
        const Events events =
            step(wanted, rules,
                 {Buttons::from_bits(input.held), Buttons::from_bits(input.pressed),
                  Buttons::from_bits(input.released), input.x},
                 map);
        ASSERT_EQ(ht_character_step(hero, world, &input), length_of(events));
        std::uint64_t hash = 0;
        ht_character_hash(hero, &hash);
        ASSERT_EQ(hash, state_hash(wanted));
        auto event = sized<ht_event>();
        if (events.empty()) continue;
        ASSERT_OK(ht_character_event(hero, 0, &event));
        EXPECT_EQ(ht_event_name(event.type), event_name(events[0].type));
        EXPECT_EQ(event.strength, events[0].strength);
    }
}

TEST(CCharacter, AMoveIsLockedAndSeenByName) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_tuning_set(tuning, "dash.enabled", 1);
    ht_world* world = floor_world();
    ht_character* hero = ht_character_create(tuning, 2, 1);
    ht_character* snapshot = ht_character_create(tuning, 0, 0);
    ASSERT_OK(ht_character_copy(snapshot, hero));
    ASSERT_OK(ht_character_lock(hero, "dash", 1));
    for (ht_character* each : {hero, snapshot}) play(each, world, "5 dash");
    EXPECT_EQ(ht_character_doing(hero, "dash"), 0);
    EXPECT_EQ(ht_character_doing(snapshot, "dash"), 1);
    EXPECT_TRUE(refused(ht_character_doing(hero, "fly"), HT_BAD_DATA, "air_jump"));
}

TEST(CWorld, AMovingBoxCarriesItsRiderIntoASensor) {
    ht_world* world = ht_world_create();
    const auto sensor =
        sized<ht_shape>({.kind = HT_SHAPE_SENSOR, .id = 5, .a = {3, 0}, .b = {4, 3}});
    ASSERT_OK(ht_world_set_shapes(world, &sensor, 1));
    ht_character* hero = ht_character_create(ht_tuning_create(nullptr, 60), 0, 1);
    std::uint32_t id = 0;
    EXPECT_EQ(ht_character_senses(hero, world, HT_SHAPE_SENSOR, &id), 0);
    for (int tick = 1; tick <= 60; ++tick) {
        const double x = 3.0 * tick / 60;
        const auto lift =
            sized<ht_shape>({.id = 7, .a = {x - 1, 0}, .b = {x + 1, 1}, .velocity = {3, 0}});
        ASSERT_OK(ht_world_set_moving_shapes(world, &lift, 1));
        play(hero, world, "1");
    }
    EXPECT_NEAR(pose_of(hero).position.x, 3, 1e-6);
    EXPECT_EQ(pose_of(hero).ground_id, 7);
    EXPECT_EQ(ht_character_senses(hero, world, HT_SHAPE_SENSOR, &id), 1);
    EXPECT_EQ(id, 5);
}

TEST(CWorld, ACallbacksSlopeIsWalkedUp) {
    ht_world* world = floor_world();
    const auto gather = [](void* /*user*/, const void* /*data*/, const ht_box* /*area*/) {
        const auto slope = sized<ht_shape>({.kind = HT_SHAPE_LINE, .a = {3, 1}, .b = {23, 11}});
        return ht_offer_shape(&slope);
    };
    ASSERT_OK(ht_world_set_gather(world, gather, nullptr));
    ht_character* hero = ht_character_create(ht_tuning_create(nullptr, 60), 2, 1);
    play(hero, world, "60 right");
    const ht_pose pose = pose_of(hero);
    EXPECT_GT(pose.position.x, 9);
    EXPECT_NEAR(pose.position.y, 1 + (pose.bounds.max.x - 3) / 2, 1e-3);
}

TEST(CMove, AGlideHasItsKeysStateAndEvent) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ASSERT_EQ(add_glide(tuning, "unused"), 0) << ht_error();
    ASSERT_EQ(add_glide(tuning), 1) << ht_error();
    EXPECT_TRUE(refused(add_glide(tuning), HT_BAD_DATA, "glide"));
    ASSERT_OK(ht_tuning_set(tuning, "unused.enabled", 0));
    ASSERT_OK(ht_tuning_set(tuning, "glide.fall_speed", 1.5));
    ht_world* world = ht_world_create();
    ht_character* hero = ht_character_create(tuning, 0, 0);
    EXPECT_TRUE(refused(add_glide(tuning, "late"), HT_NOT_ALLOWED, "add moves before"));

    play(hero, world, "2 jump");
    auto event = sized<ht_event>();
    ASSERT_OK(ht_character_event(hero, 0, &event));
    EXPECT_EQ(event.move, 1);
    EXPECT_EQ(event.id, 9);
    play(hero, world, "28 jump");
    EXPECT_DOUBLE_EQ(pose_of(hero).velocity.y, -1.5);
    std::int32_t ticks = 0;
    EXPECT_EQ(ht_character_move_data(hero, 1, &ticks, sizeof ticks), 4);
    EXPECT_EQ(ticks, 29);
}

TEST(CMove, ALeapTakesItsPressAndRisesAsAsked) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    const auto choose = [](void* user, ht_tick* tick) {
        *static_cast<ht_tick**>(user) = tick;
        double speed = 0;
        if (ht_tick_take_press(tick, HT_BUTTON_CUSTOM2) <= 0) return 0;
        ht_tick_speed_to_rise(tick, 6, &speed);
        return ht_tick_launch(tick, 0, speed);
    };
    ht_tick* kept = nullptr;
    const auto leap = sized<ht_move_def>({.name = "leap", .user = &kept, .choose = choose});
    ASSERT_OK(ht_tuning_add_move(tuning, &leap));
    EXPECT_NEAR(play(ht_character_create(tuning, 2, 1), floor_world(), "50 custom2"), 1 + 6, 0.01);
    EXPECT_TRUE(refused(ht_tick_end(kept), HT_NOT_ALLOWED, "inside an ht_move_fn"));
}

TEST(CMove, ANaNThatItSteersWithNeverReachesTheBody) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    const auto steer = [](void* /*user*/, ht_tick* tick) { return tick->direction = NAN, 0; };
    const auto move = sized<ht_move_def>({.name = "broken", .steer = steer});
    ASSERT_OK(ht_tuning_add_move(tuning, &move));
    ht_character* hero = ht_character_create(tuning, 2, 1);
    const ht_input input{};
    EXPECT_TRUE(
        refused(ht_character_step(hero, floor_world(), &input), HT_BAD_ARGUMENT, "direction"));
    EXPECT_EQ(pose_of(hero).position.x, 2);
}

TEST(CJuice, AnImpactStopsTheClockShakesTheViewAndFlashes) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_clock* clock = ht_clock_create(60);
    ht_juice* juice = ht_juice_create(tuning);
    ht_camera* camera = ht_camera_create(tuning, 20, 10);
    const ht_box bounds{{0, 0}, {100, 100}};
    ASSERT_OK(ht_camera_set_bounds(camera, &bounds));
    auto view = sized<ht_view>();
    const auto frame = [&] {
        ht_clock_add(clock, 1.0 / 60);
        const int ticks = ht_clock_next_tick(clock);
        EXPECT_OK(ht_camera_follow_point(camera, clock, 1, 50));
        EXPECT_OK(ht_camera_view(camera, &view));
        return ticks;
    };
    EXPECT_EQ(frame(), 1);
    EXPECT_EQ(view.box.min.x, 0);
    EXPECT_EQ(view.center.y, 50);

    const auto impact =
        sized<ht_impact>({.name = "light_hit", .juice = juice, .direction = {0, 1}});
    ht_rumble rumble{};
    ASSERT_OK(ht_camera_impact(camera, clock, &impact, &rumble));
    EXPECT_EQ(rumble.high, Impacts{}.light_hit.rumble_high);
    EXPECT_EQ(frame(), 0);
    EXPECT_NE(view.center.y, 50);
    auto sprite = sized<ht_sprite>();
    ASSERT_OK(ht_juice_advance(juice, clock, 0, &sprite));
    EXPECT_EQ(sprite.flash, 1);
    EXPECT_DOUBLE_EQ(sprite.scale.y, 1 - Impacts{}.light_hit.squash);

    ASSERT_OK(ht_tuning_set_accessibility(tuning, 0, 1, 1, 1));
    frame();
    EXPECT_EQ(view.center.y, 50);
}

TEST(CJuice, EasingAndSpringsFollowTheirFormulas) {
    double eased = 0;
    ASSERT_OK(ht_ease("cubic_in", 0.5, &eased));
    EXPECT_DOUBLE_EQ(eased, 0.125);
    ht_spring spring{.value = 1, .frequency = 1};
    ASSERT_OK(ht_spring_advance(&spring, 0, 0.5));
    EXPECT_NEAR(spring.value, -1, 1e-9);
}

TEST(CTick, AFrameAllocatesNothing) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    add_glide(tuning);
    ht_world* world = floor_world();
    const auto lift = sized<ht_shape>({.id = 1, .a = {5, 0}, .b = {6, 2}, .velocity = {1, 0}});
    ht_world_set_moving_shapes(world, &lift, 1);
    ht_world_set_gather(
        world,
        [](void* user, const void* /*data*/, const ht_box* /*area*/) {
            return ht_offer_shape(static_cast<ht_shape*>(user));
        },
        const_cast<ht_shape*>(&lift));
    ht_character* hero = ht_character_create(tuning, 2, 1);
    ht_level* level = ht_level_load(HANGTIME_SOURCE_DIR "/assets/rooms/things.txt", nullptr);
    ht_state* stock = ht_state_create(ht_game_create(level, tuning, 1));
    const auto own_game =
        sized<ht_game_def>({.level = level,
                            .step = [](void* /*user*/, ht_state* state, void* /*data*/,
                                       const ht_input* inputs, int count) {
                                return ht_character_doing(ht_state_character(state, 0), "glide") +
                                       ht_state_step_base(state, inputs, count);
                            }});
    ht_state* own = ht_state_create(ht_game_define(&own_game, tuning, 1));
    ht_clock* clock = ht_clock_create(60);
    ht_camera* camera = ht_camera_create(tuning, 20, 12);
    const std::vector<ht_input> inputs = script("60 right\n70 right jump\n60 left\n99 right jump");
    auto pose = sized<ht_pose>();

    const std::size_t before = allocation_count();
    std::int32_t least = 0;
    for (const ht_input& input : inputs) {
        least =
            std::min({least, ht_world_set_moving_shapes(world, &lift, 1),
                      ht_character_step(hero, world, &input), ht_character_pose(hero, 0.5, &pose),
                      ht_camera_follow(camera, clock, hero), ht_state_step(stock, &input, 1),
                      ht_state_step(own, &input, 1)});
    }
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(least, 0) << ht_error();
    ht_latch_create();
    EXPECT_GT(allocation_count(), before);
}

}  // namespace
}  // namespace hangtime::test
