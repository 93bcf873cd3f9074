#include <filesystem>
#include <string>

#include <shmup/formats/program_folder.hpp>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace shmup {

#ifdef __EMSCRIPTEN__

// The program is no file there. This is where its page puts its assets.
Result<FilePath> program_folder() {
    return FilePath("/game");
}

#else

namespace {

std::filesystem::path program_path() {
#if defined(_WIN32)
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
#elif defined(__APPLE__)
    std::string name(32768, '\0');
    auto size = static_cast<std::uint32_t>(name.size());
    _NSGetExecutablePath(name.data(), &size);
    return name.c_str();
#else
    return "/proc/self/exe";
#endif
}

}  // namespace

Result<FilePath> program_folder() {
    std::error_code code;
    const std::filesystem::path program = std::filesystem::canonical(program_path(), code);
    if (code) return failure({.cause = "cannot find the program's own folder: " + code.message()});
    return FilePath(program.parent_path());
}

#endif

}  // namespace shmup
