// Levels, the stock game and a host's own, and the tools that take either.
#include <array>
#include <cstddef>
#include <map>
#include <span>

#include <hangtime/config/file.hpp>

#include "c/support.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

const std::string assets = HANGTIME_SOURCE_DIR "/assets/";

std::vector<ht_thing> things_in(ht_state* state, const ht_box& view) {
    const std::int32_t count = ht_state_look(state, &view, 1);
    EXPECT_OK(count);
    std::vector<ht_thing> things;
    for (std::int32_t i = 0; i < count; ++i)
        EXPECT_OK(ht_state_thing(state, i, &things.emplace_back(sized<ht_thing>())));
    return things;
}

std::string witness_of(ht_check* check, std::int32_t which = HT_WITNESS_ROUTE) {
    return filled([&](char* text, int room) { return ht_check_witness(check, which, text, room); });
}

ht_check_info checked(ht_check* check) {
    std::int32_t finished = 0;
    while (finished == 0) finished = ht_check_advance(check, 1000);
    auto info = sized<ht_check_info>();
    EXPECT_OK(ht_check_status(check, &info));
    return info;
}

/// A corridor whose gate opens once the first player has been to its left end.
struct Vault {
    struct Data {
        std::uint8_t open;
        std::array<std::int32_t, 2> jumps;
    };

    static std::int32_t gather(void* /*user*/, const void* data, const ht_box* /*area*/) {
        const auto gate = sized<ht_shape>({.a = {6, 1}, .b = {7, 3}});
        return static_cast<const Data*>(data)->open != 0 ? 0 : ht_offer_shape(&gate);
    }

    static std::int32_t step(void* user, ht_state* state, void* bytes, const ht_input* inputs,
                             std::int32_t count) {
        auto& vault = *static_cast<Vault*>(user);
        auto& data = *static_cast<Data*>(bytes);
        vault.lent = state;
        auto event = sized<ht_event>();
        for (std::int32_t i = ht_state_step_base(state, inputs, count); i-- > 0;) {
            ht_state_event(state, i, &event);
            if (event.type == HT_EVENT_JUMP)
                data.jumps[static_cast<std::size_t>(event.player)] += vault.points;
        }
        if (data.open != 0 || !vault.has_lever) return 0;
        data.open = pose_of(ht_state_character(state, 0)).position.x < 1.5;
        event = sized<ht_event>({.type = HT_EVENT_CUSTOM3});
        return data.open != 0 ? ht_state_emit(state, &event) : 0;
    }

    ht_game* game(std::int32_t players = 1) {
        ht_world* world = ht_world_create();
        ht_world_set_rows(world, "##########\n#........#\n#.......G#\n##########");
        ht_world_set_gather(world, gather, nullptr);
        const auto def = sized<ht_game_def>({.name = "Vault",
                                             .user = this,
                                             .world = world,
                                             .spawn = {4, 1},
                                             .goal = {8.5, 1.5},
                                             .bounds = {{0, 0}, {10, 4}},
                                             .data_size = sizeof(Data),
                                             .field_count = length_of(fields),
                                             .fields = fields.data(),
                                             .step = step});
        return ht_game_define(&def, tuning, players);
    }

    static Data data_of(ht_state* state) {
        Data data{};
        EXPECT_EQ(ht_state_data(state, &data, sizeof data), sizeof data) << ht_error();
        return data;
    }

    std::vector<ht_field> fields{
        sized<ht_field>({.type = HT_FIELD_UINT8, .name = "open", .max = 1}),
        sized<ht_field>({.type = HT_FIELD_INT32,
                         .name = "jumps",
                         .offset = offsetof(Data, jumps),
                         .count = 2,
                         .search = HT_SEARCH_IGNORED})};
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    bool has_lever = true;
    std::int32_t points = 1;
    ht_state* lent = nullptr;
};

