#include "course.hpp"

#include <hangtime/base/math.hpp>

namespace hangtime::portability {
namespace {

/// Sways as it sinks. It rounds the same under any flags, as it never multiplies and then adds.
struct Glide {
    struct State {
        Ticks ticks = 0;
        double sway = 0;
    };

    static void steer(Tick& tick, State& state) {
        const bool open =
            tick.input.held.has(Button::custom1) && tick.free() && tick.hero.body.velocity.y < 0;
        state.ticks = open ? state.ticks + 1 : 0;
        if (!open) return;
        if (state.ticks == 1) tick.emit(Event::custom1);
        state.sway = math::sin(state.ticks * 0.3);
        tick.steering.gravity.max_fall_speed = 2.1 + state.sway;
    }
};

Shape slab(const Box& box, const Material& material) {
    Shape shape = Shape::box(box);
    shape.material = material;
    return shape;
}

}  // namespace

std::shared_ptr<const Level> course() {
    Level level = Level::from_rows({
                                       R"(########################################)",
                                       R"(#......................................#)",
                                       R"(#......................................#)",
                                       R"(#......................................#)",
                                       R"(#..===H==......##......................#)",
                                       R"(#.....H........##...................####)",
                                       R"(#.....H........##......................#)",
                                       R"(#.....H....#...........................#)",
                                       R"(###...H....#......====...............###)",
                                       R"(###.==H==..#...........................#)",
                                       R"(###...H................................#)",
                                       R"(###...H...../#\....#...................#)",
                                       R"(###.P.H..../###\...#.^.................#)",
                                       R"(########################################)",
                                   })
                      .value();
    level.shapes =
        ShapeWorld::from(
            {{.points = {{22.7, 1}, {24.9, 1.8}, {26.1, 1.55}, {27.3, 2.9}, {28.2, 1}},
              .material = {.grip = grip::polygon}},
             {.points = {{21.3, 9.1}, {23.4, 9.7}, {26.2, 9.3}}, .closed = false, .one_way = true},
             slab({{29.1, 1}, {32.3, 1.2}}, {.grip = 0.15, .conveyor = -2.3}),
             slab({{36.4, 1}, {38.9, 1.3}}, {.bounce = 0.7})})
            .value();
    level.platforms = {
        {slab({{23.1, 4.1}, {26.3, 4.5}}, {.grip = grip::shuttle}), {{2.3, 1.7}, 4.3}},
        {slab({{16.2, 2.6}, {18.7, 2.9}}, {.grip = grip::shuttle}), {{0, 1.1}, 3.1}},
        {slab({{30.2, 5.8}, {34.9, 6.3}}, {.grip = grip::wheel}), {.spin = 23}},
    };
    level.springs = {{{{8.6, 1}, {9.5, 1.3}}, 4.7}, {{{33.6, 1}, {34.5, 1.3}}, 7.3}};
    level.zones = {
        {Shape::box({{9.2, 8.1}, {14.3, 12.6}}), {3.3, 1.1}},
        {Shape::box({{27.4, 8.3}, {35.2, 12.9}}), {}, {{"jump.max_fall_speed", 0.37, true}}},
    };
    return std::make_shared<const Level>(std::move(level));
}

Tuning every_move() {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    for (const Param& param : table.params()) {
        if (param.key.ends_with(".enabled")) param.set(1).value();
    }
    tuning.jump.air_jumps = 1;
    tuning.run.wall_memory = 0.2;
    tuning.platform.memory = 0.2;
    tuning.platform.air_drag = 1.7;
    tuning.moves.add<Glide>("glide");
    return tuning;
}

}  // namespace hangtime::portability
