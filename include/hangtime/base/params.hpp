#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <hangtime/base/result.hpp>

namespace hangtime {

class StateTable;

enum class Unit {
    none,
    seconds,
    window,  ///< Seconds that the simulation rounds to whole ticks.
    tiles,
    speed,
    acceleration,
    per_second,
    hertz,
    degrees,
    factor,
};

/// "s", "tiles/s" and so on; empty for `none`.
HANGTIME_API std::string_view unit_name(Unit unit);

/// Both ends are included.
struct Range {
    double min = 0;
    double max = 1;
};

/// What people are told about a parameter. The help text must outlive the table.
struct ParamInfo {
    Unit unit = Unit::none;
    Range legal{};   ///< Values outside it are refused.
    Range slider{};  ///< The useful part of `legal`.
    std::string_view help{};
};

enum class ParamKind { real, integer, flag, choice };

/// One field of a live struct. Every kind reads as a number: a flag as 0 or 1, a choice as its
/// place in `choices`.
struct HANGTIME_API Param {
    std::string key;  ///< In full and in lower case: "jump.height".
    ParamKind kind = ParamKind::real;
    ParamInfo info;
    std::vector<std::string_view> choices;
    std::function<double()> get;
    std::function<void(double)> store;  ///< Unchecked; `set` checks.

    /// Says why the value would be refused, if it would.
    Result<> check(double value) const;
    Result<> set(double value) const;
    /// A value as people type it: `3.5`, `true`, `clamp`.
    std::string format(double value) const;
};

/// A figure that follows from the parameters, such as gravity. It is shown, never set.
struct Derived {
    std::string key;
    Unit unit = Unit::none;
    std::function<double()> get;
};

/// The values of a table's parameters, in its order.
using ParamValues = std::vector<double>;

/// The one description of a struct's parameters, which sliders, files and validation all walk.
/// It points at the struct's fields, so the struct must outlive it and stay where it is.
///
///     void describe(ParamTable& table, Torch& torch) {
///         table.add("reach", torch.reach, {Unit::tiles, {0, 100}, {1, 10}, "How far it lights."});
///     }
///     table.group("torch", torch);  // now has "torch.reach"
class HANGTIME_API ParamTable {
public:
    void add(std::string_view key, double& field, const ParamInfo& info);
    /// It reads as the shortest decimal that gives the same float, so 0.1F is shown and saved as
    /// 0.1.
    void add(std::string_view key, float& field, const ParamInfo& info);
    void add(std::string_view key, int& field, const ParamInfo& info);
    void add(std::string_view key, bool& field, std::string_view help);
    /// `choices` names the enumeration's values, which count from 0.
    template <class Enum>
    void add(std::string_view key, Enum& field, std::vector<std::string_view> choices,
             std::string_view help) {
        static_assert(std::is_enum_v<Enum>);
        const Range all{0, static_cast<double>(choices.size()) - 1};
        params_.push_back(
            {full_key(key),
             ParamKind::choice,
             {Unit::none, all, all, help},
             std::move(choices),
             [&field] { return static_cast<int>(field); },
             [&field](double to) { field = static_cast<Enum>(static_cast<int>(to)); }});
    }

    /// Adds all that `describe(table, params)` adds, under "name.".
    template <class Params>
    void group(std::string_view name, Params& params) {
        const std::string outer = std::exchange(prefix_, full_key(name) + '.');
        describe(*this, params);
        prefix_ = outer;
    }

    void derive(std::string_view key, Unit unit, std::function<double()> get);
    /// Adds a rule that spans several parameters. It runs only once each of them is legal alone,
    /// and the key of its problem is taken to be within the present group.
    void require(std::function<Result<>()> rule);

    std::span<const Param> params() const { return params_; }
    std::span<const Derived> derived() const { return derived_; }
    /// Ignores letter case. Null if there is no such key.
    const Param* find(std::string_view key) const;
    /// The full key that `key` is most likely a slip for; empty if the table is.
    std::string nearest_key(std::string_view key) const;

    /// Sets one parameter by key. Rules that span parameters are left to `validate`.
    Result<> set(std::string_view key, double value) const;
    /// The first range or rule that the present values break, or a key that was added twice.
    Result<> validate() const;

    ParamValues values() const;
    /// Puts back what `values` gave, on this table or on one of the same type of struct.
    void restore(const ParamValues& values) const;

private:
    std::string full_key(std::string_view key) const;

    std::string prefix_;
    std::vector<Param> params_;
    std::vector<Derived> derived_;
    std::vector<std::function<Result<>()>> rules_;
};

/// The table of any struct that has a `describe`.
template <class Params>
ParamTable params_of(Params& params) {
    ParamTable table;
    describe(table, params);
    return table;
}

}  // namespace hangtime
