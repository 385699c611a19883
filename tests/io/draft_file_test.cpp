#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>
#include <hangtime/io/draft_file.hpp>
#include <hangtime/io/world_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "io/drawn_level.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

using testing::HasSubstr;

const std::filesystem::path drafted_assets = HANGTIME_SOURCE_DIR "/assets";

Level as_loaded(const Draft& draft) {
    return parse_tiled_level(to_tiled(draft)).value();
}

Tuning every_move() {
    Tuning tuning;
    tuning.dash.enabled = tuning.strike.enabled = true;
    return tuning;
}

Adventure game_in(Level level) {
    const auto shared = std::make_shared<const Level>(std::move(level));
    return Adventure::from(
               Stage::from(shared, every_move(), 60, read_moves(*shared).locked).value())
        .value();
}

/// With the same random input. Returns the number of events, to show that something happened.
int expect_same_run(const Adventure& a, AdventureState first, const Adventure& b,
                    AdventureState second, int ticks, std::mt19937& random) {
    Controls now;
    int count = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const Buttons before = now.held;
        if (random() % 12 == 0) {
            now.held = {};
            now.held.set(random() % 3 == 0 ? Button::left : Button::right);
            for (const Button button : {Button::jump, Button::up, Button::dash}) {
                if (random() % 3 == 0) now.held.set(button);
            }
        }
        const Input input = Input::from(now, before);
        const Events one = a.step(first, input);
        const Events other = b.step(second, input);
        count += static_cast<int>(std::distance(one.begin(), one.end()));
        const double apart = length(first.hero().body.position - second.hero().body.position);
        if (apart > 1e-9 || first.room != second.room ||
            !std::ranges::equal(one, other, {}, &EventRecord::type, &EventRecord::type)) {
            ADD_FAILURE() << "they part on tick " << tick << " by " << apart << " tiles, at "
                          << first.hero().body.position.x << ", " << first.hero().body.position.y;
            break;
        }
    }
    return count;
}

/// From the spawn, and from all over the level.
void expect_same_play(const Level& level, const Level& copy, int starts, int ticks) {
    std::mt19937 random{7};
    const Adventure a = game_in(level);
    const Adventure b = game_in(copy);
    int events = expect_same_run(a, a.start(), b, b.start(), ticks, random);
    for (int start = 0; start < starts; ++start) {
        const Vec2 feet{level.size.x * (start + 0.37) / starts,
                        level.size.y * static_cast<double>(random() % 97) / 97};
        events += expect_same_run(a, a.start_at(feet), b, b.start_at(feet), ticks, random);
    }
    EXPECT_GT(events, 0);
}

TEST(DraftOfALevel, PlaysAsEachShippedLevelDoes) {
    int count = 0;
    for (const char* folder : {"levels", "rooms"}) {
        for (const auto& entry : std::filesystem::directory_iterator{drafted_assets / folder}) {
            SCOPED_TRACE(entry.path().string());
            const Level level = load_level(entry.path()).value();
            const Draft draft = Draft::from(level).value();
            const Level copy = as_loaded(draft);
            EXPECT_TRUE(draft.left_out().empty());
            EXPECT_EQ(copy.properties, level.properties);
            EXPECT_EQ(copy.camera_rooms, level.camera_rooms);
            EXPECT_EQ(read_things(copy).warnings.size(), read_things(level).warnings.size());
            expect_same_play(level, copy, 30, 150);
            ++count;
        }
    }
    EXPECT_GE(count, 14);
}

