#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace hangtime {

/// A list that never allocates, is copied by assignment, and costs nothing to create.
template <class T, std::size_t Capacity>
class FixedList {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    static constexpr std::size_t capacity = Capacity;

    // Not defaulted: `FixedList{}` would then zero all of the storage.
    FixedList() {}  // NOLINT(modernize-use-equals-default)

    /// Appends the item; returns false, changing nothing, if the list is full.
    bool push(const T& item) {
        if (full()) return false;
        ::new (static_cast<void*>(begin() + size_++)) T(item);
        return true;
    }
    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }

    T* begin() { return reinterpret_cast<T*>(storage_.data()); }
    T* end() { return begin() + size_; }
    const T* begin() const { return reinterpret_cast<const T*>(storage_.data()); }
    const T* end() const { return begin() + size_; }

    T& operator[](std::size_t index) { return assert(index < size_), begin()[index]; }
    const T& operator[](std::size_t index) const { return assert(index < size_), begin()[index]; }

private:
    std::uint32_t size_ = 0;
    alignas(T) std::array<std::byte, sizeof(T) * Capacity> storage_;
};

}  // namespace hangtime
