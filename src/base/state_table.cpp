// A table is a flat list of numbers and lists, by offset. Each list has a table for its items.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <hangtime/base/state_table.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {

struct detail::StateLayout {
    struct Entry {
        std::uint32_t offset = 0;
        std::uint8_t bytes = 0;  ///< 0 for a list.
        FieldKind kind = FieldKind::natural;
        std::uint64_t flip = 0;         ///< What the stored bytes are XORed with.
        std::uint64_t initial = 0;      ///< The default's bits.
        std::uint64_t initial_raw = 0;  ///< The same, as it is stored.
        std::uint64_t name_hash = 0;
        ListAccess list{};
        std::shared_ptr<const StateLayout> items{};
        FieldInfo info{};
        std::string name{};
    };

    /// Neighbouring numbers, which one `memcmp` can show to be unchanged; or one list.
    struct Run {
        std::uint32_t offset = 0;
        std::uint32_t bytes = 0;  ///< 0 for a list.
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<Entry> entries;
    std::vector<Run> runs;
    /// The indices of those that a search does not ignore.
    std::vector<std::size_t> searched;
};

namespace {

using detail::StateLayout;
using Entry = StateLayout::Entry;

/// The step in which a search tells reals apart, unless a field has its own.
constexpr double usual_real_step = 0.25;
/// `InSearch::rough` is exact up to the first, and makes no distinction past the second.
constexpr double rough_exact_limit = 8;
constexpr double rough_limit = 1024;
/// A rough real is counted in this many parts of 1.
constexpr double rough_real_parts = 16;

/// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
}

std::uint64_t hash_of_name(std::string_view name) {
    Hasher hasher;
    for (const char letter : name) hasher.add(static_cast<unsigned char>(letter));
    return hasher.value();
}

/// `scope` is 0 at the top, and this in a list.
std::uint64_t scope_of_item(std::uint64_t list_id, std::size_t index) {
    return scrambled(list_id + index + 1);
}

/// Emscripten 3.1 has no `std::bit_cast`.
template <class T>
T read_as(const void* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

template <class T>
void write_as(void* place, std::uint64_t raw) {
    const auto value = static_cast<T>(raw);
    std::memcpy(place, &value, sizeof value);
}

std::uint64_t read_raw(const void* place, std::size_t bytes) {
    if (bytes == 8) return read_as<std::uint64_t>(place);
    if (bytes == 4) return read_as<std::uint32_t>(place);
    return bytes == 1 ? read_as<std::uint8_t>(place) : read_as<std::uint16_t>(place);
}

/// From a field's own bytes to the bits of a 64-bit integer or a double.
std::uint64_t widened(const Entry& entry, std::uint64_t raw) {
    if (entry.bytes == 8) return raw;
    if (entry.kind == FieldKind::real) {
        const auto narrow = static_cast<std::uint32_t>(raw);
        const auto real = static_cast<double>(read_as<float>(&narrow));
        return read_as<std::uint64_t>(&real);
    }
    const std::uint64_t sign = std::uint64_t{1} << (8 * entry.bytes - 1);
    return entry.kind == FieldKind::integer ? (raw ^ sign) - sign : raw;
}

/// A number's bits, or a list's length. A null `base` has the defaults.
std::uint64_t load(const Entry& entry, const std::byte* base) {
    if (base == nullptr) return entry.initial;
    if (entry.bytes == 0) return entry.list.size(base + entry.offset);
    return widened(entry, read_raw(base + entry.offset, entry.bytes) ^ entry.flip);
}

double number_of(FieldKind kind, std::uint64_t bits) {
    if (kind == FieldKind::real) return read_as<double>(&bits);
    return kind == FieldKind::integer ? static_cast<double>(static_cast<std::int64_t>(bits))
                                      : static_cast<double>(bits);
}

void write_raw(void* place, std::size_t bytes, std::uint64_t raw) {
    switch (bytes) {
        case 1: return write_as<std::uint8_t>(place, raw);
        case 2: return write_as<std::uint16_t>(place, raw);
        case 4: return write_as<std::uint32_t>(place, raw);
        default: return write_as<std::uint64_t>(place, raw);
    }
}

/// Returns false, changing nothing, if the field cannot or may not hold that.
bool store(const Entry& entry, std::byte* base, std::uint64_t bits) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const double number = number_of(entry.kind, bits);
    const double most = entry.bytes == 0 ? StateTable::max_list_length : infinity;
    const Range legal = entry.info.legal.value_or(Range{-infinity, most});
    if (!(number >= legal.min && number <= legal.max)) return false;

    std::byte* place = base + entry.offset;
    if (entry.bytes == 0) {
        const std::size_t before = entry.list.size(place);
        if (entry.list.resize(place, static_cast<std::size_t>(bits))) return true;
        entry.list.resize(place, before);
        return false;
    }
    std::uint64_t raw =
        entry.bytes == 8 ? bits : bits & ((std::uint64_t{1} << 8 * entry.bytes) - 1);
    if (entry.kind == FieldKind::real && entry.bytes == 4) {
        if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max())
            return false;
        const auto narrow = static_cast<float>(number);
        raw = read_as<std::uint32_t>(&narrow);
    } else if (widened(entry, raw) != bits || (entry.kind == FieldKind::flag && bits > 1)) {
        return false;
    }
    write_raw(place, entry.bytes, raw ^ entry.flip);
    return true;
}

