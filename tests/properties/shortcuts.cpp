#include "properties/claims.hpp"

namespace hangtime::test {
namespace {

/// A level that is never sure of anything, and has something moving far away.
class Restless final : public World {
public:
    explicit Restless(LevelView level) : level_{std::move(level)} {}

    void gather(const Box& area, SurfaceList& surfaces) const override {
        level_.gather(area, surfaces);
        surfaces.add({.a = {-1e5, -1e5}, .b = {-1e5, -2e5}, .id = 999, .motion = {{0, -1}}});
    }
    bool solid_at(Vec2 point, Layers mask) const override { return level_.solid_at(point, mask); }
    void sense(const Box& area, Layers mask, SensorList& sensors) const override {
        level_.sense(area, mask, sensors);
    }

private:
    LevelView level_;
};

}  // namespace

std::string find_bad_shortcut(const RandomCase& made) {
    const Stage stage = made.stage();
    StageState state = stage.start();
    for (const Input& input : made.inputs(stage.rules().tick_rate())) {
        const StageState before = state;
        StageState slow = state;
        stage.step(state, input);
        stage.step(slow, {&input, 1}, Restless{stage.world_at(state.tick)});
        ++ticks_checked;

        const Body& body = state.hero().body;
        const Body& other = slow.hero().body;
        if (length(body.position - other.position) + length(body.velocity - other.velocity) >
                1e-7 ||
            body.grounded != other.grounded || body.wall != other.wall) {
            return report("a shortcut differs", stage, before, state) + '\n' +
                   report("without it", stage, before, slow);
        }
    }
    return {};
}

}  // namespace hangtime::test
