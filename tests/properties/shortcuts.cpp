#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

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

/// It does nothing, but with a move of the game's ahead of them the built-in ones wait for no cue.
struct Bystander {
    static void choose(Tick& /*tick*/) {}
};

/// Tiles, or tiles/s. The two paths round differently.
constexpr double rounding = 1e-7;

bool same_event(const EventRecord& a, const EventRecord& b) {
    return a.type == b.type && a.id == b.id &&
           length(a.position - b.position) + std::abs(a.strength - b.strength) < rounding;
}

bool is_under_feet(const Body& body) {
    return std::abs(body.ground.point.x - body.position.x) < body.size.x / 2 + rounding;
}

/// What differs first, or null.
const char* compare(const Body& a, const Body& b) {
    if (length(a.position - b.position) + length(a.velocity - b.velocity) > rounding)
        return "the motion";
    if (std::tie(a.grounded, a.wall, a.dropping, a.crushed, a.stuck) !=
        std::tie(b.grounded, b.wall, b.dropping, b.crushed, b.stuck))
        return "a flag";
    const Contact& ground = a.ground;
    const Vec2 apart = ground.point - b.ground.point;
    // On level ground every point under the feet is in contact, and either may be given. Where two
    // surfaces meet there, that goes for the surface too.
    const bool ties = ground.normal.x == 0 && a.grounded && std::abs(apart.y) < rounding &&
                      is_under_feet(a) && is_under_feet(b) && std::abs(apart.x) >= rounding;
    const bool same_contact = length(apart) < rounding && ground.id == b.ground.id &&
                              ground.one_way == b.ground.one_way &&
                              ground.material == b.ground.material;
    const bool same_ground =
        (ties || same_contact) && length(ground.normal - b.ground.normal) < rounding;
    return same_ground && length(a.carried - b.carried) < rounding ? nullptr : "the ground contact";
}

}  // namespace

std::string find_bad_shortcut(const RandomCase& made) {
    const Stage stage = made.stage();
    StageState state = stage.start();
    for (const Input& input : made.inputs(stage.rules().tick_rate())) {
        const StageState before = state;
        StageState slow = state;
        const Events events = stage.step(state, input);
        const Events slow_events =
            stage.step(slow, {&input, 1}, Restless{stage.world_at(state.tick)});
        ++ticks_checked;

        const char* difference = compare(state.hero().body, slow.hero().body);
        if (state.hero().touching != slow.hero().touching) difference = "the lasting contacts";
        if (!std::equal(events.begin(), events.end(), slow_events.begin(), slow_events.end(),
                        same_event))
            difference = "the events";
        if (difference != nullptr) {
            return report(std::string{"a shortcut changes "} + difference, stage, before, state) +
                   '\n' + report("without it", stage, before, slow);
        }
    }
    return {};
}

std::string find_missed_cue(const RandomCase& made) {
    const Stage stage = made.stage();
    const int tick_rate = stage.rules().tick_rate();
    Tuning tuning = stage.rules().tuning();
    tuning.moves.add<Bystander>("bystander");
    const Stage uncued = stage.retuned(tuning, tick_rate).value();

    StageState state = stage.start();
    for (const Input& input : made.inputs(tick_rate)) {
        const StageState before = state;
        StageState slow = state;
        const Events events = stage.step(state, input);
        const Events slow_events = uncued.step(slow, input);
        ++ticks_checked;
        if (state_hash(state.hero()) != state_hash(slow.hero()) ||
            !std::equal(events.begin(), events.end(), slow_events.begin(), slow_events.end(),
                        same_event)) {
            return report("a move missed its turn", stage, before, state) + '\n' +
                   report("with every turn", stage, before, slow);
        }
    }
    return {};
}

}  // namespace hangtime::test
