"""Arrays on a GPU get the bits that NumPy's get there. Tests that need a GPU or a library skip without it."""

import copy
import functools
import multiprocessing
import os
import pickle
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chemlanes import Cells, FailedCellsWarning, InputError, Solver, _gpu

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # Or JAX takes most of the GPU's memory.

DT = 1e-4
PARTS = ("temperature", "pressure", "mass_fractions")
HAS_GPU = Path("/dev/nvidiactl").exists()
needs_gpu = pytest.mark.skipif(not HAS_GPU, reason="there is no NVIDIA GPU")


@pytest.fixture(scope="module")
def solver():
    return Solver("h2o2", device="gpu")


@pytest.fixture
def field():
    """Cells of shape (2, 3, 4). The first is fresh hydrogen at 1200 K and 1 atm; the rest are hotter."""
    return Cells(
        temperature=np.linspace(1200, 1600, 24).reshape(2, 3, 4),
        pressure=np.full((2, 3, 4), 101325.0),
        mass_fractions=np.tile([0.028, 0, 0, 0.226, 0, 0, 0, 0, 0, 0.746], (2, 3, 4, 1)),
    )


def uploader(library):
    """The function that makes that library's arrays on the GPU."""
    module = pytest.importorskip(library, exc_type=ImportError)
    if library == "jax":
        module.config.update("jax_enable_x64", True)
        return module.numpy.asarray
    return functools.partial(module.tensor, device="cuda") if library == "torch" else module.asarray


def to_host(array):
    assert array.__dlpack_device__()[0] == 2
    return np.asarray(
        array.get() if hasattr(array, "get") else array.cpu() if hasattr(array, "cpu") else array
    )


def mapped(function, cells):
    return Cells(**{name: function(getattr(cells, name)) for name in PARTS})


def assert_same(cells, expected):
    for name in PARTS:
        assert_array_equal(to_host(getattr(cells, name)), getattr(expected, name), name, strict=True)


def test_the_nvrtc_of_the_cuda_extra_is_found(tmp_path, monkeypatch):
    libraries = [
        tmp_path / "nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
        tmp_path / "nvidia/cu13/lib/libnvrtc.so.13",
    ]
    for library in libraries:
        library.parent.mkdir(parents=True)
        library.touch()
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    for library in libraries:
        assert _gpu.find_nvrtc() == library
        library.unlink()


def test_lanes_must_suit_the_device():
    with pytest.raises(InputError, match="without device='gpu'"):
        Solver("h2o2", lanes="compiled")
    with pytest.raises(InputError, match=r"one of 'compiled', 'team'.* on a GPU"):
        Solver("h2o2", lanes="simd", device="gpu")
    assert pickle.loads(pickle.dumps(Solver("h2o2", precision="double"))).options["precision"] == "double"


@pytest.mark.skipif(HAS_GPU, reason="there is a GPU")
def test_without_a_gpu_the_error_says_so():
    with pytest.raises(OSError, match=r"driver|GPU"):
        Solver("h2o2", device="gpu")


@needs_gpu
@pytest.mark.parametrize(
    ("lanes", "precision"), [("team", "auto"), ("compiled", "auto"), ("compiled", "double")]
)
def test_host_arrays_on_each_type_of_lanes(field, lanes, precision):
    solver = pickle.loads(pickle.dumps(Solver("h2o2", device="gpu", lanes=lanes, precision=precision)))
    assert (solver.options["device"], solver.options["lanes"]) == ("gpu", lanes)
    assert solver.advance(field, DT).advanced == 24
    assert_allclose(field.temperature[0, 0, 0], 2413.76877, rtol=1e-5)  # Cantera 3.2's value.


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_properties_and_equilibrium_of_device_arrays_are_the_cpus(solver, field, library):
    cells, on_cpu = mapped(uploader(library), field), Solver("h2o2")
    assert solver.equilibrate(cells).advanced == on_cpu.equilibrate(field).advanced == 24
    assert_allclose(to_host(cells.temperature), field.temperature, rtol=1e-9)
    for call, keywords, names in [
        ("thermo", {}, ["entropy", "sound_speed", "species_cp", "mole_fractions"]),
        ("rates", {"by_reaction": True}, ["forward_rates", "reverse_rates"]),
        ("transport", {}, ["viscosity", "thermal_conductivity", "diffusion_coefficients"]),
    ]:
        found, expected = getattr(solver, call)(cells, **keywords), getattr(on_cpu, call)(field, **keywords)
        for name in names:
            assert type(getattr(found, name)) is type(cells.temperature)
            assert_allclose(to_host(getattr(found, name)), getattr(expected, name), rtol=1e-7, err_msg=name)


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_in_place_in_a_box_with_ghost_cells(solver, field, library):
    box = np.full((12, 2, 5, 6), -7.0)
    inner = box[:, :, 1:4, 1:5]
    inner[0], inner[1], inner[2:] = (
        field.temperature,
        field.pressure,
        np.moveaxis(field.mass_fractions, -1, 0),
    )
    box = uploader(library)(box)
    inner, step_size, steps = box[:, :, 1:4, 1:5], np.zeros((2, 3, 4)), uploader(library)(np.zeros((2, 3, 4)))
    cells = Cells(temperature=inner[0], pressure=101325.0, mass_fractions=list(inner[2:]))
    step = {"dt": [DT, DT, DT / 2, DT], "mask": [[[1]], [[0]]], "zone": [[1], [2], [1]]}
    report, expected = (
        solver.advance(cells, step_size=steps, **step),
        solver.advance(field, step_size=step_size, **step),
    )
    assert type(report.status) is type(box)
    assert_array_equal(to_host(report.status), expected.status)
    assert_array_equal(to_host(steps), step_size)
    assert_array_equal(to_host(inner[0]), field.temperature)
    assert_array_equal(np.moveaxis(to_host(inner[2:]), 0, -1), field.mass_fractions)
    assert report.zones == expected.zones
    assert np.count_nonzero(to_host(box) != -7) == 12 * 24


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch", "jax"])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_new_arrays(solver, field, library, dtype):
    field = mapped(dtype, field)
    cells = mapped(uploader(library), field)
    new = solver.advance(cells, DT, out="new").cells
    assert type(new.temperature) is type(cells.temperature)
    assert_same(new, solver.advance(field, DT, out="new").cells)
    assert_same(cells, field)
    if library != "jax":
        solver.advance(cells, DT, out=cells)
        assert_same(cells, mapped(to_host, new))


