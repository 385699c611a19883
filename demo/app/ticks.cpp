// A tick of the app: whose input it takes, what reacts to it, and what the banner then says.
#include <fmt/format.h>

#include "app/app.hpp"
#include "platform/screen.hpp"
#include "sim/profiler.hpp"

namespace demo {

using hangtime::Event;
using hangtime::Result;

void App::tick() {
    const ScopedTimer timer{Work::simulation};
    std::array inputs{touch_.add_cue(input_.take()), hangtime::Input{}};
    if (seats_) {
        const hangtime::Input first = seats_->take(0);
        inputs = {by_touch() ? inputs[0] : first, seats_->take(1)};
    }
    if (menus().is_open() || workbench_.holds_hero()) inputs = {};
    if (remote_) return tick_match(inputs[0]);
    if (hangtime::Timeline& timeline = history_.timeline(); !timeline.live()) {
        timeline.advance();
        if (timeline.mode() == hangtime::Timeline::Mode::looping) column_.record(game_);
        return;
    }
    const auto now = static_cast<std::size_t>(game_.state().tick());
    if (now < script_.size()) inputs[0] = script_[now];
    if (now < second_script_.size()) inputs[1] = second_script_[now];
    const std::optional<TickReport> outcome =
        history_.replay() ? step_replay() : history_.step(Inputs{inputs}.first(game_.players()));
    if (!outcome) return;
    react(*outcome, clock_);
    follow_progress(outcome->hero);
}

void App::react(const TickReport& outcome, hangtime::FixedStep& clock) {
    const Rumbles rumbles = scene_.react(outcome, game_, clock, settings_.view);
    for (std::size_t player = 0; player < game_.players(); ++player) {
        const hangtime::Rumble felt =
            rumbles[player].seconds > 0
                ? rumbles[player]
                : rumble_of(own_events(outcome.hero, player), preferences().accessibility.rumble);
        if (felt.seconds > 0 && game_.switches().on(Effect::rumble)) rumble(felt, player);
    }
    play_sounds(outcome, game_, mixer_);
    announce_abilities(outcome.hero);
    column_.record(game_);
    if (log_) log_->tick(outcome, game_, own_player());
    if (outcome.hero.has(Event::room)) report(game_.adventure().room_problem());
    room_title_.follow(game_, outcome.discovery);
}

void App::rumble(const hangtime::Rumble& felt, std::size_t player) {
    if (seats_) return seats_->rumble(felt, player);
    if (player != own_player() || input_.pad_count() == 0) return;
    input_.rumble(felt);
    if (log_) EventLog::note("rumble", {felt.low, felt.high}, game_);
}

void App::follow_progress(const hangtime::Events& events) {
    const bool won = events.has(Event::goal) && game_.state().goal_tick > 0;
    if (won || events.has(Event::checkpoint) || events.has(Event::pickup)) levels_.save_progress();
    if (!won) return;
    if (game_.players() > 1) log(fmt::format("both_home {}", game_.state().goal_tick));
    if (history_.fair_track()) report(levels_.best_runs().offer(*history_.fair_track()));
    if (test_ && test_->by_link) return front_end_.schedule(Screen::results);
    if (game_.place().number > 0) front_end_.schedule(Screen::results);
    if (game_.place().world && !game_.place().title.empty() && !history_.replay())
        front_end_.schedule(Screen::world_ending);
}

void App::announce_abilities(const hangtime::Events& events) {
    constexpr double shown_seconds = 4;
    for (const hangtime::EventRecord& event : events) {
        if (event.type != Event::pickup) continue;
        const RoomView room = game_.room_of(event);
        const auto [kind, index] = room.prize(event.id);
        if (kind != hangtime::PrizeKind::ability) continue;
        gained_ = {ability_line(room.things.abilities[index].name,
                                seats_ ? nullptr : &preferences().controls),
                   false, shown_seconds};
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

std::string App::banner() const {
    if (!history_.timeline().live()) return "";
    if (std::string headline = remote_ ? match_headline(remote_->status()) : ""; !headline.empty())
        return headline;
    if (clock_.paused()) return fmt::format("Paused on tick {}", game_.state().tick());
    if (gained_.seconds_left > 0 && game_.state().goal_tick == 0) return gained_.text;
    if (const hangtime::Playback* replay = history_.replay()) {
        return fmt::format("Replay: tick {} of {}", game_.state().tick(),
                           replay->recording().last_tick());
    }
    if (watching())
        return by_touch() ? "The route. Move to take over" : "The route. Any key takes over";
    for (std::size_t player = 0; player < game_.players() && game_.state().goal_tick == 0;
         ++player) {
        if (game_.state().adventure.stage.players[player].finished && game_.players() > 1)
            return fmt::format("Player {} waits at the goal", player + 1);
    }
    if (game_.state().goal_tick == 0) return settings_.switches.master ? "" : "Effects off";
    return goal_banner();
}

std::string App::goal_banner() const {
    const double seconds = 1.0 * game_.state().goal_tick / clock_.tick_rate();
    const std::string again = by_touch() || play_mode() == PlayMode::joined
                                  ? ""
                                  : ". " + key_label(SDL_SCANCODE_R) + " to go again";
    if (test_ || game_.players() > 1) return fmt::format("Goal in {:.2f} s{}", seconds, again);
    std::string standing = "a best";
    if (const hangtime::Ghost* best = levels_.best_runs().best(); !best || !history_.fair_track())
        standing = "not counted";
    else if (best->seconds() < seconds)
        standing = fmt::format("best {:.2f}", best->seconds());
    return fmt::format("Goal in {:.2f} s ({}){}", seconds, standing, again);
}

}  // namespace demo
