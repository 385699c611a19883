#include "app/content.hpp"

#include <utility>

#include <hangtime/character/presets.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "platform/assets.hpp"

namespace demo {

using hangtime::Result;
using hangtime::Warnings;

Result<Warnings> Content::load(const Options& options) {
    auto loaded = hangtime::load_level(options.level.empty() ? asset("levels/playground.txt")
                                                             : options.level);
    if (!loaded) return loaded.error();
    level = std::make_shared<const hangtime::Level>(std::move(loaded).value());

    if (!options.script.empty()) {
        const auto holds = hangtime::load_script(options.script, options.tick_rate);
        if (!holds) return holds.error();
        script = to_inputs(*holds);
    }

    Result<Warnings> warnings = open_tuning(options.tuning);
    if (warnings) warnings->insert(warnings->end(), level->warnings.begin(), level->warnings.end());
    return warnings;
}

Result<Warnings> Content::open_tuning(const hangtime::TuningOptions& options) {
    std::filesystem::path file = options.file;
    if (!options.preset.empty()) {
        if (const auto applied = apply_preset(tuning, options.preset); !applied)
            return applied.error();
        // A session takes the values that it starts with as its defaults.
        session = hangtime::TuningSession{params_of(tuning)};
    } else if (file.empty()) {
        // Not over a preset, as it would override all of it.
        file = asset("tuning.toml");
    }
    Result<Warnings> warnings = file.empty() ? Warnings{} : session.open(file);
    if (!warnings) return warnings;
    if (const auto pinned = session.pin(options.assignments); !pinned) return pinned.error();
    return warnings;
}

}  // namespace demo