/// A fixed array's length is no field.
bool has_value(const Entry& entry) {
    return entry.bytes != 0 || entry.list.resize != nullptr;
}

/// Null for a null base. The list is not changed, though its access serves writers too.
std::byte* items_of(const Entry& list, const std::byte* base) {
    if (base == nullptr) return nullptr;
    return static_cast<std::byte*>(list.list.items(const_cast<std::byte*>(base) + list.offset));
}

/// What a field adds to the hash. The sign of zero and the bits of a NaN can differ by platform.
std::uint64_t contribution(const Entry& entry, std::uint64_t id, std::uint64_t bits) {
    if (entry.kind == FieldKind::real) {
        const auto real = read_as<double>(&bits);
        if (real == 0) bits = 0;
        if (std::isnan(real)) bits = ~std::uint64_t{0};
    }
    return bits == entry.initial ? 0 : scrambled(scrambled(bits) ^ id);
}

template <class Visit>
void for_each_item_change(const Entry& list, std::uint64_t id, const std::byte* before,
                          const std::byte* after, Visit& visit);

/// Calls `visit(entry, id, old bits, new bits)` for each field that differs.
template <class Visit>
void for_each_change(const StateLayout& layout, std::uint64_t scope, const std::byte* before,
                     const std::byte* after, Visit& visit) {
    for (const StateLayout::Run& run : layout.runs) {
        if (run.bytes != 0 && before != nullptr && after != nullptr &&
            std::memcmp(before + run.offset, after + run.offset, run.bytes) == 0)
            continue;
        for (const Entry& entry : std::span{layout.entries}.subspan(run.first, run.count)) {
            const std::uint64_t id = scope ^ entry.name_hash;
            if (has_value(entry)) {
                const std::uint64_t was = load(entry, before);
                const std::uint64_t now = load(entry, after);
                if (was != now) visit(entry, id, was, now);
            }
            if (entry.bytes == 0) for_each_item_change(entry, id, before, after, visit);
        }
    }
}

