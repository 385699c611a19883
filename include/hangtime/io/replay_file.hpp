#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/stage/recording.hpp>

namespace hangtime {

/// The bytes of a replay file. A recording that could not be read back is refused.
HANGTIME_API Result<std::string> encode_replay(const Recording& recording);
/// The problem says whether the bytes are no replay, cut off, corrupt or from a newer version.
HANGTIME_API Result<Recording> decode_replay(std::string_view bytes, std::string_view file = {});

/// Creates or replaces the file in one step.
HANGTIME_API Result<> save_replay(const std::filesystem::path& path, const Recording& recording);
HANGTIME_API Result<Recording> load_replay(const std::filesystem::path& path);

}  // namespace hangtime
