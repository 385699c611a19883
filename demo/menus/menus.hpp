#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "menus/menu_keys.hpp"
#include "menus/page.hpp"
#include "menus/preferences.hpp"
#include "sound/sounds.hpp"

namespace demo {

enum class Screen : std::uint8_t { title, levels, pause, settings, controls, results, ending };
inline constexpr std::array<std::string_view, 7> screen_names{
    "title", "levels", "pause", "settings", "controls", "results", "ending"};

/// Somewhere that the level select leads.
struct Destination {
    enum class Kind : std::uint8_t { level, room, lesson };

    Kind kind{};
    std::size_t index = 0;  ///< Among the places, or among the lessons.
    std::string title{};
    std::optional<double> best{};  ///< Seconds.
};

/// What the menus tell of the game.
struct Standing {
    std::vector<Destination> destinations{};  ///< The campaign comes first, in order.
    std::optional<std::size_t> here{};        ///< Which of them is in play.
    double seconds = 0;                       ///< That this run took to the goal.
    bool counted = false;                     ///< Whether it could be a best.
    std::string tally{};                      ///< What else there is to say of it.
};

/// What the menus ask of the game.
struct MenuRequest {
    enum class Kind : std::uint8_t { go, restart, quit };

    Kind kind{};
    Destination to{};
};

/// A stack of screens, and the focus on each. It draws nothing, and knows the game only by its
/// `standing`.
class Menus {
public:
    /// It edits the preferences, which must outlive it.
    explicit Menus(Preferences& preferences) : preferences_{preferences} {}

    /// Over the screen in view, which going back returns to.
    void open(Screen screen);
    void close();
    bool is_open() const { return !stack_.empty(); }
    /// These three need an open menu.
    Screen screen() const { return stack_.back().screen; }
    std::size_t focus() const { return stack_.back().focus; }
    MenuPage page();
    /// Whether it takes the whole window, rather than lying over the game.
    bool fills_window() const {
        return is_open() && screen() != Screen::pause && screen() != Screen::results;
    }
    /// Seconds since this screen came into view.
    double age() const { return age_; }

    /// Give it every event. Returns true if it meant something to an open menu.
    bool take(const SDL_Event& event);
    /// The mouse, in the page's space.
    enum class Mouse : std::uint8_t { move, press, drag };
    void point(hangtime::Vec2 at, Mouse mouse);
    void advance(double seconds);

    Standing standing;
    std::optional<MenuRequest> request;  ///< These two wait until their owner takes them.
    std::optional<Sound> sound;

private:
    struct Layer {
        Screen screen{};
        std::size_t focus = 0;
    };

    void press(MenuKey key);
    void back();
    void slide(const MenuItem& item, double to);
    bool take_binding(const SDL_Event& event, std::optional<MenuKey> key);

    // pages.cpp: what is on each screen.
    std::function<void()> opener(Screen screen);
    std::function<void()> asker(MenuRequest::Kind kind, const Destination& to = {});
    MenuPage title_page();
    MenuPage levels_page();
    MenuPage pause_page();
    MenuPage results_page();
    MenuPage ending_page();
    // settings_pages.cpp
    MenuPage settings_page();
    MenuPage controls_page();

    Preferences& preferences_;
    std::vector<Layer> stack_;
    MenuKeys keys_;
    std::optional<ControlMap::Slot> binding_;  ///< The slot that waits for a press.
    double binding_seconds_ = 0;               ///< Until it gives up.
    double age_ = 0;
};

}  // namespace demo
