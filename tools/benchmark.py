#!/usr/bin/env python3
"""Make the benchmark fields, measure the program on them, and write the tables of docs/performance.md.

  make     Makes the fields that are missing, from their recipes. It needs Cantera.
  cpu      Times one core beside Cantera. It needs benchmark_core, in the program's folder.
  threads  Times all cores, and fewer.
  gpu      Times team and compiled lanes, and counts their bytes if Nsight Compute (ncu) is on the PATH.
  transport, transport-gpu
           Time GRI-Mech's transport properties on one core beside Cantera, and on a GPU. They need
           benchmark_transport, in the program's folder, and no fields.
  page     Writes the page from the saved measurements. Its plot needs Matplotlib.

`threads` and `gpu` need only NumPy and h5py, and fields that were made earlier. Each measurement is saved
as soon as it is made, in a JSON file named after the command.
"""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import support  # noqa: F401  # It must come before NumPy.
from benchmarking import gpu, page, transport
from benchmarking.fields import RECIPES, Field, find_mechanism
from benchmarking.timing import FULL, QUICK, Effort, Record, cpu_name, median, time_on_cpu
from support.program import ROOT, Mechanism, Program, ProgramError


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "command", choices=["make", "cpu", "threads", "gpu", "transport", "transport-gpu", "page"]
    )
    parser.add_argument("names", nargs="*", metavar="FIELD", help=f"by default all: {', '.join(RECIPES)}")
    parser.add_argument("--quick", action="store_true", help="time everything once, and count fewer bytes")
    parser.add_argument("--mechanisms", type=Path, metavar="FOLDER", help="has those that are not bundled")
    for option, default in {
        "--fields": "build/fields",
        "--program": "build/bin/chemlanes",
        "--saved": "docs/figures",
        "--page": "docs/performance.md",
    }.items():
        parser.add_argument(option, type=Path, default=ROOT / default, help=f"by default {default}")
    args = parser.parse_intermixed_args()
    if unknown := set(args.names) - set(RECIPES):
        parser.error(f"no such field: {', '.join(sorted(unknown))}; there are {', '.join(RECIPES)}")
    if args.mechanisms and not args.mechanisms.is_dir():
        parser.error(f"{args.mechanisms} is not a folder")
    if args.command not in ("make", "page") and not args.program.is_file():
        parser.error(f"{args.program} does not exist; run tools/build")
    return args


def leave_out(args: argparse.Namespace, name: str, reason: str) -> None:
    if name in args.names:
        raise SystemExit(f"{name}: {reason}")
    print(f"{name} is left out: {reason}", file=sys.stderr)


def chosen(args: argparse.Namespace) -> Iterator[tuple[str, Mechanism, Path]]:
    for name in args.names or (["gri30-stirred"] if args.command == "threads" else RECIPES):
        if mechanism := find_mechanism(RECIPES[name].gas, args.mechanisms):
            yield name, mechanism, args.fields / f"{name}.h5"
        else:
            leave_out(args, name, f"--mechanisms names no folder that has {RECIPES[name].gas.file}")


def make(args: argparse.Namespace) -> None:
    from benchmarking.make import make_field

    args.fields.mkdir(parents=True, exist_ok=True)
    for name, mechanism, path in chosen(args):
        if not path.exists():
            make_field(name, mechanism).write(path)
        print(path, flush=True)


def read_fields(args: argparse.Namespace) -> list[Field]:
    fields = []
    for name, mechanism, path in chosen(args):
        if path.exists():
            fields.append(Field.read(name, mechanism, path))
        else:
            leave_out(args, name, f"there is no {path}; run `tools/benchmark.py make`")
    if not fields:
        raise SystemExit("there is nothing to measure")
    return fields


def load(folder: Path, command: str) -> Record:
    path = folder / f"{command}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def measure_threads(program: Program, field: Field, effort: Effort) -> Record:
    cores = os.cpu_count() or 1
    counts = sorted({min(2**power, cores) for power in range(cores.bit_length() + 1)})
    return {
        str(count): median(
            [
                time_on_cpu(program, field, effort.seconds, [f"--threads={count}"])
                for _ in range(effort.repeats)
            ]
        )
        for count in counts
    }


def measure(args: argparse.Namespace) -> None:
    program, fields, effort = (
        Program(args.program.absolute()),
        read_fields(args),
        QUICK if args.quick else FULL,
    )
    measure_field: Callable[[Program, Field, Effort], Record]
    if args.command == "cpu":
        from benchmarking import cpu

        if not cpu.counter_beside(program).is_file():
            raise SystemExit("benchmark_core is missing; run `cmake --build build --target benchmark_core`")
        machine, measure_field = cpu.describe_machine(), cpu.measure
    elif args.command == "gpu":
        machine, measure_field = gpu.describe_machine(), gpu.measure
        gpu.compile_kernels(program, fields)
    else:
        machine, measure_field = {"name": f"{os.cpu_count()} CPUs of {cpu_name()}"}, measure_threads

    # Fields that are named join those measured earlier, if the table's caption holds for both.
    saved: Record = {"machine": machine, "repeats": effort.repeats}
    earlier = load(args.saved, args.command)
    saved["fields"] = earlier["fields"] if args.names and saved.items() <= earlier.items() else {}
    args.saved.mkdir(parents=True, exist_ok=True)
    for field in fields:
        saved["fields"][field.name] = record = measure_field(program, field, effort)
        (args.saved / f"{args.command}.json").write_text(json.dumps(saved, indent=1) + "\n")
        timings = {"": record} if args.command == "cpu" else record
        speeds = (f"{key} {page.figure(timing['cells_per_second']):>11}" for key, timing in timings.items())
        print(f"{field.name:20}{'  '.join(speeds)} cells/s", flush=True)


def measure_transport(args: argparse.Namespace) -> None:
    timer = args.program.absolute().with_name("benchmark_transport")
    if not timer.is_file():
        raise SystemExit(f"{timer.name} is missing; run `cmake --build build --target {timer.name}`")
    saved = load(args.saved, "transport")
    if args.command == "transport":
        saved["cpu"] = transport.on_cpu(timer, (QUICK if args.quick else FULL).repeats)
    else:
        saved["gpu"] = transport.on_gpu(timer)
    args.saved.mkdir(parents=True, exist_ok=True)
    (args.saved / "transport.json").write_text(json.dumps(saved, indent=1, sort_keys=True) + "\n")
    print(page.transport_table(saved))


def main() -> None:
    args = parse_arguments()
    if args.command == "make":
        make(args)
    elif args.command == "page":
        page.write(
            args.page, *(load(args.saved, command) for command in ("cpu", "gpu", "threads", "transport"))
        )
    elif args.command.startswith("transport"):
        measure_transport(args)
    else:
        try:
            measure(args)
        except ProgramError as error:
            raise SystemExit(f"{args.program}: {error}") from None


if __name__ == "__main__":
    main()
