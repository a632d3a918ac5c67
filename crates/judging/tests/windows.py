"""Runs the student's guides on the Windows build, in Wine's cmd.exe. `.ci/windows` prepares both."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
GUIDES = ["students.md", "students.zh-CN.md"]
HEAD = "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <windows.h>\nint main(int, char** words) {"
SUM = 'int n, x, sum = 0; scanf("%d", &n); while (n--) scanf("%d", &x), sum += TERM; printf("%d\\n", sum);'
SOURCES = {
    "gen": 'srand(atoi(words[1])); int n = atoi(words[2]) + 5; printf("%d\\n", n);'
    'while (n--) printf("%d%c", rand() % 199 - 99, n ? 32 : 10);',
    "valid": 'int n, x; if (scanf("%d", &n) != 1) return 1; int left = n;'
    'while (scanf("%d", &x) == 1) left--; return n < 1 || left != 0;',
    "slow": SUM.replace("TERM", "x"),
    "fast": SUM.replace("TERM", "abs(x)"),
    "hog": "memset(words[0] = (char*)malloc(200 << 20), 1, 200 << 20); Sleep(900); return words[0][9];",
    "crash": "*(volatile int*)0 = 1;",
}


def run(folder, line):
    """Runs one line as if it were typed at the prompt."""
    if line.startswith("g++ "):
        return subprocess.run(["x86_64-w64-mingw32-g++", *line.split()[1:]], cwd=folder, check=True)
    (folder / "line.bat").write_text(f"@{line}\r\n@exit %errorlevel%\r\n", newline="")
    command = ["wine", "cmd", "/c", "line.bat"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my programs")
    for name in ["rookwise.exe", "bcryptprimitives.dll"]:
        shutil.copy(Path(os.environ["ROOKWISE_FOLDER"]) / name, folder)
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "crates/judging/contests/fridge/fridge_parity.cpp", folder / "a.cpp")
    for name, body in SOURCES.items():
        (folder / f"{name}.cpp").write_text(f"{HEAD} {body} }}\n")
        run(folder, f"g++ -w -static -o {name}.exe {name}.cpp")
    return folder


@pytest.mark.parametrize("guide", GUIDES)
def test_the_steps_for_windows_work(guide, folder):
    steps = "".join(re.findall(r"```bat\n(.*?)```", (ROOT / "docs" / guide).read_text("utf-8"), re.DOTALL))
    _, passed, failed = (run(folder, line) for line in steps.splitlines())
    assert passed.returncode == 0 and passed.stdout.startswith("no failure in 200 runs"), passed
    assert failed.returncode == 1 and "input:\n  1\n  -1\n" in failed.stdout, failed
    assert "\\\\" not in failed.stdout
    again, repeat = (re.search(f"{title} +(.*)", failed.stdout)[1] for title in ["again:", "it all:"])
    assert run(folder, again).stdout == "1\n"
    assert "input:\n  1\n  -1\n" in run(folder, repeat).stdout


@pytest.mark.parametrize("guide", GUIDES)
def test_the_console_examples_print_the_same(guide, folder):
    examples = re.findall(
        r"^\$ (.*)\n(?:\? 1\n)?((?:.+\n)+)", (ROOT / "docs" / guide).read_text("utf-8"), re.MULTILINE
    )
    assert examples
    for command, output in examples:
        assert run(folder, command.replace("/", "\\")).stdout == output


def test_memory_is_limited_and_a_crash_is_named(folder):
    flags = "--shrink-time 0 --time-limit 30"
    ran = run(folder, f"rookwise stress poj2965 {flags} --memory-limit 64 -- hog")
    assert "too much memory: more than 64 MiB" in ran.stdout, ran
    assert (
        "too much memory"
        not in run(folder, f"rookwise stress poj2965 {flags} --memory-limit 512 -- hog").stdout
    )
    assert "access violation" in run(folder, f"rookwise stress poj2965 {flags} -- .\\crash.exe").stdout


def test_paths_may_have_spaces_and_a_missing_program_is_named_as_typed(folder):
    (folder / "a & b").mkdir()
    shutil.copy(folder / "gen.exe", folder / "a & b")
    helpers = '--generator """a & b\\gen.exe""" --reference slow.exe --runs 3'
    assert run(folder, f"rookwise stress custom {helpers} -- slow.exe").returncode == 0
    assert 'cannot run ".\\none.exe"' in run(folder, "rookwise stress paint -- .\\none.exe").stderr
    assert run(folder, "rookwise package fridge fridge.zip --spec sio2").returncode == 0
