#include <array>
#include <limits>

#include <hangtime/config/file.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/stage/recording.hpp>

#include "io/replay/container.hpp"
#include "io/replay/level_section.hpp"
#include "io/replay/tick_sections.hpp"

namespace hangtime {
namespace replay {
namespace {

constexpr std::array<std::string_view, 6> tags{"HEAD", "LEVL", "TUNE", "EDIT", "INPT", "HASH"};
/// The hashes fill what the rest, level aside, leaves of this.
constexpr std::size_t size_aimed_at = 95'000;

struct Head {
    std::size_t ticks = 0;
    std::size_t players = 0;
    std::vector<StateChange> start;
};

/// Each tick is stored as the ticks since the change before it.
template <class Stream, class Change, class Each>
void stamped_list(Stream& stream, std::vector<Change>& changes, Each each) {
    std::uint32_t last = 0;
    stream.list(changes, [&](Change& change) {
        std::uint32_t gap = static_cast<std::uint32_t>(change.tick) - last;
        stream.whole(gap);
        last += gap;
        change.tick = static_cast<Ticks>(last);
        each(change);
    });
}

template <class Stream>
void head_layout(Stream& stream, Head& head, Recording& recording) {
    stream.whole(recording.simulation);
    stream.whole(recording.tick_rate);
    stream.whole(recording.start.tick);
    stream.whole(head.ticks);
    stream.whole(head.players);
    stream.list(recording.moves, [&](std::string& name) { stream.text(name); });
    stream.list(head.start, [&](StateChange& field) {
        stream.whole(field.field);
        stream.whole(field.bits);
    });
}

template <class Stream>
void tuning_layout(Stream& stream, Recording& recording) {
    constexpr double most = std::numeric_limits<double>::max();
    stamped_list(stream, recording.tuning, [&](TuningChange& change) {
        stream.text(change.key);
        stream.real(change.value, {-most, most});
    });
}

template <class Stream>
void edits_layout(Stream& stream, Recording& recording) {
    stamped_list(stream, recording.state_changes, [&](StateChange& change) {
        stream.whole(change.field);
        stream.whole(change.bits);
    });
    stamped_list(stream, recording.tile_edits, [&](TileEdit& edit) {
        stream.whole(edit.x);
        stream.whole(edit.y);
        stream.whole(edit.tile);
    });
}

std::string write_sections(Recording recording) {
    Head head{recording.hashes.size(), recording.start.players.size(), {}};
    list_fields(recording.start, head.start);
    Writer head_out;
    Writer tuning_out;
    Writer edits_out;
    head_layout(head_out, head, recording);
    tuning_layout(tuning_out, recording);
    edits_layout(edits_out, recording);
    std::string body = pack("HEAD", head_out.bytes) + pack("TUNE", tuning_out.bytes) +
                       pack("EDIT", edits_out.bytes) + pack("INPT", write_inputs(recording));
    const std::size_t room = size_aimed_at - std::min(body.size(), size_aimed_at);
    body += pack("LEVL", write_level(*recording.level));
    return body + pack("HASH", write_hashes(std::move(recording), room));
}

/// Returns the number of ticks. A field that the file lacks keeps its default.
Result<std::size_t> read_head(Reader in, Recording& recording) {
    Head head;
    head_layout(in, head, recording);
    if (!in.ok() || head.players > StageState::max_players || head.ticks > Recording::max_ticks)
        return Problem{"its head is incomplete, or has too many ticks or players"};
    while (recording.start.players.size() < head.players) recording.start.players.push({});
    for (const StateChange& field : head.start) {
        if (set_field(recording.start, field) == SetField::illegal)
            return Problem{"the starting state has a value that is out of range"};
    }
    return head.ticks;
}

Result<Recording> read_sections(const Sections& sections) {
    Recording recording;
    const Result<std::size_t> ticks = read_head(Reader{sections.at("HEAD")}, recording);
    if (!ticks) return ticks.error();
    Reader tuning{sections.at("TUNE")};
    Reader edits{sections.at("EDIT")};
    Reader inputs{sections.at("INPT")};
    Reader hashes{sections.at("HASH")};
    tuning_layout(tuning, recording);
    edits_layout(edits, recording);
    read_inputs(inputs, *ticks, recording);
    if (inputs.ok()) read_hashes(hashes, *ticks, recording);
    if (!tuning.ok() || !edits.ok() || !inputs.ok() || !hashes.ok())
        return Problem{"a section is incomplete, or has a number that is out of range"};

    Result<Level> level = read_level(sections.at("LEVL"));
    if (!level) return level.error();
    recording.level = std::make_shared<const Level>(std::move(*level));
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    return recording;
}

Problem in_file(Problem problem, std::string_view file) {
    problem.file = file;
    return problem;
}

}  // namespace
}  // namespace replay

Result<std::string> encode_replay(const Recording& recording) {
    if (const Result<> valid = validate(recording); !valid) return valid.error();
    std::string bytes = replay::seal(replay::write_sections(recording));
    // The reader holds the limits, and it is better to meet one now than when the file is needed.
    const Result<replay::Sections> sections = replay::unseal(bytes, replay::tags);
    if (!sections) return sections.error();
    if (const Result<Recording> back = replay::read_sections(*sections); !back) return back.error();
    return bytes;
}

Result<Recording> decode_replay(std::string_view bytes, std::string_view file) {
    const Result<replay::Sections> sections = replay::unseal(bytes, replay::tags);
    if (!sections) return replay::in_file(sections.error(), file);
    Result<Recording> recording = replay::read_sections(*sections);
    if (!recording) return replay::in_file(replay::corrupt(recording.error().message), file);
    return recording;
}

Result<> save_replay(const std::filesystem::path& path, const Recording& recording) {
    const Result<std::string> bytes = encode_replay(recording);
    return bytes ? write_file(path, *bytes) : replay::in_file(bytes.error(), path.string());
}

Result<Recording> load_replay(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path, max_replay_file_bytes);
    return bytes ? decode_replay(*bytes, path.string()) : bytes.error();
}

}  // namespace hangtime