TEST(CLevel, ALevelFromAnArchiveHasTheObjectsAndArtOfOneFromTheDisk) {
    std::vector<std::string> asked;
    const auto read = [](void* user, const char* path) {
        static_cast<std::vector<std::string>*>(user)->emplace_back(path);
        const Result<std::string> bytes = read_file(assets + path, 1 << 24);
        return bytes ? ht_offer_file(bytes->data(), length_of(*bytes)) : 0;
    };
    const auto from_disk = sized<ht_level_options>({.art = 1});
    const auto from_archive = sized<ht_level_options>({.art = 1, .read = read, .user = &asked});
    ht_level* disk = ht_level_load((assets + "levels/1-stop-and-go.tmx").c_str(), &from_disk);
    ht_level* archive = ht_level_load("levels/1-stop-and-go.tmx", &from_archive);
    EXPECT_THAT(asked, testing::Contains("art/tiles.tsx"));
    const std::size_t reads = asked.size();

    auto room = sized<ht_room>();
    ASSERT_OK(ht_level_room(archive, 0, &room));
    const std::int32_t quads = ht_level_look(archive, &room.bounds);
    EXPECT_GT(quads, 100);
    EXPECT_EQ(ht_level_look(disk, &room.bounds), quads);
    auto quad = sized<ht_quad>();
    ASSERT_OK(ht_level_quad(archive, quads - 1, &quad));
    EXPECT_THAT(quad.image, testing::EndsWith("art/tiles.png"));
    EXPECT_EQ(quad.source.max.x - quad.source.min.x, room.tile_size);
    EXPECT_EQ(asked.size(), reads);
}

TEST(CLevel, AnObjectComesWithItsPlaceAndProperties) {
    const std::string map = R"(<map orientation="orthogonal" width="4" height="2" tilewidth="8"
        tileheight="8"><objectgroup name="Cast"><object id="1" type="spawn" x="4" y="8"/>
        <object id="2" type="Bat" x="16" y="0" width="8" height="4"><properties>
        <property name="rage" value="3"/></properties></object></objectgroup></map>)";
    ht_level* level = ht_level_parse("a.tmx", map.data(), length_of(map), nullptr);
    auto object = sized<ht_object>();
    ASSERT_OK(ht_level_object(level, 0, 0, &object));
    EXPECT_STREQ(object.kind, "Bat");
    EXPECT_EQ(object.bounds.min.x, 2);
    EXPECT_EQ(object.bounds.min.y, 1.5);
    const char* value = nullptr;
    EXPECT_EQ(ht_level_property(level, 0, 0, "rage", &value), 1);
    EXPECT_STREQ(value, "3");
    EXPECT_EQ(ht_level_property(level, 0, -1, "rage", &value), 0);
}

TEST(CGame, ALookGivesTheTilesInView) {
    ht_state* state = ht_state_create(
        ht_game_create(level_of(".P./^G\n######\n"), ht_tuning_create(nullptr, 60), 1));
    const std::vector<ht_thing> things = things_in(state, {{3.1, 1.1}, {4.9, 1.9}});
    ASSERT_EQ(things.size(), 2);
    EXPECT_EQ(things[0].kind, HT_THING_SOLID);
    ASSERT_EQ(things[0].point_count, 3);
    for (const ht_vec2& point : std::span{things[0].points, 3}) EXPECT_LE(point.y - 1, point.x - 3);
    EXPECT_EQ(things[1].kind, HT_THING_HAZARD);
}

TEST(CGame, InAWorldTheHeroItsEventsTheCameraAndTheThingsShareCoordinates) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ASSERT_OK(ht_tuning_load(tuning, (assets + "tuning.toml").c_str()));
    ht_level* level = ht_level_load((assets + "levels/world.ldtk").c_str(), nullptr);
    ht_state* state = ht_state_create(ht_game_create(level, tuning, 1));
    ht_character* hero = ht_state_character(state, 0);
    ht_camera* camera = ht_camera_create(tuning, 20, 12);
    ht_clock* clock = ht_clock_create(60);
    std::map<std::int32_t, int> landings;
    for (const ht_input& input :
         script(read_file(assets + "routes/world.input", 1 << 20).value())) {
        auto event = sized<ht_event>();
        if (ht_state_step(state, &input, 1) != 1 || ht_state_event(state, 0, &event) < 0 ||
            event.type != HT_EVENT_LAND)
            continue;
        ++landings[status_of(state).room];
        const auto [x, y] = pose_of(hero).position;
        EXPECT_NEAR(event.position.x, x, 0.5);
        EXPECT_FALSE(things_in(state, {{x - 0.6, y - 0.1}, {x + 0.6, y + 1.1}}).empty());
        auto view = sized<ht_view>();
        ht_camera_cut(camera);
        ASSERT_OK(ht_camera_follow(camera, clock, hero));
        ht_camera_view(camera, &view);
        EXPECT_NEAR(view.center.x, x, 10.5);
    }
    EXPECT_GT(landings.size(), 3);
    EXPECT_TRUE(status_of(state).won);
}

