#include "analysis/progress/stored.hpp"

namespace hangtime::detail::progress {
namespace {

/// Raise it when the layout or the meaning of a stored value changes.
constexpr int stored_version = 4;

std::string checksum_of(std::string_view key, std::string_view bytes) {
    ByteWriter sum;
    sum.plain(Hasher{}.add(key, bytes).value());
    return sum.bytes;
}

}  // namespace

Digest& Digest::add_rules(const Rules& rules) {
    Tuning tuning = rules.tuning();
    return add(params_of(tuning).values(), tuning.moves.names(), rules.tick_rate());
}

std::string cache_key(const CheckCache& cache, const SearchOptions& options, Digest question) {
    question.add(stored_version, sizeof(Character), sizeof(std::size_t), cache.build,
                 options.max_states, options.max_bytes, options.fineness, options.buttons,
                 options.avoided);
    std::string key;
    for (const std::uint64_t half : question.value()) {
        for (int shift = 60; shift >= 0; shift -= 4) key += "0123456789abcdef"[half >> shift & 15];
    }
    return key;
}

void store_bytes(const CheckCache& cache, std::string_view key, std::string_view bytes) {
    if (cache.store) cache.store(key, std::string{bytes} + checksum_of(key, bytes));
}

std::optional<std::string> load_bytes(const CheckCache& cache, std::string_view key) {
    std::optional<std::string> bytes = cache.load ? cache.load(key) : std::nullopt;
    if (!bytes || bytes->size() < sizeof(std::uint64_t)) return std::nullopt;
    const std::size_t size = bytes->size() - sizeof(std::uint64_t);
    if (!bytes->ends_with(checksum_of(key, {bytes->data(), size}))) return std::nullopt;
    bytes->resize(size);
    return bytes;
}

}  // namespace hangtime::detail::progress
