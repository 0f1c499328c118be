/* What the judge puts before a solution in C or C++. It also stands in for a header that is
 * missing, such as gcc's <bits/stdc++.h> on a Mac. */
#pragma once

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstdio>
#include <cstring>
#include <deque>
#include <fstream>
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
#include <valarray>
#include <vector>
#if __cplusplus >= 201703L
#include <optional>
#include <string_view>
#endif
#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <bit>
#include <ranges>
#include <span>
#endif
using namespace std;
#elif __has_include(<uthash.h>)
#include <uthash.h>
#endif
