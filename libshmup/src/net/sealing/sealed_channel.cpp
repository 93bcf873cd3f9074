#include "net/sealing/sealed_channel.hpp"

#include <algorithm>

#include <sodium.h>

namespace shmup::detail::net {
namespace {

constexpr std::size_t sealed_header_size = 5;
static_assert(SealedChannel::overhead == sealed_header_size + crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(sizeof(SecretKey) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);

auto nonce_of(ByteView message) {
    std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    std::copy_n(message.data() + 1, 4, nonce.data());
    return nonce;
}

}  // namespace

void SealedChannel::seal(MessageKind kind, ByteView payload, Bytes& message) {
    message.clear();
    if (sent_ == UINT32_MAX) return;
    ++sent_;
    message.resize(payload.size() + overhead);
    message[0] = static_cast<std::uint8_t>(kind);
    for (int byte = 0; byte < 4; ++byte) message[1 + byte] = static_cast<std::uint8_t>(sent_ >> (8 * byte));
    crypto_aead_chacha20poly1305_ietf_encrypt(message.data() + sealed_header_size, nullptr, payload.data(),
                                              payload.size(), message.data(), sealed_header_size, nullptr,
                                              nonce_of(message).data(), sending_.bytes.data());
}

bool SealedChannel::open(ByteView message, Bytes& payload) {
    if (message.size() < overhead) return false;
    std::uint32_t count = 0;
    for (int byte = 0; byte < 4; ++byte) count |= std::uint32_t{message[1 + byte]} << (8 * byte);
    if (count <= newest_ && (newest_ - count >= window || opened_[newest_ - count])) return false;

    payload.resize(message.size() - overhead);
    const ByteView body = message.subspan(sealed_header_size);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(payload.data(), nullptr, nullptr, body.data(), body.size(),
                                                  message.data(), sealed_header_size,
                                                  nonce_of(message).data(), receiving_.bytes.data()) != 0) {
        return false;
    }
    if (count > newest_) {
        opened_ <<= std::min(count - newest_, window);
        newest_ = count;
    }
    opened_[newest_ - count] = true;
    return true;
}

}  // namespace shmup::detail::net
