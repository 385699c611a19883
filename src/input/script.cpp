#include <hangtime/input/input.hpp>

namespace hangtime {

std::vector<Input> to_inputs(const Script& script) {
    std::vector<Input> inputs;
    Buttons before;
    for (const Hold& hold : script) {
        for (Ticks tick = 0; tick < hold.ticks; ++tick) {
            inputs.push_back(Input::from(hold.controls, before));
            before = hold.controls.held;
        }
    }
    return inputs;
}

}  // namespace hangtime
