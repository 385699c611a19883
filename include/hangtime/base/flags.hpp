#pragma once

#include <cstdint>
#include <initializer_list>

namespace hangtime {

/// A set of values of an enumeration that counts from 0 and stays below 32.
template <class Enum>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(Enum value) : bits_{std::uint32_t{1} << static_cast<unsigned>(value)} {}
    constexpr Flags(std::initializer_list<Enum> values) {
        for (const Enum value : values) set(value);
    }
    static constexpr Flags from_bits(std::uint32_t bits) {
        Flags flags;
        flags.bits_ = bits;
        return flags;
    }

    constexpr bool has(Enum value) const { return (*this & value).any(); }
    constexpr bool any() const { return bits_ != 0; }
    constexpr std::uint32_t bits() const { return bits_; }
    constexpr void set(Enum value, bool on = true) { *this = on ? *this | value : *this - value; }

    friend constexpr Flags operator|(Flags a, Flags b) { return from_bits(a.bits_ | b.bits_); }
    friend constexpr Flags operator&(Flags a, Flags b) { return from_bits(a.bits_ & b.bits_); }
    /// Those of `a` that are not in `b`.
    friend constexpr Flags operator-(Flags a, Flags b) { return from_bits(a.bits_ & ~b.bits_); }
    friend constexpr bool operator==(Flags, Flags) = default;

private:
    std::uint32_t bits_ = 0;
};

}  // namespace hangtime
