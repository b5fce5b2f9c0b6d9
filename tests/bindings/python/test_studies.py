"""Mixtures, ignition delays, histories and stirred reactors, and the examples that use them."""

import re
import subprocess
import sys
from pathlib import Path

import cantera as ct
import numpy as np
import pytest
from scipy.optimize import brentq

import chemlanes
from chemlanes import Cells, InputError, Status, StirredStatus

EXAMPLES = Path(__file__).parents[3] / "docs/examples/studies"
AIR = "O2:1,N2:3.76"


@pytest.fixture(scope="module")
def rigid():
    return chemlanes.Solver("h2o2", reactor="constant-volume")


def hydrogen(solver, temperature, pressure=1e5):
    fractions = chemlanes.mixture(solver.mechanism, fuel="H2")
    return Cells(temperature=temperature, pressure=pressure, mass_fractions=fractions)


def network(gas, kind=ct.IdealGasReactor):
    """It integrates the gas itself, with its multipliers."""
    net = ct.ReactorNet([kind(gas, clone=False)])
    net.rtol, net.atol = 1e-11, 1e-25
    return net


def time_to_warm(gas, temperature, pressure=1e5):
    """When hydrogen and air at constant volume have warmed by 400 K."""

    def excess(log_time):
        gas.TPX = temperature, pressure, "H2:2," + AIR
        network(gas).advance(np.exp(log_time))
        return gas.T - temperature - 400

    return np.exp(brentq(excess, -16, -4, xtol=1e-8))


def test_mixtures_are_canteras(gas, solver):
    phi = np.array([[0.5], [2.0]])
    found = chemlanes.mixture(solver.mechanism, fuel={"H2": 1, "N2": 0.5}, oxidizer="O2:1,AR:4", phi=phi)
    assert found.shape == (2, 1, 10)
    gas.set_equivalence_ratio(2, "H2:1,N2:0.5", "O2:1,AR:4")
    np.testing.assert_allclose(found[1, 0], gas.Y, rtol=1e-14)
    gas.X = "H2:4,O2:2,AR:94"
    np.testing.assert_allclose(chemlanes.mixture(solver.mechanism, "H2:4,O2:2,AR:94"), gas.Y, rtol=1e-14)


def test_delays_broadcast_over_states_and_multipliers(gas, rigid):
    multipliers = np.ones((2, 1, gas.n_reactions))
    multipliers[1, 0, 10] = 2
    cells = hydrogen(rigid, [300, 1100, 1300])
    found = chemlanes.ignition_delays(rigid, cells, criterion="rise:400", rate_multipliers=multipliers)
    assert found.delay.shape == found.status.shape == found.steps.shape == (2, 3)
    assert np.isnan(found.delay[:, 0]).all() and not found.status.any() and found.sensitivities is None
    assert found.delay[0, 2] == pytest.approx(time_to_warm(gas, 1300), rel=1e-4)
    gas.set_multiplier(2, 10)
    assert found.delay[1, 1] == pytest.approx(time_to_warm(gas, 1100), rel=1e-4)


def test_sensitivities_are_those_of_canteras_delay(gas, rigid):
    gas.TPX = 1100, 1e5, "H2:2," + AIR
    found = chemlanes.ignition_delays(rigid, gas, criterion="rise:400", sensitivities=True)
    assert found.sensitivities.shape == (gas.n_reactions,)
    assert found.sensitivities.sum() == pytest.approx(-1, abs=1e-3)
    delays = []
    for factor in (1.01, 1 / 1.01):
        gas.set_multiplier(factor, 10)
        delays.append(time_to_warm(gas, 1100))
    assert found.sensitivities[10] == pytest.approx(np.log(delays[0] / delays[1]) / np.log(1.01**2), rel=1e-3)


def test_histories_are_canteras_with_time_first(gas, rigid):
    gas.TPX = 1200, 1e5, "H2:2," + AIR
    cells = Cells(
        temperature=[1100, 1200], density=chemlanes.Scaled(gas.density / 1000, 1000), mass_fractions=gas.Y
    )
    found = chemlanes.histories(rigid, cells, [1e-5, 2e-4, 1e-3])
    assert found.mass_fractions.shape == (3, 2, 10)
    net = network(gas)
    for index, time in enumerate(found.time):
        net.advance(time)
        state = found.temperature[index, 1], found.pressure[index, 1], *found.mass_fractions[index, 1]
        np.testing.assert_allclose(state, (gas.T, gas.P, *gas.Y), rtol=1e-5, atol=1e-9)


def test_argon_is_compressed_isentropically(rigid):
    argon = Cells(temperature=300, pressure=1e5, mass_fractions=chemlanes.mixture(rigid.mechanism, "AR"))
    stroke = chemlanes.histories(rigid, argon, [0.5, 2], volume=([0, 1], [8, 1]))
    np.testing.assert_allclose(stroke.temperature, 300 * (8 / np.array([4.5, 1])) ** (2 / 3), rtol=1e-5)
    drift = chemlanes.histories(rigid, argon, [0.01, 0.1], pressure_rise=20)
    np.testing.assert_allclose(drift.pressure, [1.2e5, 3e5], rtol=1e-5)


