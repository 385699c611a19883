#include "rooms/rooms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include <hangtime/base/math.hpp>
#include <hangtime/box2d/fixtures.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/io/level_file.hpp>

#include "platform/files.hpp"
#include "rooms/gym.hpp"
#include "sim/billiards.hpp"
#include "sim/paper_prop.hpp"

namespace demo {
namespace {

using hangtime::Box;
using hangtime::Shape;
using hangtime::Vec2;
using hangtime::box2d::PhysicsLevel;

// The moves room. Its level is not under assets/levels, as it cannot be finished with the
// tuning there, in which the moves are off.

constexpr int part_width = 24;
constexpr int part_rows = 13;
using Part = std::array<std::string_view, part_rows>;

// Each part is one camera room, and stands on two more rows of rock. The floor is at y = 3.
// clang-format off
constexpr std::array parts{
    Part{"#.......................",   // From x = 0: strike, crouch, ladder.
         "#.......................",
         "#.......................",
         "#.......................",
         "#.......................",
         "#.......................",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#...................H###",
         "#..P................H###",
         "########################"},
    Part{"........................",   // From 24: wall slide, wall jump, climb.
         "........................",
         "........................",
         "......#.................",
         "......#.................",
         "......#.................",
         "##....#...##.........###",
         "##....#...##.........###",
         "##....#...##.........###",
         "##....#...##.........###",
         "##........##.........###",
         "##........##.........###",
         "########################"},
    Part{"........................",   // From 48: the pickup, the dash gap and a ledge.
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "........................",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "########^^^^^^^^########"},
    Part{"........................",   // From 72: pogo and a spring.
         "........................",
         "........................",
         "........................",
         "........................",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "......................##",
         "######^^^^^^^^^#########"},
    Part{"........................",   // From 96: glide and wind.
         "........................",
         "........................",
         "........................",
         "........................",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##....................##",
         "##^^^^^^^^^^^^##########"},
    Part{".......................#",   // From 120: water and low gravity.
         ".......................#",
         ".......................#",
         ".......................#",
         ".....................G.#",
         "...................#####",
         "...................#####",
         "...................#####",
         "#........#.........#####",
         "#.......##.........#####",
         "#.....####.........#####",
         "#...######.........#####",
         "########################"}};
// clang-format on

std::vector<std::string> joined_rows() {
    std::vector<std::string> rows(part_rows);
    for (const Part& part : parts) {
        for (std::size_t row = 0; row < part.size(); ++row) rows[row] += part[row];
    }
    rows.insert(rows.end(), 2, std::string(parts.size() * part_width, '#'));
    return rows;
}

hangtime::Result<hangtime::Level> make_moves_room() {
    const std::vector<std::string> rows = joined_rows();
    auto level =
        hangtime::Level::from_rows(std::vector<std::string_view>(rows.begin(), rows.end()));
    if (!level) return level;
    auto tunnel = hangtime::ShapeWorld::from({Shape::box({{12, 3.8}, {16, 7.5}})});
    if (!tunnel) return tunnel.error();
    level->shapes = std::move(*tunnel);
    level->springs = {{{{91.5, 3}, {92.5, 3.4}}, 8}};
    level->zones = {{Shape::box({{113, 3}, {118, 12}}), {0, 8}},
                    {Shape::box({{121, 3}, {129, 6.8}}),
                     {},
                     {{"run.max_speed", 0.5, true},
                      {"jump.max_fall_speed", 0.2, true},
                      {"jump.time_to_apex", 1.8, true}}},
                    {Shape::box({{132, 3}, {139, 14}}),
                     {},
                     {{"jump.height", 2.6, true}, {"jump.time_to_apex", 2.6, true}}}};
    for (const auto& [bounds, move] : {std::pair{Box{{52, 3.2}, {53, 4.6}}, "dash"},
                                       {Box{{96.5, 10.2}, {97.5, 11.6}}, "glide"}}) {
        level->objects.push_back(
            {.kind = "ability", .shape = Shape::box(bounds), .properties = {{"move", move}}});
    }
    // Too tall to jump over.
    for (const hangtime::Vec2 feet : {hangtime::Vec2{50, 3}, {74, 3}, {95, 10}, {119, 10}})
        level->checkpoints.push_back(Box::standing_at(feet, {1, 20}));
    const Box inside = Box{{}, {parts.size() * part_width, 24}}.grown(-0.5);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        // Neighbours overlap, so that standing in a doorway does not send the view to and fro.
        const auto left = static_cast<double>(part * part_width);
        level->camera_rooms.push_back(
            {{std::max(left - 1, inside.min.x), inside.min.y},
             {std::min(left + part_width + 1, inside.max.x), inside.max.y}});
    }
    return level;
}

Course make_moves_course() {
    return {
        .needs = {"strike.enabled", "crouch.enabled", "ladder.enabled", "wall.enabled",
                  "climb.enabled", "dash.enabled", "ledge_grab.enabled", "fast_fall.enabled",
                  "glide.enabled"},
        .pogo_spikes = true,
        .signs =
            {{{6.5, 7.2}, "Strike", "X; again for a chain", "tap again for a chain"},
             {{14, 8.2}, "Crouch", "hold Down and walk"},
             {{18.2, 6}, "Ladder", "Up and Down"},
             {{27.6, 10.6}, "Wall slide", "push into a wall"},
             {{34.4, 11.2}, "Wall jump", "Space at a wall", "Jump at a wall"},
             {{39, 5.4}, "Knockback", "touch the burr"},
             {{42.6, 8.2}, "Climb", "hold V, and Up", "hold Grab, and Up"},
             {{52.5, 6.5}, "Ability", "unlocks the dash"},
             {{60, 8}, "Dash", "jump, then Shift", "Jump, then Dash"},
             {{68, 8.6}, "Ledge grab", "jump at it, then Up"},
             {{82.5, 8.4}, "Pogo", "Down and X, over spikes", "Down and Strike, over spikes"},
             {{89.6, 6.5}, "Spring", "step on it"},
             {{101.5, 11.8}, "Glide", "take the medal; hold Space", "take the medal; hold Jump"},
             {{110.6, 6}, "Wind", "glide into it"},
             {{125, 8.8}, "Water", "slows everything"},
             {{134.5, 11.4}, "Low gravity", "jump high"}},
        .burrs = {{{38.6, 3}, {39.4, 3.8}}}};
}

// The terrain room: all that the mover can walk on.

constexpr double floor_height = 3;

/// A mound with a level top, whose sides have these angles in degrees.
Shape ramp(double left, double height, double up, double down) {
    const auto run = [&](double degrees) {
        return height / std::tan(hangtime::math::radians(degrees));
    };
    const double crest = left + run(up);
    return {{{left, floor_height},
             {crest + 1 + run(down), floor_height},
             {crest + 1, floor_height + height},
             {crest, floor_height + height}}};
}

Shape hill(double left, double width) {
    constexpr int sides = 24;
    Shape shape;
    for (int corner = 0; corner <= sides; ++corner) {
        const double along = 1.0 * corner / sides;
        const double height = 1 - std::cos(2 * hangtime::math::pi * along);
        shape.points.push_back({left + width * along, floor_height + height * 1.1});
    }
    return shape;
}

/// Lays a row of tiles that are solid up to `height`.
void lay(hangtime::TileMap& tiles, int left, int count, int y, double height,
         const hangtime::Material& material = {}) {
    Shape block = Shape::box({{0, 0}, {1, height}});
    block.material = material;
    const hangtime::Tile tile = tiles.define({{block}}).value();
    for (int x = left; x < left + count; ++x) tiles.set(x, y, tile);
}

hangtime::Result<hangtime::Level> make_terrain_room() {
    auto level = hangtime::load_level(asset("rooms/terrain.txt"));
    if (!level) return level;

    hangtime::TileMap& tiles = level->tiles;
    for (int step = 0; step < 4; ++step) lay(tiles, 33 + step, 1, 3, 0.25 * (step + 1));
    lay(tiles, 37, 3, 3, 0.5);
    lay(tiles, 64, 8, 2, 1, {.grip = 0.1});
    lay(tiles, 74, 7, 2, 1, {.conveyor = -4});
    lay(tiles, 84, 3, 2, 1, {.bounce = 1});

    const Shape sloped_plank{.points = {{38, 6}, {42, 7.5}}, .closed = false, .one_way = true};
    const hangtime::SensorArea embers{{{{25.5, 8}, {27, 7.2}, {28.5, 8}, {27, 8.8}}},
                                      hangtime::SensorKind::hazard};
    auto shapes = hangtime::ShapeWorld::from(
        {ramp(7, 1, 15, 30), ramp(14.5, 2, 45, 60), hill(21, 11), sloped_plank}, {embers});
    if (!shapes) return shapes.error();
    level->shapes = std::move(*shapes);

    Shape lift = Shape::box({{82, 4.7}, {84, 5}});
    lift.one_way = true;
    level->platforms = {{Shape::box({{48, 3}, {51, 3.5}}), {.offset = {6, 0}, .speed = 3}},
                        {Shape::box({{59.2, 6}, {61.8, 9.5}}), {.offset = {0, -3}, .speed = 2.5}},
                        {lift, {.offset = {0, 3}, .speed = 2}}};
    return level;
}

// The physics room: crates, a ball, a seesaw and a turning platform.

constexpr Vec2 fulcrum{22, 4};

b2Body& add_body(PhysicsLevel& level, b2BodyType type, Vec2 center) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = level.adapter().to_units(center);
    definition.angularDamping = 0.5F;
    return *level.physics()->CreateBody(&definition);
}

