#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include <zlib.h>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/save_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "io/reading.hpp"

namespace hangtime {
namespace {

/// A list item has a line of its own unless it has no fields. This many may be without one.
constexpr std::size_t max_items_without_fields = 1024;

struct SavedField {
    std::string_view name;
    std::string_view value;
    int line = 0;
};

/// The game's name as one line.
std::string saved_name(const AnyGame& game) {
    return std::string{trimmed(printable(game.facts().name))};
}

std::string game_title(std::string_view name) {
    return name.empty() ? "a plain stage" : quote(name);
}

/// Empty unless all of the text is such a number.
template <class Number>
std::optional<Number> exactly(std::string_view text) {
    Number number{};
    const char* const end = text.data() + text.size();
    std::from_chars_result read{};
    if constexpr (std::is_floating_point_v<Number>)
        read = detail::read_real(text, number);
    else
        read = std::from_chars(text.data(), end, number);
    if (read.ec != std::errc{} || read.ptr != end) return std::nullopt;
    return number;
}

/// A length has a name of its own, so that it is never taken for a number that the list replaced.
std::string saved_key(const NamedField& field) {
    return field.is_length ? field.name + "[]" : field.name;
}

std::string format_field(const NamedField& field) {
    if (field.kind == FieldKind::flag) return field.bits != 0 ? "true" : "false";
    if (field.kind == FieldKind::natural) return std::to_string(field.bits);
    if (field.kind == FieldKind::integer)
        return std::to_string(static_cast<std::int64_t>(field.bits));
    const auto real = std::bit_cast<double>(field.bits);
    if (std::isnan(real)) return "nan";
    return real == 0 && std::signbit(real) ? "-0" : format_number(real);
}

/// A real is rounded, as the field may have been one when it was saved.
template <class Integer>
Result<std::uint64_t> integer_bits(std::string_view text, double real) {
    if (const auto whole = exactly<Integer>(text)) return static_cast<std::uint64_t>(*whole);
    const double rounded = std::round(real);
    using Limits = std::numeric_limits<Integer>;
    if (!(rounded > static_cast<double>(Limits::min()) - 1 &&
          rounded < static_cast<double>(Limits::max())))
        return Problem{quote(text) + " is out of range"};
    return static_cast<std::uint64_t>(static_cast<Integer>(rounded));
}

Result<std::uint64_t> parse_field(std::string_view text, const NamedField& present) {
    if (text == "true") text = "1";
    if (text == "false") text = "0";
    const std::optional<double> real = exactly<double>(text);
    if (!real) return Problem{quote(text) + " is not a number"};
    if (present.kind == FieldKind::integer) return integer_bits<std::int64_t>(text, *real);
    if (present.kind != FieldKind::real) return integer_bits<std::uint64_t>(text, *real);
    // NaN is legal only where the game starts with it.
    if (std::isnan(*real) && std::isnan(std::bit_cast<double>(present.bits))) return present.bits;
    return std::bit_cast<std::uint64_t>(*real);
}

/// The text before its checksum, if that matches.
Result<std::string_view> verified_save(std::string_view text) {
    LineReader lines{text};
    std::string_view first = lines.take();
    if (take_until(first, " \t") != "hangtime-save")
        return Problem{"this is not a saved game, which starts with 'hangtime-save'"};
    if (!first.empty()) {
        if (const Result<> known = check_first_version(first, "save"); !known) return known.error();
    }
    text = trimmed(text);
    const std::string_view body = text.substr(0, text.rfind('\n') + 1);
    const std::string_view last = trimmed(text.substr(body.size()));
    if (!last.starts_with("checksum "))
        return Problem{"the save is cut off or damaged: its last line is not its checksum"};
    if (last != save_checksum_line(body))
        return Problem{"the save is damaged or cut off: its checksum does not match"};
    return body;
}

Result<> check_save_header(LineReader& lines, const AnyGame& game) {
    lines.take();
    std::string_view name = lines.take();
    if (take_until(name, " ") != "game")
        return Problem{"the save is damaged: a line such as 'game Tower' goes here"};
    if (name != saved_name(game)) {
        return Problem{"this is a save of " + game_title(name) + ", not of " +
                       game_title(saved_name(game))};
    }
    std::string_view line = lines.take();
    const bool named = take_until(line, " ") == "version";
    const std::optional<int> version = exactly<int>(line);
    if (!named || !version)
        return Problem{"the save is damaged: a line such as 'version 1' goes here"};
    if (*version <= game.facts().version) return {};
    return Problem{"the save is from a newer version of the game: " + std::to_string(*version) +
                   ", and this is " + std::to_string(game.facts().version)};
}

/// Sorted by name.
Result<std::vector<SavedField>> read_saved_fields(LineReader& lines) {
    std::vector<SavedField> fields;
    for (std::string_view line = lines.take(); !line.empty(); line = lines.take()) {
        if (fields.size() == max_save_fields)
            return Problem{"a save holds at most " + std::to_string(max_save_fields) + " fields"};
        if (line.find('=') == std::string_view::npos)
            return Problem{"the save is damaged: a line such as 'coins = 3' goes here"};
        const std::string_view name = take_until(line, "=");
        fields.push_back({trimmed(name), trimmed(line), lines.number});
    }
    std::stable_sort(fields.begin(), fields.end(),
                     [](const SavedField& a, const SavedField& b) { return a.name < b.name; });
    const auto twice = std::adjacent_find(
        fields.begin(), fields.end(),
        [](const SavedField& a, const SavedField& b) { return a.name == b.name; });
    if (twice == fields.end()) return fields;
    lines.number = twice[1].line;
    return Problem{"the save is damaged: it has " + quote(twice->name) + " twice"};
}

/// On a problem, `lines.number` is where it is.
Result<> assign_saved(LineReader& lines, const AnyGame& game, AnyState& state) {
    if (Result<> fits = check_save_header(lines, game); !fits) return fits;
    const Result<std::vector<SavedField>> fields = read_saved_fields(lines);
    if (!fields) return fields.error();

    // So that a short file cannot ask for long lists.
    std::uint64_t items_left = fields->size() + max_items_without_fields;
    const auto source = [&](const NamedField& present) -> Result<std::uint64_t> {
        const std::string key = saved_key(present);
        const auto saved =
            std::partition_point(fields->begin(), fields->end(),
                                 [&](const SavedField& field) { return field.name < key; });
        if (saved == fields->end() || saved->name != key) return present.bits;
        lines.number = saved->line;
        const Result<std::uint64_t> bits = parse_field(saved->value, present);
        if (!bits) return Problem{.message = bits.error().message, .key = present.name};
        if (present.is_length && *bits > items_left)
            return Problem{.message = "the save lacks this list's items", .key = present.name};
        if (present.is_length) items_left -= *bits;
        return *bits;
    };
    if (Result<> assigned = game.table().assign(state.get(), source); !assigned) return assigned;
    lines.number = 0;
    const Adventure* stock = game.facts().adventure;
    // It is a part of `state`, which is not const.
    auto* stock_state = const_cast<AdventureState*>(game->adventure_state(state.get()));
    if (stock != nullptr && stock_state != nullptr) stock->adopt(*stock_state);
    return game->validate(state.get());
}

Result<AnyState> parse_save(std::string_view bytes, const AnyGame& game) {
    if (const Result<> can = game.can_be("loaded"); !can) return can.error();
    if (bytes.size() > max_save_file_bytes)
        return Problem{"a save holds at most " + std::to_string(max_save_file_bytes >> 20) +
                       " MiB"};
    const Result<std::string> text = decode_text(bytes);
    if (!text) return text.error();
    const Result<std::string_view> body = verified_save(*text);
    if (!body) return body.error();

    LineReader lines{*body};
    AnyState state = game.start();
    const Result<> assigned = assign_saved(lines, game, state);
    if (assigned) return state;
    return Problem{assigned.error().message, {}, lines.number, assigned.error().key};
}

}  // namespace

std::string save_checksum_line(std::string_view text) {
    uLong crc = 0;
    LineReader lines{text};
    for (std::string_view line = lines.take(); !line.empty(); line = lines.take()) {
        for (const std::string_view part : {line, std::string_view{"\n"}})
            crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
    }
    return "checksum " + std::to_string(crc);
}

Result<std::string> format_state(const AnyGame& game, const AnyState& state) {
    if (const Result<> can = game.can_be("saved"); !can) return can.error();
    std::string text = "hangtime-save 1\n";
    text.append(trimmed("game " + saved_name(game))) += '\n';
    text.append("version " + std::to_string(game.facts().version)) += '\n';
    for (const NamedField& field : game.table().fields(state.get()))
        text.append(saved_key(field)).append(" = ").append(format_field(field)) += '\n';
    text += save_checksum_line(text) + '\n';

    const Result<AnyState> loaded = parse_save(text, game);
    if (loaded) return text;
    return Problem{
        .message = "the state is not saved, as it would not load: " + loaded.error().message,
        .key = loaded.error().key};
}

Result<> parse_state(std::string_view text, const AnyGame& game, AnyState& state,
                     std::string_view file) try {
    const Result<AnyState> loaded = parse_save(text, game);
    if (!loaded) return in_file(loaded.error(), file);
    state = *loaded;
    return {};
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

Result<> save_state(const std::filesystem::path& path, const AnyGame& game, const AnyState& state) {
    const Result<std::string> text = format_state(game, state);
    return text ? write_file(path, *text) : in_file(text.error(), to_utf8(path));
}

Result<> load_state(const std::filesystem::path& path, const AnyGame& game, AnyState& state) {
    const Result<std::string> bytes = read_file(path, max_save_file_bytes);
    return bytes ? parse_state(*bytes, game, state, to_utf8(path)) : bytes.error();
}

}  // namespace hangtime