TEST(CGame, AKeyGoesAndItsDoorOpens) {
    ht_state* state = ht_state_create(ht_game_create(
        level_of(
            "version 2\n#P.k.D.#\n########\n\n[legend]\nk = key flag=red\nD = door flag=red\n"),
        ht_tuning_create(nullptr, 60), 1));
    const ht_box view{{1.1, 1.1}, {6.9, 1.9}};
    using testing::Field;
    EXPECT_THAT(things_in(state, view), testing::ElementsAre(Field(&ht_thing::on, 0),
                                                             Field(&ht_thing::kind, HT_THING_KEY)));
    play(state, "20 right");
    EXPECT_EQ(ht_state_flag(state, "red"), 1);
    EXPECT_THAT(things_in(state, view), testing::ElementsAre(Field(&ht_thing::on, 1)));
    EXPECT_EQ(ht_state_kill(state, 0), 1);
    EXPECT_TRUE(status_of(state).lost);
}

TEST(CGame, ASaveAndASnapshotRestoreItAndABadSaveChangesNothing) {
    Vault vault;
    ht_game* stock = ht_game_create(level_of("..P....\n#######\n"), vault.tuning, 1);
    for (ht_game* game : {stock, vault.game()}) {
        ht_state* state = ht_state_create(game);
        ht_state* snapshot = ht_state_create(game);
        const ScratchFile file;
        play(state, "9 jump\n9 left");
        const std::uint64_t hash = hash_of(state);
        ASSERT_OK(ht_state_copy(snapshot, state));
        ASSERT_OK(ht_state_save(state, file.path.c_str()));
        std::string text =
            filled([&](char* to, int room) { return ht_state_format(state, to, room); });
        play(state, "9 right");
        EXPECT_NE(hash_of(state), hash);
        ASSERT_OK(ht_state_load(state, file.path.c_str()));
        EXPECT_EQ(ht_state_parse(state, text.data(), length_of(text) / 2), HT_BAD_DATA);
        EXPECT_EQ(hash_of(state), hash);
        EXPECT_EQ(hash_of(snapshot), hash);
    }
}

TEST(CGame, ASaveForAnotherNumberOfPlayersIsRefused) {
    ht_tuning* tuning = ht_tuning_create(nullptr, 60);
    ht_level* level = level_of(".P.\n###\n");
    ht_state* two = ht_state_create(ht_game_create(level, tuning, 2));
    ht_state* one = ht_state_create(ht_game_create(level, tuning, 1));
    const std::string text =
        filled([&](char* to, int room) { return ht_state_format(two, to, room); });
    EXPECT_TRUE(refused(ht_state_parse(one, text.data(), length_of(text)), HT_BAD_DATA, "players"));
    EXPECT_OK(ht_state_parse(two, text.data(), length_of(text)));
    EXPECT_TRUE(refused(ht_state_copy(one, two), HT_BAD_ARGUMENT, "different games"));
    const ht_input input{};
    EXPECT_TRUE(refused(ht_state_step(two, &input, 1), HT_BAD_ARGUMENT, "number of players 2"));
}

TEST(COwnGame, AForgottenMemberIsRefused) {
    Vault vault;
    const ht_field jumps = vault.fields.back();
    vault.fields.pop_back();
    EXPECT_TRUE(refused(vault.game(), HT_BAD_ARGUMENT, "a member that is not listed"));
    vault.fields = {jumps};
    EXPECT_TRUE(refused(vault.game(), HT_BAD_ARGUMENT, "'jumps' follows a member"));
}

TEST(COwnGame, ACheckFindsTheLeverAndItsWitnessWins) {
    Vault vault;
    ht_game* game = vault.game();
    ht_check* check = ht_check_create(game, nullptr);
    ASSERT_EQ(checked(check).verdict, HT_VERDICT_BEATABLE);
    ht_state* state = ht_state_create(game);
    play(state, witness_of(check));
    EXPECT_TRUE(status_of(state).won);
    EXPECT_EQ(Vault::data_of(state).open, 1);
    EXPECT_TRUE(refused(ht_state_character(vault.lent, 0), HT_BAD_HANDLE, "lent to a callback"));

    vault.has_lever = false;
    const ht_check_info shut = checked(ht_check_create(game, nullptr));
    EXPECT_EQ(shut.verdict, HT_VERDICT_NO_ROUTE);
    EXPECT_NEAR(shut.nearest.x, 6 - 0.75 / 2, 0.01);
}

