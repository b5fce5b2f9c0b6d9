#!/usr/bin/env python3
"""Hold the program against Cantera on each file of a corpus of mechanisms.

A good file gives Cantera's rates, thermo and equilibrium at random states, and a Jacobian that matches
differentiation. If it has transport data, it gives Cantera's transport properties too. Cantera finds the same
rates, thermo and transport in what `convert` makes of it. A bad file is refused with its line and cause.
"""

import itertools
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import cantera as ct
import numpy as np

from support import corpus, peer, samples
from support.cells import Array, Cells
from support.program import ROOT, Mechanism, Program, ProgramError, argument_parser

TOLERANCE = 1e-10
TRANSPORT_TOLERANCE = 1e-6
EXPECTED = tomllib.loads((ROOT / "tools/corpus.toml").read_text())


class CheckError(Exception):
    pass


def require_close(what: str, difference: Array, scale: Array, tolerance: float = TOLERANCE) -> float:
    """Returns the largest difference as a share of the scale."""
    worst = float(np.max(np.abs(difference) / np.maximum(scale, np.finfo(float).tiny)))
    if not worst <= tolerance:
        raise CheckError(f"{what} differ by {worst:.2g}")
    return worst


def species_data(gas: ct.Solution, cells: Cells) -> Array:
    rows = []
    for state in cells.states():
        gas.TPY = state
        rows += [gas.standard_cp_R, gas.standard_enthalpies_RT, gas.standard_entropies_R]
    return np.array([gas.molecular_weights, *rows])


def check_jacobian(checker: Path, source: Mechanism) -> None:
    thermo = [source.thermo] if source.thermo else []
    process = subprocess.run([checker, source.path, source.phase, *thermo], capture_output=True, text=True)
    if process.returncode != 0:
        raise CheckError(f"the Jacobian does not match: {(process.stdout + process.stderr).strip()}")


def load_both(program: Program, case: corpus.Case) -> tuple[ct.Solution, ct.Solution]:
    """Cantera's reading of the original, and of what `convert` makes of it."""
    with tempfile.TemporaryDirectory() as folder:
        converted = Mechanism(Path(folder, "converted.yaml"))
        program.call("convert", *case.source.arguments(), "-o", converted.path)
        copy = peer.load(converted)
    original = peer.load(case.reference) if case.reference and case.name not in EXPECTED["accepted"] else copy
    if copy.species_names != original.species_names:
        raise CheckError("the converted file has other species")
    return original, copy


def check_rates(
    program: Program, case: corpus.Case, gases: tuple[ct.Solution, ...], lanes: list[str]
) -> float:
    """Returns the worst error of a rate, as a share of the gross rate."""
    original, copy = gases
    cells = samples.random_cells(original.species_names, np.random.default_rng(1), 16)
    data = species_data(original, cells)
    require_close("converted thermo data", species_data(copy, cells) - data, 1 + np.abs(data))

    wanted, of_copy = peer.rates(original, cells), peer.rates(copy, cells)
    require_close("converted rates", of_copy.production - wanted.production, wanted.gross_production)

    progress = peer.evaluate(original, cells, peer.PROGRESS) if original.n_reactions else {}

    worst = 0.0
    for kind in lanes:
        found = program.rates(
            case.source, cells, ["--lanes", kind, "--threads", "1", "--by-reaction"]
        ).datasets
        if found["status"].any():
            raise CheckError(f"on {kind} lanes, the statuses are {found['status']}")
        heat = found["heat_release_rate"] - wanted.heat_release
        require_close(f"heat release rates on {kind} lanes", heat, wanted.gross_heat_release)
        rates = found["production_rates"] - wanted.production
        worst = max(worst, require_close(f"rates on {kind} lanes", rates, wanted.gross_production))
        for name, values in progress.items():
            worst = max(worst, require_close(f"{name} on {kind} lanes", found[name] - values, np.abs(values)))
    return worst


def check_thermo(program: Program, case: corpus.Case, gas: ct.Solution, lanes: list[str]) -> float:
    """Returns the worst relative error."""
    cells = samples.random_cells(gas.species_names, np.random.default_rng(1), 16)
    wanted, errors = peer.evaluate(gas, cells, peer.THERMO), []
    usable = wanted["cv"] > 0  # Elsewhere the extrapolated fits fail the cell.
    for kind in lanes:
        found = program.properties(case.source, cells, ["--lanes", kind, "--threads", "1"]).datasets
        for name, values in wanted.items():
            errors.append(
                require_close(
                    f"{name} on {kind} lanes", (found[name] - values)[usable], np.abs(values[usable])
                )
            )
    return max(errors)


