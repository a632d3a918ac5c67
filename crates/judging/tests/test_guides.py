"""Runs each `sh` example of the student's guides that is followed by its output."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
ROOKWISE = os.path.abspath(shutil.which(os.environ.get("ROOKWISE", "rookwise")))


@pytest.mark.parametrize("guide", ["students.md", "students.zh-CN.md"])
def test_the_stress_examples_are_true(guide, tmp_path):
    examples = re.findall(
        r"```sh\n([^`]*)```\n\n```text\n(.*?)```", (ROOT / "docs" / guide).read_text(), re.DOTALL
    )
    assert len(examples) == 2
    shutil.copytree(ROOT / "examples" / "students", tmp_path, dirs_exist_ok=True)
    for command, output in examples:
        words = [ROOKWISE, *shlex.split(command)[1:]]
        ran = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert ran.returncode == 1 and ran.stdout.startswith(output), ran
