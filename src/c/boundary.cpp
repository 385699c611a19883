#include "c/boundary.hpp"

#include <cmath>
#include <cstdio>
#include <exception>
#include <mutex>
#include <new>

#include <hangtime/base/text.hpp>
#include <hangtime/character/character.hpp>

namespace hangtime::c {
namespace {

constexpr int max_callback_depth = 16;
/// A larger size is far more likely to be a field that was never set.
constexpr std::size_t max_struct_size = 1024;
/// A slot is retired at this one. A handle then fits in 47 bits, as some runtimes want of a
/// pointer.
constexpr std::uint32_t last_generation = (1U << (sizeof(void*) == 4 ? 8 : 23)) - 1;

/// It has no destructor, as MinGW runs those of threads after it has freed their storage.
struct ThreadState {
    std::array<char, 1024> error;
    std::int32_t code;
    std::uint32_t failures;
    Callback* callback;
    Slot* doomed;
};
thread_local ThreadState this_thread{};

std::mutex slot_mutex;
Slot* free_slots = nullptr;
std::uint32_t used_slots = 0;

Slot& take_slot() {
    if (free_slots != nullptr) return *std::exchange(free_slots, free_slots->next);
    constexpr std::uint32_t page_size = 1U << Slot::page_bits;
    require(used_slots < 1U << Slot::index_bits, "1,048,576 handles are open", HT_OUT_OF_MEMORY);
    std::atomic<Slot*>& page = slot_pages[used_slots / page_size];
    if (page.load() == nullptr) page.store(new Slot[page_size]);
    Slot& slot = page.load()[used_slots % page_size];
    slot.index = used_slots++;
    return slot;
}

/// The object goes after the lock is released, since it may close handles of its own.
void free_slot(Slot& slot) {
    const std::shared_ptr<Object> owner = std::move(slot.owner);
    const std::lock_guard lock{slot_mutex};
    if (slot.generation < last_generation) slot.next = std::exchange(free_slots, &slot);
}

std::string kind_name(Kind kind) {
    constexpr std::array names{"handle",    "tuning",   "clock",    "latch",    "world",
                               "character", "level",    "game",     "state",    "camera",
                               "juice",     "recorder", "playback", "rollback", "check"};
    const auto index = static_cast<std::size_t>(kind);
    return index == 0 ? names[0] : std::string{"ht_"} + names.at(index);
}

const char* callback_name(Callback::Type type) {
    constexpr std::array names{"ht_gather_fn", "ht_move_fn", "ht_read_fn", "ht_step_fn",
                               "ht_ask_fn"};
    return names[static_cast<std::size_t>(type)];
}

std::int32_t set_error(const char* function, std::int32_t code, const char* message) {
    std::array<char, 1024>& text = this_thread.error;
    const int length = std::snprintf(text.data(), text.size(), "%s: %s", function, message);
    if (static_cast<std::size_t>(length) >= text.size()) {
        // It was cut, perhaps within a character.
        std::size_t end = text.size() - 2;
        while ((text[end] & 0xC0) == 0x80) --end;
        text[end] = '\0';
    }
    ++this_thread.failures;
    return this_thread.code = code;
}

std::size_t size_field(const void* object, std::size_t least, const char* name) {
    if (object == nullptr) refuse_null(name);
    std::uint32_t size = 0;
    std::memcpy(&size, object, sizeof size);
    if (size < least || size > max_struct_size) {
        fail(HT_BAD_ARGUMENT, std::string{name} + ".size is " + std::to_string(size) +
                                  "; set it to the size of the struct, " + std::to_string(least));
    }
    return size;
}

/// Makes a failed assert a failed call, for as long as the library is loaded.
struct AssertsThrow {
    static inline AssertHook earlier = nullptr;

    AssertsThrow() { earlier = set_assert_hook(hook); }
    ~AssertsThrow() { set_assert_hook(earlier); }

    static void hook(const Problem& problem) {
#ifdef HT_SHARES_CORE
        if (Call::depth == 0 && earlier != nullptr) return earlier(problem);
        if (Call::depth == 0) {
            std::fprintf(stderr, "hangtime: %s\n", to_string(problem).c_str());
            return;
        }
#endif
        fail(HT_INTERNAL_ERROR, to_string(problem));
    }
} const asserts_throw;

}  // namespace

std::array<std::atomic<Slot*>, 1U << (Slot::index_bits - Slot::page_bits)> slot_pages{};
std::atomic<std::uint32_t> doomed_count{0};
#ifdef HT_SHARES_CORE
thread_local int Call::depth = 0;
#endif

// Failures.

void fail(ht_failure code, std::string_view message) {
    throw Failure{code, std::string{message}};
}

std::int32_t note_failure(const char* function) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return set_error(function, failure.code, failure.message.c_str());
    } catch (const std::bad_alloc&) {
        return set_error(function, HT_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return set_error(function, HT_INTERNAL_ERROR, error.what());
    } catch (...) {
        return set_error(function, HT_CALLBACK_FAILED, "a callback threw an exception");
    }
}

