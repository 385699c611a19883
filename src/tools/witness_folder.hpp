#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <hangtime/config/paths.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {

/// Names and writes the scripts of `--witness DIR`. With no folder it does nothing.
class WitnessFolder {
public:
    WitnessFolder(const std::string& folder, OutputFiles& outputs)
        : folder_{to_path(folder)}, outputs_{outputs} {}

    /// Before the search: claims each file that a script of these levels could replace.
    Result<> claim(const std::vector<LoadedLevel>& levels, const SearchSetup& setup);
    /// Writes every one that it can, and gives the same levels their `witnesses`. False if an error
    /// was printed.
    bool write(std::vector<CheckedLevel>& levels);

private:
    void name_levels(const std::vector<LoadedLevel>& levels);
    /// The file for `STEM.kind.input`, numbered if another script has that name. It is the same
    /// each time, and is claimed the first.
    const std::string& file_for(std::size_t level, const std::string& kind);

    std::filesystem::path folder_;
    OutputFiles& outputs_;
    std::vector<std::string> stems_;  ///< For each level.
    /// In lower case, as some disks ignore that.
    std::set<std::string> taken_;
    std::map<std::pair<std::size_t, std::string>, std::string> files_;
    std::map<std::string, Problem> refused_;  ///< By file.
};

}  // namespace hangtime::cli
