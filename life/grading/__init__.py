"""Tools that tell a student or a grader why an output is wrong.

Read `outcome` first: it has the record of a fault. `views` turns faults into text, `page` into a
web page, and `scores` into a score. `checker` examines `files`, `judge` a program, and `classroom`
a class. All learn from `diagnosis` what is wrong with an output. `recipes` makes cases that are
likely to show it, within the course's `limits`.
"""

from life.cells import Cell, ConwayCell, FredkinCell, Kind

# As in the names of the course's programs and files, such as run_LifeConway.
COURSE_KINDS: dict[Kind, str] = {
    ConwayCell: "Conway",
    FredkinCell: "Fredkin",
    Cell: "Cell",
}
