// Gathering runs into sites, judging their flights, and re-running them.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include <hangtime/analysis/playtest.hpp>
#include <hangtime/analysis/world_layout.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/playtest/flights.hpp"
#include "analysis/playtest/level_print.hpp"

namespace hangtime {
namespace playtest {

constexpr std::size_t max_launch_bytes = std::size_t{256} << 20;
/// What making a game costs, in ticks.
constexpr Ticks cost_of_game = 200;

struct Spot {
    std::int64_t kind = 0;  ///< Spots of different kinds are never grouped.
    Vec2 point{};
    std::size_t index = 0;
};

/// The indices of spots that lie within `reach` of their group's mean. Their order has no say.
std::vector<std::vector<std::size_t>> cluster(std::vector<Spot> spots, Vec2 reach) {
    struct Group {
        Spot first;
        Vec2 sum{};
        std::vector<std::size_t> members{};
    };
    std::sort(spots.begin(), spots.end(), [](const Spot& a, const Spot& b) {
        return std::tie(a.kind, a.point.x, a.point.y, a.index) <
               std::tie(b.kind, b.point.x, b.point.y, b.index);
    });
    std::vector<Group> groups;
    for (const Spot& spot : spots) {
        const auto is_past = [&](const Group& group) {
            return group.first.kind != spot.kind ||
                   spot.point.x - group.first.point.x > 3 * reach.x;
        };
        const auto takes = [&](const Group& group) {
            const Vec2 off = spot.point - group.sum / static_cast<double>(group.members.size());
            return std::abs(off.x) <= reach.x && std::abs(off.y) <= reach.y;
        };
        const auto found = std::find_if(groups.rbegin(), groups.rend(), [&](const Group& group) {
            return is_past(group) || takes(group);
        });
        const bool joins = found != groups.rend() && !is_past(*found);
        Group& group = joins ? *found : groups.emplace_back(Group{spot});
        group.sum += spot.point;
        group.members.push_back(spot.index);
    }
    std::vector<std::vector<std::size_t>> members;
    members.reserve(groups.size());
    for (Group& group : groups) {
        std::sort(group.members.begin(), group.members.end());
        members.push_back(std::move(group.members));
    }
    return members;
}

/// Says what a flight came to, by where a site's recorded flights ended.
class Referee {
public:
    void add(const RecordedFlight& flight) {
        const Vec2 end = flight.trace.path.back();
        const bool stayed = flight.runway.holds(end);
        crosses_ =
            crosses_ || flight.runway.ends || (!stayed && flight.trace.end != Trace::End::death);
        if (flight.trace.end == Trace::End::death || stayed) return;
        const Vec2 reach = reach_of(end, flight.runway);
        const auto covers = [&](Vec2 old) { return old.x >= reach.x && old.y >= reach.y; };
        if (std::any_of(best_.begin(), best_.end(), covers)) return;
        std::erase_if(best_, [&](Vec2 old) { return old.x <= reach.x && old.y <= reach.y; });
        best_.push_back(reach);
    }

    /// False for hops on a floor that goes on.
    bool crosses() const { return crosses_; }

    FlightOutcome judge(const Trace& trace, const RecordedFlight& flight) const {
        if (trace.end == Trace::End::death) return FlightOutcome::died;
        if (trace.end == Trace::End::arrival) return FlightOutcome::made;
        const auto beats_it = [&](Vec2 landing) { return beats(landing, trace, flight); };
        const bool missed = trace.end == Trace::End::none ||
                            (crosses_ && flight.runway.holds(trace.path.back())) ||
                            std::any_of(best_.begin(), best_.end(), beats_it);
        return missed ? FlightOutcome::fell_short : FlightOutcome::made;
    }

private:
    static Vec2 reach_of(Vec2 feet, const Runway& runway) {
        return {runway.direction * feet.x, runway.up * feet.y};
    }

