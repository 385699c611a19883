#include "app/app.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>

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
      best_runs_{options.user_folder},
      progress_{options.user_folder},
      reach_{!window.on_screen()},
      scene_{content.hero.value(), content.gem.value()},
      column_{content.session, timeline_panel_, content.places, content.user_level,
              options.tick_rate},
      mixer_{window.on_screen() || options.sound},
      front_end_{content.hero.value(), mixer_, options.user_folder},
      applied_revision_{content.session.revision()} {
    apply_theme();
    if (!options.record.empty())
        history_.on_run_end([this](const auto& run) { report(recordings_.save_earlier(run)); });
    if (settings_.place == content.world_place && options.script.empty()) {
        report(progress_.begin(game_, false));
        history_.restart();
    }
    if (game_.place().world) room_title_.show(game_);
    begin_replay();
    column_.record(game_);
    if (options.log) log_.emplace();
    if (content.user_level) notice_ = Notice::opened(*content.user_level);
    open_best_run();
    if (const auto loaded = front_end_.load_preferences()) {
        for (const hangtime::Problem& warning : *loaded) report(warning);
    } else {
        report(loaded.error());
        notice_.seconds_left = 20;
    }
    for (std::size_t index = 0; index < lesson_infos.size(); ++index) {
        if (options.lesson == lesson_infos[index].name) enter_lesson(index);
    }
    if (!lesson_ && options.level.empty() && options.room.empty() && options.script.empty())
        open_menu(Screen::title);
}

void App::play() {
    FrameLimiter limiter;
    while (running()) {
        const bool vsync = settings_.frame_rate == FrameRate::vsync;
        window_.set_vsync(vsync);
        window_.set_title(content_.session.unsaved() ? "Hangtime *" : "Hangtime");
        clock_.snap_to_display(vsync ? window_.refresh_rate() : 0);
        frame(limiter.wait(settings_.frame_rate, window_.refresh_rate(), window_.in_background()));
    }
    save_progress();
    leave_lesson();
}

void App::run_off_screen(std::optional<int> frames, bool in_real_time) {
    const auto scripted = [&] {
        return !script_actions_.empty() ||
               (was_playing_ && !lesson_ && !menus().is_open() && script_running());
    };
    do {
        frame(1.0 / 60);
        if (in_real_time) SDL_Delay(1000 / 60);
    } while (running() && (frames ? frames_ < *frames : scripted()));
    save_progress();
    leave_lesson();
}

void App::frame(double seconds) {
    ++frames_;
    notice_.seconds_left -= seconds;
    gained_.seconds_left -= seconds;
    take_events();
    for (; !script_actions_.empty() && script_actions_.front().frame <= frames_;
         script_actions_ = script_actions_.subspan(1)) {
        act(script_actions_.front().action);
        take_events();  // it may have pressed a key
    }
    follow_front_end(seconds);
    if (content_.user_level_changed(seconds)) open(content_.user_level->request, Opening::reload);
    watch_campaign(seconds);
    follow_inspector();

    Window::begin_frame(seconds);
    screen_ = draw_panels();
    apply_edits();
    follow_timeline();
    follow_reach();

    const double played = front_end_.pauses_game() ? 0 : seconds;
    if (lesson_) {
        run_lesson(played);
    } else {
        clock_.add(played);
        while (clock_.next_tick()) tick();
    }

    draw(screen_, seconds);
    window_.end_frame();
    if (log_) log_->frame(column_.tuning_panel(), content_.session, history_.timeline());
}

void App::take_events() {
    const bool typing = ImGui::GetIO().WantTextInput || column_.tuning_panel().asking_to_quit();
    input_.set_keyboard_captured(typing);
    for (SDL_Event event; Window::poll(event);) {
        // Ctrl+Z is the panel's undo, and must not jump as well.
        if (event.type == SDL_KEYDOWN &&
            (typing || (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI))))
            continue;
        std::vector<Action> over_menu;
        if (front_end_.take(event, column_.tuning_panel().asking_to_quit(), over_menu)) {
            for (const Action& action : over_menu) act(action);
            // The input mapper must still see stick motion.
            if (event.type == SDL_CONTROLLERAXISMOTION) input_.handle(event);
            continue;
        }
        if (is_any_key(event)) {
            take_over();
            inspector_.look_back();
        }
        // What the player has bound is the hero's, and no longer a shortcut.
        if (const auto action = shortcut_for(event);
            action && !preferences().controls.uses(event)) {
            act(*action);
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> path{event.drop.file, SDL_free};
            open({reinterpret_cast<const char8_t*>(path.get())}, Opening::fresh);
        } else if (event.type == SDL_QUIT) {
            interrupted_ = true;
        }
        take_mouse(event);
        input_.handle(event);
    }
}

