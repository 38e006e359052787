"""The choices are real keywords of every reader that takes them."""

import inspect
import io
from typing import get_type_hints

import pytest

from fourspaces.core import Choices, Source, read_table
from fourspaces.core.readers.choices import ChoiceKeywords
from fourspaces.core.readers.isolated import IsolatedSource

MEMBERS = [getattr(kind, name) for kind in (Source, IsolatedSource) for name in ("table", "guess", "preview")]


def test_type_checkers_see_the_fields_of_choices():
    assert get_type_hints(ChoiceKeywords) == get_type_hints(Choices)


@pytest.mark.parametrize("reader", [read_table, *MEMBERS])
def test_the_signature_has_each_keyword_and_its_default(reader):
    parameters = inspect.signature(reader).parameters
    assert list(parameters)[-16:] == list(get_type_hints(Choices))
    assert (parameters["item"].default, parameters["strays"].default) == (None, "refuse")


def test_a_misspelt_keyword_is_named_before_any_file_is_read():
    with pytest.raises(TypeError, match=r"read_table\(\) has no keyword 'header'. Did you mean 'header_row'"):
        read_table(io.BytesIO(), header=1)
    with pytest.raises(TypeError, match=r"preview\(\) has no keyword 'xyz'"):
        IsolatedSource(b"1,2").preview(xyz=1)
