import pytest

from .driver import Visitor, chromium, chromium_path, serve


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new user. A script error, a traceback or a request to another host fails the test."""
    visitors = []

    def open_tab(address="/", url=server.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1].open(address)

    yield open_tab
    for visitor in visitors:
        visitor.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "Traceback" not in server.log()