template <class Visit>
void for_each_item_change(const Entry& list, std::uint64_t id, const std::byte* before,
                          const std::byte* after, Visit& visit) {
    // The defaults have a length, but no items.
    const std::size_t old_count = before != nullptr ? list.list.size(before + list.offset) : 0;
    const std::size_t new_count = after != nullptr ? list.list.size(after + list.offset) : 0;
    const std::size_t stride = list.list.item_bytes;
    const std::byte* old_items = items_of(list, before);
    const std::byte* new_items = items_of(list, after);
    if (old_count == new_count && old_items != nullptr && new_items != nullptr &&
        std::memcmp(old_items, new_items, new_count * stride) == 0)
        return;
    for (std::size_t i = 0; i < std::max(old_count, new_count); ++i) {
        for_each_change(*list.items, scope_of_item(id, i),
                        i < old_count ? old_items + i * stride : nullptr,
                        i < new_count ? new_items + i * stride : nullptr, visit);
    }
}

/// Calls `visit(entry, id, base)` for each field, until it returns false. With `name`, that holds
/// the field's name meanwhile.
template <class Visit>
bool for_each_value(const StateLayout& layout, std::uint64_t scope, const void* state,
                    std::string* name, const Visit& visit) {
    auto* base = static_cast<std::byte*>(const_cast<void*>(state));
    const std::size_t prefix = name != nullptr ? name->size() : 0;
    for (const Entry& entry : layout.entries) {
        if (name != nullptr) {
            name->resize(prefix);
            name->append(prefix == 0 || entry.name.empty() ? "" : ".").append(entry.name);
        }
        const std::uint64_t id = scope ^ entry.name_hash;
        if (has_value(entry) && !visit(entry, id, base)) return false;
        if (entry.bytes != 0) continue;

        const std::size_t list_name = name != nullptr ? name->size() : 0;
        for (std::size_t i = 0, count = entry.list.size(base + entry.offset); i < count; ++i) {
            if (name != nullptr) name->erase(list_name).append('[' + std::to_string(i) + ']');
            const std::byte* item = items_of(entry, base) + i * entry.list.item_bytes;
            if (!for_each_value(*entry.items, scope_of_item(id, i), item, name, visit))
                return false;
        }
    }
    return true;
}

Problem illegal_value(const Entry& entry, std::uint64_t bits, std::string name) {
    std::string message = format_number(number_of(entry.kind, bits)) + " is out of range";
    if (const std::optional<Range> legal = entry.info.legal)
        message += "; use " + format_number(legal->min) + " to " + format_number(legal->max);
    return {.message = message, .key = std::move(name)};
}

/// Four bins to each doubling.
std::int64_t rough_bin(double value) {
    const double size = std::min(std::abs(value), rough_limit);
    int exponent = 0;
    const double fraction = std::frexp(size, &exponent);
    const double bin = size <= rough_exact_limit ? std::round(size) : 4 * exponent + 8 * fraction;
    return static_cast<std::int64_t>(std::copysign(bin, value));
}

/// 0 if every value counts.
double search_step(const Entry& entry) {
    if (entry.info.step > 0) return entry.info.step;
    return entry.kind == FieldKind::real ? usual_real_step : 0;
}

std::uint64_t bin_of(const Entry& entry, std::uint64_t bits) {
    const bool real = entry.kind == FieldKind::real;
    const double step = search_step(entry);
    const double number = number_of(entry.kind, bits);
    if (std::isnan(number)) return 0;
    if (entry.info.search == InSearch::rough)
        return static_cast<std::uint64_t>(rough_bin(real ? number * rough_real_parts : number));
    if (step == 0 || entry.bytes == 0 || entry.kind == FieldKind::flag) return bits;
    const double bin = std::round(number / step) + 0.0;
    return read_as<std::uint64_t>(&bin);
}

/// A resource counts in steps too, or every trace more of it would be a new state.
double amount_of(const Entry& entry, std::uint64_t bits) {
    const double number = number_of(entry.kind, bits);
    const double step = search_step(entry);
    return step > 0 ? std::round(number / step) * step : number;
}

