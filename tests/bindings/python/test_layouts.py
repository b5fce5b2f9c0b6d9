"""However the cells are laid out, they get the bits of the program, and nothing around them changes."""

import copy
import dataclasses
import os
import subprocess
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from chemlanes import Cells, Scaled, Solver, Status

DT = 1e-4
GHOST = -7.0
PROGRAM = Path(os.environ.get("CHEMLANES_PROGRAM", Path(__file__).parents[3] / "build/bin/chemlanes"))


@pytest.fixture
def expected(solver, field):
    cells = copy.deepcopy(field)
    assert solver.advance(cells, DT).advanced == 24
    assert np.all(cells.temperature > field.temperature + 300)
    return cells


def assert_same(temperature, fractions, expected):
    assert_array_equal(np.ravel(temperature), expected.temperature.ravel())
    assert_array_equal(np.ravel(fractions), expected.mass_fractions.ravel())


@pytest.mark.skipif(not PROGRAM.is_file(), reason="the program is not built")
@pytest.mark.parametrize("reactor", ["constant-pressure", "constant-volume", "constant-density-enthalpy"])
def test_the_programs_bits(field, reactor, tmp_path):
    solver = Solver("h2o2", reactor=reactor)
    with h5py.File(tmp_path / "field.h5", "w") as file:
        file["species"] = solver.mechanism.species_names
        for name in ("temperature", "pressure", "mass_fractions"):
            file[name] = getattr(field, name)
    for command in (["run", "--dt", str(DT), "--reactor", reactor], ["rates"]):
        arguments = [PROGRAM, *command, "h2o2", "field.h5", "-o", f"{command[0]}.h5"]
        subprocess.run(arguments, cwd=tmp_path, check=True)

    with h5py.File(tmp_path / "rates.h5") as file:
        rates = Solver("h2o2").rates(field)
        for name in ("production_rates", "heat_release_rate", "chemical_time"):
            assert_array_equal(getattr(rates, name), file[name])

    field.density, field.given = np.zeros((2, 3, 4)), "pressure"
    outputs = {"step_size": np.zeros((2, 3, 4)), "heat_release_rate": np.zeros((2, 3, 4))}
    report = solver.advance(field, DT, **outputs)
    outputs |= {"status": report.status, "steps": report.cost}
    outputs |= {
        name: getattr(field, name) for name in ("temperature", "pressure", "density", "mass_fractions")
    }
    with h5py.File(tmp_path / "run.h5") as file:
        for name, values in outputs.items():
            assert_array_equal(values, file[name], name)


