// A game's own `check`, `diff`, `sim` and `replay`. Try: example_own_tool check LEVEL.tmx
#include <hangtime/tools/tool.hpp>

using namespace hangtime;

/// The key lets the hero through the door, and the goal counts only with it.
struct DoorGame {
    Stage stage;
    Box key{};
    Box door{};

    struct State {
        StageState stage{};
        bool has_key = false;
    };
    State start() const { return {stage.start()}; }
    Events step(State& state, std::span<const Input> inputs) const {
        const Events events = stage.step(state.stage, inputs);
        Character& hero = state.stage.hero();
        if (hero.body.bounds().touches(key)) state.has_key = true;
        if (state.has_key && hero.body.bounds().touches(door))
            hero.teleport({door.max.x + 2, door.min.y});
        return events;
    }
    static bool won(const State& state) { return state.has_key && state.stage.players[0].finished; }
};

void describe(StateTable& table, DoorGame::State& state) {
    table.add("stage", state.stage);
    table.add("has_key", state.has_key);
}

Result<AnyGame> make_door_game(const Stage& stage) {
    std::optional<Box> key;
    std::optional<Box> door;
    for (const LevelObject& object : stage.level().objects) {
        if (object.kind == "key") key = object.shape.bounds();
        if (object.kind == "door") door = object.shape.bounds();
    }
    if (!key || !door) return Problem{"the level needs a key and a door"};
    return AnyGame{DoorGame{stage, *key, *door}};
}

int main(int argc, char** argv) {
    return run_tool(argc, argv, {.name = "door-tool", .make_game = make_door_game});
}
