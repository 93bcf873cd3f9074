#include <shmup/base/result.hpp>

namespace shmup {

std::string to_string(const Error& error) {
    std::string place = error.file;
    for (const int number : {error.line, error.column}) {
        if (number > 0) place.append(place.empty() ? "" : ":").append(std::to_string(number));
    }
    std::string text = place.empty() ? error.cause : place + ": " + error.cause;
    return error.excerpt.empty() ? text : text + "\n" + error.excerpt;
}

}  // namespace shmup
