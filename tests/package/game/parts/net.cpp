#include <hangtime/net/match.hpp>

int main() {
    return hangtime::net::parse_address("127.0.0.1:7777").value().port == 7777 ? 0 : 1;
}
