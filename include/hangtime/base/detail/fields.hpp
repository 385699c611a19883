#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

namespace hangtime::detail {

struct AnyField {
    template <class T>
    operator T() const;
};

template <class T, class... Fields>
constexpr std::size_t field_count() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return field_count<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

// clang-format off
template <class T>
auto tie_fields(T& value) {  // NOLINT(readability-function-cognitive-complexity)
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    static_assert(count <= 12, "group some fields into a struct of their own");
    if constexpr (count == 0) { return std::tie(); }
    if constexpr (count == 1) { auto& [a] = value; return std::tie(a); }
    if constexpr (count == 2) { auto& [a, b] = value; return std::tie(a, b); }
    if constexpr (count == 3) { auto& [a, b, c] = value; return std::tie(a, b, c); }
    if constexpr (count == 4) { auto& [a, b, c, d] = value; return std::tie(a, b, c, d); }
    if constexpr (count == 5) { auto& [a, b, c, d, e] = value; return std::tie(a, b, c, d, e); }
    if constexpr (count == 6) { auto& [a, b, c, d, e, f] = value; return std::tie(a, b, c, d, e, f); }
    if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = value; return std::tie(a, b, c, d, e, f, g); }
    if constexpr (count == 8) { auto& [a, b, c, d, e, f, g, h] = value; return std::tie(a, b, c, d, e, f, g, h); }
    if constexpr (count == 9) { auto& [a, b, c, d, e, f, g, h, i] = value; return std::tie(a, b, c, d, e, f, g, h, i); }
    if constexpr (count == 10) { auto& [a, b, c, d, e, f, g, h, i, j] = value; return std::tie(a, b, c, d, e, f, g, h, i, j); }
    if constexpr (count == 11) { auto& [a, b, c, d, e, f, g, h, i, j, k] = value; return std::tie(a, b, c, d, e, f, g, h, i, j, k); }
    if constexpr (count == 12) { auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value; return std::tie(a, b, c, d, e, f, g, h, i, j, k, l); }
}
// clang-format on

/// Whether `for_each_field` takes the type, and sees the same fields in every value of it.
template <class T>
constexpr bool has_fixed_fields() {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                  requires(T value) { value.bits(); }) {
        return true;
    } else if constexpr (!std::is_aggregate_v<T>) {
        return false;
    } else if constexpr (requires(T value) { value.begin(); }) {
        return has_fixed_fields<typename T::value_type>();
    } else {
        return []<class... Fields>(std::tuple<Fields&...>* /*fields*/) {
            return (has_fixed_fields<Fields>() && ...);
        }(static_cast<decltype(tie_fields(std::declval<T&>()))*>(nullptr));
    }
}

/// Calls `visit` on each number, flag and enumeration in a plain value, in order, looking inside
/// its structs and lists, and on the length of a list that may vary. No field can be forgotten, and
/// padding is never seen.
template <class T, class Visit>
void for_each_field(T& value, Visit&& visit) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { value.bits(); }) {
        visit(value);
    } else if constexpr (requires { value.begin(); }) {
        if constexpr (!std::is_aggregate_v<T>) {  // a list, and no std::array
            const std::uint64_t length = value.size();
            visit(length);
        }
        for (auto& item : value) for_each_field(item, visit);
    } else {
        static_assert(std::is_aggregate_v<T>, "state must be a plain struct, with no pointers");
        std::apply([&](auto&... fields) { (for_each_field(fields, visit), ...); },
                   tie_fields(value));
    }
}

}  // namespace hangtime::detail
