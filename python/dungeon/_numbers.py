"""What numbers.c needs of numpy to make a masked array. Only then is this file imported."""

import numpy

_ARRAY = numpy.ma.masked_array([0], dtype="int64", fill_value=2**63 - 1)
_BARE = type("Bare", (numpy.ndarray,), {})
# Those that each array has of its own come first.
_FIELDS = dict.fromkeys(["_mask", "_fill_value", "_optinfo", "_basedict"]) | vars(_ARRAY)
_COPY_FILL_VALUE = vars(_ARRAY)["_fill_value"].__copy__

MODEL = _BARE, _ARRAY.dtype, numpy.zeros, numpy.dtype(bool), _COPY_FILL_VALUE, _FIELDS