    /// Whether a flight that gained no height ended below that landing, and never passed over it.
    static bool beats(Vec2 landing, const Trace& trace, const RecordedFlight& flight) {
        constexpr double lower = 0.75;  // tiles
        const Vec2 end = reach_of(trace.path.back(), flight.runway);
        const double start = reach_of(flight.take_off, flight.runway).y;
        if (end.y > start + lower || end.y > landing.y - lower) return false;
        if (end.x <= landing.x + Runway::step) return true;
        // On the way down there is no telling which ledge was meant.
        return landing.y > start - lower &&
               std::none_of(trace.path.begin(), trace.path.end(), [&](Vec2 point) {
                   const Vec2 off = reach_of(point, flight.runway) - landing;
                   return off.x > -Runway::step && off.y > -Runway::step;
               });
    }

    bool crosses_ = false;
    std::vector<Vec2> best_;  ///< The landings than which none is both further and higher.
};

/// What a `JumpSite` needs in order to be re-run.
struct SiteSource {
    Referee referee{};
    Vec2 origin{};
    std::vector<std::size_t> flights{};

    AttemptFlight judged(Trace trace, const RecordedFlight& flight) const {
        const FlightOutcome outcome = referee.judge(trace, flight);
        for (Vec2& point : trace.path) point -= origin;
        return {outcome, std::move(trace.path)};
    }
};

Result<Playback> play_stock(Recording recording) {
    if (recording.game != Adventure::name) return Playback::from(std::move(recording));
    const Result<Adventure> game = Adventure::from(atlas_of(recording), {}, recording.tick_rate);
    return game ? Playback::from(std::move(recording), *game) : game.error();
}

/// For each run, whether it is of the level that most are of; of equals, the first.
std::vector<bool> of_commonest_level(std::span<const PlaytestRun> runs) {
    std::vector<LevelPrint> levels;
    std::vector<std::size_t> counts;
    std::vector<std::size_t> level_of;
    level_of.reserve(runs.size());
    for (const PlaytestRun& run : runs) {
        LevelPrint print{atlas_of(run.recording)};
        const auto same = [&](const LevelPrint& known) { return known.matches(print); };
        const auto index = std::find_if(levels.begin(), levels.end(), same) - levels.begin();
        if (index == std::ssize(levels)) levels.push_back(std::move(print));
        counts.resize(levels.size());
        ++counts[level_of.emplace_back(static_cast<std::size_t>(index))];
    }
    const auto most = std::max_element(counts.begin(), counts.end()) - counts.begin();
    std::vector<bool> chosen(runs.size());
    for (std::size_t run = 0; run < runs.size(); ++run)
        chosen[run] = level_of[run] == static_cast<std::size_t>(most);
    return chosen;
}

}  // namespace playtest

class Playtest::Work {
public:
    Work(std::vector<PlaytestRun> given, PlaybackMaker play)
        : play_{play ? std::move(play) : playtest::play_stock} {
        const std::vector<bool> chosen = playtest::of_commonest_level(given);
        for (std::size_t index = 0; index < given.size(); ++index) {
            PlaytestRun& run = given[index];
            if (!chosen[index]) {
                leave_out(run, {"it is a run of another level, or of another version of it"});
            } else if (waiting_.size() == max_runs || ticks_ + run.recording.ticks() > max_ticks) {
                leave_out(run, {"a playtest takes up to " + std::to_string(max_runs) +
                                " runs and " + std::to_string(max_ticks) + " ticks"});
            } else {
                ticks_ += run.recording.ticks();
                waiting_.push_back(std::make_shared<const PlaytestRun>(std::move(run)));
            }
        }
        if (!waiting_.empty()) atlas = atlas_of(waiting_[0]->recording);
    }

    bool work(std::int64_t ticks) {
        while (ticks > 0 && !gathered_) ticks -= read();
        while (ticks > 0 && rerunning()) ticks -= rerun();
        return gathered_ && !rerunning();
    }

    double progress() const {
        const auto played = static_cast<double>(std::min(played_, ticks_));
        return gathered_ ? 1 : played / static_cast<double>(ticks_ + 1);
    }

