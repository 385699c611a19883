// The statuses and the ranges of a tuning that is being edited. Everything gets a quick answer
// before anything gets a search.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "analysis/requirements/judge.hpp"

namespace hangtime {
namespace detail::requirements {

constexpr int slider_parts = 6;
/// Share of a slider within which the end of a range is found.
constexpr double shade_resolution = 1.0 / 400;

/// The simulation never reads these.
bool is_presentation(std::string_view key) {
    constexpr std::array groups{"hit_stop.", "flash.", "shake.", "squash.",
                                "camera.",   "kick.",  "impact."};
    return std::any_of(groups.begin(), groups.end(),
                       [&](const char* group) { return key.starts_with(group); });
}

/// Even steps along the slider, and the present value.
std::vector<double> slider_stations(const Param& param, double present) {
    std::vector<double> stations{present};
    const Range& slider = param.info.slider;
    const int parts =
        param.kind == ParamKind::choice ? static_cast<int>(scale_of(param)) : slider_parts;
    for (int part = 0; part <= parts; ++part) {
        const double value =
            part == parts ? slider.max : slider.min + (slider.max - slider.min) * part / parts;
        stations.push_back(param.kind == ParamKind::real ? value : std::round(value));
    }
    std::sort(stations.begin(), stations.end());
    stations.erase(std::unique(stations.begin(), stations.end()), stations.end());
    return stations;
}

std::vector<Range> kept_among(const std::vector<Probe>& probes) {
    std::vector<Range> ranges;
    bool in_range = false;
    for (const Probe& probe : probes) {
        const bool kept = probe.outcome.ok();
        if (kept && !in_range) ranges.push_back({probe.value, probe.value});
        if (kept) ranges.back().max = probe.value;
        in_range = kept;
    }
    return ranges;
}

/// Finds the ranges of one key: quickly, and then with searches at the ends of those.
class RangeFinder {
public:
    RangeFinder(Judge& judge, std::size_t key) : judge_{judge}, key_{key} {}
    RangeFinder(const RangeFinder&) = delete;
    RangeFinder& operator=(const RangeFinder&) = delete;

    /// Starts afresh, unless only its own key has changed.
    void follow_tuning() {
        const double present = judge_.origin()[key_];
        if (!values_.empty()) values_[key_] = present;
        if (values_ == judge_.origin()) return;
        values_ = judge_.origin();
        probes_.clear();
        has_first_answer_ = false;
        if (answer_) answer_->settled = false;
    }
    void stop() { task_.reset(); }

    /// Whether it had anything to do with that rigor.
    bool advance(Rigor rigor) {
        if (rigor == Rigor::quick ? has_first_answer_ : answer_->settled) return false;
        if (!task_) task_.emplace(rigor == Rigor::quick ? sketch() : confirm());
        if (!task_->advance()) return true;
        task_.reset();
        has_first_answer_ = true;
        answer_ = {kept_among(probes_),
                   std::none_of(probes_.begin(), probes_.end(),
                                [](const Probe& probe) { return probe.outcome.guessed; })};
        return true;
    }

    const KeptRanges* answer() const { return answer_ ? &*answer_ : nullptr; }

private:
    const Param& param() const { return judge_.table().params()[key_]; }

    Task<Probe> probe(double value, Rigor rigor) {
        values_[key_] = value;
        Probe made;
        made.value = value;
        made.outcome = co_await judge_.judge(values_, rigor);
        co_return made;
    }

    /// Closes in on each boundary. It goes out from the `expected` ones in strides that double.
    Task<> refine(std::vector<Probe>& probes, Rigor rigor, const std::vector<double>& expected) {
        for (std::size_t index = 0; index + 1 < probes.size();) {
            const double low = probes[index].value;
            const double high = probes[index + 1].value;
            double share = 0.5;
            for (const double edge : expected) {
                const double stride = std::max({low - edge, edge - high, 0.0}) +
                                      2 * shade_resolution * scale_of(param());
                const double part = stride / (high - low);
                if (part < std::min(share, 1 - share)) share = edge < high ? part : 1 - part;
            }
            const std::optional<double> value =
                split_between(param(), probes[index], probes[index + 1], shade_resolution, share);
            if (!value) {
                ++index;
                continue;
            }
            const Probe made = co_await probe(*value, rigor);
            probes.insert(probes.begin() + static_cast<std::ptrdiff_t>(index) + 1, made);
        }
    }

