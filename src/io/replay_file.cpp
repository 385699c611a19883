// What the sections of a replay file hold, apart from levels: inputs, hashes, tuning and state
// changes.
#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/stage/level.hpp>
#include <hangtime/stage/recording.hpp>

#include "io/reading.hpp"
#include "io/replay_container.hpp"
#include "io/replay_level.hpp"

namespace hangtime::replay {
namespace {

// An input is stored as its difference from the same player's last, which is mostly zeros. Each of
// its eight bytes goes in a plane of its own, which compresses better.
constexpr std::size_t planes = 8;

std::uint64_t difference(const Input& now, const Input& last) {
    const auto differing = [](Buttons a, Buttons b) { return std::uint64_t{a.bits() ^ b.bits()}; };
    const auto moved = [](int to, int from) {
        return static_cast<std::uint64_t>(to - from) & 0xFF;
    };
    return differing(now.held, last.held) | differing(now.pressed, now.held - last.held) << 16 |
           differing(now.released, last.held - now.held) << 32 |
           moved(now.stick_x, last.stick_x) << 48 | moved(now.stick_y, last.stick_y) << 56;
}

Input apply_difference(const Input& last, std::uint64_t change) {
    const auto flipped = [&](Buttons buttons, int shift) {
        return Buttons::from_bits(buttons.bits() ^ static_cast<std::uint16_t>(change >> shift));
    };
    const auto moved = [&](int from, int shift) {
        return static_cast<std::int8_t>(from + static_cast<std::uint8_t>(change >> shift));
    };
    const Buttons held = flipped(last.held, 0);
    return {held, flipped(held - last.held, 16), flipped(last.held - held, 32),
            moved(last.stick_x, 48), moved(last.stick_y, 56)};
}

std::string write_inputs(const Recording& recording) {
    const std::vector<Input>& inputs = recording.inputs;
    const std::size_t players = recording.players;
    std::string bytes(inputs.size() * planes, '\0');
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const std::uint64_t change =
            difference(inputs[i], i < players ? Input{} : inputs[i - players]);
        for (std::size_t plane = 0; plane < planes; ++plane)
            bytes[plane * inputs.size() + i] = static_cast<char>(change >> 8 * plane);
    }
    return bytes;
}

/// The recording must have its players.
void read_inputs(Reader& in, std::size_t ticks, Recording& recording) {
    std::vector<Input>& inputs = recording.inputs;
    const std::size_t players = recording.players;
    const std::string_view bytes = in.take(ticks * players * planes);
    inputs.resize(bytes.size() / planes);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        std::uint64_t change = 0;
        for (std::size_t plane = 0; plane < planes; ++plane) {
            const auto byte = static_cast<std::uint8_t>(bytes[plane * inputs.size() + i]);
            change |= std::uint64_t{byte} << 8 * plane;
        }
        inputs[i] = apply_difference(i < players ? Input{} : inputs[i - players], change);
    }
}

/// Keeps as much of each hash as fits in `bytes_left`, and at least one byte if it has one.
void write_hashes(Writer& out, Recording& recording, std::size_t bytes_left) {
    const std::size_t each = bytes_left / std::max<std::size_t>(recording.hashes.size(), 1);
    recording.hash_bytes =
        std::min(recording.hash_bytes, static_cast<int>(std::clamp<std::size_t>(each, 1, 4)));
    out.varint(recording.hash_bytes);
    for (std::size_t i = 0; i < recording.hashes.size(); ++i)
        out.fixed(recording.hashes[i], recording.bytes_of_hash(i));
}

void read_hashes(Reader& in, std::size_t ticks, Recording& recording) {
    in.varint(recording.hash_bytes);
    if (!in.require(recording.hash_bytes >= 0 && recording.hash_bytes <= 8)) return;
    recording.hashes.resize(ticks);
    for (std::size_t i = 0; i < ticks && in.ok(); ++i)
        recording.hashes[i] = in.fixed(recording.bytes_of_hash(i));
}

/// The ids, which repeat, are kept apart from the values, which do not.
std::string write_fingerprints(const Recording& recording) {
    Writer out;
    out.varint(recording.fingerprint_period);
    out.varint(recording.fingerprints.size());
    for (const std::uint32_t print : recording.fingerprints) out.fixed(print >> 8, 3);
    for (const std::uint32_t print : recording.fingerprints) out.fixed(print, 1);
    return std::move(out.bytes);
}

