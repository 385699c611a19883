#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// The bytes of a file or a pipe. Reading stops, with a problem, once there are too many.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// `read_file`, then `decode_text`.
Result<std::string> read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Turns bytes into UTF-8 with "\n" line ends and no byte order mark. They are UTF-8, unless they
/// start as UTF-16 does or an XML declaration names their encoding. A byte that is not valid UTF-8
/// stands for its Windows-1252 character, and affects no other. Binary data is refused.
Result<std::string> decode_text(std::string_view bytes);

/// Creates or replaces a file in one step: a reader, or a crash, finds the old bytes or the new.
/// The file keeps its owner and permissions, a link to it stays a link, and a file that the user
/// may not write is refused. Another user's file that may be written is overwritten in place, as a
/// new one could not be given to them. Streams are simply written to.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether it is a pipe, a device, or standard output or error: writing to it replaces nothing.
bool is_stream(const std::filesystem::path& path);

/// The one spelling of a path: absolute, with its links followed. The file need not exist.
std::filesystem::path resolved_path(const std::filesystem::path& path);

}  // namespace hangtime
