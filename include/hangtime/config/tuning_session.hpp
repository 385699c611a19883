#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>
#include <hangtime/config/file.hpp>

namespace hangtime {

/// A message for the user interface to show.
struct Notice {
    enum class Level { info, warning, error };
    Level level = Level::info;
    std::string text{};
};

/// Live editing of a parameter table and its file, with no user interface: undo, A/B, saving and
/// reloading. An edit that would leave the table invalid is refused.
///
///     TuningSession session{params_of(tuning)};
///     const auto opened = session.open("tuning.toml");
///     while (running()) {
///         if (session.update(frame_seconds)) rules = Rules::from(tuning, 60).value();
///     }
class HANGTIME_API TuningSession {
public:
    enum class IfMissing { create_on_save, fail };
    enum class Slot { a, b };
    /// A `drag` joins the same key's earlier drags in one undo step, until `end_drag`.
    enum class Edit { step, drag };
    struct Setting {
        std::string key;
        double value = 0;
    };
    static constexpr std::size_t max_undo_steps = 1000;

    /// The table's present values are the defaults, over which the file is loaded.
    explicit TuningSession(ParamTable table);

    /// Loads the file and watches it. History, pins and the B slot start afresh.
    Result<Warnings> open(const std::filesystem::path& path,
                          IfMissing missing = IfMissing::create_on_save);
    /// Applies `KEY=VALUE` settings from a command line. Until it is edited, such a value outlasts
    /// reloads, is not an unsaved edit and is not saved.
    Result<> pin(std::span<const std::string> assignments);
    /// Ends the pins of these keys, in both slots. A value that was not edited goes back to the
    /// file's. Refused if that would leave a slot invalid.
    Result<> unpin(std::span<const std::string> keys);

    /// Call it once a frame. Reloads the file if it changed, and makes an undo step of whatever
    /// the game wrote to the struct. Returns whether values changed since the last call.
    bool update(double elapsed_seconds);
    /// Goes up whenever values change.
    std::uint64_t revision() const { return revision_; }

    Result<> set(std::string_view key, double value, Edit edit = Edit::step);
    /// Sets a value from text, as `parse_value` reads it.
    Result<> set_text(std::string_view key, std::string_view text);
    /// Sets several values as one edit, or none if the result is invalid. A `drag` joins the
    /// earlier drags of `set_all`, whatever their keys.
    Result<> set_all(const std::vector<Setting>& settings, Edit edit = Edit::step);
    /// The same with a value for each of the table's parameters.
    Result<> set_all(const ParamValues& values, Edit edit = Edit::step);
    void end_drag() { dragged_.reset(); }
    /// Puts every value back to its default, or to its pin.
    void reset();
    /// Puts every value back to what the file gives, or to its pin, and the requirements too.
    void revert();

    /// The file's `[require]` table, with the edits. Both slots share it.
    const Requirements& requirements() const { return requirements_; }
    /// Replaces them as one undo step. Those with no name get one. Refused if a file could not
    /// hold them.
    Result<> set_requirements(const Requirements& requirements);

    bool can_undo() const { return !active().undo.empty(); }
    bool can_redo() const { return !active().redo.empty(); }
    void undo();
    void redo();

    /// Each slot has its own values and history. B starts as a copy of A.
    void switch_to(Slot slot);
    Slot slot() const { return slot_; }
    /// A slot's values, in the table's order, whether or not it is in use.
    ParamValues values_in(Slot slot) const;

    /// Writes the edits to the file. Keys that were changed only in the file are taken from it.
    Result<> save();
    /// Writes every key to another file, replacing any that is there, and makes it the session's
    /// file. The present file's comments and unknown keys are copied. History and slots stay.
    Result<> save_as(const std::filesystem::path& path);
    /// Takes in what changed in the file and keeps unsaved edits to other keys. A key changed on
    /// both sides gets the file's value and a notice. It is one undo step.
    Result<> reload();
    /// Whether the present values or requirements differ from the file's, pins aside.
    bool unsaved() const;
    /// Whether the slot that is not in use has edits that exist nowhere else.
    bool other_slot_unsaved() const;
    /// For when there is no chance to ask: writes each slot with unsaved edits to a new file such
    /// as "tuning.recovered.toml", and returns the paths. Not for use inside a signal handler.
    Result<std::vector<std::filesystem::path>> write_recovery();

    const ParamTable& table() const { return table_; }
    /// Empty until a file is opened.
    const std::filesystem::path& path() const { return path_; }
    const ParamValues& defaults() const { return defaults_; }
    const ParamValues& saved() const { return saved_; }
    /// Whether the parameter with this index still has the value that `pin` gave it.
    bool pinned(std::size_t index) const {
        HANGTIME_ASSERT(index < pins_.size());
        return pins_[index] == table_.params()[index].get();
    }

    /// The messages from the last load, save or refused edit.
    std::span<const Notice> notices() const { return notices_; }
    void clear_notices() { notices_.clear(); }

private:
    using Pins = std::vector<std::optional<double>>;
    struct Step {
        ParamValues values{};
        std::optional<Requirements> requirements{};  ///< Only if the step changed them.
    };
    struct History {
        ParamValues values{};
        ParamValues unedited{};  ///< What the slot last loaded or saved.
        std::vector<Step> undo{};
        std::vector<Step> redo{};
    };

    History& active() { return histories_[slot_ == Slot::a ? 0 : 1]; }
    const History& active() const { return histories_[slot_ == Slot::a ? 0 : 1]; }
    const History& other() const { return histories_[slot_ == Slot::a ? 1 : 0]; }
    Result<> commit(const ParamValues& values, std::optional<std::size_t> drag);
    Problem refuse(Problem problem);
    void forget_refusal();
    ParamValues with_pins(const ParamValues& values) const;
    void finish_save(const ParamValues& written, const ParamValues& shown,
                     const Requirements& requirements);
    void record_step(std::optional<Requirements> requirements = {});
    void change_to(const ParamValues& values, std::optional<Requirements> requirements = {});
    void step_history(std::vector<Step>& from, std::vector<Step>& to);
    ParamValues without(const Pins& pins, ParamValues values) const;
    void merge(const ParamValues& file_values, const Requirements& file_requirements);
    void set_notices(std::string text, const Warnings& warnings = {});
    Problem report_error(Problem problem);

    ParamTable table_;
    ParamValues defaults_;
    ParamValues saved_;
    Requirements requirements_;
    Requirements saved_requirements_;
    Pins pins_;
    std::array<History, 2> histories_;
    Slot slot_ = Slot::a;
    std::optional<std::size_t> dragged_;  ///< A parameter's index, or their count for `set_all`.
    std::uint64_t revision_ = 0;
    std::uint64_t reported_ = 0;
    std::filesystem::path path_;
    std::optional<FileWatcher> watcher_;
    std::vector<Notice> notices_;
    bool edit_refused_ = false;
};

}  // namespace hangtime