void add_to_key(const StateLayout& layout, std::uint64_t scope, const std::byte* base,
                std::span<const StateTable::Bytes> skipped, StateTable::Bytes apart,
                StateTable::SearchKey& key) {
    for (const std::size_t index : layout.searched) {
        const Entry& entry = layout.entries[index];
        const auto holds_it = [place = base + entry.offset](const StateTable::Bytes& range) {
            const auto* start = static_cast<const std::byte*>(range.start);
            return !std::less{}(place, start) && std::less{}(place, start + range.size);
        };
        if (std::any_of(skipped.begin(), skipped.end(), holds_it)) continue;

        const std::uint64_t id = scope ^ entry.name_hash;
        const std::uint64_t bits = load(entry, base);
        const InSearch search = entry.info.search;
        const bool resource = entry.bytes != 0 && search >= InSearch::more_is_better;
        if (resource) {
            key.resources.push_back(amount_of(entry, bits) *
                                    (search == InSearch::more_is_better ? 1 : -1));
        }
        if (bits != entry.initial) {
            key.exact += contribution(entry, id, bits);
            const std::uint64_t bin = bin_of(entry, bits);
            if (!resource && bin != bin_of(entry, entry.initial)) {
                const std::uint64_t part = scrambled(scrambled(bin) ^ id);
                if (search == InSearch::rough && entry.kind == FieldKind::real && holds_it(apart))
                    key.apart.push_back(part);
                else
                    key.rounded += part;
            }
        }
        for (std::size_t i = 0; entry.bytes == 0 && i < bits; ++i) {
            add_to_key(*entry.items, scope_of_item(id, i),
                       items_of(entry, base) + i * entry.list.item_bytes, skipped, apart, key);
        }
    }
}

/// A run takes in no more between two numbers than padding could be.
void add_to_runs(StateLayout& layout, const Entry& entry) {
    constexpr std::uint32_t longest_run_bytes = 96;
    StateLayout::Run* last = layout.runs.empty() ? nullptr : &layout.runs.back();
    if (last != nullptr && last->bytes != 0 && entry.bytes != 0) {
        const std::uint32_t end = last->offset + last->bytes;
        if (entry.offset >= end && entry.offset < end + 8 && last->bytes < longest_run_bytes) {
            last->bytes = entry.offset + entry.bytes - last->offset;
            ++last->count;
            return;
        }
    }
    layout.runs.push_back(
        {entry.offset, entry.bytes, static_cast<std::uint32_t>(layout.entries.size()), 1});
}

void append(StateLayout& layout, Entry entry) {
    const auto is_plain = [](unsigned char letter) { return letter > ' ' && letter != '='; };
    if (!std::all_of(entry.name.begin(), entry.name.end(), is_plain))
        abort_with({.message = "a field's name is letters, digits and _", .key = entry.name});
    entry.name_hash = hash_of_name(entry.name);
    for (const Entry& other : layout.entries) {
        if (other.name_hash == entry.name_hash)
            abort_with({.message = "two fields have this name", .key = entry.name});
    }
    const bool matters = entry.info.search != InSearch::ignored &&
                         (has_value(entry) || !entry.items->searched.empty());
    if (matters) layout.searched.push_back(layout.entries.size());
    add_to_runs(layout, entry);
    layout.entries.push_back(std::move(entry));
}

}  // namespace

StateTable::StateTable(const void* sample, std::size_t bytes, const void* context,
                       const FieldInfo& info)
    : layout_{std::make_shared<StateLayout>()},
      sample_{sample, bytes},
      context_{context},
      group_{{}, info} {}

FieldInfo StateTable::inherited(const FieldInfo& info) const {
    const FieldInfo& outer = group_.info;
    const bool own = info.search != InSearch::usual && outer.search != InSearch::ignored;
    return {own ? info.search : outer.search, outer.step > 0 ? outer.step : info.step,
            info.legal ? info.legal : outer.legal};
}

std::string StateTable::full_name(std::string_view name) const {
    return group_.prefix + (group_.prefix.empty() || name.empty() ? "" : ".") + std::string{name};
}

