#pragma once

// A `.playtest` file: a level and its tunings on the way to a tester, and every attempt on the way
// back. Nothing in one is ever read from the disk or written to it.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/playtest.hpp>
#include <hangtime/io/world_file.hpp>

namespace hangtime {

/// A level as its files, or else as it was built.
struct PackedLevel {
    /// By relative path, in UTF-8 with `/` and without `..`.
    std::map<std::string, std::string> files{};
    std::string path{};     ///< Which of them is the level.
    std::string name{};     ///< As `LevelOptions::level`.
    std::string mapping{};  ///< As `LevelOptions::mapping`.
    /// With no files: all that decides play, and no art.
    std::optional<Atlas> built{};
};

struct PackedAttempt {
    std::size_t tuning = 0;  ///< An index in `PlaytestFile::tunings`.
    std::string replay{};    ///< From `encode_replay`.
};

enum class Preference : std::uint8_t { unanswered, a, b, neither };

struct PlaytestFile {
    static constexpr std::uint32_t format = 1;
    static constexpr std::size_t max_files = 4096;
    static constexpr std::size_t max_attempts = 4096;
    static constexpr std::size_t max_note_bytes = 4000;
    /// Of the file, unpacked; and again of all its attempts, unpacked.
    static constexpr std::size_t max_bytes = std::size_t{128} << 20;

    PackedLevel level{};
    /// As `format_params` gives them: one, or A and B for a blind comparison.
    std::vector<std::string> tunings{};
    int tick_rate = 60;
    std::string note{};  ///< For the tester.

    std::vector<PackedAttempt> attempts{};
    Preference preference = Preference::unanswered;
    std::string comment{};  ///< From the tester.
};

/// Packs a level or a world with its side files and images. If those would give away a path of this
/// machine, or not load from the pack alone, it is packed as built, and a warning says why.
HANGTIME_API Result<PackedLevel> pack_level(const std::filesystem::path& path,
                                            const LevelOptions& options, Warnings& warnings);
/// Its files, by the paths that `load_world` gives for them, such as those of its images.
HANGTIME_API FileReader reader_of(const PackedLevel& level);
/// Its `sources` are empty. `art` is as in `LevelOptions`.
HANGTIME_API Result<WorldFile> load_world(const PackedLevel& level, bool art);

/// What could not be read back is refused.
HANGTIME_API Result<std::string> encode_playtest(const PlaytestFile& playtest);
HANGTIME_API Result<PlaytestFile> decode_playtest(std::string_view bytes,
                                                  std::string_view file = {});
/// Creates the file in one step. It replaces only a playtest whose attempts this one has too.
HANGTIME_API Result<> save_playtest(const std::filesystem::path& path,
                                    const PlaytestFile& playtest);
HANGTIME_API Result<PlaytestFile> load_playtest(const std::filesystem::path& path);

/// What a tester said.
struct TesterAnswer {
    std::string file{};
    Preference preference = Preference::unanswered;
    std::string comment{};
};

struct LoadedRuns {
    std::vector<PlaytestRun> runs{};
    std::vector<TesterAnswer> answers{};
    Warnings left_out{};                 ///< Each names a file or an attempt, and the cause.
    std::optional<PackedLevel> level{};  ///< Of the first playtest file.
    std::vector<std::filesystem::path> sources{};
};

/// Reads replays, playtest files, and those of either kind that are directly in a folder, up to 1
/// GiB unpacked. A link may stand in place of a path, or be in a text file. It fails if a path does
/// not exist, or there is no run.
HANGTIME_API Result<LoadedRuns> load_runs(std::span<const std::filesystem::path> paths);
/// The same for one in memory. Its runs are called `name #1` and so on.
HANGTIME_API Result<LoadedRuns> runs_of(PlaytestFile playtest, const std::string& name);

}  // namespace hangtime
