#include "net/messages.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include <hangtime/stage/packet.hpp>

namespace hangtime::net {
namespace {

/// What each kind of `Message` starts with.
constexpr std::array<std::string_view, std::variant_size_v<Message>> marks{"HTK", "HTA", "h", "o",
                                                                           "u"};
constexpr std::size_t max_hello_terms = 2 * MatchOptions::max_terms;

/// The digits of a real that people type end in zero bytes, which a varint drops from the top.
std::uint64_t reversed_bytes(std::uint64_t bits) {
    std::uint64_t reversed = 0;
    for (int i = 0; i < 8; ++i, bits >>= 8) reversed = reversed << 8 | (bits & 0xFF);
    return reversed;
}

/// `Writer` and `Reader` have the same members, so that one function gives a layout to both.
struct Writer {
    std::string bytes;

    template <class T>
    void number(T value, T /*most*/ = {}) {
        auto bits = static_cast<std::uint64_t>(value);
        for (; bits > 0x7F; bits >>= 7) bytes.push_back(static_cast<char>(bits | 0x80));
        bytes.push_back(static_cast<char>(bits));
    }
    void real(double value) { number(reversed_bytes(std::bit_cast<std::uint64_t>(value))); }
    void text(std::string_view value, std::size_t /*most*/) {
        number(value.size());
        bytes += value;
    }
    template <class T>
    std::vector<T>& list(std::vector<T>& items, std::size_t /*most*/) {
        number(items.size());
        return items;
    }
    void packet(const RollbackPacket& value) {
        const PacketBytes encoded = encode_packet(value);
        bytes.append(encoded.begin(), encoded.end());
    }
    void skip_rest() {}
};

/// After an error it reads zeros and empty lists.
struct Reader {
    std::string_view rest;
    bool ok = true;

    bool require(bool holds) {
        if (!holds) rest = {};
        return ok = ok && holds;
    }
    template <class T>
    void number(T& value, T most = std::numeric_limits<T>::max()) {
        std::uint64_t bits = 0;
        std::uint64_t byte = 0x80;
        for (int shift = 0; byte > 0x7F && require(shift < 64 && !rest.empty()); shift += 7) {
            byte = static_cast<unsigned char>(rest.front());
            rest.remove_prefix(1);
            bits |= (byte & 0x7F) << shift;
        }
        value = static_cast<T>(require(bits <= static_cast<std::uint64_t>(most)) ? bits : 0);
    }
    void real(double& value) {
        std::uint64_t bits = 0;
        number(bits);
        value = std::bit_cast<double>(reversed_bytes(bits));
    }
    void text(std::string& value, std::size_t most) {
        const std::size_t size = length(most);
        value = rest.substr(0, size);
        rest.remove_prefix(size);
    }
    template <class T>
    std::vector<T>& list(std::vector<T>& items, std::size_t most) {
        items.resize(length(most));
        return items;
    }
    void packet(RollbackPacket& value) {
        const std::optional<RollbackPacket> decoded = decode_packet(std::exchange(rest, {}));
        if (require(decoded.has_value())) value = *decoded;
    }
    void skip_rest() { rest = {}; }

    std::size_t length(std::size_t most) {
        std::size_t size = 0;
        number(size, most);
        return require(size <= rest.size()) ? size : 0;
    }
};

template <class Stream>
void layout(Stream& stream, Knock& knock) {
    stream.number(knock.nonce);
    stream.text(knock.code, MatchOptions::max_code_bytes);
}

template <class Stream>
void layout(Stream& stream, Answer& answer) {
    stream.number(answer.nonce);
    stream.number(answer.verdict, Verdict::full);
}

template <class Stream>
void layout(Stream& stream, Hello& hello) {
    stream.number(hello.protocol);
    if (hello.protocol != protocol_version) return stream.skip_rest();
    for (Term& term : stream.list(hello.terms, max_hello_terms)) {
        stream.text(term.name, MatchOptions::max_term_bytes);
        stream.text(term.value, MatchOptions::max_term_bytes);
    }
    for (double& value : stream.list(hello.tuning, max_tuning_keys)) stream.real(value);
}

template <class Stream>
void layout(Stream& stream, Offer& offer) {
    stream.number(offer.serial);
    stream.number(offer.restart);
    for (Offer::Setting& setting : stream.list(offer.settings, max_tuning_keys)) {
        stream.number(setting.key);
        stream.real(setting.value);
    }
}

template <class Stream>
void layout(Stream& stream, Update& update) {
    stream.number(update.serial);
    stream.number(update.change_tick);
    stream.number(update.last_tick);
    stream.packet(update.packet);
}

}  // namespace

std::string encode_message(Message message) {
    Writer out{std::string{marks[message.index()]}};
    std::visit([&](auto& body) { layout(out, body); }, message);
    return std::move(out.bytes);
}

std::optional<Message> decode_message(std::string_view bytes) {
    if (bytes.size() > max_message_bytes) return std::nullopt;
    for (Message message :
         std::array<Message, marks.size()>{Update{}, Knock{}, Answer{}, Hello{}, Offer{}}) {
        const std::string_view mark = marks[message.index()];
        if (!bytes.starts_with(mark)) continue;
        Reader in{bytes.substr(mark.size())};
        std::visit([&](auto& body) { layout(in, body); }, message);
        if (in.ok && in.rest.empty()) return message;
    }
    return std::nullopt;
}

}  // namespace hangtime::net