@pytest.mark.parametrize("shape", [(24,), (6, 4), (2, 3, 2, 2), (1, 2, 1, 3, 4)])
def test_any_number_of_axes(solver, field, expected, shape):
    temperature, fractions = field.temperature.reshape(shape), field.mass_fractions.reshape(*shape, 10)
    cells = Cells(temperature=temperature, pressure=field.pressure.reshape(shape), mass_fractions=fractions)
    assert solver.advance(cells, DT, mask=np.ones(shape[-1])).status.shape == shape
    assert_same(temperature, fractions, expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("inner", [np.s_[1:3, 2:5, 1:5], np.s_[4:0:-2, ::3, 7::-2]])
def test_a_box_with_ghost_cells(solver, field, expected, order, inner):
    box = np.full((12, 5, 7, 8), GHOST, order=order)
    temperature, pressure, fractions = box[0][inner], box[1][inner], np.moveaxis(box[2:], 0, -1)[inner]
    temperature[...], pressure[...], fractions[...] = field.temperature, field.pressure, field.mass_fractions
    solver.advance(Cells(temperature=temperature, pressure=pressure, mass_fractions=fractions), DT)
    assert_same(temperature, fractions, expected)
    assert np.count_nonzero(box != GHOST) == 12 * 24


def test_records(solver, field, expected):
    records = np.zeros((2, 3, 4), [("label", "i8"), ("T", "f8"), ("Y", "f8", 10)])
    records["T"], records["Y"] = field.temperature, field.mass_fractions
    solver.advance(Cells(temperature=records["T"], pressure=field.pressure, mass_fractions=records["Y"]), DT)
    assert_same(records["T"], records["Y"], expected)


def test_one_array_per_species_in_another_order_and_other_units(solver, field, expected):
    soot = np.full((2, 3, 4), GHOST)
    columns = [field.mass_fractions[..., k].copy() for k in range(10)]
    cells = dataclasses.replace(
        field, mass_fractions=[soot, *columns[::-1]], pressure=Scaled(field.pressure / 1024, 1024)
    )
    mapped = Solver("h2o2", species=["", *solver.mechanism.species_names[::-1]])
    assert_array_equal(mapped.rates(cells).production_rates[..., :0:-1], solver.rates(field).production_rates)
    mapped.advance(cells, DT)
    assert_same(cells.temperature, np.stack(columns, axis=-1), expected)
    assert np.all(soot == GHOST)


def test_single_cells_and_none(solver, field, expected):
    for index in np.ndindex(2, 3, 4):
        temperature, fractions = field.temperature[*index, ...], field.mass_fractions[index]
        cell = Cells(temperature=temperature, pressure=field.pressure[index], mass_fractions=fractions)
        assert solver.advance(cell, DT).status == Status.ADVANCED
    assert_same(field.temperature, field.mass_fractions, expected)
    none = Cells(temperature=np.zeros(0), pressure=1e5, mass_fractions=np.zeros((0, 10)))
    assert solver.advance(none, DT).advanced == 0
    assert solver.jacobian(none).shape == (0, 11, 11)


def test_mask_and_dt_per_cell(solver, field, expected):
    before = copy.deepcopy(field)
    report = solver.advance(field, [DT, DT, 0, DT], mask=[[[True]], [[False]]])
    assert (report.advanced + report.skipped, report.steps) == (24, report.cost.sum())
    assert np.all(report.status[1] == Status.SKIPPED)
    changed = np.zeros((2, 3, 4), bool)
    changed[0, :, [0, 1, 3]] = True
    assert_array_equal(field.temperature, np.where(changed, expected.temperature, before.temperature))


def test_the_state_is_not_copied(solver, gas):
    fractions = np.tile(gas.Y, (20000, 1))
    cells = Cells(temperature=np.full(20000, 300.0), pressure=1e5, mass_fractions=fractions[::-1])
    tracemalloc.start()
    solver.advance(cells, 0.0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < fractions.nbytes / 5


@pytest.mark.parametrize("options", [{"threads": 2}, {"lanes": "serial"}])
def test_threads_share_a_solver(field, expected, options):
    solver = Solver("h2o2", **options)
    arrays = field.temperature, field.pressure, field.mass_fractions
    parts = [Cells(temperature=t, pressure=p, mass_fractions=y) for t, p, y in zip(*arrays, strict=True)]
    with ThreadPoolExecutor(2) as pool:
        assert [report.advanced for report in pool.map(solver.advance, parts, [DT, DT])] == [12, 12]
    assert_same(field.temperature, field.mass_fractions, expected)


def test_other_threads_run_during_a_call(solver, gas):
    cells = Cells(temperature=np.full(5000, gas.T), pressure=gas.P, mass_fractions=np.tile(gas.Y, (5000, 1)))
    worker = threading.Thread(target=solver.advance, args=(cells, DT))
    seen = set()
    worker.start()
    while worker.is_alive():
        seen.add(cells.temperature.tolist().count(gas.T))
    # Only while the solver runs without the GIL can a field be seen partly done.
    assert seen - {0, 5000}


def test_diagnostics_by_zone(solver, field, expected):
    assert solver.advance(field, 0).statistics is None
    report = solver.advance(field, DT, zone=[[[7]], [[-2]]])
    assert_same(field.temperature, field.mass_fractions, expected)
    assert report.statistics.cells_by_status == {Status.ADVANCED: 24}
    assert report.zones.keys() == {7, -2}
    for zone, part in ((report.statistics, ...), (report.zones[7], 0), (report.zones[-2], 1)):
        temperature, water = field.temperature[part], field.mass_fractions[part][..., 5]
        assert zone.steps == report.cost[part].sum()
        assert zone.temperature == (temperature.min(), temperature.max())
        assert zone.mass_fractions[5] == (water.min(), water.max())
    assert report.zones[7].energy_residual[1] < 12 <= report.zones[-2].energy_residual[1]
