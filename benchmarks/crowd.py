"""Simulated judges who save marks over HTTP, on loopback and for a set time."""

import http.client
import json
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from statistics import quantiles
from typing import Any, NamedTuple


@dataclass
class Judge:
    port: int
    path: str
    body: Callable[[range], Any]  # the request that saves the judge's nth marks
    headers: dict[str, str] = field(default_factory=dict)
    confirmed: int = 0
    errors: int = 0
    waits: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def save(self, count: int) -> bool:
        body = json.dumps(self.body(range(self.confirmed, self.confirmed + count))).encode()
        headers = {"Content-Type": "application/json", **self.headers}
        start = time.perf_counter()
        try:
            self.connection.request("POST", self.path, body, headers)
            with self.connection.getresponse() as response:
                saved = response.status == 200 and b"error" not in response.read()
        except (OSError, http.client.HTTPException):
            saved = False
        if saved:
            self.waits.append(time.perf_counter() - start)
            self.confirmed += count
        else:
            self.errors += 1
            self.connection.close()
            time.sleep(0.2)
        return saved


class Outcome(NamedTuple):
    marks_a_second: int
    p95_ms: int
    errors: int


Running = Callable[[], bool]


def one_by_one(judge: Judge, running: Running) -> None:
    while running():
        judge.save(1)


def through_a_queue(judge: Judge, running: Running, marks_a_second: int = 100) -> None:
    """Marks keep coming, and each request carries all that are waiting, as on the page."""
    start = time.monotonic()
    while running():
        if waiting := int((time.monotonic() - start) * marks_a_second) - judge.confirmed:
            judge.save(min(waiting, 1000))
        else:
            time.sleep(1 / marks_a_second)


def every_five_seconds(judge: Judge, running: Running) -> None:
    due = time.monotonic() + random.Random(judge.path).uniform(0, 5)
    while time.sleep(max(0, due - time.monotonic())) or running():
        judge.save(1)
        due += 5


def run(
    judges: Sequence[Judge],
    manner: Callable[[Judge, Running], None],
    meanwhile: Callable[[], object] = lambda: time.sleep(10),
    at_most_seconds: float = 600,
) -> Outcome:
    """Have the judges work until `meanwhile` returns."""
    start = time.monotonic()
    end = start + at_most_seconds
    with ThreadPoolExecutor(len(judges)) as pool:
        working = [pool.submit(manner, judge, lambda: time.monotonic() < end) for judge in judges]
        try:
            meanwhile()
        finally:
            end = time.monotonic()
    for judge in working:
        judge.result()
    waits = [wait for judge in judges for wait in judge.waits]
    return Outcome(
        round(sum(judge.confirmed for judge in judges) / (time.monotonic() - start)),
        round(1000 * quantiles(waits, n=20)[-1]),
        sum(judge.errors for judge in judges),
    )
