#pragma once

#include <map>
#include <string>

#include "analysis/progress/survey.hpp"

namespace hangtime::detail::progress {

/// Makes each survey once, and keeps it in the caller's cache if there is one.
class SurveyCache {
public:
    explicit SurveyCache(Work& work) : work_{work} {}

    /// The survey lives as long as this does.
    Task<const Survey*> get(const Cutout& cutout, const SurveyRequest& request);
    /// Those that the surveys take to make, whether or not they were stored.
    std::size_t ticks() const { return ticks_; }

private:
    Work& work_;
    std::map<std::string, Survey> surveys_;
    std::size_t ticks_ = 0;
};

}  // namespace hangtime::detail::progress
