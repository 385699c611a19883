#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hangtime/time/ticks.hpp>

namespace hangtime {

namespace detail {

template <class State>
void copy_state(State& to, const State& from) {
    if constexpr (requires { copy_used(to, from); })
        copy_used(to, from);
    else
        to = from;
}

}  // namespace detail

/// The states after the latest ticks, with no gaps. It allocates only in its constructor, and
/// where copying a `State` does.
///
///     ring.save(state.tick, state);  // after every tick
///     if (const StageState* then = ring.find(state.tick - 30)) state = *then;
template <class State>
class SnapshotRing {
public:
    /// With room for that many ticks, and at least one.
    explicit SnapshotRing(std::size_t capacity) : slots_(capacity > 0 ? capacity : 1) {}

    /// Makes this the newest snapshot: later ticks are discarded, and so is the oldest if the ring
    /// is full. A tick that would leave a gap clears the ring first.
    void save(Ticks tick, const State& state) {
        const std::int64_t before = std::int64_t{tick} - oldest_;
        if (before < 0 || before > static_cast<std::int64_t>(size_)) {
            oldest_ = tick;
            size_ = 1;
        } else if (static_cast<std::size_t>(before) == capacity()) {
            ++oldest_;
            first_ = (first_ + 1) % capacity();
        } else {
            size_ = static_cast<std::size_t>(before) + 1;
        }
        detail::copy_state(slots_[slot_of(tick)], state);
    }

    /// The state after that tick, or null. The next `save` may overwrite it.
    const State* find(Ticks tick) const { return has(tick) ? &slots_[slot_of(tick)] : nullptr; }
    bool has(Ticks tick) const { return !empty() && tick >= oldest() && tick <= newest(); }
    void clear() { size_ = 0; }

    /// The first and last ticks held, if there are any.
    Ticks oldest() const { return oldest_; }
    Ticks newest() const { return oldest_ + (static_cast<Ticks>(size_) - 1); }

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    std::size_t capacity() const { return slots_.size(); }

private:
    std::size_t slot_of(Ticks tick) const {
        return (first_ + static_cast<std::size_t>(tick - oldest_)) % capacity();
    }

    std::vector<State> slots_;
    std::size_t first_ = 0;  ///< The slot of the oldest.
    std::size_t size_ = 0;
    Ticks oldest_ = 0;
};

}  // namespace hangtime
