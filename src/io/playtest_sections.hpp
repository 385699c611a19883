#pragma once

// What a playtest's file and its link share.

#include <cstdint>
#include <string>
#include <string_view>

#include <hangtime/io/playtest_file.hpp>

#include "io/replay_container.hpp"

namespace hangtime::playtest_io {

/// In a link, a level may be a name alone, and has no files.
enum class Carrier : std::uint8_t { file, link };

/// All that follows the header. A link's are not compressed.
Result<std::string> encode_sections(const PlaytestFile& playtest, Carrier carrier);
/// Of bytes that have a header.
Result<PlaytestFile> decode(std::string_view bytes, Carrier carrier);

}  // namespace hangtime::playtest_io

namespace hangtime::link_io {

/// A whole link of a playtest's sections, which are not checked.
std::string link_of_sections(std::string_view sections);

}  // namespace hangtime::link_io
