#include <hangtime/stage/rollback.hpp>

namespace hangtime {

Result<Rollback<StageState>> start_rollback(const Stage& stage, const StageState& start,
                                            RollbackOptions options) {
    options.players = start.players.size();
    options.start_tick = start.tick;
    const auto step = [stage](StageState& state, std::span<const Input> inputs) {
        return stage.step(state, inputs);
    };
    return Rollback<StageState>::from(start, step, options);
}

}  // namespace hangtime
