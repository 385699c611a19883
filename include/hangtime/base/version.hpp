#pragma once

/// The release that these headers belong to, for `#if` around what a later one adds.
#define HANGTIME_VERSION_MAJOR 1
#define HANGTIME_VERSION_MINOR 0
#define HANGTIME_VERSION_PATCH 0
