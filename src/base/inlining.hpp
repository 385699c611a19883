#pragma once

// The usual tick is short, so calls are a large part of its cost. Its sources are compiled as one
// file, a FLATTEN function inlines all that it calls, and rare paths are NOINLINE.
#if defined(__GNUC__)
#define HANGTIME_FLATTEN [[gnu::flatten]]
#define HANGTIME_NOINLINE [[gnu::noinline]]
#else
#define HANGTIME_FLATTEN
#define HANGTIME_NOINLINE
#endif
