#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>

namespace shmup::detail::net {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;
using PublicKey = std::array<std::uint8_t, 32>;
using PasswordSalt = std::array<std::uint8_t, 16>;

/// Is wiped when it goes.
struct SecretKey {
    std::array<std::uint8_t, 32> bytes{};

    SecretKey() = default;
    SecretKey(const SecretKey&) = default;
    SecretKey& operator=(const SecretKey&) = default;
    ~SecretKey();
};

/// What one machine proves itself with, over all its connections: a key pair, and the password's key.
class Credentials {
public:
    /// The key pair comes from `identity`, or is random if that is empty.
    /// Runs Argon2id here, with a salt of its own, and never again.
    static Result<Credentials> for_host(std::string password, std::string_view identity);
    /// Leaves Argon2id until a host has told its salt.
    static Result<Credentials> for_client(std::string password, std::string_view identity);

    /// Derives the password's key, unless it has the one for this salt. False if there is too little memory.
    bool use_salt(const PasswordSalt& salt);

    /// The seed of the key pair, in hexadecimal.
    std::string identity() const;
    /// A number other than 0 for the owner of a key. It is a keyed hash, so that nobody else can work out
    /// two keys that get the same one.
    std::uint64_t number_of(const PublicKey& client) const;

    bool has_password() const { return !password_.empty(); }
    PasswordSalt salt() const { return salt_.value_or(PasswordSalt{}); }
    /// All zeros without a password.
    const SecretKey& password_key() const { return password_key_; }
    const PublicKey& public_key() const { return public_key_; }
    const SecretKey& private_key() const { return private_key_; }

private:
    Credentials() = default;

    std::string password_;
    std::optional<PasswordSalt> salt_;
    SecretKey password_key_;
    PublicKey public_key_{};
    SecretKey seed_, private_key_, numbering_key_;
};

}  // namespace shmup::detail::net
