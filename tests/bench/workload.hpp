#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <benchmark/benchmark.h>

#include <hangtime/base/math.hpp>
#include <hangtime/input/input.hpp>

namespace hangtime::bench {

inline constexpr int tick_rate = 60;

/// What the characters did, to show that every rig does the same work.
struct Tally {
    std::int64_t grounded = 0;
    std::int64_t jumps = 0;
    std::int64_t dashes = 0;
    std::int64_t grabs = 0;
};

/// Which buttons the players use.
enum class Play { run_and_jump, with_dashes_and_grabs };

/// One way of moving a crowd of characters through the arena.
class Rig {
public:
    virtual ~Rig() = default;
    /// Takes an input for each character.
    virtual void tick(std::span<const Input> inputs, Tally& tally) = 0;
    /// Of a character's feet, in the arena.
    virtual Vec2 position(std::size_t character) const = 0;
    virtual std::size_t bytes_per_character() const = 0;
};

using RigMaker = std::function<std::unique_ptr<Rig>(std::span<const Vec2> spawns)>;

/// A free place in the arena.
Vec2 random_spawn(Random& random);
/// One character's inputs, as `run_workload` describes them.
std::vector<Input> random_inputs(Random& random, std::size_t ticks);

/// Times crowds of up to 1,000 characters: 60 ticks to warm up, then 600 timed. Each holds left,
/// right or nothing (40, 40 and 20%) for 20 to 83 ticks, and presses jump on one tick in 30.
/// It is an error if a character leaves the arena, or if the crowd hardly runs, jumps or lands.
/// With dashes and grabs, each also presses dash on one tick in 60, and holds grab for 30% of
/// stretches of 20 to 83 ticks. It is then an error if none dashes or none grabs.
void run_workload(benchmark::State& state, const RigMaker& make_rig, std::size_t characters,
                  Play play = Play::run_and_jump);

}  // namespace hangtime::bench
