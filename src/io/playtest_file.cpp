// The sections of a playtest file, its limits, and reading the runs in many files.
#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/replay_file.hpp>

#include "io/playtest_sections.hpp"
#include "io/reading.hpp"
#include "io/replay_container.hpp"
#include "io/replay_level.hpp"

namespace hangtime {
namespace playtest_io {
namespace {

namespace fs = std::filesystem;

static_assert(PlaytestFile::max_bytes == replay::max_replay_file_bytes);
constexpr std::array<std::string_view, 6> section_tags{"HEAD", "FILE", "RUNS",
                                                       "levl", "more", "room"};
constexpr std::size_t max_name_bytes = 1024;
constexpr std::size_t max_tuning_bytes = 1 << 20;
constexpr std::size_t max_loaded_bytes = std::size_t{1} << 30;

/// Whether it stays inside any folder that it is joined to, on any system.
bool is_plain_path(std::string_view path) {
    if (path.size() > max_name_bytes || path.ends_with('/') || printable(path) != path ||
        path.find_first_of("\\:") != std::string_view::npos)
        return false;
    do {
        const std::string_view part = take_until(path, "/");
        if (part.find_first_not_of(". ") == std::string_view::npos) return false;
    } while (!path.empty());
    return true;
}

Problem past_limit(const std::string& what, std::size_t limit, const char* unit = "") {
    return {"it has " + what + " than the limit of " + std::to_string(limit) + unit};
}

Result<> check_packed_level(const PackedLevel& level, Carrier carrier) {
    if (level.files.size() > PlaytestFile::max_files)
        return past_limit("more files", PlaytestFile::max_files);
    for (const auto& [name, bytes] : level.files) {
        if (!is_plain_path(name))
            return Problem{"the path " + quote(name) + " is not a plain one within the playtest"};
    }
    if (carrier == Carrier::link) {
        if (!level.files.empty() || (!level.built && level.name.empty()))
            return Problem{"a link holds no files, and one level, either as built or by name"};
    } else if (level.built ? !level.files.empty() : !level.files.contains(level.path)) {
        return Problem{"it must hold one level, either as files or as built"};
    }
    if (level.name.size() > max_name_bytes ||
        (!level.mapping.empty() && !level.files.contains(level.mapping)))
        return Problem{"its level's name is too long, or its mapping is missing"};
    return {};
}

Result<> check_playtest(const PlaytestFile& playtest, Carrier carrier) {
    if (Result<> level = check_packed_level(playtest.level, carrier); !level) return level;
    const auto too_long = [](const std::string& text) { return text.size() > max_tuning_bytes; };
    if (playtest.tunings.empty() || playtest.tunings.size() > 2 ||
        std::any_of(playtest.tunings.begin(), playtest.tunings.end(), too_long))
        return Problem{"it must have one tuning or two, of up to 1 MiB"};
    if (playtest.tick_rate < min_tick_rate || playtest.tick_rate > max_tick_rate)
        return Problem{"its tick rate is out of range"};
    if (std::max(playtest.note.size(), playtest.comment.size()) > PlaytestFile::max_note_bytes)
        return past_limit("a longer note", PlaytestFile::max_note_bytes, " bytes");
    if (playtest.preference > Preference::neither ||
        (playtest.tunings.size() == 1 && playtest.preference != Preference::unanswered))
        return Problem{"its preference names no tuning"};
    if (playtest.attempts.size() > PlaytestFile::max_attempts)
        return past_limit("more attempts", PlaytestFile::max_attempts);
    std::size_t bytes = 0;
    for (const PackedAttempt& attempt : playtest.attempts) {
        if (attempt.tuning >= playtest.tunings.size()) return Problem{"an attempt names no tuning"};
        if (carrier == Carrier::link) continue;  // it has lower limits of its own
        bytes += replay::unpacked_size(attempt.replay);
        if (bytes > PlaytestFile::max_bytes)
            return past_limit("larger attempts", PlaytestFile::max_bytes >> 20, " MiB, unpacked");
    }
    return {};
}

std::string write_playtest(const PlaytestFile& playtest, replay::Effort effort) {
    const PackedLevel& level = playtest.level;
    replay::Writer head;
    for (const std::string* text :
         {&level.path, &level.name, &level.mapping, &playtest.note, &playtest.comment})
        head.text(*text);
    head.varint(playtest.tick_rate);
    head.varint(playtest.preference);
    head.varint(playtest.tunings.size());
    for (const std::string& tuning : playtest.tunings) head.text(tuning);
    replay::Writer files;
    files.varint(level.files.size());
    for (const auto& [name, bytes] : level.files) {
        files.text(name);
        files.text(bytes);
    }
    replay::Writer runs;
    runs.varint(playtest.attempts.size());
    for (const PackedAttempt& attempt : playtest.attempts) {
        runs.varint(attempt.tuning);
        runs.text(attempt.replay);
    }
    const auto section = [&](std::string_view tag, std::string_view bytes) {
        return replay::pack_section(tag, bytes, effort);
    };
    std::string body =
        section("HEAD", head.bytes) + section("FILE", files.bytes) + section("RUNS", runs.bytes);
    if (!level.built) return body;
    const Level& start = *level.built->level(level.built->start()).value();
    body += section("levl", replay::write_level(start));
    body += section("more", replay::write_details(start, true));
    if (level.built->rooms().size() > 1) body += section("room", replay::write_rooms(*level.built));
    return body;
}

/// Reads the length of a list, which must not pass `most`, and then each item.
template <class Each>
bool read_items(replay::Reader& in, std::size_t most, const Each& each) {
    std::size_t count = 0;
    in.varint(count);
    in.require(count <= most);
    for (std::size_t index = 0; index < count && in.ok(); ++index) each();
    return in.ok();
}

Result<Atlas> read_built(const replay::Sections& sections) {
    Result<Level> level = replay::read_level(sections.at("levl"));
    if (!level) return level.error();
    Recording holder{.level = std::make_shared<const Level>(std::move(*level))};
    const auto details = sections.find("more");
    const auto rooms = sections.find("room");
    if (details == sections.end() || !read_details(replay::Reader{details->second}, holder) ||
        (rooms != sections.end() && !read_rooms(replay::Reader{rooms->second}, holder)))
        return Problem{"its level is incomplete"};
    return atlas_of(holder);
}

Result<PlaytestFile> read_playtest(const replay::Sections& sections) {
    PlaytestFile playtest;
    PackedLevel& level = playtest.level;
    replay::Reader head{sections.at("HEAD")};
    for (std::string* text :
         {&level.path, &level.name, &level.mapping, &playtest.note, &playtest.comment})
        head.text(*text);
    head.varint(playtest.tick_rate);
    head.varint(playtest.preference);
    if (!read_items(head, 2, [&] { head.text(playtest.tunings.emplace_back()); }))
        return Problem{"its HEAD section is incomplete, or has more than two tunings"};
    replay::Reader files{sections.at("FILE")};
    const auto read_one_file = [&] {
        std::string name;
        files.text(name);
        files.require(!level.files.contains(name));
        files.text(level.files[name]);
    };
    if (!read_items(files, PlaytestFile::max_files, read_one_file))
        return Problem{"its files are incomplete, repeated, or more than the limit of 4096"};
    replay::Reader runs{sections.at("RUNS")};
    const auto read_attempt = [&] {
        PackedAttempt& attempt = playtest.attempts.emplace_back();
        runs.varint(attempt.tuning);
        runs.text(attempt.replay);
    };
    if (!read_items(runs, PlaytestFile::max_attempts, read_attempt))
        return Problem{"its attempts are incomplete, or more than the limit of 4096"};
    if (sections.contains("levl")) {
        Result<Atlas> built = read_built(sections);
        if (!built) return built.error();
        level.built = std::move(*built);
    }
    return playtest;
}

/// So that "run-10" follows "run-9".
std::string sort_key(const fs::path& file) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t width = 12;
    std::string name = lower_case(to_utf8(file.filename()));
    for (std::size_t at = name.find_first_of(digits); at != std::string::npos;) {
        const std::size_t end = std::min(name.find_first_not_of(digits, at), name.size());
        const std::size_t zeros = width - std::min(end - at, width);
        name.insert(at, zeros, '0');
        at = name.find_first_of(digits, end + zeros);
    }
    return name + '/' + to_utf8(file.filename());
}

std::vector<fs::path> run_files_in(const fs::path& folder) {
    std::map<std::string, fs::path> sorted;
    for (const fs::path& name : list_folder(folder)) {
        const std::string extension = lower_case(to_utf8(name.extension()));
        std::error_code ignored;
        // macOS leaves a "._" file beside each file that it copies.
        if ((extension == ".replay" || extension == ".playtest") &&
            !to_utf8(name).starts_with("._") && fs::is_regular_file(folder / name, ignored))
            sorted.emplace(sort_key(name), folder / name);
    }
    std::vector<fs::path> files;
    files.reserve(sorted.size());
    for (auto& [key, file] : sorted) files.push_back(std::move(file));
    return files;
}

/// The text of a file in which somebody saved a link.
std::optional<std::string> link_in(std::string_view bytes) {
    if (bytes.size() > LinkLimits::max_text_bytes ||
        bytes.starts_with(replay::replay_container.magic))
        return std::nullopt;
    Result<std::string> text = decode_text(bytes);
    return text && is_link(*text) ? std::optional{std::move(*text)} : std::nullopt;
}

class RunLoader {
public:
    void add_file(const fs::path& path) {
        const std::string name = to_utf8(path);
        loaded.sources.push_back(path);
        const Result<std::string> bytes = read_file(path, PlaytestFile::max_bytes);
        if (!bytes)
            loaded.left_out.push_back(bytes.error());
        else if (bytes->starts_with(replay::playtest_container.magic) ||
                 lower_case(to_utf8(path.extension())) == ".playtest")
            add_playtest(name, *bytes);
        else if (const auto text = link_in(*bytes))
            add_link(name, *text);
        else
            add_run(name, *bytes, std::nullopt);
    }