bool read_fingerprints(Reader in, Recording& recording) {
    std::uint32_t count = 0;
    in.varint(recording.fingerprint_period);
    in.varint(count);
    if (!in.require(count <= max_replay_file_bytes / 4)) return false;
    Reader ids{in.take(std::size_t{3} * count)};
    for (const char value : in.take(count)) {
        recording.fingerprints.push_back(static_cast<std::uint32_t>(ids.fixed(3)) << 8 |
                                         static_cast<std::uint8_t>(value));
    }
    return in.ok();
}

constexpr std::array<std::string_view, 10> tags{"HEAD", "LEVL", "TUNE", "EDIT", "INPT",
                                                "HASH", "name", "view", "more", "room"};
/// The size to aim for, without the level. Hashes are shortened to fit in it.
constexpr std::size_t target_file_bytes = 95'000;
/// Fingerprints get what the hashes leave, within these counts. Each takes about a byte.
constexpr std::size_t least_fingerprints = 2'000;
constexpr std::size_t most_fingerprints = 24'000;

/// Each tick is stored as the ticks since the change before it.
template <class Stream, class Change, class Each>
void timed_list(Stream& stream, std::vector<Change>& changes, Each each) {
    std::uint32_t last = 0;
    stream.list(changes, [&](Change& change) {
        std::uint32_t gap = static_cast<std::uint32_t>(change.tick) - last;
        stream.varint(gap);
        last += gap;
        change.tick = static_cast<Ticks>(last);
        each(change);
    });
}

template <class Stream>
void start_layout(Stream& stream, Recording& recording) {
    stream.list(recording.start, [&](FieldValue& field) {
        stream.varint(field.id);
        stream.varint(field.bits);
    });
}

template <class Stream>
void moves_layout(Stream& stream, Recording& recording) {
    stream.list(recording.moves, [&](std::string& name) { stream.text(name); });
}

template <class Stream>
void head_layout(Stream& stream, std::size_t& ticks, Recording& recording) {
    stream.varint(recording.simulation);
    stream.varint(recording.tick_rate);
    stream.varint(recording.first_tick);
    stream.varint(ticks);
    stream.varint(recording.players);
    moves_layout(stream, recording);
    start_layout(stream, recording);
    if (recording.format == 1) return;
    stream.text(recording.game);
    stream.varint(recording.game_version);
}

template <class Stream>
void tuning_layout(Stream& stream, Recording& recording) {
    constexpr double most = std::numeric_limits<double>::max();
    timed_list(stream, recording.tuning, [&](TuningChange& change) {
        stream.text(change.key);
        stream.real(change.value, {-most, most});
    });
}

template <class Stream>
void edits_layout(Stream& stream, Recording& recording) {
    timed_list(stream, recording.state_changes, [&](StateChange& change) {
        stream.varint(change.field);
        stream.varint(change.bits);
    });
    timed_list(stream, recording.tile_edits, [&](TileEdit& edit) {
        stream.varint(edit.x);
        stream.varint(edit.y);
        stream.varint(edit.tile);
    });
}

/// Only what the view does not share with its recording.
std::string write_view(Recording view, const std::shared_ptr<const Level>& shared_level) {
    Writer out;
    moves_layout(out, view);
    tuning_layout(out, view);
    start_layout(out, view);
    edits_layout(out, view);
    write_hashes(out, view, 0);
    if (view.level != shared_level) out.text(write_level(*view.level));
    return std::move(out.bytes);
}

bool read_view(Reader in, Recording& recording) {
    Recording view{.simulation = recording.simulation,
                   .tick_rate = recording.tick_rate,
                   .level = recording.level,
                   .first_tick = recording.first_tick,
                   .players = recording.players,
                   .inputs = recording.inputs};
    moves_layout(in, view);
    tuning_layout(in, view);
    start_layout(in, view);
    edits_layout(in, view);
    read_hashes(in, recording.hashes.size(), view);
    if (!in.at_end()) {
        std::string bytes;
        in.text(bytes);
        Result<Level> own = read_level(bytes);
        if (!own) return false;
        view.level = std::make_shared<const Level>(std::move(*own));
    }
    recording.stage_view = std::make_shared<const Recording>(std::move(view));
    return in.ok() && !recording.game.empty();
}

