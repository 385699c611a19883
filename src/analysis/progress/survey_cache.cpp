// A stored survey is its numbers as they lie in memory, and then a checksum of those and its key.
// The key names the build, so no other layout is ever read.
#include "analysis/progress/survey_cache.hpp"

#include <cstring>
#include <type_traits>
#include <utility>

namespace hangtime::detail::progress {
namespace {

/// Raise it when the layout or the meaning of a survey changes.
constexpr int survey_version = 2;

/// Calls `stream.plain` with each number of a survey, and `stream.count` with each list.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
    if constexpr (requires { value.resize(0); }) {
        stream.count(value);
        for (auto& item : value) transfer(stream, item);
    } else if constexpr (std::is_same_v<T, std::optional<Midair>>) {
        bool present = value.has_value();
        stream.plain(present);
        if (present) stream.plain(value ? *value : value.emplace());
    } else if constexpr (!std::is_same_v<T, TakenPickups> && hashing::is_open_struct<T>()) {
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

std::string checksum_of(std::string_view key, std::string_view bytes) {
    ByteWriter sum;
    sum.plain(Hasher{}.add(key, bytes).value());
    return sum.bytes;
}

std::string to_bytes(std::string_view key, Survey survey) {
    ByteWriter writer;
    transfer(writer, survey);
    return writer.bytes + checksum_of(key, writer.bytes);
}

std::optional<Survey> from_bytes(std::string_view key, std::string_view bytes) {
    if (bytes.size() < sizeof(std::uint64_t)) return std::nullopt;
    ByteReader reader{bytes.substr(0, bytes.size() - sizeof(std::uint64_t))};
    if (!bytes.ends_with(checksum_of(key, reader.rest))) return std::nullopt;
    Survey survey;
    transfer(reader, survey);
    if (!reader.good || !reader.rest.empty()) return std::nullopt;
    return survey;
}

}  // namespace

std::string SurveyCache::key_of(const Cutout& cutout, const SurveyRequest& request) const {
    const SearchOptions& options = work_.search;
    Digest digest;
    digest.add(survey_version, sizeof(Character), sizeof(std::size_t), work_.options.cache.build,
               cutout.digest, request, options.max_states, options.max_bytes, options.fineness,
               options.buttons, options.avoided);
    std::string key;
    for (const std::uint64_t half : digest.value()) {
        for (int shift = 60; shift >= 0; shift -= 4) key += "0123456789abcdef"[half >> shift & 15];
    }
    return key;
}

Task<const Survey*> SurveyCache::get(const Cutout& cutout, const SurveyRequest& request) {
    const std::string key = key_of(cutout, request);
    if (const auto known = surveys_.find(key); known != surveys_.end()) co_return &known->second;

    const RoomMapCache& cache = work_.options.cache;
    std::optional<Survey> survey;
    if (cache.load) survey = from_bytes(key, cache.load(key).value_or(""));
    if (survey) {
        work_.states += survey->states;
    } else {
        survey = co_await make_survey(work_, cutout, request);
        if (cache.store && survey->stopped_by != SearchLimit::caller)
            cache.store(key, to_bytes(key, *survey));
    }
    ticks_ += survey->ticks;
    co_return &surveys_.emplace(key, std::move(*survey)).first->second;
}

}  // namespace hangtime::detail::progress
