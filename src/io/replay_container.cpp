#include "io/replay_container.hpp"

#include <algorithm>

#include <zlib.h>
#include <zstd.h>

namespace hangtime::replay {
namespace {

constexpr std::size_t magic_size = 8;
constexpr std::size_t header_size = 24;

bool is_optional(std::string_view tag) {
    return tag[0] >= 'a' && tag[0] <= 'z';
}

std::string the(const Container& kind) {
    return std::string{"the "} + kind.noun;
}

Problem newer(const std::string& cause, const Container& kind) {
    return {the(kind) + " is from a newer version of Hangtime: " + cause + "; update to play it"};
}

Result<std::string_view> checked_body(std::string_view file, const Container& kind) {
    if (!kind.magic.starts_with(file.substr(0, magic_size)))
        return Problem{std::string{"this is not a Hangtime "} + kind.noun +
                       ", or its first bytes are corrupt"};
    const std::string cut_off =
        the(kind) + " is cut off: it has " + std::to_string(file.size()) + " bytes";
    if (file.size() < header_size) return Problem{cut_off};
    Reader header{file.substr(magic_size)};
    const std::uint64_t version = header.fixed(4);
    const std::uint64_t size = header_size + header.fixed(4);
    const std::uint64_t body_checksum = header.fixed(4);
    if (header.fixed(4) != checksum(file.substr(0, header_size - 4)) || version == 0)
        return corrupt("its header is damaged", kind);
    if (version > kind.newest_format) {
        return newer("its format is " + std::to_string(version) + " and this reads up to " +
                         std::to_string(kind.newest_format),
                     kind);
    }
    if (file.size() < size) return Problem{cut_off + " of " + std::to_string(size)};
    if (file.size() > size) return corrupt("there are bytes after its end", kind);
    const std::string_view body = file.substr(header_size);
    if (checksum(body) != body_checksum) return corrupt("its checksum does not match", kind);
    return body;
}

Result<std::string> unpack(std::string_view packed, std::size_t size, const Container& kind) {
    if (packed.size() == size) return std::string{packed};
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) == size) {
        std::string bytes(size, '\0');
        if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size) return bytes;
    }
    return corrupt("a section cannot be unpacked", kind);
}

}  // namespace

std::uint32_t checksum(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Problem corrupt(const std::string& cause, const Container& kind) {
    return {the(kind) + " is corrupt: " + cause};
}

std::string pack_section(std::string_view tag, std::string_view bytes, Effort effort) {
    Writer out{std::string{tag}};
    out.varint(bytes.size());
    if (effort == Effort::none) {
        out.text(bytes);
        return out.bytes;
    }
    // A large section gets a faster compression level, so that it does not stall a save.
    constexpr std::size_t large_bytes = std::size_t{1} << 20;
    const int level = effort == Effort::thorough && bytes.size() <= large_bytes ? 16 : 3;
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
    const bool smaller = ZSTD_isError(size) == 0 && size < bytes.size();
    out.text(smaller ? std::string_view{packed}.substr(0, size) : bytes);
    return out.bytes;
}

std::string add_header(std::string_view body, std::uint32_t format, const Container& kind) {
    Writer out{std::string{kind.magic}};
    out.fixed(format, 4);
    out.fixed(body.size(), 4);
    out.fixed(checksum(body), 4);
    out.fixed(checksum(out.bytes), 4);
    return out.bytes.append(body);
}

std::uint32_t format_of(std::string_view file) {
    return static_cast<std::uint32_t>(Reader{file.substr(magic_size)}.fixed(4));
}

std::size_t unpacked_size(std::string_view file) {
    std::size_t sum = 0;
    for (Reader in{file.substr(std::min(header_size, file.size()))}; !in.at_end();) {
        std::size_t size = 0;
        std::size_t stored = 0;
        in.take(4);
        in.varint(size);
        in.varint(stored);
        in.take(stored);
        if (in.ok())
            sum = std::min(sum + std::min(size, max_replay_file_bytes), max_replay_file_bytes);
    }
    return sum;
}

Result<std::string> plain_sections(std::string_view file) {
    std::string body;
    for (Reader in{file.substr(header_size)}; !in.at_end();) {
        const std::string_view tag = in.take(4);
        std::size_t size = 0;
        std::string packed;
        in.varint(size);
        in.text(packed);
        const Result<std::string> bytes = unpack(packed, size, replay_container);
        if (!bytes) return bytes.error();
        body += pack_section(tag, *bytes, Effort::none);
    }
    return body;
}

Result<Sections> unpack_sections(std::string_view file, std::span<const std::string_view> known,
                                 const Container& kind) {
    const Result<std::string_view> body = checked_body(file, kind);
    if (!body) return body.error();
    Sections sections;
    std::size_t bytes_left = max_replay_file_bytes;
    for (Reader in{*body}; !in.at_end();) {
        const std::string tag{in.take(4)};
        std::size_t size = 0;
        std::string packed;
        in.varint(size);
        in.text(packed);
        if (!in.ok() || sections.contains(tag)) return corrupt("its section list is invalid", kind);
        if (std::find(known.begin(), known.end(), tag) == known.end()) {
            if (is_optional(tag)) continue;
            return newer("it needs a section '" + tag + "'", kind);
        }
        if (size > bytes_left) {
            return Problem{the(kind) + " holds more than the limit of " +
                           std::to_string(max_replay_file_bytes >> 20) + " MiB"};
        }
        bytes_left -= size;
        Result<std::string> bytes = unpack(packed, size, kind);
        if (!bytes) return bytes.error();
        sections.emplace(tag, std::move(*bytes));
    }
    for (const std::string_view tag : known) {
        if (!sections.contains(tag) && !is_optional(tag))
            return corrupt("it has no section '" + std::string{tag} + "'", kind);
    }
    return sections;
}

}  // namespace hangtime::replay