TEST(DraftOfALevel, KeepsWhatWasMadeInCode) {
    Level level = Level::from_rows({"................", "................", "................",
                                    "..P.....H.....G.", "####/###H#\\..###"})
                      .value();
    const Shape ice{{{0, 0}, {1, 0}, {1, 0.5}, {0, 0.021}}, true, false, {.grip = 0.1}};
    level.tiles.set(5, 1, level.tiles.define({{ice}}).value());
    level.tiles.set(
        6, 1, level.tiles.define({{}, SensorKind::hazard, {{0.25, 0}, {0.75, 0.25}}}).value());
    level.shapes = ShapeWorld::from({{{{9, 2}, {12, 3}}, false, true, {.conveyor = 3}}},
                                    {{{{{1, 3}, {2, 4}, {1, 4}}}, SensorKind::hazard}})
                       .value();
    level.platforms = {
        {Shape::box({{11, 1}, {13, 1.5}}), {.spin = -25}},
        {Shape::box({{3, 3}, {5, 3.5}}),
         {.speed = 3, .points = {{0, 0}, {2, 0}, {2, 1}}, .loops = true, .wait = 0.5}}};
    level.springs = {{{{0, 1}, {1, 1.4}}, 8}};
    level.zones = {{Shape::box({{6, 1}, {9, 5}}), {2, 0}, {{"jump.height", 0.5, true}}}};
    const Draft draft = Draft::from(level).value();
    EXPECT_TRUE(draft.left_out().empty());
    const Level copy = as_loaded(draft);
    expect_same_play(level, copy, 24, 200);
    EXPECT_NEAR(copy.tiles.type(copy.tiles.at(5, 1)).shapes.at(0).points.at(3).y, 0.021, 1e-12);

    level.platforms = {{Shape::box({{3, 3}, {5, 4}}), {{1, 0}, 1, false}}};
    EXPECT_THAT(Draft::from(level)->left_out().at(0).message, HasSubstr("one trip"));
}

TEST(DraftOfALevel, KeepsWhatAMappingSaidAndObjectsThatAreUnknown) {
    const Files files{
        {"a.tmx", small_tmx(R"(<objectgroup name="Things">
        <object id="1" type="Player" x="8" y="32"/>
        <object id="2" type="Goo" x="32" y="16" width="16" height="16"><ellipse/></object>
        <object id="3" type="Spikes" name="A &lt;b> &amp; &quot;c&quot;" x="16" y="16" width="8" height="8">
          <properties><property name="friend" type="object" value="4"/></properties></object>
        <object id="4" type="ladder" x="48" y="0" width="16" height="32"/>
        <object id="5" type="wall" x="0" y="32" width="64" height="16"/></objectgroup>)")},
        {"a.hangtime.toml", "version = 1\n[names]\nGoo = 'hazard'\nSpikes = 'scenery'\n"}};
    const Level level = open_from(files, "a.tmx")->level;
    const Level copy = as_loaded(Draft::from(level).value());
    expect_same_play(level, copy, 8, 100);
    EXPECT_EQ(copy.shapes.shapes().size(), 2U);
    EXPECT_EQ(copy.shapes.areas().size(), 2U);
    const LevelObject& own = *find_object(copy.objects, "3");
    EXPECT_EQ(own.kind, "Spikes");
    EXPECT_EQ(own.meaning, "scenery");
    EXPECT_EQ(own.name, "A <b> & \"c\"");
    EXPECT_EQ(own.properties, (Properties{{"friend", "4"}}));
    EXPECT_EQ(find_object(copy.objects, "4")->meaning, "ladder");
}

/// Edits that are refused are part of the test.
Draft random_draft(std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
    const auto cell = [&] { return DraftCell{below(40) - 4, below(16) - 2}; };
    const auto point = [&] { return to_vec2(cell()) + Vec2{below(4) / 4.0, below(4) / 4.0}; };
    Draft draft = Draft::blank();
    const auto any = [&] { return draft.objects()[random() % draft.objects().size()].id; };
    for (const DraftClass& of : draft_classes()) {
        const Vec2 corner = point();
        const int id = draft.place(of.meaning, {corner, corner + of.size}).value();
        static_cast<void>(draft.set_path(id, {point() / 4, point() / 4}));
        const DraftCell first = cell();
        draft.fill(first, {first.x + below(4), first.y + below(2)}, static_cast<Tile>(below(8)))
            .value();
    }
    for (int edit = 0; edit < 150; ++edit) {
        static_cast<void>(draft.link(any(), any()));
        if (edit % 30 != 0) continue;
        draft.move({{any()}, draft.island(cell(), 30)}, point() / 8).value();
        draft.duplicate({{any(), any()}}, {1, 2}).value();
        draft.set_property(any(), "speed", std::to_string(1 + below(5))).value();
        draft.rename(any(), std::array{"wall", "Player", "goal", "<&>\n"}.at(random() % 4)).value();
        if (edit % 60 == 0) draft.erase({{any()}});
    }
    return draft;
}

void expect_loads_as_drawn(const Draft& draft, const Level& level) {
    const Vec2 corner = draft.bounds().min;
    ASSERT_EQ(level.size, draft.bounds().size());
    const Things things = read_things(level);
    std::size_t movers = 0;
    for (const DraftObject& object : draft.objects()) {
        const LevelObject* loaded = find_object(level.objects, std::to_string(object.id));
        ASSERT_NE(loaded, nullptr);
        EXPECT_EQ(loaded->meaning, object.meaning);
        EXPECT_EQ(loaded->name, object.name);
        EXPECT_EQ(loaded->shape.bounds(), object.bounds().moved(-corner));
        if (object.meaning == "spawn") {
            EXPECT_EQ(level.spawn, object.bounds().feet() - corner);
        }
        if (object.path.empty()) continue;
        const std::vector<Vec2>& points = things.movers.at(movers++).path.points;
        EXPECT_EQ(points.at(2) - points[0], object.path[1]);
    }
    EXPECT_EQ(things.movers.size(), movers);
    const Draft again = Draft::from(level).value();
    EXPECT_EQ(again.links().size(), draft.links().size());
    const auto low = from_vec2<DraftCell>(corner);
    for (int y = 0; y < level.size.y; ++y) {
        for (int x = 0; x < level.size.x; ++x) {
            const Tile drawn = draft.at({low.x + x, low.y + y});
            // A ladder object cuts its own shaft.
            if (drawn == Tile::solid && again.at({x, y}) == Tile::ladder) continue;
            ASSERT_EQ(again.at({x, y}), drawn);
        }
    }
}

TEST(DraftFile, RandomDraftsSaveLoadAndPlayTheSame) {
    const Scratch scratch;
    DraftFile file;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random{seed};
        const Draft draft = random_draft(random);
        ASSERT_TRUE(file.save(scratch / "a.tmx", to_tiled(draft)));
        const Level loaded = load_level(scratch / "a.tmx").value();
        expect_loads_as_drawn(draft, loaded);
        expect_same_play(as_loaded(draft), loaded, 4, 100);
        expect_same_play(loaded, as_loaded(Draft::from(loaded).value()), 4, 100);
    }
}

