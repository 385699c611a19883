#include "app/app.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>

#include "platform/host.hpp"
#include "platform/screen.hpp"
#include "rooms/level_files.hpp"
#include "sim/profiler.hpp"

namespace demo {
namespace {

using hangtime::Result;

void flip(bool& setting) {
    setting = !setting;
}

/// These mean nothing while a lesson hides the game.
bool needs_game_in_view(Verb verb) {
    return (verb >= Verb::pause && verb <= Verb::resume) ||
           (verb >= Verb::save_recording && verb <= Verb::watch);
}

/// These would undo an attempt, or show a tester the way.
bool spoils_a_test(Verb verb) {
    return (verb >= Verb::retry && verb <= Verb::loop) || verb == Verb::drop ||
           verb == Verb::watch || verb == Verb::reach || verb == Verb::arc ||
           verb == Verb::overview || verb == Verb::effects || verb == Verb::next_room;
}

}  // namespace

App::App(Window& window, Content& content, const Options& options)
    : window_{window},
      content_{content},
      recordings_{content.outputs, options.record, options.user_folder},
      script_{content.script},
      script_actions_{content.actions},
      settings_{.switches = {.master = !options.no_effects},
                .place = content.first_place,
                .view = {.pixel_art = options.pixel_art, .show_collision = options.collision},
                .show_timeline = options.size.second >= 600},
      clock_{options.tick_rate},
      game_{content.hero.value(), content.places[content.first_place], content.tuning,
            settings_.switches, options.tick_rate},
      levels_{content,
              game_,
              history_,
              options,
              {.report = [this](const Result<>& outcome) { report(outcome); },
               .notify = [this](Notice notice) { notice_ = std::move(notice); },
               .run_began = [this](bool new_place) { begin_run(new_place); }}},
      reach_{!window.on_screen()},
      scene_{content.hero.value(), content.gem.value()},
      column_{content.session, timeline_panel_, content.places, content.user_level,
              options.tick_rate},
      mixer_{window.on_screen() || options.sound},
      front_end_{content.hero.value(), mixer_, options.user_folder},
      applied_revision_{content.session.revision()} {
    apply_theme();
    follow_run_ends();
    levels_.start(options.script.empty());
    if (game_.place().world) room_title_.show(game_);
    column_.record(game_);
    if (options.log) log_.emplace();
    if (const auto loaded = front_end_.load_preferences()) {
        for (const hangtime::Problem& warning : *loaded) report(warning);
    } else {
        report(loaded.error());
        notice_.seconds_left = 20;
    }
    const bool first_run = workbench_.load() && window.on_screen();
    if (!options.level.empty() && window.on_screen()) workbench_.note_recent(options.level);
    if (content.link) {
        open_link(*content.link);
    } else if (!options.lesson.empty()) {
        report(enter_lesson(options.lesson));
    } else if (options.level.empty() && options.room.empty() && options.script.empty() &&
               options.company == Company::alone) {
        // The tour needs room for the game beside the column.
        const bool tour =
            first_run && !phone_sized({1.0 * options.size.first, 1.0 * options.size.second});
        tour ? workbench_.begin_tour() : open_menu(Screen::title);
    }
    if (is_playtest(options.level) || !options.more_runs.empty()) open(options.level);
    for (const std::filesystem::path& file : options.more_runs) open(file);
    script_ = content.script;
    second_script_ = content.second_script;
}

void App::run_on_screen() {
    FrameLimiter limiter;
    while (run_frame(
        limiter.wait(frame_rate(), window_.refresh_rate(), window_.in_background() && !remote_))) {
    }
}

bool App::run_frame(double seconds) {
    const bool vsync = frame_rate() == FrameRate::vsync;
    window_.set_vsync(vsync);
    window_.set_title(content_.session.unsaved() ? "Hangtime *" : "Hangtime");
    clock_.snap_to_display(vsync ? window_.refresh_rate() : 0);
    frame(seconds);
    if (running()) return true;
    end_play();
    return false;
}

void App::run_off_screen(std::optional<int> frames, bool in_real_time) {
    const auto scripted = [&] {
        return !script_actions_.empty() || virtual_input_.busy() ||
               (was_playing_ && !lesson_ && !menus().is_open() && script_running());
    };
    const auto more = [&] {
        if (match_is_the_run_) return remote_->status().phase != hangtime::net::Phase::over;
        return frames ? frames_ < *frames : scripted();
    };
    FrameLimiter limiter;
    do {
        frame(remote_ ? limiter.wait(FrameRate::fps60, 60, false) : 1.0 / 60);
        if (in_real_time && !remote_) SDL_Delay(1000 / 60);
    } while (running() && more());
    end_play();
}

void App::end_play() {
    if (remote_) remote_->leave();
    levels_.save_progress();
    leave_lesson();
    if (test_) test_->keep(history_.recording());
}

void App::frame(double seconds) {
    if (!match_is_the_run_ || remote_->status().tick > 0) ++frames_;
    notice_.seconds_left -= seconds;
    gained_.seconds_left -= seconds;
    follow_seats();
    const std::optional<ScriptedMouse> mouse = virtual_input_.next_frame();
    take_events();
    take_script();
    if (const auto link = host::take_link()) open_link(*link);
    follow_front_end(seconds);
    if (!remote_) levels_.watch_files(seconds);
    follow_inspector();

    Window::begin_frame(seconds, mouse ? mouse : touch_.mouse(seconds));
    touch_.make_room(play_mode(), lesson_.get());
    remote_ ? controls_.clear() : workbench_.update();
    screen_ = draw_panels();
    workbench_.draw_dialogs();
    apply_edits();
    follow_timeline();
    follow_reach();
    follow_seats();

    const double played = front_end_.pauses_game() ? 0 : seconds;
    if (lesson_) {
        run_lesson(played);
    } else if (remote_) {
        run_match(seconds);
    } else {
        clock_.add(played);
        while (clock_.next_tick()) tick();
    }

    draw(screen_, seconds);
    window_.end_frame(front_end_.menus().field() != nullptr);
    if (!log_) return;
    log_->frame(column_.tuning_panel(), content_.session, history_.timeline());
    log_->controls([&](std::string_view name) { return workbench_.rect_of(name); });
}

void App::take_script() {
    while (!script_actions_.empty() && script_actions_.front().frame <= frames_ &&
           !virtual_input_.busy()) {
        act(script_actions_.front().action);
        script_actions_ = script_actions_.subspan(1);
        take_events();  // it may have pressed a key
    }
}

void App::take_events() {
    const bool in_dialog = workbench_.in_dialog();
    const bool typing = ImGui::GetIO().WantTextInput || in_dialog;
    input_.set_keyboard_captured(typing);
    for (SDL_Event event; Window::poll(event);) {
        if (touch_.take(event)) continue;
        if (event.type == SDL_KEYDOWN) {
            if (typing) continue;
            const bool chord = (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
            const bool free = chord || (!menus().is_open() && !is_for_hero(event));
            if (free && !remote_ && workbench_.key(event.key)) continue;
            // Ctrl+Z is an undo, and must not jump as well. A menu's field needs Ctrl+V.
            if (chord && front_end_.menus().field() == nullptr) continue;
        }
        std::vector<Action> over_menu;
        if (!front_end_.take(event, in_dialog, over_menu)) {
            take_event(event);
            continue;
        }
        for (const Action& action : over_menu) act(action);
        // The input mapper must still see stick motion.
        if (event.type != SDL_CONTROLLERAXISMOTION) continue;
        input_.handle(event);
        if (seats_) seats_->handle(event);
    }
}

void App::take_event(const SDL_Event& event) {
    const bool for_hero = is_for_hero(event);
    if (is_any_key(event)) return_to_hero(for_hero);
    if (const auto action = shortcut_for(event); action && !for_hero) {
        act(*action);
    } else if (event.type == SDL_DROPFILE) {
        const std::unique_ptr<char, decltype(&SDL_free)> path{event.drop.file, SDL_free};
        open(hangtime::to_path(path.get()));
    } else if (event.type == SDL_QUIT) {
        interrupted_ = true;
    }
    take_mouse(event);
    input_.handle(event);
    if (seats_ && (for_hero || event.type != SDL_KEYDOWN)) seats_->handle(event);
}

void App::return_to_hero(bool for_hero) {
    take_over();
    inspector_.look_back();
    if (for_hero && history_.timeline().live()) settings_.view.free_view.reset();
}

Box App::draw_panels() {
    if (menus().hides_panels()) {
        column_.tuning_panel().draw_hidden();
        return {{}, hangtime::to_vec2(ImGui::GetIO().DisplaySize)};
    }
    settings_.place = levels_.place();
    if (remote_) return draw_match_panels();
    const bool inspecting = inspector_.is_open() && settings_.show_column;
    if (inspecting) column_.tuning_panel().draw_hidden();
    const Box screen = workbench_.draw_tour(inspecting ? inspector_.draw_panel(settings_)
                                                       : workbench_.draw_column(clock_));
    if (const auto place = std::exchange(settings_.picked_place, {})) levels_.enter(*place);
    if (const auto name = std::exchange(settings_.picked_level, {})) levels_.pick_level(*name);
    for (const Action& action : std::exchange(settings_.actions, {})) act(action);

    const bool unasked = !history_.timeline().live() && !phone_sized();
    const bool strip_wanted = !lesson_ && !test_ && (settings_.show_timeline || unasked);
    return settings_.show_column && strip_wanted ? draw_timeline_strip(timeline_panel_, screen)
                                                 : screen;
}

void App::apply_edits() {
    const ScopedTimer timer{Work::simulation};
    if (std::exchange(tuning_file_, content_.session.path()) != content_.session.path())
        content_.outputs.protect(tuning_file_);
    if (history_.replay() || test_) return;  // it has a tuning of its own
    const std::uint64_t revision = content_.session.revision();
    if (revision == applied_revision_ && settings_.switches == game_.switches()) return;
    applied_revision_ = revision;
    if (remote_) {
        if (remote_->status().hosting && !remote_->status().outcome)
            report(remote_->retune(content_.tuning));
        return;
    }
    const Result<> retuned = game_.retune(content_.tuning, settings_.switches);
    if (retuned) history_.retune();
    settings_.switches = game_.switches();
    report(retuned);
}

void App::follow_timeline() {
    const bool live = history_.timeline().live();
    // The timeline has a pause of its own, and the clock's would hold up its loop.
    if (std::exchange(was_live_, live) != live) clock_.set_paused(false);
    const bool playing = live && !clock_.paused() && !front_end_.pauses_game();
    if (std::exchange(was_playing_, playing) || !playing) return;
    input_.latch().drop_taps();
    if (seats_) seats_->drop_taps();
}

void App::draw(const Box& screen, double seconds) {
    if (!menus().fills_window()) {
        if (lesson_)
            lesson_->draw(screen, lesson_clock_.alpha());
        else
            draw_game(screen, seconds);
    }
    front_end_.draw_menu(screen, seconds);
    if (menus().is_open() || lesson_) draw_notice(screen, notice_);
    touch_.draw(screen, lesson_ ? std::nullopt : scene_.level_canvas(), controls_);
    front_end_.draw_transition();
}

void App::draw_game(const Box& screen, double seconds) {
    const ScopedTimer timer{Work::drawing};
    const Box view = seats_ && play_mode() == PlayMode::live
                         ? draw_key_help(screen, game_, *seats_)
                         : draw_key_help(screen, game_, preferences().controls, play_mode());
    const hangtime::Ghost* best = game_.players() == 1 ? levels_.best_runs().best() : nullptr;
    follow_inspector();
    settings_.view.look_at = inspector_.focus();
    scene_.draw({game_, history_.timeline(), best, reach_.survey(), !reach_.current()}, clock_,
                view, settings_.view);
    view_ = view;
    if (const auto& level = scene_.level_canvas()) {
        inspector_.draw_marks(*level, view);
        if (settings_.show_column && !remote_) workbench_.draw_marks(*level, view);
    }
    const Box gap = draw_scoreboard(view, game_, best);
    if (menus().is_open()) return;
    room_title_.draw(view, seconds);
    // A passing notice takes the place of the keys, and so hides less of the game.
    draw_notice(notice_.bad ? view : screen, notice_);
    if (surveying())
        draw_reach_status(view, reach_.status(),
                          reach_.survey() != nullptr && !reach_.survey()->jumps.empty());
    draw_banner(screen, gap, banner());
}

bool App::surveying() const {
    if (remote_) return false;
    // Off screen a frame would wait for it, so there it must be asked for.
    return settings_.view.show_reach || route_wanted_ ||
           (settings_.view.free_view && settings_.view.show_tightness && window_.on_screen());
}

PlayMode App::play_mode() const {
    if (remote_) return remote_->status().hosting ? PlayMode::hosting : PlayMode::joined;
    if (test_) return PlayMode::playtest;
    return history_.timeline().live() ? PlayMode::live : PlayMode::rewound;
}

bool App::running() {
    return !interrupted_ && !column_.tuning_panel().should_quit();
}

bool App::script_running() const {
    return game_.state().tick() < std::max(std::ssize(script_), std::ssize(second_script_));
}

// What keys, buttons and action scripts ask for.

void App::act(const Action& action) {
    report(try_act(action));
    // The next action may come in the same frame, and must find this one done.
    apply_edits();
    follow_timeline();
}

Result<> App::try_act(const Action& action) {
    using Edit = hangtime::TuningSession::Edit;
    hangtime::Timeline& timeline = history_.timeline();
    if (lesson_ && needs_game_in_view(action.verb)) return {};
    if (test_ && spoils_a_test(action.verb)) return hangtime::Problem{"That is off in a playtest."};
    if (Result<> allowed = check_allowed_in_match(action.verb); !allowed) return allowed;
    if (remote_ && action.verb == Verb::restart) {
        front_end_.close();
        return remote_->restart();
    }
    if (lesson_ && action.verb == Verb::restart) {
        script_ = {};
        enter_lesson(lesson_index_);
        return {};
    }
    switch (action.verb) {
        case Verb::restart: levels_.restart(); break;
        case Verb::room: return enter_room(action.key);
        case Verb::lesson: return enter_lesson(action.key);
        case Verb::tool: return workbench_.show(action.key);
        case Verb::next_room: levels_.enter((levels_.place() + 1) % content_.places.size()); break;
        case Verb::next_level: levels_.pick_next_level(1); break;
        case Verb::previous_level: levels_.pick_next_level(-1); break;

        case Verb::pause: return pause();
        case Verb::retry: return history_.retry();
        case Verb::step: return step(action.ticks);
        case Verb::seek: return timeline.seek(action.ticks);
        case Verb::loop: return timeline.loop();
        case Verb::resume:
            timeline.resume();
            clock_.set_paused(false);
            break;
        case Verb::menu:
        case Verb::key:
        case Verb::pad: return act_on_menus(action);
        case Verb::save_recording: return save_new_recording();
        case Verb::save_tuning: return column_.tuning_panel().save();
        case Verb::switch_slot: say(switch_slot(content_.session)); break;
        case Verb::forget_best: return levels_.best_runs().forget();
        case Verb::inspect:
        case Verb::next_doubt:
        case Verb::meaning:
        case Verb::own_meaning: return act_on_inspector(action);
        case Verb::watch: route_wanted_ = true; break;
        case Verb::take_over: take_over(); break;

        case Verb::set: return content_.session.set(action.key, action.value);
        case Verb::drag: return content_.session.set(action.key, action.value, Edit::drag);
        case Verb::release: content_.session.end_drag(); break;

        case Verb::prop:
        case Verb::prop_set: return act_on_prop(action);
        case Verb::mouse_down:
        case Verb::mouse_move:
        case Verb::mouse_up: return point(action);
        case Verb::drop: drop_hero(action.at); break;

        case Verb::open: open(hangtime::to_path(action.key)); break;
        case Verb::link: open_link(action.key); break;
        case Verb::share:
        case Verb::share_file:
        case Verb::leave_link: return workbench_.act(action);
        case Verb::leave_match:
            if (remote_) leave_match();
            break;
        case Verb::click:
        case Verb::slide:
        case Verb::finger: return act_on_control(action);
        case Verb::lift: return virtual_input_.lift(action.ticks);
        case Verb::type: virtual_input_.type(action.key); break;
        case Verb::ctrl:
            virtual_input_.chord(KMOD_LCTRL, std::get<SDL_Scancode>(find_key(action.key).value()));
            break;
        case Verb::locate:
            if (log_) log_->locate(action.key);
            break;
        case Verb::overview: toggle_overview(game_, view_.size(), settings_.view); break;

        case Verb::effects: flip(settings_.switches.master); break;
        case Verb::arc: flip(settings_.view.show_arc); break;
        case Verb::reach: flip(settings_.view.show_reach); break;
        case Verb::ghost: flip(settings_.view.show_ghost); break;
        case Verb::pixel_art: flip(settings_.view.pixel_art); break;
        case Verb::collision: flip(settings_.view.show_collision); break;
        case Verb::timeline: flip(settings_.show_timeline); break;
        case Verb::panels: flip(settings_.show_column); break;
        case Verb::next_tab: column_.next_tab(); break;
        case Verb::costs: fmt::print("costs {} {}\n", frames_, costs_so_far()); break;
        case Verb::quit: workbench_.request_quit(); break;
    }
    return {};
}

Result<> App::pause() {
    hangtime::Timeline& timeline = history_.timeline();
    if (timeline.mode() == hangtime::Timeline::Mode::paused) return timeline.loop();
    if (!timeline.live()) return timeline.seek(timeline.playhead());
    clock_.set_paused(!clock_.paused());
    return {};
}

Result<> App::step(hangtime::Ticks ticks) {
    hangtime::Timeline& timeline = history_.timeline();
    if (ticks <= 0 || !timeline.live()) return timeline.seek(timeline.playhead() + ticks);
    clock_.step_once();
    return {};
}

Result<> App::save_new_recording() {
    const auto file = recordings_.save_new(recording());
    if (!file) return file.error();
    notice_ = Notice::passing("Saved this run as " + file->string());
    return {};
}

void App::report(const Result<>& outcome) {
    if (outcome) return;
    const std::string text = to_string(outcome.error());
    // A held key repeats its error, which is printed once.
    if (text != notice_.text || notice_.seconds_left <= 0) print_message(text);
    notice_ = Notice::passing(text);
}

void App::follow_run_ends() {
    if (!test_ && !recordings_.recording()) return history_.on_run_end({});
    history_.on_run_end([this](const Result<hangtime::Recording>& run) {
        if (recordings_.recording()) report(recordings_.save_earlier(run));
        if (test_) test_->keep(run);
    });
}

Result<> App::begin_test(TestPlay test) {
    if (game_.place().players > 1) return hangtime::Problem{"A playtest is for one player."};
    if (Result<> tuned = game_.retune(test.tuning, {}); !tuned) return tuned;
    levels_.restart();
    test_ = std::move(test);
    follow_run_ends();
    workbench_.dedicate(test_->host);
    return {};
}

void App::end_test() {
    if (!test_) return;
    history_.restart();
    history_.disqualify();
    std::exchange(test_, std::nullopt)->ended();
    follow_run_ends();
    workbench_.dedicate(nullptr);
    applied_revision_.reset();
}

void App::begin_run(bool new_place) {
    if (new_place) end_test();
    leave_lesson();
    front_end_.close();
    take_over();
    script_ = second_script_ = {};
    gained_ = {};
    room_title_ = {};
    if (game_.place().world && (new_place || !levels_.progress().saving())) room_title_.show(game_);
    scene_.restart();
    if (!new_place) return;
    reach_.forget();
    settings_.view.free_view.reset();
}

Result<> App::enter_room(const std::string& name) {
    const std::vector<Place>& places = content_.places;
    const auto found = std::ranges::find(places, name, &Place::name);
    if (found == places.end()) return hangtime::Problem{"There is no room named '" + name + "'."};
    levels_.enter(static_cast<std::size_t>(found - places.begin()));
    return {};
}

void App::open(const std::filesystem::path& file) {
    if (remote_) return report(check_allowed_in_match(Verb::open));
    if (const auto link = link_saved_in(file)) return open_link(*link);
    std::optional<Result<>> opened = workbench_.open(file);
    if (!opened && hangtime::lower_case(file.extension().string()) == ".toml")
        opened = column_.tuning_panel().open(file);
    if (opened) report(*opened);
    if (opened ? opened->ok() : levels_.open({file}, Opening::fresh)) workbench_.note_recent(file);
}

void App::open_link(const std::string& text) {
    if (notice_.bad) notice_ = {};
    const Result<> opened = workbench_.act({.verb = Verb::link, .key = text});
    if (opened) return clock_.set_paused(false);
    print_message(to_string(opened.error()));
    notice_ = {"That link did not open: " + to_string(opened.error()) + '.', true};
}

void App::enter(std::string_view place) {
    settings_.actions.push_back({.verb = Verb::room, .key = std::string{place}});
}

void App::drop_hero(Vec2 feet) {
    take_over();
    script_ = second_script_ = {};
    levels_.drop_hero(feet);
}

void App::log(std::string_view line) {
    if (!log_) return;
    fmt::print("{}\n", hangtime::printable(line));
    std::fflush(stdout);
}

Result<> App::act_on_control(const Action& action) {
    const auto rect =
        action.key.empty() ? hangtime::imgui::ScreenRect{} : workbench_.rect_of(action.key);
    if (!rect) return hangtime::Problem{"No control named '" + action.key + "' is in view."};
    const Vec2 middle{(rect->left + rect->right) / 2.0, (rect->top + rect->bottom) / 2.0};
    if (action.verb == Verb::finger) return virtual_input_.touch(action.ticks, middle + action.at);
    virtual_input_.drag(middle, middle + action.at);
    return {};
}

// The front end.

void App::open_menu(Screen screen) {
    hangtime::Warnings problems;
    GameStatus status{.destinations = list_destinations(content_, levels_.best_runs(), problems),
                      .counted = history_.fair_track() != nullptr};
    for (const hangtime::Problem& problem : problems) report(problem);
    levels_.open_best_run();
    const auto here = std::ranges::find_if(status.destinations, [&](const Destination& one) {
        return (one.kind == Destination::Kind::lesson) == (lesson_ != nullptr) &&
               one.index == (lesson_ ? lesson_index_ : levels_.place());
    });
    status.here =
        screen == Screen::title ? 0 : static_cast<std::size_t>(here - status.destinations.begin());
    levels_.save_progress();
    describe_run(game_, content_, levels_.progress(), status);
    status.visiting = test_ && test_->by_link;
    status.company = company();
    if (lesson_) status.map.reset();
    if (lesson_) status.saving = false;
    front_end_.open(screen, std::move(status));
}

void App::follow_front_end(double seconds) {
    if (!history_.timeline().live()) front_end_.cancel_card();
    const auto [action, next, card] = front_end_.advance(seconds, workbench_.in_dialog());
    if (card) open_menu(*card);
    if (action) act(*action);
    if (next) go(*next);
    report(front_end_.apply_preferences(input_, settings_.view.accessibility));
    if (log_) log_->menu(front_end_.menus());
}

Result<> App::act_on_menus(const Action& action) {
    if (action.verb == Verb::menu) {
        if (action.key == "map" && (!game_.place().world || lesson_)) return {};
        const auto name = std::find(screen_names.begin(), screen_names.end(), action.key);
        open_menu(static_cast<Screen>(name - screen_names.begin()));
        mixer_.play({Sound::menu_pick});
        return {};
    }
    const auto source =
        action.verb == Verb::key ? find_key(action.key) : find_pad_control(action.key);
    return source ? virtual_input_.tap(*source) : hangtime::Problem{"There is no such control."};
}

// A lesson, in place of the game.

void App::enter_lesson(std::size_t index) {
    leave_lesson();
    front_end_.close();
    lesson_ = make_lesson(lesson_infos.at(index).name, content_.hero.value());
    lesson_index_ = index;
    lesson_clock_ = hangtime::FixedStep{Lesson::tick_rate};
}

Result<> App::enter_lesson(std::string_view name) {
    const auto found = std::ranges::find(lesson_infos, name, &LessonInfo::name);
    if (found == lesson_infos.end())
        return hangtime::Problem{"There is no lesson named '" + std::string{name} + "'."};
    enter_lesson(static_cast<std::size_t>(found - lesson_infos.begin()));
    return {};
}

void App::leave_lesson() {
    if (lesson_ && log_) std::fputs(lesson_->findings().c_str(), stdout);
    lesson_.reset();
}

void App::run_lesson(double seconds) {
    lesson_clock_.set_game_speed(preferences().accessibility.game_speed);
    lesson_clock_.add(seconds);
    while (lesson_clock_.next_tick()) {
        const hangtime::Input pressed = input_.take();
        const auto tick = static_cast<std::size_t>(lesson_clock_.ticks() - 1);
        lesson_->tick(tick < script_.size() ? script_[tick] : pressed, content_.tuning);
    }
}

// The mouse, and the room's prop.

void App::take_mouse(const SDL_Event& event) {
    const std::optional<Canvas>& level = scene_.level_canvas();
    if (lesson_ || remote_ || !level) {
        pointing_ = false;
        return;
    }
    navigator_.take(event, *level, view_, game_, settings_.view);
    const auto point_at = [&](Verb verb, double x, double y) {
        act({.verb = verb, .at = level->from_screen({x, y})});
    };
    // `WantCaptureMouse` is of where the mouse was in the last frame, and a tap comes with its
    // motion.
    const bool free = !workbench_.in_dialog() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (event.type == SDL_MOUSEMOTION) {
        const Vec2 mouse{1.0 * event.motion.x, 1.0 * event.motion.y};
        if (pointing_)
            point_at(Verb::mouse_move, mouse.x, mouse.y);
        else if (free && screen_.contains(mouse))
            workbench_.point({{}, level->from_screen(mouse), level->points_per_unit()});
    } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        if (!free || !screen_.contains(Vec2{1.0 * event.button.x, 1.0 * event.button.y})) return;
        pointing_ = (SDL_GetModState() & (KMOD_CTRL | KMOD_GUI)) == 0;
        point_at(pointing_ ? Verb::mouse_down : Verb::drop, event.button.x, event.button.y);
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        if (std::exchange(pointing_, false)) act({Verb::mouse_up});
    }
}

Result<> App::point(const Action& action) {
    using Phase = ToolPointer::Phase;
    if (action.verb != Verb::mouse_up) pointed_ = action.at;
    const Phase held = action.verb == Verb::mouse_down ? Phase::down : Phase::drag;
    ToolPointer pointer{.phase = action.verb == Verb::mouse_up ? Phase::up : held,
                        .at = pointed_,
                        .shift = (SDL_GetModState() & KMOD_SHIFT) != 0};
    if (const auto& level = scene_.level_canvas())
        pointer.points_per_tile = level->points_per_unit();
    if (settings_.show_column && !inspector_.is_open() && workbench_.point(pointer)) return {};
    if (levels_.in_user_level()) return act_on_inspector(action);
    return game_.prop() ? act_on_prop(action) : Result<>{};
}

Result<> App::act_on_prop(const Action& action) {
    Prop* prop = game_.prop();
    if (!prop) return hangtime::Problem{"There is no prop in play here."};
    if (action.verb == Verb::prop) return prop->command(action.key, levels_.best_runs().folder());
    if (action.verb == Verb::prop_set)
        return content_.session.set(prop->group() + '.' + action.key, action.value);
    using Phase = Pointer::Phase;
    const Phase held = action.verb == Verb::mouse_down ? Phase::down : Phase::move;
    prop->point({action.verb == Verb::mouse_up ? Phase::up : held, action.at});
    return {};
}

// The inspector.

void App::follow_inspector() {
    inspector_.follow(levels_.in_user_level() && !lesson_ && !remote_ ? &*content_.user_level
                                                                      : nullptr);
}

Result<> App::act_on_inspector(const Action& action) {
    follow_inspector();
    Result<> done;
    switch (action.verb) {
        case Verb::inspect: return inspector_.toggle();
        case Verb::mouse_down: inspector_.pick(action.at); break;
        case Verb::next_doubt: done = inspector_.next_doubt(); break;
        case Verb::meaning:
        case Verb::own_meaning: done = change_meaning(action); break;
        default: return {};
    }
    if (const std::string summary = inspector_.summary(); log_ && done && !summary.empty())
        fmt::print("inspect {} {}\n", game_.state().tick(), hangtime::printable(summary));
    return done;
}

Result<> App::change_meaning(const Action& action) {
    using Scope = Inspector::Scope;
    const auto meaning = find_meaning(action.key);
    if (!meaning) return hangtime::Problem{"There is no such meaning."};
    const Scope scope = action.verb == Verb::meaning ? Scope::all_like_it : Scope::this_one;
    if (Result<> saved = inspector_.save(*meaning, scope); !saved) return saved;
    // New watchers do not take this save for a reason to reload again.
    content_.watched.assign({});
    content_.watched.assign(content_.user_level->sources);
    levels_.open(content_.user_level->request, Opening::reload);
    follow_inspector();
    return {};
}

// The reach overlay and its route.

void App::follow_reach() {
    if (reach_.follow(game_.adventure()) && watching()) {
        take_over();
        notice_ = Notice::passing("The route was for the old tuning or level. " +
                                  key_label(SDL_SCANCODE_U) + " finds a new one.");
    }
    if (reach_.update(surveying()) && log_) EventLog::survey(*reach_.survey());
    if (reach_.current() && std::exchange(route_wanted_, false)) report(play_route());
}

Result<> App::play_route() {
    if (history_.replay()) return hangtime::Problem{"A route cannot be watched in a replay."};
    if (game_.players() > 1) return hangtime::Problem{"A route is for one player."};
    const Survey& survey = *reach_.survey();
    if (survey.route.empty()) return hangtime::Problem{"Nothing to watch. " + reach_.status()};
    levels_.restart_for_route();
    route_ = survey.route;
    script_ = route_;
    clock_.set_paused(false);
    follow_timeline();
    return {};
}

void App::take_over() {
    route_wanted_ = false;
    if (route_.empty()) return;
    script_ = {};
    route_.clear();
}

bool App::watching() const {
    return !route_.empty() && script_running();
}

}  // namespace demo
