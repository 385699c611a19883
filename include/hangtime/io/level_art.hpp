#pragma once

namespace hangtime {

/// How a level looks in its editor.
struct LevelArt {};

}  // namespace hangtime
