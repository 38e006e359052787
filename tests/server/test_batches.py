"""A run's elements are held back to be sent together, but a slow run still shows what it has."""

import sys

from tests.browser.driver import serve

from .client import Client

_APP = """
import pathlib, time
import streamlit as st
import tests.conftest
from fourspaces.shell import housekeeping

def main():
    st.html("early ")
    while st.session_state.get("has-run") and not pathlib.Path(__file__).with_name("go-on").exists():
        time.sleep(0.01)
    for number in range(1200):
        st.html(f"{number} ")
    st.session_state["has-run"] = True

app = st.App(main, lifespan=housekeeping.lifespan)
"""


def test_a_slow_run_sends_its_start_before_its_end_and_all_comes_in_order(tmp_path):
    (tmp_path / "slow.py").write_text(_APP)
    with serve([sys.executable, "-m", "streamlit", "run", tmp_path / "slow.py"]) as server:
        user = Client(server.url, "")
        user._ask()
        while "early" not in user._receive().delta.new_element.html.body:
            pass
        (tmp_path / "go-on").touch()
        numbers = []
        while not (message := user._receive()).HasField("script_finished"):
            numbers += message.delta.new_element.html.body.split()
        user.leave()
    assert numbers == [str(number) for number in range(1200)]
