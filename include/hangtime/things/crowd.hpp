#pragma once

// Characters that stand on and block one another.

#include <cstddef>
#include <cstdint>
#include <span>

#include <hangtime/character/step.hpp>

namespace hangtime {

/// A game's characters, as `step_crowd` drives them.
class Crowd {
public:
    static constexpr std::size_t max_size = 256;
    /// A member's surfaces have this id plus its index.
    static constexpr std::uint32_t first_id = 0x7000'0000;

    virtual ~Crowd() = default;

    /// More than `max_size` aborts.
    virtual std::size_t size() const = 0;
    /// Null for a member that neither blocks nor is blocked, such as a dead one.
    virtual const Body* body(std::size_t member) const = 0;
    /// Takes the member's tick in this world. It is called once for each.
    virtual void step(std::size_t member, const World& world) = 0;
    /// The body as that tick would leave it. This must change nothing: step a copy.
    virtual Body predict(std::size_t member, const World& world) const = 0;
};

/// Takes one tick of each member, in a world that holds the others too. The result does not depend
/// on their order. Two that overlap pass through each other until they are apart. Never allocates.
HANGTIME_API void step_crowd(Crowd& crowd, const World& world, double tick_seconds);

/// The same for characters under one set of rules, with an input for each in order. An event's
/// `actor` is the character's index.
HANGTIME_API Events step_crowd(std::span<Character> characters, const Rules& rules,
                               std::span<const Input> inputs, const World& world);

}  // namespace hangtime
