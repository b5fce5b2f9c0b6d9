"""Cantera's answers to what the program computes."""

import contextlib
import warnings
from dataclasses import dataclass
from typing import Any, Literal

import cantera as ct
import numpy as np

from .cells import Array, Cells, State
from .program import Mechanism

REACTORS = ("constant-pressure", "constant-volume", "constant-density-enthalpy")
# Cantera's name for what is held at equilibrium, and the program's options for it.
Held = Literal["HP", "UV", "TP", "TV"]
HELD: dict[Held, list[str]] = {
    "HP": ["--reactor", "constant-pressure"],
    "UV": ["--reactor", "constant-volume"],
    "TP": ["--reactor", "constant-pressure", "--fixed-temperature"],
    "TV": ["--reactor", "constant-volume", "--fixed-temperature"],
}


def load(mechanism: Mechanism) -> ct.Solution:
    ct.suppress_thermo_warnings()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ct.Solution(mechanism.path, mechanism.phase, transport_model=None)


def equilibrium(gas: ct.Solution, cells: Cells, held: Held) -> Cells:
    """The temperature is NaN where Cantera finds none."""
    # On a large mechanism, Cantera's other solvers can take a minute.
    solver: Literal["auto", "element_potential"] = "auto" if gas.n_species < 200 else "element_potential"

    def solve(state: State) -> State:
        for rtol in (1e-12, 1e-9):
            gas.TPY = state
            with warnings.catch_warnings(), contextlib.suppress(ct.CanteraError):
                warnings.simplefilter("ignore")  # It warns of a temperature beyond the fits' range.
                gas.equilibrate(held, solver, rtol)
                return gas.TPY
        return np.nan, state[1], state[2]

    return Cells.of(cells.species, [solve(state) for state in cells.states()])


@dataclass(frozen=True)
class Rates:
    """Net rates cancel near equilibrium, so each comes with the gross rate that its error is held against."""

    production: Array
    gross_production: Array
    heat_release: Array
    gross_heat_release: Array
    chemical_time: Array


def rates(gas: ct.Solution, cells: Cells) -> Rates:
    if gas.n_reactions == 0:
        zeros, never = np.zeros(cells.mass_fractions.shape), np.full(len(cells), np.finfo(float).max)
        return Rates(zeros, zeros, zeros[:, 0], zeros[:, 0], never)
    reactants, products = gas.reactant_stoich_coeffs, gas.product_stoich_coeffs
    involved = reactants + products
    moles_made = np.concatenate([products.sum(axis=0), reactants.sum(axis=0)])
    rows = []
    for state in cells.states():
        gas.TPY = state
        forward, reverse = gas.forward_rates_of_progress, gas.reverse_rates_of_progress
        net, gross = gas.net_production_rates, involved @ (np.abs(forward) + np.abs(reverse))
        enthalpies = gas.partial_molar_enthalpies
        made = moles_made * np.abs(np.concatenate([forward, reverse]))
        with np.errstate(all="ignore"):
            time = gas.density_mole * made.sum() / (made @ made)
        rows.append((net, gross, -enthalpies @ net, np.abs(enthalpies) @ gross, time))
    return Rates(*(np.array(column) for column in zip(*rows, strict=True)))


# The name of each other property here, and in Cantera.
THERMO = {"cp": "cp_mass", "cv": "cv_mass", "entropy": "entropy_mass", "sound_speed": "sound_speed"}
PROGRESS = {"forward_rates": "forward_rates_of_progress", "reverse_rates": "reverse_rates_of_progress"}


def evaluate(gas: ct.Solution, cells: Cells, names: dict[str, str]) -> dict[str, Array]:
    rows = []
    for state in cells.states():
        gas.TPY = state
        rows.append([getattr(gas, name) for name in names.values()])
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


# The name of each transport property here, and in Cantera.
TRANSPORT = {
    "viscosity": "viscosity",
    "thermal_conductivity": "thermal_conductivity",
    "diffusion_coefficients": "mix_diff_coeffs",
    "diffusion_coefficients_mole": "mix_diff_coeffs_mole",
    "diffusion_coefficients_mass": "mix_diff_coeffs_mass",
    "thermal_diffusion_coefficients": "thermal_diff_coeffs",
}


def has_transport(gas: ct.Solution) -> bool:
    return all(species.transport is not None for species in gas.species())


def transport(gas: ct.Solution, cells: Cells) -> dict[str, Array]:
    gas.transport_model = "mixture-averaged"
    return evaluate(gas, cells, TRANSPORT)


class _ConstantDensityEnthalpy(ct.ExtensibleIdealGasReactor):
    """Cantera has no such reactor: this is its rigid one, with m cp dT/dt = -V sum(h_k w_k)."""

    def after_eval(self, time: float, left: Array, right: Array) -> None:
        gas, row = self.phase, self.component_index("temperature")
        left[row] = self.mass * gas.cp_mass
        right[row] = -self.volume * (gas.partial_molar_enthalpies @ gas.net_production_rates)


class Integrator:
    """One of Cantera's reactors, reused from cell to cell as a flow solver would."""

    def __init__(self, gas: ct.Solution, reactor: str, tolerances: tuple[float, float], sparse: bool = False):
        kinds: dict[tuple[str, bool], Any] = {
            ("constant-pressure", False): ct.IdealGasConstPressureReactor,
            ("constant-pressure", True): ct.IdealGasConstPressureMoleReactor,
            ("constant-volume", False): ct.IdealGasReactor,
            ("constant-volume", True): ct.IdealGasMoleReactor,
            ("constant-density-enthalpy", False): _ConstantDensityEnthalpy,
        }
        self.gas = gas
        self.vessel = kinds[reactor, sparse](gas, clone=False)
        self.network = ct.ReactorNet([self.vessel])
        self.network.rtol, self.network.atol = tolerances
        self.network.max_steps = 10**6
        if sparse:
            # Its unknowns are the moles in a kilogram, not mass fractions.
            self.network.atol /= gas.mean_molecular_weight
            self.network.preconditioner = ct.AdaptivePreconditioner()
            self.network.derivative_settings = {"skip-third-bodies": True, "skip-falloff": True}

    @staticmethod
    def tight(gas: ct.Solution, reactor: str) -> "Integrator":
        return Integrator(gas, reactor, (1e-11, 1e-20))

    def start(self, state: State) -> None:
        self.gas.TPY = state
        self.vessel.volume = self.gas.volume_mass
        self.vessel.syncState()
        self.network.initial_time = 0.0

    def state_at(self, time: float) -> State:
        self.network.advance(time)
        return self.gas.TPY

    def advance(self, cells: Cells, dt: Array) -> Cells:
        ends = []
        for state, time in zip(cells.states(), dt, strict=True):
            self.start(state)
            ends.append(self.state_at(time))
        return Cells.of(cells.species, ends)