def test_stirred_states_balance_canteras_rates(gas, solver):
    feed = hydrogen(solver, 300)
    found = chemlanes.stirred_states(solver, feed, [1e-6, 1e-3])
    assert list(found.status) == [StirredStatus.BLOWN_OUT, StirredStatus.STEADY]
    gas.TPY = 300, 1e5, feed.mass_fractions
    enthalpy = gas.enthalpy_mass
    gas.TPY = found.temperature[1], 1e5, found.mass_fractions[1]
    made = 1e-3 * gas.net_production_rates * gas.molecular_weights / gas.density
    np.testing.assert_allclose(gas.Y - feed.mass_fractions, made, atol=1e-5)
    assert gas.enthalpy_mass == pytest.approx(enthalpy, abs=1e-5 * gas.cp_mass * gas.T)
    np.testing.assert_allclose(found.mole_fractions[1], gas.X, rtol=1e-10)
    assert chemlanes.stirred_states(solver, feed, 1e-3, start="feed").status == StirredStatus.BLOWN_OUT


def test_a_bad_cell_fails_alone_and_no_cells_give_no_results(solver):
    with pytest.warns(chemlanes.FailedCellsWarning, match=r"index \(1,\), has the status INVALID_STATE"):
        found = chemlanes.ignition_delays(solver, hydrogen(solver, [1200, np.nan]))
    assert found.delay[0] > 0 and np.isnan(found.delay[1]) and found.status[1] == Status.INVALID_STATE
    none = hydrogen(solver, np.empty(0))
    assert chemlanes.ignition_delays(solver, none, sensitivities=True).sensitivities.shape == (0, 29)
    assert chemlanes.histories(solver, none, [1]).temperature.shape == (1, 0)
    assert chemlanes.stirred_states(solver, none, 1).mass_fractions.shape == (0, 10)


def test_wrong_arguments_are_named(solver):
    cells = hydrogen(solver, [1100, 1200])
    for call, message in [
        (lambda: chemlanes.ignition_delays(solver, cells, criterion="max:CH"), "unknown species 'CH'"),
        (lambda: chemlanes.ignition_delays(solver, cells, pressure_rise=20), "constant-volume"),
        (lambda: chemlanes.ignition_delays(solver, cells, rate_multipliers=np.ones(3)), "rate_multipliers"),
        (lambda: chemlanes.ignition_delays(solver, cells, volume=np.eye(2)), "must be a pair"),
        (lambda: chemlanes.histories(solver, cells, [2, 1]), "rise"),
        (lambda: chemlanes.histories(solver, Cells(temperature=300, pressure=1e5), [1]), "mass fractions"),
        (lambda: chemlanes.stirred_states(solver, cells, [1, 2, 3]), r"residence_time \(3,\)"),
        (lambda: chemlanes.stirred_states(solver, cells, 1, start="cold"), "'equilibrium' or 'feed'"),
        (lambda: chemlanes.mixture(solver.mechanism, fuel="H2", phi=-1), "phi"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def run_example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, "--mechanism", "h2o2", "--fuel", "H2", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_the_example_of_a_spread(gas, tmp_path):
    printed = run_example("spread.py", "--samples", "1000", "--factor", "1.3", "--output", tmp_path / "a.npz")
    sampled, linear = map(float, re.search(r"ln\(delay\): (\S+); to first order (\S+)", printed).groups())
    assert sampled == pytest.approx(linear, rel=0.1)
    saved = np.load(tmp_path / "a.npz")
    for reaction, multiplier in enumerate(saved["multipliers"][-1]):
        gas.set_multiplier(multiplier, reaction)
    gas.TPX = 1400, 1e6, "H2:2," + AIR
    net, times = network(gas), saved["delays"][-1] * np.linspace(0.99, 1.01, 22)
    temperatures = [net.advance(time) and gas.T for time in times]
    assert np.argmax(np.diff(temperatures)) == 10


def test_the_example_of_training_pairs(gas, tmp_path):
    run_example("training_pairs.py", tmp_path / "a.npz", "--mixtures", "2")
    saved = np.load(tmp_path / "a.npz")
    assert saved["labels"].shape == (100, 10)
    for temperature, fractions, label in zip(
        saved["temperature"], saved["mass_fractions"], saved["labels"], strict=True
    ):
        gas.TPY = temperature, ct.one_atm, fractions
        network(gas, ct.IdealGasConstPressureReactor).advance(1e-6)
        before, after = (10 * np.maximum(each, 1e-20) ** 0.1 for each in (fractions, gas.Y))
        np.testing.assert_allclose(label, after - before, rtol=0, atol=1e-4)
