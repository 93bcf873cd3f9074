# Builds for this machine, with clang 19 and libc++.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# Mesa's software renderer generates code for GCC's unwinder, so that must come before LLVM's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--push-state,--no-as-needed -lgcc_s -Wl,--pop-state")
