#pragma once

#include <cstdint>
#include <span>

#include <hangtime/base/hash.hpp>

/// State that was added after 1.0 counts in a hash only when it is set. So a state without it has
/// the hash that 1.0 gave, and stored replays still verify.
namespace hangtime::detail {

/// How many ids a list of them held in 1.0.
inline constexpr std::size_t first_ids = 8;

/// Adds each field that differs from its default, with its index. Only append to the fields.
template <class... Fields>
void add_if_set(Hasher& hasher, const Fields&... fields) {
    int index = 0;
    const auto add = [&]<class Field>(const Field& field) {
        if (field != Field{}) hasher.add(index, field);
        ++index;
    };
    (add(fields), ...);
}

inline void add_ids(Hasher& hasher, std::span<const std::uint32_t> ids) {
    for (std::size_t i = 0; i < first_ids; ++i) hasher.add(ids[i]);
    for (std::size_t i = first_ids; i < ids.size(); ++i) {
        if (ids[i] != 0) hasher.add(i, ids[i]);
    }
}

}  // namespace hangtime::detail
