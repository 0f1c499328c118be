"""What the C module needs of numpy to give its numbers as a masked array."""

import importlib

INFINITE = 2**63 - 1


def make_model() -> tuple[object, ...]:
    """In the order that numbers.c lists."""
    numpy = importlib.import_module("numpy")
    model = numpy.ma.masked_array([0], dtype="int64", fill_value=INFINITE)
    bare, fields = type("Bare", (numpy.ndarray,), {}), vars(model)
    fill = fields["_fill_value"]
    return bare, type(model), fields, fill, model.dtype, numpy.zeros, numpy.dtype(bool)
