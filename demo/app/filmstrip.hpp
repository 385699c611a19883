#pragma once

#include <filesystem>
#include <string>

#include <hangtime/config/output_files.hpp>

#include "sim/hero_animator.hpp"

namespace demo {

/// Writes frames of the clip of that name as a PNG; with no name, of every clip.
hangtime::Result<> write_filmstrip(const HeroAnimator& hero, const std::string& clip_name,
                                   const hangtime::OutputFiles& outputs,
                                   const std::filesystem::path& file);

}  // namespace demo
