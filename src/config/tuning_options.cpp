#include <hangtime/character/tuning.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/tuning_options.hpp>

namespace hangtime {

Result<Warnings> load_tuning(Tuning& tuning, const TuningOptions& options) {
    Tuning draft = tuning;
    if (!options.preset.empty()) {
        if (const Result<> applied = apply_preset(draft, options.preset); !applied)
            return applied.error();
    }
    const ParamTable table = params_of(draft);
    Result<Warnings> loaded = options.file.empty() ? Warnings{} : load_params(table, options.file);
    if (!loaded) return loaded;
    if (const Result<> set = assign_params(table, options.assignments); !set) return set.error();
    tuning = draft;
    return loaded;
}

}  // namespace hangtime
