#include "menus/menus.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include <fmt/format.h>

#include "menus/phone_layout.hpp"

namespace demo {
namespace {

/// The item that lies that way from `from`. Past the edge it comes round from the other side.
std::size_t neighbour(const MenuPage& page, std::size_t from, hangtime::Vec2 direction) {
    constexpr double way_round = 10'000;
    std::size_t nearest = from;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < page.items.size(); ++index) {
        const hangtime::Vec2 offset =
            page.items[index].box.center() - page.items[from].box.center();
        const double ahead = dot(offset, direction);
        const double aside = std::abs(cross(offset, direction));
        // Sideways stays in its row; up and down go to the next row, wherever its items are.
        if (std::abs(ahead) < 1 || (direction.x != 0 && aside > 1)) continue;
        const double cost = (ahead > 0 ? ahead : way_round + ahead) + aside / 100;
        if (cost >= least) continue;
        least = cost;
        nearest = index;
    }
    return nearest;
}

std::optional<MenuKey> menu_key_of(SDL_Scancode code) {
    switch (code) {
        case SDL_SCANCODE_LEFT:
        case SDL_SCANCODE_A: return MenuKey::left;
        case SDL_SCANCODE_RIGHT:
        case SDL_SCANCODE_D: return MenuKey::right;
        case SDL_SCANCODE_UP:
        case SDL_SCANCODE_W: return MenuKey::up;
        case SDL_SCANCODE_DOWN:
        case SDL_SCANCODE_S: return MenuKey::down;
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER:
        case SDL_SCANCODE_SPACE:
        case SDL_SCANCODE_Z: return MenuKey::pick;
        case SDL_SCANCODE_ESCAPE: return MenuKey::back;
        default: return std::nullopt;
    }
}

std::optional<MenuKey> menu_key_of(const SDL_ControllerButtonEvent& event) {
    switch (event.button) {
        case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return MenuKey::left;
        case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return MenuKey::right;
        case SDL_CONTROLLER_BUTTON_DPAD_UP: return MenuKey::up;
        case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return MenuKey::down;
        case SDL_CONTROLLER_BUTTON_A: return MenuKey::pick;
        case SDL_CONTROLLER_BUTTON_B:
        case SDL_CONTROLLER_BUTTON_START: return MenuKey::back;
        default: return std::nullopt;
    }
}

std::string time_text(double seconds) {
    const long hundredths = std::lround(seconds * 100);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

std::string share_text(int found, int all) {
    return fmt::format("{} of {}", found, all);
}

std::string progress_text(const Tally& tally) {
    return fmt::format("{}, {} gems, {} rooms", time_text(tally.seconds),
                       share_text(tally.gems, tally.all_gems),
                       share_text(tally.rooms, tally.all_rooms));
}

std::vector<Destination> all_of_kind(const GameStatus& status, Destination::Kind kind) {
    std::vector<Destination> some = status.destinations;
    std::erase_if(some, [&](const Destination& one) { return one.kind != kind; });
    return some;
}

}  // namespace

void add_buttons(MenuPage& page, hangtime::Vec2 at, const std::vector<MenuEntry>& entries) {
    for (const auto& [label, pick] : entries) {
        page.items.push_back(
            {{at - hangtime::Vec2{130, 21}, at + hangtime::Vec2{130, 21}}, label, pick});
        at.y -= 52;
    }
}

std::optional<MenuKey> MenuKeys::take(const SDL_Event& event) {
    std::optional<MenuKey> key;
    if (event.type == SDL_KEYDOWN) {
        key = menu_key_of(event.key.keysym.scancode);
        return event.key.repeat && key >= MenuKey::pick ? std::nullopt : key;
    }
    if (event.type == SDL_CONTROLLERBUTTONUP || event.type == SDL_CONTROLLERDEVICEREMOVED)
        release();
    if (event.type == SDL_CONTROLLERBUTTONDOWN) key = menu_key_of(event.cbutton);
    if (event.type == SDL_CONTROLLERAXISMOTION) key = take_stick(event.caxis);
    if (key && key < MenuKey::pick) {
        held_ = key;
        until_repeat_ = 0.4;
    }
    return key;
}

std::optional<MenuKey> MenuKeys::repeat(double seconds) {
    until_repeat_ -= seconds;
    if (until_repeat_ > 0) return std::nullopt;
    until_repeat_ = 0.1;
    return held_;
}

std::optional<MenuKey> MenuKeys::take_stick(const SDL_ControllerAxisEvent& motion) {
    const bool sideways = motion.axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (!sideways && motion.axis != SDL_CONTROLLER_AXIS_LEFTY) return std::nullopt;
    const MenuKey less = sideways ? MenuKey::left : MenuKey::up;
    const MenuKey more = sideways ? MenuKey::right : MenuKey::down;
    const double tilt = 1.0 * motion.value / SDL_JOYSTICK_AXIS_MAX;
    if ((tilted_ == less && tilt > -0.35) || (tilted_ == more && tilt < 0.35)) {
        tilted_.reset();
        release();
    }
    if (tilted_ || std::abs(tilt) < 0.6) return std::nullopt;
    tilted_ = tilt < 0 ? less : more;
    return tilted_;
}

void Menus::open(Screen screen) {
    if (screen == Screen::title || is_ending(screen)) close();
    stack_.push_back({screen});
    if (screen == Screen::levels) {
        const std::vector<MenuItem> items = levels_page().items;
        const std::size_t here = status.here.value_or(0);
        const auto found = std::ranges::find_if(items, [&](const MenuItem& item) {
            return here < status.destinations.size() &&
                   item.label == status.destinations[here].title;
        });
        if (found != items.end())
            stack_.back().focus = static_cast<std::size_t>(found - items.begin());
    }
    binding_.reset();
    keys_.release();
    age_ = 0;
}

void Menus::close() {
    stack_.clear();
    binding_.reset();
}

MenuPage Menus::page() {
    MenuPage page = desktop_page();
    if (for_fingers()) page.hint.clear();
    // Some items are only there for fingers.
    stack_.back().focus = std::min(focus(), page.items.size() - 1);
    if (!phone_sized()) return page;
    page = fit_to_phone(std::move(page), screen(), window_size());
    const double by = std::min(stack_.back().scroll, page.overflow);
    return scrolled(std::move(page), by);
}

void Menus::scroll(double by) {
    if (is_open())
        stack_.back().scroll = std::clamp(stack_.back().scroll + by, 0.0, page().overflow);
}

MenuPage Menus::desktop_page() {
    switch (screen()) {
        case Screen::title: return title_page();
        case Screen::levels: return levels_page();
        case Screen::pause:
            if (status.company > Company::pair) return match_page();
            return status.visiting ? visit_page() : pause_page();
        case Screen::settings: return settings_page();
        case Screen::controls: return controls_page();
        case Screen::results: return status.visiting ? visit_page() : results_page();
        case Screen::part_two: return part_two_page();
        case Screen::new_game: return new_game_page();
        case Screen::map: return map_page();
        case Screen::world_ending: return world_ending_page();
        case Screen::two_players: return two_players_page();
        case Screen::host:
        case Screen::join: return meeting_page();
        case Screen::ending: break;
    }
    return ending_page();
}

bool Menus::take(const SDL_Event& event) {
    if (take_typing(event)) return true;
    const std::optional<MenuKey> key = keys_.take(event);
    if (!is_open()) return false;
    if (binding_) return take_binding(event, key);
    if (key) press(*key);
    return key.has_value();
}

bool Menus::take_binding(const SDL_Event& event, std::optional<MenuKey> key) {
    keys_.release();
    if (event.type == SDL_KEYDOWN && event.key.repeat) return true;
    const bool bound = binding_ && preferences_.controls.bind(*binding_, event);
    if (bound) sound = Sound::menu_pick;
    if (bound || key == MenuKey::back) binding_.reset();
    return event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN;
}

void Menus::point(hangtime::Vec2 at, Mouse mouse) {
    if (!is_open()) return;
    if (mouse == Mouse::press) binding_.reset();
    if (binding_) return;
    const MenuPage shown = page();
    const auto under = std::find_if(shown.items.begin(), shown.items.end(),
                                    [&](const MenuItem& item) { return item.box.contains(at); });
    if (mouse != Mouse::drag) {
        if (under == shown.items.end()) return;
        const auto index = static_cast<std::size_t>(under - shown.items.begin());
        if (std::exchange(stack_.back().focus, index) != index) sound = Sound::menu_move;
    }
    const MenuItem& item = shown.items[focus()];
    if (item.value && mouse != Mouse::move && item.track().grown(20).contains(at)) {
        const double share = (at.x - item.track().min.x) / item.track().size().x;
        slide(item, std::lerp(item.range.min, item.range.max, share));
    } else if (mouse == Mouse::press) {
        press(MenuKey::pick);
    }
}

void Menus::advance(double seconds) {
    age_ += seconds;
    binding_seconds_ -= seconds;
    if (binding_seconds_ <= 0) binding_.reset();
    if (const std::optional<MenuKey> key = keys_.repeat(seconds); key && is_open()) press(*key);
}

void Menus::press(MenuKey key) {
    // The card comes up by itself, and must not take a jump for an answer.
    if ((screen() == Screen::results || screen() == Screen::world_ending) && age_ < 0.3) return;
    if (key == MenuKey::back) return back();
    const MenuPage shown = page();
    const MenuItem& item = shown.items[focus()];
    if (key == MenuKey::pick) {
        if (!item.pick) return;
        sound = Sound::menu_pick;
        return item.pick();
    }
    constexpr std::array<hangtime::Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, 1}, {0, -1}}};
    const hangtime::Vec2 way = ways.at(static_cast<std::size_t>(key));
    if (item.value && way.x != 0) return slide(item, *item.value + 0.05 * way.x);
    const std::size_t next = neighbour(shown, focus(), way);
    if (std::exchange(stack_.back().focus, next) != next) sound = Sound::menu_move;
    scroll(-shown.items[next].box.center().y);
}

