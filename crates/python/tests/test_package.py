"""Tests of the installed package."""

import io
import json
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy
import numpy as np
import pandas as pd
import pytest
import rookwise
from IPython.core.formatters import DisplayFormatter

ROOT = Path(__file__).parents[3]
CROSS = {"kind": "board", "rule": "plus", "start": [[0, 1, 0], [1, 1, 1], [0, 1, 0]]}


def run(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, timeout=120
    ).stdout


@pytest.mark.parametrize(
    "line",
    (ROOT / "crates/api/tests/cases.jsonl").read_text("utf-8").splitlines(),
    ids=lambda line: line[:50],
)
def test_the_shared_cases_give_the_commands_counts_proofs_and_levels(line):
    case = json.loads(line)
    if "name" in case:
        assert (
            rookwise.generate(case["name"], **case["options"] | {"seed": int(case["options"]["seed"])})
            == case["puzzle"]
        )
    answer = rookwise.solve(case["puzzle"], time_limit=float("inf"))
    assert {field: answer[field] for field in case["expected"]} == case["expected"]
    assert rookwise.check(case["puzzle"], answer)["verdict"] == "accepted"


@pytest.mark.parametrize("kind", [int, float, bool, numpy.uint8])
def test_arrays_are_lists(kind):
    board = CROSS | {"start": numpy.array(CROSS["start"], kind), "modulus": numpy.int64(2)}
    assert rookwise.solve(board)["presses"] == [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def test_masked_cells_are_holes_and_letters_a_picture():
    assert rookwise.solve(CROSS | {"start": numpy.ma.masked_equal([[1, 9]], 9)})["presses"] == [[1, None]]
    assert rookwise.solve({"kind": "paint", "picture": numpy.array([["A", "A"], ["B", "B"]])})["count"] == 2


def test_packs_rise_and_doubts_are_warnings():
    pack = rookwise.levels("toggle", 3, moves=(1, 5), rule="hex", locked=[(1, 1)])
    assert [rookwise.solve(level["puzzle"])["count"] for level in pack["levels"]] == [1, 3, 5]
    assert "only 3 levels" in rookwise.levels(CROSS, 4, moves=1)["shortfall"]
    with pytest.warns(UserWarning, match="1x9"):
        rookwise.read("lights-out", "[0,1,0,1,1,1,0,1,0]")
    assert rookwise.read("lights-out", "[0,1,0,1,1,1,0,1,0]", size=(3, 3))["start"] == CROSS["start"]


def test_numpy_is_not_imported():
    assert run(f"import sys, rookwise; rookwise.solve({CROSS}); print('numpy' in sys.modules)") == "False\n"


def test_it_reads_hints_checks_and_analyzes():
    board = rookwise.read("lights-out", "XOX/OOO/XOX", symbols="XO")
    move = {"row": 2, "column": 2, "times": 1}
    assert rookwise.hint(board) == {"move": move, "words": "press (2, 2)", "remaining": 1, "optimal": True}
    assert rookwise.hint(board, [move]) is None
    assert rookwise.check(board, "1\n1 1")["verdict"] == "wrong"
    assert rookwise.analyze("lights-out", size=(5, 5))["nullity"] == 2
    assert rookwise.analyze(board, distances=True)["by_distance"][:2] == [1, 9]
    assert rookwise.solve(rookwise.generate(board, moves=7))["count"] == 7


def test_the_steps_of_a_lesson_solve_the_puzzle():
    lesson = rookwise.lesson(CROSS)
    assert lesson["title"] == "Lights Out, 3\u00d73: turn every light off"
    assert rookwise.play(CROSS, [move for step in lesson["steps"] for move in step["moves"]])["solved"]
    assert "image/svg+xml" in DisplayFormatter().format(lesson["steps"][0]["svg"])[0]
    assert any("layer" in step["text"] for step in rookwise.lesson(CROSS, method="bfs")["steps"])


def test_a_notebook_shows_a_drawing():
    formats, _ = DisplayFormatter().format(rookwise.draw(CROSS))
    assert formats["image/svg+xml"].startswith("<svg ")


@pytest.mark.parametrize(
    ("field", "call"),
    [
        ("goal", lambda: rookwise.solve(CROSS | {"goal": 7})),
        ("puzzle", lambda: rookwise.solve(CROSS | {"start": [[float("nan")]]})),
        ("puzzle", lambda: rookwise.solve(CROSS | {"start": [{1}]})),
        ("method", lambda: rookwise.solve(CROSS, "guess")),
        ("time_limit", lambda: rookwise.solve(CROSS, time_limit=-1)),
        ("modulos", lambda: rookwise.read("fridge", "1", modulos=3)),
        ("text", lambda: rookwise.read("paint", "A!")),
    ],
)
def test_bad_input_raises_a_value_error_with_its_field(field, call):
    with pytest.raises(ValueError) as raised:
        call()
    assert pickle.loads(pickle.dumps(raised.value)).field == field


@pytest.mark.parametrize(
    "fields",
    [
        {"buttons": {"A": {1, 2}, "B": frozenset([2])}},
        {"buttons": [("A", {1, 2}), ("B", {np.int64(2): 1})]},
        {"buttons": {np.int64(1): {np.uint8(1): 1, 2: 1}, np.int64(2): np.array([2])}},
        {"matrix": np.array([[True, True], [False, True]])},
        {"matrix": pd.DataFrame([[1, 1], [0, 1]])},
        {"lights": ["x", "y"], "matrix": pd.DataFrame({"x": [1, 0], "y": [1, 1]})},
        {"lights": ["x", "y"], "buttons": {"A": pd.Series({"y": 1, "x": 1}), "B": {"y"}}},
    ],
)
def test_sets_arrays_and_frames_give_the_wiring_that_they_hold(fields):
    assert rookwise.solve({"kind": "wired", "start": [1, 0]} | fields)["count"] == 2


def test_a_frame_is_a_board_and_a_set_holds_edges_or_locked_cells():
    assert rookwise.solve(CROSS | {"start": pd.DataFrame(CROSS["start"]), "locked": {(1, 1)}})["count"] == 1
    assert rookwise.solve({"kind": "wired", "start": [1, 1], "edges": {frozenset([1, 2])}})["count"] == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"buttons": {"A": np.array([True, True])}}, "matrix"),
        ({"buttons": {"A": {True: 1}}}, "a bool"),
        ({"buttons": {"A": {1: 1, "1": 1}}}, "both"),
        ({"buttons": {"A": b"\x01"}}, "a bytes"),
        ({"buttons": {"A": [1]}, "goal": {0, 1}}, "no order"),
        ({"lights": ["x", "y"], "matrix": pd.DataFrame({"y": [1], "x": [0]})}, "labels"),
        ({"buttons": {"A": [1]}, "start": pd.read_csv(io.StringIO("1,1\n0,1"))}, "header=None"),
    ],
)
def test_a_value_with_no_faithful_form_is_refused(fields, cause):
    with pytest.raises(rookwise.PuzzleError, match=cause):
        rookwise.solve({"kind": "wired", "start": [1, 1]} | fields)