    void retune(Retune tuning, std::size_t first_site) {
        next_tuning_ = std::move(tuning);
        next_first_ = first_site;
    }

    Atlas atlas = atlas_of({});
    std::shared_ptr<const AnyGame> game;
    std::vector<RunSummary> runs;
    Warnings left_out;
    std::vector<DeathSite> deaths;
    std::vector<JumpSite> jumps;
    Result<> retune_outcome;

private:
    void leave_out(const PlaytestRun& run, Problem problem) {
        problem.file = run.name;
        left_out.push_back(std::move(problem));
    }

    /// Takes the next step with the runs, and returns its cost in ticks.
    Ticks read() {
        if (reader_) return reader_->done() ? check_flight() : play_tick();
        if (next_run_ == waiting_.size()) {
            gather_deaths();
            gather_jumps();
            gathered_ = true;
            return playtest::cost_of_game;
        }
        std::shared_ptr<const PlaytestRun> run = std::move(waiting_[next_run_++]);
        if (Result<Playback> playback = play_(run->recording))
            reader_.emplace(std::move(run), std::move(playback).value(), launch_bytes_);
        else
            leave_out(*run, playback.error());
        checked_ = 0;
        return playtest::cost_of_game;
    }

    Ticks play_tick() {
        ++played_;
        if (const Result<> stepped = reader_->step(); !stepped) {
            leave_out(*reader_->summary.run, stepped.error());
            reader_.reset();
        }
        return 1;
    }

    /// Only at the end of a run is its level as the re-runs will find it.
    Ticks check_flight() {
        if (checked_ == reader_->flights.size()) {
            keep_run();
            return 1;
        }
        playtest::RecordedFlight& flight = reader_->flights[checked_++];
        flight.run = runs.size();
        if (flight.launch && fly_again(flight, *flight.launch->game,
                                       reader_->summary.run->recording) != flight.trace)
            flight.launch.reset();
        return static_cast<Ticks>(flight.trace.path.size());
    }

    void keep_run() {
        if (!game) game = reader_->first_game;
        launch_bytes_ = reader_->launch_bytes_left;
        runs.push_back(std::move(reader_->summary));
        deaths_.insert(deaths_.end(), reader_->deaths.begin(), reader_->deaths.end());
        std::move(reader_->flights.begin(), reader_->flights.end(), std::back_inserter(flights_));
        reader_.reset();
    }

    void gather_deaths() {
        std::vector<playtest::Spot> spots;
        spots.reserve(deaths_.size());
        for (const playtest::Death& death : deaths_)
            spots.push_back({static_cast<std::int64_t>(death.room), death.mark, spots.size()});
        for (const auto& members : playtest::cluster(std::move(spots), {2, 2})) {
            DeathSite& site = deaths.emplace_back();
            site = {.room = deaths_[members[0]].room, .count = members.size()};
            const Vec2 origin = room_origin(*game, site.room);
            for (const std::size_t death : members) {
                site.position += deaths_[death].feet - origin;
                site.mark += deaths_[death].mark - origin;
            }
            site.position = site.position / static_cast<double>(site.count);
            site.mark = site.mark / static_cast<double>(site.count);
        }
        std::stable_sort(deaths.begin(), deaths.end(),
                         [](const DeathSite& a, const DeathSite& b) { return a.count > b.count; });
    }