TEST(COwnGame, OnTheStockGameItsOwnGoalIsSearchedFor) {
    const auto won = [](void* /*user*/, ht_state* state, const void* /*data*/) -> std::int32_t {
        return pose_of(ht_state_character(state, 0)).position.y > 3.5;
    };
    const auto def =
        sized<ht_game_def>({.level = level_of("#...#\n#...#\n#.P.#\n#####\n"), .won = won});
    ht_game* game = ht_game_define(&def, ht_tuning_create(nullptr, 60), 1);
    ht_check* check = ht_check_create(game, nullptr);
    ASSERT_EQ(checked(check).verdict, HT_VERDICT_BEATABLE);
    EXPECT_GT(play(ht_state_create(game), witness_of(check)), 3.5);
}

TEST(COwnGame, AToolStopsForGoodOnceItsCallbackFails) {
    const auto step = [](void* /*user*/, ht_state* /*state*/, void* /*data*/,
                         const ht_input* /*inputs*/, std::int32_t /*count*/) { return 0; };
    const auto def = sized<ht_game_def>({.level = level_of("P..G\n####\n"), .step = step});
    ht_check* check =
        ht_check_create(ht_game_define(&def, ht_tuning_create(nullptr, 60), 1), nullptr);
    EXPECT_TRUE(
        refused(ht_check_advance(check, 0), HT_CALLBACK_FAILED, "must call ht_state_step_base"));
    EXPECT_TRUE(refused(ht_check_advance(check, 0), HT_NOT_ALLOWED, "cannot go on"));
    EXPECT_OK(ht_destroy(check));
}

TEST(CCheck, ItFindsAPitWithNoWayOutAndARouteWithoutAMove) {
    ht_level* level =
        level_of("#P....G#\n###..###\n###..###\n###..###\n###..###\n###..###\n########\n");
    const auto options = sized<ht_check_options>({.soft_locks = 1, .needs = "dash"});
    ht_game* game = ht_game_create(level, ht_tuning_create(nullptr, 60), 1);
    ht_check* check = ht_check_create(game, &options);
    const ht_check_info info = checked(check);
    EXPECT_EQ(info.without, HT_VERDICT_BEATABLE);
    ASSERT_GE(info.soft_lock_count, 1);
    ht_state* state = ht_state_create(game);
    play(state, witness_of(check, 0) + "60\n");
    EXPECT_EQ(pose_of(ht_state_character(state, 0)).position.y, 1);
}

TEST(CReplay, ItPlaysBackThroughARetuneAndNamesAFieldThatDiffers) {
    Vault vault;
    ht_game* game = vault.game();
    ht_state* state = ht_state_create(game);
    ht_recorder* recorder = ht_recorder_create(state);
    for (const double speed : {8.0, 5.0}) {
        ht_tuning_set(vault.tuning, "run.max_speed", speed);
        for (const ht_input& input : script("9 left\n5 jump\n30"))
            ASSERT_OK(ht_recorder_step(recorder, &input, 1));
    }
    const std::string bytes =
        filled([&](char* to, int room) { return ht_recorder_encode(recorder, to, room); });
    auto info = sized<ht_playback_info>();
    const auto played = [&] {
        ht_playback* playback = ht_playback_decode(game, bytes.data(), length_of(bytes));
        while (ht_playback_step(playback) > 0) continue;
        EXPECT_OK(ht_playback_status(playback, &info));
        return ht_playback_state(playback);
    };
    ht_state* end = played();
    EXPECT_EQ(info.tick, 88);
    EXPECT_EQ(info.first_difference, -1);
    EXPECT_EQ(hash_of(end), hash_of(state));
    EXPECT_TRUE(refused(ht_state_copy(end, state), HT_NOT_ALLOWED, "read-only"));
    EXPECT_TRUE(
        refused(ht_character_spring(ht_state_character(end, 0), 1), HT_NOT_ALLOWED, "read-only"));

    vault.points = 2;
    played();
    EXPECT_EQ(info.first_difference, 10);
    EXPECT_STREQ(info.differing_field, "data.jumps[0]");
}

