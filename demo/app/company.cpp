// The app with a second player: on this machine, or in a match with another.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "app/app.hpp"

namespace demo {
namespace {

namespace net = hangtime::net;

using hangtime::Result;

/// Off screen there is nobody to give up.
constexpr net::Seconds unattended_patience{30};
constexpr hangtime::Ticks logged_period = 60;

/// They change nothing about play, or only the host's tuning, which is shared.
constexpr std::array verbs_of_a_match{
    Verb::menu,   Verb::key,        Verb::pad,       Verb::save_recording, Verb::click,
    Verb::slide,  Verb::finger,     Verb::lift,      Verb::type,           Verb::ctrl,
    Verb::locate, Verb::overview,   Verb::collision, Verb::panels,         Verb::costs,
    Verb::quit,   Verb::leave_match};
constexpr std::array verbs_of_a_host{Verb::set,         Verb::drag,        Verb::release,
                                     Verb::save_tuning, Verb::switch_slot, Verb::restart};

int exit_status_of(net::Ending ending) {
    switch (ending) {
        case net::Ending::finished:
        case net::Ending::left:
        case net::Ending::peer_left: return 0;
        case net::Ending::wrong_code:
        case net::Ending::mismatch: return exit_bad_input;
        default: return exit_failed;
    }
}

}  // namespace

void App::go(const Destination& next) {
    end_match();
    clock_.set_paused(false);
    if (next.kind == Destination::Kind::lesson) return enter_lesson(next.index);
    const bool hosting = next.company == Company::host;
    if (!hosting && next.company != Company::join) {
        levels_.set_players(next.company == Company::pair ? max_heroes : 1);
        return levels_.enter(next.index, next.new_game);
    }
    levels_.set_players(max_heroes);
    levels_.enter(next.index);
    const Result<> begun = begin_match({hosting, hosting ? menus().to_host : menus().to_join});
    if (begun) return;
    leave_match();
    open_menu(hosting ? Screen::host : Screen::join);
    front_end_.menus().status.refusal = to_string(begun.error());
    print_message(to_string(begun.error()));
}

Company App::company() const {
    if (remote_) return remote_->status().hosting ? Company::host : Company::join;
    return levels_.players() > 1 ? Company::pair : Company::alone;
}

void App::follow_seats() {
    if (game_.place().players == 1 || remote_ || lesson_) return seats_.reset();
    if (!seats_) seats_.emplace(preferences().controls);
    seats_->refresh();
}

bool App::is_for_hero(const SDL_Event& event) const {
    if (seats_ && history_.timeline().live()) return seats_->uses(event);
    return preferences().controls.uses(event);
}

Result<> App::begin_match(const Options& options) {
    if (options.company != Company::host && options.company != Company::join) return {};
    RemoteOptions wanted{options.company == Company::host, options.meeting, !script_.empty()};
    if (!window_.on_screen()) {
        wanted.patience = unattended_patience;
        const std::int64_t ticks = options.frames
                                       ? std::int64_t{*options.frames} * options.tick_rate / 60
                                       : std::ssize(script_);
        if (options.frames || ticks > 0)
            wanted.last_tick = static_cast<hangtime::Ticks>(
                std::clamp<std::int64_t>(ticks, 1, hangtime::Recording::max_ticks));
        match_is_the_run_ = true;
    }
    return begin_match(std::move(wanted));
}

Result<> App::begin_match(RemoteOptions options) {
    if (const Result<Place> place = for_two(game_.place()); !place) return place.error();
    if (game_.place().players == 1)
        return hangtime::Problem{"A match needs a level, and not a replay."};
    apply_edits();
    options.run_ended = [this](const hangtime::Recording& run) {
        if (recordings_.recording()) report(recordings_.save_earlier(run));
    };
    options.confirmed = [this](const net::ConfirmedTick& settled) {
        if (settled.tick % logged_period == 0)
            log(fmt::format("confirmed {} {:016x}", settled.tick, settled.hash));
    };
    Meeting& remembered = options.hosting ? front_end_.menus().to_host : front_end_.menus().to_join;
    remembered = options.meeting;
    if constexpr (has_network) {
        auto begun = RemotePlay::begin(game_, std::move(options));
        if (!begun) return begun.error();
        remote_ = std::move(*begun);
    }
    if (!remote_)
        return hangtime::Problem{"This build cannot play between machines: it has no ENet."};
    remembered.code = remote_->status().code;  // so that the same two can meet again at once
    match_panel_.emplace();
    told_ = {};
    settings_.view.free_view.reset();
    if (const MatchStatus& status = remote_->status(); status.hosting)
        print_message(
            fmt::format("hosting on port {}; the code is {}", status.address, status.code));
    return {};
}

void App::end_match() {
    if (!remote_) return;
    remote_->leave();
    if (const auto run = remote_->recording(); run && recordings_.recording())
        report(recordings_.save_earlier(run));
    remote_.reset();
    match_panel_.reset();
    match_is_the_run_ = false;
    clock_.set_time_scale(1);
    applied_revision_.reset();
}

void App::leave_match() {
    end_match();
    levels_.set_players(1);
    levels_.enter(levels_.place());
    open_menu(Screen::title);
    open_menu(Screen::two_players);
}

Result<> App::check_allowed_in_match(Verb verb) const {
    if (!remote_ || std::ranges::count(verbs_of_a_match, verb) > 0) return {};
    if (std::ranges::count(verbs_of_a_host, verb) == 0)
        return hangtime::Problem{"That is off in a match."};
    if (!remote_->status().hosting) return hangtime::Problem{"Only the host can do that."};
    return {};
}

Box App::draw_match_panels() {
    const Box screen =
        match_panel_->draw(remote_->status(), game_, clock_, column_, settings_, controls_);
    remote_->set_bad_line(match_panel_->bad_line());
    for (const Action& action : std::exchange(settings_.actions, {})) act(action);
    return screen;
}

void App::run_match(double seconds) {
    clock_.set_paused(false);
    clock_.set_game_speed(1);
    clock_.set_time_scale(remote_->status().pace);
    clock_.add(seconds);
    while (clock_.next_tick()) tick();
    tell_of_match();
}

void App::tick_match(hangtime::Input local) {
    if (const auto now = static_cast<std::size_t>(remote_->status().tick); now < script_.size())
        local = script_[now];
    const hangtime::Ticks before = game_.state().tick();
    const std::optional<TickReport> outcome = remote_->tick(local);
    if (game_.state().tick() < before && !remote_->status().outcome) scene_.restart();
    // A hit stop would hold up only this machine.
    hangtime::FixedStep unused{clock_.tick_rate()};
    if (outcome) react(*outcome, unused);
}

void App::tell_of_match() {
    const MatchStatus& now = remote_->status();
    if (now.tick > 0 && told_.tick == 0)
        print_message(now.hosting ? "the other player has joined" : "joined the match");
    // A stranger who keeps guessing must not fill the terminal.
    if (now.stats.wrong_codes > 0 && told_.stats.wrong_codes == 0)
        report(hangtime::Problem{"Somebody tried to join with a wrong code."});
    if (now.desync != told_.desync || now.differing_field != told_.differing_field) {
        report(hangtime::Problem{
            fmt::format("The two games differ from tick {} on{}.", now.desync.value_or(0),
                        now.differing_field ? ", first in " + *now.differing_field : "")});
    }
    if (now.stalled && !told_.stalled) log(fmt::format("stalled {}", now.tick));
    if (now.outcome && !told_.outcome) print_message(now.outcome->message);
    told_ = now;
}

int App::exit_status() const {
    if (!remote_) return 0;
    const MatchStatus& status = remote_->status();
    if (status.desync) return exit_failed;
    return status.outcome ? exit_status_of(status.outcome->ending) : 0;
}

}  // namespace demo
