// The standard headers. Every solution in C++ gets the first part, as on the judge.
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#endif
#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <ranges>
#include <span>
#endif

// The rest of gcc's <bits/stdc++.h>, which libc++ lacks. These are slow to compile.
#ifdef HARNESS_ALL_HEADERS
#include <atomic>
#include <cctype>
#include <cerrno>
#include <cinttypes>
#include <clocale>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <exception>
#include <forward_list>
#include <fstream>
#include <future>
#include <initializer_list>
#include <iterator>
#include <locale>
#include <mutex>
#include <new>
#include <ratio>
#include <regex>
#include <stdexcept>
#include <thread>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <valarray>
#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#endif
#endif
#endif
