"""Arrays of large counts. Row i of a table is the number sum(table[i, k] << 32 * k).

Each limb sits in a uint64 and stays below 2^33 between carries. The spare bits let a whole row
of the board be swept with plain additions before anything must be carried.
"""

import numpy
from numpy.typing import NDArray

Table = NDArray[numpy.uint64]

BITS = 32
_SHIFT = numpy.uint64(BITS)
_LOW = numpy.uint64(2**BITS - 1)
_CHUNK = 2**15  # so many products of 17-bit digits still add up exactly in a float64
_MATRIX_LIMBS = 16  # for longer numbers, Python's own multiplication is faster


def carried(table: Table) -> Table:
    """A copy with each limb's overflow passed to the next, and one more limb if it is needed."""
    states, count = table.shape
    new_count = count + 1 if int(table[:, -1].max()) >= 2**BITS else count
    out = numpy.empty((states, new_count), numpy.uint64)
    for start in range(0, states, _CHUNK):
        old, new = table[start : start + _CHUNK], out[start : start + _CHUNK]
        if count > _MATRIX_LIMBS or states < _CHUNK:
            new[:, count:] = 0
            new[:, :count] = old & _LOW
            new[:, 1:] += old[:, : new_count - 1] >> _SHIFT
        else:  # NumPy is slow along a short last axis, so go limb by limb
            for k in range(new_count):
                low = old[:, k] & _LOW if k < count else numpy.uint64(0)
                new[:, k] = low + (old[:, k - 1] >> _SHIFT) if k else low
    return out


def as_int(limbs: Table) -> int:
    """The number in one row of a table."""
    low, high = ((part & _LOW).astype("<u4").tobytes() for part in (limbs, limbs >> _SHIFT))
    return int.from_bytes(low, "little") + (int.from_bytes(high, "little") << BITS)


def dot(first: Table, second: Table) -> int:
    """The exact sum of first[i] * second[i]."""
    total = 0
    for start in range(0, len(first), _CHUNK):
        one, other = first[start : start + _CHUNK], second[start : start + _CHUNK]
        if one.shape[1] > _MATRIX_LIMBS:
            total += sum(as_int(a) * as_int(b) for a, b in zip(one, other, strict=True))
        else:
            products = numpy.einsum("is,js->ij", _digits(one), _digits(other)).tolist()
            for i, line in enumerate(products):
                total += sum(int(value) << 16 * (i + j) for j, value in enumerate(line))
    return total


def _digits(table: Table) -> NDArray[numpy.float64]:
    """Row k holds every number's digit of weight 2^(16 k)."""
    digits = numpy.empty((2 * table.shape[1], len(table)))
    signed = table.T.astype(numpy.int64, order="C")
    digits[0::2], digits[1::2] = signed & 0xFFFF, signed >> 16
    return digits
