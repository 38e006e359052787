import numpy as np
import pytest

from fourspaces.core.stats.codes import annotation_numbers


def test_an_annotation_of_numbers_and_blanks_is_numeric():
    found = annotation_numbers(["1", " 2.5 ", "", "-3e2", ".5"])
    np.testing.assert_array_equal(found, [1, 2.5, np.nan, -300, 0.5])


@pytest.mark.parametrize(
    "texts", [[], ["", " "], ["1", "wt"], ["1_1", "1_2"], ["Nan", "1"], ["inf", "1"], ["1e999", "1"]]
)
def test_any_other_is_not(texts):
    assert annotation_numbers(texts) is None
