"""The figures of an NVIDIA GPU, for each type of lanes."""

import csv
import ctypes
import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from support.program import Program

from .fields import Field
from .timing import QUICK, Batch, Effort, Record, batch_of, median

QUICKLY_PROFILED = ("h2o2-stirred", "drm19-stirred", "gri30-ignition", "gri30-stirred")
SMALL_BATCHES = {"gri30-stirred": (1024, 4096, 16384)}


def describe_machine() -> Record:
    """The peak is of double-precision multiply-adds, at the highest clock."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise SystemExit(f"there is no NVIDIA driver: {error}") from None
    name = ctypes.create_string_buffer(256)
    if driver.cuInit(0) or driver.cuDeviceGetName(name, len(name), 0):
        raise SystemExit("the NVIDIA driver finds no GPU")

    def attribute(number: int) -> int:
        value = ctypes.c_int()
        driver.cuDeviceGetAttribute(ctypes.byref(value), number, 0)
        return value.value

    kilohertz, multiprocessors, major, minor, singles_per_double = map(attribute, (13, 16, 75, 76, 87))
    single_lanes = 128 if (major, minor) > (8, 0) else 64
    peak = 2e3 * kilohertz * multiprocessors * single_lanes / singles_per_double
    return {"name": name.value.decode(), "peak": peak}


def compile_kernels(program: Program, fields: Sequence[Field]) -> None:
    """Fills the cache on all cores at once. Each run would otherwise wait for its own kernels."""
    commands = {
        ("compile", *field.mechanism.arguments(), "--reactor", field.recipe.reactor) for field in fields
    }
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda command: program.call(*command), commands))


def measure(program: Program, field: Field, effort: Effort) -> Record:
    """By lanes: those that `auto` picks, and team lanes if it picks others."""
    record: Record = {}
    with batch_of(field, field.recipe.gpu_cells) as batch:
        for lanes in ("auto", "team"):
            if lanes not in record:
                timing = median([batch.time(program, on_gpu(lanes)) for _ in range(effort.repeats)])
                if shutil.which("ncu") and (effort is not QUICK or field.name in QUICKLY_PROFILED):
                    steps = timing["cells"] * timing["steps_per_cell"]
                    timing["bytes_per_step"] = count_bytes(program, batch, lanes) / steps
                record[timing["lanes"]] = timing
    for count in SMALL_BATCHES.get(field.name, ()):
        with batch_of(field, count) as batch:
            for lanes, timing in record.items():
                small = median([batch.time(program, on_gpu(lanes)) for _ in range(effort.repeats)])
                timing.setdefault("batches", {})[str(count)] = small["cells_per_second"]
    return record


def on_gpu(lanes: str) -> list[str]:
    return ["--device", "gpu", "--lanes", lanes]


def count_bytes(program: Program, batch: Batch, lanes: str) -> float:
    """What the advancing kernels read from and write to the GPU's memory, by Nsight Compute."""
    log = batch.folder / "profile.csv"
    profiler = [
        "ncu",
        "--metrics",
        "dram__bytes.sum",
        "--kernel-name",
        "regex:chemlanes_.*_(advance|diagonal)",
        "--csv",
    ]
    profiler += ["--print-units", "base", "--clock-control", "none", "--cache-control", "none"]
    command = [*profiler, "--log-file", str(log), "--force-overwrite", str(program.path)]
    subprocess.run([*command, *batch.command(on_gpu(lanes))], stdout=subprocess.DEVNULL, check=False)
    text = log.read_text()
    rows = csv.DictReader(line for line in text.splitlines() if line.startswith('"'))
    if not (total := sum(float(row["Metric Value"].replace(",", "")) for row in rows)):
        raise SystemExit(f"ncu measured no kernel; take it off the PATH to go on without bytes:\n{text}")
    return total
