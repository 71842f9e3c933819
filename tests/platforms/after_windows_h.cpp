// The public headers compile in a game that has included <windows.h> without NOMINMAX.

// Microsoft's standard library stands these macros, but GCC's and LLVM's do not. So its headers come first.
#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

#ifdef _WIN32
#undef NOMINMAX
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
#endif

// MinGW's <windows.h> keeps these two from C++, and Microsoft's does not.
#ifndef min
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif

#include <capi/spawnwell.h>
#include <spawnwell/spawnwell.hpp>
