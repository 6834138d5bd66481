"""The built site, served under a sub-path on this machine, Chromium and WebKit."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.project import real_site

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
PREFIX = "/en/latest/"
FRAME = """const frame = document.createElement("iframe");
    const url = new URL(location);
    url.searchParams.set("framed", "");
    frame.src = url;
    frame.style = `width: ${arguments[0]}px; height: 740px; border: 0`;
    document.body.replaceChildren(frame);
    return new Promise((done) => (frame.onload = () => done(frame)));"""


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(path.removeprefix(PREFIX)) if inside else ""

    def log_message(self, *args):
        pass


@contextmanager
def served(folder):
    """The URL of any folder, under a sub-path as on Read the Docs."""
    handler = partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return real_site(tmp_path_factory.mktemp("served") / "en")


@pytest.fixture(scope="session")
def feed(site):
    return json.loads((site / "terms.json").read_bytes())


@pytest.fixture(scope="session")
def terms(feed):
    """The entries with checks."""
    return [term for term in feed["terms"] if term["checks"]]


@pytest.fixture(scope="session")
def base(site):
    with served(site) as url:
        yield url


@pytest.fixture(scope="session")
def launch():
    """Start a Chromium, with Playwright's options."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=path)


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture(scope="session")
def tabs():
    """The pages that stay open between tests, by their settings."""
    return {}


@pytest.fixture
def visit(browser, base, site, tabs):
    """Open a page. Any console error or outside request fails the test.

    A test that only looks can `reuse` an earlier one's tab, which is far quicker.
    """
    faults, roots = [], {base}

    def on_request(request):
        if not request.url.startswith((*roots, site.as_uri(), "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    def open_page(path, phone=False, root=base, reuse=False, **options):
        roots.add(root)
        options = (PHONE if phone else {}) | options
        page = tabs.get(repr(options)) if reuse else None
        page = page or browser.new_context(**options).new_page()
        if reuse:
            tabs[repr(options)] = page
            page.bring_to_front()  # a tab in the background gets little CPU
            page.set_viewport_size(options.get("viewport") or page.viewport_size)
            page.emulate_media(color_scheme=options.get("color_scheme", "light"))
        else:
            cleanup.callback(page.context.close)
        for event, listener in {
            "request": on_request,
            "pageerror": lambda error: faults.append(f"{page.url}: {error}"),
            "console": lambda m: m.type == "error" and faults.append(m.text),
        }.items():
            page.on(event, listener)
            cleanup.callback(page.remove_listener, event, listener)
        page.goto(root + path)
        return page

    with ExitStack() as cleanup:
        yield open_page
    assert faults == []


@pytest.fixture(scope="session")
def webkit_driver():
    """Safari's engine, driven by Selenium on a screen of its own."""
    driver = shutil.which("WebKitWebDriver")
    program = max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=None)
    if not (driver and program and shutil.which("Xvfb")):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("WebKit needs Debian's webkit2gtk-driver and xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(screen.terminate)
        env = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
        service = webdriver.WebKitGTKService(driver, env=env)
        service.start()
        stack.callback(service.stop)
        link = RemoteConnection(client_config=ClientConfig(service.service_url))
        yield stack.enter_context(webdriver.Remote(link, options=options))


@pytest.fixture
def webkit(webkit_driver, base):
    """Open a page in WebKit, with its fonts loaded, and give Selenium's driver.

    The window cannot be as narrow as a phone, so a `width` puts the page in a frame.
    """

    def open_page(path, width=None, root=base):
        webkit_driver.get("about:blank")
        webkit_driver.set_window_size(1280, 1000)
        webkit_driver.get(root + path)
        if width:
            webkit_driver.switch_to.frame(webkit_driver.execute_script(FRAME, width))
        webkit_driver.execute_script("return document.fonts.ready.then(() => {})")
        return webkit_driver

    return open_page