TEST(CRollback, ALateEventAboutTheNextRoomIsWhereItHappened) {
    const auto room = [](const std::string& object) {
        return "<map width='4' height='3' tilewidth='16' tileheight='16'><tileset firstgid='1'/>"
               "<layer name='Collision'><data encoding='csv'>0,0,0,0,0,0,0,0,1,1,1,1</data></layer>"
               "<objectgroup><object id='1' x='0' y='16' width='16' height='16' type='" +
               object + "'/></objectgroup></map>";
    };
    const Scratch folder;
    folder.write("a.tmx", room("Player"));
    folder.write("b.tmx", room("coin"));
    const auto world = folder.write("two.world", R"({"type": "world", "maps": [
        {"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 64, "y": 0}]})");
    ht_level* level = ht_level_load(world.c_str(), nullptr);
    ht_state* state = ht_state_create(ht_game_create(level, ht_tuning_create(nullptr, 60), 2));
    const auto second = sized<ht_rollback_options>({.local_player = 1});
    const std::array peers{ht_rollback_create(state, nullptr), ht_rollback_create(state, &second)};
    std::vector<double> places;
    for (const ht_input& input : script("40 right")) {
        for (std::size_t player = 0; player < 2; ++player) {
            ASSERT_OK(ht_rollback_advance(peers[player], &input));
            std::array<char, HT_MAX_PACKET_BYTES> bytes{};
            const int length =
                ht_rollback_packet(peers[player], player == 0, bytes.data(), length_of(bytes));
            ht_rollback_receive(peers[1 - player], bytes.data(), length);
        }
        auto event = sized<ht_event>();
        for (int i = 0; ht_rollback_event(peers[0], HT_ROLLBACK_CONFIRMED, i, &event) == 0; ++i) {
            if (event.type == HT_EVENT_PICKUP && event.room == 1)
                places.push_back(event.position.x);
        }
    }
    // The coin is from 4 to 5, and is touched from the first room.
    EXPECT_THAT(places, testing::ElementsAre(testing::DoubleNear(4, 1)));
}

TEST(CRollback, PeersOnALossyLinkConfirmWhatOneMachinePlays) {
    Vault vault;
    ht_game* stock = ht_game_create(level_of("#....P....#\n###########\n"), vault.tuning, 2);
    const std::array inputs{script("30 left\n9 jump\n41 right"), script("5\n9 jump\n66 left")};
    for (ht_game* game : {stock, vault.game(2)}) {
        ht_state* state = ht_state_create(game);
        const auto second = sized<ht_rollback_options>({.local_player = 1});
        const std::array peers{ht_rollback_create(state, nullptr),
                               ht_rollback_create(state, &second)};
        auto info = sized<ht_rollback_info>();
        int jumps = 0;
        for (std::size_t turn = 0; turn < 240; ++turn) {
            ht_rollback* peer = peers[turn % 2];
            ASSERT_OK(ht_rollback_status(peer, &info));
            const auto tick = static_cast<std::size_t>(info.tick);
            ASSERT_OK(ht_rollback_advance(peer, tick < 80 ? &inputs[turn % 2][tick] : nullptr));
            for (auto event = sized<ht_event>(); int i : {0, 1, 2, 3}) {
                jumps += ht_rollback_event(peer, HT_ROLLBACK_CONFIRMED, i, &event) == 0 &&
                         event.type == HT_EVENT_JUMP;
            }
            std::array<char, HT_MAX_PACKET_BYTES> bytes{};
            const int length =
                ht_rollback_packet(peer, turn % 2 == 0, bytes.data(), length_of(bytes));
            ht_rollback* other = peers[1 - turn % 2];
            EXPECT_EQ(ht_rollback_receive(other, bytes.data(), length - 1), 0);
            if (turn % 7 >= 2) continue;
            EXPECT_EQ(ht_rollback_receive(other, bytes.data(), length), 1);
        }
        for (std::size_t tick = 0; tick < 80; ++tick)
            ht_state_step(state, std::array{inputs[0][tick], inputs[1][tick]}.data(), 2);
        EXPECT_EQ(info.confirmed_tick, 80);
        EXPECT_EQ(info.confirmed_hash, hash_of(state));
        EXPECT_EQ(hash_of(ht_rollback_state(peers[0])), hash_of(state));
        EXPECT_EQ(jumps, 4);
    }
}

}  // namespace
}  // namespace hangtime::test
