/* Stands in for GCC's <bits/stdc++.h>. The rest is slow to compile, so tromino_usual.h lacks it. */
#include "tromino_usual.h"

#include <cassert>
#include <cctype>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <exception>
#include <forward_list>
#include <iterator>
#include <limits>
#include <locale>
#include <memory>
#include <mutex>
#include <random>
#include <regex>
#include <stdexcept>
#include <thread>
#include <type_traits>
#include <utility>
#include <valarray>

#if __cplusplus >= 201703L
#include <any>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus > 201703L && __has_include(<ranges>)
#include <bit>
#include <ranges>
#include <span>
#endif