b2Body& add_wood(PhysicsLevel& level, Vec2 center, Vec2 size) {
    b2FixtureDef wood;
    wood.density = 1.5F;
    wood.friction = 0.8F;
    b2Body& body = add_body(level, b2_dynamicBody, center);
    add_fixtures(level.adapter(), &body, Shape::box({-size / 2, size / 2}), wood);
    return body;
}

hangtime::Result<hangtime::Level> make_physics_room() {
    auto level = hangtime::load_level(asset("rooms/physics.txt"));
    if (level) level->platforms = {{Shape::box({{30.5, 5}, {36.5, 5.5}}), {.spin = -25}}};
    return level;
}

void add_physics_bodies(PhysicsLevel& level) {
    // The wall beyond is too high to jump without them.
    add_wood(level, {6, 3.77}, {1.5, 1.5});
    add_wood(level, {6, 5.04}, {1, 1});
    add_wood(level, {9, 3.52}, {1, 1});

    b2Body& stand = add_body(level, b2_staticBody, fulcrum);
    add_fixtures(level.adapter(), &stand, {{{-0.6, -1}, {0.6, -1}, {0, 0}}});
    b2RevoluteJointDef hinge;
    hinge.Initialize(&stand, &add_wood(level, fulcrum, {8, 0.3}), stand.GetPosition());
    level.physics()->CreateJoint(&hinge);
    add_wood(level, fulcrum + Vec2{3, 0.67}, {1, 1});

    b2CircleShape ball;
    ball.m_radius = 0.6F;
    add_body(level, b2_dynamicBody, {41, 5.61}).CreateFixture(&ball, 1);
}

