// The pages of `Menus` that lead into and out of play.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "menus/menus.hpp"

namespace demo {
namespace {

using Entry = std::pair<std::string, std::function<void()>>;

constexpr const char* usual_hint = "Enter or A chooses      Esc or B goes back";

std::string time_text(double seconds) {
    const long hundredths = std::lround(seconds * 100);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

/// Downward from the first one's middle.
void add_buttons(MenuPage& page, hangtime::Vec2 at, const std::vector<Entry>& entries) {
    for (const auto& [label, pick] : entries) {
        page.items.push_back(
            {{at - hangtime::Vec2{130, 21}, at + hangtime::Vec2{130, 21}}, label, pick});
        at.y -= 52;
    }
}

std::vector<Destination> all_of_kind(const Standing& standing, Destination::Kind kind) {
    std::vector<Destination> some = standing.destinations;
    std::erase_if(some, [&](const Destination& one) { return one.kind != kind; });
    return some;
}

}  // namespace

std::function<void()> Menus::opener(Screen screen) {
    return [this, screen] { open(screen); };
}

std::function<void()> Menus::asker(MenuRequest::Kind kind, const Destination& to) {
    return [this, kind, to] { request = MenuRequest{kind, to}; };
}

MenuPage Menus::title_page() {
    const auto levels = all_of_kind(standing, Destination::Kind::level);
    const auto unbeaten = std::find_if(levels.begin(), levels.end(),
                                       [](const Destination& level) { return !level.best; });
    const bool midway = unbeaten != levels.begin() && unbeaten != levels.end();
    MenuPage page{.captions = {{{0, 72}, "A small game about how a jump feels", 22}},
                  .hint = "Arrows or D-pad move      Enter or A chooses"};
    add_buttons(page, {0, 14},
                {{midway ? "Continue" : "Play",
                  asker(MenuRequest::Kind::go, midway ? *unbeaten : standing.destinations.front())},
                 {"Levels", opener(Screen::levels)},
                 {"Settings", opener(Screen::settings)},
                 {"Quit", asker(MenuRequest::Kind::quit)}});
    return page;
}

MenuPage Menus::levels_page() {
    MenuPage page{.sheet = {{-440, -228}, {440, 222}}, .heading = "Levels", .hint = usual_hint};
    const auto add_grid = [&](Destination::Kind kind, double top, double height, std::size_t rows) {
        const std::vector<Destination> some = all_of_kind(standing, kind);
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
            }
            page.items.push_back(std::move(item));
        }
    };
    add_grid(Destination::Kind::level, 180, 100, 2);
    page.captions.push_back({{0, -56}, "Rooms to play in"});
    add_grid(Destination::Kind::room, -74, 42, 1);
    page.captions.push_back({{0, -140}, "Lessons"});
    add_grid(Destination::Kind::lesson, -158, 42, 1);
    return page;
}

MenuPage Menus::pause_page() {
    MenuPage page{.size = {460, 540},
                  .sheet = {{-175, -196}, {175, 196}},
                  .heading = "Paused",
                  .hint = "F1 shows or hides the sliders"};
    if (standing.here)
        page.captions.push_back({{0, 146}, standing.destinations[*standing.here].title});
    add_buttons(page, {0, 104},
                {{"Resume", [this] { close(); }},
                 {"Restart", asker(MenuRequest::Kind::restart)},
                 {"Levels", opener(Screen::levels)},
                 {"Settings", opener(Screen::settings)},
                 {"Title screen", opener(Screen::title)},
                 {"Quit", asker(MenuRequest::Kind::quit)}});
    return page;
}

MenuPage Menus::results_page() {
    const std::size_t here = standing.here.value_or(0);
    const Destination& level = standing.destinations[here];
    std::string verdict = "Rewound or watched, so not counted";
    if (standing.counted && level.best) {
        const double behind = standing.seconds - *level.best;
        verdict =
            behind <= 0 ? "Your best time!" : fmt::format("{:.2f} s behind your best", behind);
    }
    MenuPage page{.size = {460, 540},
                  .sheet = {{-190, -186}, {190, 186}},
                  .heading = level.title,
                  .captions = {{{0, 112}, time_text(standing.seconds), 52},
                               {{0, 64}, verdict},
                               {{0, 36}, standing.tally}},
                  .hint = "Esc or B stays here, to rewind and tune"};
    const bool last = here + 1 >= all_of_kind(standing, Destination::Kind::level).size();
    add_buttons(
        page, {0, -24},
        {last ? Entry{"Finish", opener(Screen::ending)}
              : Entry{"Next level", asker(MenuRequest::Kind::go, standing.destinations[here + 1])},
         {"Race your ghost", asker(MenuRequest::Kind::restart)},
         {"Levels", opener(Screen::levels)}});
    return page;
}

MenuPage Menus::ending_page() {
    MenuPage page{.sheet = {{-330, -170}, {330, 216}},
                  .heading = "You stuck the landing",
                  .captions = {{{0, 162}, "Every jump that you made came from a few numbers."},
                               {{0, 138}, "Change them, and it is another game."}},
                  .hint = usual_hint};
    const auto levels = all_of_kind(standing, Destination::Kind::level);
    const std::size_t rows = (levels.size() + 1) / 2;
    double total = 0;
    std::size_t timed = 0;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const std::optional<double>& best = levels[index].best;
        const hangtime::Vec2 at{index < rows ? -200.0 : 110.0,
                                92 - 28 * static_cast<double>(index % rows)};
        page.captions.push_back({at, levels[index].title});
        page.captions.push_back({at + hangtime::Vec2{140, 0}, best ? time_text(*best) : "-"});
        total += best.value_or(0);
        timed += best ? 1U : 0U;
    }
    page.captions.push_back({{0, -48},
                             timed == levels.size()
                                 ? "All in " + time_text(total)
                                 : fmt::format("{} of {} levels timed", timed, levels.size()),
                             30});
    add_buttons(page, {-140, -116}, {{"Levels and lessons", opener(Screen::levels)}});
    add_buttons(page, {140, -116}, {{"Title screen", opener(Screen::title)}});
    return page;
}

}  // namespace demo
