#include "app/best_runs.hpp"

#include <utility>

#include <fmt/format.h>

#include <hangtime/base/hash.hpp>
#include <hangtime/io/ghost_file.hpp>

#include "platform/folders.hpp"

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

}  // namespace demo
