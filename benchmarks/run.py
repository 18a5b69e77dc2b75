"""Time every job beside its peer, and write the table in docs/speed.md.

python benchmarks/run.py [--data FOLDER] [TOPIC ...]

With topics, only their rows are measured and replaced.
"""

import argparse
import gc
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "speed.md"
TOPICS = sorted(path.stem.removeprefix("speed_") for path in HERE.glob("speed_*.py"))
HEADER = "| Topic | Job | Size | Time | Memory | Peer | Its time | Ratio |\n" + "|---" * 8 + "|\n"
REPEAT_UNDER_SECONDS = 4


def resident_bytes() -> int:
    total = 0
    for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def measure(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds, the best of three for a short job, and the most memory that it added, in MB."""
    gc.collect()
    samples, finished, times = [resident_bytes()], threading.Event(), []

    def watch() -> None:
        while not finished.wait(0.1):
            samples.append(resident_bytes())

    threading.Thread(target=watch, daemon=True).start()
    while len(times) < 3 and min(times, default=0) < REPEAT_UNDER_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        samples.append(resident_bytes())
        finished.set()
    return min(times), (max(samples) - samples[0]) / 2**20


def time_topic(topic: str, data: Path | None) -> None:
    sys.path.insert(0, str(HERE.parent / "tools"))
    from checkout import start_qgis

    start_qgis(str(Path("qgis").absolute()))
    for job in import_module(f"speed_{topic}").jobs(data):
        seconds, memory = measure(job.ours)
        megabytes = f"{memory:,.0f} MB" if job.shows_memory else ""
        cells = [topic, job.name, job.size, f"{seconds:.3g} s", megabytes, "", "", ""]
        if job.peer:
            theirs, their_memory = measure(job.peer)
            name = job.peer_name + (" (scaled from a part)" if job.peer_scale != 1 else "")
            theirs *= job.peer_scale
            cells[5:] = [
                name,
                f"{theirs:,.{0 if theirs >= 100 else 1 if theirs >= 10 else 2}f} s"
                + (f", {their_memory:,.0f} MB" if job.shows_memory else ""),
                f"{theirs / seconds:.1f}×",
            ]
        print(f"| {' | '.join(cells)} |", flush=True)


def rows_of(topic: str, data: Path | None) -> list[str]:
    """In a process of its own, so that one topic's memory is not another's."""
    command = [sys.executable, __file__, "--here", topic, *(["--data", str(data)] if data else [])]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(command, cwd=scratch, stdout=subprocess.PIPE, text=True) as child,
    ):
        rows = [line for line in child.stdout if line.startswith("| ") and not print(line, end="", flush=True)]
    if child.returncode:
        sys.exit(f"The topic {topic} failed.")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of: {', '.join(TOPICS)}")
    parser.add_argument(
        "--data", type=lambda path: Path(path).resolve(), help="real areas and series; see docs/speed.md"
    )
    parser.add_argument("--here", help="time this topic in this process, and only print its rows")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's QGIS compiles the plugin once, not at every start
    if options.here:
        time_topic(options.here, options.data)
        os._exit(0)  # QGIS can crash while Python tears it down
    for topic in options.topics or TOPICS:
        rows, page = rows_of(topic, options.data), PAGE.read_text(encoding="utf-8")
        table = re.search(re.escape(HEADER) + r"((?:\|.*\n)*)", page)
        rows += [row for row in table[1].splitlines(keepends=True) if not row.startswith(f"| {topic} |")]
        rows.sort(key=lambda row: row.split("|")[1])
        PAGE.write_text(page[: table.start(1)] + "".join(rows) + page[table.end(1) :], encoding="utf-8")


if __name__ == "__main__":
    main()
