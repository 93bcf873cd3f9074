#include <cstdio>

#include <shmup/formats/program_folder.hpp>

int outer_number();

int main() {
    const shmup::FilePath assets = shmup::program_folder().value() / "assets";
    std::printf("%d, %s\n", outer_number(), shmup::read_file(assets / "level.txt").value().c_str());
}
