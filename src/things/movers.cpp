#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include <hangtime/things/movers.hpp>

namespace hangtime {
namespace {

/// Bounds the work of a tiny body and an extreme speed.
constexpr double max_hazard_samples = 4096;

}  // namespace

void describe(StateTable& table, MoverClock& clock) {
    table.add("seconds", clock.seconds, {InSearch::exact, 0.25, Range{0, 1e9}});
    table.add("running", clock.running, {InSearch::ignored});
}

Movers::Movers(std::span<const Mover> movers) {
    std::vector<Box> reaches;
    std::map<std::tuple<FlagId, double, bool>, std::size_t> clocks;
    for (const Mover& mover : movers) {
        Shape shape = mover.shape;
        if (mover.hazard) shape.one_way = false;
        Platform platform{std::move(shape), mover.path};
        const double period =
            mover.path.spin == 0 ? platform.period() : std::numeric_limits<double>::infinity();
        const auto [clock, is_new] =
            clocks.emplace(std::tuple{mover.flag, period, platform.repeats()}, clocks.size());
        if (is_new) timings_.push_back({mover.flag, period, platform.repeats()});
        reaches.push_back(platform.reach());
        tracks_.push_back({std::move(platform), clock->second, mover.hazard});
    }
    index_ = BoxIndex{reaches};
}

const Platform& Movers::platform(std::size_t mover) const {
    HANGTIME_ASSERT(mover < tracks_.size());
    return tracks_[mover].platform;
}

std::size_t Movers::clock_of(std::size_t mover) const {
    HANGTIME_ASSERT(mover < tracks_.size());
    return tracks_[mover].clock;
}

void Movers::advance(std::span<MoverClock> clocks, const FlagState& flags, int tick_rate) const {
    HANGTIME_ASSERT(clocks.size() >= timings_.size());
    for (std::size_t i = 0; i < timings_.size(); ++i) {
        const auto [flag, period, repeats] = timings_[i];
        MoverClock& clock = clocks[i];
        clock.running = flag == FlagId::none || flags.has(flag);
        // Equal places get equal clocks, so that a search sees equal states as equal.
        if (clock.running && clock.seconds >= period) {
            clock.running = period > 0 && repeats;
            if (clock.running) clock.seconds = std::fmod(clock.seconds, period);
        }
        if (clock.running) clock.seconds += 1.0 / tick_rate;
    }
}

void Movers::recall(std::span<MoverClock> clocks) const {
    HANGTIME_ASSERT(clocks.size() >= timings_.size());
    for (std::size_t i = 0; i < timings_.size(); ++i) {
        if (!timings_[i].repeats) clocks[i] = {};
    }
}

double Movers::seconds_at(const MoverClock& clock, double alpha, int tick_rate) {
    return clock.running ? std::max(clock.seconds - (1 - alpha) / tick_rate, 0.0) : clock.seconds;
}

bool Movers::hurts(std::span<const MoverClock> clocks, int tick_rate, const Box& box, Vec2 path,
                   Layers mask) const {
    bool met = false;
    index_.each(box.swept(-path), [&](std::uint32_t i) {
        const Platform& hazard = tracks_[i].platform;
        if (met || !tracks_[i].hazard || (hazard.shape().layers & mask) == 0) return;
        const MoverClock& clock = clocks[tracks_[i].clock];
        // Between samples the two close by at most a quarter of the box.
        const double closing = length(path) + (clock.running ? hazard.top_speed() / tick_rate : 0);
        const double steps = 4 * closing / std::min(box.size().x, box.size().y);
        const int samples = static_cast<int>(std::fmin(steps, max_hazard_samples)) + 1;
        for (int sample = 1; sample <= samples && !met; ++sample) {
            const double alpha = 1.0 * sample / samples;
            met = hazard.overlaps_after(seconds_at(clock, alpha, tick_rate),
                                        box.moved(path * (alpha - 1)));
        }
    });
    return met;
}

void Movers::gather(std::span<const MoverClock> clocks, int tick_rate, const Box& area,
                    SurfaceList& surfaces) const {
    index_.each(area, [&](std::uint32_t i) {
        if (tracks_[i].hazard) return;
        const MoverClock& clock = clocks[tracks_[i].clock];
        tracks_[i].platform.gather_between(seconds_at(clock, 0, tick_rate), clock.seconds,
                                           tick_rate, first_id + i, area, surfaces);
    });
}

bool Movers::solid_at(std::span<const MoverClock> clocks, Vec2 point, Layers mask) const {
    bool solid = false;
    index_.each({point, point}, [&](std::uint32_t i) {
        solid = solid || (!tracks_[i].hazard && tracks_[i].platform.solid_after(
                                                    clocks[tracks_[i].clock].seconds, point, mask));
    });
    return solid;
}

bool Movers::surely_empty(const Box& area) const {
    bool empty = true;
    index_.each(area, [&](std::uint32_t i) { empty = empty && tracks_[i].hazard; });
    return empty;
}

}  // namespace hangtime
