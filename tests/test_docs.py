"""Every ```pycon block of the README and the docs is a test. A page's blocks share their names."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```pycon\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def examples_of(text):
    for block in BLOCK.finditer(text):
        for example in doctest.DocTestParser().get_examples(block[1]):
            example.lineno += text.count("\n", 0, block.start(1))
            yield example


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    examples = list(examples_of(text))
    assert len(examples) == len(re.findall(r"(?m)^ *>>> [^#]", text)), ">>> outside a pycon block"

    report = []
    test = doctest.DocTest(examples, {"__name__": "__main__"}, page.name, str(page), 0, text)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    if runner.run(test, out=report.append).failed:
        pytest.fail("".join(report), pytrace=False)
