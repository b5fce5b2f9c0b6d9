#!/usr/bin/env python3
"""Measure the peak memory, the speed and the time outside the solve, on fields of growing size.

Each field is made of shuffled copies of the cells of FIELD, uncompressed. Arguments that this script does not
know, such as --dt, go to `chemlanes run`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np

from support.program import argument_parser

CELLS_PER_WRITE = 1 << 14


def fill(source: Path, path: Path, cells: int) -> None:
    random = np.random.default_rng(1)
    with h5py.File(source) as small, h5py.File(path, "w") as large:
        count = small["temperature"].size
        arrays = {
            "temperature": small["temperature"][...].ravel(),
            "pressure": np.broadcast_to(small["pressure"][...], small["temperature"].shape).ravel(),
            "mass_fractions": small["mass_fractions"][...].reshape(count, -1),
        }
        small.copy("species", large)
        for name, values in arrays.items():
            large.create_dataset(name, (cells, *values.shape[1:]), "f8")
        for first in range(0, cells, CELLS_PER_WRITE):
            picks = random.permutation(np.arange(first, min(first + CELLS_PER_WRITE, cells)) % count)
            for name, values in arrays.items():
                large[name][first : first + len(picks)] = values[picks]
    os.sync()


def measure(command: list[str]) -> tuple[float, float, float]:
    """Seconds for the whole process, seconds in the solve, and the peak megabytes of the largest process."""
    start = time.perf_counter()
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        summary = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, json.loads(summary)["solve_seconds"], usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("mechanism", metavar="MECH")
    parser.add_argument("field", metavar="FIELD", type=Path)
    parser.add_argument("--cells", type=float, nargs="+", default=[1e6, 1e7], help="by default 1e6 and 1e7")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1], help="by default 1")
    arguments, options = parser.parse_known_args()

    print("     cells  ranks  peak MB  cells/s in the solve  wall seconds  outside the solve")
    for cells in map(int, arguments.cells):
        with tempfile.TemporaryDirectory() as folder:
            field, result = Path(folder, "field.h5"), Path(folder, "result.h5")
            fill(arguments.field, field, cells)
            run = [str(arguments.program.path), "run", arguments.mechanism, str(field), "-o", str(result)]
            for ranks in arguments.ranks:
                launcher = ["mpirun", "-n", str(ranks)] if ranks > 1 else []
                wall, solve, peak = measure([*launcher, *run, *options])
                result.unlink()
                outside = 1 - solve / wall
                print(f"{cells:10} {ranks:6} {peak:8.0f} {cells / solve:21.4g} {wall:13.2f} {outside:18.1%}")


if __name__ == "__main__":
    main()
