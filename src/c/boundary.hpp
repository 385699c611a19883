#pragma once

// What every function of the C API does at the boundary: it checks handles and arguments, and turns
// whatever is thrown into a result. Within the library a refusal is a thrown `Failure`.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <hangtime/base/events.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/hangtime.h>
#include <hangtime/input/input.hpp>

namespace hangtime::c {

// Failures.

struct Failure {
    ht_failure code;
    std::string message;
};

[[noreturn]] void fail(ht_failure code, std::string_view message);

inline void require(bool condition, const char* message, ht_failure code = HT_BAD_ARGUMENT) {
    if (!condition) fail(code, message);
}

/// The value, or else a failure with the problem's text.
template <class T>
T unwrap(Result<T> result) {
    if (!result) fail(HT_BAD_DATA, to_string(result.error()));
    return std::move(result).value();
}

// Handles.

enum class Kind : std::uint8_t {
    tuning = 1,
    clock,
    latch,
    world,
    character,
    level,
    game,
    state,
    camera,
    juice,
    recorder,
    playback,
    rollback,
    check,
};

struct Object {
    virtual ~Object() = default;
    /// Null if this kind has none.
    virtual const Warnings* warnings() const { return nullptr; }
};

/// From its low bits up, a handle is the index of its slot, its kind and the slot's generation.
struct Slot {
    static constexpr unsigned page_bits = 8;
    static constexpr unsigned index_bits = 20;
    static constexpr unsigned kind_bits = 4;

    std::atomic<std::uintptr_t> handle{0};  ///< 0 while it is free.
    Object* object = nullptr;
    std::shared_ptr<Object> owner;  ///< Null if the handle is only lent.
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    Slot* next = nullptr;  ///< Among the free slots, or those that wait for a callback to end.
};

/// A page is never moved or freed, so a look-up takes no lock.
extern std::array<std::atomic<Slot*>, 1U << (Slot::index_bits - Slot::page_bits)> slot_pages;

inline Kind kind_of(const void* handle) {
    return static_cast<Kind>(reinterpret_cast<std::uintptr_t>(handle) >> Slot::index_bits &
                             ((1U << Slot::kind_bits) - 1));
}

/// Null unless the handle is live.
inline Slot* find_slot(const void* handle) {
    const auto bits = reinterpret_cast<std::uintptr_t>(handle);
    const std::uintptr_t index = bits & ((1U << Slot::index_bits) - 1);
    Slot* page = slot_pages[index >> Slot::page_bits].load(std::memory_order_acquire);
    if (page == nullptr || bits == 0) return nullptr;
    Slot& slot = page[index & ((1U << Slot::page_bits) - 1)];
    return slot.handle.load(std::memory_order_acquire) == bits ? &slot : nullptr;
}

[[noreturn]] void refuse_handle(const void* handle, Kind wanted);
void* open_handle(Kind kind, Object& object, std::shared_ptr<Object> owner);
void close_handle(const void* handle);

/// Each object type has a `kind` and the C type of its `Handle`.
template <class T>
T& get(const typename T::Handle* handle) {
    const Slot* slot = find_slot(handle);
    if (slot == nullptr || kind_of(handle) != T::kind) refuse_handle(handle, T::kind);
    return static_cast<T&>(*slot->object);
}

/// For an object that another keeps using.
template <class T>
std::shared_ptr<T> share(const typename T::Handle* handle) {
    get<T>(handle);
    const std::shared_ptr<Object>& owner = find_slot(handle)->owner;
    require(owner != nullptr, "the handle belongs to another; use a copy", HT_NOT_ALLOWED);
    return std::static_pointer_cast<T>(owner);
}

template <class T>
typename T::Handle* publish(std::shared_ptr<T> object) {
    T& itself = *object;
    return static_cast<typename T::Handle*>(open_handle(T::kind, itself, std::move(object)));
}

/// A part of another object, with a handle that lasts as long as the part does.
template <class T>
class Lent : public T {
public:
    template <class... Arguments>
    explicit Lent(Arguments&... arguments) : T{arguments...} {}
    Lent(const Lent& other) = delete;
    Lent& operator=(const Lent& other) = delete;
    ~Lent() override { close_handle(handle_); }

    typename T::Handle* handle() const { return static_cast<typename T::Handle*>(handle_); }

private:
    void* handle_ = open_handle(T::kind, *this, nullptr);
};

/// Marks an object as in use, so that a callback cannot change it under the tick.
class Busy {
public:
    explicit Busy(bool& flag) : flag_{flag} {
        refuse_if(flag);
        flag = true;
    }
    Busy(const Busy& other) = delete;
    Busy& operator=(const Busy& other) = delete;
    ~Busy() { flag_ = false; }

