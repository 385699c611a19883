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
constexpr double max_timeline_bytes = 160 << 20;

/// A press counts even if it did nothing, as that is the jump that most needs looking at.
bool is_attempt(const hangtime::Moment& moment) {
    return moment.input.pressed.has(hangtime::Button::jump) || moment.has(Event::die);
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

hangtime::Events History::Rerun::step([[maybe_unused]] State& state,
                                      std::span<const hangtime::Input> inputs) const {
    HANGTIME_ASSERT(&state == &history->game_.state());
    return history->take_tick(inputs[0]).hero;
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

void History::resume_from(Ticks tick) {
    if (tick == newest_tick_) return;
    track_.reset();
    if (recorder_) recorder_->cut_back(tick);
    newest_tick_ = tick;
}

/// It keeps as much of a minute as fits in memory.
void History::restart_timeline() {
    const GameState& state = game_.state();
    const auto bytes = static_cast<double>(
        sizeof state + state.adventure.actors.size() * sizeof(hangtime::Actor) +
        state.adventure.crates.size() * sizeof(hangtime::Crate) +
        state.adventure.movers.size() * sizeof(hangtime::MoverClock) +
        (state.adventure.awake.size() + state.adventure.kept.size()) * sizeof(hangtime::RoomState));
    timeline_.keep_seconds(
        std::clamp(max_timeline_bytes / bytes / game_.rules().tick_rate(), 1.0, 60.0));
    timeline_.restart(state.tick(),
                      game_.rewinds() ? "" : "This room cannot be rewound: it uses Box2D.");
    first_tick_ = newest_tick_ = state.tick();
}

void History::restart() {
    if (run_end_ && !replay_ && newest_tick_ > first_tick_) run_end_(recording());
    replay_.reset();
    watched_.reset();
    game_.configure();
    restart_timeline();
    recorded_.emplace(game_.adventure(), game_.course());
    recorder_.reset();
    if (game_.rewinds()) recorder_.emplace(game_.simulation(), game_.state());
    track_.reset();
    if (first_tick_ == 0 && !game_.stock_only())
        track_.emplace(game_.rules().tick_rate())
            .record(game_.adventure(), game_.state().adventure);
}

TickReport History::step(const hangtime::Input& input) {
    HANGTIME_ASSERT(timeline_.live());
    const bool racing = game_.state().goal_tick == 0;
    TickReport report = take_tick(input);
    timeline_.record(input, report.hero);
    newest_tick_ = game_.state().tick();
    if (racing && track_ && !track_->record(game_.adventure(), game_.state().adventure))
        track_.reset();
    return report;
}

TickReport History::take_tick(const hangtime::Input& input) {
    if (!recorder_) return game_.step(input);
    // A full recording begins anew, and so does one whose start has been rewound past.
    const Ticks recorded = game_.state().tick() - recorder_->recording().first_tick;
    const bool full = recorded >= hangtime::Recording::max_ticks;
    if (full && run_end_) run_end_(recording());
    if (recorded < 0 || full) recorder_.emplace(game_.simulation(), game_.state());
    return game_.step(input, &*recorder_);
}

void History::retune() {
    if (replay_) return;
    timeline_.retune();
    game_.configure();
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
    timeline_.record(replay_->inputs()[0], report.hero);
    return report;
}

hangtime::Result<> History::retry() {
    if (!timeline_.refusal().empty()) return hangtime::Problem{timeline_.refusal()};
    const bool looping = timeline_.mode() == hangtime::Timeline::Mode::looping;
    Ticks attempt = looping ? timeline_.stretch().first : timeline_.playhead();
    while (attempt > timeline_.kept().first && !is_attempt(timeline_.moment(attempt))) --attempt;
    if (attempt == timeline_.kept().first)
        return hangtime::Problem{"There is no earlier jump or death on the timeline."};

    const hangtime::Stretch stretch = stretch_around(timeline_, attempt);
    timeline_.choose(stretch).value();
    timeline_.seek(stretch.first).value();
    return timeline_.loop();
}

hangtime::Result<hangtime::Recording> History::recording() const {
    if (watched_) return *watched_;
    if (!recorder_ || !recorded_)
        return hangtime::Problem{"This room cannot be recorded: a replay holds no Box2D bodies."};
    auto whole = with_stage_view(recorder_->recording(), *recorded_);
    if (whole) {
        whole->level =
            std::make_shared<const hangtime::Level>(pack_course(*whole->level, recorded_->course));
    }
    return whole;
}

}  // namespace demo
