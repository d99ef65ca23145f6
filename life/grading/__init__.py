"""Tools that tell a student or a grader why an output is wrong."""

from life.cells import Cell, ConwayCell, FredkinCell, Kind

COURSE_KINDS: dict[Kind, str] = {
    ConwayCell: "LifeConway",
    FredkinCell: "LifeFredkin",
    Cell: "LifeCell",
}
