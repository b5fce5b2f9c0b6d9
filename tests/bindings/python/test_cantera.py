"""Cantera's objects are accepted as they are."""

import subprocess
import sys

import cantera as ct
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chemlanes import FailedCellsWarning, InputError, Mechanism, Solver

DT = 1e-4


def states_of(gas, shape):
    states = ct.SolutionArray(gas, shape)
    states.TP = np.linspace(1100, 1500, states.size).reshape(shape), 2e5
    return states


def advanced_by_cantera(states, reactor_type):
    gas, results = ct.Solution("h2o2.yaml", transport_model=None), []
    for state in zip(states.T.flat, states.P.flat, states.Y.reshape(states.size, -1), strict=True):
        gas.TPY = state
        network = ct.ReactorNet([reactor_type(gas, clone=False)])
        network.rtol, network.atol = 1e-12, 1e-18
        network.advance(DT)
        results.append([gas.T, gas.P, *gas.Y])
    return np.array(results)


def table_of(states):
    return np.column_stack([states.T.flat, states.P.flat, states.Y.reshape(states.size, -1)])


@pytest.mark.parametrize("shape", [(3,), (2, 2), (2, 1, 2, 2)])
@pytest.mark.parametrize(
    ("reactor", "reactor_type"),
    [("constant-pressure", ct.ConstPressureReactor), ("constant-volume", ct.Reactor)],
)
def test_a_solution_array_is_advanced(gas, shape, reactor, reactor_type):
    states = states_of(gas, shape)
    expected = advanced_by_cantera(states, reactor_type)
    solver = Solver(states, reactor=reactor, rtol=1e-10, atol=1e-16, species=gas.species_names[::-1])
    assert solver.advance(states, DT).status.shape == shape
    assert_allclose(table_of(states), expected, rtol=1e-7)


def test_a_solution_is_one_cell(gas):
    expected = advanced_by_cantera(ct.SolutionArray(gas, 1), ct.ConstPressureReactor)
    Solver(gas, rtol=1e-10, atol=1e-16).advance(gas, DT)
    assert_allclose([[gas.T, gas.P, *gas.Y]], expected, rtol=1e-7)


def test_a_molar_basis_changes_nothing(gas, solver):
    expected = solver.thermo(gas).density
    gas.basis = "molar"
    assert solver.thermo(gas).density == expected == pytest.approx(gas.density_mass, rel=1e-14)


def test_only_the_advanced_cells_of_a_slice_change(gas, solver):
    states = states_of(gas, (3, 4))
    before = table_of(states)
    with pytest.warns(FailedCellsWarning):
        solver.advance(states[1], [DT, DT, DT, -1], mask=[False, True, True, True])
    assert_array_equal(np.flatnonzero((table_of(states) != before).any(axis=1)), [5, 6])
    solver.advance(states, DT, mask=np.arange(12).reshape(3, 4) == 9)
    assert_array_equal(np.flatnonzero((table_of(states) != before).any(axis=1)), [5, 6, 9])


def test_changes_in_memory_count(gas):
    reaction = gas.reaction(2)
    reaction.rate = ct.ArrheniusRate(1e3 / 3, 2.1, 1e7)
    gas.modify_reaction(2, reaction)
    gas.add_reaction(ct.Reaction(equation="H2 + O2 <=> 2 OH", rate=ct.ArrheniusRate(1e10, 0, 1e8)))
    species = gas.species("OH")
    coefficients = species.thermo.coeffs
    coefficients[[6, 13]] += 500
    species.thermo = ct.NasaPoly2(species.thermo.min_temp, species.thermo.max_temp, ct.one_atm, coefficients)
    gas.modify_species(gas.species_index("OH"), species)
    gas.set_multiplier(2)
    gas.set_multiplier(0.25, 10)
    gas.TP = 1300, None
    assert_allclose(Solver(gas).rates(gas).production_rates, gas.net_production_rates, rtol=1e-11)


def test_a_solution_that_was_never_in_a_file(gas):
    made = ct.Solution(
        thermo="ideal-gas", kinetics="gas", species=gas.species(), reactions=gas.reactions()[:9]
    )
    made.TPY = gas.TPY
    assert_allclose(Solver(made).rates(made).production_rates, made.net_production_rates, rtol=1e-11)


def test_cantera_reads_the_yaml_of_a_mechanism(gas):
    twin = ct.Solution(yaml=Mechanism("h2o2").to_yaml())
    twin.TPY = gas.TPY
    assert_allclose(twin.net_production_rates, gas.net_production_rates, rtol=1e-11)


def test_what_does_not_fit_is_refused(gas, solver):
    with pytest.raises(InputError, match="only 'ideal-gas' is supported"):
        Solver(ct.Solution("h2o2.yaml", "ohmech-RK"))
    with pytest.raises(InputError, match="only one of the two has 'C'"):
        solver.advance(ct.Solution("gri30.yaml", transport_model=None), DT)
    with pytest.raises(TypeError, match="are for files"):
        Mechanism(gas, phase="ohmech")
    gas.add_reaction(ct.Reaction(equation="H2 + O2 => 2 OH", rate=ct.CustomRate(lambda _: 1.0)))
    with pytest.raises(InputError, match="Cantera cannot write"):
        Solver(gas)


def test_cantera_is_never_imported():
    script = """
import sys, chemlanes
cells = chemlanes.Cells(temperature=[300, 400], pressure=1e5, mass_fractions=[0.1] * 10)
assert chemlanes.Solver("h2o2").thermo(cells).report.advanced == 2 and "cantera" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
