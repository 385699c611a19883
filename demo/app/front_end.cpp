#include "app/front_end.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "lessons/lesson.hpp"
#include "sim/two_players.hpp"

namespace demo {
namespace {

constexpr int imgui_steering =
    ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;

std::string title_of_room(std::string name) {
    if (name == "physics") return "Box2D";
    name[0] = static_cast<char>(SDL_toupper(name[0]));
    return name;
}

Verb verb_of(MenuRequest::Kind kind) {
    switch (kind) {
        case MenuRequest::Kind::quit: return Verb::quit;
        case MenuRequest::Kind::share: return Verb::share;
        case MenuRequest::Kind::share_file: return Verb::share_file;
        case MenuRequest::Kind::leave_link: return Verb::leave_link;
        case MenuRequest::Kind::save_match: return Verb::save_recording;
        case MenuRequest::Kind::leave_match: return Verb::leave_match;
        default: return Verb::restart;
    }
}

}  // namespace

hangtime::Result<> FrontEnd::apply_preferences(hangtime::sdl::InputMapper& input,
                                               hangtime::Accessibility& shown) {
    mixer_.volume = edited_.volume;
    if (applied_.controls != edited_.controls) input.set_bindings(edited_.controls.bindings());
    if (applied_.accessibility != edited_.accessibility) shown = edited_.accessibility;
    edited_.accessibility = shown;
    applied_ = edited_;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) || finger_.active()) return {};
    return file_.save(edited_);
}

void FrontEnd::open(Screen screen, GameStatus status) {
    cancel_card();
    menus_.status = std::move(status);
    menus_.open(screen);
}

void FrontEnd::close() {
    cancel_card();
    menus_.close();
}

void FrontEnd::schedule(Screen card) {
    card_ = card;
    card_in_ = 1;
}

bool FrontEnd::take_mouse(const SDL_Event& event) {
    const auto point = [&](double x, double y, Menus::Mouse mouse) {
        menus_.point(view_.to_page({x, y}), mouse);
    };
    if (event.type == SDL_MOUSEMOTION) {
        const bool held = (event.motion.state & SDL_BUTTON_LMASK) != 0;
        point(event.motion.x, event.motion.y, held ? Menus::Mouse::drag : Menus::Mouse::move);
    }
    if (event.type == SDL_MOUSEWHEEL) menus_.scroll(-56.0 * event.wheel.y);
    const bool click = event.type == SDL_MOUSEBUTTONDOWN &&
                       event.button.button == SDL_BUTTON_LEFT && menus_.is_open();
    if (click) point(event.button.x, event.button.y, Menus::Mouse::press);
    return click;
}

bool FrontEnd::take(const SDL_Event& event, bool asking, std::vector<Action>& actions) {
    const bool press = event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN;
    // The question about unsaved edits needs no mouse, but the press that chose Quit is no answer.
    if (asking && (event.type == SDL_KEYUP || event.type == SDL_CONTROLLERBUTTONUP))
        ImGui::GetIO().ConfigFlags |= imgui_steering;
    const bool busy = transition_.closing() || asking;
    if (press && busy) return true;
    if (event.type == SDL_CONTROLLERAXISMOTION && asking) return true;
    if (!ImGui::GetIO().WantCaptureMouse && !busy && take_mouse(event)) return true;
    if (menus_.take(event)) return true;
    if (!menus_.is_open() || !press) return false;

    const std::optional<Action> action = shortcut_for(event);
    if (!action) return true;
    const bool works_over_card = action->verb == Verb::panels || action->verb == Verb::restart;
    if (action->key == "map" && menus_.screen() == Screen::map)
        menus_.close();
    else if (works_over_card && !menus_.fills_window())
        actions.push_back(*action);
    return true;
}

