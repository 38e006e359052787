import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from fourspaces.core import InputError, parse_cells, parse_matrix, subspaces


def value(entry):
    return parse_cells([[entry]]).values.item()


def nearest_float(entry):
    expression = sympy.sympify(entry, {"e": sympy.E}, rational=True)
    return float(str(expression.evalf(60, maxn=2_000)))


def random_entry(rng, depth):
    if not depth:
        return rng.choice(["pi", "e", f"sqrt({rng.randint(2, 99)})", f"{rng.randint(1, 99)}/7", "0.1"])
    a, b = random_entry(rng, depth - 1), random_entry(rng, depth - 1)
    forms = "A+B A-B A*B A/B A^3 sqrt(A^2+B^2) (1+A^2)^sin(B) exp(cos(A)) log(2+sin(A)) tan(A) 1e25+A-1e25"
    return rng.choice(forms.split()).replace("A", f"({a})").replace("B", f"({b})")


def test_surds_that_cancel_leave_the_rank_right():
    assert subspaces(parse_matrix("50-(50+sqrt(2)), 1; 2, 50-(50+sqrt(2))")).rank == 1


@pytest.mark.parametrize(
    "entry",
    [
        *["sqrt(2)^2-2", "sin(pi)", "cos(pi/2)", "log(e)-1", "tan(pi)", "sin(1e300*pi)", "0*pi", "0^pi"],
        *["sqrt(sqrt(2)^2-2)", "sin(pi)^2", "sin(pi)^(1/3)", "sqrt(3+2*sqrt(2))-1-sqrt(2)"],
    ],
)
def test_zeros_are_zero_and_have_no_sign(entry):
    assert repr(value(entry)) == "0.0"


@pytest.mark.parametrize(
    "entry",
    [
        *["(1e8+sqrt(2))-1e8", "1e30+sqrt(2)-1e30", "1e900+sqrt(2)-1e900", "sqrt(1e200+1)-1e100"],
        *["(exp(1e-200)-1)*1e200+1", "1/(exp(1e-60)-1)", "log(exp(1e-60)-1)", "sin(1e22)", "pi/1e320"],
        *["exp(pi*sqrt(163))-640320^3-744", "8^(1/3)", "(-pi)^3", "(-2)^cos(0)", "sin(pi)^0", "cos(pi/3)"],
        "1e23*sin(pi/6)*2",  # Halfway between two floats
    ],
)
def test_hard_entries_give_the_nearest_float(entry):
    assert value(entry) == nearest_float(entry)


def test_random_entries_give_the_nearest_float_in_every_thread():
    rng = random.Random(0)
    entries = [random_entry(rng, 3) for _ in range(100)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(value, entries)) == list(map(nearest_float, entries))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("1/(sqrt(2)^2-2)", "divides by zero"),
        ("tan(pi/2)", "divides by zero"),
        ("sin(pi)^-1", "divides by zero"),
        ("log(sin(pi))", "not positive"),
        ("log(-1)", "not positive"),
        ("sqrt(3-pi)", "complex"),
        ("(-8)^(1/3)", "complex"),
        ("exp(710)", "too large"),
        ("exp(1e1000)", "too large"),
        ("pi^pi^pi^pi^pi", "too large"),
        ("exp(-800)", "too close to 0"),
        ("sin(1e1400*pi)*1e1400", "too large|too many digits"),
        ("sin(sin(1e1400*pi)*1e1400)", "too many digits"),
    ],
)
def test_refusals(entry, cause):
    with pytest.raises(InputError, match=cause):
        value(entry)


def test_long_fractions_are_exact_only_while_their_digits_are_few_in_all():
    def powers(side):
        return parse_cells([[f"(1+1/{501 + side * i + j})^400" for j in range(side)] for i in range(side)])

    assert powers(2).exact[0][0].denominator == 501**400
    table = powers(20)
    assert table.exact is None
    assert table.values[0, 0] == 502**400 / 501**400
    assert "100,000 digits" in table.notes[0]


def test_a_matrix_has_one_budget_for_all_its_entries():
    waves = parse_cells([[f"sin({i}*{j}*pi/10)" for j in range(30)] for i in range(30)])
    assert waves.values[5, 5] == 1
    assert subspaces(waves).rank == 9
    assert value("sqrt(sin(7*pi))+1e-300") == 1e-300
    with pytest.raises(InputError, match="limit on arithmetic"):
        parse_cells([[f"sqrt(sin({k}*pi))" for k in range(1, 500)]])
    factor = "2" + "*1" * 400
    assert parse_matrix(f"[pi 2] * {factor}").values.tolist() == [[2 * math.pi, 4]]
    with pytest.raises(InputError, match="limit on arithmetic"):
        parse_matrix(f"{list(range(7_000))} * {factor}")