def test_lists_that_look_like_a_matrix_give_a_warning():
    with pytest.warns(match="matrix"):
        answer = rookwise.solve({"kind": "wired", "start": [0, 0], "buttons": {"A": [1, 1], "B": [2, 1]}})
    assert "doubt" not in answer


def test_solutions_unique_levels_and_the_closest_plan():
    pair = {"kind": "board", "rule": "plus", "start": [[1, 1]]}
    assert rookwise.solutions(pair)["total"] == 2
    for level in rookwise.levels("lights-out", 5, moves=12, unique=True)["levels"]:
        assert rookwise.solutions(level["puzzle"])["total"] == 1
    assert rookwise.solve({**pair, "start": [[1, 0]]}, closest=True)["closest"]["wrong"] == 1


def test_a_pack_ends_at_its_time_limit():
    pack = rookwise.levels("paint", 100_000, size=(200, 200), time_limit=0)
    assert pack["levels"] == [] and "time ran out" in pack["shortfall"]


def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it():
    hard = rookwise.generate("fridge", size=(101, 101))
    # A background job inherits an ignored SIGINT, and Python then installs no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the interpreter, so it fires only if the search has let go of it.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        rookwise.solve(hard, time_limit=float("inf"))
    assert rookwise.solve(CROSS)["count"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_forked_process_can_search_on_all_cores_too():
    board = rookwise.generate("fridge", size=(25, 25))
    count = rookwise.solve(board)["count"]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(rookwise.solve, [board]).get(120)["count"] == count


@pytest.mark.parametrize("name", ["README.md", "docs/packages.md", "docs/games.md", "docs/mathematics.md"])
def test_the_examples_of_the_manual_print_what_their_comments_say(name):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / name).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    for code in blocks:
        assert run(code).splitlines() == re.findall(r"print\(.*  # (.*)", code)


def test_many_starts_come_back_in_the_form_that_they_were_given_in():
    starts = np.random.default_rng(1).integers(0, 4, (300, 3, 3))
    puzzle = CROSS | {"rule": "rook", "modulus": 4, "two_way": True}
    arrays, lists = rookwise.solve_many(puzzle, starts), rookwise.solve_many(puzzle, starts.tolist())
    assert {name: array.tolist() for name, array in arrays.items()} == lists
    assert lists["counts"] == [rookwise.solve(puzzle | {"start": start}).get("count", -1) for start in starts]
    solved, presses = arrays["counts"] >= 0, arrays["presses"].reshape(300, 9)
    assert solved.any() and (presses < 0).any() and (arrays["optimal"] == solved).all()
    assert not ((starts.reshape(300, 9) + presses @ rookwise.matrix(puzzle)) % 4)[solved].any()
    assert (abs(presses).sum(axis=1) == arrays["counts"])[solved].all()
    for other in (starts.astype(float), np.asfortranarray(starts), pd.DataFrame(starts.reshape(300, 9))):
        assert rookwise.solve_many(puzzle, other)["counts"].tolist() == lists["counts"]
    assert rookwise.solve_many(puzzle, []) == {"counts": [], "optimal": [], "presses": []}
    holed = {"kind": "board", "rule": "plus", "start": [[0, None]]}
    assert rookwise.solve_many(holed, [[[1, None]], [[0, 0]]])["presses"] == [[[1, 0]], [[0, 0]]]
    with pytest.warns(match="2 of 2 starts unknown"):
        assert rookwise.solve_many(puzzle, starts[:2], time_limit=0)["counts"].tolist() == [-2, -2]


