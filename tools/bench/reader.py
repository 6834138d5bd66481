"""Times a built site as a reader on a slow phone meets it."""

import gzip
import mimetypes
import os
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

SLOWDOWN, BITS_A_SECOND, LATENCY = 4, 1.6e6, 0.15
ENTRY = "terms/gradient-descent.html"
PAINT = """new Promise((done) => new PerformanceObserver((seen) =>
  seen.getEntriesByName("first-contentful-paint").forEach((p) => done(p.startTime))
).observe({ type: "paint", buffered: true }))"""
READY = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
# From setting an input to the end of the first frame that shows `awaited`.
INPUT = """async (input, [value, awaited]) => {
  const began = performance.now();
  input.focus();
  input.value = value;
  input.dispatchEvent(new Event("input"));
  do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  while (!document.querySelector(awaited));
  return performance.now() - began;
}"""
RUN = """async (cell) => {
  const began = performance.now(), button = cell.querySelector(".run-bar button");
  button.click();
  await new Promise((done) => new MutationObserver(
    () => button.textContent === "Run" && done()).observe(button, { childList: true }));
  const status = cell.querySelector(".run-status").textContent;
  if (!/checks passed/.test(status)) throw new Error(status);
  return performance.now() - began;
}"""


@cache
def _content(file: Path) -> tuple[bytes, dict[str, str]]:
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    headers = {"Content-Type": kind, "Cache-Control": "max-age=600", "ETag": '"1"'}
    if file.suffix in (".zip", ".woff2", ".png"):
        return file.read_bytes(), headers
    return gzip.compress(file.read_bytes(), 6), headers | {"Content-Encoding": "gzip"}


class _SlowServer(ThreadingHTTPServer):
    """All requests share one slow link, a worker's too, which CDP may not slow."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.link, self.free_at = site, threading.Lock(), 0.0

    def carry(self, size: int) -> None:
        with self.link:
            # A sleep that ran a little over must not cost bandwidth.
            start = max(self.free_at, time.monotonic() - 0.005)
            arrival = self.free_at = start + 8 * size / BITS_A_SECOND
        time.sleep(max(0, arrival - time.monotonic()))


class _Handler(BaseHTTPRequestHandler):
    server: _SlowServer
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self) -> None:
        body, headers = _content(self.server.site / self.path[1:].partition("?")[0])
        is_held = "If-None-Match" in self.headers
        time.sleep(LATENCY)
        self.send_response_only(304 if is_held else 200)
        for header in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(*header)
        with suppress(ConnectionError):
            self.end_headers()
            for start in range(0, 0 if is_held else len(body), 4096):
                self.server.carry(len(part := body[start : start + 4096]))
                self.wfile.write(part)


def _slow_down(page: Page, rate: int) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})


@contextmanager
def _slow_workers(browser: Browser) -> Iterator[None]:
    """CDP slows only a page's own thread, so pause its whole process by turns."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = [p["id"] for p in found["processInfo"] if p["type"] == "renderer"]
    processes, over = [*map(psutil.Process, ids)], threading.Event()

    def alternate() -> None:
        while not over.is_set():
            for act, turns in ("suspend", SLOWDOWN - 1), ("resume", 1):
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        getattr(process, act)()
                time.sleep(0.005 * turns)

    (thread := threading.Thread(target=alternate)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _visits(browser: Browser, root: str, note: Callable[[str, float], None]) -> None:
    @contextmanager
    def fresh(path: str, rate: int = SLOWDOWN) -> Iterator[Page]:
        size = {"width": 390, "height": 844}
        with browser.new_page(viewport=size, is_mobile=True, has_touch=True) as page:
            _slow_down(page, rate)
            page.goto(root + path)
            page.wait_for_load_state("networkidle")
            yield page

    def load(page: Page, name: str) -> None:
        note(f"{name}, first paint", page.evaluate(PAINT))
        note(f"{name}, scripts ready", page.evaluate(READY))

    for path in "a-z.html", "checks.html":
        with fresh(path) as page:
            load(page, path)
    with fresh("index.html") as page:
        load(page, "home page")
        box, shown = page.locator("article input[name=q]"), "article .results"
        first = box.evaluate(INPUT, ["g", f"{shown} a"])
        note("search, first keystroke to names", first)
        rest = box.evaluate(INPUT, ["g", f"{shown}:not([aria-busy]) a"])
        note("search, first keystroke to the whole index", first + rest)
        for query in "gr", "gra", "gradient de", "gradient decent":
            note("search, a later keystroke", box.evaluate(INPUT, [query, shown]))
    with fresh(ENTRY) as page:
        load(page, "entry")
        slider = page.locator(".slider input").first
        slider.evaluate(INPUT, [0, ".slider-live"])
        for frame in range(1, 10):
            note("a slider's frame", slider.evaluate(INPUT, [frame, ".slider-live"]))
        page.goto(f"{root}terms/logloss.html")
        load(page, "next entry")
    with fresh(ENTRY, rate=1) as page, _slow_workers(browser):
        cell = page.locator(".cell.live").last
        for name in "first Run", "second Run":
            note(name, cell.evaluate(RUN))
        page.reload()
        note("first Run, Python in the cache", cell.evaluate(RUN))


def measure(site: Path, repeats: int) -> None:
    """Print the median of each time. Each repeat starts with an empty cache."""
    print(
        f"A phone: 390 px, CPU {SLOWDOWN} times slower, {BITS_A_SECOND / 1e6} Mbit/s, "
        f"{LATENCY * 1000:.0f} ms a request, gzip"
    )
    for file in site.glob("_static/python/*/*"):
        _content(file)  # compressing these would delay their first answer
    times = defaultdict(list)
    with _SlowServer(site) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        root = f"http://127.0.0.1:{server.server_port}/"
        try:
            for _ in range(repeats):
                _visits(browser, root, lambda name, ms: times[name].append(ms))
        finally:
            server.shutdown()
    for name, values in times.items():
        print(f"  {name}: {median(values):,.0f} ms")
