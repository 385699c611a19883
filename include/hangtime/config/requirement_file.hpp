#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/analysis/requirement.hpp>
#include <hangtime/base/result.hpp>

/// Requirements as text, and the `[require]` table of a tuning file.
///
///     [require]
///     gap = "5 <= reach.widest_gap <= 6"
///     pit = "never jump from 7.5,1 to 15.5,1 in levels/cave.tmx"
///
/// A level's path in a file counts from that file's folder, and in memory it is absolute. With no
/// `file`, paths stay as they are.
namespace hangtime {

/// Only the form is checked: whether the figure or the level exists is for `check_requirements`.
HANGTIME_API Result<Requirement> parse_requirement(std::string_view text);

/// Those of a tuning file's text. Any that cannot be read is left out, and `parse_params` warns of
/// it.
HANGTIME_API Result<Requirements> parse_requirements(std::string_view text,
                                                     const std::filesystem::path& file = {});

/// `text`, changed as little as possible so that it holds these, which must have names. Comments,
/// and entries that cannot be read, stay. `file` is where the result will be.
HANGTIME_API Result<std::string> patch_requirements(const Requirements& requirements,
                                                    std::string_view text,
                                                    const std::filesystem::path& file = {});

}  // namespace hangtime
