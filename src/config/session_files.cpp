// The half of TuningSession that meets the disk: loading, merging, saving and recovery.

#include <algorithm>
#include <utility>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/tuning_session.hpp>

#include "config/param_text.hpp"

namespace hangtime {
namespace {

using Path = std::filesystem::path;

struct FileValues {
    ParamValues values;
    Warnings warnings;
};

Result<FileValues> load_over(const ParamTable& table, const ParamValues& defaults,
                             const Path& path) {
    const detail::Trial trial{table, defaults};
    const auto loaded = load_params(table, path);
    if (!loaded) return loaded.error();
    return FileValues{table.values(), *loaded};
}

bool is_present(const Path& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

bool is_pipe_or_device(const Path& path) {
    std::error_code error;
    return std::filesystem::is_other(path, error);
}

Path recovery_path(const Path& original, int number) {
    Path path = original;
    return path.replace_extension(number == 1 ? ".recovered.toml"
                                              : ".recovered-" + std::to_string(number) + ".toml");
}

/// Writes beside the original, or failing that among the temporary files; never over another file.
Result<Path> write_recovered(const Path& original, std::string_view text) {
    std::error_code error;
    Problem problem;
    for (const Path& place :
         {original, std::filesystem::temp_directory_path(error) / original.filename()}) {
        int number = 1;
        while (std::filesystem::exists(
            std::filesystem::symlink_status(recovery_path(place, number), error))) {
            ++number;
        }
        const Result<> written = write_file(recovery_path(place, number), text);
        if (written) return recovery_path(place, number);
        problem = written.error();
    }
    return problem;
}

}  // namespace

Result<Warnings> TuningSession::open(const Path& path, IfMissing missing) {
    FileWatcher watcher{path};  // Made first, so that a change during the load is seen.
    const bool is_new = missing == IfMissing::create_on_save && !is_present(path);
    const auto file = is_new ? FileValues{defaults_, {}} : load_over(table_, defaults_, path);
    if (!file) return refuse(file.error());

    change_to(file->values);
    saved_ = file->values;
    std::fill(pins_.begin(), pins_.end(), std::nullopt);
    versions_ = {Version{saved_, saved_}, Version{}};
    slot_ = Slot::a;
    end_drag();
    path_ = is_pipe_or_device(path) ? Path{} : path;  // A pipe can be neither watched nor saved.
    watcher_ = std::move(watcher);
    const Path recovered = recovery_path(path, 1);
    announce(is_present(recovered)
                 ? "Unsaved edits from an earlier run are in " + recovered.string()
                 : "",
             file->warnings);
    if (is_new) notices_.push_back({.text = path.string() + " is not there yet; Save creates it"});
    return file->warnings;
}

Result<> TuningSession::reload() {
    if (path_.empty()) return refuse({"there is no file to reload"});
    const auto file = load_over(table_, defaults_, path_);
    if (!file) return refuse(file.error());
    announce("Reloaded " + path_.filename().string(), file->warnings);
    merge(file->values);
    return {};
}

void TuningSession::merge(const ParamValues& file_values) {
    const ParamValues mine = table_.values();
    ParamValues merged = mine;
    for (std::size_t i = 0; i < merged.size(); ++i) {
        if (file_values[i] != saved_[i] && !pinned(i)) merged[i] = file_values[i];
    }
    if (!detail::validate_values(table_, merged)) merged = file_values;

    std::string replaced;
    for (std::size_t i = 0; i < merged.size(); ++i) {
        if (mine[i] == saved_[i] || mine[i] == merged[i]) continue;
        const Param& param = table_.params()[i];
        replaced += (replaced.empty() ? "" : ", ") + param.key + " = " + param.format(mine[i]);
    }
    if (!replaced.empty()) {
        notices_.push_back({Notice::Level::warning, "The file replaced your unsaved " + replaced +
                                                        ". Undo brings it back."});
    }
    change_to(merged);
    active().unedited = saved_ = file_values;
}

Result<> TuningSession::save() {
    if (path_.empty()) return refuse({"there is no file to save to"});
    record();
    ParamValues values = without(pins_, table_.values());
    ParamValues shown = table_.values();

    // The file may have changed since the last look. Keys that were not edited here follow it.
    if (const auto file = load_over(table_, defaults_, path_)) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i] != saved_[i]) continue;
            values[i] = file->values[i];
            if (!pinned(i)) shown[i] = values[i];
        }
    }
    if (const Result<> valid = detail::validate_values(table_, shown); !valid) {
        return refuse(valid.error());
    }
    if (!detail::validate_values(table_, values)) values = shown;  // The edits rest on a pin.
    {
        const detail::Trial trial{table_, values};
        Result<> written = save_params(table_, path_, defaults_);
        if (!written) {
            Problem problem = written.error();
            problem.message += " (nothing was saved)";
            return refuse(problem);
        }
    }
    if (watcher_) watcher_->mark_seen();
    change_to(shown);
    active().unedited = saved_ = values;

    announce("Saved " + path_.filename().string());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!pinned(i)) pins_[i].reset();
        if (shown[i] == values[i]) continue;
        notices_.push_back(
            {Notice::Level::info, table_.params()[i].key + " is pinned, and was left out"});
    }
    return {};
}

Result<std::vector<Path>> TuningSession::write_recovery() {
    std::vector<ParamValues> at_risk;
    if (unsaved()) at_risk.push_back(table_.values());
    if (other_slot_unsaved()) at_risk.push_back(other().values);
    std::vector<Path> paths;
    for (const ParamValues& values : at_risk) {
        const detail::Trial trial{table_, values};
        const auto path = write_recovered(path_.empty() ? "tuning" : path_, format_params(table_));
        if (!path) return refuse(path.error());
        paths.push_back(*path);
    }
    return paths;
}

}  // namespace hangtime
