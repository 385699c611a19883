#include "config/toml_version.hpp"

#include <cmath>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime::detail {

Result<> check_version(const TomlOutline& outline, int newest) {
    const std::string known = std::to_string(newest);
    for (const TomlEntry& entry : outline.entries) {
        if (entry.key != "version") continue;
        const auto version = parse_number(entry.kind == TomlEntry::Kind::bare ? entry.value : "");
        if (!version || *version < 1 || *version != std::floor(*version))
            return at_entry({"the version is a whole number without quotes; use " + known}, entry);
        if (*version > newest) {
            return at_entry(
                {"the file is version " + format_number(*version) +
                 ", and this program reads up to version " + known + "; use a newer Hangtime"},
                entry);
        }
    }
    return {};
}

}  // namespace hangtime::detail
