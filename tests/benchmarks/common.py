import platform
import statistics
import time
from pathlib import Path


def timed(work, *arguments):
    """The result, and the milliseconds that it took."""
    began = time.perf_counter()
    result = work(*arguments)
    return result, 1000 * (time.perf_counter() - began)


def median_and_p99(values):
    return statistics.median(values), sorted(values)[int(0.99 * len(values))]


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def print_machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    print(f"{len(models)} x {models[0] if models else '?'}, Python {platform.python_version()}\n")
