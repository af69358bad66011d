"""The few operations on sets of cells, against SciPy's."""

import numpy
import pytest
import shapes
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from tromino.model import masks


@st.composite
def noise(draw):
    shape = draw(st.integers(1, 30)), draw(st.integers(1, 30))
    return numpy.random.default_rng(draw(st.integers(0, 999))).random(shape) < draw(st.floats(0, 1))


@given(st.one_of(noise(), st.integers(0, 9).map(lambda seed: shapes.maze(40, 1, seed))))
def test_components_and_their_hulls(mask):
    (labels, count), (expected, total) = masks.label(mask), ndimage.label(mask)
    assert (labels.tolist(), count) == (expected.tolist(), total)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(masks, "_CHUNK", 50)
        hulls, sizes = masks.hulls(labels, count), masks.sizes(labels, count)
    assert [hull.slices for hull in hulls] == ndimage.find_objects(expected)
    assert sizes.tolist() == numpy.bincount(expected.ravel()).tolist()


@given(noise())
def test_patches_of_equal_values(values):
    labels, count = masks.label_patches(values, numpy.ones_like(values))
    assert count == ndimage.label(values)[1] + ndimage.label(~values)[1]
    assert len(set(zip(labels.flat, values.flat, strict=True))) == count


@given(noise(), st.integers(1, 5))
def test_spreading_and_squares(mask, steps):
    seed = mask & numpy.eye(*mask.shape, dtype=bool)
    assert (masks.spread(mask) == ndimage.binary_dilation(mask)).all()
    assert (
        masks.spread(seed, steps, mask) == ndimage.binary_dilation(seed, None, steps, mask)
    ).all()
    opened = ndimage.binary_opening(mask, numpy.ones((steps, steps), bool))
    assert (masks.in_squares(mask, steps) == opened).all()
