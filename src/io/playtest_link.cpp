// What a link holds: a playtest's sections, without all that can be done without, and compressed as
// one so that what they repeat is stored once.
#include <map>
#include <utility>

#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>

#include "io/link_text.hpp"
#include "io/playtest_sections.hpp"
#include "io/reading.hpp"

namespace hangtime {
namespace link_io {
namespace {

using playtest_io::Carrier;
using KeyValues = std::map<std::string, double>;

constexpr replay::Container link_container{"\x89HTLINK\n", "link", LinkLimits::format};
constexpr std::array<std::string_view, 1> link_tags{"LINK"};
/// That of the attempts, which have no header to say so.
constexpr std::uint32_t attempt_format = 2;

/// They are the same in every release, so a link need not hold them.
KeyValues default_tuning() {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    KeyValues values;
    for (const Param& param : table.params()) values.emplace(param.key, param.get());
    return values;
}

/// Gives `change` the recording and its stage view, each with the tuning that it starts with.
template <class Change>
void rewrite(Recording& recording, const Change& change) {
    const auto one = [&](Recording& run) {
        KeyValues start;
        auto later = run.tuning.begin();
        for (; later != run.tuning.end() && later->tick == run.first_tick; ++later)
            start[later->key] = later->value;
        change(run, start);
        std::vector<TuningChange> all;
        all.reserve(start.size() + run.tuning.size());
        for (const auto& [key, value] : start) all.push_back({run.first_tick, key, value});
        all.insert(all.end(), later, run.tuning.end());
        run.tuning = std::move(all);
    };
    one(recording);
    if (!recording.stage_view) return;
    Recording view = *recording.stage_view;
    one(view);
    recording.stage_view = std::make_shared<const Recording>(std::move(view));
}

Result<std::string> shorten_attempt(std::string_view file, const KeyValues& defaults) {
    Result<Recording> recording = decode_replay(file);
    if (!recording) return recording.error();
    if (recording->format != attempt_format)
        return Problem{"a link cannot hold a replay from Hangtime 1.0; send a file"};
    rewrite(*recording, [&](Recording& run, KeyValues& start) {
        // Each hash covers all the ticks before it, so the whole ones check every tick.
        run.hash_bytes = 0;
        run.fingerprints.clear();
        for (const auto& [key, value] : defaults) {
            if (const auto own = start.find(key); own != start.end() && own->second == value)
                start.erase(own);
        }
    });
    const Result<std::string> bytes = encode_replay(*recording);
    return bytes ? replay::plain_sections(*bytes) : bytes.error();
}

Result<std::string> restore_attempt(std::string_view file, const KeyValues& defaults) {
    Result<Recording> recording = decode_replay(file);
    if (!recording) return recording.error();
    rewrite(*recording, [&](Recording& /*run*/, KeyValues& start) {
        start.insert(defaults.begin(), defaults.end());
    });
    return encode_replay(*recording);
}

std::string byte_limit() {
    return std::to_string(LinkLimits::max_bytes >> 20) + " MiB, unpacked";
}

std::string attempt_limit() {
    return std::to_string(LinkLimits::max_attempts) + " attempts";
}

Problem send_a_file(const std::string& limit) {
    return {"it is too large for a link, whose limit is " + limit + "; send a file"};
}

Result<> shorten_playtest(PlaytestFile& playtest) {
    if (!playtest.level.files.empty()) {
        const Result<WorldFile> world = load_world(playtest.level, false);
        if (!world) return world.error();
        playtest.level = {.built = world->atlas};
    }
    if (playtest.attempts.size() > LinkLimits::max_attempts) return send_a_file(attempt_limit());
    const KeyValues defaults = default_tuning();
    std::size_t bytes = 0;
    for (PackedAttempt& attempt : playtest.attempts) {
        Result<std::string> sections = shorten_attempt(attempt.replay, defaults);
        if (!sections) return sections.error();
        attempt.replay = std::move(*sections);
        bytes += attempt.replay.size();
        if (bytes > LinkLimits::max_bytes) return send_a_file(byte_limit());
    }
    return {};
}

Result<> restore_attempts(std::vector<PackedAttempt>& attempts) {
    if (attempts.size() > LinkLimits::max_attempts) return too_large(attempt_limit());
    std::size_t bytes = 0;
    for (PackedAttempt& attempt : attempts) {
        attempt.replay = replay::add_header(attempt.replay, attempt_format);
        bytes += replay::unpacked_size(attempt.replay);
        if (bytes > LinkLimits::max_bytes) return too_large(byte_limit());
    }
    const KeyValues defaults = default_tuning();
    for (PackedAttempt& attempt : attempts) {
        Result<std::string> whole = restore_attempt(attempt.replay, defaults);
        if (!whole) return Problem{"the link is refused: " + whole.error().message};
        attempt.replay = std::move(*whole);
    }
    return {};
}

}  // namespace

std::string link_of_sections(std::string_view sections) {
    return to_fragment(replay::pack_section(link_tags[0], sections));
}

}  // namespace link_io

Result<std::string> encode_link(const PlaytestFile& playtest, std::string_view site) {
    using namespace link_io;
    PlaytestFile brief = playtest;
    if (const Result<> shortened = shorten_playtest(brief); !shortened) return shortened.error();
    const Result<std::string> sections = playtest_io::encode_sections(brief, Carrier::link);
    if (!sections) return sections.error();
    if (sections->size() > LinkLimits::max_bytes) return send_a_file(byte_limit());
    const std::string fragment = link_of_sections(*sections);
    if (fragment.size() > LinkLimits::max_characters) {
        return send_a_file(std::to_string(LinkLimits::max_characters) + " characters, not " +
                           std::to_string(fragment.size()));
    }
    if (const Result<PlaytestFile> back = decode_link(fragment); !back) return back.error();
    return std::string{site.substr(0, site.find('#'))} + fragment;
}

Result<PlaytestFile> decode_link(std::string_view text) try {
    using namespace link_io;
    const Result<std::string> bytes = from_fragment(text);
    if (!bytes) return bytes.error();
    const std::string outer = replay::add_header(*bytes, LinkLimits::format, link_container);
    if (replay::unpacked_size(outer) > LinkLimits::max_bytes) return too_large(byte_limit());
    const Result<replay::Sections> held = replay::unpack_sections(outer, link_tags, link_container);
    if (!held) return held.error();
    const std::string inner =
        replay::add_header(held->begin()->second, 1, replay::playtest_container);
    if (replay::unpacked_size(inner) > LinkLimits::max_bytes) return too_large(byte_limit());
    Result<PlaytestFile> playtest = playtest_io::decode(inner, Carrier::link);
    const Result<> restored = playtest ? restore_attempts(playtest->attempts) : playtest.error();
    if (!restored) return restored.error();
    return playtest;
} catch (const std::bad_alloc&) {
    return out_of_memory({});
}

}  // namespace hangtime
