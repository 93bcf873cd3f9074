#include <cstdio>

#include <shmup/net.hpp>

int main() {
    const auto transport = shmup::UdpTransport::listen("127.0.0.1:0", {.password = "open sesame"}).value();
    std::puts(transport.address().c_str());
}
