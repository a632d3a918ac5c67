"""Holds the packages' C++ and Python to the command. It needs g++, and `rookwise` on the path or in $ROOKWISE."""

import os
import random
import re
import subprocess
import sys
from functools import cache

import pytest

ROOKWISE = os.environ.get("ROOKWISE", "rookwise")
PUZZLES = ["fridge", "chips", "paint"]
STRICT = ["-std=c++14", "-O1", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
WORDS = [
    b"0",
    b"-1",
    b"-0",
    b"02",
    b"+2",
    b"1.0",
    b"301",
    b"2001",
    b"R",
    b"K",
    b"A",
    b"a",
    b"AB",
    b"\x00",
    b"\xff",
]
WORDS += [str(2**63 - 1).encode(), str(2**63).encode(), str(-(2**63)).encode(), b"9" * 5000]
JUNK = [b"", b"\n", b"impossible", b"\x1b[2J<&>", b"\x00" * 1000, b"1 " * 500_000, b'{"moves": []}', *WORDS]


def call(*command, stdin=b""):
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0:exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
    return subprocess.run(
        list(map(str, command)), input=stdin, capture_output=True, env=environment, check=False
    )


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    @cache
    def make(puzzle, spec="testlib"):
        folder = tmp_path_factory.mktemp(puzzle)
        subprocess.run([ROOKWISE, "package", puzzle, folder, "--spec", spec], check=True)
        return folder

    return make


@cache
def built(source):
    """From standard input, so that no neighbour can be included."""
    program = source.with_suffix("")
    command = ["g++", *STRICT, *SANITIZED, "-x", "c++", "-o", program, "-"]
    subprocess.run(command, input=source.read_bytes(), check=True)
    return program


def small_tests(folder):
    return [test for test in sorted(folder.glob("tests/*.in")) if test.stat().st_size < 2000]


def damaged(text, rng):
    """The text with one line or word lost, doubled, swapped or replaced."""
    separator = rng.choice([b"\n", b" "])
    parts = text.splitlines() if separator == b"\n" else text.split()
    here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
    parts[here : here + 1] = rng.choice([[], [parts[here]] * 2, [parts[there]], [rng.choice(WORDS)]])
    if separator == b"\n" and parts and rng.random() < 0.7:
        parts[0] = str(len(parts) - 1).encode()
    return separator.join(parts)


def faulty_move(message):
    return re.findall(rb"\b(?:move|stroke|switch|press) (\d+)", message)[:1]


@pytest.mark.parametrize("puzzle", [*PUZZLES, "acwing116"])
def test_the_checker_gives_the_commands_verdict_and_move(puzzle, package, tmp_path):
    folder, rng, output, codes = package(puzzle), random.Random(1), tmp_path / "output", set()
    for number, test in enumerate(small_tests(folder)):
        jury = test.with_suffix(".ans")
        right = jury.read_bytes()
        saved = [
            right.replace(b"\n", b"\r\n"),
            b"\xef\xbb\xbf" + right.strip(),
            right.replace(b" ", b" \t\n"),
        ]
        count, *moves = right.splitlines(keepends=True)
        saved.append(b"".join([count, *reversed(moves)]))
        for text in [*saved, *(damaged(right, rng) for _ in range(25)), *(JUNK if number == 0 else [])]:
            output.write_bytes(text)
            ours = call(ROOKWISE, "check", puzzle, "--protocol", "testlib", test, output, jury)
            theirs = call(built(folder / "checker.cpp"), test, output, jury)
            case = (test.name, text[:200], ours.stderr, theirs.stderr)
            assert theirs.returncode == ours.returncode, case
            assert re.fullmatch(rb"(ok|wrong answer|wrong output format) [ -~]{1,500}\n", theirs.stderr), case
            if ours.returncode == 1:
                assert faulty_move(theirs.stderr) == faulty_move(ours.stderr), case
            codes.add(ours.returncode)
    assert codes == {0, 1, 2}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_validator_gives_the_commands_verdict_and_log(puzzle, package):
    folder, rng, codes = package(puzzle), random.Random(2), []
    texts = [test.read_bytes() for test in sorted(folder.glob("tests/*.in"))] + JUNK
    for test in small_tests(folder):
        text = test.read_bytes()
        texts += [text + b"\n", text[:-1], text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, b"0" + text]
        for _ in range(20):
            here, put = rng.randrange(len(text)), rng.choice([b"", b" ", *(bytes([byte]) for byte in text)])
            texts.append(text[:here] + put + text[here + (rng.random() < 0.8) :])
    texts += [b"----\n" * 4, b"2 2\nAB\nBA\n", b"2001 1\n" + b"A\n" * 2001, b"1 2\n0 1\n1 0\n"]
    texts += [b"2 2\n" + (b"0" * size + b" 0\n0 0\n") * 2 for size in (99_997, 99_998)]
    flags = ["--testset", "tests", "--testOverviewLogFileName", "stdout", "--testCase", "1"]
    for text in texts:
        ours = call(ROOKWISE, "validate", puzzle, "--protocol", "testlib", *flags, stdin=text)
        theirs = call(built(folder / "validator.cpp"), *flags, stdin=text)
        assert (theirs.returncode, theirs.stdout) == (ours.returncode, ours.stdout), (
            text[:200],
            theirs.stderr,
        )
        codes.append(ours.returncode)
    assert min(codes.count(0), codes.count(3)) > 48


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_checker_accepts_the_accepted_solutions(puzzle, package, tmp_path):
    folder, output = package(puzzle), tmp_path / "output"
    ((cpp,), (python,)) = (folder.glob(f"solutions/accepted/*.{suffix}") for suffix in ("cpp", "py"))
    for test in sorted(folder.glob("tests/*.in")):
        for solution in ([built(cpp)], [sys.executable, python]):
            output.write_bytes(call(*solution, stdin=test.read_bytes()).stdout)
            verdict = call(built(folder / "checker.cpp"), test, output, test.with_suffix(".ans"))
            assert verdict.returncode == 0, (solution, test.name, verdict.stderr)


@pytest.mark.parametrize("protocol", ["testlib", "kattis", "sio2", "cms"])
def test_each_protocol_is_the_commands(protocol, package, tmp_path):
    (source,) = package("fridge", "legacy" if protocol == "kattis" else protocol).rglob(
        "*chk.cpp" if protocol == "sio2" else "checker.cpp"
    )
    test, jury, output, report = (tmp_path / name for name in ("in", "ans", "out", "judgemessage.txt"))
    files = {
        "testlib": [test, output, jury, report, "-appes"],
        "kattis": [test, jury, tmp_path],
        "sio2": [test, output, jury],
        "cms": [test, jury, output],
    }[protocol]

    def outcome(command, text):
        """All that a judge acts on, which is all but the wording."""
        report.unlink(missing_ok=True)
        ran = call(*command, stdin=text)
        verdict = re.findall(
            rb"^(?:ok|wrong answer|wrong output format|FAIL|translate:\w+\nADMIN_MESSAGE:)", ran.stderr
        )
        written = report.exists() and re.findall(r'outcome = "(.*?)"', report.read_text())
        return ran.returncode, ran.stdout.split(b"\n")[0], verdict, written

    board, right = b"+---\n+---\n+---\n++++\n", b"1\n4 1\n"
    cases = [(board, right, text) for text in (right, b"1\n1 1\n", b"3\n4 1 2 2 2 2\n", b"<\xff>", b"")]
    cases += [(board, b"", right), (board, b"0\n", right), (board[:-3], right, right)]
    for case in cases:
        for path, text in zip((test, jury, output), case):
            path.write_bytes(text)
        for given in (files, files[:2]):
            ours = [ROOKWISE, "check", "fridge", "--protocol", protocol, *given]
            assert outcome([built(source), *given], case[2]) == outcome(ours, case[2]), (case, given)
