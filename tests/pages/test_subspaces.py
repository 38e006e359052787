from .harness import Page


def test_typing_a_matrix_changes_the_finding():
    page = Page("subspaces").type("1 2; 3 6")
    assert "Rank 1: a line of inputs goes to 0, and the outputs fill a line." in page.text