    Task<> sketch() {
        std::vector<Probe> probes;
        const std::vector<double> stations = slider_stations(param(), judge_.origin()[key_]);
        probes.reserve(stations.size());
        for (const double value : stations) {
            const Probe made = co_await probe(value, Rigor::quick);
            probes.push_back(made);
        }
        const std::vector<double> none;
        co_await refine(probes, Rigor::quick, none);
        probes_ = std::move(probes);
    }

    /// Searches at the slider's ends, at the present value and on both sides of each boundary.
    Task<> confirm() {
        std::vector<Probe> probes;
        std::vector<double> edges;
        for (std::size_t index = 0; index < probes_.size(); ++index) {
            Probe made = probes_[index];
            const auto differs = [&](std::size_t other) {
                return probes_[other].outcome.failures != made.outcome.failures;
            };
            const bool is_end = index == 0 || index + 1 == probes_.size();
            const bool is_edge = !is_end && (differs(index - 1) || differs(index + 1));
            if (is_edge) edges.push_back(made.value);
            if (made.outcome.guessed) {
                if (!is_end && !is_edge && made.value != judge_.origin()[key_]) continue;
                made = co_await probe(made.value, Rigor::full);
            }
            probes.push_back(made);
        }
        co_await refine(probes, Rigor::full, edges);
        probes_ = std::move(probes);
    }

    Judge& judge_;
    std::size_t key_;
    ParamValues values_;
    std::vector<Probe> probes_;  ///< In order of value.
    bool has_first_answer_ = false;
    std::optional<KeptRanges> answer_;
    std::optional<Task<>> task_;
};

}  // namespace detail::requirements

class RequirementMonitor::Work {
public:
    using Rigor = detail::requirements::Rigor;

    explicit Work(RequirementSetup setup) : judge{std::move(setup)} { begin(); }

    void begin() {
        statuses = judge.figure_statuses();
        plain_jumps.emplace(judge.judge_jumps(statuses, Rigor::quick));
        searches.emplace(judge.judge_jumps(statuses, Rigor::full));
        for (auto& [key, finder] : finders) finder.follow_tuning();
    }

    bool advance_finders(Rigor rigor) {
        return std::any_of(watched.begin(), watched.end(),
                           [&](auto* finder) { return finder->advance(rigor); });
    }

    detail::requirements::Judge judge;
    std::vector<RequirementStatus> statuses;
    std::optional<detail::progress::Task<>> plain_jumps;
    std::optional<detail::progress::Task<>> searches;
    std::map<std::string, detail::requirements::RangeFinder, std::less<>> finders;
    std::vector<detail::requirements::RangeFinder*> watched;
};

RequirementMonitor::RequirementMonitor(RequirementSetup setup)
    : work_{std::make_unique<Work>(std::move(setup))} {}
RequirementMonitor::RequirementMonitor(RequirementMonitor&& other) noexcept = default;
RequirementMonitor& RequirementMonitor::operator=(RequirementMonitor&& other) noexcept = default;
RequirementMonitor::~RequirementMonitor() = default;

void RequirementMonitor::retune(const Tuning& tuning) {
    work_->plain_jumps.reset();
    work_->searches.reset();
    for (auto& [key, finder] : work_->finders) finder.stop();
    work_->judge.retune(tuning);
    work_->begin();
}

void RequirementMonitor::watch(std::span<const std::string> keys) {
    const auto before = std::exchange(work_->watched, {});
    const ParamTable& table = work_->judge.table();
    for (const std::string& key : keys) {
        auto entry = work_->finders.find(key);
        if (entry == work_->finders.end()) {
            const Param* param = table.find(key);
            if (param == nullptr || detail::requirements::is_presentation(param->key)) continue;
            const auto index = static_cast<std::size_t>(param - table.params().data());
            entry = work_->finders.try_emplace(key, work_->judge, index).first;
            entry->second.follow_tuning();
        }
        work_->watched.push_back(&entry->second);
    }
    // One that has gone out of view gives up its search's memory.
    for (auto* finder : before) {
        if (std::count(work_->watched.begin(), work_->watched.end(), finder) == 0) finder->stop();
    }
}

bool RequirementMonitor::advance() {
    return work_->plain_jumps->advance() && !work_->advance_finders(Work::Rigor::quick) &&
           work_->searches->advance() && !work_->advance_finders(Work::Rigor::full);
}

const std::vector<RequirementStatus>& RequirementMonitor::statuses() const {
    return work_->statuses;
}

const KeptRanges* RequirementMonitor::ranges(std::string_view key) const {
    const auto entry = work_->finders.find(key);
    return entry == work_->finders.end() ? nullptr : entry->second.answer();
}

}  // namespace hangtime
