#include "net/link.hpp"

#include <charconv>
#include <optional>
#include <utility>

#include <enet/enet.h>

#include <hangtime/base/text.hpp>

namespace hangtime::net {
namespace {

constexpr Seconds knock_period{0.1};
constexpr Seconds goodbye_timeout{1.5};
/// Calls into ENet, and datagrams, for one `service`. A flood then costs packets, but no frames.
constexpr std::uint32_t max_reads = 2048;
/// Messages that are incomplete or out of order. A real peer has at most three.
constexpr int max_held_messages = 16;
/// The match has a time-out of its own, which is shorter.
constexpr enet_uint32 enet_timeout_ms = 15 * 60 * 1000;
constexpr enet_uint32 first_jitter_ms = 30;

/// ENet gives 0 when it times out by itself.
enet_uint32 to_disconnect_data(Ending cause) {
    return static_cast<enet_uint32>(cause) + 1;
}

Ending from_disconnect_data(enet_uint32 data) {
    for (const Ending cause :
         {Ending::finished, Ending::mismatch, Ending::bad_peer, Ending::left}) {
        if (data == to_disconnect_data(cause)) return cause;
    }
    return Ending::timed_out;
}

bool same_address(const ENetAddress& a, const ENetAddress& b) {
    return a.host == b.host && a.port == b.port;
}

/// ENet limits their bytes, but not their number, and each may claim a million fragments.
bool holds_too_many_messages(ENetPeer& peer) {
    if (peer.channels == nullptr) return false;
    int held = 0;
    for (ENetList* list :
         {&peer.channels->incomingReliableCommands, &peer.channels->incomingUnreliableCommands}) {
        for (auto* node = enet_list_begin(list); node != enet_list_end(list); node = node->next)
            ++held;
    }
    return held > max_held_messages;
}

Result<ENetAddress> look_up(const Address& address) {
    ENetAddress found{ENET_HOST_ANY, address.port};
    const char* name = address.name.c_str();
    if (address.name.empty() ||
        (enet_address_set_host_ip(&found, name) != 0 && enet_address_set_host(&found, name) != 0))
        return Problem{"'" + printable(address.name, 80) + "' has no IPv4 address"};
    return found;
}

class EnetLink final : public Link {
public:
    explicit EnetLink(std::string code) : code_{std::move(code)} {}
    EnetLink(const EnetLink&) = delete;
    EnetLink& operator=(const EnetLink&) = delete;
    ~EnetLink() override {
        if (host_ != nullptr) {
            enet_peer_disconnect_now(&peer(),
                                     to_disconnect_data(own_cause_.value_or(Ending::left)));
            enet_host_destroy(host_);
        }
        if (initialized_) enet_deinitialize();
    }

    Result<> open(const Address& address, bool hosting) {
        if (!initialized_) return Problem{"the system's network could not be started"};
        const Result<ENetAddress> found = look_up(address);
        if (!found) return found.error();
        hosting_ = hosting;
        ENetAddress local = *found;
        if (!hosting) {
            friend_ = *found;
            const bool loopback = ENET_NET_TO_HOST_32(found->host) >> 24 == 127;
            local = {loopback ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY, ENET_PORT_ANY};
        }
        host_ = enet_host_create(&local, 1, 1, 0, 0);
        if (host_ == nullptr && !hosting) return Problem{"no UDP socket could be opened"};
        if (host_ == nullptr) {
            return Problem{"cannot listen on UDP port " + std::to_string(address.port) + " of " +
                           printable(address.name, 80) + "; it may be in use, so try another"};
        }
        status_.port = hosting ? host_->address.port : address.port;
        enet_socket_set_option(host_->socket, ENET_SOCKOPT_BROADCAST, 0);
        host_->maximumPacketSize = max_message_bytes;
        host_->maximumWaitingData = 4 * max_message_bytes;
        // The checksum covers the connection's id, which comes from this seed. So it also stops
        // datagrams of an earlier match, and blind ones with a forged sender.
        host_->checksum = enet_crc32;
        host_->randomSeed = static_cast<enet_uint32>(random_bits());
        peer().data = this;
        host_->intercept = [](ENetHost* host, ENetEvent* /*event*/) {
            return static_cast<EnetLink*>(host->peers->data)->lets_through() ? 0 : 1;
        };
        return {};
    }

