#pragma once

// A draft as a Tiled map: writing it, playing it and saving it.

#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/analysis/draft.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/config/output_files.hpp>

namespace hangtime {

/// One TMX file that needs no other: its tiles and their pictures are in it. Links to the other
/// rooms of a world are left out.
HANGTIME_API std::string to_tiled(const Draft& draft);

/// Reads a map that needs no other file, as `load_level` would. Play a draft by way of this, and
/// what is played is what is saved. The level's (0, 0) is the draft's `bounds().min`.
HANGTIME_API Result<Level> parse_tiled_level(std::string_view map);

/// The file that a draft is saved to. It replaces only a map that Hangtime wrote and that nobody
/// has changed since.
class HANGTIME_API DraftFile {
public:
    DraftFile() = default;
    /// Of the file that the draft's level has just been read from, whoever made that.
    explicit DraftFile(std::filesystem::path source);

    /// Empty if there is none.
    const std::filesystem::path& path() const { return path_; }
    /// Whether the file is Hangtime's, and as it was when it was last read or written here.
    bool can_save() const;
    /// Saves to its own file, or to another that then becomes its own. It never writes one that
    /// `outputs` protects, other than its own.
    Result<> save(const std::filesystem::path& to, std::string_view map,
                  const OutputFiles& outputs = {});

private:
    Result<> check_own() const;

    std::filesystem::path path_;
    std::string bytes_;  ///< Of the file, if it is Hangtime's.
};

}  // namespace hangtime
