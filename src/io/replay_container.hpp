#pragma once

// The container of a replay or a playtest: a header with checksums, then compressed sections.
// `Writer` and `Reader` have the same members, so that one function describes a layout to both.

#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/stage/recording.hpp>

namespace hangtime::replay {

/// Of a file, and of all that it holds once unpacked.
inline constexpr std::size_t max_replay_file_bytes = std::size_t{128} << 20;

class Writer {
public:
    /// The low `size` bytes, lowest first.
    void fixed(std::uint64_t value, int size) {
        for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(value >> 8 * i));
    }
    /// Seven bits to a byte, lowest first. The top bit says that more follow.
    template <class T>
    void varint(T number) {
        auto value = static_cast<std::uint64_t>(number);
        for (; value > 0x7F; value >>= 7) fixed(value | 0x80, 1);
        fixed(value, 1);
    }
    void real(double value, Range /*legal*/) { fixed(std::bit_cast<std::uint64_t>(value), 8); }
    void text(std::string_view value) {
        varint(value.size());
        bytes += value;
    }
    template <class T, class Each>
    void list(std::vector<T>& items, Each each) {
        varint(items.size());
        for (T& item : items) each(item);
    }

    std::string bytes;
};

/// After an error it returns zeros and empty lists, so that a caller need only check at the end.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_{bytes} {}

    bool ok() const { return ok_; }
    bool at_end() const { return rest_.empty(); }
    bool require(bool holds) {
        if (!holds) rest_ = {};
        return ok_ = ok_ && holds;
    }

    std::string_view take(std::size_t size) {
        if (!require(size <= rest_.size())) return {};
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    std::uint64_t fixed(int size) {
        std::uint64_t value = 0;
        int shift = 0;
        for (const char byte : take(static_cast<std::size_t>(size)))
            value |= std::uint64_t{static_cast<std::uint8_t>(byte)} << 8 * shift++;
        return value;
    }
    template <class T>
    void varint(T& number) {
        std::uint64_t value = 0;
        std::uint64_t byte = 0x80;
        for (int shift = 0; byte > 0x7F && require(shift < 64); shift += 7) {
            byte = fixed(1);
            value |= (byte & 0x7F) << shift;
        }
        number = static_cast<T>(value);
        if (!require(static_cast<std::uint64_t>(number) == value)) number = T{};
    }
    void real(double& value, Range legal) {
        value = std::bit_cast<double>(fixed(8));
        if (!require(value >= legal.min && value <= legal.max)) value = 0;
    }
    void text(std::string& value) {
        std::size_t size = 0;
        varint(size);
        value = take(size);
    }
    template <class T, class Each>
    void list(std::vector<T>& items, Each each) {
        std::size_t size = 0;
        varint(size);
        if (!require(size <= rest_.size() && size <= memory_ / sizeof(T))) return;
        memory_ -= size * sizeof(T);
        while (items.size() < size && ok_) each(items.emplace_back());
    }

private:
    std::string_view rest_;
    std::size_t memory_ = std::size_t{256} << 20;  ///< Bytes that its lists may still take.
    bool ok_ = true;
};

/// The unpacked bytes of each, by its tag of four letters.
using Sections = std::map<std::string, std::string, std::less<>>;

/// A kind of file that has this container.
struct Container {
    std::string_view magic;  ///< Eight bytes.
    const char* noun;
    std::uint32_t newest_format;
};
inline constexpr Container replay_container{"\x89HTPLAY\n", "replay", Recording::present_format};
inline constexpr Container playtest_container{"\x89HTTEST\n", "playtest", 1};

Problem corrupt(const std::string& cause, const Container& kind = replay_container);

enum class Effort : std::uint8_t { none, quick, thorough };

/// CRC-32.
std::uint32_t checksum(std::string_view bytes);

/// One section as it is stored.
std::string pack_section(std::string_view tag, std::string_view bytes,
                         Effort effort = Effort::thorough);
/// Puts the header in front of packed sections.
std::string add_header(std::string_view body, std::uint32_t format,
                       const Container& kind = replay_container);
/// The most that `unpack_sections` would unpack, found without doing so.
std::size_t unpacked_size(std::string_view file);
/// All that follows the header of a sound file, with no section compressed.
Result<std::string> plain_sections(std::string_view file);
/// The format that a file's header gives, once `unpack_sections` has taken it.
std::uint32_t format_of(std::string_view file);
/// Gives every section that is `known`. One with a lower-case first letter is optional: it may be
/// missing, and is skipped if it is not known.
Result<Sections> unpack_sections(std::string_view file, std::span<const std::string_view> known,
                                 const Container& kind = replay_container);

}  // namespace hangtime::replay