    std::vector<std::string> service(Time now) override {
        now_ = now;
        if (!hosting_ && status_.state == State::waiting && now >= next_knock_) {
            send_bare(*friend_, Knock{nonce_, code_});
            next_knock_ = now + knock_period;
        }
        std::vector<std::string> messages;
        host_->totalReceivedPackets = 0;
        // ENet stops reading at an empty or oversized datagram, which anyone can send.
        for (std::uint32_t calls = 0;
             calls + host_->totalReceivedPackets < max_reads && status_.state != State::closed;
             ++calls) {
            ENetEvent event{};
            if (enet_host_service(host_, &event, 0) > 0)
                take(event, messages);
            else if (!is_readable())
                break;
        }
        if (welcomed_ && status_.state == State::waiting) {
            enet_host_connect(host_, &*friend_, 1, 0);
            status_.state = State::connecting;
        }
        flush();
        if (own_cause_ && status_.state == State::connected) say_goodbye();
        return messages;
    }

    void send(std::string_view message, Delivery delivery) override {
        ENetPacket* packet =
            enet_packet_create(message.data(), message.size(),
                               delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE
                                                              : ENET_PACKET_FLAG_UNSEQUENCED);
        if (packet != nullptr && enet_peer_send(&peer(), 0, packet) != 0)
            enet_packet_destroy(packet);
        flush();
    }

    void close(Ending cause) override {
        own_cause_ = cause;
        if (status_.state != State::connected || cause == Ending::timed_out) return give_up(cause);
        say_goodbye();
    }

    const Status& status() const override { return status_; }

private:
    ENetPeer& peer() const { return *host_->peers; }

    bool is_readable() const {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
        return enet_socket_wait(host_->socket, &condition, 0) == 0 &&
               (condition & ENET_SOCKET_WAIT_RECEIVE) != 0;
    }

    void flush() {
        enet_host_flush(host_);
        status_.bytes_sent += std::exchange(host_->totalSentData, 0) +
                              datagram_overhead * std::exchange(host_->totalSentPackets, 0);
    }

    /// `enet_peer_disconnect_later` would lose the goodbye when both sides close at once.
    void say_goodbye() {
        // The other side can name a mismatch only once our terms have reached it.
        if (own_cause_ == Ending::mismatch && peer().reliableDataInTransit > 0) return;
        if (!goodbye_at_) {
            enet_peer_disconnect(&peer(), to_disconnect_data(*own_cause_));
            flush();
            goodbye_at_ = now_;
        }
        if (now_ - *goodbye_at_ > goodbye_timeout) give_up(*own_cause_);
    }

    void give_up(Ending cause) {
        if (status_.state != State::closed) status_.cause = cause;
        status_.state = State::closed;
    }

    void take(const ENetEvent& event, std::vector<std::string>& messages) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            status_.state = State::connected;
            enet_peer_timeout(&peer(), 0, enet_timeout_ms, enet_timeout_ms);
            // From its one sample, ENet would wait three round trips to repeat a lost hello.
            peer().roundTripTimeVariance = first_jitter_ms;
            // Left alone, ENet takes jitter for congestion and drops our inputs.
            enet_peer_throttle_configure(&peer(), ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            const ENetPacket& packet = *event.packet;
            messages.emplace_back(packet.data, packet.data + packet.dataLength);
            enet_packet_destroy(event.packet);
        } else if (status_.state != State::waiting) {
            give_up(from_disconnect_data(event.data));
        }
    }

    void send_bare(const ENetAddress& to, Message message) const {
        std::string bytes = encode_message(std::move(message));
        ENetBuffer buffer{};
        buffer.data = bytes.data();
        buffer.dataLength = bytes.size();
        enet_socket_send(host_->socket, &to, &buffer, 1);
    }

