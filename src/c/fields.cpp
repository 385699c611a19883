// A struct of the host's, described to the state table.
#include <hangtime/base/text.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

/// Calls `use` with a zero of the field's type.
template <class Use>
auto with_type(ht_field_type type, const Use& use) {
    switch (type) {
        case HT_FIELD_FLOAT: return use(float{});
        case HT_FIELD_INT32: return use(std::int32_t{});
        case HT_FIELD_UINT32: return use(std::uint32_t{});
        case HT_FIELD_UINT8: return use(std::uint8_t{});
        case HT_FIELD_UINT64: return use(std::uint64_t{});
        case HT_FIELD_DOUBLE: break;
    }
    return use(double{});
}

FieldInfo info_of(const ht_field& field) {
    constexpr std::array searches{InSearch::exact, InSearch::rough, InSearch::ignored,
                                  InSearch::more_is_better, InSearch::less_is_better};
    FieldInfo info{searches[index_in(field.search, searches.size(), "ht_search")]};
    if (field.min != 0 || field.max != 0) {
        info.legal = Range{within(field.min, any_number, "field.min"),
                           within(field.max, {field.min, any_number.max}, "field.max")};
    }
    return info;
}

}  // namespace

std::string name_of(const char* text, const char* what) {
    std::string name{text_of(text, what)};
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
               letter == '_';
    };
    const std::string lower = lower_case(name);
    if (name.empty() || name.size() > 64 || !std::all_of(lower.begin(), lower.end(), is_plain)) {
        fail(HT_BAD_ARGUMENT, std::string{what} + " is '" + printable(name, 70) +
                                  "'; use up to 64 letters, digits and _");
    }
    return name;
}

Fields::Fields(const ht_field* fields, std::int32_t count, std::int32_t bytes)
    : bytes_{count_of(bytes, "data_size", max_numbers * 8)} {
    std::set<std::string> names;
    std::size_t end = 0;
    std::size_t widest = 1;
    take_each(fields, count, "field", [&](const ht_field& field) {
        const std::string name = name_of(field.name, "field.name");
        const auto check = [&](bool condition, const char* problem) {
            if (!condition) fail(HT_BAD_ARGUMENT, "the field '" + name + "' " + problem);
        };
        const auto type =
            static_cast<ht_field_type>(within(field.type, {0, HT_FIELD_UINT64}, "field.type"));
        const std::size_t size = with_type(type, [](auto zero) { return sizeof zero; });
        const std::size_t offset = count_of(field.offset, "field.offset");
        const std::size_t length = count_of(field.count, "field.count", max_numbers);
        check(names.insert(name).second, "is listed twice");
        check(offset >= end, "overlaps the one before it, or is out of order");
        check(offset - end < size, "follows a member that is not listed");
        check(offset % size == 0, "is not at a multiple of its size");
        end = offset;
        for (std::size_t i = 0; i < std::max<std::size_t>(length, 1); ++i, end += size) {
            const std::string item = length > 0 ? '[' + std::to_string(i) + ']' : "";
            numbers_.push_back({name + item, type, end, info_of(field)});
        }
        check(end <= bytes_, "reaches past data_size");
        check(numbers_.size() <= std::size_t{max_numbers}, "makes more than 4,096 numbers");
        widest = std::max(widest, size);
    });
    require(bytes_ - end < widest, "data_size has room for a member that is not listed");
}

void Fields::describe(StateTable& table, const std::string& prefix, void* data) const {
    for (const Number& number : numbers_) {
        void* place = static_cast<std::byte*>(data) + number.offset;
        with_type(number.type, [&](auto zero) {
            table.add(prefix + number.name, *static_cast<decltype(zero)*>(place), number.info);
        });
    }
}

}  // namespace hangtime::c