// Handles.

void refuse_handle(const void* handle, Kind wanted) {
    std::string message = "the " + kind_name(wanted);
    if (handle == nullptr) {
        message += " is null";
        // The call that should have made it is the news. Chains of null handles keep just that.
        constexpr std::string_view lead = "; the failure before was ";
        std::string_view before = this_thread.error.data();
        if (const std::size_t at = before.find(lead); at != std::string_view::npos)
            before.remove_prefix(at + lead.size());
        if (!before.empty()) message.append(lead).append(before);
    } else if (find_slot(handle) != nullptr) {
        message += " is an " + kind_name(kind_of(handle));
    } else {
        message += " has been destroyed, or never was one";
    }
    fail(HT_BAD_HANDLE, message);
}

void* open_handle(Kind kind, Object& object, std::shared_ptr<Object> owner) {
    const std::lock_guard lock{slot_mutex};
    Slot& slot = take_slot();
    slot.object = &object;
    slot.owner = std::move(owner);
    const std::uintptr_t tag =
        std::uintptr_t{++slot.generation} << Slot::kind_bits | static_cast<std::uintptr_t>(kind);
    const std::uintptr_t handle = tag << Slot::index_bits | slot.index;
    slot.handle.store(handle, std::memory_order_release);
    return reinterpret_cast<void*>(handle);  // NOLINT(performance-no-int-to-ptr): it is no address
}

void close_handle(const void* handle) {
    Slot* slot = find_slot(handle);
    auto expected = reinterpret_cast<std::uintptr_t>(handle);
    if (slot == nullptr || !slot->handle.compare_exchange_strong(expected, 0)) return;
    if (this_thread.callback == nullptr) return free_slot(*slot);
    // The call that led to the callback may be using the object.
    slot->next = std::exchange(this_thread.doomed, slot);
    ++doomed_count;
}

void free_doomed() noexcept {
    while (this_thread.callback == nullptr && this_thread.doomed != nullptr) {
        free_slot(*std::exchange(this_thread.doomed, this_thread.doomed->next));
        --doomed_count;
    }
}

// Callbacks.

Callback::Callback(Type type, void* context)
    : type_{type},
      context_{context},
      outer_{this_thread.callback},
      depth_{outer_ != nullptr ? outer_->depth_ + 1 : 1},
      failures_before_{this_thread.failures} {
    require(depth_ <= max_callback_depth, "callbacks are nested 16 deep", HT_NOT_ALLOWED);
    this_thread.callback = this;
}

Callback::~Callback() {
    this_thread.callback = outer_;
}

std::int32_t Callback::check(std::int32_t result) const {
    if (result >= 0) return result;
    std::string message =
        std::string{"an "} + callback_name(type_) + " returned " + std::to_string(result);
    if (this_thread.failures != failures_before_)
        message.append(", after ").append(this_thread.error.data());
    fail(HT_CALLBACK_FAILED, message);
}

void* Callback::context_of(Type type) {
    const Callback* inner = this_thread.callback;
    if (inner == nullptr || inner->type_ != type)
        fail(HT_NOT_ALLOWED, std::string{"it is only for use inside an "} + callback_name(type));
    return inner->context_;
}

void Callback::refuse_inside() {
    require(this_thread.callback == nullptr, "it cannot be done inside a callback", HT_NOT_ALLOWED);
}

// Arguments.

void refuse_null(const char* name) {
    fail(HT_BAD_ARGUMENT, std::string{name} + " is null");
}

void refuse_number(const char* name, double value, Range range) {
    if (!std::isfinite(value)) fail(HT_BAD_ARGUMENT, std::string{name} + " is NaN or infinite");
    fail(HT_BAD_ARGUMENT, std::string{name} + " is " + format_number(value) + ", outside " +
                              format_number(range.min) + " to " + format_number(range.max));
}

std::size_t index_in(std::int32_t index, std::size_t count, const char* name) {
    if (index >= 0 && static_cast<std::size_t>(index) < count)
        return static_cast<std::size_t>(index);
    fail(HT_BAD_ARGUMENT, std::string{"there is no "} + name + ' ' + std::to_string(index) +
                              " among " + std::to_string(count) + ", counting from 0");
}

std::size_t count_of(std::int32_t count, const char* name, std::int32_t most) {
    return static_cast<std::size_t>(within(count, {0, static_cast<double>(most)}, name));
}

std::string_view text_of(const char* text, const char* name) {
    return &present(text, name);
}

