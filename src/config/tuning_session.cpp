#include <algorithm>
#include <utility>

#include <hangtime/config/file.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/config/requirement_file.hpp>
#include <hangtime/config/tuning_session.hpp>

#include "config/detail.hpp"

namespace hangtime {
namespace {

using Path = std::filesystem::path;

struct FileValues {
    ParamValues values;
    Warnings warnings;
    Requirements requirements{};
};

Result<FileValues> load_over(const ParamTable& table, const ParamValues& defaults,
                             const Path& path) {
    const detail::ScopedValues scoped{table, defaults};
    const auto bytes = read_file(path, detail::max_toml_bytes);
    if (!bytes) return bytes.error();
    const auto loaded = parse_params(table, *bytes, to_utf8(path));
    if (!loaded) return loaded.error();
    return FileValues{table.values(), *loaded, parse_requirements(*bytes, path).value()};
}

/// As `save_params`, with the requirements in the same write.
Result<> save_all(const ParamTable& table, const ParamValues& defaults,
                  const Requirements& requirements, const Path& path) {
    if (Result<> valid = table.validate(); !valid) return valid;
    std::error_code error;
    const bool is_new = !std::filesystem::is_regular_file(path, error);
    const auto old = is_new ? std::string{} : read_file(path, detail::max_toml_bytes);
    if (!old) return old.error();
    auto text = is_new ? format_params(table) : patch_params(table, *old, defaults, to_utf8(path));
    if (text) text = patch_requirements(requirements, *text, path);
    if (!text) return text.error();
    return *text == *old ? Result<>{} : write_file(path, *text);
}

/// `target`, with what was added, changed and removed between `before` and `after`, by name.
Requirements with_edits(Requirements target, const Requirements& before,
                        const Requirements& after) {
    std::erase_if(target, [&](const Requirement& each) {
        return std::ranges::count(before, each.name, &Requirement::name) >
               std::ranges::count(after, each.name, &Requirement::name);
    });
    for (const Requirement& edited : after) {
        if (std::ranges::count(before, edited) > 0) continue;
        const auto old = std::ranges::find(target, edited.name, &Requirement::name);
        if (old != target.end())
            *old = edited;
        else
            target.push_back(edited);
    }
    return target;
}

bool is_present(const Path& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

bool is_pipe_or_device(const Path& path) {
    std::error_code error;
    return std::filesystem::is_other(path, error);
}

/// A rule names a key of its own choosing. If the edit was of another, the message starts with
/// that.
Problem blame_edit(Problem broken, const ParamTable& table, const ParamValues& tried) {
    const Param* edited = nullptr;
    for (const Param& param : table.params()) {
        if (param.get() == tried[detail::index_of(table, param)]) continue;
        if (param.key == broken.key) return broken;
        if (edited == nullptr) edited = &param;
    }
    if (edited == nullptr) return broken;
    const std::string value = edited->format(tried[detail::index_of(table, *edited)]);
    return {.message = value + " does not go with " +
                       (broken.key.empty() ? "the other values: " : "") + to_string(broken),
            .key = edited->key};
}

Path recovery_path(const Path& original, int number) {
    Path path = original;
    return path.replace_extension(to_path(
        number == 1 ? ".recovered.toml" : ".recovered-" + std::to_string(number) + ".toml"));
}

/// Writes beside the original, or failing that among the temporary files; never over another file.
Result<Path> write_recovered(const Path& original, std::string_view values,
                             const Requirements& requirements) {
    std::error_code error;
    Problem problem;
    for (const Path& place :
         {original, std::filesystem::temp_directory_path(error) / original.filename()}) {
        int number = 1;
        while (std::filesystem::exists(
            std::filesystem::symlink_status(recovery_path(place, number), error))) {
            ++number;
        }
        const auto text = patch_requirements(requirements, values, recovery_path(place, number));
        if (!text) return text.error();
        const Result<> written = write_file(recovery_path(place, number), *text);
        if (written) return recovery_path(place, number);
        problem = written.error();
    }
    return problem;
}

}  // namespace

TuningSession::TuningSession(ParamTable table)
    : table_{std::move(table)},
      defaults_{table_.values()},
      saved_{defaults_},
      pins_(defaults_.size()),
      histories_{History{defaults_, defaults_}, History{}} {}

Result<> TuningSession::pin(std::span<const std::string> assignments) {
    record_step();
    if (const Result<> set = assign_params(table_, assignments); !set)
        return report_error(set.error());
    for (const std::string_view assignment : assignments) {
        const Param& param = *table_.find(trimmed(assignment.substr(0, assignment.find('='))));
        pins_[detail::index_of(table_, param)] = param.get();
    }
    record_step();
    return {};
}

Result<> TuningSession::unpin(std::span<const std::string> keys) {
    record_step();
    Pins kept = pins_;
    Pins ended(pins_.size());
    for (const std::string& key : keys) {
        const Param* param = table_.find(key);
        if (param == nullptr) return set(key, 0);  // Refused, with the nearest key.
        const std::size_t index = detail::index_of(table_, *param);
        ended[index] = pins_[index];
        kept[index].reset();
    }
    for (const History& history : histories_) {
        if (history.values.empty()) continue;
        const Result<> valid = detail::validate_values(table_, without(ended, history.values));
        if (!valid) return report_error(valid.error());
    }
    change_to(without(ended, active().values));
    for (History& history : histories_) {
        history.values = without(ended, history.values);
        history.unedited = without(ended, history.unedited);
    }
    pins_ = std::move(kept);
    return {};
}

bool TuningSession::update(double elapsed_seconds) {
    record_step();
    if (watcher_ && watcher_->poll(elapsed_seconds)) (void)reload();  // It leaves a notice.
    return std::exchange(reported_, revision_) != revision_;
}

Result<> TuningSession::set(std::string_view key, double value, Edit edit) {
    record_step();
    if (const Result<> legal = table_.set(key, value); !legal) return refuse(legal.error());
    const std::size_t index = detail::index_of(table_, *table_.find(key));
    return commit(table_.values(), edit == Edit::drag ? std::optional{index} : std::nullopt);
}

Result<> TuningSession::set_all(const std::vector<Setting>& settings, Edit edit) {
    ParamValues values = table_.values();
    for (const auto& [key, value] : settings) {
        const Param* param = table_.find(key);
        if (param == nullptr) return set(key, 0);  // Refused, with the nearest key.
        values[detail::index_of(table_, *param)] = value;
    }
    return set_all(values, edit);
}

Result<> TuningSession::set_all(const ParamValues& values, Edit edit) {
    record_step();
    if (values.size() != defaults_.size()) {
        return refuse({"there are " + std::to_string(values.size()) + " values for " +
                       std::to_string(defaults_.size()) + " keys"});
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Result<> legal = table_.params()[i].check(values[i]);
        if (!legal) return refuse(legal.error());
    }
    return commit(values, edit == Edit::drag ? std::optional{values.size()} : std::nullopt);
}

/// Each of `values` is legal alone, and the history holds those from before the edit.
Result<> TuningSession::commit(const ParamValues& values, std::optional<std::size_t> drag) {
    table_.restore(values);
    if (const Result<> valid = table_.validate(); !valid) {
        table_.restore(active().values);
        return refuse(blame_edit(valid.error(), table_, values));
    }
    forget_refusal();

    ParamValues stored = table_.values();
    if (stored == active().values) return {};
    if (drag && drag == dragged_) {
        HANGTIME_ASSERT(!active().undo.empty());
        active().values = std::move(stored);
        ++revision_;
        if (active().values == active().undo.back().values) {  // Back where the drag began.
            active().undo.pop_back();
            drag.reset();
        }
    } else {
        record_step();
    }
    dragged_ = drag;
    return {};
}

Problem TuningSession::refuse(Problem problem) {
    Problem reported = report_error(std::move(problem));
    edit_refused_ = true;
    return reported;
}

/// A refusal is about the values of its moment.
void TuningSession::forget_refusal() {
    if (std::exchange(edit_refused_, false)) notices_.clear();
}

Result<> TuningSession::set_text(std::string_view key, std::string_view text) {
    const Param* param = table_.find(key);
    if (param == nullptr) return set(key, 0);  // Refused, with the nearest key.
    const auto value = parse_value(*param, text);
    if (value) return set(key, *value);
    record_step();
    return refuse(value.error());
}

ParamValues TuningSession::with_pins(const ParamValues& values) const {
    ParamValues kept = values;
    for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = pins_[i].value_or(kept[i]);
    return detail::validate_values(table_, kept) ? kept : values;
}

void TuningSession::reset() {
    change_to(with_pins(defaults_));
}

void TuningSession::revert() {
    change_to(with_pins(saved_), saved_requirements_);
}

Result<> TuningSession::set_requirements(const Requirements& requirements) {
    record_step();
    if (requirements.size() > max_requirements)
        return refuse({"the limit is " + std::to_string(max_requirements) + " requirements"});
    Requirements named = requirements;
    for (Requirement& each : named) {
        each.name = each.name.empty() ? unique_name(each, named) : lower_case(each.name);
        const Result<Requirement> read = parse_requirement(to_string(each));
        if (!read) return refuse(read.error());
        each.what = read->what;
        auto* jump = std::get_if<JumpRequirement>(&each.what);
        if (jump != nullptr && !jump->level.empty())
            jump->level = to_generic_utf8(resolved_path(to_path(jump->level)));
    }
    for (const Requirement& each : named) {
        if (std::ranges::count(named, each.name, &Requirement::name) > 1)
            return refuse({"two requirements are named " + detail::in_quotes(each.name)});
    }
    change_to(active().values, std::move(named));
    return {};
}

void TuningSession::undo() {
    step_history(active().undo, active().redo);
}

void TuningSession::redo() {
    step_history(active().redo, active().undo);
}

void TuningSession::switch_to(Slot slot) {
    record_step();
    if (slot == slot_) return;
    forget_refusal();
    end_drag();
    slot_ = slot;
    if (active().values.empty()) active() = {other().values, other().values};
    table_.restore(active().values);
    if (active().values != other().values) ++revision_;
}

ParamValues TuningSession::values_in(Slot slot) const {
    return slot == slot_ || other().values.empty() ? table_.values() : other().values;
}

bool TuningSession::unsaved() const {
    return without(pins_, table_.values()) != saved_ ||
           !std::ranges::is_permutation(requirements_, saved_requirements_);
}

bool TuningSession::other_slot_unsaved() const {
    if (other().values.empty()) return false;
    const ParamValues values = without(pins_, other().values);
    return values != without(pins_, other().unedited) && values != saved_ &&
           other().values != table_.values();
}

/// Makes an undo step of whatever has been written to the table since the last one, and of
/// any new requirements.
void TuningSession::record_step(std::optional<Requirements> requirements) {
    if (requirements == requirements_) requirements.reset();
    ParamValues values = table_.values();
    History& history = active();
    if (values == history.values && !requirements) return;
    if (requirements) requirements->swap(requirements_);
    if (history.undo.size() == max_undo_steps) history.undo.erase(history.undo.begin());
    history.undo.push_back(
        {std::exchange(history.values, std::move(values)), std::move(requirements)});
    history.redo.clear();
    forget_refusal();
    end_drag();
    ++revision_;
}

void TuningSession::change_to(const ParamValues& values, std::optional<Requirements> requirements) {
    record_step();
    forget_refusal();
    table_.restore(values);
    record_step(std::move(requirements));
}

void TuningSession::step_history(std::vector<Step>& from, std::vector<Step>& to) {
    record_step();
    forget_refusal();
    if (from.empty()) return;
    Step& step = to.emplace_back(std::move(from.back()));
    step.values.swap(active().values);
    if (step.requirements) step.requirements->swap(requirements_);
    from.pop_back();
    table_.restore(active().values);
    end_drag();
    ++revision_;
}

ParamValues TuningSession::without(const Pins& pins, ParamValues values) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (pins[i] == values[i]) values[i] = saved_[i];
    }
    return values;
}