def check_equilibrium(program: Program, case: corpus.Case, gas: ct.Solution, lanes: list[str]) -> float:
    """Returns the worst error of a temperature, in K. The lanes take turns."""
    cells = samples.sparse_cells(gas.species_names, np.random.default_rng(1), 6)
    worst = 0.0
    for (held, options), kind in zip(peer.HELD.items(), itertools.cycle(lanes)):
        wanted = peer.equilibrium(gas, cells, held)
        # Cantera may find none, or one where the extrapolated fits have no positive heat capacity.
        known = np.flatnonzero(np.isfinite(wanted.temperature))
        for states in (wanted, cells) if "T" not in held else (wanted,):
            if len(known) > 0:
                known = known[peer.evaluate(gas, states.take(known), peer.THERMO)["cv"] > 0]
        if len(known) == 0:
            continue
        result = program.equilibrate(case.source, cells, [*options, "--lanes", kind, "--threads", "1"])
        where, status = f"at {held} equilibrium on {kind} lanes", result.datasets["status"]
        if status[known].any():
            raise CheckError(f"{where}, the statuses are {status}, and Cantera has the cells {known}")
        found, wanted = result.cells().take(known), wanted.take(known)
        require_close(
            f"mass fractions {where}", found.mass_fractions - wanted.mass_fractions, np.ones(1), 1e-6
        )
        error = require_close(
            f"temperatures {where}", found.temperature - wanted.temperature, np.ones(1), 0.01
        )
        worst = max(worst, error)
    return worst


def check_transport(
    program: Program, case: corpus.Case, gases: tuple[ct.Solution, ...], lanes: list[str]
) -> float:
    """Returns the worst relative error. That of thermal diffusion is relative to the cell's largest."""
    original, *copies = gases
    cells = samples.random_cells(original.species_names, np.random.default_rng(1), 16)
    wanted = peer.transport(original, cells)

    def compare(where: str, found: dict[str, Array]) -> float:
        errors = []
        for name in sorted(wanted.keys() & found.keys()):
            scale = np.abs(wanted[name])
            if name == "thermal_diffusion_coefficients":
                scale = scale.max(axis=1, keepdims=True)
            errors.append(
                require_close(f"{name} {where}", found[name] - wanted[name], scale, TRANSPORT_TOLERANCE)
            )
        if not errors:
            raise CheckError(f"there are no transport properties {where}")
        return max(errors)

    for copy in copies:
        compare("of the converted file", peer.transport(copy, cells))
    worst = 0.0
    for kind in lanes:
        result = program.properties(case.source, cells, ["--lanes", kind, "--threads", "1"])
        order = [result.species.index(name) for name in original.species_names]
        found = {name: each[:, order] if each.ndim == 2 else each for name, each in result.datasets.items()}
        worst = max(worst, compare(f"on {kind} lanes", found))
    return worst


def check_refusal(program: Program, case: corpus.Case) -> None:
    cause = EXPECTED["refused"].get(case.name)
    if cause is None:
        raise CheckError("tools/corpus.toml does not say what to expect")
    try:
        program.call("check", *case.source.arguments())
    except ProgramError as error:
        if error.code != 2 or not re.search(rf"\S:\d+: .*{re.escape(cause)}", str(error)):
            raise CheckError(f'expected exit 2 with a line and "{cause}", but got {error}') from error
    else:
        raise CheckError("it is not refused")


def check(program: Program, checker: Path, case: corpus.Case, lanes: list[str]) -> str:
    """Returns what was found, or raises."""
    if case.name in EXPECTED["accepted"]:
        if EXPECTED["accepted"][case.name] not in (ROOT / "docs/chemkin.md").read_text():
            raise CheckError("docs/chemkin.md does not say that it is accepted")
    elif case.reference is None or case.name in EXPECTED["refused"]:
        check_refusal(program, case)
        return "refused"
    if case.source.transport and case.reference:
        return f"transport within {check_transport(program, case, (peer.load(case.reference),), lanes):.1e}"
    gases = load_both(program, case)
    findings = [f"rates within {check_rates(program, case, gases, lanes):.1e}"]
    check_jacobian(checker, case.source)
    findings.append(f"thermo {check_thermo(program, case, gases[0], lanes):.1e}")
    findings.append(f"equilibrium {check_equilibrium(program, case, gases[0], lanes):.1e} K")
    if peer.has_transport(gases[0]):
        findings.append(f"transport within {check_transport(program, case, gases, lanes):.1e}")
    return ", ".join(findings)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds mechanisms/, chemkin/ and formats/")
    parser.add_argument("--match", default="", help="check only the files that have this in their name")
    parser.add_argument("--lanes", nargs="+", default=["serial", "simd", "team"])
    parser.add_argument("--jacobian-checker", type=Path, help="by default check_jacobian, beside the program")
    args = parser.parse_args()
    checker = args.jacobian_checker or args.program.path.with_name("check_jacobian")
    if not checker.is_file():
        parser.error(f"{checker} does not exist; run tools/test, which builds it")

    listed = [*corpus.cases(args.corpus), *corpus.transport_files(args.corpus)]
    cases = [case for case in listed if args.match in case.name]
    failed = 0
    for case in cases:
        try:
            outcome = check(args.program, checker.absolute(), case, args.lanes)
        except (CheckError, ProgramError, ct.CanteraError) as error:
            outcome = f"FAILED: {error}"
            failed += 1
        print(f"{case.name:72}{outcome}", flush=True)
    print(f"corpus: {len(cases) - failed} passed, {failed} failed")
    sys.exit(bool(failed) or not cases)


if __name__ == "__main__":
    main()
