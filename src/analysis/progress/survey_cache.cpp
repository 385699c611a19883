#include "analysis/progress/survey_cache.hpp"

#include <utility>

namespace hangtime::detail::progress {

template <>
inline constexpr bool is_stored_whole<Midair> = true;

Task<const Survey*> SurveyCache::get(const Cutout& cutout, const SurveyRequest& request) {
    const CheckCache& cache = work_.options.cache;
    const std::string key = cache_key(cache, work_.search, Digest{}.add(cutout.digest, request));
    if (const auto known = surveys_.find(key); known != surveys_.end()) co_return &known->second;

    std::optional<Survey> survey = load_value<Survey>(cache, key);
    if (survey) {
        work_.states += survey->states;
    } else {
        survey = co_await make_survey(work_, cutout, request);
        if (cache.store && survey->stopped_by != SearchLimit::caller)
            store_value(cache, key, *survey);
    }
    ticks_ += survey->ticks;
    co_return &surveys_.emplace(key, std::move(*survey)).first->second;
}

}  // namespace hangtime::detail::progress
