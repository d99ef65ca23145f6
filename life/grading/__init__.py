"""Tools that tell a student or a grader why an output is wrong.

`check` examines files, `judge` a program, and `grade` the programs of a class. All learn from
`diagnosis` what is wrong with an output. `inputs` makes the cases that are likely to show it.
"""

from life.cells import Cell, ConwayCell, FredkinCell, Kind

COURSE_KINDS: dict[Kind, str] = {
    ConwayCell: "LifeConway",
    FredkinCell: "LifeFredkin",
    Cell: "LifeCell",
}
