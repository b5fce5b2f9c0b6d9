#!/usr/bin/env python3
"""Print the values from Cantera against which the programs in docs/examples check themselves."""

import argparse

import cantera as ct

from support.program import ROOT

MIXTURE = {"H2": 0.0285, "O2": 0.2265, "N2": 0.745}  # By mass: hydrogen and air, about stoichiometric.
TEMPERATURES = [1000.0, 1100.0, 1200.0, 1300.0]
DT = 1e-4


def fresh_gas(temperature: float) -> ct.Solution:
    gas = ct.Solution(ROOT / "mechanisms/h2o2.yaml")
    gas.TPY = temperature, ct.one_atm, MIXTURE
    return gas


def final_temperature(reactor_type: type[ct.Reactor], temperature: float) -> float:
    reactor = reactor_type(fresh_gas(temperature), clone=False)
    network = ct.ReactorNet([reactor])
    network.rtol, network.atol = 1e-12, 1e-20
    network.advance(DT)
    return float(reactor.T)


def print_flame() -> None:
    gas = ct.Solution(ROOT / "mechanisms/h2o2.yaml")
    gas.TPY = 300, ct.one_atm, MIXTURE
    flame = ct.FreeFlame(gas, width=0.03)
    flame.set_refine_criteria(ratio=2, slope=0.01, curve=0.02)
    flame.solve(loglevel=0, auto=True)
    print(f"flame speed: {flame.velocity[0]:.3f} m/s")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for reactor_type in (ct.IdealGasConstPressureReactor, ct.IdealGasReactor):
        values = ", ".join(f"{final_temperature(reactor_type, start):.3f}" for start in TEMPERATURES)
        print(f"{reactor_type.__name__}: {values} K")
    for gas in map(fresh_gas, TEMPERATURES):
        density, energy = gas.density * 1e-3, gas.density * gas.int_energy_mass * 10
        print(f"at {gas.T} K: {density:.8e} g/cm^3, {energy:.2f} erg/cm^3")
    print_flame()


if __name__ == "__main__":
    main()
