"""Room for the numbers that the C module gives, and the forms in which a caller gets them."""

import sys
from typing import Any

Numbers = tuple[int, int, Any, bool]  # rows, columns, the buffer, and whether any may be infinite
INFINITE = 2**63 - 1


def make_bytes(rows: int, cols: int) -> bytearray:
    return bytearray(8 * rows * cols)


def make_array(rows: int, cols: int) -> Any:
    return sys.modules["numpy"].empty((rows, cols), "int64")


def as_lists(numbers: Numbers) -> list[list[int | None]]:
    rows, cols, buffer, _ = numbers
    flat = memoryview(buffer).cast("q")
    return [
        [None if n == INFINITE else n for n in flat[r * cols : (r + 1) * cols]] for r in range(rows)
    ]


def as_masked(array: Any, may_be_infinite: bool) -> Any:
    masked = sys.modules["numpy"].ma
    if may_be_infinite:
        return masked.masked_equal(array, INFINITE, copy=False)
    view = array.view(masked.MaskedArray)
    view.fill_value = INFINITE
    return view
