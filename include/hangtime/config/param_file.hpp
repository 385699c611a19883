#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/params.hpp>
#include <hangtime/base/result.hpp>

/// TOML files and `KEY=VALUE` settings for any parameter table. A call that fails changes nothing.
///
///     Tuning tuning;
///     const auto loaded = load_params(params_of(tuning), "tuning.toml");
///     if (!loaded) std::puts(to_string(loaded.error()).c_str());
namespace hangtime {

/// A finite number as people type it (`3`, `-0.5`, `.5`, `+1e3`), the same in every locale. Spaces
/// around it are ignored. A problem has only a message, which quotes the text and names the cause.
HANGTIME_API Result<double> parse_number(std::string_view text);

/// Sets the parameters that the file names and leaves the rest. Unknown keys are warnings.
HANGTIME_API Result<Warnings> load_params(const ParamTable& table,
                                          const std::filesystem::path& path);

/// The same for text in memory, in any encoding that `decode_text` takes. Problems name `file`.
HANGTIME_API Result<Warnings> parse_params(const ParamTable& table, std::string_view text,
                                           std::string_view file = {});

/// Applies settings such as "jump.height=4" in order, then validates the table once. An unknown
/// key is an error.
HANGTIME_API Result<> assign_params(const ParamTable& table,
                                    std::span<const std::string> assignments);

/// A legal value for the parameter, from text such as `3.5`, `True` or `clamp`.
HANGTIME_API Result<double> parse_value(const Param& param, std::string_view text);

/// A whole file: the version, and every parameter with its help as a comment.
HANGTIME_API std::string format_params(const ParamTable& table);

/// `text`, changed as little as possible so that loading it gives the table's values. Comments,
/// order, unknown keys, encoding and line ends stay. Text that cannot be parsed is refused.
///
/// `defaults` are the table's `values` from before the text was loaded: a key that is missing and
/// still has that value stays missing. Without them, every missing key is added.
HANGTIME_API Result<std::string> patch_params(const ParamTable& table, std::string_view text,
                                              const ParamValues& defaults = {},
                                              std::string_view file = {});
/// Patches the file, or creates it with `format_params`, in one step.
HANGTIME_API Result<> save_params(const ParamTable& table, const std::filesystem::path& path,
                                  const ParamValues& defaults = {});

struct Tuning;

/// What a command line says about the tuning: `--preset`, `--tuning` and `--set`.
struct TuningOptions {
    std::string preset{};          ///< None if empty.
    std::filesystem::path file{};  ///< None if empty.
    std::vector<std::string> assignments{};
};

/// Applies the options in that order. A failure changes nothing.
HANGTIME_API Result<Warnings> load_tuning(Tuning& tuning, const TuningOptions& options);

}  // namespace hangtime