std::uint32_t StateTable::offset_of(const void* field, std::size_t bytes) const {
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(field) - reinterpret_cast<std::uintptr_t>(sample_.start);
    if (offset > sample_.size || bytes > sample_.size - offset)
        abort_with({.message = "describe added something outside the state", .key = group_.prefix});
    return static_cast<std::uint32_t>(offset);
}

StateTable::Group StateTable::open_group(std::string_view name, const void* group,
                                         const FieldInfo& info) {
    seen_.push_back(group);
    return std::exchange(group_, {full_name(name), inherited(info), seen_.size()});
}

void StateTable::check_complete(std::initializer_list<Bytes> members) const {
    int number = 0;
    for (const Bytes& member : members) {
        ++number;
        const auto within = [&](const void* field) {
            const auto* start = static_cast<const std::byte*>(member.start);
            return !std::less<const void*>{}(field, start) &&
                   std::less<const void*>{}(field, start + member.size);
        };
        const auto first = seen_.begin() + static_cast<std::ptrdiff_t>(group_.first_seen);
        if (std::any_of(first, seen_.end(), within)) continue;
        abort_with({.message = "describe leaves out member " + std::to_string(number) + " of " +
                               std::to_string(members.size()) + "; add it, or skip it",
                    .key = group_.prefix});
    }
}

void StateTable::close_group(const Group& outer) {
    group_ = outer;
}

void StateTable::add_number(std::string_view name, const void* field, std::size_t bytes,
                            FieldKind kind, const FieldInfo& info) {
    HANGTIME_ASSERT(bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8);
    seen_.push_back(field);
    const auto packed = std::find_if(packed_.begin(), packed_.end(),
                                     [&](const auto& pair) { return pair.first == field; });
    const std::uint64_t raw = read_raw(field, bytes);
    Entry entry{.offset = offset_of(packed != packed_.end() ? packed->second : field, bytes),
                .bytes = static_cast<std::uint8_t>(bytes),
                .kind = kind,
                .flip = packed != packed_.end() ? raw : 0,
                .info = inherited(info),
                .name = full_name(name)};
    entry.initial = widened(entry, raw);
    entry.initial_raw = raw ^ entry.flip;
    append(*layout_, std::move(entry));
}

void StateTable::add_list(std::string_view name, const void* list, const detail::ListAccess& access,
                          StateTable items, const FieldInfo& info) {
    seen_.push_back(list);
    Entry entry{.offset = offset_of(list, 0),
                .initial = access.size(list),
                .list = access,
                .items = std::move(items.layout_),
                .info = inherited(info),
                .name = full_name(name)};
    entry.info.legal = info.legal;
    append(*layout_, std::move(entry));
}

std::uint64_t StateTable::hash(const void* state) const {
    std::uint64_t sum = 0;
    auto add = [&](const Entry& entry, std::uint64_t id, std::uint64_t, std::uint64_t now) {
        sum += contribution(entry, id, now);
    };
    for_each_change(*layout_, 0, nullptr, static_cast<const std::byte*>(state), add);
    return sum;
}

std::uint64_t StateTable::compare(const void* before, const void* after,
                                  std::vector<FieldValue>& changed) const {
    std::uint64_t difference = 0;
    auto add = [&](const Entry& entry, std::uint64_t id, std::uint64_t was, std::uint64_t now) {
        difference += contribution(entry, id, now) - contribution(entry, id, was);
        changed.push_back({id, now});
    };
    for_each_change(*layout_, 0, static_cast<const std::byte*>(before),
                    static_cast<const std::byte*>(after), add);
    return difference;
}

std::optional<std::string> StateTable::first_difference(const void* one, const void* other) const {
    std::vector<FieldValue> changed;
    compare(one, other, changed);
    if (changed.empty()) return std::nullopt;
    for (NamedField& field : fields(other)) {
        if (field.id == changed[0].id) return std::move(field.name);
    }
    return std::nullopt;
}

