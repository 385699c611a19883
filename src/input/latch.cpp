#include <algorithm>

#include <hangtime/base/hash.hpp>
#include <hangtime/input/latch.hpp>

namespace hangtime {

void InputLatch::feed(const Controls& now) {
    for (std::size_t index = 0; index < waiting_edges_.size(); ++index) {
        const auto button = static_cast<Button>(index);
        if (now.held.has(button) != latest_.held.has(button)) ++waiting_edges_[index];
    }
    latest_ = now;
}

Input InputLatch::take() {
    Buttons held = delivered_;
    Buttons there_and_back;
    for (std::size_t index = 0; index < waiting_edges_.size(); ++index) {
        const auto button = static_cast<Button>(index);
        const auto edges = std::min<std::uint32_t>(waiting_edges_[index], 2);
        waiting_edges_[index] -= edges;
        if (edges == 1) held.set(button, !held.has(button));
        if (edges == 2) there_and_back.set(button);
    }
    Input input = Input::from({held, latest_.stick}, delivered_);
    input.pressed = input.pressed | there_and_back;
    input.released = input.released | there_and_back;
    delivered_ = held;
    return input;
}

void InputLatch::drop_taps() {
    for (auto& edges : waiting_edges_) edges %= 2;
}

std::uint64_t state_hash(const InputLatch& latch) {
    const auto& [latest, delivered, waiting_edges] = latch;
    return Hasher{}.add(latest, delivered, waiting_edges).value();
}

}  // namespace hangtime