void Menus::back() {
    sound = Sound::menu_move;
    if (is_ending(screen())) return open(Screen::title);
    if (screen() == Screen::title) {
        // Quit is the last item. One press too many must not end the game.
        stack_.back().focus = page().items.size() - 1;
        return;
    }
    stack_.pop_back();
    age_ = 0;
}

void Menus::slide(const MenuItem& item, double to) {
    const double value = std::clamp(std::round(to * 20) / 20, item.range.min, item.range.max);
    if (std::exchange(*item.value, value) != value) sound = Sound::menu_move;
}

std::function<void()> Menus::opener(Screen screen) {
    return [this, screen] { open(screen); };
}

std::function<void()> Menus::asker(MenuRequest::Kind kind, const Destination& to) {
    return [this, kind, to] {
        request = MenuRequest{kind, to};
        request->to.company = company();
    };
}

MenuPage Menus::title_page() {
    const auto levels = all_of_kind(status, Destination::Kind::level);
    const auto unbeaten = std::find_if(levels.begin(), levels.end(),
                                       [](const Destination& level) { return !level.best; });
    const bool midway = unbeaten != levels.begin() && unbeaten != levels.end();
    MenuPage page{.captions = {{{0, 72}, "A small game about how a jump feels", 22}},
                  .hint = "Arrows or D-pad move      Enter or A chooses"};
    add_buttons(page, {0, 14},
                {{midway ? "Continue" : "Play",
                  asker(MenuRequest::Kind::go, midway ? *unbeaten : status.destinations.front())},
                 {"Levels", opener(Screen::levels)},
                 {"Settings", opener(Screen::settings)},
                 {"Quit", asker(MenuRequest::Kind::quit)}});
    const auto share_row = [&](std::size_t index, const char* label, Screen next) {
        const hangtime::Box row = page.items[index].box;
        page.items[index].box = row.moved({-136, 0});
        page.items.insert(page.items.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                          {row.moved({136, 0}), label, opener(next)});
    };
    if (!for_fingers()) share_row(1, "Two players", Screen::two_players);
    if (!all_of_kind(status, Destination::Kind::world).empty())
        share_row(0, "Part two", Screen::part_two);
    return page;
}

