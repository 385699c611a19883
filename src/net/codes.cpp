#include "net/codes.hpp"

#include <random>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime::net {

std::uint64_t random_bits() {
    std::random_device entropy;
    return std::uniform_int_distribution<std::uint64_t>{}(entropy);
}

std::string random_code() {
    std::random_device entropy;
    std::string code = "0000-0000-0000";
    for (char& digit : code) {
        if (digit == '0')
            digit = static_cast<char>(std::uniform_int_distribution<int>{'0', '9'}(entropy));
    }
    return code;
}

std::string plain_code(std::string_view code) {
    std::string plain = lower_case(trimmed(code));
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '-'; });
    return plain;
}

bool same_code(std::string_view guess, std::string_view code) {
    std::size_t difference = guess.size() ^ code.size();
    for (std::size_t i = 0; i < guess.size() && !code.empty(); ++i)
        difference |= static_cast<unsigned char>(guess[i] ^ code[i % code.size()]);
    return difference == 0;
}

bool GuessLimiter::hears(std::uint32_t address, std::uint16_t port, Time now) const {
    return now >= address_heard_from_[slot(address)] &&
           now >= port_heard_from_[slot(address, port)];
}

void GuessLimiter::note_wrong(std::uint32_t address, std::uint16_t port, Time now) {
    address_heard_from_[slot(address)] = now + address_wait;
    port_heard_from_[slot(address, port)] = now + port_wait;
}

std::size_t GuessLimiter::slot(std::uint32_t address, std::uint16_t port) const {
    return static_cast<std::size_t>((Hasher{}.add(salt_, address, port).value() >> 32) % slots);
}

}  // namespace hangtime::net
