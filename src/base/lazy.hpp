#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace hangtime::detail {

/// A value that is made once, by the first thread to ask. Reading it after that takes no lock.
template <class T>
class Lazy {
public:
    /// Null until it is made.
    const T* peek() const { return ready_.load(std::memory_order_acquire); }

    /// `make` runs with `mutex` held.
    template <class Mutex, class Make>
    const T& get(Mutex& mutex, const Make& make) const {
        if (const T* value = peek()) return *value;
        const std::lock_guard lock{mutex};
        if (!value_) value_.reset(new T(make()));  // NOLINT(modernize-make-unique): T may not move
        ready_.store(value_.get(), std::memory_order_release);
        return *value_;
    }

private:
    mutable std::unique_ptr<const T> value_;
    mutable std::atomic<const T*> ready_{nullptr};
};

/// Many lazy values, which take no time or memory until one near them is used.
template <class T>
class LazyList {
public:
    explicit LazyList(std::size_t size) : pages_((size + page_size - 1) / page_size) {}

    const T* peek(std::size_t index) const {
        const Page* page = pages_[index / page_size].peek();
        return page != nullptr ? (*page)[index % page_size].peek() : nullptr;
    }

    template <class Mutex, class Make>
    const T& get(std::size_t index, Mutex& mutex, const Make& make) const {
        const Page& page = pages_[index / page_size].get(mutex, [] { return Page{}; });
        return page[index % page_size].get(mutex, make);
    }

private:
    static constexpr std::size_t page_size = 128;
    using Page = std::array<Lazy<T>, page_size>;

    std::vector<Lazy<Page>> pages_;
};

}  // namespace hangtime::detail