@pytest.mark.parametrize(
    ("starts", "cause"),
    [
        (np.full((2, 2, 3), 256), "256 is not a state"),
        (np.full((2, 2, 3), -1), "-1 is not a state"),
        (np.full((2, 2, 3), np.nan), "nan is not a state"),
        (np.full((2, 2, 3), 0.5), "0.5 is not a state"),
        (np.full((2, 2, 3), 2), "states run from 0 to 1"),
        (np.zeros((2, 3, 2)), "shape"),
        (np.zeros((2, 3)), "shape"),
        (np.ma.masked_all((1, 2, 3)), "is a hole"),
        ([[[0, 0, 0], [0, 0]]], "differ in length"),
        ([[[0, 0, "1"], [0, 0, 0]]], "not a state"),
        (["000000"], "is a str"),
        ({(0,) * 6}, "set"),
    ],
)
def test_starts_that_are_not_those_of_the_puzzle_are_refused(starts, cause):
    with pytest.raises(rookwise.PuzzleError, match=cause) as raised:
        rookwise.solve_many(CROSS | {"start": [[0] * 3] * 2}, starts)
    assert raised.value.field == "starts"


def test_long_doubles_and_memory_views_hold_states():
    boards = np.array([CROSS["start"]] * 2)
    count = rookwise.solve(CROSS)["count"]
    assert rookwise.solve(CROSS | {"start": boards[0].astype(np.longdouble)})["count"] == count
    for starts in (boards.astype(np.longdouble), memoryview(boards.astype(np.uint8))):
        assert list(rookwise.solve_many(CROSS, starts)["counts"]) == [count] * 2
    with pytest.raises(rookwise.PuzzleError):
        rookwise.solve(CROSS | {"start": boards[0].astype(np.longdouble) / 3})


def test_the_advice_for_a_graph_that_counts_from_zero_works():
    path = {"kind": "wired", "start": [1, 1, 1], "edges": [(0, 1), (1, 2)]}
    with pytest.raises(rookwise.PuzzleError, match="add 1 to each, or list them in `lights`"):
        rookwise.solve(path)
    assert rookwise.solve(path | {"lights": range(3)})["count"] == 1
    assert rookwise.solve(path | {"edges": np.array(path["edges"]) + 1})["count"] == 1


def test_lists_of_starts_need_no_numpy():
    code = f"import sys, rookwise; rookwise.solve_many({CROSS}, [[0] * 9]); print('numpy' in sys.modules)"
    assert run(code) == "False\n"


def test_a_game_can_tell_a_win_from_a_dead_end_and_from_par():
    middle, corner = {"row": 2, "column": 2}, {"row": 1, "column": 1}
    assert rookwise.play(CROSS, [middle]) == {"state": [[0] * 3] * 3, "solved": True, "count": 1}
    stuck = CROSS | {"start": [[1, 0]]}
    statuses = [
        rookwise.hint(*given, status=True)["status"] for given in [(CROSS,), (CROSS, [middle]), (stuck,)]
    ]
    assert statuses == ["unsolved", "solved", "impossible"]
    report = rookwise.check(CROSS, {"moves": [corner, middle, corner]})
    assert (report["verdict"], report["solved"], report["count"], report["par"]) == ("wrong", True, 3, 1)
    stroke = {"line": "row", "index": 1, "color": "A"}
    assert rookwise.play({"kind": "paint", "picture": ["AA", "BB"]}, [stroke])["state"] == ["AA", ".."]
    chips = {"kind": "chips", "start": [["01", "1"], ["0", "0"]], "target": [["0", "11"], ["0", "0"]]}
    assert rookwise.play(chips, [{"from": [1, 1], "to": [1, 2]}])["state"] == chips["target"]


def test_flags_and_fields_give_walls_and_walks():
    walls = rookwise.read("toggle", "121", rule="rook-blocked", hole=2)
    floor = rookwise.read("toggle", "001", stencil="1", walk_from=(1, 1), walk_to=(1, 2))
    lit = rookwise.read("lights-out", "100/011/000", press_only="on")
    assert [rookwise.solve(puzzle)["count"] for puzzle in (walls, floor, lit)] == [2, 3, 4]
    assert floor["walk_to"] == [1, 2]