MenuPage Menus::levels_page() {
    MenuPage page{.sheet = {{-440, -228}, {440, 222}}, .heading = "Levels", .hint = usual_hint};
    const bool alone = company() == Company::alone;
    const auto add_grid = [&](Destination::Kind kind, double top, double height, std::size_t rows) {
        std::vector<Destination> some = all_of_kind(status, kind);
        std::erase_if(some, [&](const Destination& one) { return !alone && !one.takes_two; });
        const std::size_t columns = (some.size() + rows - 1) / rows;
        for (std::size_t index = 0; index < some.size(); ++index) {
            const double pitch = 832.0 / static_cast<double>(columns);
            const std::size_t row = index / columns;
            const hangtime::Vec2 corner{-410 + pitch * static_cast<double>(index % columns),
                                        top - (height + 12) * static_cast<double>(row)};
            const Destination& to = some[index];
            MenuItem item{{{corner.x, corner.y - height}, {corner.x + pitch - 12, corner.y}},
                          to.title,
                          asker(MenuRequest::Kind::go, to)};
            if (kind == Destination::Kind::level) {
                item.badge = std::to_string(index + 1);
                item.detail = to.best ? "Best " + time_text(*to.best) : "No time yet";
                item.done = to.best.has_value();
                if (!alone) item.detail = "For two";
            }
            page.items.push_back(std::move(item));
        }
    };
    add_grid(Destination::Kind::level, 180, 100, 2);
    page.captions.push_back({{0, -56}, "Rooms to play in"});
    add_grid(Destination::Kind::room, -74, 42, 1);
    page.captions.push_back({{0, -140}, alone ? "Lessons" : "A whole world, which is not saved"});
    add_grid(alone ? Destination::Kind::lesson : Destination::Kind::world, -158, 42, 1);
    if (for_fingers())
        page.items.push_back({{{-430, 190}, {-320, 234}}, "Back", [this] { back(); }});
    return page;
}

