#include "properties/random_case.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <hangtime/base/math.hpp>
#include <hangtime/input/input.hpp>

namespace hangtime::test {
namespace {

constexpr Vec2 room = RandomCase::room;

struct Dice {
    Random random;
    double real(double low, double high) { return random.real(low, high); }
    int whole(int low, int high) { return random.integer(low, high); }
    bool one_in(int count) { return whole(1, count) == 1; }
    template <class T>
    T pick(std::initializer_list<T> options) {
        return options.begin()[whole(0, static_cast<int>(options.size()) - 1)];
    }
    Vec2 place() { return {real(1, room.x - 1), real(0.5, one_in(2) ? 4 : room.y - 1)}; }
};

/// Round coordinates line up exactly, which is where faults hide; others never do.
Shape random_shape(Dice& dice) {
    const Vec2 at = dice.place();
    const Vec2 size{dice.real(0.3, 5), dice.real(0.1, 3)};
    Shape shape;
    switch (dice.whole(0, 4)) {
        case 0: shape = Shape::box({at, at + size}); break;
        case 1:
            shape.points = {{at.x, 1},
                            {at.x + size.x, 1},
                            {at.x + size.x * dice.pick({0.0, 0.3, 1.0}), 1 + size.y}};
            break;
        case 2:
            for (int corner = 0, corners = dice.whole(4, 12); corner < corners; ++corner) {
                shape.points.push_back(
                    at + rotated({dice.real(1, 2.5), 0}, 2 * math::pi * corner / corners));
            }
            break;
        default:
            shape = {.points = {at}, .closed = false, .one_way = dice.one_in(2)};
            for (int side = dice.whole(1, 6); side > 0; --side) {
                const Vec2 along{dice.real(0, size.x / 2),
                                 dice.one_in(3) ? 0 : dice.real(-size.y, size.y) / 2};
                shape.points.push_back(shape.points.back() + along);
            }
    }
    const double grid = dice.pick({1e6, 10.0, 4.0, 4.0});
    for (Vec2& point : shape.points)
        point = Vec2{std::round(point.x * grid), std::round(point.y * grid)} / grid;
    return shape;
}

Shape mirror_of(Shape shape, double width) {
    for (Vec2& point : shape.points) point.x = width - point.x;
    return shape;
}

TileMap random_tiles(const std::vector<std::uint32_t>& pieces, bool mirrored) {
    TileMap map;
    std::vector<Tile> kinds;
    for (const Shape& shape :
         {Shape::box({{0, 0}, {1, 1}}), Shape{{{0, 0}, {1, 0}, {1, 1}}},
          Shape{{{0, 0}, {1, 0}, {0, 1}}}, Shape{{{0, 1}, {1, 1}}, false, true},
          Shape::box({{0, 0}, {1, 0.5}}), Shape::box({{0, 0}, {1, 0.2}}),
          Shape{{{0, 0}, {1, 0}, {1, 0.5}}}, Shape{{{0, 1}, {1, 0}, {1, 1}}},
          Shape{{{0, 0}, {1, 1}}, false, true}}) {
        kinds.push_back(map.define({{mirrored ? mirror_of(shape, 1) : shape}}).value());
    }
    kinds.push_back(Tile::ladder);
    const auto width = static_cast<int>(room.x);
    map.assign(width, static_cast<int>(room.y)).value();
    for (const std::uint32_t seed : pieces) {
        Dice dice{{seed}};
        const Vec2 at = dice.place();
        const Tile tile = kinds[static_cast<std::size_t>(std::max(dice.whole(-4, 9), 0))];
        const int across = dice.whole(0, 1);
        const int up = dice.whole(-1, 1);
        for (int i = dice.whole(0, 4); i >= 0; --i) {
            const int x = static_cast<int>(at.x) + i * across;
            map.set(mirrored ? width - 1 - x : x, static_cast<int>(at.y) + i * up, tile);
        }
    }
    return map;
}

Platform random_platform(Dice& dice, bool mirrored) {
    const Shape shape = random_shape(dice);
    const double side = mirrored ? -1 : 1;
    const Vec2 offset{dice.one_in(3) ? 0 : dice.real(-6, 6) * side,
                      dice.one_in(3) ? 0 : dice.real(-6, 6)};
    return {mirrored ? mirror_of(shape, room.x) : shape,
            {offset, dice.real(0.5, 8), true, dice.one_in(4) ? dice.real(-60, 60) * side : 0}};
}

Tuning random_tuning(Dice& dice) {
    Tuning tuning;
    tuning.body.width = dice.pick({0.75, 1.0, 0.7, 1.0 / 3, dice.real(0.2, 1.6)});
    tuning.body.height = dice.pick({1.0, 2.0, 0.9, 1.375, dice.real(0.3, 2)});
    tuning.body.max_slope = dice.pick({50.0, 45.0, dice.real(10, 80)});
    tuning.body.step_height = dice.pick({0.25, 0.0, 0.5});
    tuning.body.speed_along_slope = dice.one_in(4);
    tuning.run.max_speed = dice.pick({8.0, 8.0, 0.5, 30.0, 300.0});
    tuning.run.acceleration = dice.pick({80.0, 1e6});
    tuning.run.deceleration = dice.pick({120.0, 1e6});
    tuning.jump.max_fall_speed = dice.pick({20.0, 1000.0});
    if (dice.one_in(4)) tuning.assist = {0, 0};
    return tuning;
}

void switch_every_move_on(Tuning& tuning, Dice& dice) {
    const ParamTable table = params_of(tuning);
    for (const Param& param : table.params()) {
        if (param.key.ends_with(".enabled")) param.store(1);
    }
    tuning.jump.air_jumps = 1;
    tuning.jump.release = static_cast<JumpRelease>(dice.whole(0, 3));
    tuning.jump.sustain_time = dice.pick({0.0, 0.15});
    tuning.jump.hang_speed = dice.pick({0.0, 3.0});
    tuning.jump.run_bonus = tuning.jump.boost = 1;
    tuning.run.wall_memory = tuning.platform.memory = 0.1;
    tuning.dash.freeze_time = dice.pick({0.0, 0.05});
}

void add_random_thing(Things& things, Dice& dice) {
    const double grid = dice.pick({1e6, 1.0, 2.0});
    const auto snapped = [&](Vec2 point) {
        return Vec2{std::ceil(point.x * grid), std::ceil(point.y * grid)} / grid;
    };
    const Vec2 at = snapped(dice.place());
    const Box box{at, at + snapped({dice.real(0.4, 2), dice.real(0.4, 2)})};
    const FlagId flag = things.flag(dice.pick({"a", "b"}));
    switch (dice.whole(0, 14)) {
        case 0: things.keys.push_back({box, flag}); break;
        case 1: things.switches.push_back({box, flag, dice.pick({0.05, 0.5, 2.0})}); break;
        case 2: things.doors.push_back({box, flag, dice.one_in(2)}); break;
        case 3: things.abilities.push_back({box, Move::dash, "dash"}); break;
        case 4:
            things.crumbles.push_back({box, dice.real(0, 0.5), dice.pick({0.0, 0.1, 1.0})});
            break;
        case 5: {
            const PlatformPath path{.speed = dice.real(0.5, 8),
                                    .points = {at, dice.place(), dice.place()},
                                    .loops = dice.one_in(2),
                                    .wait = dice.pick({0.0, 0.3}),
                                    .easing = dice.pick({Ease::linear, Ease::sine_in_out})};
            things.movers.push_back(
                {Shape::box(box), path, dice.pick({flag, FlagId::none}), dice.one_in(3)});
            break;
        }
        case 6:
            things.portals.push_back({box, {dice.real(1, room.x - 1), dice.real(1, room.y - 2)}});
            break;
        case 7: things.ropes.push_back({at + Vec2{0, 3}, dice.real(1, 6)}); break;
        case 8: things.pools.push_back(box.grown(1)); break;
        case 9: things.flips.push_back(Shape::box(box.grown(dice.real(0, 3)))); break;
        case 10:
        case 11:
            things.actors.push_back({static_cast<ActorKind>(dice.whole(0, 2)), at + Vec2{0, 0.5}});
            break;
        default: things.crates.push_back(box);
    }
}

/// The tiles within `part`, and every shape.
Level part_of(const Level& whole, const Box& part) {
    Level level{.tiles = whole.tiles, .size = part.size(), .spawn = whole.spawn - part.min};
    level.tiles.assign(static_cast<int>(level.size.x), static_cast<int>(level.size.y)).value();
    for (int y = 0; y < level.tiles.height(); ++y) {
        for (int x = 0; x < level.tiles.width(); ++x) {
            level.tiles.set(
                x, y,
                whole.tiles.at(x + static_cast<int>(part.min.x), y + static_cast<int>(part.min.y)));
        }
    }
    std::vector<Shape> shapes{whole.shapes.shapes().begin(), whole.shapes.shapes().end()};
    for (Shape& shape : shapes) {
        for (Vec2& point : shape.points) point -= part.min;
    }
    level.shapes = ShapeWorld::from(shapes).value();
    level.pickups = {{{{0, 1}, {1, 2}}}};
    level.objects = {{.kind = "walker", .shape = Shape::box({{1, 1}, {2, 2}})}};
    return level;
}

}  // namespace

Adventure RandomCase::world() const {
    const Stage whole = stage();
    const Vec2 spawn = whole.level().spawn;
    // The cuts are by the spawn and just above the floor, so that play crosses them often.
    const Vec2 cut{std::clamp(std::round(spawn.x), 2.0, room.x - 2), 2.0 + setup % 3};
    std::vector<RoomInfo> rooms;
    for (const Vec2 corner : {Vec2{}, {room.x, 0}, {0, room.y}, room}) {
        const Box part = Box::around(corner, cut);
        rooms.push_back({std::to_string(rooms.size()), part.min, part.size()});
    }
    const auto load = [whole, rooms](std::size_t index) -> Result<Level> {
        return part_of(whole.level(), rooms[index].bounds());
    };
    const std::size_t start = (spawn.x < cut.x ? 0U : 1U) + (spawn.y < cut.y ? 0U : 2U);
    return Adventure::from(Atlas::from(rooms, load, start).value(), whole.rules().tuning(),
                           whole.rules().tick_rate())
        .value();
}

Adventure RandomCase::adventure() const {
    Things things;
    things.doors.push_back(
        {{{room.x / 2, -9}, {room.x / 2 + 0.1, room.y + 9}}, things.flag("never")});
    things.solid_players = setup % 2 == 0;
    for (const std::uint32_t seed : pieces) {
        Dice dice{{~seed}};
        add_random_thing(things, dice);
    }
    // Half of the terrain leaves room for them.
    RandomCase sparse = *this;
    sparse.pieces.resize(pieces.size() / 2);
    return Adventure::from(sparse.stage(), things).value();
}

Stage RandomCase::stage(bool mirrored) const {
    auto level = std::make_shared<Level>();
    std::vector<Shape> shapes{
        Shape::box({{-9, -9}, {room.x + 9, 1}}), Shape::box({{-9, room.y}, room + Vec2{9, 9}}),
        Shape::box({{-9, 1}, {0, room.y}}), Shape::box({{room.x, 1}, room + Vec2{9, 0}})};
    if (kind == Kind::tiles) level->tiles = random_tiles(pieces, mirrored);
    for (const std::uint32_t seed : kind == Kind::tiles ? std::vector<std::uint32_t>{} : pieces) {
        Dice dice{{seed}};
        if (kind == Kind::moving && dice.one_in(4)) {
            level->platforms.push_back(random_platform(dice, mirrored));
        } else {
            shapes.push_back(mirrored ? mirror_of(random_shape(dice), room.x) : random_shape(dice));
        }
    }
    level->shapes = ShapeWorld::from(shapes).value();
    level->size = room;

    Dice dice{{setup}};
    const int tick_rate = dice.pick({60, 60, 60, 30, 144, 240, 10, 1000, dice.whole(10, 300)});
    level->spawn = {dice.real(1, room.x - 1), dice.real(1, room.y - 2)};
    if (mirrored) level->spawn.x = room.x - level->spawn.x;
    Tuning tuning = random_tuning(dice);
    if (every_move) switch_every_move_on(tuning, dice);
    return Stage::from(level, tuning, tick_rate).value();
}

std::vector<Input> RandomCase::inputs(int tick_rate) const {
    Script script;
    for (const std::uint32_t seed : holds) {
        Dice dice{{seed}};
        Controls controls{.stick = {dice.pick({-1.0, -1.0, 1.0, 1.0, 0.0, dice.real(-1, 1)}),
                                    dice.pick({0.0, 0.0, 0.0, -1.0, 1.0})}};
        for (const Button button : {Button::jump, Button::dash, Button::attack, Button::grab}) {
            controls.held.set(button, dice.one_in(button == Button::jump ? 3 : 6));
        }
        script.push_back({to_ticks(dice.real(0, dice.one_in(2) ? 0.2 : 1.2), tick_rate), controls});
    }
    return to_inputs(script);
}

std::ostream& operator<<(std::ostream& out, const RandomCase& made) {
    const auto list = [&](const std::vector<std::uint32_t>& seeds) {
        out << ", {";
        for (const std::uint32_t seed : seeds) out << seed << ',';
        out << '}';
    };
    out << "{Kind{" << static_cast<int>(made.kind) << "}, " << made.setup;
    list(made.pieces);
    list(made.holds);
    return out << ", " << made.every_move << '}';
}

}  // namespace hangtime::test