void TuningSession::set_notices(std::string text, const Warnings& warnings) {
    edit_refused_ = false;
    notices_.clear();
    if (!text.empty()) notices_.push_back({Notice::Level::info, std::move(text)});
    for (const Problem& warning : warnings) {
        notices_.push_back({Notice::Level::warning, to_string(warning)});
    }
}

Problem TuningSession::report_error(Problem problem) {
    set_notices("");
    notices_.push_back({Notice::Level::error, to_string(problem)});
    return problem;
}

Result<Warnings> TuningSession::open(const Path& path, IfMissing missing) {
    FileWatcher watcher{path};  // Made first, so that a change during the load is seen.
    const bool is_new = missing == IfMissing::create_on_save && !is_present(path);
    const auto file = is_new ? FileValues{defaults_, {}} : load_over(table_, defaults_, path);
    if (!file) return report_error(file.error());

    change_to(file->values, file->requirements);
    saved_ = file->values;
    saved_requirements_ = file->requirements;
    std::fill(pins_.begin(), pins_.end(), std::nullopt);
    histories_ = {History{saved_, saved_}, History{}};
    slot_ = Slot::a;
    end_drag();
    path_ = is_pipe_or_device(path) ? Path{} : path;  // A pipe can be neither watched nor saved.
    watcher_ = std::move(watcher);
    const Path recovered = recovery_path(path, 1);
    set_notices(is_present(recovered)
                    ? "Unsaved edits from an earlier run are in " + to_utf8(recovered)
                    : "",
                file->warnings);
    if (is_new) notices_.push_back({.text = to_utf8(path) + " is not there yet; Save creates it"});
    return file->warnings;
}