    /// Sees each datagram before ENet does.
    bool lets_through() {
        const ENetAddress from = host_->receivedAddress;
        const bool from_friend = friend_ && same_address(from, *friend_);
        if (status_.state == State::closed) return false;
        const std::string_view bytes{reinterpret_cast<const char*>(host_->receivedData),
                                     host_->receivedDataLength};
        if (bytes.starts_with(bare_mark)) {
            const std::optional<Message> bare = decode_message(bytes);
            if (!bare) return false;
            if (const auto* knock = std::get_if<Knock>(&*bare); knock != nullptr && hosting_)
                answer(*knock, from, from_friend);
            if (const auto* reply = std::get_if<Answer>(&*bare); reply != nullptr && from_friend)
                hear(*reply);
            return false;
        }
        if (from_friend && holds_too_many_messages(peer())) give_up(Ending::bad_peer);
        // A joiner's one slot is free until it connects, and nobody may take it.
        return from_friend && (hosting_ || status_.state != State::waiting);
    }

    void answer(const Knock& knock, const ENetAddress& from, bool from_friend) {
        if (!guesses_.hears(from.host, from.port, now_)) return;
        Verdict verdict = Verdict::welcome;
        if (!same_code(knock.code, code_)) {
            verdict = Verdict::wrong_code;
            guesses_.note_wrong(from.host, from.port, now_);
            ++status_.wrong_codes;
        } else if (!from_friend && status_.state != State::waiting) {
            verdict = Verdict::full;
        } else if (!from_friend) {
            // Whoever was welcomed before has not connected, and may never.
            enet_peer_reset(&peer());
            friend_ = from;
        }
        send_bare(from, Answer{knock.nonce, verdict});
    }

    void hear(const Answer& reply) {
        if (hosting_ || welcomed_ || reply.nonce != nonce_) return;
        welcomed_ = reply.verdict == Verdict::welcome;
        if (!welcomed_) give_up(reply.verdict == Verdict::full ? Ending::full : Ending::wrong_code);
    }

    bool initialized_ = enet_initialize() == 0;
    std::string code_;
    bool hosting_ = false;
    ENetHost* host_ = nullptr;
    std::optional<ENetAddress> friend_;  ///< The one sender that ENet hears.
    Status status_;
    std::optional<Ending> own_cause_;
    std::optional<Time> goodbye_at_;
    Time now_{};

    GuessLimiter guesses_{random_bits()};
    std::uint64_t nonce_ = random_bits();
    Time next_knock_{};
    bool welcomed_ = false;
};

Result<std::unique_ptr<Link>> open_link(const Address& address, std::string code, bool hosting) {
    auto link = std::make_unique<EnetLink>(std::move(code));
    if (const Result<> opened = link->open(address, hosting); !opened) return opened.error();
    return std::unique_ptr<Link>{std::move(link)};
}

}  // namespace

Result<std::unique_ptr<Link>> Link::listen(const Address& address, std::string code) {
    return open_link(address, std::move(code), true);
}

Result<std::unique_ptr<Link>> Link::call(const Address& address, std::string code) {
    if (address.port == 0) return Problem{"joining needs the host's port, from 1 to 65535"};
    return open_link(address, std::move(code), false);
}

Result<Address> parse_address(std::string_view text) {
    text = trimmed(text);
    const auto problem = [&](const char* why) {
        return Problem{"'" + printable(text, 80) + "' " + why + "; write it as 192.168.1.20:7777"};
    };
    const std::size_t colon = text.find(':');
    if (colon != text.rfind(':')) return problem("is not an IPv4 address or a name, and a port");
    if (colon == std::string_view::npos) return problem("has no port");
    if (colon == 0) return problem("has no address");
    Address address{std::string{text.substr(0, colon)}};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address.port);
    if (error != std::errc{} || stop != end || address.port == 0)
        return problem("needs a port from 1 to 65535");
    return address;
}

}  // namespace hangtime::net