    void add_link(const std::string& name, std::string_view text) {
        Result<PlaytestFile> playtest = decode_link(text);
        if (!playtest) return loaded.left_out.push_back(in_file(playtest.error(), name));
        add_attempts(name, std::move(*playtest));
    }

    void add_attempts(const std::string& name, PlaytestFile playtest) {
        if (playtest.attempts.empty())
            return loaded.left_out.push_back({"nobody has played it yet", name});
        const bool blind = playtest.tunings.size() == 2;
        if (blind && compared_.empty()) compared_ = playtest.tunings;
        if (blind && compared_ != playtest.tunings)
            return loaded.left_out.push_back(
                {"its A and B are other tunings than the rest's", name});
        for (std::size_t number = 0; const PackedAttempt& attempt : playtest.attempts) {
            add_run(name + " #" + std::to_string(++number), attempt.replay,
                    blind ? std::optional{attempt.tuning} : std::nullopt);
        }
        if (playtest.preference != Preference::unanswered || !playtest.comment.empty())
            loaded.answers.push_back({name, playtest.preference, playtest.comment});
        if (!loaded.level) loaded.level = std::move(playtest.level);
    }

    Result<LoadedRuns> finish() {
        if (!loaded.runs.empty()) return std::move(loaded);
        return loaded.left_out.empty() ? Problem{"no file was named"} : loaded.left_out.front();
    }

