#include <shmup/formats/pattern_file.hpp>

namespace shmup {

Result<Script> load_pattern(const FilePath& path, const Vocabulary& vocabulary) {
    const Result<std::string> text = read_file(path, mebibyte);
    if (!text) return failure(text.error());
    return compile_pattern(*text, vocabulary, path.text());
}

}  // namespace shmup
