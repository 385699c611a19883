#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace hangtime::detail {

/// A value that is made once, by the first thread to ask. Reading it after that takes no lock.
template <class T>
class Lazy {
public:
    /// Null until it is made.
    const T* peek() const { return ready_.load(std::memory_order_acquire); }

    /// `make` runs with `mutex` held.
    template <class Make>
    const T& get(std::mutex& mutex, const Make& make) const {
        if (const T* value = peek()) return *value;
        const std::lock_guard lock{mutex};
        if (!value_) value_ = std::make_unique<const T>(make());
        ready_.store(value_.get(), std::memory_order_release);
        return *value_;
    }

private:
    mutable std::unique_ptr<const T> value_;
    mutable std::atomic<const T*> ready_{nullptr};
};

}  // namespace hangtime::detail
