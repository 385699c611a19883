#pragma once

// Plain values in the caller's cache. One is stored as its numbers lie in memory, and then a
// checksum of those and its key. The key names the build, so no other layout is ever read.

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>

#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/base/hash.hpp>

namespace hangtime::detail::progress {

/// Two independent hashes of the same values.
class Digest {
public:
    using Value = std::array<std::uint64_t, 2>;

    Digest() { halves_[1].add(1); }

    template <class... Values>
    Digest& add(const Values&... values) {
        for (Hasher& half : halves_) half.add(values...);
        return *this;
    }
    Digest& add_rules(const Rules& rules);
    Value value() const { return {halves_[0].value(), halves_[1].value()}; }

private:
    std::array<Hasher, 2> halves_;
};

/// For what searches under `options` make of all that is in `question`.
std::string cache_key(const CheckCache& cache, const SearchOptions& options, Digest question);

/// Other structs are stored field by field, which leaves their padding out.
template <class T>
inline constexpr bool is_stored_whole =
    std::is_same_v<T, TakenPickups> || std::has_unique_object_representations_v<T>;

/// Calls `stream.plain` with each number of a value, and `stream.count` with each list.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
    if constexpr (requires { value.resize(0); }) {
        stream.count(value);
        for (auto& item : value) transfer(stream, item);
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        stream.plain(present);
        if (present && !value) value = typename T::value_type{};
        if (present) transfer(stream, *value);
    } else if constexpr (!is_stored_whole<T> && hashing::is_open_struct<T>()) {
        with_fields(value, [&](auto&... fields) { (transfer(stream, fields), ...); });
    } else {
        static_assert(std::is_trivially_copyable_v<T>);
        stream.plain(value);
    }
}

struct ByteWriter {
    template <class T>
    void plain(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    template <class List>
    void count(const List& list) {
        plain(static_cast<std::uint32_t>(list.size()));
    }

    std::string bytes;
};

struct ByteReader {
    template <class T>
    void plain(T& value) {
        good = good && rest.size() >= sizeof value;
        if (!good) return;
        std::memcpy(static_cast<void*>(&value), rest.data(), sizeof value);
        rest.remove_prefix(sizeof value);
    }
    template <class List>
    void count(List& list) {
        std::uint32_t size = 0;
        plain(size);
        good = good && size <= rest.size();
        list.resize(good ? size : 0);
    }

    std::string_view rest;
    bool good = true;
};

void store_bytes(const CheckCache& cache, std::string_view key, std::string_view bytes);
/// Empty if they are missing or damaged.
std::optional<std::string> load_bytes(const CheckCache& cache, std::string_view key);

template <class T>
void store_value(const CheckCache& cache, std::string_view key, T value) {
    ByteWriter writer;
    transfer(writer, value);
    store_bytes(cache, key, writer.bytes);
}

template <class T>
std::optional<T> load_value(const CheckCache& cache, std::string_view key) {
    const std::optional<std::string> bytes = load_bytes(cache, key);
    if (!bytes) return std::nullopt;
    ByteReader reader{*bytes};
    T value{};
    transfer(reader, value);
    if (!reader.good || !reader.rest.empty()) return std::nullopt;
    return value;
}

}  // namespace hangtime::detail::progress
