#include "witness_folder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/script_file.hpp>

namespace hangtime::cli {
namespace {

/// A name that came from a file or an option must not lead out of the folder.
std::string safe_in_file_name(std::string name) {
    const auto unsafe = [](unsigned char c) {
        return c < ' ' || std::string_view{"/\\:*?\"<>|"}.find(char(c)) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), unsafe, '.');
    return name;
}

std::string witness_stem(const LoadedLevel& level) {
    const std::string stem = to_utf8(to_path(level.file).stem());
    return level.one_of_many ? stem + '.' + safe_in_file_name(level.name) : stem;
}

std::string soft_lock_kind(std::size_t index) {
    return fmt::format("soft-lock-{}", index + 1);
}

std::string skip_kind(const std::string& name) {
    return "without-" + name;
}

}  // namespace

/// Each gets a name whatever its verdict, so that one level's result renames no other's file.
void WitnessFolder::name_levels(const std::vector<LoadedLevel>& levels) {
    for (const LoadedLevel& level : levels) {
        stems_.push_back(witness_stem(level));
        taken_.insert(lower_case(stems_.back()));
    }
    std::set<std::string> seen;
    for (std::size_t i = 0; i < stems_.size(); ++i) {
        const std::string wanted = stems_[i];
        if (seen.insert(lower_case(wanted)).second) continue;
        for (int number = 2; !taken_.insert(lower_case(stems_[i])).second; ++number)
            stems_[i] = fmt::format("{}-{}", wanted, number);
        warn({{fmt::format("{}.input is another level's witness, so this one's is {}.input", wanted,
                           stems_[i]),
               levels[i].title()}});
    }
}

const std::string& WitnessFolder::file_for(std::size_t level, const std::string& kind) {
    constexpr std::size_t max_kind_length = 48;  // characters, of up to 4 bytes
    std::string& file = files_[{level, kind}];
    if (!file.empty()) return file;
    std::string stem = stems_[level];
    if (!kind.empty()) {
        stem += '.' + safe_in_file_name(printable(kind, max_kind_length));
        const std::string wanted = stem;
        for (int number = 2; !taken_.insert(lower_case(stem)).second; ++number)
            stem = fmt::format("{}-{}", wanted, number);
    }
    file = to_utf8(folder_ / to_path(stem + ".input"));
    if (const Result<> free = claim_output(outputs_, "--witness", file, OutputKind::script); !free)
        refused_.emplace(file, free.error());
    return file;
}

Result<> WitnessFolder::claim(const std::vector<LoadedLevel>& levels, const SearchSetup& setup) {
    if (folder_.empty()) return {};
    name_levels(levels);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (levels[i].error) continue;
        file_for(i, "");
        for (const std::string& name : setup.needs) file_for(i, skip_kind(name));
        // How many there will be is not known yet, but an earlier run numbered its own from 1.
        std::error_code ignored;
        for (std::size_t lock = 0; setup.soft_locks; ++lock) {
            if (!std::filesystem::is_regular_file(to_path(file_for(i, soft_lock_kind(lock))),
                                                  ignored))
                break;
        }
    }
    // Report every conflicting file, not only the first.
    Result<> outcome;
    for (const auto& [file, problem] : refused_) {
        if (!outcome) print_error(outcome.error());
        outcome = problem;
    }
    return outcome;
}

bool WitnessFolder::write(std::vector<CheckedLevel>& levels) {
    if (folder_.empty()) return true;
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) {
        print_error({"cannot make the folder: " + error.message(), to_utf8(folder_)});
        return false;
    }
    bool all_saved = true;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const auto save = [&](const std::string& kind, const Script& script) -> std::string {
            const std::string& file = file_for(i, kind);
            if (refused_.contains(file))
                print_error(refused_.at(file));
            else if (save_output(outputs_, file, OutputKind::script,
                                 [&] { return format_script(script); }))
                return file;
            all_saved = false;
            return {};
        };
        CheckedLevel& level = levels[i];
        if (level.check.search.verdict != RouteVerdict::beatable) continue;
        WitnessFiles& files = level.witnesses;
        files.route = save("", level.check.search.witness);
        for (const SoftLock& lock : level.progress.soft_locks)
            files.soft_locks.push_back(save(soft_lock_kind(files.soft_locks.size()), lock.witness));
        for (const NeedCheck& need : level.progress.needs) {
            const bool skipped = need.without == RouteVerdict::beatable;
            files.needs.push_back(skipped ? save(skip_kind(need.name), need.witness) : "");
        }
    }
    return all_saved;
}

}  // namespace hangtime::cli
