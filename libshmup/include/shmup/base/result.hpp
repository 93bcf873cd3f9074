#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace shmup {

/// Why some data was refused, and where.
struct Error {
    std::string cause{};
    std::string file{};  ///< UTF-8; empty when the data came from no file.
    int line = 0;        ///< From 1; 0 when the fault has no place in a text.
    int column = 0;      ///< From 1, in characters.
    /// For errors in source text: the faulty line, and under it a caret at the column.
    std::string excerpt{};
};

/// `file:line:column: cause`, less the parts that are unknown, then the excerpt on its own lines.
std::string to_string(const Error& error);

}  // namespace shmup
/// \cond
/// What `value()` throws for a failed `Result`. It says the error, so an uncaught one still tells the cause.
template <>
class tl::bad_expected_access<shmup::Error> : public std::exception {
public:
#ifdef TL_EXPECTED_EXCEPTIONS_ENABLED
    explicit bad_expected_access(shmup::Error error) : error_(std::move(error)), text_(to_string(error_)) {}
#else
    // Without exceptions, tl::expected would go on as if there were a value, so this aborts. Its signature
    // differs from the one above, so that a program may link code built with and without exceptions.
    explicit bad_expected_access(const shmup::Error& error) {
        std::fprintf(stderr, "value() of a failed Result: %s\n", to_string(error).c_str());
        std::abort();
    }
#endif
    const char* what() const noexcept override {
        return text_.c_str();
    }
    const shmup::Error& error() const {
        return error_;
    }

private:
    shmup::Error error_;
    std::string text_;
};
/// \endcond
namespace shmup {

/// A value, or why there is none. `value()` of a failed one throws, or without exceptions says why and
/// aborts.
template <class T>
using Result = tl::expected<T, Error>;

/// Converts to any failed `Result`: `return failure({.cause = "no rows"});`
inline tl::unexpected<Error> failure(Error error) {
    return tl::unexpected<Error>(std::move(error));
}

/// `value()` for a result that has none: `require_success(app.load_atlas(path));` throws if it failed.
inline void require_success(const Result<void>& result) {
    if (!result) static_cast<void>(Result<bool>(failure(result.error())).value());
}

}  // namespace shmup
