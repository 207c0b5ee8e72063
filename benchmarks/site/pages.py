"""Times every page that an admin or an economist can reach by links, and each search box.

    python -m benchmarks.site.pages [--candidates 500000 --labels 100000]

It uses the project `large`, which it builds if the site has none.
"""

import argparse
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import cycle, islice
from urllib.parse import parse_qsl, urldefrag, urlencode, urljoin, urlsplit

import lxml.html
import numpy as np
from django.contrib.auth.models import User
from django.urls import resolve, reverse

from benchmarks.site.large_project import large_project
from benchmarks.site.server import Server, Visitor

LINKS = "//a/@href | //@data-more | //@data-load | //@data-queue"
DOWNLOADS = {"export", "release", "workbook-download"}
SEARCHES = ["α", "φορ", "ΤΡΑΠΕΖΑ", "δημοσιο χρεος", "ζζζζ"]
# A page that the links reach in many ways is timed through this many of them.
ADDRESSES_A_PAGE = 10


def page_name(address: str) -> str:
    """The view and its query's names: the same page for another term has the same name."""
    parts = urlsplit(address)
    query = sorted(f"{name}={value}" if name == "sort" else name for name, value in parse_qsl(parts.query))
    return " ".join([str(resolve(parts.path).url_name), *query])


def addresses_in(page: bytes, address: str) -> Iterator[str]:
    tree = lxml.html.fromstring(page or b"<p>")
    for link in tree.xpath(LINKS):
        yield urldefrag(urljoin(address, link)).url
    for name in tree.xpath("//input[@type='search']/@name"):
        yield from (f"{urlsplit(address).path}?{urlencode({name: words})}" for words in SEARCHES)


def crawl(visitor: Visitor) -> dict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    waiting = deque(["/"])
    while waiting:
        address = waiting.popleft()
        if not address.startswith("/") or (name := page_name(address)).split()[0] in DOWNLOADS:
            continue
        if address not in found[name] and len(found[name]) < ADDRESSES_A_PAGE:
            found[name].append(address)
            # Sorts, filters and pages multiply, so only the plainest pages are read for more links.
            if len(found[name]) == 1 and len(name.split()) == 1:
                waiting.extend(addresses_in(visitor.request(address).body, address))
    return found


def p95(visitor: Visitor, addresses: list[str], repeats: int) -> float:
    seconds = []
    for address in islice(cycle(addresses), repeats):
        started = time.perf_counter()
        status = visitor.request(address).status
        seconds.append(time.perf_counter() - started)
        if status not in (200, 302):
            sys.exit(f"{address} answered {status}")
    return float(np.percentile(seconds, 95))


def main(candidates: int, labels: int, repeats: int) -> None:
    large_project(candidates, labels)
    with Server() as server:
        visitors = {
            name: Visitor(server, User.objects.get(username=name)) for name in ("admin", "economist1")
        }
        plainest = p95(visitors["admin"], [reverse("password")], 5 * repeats)
        times = {
            f"{user:11} {name}": p95(visitor, addresses, repeats)
            for user, visitor in visitors.items()
            for name, addresses in crawl(visitor).items()
        }
    print("    p95  × the password page")
    for name, seconds in sorted(times.items(), key=lambda item: -item[1]):
        print(f"{seconds * 1000:4.0f} ms  {seconds / plainest:5.1f}  {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=500_000)
    parser.add_argument("--labels", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=20)
    main(**vars(parser.parse_args()))