    static void refuse_if(bool busy) {
        require(!busy, "it is in the middle of the call that led to this callback", HT_NOT_ALLOWED);
    }

private:
    bool& flag_;
};

// Calls, in both directions.

/// Records the exception that is being handled, and returns its code.
std::int32_t note_failure(const char* function) noexcept;

/// How many objects have been destroyed inside a callback, and are not yet freed.
extern std::atomic<std::uint32_t> doomed_count;
void free_doomed() noexcept;

/// Lasts for one call from the host.
struct Call {
#ifdef HT_SHARES_CORE
    /// C++ code may use the same core, and its asserts must go to its own hook.
    static thread_local int depth;
    Call() {
        ++depth;
    }
#endif
    ~Call() {
#ifdef HT_SHARES_CORE
        --depth;
#endif
        if (doomed_count.load(std::memory_order_relaxed) != 0) free_doomed();
    }
};

/// Runs the body of a function of the API. It returns a pointer, a count, a flag or nothing.
template <class Body>
auto guarded(const char* function, const Body& body) noexcept {
    using Value = decltype(body());
    using Returned = std::conditional_t<std::is_pointer_v<Value>, Value, std::int32_t>;
    const Call call;
    try {
        if constexpr (std::is_void_v<Value>)
            return body(), Returned{};
        else
            return static_cast<Returned>(body());
    } catch (...) {
        [[maybe_unused]] const std::int32_t code = note_failure(function);
        if constexpr (std::is_pointer_v<Value>)
            return Returned{};
        else
            return code;
    }
}

/// Lasts for one call to the host.
class Callback {
public:
    enum class Type : std::uint8_t { gather, move, read, step, ask };

    /// `context` is for the functions that only this type of callback may call.
    explicit Callback(Type type, void* context = nullptr);
    Callback(const Callback& other) = delete;
    Callback& operator=(const Callback& other) = delete;
    ~Callback();

    /// What the host returned, unless that is negative.
    std::int32_t check(std::int32_t result) const;

    /// That of the innermost callback, which must be of this type.
    static void* context_of(Type type);
    /// For a change to something that the running call may be reading.
    static void refuse_inside();

private:
    Type type_;
    void* context_;
    Callback* outer_;
    int depth_;
    std::uint32_t failures_before_;
};

// Arguments.

inline constexpr Range any_place{-1e6, 1e6};  ///< Tiles.
inline constexpr Range any_speed{-1e4, 1e4};  ///< Tiles/s.
inline constexpr Range any_fraction{0, 1};
inline constexpr Range any_number{-1e300, 1e300};

[[noreturn]] void refuse_null(const char* name);
[[noreturn]] void refuse_number(const char* name, double value, Range range);

template <class T>
T& present(T* pointer, const char* name) {
    if (pointer == nullptr) refuse_null(name);
    return *pointer;
}

template <class Number>
Number within(Number value, Range range, const char* name) {
    const auto real = static_cast<double>(value);
    if (!(real >= range.min && real <= range.max)) refuse_number(name, real, range);
    return value;
}

std::size_t index_in(std::int32_t index, std::size_t count, const char* name);
std::size_t count_of(std::int32_t count, const char* name, std::int32_t most = INT32_MAX);
std::string_view text_of(const char* text, const char* name);
std::string_view bytes_of(const void* bytes, std::int32_t length);
Vec2 vec2_of(double x, double y, Range range);
Vec2 vec2_of(const ht_vec2& point, Range range, const char* name);
Box box_of(const ht_box* box, const char* name);
Buttons buttons_of(std::uint32_t bits);
int tick_rate_of(std::int32_t tick_rate);

inline Input input_of(const ht_input& input) {
    constexpr int steps = Input::stick_steps;
    require(input.x >= -steps && input.x <= steps && input.y >= -steps && input.y <= steps,
            "an input's x and y are from -64 to 64");
    return {Buttons::from_bits(input.held), Buttons::from_bits(input.pressed),
            Buttons::from_bits(input.released), input.x, input.y};
}

inline ht_vec2 to_c(Vec2 point) {
    return {point.x, point.y};
}
inline ht_box to_c(const Box& box) {
    return {to_c(box.min), to_c(box.max)};
}
ht_input to_c(const Input& input);
/// `origin` is where the event's position counts from.
ht_event to_c(const EventRecord& event, Vec2 origin);

/// The size that a struct had when it was first released. Specialise it for one that grows.
template <class T>
inline constexpr std::size_t first_size = sizeof(T);

/// Each goes by the caller's own size, which may be that of an earlier or a later release.
void read_struct(void* to, std::size_t size, std::size_t least, const void* from, const char* name);
void write_struct(void* to, std::size_t size, std::size_t least, const void* from,
                  const char* name);

template <class T>
T take(const T* from, const char* name) {
    T value{};
    read_struct(&value, sizeof value, first_size<T>, from, name);
    return value;
}

/// Null gives the defaults.
template <class T>
T take_options(const T* from) {
    return from != nullptr ? take(from, "options") : T{};
}

template <class T, class Visit>
void take_each(const T* items, std::int32_t count, const char* name, const Visit& visit) {
    for (std::size_t i = 0; i < count_of(count, "the count"); ++i) {
        const std::size_t stride = present(items, name).size;
        require(stride % alignof(T) == 0, "an array's first size is not that of its items");
        const auto* item = reinterpret_cast<const std::byte*>(items) + i * stride;
        visit(take(reinterpret_cast<const T*>(item), name));
    }
}

template <class T>
void give(T* to, const T& value, const char* name) {
    write_struct(to, sizeof value, first_size<T>, &value, name);
}

/// Whether so many items are to be written to the buffer, which they are not if it is null.
bool fits(const void* buffer, std::int32_t capacity, std::size_t count);
/// Each returns the length.
std::size_t give_bytes(void* buffer, std::int32_t capacity, const void* bytes, std::size_t length);
std::size_t give_text(char* buffer, std::int32_t capacity, std::string_view text);

}  // namespace hangtime::c
