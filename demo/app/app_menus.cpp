// The part of `App` that joins the menus to the game, and keeps the player's preferences.
#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "app/app.hpp"
#include "app/shortcuts.hpp"

namespace demo {
namespace {

constexpr int imgui_steering =
    ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;

std::string title_of_room(std::string name) {
    if (name == "physics") return "Box2D";
    name[0] = static_cast<char>(SDL_toupper(name[0]));
    return name;
}

}  // namespace

void App::load_preferences() {
    const auto loaded = preference_file_.load(preferences_);
    if (loaded) {
        for (const hangtime::Problem& warning : *loaded) report(warning);
    } else {
        report(loaded.error());
        notice_.seconds_left = 20;
    }
}

void App::follow_preferences() {
    speaker_.volume = preferences_.volume;
    if (applied_.controls != preferences_.controls)
        input_.set_bindings(preferences_.controls.bindings());
    // The scales are in the panels too, so whichever copy has changed wins.
    if (applied_.accessibility != preferences_.accessibility)
        settings_.view.accessibility = preferences_.accessibility;
    preferences_.accessibility = settings_.view.accessibility;
    applied_ = preferences_;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) report(preference_file_.save(preferences_));
}

void App::open_menu(Screen screen) {
    using Kind = Destination::Kind;
    std::vector<Destination> all;
    for (std::size_t index = 0; index < content_.places.size(); ++index) {
        const Place& place = content_.places[index];
        if (place.number == 0) {
            all.push_back({Kind::room, index, title_of_room(place.name)});
            continue;
        }
        report(best_runs_.open(place.name));
        all.push_back({Kind::level, index, place.title});
        if (const hangtime::Ghost* best = best_runs_.best()) all.back().best = best->seconds();
    }
    open_best_run();
    for (std::size_t index = 0; index < lesson_infos.size(); ++index)
        all.push_back({Kind::lesson, index, lesson_infos[index].title});
    std::stable_partition(all.begin(), all.end(),
                          [](const Destination& one) { return one.kind == Kind::level; });

    const auto here = std::find_if(all.begin(), all.end(), [&](const Destination& one) {
        return (one.kind == Kind::lesson) == (lesson_ != nullptr) &&
               one.index == (lesson_ ? lesson_index_ : settings_.place);
    });
    const int deaths = game_.deaths();
    menus_.standing = {
        .destinations = all,
        .here = screen == Screen::title ? 0 : static_cast<std::size_t>(here - all.begin()),
        .seconds = 1.0 * game_.state().goal_tick / clock_.tick_rate(),
        .counted = history_.fair_track() != nullptr,
        .tally = fmt::format("{} of {} gems, {} tumble{}", game_.gems(), game_.gems_in_level(),
                             deaths, deaths == 1 ? "" : "s")};
    results_in_.reset();
    menus_.open(screen);
}

bool App::offer_to_menus(const SDL_Event& event) {
    const bool press = event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN;
    const bool asking = column_.tuning_panel().asking_to_quit();
    // The question about unsaved edits needs no mouse, but the press that chose Quit is no answer.
    if (asking && (event.type == SDL_KEYUP || event.type == SDL_CONTROLLERBUTTONUP))
        ImGui::GetIO().ConfigFlags |= imgui_steering;
    if (press && (curtain_.closing() || asking)) return true;
    if (event.type == SDL_CONTROLLERAXISMOTION && asking) return true;
    if (!ImGui::GetIO().WantCaptureMouse && !curtain_.closing() && !asking) {
        const auto point = [&](double x, double y, Menus::Mouse mouse) {
            menus_.point(menu_view_.to_page({x, y}), mouse);
        };
        if (event.type == SDL_MOUSEMOTION) {
            const bool held = (event.motion.state & SDL_BUTTON_LMASK) != 0;
            point(event.motion.x, event.motion.y, held ? Menus::Mouse::drag : Menus::Mouse::move);
        }
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT &&
            menus_.is_open()) {
            point(event.button.x, event.button.y, Menus::Mouse::press);
            return true;
        }
    }
    if (menus_.take(event)) return true;
    if (!menus_.is_open() || !press) return false;
    const std::optional<Action> action = shortcut_for(event);
    const bool works_over_card =
        action && (action->verb == Verb::panels || action->verb == Verb::restart);
    if (works_over_card && !menus_.fills_window()) act(*action);
    return true;
}

void App::follow_menus(double seconds) {
    if (!history_.timeline().live()) results_in_.reset();
    if (results_in_ && (*results_in_ -= seconds) <= 0) open_menu(Screen::results);
    menus_.advance(seconds);
    if (const auto sound = std::exchange(menus_.sound, {})) speaker_.play({*sound});
    if (const auto request = std::exchange(menus_.request, {})) {
        using Kind = MenuRequest::Kind;
        if (request->kind == Kind::go)
            curtain_.close_for(request->to);
        else
            act({request->kind == Kind::quit ? Verb::quit : Verb::restart});
    }
    if (const std::optional<Destination> next = curtain_.advance(seconds)) {
        clock_.set_paused(false);
        if (next->kind == Destination::Kind::lesson)
            enter_lesson(next->index);
        else
            enter(next->index);
    }
    follow_preferences();
    if (log_) log_->menu(menus_);
    if (!column_.tuning_panel().asking_to_quit()) ImGui::GetIO().ConfigFlags &= ~imgui_steering;
}

hangtime::Result<> App::act_on_menus(const Action& action) {
    if (action.verb == Verb::menu) {
        const auto* name = std::find(screen_names.begin(), screen_names.end(), action.key);
        open_menu(static_cast<Screen>(name - screen_names.begin()));
        speaker_.play({Sound::menu_pick});
        return {};
    }
    const auto source =
        action.verb == Verb::key ? find_key(action.key) : find_pad_control(action.key);
    return source ? stand_in_.tap(*source) : hangtime::Problem{"There is no such control."};
}

bool App::held_by_menus() const {
    return menus_.is_open() && menus_.screen() != Screen::results;
}

}  // namespace demo
