"""From cell classes to boards that step. The engine knows no cell by name.

Read in this order. An `automaton` is the table of a kind's states, found by asking its cells. A
`circuit` is that table as logic gates, behind fixed `adders`. A `board` is one generation, stepped
by the cells themselves (`objects`), by the circuit on Python integers (`bits`), or by the circuit
in C (`native`); the open `plane` has boards of its own. A `timeline` moves a board through time,
and `choice` and `race` pick the board that is fastest. `bitplanes` packs squares into bit planes,
and `kernels` wraps the compiled functions.

A cell that sees `neighbors.cells` has too many neighborhoods for a circuit. Its table is a `lookup`
that fills as the run goes. `lookup_boards` picks its board: `bytewise`, or the plane's tree.

The fast boards are right because nothing in them states a rule: the table holds the cells' own
answers, and the search for gates ends only with the very truth table of each bit plane.
"""

from .board import Board
from .choice import Engine
from .timeline import Timeline

__all__ = ["Board", "Engine", "Timeline"]
