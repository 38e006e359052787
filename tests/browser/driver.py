"""Starts the real app and drives it in Chromium. The benchmarks and the screenshot script use it too."""

import contextlib
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
FROM_CLONE = (sys.executable, "-m", "streamlit", "run", "app.py")
_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-background-networking",
    # The name in docs/serving.md. Unlike localhost, it counts as insecure over plain HTTP.
    "--host-resolver-rules=MAP maths.example.org 127.0.0.1",
    "--no-proxy-server",
]
# Nothing is running, and every scene has been painted.
_SETTLED = """() => (location.protocol === 'file:'
        || document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning')
    && document.querySelector('.st-key-save, .fs-player') && !document.querySelector('[data-testid=stSkeleton]')
    && !document.querySelector('.st-key-player:not(:has(.fs-player[aria-busy=false]))')
    && [...document.querySelectorAll('[class*=st-key-scene-], .fs-fill')].every(
        (host) => !host.checkVisibility() || host.querySelector('[data-drawn=true]'))"""


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(command=FROM_CLONE, folder=ROOT, prefix=""):
    """A fresh server on a free loopback port. Yields its process, with `url` and `log()` added."""
    port = free_port()
    options = ["--server.port", str(port), "--server.headless", "true"]
    with tempfile.TemporaryDirectory() as scratch, open(Path(scratch, "log"), "w") as log:
        server = subprocess.Popen([*command, *options], cwd=folder, stdout=log, stderr=log)
        server.url, server.log = f"http://127.0.0.1:{port}{prefix}", Path(log.name).read_text
        try:
            wait_for(server)
            yield server
        finally:
            server.kill()
            server.wait()


def wait_for(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(3000):
        with contextlib.suppress(OSError), direct.open(f"{server.url}/_stcore/health", timeout=5):
            return
        if server.poll() is not None:
            break
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{server.log()}")


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)


class Visitor:
    """One user's tab. `faults` collects script errors and requests to other hosts."""

    def __init__(self, browser, url, width=1280, height=720, **options):
        self.url, self.faults = url, []
        self.page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        if not request.url.startswith((self.url, "blob:", "data:", "file:")):
            self.faults.append(f"request to {request.url}")

    def close(self):
        self.page.context.close()

    def settle(self, pause=350):
        """Wait until the app has been at rest for a moment, since a change takes a little to start a run."""
        for _ in range(200):
            self.page.wait_for_function(_SETTLED)
            self.page.wait_for_timeout(pause)
            if self.page.evaluate(f"!!({_SETTLED})()"):
                break
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        return self

    def open(self, address="/"):
        self.page.goto(self.url + address)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def go(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        return self.settle()

    def type(self, matrix):
        self.page.get_by_label("Matrix as text").fill(matrix)
        self.page.get_by_label("Matrix as text").press("Control+Enter")
        return self.settle()

    def upload(self, path):
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(path)
        return self.settle()

    def click(self, words):
        """Press the button, tab, toggle or segment with these words."""
        if self.page.locator(".st-key-footer").get_by_text(words, exact=True).count():
            self.unfold()
        self.page.get_by_text(words, exact=True).filter(visible=True).first.click()
        return self.settle()

    def unfold(self):
        """Open the sidebar's list of ways to share, save or teach, if it is folded."""
        for folded in self.page.locator(".st-key-footer details:not([open]) > summary").all():
            folded.click()
        return self

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def drag(self, handle, right, down, steps=8):
        grip = self.page.locator(f"[data-handle={handle}]")
        grip.scroll_into_view_if_needed()
        box = grip.bounding_box()
        return self.sweep(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, right, down, steps)

    def sweep(self, x, y, right, down, steps=8):
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=steps)
        self.page.mouse.up()
        return self.settle()

    def download(self, button):
        """The path of the file that pressing this locator saves."""
        if not button.is_visible():
            self.unfold()
        with self.page.expect_download() as saved:
            button.click()
        return Path(saved.value.path())

    def export(self, index=0):
        """The path of the CSV from the menu under one of the tables on show."""
        self.page.get_by_role("button", name="Export").filter(visible=True).nth(index).click()
        path = self.download(self.page.get_by_role("button", name="Save as CSV"))
        self.page.keyboard.press("Escape")
        return path

    def scene(self, name):
        return self.page.locator(f"[data-scene={name}]")

    def traces(self, name, pane=0):
        return self.scene(name).locator(".fs-plot").nth(pane).evaluate("(plot) => plot.data")

    @property
    def listed(self):
        """What the sidebar says is open."""
        names = self.page.locator(".st-key-workspace :is([role=radiogroup] p, strong)").all_inner_texts()
        return [name.replace("\u2060", "") for name in names]

    @property
    def finding(self):
        return self.page.locator(".fs-finding").first.inner_text()

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()