std::vector<FieldValue> StateTable::values(const void* state) const {
    std::vector<FieldValue> all;
    for_each_value(*layout_, 0, state, nullptr,
                   [&](const Entry& entry, std::uint64_t id, const std::byte* base) {
                       all.push_back({id, load(entry, base)});
                       return true;
                   });
    return all;
}

std::vector<NamedField> StateTable::fields(const void* state) const {
    std::vector<NamedField> all;
    std::string name;
    for_each_value(*layout_, 0, state, &name,
                   [&](const Entry& entry, std::uint64_t id, const std::byte* base) {
                       all.push_back({{id, load(entry, base)}, name, entry.kind, entry.bytes == 0});
                       return true;
                   });
    return all;
}

void StateTable::clear(void* state) const {
    for_each_value(*layout_, 0, state, nullptr,
                   [](const Entry& entry, std::uint64_t, std::byte* base) {
                       if (entry.bytes == 0)
                           return entry.list.resize(base + entry.offset,
                                                    static_cast<std::size_t>(entry.initial));
                       write_raw(base + entry.offset, entry.bytes, entry.initial_raw);
                       return true;
                   });
}

Result<> StateTable::assign(void* state, std::span<const FieldValue> values) const {
    if (values.empty()) return {};
    std::vector<FieldValue> sorted{values.begin(), values.end()};
    const auto by_id = [](const FieldValue& a, const FieldValue& b) { return a.id < b.id; };
    std::stable_sort(sorted.begin(), sorted.end(), by_id);
    // Of two values for one field, the later.
    const auto bits_for = [&](const FieldValue& field) {
        const auto next = std::upper_bound(sorted.begin(), sorted.end(), field, by_id);
        return next != sorted.begin() && next[-1].id == field.id ? next[-1].bits : field.bits;
    };
    const bool legal = for_each_value(*layout_, 0, state, nullptr,
                                      [&](const Entry& entry, std::uint64_t id, std::byte* base) {
                                          const std::uint64_t present = load(entry, base);
                                          const std::uint64_t bits = bits_for({id, present});
                                          return bits == present || store(entry, base, bits);
                                      });
    // Names are slow, so they are made only to report a problem.
    return legal ? Result<>{} : assign(state, Source{bits_for});
}

Result<> StateTable::assign(void* state, const Source& source) const {
    Result<> result;
    std::string name;
    for_each_value(*layout_, 0, state, &name,
                   [&](const Entry& entry, std::uint64_t id, std::byte* base) {
                       const std::uint64_t present = load(entry, base);
                       const Result<std::uint64_t> bits =
                           source({{id, present}, name, entry.kind, entry.bytes == 0});
                       if (!bits)
                           result = bits.error();
                       else if (*bits != present && !store(entry, base, *bits))
                           result = illegal_value(entry, *bits, name);
                       return result.ok();
                   });
    return result;
}

void StateTable::search_key(const void* state, std::span<const Bytes> skipped,
                            SearchKey& key) const {
    search_key(state, skipped, {}, key);
}

void StateTable::search_key(const void* state, std::span<const Bytes> skipped, Bytes apart,
                            SearchKey& key) const {
    key.rounded = key.exact = 0;
    key.resources.clear();
    key.apart.clear();
    add_to_key(*layout_, 0, static_cast<const std::byte*>(state), skipped, apart, key);
}

void describe(StateTable& table, Vec2& point) {
    table.add("x", point.x);
    table.add("y", point.y);
}

void describe(StateTable& table, Box& box) {
    table.add("min", box.min);
    table.add("max", box.max);
}

/// Two states that differ only in their luck are searched as one.
void describe(StateTable& table, Random& random) {
    table.add("state", random.state, {InSearch::ignored});
}

}  // namespace hangtime
