#include <cstring>

#include <hangtime/base/hash.hpp>

namespace hangtime {

void Hasher::add_real(double real) {
    // Zero has two spellings and NaN has many, which differ between processors.
    std::uint64_t word = 0;
    if (real < 0 || real > 0) std::memcpy(&word, &real, sizeof word);
    add_word(word);
}

}  // namespace hangtime