std::string write_sections(Recording recording) {
    std::size_t ticks = recording.hashes.size();
    Writer head;
    Writer tuning;
    Writer edits;
    head_layout(head, ticks, recording);
    tuning_layout(tuning, recording);
    edits_layout(edits, recording);
    std::string body = pack_section("HEAD", head.bytes) + pack_section("TUNE", tuning.bytes) +
                       pack_section("EDIT", edits.bytes) +
                       pack_section("INPT", write_inputs(recording));
    if (recording.stage_view)
        body += pack_section("view", write_view(*recording.stage_view, recording.level));
    const std::size_t bytes_left = target_file_bytes - std::min(body.size(), target_file_bytes);
    Writer hashes;
    write_hashes(hashes, recording, bytes_left);
    body += pack_section("LEVL", recording.level ? write_level(*recording.level) : "");
    if (recording.level && (!recording.game.empty() || !recording.level->objects.empty()))
        body += pack_section("more", write_details(*recording.level, !recording.game.empty()));
    if (recording.atlas) body += pack_section("room", write_rooms(*recording.atlas));
    body += pack_section("HASH", hashes.bytes);
    if (recording.fingerprints.empty()) return body;

    const std::size_t room = bytes_left - std::min(hashes.bytes.size(), bytes_left);
    recording.thin_fingerprints(std::clamp(room, least_fingerprints, most_fingerprints));
    return body + pack_section("name", write_fingerprints(recording));
}

Result<Recording> read_sections(const Sections& sections, std::uint32_t format) {
    Recording recording{.format = format};
    std::size_t ticks = 0;
    Reader head{sections.at("HEAD")};
    head_layout(head, ticks, recording);
    if (!head.ok() || recording.players > Recording::max_players || ticks > Recording::max_ticks)
        return Problem{"its HEAD section is incomplete, or has too many ticks or players"};
    if (const std::string& bytes = sections.at("LEVL"); !bytes.empty()) {
        Result<Level> level = read_level(bytes);
        if (!level) return level.error();
        recording.level = std::make_shared<const Level>(std::move(*level));
    }

    Reader tuning{sections.at("TUNE")};
    Reader edits{sections.at("EDIT")};
    Reader inputs{sections.at("INPT")};
    Reader hashes{sections.at("HASH")};
    tuning_layout(tuning, recording);
    edits_layout(edits, recording);
    read_inputs(inputs, ticks, recording);
    if (inputs.ok()) read_hashes(hashes, ticks, recording);
    const auto optional = [&](std::string_view tag, bool (*read)(Reader, Recording&)) {
        const auto found = sections.find(tag);
        return found == sections.end() || read(Reader{found->second}, recording);
    };
    if (!tuning.ok() || !edits.ok() || !inputs.ok() || !hashes.ok() ||
        !optional("more", read_details) || !optional("room", read_rooms) ||
        !optional("name", read_fingerprints) || !optional("view", read_view))
        return Problem{"a section is incomplete, or has a number that is out of range"};
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    return recording;
}

}  // namespace
}  // namespace hangtime::replay

namespace hangtime {

Result<std::string> encode_replay(const Recording& recording) {
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    std::string bytes = replay::add_header(replay::write_sections(recording), recording.format);
    // The reader enforces the limits, so reading it back finds a problem before the file is saved.
    const Result<replay::Sections> sections = replay::unpack_sections(bytes, replay::tags);
    if (!sections) return sections.error();
    if (const Result<Recording> back = replay::read_sections(*sections, recording.format); !back)
        return back.error();
    return bytes;
}

Result<Recording> decode_replay(std::string_view bytes, std::string_view file) {
    const Result<replay::Sections> sections = replay::unpack_sections(bytes, replay::tags);
    if (!sections) return in_file(sections.error(), file);
    Result<Recording> recording = replay::read_sections(*sections, replay::format_of(bytes));
    if (!recording) return in_file(replay::corrupt(recording.error().message), file);
    return recording;
}

Result<> save_replay(const std::filesystem::path& path, const Recording& recording) {
    const Result<std::string> bytes = encode_replay(recording);
    return bytes ? write_file(path, *bytes) : in_file(bytes.error(), to_utf8(path));
}

Result<Recording> load_replay(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path, replay::max_replay_file_bytes);
    return bytes ? decode_replay(*bytes, to_utf8(path)) : bytes.error();
}

}  // namespace hangtime
