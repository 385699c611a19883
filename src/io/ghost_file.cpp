#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/ghost_file.hpp>

#include "io/reading.hpp"

namespace hangtime {
namespace {

constexpr std::size_t max_ghost_file_bytes = std::size_t{64} << 20;

constexpr std::string_view ghost_columns =
    "tick x y vx vy width height facing grounded visible teleported moves";
using GhostRow = std::array<double, 12>;

GhostRow row_of(const GhostSample& sample) {
    const GhostPose& pose = sample.pose;
    return {1.0 * sample.tick,  pose.position.x,         pose.position.y,
            pose.velocity.x,    pose.velocity.y,         pose.size.x,
            pose.size.y,        1.0 * pose.facing,       1.0 * pose.grounded,
            1.0 * pose.visible, 1.0 * sample.teleported, static_cast<double>(pose.active.bits())};
}

/// The number if that type holds it, or else 0.
template <class Integer>
Integer integer_or_zero(double number) {
    const bool fits = number >= static_cast<double>(std::numeric_limits<Integer>::min()) &&
                      number <= static_cast<double>(std::numeric_limits<Integer>::max()) &&
                      number == std::floor(number);
    return fits ? static_cast<Integer>(number) : Integer{};
}

/// What follows the numbers of a sample that is upside down, or in a room of a world.
std::string ghost_suffix(const GhostPose& pose) {
    std::string words = pose.flipped ? " flipped" : "";
    if (pose.room != RoomKey::none)
        words += " room " + std::to_string(static_cast<std::uint64_t>(pose.room));
    return words;
}

RoomKey room_in_suffix(std::string_view suffix) {
    suffix.remove_prefix(suffix.rfind(' ') + 1);
    std::uint64_t key = 0;
    std::from_chars(suffix.data(), suffix.data() + suffix.size(), key);
    return RoomKey{key};
}

Result<GhostSample> parse_ghost_sample(std::string_view line) {
    GhostRow row{};
    std::string_view names = ghost_columns;
    for (double& cell : row) {
        const std::string_view name = take_until(names, " ");
        const Result<double> number = parse_number(take_until(line, " \t"));
        if (!number) return Problem{.message = number.error().message, .key = std::string{name}};
        cell = *number;
    }
    const auto [tick, x, y, vx, vy, width, height, facing, grounded, visible, teleported, moves] =
        row;
    const GhostSample sample{
        integer_or_zero<Ticks>(tick),
        {{x, y},
         {vx, vy},
         {width, height},
         integer_or_zero<std::int8_t>(facing),
         grounded == 1,
         visible == 1,
         Moves::from_bits(moves < 0x1p53 ? integer_or_zero<std::uint64_t>(moves) : 0),
         line.starts_with("flipped"),
         room_in_suffix(line)},
        teleported == 1};
    if (trimmed(ghost_suffix(sample.pose)) == line && row_of(sample) == row) return sample;
    return Problem{"this is not a sample, which has: " + std::string{ghost_columns}};
}

/// Covers the values, not the bytes, so that it survives a change of line ends or encoding.
std::string ghost_checksum(const Ghost& ghost) {
    Hasher hasher;
    hasher.add(ghost.tick_rate());
    for (const GhostSample& sample : ghost.samples()) {
        for (const double cell : row_of(sample)) hasher.add(cell);
        if (sample.pose.flipped) hasher.add(true);
        if (sample.pose.room != RoomKey::none) hasher.add(sample.pose.room);
    }
    return std::to_string(hasher.value());
}

std::string_view without_comment(std::string_view line) {
    return line.starts_with('#') ? "" : trim_end(line);
}

Result<int> parse_ghost_header(LineReader& lines) {
    std::string_view line = lines.take(without_comment);
    if (take_until(line, " \t") != "hangtime-ghost")
        return Problem{"this is not a ghost file, which starts with 'hangtime-ghost'"};
    if (const Result<> known = check_first_version(line, "ghost"); !known) return known.error();
    line = lines.take(without_comment);
    const bool named = take_until(line, " \t") == "rate";
    const Result<double> rate = parse_number(line);
    if (!named || !rate) return Problem{"the ghost is damaged: a line such as 'rate 60' goes here"};
    return integer_or_zero<int>(*rate);
}

Result<Ghost> parse_ghost_lines(LineReader& lines) {
    const Result<int> rate = parse_ghost_header(lines);
    if (!rate) return rate.error();
    std::vector<GhostSample> samples;
    std::string_view line = lines.take(without_comment);
    for (; !line.starts_with("end") && samples.size() <= Ghost::max_samples;
         line = lines.take(without_comment)) {
        if (lines.rest.empty()) return Problem{"the ghost is cut off: it has no 'end' line"};
        const Result<GhostSample> sample = parse_ghost_sample(line);
        if (!sample) {
            return Problem{.message = "the ghost is damaged: " + sample.error().message,
                           .key = sample.error().key};
        }
        samples.push_back(*sample);
    }
    Result<Ghost> ghost = Ghost::from(*rate, std::move(samples));
    if (!ghost) {
        lines.number = 0;
        return Problem{"the ghost is damaged: " + ghost.error().message};
    }
    take_until(line, " \t");
    if (line != ghost_checksum(*ghost))
        return Problem{"the ghost is damaged or cut off: its checksum does not match"};
    if (!lines.take(without_comment).empty())
        return Problem{"the ghost is damaged: it goes on after 'end'"};
    return ghost;
}

}  // namespace

std::string format_ghost(const Ghost& ghost) {
    std::string text = "hangtime-ghost 1\nrate " + std::to_string(ghost.tick_rate()) + "\n# ";
    text.append(ghost_columns) += '\n';
    for (const GhostSample& sample : ghost.samples()) {
        for (const double cell : row_of(sample)) text.append(format_number(cell)) += ' ';
        text.pop_back();
        text.append(ghost_suffix(sample.pose)) += '\n';
    }
    return text + "end " + ghost_checksum(ghost) + "\n";
}

Result<Ghost> parse_ghost(std::string_view text, std::string_view file) {
    const Result<std::string> decoded = decode_text(text);
    if (!decoded) return in_file(decoded.error(), file);
    LineReader lines{*decoded};
    Result<Ghost> ghost = parse_ghost_lines(lines);
    if (ghost) return ghost;
    return Problem{ghost.error().message, std::string{file}, lines.number, ghost.error().key};
}

Result<> save_ghost(const std::filesystem::path& path, const Ghost& ghost) {
    return write_file(path, format_ghost(ghost));
}

Result<Ghost> load_ghost(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path, max_ghost_file_bytes);
    if (!bytes) return bytes.error();
    return parse_ghost(*bytes, to_utf8(path));
}

}  // namespace hangtime
