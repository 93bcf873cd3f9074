#pragma once

// windows.h as Visual Studio has it. MinGW's C++ library does not compile with `min` and `max`, so all of it
// comes first.
#include <bits/stdc++.h>
#include <windows.h>

#if !defined(near) || !defined(far) || !defined(IN) || !defined(ERROR) || !defined(DrawText)
#error "windows.h has not defined its macros, so nothing would be checked"
#endif

// GLM undefines `min` and `max`. Once it has been included, they last, and every header of ours meets them.
#ifndef GLM_COMES_LATER
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#endif

// Microsoft's header gives C++ these too, and MinGW's does not.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define small char
