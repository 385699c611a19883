#include <algorithm>
#include <array>
#include <string>

#include <hangtime/config/file.hpp>
#include <hangtime/config/output_files.hpp>
#include <hangtime/config/paths.hpp>

namespace hangtime {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_output_bytes = std::size_t{1} << 30;
constexpr std::string_view replay_header = "\x89HTPLAY\n";
/// A PNG's signature and its IHDR chunk, which must come first.
constexpr std::size_t png_header_bytes = 33;

/// The CRC-32 that PNG uses.
std::uint32_t png_crc(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
            std::uint32_t& entry = entries[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) entry = (entry >> 1) ^ (entry % 2 * 0xEDB88320);
        }
        return entries;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes)
        crc = table[(crc ^ static_cast<unsigned char>(byte)) & 0xFF] ^ (crc >> 8);
    return ~crc;
}

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
            static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string kind_name(OutputKind kind) {
    return std::array{"SVG", "report", "JUnit file", "script", "PNG", "replay", "mapping", "map"}
        [static_cast<std::size_t>(kind)];
}

/// Stored outputs contain this text, so it must never change.
std::string marker_text(OutputKind kind) {
    return "Hangtime " + kind_name(kind) + ", replaced only while unedited. Checksum ";
}

/// The comment or chunk that shows who wrote `content`. It has one length for each kind.
std::string marker_for(OutputKind kind, std::string_view content) {
    const std::string digits = std::to_string(png_crc(content));
    const std::string words = marker_text(kind) + std::string(10 - digits.size(), '0') + digits;
    if (kind == OutputKind::script || kind == OutputKind::mapping) return "# " + words + '\n';
    if (kind != OutputKind::png) return "<!-- " + words + " -->\n";
    const std::string chunk = std::string{"tEXtComment"} + '\0' + words;
    return big_endian(chunk.size() - 4) + chunk + big_endian(png_crc(chunk));
}

/// After the first line or chunk, which says what the format is.
std::size_t marker_offset(OutputKind kind, std::string_view content) {
    if (kind == OutputKind::png) return std::min(png_header_bytes, content.size());
    const std::size_t line_end = content.find('\n');
    return line_end == std::string_view::npos ? 0 : line_end + 1;
}

/// Release 1.0 gave no checksum, but these three begin in a way that nothing else does.
bool is_unmarked_output(OutputKind kind, std::string_view text) {
    switch (kind) {
        case OutputKind::svg:
            return text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")") &&
                   text.substr(0, marker_offset(kind, text) + 5)
                       .ends_with("\" font-family=\"sans-serif\" fill=\"#22283f\">\n<rect");
        case OutputKind::html:
            return text.starts_with("<!DOCTYPE html>\n<html lang=\"en\"><head>") &&
                   text.substr(0, 256).find(R"(<meta name="generator" content="hangtime 1.0)") !=
                       std::string_view::npos;
        case OutputKind::junit:
            return text.starts_with(
                "<?xml version=\"1.0\"?>\n<testsuites>\n  <testsuite name=\"hangtime ");
        default: return false;
    }
}

enum class Origin : std::uint8_t { ours, edited, other };

Origin origin_of(OutputKind kind, std::string bytes) {
    if (bytes.empty()) return Origin::ours;
    if (kind == OutputKind::replay)
        return bytes.starts_with(replay_header) ? Origin::ours : Origin::other;
    // Git may have changed the line ends, which does not count as an edit.
    if (kind != OutputKind::png) std::erase(bytes, '\r');
    if (bytes.find(marker_text(kind)) == std::string::npos)
        return is_unmarked_output(kind, bytes) ? Origin::ours : Origin::other;
    const std::size_t at = marker_offset(kind, bytes);
    const std::string marker = bytes.substr(at, marker_for(kind, {}).size());
    bytes.erase(at, marker.size());
    return marker == marker_for(kind, bytes) ? Origin::ours : Origin::edited;
}

Problem not_replaced(const fs::path& path, const std::string& why) {
    return {"will not overwrite it: " + why, to_utf8(path)};
}

}  // namespace

void OutputFiles::protect(const fs::path& input) {
    if (!input.empty()) inputs_.insert(resolved_path(input));
}

Result<> OutputFiles::claim(const fs::path& path, OutputKind kind) {
    if (path.empty() || is_stream(path)) return {};
    if (Result<> allowed = check_replaceable(path, kind); !allowed) return allowed;
    if (claimed_.insert(resolved_path(path)).second) return {};
    return not_replaced(path, "it is another output of this run; name another file");
}

Result<> OutputFiles::write(const fs::path& path, OutputKind kind, std::string_view bytes) const {
    if (Result<> allowed = check_replaceable(path, kind); !allowed) return allowed;
    if (kind == OutputKind::replay) return write_file(path, bytes);
    std::string marked{bytes};
    if (kind != OutputKind::png) std::erase(marked, '\r');
    marked.insert(marker_offset(kind, marked), marker_for(kind, marked));
    return write_file(path, marked);
}

Result<> OutputFiles::check_replaceable(const fs::path& path, OutputKind kind) const {
    if (is_stream(path)) return {};
    std::error_code error;
    const bool present = fs::exists(path, error);
    const auto is_this = [&](const fs::path& input) { return fs::equivalent(path, input, error); };
    if (inputs_.contains(resolved_path(path)) || (present && std::ranges::any_of(inputs_, is_this)))
        return not_replaced(path, "this run reads it; name another file");
    if (!present) return {};

    Result<std::string> bytes = read_file(path, max_output_bytes);
    if (!bytes) return not_replaced(path, bytes.error().message);
    const Origin origin = origin_of(kind, std::move(*bytes));
    if (origin == Origin::ours) return {};
    const std::string why = origin == Origin::edited
                                ? "it was edited after Hangtime wrote it"
                                : "its content is no " + kind_name(kind) + " marked as Hangtime's";
    return not_replaced(path, why + "; write somewhere else, or move it away");
}

}  // namespace hangtime