    void gather_jumps() {
        std::vector<playtest::Spot> spots;
        spots.reserve(flights_.size());
        for (const playtest::RecordedFlight& flight : flights_) {
            const playtest::Runway& runway = flight.runway;
            spots.push_back({std::int64_t{runway.direction} * (runway.ends ? 2 : 1),
                             runway.ends ? runway.last() : flight.take_off, spots.size()});
        }
        std::vector<std::pair<JumpSite, playtest::SiteSource>> sites;
        for (auto& members : playtest::cluster(std::move(spots), {1.75, 0.9})) {
            playtest::SiteSource source{.flights = std::move(members)};
            bool pressed = false;
            for (const std::size_t flight : source.flights) {
                source.referee.add(flights_[flight]);
                pressed = pressed || flights_[flight].pressed;
            }
            JumpSite site = make_site(source);
            if (site.died > 0 || (pressed && source.referee.crosses()))
                sites.emplace_back(std::move(site), std::move(source));
        }
        const auto rank = [](const auto& both) {
            const auto& [site, source] = both;
            return std::tuple{site.died, site.attempts.size() - site.made, site.attempts.size(),
                              ~source.flights[0]};  // of equals, the first that was played
        };
        std::sort(sites.begin(), sites.end(),
                  [&](const auto& a, const auto& b) { return rank(a) > rank(b); });
        for (auto& [site, source] : sites) {
            jumps.push_back(std::move(site));
            sources_.push_back(std::move(source));
        }
    }

    JumpSite make_site(playtest::SiteSource& source) {
        const playtest::RecordedFlight& first = flights_[source.flights[0]];
        source.origin = room_origin(*game, first.room);
        JumpSite site{.room = first.room, .direction = first.runway.direction};
        site.attempts.reserve(source.flights.size());
        for (const std::size_t index : source.flights) {
            playtest::RecordedFlight& flight = flights_[index];
            site.attempts.push_back({flight.run, flight.first_in_air,
                                     source.judged(std::move(flight.trace), flight),
                                     flight.launch.has_value()});
            const FlightOutcome outcome = site.attempts.back().recorded.outcome;
            site.made += outcome == FlightOutcome::made ? 1 : 0;
            site.died += outcome == FlightOutcome::died ? 1 : 0;
            site.unrepeatable += flight.launch ? 0 : 1;
            site.position += flight.take_off;
        }
        site.position = site.position / static_cast<double>(site.attempts.size()) - source.origin;
        return site;
    }

    bool rerunning() const { return gathered_ && (next_tuning_ || sites_left_ > 0); }

    /// Re-runs one attempt, and returns its cost in ticks.
    Ticks rerun() {
        if (next_tuning_ && flown_.empty()) {
            tuning_ = std::exchange(next_tuning_, nullptr);
            site_ = next_first_ < jumps.size() ? next_first_ : 0;
            sites_left_ = jumps.size();
            games_.clear();
            retune_outcome = {};
            return 1;
        }
        JumpSite& site = jumps[site_];
        const playtest::SiteSource& source = sources_[site_];
        const playtest::RecordedFlight& flight = flights_[source.flights[flown_.size()]];
        const std::size_t games = games_.size();
        if (!flight.launch) {
            flown_.push_back(site.attempts[flown_.size()].recorded);
        } else if (const Result<const AnyGame*> tuned = retuned(*flight.launch->game)) {
            const Recording& recording = runs[flight.run].run->recording;
            flown_.push_back(source.judged(fly_again(flight, **tuned, recording), flight));
        } else {
            give_up(tuned.error());
            return 1;
        }
        const auto cost = static_cast<Ticks>(flown_.back().path.size());
        if (flown_.size() == site.attempts.size()) publish(site);
        return cost + (games_.size() > games ? playtest::cost_of_game : 0);
    }

    Result<const AnyGame*> retuned(const AnyGame& recorded) {
        if (const auto known = games_.find(&recorded); known != games_.end()) return &known->second;
        const Tuning& old = recorded.rules().tuning();
        Result<Tuning> tuning = tuning_(old);
        if (!tuning) return tuning.error();
        if (tuning->moves.names() != old.moves.names()) tuning->moves = old.moves;
        Result<AnyGame> made = recorded.retuned(*tuning, recorded.rules().tick_rate());
        if (!made) return made.error();
        return &games_.emplace(&recorded, std::move(made).value()).first->second;
    }

