#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/params.hpp>

namespace hangtime {

/// How a route search tells a field's values apart.
enum class InSearch : std::uint8_t {
    usual,           ///< As its group does; at the top, `exact`.
    exact,           ///< Every whole number, and reals in steps of 0.25, unless there is a `step`.
    rough,           ///< Small values exactly, and larger ones to about a fifth: for a timer.
    ignored,         ///< It never decides where the hero can go: a score, an animation.
    more_is_better,  ///< A state is dropped if another is the same but has as much: for charges.
    less_is_better,
};

struct FieldInfo {
    InSearch search = InSearch::usual;
    double step = 0;  ///< Values within one step count as one in a search. 0 is the usual.
    /// A file with a value outside it is refused. For a list it bounds the length.
    std::optional<Range> legal{};
};

enum class FieldKind : std::uint8_t { flag, integer, natural, real };

/// One number of a state. The id is a hash of its name, and the bits are those of a 64-bit integer
/// or a `double`, so both are the same on every platform.
struct FieldValue {
    std::uint64_t id = 0;
    std::uint64_t bits = 0;

    friend bool operator==(const FieldValue&, const FieldValue&) = default;
};

/// The same with its name, such as "bats[3].position.x". A list's length has the list's name.
struct NamedField : FieldValue {
    std::string name{};
    FieldKind kind = FieldKind::real;
    bool is_length = false;
};

class StateTable;

namespace detail {

struct StateLayout;

/// How to reach the items of an array, a list or an optional.
struct ListAccess {
    std::size_t item_bytes = 0;
    std::size_t (*size)(const void* list) = nullptr;
    void* (*items)(void* list) = nullptr;
    /// Null if the length is fixed. Returns false if there is no room.
    bool (*resize)(void* list, std::size_t size) = nullptr;
};

template <class T>
concept IsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T> || requires(T flags) {
    T::from_bits(flags.bits());
};

template <class T>
concept IsDescribed = requires(StateTable& table, T& value) {
    describe(table, value);
};

template <class T>
concept IsOptional = requires(T& value) {
    value.has_value();
    value.reset();
};

template <class T>
constexpr FieldKind kind_of() {
    if constexpr (std::is_enum_v<T>) return kind_of<std::underlying_type_t<T>>();
    if (std::is_same_v<T, bool>) return FieldKind::flag;
    if (std::is_floating_point_v<T>) return FieldKind::real;
    return std::is_signed_v<T> ? FieldKind::integer : FieldKind::natural;
}

template <class List>
auto* items_of(List& list) {
    if constexpr (IsOptional<List>)
        return list ? &*list : nullptr;
    else
        return std::to_address(std::begin(list));
}

template <class List>
ListAccess access_to() {
    ListAccess access{sizeof *items_of(std::declval<List&>())};
    access.items = [](void* list) -> void* { return items_of(*static_cast<List*>(list)); };
    if constexpr (IsOptional<List>) {
        access.size = [](const void* list) -> std::size_t {
            return static_cast<const List*>(list)->has_value() ? 1 : 0;
        };
        access.resize = [](void* list, std::size_t size) {
            List& optional = *static_cast<List*>(list);
            if (size == 0) optional.reset();
            if (size == 1 && !optional) optional.emplace();
            return size <= 1;
        };
    } else {
        access.size = [](const void* list) { return std::size(*static_cast<const List*>(list)); };
        if constexpr (requires(List list) { list.resize(1); }) {
            access.resize = [](void* list, std::size_t size) {
                static_cast<List*>(list)->resize(size);
                return static_cast<List*>(list)->size() == size;
            };
        }
    }
    return access;
}

}  // namespace detail

/// The one description of a state, by name. It gives the hash, saves, a replay's fields, the name
/// of the field at which two runs part, and what a search tells apart.
///
///     void describe(StateTable& table, Bat& bat) {
///         table.add("position", bat.position);
///         table.add("flaps", bat.flaps, {.search = InSearch::ignored});
///     }
///
/// A finished table holds offsets, so it serves every state of that type. Such a state is passed
/// as a pointer.
class HANGTIME_API StateTable {
public:
    /// A `std::vector` in a file may have this many items, unless its `legal` says otherwise.
    static constexpr std::size_t max_list_length = 1 << 20;

    /// The table of a type that has a `describe`. A field's default is its value in `State{}`.
    /// `context` is for `describe` to read.
    template <class State>
    static StateTable of(const void* context = nullptr) {
        const auto sample = std::make_unique<State>();
        StateTable table{sample.get(), sizeof(State), context, {}};
        table.add({}, *sample);
        return table;
    }

    /// For a state of `bytes` bytes, whose fields the caller then adds from `sample`.
    StateTable(const void* sample, std::size_t bytes, const void* context = nullptr,
               const FieldInfo& info = {});

    /// Adds a number, flag, enumeration or `Flags`; a struct that has a `describe`; or an array,
    /// `FixedList`, `std::vector` or `std::optional` of those. A name is letters, digits and `_`.
    template <class T>
    void add(std::string_view name, T& field, const FieldInfo& info = {}) {
        if constexpr (detail::IsNumber<T>) {
            add_number(name, &field, sizeof field, detail::kind_of<T>(), info);
        } else if constexpr (detail::IsDescribed<T>) {
            const Group outer = open_group(name, &field, info);
            describe(*this, field);
            if constexpr (detail::hashing::is_open_struct<T>()) {
                detail::with_fields(field, [&](auto&... members) {
                    check_complete({Bytes{&members, sizeof members}...});
                });
            }
            close_group(outer);
        } else {
            static_assert(
                detail::IsOptional<T> || requires { std::size(field); },
                "write void describe(StateTable&, T&) beside this type");
            add_items(name, field, info);
        }
    }

