// g++ is told to emit every inline function of these headers, fused where it can be. The linker
// takes those copies before the library's own, so one that rounds differently changes the hashes.
#include <hangtime/hangtime.hpp>
