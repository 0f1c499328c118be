// What the judge puts before a solution in C++.
#include "headers.hpp"

using namespace std;
