import pytest

from tests.grading.programs.solver import solve


@pytest.fixture
def in_process(monkeypatch):
    """Calls the solver where the judge would start it, which is far quicker.

    The command ends with the solver's path and its arguments. Only one input is generated,
    without the tenth case, which is large. Gives the inputs that the solver was run on.
    """
    execution = pytest.importorskip("life.grading.judge.execution")  # not on Windows
    inputs = []

    def execute(command, data, limits):
        script = next(n for n, word in enumerate(command.words) if word.endswith("solver.py"))
        inputs.append(data.decode())
        try:
            output = solve(inputs[-1], *command.words[script + 1 :])
        except SystemExit as error:
            verdict = execution.Verdict.RTE
            return execution.Run(verdict, "it exited with status 1", b"", str(error).encode(), 0, 0)
        return execution.Run(None, "", output.encode(), b"", 0, 0)

    monkeypatch.setattr("life.grading.judge.executable.execute", execute)
    monkeypatch.setattr("life.grading.judge.inputs.GENERATED", 1)
    monkeypatch.setattr("life.grading.judge.inputs.USUAL", 9)
    return inputs
