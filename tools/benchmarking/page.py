"""Writes saved measurements into the page of figures, between its markers. The prose is left as it is."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from . import work_precision
from .fields import RECIPES
from .timing import Record

LANES = ("team", "compiled")
ABSENT = "-"


def figure(value: float | None, digits: int = 3) -> str:
    if value is None:
        return ABSENT
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" + "|---:" * (len(header) - 1) + "|", *lines[1:]])


def by_field(saved: Record) -> dict[str, Record]:
    return {name: saved["fields"][name] for name in RECIPES if name in saved.get("fields", {})}


def versions(records: Iterable[Record]) -> str:
    return "chemlanes " + " and ".join(sorted({record["version"] for record in records}))


def method(saved: Record) -> str:
    return "single timings" if saved["repeats"] == 1 else f"medians of {saved['repeats']} timings"


def recipe_table() -> str:
    rows = []
    for name, recipe in RECIPES.items():
        gas = recipe.gas
        fresh = f"{gas.fuel}, {recipe.temperature:g} K, {gas.pressure / 1e5:.3g} bar"
        step = f"{recipe.dt:g}".replace("e-0", "e-")
        rows.append([name, f"`{gas.file}`", recipe.kind, fresh, str(recipe.cells), step, recipe.reactor])
    return table(["Field", "Mechanism", "Kind", "Fresh gas", "Cells", "dt, s", "Reactor"], rows).replace(
        "---:", "---"
    )


def cpu_tables(saved: Record) -> dict[str, str]:
    fields, machine = by_field(saved), saved["machine"]
    peak = max(record["peak"] for record in fields.values())
    rows = [
        [
            name,
            f"{record['species']:,}",
            figure(record["steps_per_cell"], 2),
            figure(record["cells_per_second"]),
            f"{figure(record['p99'], 2)}; {figure(record['worst'], 2)}",
            figure(record["cantera"]["cells_per_second"]),
            figure(record["cantera"]["p99"], 2),
            figure(record["ratio"], 2),
            figure(record["operations"]),
            figure(100 * record["operations"] * record["cells_per_second"] / peak, 2),
        ]
        for name, record in fields.items()
    ]
    header = ["Field", "Species", "Steps per cell", "Cells/s", "Error: p99; worst", "Cantera, cells/s"]
    header += ["Its error, p99", "Times Cantera", "Operations per cell", "% of peak"]
    caption = (
        f"One core of {machine['name']}, with a peak of {figure(peak / 1e9, 2)} GFLOP/s; "
        f"{versions(fields.values())} and Cantera {machine['cantera']}; {method(saved)}."
    )
    tables = {"cpu": f"{caption}\n\n{table(header, rows)}"}
    if batched := {name: record["batches"] for name, record in fields.items() if record["batches"]}:
        rows = [[name, *(f"{share:.2f}" for share in shares.values())] for name, shares in batched.items()]
        tables["cpu batches"] = table(["Cells in a call", *next(iter(batched.values()))], rows)
    return tables


def gpu_tables(saved: Record, cpu: Record) -> dict[str, str]:
    fields, machine = by_field(saved), saved["machine"]
    rows, small = [], []
    for name, record in fields.items():
        operations = by_field(cpu).get(name, {}).get("operations")
        row = [name, f"{record['team']['cells']:,}"]
        for lanes in LANES:
            timing = record.get(lanes, {})
            speed, moved = timing.get("cells_per_second"), timing.get("bytes_per_step")
            share = speed and operations and 100 * operations * speed / machine["peak"]
            row += [figure(speed), figure(share, 2), figure(moved and moved / 1e3, 2)]
            if "batches" in timing:
                sizes = [f"{int(count):,}" for count in timing["batches"]]
                small.append([f"{name}, {lanes}", *map(figure, timing["batches"].values())])
        errors = (figure(max(timing[key] for timing in record.values()), 2) for key in ("p99", "worst"))
        rows.append([*row, "; ".join(errors)])
    header = ["Field", "Cells"]
    for lanes in LANES:
        header += [f"`{lanes}`, cells/s", "% of peak", "kB per step"]
    timings = [timing for record in fields.values() for timing in record.values()]
    caption = (
        f"{machine['name']}, with a peak of {figure(machine['peak'] / 1e9)} GFLOP/s; "
        f"{versions(timings)}; {method(saved)}."
    )
    tables = {"gpu": f"{caption}\n\n{table([*header, 'Error: p99; worst'], rows)}"}
    if small:
        tables["gpu batches"] = table(["Cells/s, by cells in a call", *sizes], small)
    return tables


def thread_table(saved: Record) -> dict[str, str]:
    fields = by_field(saved)
    counts = next(iter(fields.values()))
    rows = [
        [name, *(figure(each["cells_per_second"]) for each in record.values())]
        for name, record in fields.items()
    ]
    caption = f"{saved['machine']['name']}; {versions(counts.values())}; {method(saved)}."
    return {"threads": f"{caption}\n\n{table(['Cells/s, by `--threads`', *counts], rows)}"}


def transport_table(saved: Record) -> str:
    rows = []
    for machine in saved.values():
        for kind, outputs in {"usual": "μ, λ and D", "thermal": "With thermal diffusion"}.items():
            speed, operations = machine[kind]["cells_per_second"], machine[kind]["operations"]
            ratio, share = (
                figure(machine[kind].get("ratio"), 2),
                figure(100 * operations * speed / machine["peak"], 2),
            )
            rows.append([f"{machine['name']}: {outputs}", figure(speed), ratio, figure(operations), share])
    return table(["GRI-Mech 3.0", "Cells/s", "Times Cantera", "Operations per cell", "% of peak"], rows)


def write(path: Path, cpu: Record, gpu: Record, threads: Record, transport: Record) -> None:
    """A table for which nothing is saved stays as it is."""
    tables = {"fields": recipe_table()}
    tables |= cpu_tables(cpu) if cpu else {}
    tables |= gpu_tables(gpu, cpu) if gpu else {}
    tables |= thread_table(threads) if threads else {}
    tables |= {"transport": transport_table(transport)} if transport else {}
    text = path.read_text(encoding="utf-8")
    for name, content in tables.items():
        if not (place := re.search(f"<!-- benchmark: {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)):
            raise SystemExit(f"{path} has no marker <!-- benchmark: {name} -->")
        text = f"{text[: place.start(1)]}{content}\n{text[place.end(1) :]}"
    path.write_text(text, encoding="utf-8")
    if curves := {name: record["curves"] for name, record in by_field(cpu).items() if "curves" in record}:
        work_precision.plot(curves, path.with_name("work-precision.svg"))