Box App::draw_panels() {
    const std::size_t place = settings_.place;
    if (menus().fills_window()) {
        column_.tuning_panel().draw_hidden();
        return {{}, hangtime::to_vec2(ImGui::GetIO().DisplaySize)};
    }
    const bool inspecting = inspector_.is_open() && settings_.show_column;
    if (inspecting) column_.tuning_panel().draw_hidden();
    const Box screen = inspecting ? inspector_.draw_panel(settings_.actions)
                                  : column_.draw(settings_, clock_, game_);
    if (settings_.place != place) enter(std::exchange(settings_.place, place));
    if (const auto name = std::exchange(settings_.picked_level, {})) pick_level(*name);
    for (const Action& action : std::exchange(settings_.actions, {})) act(action);

    const bool strip_wanted = !lesson_ && (settings_.show_timeline || !history_.timeline().live());
    return settings_.show_column && strip_wanted ? draw_timeline_strip(timeline_panel_, screen)
                                                 : screen;
}

void App::apply_edits() {
    const ScopedTimer timer{Work::simulation};
    if (history_.replay()) return;  // it has a tuning of its own
    const std::uint64_t revision = content_.session.revision();
    if (revision == applied_revision_ && settings_.switches == game_.switches()) return;
    applied_revision_ = revision;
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
    if (!std::exchange(was_playing_, playing) && playing) input_.latch().drop_taps();
}

void App::tick() {
    const ScopedTimer timer{Work::simulation};
    hangtime::Input input = input_.take();
    if (menus().is_open()) input = {};
    if (hangtime::Timeline& timeline = history_.timeline(); !timeline.live()) {
        timeline.advance();
        if (timeline.mode() == hangtime::Timeline::Mode::looping) column_.record(game_);
        return;
    }
    if (script_running()) input = script_[static_cast<std::size_t>(game_.state().tick())];
    const std::optional<TickReport> stepped =
        history_.replay() ? step_replay() : history_.step(input);
    if (!stepped) return;
    const TickReport& outcome = *stepped;

    hangtime::Rumble rumble = scene_.react(outcome, game_, clock_, settings_.view);
    if (rumble.seconds <= 0) rumble = rumble_of(outcome.hero, preferences().accessibility.rumble);
    if (rumble.seconds > 0 && game_.switches().on(Effect::rumble) && input_.pad_count() > 0) {
        input_.rumble(rumble);
        if (log_) EventLog::note("rumble", {rumble.low, rumble.high}, game_);
    }
    play_sounds(outcome, game_, mixer_);
    announce_abilities(outcome.hero);
    column_.record(game_);
    if (log_) log_->tick(outcome, game_);
    if (outcome.hero.has(hangtime::Event::room)) report(game_.adventure().room_problem());
    room_title_.follow(game_, outcome.discovery);
    using hangtime::Event;
    const bool won = outcome.hero.has(Event::goal);
    if (won || outcome.hero.has(Event::checkpoint) || outcome.hero.has(Event::pickup))
        save_progress();
    if (!won) return;
    if (history_.fair_track()) report(best_runs_.offer(*history_.fair_track()));
    if (game_.place().number > 0) front_end_.schedule(Screen::results);
    if (game_.place().world && !game_.place().title.empty() && !history_.replay())
        front_end_.schedule(Screen::world_ending);
}

void App::announce_abilities(const hangtime::Events& events) {
    constexpr double shown_seconds = 4;
    for (const hangtime::EventRecord& event : events) {
        if (event.type != hangtime::Event::pickup) continue;
        const RoomView room = game_.room_of(event);
        const auto [kind, index] = room.prize(event.id);
        if (kind != hangtime::PrizeKind::ability) continue;
        gained_ = {ability_line(room.things.abilities[index].name, preferences().controls), false,
                   shown_seconds};
    }
}

