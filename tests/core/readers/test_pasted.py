from fractions import Fraction

from core import parse_matrix


def test_rational_entries_stay_exact():
    assert parse_matrix("0.1 1/3; 2^-1 sqrt(4)").exact == [[Fraction(1, 10), Fraction(1, 3)], [0.5, 2]]