MenuPage Menus::pause_page() {
    std::vector<MenuEntry> entries{
        {"Resume", [this] { close(); }},
        {status.saving ? "Last checkpoint" : "Restart", asker(MenuRequest::Kind::restart)},
        {"Levels", opener(Screen::levels)},
        {"Settings", opener(Screen::settings)},
        {"Title screen", opener(Screen::title)},
        {"Quit", asker(MenuRequest::Kind::quit)}};
    if (status.map) entries.insert(entries.begin() + 1, {"Map", opener(Screen::map)});
    const double top = 40 + 26 * static_cast<double>(entries.size());
    MenuPage page{.size = {460, 540},
                  .sheet = {{-175, -top}, {175, top}},
                  .heading = "Paused",
                  .hint = "F1 shows or hides the sliders"};
    if (status.here)
        page.captions.push_back({{0, top - 50}, status.destinations[*status.here].title});
    add_buttons(page, {0, top - 92}, entries);
    return page;
}

MenuPage Menus::results_page() {
    const std::size_t here = status.here.value_or(0);
    const Destination& level = status.destinations[here];
    std::string verdict = "Rewound or watched, so not counted";
    if (status.counted && level.best) {
        const double behind = status.seconds - *level.best;
        verdict =
            behind <= 0 ? "Your best time!" : fmt::format("{:.2f} s behind your best", behind);
    }
    const bool alone = status.company == Company::alone;
    if (!alone) verdict = "Both of you made it";
    MenuPage page{.size = {460, 540},
                  .sheet = {{-190, -186}, {190, 186}},
                  .heading = level.title,
                  .captions = {{{0, 112}, time_text(status.seconds), 52},
                               {{0, 64}, verdict},
                               {{0, 36}, status.tally}},
                  .hint = "Esc or B stays here, to rewind and tune"};
    const bool last = here + 1 >= all_of_kind(status, Destination::Kind::level).size();
    add_buttons(page, {0, -24},
                {last ? MenuEntry{"Finish", opener(Screen::ending)}
                      : MenuEntry{"Next level",
                                  asker(MenuRequest::Kind::go, status.destinations[here + 1])},
                 {alone ? "Race your ghost" : "Play again", asker(MenuRequest::Kind::restart)},
                 {"Levels", opener(Screen::levels)}});
    if (!for_fingers()) return page;
    page.sheet.min.y -= 52;
    add_buttons(page, {0, -180}, {{"Stay and tune", [this] { back(); }}});
    return page;
}