    LoadedRuns loaded;

private:
    bool has_room(const std::string& name, std::string_view bytes) {
        const std::size_t size = replay::unpacked_size(bytes);
        if (loaded.runs.size() < Playtest::max_runs && size <= bytes_left_) {
            bytes_left_ -= size;
            return true;
        }
        loaded.left_out.push_back({"it is past the limit of 4096 runs and 1 GiB, unpacked", name});
        return false;
    }

    void add_run(const std::string& name, std::string_view bytes,
                 std::optional<std::size_t> variant) {
        if (!has_room(name, bytes)) return;
        if (Result<Recording> recording = decode_replay(bytes, name))
            loaded.runs.push_back({name, std::move(*recording), variant});
        else
            loaded.left_out.push_back(recording.error());
    }

    void add_playtest(const std::string& name, std::string_view bytes) {
        if (!has_room(name, bytes)) return;
        Result<PlaytestFile> playtest = decode_playtest(bytes, name);
        if (!playtest) return loaded.left_out.push_back(playtest.error());
        add_attempts(name, std::move(*playtest));
    }

    std::size_t bytes_left_ = max_loaded_bytes;
    std::vector<std::string> compared_;
};

}  // namespace

Result<std::string> encode_sections(const PlaytestFile& playtest, Carrier carrier) {
    Result<> fit = check_playtest(playtest, carrier);
    if (fit && playtest.level.built) fit = playtest.level.built->load_all();
    if (!fit) return fit.error();
    // A file is written again after each attempt.
    return write_playtest(playtest,
                          carrier == Carrier::file ? replay::Effort::quick : replay::Effort::none);
}

Result<PlaytestFile> decode(std::string_view bytes, Carrier carrier) {
    replay::Container kind = replay::playtest_container;
    if (carrier == Carrier::link) kind.noun = "link";
    const Result<replay::Sections> sections = replay::unpack_sections(bytes, section_tags, kind);
    if (!sections) return sections.error();
    Result<PlaytestFile> playtest = read_playtest(*sections);
    const Result<> fit = playtest ? check_playtest(*playtest, carrier) : playtest.error();
    if (!fit)
        return Problem{std::string{"the "} + kind.noun + " is refused: " + fit.error().message};
    return playtest;
}

}  // namespace playtest_io

