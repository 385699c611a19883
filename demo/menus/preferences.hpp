#pragma once

// The player's controls and preferences, and their file.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <SDL_events.h>

#include <hangtime/base/params.hpp>
#include <hangtime/juice/feedback.hpp>
#include <hangtime/sdl/input_mapper.hpp>

namespace demo {

/// A key or a pad's control, as its index in the list of them all.
enum class Control : std::uint8_t {};

/// By the names that settings and action scripts use: "left_shift", "right_trigger".
std::optional<hangtime::sdl::Source> find_key(std::string_view name);
std::optional<hangtime::sdl::Source> find_pad_control(std::string_view name);

/// What this keyboard has printed on the key at that place: "A" for `SDL_SCANCODE_Q` on AZERTY.
std::string key_label(SDL_Scancode code);
/// The same, but with a sign for an arrow key.
std::string short_key_label(SDL_Scancode code);

/// What drives each of the hero's buttons. The menus' own keys are fixed, and are not here.
struct ControlMap {
    static constexpr std::size_t rows = 8;  ///< In the order of `hangtime::Button`.
    static constexpr std::size_t pad_column = 2;

    struct Slot {
        std::size_t row = 0;
        std::size_t column = 0;  ///< Two keys, and then the pad.

        friend bool operator==(const Slot&, const Slot&) = default;
    };

    ControlMap();

    /// Puts what the event presses in the slot. A slot that had it gets this one's old control, so
    /// that no button is left without. False if the event presses nothing that may go there.
    bool bind(Slot slot, const SDL_Event& event);
    /// Whether the event presses something that is bound.
    bool uses(const SDL_Event& event) const;
    /// For the player: "Left Shift".
    std::string label(Slot slot) const;
    /// With the left stick, and the triggers if they are free.
    hangtime::sdl::Bindings bindings() const;

    std::array<std::array<Control, 3>, rows> slots{};

    friend bool operator==(const ControlMap&, const ControlMap&) = default;
};

void describe(hangtime::ParamTable& table, ControlMap& map);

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
