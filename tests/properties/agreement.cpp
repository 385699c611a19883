#include <memory>

#include <hangtime/box2d/physics_level.hpp>

#include "properties/claims.hpp"
#include "world/collision.hpp"

namespace hangtime::test {
namespace {

/// Tiles in a tick: far more than the disturbances below, so that one alone is no difference.
constexpr double tolerance = 1e-3;

bool alike(const StageState& one, const StageState& other, int tick_rate) {
    const Body& a = one.hero().body;
    const Body& b = other.hero().body;
    return length(a.position - b.position) <= tolerance &&
           length(a.total_velocity() - b.total_velocity()) <= tolerance * tick_rate &&
           a.grounded == b.grounded && a.crushed == b.crushed && a.stuck == b.stuck;
}

/// A world that is only sure of its surfaces to within `slack` tiles.
class Blurred final : public World {
public:
    Blurred(const World& exact, double slack) : exact_{exact}, slack_{static_cast<float>(slack)} {}

    void gather(const Box& area, SurfaceList& surfaces) const override {
        NearbySurfaces{exact_, all_layers, 0}.for_each(area, [&](Surface surface) {
            surface.slack = slack_;
            surfaces.add(surface);
        });
    }
    bool solid_at(Vec2 point, Layers mask) const override { return exact_.solid_at(point, mask); }
    void sense(const Box& area, Layers mask, SensorList& sensors) const override {
        exact_.sense(area, mask, sensors);
    }

private:
    const World& exact_;
    float slack_;
};

/// Whether the core's tick ends otherwise when the surfaces are blurred, or the body is moved,
/// carried or resized, by a float's error.
bool too_close_to_call(const Stage& stage, const StageState& before, const Input& input,
                       const StageState& after) {
    const int tick_rate = stage.rules().tick_rate();
    const auto level = std::make_shared<Level>(stage.level());
    for (const double error : {2e-6, 1.6e-5, 3e-5}) {
        StageState blurred = before;
        stage.step(blurred, {&input, 1}, Blurred{stage.world_at(after.tick), error});
        if (!alike(blurred, after, tick_rate)) return true;
        for (const double growth : {0.0, -error, error}) {
            Tuning tuning = stage.rules().tuning();
            tuning.body.width += growth;
            tuning.body.height += growth;
            const Stage resized = Stage::from(level, tuning, tick_rate).value();
            for (const double x : {0.0, -error, error}) {
                for (const double y : {0.0, -error, error}) {
                    StageState state = before;
                    state.hero().body.position += Vec2{x, y};
                    if (state.hero().body.carried.x != 0) state.hero().body.carried.x += x;
                    resized.step(state, input);
                    if (!alike(state, after, tick_rate)) return true;
                }
            }
        }
    }
    return false;
}

}  // namespace

std::string find_disagreement(const RandomCase& made) {
    const Stage stage = made.stage();
    const int tick_rate = stage.rules().tick_rate();
    auto physics =
        box2d::PhysicsLevel::from(std::make_shared<Level>(stage.level()), tick_rate).value();
    StageState state = stage.start();
    for (const Input& input : made.inputs(tick_rate)) {
        const StageState before = state;
        StageState twin = state;
        stage.step(state, input);
        physics.step(stage, twin, input);
        ++ticks_checked;
        if (alike(state, twin, tick_rate)) continue;
        if (!too_close_to_call(stage, before, input, state)) {
            return report("back ends disagree", stage, before, state) + '\n' +
                   report("Box2D", stage, before, twin);
        }
        ++ticks_excused;
    }
    return {};
}

}  // namespace hangtime::test
