#include "bench/workload.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <hangtime/base/math.hpp>

#include "bench/arena.hpp"

namespace hangtime::bench {
namespace {

constexpr std::size_t cast_size = 1000;
constexpr std::size_t warm_up_ticks = 60;
constexpr std::size_t timed_ticks = 600;

/// Some of the cast, with their inputs in the order in which they are read.
struct Crowd {
    std::vector<Vec2> spawns;
    std::vector<Input> inputs;

    void play(Rig& rig, std::size_t first_tick, std::size_t ticks, Tally& tally) const {
        for (std::size_t tick = first_tick; tick < first_tick + ticks; ++tick)
            rig.tick({&inputs[tick * spawns.size()], spawns.size()}, tally);
    }
};

void add_dashes_and_grabs(std::vector<Input>& inputs, Random& random) {
    Buttons held;
    int grab_ticks = 0;
    for (Input& input : inputs) {
        const Buttons before = held;
        held.set(Button::dash, random.chance(1.0 / 60));
        if (--grab_ticks <= 0) {
            held.set(Button::grab, random.chance(0.3));
            grab_ticks = random.integer(20, 83);
        }
        input.held = input.held | held;
        input.pressed = input.pressed | (held - before);
        input.released = input.released | (before - held);
    }
}

/// The same cast, whatever the size of a crowd.
std::vector<Crowd> make_crowds(std::size_t size, Play play) {
    Random random{1};
    Random other_buttons{2};
    std::vector<Crowd> crowds(cast_size / size);
    for (Crowd& crowd : crowds) {
        crowd.inputs.resize(size * (warm_up_ticks + timed_ticks));
        for (std::size_t member = 0; member < size; ++member) {
            crowd.spawns.push_back(random_spawn(random));
            std::vector<Input> inputs = random_inputs(random, warm_up_ticks + timed_ticks);
            if (play == Play::with_dashes_and_grabs) add_dashes_and_grabs(inputs, other_buttons);
            for (std::size_t tick = 0; tick < inputs.size(); ++tick)
                crowd.inputs[tick * size + member] = inputs[tick];
        }
    }
    return crowds;
}

}  // namespace

Vec2 random_spawn(Random& random) {
    const TileMap& map = arena()->tiles;
    while (true) {
        const int x = random.integer(0, map.width() - 1);
        const int y = random.integer(1, map.height() - 2);
        if (map.at(x, y) == Tile::empty && map.at(x, y + 1) == Tile::empty)
            return {x + 0.5, y + 0.25};
    }
}

std::vector<Input> random_inputs(Random& random, std::size_t ticks) {
    constexpr std::array<double, 5> directions{-1, -1, 1, 1, 0};
    std::vector<Input> inputs;
    Controls controls;
    int direction_ticks = 0;
    int jump_ticks = 0;
    while (inputs.size() < ticks) {
        if (--direction_ticks <= 0) {
            controls.stick.x = directions[random.next() % directions.size()];
            direction_ticks = random.integer(20, 83);
        }
        const bool press = random.chance(1.0 / 30);
        jump_ticks = press ? random.integer(4, 30) : jump_ticks - 1;
        const Buttons before = press ? Buttons{} : controls.held;
        controls.held.set(Button::jump, jump_ticks > 0);
        inputs.push_back(Input::from(controls, before));
    }
    return inputs;
}

void run_workload(benchmark::State& state, const RigMaker& make_rig, std::size_t characters,
                  Play play) {
    // Crowds take turns, or the processor would learn a lone character's branches by heart. Small
    // ones are timed several in a row, so that starting the clock does not count.
    const std::vector<Crowd> crowds = make_crowds(characters, play);
    std::vector<std::unique_ptr<Rig>> rigs(std::max<std::size_t>(20 / characters, 1));
    std::size_t played = 0;
    const auto crowd_of = [&](std::size_t rig) -> const Crowd& {
        return crowds[(played + rig) % crowds.size()];
    };
    Tally tally;
    double strayed = 0;
    bool escaped = false;
    while (state.KeepRunning()) {
        state.PauseTiming();
        for (std::size_t i = 0; i < rigs.size(); ++i) {
            Tally untimed;
            rigs[i] = make_rig(crowd_of(i).spawns);
            crowd_of(i).play(*rigs[i], 0, warm_up_ticks, untimed);
        }
        state.ResumeTiming();
        for (std::size_t i = 0; i < rigs.size(); ++i)
            crowd_of(i).play(*rigs[i], warm_up_ticks, timed_ticks, tally);
        for (std::size_t i = 0; i < rigs.size() * characters; ++i) {
            const Vec2 feet = rigs[i / characters]->position(i % characters);
            strayed += std::abs(feet.x - crowd_of(i / characters).spawns[i % characters].x);
            escaped = escaped || !Box{{}, arena()->size}.contains(feet);
        }
        played += rigs.size();
    }

    const auto runs = static_cast<double>(played * characters);
    const double ticks = runs * timed_ticks;
    const double grounded = static_cast<double>(tally.grounded) / ticks;
    const double jumps = static_cast<double>(tally.jumps) / runs;
    state.SetItemsProcessed(static_cast<std::int64_t>(ticks));
    state.counters["grounded"] = grounded;
    state.counters["jumps"] = jumps;
    state.counters["strayed"] = strayed / runs;
    state.counters["bytes"] = static_cast<double>(rigs[0]->bytes_per_character());
    if (escaped) state.SkipWithError("a character left the arena");
    if (grounded < 0.2 || jumps < 5 || strayed / runs < 5)
        state.SkipWithError("the characters hardly run, jump or land");
    if (play == Play::run_and_jump) return;
    state.counters["dashes"] = static_cast<double>(tally.dashes) / runs;
    state.counters["grabs"] = static_cast<double>(tally.grabs) / runs;
    if (tally.dashes == 0 || tally.grabs == 0)
        state.SkipWithError("nobody dashes, or nobody grabs");
}

}  // namespace hangtime::bench
