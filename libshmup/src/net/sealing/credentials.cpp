#include "net/sealing/credentials.hpp"

#include <cstring>

#include <sodium.h>

namespace shmup::detail::net {
namespace {

// Both ends must use the same costs, so these are not libsodium's defaults, which may change.
constexpr unsigned argon_passes = 2;
constexpr std::size_t argon_memory = std::size_t{64} << 20;

static_assert(sizeof(PasswordSalt) == crypto_pwhash_argon2id_SALTBYTES);
static_assert(sizeof(PublicKey) == crypto_kx_PUBLICKEYBYTES);
static_assert(sizeof(SecretKey) == crypto_kx_SECRETKEYBYTES);
static_assert(sizeof(SecretKey) == crypto_kx_SEEDBYTES);

}  // namespace

SecretKey::~SecretKey() {
    sodium_memzero(bytes.data(), bytes.size());
}

Result<Credentials> Credentials::for_client(std::string password, std::string_view identity) {
    if (sodium_init() < 0) return failure({.cause = "libsodium cannot start"});
    Credentials made;
    made.password_ = std::move(password);
    auto& seed = made.seed_.bytes;
    // A saved identity may have gained a line end.
    identity = identity.substr(0, identity.find_last_not_of(" \r\n") + 1);
    if (identity.empty()) {
        randombytes_buf(seed.data(), seed.size());
    } else if (identity.size() != 2 * seed.size() ||
               sodium_hex2bin(seed.data(), seed.size(), identity.data(), identity.size(), nullptr, nullptr,
                              nullptr) != 0) {
        return failure(
            {.cause = "an identity is 64 hexadecimal digits, as UdpTransport::identity gives them"});
    }
    crypto_kx_seed_keypair(made.public_key_.data(), made.private_key_.bytes.data(), seed.data());
    crypto_generichash_keygen(made.numbering_key_.bytes.data());
    return made;
}

Result<Credentials> Credentials::for_host(std::string password, std::string_view identity) {
    Result<Credentials> made = for_client(std::move(password), identity);
    if (!made) return made;
    PasswordSalt salt{};
    randombytes_buf(salt.data(), salt.size());
    if (!made->use_salt(salt)) return failure({.cause = "a password needs 64 MB of free memory"});
    return made;
}

std::string Credentials::identity() const {
    std::array<char, 2 * sizeof(SecretKey) + 1> text{};
    return sodium_bin2hex(text.data(), text.size(), seed_.bytes.data(), seed_.bytes.size());
}

std::uint64_t Credentials::number_of(const PublicKey& client) const {
    std::array<std::uint8_t, crypto_generichash_BYTES> hash{};
    crypto_generichash(hash.data(), hash.size(), client.data(), client.size(), numbering_key_.bytes.data(),
                       numbering_key_.bytes.size());
    std::uint64_t number = 0;
    std::memcpy(&number, hash.data(), sizeof number);
    return number | 1;
}

bool Credentials::use_salt(const PasswordSalt& salt) {
    if (!has_password() || salt_ == salt) return true;
    SecretKey key;
    if (crypto_pwhash(key.bytes.data(), key.bytes.size(), password_.data(), password_.size(), salt.data(),
                      argon_passes, argon_memory, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return false;
    }
    salt_ = salt;
    password_key_ = key;
    return true;
}

}  // namespace shmup::detail::net
