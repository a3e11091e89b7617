"""Each block of code in the docs is an excerpt of a source file, or is itself compiled or run."""

import functools
import re
import shutil
import textwrap
from pathlib import Path

import pytest
from testing import ROOT

TUTORIALS = sorted(ROOT.glob("sdk/examples/*/README.md"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *TUTORIALS]
EXAMPLES = ["pass", "dialect", "backend", "handler", "embed"]
WITH_COMMANDS = ["docs/plugins.md", "docs/cli.md", *(f"sdk/examples/{name}/README.md" for name in EXAMPLES)]

SUFFIXES = {"c": [".c", ".h"], "cpp": [".cpp", ".hpp"], "python": [".py", ".pyi"], "cmake": [".txt", ".cmake"]}
COMPILERS = {"c": "cc -std=c99", "cpp": "ccache c++ -std=c++20"}
GAP = re.compile(r"^(?:// \.\.\.|/\* \.\.\. \*/|# \.\.\.)\n", re.MULTILINE)


def blocks(text, language):
    found = re.findall(r"^ *```(\S*)\n(.*?)^ *```$", text, re.MULTILINE | re.DOTALL)
    aliases = {"c++": "cpp", "py": "python", "bash": "sh", "shell": "sh"}
    return [textwrap.dedent(code) for name, code in found if aliases.get(name, name) == language]


def bare_lines(text):
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())


@functools.cache
def sources(language):
    files = (file for folder in ["sdk", "tests", "apps", "bench", "plugins"] for file in (ROOT / folder).rglob("*"))
    return ["\n" + bare_lines(file.read_text()) for file in files if file.suffix in SUFFIXES[language]]


def is_excerpt(code, language):
    """Its lines stand one after another in one file, but for the gaps that a comment of three dots marks."""
    parts = GAP.split(bare_lines(code))

    def is_in(source):
        at = 0
        for part in parts:
            if (at := source.find("\n" + part, at)) < 0:
                return False
            at += len(part)
        return True

    return any(map(is_in, sources(language)))


def check_code(text, shell):
    def own(language):
        return [code for code in blocks(text, language) if not is_excerpt(code, language)]

    for language, compiler in COMPILERS.items():
        for code in own(language):
            Path(f"block.{language}").write_text(code)
            shell(f"{compiler} -c block.{language} $(pkg-config --cflags accy)")
            if re.search(r"\bint main\(", code):
                shell(f"{compiler} block.o $(pkg-config --libs accy) -lm -o block && ./block")
    if script := "\n".join(own("python")):
        Path("blocks.py").write_text(script)
        shell("python blocks.py")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_code_of(page, shell):
    Path("sdk").symlink_to(ROOT / "sdk")
    check_code(page.read_text(), shell)


def test_code_that_is_neither_is_caught(shell):
    real = ["accy_error* (*run)(void* data, const accy_call* call);", "} accy_handler_def;"]
    assert is_excerpt("\n".join(real), "c")
    assert is_excerpt(f"typedef struct accy_call {{\n/* ... */\n{real[1]}", "c")
    assert not is_excerpt("\n".join(reversed(real)), "c")
    assert not is_excerpt(f"{real[1]}\n/* ... */\ntypedef struct accy_call {{", "c")
    for language, code in [("c", "int x = undeclared;"), ("c", "int main(void) { return 3; }"), ("python", "1 / 0")]:
        with pytest.raises(AssertionError):
            check_code(f"```{language}\n{code}\n```\n", shell)


@pytest.mark.parametrize("page", WITH_COMMANDS)
def test_the_commands_of(page, prefix, shell):
    """In a copy of the installed examples, or of the page's own. A `text` block shows lines that the commands print."""
    text = (ROOT / page).read_text()
    example = Path(page).parent.name if page.startswith("sdk") else ""
    shutil.copytree(prefix / "share/accy/examples" / example, ".", dirs_exist_ok=True)
    assert all(is_excerpt(code, "cmake") for code in blocks(text, "cmake"))
    commands = blocks(text, "sh")
    assert commands
    printed = bare_lines(shell("exec 2>&1\n" + "".join(commands)))
    for shown in blocks(text, "text"):
        assert bare_lines(shown) in printed
