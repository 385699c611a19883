#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include <hangtime/base/detail/fields.hpp>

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
class Hasher {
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