@needs_gpu
def test_jax_without_its_doubles(solver, field):
    jax, field = pytest.importorskip("jax"), mapped(np.float32, field)
    with jax.enable_x64(False):
        new = solver.advance(mapped(jax.numpy.asarray, field), DT, mask=[1, 0, 1, 1], out="new").cells
    assert_same(new, solver.advance(field, DT, mask=[1, 0, 1, 1], out="new").cells)


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch", "jax"])
def test_rates_jacobian_and_thermo(solver, field, library):
    upload = uploader(library)
    cells = mapped(upload, field)
    assert_array_equal(to_host(solver.rates(cells).production_rates), solver.rates(field).production_rates)
    assert_array_equal(to_host(solver.jacobian(cells)), solver.jacobian(field))
    thermo = solver.thermo(cells)
    assert_array_equal(to_host(thermo.cp), solver.thermo(field).cp)

    densities = thermo.density[..., None] * cells.mass_fractions
    again = solver.thermo(
        Cells(temperature=900, partial_densities=densities, enthalpy=thermo.enthalpy_per_volume)
    )
    assert_allclose(to_host(again.temperature), field.temperature, rtol=1e-10)
    with pytest.raises(InputError, match="J/kg"):
        solver.thermo(Cells(temperature=900, partial_densities=densities, enthalpy=thermo.enthalpy))

    field.temperature[1, 0, 2] = -1
    with pytest.warns(FailedCellsWarning, match=r"\(1, 0, 2\)"):
        solver.rates(mapped(upload, field))


@needs_gpu
@pytest.mark.parametrize("library", ["cupy", "torch"])
def test_a_call_waits_for_the_work_in_the_current_stream(solver, field, library):
    upload, module = uploader(library), sys.modules[library]
    right, cells, busy = upload(field.temperature), mapped(upload, field), upload(np.zeros((4096, 4096)))
    cells.temperature[...] = -1
    solver.advance(field, DT)
    to_host(busy @ busy)
    with (
        module.cuda.Stream(non_blocking=True)
        if library == "cupy"
        else module.cuda.stream(module.cuda.Stream())
    ):
        for _ in range(50):
            busy = busy @ busy
        cells.temperature[...] = right
        solver.advance(cells, DT)
    assert_same(cells, field)


@needs_gpu
def test_arrays_in_the_wrong_place(solver, field):
    cells = mapped(uploader("cupy"), field)
    with pytest.raises(InputError, match="device='gpu'"):
        Solver("h2o2").rates(cells)
    with pytest.raises(InputError, match="step_size must be where the cells are, in CuPy's"):
        solver.advance(cells, DT, step_size=np.zeros((2, 3, 4)))
    with pytest.raises(InputError, match="dt must be where the cells are, in the host's"):
        solver.advance(copy.deepcopy(field), cells.temperature)
    with pytest.raises(InputError, match=r"temperature is constant.*out='new'"):
        solver.advance(mapped(uploader("jax"), field), DT)


@needs_gpu
def test_a_forked_worker_is_refused(solver, field):
    def work():
        with pytest.raises(RuntimeError, match="spawn"):
            solver.advance(field, DT)

    worker = multiprocessing.get_context("fork").Process(target=work)
    with warnings.catch_warnings(action="ignore"):  # Python and JAX warn of any fork beside threads.
        worker.start()
    worker.join()
    assert worker.exitcode == 0
