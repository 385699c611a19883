#include "app/saved_runs.hpp"

#include <optional>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/hash.hpp>
#include <hangtime/config/file.hpp>
#include <hangtime/io/ghost_file.hpp>
#include <hangtime/io/replay_file.hpp>

#include "app/event_log.hpp"
#include "platform/files.hpp"
#include "sim/stock_run.hpp"

namespace demo {

using hangtime::Problem;
using hangtime::Result;

std::string BestRuns::name_of(const UserLevel& level) {
    std::error_code ignored;
    const std::filesystem::path path = weakly_canonical(level.request.path, ignored);
    hangtime::Hasher hasher;
    for (const char letter : path.string() + '\n' + level.name)
        hasher.add(static_cast<unsigned char>(letter));
    return fmt::format("level-{:016x}", hasher.value());
}

Result<> BestRuns::open(std::string name) {
    name_ = std::move(name);
    return load();
}

const hangtime::Ghost* BestRuns::best() const {
    const auto found = bests_.find(name_);
    return found == bests_.end() ? nullptr : &found->second;
}

Result<> BestRuns::offer(const hangtime::Ghost& run) {
    // Another window may have saved a better one meanwhile.
    Result<> loaded = load();
    std::error_code ignored;
    if (!keep_if_faster(run) || folder_.empty() || (!loaded && exists(file(), ignored)))
        return loaded;
    create_directories(folder_, ignored);
    const Result<> saved = save_ghost(file(), run);
    return saved ? loaded : saved;
}

Result<> BestRuns::forget() {
    bests_.erase(name_);
    std::error_code error;
    if (!folder_.empty()) remove(file(), error);
    if (error) return Problem{"cannot remove it: " + error.message(), file().string()};
    return {};
}

Result<> BestRuns::load() {
    std::error_code error;
    if (folder_.empty() || !exists(file(), error)) return {};
    const Result<hangtime::Ghost> ghost = hangtime::load_ghost(file());
    if (ghost) {
        keep_if_faster(*ghost);
        return {};
    }
    return set_aside(file(), ghost.error());
}

bool BestRuns::keep_if_faster(const hangtime::Ghost& run) {
    if (run.empty() || (best() && best()->seconds() <= run.seconds())) return false;
    bests_.insert_or_assign(name_, run);
    return true;
}

Result<std::filesystem::path> RecordingFiles::save_new(const Run& run) const {
    std::error_code ignored;
    return save_numbered(run, std::filesystem::current_path(ignored) / "run");
}

Result<> RecordingFiles::save_earlier(const Run& run) {
    const auto file = save_numbered(run, earlier_stem());
    if (file) return {};
    // Passing through a room that cannot be recorded is reported, but loses nothing.
    lost_a_run_ = lost_a_run_ || run.ok();
    return file.error();
}

Result<> RecordingFiles::save_last(const Run& run) const {
    if (!run) return run.error();
    Result<> saved = save(*run, record_file_);
    if (!saved) static_cast<void>(save_numbered(run, earlier_stem()));
    return saved;
}

Result<> RecordingFiles::save(const hangtime::Recording& run,
                              const std::filesystem::path& file) const {
    const std::optional<hangtime::Recording> stock = as_stock_run(run);
    const Result<std::string> bytes = encode_replay(stock ? *stock : run);
    if (!bytes) return Problem{bytes.error().message, file.string()};
    return outputs_.write(file, hangtime::OutputKind::replay, *bytes);
}

Result<std::filesystem::path> RecordingFiles::save_numbered(
    const Run& run, const std::filesystem::path& stem) const {
    if (!run) return run.error();
    auto file = unused_path(stem, ".replay");
    Result<> saved = save(*run, file);
    // An installed demo may well be started in a folder that the user cannot write in.
    if (!saved && !fallback_folder_.empty()) {
        std::error_code ignored;
        create_directories(fallback_folder_, ignored);
        file = unused_path(fallback_folder_ / stem.filename(), ".replay");
        saved = save(*run, file);
    }
    if (!saved) return saved.error();
    print_message("wrote " + file.string());
    return file;
}

std::filesystem::path RecordingFiles::earlier_stem() const {
    std::filesystem::path stem = hangtime::is_stream(record_file_) ? "run" : record_file_;
    return stem.replace_extension(".attempt");
}

}  // namespace demo