TEST(DraftFile, ANewLevelIsSmallAndHasNoWarnings) {
    const std::string map = to_tiled(Draft::blank());
    EXPECT_LT(map.size(), 5000U);
    EXPECT_THAT(parse_tiled_level(map)->warnings, testing::IsEmpty());

    std::string newer = map;
    const std::string version = "hangtime_draft\" value=\"";
    newer[newer.find(version) + version.size()] = '2';
    EXPECT_THAT(parse_tiled_level(newer).error().message, HasSubstr("newer Hangtime"));
}

TEST(DraftFile, WritesOnlyTextThatXmlAllows) {
    Draft draft = Draft::blank();
    ASSERT_TRUE(draft.rename(1, "a\x01\xFFz"));
    EXPECT_EQ(as_loaded(draft).objects.at(0).name, "a\uFFFD\uFFFDz");
}

TEST(DraftFile, ReplacesOnlyItsOwnUnchangedFile) {
    const Scratch scratch;
    Draft draft = Draft::blank();
    const std::string first = to_tiled(draft);
    draft.fill({5, 5}, {5, 5}, Tile::solid).value();
    const std::string second = to_tiled(draft);

    const std::string foreign = scratch.write("foreign.tmx", small_tmx(""));
    EXPECT_FALSE(DraftFile{foreign}.can_save());
    EXPECT_FALSE(DraftFile{foreign}.save(foreign, first));
    EXPECT_FALSE(DraftFile{}.save(foreign, first));
    EXPECT_EQ(scratch.read("foreign.tmx"), small_tmx(""));

    const std::filesystem::path path = scratch / "own.tmx";
    OutputFiles outputs;
    DraftFile own;
    ASSERT_TRUE(own.save(path, first, outputs));
    outputs.protect(path);
    EXPECT_FALSE(DraftFile{}.save(path, second, outputs));
    DraftFile other_window{path};
    ASSERT_TRUE(other_window.save(path, second, outputs));

    const std::string theirs = scratch.read("own.tmx");
    EXPECT_FALSE(own.can_save());
    EXPECT_THAT(own.save(path, first).error().message, HasSubstr("changed elsewhere"));
    EXPECT_EQ(scratch.read("own.tmx"), theirs);

    scratch.write("own.tmx", theirs + ' ');
    EXPECT_FALSE(DraftFile{path}.can_save());

    scratch.write("mapped.hangtime.toml", "version = 1\ntile_size = 64\n");
    EXPECT_THAT(own.save(scratch / "mapped.tmx", first).error().message, HasSubstr("mapping"));
}