    /// Leaves out a member that is no state, such as a cache. Leaving one out unsaid aborts.
    template <class T>
    void skip(T& field) {
        seen_.push_back(&field);
    }

    /// For a value that is stored at `place` with its numbers packed, each XORed with its default.
    /// Without a `describe` they are numbered, and searched roughly.
    template <class T>
    void add_packed(std::string_view name, std::uint8_t* place) {
        T sample{};
        detail::for_each_field(sample, [&](auto& field) {
            packed_.emplace_back(&field, place);
            place += sizeof field;
        });
        if constexpr (detail::IsDescribed<T>) {
            add(name, sample);
        } else {
            int index = 0;
            detail::for_each_field(sample, [&](auto& field) {
                add(std::string{name} + '.' + std::to_string(index++), field, {InSearch::rough});
            });
        }
        packed_.clear();
    }

    const void* context() const { return context_; }

    /// The same on every platform, and in any order of fields. One at its default adds nothing.
    std::uint64_t hash(const void* state) const;

    /// Every field, in order.
    std::vector<FieldValue> values(const void* state) const;
    std::vector<NamedField> fields(const void* state) const;

    /// Appends the fields of `after` that differ from `before`, where null is the defaults and so
    /// is an item past a list's end. Returns the difference of the two hashes.
    std::uint64_t compare(const void* before, const void* after,
                          std::vector<FieldValue>& changed) const;
    /// The name of the first field that differs.
    std::optional<std::string> first_difference(const void* one, const void* other) const;

    /// Gives every field its default.
    void clear(void* state) const;
    /// Sets the fields that `values` has, and ignores ids that the table lacks. An illegal value is
    /// a problem, and leaves the state partly set.
    Result<> assign(void* state, std::span<const FieldValue> values) const;
    /// The same, asking for each field's new bits in order; a list's length before its items.
    using Source = std::function<Result<std::uint64_t>(const NamedField& present)>;
    Result<> assign(void* state, const Source& source) const;

    struct Bytes {
        const void* start = nullptr;
        std::size_t size = 0;
    };

    /// What a search makes of a state.
    struct SearchKey {
        std::uint64_t rounded = 0;      ///< Equal for states that count as one, resources apart.
        std::uint64_t exact = 0;        ///< Of the same fields and the resources, unrounded.
        std::vector<double> resources;  ///< In order. More of each is better.
        /// A hash of each rough real that was set apart, unless it rounds to its default.
        std::vector<std::uint64_t> apart;
    };
    /// Leaves out the fields within `skipped`.
    void search_key(const void* state, std::span<const Bytes> skipped, SearchKey& key) const;
    /// The same, but the rough reals within `apart` are listed one by one, and are not in
    /// `rounded`.
    void search_key(const void* state, std::span<const Bytes> skipped, Bytes apart,
                    SearchKey& key) const;

private:
    struct Group {
        std::string prefix;
        FieldInfo info;
        std::size_t first_seen = 0;
    };

    template <class List>
    void add_items(std::string_view name, List& list, const FieldInfo& info) {
        using Item = std::remove_pointer_t<decltype(detail::items_of(list))>;
        if constexpr (!detail::IsOptional<List>) {
            if (!packed_.empty()) {
                int index = 0;
                for (Item& item : list)
                    add(std::string{name} + '[' + std::to_string(index++) + ']', item, info);
                return;
            }
        }
        struct Holder {
            Item item;
        };
        const auto sample = std::make_unique<Holder>();
        const detail::ListAccess access = detail::access_to<List>();
        FieldInfo inner = inherited(info);
        if (access.resize != nullptr) inner.legal.reset();
        StateTable items{&sample->item, sizeof(Item), context_, inner};
        items.add({}, sample->item);
        add_list(name, &list, access, std::move(items), info);
    }

    FieldInfo inherited(const FieldInfo& info) const;
    std::string full_name(std::string_view name) const;
    std::uint32_t offset_of(const void* field, std::size_t bytes) const;
    Group open_group(std::string_view name, const void* group, const FieldInfo& info);
    void check_complete(std::initializer_list<Bytes> members) const;
    void close_group(const Group& outer);
    void add_number(std::string_view name, const void* field, std::size_t bytes, FieldKind kind,
                    const FieldInfo& info);
    void add_list(std::string_view name, const void* list, const detail::ListAccess& access,
                  StateTable items, const FieldInfo& info);

    std::shared_ptr<detail::StateLayout> layout_;
    // Only while it is being described.
    Bytes sample_;
    const void* context_;
    Group group_;
    std::vector<const void*> seen_;
    std::vector<std::pair<const void*, const std::uint8_t*>> packed_;
};

HANGTIME_API void describe(StateTable& table, Vec2& point);
HANGTIME_API void describe(StateTable& table, Box& box);
HANGTIME_API void describe(StateTable& table, Random& random);

}  // namespace hangtime