    void publish(JumpSite& site) {
        site.made_now = 0;
        for (std::size_t attempt = 0; attempt < flown_.size(); ++attempt) {
            *site.made_now += flown_[attempt].outcome == FlightOutcome::made ? 1 : 0;
            site.attempts[attempt].rerun = std::move(flown_[attempt]);
        }
        flown_.clear();
        site_ = (site_ + 1) % jumps.size();
        --sites_left_;
    }

    void give_up(const Problem& problem) {
        retune_outcome = problem;
        flown_.clear();
        sites_left_ = 0;
        for (JumpSite& site : jumps) {
            site.made_now.reset();
            for (JumpAttempt& attempt : site.attempts) attempt.rerun.reset();
        }
    }

    PlaybackMaker play_;
    std::vector<std::shared_ptr<const PlaytestRun>> waiting_;
    std::size_t next_run_ = 0;
    std::int64_t ticks_ = 0;
    std::int64_t played_ = 0;
    std::optional<playtest::RunReader> reader_;
    std::size_t checked_ = 0;  ///< Of the reader's flights.
    std::size_t launch_bytes_ = playtest::max_launch_bytes;
    std::vector<playtest::Death> deaths_;
    std::vector<playtest::RecordedFlight> flights_;
    std::vector<playtest::SiteSource> sources_;  ///< One for each of `jumps`.
    bool gathered_ = false;

    Retune tuning_;
    Retune next_tuning_;
    std::size_t next_first_ = 0;
    std::size_t site_ = 0;
    std::size_t sites_left_ = 0;
    std::vector<AttemptFlight> flown_;         ///< Of that site, so far.
    std::map<const AnyGame*, AnyGame> games_;  ///< Under `tuning_`, by the recorded game.
};

Playtest::Playtest(std::vector<PlaytestRun> runs, PlaybackMaker play)
    : work_{std::make_unique<Work>(std::move(runs), std::move(play))} {}
Playtest::Playtest(Playtest&& other) noexcept = default;
Playtest& Playtest::operator=(Playtest&& other) noexcept = default;
Playtest::~Playtest() = default;

bool Playtest::work(Ticks ticks) {
    return work_->work(ticks);
}

void Playtest::finish() {
    work_->work(std::numeric_limits<std::int64_t>::max());
}

double Playtest::progress() const {
    return work_->progress();
}

void Playtest::retune(Retune tuning, std::size_t first_site) {
    work_->retune(std::move(tuning), first_site);
}

const Result<>& Playtest::retune_outcome() const {
    return work_->retune_outcome;
}

const Atlas& Playtest::atlas() const {
    return work_->atlas;
}

const AnyGame* Playtest::game() const {
    return work_->game.get();
}

std::span<const RunSummary> Playtest::runs() const {
    return work_->runs;
}

const Warnings& Playtest::left_out() const {
    return work_->left_out;
}

std::span<const DeathSite> Playtest::deaths() const {
    return work_->deaths;
}

std::span<const JumpSite> Playtest::jumps() const {
    return work_->jumps;
}

RunTally Playtest::tally(std::optional<std::size_t> variant) const {
    RunTally sum;
    std::vector<double> times;
    for (const RunSummary& run : runs()) {
        if (variant && run.run->variant != variant) continue;
        ++sum.runs;
        sum.deaths += run.deaths;
        if (run.finished) times.push_back(run.seconds);
    }
    sum.finished = times.size();
    if (times.empty()) return sum;
    std::sort(times.begin(), times.end());
    sum.best_seconds = times.front();
    sum.median_seconds = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
    return sum;
}

std::string to_string(const JumpSite& jump) {
    const std::size_t made = jump.made_now.value_or(jump.made);
    const char* now = made == 1 || jump.attempts.size() == 1 ? " now makes" : " now make";
    return std::to_string(made) + " of " + std::to_string(jump.attempts.size()) +
           (jump.attempts.size() == 1 ? " attempt" : " attempts") +
           (jump.made_now ? now : " made") + " this jump";
}

}  // namespace hangtime
