#pragma once

#include <filesystem>

#include <hangtime/juice/feedback.hpp>

#include "menus/controls.hpp"

namespace demo {

/// What the player sets, as against what the designer tunes.
struct Preferences {
    double volume = 0.8;
    hangtime::Accessibility accessibility{};
    ControlMap controls{};

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

void describe(hangtime::ParamTable& table, Preferences& preferences);

/// `settings.toml` in a folder. With no folder, nothing is read or written.
class PreferenceFile {
public:
    explicit PreferenceFile(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// A file that is damaged, or of a newer version, is renamed, and the problem says so.
    hangtime::Result<hangtime::Warnings> load(Preferences& preferences);
    /// Writes them in one step, if they have changed. The file keeps its comments. One that has
    /// been damaged meanwhile is set aside first.
    hangtime::Result<> save(Preferences preferences);

private:
    std::filesystem::path file() const { return folder_ / "settings.toml"; }
    hangtime::Result<hangtime::Warnings> read(Preferences& preferences) const;

    std::filesystem::path folder_;
    Preferences saved_;
};

}  // namespace demo
