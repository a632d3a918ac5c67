"""Runs each program of the editorials through `stress`, and then each of their mistakes."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "docs" / "editorials"
ROOKWISE = os.path.abspath(shutil.which(os.environ.get("ROOKWISE", "rookwise")))
# The problems that an editorial's programs solve. The mistakes are tried on the first.
PROBLEMS = {
    "fridge": ["acwing116", "poj2965"],
    "chips": ["cf1054e"],
    "paint": ["p10361"],
    "fliptile": ["p1985", "poj3279"],
}
# POJ's compilers are older than C++11.
STANDARDS = {"fridge": "c++98", "chips": "c++11", "paint": "c++11", "fliptile": "c++98"}


def blocks(name):
    return re.findall(
        r"^```(\w+)\n(.*?)^```", (FOLDER / f"{name}.md").read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def programs(editorial):
    return [code for kind, code in blocks(editorial) if kind == "cpp"]


def mistakes(editorial):
    """Each wrong program, with the input that the editorial gives for it, if it gives one."""
    found = blocks(editorial)
    for (kind, diff), (next_kind, smallest) in zip(found, [*found[1:], ("", "")], strict=True):
        if kind == "diff":
            old, new = (
                "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] == sign)
                for sign in "-+"
            )
            (right,) = (code for code in programs(editorial) if old in code)
            yield right.replace(old, new), smallest if next_kind == "text" else None


def stress(editorial, problem, code, folder, flags, *compiler_flags):
    command = [
        "g++",
        f"-std={STANDARDS[editorial]}",
        "-O2",
        *compiler_flags,
        "-x",
        "c++",
        "-o",
        "program",
        "-",
    ]
    subprocess.run(command, input=code, cwd=folder, text=True, check=True)
    command = [ROOKWISE, "stress", problem, "--time-limit", "60", "--save", ".", *flags, "--", "./program"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("editorial", PROBLEMS)
def test_both_languages_have_the_same_code(editorial):
    assert blocks(editorial) == blocks(f"{editorial}.zh-CN")


@pytest.mark.parametrize("editorial", PROBLEMS)
def test_the_sample_output_is_accepted(editorial, tmp_path):
    for name, (_, text) in zip(["input.txt", "output.txt"], blocks(editorial), strict=False):
        (tmp_path / name).write_text(text)
    command = [ROOKWISE, "check", PROBLEMS[editorial][0], "input.txt", "output.txt"]
    subprocess.run(command, cwd=tmp_path, check=True)


@pytest.mark.parametrize("editorial", PROBLEMS)
def test_the_programs_pass(editorial, tmp_path):
    assert programs(editorial)
    for code in programs(editorial):
        for problem in PROBLEMS[editorial]:
            flags = ["-Wall", "-Werror", "-Wno-unused-result", "-fsanitize=address,undefined"]
            ran = stress(editorial, problem, code, tmp_path, ["--runs", "48"], *flags)
            assert ran.returncode == 0, ran


@pytest.mark.parametrize(
    ("editorial", "code", "smallest"),
    [
        pytest.param(editorial, *mistake, id=f"{editorial}-{number}")
        for editorial in PROBLEMS
        for number, mistake in enumerate(mistakes(editorial), 1)
    ],
)
def test_a_mistake_is_shrunk_to_the_input_that_is_shown(editorial, code, smallest, tmp_path):
    problem = PROBLEMS[editorial][0]
    if smallest is None:
        ran = stress(
            editorial, problem, code, tmp_path, ["--shrink-time", "0"], "-fsanitize=address,undefined"
        )
        assert ran.returncode == 1 and "a sanitizer reports" in ran.stdout, ran
    else:
        ran = stress(editorial, problem, code, tmp_path, ["--shrink-time", "600"])
        assert ran.returncode == 1 and (tmp_path / "input.txt").read_text() == smallest, ran
