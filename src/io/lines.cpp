#include "io/lines.hpp"

#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>

namespace hangtime {

Result<> check_first_version(std::string_view number, std::string_view format) {
    const Result<double> version = parse_number(number);
    if (!version) return Problem{.message = version.error().message, .key = "version"};
    if (*version == 1) return {};
    return Problem{"this is version " + format_number(*version) + " of the " + std::string{format} +
                   " format, and this Hangtime reads version 1"};
}

}  // namespace hangtime
