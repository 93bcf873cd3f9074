#include <algorithm>

#include <shmup/formats/file.hpp>

#include "base/internal.hpp"
#include "formats/file/native_path.hpp"

namespace shmup {

std::string FilePath::extension() const {
    return detail::lower_case(FilePath(detail::native_path(*this).extension()).text());
}

FilePath FilePath::beside(std::string_view name) const {
    std::string portable(name);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return detail::native_path(*this).parent_path() / detail::native_path(portable);
}

FilePath FilePath::operator/(std::string_view name) const {
    return detail::native_path(*this) / detail::native_path(name);
}

}  // namespace shmup
