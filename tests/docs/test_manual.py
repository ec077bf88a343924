"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bjbox import config
from bjbox.cli import COMMANDS, bjbox, invoke
from bjbox.schema import as_toml
from scripts.running import PANEL
from tests.remote.pages import ServedBox

ROOT = Path(__file__).parents[2]
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("wiring/*.md")])
}


def found(pattern):
    return [
        pytest.param(page, match, id=f"{page.name}-{place}")
        for page, text in PAGES.items()
        for place, match in enumerate(re.findall(pattern, text, re.MULTILINE | re.DOTALL))
    ]


@pytest.mark.parametrize(("page", "example"), found(r"^\$ bjbox ((?:sim|advise|edge) .*?)^```"))
def test_a_command_prints_what_the_page_shows(page, example, capsys):
    command, *shown = example.splitlines()
    assert invoke(shlex.split(command)) == 0
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == shown


def test_the_first_program_prints_what_the_page_shows(tmp_path, monkeypatch, capsys):
    example = r"```python\n(import asyncio.*?)```.*?```\n(.*?)```"
    program, shown = re.search(example, PAGES[ROOT / "docs" / "api.md"], re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mybox").mkdir()
    with closing(ServedBox(tmp_path / "mybox", PANEL, mode="advisor")):
        exec(program, {})
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize(("page", "toml"), found(r"^```toml\n(.*?)^```"))
def test_a_configuration_loads_and_changes_something(page, toml):
    loaded = config.from_table(tomllib.loads(toml))
    assert loaded.sources or loaded.settings.indices


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_flags_named_exist(page):
    for name, rest in re.findall(r"(?:^|`|\$ )bjbox ([a-z]+)([^`\n]*)", PAGES[page], re.MULTILINE):
        assert name in COMMANDS
        parameters = bjbox.get_command(None, name).params
        flags = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags | {"--help"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target].lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", text.replace(" ", "-")) for text in headings]


def test_the_architecture_lists_every_page_for_maintainers():
    index = PAGES[ROOT / "docs" / "dev" / "architecture.md"]
    unlisted = [page.name for page in ROOT.glob("docs/dev/*.md") if f"({page.name})" not in index]
    assert unlisted == ["architecture.md"]


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_every_picture_is_on_a_page():
    text = "".join(PAGES.values())
    pictures = [picture.name for picture in ROOT.glob("docs/images/*")]
    assert [name for name in pictures if f"images/{name})" not in text] == []


def test_the_defaults_of_the_rules_and_the_table_are_as_listed():
    page = PAGES[ROOT / "docs" / "settings.md"]
    listed = dict(re.findall(r"^\| `(\w+)` \|.*\| `(.*)` \|$", page, re.MULTILINE))
    assert listed == {
        name.partition(".")[2]: as_toml(setting.of(config.Config().settings))
        for name, setting in config.SETTINGS.items()
        if name.startswith(("rules.", "table."))
    }
