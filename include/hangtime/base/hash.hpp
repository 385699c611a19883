#pragma once

#include <cstdint>
#include <type_traits>

#include <hangtime/base/detail/fields.hpp>

namespace hangtime {

/// Hashes plain state field by field, with the same result on every platform: numbers, flags,
/// enumerations, lists, and structs of up to 12 of those. Padding is never seen. It detects
/// differences; it is no defence against someone who wants a collision.
class Hasher {
public:
    template <class... Values>
    Hasher& add(const Values&... values) {
        (detail::for_each_field(values, [this](auto field) { this->add_field(field); }), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }

private:
    template <class Field>
    void add_field(Field field) {
        if constexpr (std::is_floating_point_v<Field>) {
            add_real(field);
        } else if constexpr (std::is_class_v<Field>) {
            add_word(field.bits());
        } else {
            add_word(static_cast<std::uint64_t>(field));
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
