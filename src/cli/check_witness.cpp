#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/script_file.hpp>

#include "check.hpp"

namespace hangtime::cli {
namespace {

std::string witness_stem(const CheckedLevel& level, bool all_levels) {
    std::string stem = std::filesystem::path{level.file}.stem().string();
    if (!all_levels || level.name.empty()) return stem;
    // A name comes from the file, and must not lead out of the folder.
    std::string name = level.name;
    const auto unsafe = [](unsigned char c) {
        return c < ' ' || std::string_view{"/\\:*?\"<>|"}.find(char(c)) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), unsafe, '.');
    return stem + '.' + name;
}

/// A name for each level, whatever its verdict, so that one level's result renames no other's
/// file. They differ by more than letter case, which some disks ignore.
std::vector<std::string> witness_stems(const CheckRun& run) {
    std::vector<std::string> stems;
    std::set<std::string> taken;
    for (const CheckedLevel& level : run.levels) {
        stems.push_back(witness_stem(level, run.options.search.all_levels));
        taken.insert(lower_case(stems.back()));
    }
    std::set<std::string> seen;
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const std::string wanted = stems[i];
        if (seen.insert(lower_case(wanted)).second) continue;
        for (int number = 2; !taken.insert(lower_case(stems[i])).second; ++number)
            stems[i] = fmt::format("{}-{}", wanted, number);
        warn({{fmt::format("{}.input is another level's witness, so this one's is {}.input", wanted,
                           stems[i]),
               run.levels[i].title()}});
    }
    return stems;
}

}  // namespace

bool write_witnesses(CheckRun& run) {
    run.witnesses.assign(run.levels.size(), {});
    const std::filesystem::path folder = run.options.witness;
    if (folder.empty()) return true;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        print_error({"cannot make the folder: " + error.message(), folder.string()});
        return false;
    }
    const std::vector<std::string> stems = witness_stems(run);
    bool saved = true;
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const SearchResult& search = run.levels[i].check.search;
        if (search.verdict != RouteVerdict::beatable) continue;
        const std::filesystem::path path = folder / (stems[i] + ".input");
        const Result<> written = write_file(path, format_script(search.witness));
        if (written)
            run.witnesses[i] = path.string();
        else
            print_error(written.error());
        saved = saved && written.ok();
    }
    return saved;
}

}  // namespace hangtime::cli
