"""Grading a class, in steps that each give a plain value to the next.

    download -> submissions -> a private copy -> build -> runs -> faults -> views

`submissions` finds the students, `copying` makes each one's copy, and `building` the programs.
`marking` takes one student through these steps and the judge's. Only the build and the runs touch
a student's code, and both go through the `sandbox`. The views are `reports`, and the `gradebook`
with its `index` page. That and the `roster` of IDs are read as `spreadsheets`.
"""