Result<std::string> encode_playtest(const PlaytestFile& playtest) {
    const Result<std::string> sections = encode_sections(playtest, playtest_io::Carrier::file);
    if (!sections) return sections.error();
    std::string bytes =
        replay::add_header(*sections, PlaytestFile::format, replay::playtest_container);
    // The reader enforces the limits, so reading it back finds a problem before the file is saved.
    if (const Result<PlaytestFile> back = decode_playtest(bytes); !back) return back.error();
    return bytes;
}

Result<PlaytestFile> decode_playtest(std::string_view bytes, std::string_view file) try {
    if (bytes.size() > PlaytestFile::max_bytes)
        return Problem{"the playtest holds more than the limit of 128 MiB", std::string{file}};
    Result<PlaytestFile> playtest = decode(bytes, playtest_io::Carrier::file);
    if (!playtest) return in_file(playtest.error(), file);
    return playtest;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

Result<> save_playtest(const std::filesystem::path& path, const PlaytestFile& playtest) {
    const Result<std::string> bytes = encode_playtest(playtest);
    if (!bytes) return in_file(bytes.error(), to_utf8(path));
    std::error_code ignored;
    if (!is_stream(path) && exists(path, ignored) && !is_empty(path, ignored)) {
        const Result<PlaytestFile> old = load_playtest(path);
        const auto same = [](const PackedAttempt& a, const PackedAttempt& b) {
            return a.replay == b.replay;
        };
        if (!old || old->attempts.size() > playtest.attempts.size() ||
            !std::equal(old->attempts.begin(), old->attempts.end(), playtest.attempts.begin(),
                        same)) {
            return Problem{std::string{"will not overwrite it: "} +
                               (old ? "it holds a tester's attempts" : "it is not a playtest") +
                               "; name another file",
                           to_utf8(path)};
        }
    }
    return write_file(path, *bytes);
}

Result<PlaytestFile> load_playtest(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path, PlaytestFile::max_bytes);
    return bytes ? decode_playtest(*bytes, to_utf8(path)) : bytes.error();
}

Result<LoadedRuns> load_runs(std::span<const std::filesystem::path> paths) try {
    playtest_io::RunLoader loader;
    for (std::size_t links = 0; const std::filesystem::path& path : paths) {
        std::error_code ignored;
        if (!exists(path, ignored)) {
            const std::string name = to_utf8(path);
            if (!is_link(name)) return Problem{"there is no such file or folder", name};
            loader.add_link("link " + std::to_string(++links), name);
            continue;
        }
        if (!is_directory(path, ignored)) {
            loader.add_file(path);
            continue;
        }
        const std::vector<std::filesystem::path> files = playtest_io::run_files_in(path);
        if (files.empty())
            loader.loaded.left_out.push_back(
                {"it has no .replay or .playtest file", to_utf8(path)});
        for (const std::filesystem::path& file : files) loader.add_file(file);
    }
    return loader.finish();
} catch (const std::bad_alloc&) {
    return out_of_memory({});
}

Result<LoadedRuns> runs_of(PlaytestFile playtest, const std::string& name) {
    playtest_io::RunLoader loader;
    loader.add_attempts(name, std::move(playtest));
    return loader.finish();
}

}  // namespace hangtime
