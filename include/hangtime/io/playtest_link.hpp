#pragma once

// A playtest as a link. All of it is in the address's fragment, which a browser sends to no server.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <hangtime/io/playtest_file.hpp>

namespace hangtime {

struct LinkLimits {
    static constexpr std::uint32_t format = 1;
    /// Of the fragment. It fits on a command line of Windows.
    static constexpr std::size_t max_characters = 32'000;
    /// Of the text that a link is looked for in.
    static constexpr std::size_t max_text_bytes = std::size_t{1} << 20;
    /// Unpacked; and again of all its attempts.
    static constexpr std::size_t max_bytes = std::size_t{4} << 20;
    static constexpr std::size_t max_attempts = 256;
};

/// `site` is the page that is to open it. With none, the link starts at its `#`.
///
/// The level goes as built, without art. One that has only a `name` stands for one of the game's
/// own. Attempts keep only their whole hashes, and no fingerprints. Tunings go as they are, so
/// leave out the defaults, as `patch_params` does. If it is too large, the problem says to send a
/// file.
HANGTIME_API Result<std::string> encode_link(const PlaytestFile& playtest,
                                             std::string_view site = {});

/// Reads the first link in the text, through line breaks, quote marks and percent-encoding. The
/// problem says whether it is no link, cut off, damaged, too large or from a newer version.
HANGTIME_API Result<PlaytestFile> decode_link(std::string_view text);

/// Whether the text was meant as a link, whole or not, rather than as a path.
HANGTIME_API bool is_link(std::string_view text);

}  // namespace hangtime
