#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// A list that never allocates, is copied by assignment, and costs nothing to create.
template <class T, std::size_t Capacity>
class FixedList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    static constexpr std::size_t capacity = Capacity;

    // Not defaulted: `FixedList{}` would then zero all of the storage.
    FixedList() {}  // NOLINT(modernize-use-equals-default)

    /// Appends the item. If the list is full it returns false, and counts the item as dropped.
    bool push(const T& item) {
        if (full()) return ++dropped_, false;
        ::new (static_cast<void*>(begin() + size_++)) T(item);
        return true;
    }
    void clear() { size_ = dropped_ = 0; }
    /// New items are `T{}`. It stops at the capacity.
    void resize(std::size_t size) {
        if (size < size_) size_ = static_cast<std::uint32_t>(size);
        while (size_ < size && !full()) push(T{});
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }
    /// How many items have been lost for lack of room since it was last cleared.
    std::size_t dropped() const { return dropped_; }
    /// Counts items that were lost on their way here.
    void add_dropped(std::size_t count) { dropped_ += static_cast<std::uint32_t>(count); }

    T* begin() { return reinterpret_cast<T*>(storage_.data()); }
    T* end() { return begin() + size_; }
    const T* begin() const { return reinterpret_cast<const T*>(storage_.data()); }
    const T* end() const { return begin() + size_; }

    T& operator[](std::size_t index) { return HANGTIME_ASSERT(index < size_), begin()[index]; }
    const T& operator[](std::size_t index) const {
        return HANGTIME_ASSERT(index < size_), begin()[index];
    }

protected:
    /// Drops the item at `victim`, and appends `item` in its stead.
    void evict(T* victim, const T& item) {
        for (; victim + 1 != end(); ++victim) *victim = victim[1];
        *victim = item;
        ++dropped_;
    }

private:
    std::uint32_t size_ = 0;
    std::uint32_t dropped_ = 0;
    alignas(T) std::array<std::byte, sizeof(T) * Capacity> storage_;
};

/// A vector whose copies keep its capacity. Reserve it when the level loads: then no tick of any
/// copy of the state allocates, and a snapshot copies only the items in use.
template <class T>
class ReservedList : public std::vector<T> {
public:
    ReservedList() = default;
    ReservedList(const ReservedList& other) : std::vector<T>{} { *this = other; }
    ReservedList(ReservedList&&) noexcept = default;
    ReservedList& operator=(const ReservedList& other) {
        if (&other == this) return *this;
        this->reserve(other.capacity());
        this->assign(other.begin(), other.end());
        return *this;
    }
    ReservedList& operator=(ReservedList&&) noexcept = default;
    ~ReservedList() = default;
};

/// A set of values of an enumeration that counts from 0 and stays below the width of `Bits`.
template <class Enum, class Bits = std::uint32_t>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(Enum value) : bits_{Bits{1} << static_cast<unsigned>(value)} {}
    constexpr Flags(std::initializer_list<Enum> values) {
        for (const Enum value : values) set(value);
    }
    static constexpr Flags from_bits(Bits bits) {
        Flags flags;
        flags.bits_ = bits;
        return flags;
    }

    constexpr bool has(Enum value) const { return (*this & value).any(); }
    constexpr bool any() const { return bits_ != 0; }
    constexpr Bits bits() const { return bits_; }
    constexpr void set(Enum value, bool on = true) { *this = on ? *this | value : *this - value; }

    friend constexpr Flags operator|(Flags a, Flags b) { return from_bits(a.bits_ | b.bits_); }
    friend constexpr Flags operator&(Flags a, Flags b) { return from_bits(a.bits_ & b.bits_); }
    /// Those of `a` that are not in `b`.
    friend constexpr Flags operator-(Flags a, Flags b) { return from_bits(a.bits_ & ~b.bits_); }
    friend constexpr bool operator==(Flags, Flags) = default;

private:
    Bits bits_ = 0;
};

}  // namespace hangtime
