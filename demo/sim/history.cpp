#include "sim/history.hpp"

#include <algorithm>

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

void GameTimeline::restart_here() {
    const std::size_t bytes = sizeof(GameState) + game_.state().enemies.size() * sizeof(Enemy);
    keep_seconds(std::clamp(
        max_timeline_bytes / static_cast<double>(bytes) / game_.rules().tick_rate(), 1.0, 60.0));
    restart(game_.state().stage.tick,
            game_.rewinds() ? "" : "This room cannot be rewound: it uses Box2D.");
}

void GameTimeline::make_room(std::size_t states) {
    if (states != states_.size()) states_ = std::vector<std::unique_ptr<GameState>>(states);
}

GameState& GameTimeline::slot(Ticks tick) {
    std::unique_ptr<GameState>& state = states_[static_cast<std::size_t>(tick) % states_.size()];
    if (!state) state = std::make_unique<GameState>();
    return *state;
}

hangtime::PressVerdicts GameTimeline::observe(hangtime::PressJudge& judge, Ticks tick,
                                              const hangtime::Input& input,
                                              const hangtime::Events& events) {
    return judge.observe(game_.stage(), slot(tick - 1).stage, input, game_.state().stage, events);
}

History::History(Game& game) : game_{game}, timeline_{game, hooks()} {
    restart();
}

hangtime::TimelineHooks History::hooks() {
    hangtime::TimelineHooks hooks;
    hooks.step = [this](const hangtime::Input& input) { return take_tick(input).hero; };
    hooks.hero = [this]() -> const hangtime::Character& { return game_.hero(); };
    hooks.rules = [this]() -> const hangtime::Rules& { return game_.rules(); };
    hooks.rewritten = [this](Ticks /*since*/) { track_.reset(); };
    hooks.resumed = [this](Ticks tick) {
        if (tick == newest_tick_) return;
        track_.reset();
        if (recorder_) recorder_->cut_back(tick);
        newest_tick_ = tick;
    };
    return hooks;
}

void History::restart() {
    if (run_end_ && newest_tick_ > first_tick_) run_end_(recording());
    const hangtime::StageState& state = game_.state().stage;
    timeline_.restart_here();
    first_tick_ = state.tick;
    newest_tick_ = state.tick;
    recorder_.reset();
    if (game_.rewinds()) recorder_.emplace(stock_stage(), state);
    track_.reset();
    if (state.tick == 0 && !game_.hero_alone())
        track_.emplace(game_.rules().tick_rate()).record(state);
}

TickReport History::step(const hangtime::Input& input) {
    HANGTIME_ASSERT(timeline_.live());
    const bool racing = game_.state().goal_tick == 0;
    TickReport report = take_tick(input);
    timeline_.record(input, report.hero);
    newest_tick_ = game_.state().stage.tick;
    if (racing && track_ && !track_->record(game_.state().stage)) track_.reset();
    return report;
}

TickReport History::take_tick(const hangtime::Input& input) {
    if (recorder_) {
        hangtime::StageState copy = game_.state().stage;
        // A full recording begins anew, and so does one whose start has been rewound past.
        const Ticks recorded = copy.tick - recorder_->recording().first_tick;
        const bool full = recorded >= hangtime::Recording::max_ticks;
        if (full && run_end_) run_end_(recording());
        if (recorded < 0 || full) recorder_.emplace(stock_stage(), copy);
        recorder_->step(stock_stage(), copy, input);
    }
    return game_.step(input);
}

/// `hangtime replay` lacks the demo's own moves, so the recorder takes each tick without them. It
/// then finds what they did as it finds a hit: as a change that the game made to the state.
const hangtime::Stage& History::stock_stage() {
    if (stock_source_ != game_.rules().identity()) {
        stock_source_ = game_.rules().identity();
        hangtime::Tuning tuning = game_.tuning();
        tuning.moves = hangtime::MoveList{};
        const auto stock =
            hangtime::Stage::from(game_.place().level, tuning, game_.rules().tick_rate());
        // A level whose zones name one of those moves cannot do without it.
        stock_stage_ = stock ? *stock : game_.stage();
    }
    return *stock_stage_;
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
    if (!recorder_)
        return hangtime::Problem{"This room cannot be recorded: a replay holds no Box2D bodies."};
    return recorder_->recording();
}

}  // namespace demo