std::optional<TickReport> App::step_replay() {
    if (game_.state().tick() < history_.replay()->recording().last_tick()) {
        const Result<TickReport> outcome = history_.step_replay();
        if (const auto tick = history_.replay()->first_difference(); tick == game_.state().tick())
            report(hangtime::Problem{fmt::format("The replay differs from tick {} on.", *tick)});
        if (outcome) return *outcome;
        report(outcome.error());
    }
    report(history_.timeline().seek(game_.state().tick()));
    return std::nullopt;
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
    front_end_.draw_transition();
}

void App::draw_game(const Box& screen, double seconds) {
    const ScopedTimer timer{Work::drawing};
    const Box view =
        draw_key_help(screen, game_, preferences().controls, history_.timeline().live());
    follow_inspector();
    settings_.view.look_at = inspector_.focus();
    scene_.draw({game_, history_.timeline(), best_runs_.best(), reach_.survey(), !reach_.current()},
                clock_, view, settings_.view);
    if (const auto& level = scene_.level_canvas()) inspector_.draw_marks(*level, view);
    draw_scoreboard(view, game_, best_runs_.best());
    if (menus().is_open()) return;
    room_title_.draw(view, seconds);
    // A passing notice takes the place of the keys, and so hides less of the game.
    draw_notice(notice_.bad ? view : screen, notice_);
    const bool reach_shown = settings_.view.show_reach || route_wanted_;
    draw_banner(reach_shown ? draw_reach_status(screen, reach_.status()) : screen, banner());
}

bool App::running() {
    return !interrupted_ && !column_.tuning_panel().should_quit();
}

bool App::script_running() const {
    return game_.state().tick() < std::ssize(script_);
}