DraftRoom as_room(std::size_t room, Draft draft) {
    const auto level = std::make_shared<const Level>(as_loaded(draft));
    return {room, std::make_shared<const Draft>(std::move(draft)), level};
}

TEST(DraftOfARoom, PlaysAsTheGamesWorldDoes) {
    const Atlas world = load_world(drafted_assets / "levels/world.ldtk")->atlas;
    std::vector<DraftRoom> rooms;
    rooms.reserve(world.rooms().size());
    for (std::size_t room = 0; room < world.rooms().size(); ++room)
        rooms.push_back(as_room(room, Draft::from(*world.level(room).value()).value()));
    const Atlas swapped = swap_rooms(world, rooms).value();
    const Adventure a = Adventure::from(world, every_move(), 60).value();
    const Adventure b = Adventure::from(swapped, every_move(), 60).value();
    std::mt19937 random{3};
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        SCOPED_TRACE(world.rooms()[room].name);
        const Level& level = *world.level(room).value();
        EXPECT_THAT(read_things(*swapped.level(room).value()).flags,
                    testing::UnorderedElementsAreArray(read_things(level).flags));
        for (const double across : {0.1, 0.5, 0.9}) {
            const Vec2 feet{across * level.size.x, level.size.y / 2};
            expect_same_run(a, a.start_in(room, feet).value(), b, b.start_in(room, feet).value(),
                            200, random);
        }
    }
}

TEST(DraftOfARoom, KeepsItsLinksWithOtherRooms) {
    std::vector<RoomInfo> infos{{"West", {0, 0}, {4, 2}}, {"East", {4, 0}, {4, 2}}};
    std::vector<Level> levels(2, Level::from_rows({"P...", "####"}).value());
    const auto thing = [](const char* kind, const char* id, double x, Properties properties = {}) {
        return LevelObject{{}, kind, {}, Shape::box({{x, 1}, {x + 1, 2}}), std::move(properties),
                           id};
    };
    levels[0].objects = {thing("key", "k", 1, {{"opens", "d", PropertyType::object, "East"}}),
                         thing("portal", "p", 2, {{"to", "m", PropertyType::object, "East"}})};
    levels[1].objects = {thing("door", "d", 1), thing("marker", "m", 2)};
    link_rooms(infos, levels);
    const Atlas world = Atlas::from(infos, [&](std::size_t room) { return levels[room]; }).value();

    Draft east = Draft::from(levels[1]).value();
    east.move({{east.objects()[1].id}}, {1, 0}).value();
    const std::vector edited{as_room(1, east), as_room(0, Draft::from(levels[0]).value())};
    for (const std::size_t count : {1U, 2U}) {
        const Atlas swapped = swap_rooms(world, std::span{edited}.first(count)).value();
        const Things west = read_things(*swapped.level(0).value());
        EXPECT_EQ(west.keys.at(0).flag, read_things(*swapped.level(1).value()).doors.at(0).flag);
        EXPECT_EQ(west.portals.at(0).room, "East");
        EXPECT_EQ(west.portals[0].to, (Vec2{3.5, 1}));
    }
}

}  // namespace
}  // namespace hangtime::test
