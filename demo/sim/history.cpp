#include "sim/history.hpp"

#include <algorithm>

namespace demo {
namespace {

using hangtime::Event;
using hangtime::Ticks;

constexpr double run_up_seconds = 0.5;
constexpr double longest_flight_seconds = 3;
constexpr double aftermath_seconds = 1.5;
/// Of a recording or a ghost, which would otherwise grow for as long as the demo is left running.
constexpr double longest_kept_seconds = 600;

/// A minute, unless the tick rate is so high that its states would not fit.
double seconds_to_keep(int tick_rate) {
    constexpr double most_bytes = 160 << 20;
    return std::min(60.0, most_bytes / sizeof(GameState) / tick_rate);
}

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

History::History(Game& game)
    : game_{game},
      timeline_{game.restorable_state(), hooks(), seconds_to_keep(game.rules().tick_rate())} {
    timeline_.judge_with([this](hangtime::PressJudge& judge, const GameState& before,
                                const hangtime::Input& input, const hangtime::Events& events) {
        return judge.observe(game_.stage(), before.stage, input, game_.state().stage, events);
    });
    restart();
}

hangtime::TimelineHooks History::hooks() {
    return {.step = [this](const hangtime::Input& input) { return take_tick(input).hero; },
            .hero = [this]() -> auto& {return game_.hero();
}
, .rules = [this]() -> auto& {
    return game_.rules();
}
, .rewritten = [this](Ticks /*since*/) { track_.reset(); }, .resumed = [this](Ticks tick) {
    if (tick == newest_tick_) return;
    track_.reset();
    if (recorder_) recorder_->cut_back(tick);
    newest_tick_ = tick;
}
};  // namespace demo
}

void History::restart() {
    const hangtime::StageState& state = game_.state().stage;
    timeline_.restart(state.tick, game_.rewinds()
                                      ? ""
                                      : "This room cannot be rewound: Box2D cannot be put back.");
    newest_tick_ = state.tick;
    recorder_.reset();
    if (game_.rewinds()) recorder_.emplace(stock_stage(), state);
    track_.reset();
    if (state.tick == 0 && !game_.hero_alone())
        track_.emplace(game_.rules().tick_rate()).record(state);
}

TickReport History::step(const hangtime::Input& input) {
    const bool racing = game_.state().goal_tick == 0;
    TickReport report = take_tick(input);
    timeline_.record(input, report.hero);
    newest_tick_ = game_.state().stage.tick;
    if (racing && track_ && !track_->record(game_.state().stage)) track_.reset();
    if (track_ && track_->seconds() > longest_kept_seconds) track_.reset();
    return report;
}

TickReport History::take_tick(const hangtime::Input& input) {
    if (recorder_) {
        hangtime::StageState copy = game_.state().stage;
        // A full recording begins anew, and so does one whose start has been rewound past.
        const Ticks recorded = copy.tick - recorder_->recording().start.tick;
        if (recorded < 0 || recorded >= game_.rules().ticks(longest_kept_seconds))
            recorder_.emplace(stock_stage(), copy);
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
