"""Room for the numbers that the C module gives, and the forms in which a caller gets them."""

import sys
from functools import cache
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


@cache
def _masked_model() -> tuple[Any, Any, dict[str, Any]]:
    """A bare subclass of ndarray, the class of masked arrays, and the fields of one."""
    numpy = sys.modules["numpy"]
    model = numpy.ma.masked_array([0], dtype="int64", fill_value=INFINITE)
    return type("Bare", (numpy.ndarray,), {}), type(model), vars(model)


def make_masked(*shape: int) -> Any:
    """As numpy.ma.masked_array(numpy.empty(shape, "int64"), fill_value=INFINITE).

    That would take longer than solving 10,000 cells.
    """
    bare, masked, fields = _masked_model()
    fill = fields["_fill_value"].copy()
    array = bare(shape, fill.dtype)
    array.__class__ = masked
    array.__dict__ = {**fields, "_fill_value": fill, "_optinfo": {}, "_basedict": {}}
    return array


def mask_infinite(array: Any) -> Any:
    array._mask = sys.modules["numpy"].asarray(array) == INFINITE
    return array
