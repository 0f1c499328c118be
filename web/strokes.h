/* A canvas that lists what is drawn on it, for the page to paint. */
#pragma once

#include "draw/draw.h"

/* It adds each stroke to an open array, as web/src/types.d.ts describes. */
typedef struct web_strokes {
    dg_canvas canvas;
    dg_json *json;
} web_strokes;

web_strokes web_strokes_into(dg_json *json);
