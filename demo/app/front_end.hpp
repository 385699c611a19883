#pragma once

// All that stands around the game: its menus, the player's preferences, and the way between places.

#include <filesystem>
#include <optional>
#include <vector>

#include <hangtime/sdl/gestures.hpp>
#include <hangtime/sdl/input_mapper.hpp>

#include "app/actions.hpp"
#include "app/content.hpp"
#include "app/saved_progress.hpp"
#include "app/saved_runs.hpp"
#include "menus/menu_view.hpp"

namespace demo {

/// Runs the menus. It never changes the game, and hands back what the player asks of it.
class FrontEnd {
public:
    /// What the player has asked for in a frame.
    struct Wishes {
        std::optional<Action> action{};
        std::optional<Destination> destination{};  ///< The window is covered, so go there now.
        std::optional<Screen> card{};              ///< Open it: its delay is over.
    };

    /// The animator and the mixer must outlive it.
    FrontEnd(const HeroAnimator& hero, Mixer& mixer, const std::filesystem::path& user_folder)
        : mixer_{mixer}, file_{user_folder}, view_{hero} {}
    FrontEnd(const FrontEnd&) = delete;
    FrontEnd& operator=(const FrontEnd&) = delete;

    hangtime::Result<hangtime::Warnings> load_preferences() { return file_.load(edited_); }
    /// Passes changes on, and saves them. The panels edit `shown`, and whichever has changed wins.
    hangtime::Result<> apply_preferences(hangtime::sdl::InputMapper& input,
                                         hangtime::Accessibility& shown);
    /// As they were last applied.
    const Preferences& preferences() const { return applied_; }

    void open(Screen screen, GameStatus status);
    void close();
    /// Asks for the card that follows a goal, a moment from now.
    void schedule(Screen card);
    void cancel_card() { card_.reset(); }
    const Menus& menus() const { return menus_; }
    Menus& menus() { return menus_; }
    bool pauses_game() const { return menus_.is_open() && menus_.screen() != Screen::results; }

    /// Returns true if the game should not see the event, and adds any shortcut that works over a
    /// menu to `actions`. While `asking`, the question about unsaved edits has the controls.
    bool take(const SDL_Event& event, bool asking, std::vector<Action>& actions);
    /// Returns true if the finger is the menu's. A tap picks, and a drag scrolls or slides.
    bool take_finger(const hangtime::sdl::Touch& touch);
    void cancel_finger() { finger_.cancel(); }
    /// The labels of the open menu's items, and where the last frame had them in the window.
    std::vector<std::pair<std::string, Box>> menu_items();
    Wishes advance(double seconds, bool asking);
    void draw_menu(const Box& screen, double seconds);
    void draw_transition() const;

private:
    /// Returns true for a click on an open menu.
    bool take_mouse(const SDL_Event& event);

    Mixer& mixer_;
    Preferences edited_;
    Preferences applied_;
    PreferenceFile file_;
    Menus menus_{edited_};
    MenuView view_;
    hangtime::sdl::Gesture finger_;
    Transition transition_;
    std::optional<Screen> card_;
    double card_in_ = 0;  ///< Seconds.
};

/// The campaign with its best times, then the other places and the lessons. It leaves `best_runs`
/// open at any level.
std::vector<Destination> list_destinations(const Content& content, BestRuns& best_runs,
                                           hangtime::Warnings& problems);

/// Fills in what the menus say of the run in play, and of the saved game.
void describe_run(const Game& game, const Content& content, const SavedProgress& progress,
                  GameStatus& status);

}  // namespace demo