bool FrontEnd::take_finger(const hangtime::sdl::Touch& touch) {
    using Kind = hangtime::sdl::Gesture::Kind;
    using Phase = hangtime::sdl::Touch::Phase;
    const bool down = touch.phase == Phase::down;
    if (down && !menus_.is_open()) return false;
    if (!finger_.handle(touch)) return down;
    if (transition_.closing()) return true;
    const Vec2 start = view_.to_page(finger_.start());
    const Vec2 at = view_.to_page(touch.at);
    if (down) {
        menus_.point(at, Menus::Mouse::move);
    } else if (finger_.kind() == Kind::vertical) {
        menus_.scroll(-finger_.step().y);
    } else if (finger_.kind() == Kind::horizontal) {
        menus_.point({at.x, start.y}, Menus::Mouse::drag);
    } else if (touch.phase == Phase::up) {
        menus_.point(start, Menus::Mouse::press);
    }
    return true;
}

std::vector<std::pair<std::string, Box>> FrontEnd::menu_items() {
    std::vector<std::pair<std::string, Box>> items;
    if (!menus_.is_open()) return items;
    for (const MenuItem& item : menus_.page().items) {
        items.emplace_back(
            item.label, Box::around(view_.to_window(item.box.min), view_.to_window(item.box.max)));
    }
    return items;
}

FrontEnd::Wishes FrontEnd::advance(double seconds, bool asking) {
    Wishes wishes;
    card_in_ -= seconds;
    if (card_in_ <= 0) wishes.card = std::exchange(card_, {});
    menus_.advance(seconds);
    if (const auto sound = std::exchange(menus_.sound, {})) mixer_.play({*sound});
    if (const auto request = std::exchange(menus_.request, {})) {
        if (request->kind == MenuRequest::Kind::go)
            transition_.close_for(request->to);
        else
            wishes.action = Action{verb_of(request->kind)};
    }
    wishes.destination = transition_.advance(seconds);
    if (!asking) ImGui::GetIO().ConfigFlags &= ~imgui_steering;
    return wishes;
}

void FrontEnd::draw_menu(const Box& screen, double seconds) {
    if (menus_.is_open()) view_.draw(menus_, screen, seconds);
}

void FrontEnd::draw_transition() const {
    transition_.draw({{}, hangtime::to_vec2(ImGui::GetIO().DisplaySize)});
}

std::vector<Destination> list_destinations(const Content& content, BestRuns& best_runs,
                                           hangtime::Warnings& problems) {
    using Kind = Destination::Kind;
    std::vector<Destination> all;
    for (std::size_t index = 0; index < content.places.size(); ++index) {
        const Place& place = content.places[index];
        if (index == content.world_place) {
            all.push_back({Kind::world, index, "Part two"});
        } else if (content.user_level && index + 1 == content.places.size()) {
            all.push_back({Kind::room, index, place.name});
        } else if (place.number == 0) {
            all.push_back({Kind::room, index, title_of_room(place.name)});
            all.back().takes_two = for_two(place).ok();
        } else {
            if (const auto opened = best_runs.open(place.name); !opened)
                problems.push_back(opened.error());
            all.push_back({Kind::level, index, place.title});
            if (const hangtime::Ghost* best = best_runs.best()) all.back().best = best->seconds();
        }
    }
    for (std::size_t index = 0; index < lesson_infos.size(); ++index)
        all.push_back({Kind::lesson, index, lesson_infos[index].title});
    std::stable_partition(all.begin(), all.end(),
                          [](const Destination& one) { return one.kind == Kind::level; });
    return all;
}

void describe_run(const Game& game, const Content& content, const SavedProgress& progress,
                  GameStatus& status) {
    const int tick_rate = game.rules().tick_rate();
    const int deaths = game.state().deaths;
    status.seconds = 1.0 * game.state().goal_tick / tick_rate;
    const int gems = game.gems_in_all();
    status.tally = (gems > 0 ? fmt::format("{} of {} gems, ", game.gems_taken(), gems) : "") +
                   fmt::format("{} tumble{}", deaths, deaths == 1 ? "" : "s");
    if (game.place().world) status.map = chart(game);
    status.saving = progress.saving();
    if (!content.world_place) return;
    Game saved{game.animator(), content.places[*content.world_place], base_tuning(), {}, tick_rate};
    if (const hangtime::Result<bool> found = progress.load(saved); !found)
        status.unreadable = found.error().message;
    else if (*found)
        status.saved = saved.tally();
}

}  // namespace demo
