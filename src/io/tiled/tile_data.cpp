#include "io/tiled/tile_data.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <new>
#include <string>

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace hangtime::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
constexpr std::size_t gid_bytes = 4;

bool is_xml_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

[[noreturn]] void refuse_corrupt(const Node& data, const std::string& cause) {
    data.refuse("the tile data is corrupt: " + cause);
}

[[noreturn]] void refuse_excess(const Node& data, std::size_t count) {
    refuse_corrupt(data, "it holds more than the " + std::to_string(count) +
                             " cells that its width and height declare");
}

std::vector<std::uint32_t> from_csv(const Node& data, std::size_t count) {
    const std::string text = data.content();
    std::vector<std::uint32_t> gids;
    gids.reserve(std::min(count, text.size() / 2 + 1));
    const char* const end = text.data() + text.size();
    const char* next = std::find_if_not(text.data(), end, is_xml_space);
    while (next != end) {
        if (gids.size() == count) refuse_excess(data, count);
        const auto [stop, error] = std::from_chars(next, end, gids.emplace_back());
        if (error != std::errc{}) {
            refuse_corrupt(data, "value " + std::to_string(gids.size()) + ", " +
                                     quote({next, std::find(next, end, ',')}) + ", is no tile id");
        }
        next = std::find_if_not(stop, end, is_xml_space);
        if (next != end && *next == ',') next = std::find_if_not(next + 1, end, is_xml_space);
    }
    return gids;
}

Bytes from_base64(const Node& data) {
    static constexpr auto digits = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> table{};
        table.fill(-1);
        int value = 0;
        for (const char letter : alphabet) table[static_cast<unsigned char>(letter)] = value++;
        return table;
    }();
    const std::string text = data.content();
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const int digit = digits[static_cast<unsigned char>(letter)];
        if (digit < 0) {
            if (letter == '=' || is_xml_space(letter)) continue;
            refuse_corrupt(data, "it has a character that is not base64");
        }
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<unsigned char>(bits >> held));
    }
    return bytes;
}

Bytes from_deflate(Bytes packed, const Node& data, std::size_t count) {
    Bytes bytes(count * gid_bytes + 1);  // the spare byte shows an excess
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc{};
    const int status = inflate(&stream, Z_FINISH);
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut off";
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) throw std::bad_alloc{};
    if (stream.avail_out == 0) refuse_excess(data, count);
    if (status != Z_STREAM_END) refuse_corrupt(data, "zlib cannot decompress it: " + cause);
    bytes.resize(stream.total_out);
    return bytes;
}

Bytes from_zstd(const Bytes& packed, const Node& data, std::size_t count) {
    Bytes bytes(count * gid_bytes);
    const std::size_t size =
        ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) refuse_excess(data, count);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc{};
    if (ZSTD_isError(size) != 0)
        refuse_corrupt(data, std::string{"zstd cannot decompress it: "} + ZSTD_getErrorName(size));
    bytes.resize(size);
    return bytes;
}

std::vector<std::uint32_t> from_binary(const Node& data, std::string_view compression,
                                       std::size_t count) {
    Bytes bytes = from_base64(data);
    if (compression == "zlib" || compression == "gzip") {
        bytes = from_deflate(std::move(bytes), data, count);
    } else if (compression == "zstd") {
        bytes = from_zstd(bytes, data, count);
    } else if (!compression.empty()) {
        data.refuse("the compression " + quote(compression) +
                    " is not supported; use zlib, gzip, zstd or none");
    }
    if (bytes.size() > count * gid_bytes) refuse_excess(data, count);
    std::vector<std::uint32_t> gids(bytes.size() / gid_bytes);
    for (std::size_t i = 0; i < gids.size(); ++i) {
        for (std::size_t byte = 0; byte < gid_bytes; ++byte)
            gids[i] |= std::uint32_t{bytes[i * gid_bytes + byte]} << (8 * byte);
    }
    return gids;
}

}  // namespace

std::vector<std::uint32_t> read_gids(const Node& data, const Node& format, std::size_t count) {
    const std::string_view encoding = format.text("encoding");
    std::vector<std::uint32_t> gids;
    if (data.is_array() || encoding.empty()) {
        gids = data.gids();
    } else if (encoding == "csv") {
        gids = from_csv(data, count);
    } else if (encoding == "base64") {
        gids = from_binary(data, format.text("compression"), count);
    } else {
        format.refuse("the encoding " + quote(encoding) + " is not supported; use csv or base64");
    }
    if (gids.size() > count) refuse_excess(data, count);
    if (gids.size() < count) {
        data.refuse("the tile data is cut off: it holds " + std::to_string(gids.size()) +
                    " of the " + std::to_string(count) +
                    " cells that its width and height declare");
    }
    return gids;
}

}  // namespace hangtime::tiled
