"""Runs the manual's Python, and compares what it prints with the `text` block that follows it."""

import re

import pytest

from support import REPOSITORY

EXAMPLE = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)


def run_page(name, capsys):
    """Returns the variables that the page leaves, and what each example printed beside what the page shows."""
    examples = EXAMPLE.findall((REPOSITORY / name).read_text(encoding="utf-8"))
    assert examples
    variables = {}
    printed_and_shown = []
    for code, shown in examples:
        exec(code, variables)
        printed = "".join(line.rstrip() + "\n" for line in capsys.readouterr().out.splitlines())
        printed_and_shown.append((printed, shown))
    return variables, printed_and_shown


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_a_page_shows_what_its_examples_print(name, capsys):
    for printed, shown in run_page(name, capsys)[1]:
        assert printed == shown


def test_the_learned_policy_beats_easy_on_episodes_that_it_never_saw(capsys):
    """What is learned hangs on the last bits of NumPy's sums, so only the other lines must be those on the page."""
    variables, printed_and_shown = run_page("docs/learning.md", capsys)
    for printed, shown in printed_and_shown:
        assert re.sub("Learned.*", "", printed) == re.sub("Learned.*", "", shown)
    means = variables["scores"].mean()
    assert means["EASY"] < means["Learned"]