std::string App::banner() const {
    if (!history_.timeline().live()) return "";
    if (clock_.paused()) return fmt::format("Paused on tick {}", game_.state().tick());
    if (gained_.seconds_left > 0 && game_.state().goal_tick == 0) return gained_.text;
    if (const hangtime::Playback* replay = history_.replay()) {
        return fmt::format("Replay: tick {} of {}", game_.state().tick(),
                           replay->recording().last_tick());
    }
    if (watching()) return "The route. Any key takes over";
    if (game_.state().goal_tick == 0) return settings_.switches.master ? "" : "Effects off";

    const double seconds = 1.0 * game_.state().goal_tick / clock_.tick_rate();
    std::string standing = "a best";
    if (const hangtime::Ghost* best = best_runs_.best(); !best || !history_.fair_track())
        standing = "not counted";
    else if (best->seconds() < seconds)
        standing = fmt::format("best {:.2f}", best->seconds());
    return fmt::format("Goal in {:.2f} s ({}). {} to go again", seconds, standing,
                       key_label(SDL_SCANCODE_R));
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
    if (lesson_ && action.verb == Verb::restart) {
        script_ = {};
        enter_lesson(lesson_index_);
        return {};
    }
    switch (action.verb) {
        case Verb::restart: restart(); break;
        case Verb::next_room: enter((settings_.place + 1) % content_.places.size()); break;
        case Verb::next_level: pick_next_level(1); break;
        case Verb::previous_level: pick_next_level(-1); break;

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
        case Verb::save_tuning: return content_.session.save();
        case Verb::forget_best: return best_runs_.forget();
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
        case Verb::mouse_up:
            return in_user_level() ? act_on_inspector(action) : act_on_prop(action);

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
        case Verb::quit: column_.tuning_panel().request_quit(); break;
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
    const auto file = recordings_.save_new(history_.recording());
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

// Runs and levels.

void App::begin_run() {
    leave_lesson();
    front_end_.close();
    take_over();
    script_ = {};
    gained_ = {};
    room_title_ = {};
    if (game_.place().world) room_title_.show(game_);
    scene_.restart();
    history_.restart();
    begin_replay();
}

void App::begin_replay() {
    if (in_user_level() && content_.user_level->recording)
        report(history_.watch(content_.user_level->recording));
}

void App::open_best_run() {
    report(best_runs_.open(in_user_level() ? BestRuns::name_of(*content_.user_level)
                                           : game_.place().name));
}

void App::save_progress() {
    if (history_.timeline().live()) report(progress_.save(game_));
}

void App::restart() {
    if (settings_.place == content_.world_place && !progress_.saving())
        return enter(settings_.place);
    notice_ = {};
    progress_.saving() ? game_.return_to_checkpoint() : game_.restart();
    begin_run();
    if (progress_.saving()) room_title_ = {};
}

void App::enter(std::size_t place, bool new_game) {
    HANGTIME_ASSERT(place < content_.places.size());
    save_progress();
    if (const auto entered = game_.enter(content_.places[place], content_.tuning); !entered) {
        report(entered);
        return;
    }
    settings_.place = place;
    reach_.forget();
    notice_ = {};
    progress_.end();
    if (place == content_.world_place) report(progress_.begin(game_, new_game));
    report(content_.turn_on_moves(game_.course()));
    begin_run();
    open_best_run();
}

void App::open(const LevelRequest& request, Opening opening) {
    const Result<> opened = try_open(request, opening);
    if (opened) {
        notice_ = Notice::opened(*content_.user_level);
        for (const hangtime::Problem& warning : content_.user_level->warnings)
            print_message("warning: " + to_string(warning));
        open_best_run();
    } else {
        const hangtime::Problem& problem = opened.error();
        notice_ = Notice::refused(problem);
        print_message(to_string(problem));
        // The cause may be in a file that the last good level did not use.
        if (opening == Opening::reload) {
            for (const std::filesystem::path& file : files_needed(request))
                content_.watched.add(file);
        }
    }
    if (log_) EventLog::note(opened ? "opened" : "refused", game_.hero().body.position, game_);
}

Result<> App::try_open(const LevelRequest& request, Opening opening) {
    auto level = UserLevel::open(request);
    if (!level) return level.error();
    if (level->recording && level->recording->tick_rate != clock_.tick_rate()) {
        return hangtime::Problem{
            "it has another tick rate, so name it on the demo's command line instead",
            request.path.string()};
    }
    const bool edited =
        opening == Opening::reload && !level->recording && level->name == content_.user_level->name;
    const bool enters = opening == Opening::fresh || (in_user_level() && !edited);
    save_progress();
    Result<> taken;
    if (enters)
        taken = game_.enter(level->place, content_.tuning);
    else if (in_user_level())
        taken = game_.replace(level->place, content_.tuning);
    if (!taken) return hangtime::Problem{taken.error().message, request.path.string()};

    content_.adopt(std::move(*level));
    if (enters) {
        progress_.end();
        settings_.place = content_.places.size() - 1;
        reach_.forget();
        report(content_.turn_on_moves(game_.course()));
        begin_run();
    } else if (in_user_level()) {
        history_.restart();
    }
    return {};
}

void App::watch_campaign(double seconds) {
    for (std::size_t index = 0; index < content_.places.size(); ++index) {
        const Place& place = content_.places[index];
        const auto number = static_cast<std::size_t>(place.number);
        const bool edited =
            number > 0 ? content_.campaign_watchers[number - 1].poll(seconds)
                       : index == content_.world_place && content_.world_watched.poll(seconds);
        if (!edited) continue;
        const Result<> opened = reload_campaign_level(index);
        notice_ =
            opened ? Notice::passing("Reloaded " + place.title) : Notice::refused(opened.error());
        if (!opened) print_message(to_string(opened.error()));
        if (log_) EventLog::note(opened ? "opened" : "refused", game_.hero().body.position, game_);
    }
}

Result<> App::reload_campaign_level(std::size_t place) {
    Place& known = content_.places[place];
    auto edited = known.world ? load_game_world() : load_campaign_level(known.file, known.number);
    if (!edited) return edited.error();
    if (place == settings_.place) {
        if (const auto taken = game_.replace(*edited, content_.tuning); !taken)
            return hangtime::Problem{taken.error().message, known.file.string()};
        history_.restart();
        report(content_.turn_on_moves(game_.course()));
    }
    known = std::move(*edited);
    for (const hangtime::Problem& warning : known.level->warnings)
        print_message("warning: " + to_string(warning));
    return {};
}

void App::pick_level(const std::string& name) {
    LevelRequest request = content_.user_level->request;
    request.options.level = name;
    request.from_world = !name.empty() && (request.from_world || content_.user_level->place.world);
    open(request, Opening::fresh);
}

void App::pick_next_level(int direction) {
    if (!in_user_level() || content_.user_level->names.size() < 2) return;
    const std::vector<std::string>& names = content_.user_level->names;
    const std::string& present = game_.place().world
                                     ? game_.atlas().rooms()[game_.room_index()].name
                                     : content_.user_level->name;
    const auto at = std::find(names.begin(), names.end(), present) - names.begin();
    const auto count = std::ssize(names);
    pick_level(names[static_cast<std::size_t>((at + count + direction) % count)]);
}

bool App::in_user_level() const {
    return content_.user_level && settings_.place + 1 == content_.places.size();
}

// The front end.

void App::open_menu(Screen screen) {
    hangtime::Warnings problems;
    GameStatus status{.destinations = list_destinations(content_, best_runs_, problems),
                      .counted = history_.fair_track() != nullptr};
    for (const hangtime::Problem& problem : problems) report(problem);
    open_best_run();
    const auto here = std::ranges::find_if(status.destinations, [&](const Destination& one) {
        return (one.kind == Destination::Kind::lesson) == (lesson_ != nullptr) &&
               one.index == (lesson_ ? lesson_index_ : settings_.place);
    });
    status.here =
        screen == Screen::title ? 0 : static_cast<std::size_t>(here - status.destinations.begin());
    save_progress();
    describe_run(game_, content_, progress_, status);
    if (lesson_) status.map.reset();
    if (lesson_) status.saving = false;
    front_end_.open(screen, std::move(status));
}

void App::follow_front_end(double seconds) {
    if (!history_.timeline().live()) front_end_.cancel_card();
    const auto [action, next, card] =
        front_end_.advance(seconds, column_.tuning_panel().asking_to_quit());
    if (card) open_menu(*card);
    if (action) act(*action);
    if (next) {
        clock_.set_paused(false);
        if (next->kind == Destination::Kind::lesson)
            enter_lesson(next->index);
        else
            enter(next->index, next->new_game);
    }
    report(front_end_.apply_preferences(input_, settings_.view.accessibility));
    if (log_) log_->menu(front_end_.menus());
}

Result<> App::act_on_menus(const Action& action) {
    if (action.verb == Verb::menu) {
        if (action.key == "map" && (!game_.place().world || lesson_)) return {};
        const auto* name = std::find(screen_names.begin(), screen_names.end(), action.key);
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

// The room's prop.

void App::take_mouse(const SDL_Event& event) {
    if ((game_.prop() == nullptr && !in_user_level()) || lesson_) {
        pointing_ = false;
        return;
    }
    const auto point = [&](Verb verb, double x, double y) {
        act({.verb = verb, .at = scene_.to_level({x, y})});
    };
    if (event.type == SDL_MOUSEMOTION && pointing_) {
        point(Verb::mouse_move, event.motion.x, event.motion.y);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        // ImGui knows only where the mouse was in the last frame, and a tap comes with its motion.
        pointing_ = !ImGui::GetIO().WantCaptureMouse &&
                    screen_.contains(Vec2{1.0 * event.button.x, 1.0 * event.button.y});
        if (pointing_) point(Verb::mouse_down, event.button.x, event.button.y);
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        if (std::exchange(pointing_, false)) act({Verb::mouse_up});
    }
}

Result<> App::act_on_prop(const Action& action) {
    Prop* prop = game_.prop();
    if (!prop) return hangtime::Problem{"There is no prop in play here."};
    if (action.verb == Verb::prop) return prop->command(action.key, best_runs_.folder());
    if (action.verb == Verb::prop_set) {
        Result<> set = prop->params().set(action.key, action.value);
        if (set) history_.retune();
        return set;
    }
    using Phase = Pointer::Phase;
    const Phase held = action.verb == Verb::mouse_down ? Phase::down : Phase::move;
    prop->point({action.verb == Verb::mouse_up ? Phase::up : held, action.at});
    return {};
}

// The inspector.

void App::follow_inspector() {
    inspector_.follow(in_user_level() && !lesson_ ? &*content_.user_level : nullptr);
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
    open(content_.user_level->request, Opening::reload);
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
    if (reach_.update(settings_.view.show_reach || route_wanted_) && log_)
        EventLog::survey(*reach_.survey());
    if (reach_.current() && std::exchange(route_wanted_, false)) report(play_route());
}

Result<> App::play_route() {
    if (history_.replay()) return hangtime::Problem{"A route cannot be watched in a replay."};
    const Survey& survey = *reach_.survey();
    if (survey.route.empty()) return hangtime::Problem{"Nothing to watch. " + reach_.status()};
    notice_ = {};
    save_progress();
    progress_.end();
    game_.restart(Cast::stock_only);
    begin_run();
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