Result<> TuningSession::reload() {
    if (path_.empty()) return report_error({"there is no file to reload"});
    const auto file = load_over(table_, defaults_, path_);
    if (!file) return report_error(file.error());
    set_notices("Reloaded " + to_utf8(path_.filename()), file->warnings);
    merge(file->values, file->requirements);
    return {};
}

void TuningSession::merge(const ParamValues& file_values, const Requirements& file_requirements) {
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
    const Requirements required = with_edits(requirements_, saved_requirements_, file_requirements);
    for (const Requirement& each : requirements_) {
        if (std::ranges::count(saved_requirements_, each) + std::ranges::count(required, each) == 0)
            replaced += (replaced.empty() ? "" : ", ") + printable(to_string(each));
    }
    if (!replaced.empty()) {
        notices_.push_back({Notice::Level::warning, "The file replaced your unsaved " + replaced +
                                                        ". Undo brings it back."});
    }
    change_to(merged, required);
    saved_requirements_ = file_requirements;
    active().unedited = saved_ = file_values;
}

Result<> TuningSession::save() {
    if (path_.empty()) return report_error({"there is no file to save to"});
    record_step();
    ParamValues values = without(pins_, table_.values());
    ParamValues shown = table_.values();
    Requirements required = requirements_;

    // The file may have changed since the last check. Keys that were not edited here follow it.
    if (const auto file = load_over(table_, defaults_, path_)) {
        if (file->requirements != saved_requirements_)
            required = with_edits(file->requirements, saved_requirements_, requirements_);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i] != saved_[i]) continue;
            values[i] = file->values[i];
            if (!pinned(i)) shown[i] = values[i];
        }
    }
    if (const Result<> valid = detail::validate_values(table_, shown); !valid) {
        return report_error(valid.error());
    }
    if (!detail::validate_values(table_, values)) values = shown;  // The edits need a pinned value.
    {
        const detail::ScopedValues scoped{table_, values};
        Result<> written = save_all(table_, defaults_, required, path_);
        if (!written) {
            Problem problem = written.error();
            problem.message += " (nothing was saved)";
            return report_error(problem);
        }
    }
    if (watcher_) watcher_->mark_seen();
    finish_save(values, shown, required);
    return {};
}

