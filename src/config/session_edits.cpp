// The half of TuningSession that lives in memory: edits, history and slots.

#include <utility>

#include <hangtime/config/param_file.hpp>
#include <hangtime/config/tuning_session.hpp>

#include "config/param_text.hpp"
#include "config/strings.hpp"

namespace hangtime {

TuningSession::TuningSession(ParamTable table)
    : table_{std::move(table)},
      defaults_{table_.values()},
      saved_{defaults_},
      pins_(defaults_.size()),
      versions_{Version{defaults_, defaults_}, Version{}} {}

Result<> TuningSession::pin(std::span<const std::string> assignments) {
    record();
    if (const Result<> set = assign_params(table_, assignments); !set) return refuse(set.error());
    for (const std::string_view assignment : assignments) {
        const Param& param =
            *table_.find(detail::trimmed(assignment.substr(0, assignment.find('='))));
        pins_[detail::index_of(table_, param)] = param.get();
    }
    record();
    return {};
}

Result<> TuningSession::unpin(std::span<const std::string> keys) {
    record();
    Pins kept = pins_;
    Pins ended(pins_.size());
    for (const std::string& key : keys) {
        const Param* param = table_.find(key);
        if (param == nullptr) return set(key, 0);  // Refused, with the nearest key.
        const std::size_t index = detail::index_of(table_, *param);
        ended[index] = pins_[index];
        kept[index].reset();
    }
    for (const Version& version : versions_) {
        if (version.values.empty()) continue;
        const Result<> valid = detail::validate_values(table_, without(ended, version.values));
        if (!valid) return refuse(valid.error());
    }
    change_to(without(ended, active().values));
    for (Version& version : versions_) {
        version.values = without(ended, version.values);
        version.unedited = without(ended, version.unedited);
    }
    pins_ = std::move(kept);
    return {};
}

bool TuningSession::update(double elapsed_seconds) {
    record();
    if (watcher_ && watcher_->poll(elapsed_seconds)) (void)reload();  // It leaves a notice.
    return std::exchange(reported_, revision_) != revision_;
}

Result<> TuningSession::set(std::string_view key, double value, Edit edit) {
    record();
    Result<> accepted = table_.set(key, value);
    if (accepted) accepted = table_.validate();
    if (!accepted) {
        table_.restore(active().values);
        const Problem problem = refuse(accepted.error());
        edit_refused_ = true;
        return problem;
    }
    if (std::exchange(edit_refused_, false)) notices_.clear();

    ParamValues values = table_.values();
    if (values == active().values) return {};
    const Param* dragged = edit == Edit::drag ? table_.find(key) : nullptr;
    if (dragged != nullptr && dragged == dragged_) {
        active().values = std::move(values);
        ++revision_;
        if (active().values == active().undo.back()) {  // Back where the drag began.
            active().undo.pop_back();
            dragged = nullptr;
        }
    } else {
        record();
    }
    dragged_ = dragged;
    return {};
}

Result<> TuningSession::set_text(std::string_view key, std::string_view text) {
    const Param* param = table_.find(key);
    if (param == nullptr) return set(key, 0);  // Refused, with the nearest key.
    const auto value = parse_value(*param, text);
    if (value) return set(key, *value);
    const Problem problem = refuse(value.error());
    edit_refused_ = true;
    return problem;
}

void TuningSession::reset() {
    change_to(defaults_);
}

void TuningSession::revert() {
    change_to(saved_);
}

void TuningSession::undo() {
    travel(active().undo, active().redo);
}

void TuningSession::redo() {
    travel(active().redo, active().undo);
}

void TuningSession::switch_to(Slot slot) {
    record();
    if (slot == slot_) return;
    end_drag();
    slot_ = slot;
    if (active().values.empty()) active() = {other().values, other().values};
    table_.restore(active().values);
    if (active().values != other().values) ++revision_;
}

bool TuningSession::unsaved() const {
    return without(pins_, table_.values()) != saved_;
}

bool TuningSession::other_slot_unsaved() const {
    if (other().values.empty()) return false;
    const ParamValues values = without(pins_, other().values);
    return values != without(pins_, other().unedited) && values != saved_ &&
           other().values != table_.values();
}

/// Makes an undo step of whatever has been written to the table since the last one.
void TuningSession::record() {
    ParamValues values = table_.values();
    Version& version = active();
    if (values == version.values) return;
    if (version.undo.size() == max_undo_steps) version.undo.erase(version.undo.begin());
    version.undo.push_back(std::exchange(version.values, std::move(values)));
    version.redo.clear();
    end_drag();
    ++revision_;
}

void TuningSession::change_to(const ParamValues& values) {
    record();
    table_.restore(values);
    record();
}

void TuningSession::travel(std::vector<ParamValues>& from, std::vector<ParamValues>& to) {
    record();
    if (from.empty()) return;
    to.push_back(std::exchange(active().values, std::move(from.back())));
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

void TuningSession::announce(std::string text, const Warnings& warnings) {
    edit_refused_ = false;
    notices_.clear();
    if (!text.empty()) notices_.push_back({Notice::Level::info, std::move(text)});
    for (const Problem& warning : warnings) {
        notices_.push_back({Notice::Level::warning, to_string(warning)});
    }
}

Problem TuningSession::refuse(Problem problem) {
    announce("");
    notices_.push_back({Notice::Level::error, to_string(problem)});
    return problem;
}

}  // namespace hangtime
