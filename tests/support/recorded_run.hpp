#pragma once

#include <memory>

#include <hangtime/base/math.hpp>
#include <hangtime/character/combat.hpp>
#include <hangtime/stage/recording.hpp>

namespace hangtime::test {

/// A closed room with one of everything that a level can hold.
inline Level furnished_room() {
    Level level = Level::from_rows({"################", "#..............#", "#..............#",
                                    "#..............#", "#..............#", "#.H..==........#",
                                    "#.H.P......./#.#", "################"})
                      .value();
    Shape slab = Shape::box({{0, 0}, {1, 0.5}});
    slab.material = {0.1, 0.25, 2};
    level.tiles.set(6, 1, level.tiles.define({{slab}}).value());
    level.shapes = ShapeWorld::from({Shape{{{9, 1}, {11, 1}, {10, 1.4}}}},
                                    {{Shape::box({{7, 1}, {8, 3}}), SensorKind::custom}})
                       .value();
    level.platforms.emplace_back(Shape::box({{8, 4}, {10, 4.5}}), PlatformPath{{3, 0}, 2, true, 5});
    level.springs.push_back({{{14, 1}, {15, 1.25}}, 3});
    level.zones.push_back({Shape::box({{1, 1}, {4, 5}}), {1, 0}, {{"jump.height", 0.5, true}}});
    level.checkpoints.push_back({{8, 1}, {9, 2}});
    level.pickups.push_back({{{5, 1}, {6, 2}}, "coin", {{"worth", "5"}}});
    level.camera_rooms.push_back({{0, 0}, {16, 8}});
    level.objects.push_back(
        {"door", "exit", "things", Shape::box({{2, 1}, {3, 3}}), {{"to", "b"}}});
    level.properties.push_back({"music", "cave"});
    return level;
}

/// A thumb that sweeps the stick about and never holds it still, and presses about twice a second.
struct Thumb {
    Random random{};
    Controls controls{};
    Vec2 aim{};

    Input next() {
        const Buttons before = controls.held;
        for (const Button button : {Button::jump, Button::dash}) {
            if (random.chance(0.04)) controls.held.set(button, !before.has(button));
        }
        if (random.chance(0.05)) aim = {random.real(-1, 1), random.real(-1, 1)};
        controls.stick += (aim - controls.stick) * 0.3;
        controls.stick += {random.real(-0.02, 0.02), random.real(-0.02, 0.02)};
        return Input::from(controls, before);
    }
};

/// A game that records itself.
struct RecordedRun {
    explicit RecordedRun(std::size_t players = 1) : state{stage.start(players)} {}

    EditedLevel level{furnished_room()};
    Tuning tuning;
    Stage stage = Stage::from(level.level(), tuning, 60).value();
    StageState state;
    Recorder recorder{stage, state};
    std::array<Thumb, 4> thumbs{{{{1}}, {{2}}, {{3}}, {{4}}}};

    void play(Ticks ticks) {
        for (; ticks > 0; --ticks) {
            std::vector<Input> inputs;
            for (std::size_t i = 0; i < state.players.size(); ++i)
                inputs.push_back(thumbs[i].next());
            recorder.step(stage, state, inputs);
        }
    }
    void set_jump_height(double height) {
        tuning.jump.height = height;
        stage = Stage::from(level.level(), tuning, 60).value();
    }
    void set_tile(int x, int y, Tile tile) {
        const TileEdit edit{state.tick + 1, x, y, tile};
        if (level.apply(edit)) recorder.add(edit);
    }
    /// Three stretches, with a slider change, a hit and a tile edit between them.
    void play_eventfully(Ticks stretch) {
        play(stretch);
        set_jump_height(tuning.jump.height + 0.5);
        take_hit(state.hero(), stage.rules(), {0, 0});
        play(stretch);
        set_tile(8, 2, Tile::one_way);
        play(stretch);
    }
    const Recording& recording() const { return recorder.recording(); }
};

inline Playback played(const Recording& recording, const MoveList& moves = {}) {
    Playback playback = Playback::from(recording, moves).value();
    while (!playback.done()) playback.step().value();
    return playback;
}

}  // namespace hangtime::test
