#include <algorithm>

#include <shmup/formats/file.hpp>

#include "base/internal.hpp"
#include "formats/file/native_path.hpp"
#include "formats/file/virtual_files.hpp"

// A file system's paths are joined as text, so that they are the same on every platform.

namespace shmup {

FilePath::FilePath(VirtualFileSystem file_system)
    : text_(file_system.name),
      file_system_(std::make_shared<const VirtualFileSystem>(std::move(file_system))) {}

FilePath FilePath::with_text(std::string text) const {
    FilePath other(std::move(text));
    other.file_system_ = file_system_;
    return other;
}

std::string FilePath::stem() const {
    return FilePath(detail::native_path(*this).stem()).text();
}

std::string FilePath::extension() const {
    return detail::lower_case(FilePath(detail::native_path(*this).extension()).text());
}

FilePath FilePath::beside(std::string_view name) const {
    std::string portable(name);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    if (file_system_) return with_text(text_.substr(0, text_.find_last_of("/\\") + 1)) / portable;
    return detail::native_path(*this).parent_path() / detail::native_path(portable);
}

FilePath FilePath::operator/(std::string_view name) const {
    if (!file_system_) return detail::native_path(*this) / detail::native_path(name);
    std::string text = detail::is_absolute_name(name) ? "" : text_;
    if (!text.empty() && !text.ends_with('/')) text += '/';
    return with_text(text.append(name));
}

}  // namespace shmup
