"""Thermo, rates of progress, transport, equilibrium and a mechanism's facts are Cantera's."""

import pickle

import cantera as ct
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chemlanes import Cells, InputError, Mechanism, Solver, Status

TRANSPORT = {
    "viscosity": "viscosity",
    "thermal_conductivity": "thermal_conductivity",
    "diffusion_coefficients": "mix_diff_coeffs",
    "diffusion_coefficients_mole": "mix_diff_coeffs_mole",
    "diffusion_coefficients_mass": "mix_diff_coeffs_mass",
}


@pytest.fixture
def states(field):
    array = ct.SolutionArray(ct.Solution("h2o2.yaml"), field.temperature.shape)
    array.TPY = field.temperature, field.pressure, field.mass_fractions
    return array


def test_thermo_and_rates_of_progress(solver, field, states):
    thermo, rates = solver.thermo(field), solver.rates(field, by_reaction=True)
    assert_allclose(thermo.entropy, states.entropy_mass, rtol=1e-10)
    assert_allclose(thermo.sound_speed, states.sound_speed, rtol=1e-10)
    assert_allclose(thermo.species_cp, states.partial_molar_cp / states.molecular_weights, rtol=1e-10)
    assert_allclose(thermo.mole_fractions, states.X, rtol=1e-10)
    assert_allclose(rates.forward_rates, states.forward_rates_of_progress, rtol=1e-10)
    assert_allclose(rates.reverse_rates, states.reverse_rates_of_progress, rtol=1e-10)
    assert solver.rates(field).forward_rates is None


def test_the_temperature_follows_from_pressure_and_density(solver, states):
    for cells in (
        Cells(pressure=states.P, density=states.density, mass_fractions=states.Y),
        Cells(pressure=states.P, partial_densities=states.density[..., None] * states.Y),
    ):
        assert_allclose(solver.thermo(cells).temperature, states.T, rtol=1e-12)
        with pytest.raises(InputError, match="needs its temperature"):
            solver.equilibrate(cells, out="new")
    with pytest.raises(InputError, match="no temperature"):
        solver.thermo(Cells(pressure=states.P, mass_fractions=states.Y))


def test_a_mechanism_has_canteras_facts(gas):
    mechanism = Mechanism(gas)
    assert mechanism.element_names == gas.element_names
    assert_allclose(mechanism.atomic_weights, gas.atomic_weights)
    atoms = [[gas.n_atoms(name, element) for element in gas.element_names] for name in gas.species_names]
    assert_array_equal(mechanism.composition, atoms)
    assert_array_equal(mechanism.reactant_coefficients, gas.reactant_stoich_coeffs.T)
    assert_array_equal(mechanism.product_coefficients, gas.product_stoich_coeffs.T)
    assert mechanism.equations == gas.reaction_equations()


@pytest.mark.parametrize("form", ["mass_fractions", "partial_densities"])
@pytest.mark.parametrize("energy", [None, "enthalpy", "internal_energy"])
@pytest.mark.parametrize("held", ["HP", "UV", "TP", "TV"])
def test_equilibrium_in_every_form_of_the_state(states, held, energy, form):
    def parts():
        basis = states.density if form == "partial_densities" else np.ones(states.shape)
        energies = {"enthalpy": states.enthalpy_mass, "internal_energy": states.int_energy_mass}
        state = {"temperature": states.T, "pressure": states.P, "density": states.density}
        state[form] = basis[..., None] * states.Y
        return {**state, energy: basis * energies[energy]} if energy else state

    reactor = "constant-pressure" if "P" in held else "constant-volume"
    cells = Cells(**parts())
    report = Solver("h2o2", reactor=reactor, fixed_temperature="T" in held).equilibrate(cells)
    assert (report.status == Status.ADVANCED).all()
    states.equilibrate(held, rtol=1e-12)
    for name, expected in parts().items():
        assert_allclose(getattr(cells, name), expected, rtol=1e-6, atol=1e-11, err_msg=name)


def test_equilibrium_of_a_solution_array_and_into_new_arrays(solver, field, states):
    before = field.temperature.copy()
    new = solver.equilibrate(field, mask=before > 1300, out="new").cells
    solver.equilibrate(states)
    assert_array_equal(field.temperature, before)
    assert_allclose(new.temperature, np.where(before > 1300, states.T, before), rtol=1e-9)
    assert states.T.min() > 2000


def test_a_species_without_a_column_stays_out_of_equilibrium():
    gas = ct.Solution(thermo="ideal-gas", species=ct.Species.list_from_file("h2o2.yaml"))
    with pytest.warns(UserWarning, match="no reactions"):
        solver = Solver(gas, species=["H2", "O2", "H2O"], fixed_temperature=True)
    cells = Cells(temperature=3000.0, pressure=1e5, mass_fractions=np.array([0.0, 0, 1]))
    solver.equilibrate(cells)
    three = ct.Solution(thermo="ideal-gas", species=[gas.species(name) for name in ("H2", "O2", "H2O")])
    three.TPY = 3000, 1e5, "H2O:1"
    three.equilibrate("TP")
    assert_allclose(cells.mass_fractions, three.Y, rtol=1e-7)


@pytest.mark.parametrize("model", ["mixture-averaged", None])
def test_transport_of_a_solution_survives_pickling(field, states, model):
    solver = pickle.loads(pickle.dumps(Solver(ct.Solution("h2o2.yaml", transport_model=model))))
    assert solver.mechanism.has_transport
    transport = solver.transport(field)
    for ours, theirs in TRANSPORT.items():
        assert_allclose(getattr(transport, ours), getattr(states, theirs), rtol=1e-6, err_msg=ours)
    assert transport.thermal_diffusion_coefficients is None
    soret = solver.transport(field, thermal_diffusion=True).thermal_diffusion_coefficients
    assert_allclose(soret, states.thermal_diff_coeffs, atol=1e-6 * abs(soret).max())


def test_lewis_numbers(field, states):
    diffusivity = (states.thermal_conductivity / (states.density * states.cp_mass))[..., None]
    for numbers in (1, [2.0], np.linspace(0.3, 1.2, 10)):
        found = Solver("h2o2", lewis_numbers=numbers).transport(field).diffusion_coefficients
        assert_allclose(found, diffusivity / np.broadcast_to(numbers, 10), rtol=1e-6)


def test_a_transport_file_gives_the_data_that_a_mechanism_lacks(tmp_path):
    gas = ct.Solution("h2o2.yaml")
    argon = ct.Species("AR", {"Ar": 1})
    argon.thermo = gas.species("AR").thermo
    ct.Solution(thermo="ideal-gas", species=[argon]).write_yaml(tmp_path / "argon.yaml")
    (tmp_path / "tran.dat").write_text("AR 0 136.5 3.33 0 0 0\n")
    cells = Cells(temperature=1000.0, pressure=1e5, mass_fractions=[1.0])
    with pytest.warns(UserWarning, match="no reactions"):
        without, solver = (
            Solver(Mechanism(tmp_path / "argon.yaml", transport_file=file))
            for file in (None, tmp_path / "tran.dat")
        )
    with pytest.raises(InputError, match="AR"):
        without.transport(cells)
    gas.TPY = 1000, 1e5, "AR:1"
    assert_allclose(solver.transport(cells).viscosity, gas.viscosity, rtol=2e-3)  # The fits' ranges differ.
