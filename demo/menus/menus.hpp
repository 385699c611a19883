#pragma once

// The menus as data, and how keys, pads and the mouse work them. `MenuView` draws them.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <SDL_events.h>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/params.hpp>

#include "menus/preferences.hpp"
#include "platform/screen.hpp"
#include "sim/remote_play.hpp"
#include "sim/world_map.hpp"
#include "sound/sound.hpp"

namespace demo {

/// Something on a page that can have the focus: a button, a slider if it has a `value`, or a field
/// to type in if it has a `text`.
struct MenuItem {
    hangtime::Box box{};
    std::string label{};
    std::function<void()> pick{};
    std::string detail{};  ///< Smaller, under the label.
    std::string badge{};   ///< On a disc above the label.
    bool done = false;     ///< It has a gold badge.
    double* value = nullptr;
    hangtime::Range range{};
    std::string* text = nullptr;  ///< While it is empty, `detail` is shown in its place.

    /// The part of a slider that its knob moves along.
    hangtime::Box track() const {
        const bool narrow = box.size().x < 400;
        return {box.center() - hangtime::Vec2{narrow ? 24.0 : 50.0, 4},
                {box.max.x - (narrow ? 76 : 90), box.center().y + 4}};
    }
};

struct Caption {
    hangtime::Vec2 at{};  ///< Its middle.
    std::string text{};
    double size = 18;
    double max_width = 900;
};

/// A menu, laid out with y up about the middle of a space that is `size` at least.
struct MenuPage {
    hangtime::Vec2 size{960, 540};
    hangtime::Box sheet{};  ///< The paper that it is on. The title has none.
    std::string heading{};
    std::vector<Caption> captions{};
    std::vector<MenuItem> items{};
    std::string hint{};
    hangtime::Vec2 logo{0, 152};  ///< These two are for the title.
    double logo_scale = 1;
    double overflow = 0;  ///< How far it scrolls.
};

enum class MenuKey : std::uint8_t { left, right, up, down, pick, back };

/// The keys and the pad's controls that work the menus. They cannot be rebound.
class MenuKeys {
public:
    /// Give it every event, so that it knows where the stick is.
    std::optional<MenuKey> take(const SDL_Event& event);
    /// Call it every frame. A direction that is held on the pad repeats, as keys do.
    std::optional<MenuKey> repeat(double seconds);
    void release() { held_.reset(); }

private:
    std::optional<MenuKey> take_stick(const SDL_ControllerAxisEvent& motion);

    std::optional<MenuKey> held_;
    std::optional<MenuKey> tilted_;
    double until_repeat_ = 0;
};

enum class Screen : std::uint8_t {
    title,
    levels,
    pause,
    settings,
    controls,
    results,
    ending,
    part_two,
    new_game,
    map,
    world_ending,
    two_players,
    host,
    join,
};
inline constexpr std::array<std::string_view, 14> screen_names{
    "title",    "levels",   "pause", "settings",     "controls",    "results", "ending",
    "part_two", "new_game", "map",   "world_ending", "two_players", "host",    "join"};

constexpr bool is_ending(Screen screen) {
    return screen == Screen::ending || screen == Screen::world_ending;
}

/// Somewhere that the level select leads.
struct Destination {
    enum class Kind : std::uint8_t { level, room, lesson, world };

    Kind kind{};
    std::size_t index = 0;  ///< Among the places, or among the lessons.
    std::string title{};
    std::optional<double> best{};  ///< Seconds.
    bool new_game = false;         ///< Of the world, in place of the saved one.
    Company company = Company::alone;
    bool takes_two = true;
};

/// What the menus show about the game.
struct GameStatus {
    std::vector<Destination> destinations{};  ///< The campaign comes first, in order.
    std::optional<std::size_t> here{};        ///< Which of them is in play.
    double seconds = 0;                       ///< From the start of this run to the goal.
    bool counted = false;                     ///< Whether the run could count as a best time.
    std::string tally{};                      ///< Gems and deaths, as text.
    std::optional<WorldMap> map{};            ///< Of the world in play, if it is one.
    bool saving = false;  ///< Progress is being saved, so a restart only goes to the checkpoint.
    std::optional<Tally> saved{};  ///< Of the saved game, if there is one that can be read.
    std::string unreadable{};      ///< Why the saved game cannot be read, if it cannot.
    bool visiting = false;         ///< A link is in play, whose runs can be sent back.
    std::string refusal{};         ///< Why the last match could not begin, if it could not.
    Company company = Company::alone;
};

/// What the menus ask of the game.
struct MenuRequest {
    enum class Kind : std::uint8_t {
        go,
        restart,
        quit,
        share,
        share_file,
        leave_link,
        save_match,
        leave_match
    };

    Kind kind{};
    Destination to{};
};

/// A stack of screens, and the focus on each. It draws nothing, and knows the game only by its
/// `status`.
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
        return is_open() && screen() != Screen::pause && screen() != Screen::results &&
               screen() != Screen::map;
    }
    /// A phone has no room for the panels beside any menu.
    bool hides_panels() const { return fills_window() || (is_open() && phone_sized()); }
    /// The text of the field that has the focus, or null.
    std::string* field();
    /// Seconds since this screen came into view.
    double age() const { return age_; }

    /// Give it every event. Returns true if it meant something to an open menu.
    bool take(const SDL_Event& event);
    /// The mouse, in the page's space.
    enum class Mouse : std::uint8_t { move, press, drag };
    void point(hangtime::Vec2 at, Mouse mouse);
    /// Moves a page that is too long up by that much, as far as it goes.
    void scroll(double by);
    void advance(double seconds);

    GameStatus status;
    Meeting to_host{.host_at = "7777"};
    Meeting to_join;
    std::optional<MenuRequest> request;  ///< These two wait until their owner takes them.
    std::optional<Sound> sound;

private:
    struct Layer {
        Screen screen{};
        std::size_t focus = 0;
        double scroll = 0;
    };

    void press(MenuKey key);
    void back();
    void slide(const MenuItem& item, double to);
    bool take_binding(const SDL_Event& event, std::optional<MenuKey> key);
    /// Returns true if the event was for a field.
    bool take_typing(const SDL_Event& event);

    // What is on each screen.
    MenuPage desktop_page();
    std::function<void()> opener(Screen screen);
    std::function<void()> asker(MenuRequest::Kind kind, const Destination& to = {});
    MenuPage title_page();
    MenuPage levels_page();
    MenuPage pause_page();
    MenuPage results_page();
    MenuPage visit_page();
    MenuPage ending_page();
    MenuPage settings_page();
    MenuPage controls_page();
    MenuPage part_two_page();
    MenuPage new_game_page();
    MenuPage map_page();
    MenuPage world_ending_page();
    MenuPage two_players_page();
    MenuPage meeting_page();
    MenuPage match_page();
    /// Who is to play wherever the open screens lead.
    Company company() const;
    /// Goes to the game's world, for the saved game or a new one.
    std::function<void()> world_asker(bool new_game);

    Preferences& preferences_;
    std::vector<Layer> stack_;
    MenuKeys keys_;
    std::optional<ControlMap::Slot> binding_;  ///< The slot that waits for a press.
    double binding_seconds_ = 0;               ///< Until it gives up.
    double age_ = 0;
};

/// For the pages.
using MenuEntry = std::pair<std::string, std::function<void()>>;
inline constexpr const char* usual_hint = "Enter or A chooses      Esc or B goes back";
/// Downward from the first one's middle.
void add_buttons(MenuPage& page, hangtime::Vec2 at, const std::vector<MenuEntry>& entries);

}  // namespace demo
