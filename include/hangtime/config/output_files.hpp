#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime {

enum class OutputKind : std::uint8_t { svg, html, junit, script, png, replay, mapping, map };

/// The files that one run of a program writes. An output replaces only an empty file, or an earlier
/// output of its kind that has not been edited, and never a file that the run reads. Text and
/// images get a checksum to show that; a replay is recognised by its header.
///
///     OutputFiles outputs;
///     outputs.protect(level_path);
///     if (const auto claimed = outputs.claim(svg_path, OutputKind::svg); !claimed) return claimed;
///     return outputs.write(svg_path, OutputKind::svg, to_svg(level));
class HANGTIME_API OutputFiles {
public:
    /// Notes a file that the run reads, or would read if it were there.
    void protect(const std::filesystem::path& input);

    /// Says, before the work, whether `write` would refuse the file, and keeps any other output
    /// from claiming it. An empty path is an option that was not given, and is accepted.
    Result<> claim(const std::filesystem::path& path, OutputKind kind);

    /// Checks the file again, as it may have changed since the claim, and replaces it in one
    /// step.
    Result<> write(const std::filesystem::path& path, OutputKind kind,
                   std::string_view bytes) const;

private:
    Result<> check_replaceable(const std::filesystem::path& path, OutputKind kind) const;

    std::set<std::filesystem::path> inputs_;
    std::set<std::filesystem::path> claimed_;
};

}  // namespace hangtime
