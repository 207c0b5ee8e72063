"""Times key to next term in Chromium, with network delay added, and weighs the desk's first load.

    python -m benchmarks.site.desk [--candidates 100000]

It labels the project `large`, which it builds if the site has none.
"""

import argparse
import shutil
import sys

import numpy as np
from django.urls import reverse
from playwright.sync_api import CDPSession, Page, sync_playwright

from annotation.links import issue_link
from annotation.models import Link
from benchmarks.site.large_project import SLUG, large_project
from benchmarks.site.server import HOST, Server

FRAME_MS = 1000 / 60
DELAY_MS = 100
KEYS = 300

# A message posted from an animation frame arrives once that frame has been drawn.
STOPWATCH = """() => {
  const term = () => document.querySelector("[data-current-term]")?.dataset.currentTerm;
  let before;
  window.timings = [];
  addEventListener("keydown", () => (before = term()), { capture: true });
  addEventListener("keydown", ({ timeStamp }) => {
    const frame = new MessageChannel();
    frame.port1.onmessage = () => timings.push(performance.now() - timeStamp);
    const look = () =>
      term() && term() !== before ? frame.port2.postMessage(0) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}"""
LOADED = """() => performance.getEntries().filter((entry) => "transferSize" in entry)
  .map((entry) => [entry.transferSize, entry.decodedBodySize])"""


def processor_ms(session: CDPSession) -> float:
    """What the page's main thread has used so far. A busy machine hardly changes it."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "TaskDuration") * 1000


def measure(page: Page, address: str) -> None:
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    delay = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", delay)
    page.goto(address, wait_until="networkidle")
    sent, unpacked = np.sum(page.evaluate(LOADED), axis=0) / 1000
    print(f"First load, with the terms fetched ahead: {sent:.0f} KB sent, {unpacked:.0f} KB unpacked")

    requests: list[object] = []
    page.on("request", lambda request: requests.append(request))
    page.evaluate(STOPWATCH)
    network.send("Performance.enable", {"timeDomain": "threadTicks"})
    used = processor_ms(network)
    for number in range(KEYS):
        page.keyboard.press(str(1 + number % 4))
        page.wait_for_timeout(100)
    page.locator('[data-summary][data-state="saved"]').wait_for()
    for name, value in zip(("median", "p95"), np.percentile(page.evaluate("timings"), [50, 95]), strict=True):
        print(f"Key to next term drawn, {name}: {value:.1f} ms, {value / FRAME_MS:.2f} frames")
    print(f"Main thread's work a label, saving included: {(processor_ms(network) - used) / KEYS:.1f} ms")
    print(f"Requests a label: {len(requests) / KEYS:.2f}")


def main(candidates: int) -> None:
    program = shutil.which("chromium") or sys.exit("This benchmark needs `chromium` on PATH.")
    project = large_project(candidates, labels=0)
    link = issue_link(project.panel.all()[0].user, Link.Purpose.SIGN_IN)
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(
            base_url=f"http://{HOST}:{server.port}", viewport={"width": 1366, "height": 768}
        )
        page.goto(link)
        measure(page, reverse("desk", args=[SLUG]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=100_000)
    main(**vars(parser.parse_args()))
