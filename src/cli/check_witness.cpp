#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>
#include <hangtime/io/script_file.hpp>

#include "check.hpp"
#include "outputs.hpp"

namespace hangtime::cli {
namespace {

std::string witness_stem(const LoadedLevel& level) {
    std::string stem = std::filesystem::path{level.file}.stem().string();
    if (!level.one_of_many) return stem;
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
std::vector<std::string> witness_stems(const std::vector<LoadedLevel>& levels) {
    std::vector<std::string> stems;
    std::set<std::string> taken;
    for (const LoadedLevel& level : levels) {
        stems.push_back(witness_stem(level));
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
               levels[i].title()}});
    }
    return stems;
}

}  // namespace

Result<std::vector<std::string>> claim_witnesses(OutputFiles& outputs, const std::string& folder,
                                                 const std::vector<LoadedLevel>& levels) {
    std::vector<std::string> files(levels.size());
    if (folder.empty()) return files;
    const std::vector<std::string> stems = witness_stems(levels);
    Result<> outcome;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (levels[i].error) continue;
        files[i] = (std::filesystem::path{folder} / (stems[i] + ".input")).string();
        const Result<> claimed = claim_output(outputs, "--witness", files[i], OutputKind::script);
        if (claimed) continue;
        // Every file in the way is named in one run.
        if (!outcome) print_error(outcome.error());
        outcome = claimed;
    }
    if (!outcome) return outcome.error();
    return files;
}

bool write_witnesses(const OutputFiles& outputs, CheckRun& run) {
    const std::string& folder = run.options.witness;
    if (folder.empty()) return true;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) print_error({"cannot make the folder: " + error.message(), folder});
    bool saved = !error;
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const SearchResult& search = run.levels[i].check.search;
        std::string& file = run.witnesses[i];
        if (error || search.verdict != RouteVerdict::beatable) file.clear();
        if (save_output(outputs, file, OutputKind::script,
                        [&] { return format_script(search.witness); }))
            continue;
        file.clear();
        saved = false;
    }
    return saved;
}

}  // namespace hangtime::cli
