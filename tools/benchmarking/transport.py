"""The figures of GRI-Mech's transport properties: on one core beside Cantera, and on a GPU."""

import json
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from support.program import Mechanism

from . import gpu
from .timing import Record, cpu_name, median

MECHANISM = Mechanism.bundled("gri30")
USUAL = ("viscosity", "thermal_conductivity", "mix_diff_coeffs")
CANTERA_NAMES = {"usual": USUAL, "thermal": (*USUAL, "thermal_diff_coeffs")}


def run(timer: Path, device: str, cells: int) -> Record:
    return dict(json.loads(subprocess.check_output([timer, MECHANISM.path, device, str(cells)])))


def cantera_speeds() -> dict[str, float]:
    """In cells per second of CPU time, without what Python and setting the state take."""
    import cantera as ct

    from support import samples

    gas = ct.Solution(MECHANISM.path)
    states = list(samples.random_cells(gas.species_names, np.random.default_rng(1), 8192).states())

    def seconds(names: Sequence[str]) -> float:
        start = time.process_time()
        for state in states:
            gas.TPY = state
            for name in names:
                getattr(gas, name)
        return time.process_time() - start

    stored = ("T", "P", "molecular_weights", "molecular_weights")
    return {
        kind: len(states) / (seconds(names) - seconds(stored[: len(names)]))
        for kind, names in CANTERA_NAMES.items()
    }


def on_cpu(timer: Path, repeats: int) -> Record:
    rounds = [(run(timer, "cpu", 1 << 16), cantera_speeds()) for _ in range(repeats)]
    record: Record = {"name": f"One core of {cpu_name()}", "peak": max(own["core_peak"] for own, _ in rounds)}
    for kind in CANTERA_NAMES:
        pairs = [{**own[kind], "ratio": own[kind]["cells_per_second"] / peer[kind]} for own, peer in rounds]
        record[kind] = median(pairs, "ratio")
    return record


def on_gpu(timer: Path) -> Record:
    machine, timings = gpu.describe_machine(), run(timer, "gpu", 1 << 20)
    return machine | {kind: timings[kind] for kind in CANTERA_NAMES}
