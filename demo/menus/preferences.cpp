#include "menus/preferences.hpp"

#include <utility>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>

#include "platform/folders.hpp"

namespace demo {

void describe(hangtime::ParamTable& table, Preferences& preferences) {
    table.add("sound.volume", preferences.volume,
              {hangtime::Unit::factor, {0, 1}, {0, 1}, "How loud the sounds are."});
    table.group("accessibility", preferences.accessibility);
    table.group("controls", preferences.controls);
}

hangtime::Result<hangtime::Warnings> PreferenceFile::load(Preferences& preferences) {
    auto outcome = read(preferences);
    saved_ = preferences;
    return outcome;
}

hangtime::Result<> PreferenceFile::save(Preferences preferences) {
    if (preferences == std::exchange(saved_, preferences) || folder_.empty()) return {};
    Preferences scratch;
    const hangtime::ParamValues defaults = hangtime::params_of(scratch).values();
    const auto before = read(scratch);
    std::error_code ignored;
    if (!before && exists(file(), ignored)) return before.error();

    hangtime::Result<> saved;
    if (exists(file(), ignored)) {
        saved = save_params(hangtime::params_of(preferences), file(), defaults);
    } else {
        create_directories(folder_, ignored);
        const auto text = patch_params(hangtime::params_of(preferences), "version = 1\n", defaults);
        saved = text ? hangtime::write_file(file(), *text) : text.error();
    }
    return saved && !before ? before.error() : saved;
}

hangtime::Result<hangtime::Warnings> PreferenceFile::read(Preferences& preferences) const {
    std::error_code ignored;
    if (folder_.empty() || !exists(file(), ignored)) return hangtime::Warnings{};
    auto loaded = load_params(hangtime::params_of(preferences), file());
    return loaded ? loaded : set_aside(file(), loaded.error());
}

}  // namespace demo
