#include "app/saved_progress.hpp"

#include <hangtime/config/file.hpp>
#include <hangtime/io/save_file.hpp>

#include "platform/files.hpp"

namespace demo {

using hangtime::Result;

Result<std::optional<std::string>> SavedProgress::read() const {
    std::error_code ignored;
    if (folder_.empty() || !exists(symlink_status(file(), ignored))) return text_;
    Result<std::string> text = hangtime::read_file(file(), hangtime::max_save_file_bytes);
    if (!text) return text.error();
    return std::optional{std::move(*text)};
}

Result<bool> SavedProgress::load(Game& game) const {
    const auto text = read();
    if (!text) return text.error();
    const std::optional<std::string>& saved = *text;
    if (!saved) return false;
    const Result<> loaded = game.load(*saved);
    if (loaded) return true;
    hangtime::Problem problem = loaded.error();
    problem.file = file().string();
    return problem;
}

Result<> SavedProgress::begin(Game& game, bool new_game) {
    saving_ = true;
    if (!new_game) {
        if (const Result<bool> loaded = load(game); loaded && *loaded) return {};
    }
    return save(game);
}

Result<> SavedProgress::save(const Game& game) {
    if (!saving_) return {};
    const Result<std::string> text = game.save();
    if (!text) return text.error();
    Result<> outcome;
    std::error_code ignored;
    // Another window, or a newer demo, may have written it meanwhile.
    if (const auto found = read(); !found || *found != text_) {
        Game trial{game.animator(), game.place(), game.tuning(), {}, game.rules().tick_rate()};
        if (const Result<bool> readable = load(trial); !readable) {
            outcome = set_aside(file(), readable.error());
            if (exists(symlink_status(file(), ignored))) return outcome;
        }
    }
    text_ = *text;
    if (folder_.empty()) return {};
    create_directories(folder_, ignored);
    const Result<> written = hangtime::write_file(file(), *text);
    return written ? outcome : written;
}

}  // namespace demo
