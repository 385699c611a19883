#pragma once

#include <memory>
#include <vector>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/input/input.hpp>
#include <hangtime/stage/level.hpp>

#include "app/options.hpp"

namespace demo {

/// The files that the options name. It stays where it is, as the session points at the tuning.
struct Content {
    std::shared_ptr<const hangtime::Level> level;
    std::vector<hangtime::Input> script;
    hangtime::Tuning tuning;
    hangtime::TuningSession session{params_of(tuning)};

    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;

    hangtime::Result<hangtime::Warnings> load(const Options& options);

private:
    hangtime::Result<hangtime::Warnings> open_tuning(const hangtime::TuningOptions& options);
};

}  // namespace demo
