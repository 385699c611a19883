#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include <hangtime/base/library.hpp>

namespace hangtime::detail {

struct AnyField {
    template <class T>
    operator T() const;
};

inline constexpr std::size_t max_fields = 64;

// C++20 has no pack of bindings or of braces, so these write CASE(n, F(a1), ..., F(h8)) for each n.
// clang-format off
#define HANGTIME_EIGHT(F, p) F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6), F(p##7), F(p##8),
#define HANGTIME_ROW(CASE, F, n, p, ...)                                           \
    CASE((n) + 1, __VA_ARGS__ F(p##1))                                             \
    CASE((n) + 2, __VA_ARGS__ F(p##1), F(p##2))                                    \
    CASE((n) + 3, __VA_ARGS__ F(p##1), F(p##2), F(p##3))                           \
    CASE((n) + 4, __VA_ARGS__ F(p##1), F(p##2), F(p##3), F(p##4))                  \
    CASE((n) + 5, __VA_ARGS__ F(p##1), F(p##2), F(p##3), F(p##4), F(p##5))         \
    CASE((n) + 6, __VA_ARGS__ F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6)) \
    CASE((n) + 7, __VA_ARGS__ F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6), F(p##7)) \
    CASE((n) + 8, __VA_ARGS__ F(p##1), F(p##2), F(p##3), F(p##4), F(p##5), F(p##6), F(p##7), F(p##8))
#define HANGTIME_TWO_ROWS(CASE, F, n, p, q, ...) \
    HANGTIME_ROW(CASE, F, n, p, __VA_ARGS__)     \
    HANGTIME_ROW(CASE, F, (n) + 8, q, __VA_ARGS__ HANGTIME_EIGHT(F, p))
#define HANGTIME_SIXTEEN(F, p, q) HANGTIME_EIGHT(F, p) HANGTIME_EIGHT(F, q)
#define HANGTIME_EACH_COUNT(CASE, F)                                                             \
    HANGTIME_TWO_ROWS(CASE, F, 0, a, b, )                                                        \
    HANGTIME_TWO_ROWS(CASE, F, 16, c, d, HANGTIME_SIXTEEN(F, a, b))                              \
    HANGTIME_TWO_ROWS(CASE, F, 32, e, f, HANGTIME_SIXTEEN(F, a, b) HANGTIME_SIXTEEN(F, c, d))    \
    HANGTIME_TWO_ROWS(CASE, F, 48, g, h, HANGTIME_SIXTEEN(F, a, b) HANGTIME_SIXTEEN(F, c, d)     \
                                         HANGTIME_SIXTEEN(F, e, f))
#define HANGTIME_NAME(name) name
#define HANGTIME_BRACES(name) {}
#define HANGTIME_COUNT(n, ...)                                                         \
    if constexpr (requires { T{__VA_ARGS__}; } && !requires { T{__VA_ARGS__, {}}; }) { \
        return requires { T{__VA_ARGS__, AnyField{}}; } ? 0 : (n);                     \
    } else
#define HANGTIME_BIND(n, ...) \
    if constexpr (count == (n)) { auto& [__VA_ARGS__] = value; return visit(__VA_ARGS__); } else

/// Counts with `{}` for each field, which takes a C array whole. It is 0 if a field refuses that.
template <class T>
constexpr std::size_t count_by_braces() {  // NOLINT(readability-function-cognitive-complexity)
    HANGTIME_EACH_COUNT(HANGTIME_COUNT, HANGTIME_BRACES) { return 0; }
}

/// Counts with a value for each field, which suits those with no default constructor.
template <class T, class... Fields>
constexpr std::size_t count_by_values() {
    if constexpr (sizeof...(Fields) > max_fields ||
                  (requires { T{Fields{}...}; } && !requires { T{Fields{}..., AnyField{}}; })) {
        return sizeof...(Fields);
    } else {
        return count_by_values<T, Fields..., AnyField>();
    }
}

template <class T>
constexpr std::size_t field_count() {
    if constexpr (std::is_empty_v<T>) return 0;
    else if constexpr (count_by_braces<T>() > 0) return count_by_braces<T>();
    else return count_by_values<T>();
}

/// Returns `visit(fields...)` for the fields of an aggregate.
template <class T, class Visit>
auto with_fields(T& value, Visit visit) {  // NOLINT(readability-function-cognitive-complexity)
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    static_assert(count <= max_fields, "group some of these fields into a struct of their own");
    static_assert(count > 0 || std::is_empty_v<T>, "the fields of this struct cannot be counted");
    HANGTIME_EACH_COUNT(HANGTIME_BIND, HANGTIME_NAME) { return visit(); }
}
// clang-format on

#undef HANGTIME_EIGHT
#undef HANGTIME_ROW
#undef HANGTIME_TWO_ROWS
#undef HANGTIME_SIXTEEN
#undef HANGTIME_EACH_COUNT
#undef HANGTIME_NAME
#undef HANGTIME_BRACES
#undef HANGTIME_COUNT
#undef HANGTIME_BIND

template <class T>
auto tie_fields(T& value) {
    return with_fields(value, [](auto&... fields) { return std::tie(fields...); });
}

/// Whether `for_each_field` takes the type, and sees the same fields in every value of it.
template <class T>
constexpr bool has_fixed_fields() {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                  requires(T value) { value.bits(); }) {
        return true;
    } else if constexpr (std::is_array_v<T>) {
        return has_fixed_fields<std::remove_extent_t<T>>();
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

/// Calls `visit` on each number, flag and enumeration in a value that `has_fixed_fields`, in order,
/// looking inside its structs and arrays. No field can be forgotten, and padding is never seen.
template <class T, class Visit>
void for_each_field(T& value, Visit&& visit) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || requires { value.bits(); }) {
        visit(value);
    } else if constexpr (requires { value.begin(); } || std::is_array_v<T>) {
        for (auto& item : value) for_each_field(item, visit);
    } else {
        static_assert(std::is_aggregate_v<T>, "state must be a plain struct, with no pointers");
        with_fields(value, [&](auto&... fields) { (for_each_field(fields, visit), ...); });
    }
}

}  // namespace hangtime::detail

namespace hangtime {

namespace detail::hashing {

/// A better match than a base class's `state_hash`, which would miss the derived class's fields.
template <class T>
void state_hash(const T&) = delete;

template <class T>
concept HasStateHash = requires(const T& value) {
    state_hash(value);
};

template <class T>
std::uint64_t own_hash(const T& value) {
    return state_hash(value);
}

template <class Derived>
struct AnyBase {
    template <class T, std::enable_if_t<
                           std::is_base_of_v<T, Derived> && !std::is_same_v<T, Derived>, int> = 0>
    operator T() const;
};

/// A struct whose fields a structured binding reaches, which it cannot across a base class.
template <class T>
constexpr bool is_open_struct() {
    if constexpr (!std::is_aggregate_v<T> || std::is_union_v<T>) {
        return false;
    } else if constexpr (requires { T{AnyBase<T>{}}; }) {
        return !HasStateHash<T> && field_count<T>() <= 1;
    } else {
        return true;
    }
}

}  // namespace detail::hashing

/// Hashes state field by field, with the same result on every platform. It takes numbers, flags,
/// enumerations, arrays, lists, optionals, variants, tuples, bitsets, durations, and structs of up
/// to 64 of those. Any other class, such as `Character`, needs a
/// `std::uint64_t state_hash(const T&)` in its namespace. Padding is never seen. It detects
/// differences; it is no defence against someone who wants a collision.
class HANGTIME_API Hasher {
public:
    template <class... Values>
    Hasher& add(const Values&... values) {
        (add_value(values), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }

private:
    // Stored replays hold these hashes, so a type must keep its branch.
    template <class T>
    void add_value(const T& value) {
        const auto add_all = [this](const auto&... parts) { this->add(parts...); };
        if constexpr (std::is_floating_point_v<T>) {
            add_real(static_cast<double>(value));
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            add_word(static_cast<std::uint64_t>(value));
        } else if constexpr (requires { value.bits(); }) {
            add_word(value.bits());
        } else if constexpr (std::is_array_v<T> || requires { value.begin(); }) {
            static_assert(
                !requires {
                    value.bucket_count();
                    typename T::mapped_type;
                },
                "an unordered map's order differs between platforms; use std::map");
            if constexpr (!std::is_aggregate_v<T>) add_word(value.size());
            for (const auto& item : value) add_value(item);
        } else if constexpr (detail::hashing::is_open_struct<T>()) {
            detail::with_fields(value, add_all);
        } else if constexpr (detail::hashing::HasStateHash<T>) {
            add_word(detail::hashing::own_hash(value));
        } else {
            add_standard(value, add_all);
        }
    }

    /// The standard library's types, known by their members so that their headers are not needed.
    template <class T, class AddAll>
    void add_standard(const T& value, AddAll add_all) {
        if constexpr (requires {
                          value.has_value();
                          *value;
                      }) {
            add_word(value.has_value());
            if (value.has_value()) add_value(*value);
        } else if constexpr (requires { value.valueless_by_exception(); }) {
            add_word(value.index());
            visit(add_all, value);
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            std::apply(add_all, value);
        } else if constexpr (requires {
                                 value.test(0);
                                 value.to_ullong();
                             }) {
            for (std::size_t bit = 0; bit < value.size(); ++bit) add_word(value.test(bit));
        } else {
            static_assert(
                requires {
                    typename T::period;
                    value.count();
                },
                "Hasher takes no pointer. For a union, or a class with constructors, private "
                "fields or a base, write std::uint64_t state_hash(const T&) beside it");
            add_value(value.count());
        }
    }

    void add_word(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15;
        state_ = (state_ ^ (state_ >> 32)) * 0xD6E8FEB86659FD93 + 1;
    }
    void add_real(double real);

    std::uint64_t state_ = 0x243F6A8885A308D3;
};

}  // namespace hangtime
