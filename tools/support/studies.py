"""Cantera's answers for the tests of delays by every criterion, of histories, and of stirred reactors."""

import dataclasses
from collections.abc import Iterator

import cantera as ct
import numpy as np

from . import delays, reactors
from .cells import Array, State
from .delays import Case

Record = dict[str, str | float | Array]

RIGID = "constant-volume"
# A rapid compression machine's stroke of 30 ms, and the expansion that stands for its loss of heat.
STROKE = ((0, 12), (0.01, 9), (0.02, 4), (0.027, 1.3), (0.03, 1), (0.04, 1.03), (0.1, 1.1))
OF_HEAT, OF_OH = ["dTdt", "dpdt", "rise:400"], ["max:OH", "slope:OH", "onset:OH"]

# mechanism: each mixture, with its criteria and a time after its ignition.
SHOTS = {
    "h2o2": [
        (Case("H2", 1100, 1e5, reactor=RIGID), OF_HEAT + OF_OH, 1),
        (Case("", 1500, 1e5, composition="H2:200, O2:100, AR:999700"), OF_OH, 10),
        (Case("H2", 400, 1e5, 0.5, RIGID, volume=STROKE), ["dTdt", "dpdt", "rise:900", *OF_OH], 0.2),
        (
            Case("", 1000, 4e5, 1, RIGID, composition="H2:4, O2:2, AR:94", pressure_rise=20),
            OF_HEAT + OF_OH,
            0.02,
        ),
        # The drift soon takes the burnt gas's OH above this peak.
        (
            Case("", 870, 2.36e6, 1, RIGID, composition="H2:1.114, O2:1, N2:27", pressure_rise=20),
            ["max:OH"],
            0.043,
        ),
    ],
    "gri30": [
        (Case("CH4", 1200, 1e6, reactor=RIGID, pressure_rise=30), ["dpdt", "max:CH", "onset:OH"], 0.01),
        (Case("", 1800, 1e5, composition="C2H6:0.05, AR:99.95"), ["max:CH3", "max:C2H4"], 0.1),
    ],
    "four-step": [(Case("", 768, 6.72e5, 1, RIGID, composition="CH4:0.13, O2:1, N2:102"), ["dTdt"], 0.16)],
    "dodecane": [
        (Case("c12h26", 780, 2e6, reactor=RIGID), [*OF_HEAT, "rise:50", "slope:oh", "onset:oh"], 0.1),
        (Case("c12h26", 330, 7e4, 0.6, RIGID, volume=STROKE), ["dpdt"], 0.2),
    ],
}
# mechanism: each mixture, with times that are not close to its ignition.
HISTORIES = {
    "h2o2": [
        (Case("H2", 1100, 1e5), [0, 1e-6, 2e-5, 2e-4, 1e-3, 1]),
        (Case("H2", 400, 1e5, 0.5, RIGID, volume=STROKE), [0.005, 0.02, 0.028, 0.08, 0.2]),
        (Case("H2", 1200, 1e5, reactor=RIGID, pressure_rise=50), [1e-5, 1e-3, 0.02]),
    ],
    "gri30": [(Case("CH4", 1500, 1e6, reactor=RIGID), [1e-6, 5e-5, 1e-3, 0.1])],
}
# mechanism: each feed, its residence time, and whether the temperature is fixed.
FEEDS: dict[str, list[tuple[Case, float, bool]]] = {
    "h2o2": [
        (Case("H2", 300, 1e5), 1e-3, False),
        (Case("", 950, 1e5, composition="H2:1, O2:1, N2:98"), 0.1, True),
        # The water of each ignition quenches the next, until it is flushed out.
        (Case("", 770, 8000, composition="H2:2, O2:1"), 2, True),
    ],
    "gri30": [(Case("CH4", 300, 101325), time, False) for time in (3e-4, 0.1)],
    "dodecane": [
        (Case("", t, 1e6, composition="c12h26:0.1, o2:1.85, n2:98.05"), 1, True) for t in (620, 750, 950)
    ],
}


def _state(state: State, prefix: str = "") -> Record:
    return {f"{prefix}temperature": state[0], f"{prefix}mass-fractions": state[2]}


def _inputs(gas: ct.Solution, case: Case) -> Record:
    record = {"reactor": case.reactor, "pressure": case.pressure, **_state(case.start(gas))}
    if case.volume:
        record["volume-times"], record["volumes"] = np.array(case.volume).T
    if case.pressure_rise:
        record["pressure-rise"] = case.pressure_rise
    return record


def shots(gas: ct.Solution, name: str) -> Iterator[Record]:
    for case, criteria, until in SHOTS[name]:
        found = np.array(delays.delays(gas, case, criteria, until))
        record = {**_inputs(gas, case), "criteria": str(criteria), "delays": found}
        if case.pressure_rise and gas.n_reactions < 100:
            last = dataclasses.replace(case, criterion=criteria[-1])
            record["sensitivities"] = delays.sensitivities(gas, last, range(gas.n_reactions), until).round(5)
        yield record


def histories(gas: ct.Solution, name: str) -> Iterator[Record]:
    for case, times in HISTORIES[name]:
        states = [state for _, state in case.vessel(gas, (1e-12, 1e-22)).moments(times)]
        columns = (np.array(column).ravel() for column in zip(*states, strict=True))
        keys = ("final-temperatures", "final-pressures", "final-mass-fractions")
        yield {**_inputs(gas, case), "times": np.array(times), **dict(zip(keys, columns, strict=True))}


def stirred(gas: ct.Solution, name: str) -> Iterator[Record]:
    for index, (case, time, fixed) in enumerate(FEEDS[name]):
        feed = case.start(gas)
        record = {**_inputs(gas, case), "residence-time": time, "fixed-temperature": str(fixed).lower()}
        reactor = reactors.Stirred(gas, fixed, (1e-10, 1e-20))
        if (swing := reactor.swing(feed, time)) > 1e-6:
            yield {**record, "swing": swing}
            continue
        settled = reactor.settled(feed, time)
        if index == 0 and not fixed:
            record["blow-out-time"] = reactors.blow_out_time(gas, feed, (1e-6, time))
        yield {**record, **_state(settled, "final-")}