std::string_view bytes_of(const void* bytes, std::int32_t length) {
    if (count_of(length, "length") == 0) return "";
    return {&present(static_cast<const char*>(bytes), "the data"),
            static_cast<std::size_t>(length)};
}

Vec2 vec2_of(double x, double y, Range range) {
    return {within(x, range, "x"), within(y, range, "y")};
}

Vec2 vec2_of(const ht_vec2& point, Range range, const char* name) {
    return {within(point.x, range, name), within(point.y, range, name)};
}

Box box_of(const ht_box* box, const char* name) {
    const ht_box& given = present(box, name);
    return Box::around(vec2_of(given.min, any_place, name), vec2_of(given.max, any_place, name));
}

Buttons buttons_of(std::uint32_t bits) {
    return Buttons::from_bits(within(bits, {0, (1 << button_count) - 1}, "the set of buttons"));
}

int tick_rate_of(std::int32_t tick_rate) {
    return within(tick_rate, {min_tick_rate, max_tick_rate}, "tick_rate");
}

ht_input to_c(const Input& input) {
    return {static_cast<std::uint16_t>(input.held.bits()),
            static_cast<std::uint16_t>(input.pressed.bits()),
            static_cast<std::uint16_t>(input.released.bits()), input.stick_x, input.stick_y};
}

ht_event to_c(const EventRecord& event, Vec2 origin) {
    std::int32_t move = -1;
    if (event.move) {
        for (move = 0; custom_move(static_cast<std::size_t>(move)) != *event.move;) ++move;
    }
    return {0,
            static_cast<std::int32_t>(event.type),
            event.actor,
            event.tick,
            event.id,
            event.room,
            move,
            to_c(event.position + origin),
            event.strength};
}

void read_struct(void* to, std::size_t size, std::size_t least, const void* from,
                 const char* name) {
    const std::size_t given = size_field(from, least, name);
    const auto* bytes = static_cast<const char*>(from);
    const std::size_t known = std::min(given, size);
    if (std::any_of(bytes + known, bytes + given, [](char byte) { return byte != 0; }))
        fail(HT_BAD_ARGUMENT, std::string{name} + " sets a field that needs a later Hangtime");
    std::memcpy(to, from, known);
}

void write_struct(void* to, std::size_t size, std::size_t least, const void* from,
                  const char* name) {
    constexpr std::size_t start = sizeof(std::uint32_t);
    const std::size_t given = size_field(to, least, name);
    const std::size_t known = std::min(given, size);
    auto* bytes = static_cast<char*>(to);
    std::memcpy(bytes + start, static_cast<const char*>(from) + start, known - start);
    std::fill(bytes + known, bytes + given, '\0');
}

bool fits(const void* buffer, std::int32_t capacity, std::size_t count) {
    require(count <= INT32_MAX, "the result is too long", HT_OUT_OF_MEMORY);
    if (buffer == nullptr) return false;
    if (count > count_of(capacity, "capacity")) {
        fail(HT_SHORT_BUFFER, "the buffer holds " + std::to_string(capacity) + ", and " +
                                  std::to_string(count) + " are needed");
    }
    return true;
}

std::size_t give_bytes(void* buffer, std::int32_t capacity, const void* bytes, std::size_t length) {
    if (fits(buffer, capacity, length) && length > 0) std::memmove(buffer, bytes, length);
    return length;
}

std::size_t give_text(char* buffer, std::int32_t capacity, std::string_view text) {
    give_bytes(buffer, capacity, text.data(), text.size());
    if (buffer != nullptr && text.size() < static_cast<std::size_t>(capacity))
        buffer[text.size()] = '\0';
    return text.size();
}

extern "C" {

HT_API const char* ht_version() {
    return HT_VERSION;
}

HT_API const char* ht_error() {
    return this_thread.error.data();
}

HT_API std::int32_t ht_error_code() {
    return this_thread.code;
}

HT_API std::int32_t ht_destroy(const void* handle) {
    return guarded(__func__, [&] {
        if (handle == nullptr) return;
        const Slot* slot = find_slot(handle);
        if (slot == nullptr) refuse_handle(handle, {});
        require(slot->owner != nullptr, "the handle belongs to another, and ends with it",
                HT_NOT_ALLOWED);
        close_handle(handle);
    });
}

HT_API std::int32_t ht_warnings(const void* handle, char* text, std::int32_t capacity) {
    return guarded(__func__, [&] {
        const Slot* slot = find_slot(handle);
        if (slot == nullptr) refuse_handle(handle, {});
        const Warnings* warnings = slot->object->warnings();
        require(warnings != nullptr, "only a tuning, a level and a playback have warnings",
                HT_BAD_HANDLE);
        std::string lines;
        for (const Problem& warning : *warnings) lines += to_string(warning) + '\n';
        return give_text(text, capacity, lines);
    });
}

}  // extern "C"

}  // namespace hangtime::c
