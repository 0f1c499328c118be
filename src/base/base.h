/* The front of base/: the small tools that every layer may use. */
#include "base/grids.h"
#include "base/json.h"
#include "base/lexer.h"
#include "base/os/os.h"
#include "base/random.h"
#include "base/spool.h"
#include "base/tasks.h"
#include "base/text.h"
