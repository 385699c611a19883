#include "sim/history.hpp"

#include <algorithm>
#include <utility>

namespace demo {
namespace {

using hangtime::Event;
using hangtime::Ticks;

constexpr double run_up_seconds = 0.5;
constexpr double longest_flight_seconds = 3;
constexpr double aftermath_seconds = 1.5;
constexpr double shelve_seconds = 10;  ///< After an attempt, well before the timeline loses it.
constexpr double max_timeline_bytes = 160 << 20;

/// A press counts even if it did nothing, as that is the jump that most needs looking at.
bool is_attempt(const hangtime::Moment& moment) {
    return moment.input.pressed.has(hangtime::Button::jump) || moment.has(Event::die);
}

/// Whether the demo's own tick, given the players' inputs, makes each state from the last.
bool is_repeatable(const hangtime::Recording& recording) {
    return (recording.game == Simulation::name || recording.game == hangtime::Adventure::name) &&
           recording.state_changes.empty();
}

/// The whole flight that `attempt` is part of, with its run-up and what came of it.
hangtime::Stretch stretch_around(const hangtime::Timeline& timeline, Ticks attempt) {
    const auto ticks = [&](double seconds) {
        return hangtime::to_ticks(seconds, timeline.tick_rate());
    };
    Ticks first = attempt - 1;
    const auto can_go_back = [&](Ticks limit) {
        return first > std::max(limit, timeline.kept().first) &&
               !timeline.moment(first).has(Event::respawn);
    };
    while (can_go_back(attempt - ticks(longest_flight_seconds)) && !timeline.moment(first).grounded)
        --first;
    // Never into the flight before, whose second half would be re-run with another gravity.
    const Ticks run_up = first - ticks(run_up_seconds);
    while (can_go_back(run_up) && timeline.moment(first - 1).grounded) --first;

    const Ticks limit = std::min(attempt + ticks(aftermath_seconds), timeline.kept().last);
    Ticks last = attempt;
    while (last < limit && !timeline.moment(last + 1).has(Event::respawn)) ++last;
    return {first, last};
}

}  // namespace

hangtime::Result<hangtime::Playback> play_back(hangtime::Recording recording,
                                               const Simulation& game) {
    if (recording.game == Simulation::name) {
        recording.level = game.adventure.source();  // without the packed course
        return hangtime::Playback::from(std::move(recording), game);
    }
    hangtime::Tuning tuning = game.rules().tuning();
    if (recording.moves.empty()) tuning.moves = {};
    if (recording.game != hangtime::Adventure::name)
        return hangtime::Playback::from(std::move(recording), tuning.moves);
    hangtime::Adventure stock = game.adventure;
    if (const auto retuned = stock.retune(tuning, recording.tick_rate); !retuned)
        return retuned.error();
    return hangtime::Playback::from(std::move(recording), stock);
}

void SettingsLog::note(Ticks tick, const Game& game) {
    while (!entries_.empty() && entries_.back().since >= tick) {
        entries_.pop_back();
        noted_rules_.reset();
    }
    const GameState& state = game.state();
    if (noted_rules_ != game.rules().identity()) {
        noted_rules_ = game.rules().identity();
        tuning_ = std::make_shared<const hangtime::Tuning>(game.tuning());
        simulation_.adventure = game.adventure();
        entries_.push_back({tick, tuning_, state.ball_params, state.knockback});
    } else if (const Entry& last = entries_.back();
               last.knockback != state.knockback || last.ball_params != state.ball_params) {
        entries_.push_back({tick, last.tuning, state.ball_params, state.knockback});
    }
}

void SettingsLog::forget_before(Ticks tick) {
    while (entries_.size() > 1 && entries_[1].since <= tick) entries_.pop_front();
}

const Simulation& SettingsLog::prepare(GameState& state) {
    const auto later = std::ranges::upper_bound(entries_, state.tick() + 1, {}, &Entry::since);
    HANGTIME_ASSERT(later != entries_.begin());
    const Entry& entry = *std::prev(later);
    if (tuning_ != entry.tuning) {
        tuning_ = entry.tuning;
        simulation_.retune(*tuning_, simulation_.rules().tick_rate()).value();
    }
    state.ball_params = entry.ball_params;
    state.knockback = entry.knockback;
    return simulation_;
}

hangtime::Events History::Rerun::step(State& state, std::span<const hangtime::Input> inputs) const {
    Game& game = history->game_;
    HANGTIME_ASSERT(&state == &game.state());
    std::optional<GameState>& unrecorded = history->unrecorded_;
    if (!unrecorded || unrecorded->tick() > state.tick()) unrecorded = state;
    game.configure();
    history->settings_.note(state.tick() + 1, game);
    return game.repeat(game.simulation(), inputs);
}

History::History(Game& game)
    : game_{game},
      timeline_{rerun_,
                game.restorable_state(),
                {.seconds = 1,
                 .rewritten = [this](Ticks /*since*/) { track_.reset(); },
                 .resumed = [this](Ticks tick) { resume_from(tick); }}} {
    restart();
}

/// Records the ticks that were re-run.
void History::catch_up(hangtime::Recorder& recorder) const {
    if (!unrecorded_) return;
    GameState state = *unrecorded_;
    SettingsLog settings = settings_;
    for (Ticks tick = state.tick() + 1; tick <= timeline_.kept().last; ++tick) {
        const Simulation& simulation = settings.prepare(state);
        if (tick <= recorder.recording().first_tick) recorder = {simulation, state};
        recorder.step(simulation, state, timeline_.inputs(tick));
    }
}

void History::resume_from(Ticks tick) {
    if (recorder_) catch_up(*recorder_);
    unrecorded_.reset();
    if (tick == newest_tick_) return;
    track_.reset();
    if (recorder_) recorder_->cut_back(tick);
    newest_tick_ = tick;
}

/// It keeps as much of a minute as fits in memory.
void History::restart_timeline() {
    const Ticks interval = !watched_ || is_repeatable(*watched_) ? keyframe_interval : 1;
    timeline_.use_keyframes(interval, [this](Ticks, std::span<const hangtime::Input> inputs) {
        game_.repeat(settings_.prepare(game_.restorable_state()), inputs);
    });
    settings_ = SettingsLog{game_.simulation()};
    unrecorded_.reset();

    const GameState& state = game_.state();
    const auto bytes = static_cast<double>(
        sizeof state + state.adventure.actors.size() * sizeof(hangtime::Actor) +
        state.adventure.crates.size() * sizeof(hangtime::Crate) +
        state.adventure.movers.size() * sizeof(hangtime::MoverClock) +
        (state.adventure.awake.size() + state.adventure.kept.size()) * sizeof(hangtime::RoomState));
    timeline_.keep_seconds(
        std::clamp(max_timeline_bytes / bytes * interval / game_.rules().tick_rate(), 1.0, 60.0));
    timeline_.restart(state.tick(),
                      game_.rewinds() ? "" : "This room cannot be rewound: it uses Box2D.");
    first_tick_ = newest_tick_ = state.tick();
}

void History::end_run() {
    if (std::exchange(played_, false) && run_end_ && newest_tick_ > first_tick_)
        run_end_(recording());
    replay_.reset();
    watched_.reset();
}

void History::begin_recording() {
    game_.configure();
    settings_ = SettingsLog{game_.simulation()};
    unrecorded_.reset();
    recorded_.emplace(game_.adventure(), game_.course());
    recorder_.reset();
    if (game_.rewinds()) recorder_.emplace(game_.simulation(), game_.state());
    track_.reset();
}

void History::restart() {
    end_run();
    begin_recording();
    restart_timeline();
    shelved_.reset();
    if (first_tick_ == 0 && !game_.stock_only())
        track_.emplace(game_.rules().tick_rate())
            .record(game_.adventure(), game_.state().adventure);
}

TickReport History::step(Inputs inputs) {
    HANGTIME_ASSERT(timeline_.live());
    const bool racing = game_.state().goal_tick == 0;
    TickReport report = take_tick(inputs);
    keep_tick(inputs, report.hero);
    newest_tick_ = game_.state().tick();
    played_ = true;
    if (is_attempt(timeline_.moment(newest_tick_))) {
        last_attempt_ = newest_tick_;
        shelved_.reset();
    } else if (newest_tick_ - last_attempt_ ==
               hangtime::to_ticks(shelve_seconds, timeline_.tick_rate())) {
        shelve_attempt();
    }
    if (racing && track_ && !track_->record(game_.adventure(), game_.state().adventure))
        track_.reset();
    return report;
}

void History::keep_tick(Inputs inputs, const hangtime::Events& events) {
    timeline_.record(inputs, events);
    settings_.note(game_.state().tick(), game_);
    settings_.forget_before(timeline_.kept().first - keyframe_interval);
}

TickReport History::take_tick(Inputs inputs) {
    if (!recorder_) return game_.step(inputs);
    // A full recording begins anew, and so does one whose start has been rewound past.
    const Ticks recorded = game_.state().tick() - recorder_->recording().first_tick;
    const bool full = recorded >= hangtime::Recording::max_ticks;
    if (full && run_end_) run_end_(recording());
    if (recorded < 0 || full) recorder_.emplace(game_.simulation(), game_.state());
    return game_.step(inputs, &*recorder_);
}

void History::retune() {
    if (replay_) return;
    timeline_.retune();
    game_.configure();
}

hangtime::Result<> History::replace(Place place, const hangtime::Tuning& tuning) {
    const int tick_rate = game_.rules().tick_rate();
    if (const auto made = make_adventure(place, tuning, game_.switches(), tick_rate); !made)
        return made.error();
    if (!timeline_.live() && (!watched_ || is_repeatable(*watched_))) {
        end_run();
        timeline_.edit([&] {
            game_.replace(std::move(place), tuning).value();
            begin_recording();
        });
        first_tick_ = timeline_.kept().first;
        newest_tick_ = timeline_.kept().last;
        shelved_.reset();
        return {};
    }
    if (timeline_.live() && !replay_) shelve_attempt();
    std::optional<Attempt> attempt = std::move(shelved_);
    game_.replace(std::move(place), tuning).value();
    restart();
    shelved_ = std::move(attempt);
    return {};
}

hangtime::Result<> History::watch(std::shared_ptr<const hangtime::Recording> recording) {
    auto playback = play_back(*recording, game_.simulation());
    if (!playback) return playback.error();
    watched_ = std::move(recording);
    game_.show(replay_.emplace(std::move(*playback)));
    recorder_.reset();
    track_.reset();
    restart_timeline();
    return {};
}

hangtime::Result<TickReport> History::step_replay() {
    const Ticks tick = game_.state().tick();
    // A playback only goes forward, so after a rewind a new one catches up.
    if (replay_.value().tick() > tick)
        replay_.emplace(play_back(*watched_, game_.simulation()).value());
    while (replay_->tick() <= tick) {
        if (const hangtime::Result<> stepped = replay_->step(); !stepped) return stepped.error();
    }
    TickReport report = game_.show(*replay_);
    keep_tick(replay_->inputs(), report.hero);
    return report;
}

std::optional<Ticks> History::attempt_before(Ticks tick) const {
    for (; tick > timeline_.kept().first; --tick) {
        if (is_attempt(timeline_.moment(tick))) return tick;
    }
    return std::nullopt;
}

void History::shelve_attempt() {
    const Ticks now = timeline_.playhead();
    const std::optional<Ticks> attempt = attempt_before(now);
    if (!attempt || shelved_ || !timeline_.refusal().empty()) return;
    const auto [first, last] = stretch_around(timeline_, *attempt);
    const GameState present = game_.state();
    timeline_.seek(first).value();
    shelved_ = {game_.adventure(), game_.state(), {}};
    for (Ticks tick = first + 1; tick <= last; ++tick)
        shelved_->inputs.emplace_back(timeline_.inputs(tick).begin(), timeline_.inputs(tick).end());
    timeline_.seek(now).value();
    timeline_.resume();
    game_.restorable_state() = present;
}

hangtime::Result<> History::retry_shelved() {
    if (!shelved_) return hangtime::Problem{"There is no earlier jump or death on the timeline."};
    const Attempt attempt = std::move(*shelved_);
    game_.take_up(attempt.start, attempt.game);
    restart();
    disqualify();
    for (const Inputs inputs : attempt.inputs) step(inputs);
    timeline_.choose(timeline_.kept()).value();
    timeline_.seek(timeline_.kept().first).value();
    return timeline_.loop();
}

hangtime::Result<> History::retry() {
    if (!timeline_.refusal().empty()) return hangtime::Problem{timeline_.refusal()};
    const bool looping = timeline_.mode() == hangtime::Timeline::Mode::looping;
    const std::optional<Ticks> attempt =
        attempt_before(looping ? timeline_.stretch().first : timeline_.playhead());
    // One that is still on the timeline lies ahead of the playhead.
    if (!attempt && attempt_before(timeline_.kept().last)) shelved_.reset();
    if (!attempt) return retry_shelved();

    const hangtime::Stretch stretch = stretch_around(timeline_, *attempt);
    timeline_.choose(stretch).value();
    timeline_.seek(stretch.first).value();
    return timeline_.loop();
}

hangtime::Result<hangtime::Recording> History::recording() const {
    if (watched_) return *watched_;
    if (!recorder_ || !recorded_)
        return hangtime::Problem{"This room cannot be recorded: a replay holds no Box2D bodies."};
    hangtime::Recorder recorder = *recorder_;
    catch_up(recorder);
    auto whole = with_stage_view(recorder.recording(), *recorded_);
    if (whole) {
        whole->level =
            std::make_shared<const hangtime::Level>(pack_course(*whole->level, recorded_->course));
    }
    return whole;
}

}  // namespace demo