/// In a link's level, it is both the pause menu and the card at the goal.
MenuPage Menus::visit_page() {
    using Kind = MenuRequest::Kind;
    const bool won = screen() == Screen::results;
    std::vector<MenuEntry> entries{{"Send run back", asker(Kind::share)},
                                   {"Save run as a file", asker(Kind::share_file)},
                                   {won ? "Play again" : "Restart", asker(Kind::restart)},
                                   {"Back to my own", asker(Kind::leave_link)}};
    if (!won) {
        entries.insert(entries.begin(), {"Resume", [this] { close(); }});
        entries.insert(entries.end() - 1, {"Settings", opener(Screen::settings)});
        if (status.map) entries.insert(entries.end() - 2, {"Map", opener(Screen::map)});
    }
    const double top = 40 + 26 * static_cast<double>(entries.size());
    MenuPage page{.size = {460, 540},
                  .sheet = {{-175, -top}, {175, top}},
                  .heading = won ? time_text(status.seconds) : "Paused",
                  .captions = {{{0, top - 50}, won ? status.tally : "A shared level"}}};
    add_buttons(page, {0, top - 92}, entries);
    return page;
}

MenuPage Menus::ending_page() {
    MenuPage page{.sheet = {{-330, -170}, {330, 216}},
                  .heading = "You stuck the landing",
                  .captions = {{{0, 162}, "Every jump that you made came from a few numbers."},
                               {{0, 138}, "Change them, and it is another game."}},
                  .hint = usual_hint};
    const auto levels = all_of_kind(status, Destination::Kind::level);
    const std::size_t rows = (levels.size() + 1) / 2;
    double total = 0;
    std::size_t timer = 0;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const std::optional<double>& best = levels[index].best;
        const hangtime::Vec2 at{index < rows ? -200.0 : 110.0,
                                92 - 28 * static_cast<double>(index % rows)};
        page.captions.push_back({at, levels[index].title});
        page.captions.push_back({at + hangtime::Vec2{140, 0}, best ? time_text(*best) : "-"});
        total += best.value_or(0);
        timer += best ? 1U : 0U;
    }
    page.captions.push_back({{0, -48},
                             timer == levels.size()
                                 ? "All in " + time_text(total)
                                 : fmt::format("{} of {} levels timed", timer, levels.size()),
                             30});
    add_buttons(page, {-140, -116}, {{"Levels and lessons", opener(Screen::levels)}});
    add_buttons(page, {140, -116}, {{"Title screen", opener(Screen::title)}});
    if (all_of_kind(status, Destination::Kind::world).empty()) return page;
    page.sheet.min.y = -222;
    page.items.push_back(
        {{{-270, -193}, {270, -151}}, "Part two: a whole world awaits", opener(Screen::part_two)});
    return page;
}

std::function<void()> Menus::world_asker(bool new_game) {
    std::vector<Destination> worlds = all_of_kind(status, Destination::Kind::world);
    if (worlds.empty()) return {};
    worlds[0].new_game = new_game;
    return asker(MenuRequest::Kind::go, worlds[0]);
}

MenuPage Menus::part_two_page() {
    MenuPage page{.sheet = {{-270, -150}, {270, 170}},
                  .heading = "Part two",
                  .captions = {{{0, 112}, "One world to explore, with new moves to find.", 20}},
                  .hint = usual_hint};
    std::string standing = "It is saved as you go.";
    if (status.saved) standing = progress_text(*status.saved);
    if (!status.unreadable.empty()) {
        standing = "The saved game cannot be read:";
        page.captions.push_back({{0, 46}, status.unreadable, 16});
    }
    page.captions.push_back({{0, 74}, standing});
    const bool replaces = status.saved || !status.unreadable.empty();
    std::vector<MenuEntry> entries{
        {"New game", replaces ? opener(Screen::new_game) : world_asker(true)},
        {"Back", [this] { back(); }}};
    if (status.saved) entries.insert(entries.begin(), {"Continue", world_asker(false)});
    add_buttons(page, {0, status.saved ? 14.0 : -14.0}, entries);
    return page;
}

MenuPage Menus::new_game_page() {
    MenuPage page{.sheet = {{-300, -90}, {300, 130}}, .heading = "Start over?", .hint = usual_hint};
    if (status.saved) {
        page.captions = {{{0, 68}, "A new game replaces your saved one:", 20},
                         {{0, 34}, progress_text(*status.saved)}};
    } else {
        page.captions = {{{0, 50}, "The old file is kept, under another name.", 20}};
    }
    add_buttons(page, {-140, -36}, {{"Keep my game", [this] { back(); }}});
    add_buttons(page, {140, -36}, {{"Start over", world_asker(true)}});
    return page;
}

