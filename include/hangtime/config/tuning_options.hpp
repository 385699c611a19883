#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <hangtime/base/result.hpp>
#include <hangtime/character/tuning.hpp>

namespace hangtime {

/// What a command line says about the tuning: `--preset`, `--tuning` and `--set`.
struct TuningOptions {
    std::string preset{};          ///< None if empty.
    std::filesystem::path file{};  ///< None if empty.
    std::vector<std::string> assignments{};
};

/// Applies the options in that order. A failure changes nothing.
Result<Warnings> load_tuning(Tuning& tuning, const TuningOptions& options);

}  // namespace hangtime
