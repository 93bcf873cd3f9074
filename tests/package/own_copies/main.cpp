// A program with a GL loader and a copy of stb of its own, beside the library's.
#include <cstdio>

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>

#include <shmup/shmup.hpp>
using namespace shmup;

int main() {
    auto app = App::open({.title = "Own copies"}).value();
    GladGLContext gl{};
    if (gladLoadGLContext(&gl, glfwGetProcAddress) == 0) return 1;
    std::printf("own glad: %s\n", gl.GetString(GL_VERSION) != nullptr ? "works" : "fails");

    app.next_frame();
    app.canvas().fill(rgb(0x102030));
    if (!app.save_screenshot("frame.png")) return 1;
    int width = 0, height = 0;
    unsigned char* pixels = stbi_load("frame.png", &width, &height, nullptr, 3);
    if (pixels == nullptr) return 1;
    std::printf("own stb reads: %d %d %d\n", pixels[0], pixels[1], pixels[2]);
    stbi_image_free(pixels);

    // The program's settings do not reach the library's copy.
    const unsigned char column[] = {1, 2};
    stbi_write_png("column.png", 1, 2, 1, column, 1);
    stbi_set_flip_vertically_on_load(1);
    std::printf("top pixel: %d\n", load_image("column.png").value().at(0, 0).red);

    // The readers of TOML and of maps throw inside the library. No exception may reach this program.
    std::printf("faults at lines %d and %d\n", parse_toml("\n= 1").error().line,
                parse_tiled_level("\n\n<map/>", "a.tmx").error().line);
}