MenuPage Menus::map_page() {
    MenuPage page{
        .sheet = {{-456, -230}, {456, 232}}, .heading = "Map", .hint = "Tab, Esc or B goes back"};
    if (status.map && !status.map->title.empty()) page.heading = status.map->title;
    page.items.push_back({{{336, -218}, {440, -184}}, "Back", [this] { back(); }});
    return page;
}

MenuPage Menus::world_ending_page() {
    const Tally tally = status.map ? status.map->tally : Tally{};
    const bool all = tally.gems == tally.all_gems && tally.secrets == tally.all_secrets &&
                     tally.rooms == tally.all_rooms;
    MenuPage page{.sheet = {{-310, -190}, {310, 200}},
                  .heading = "Journey's end",
                  .captions = {{{0, 126}, time_text(tally.seconds), 52},
                               {{0, -76},
                                all ? "You found all that there is." : "There is more to find.",
                                20}},
                  .hint = usual_hint};
    double y = 70;
    for (const auto& [name, value] : {std::pair{"Gems", share_text(tally.gems, tally.all_gems)},
                                      {"Secrets", share_text(tally.secrets, tally.all_secrets)},
                                      {"Rooms", share_text(tally.rooms, tally.all_rooms)},
                                      {"Tumbles", std::to_string(tally.deaths)}}) {
        page.captions.push_back({{-80, y}, name, 24});
        page.captions.push_back({{80, y}, value, 24});
        y -= 33;
    }
    add_buttons(
        page, {-140, -136},
        {{status.saving ? "Keep exploring" : "Play again", asker(MenuRequest::Kind::restart)}});
    add_buttons(page, {140, -136}, {{"Title screen", opener(Screen::title)}});
    return page;
}

MenuPage Menus::settings_page() {
    MenuPage page{.sheet = {{-290, -222}, {290, 216}},
                  .heading = "Settings",
                  .hint = "Left and right move a slider      Esc or B goes back"};
    double top = 172;
    const auto add_slider = [&](const char* label, double& value, double least = 0) {
        page.items.push_back({.box = {{-255, top - 42}, {255, top}},
                              .label = label,
                              .value = &value,
                              .range = {least, 1}});
        top -= 52;
    };
    hangtime::Accessibility& scales = preferences_.accessibility;
    add_slider("Volume", preferences_.volume);
    add_slider("Screen shake", scales.shake);
    add_slider("Flashes", scales.flash);
    add_slider("Hit stop", scales.hit_stop);
    add_slider("Rumble", scales.rumble);
    add_slider("Game speed", scales.game_speed, 0.25);
    page.items.push_back({{{-255, -192}, {-6, -150}}, "Controls", opener(Screen::controls)});
    page.items.push_back({{{6, -192}, {255, -150}}, "Back", [this] { back(); }});
    return page;
}

MenuPage Menus::controls_page() {
    constexpr std::array<const char*, ControlMap::rows> buttons{"Left", "Right", "Up",     "Down",
                                                                "Jump", "Dash",  "Strike", "Grab"};
    constexpr std::array headings{"Key", "Other key", "Gamepad"};
    MenuPage page{.sheet = {{-370, -228}, {370, 222}},
                  .heading = "Controls",
                  .hint = binding_ ? "Esc or Start keeps the old one"
                                   : "Enter or A rebinds      Esc or B goes back"};
    for (std::size_t row = 0; row < buttons.size(); ++row) {
        const double y = 139 - 39 * static_cast<double>(row);
        page.captions.push_back({{-295, y}, buttons[row]});
        for (std::size_t column = 0; column < headings.size(); ++column) {
            const double x = -140 + 192 * static_cast<double>(column);
            const ControlMap::Slot slot{row, column};
            if (row == 0) page.captions.push_back({{x, 172}, headings[column]});
            page.items.push_back({{{x - 90, y - 16}, {x + 90, y + 16}},
                                  binding_ == slot
                                      ? fmt::format("Press one ({})", std::ceil(binding_seconds_))
                                      : preferences_.controls.label(slot),
                                  [this, slot] {
                                      binding_ = slot;
                                      binding_seconds_ = 5;
                                  }});
        }
    }
    page.items.push_back(
        {{{-230, -206}, {46, -166}}, "Reset controls", [this] { preferences_.controls = {}; }});
    page.items.push_back({{{58, -206}, {334, -166}}, "Back", [this] { back(); }});
    return page;
}

}  // namespace demo
