"""What the benchmarks share: outside data, a throwaway installation, clocks and tables."""

import atexit
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

from tabulate import tabulate

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]


def data(path: str) -> Path:
    """A file or folder of other people's data, under LEXSTUDY_DATA."""
    found = Path(os.environ.get("LEXSTUDY_DATA", "data"), path)
    if not found.exists():
        sys.exit(f"{found} is missing. Set LEXSTUDY_DATA to the folder that docs/speed.md lists.")
    return found


def start_django() -> Path:
    """Set Django up on a new data folder, which child processes share. Call it before models."""
    import django
    from django.core.management import call_command

    home = tempfile.mkdtemp(prefix="lexstudy-benchmark-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    os.environ.update(
        LEXSTUDY_HOME=home,
        DJANGO_SETTINGS_MODULE="lexstudy.settings",
        DJANGO_ALLOW_ASYNC_UNSAFE="true",  # Playwright keeps an event loop running
    )
    django.setup()
    call_command("migrate", verbosity=0)
    return Path(home)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command: Sequence[str], url: str, ready: str = "/", **options: Any) -> Iterator[str]:
    """Run a server from when it answers. It ends by `kill -9`, children and all."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(command, start_new_session=True, **quiet | options)
    try:
        deadline = time.monotonic() + 180
        while not _answers(url + ready):
            if server.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{' '.join(command)} did not start.")
            time.sleep(0.1)
        yield url
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def serving(port: int = 0) -> AbstractContextManager[str]:
    """Run `manage.py serve` on the data folder of `start_django`, and give its address."""
    port = port or free_port()
    return running([*MANAGE, "serve", "--port", str(port)], f"http://127.0.0.1:{port}")


def seconds(work: Callable[[], object], repeat: int = 1) -> float:
    """The median time on the clock."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def manage(*arguments: object) -> str:
    """Run a command in a process of its own, and give what it prints."""
    command = [*MANAGE, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def peak_megabytes(children: bool = False) -> float:
    who = resource.RUSAGE_CHILDREN if children else resource.RUSAGE_SELF
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n{tabulate(rows, headers, 'github', floatfmt='.3g')}", flush=True)


def _answers(url: str) -> bool:
    with suppress(OSError), urllib.request.urlopen(url, timeout=5):
        return True
    return False