// The ball room: four billiard shots. The gaps are made for the default `BallParams`.

constexpr auto ivory = hangtime::Color::from_hex(0xfffff8);

/// In pairs: one to strike, and one to pot.
constexpr std::array<BallSpot, 8> ball_spots{{
    {{5, 3}, ivory},
    {{6.6, 3}, hangtime::Color::from_hex(0xffc233)},
    {{17.5, 3}, ivory},
    {{21.6, 3}, hangtime::Color::from_hex(0xff7d96)},
    {{27.5, 3}, ivory},
    {{46, 3}, hangtime::Color::from_hex(0x3f8fd6)},
    {{57.5, 3}, ivory},
    {{54, 3}, hangtime::Color::from_hex(0x9b5fc7)},
}};

hangtime::Result<hangtime::Level> make_ball_room() {
    auto level = hangtime::load_level(asset("rooms/ball.txt"));
    if (!level) return level;
    for (const double x : {15.5, 25.5, 52.0})
        level->checkpoints.push_back(Box::standing_at({x, 3}, {1, 2}));
    return level;
}

std::unique_ptr<Prop> make_billiards() {
    return std::make_unique<Billiards>();
}

Course make_ball_course() {
    return {.signs =
                {
                    {{6, 6.5},
                     "Pot the yellow ball",
                     "Strike. Hold up to hit high, or down to hit low",
                     "Tap or drag to aim, then Shoot"},
                    {{19.5, 6.5}, "Draw", "Hit low, or the white ball follows it in"},
                    {{29, 6.5}, "Follow", "Only top spin carries as far as the blue ball"},
                    {{56.5, 6.5}, "Bank", "Off the wall, and back to the purple ball"},
                },
            .balls = {ball_spots.begin(), ball_spots.end()}};
}

// The paper room: a hedge to trim, and a wall and a floor to cut through.

hangtime::Result<hangtime::Level> make_paper_room() {
    return hangtime::load_level(asset("rooms/paper.txt"));
}

Course make_paper_course() {
    return {.needs = {"strike.enabled"},
            .signs = {{{3.2, 9}, "Topiary", "Drag along the outline"},
                      {{12.5, 6}, "Paper wall", "Strike a way through"},
                      {{24.5, 7.5}, "Paper floor", "Jump and strike down"}}};
}

std::unique_ptr<Prop> make_paper_prop() {
    return std::make_unique<PaperProp>();
}

}  // namespace

hangtime::Result<> apply_demo_preset(hangtime::Tuning& tuning, std::string_view name) {
    hangtime::Result<> applied = apply_preset(tuning, name);
    if (applied) tuning.strike.enabled = true;
    return applied;
}

std::span<const Room> rooms() {
    static const std::array all{
        Room{"playground", [] { return hangtime::load_level(asset("levels/playground.txt")); }},
        Room{"moves", make_moves_room, nullptr, make_moves_course},
        Room{"things", [] { return hangtime::load_level(asset("rooms/things.txt")); }},
        Room{"terrain", make_terrain_room},
        Room{"physics", make_physics_room, add_physics_bodies},
        Room{"ball", make_ball_room, nullptr, make_ball_course, make_billiards},
        Room{"paper", make_paper_room, nullptr, make_paper_course, make_paper_prop},
        Room{gym_name, make_gym, nullptr, make_gym_course},
    };
    return all;
}

}  // namespace demo
