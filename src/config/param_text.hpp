#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/params.hpp>

#include "config/toml_outline.hpp"

namespace hangtime::detail {

/// A parameter as a text gives it. The value is of the right type, but may be out of range.
struct Setting {
    TomlEntry entry;
    double value = 0;
};

/// A decoded text, matched to a table.
struct ParamText {
    TomlOutline outline;
    std::vector<std::optional<Setting>> settings;  ///< In the table's order.
    Warnings warnings;
};

Result<ParamText> read_param_text(const ParamTable& table, std::string_view text);

/// Reads a value of the parameter's type and leaves its range unchecked.
Result<double> read_value(const Param& param, std::string_view text);

/// Gives a table other values, and its own back when it goes out of scope.
class Trial {
public:
    Trial(const ParamTable& table, const ParamValues& values)
        : table_{table}, before_{table.values()} {
        table.restore(values);
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() { table_.restore(before_); }

private:
    const ParamTable& table_;
    ParamValues before_;
};

inline Result<> validate_values(const ParamTable& table, const ParamValues& values) {
    const Trial trial{table, values};
    return table.validate();
}

inline std::size_t index_of(const ParamTable& table, const Param& param) {
    return static_cast<std::size_t>(&param - table.params().data());
}

}  // namespace hangtime::detail