Result<> TuningSession::save_as(const Path& path) {
    if (path.empty()) return report_error({"the file has no name"});
    std::error_code ignored;
    if (std::filesystem::equivalent(path, path_, ignored)) return save();
    record_step();
    const ParamValues shown = table_.values();
    ParamValues values = without(pins_, shown);
    if (!detail::validate_values(table_, values)) values = shown;  // The edits need a pinned value.
    {
        const detail::ScopedValues scoped{table_, values};
        Result<> written = table_.validate();
        if (written) {
            Result<std::string> text = read_file(path_, detail::max_toml_bytes);
            if (text) text = patch_params(table_, *text);
            text = patch_requirements(requirements_, text ? *text : format_params(table_), path);
            written = text ? write_file(path, *text) : text.error();
        }
        if (!written) {
            Problem problem = written.error();
            problem.message += " (nothing was saved)";
            return report_error(problem);
        }
    }
    path_ = path;
    watcher_.emplace(path);
    finish_save(values, shown, requirements_);
    return {};
}

void TuningSession::finish_save(const ParamValues& written, const ParamValues& shown,
                                const Requirements& requirements) {
    change_to(shown, requirements);
    saved_requirements_ = requirements_;
    active().unedited = saved_ = written;

    set_notices("Saved " + to_utf8(path_.filename()));
    for (std::size_t i = 0; i < written.size(); ++i) {
        if (!pinned(i)) pins_[i].reset();
        if (shown[i] == written[i]) continue;
        notices_.push_back(
            {Notice::Level::info,
             table_.params()[i].key + " is set for this run only, and was left out"});
    }
}

Result<std::vector<Path>> TuningSession::write_recovery() {
    std::vector<ParamValues> unsaved_slots;
    if (unsaved()) unsaved_slots.push_back(table_.values());
    if (other_slot_unsaved()) unsaved_slots.push_back(other().values);
    std::vector<Path> paths;
    for (const ParamValues& values : unsaved_slots) {
        const detail::ScopedValues scoped{table_, values};
        const auto path =
            write_recovered(path_.empty() ? "tuning" : path_, format_params(table_), requirements_);
        if (!path) return report_error(path.error());
        paths.push_back(*path);
    }
    return paths;
}

}  // namespace hangtime
