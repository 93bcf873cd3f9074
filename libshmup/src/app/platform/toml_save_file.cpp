#include <utility>

#include <shmup/app/toml_save_file.hpp>

namespace shmup {
namespace {

Result<void> read_whole_save(const TomlTable& table, int version, FunctionRef<void(const TomlTable&)> read) {
    table.require("version");
    table.integer("version", version, 1, version);
    read(table);
    if (!table.has("end")) table.refuse("end", "the file is cut short: its last line, [end], is missing");
    static_cast<void>(table.table("end"));  // A key that was added under [end] is reported, not dropped.
    return table.finish();
}

tl::unexpected<Error> with_outcome(Error error, const std::string& outcome) {
    error.cause += "\n" + outcome;
    error.excerpt.clear();
    return failure(std::move(error));
}

}  // namespace

TomlSaveFile::TomlSaveFile(Result<SaveFolder> folder, std::string_view name, int version)
    : folder_(std::move(folder)),
      name_(name),
      version_(version),
      may_save_(failure({"it must be loaded before it is saved", name_})) {}

Result<void> TomlSaveFile::load_table(FunctionRef<void(const TomlTable&)> read) {
    const auto stop_saving = [&](const Error& error) {
        may_save_ = failure(error);
        return with_outcome(error, "Nothing will be saved.");
    };
    const auto bytes = folder_.and_then([&](const SaveFolder& folder) { return folder.read(name_); });
    if (!bytes) return stop_saving(bytes.error());
    may_save_ = {};
    if (!*bytes) return {};

    const FilePath path = folder_->path() / name_;
    const Result<TomlTable> table = parse_toml(**bytes, path);
    if (table && table->integer64("version") > version_)
        return stop_saving({"written by a newer version of the game", path.text()});
    const Result<void> whole =
        table.and_then([&](const TomlTable& file) { return read_whole_save(file, version_, read); });
    if (whole) return {};

    const Result<FilePath> kept = folder_->set_aside(name_);
    if (!kept) return stop_saving(with_outcome(whole.error(), to_string(kept.error())).value());
    return with_outcome(whole.error(), "The save file is damaged. It is kept as " + kept->text());
}

Result<void> TomlSaveFile::save(FunctionRef<void(TomlWriter&)> write) const {
    if (!may_save_) return may_save_;
    TomlWriter table;
    table.integer("version", version_);
    write(table);
    table.table("end");
    return folder_->write(name_, table.to_string());
}

}  // namespace shmup
