"""Reads and edits the text of the configuration file, one TOML statement at a time.

People paste lines from the manual wherever their cursor happens to be. Strict TOML would put
`panel.enabled = true` inside the section above it, and would refuse a second `[panel]`. Here a
line that names its own section means the same anywhere, and a heading may be repeated.
"""

import re
import tomllib
from collections.abc import Collection, Iterator, MutableMapping
from typing import Any, NamedTuple

from bjbox.errors import BadConfig
from bjbox.schema import THOUSANDS_OR_DECIMALS

MAX_LINE = 2_000
MAX_STATEMENT = 10_000
"""The most characters that a statement may have, when it is spread over several lines."""


class Statement(NamedTuple):
    """A heading, or a key with its value."""

    lines: range
    heading: tuple[str, ...]
    """The heading that it stands under. For a heading, this is the heading itself."""
    table: dict[str, Any]
    """What it says, nested from the top of the file: {"panel": {"enabled": True}}."""
    is_heading: bool = False


def plain(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def statements(text: str, top_level: Collection[str]) -> Iterator[Statement]:
    """`top_level` has the names that belong under no heading."""
    lines = _lines(text)
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE and not line.lstrip().startswith("#"):
            raise BadConfig(f"line {number} is over {MAX_LINE:,} characters; no setting is so long")
    heading: tuple[str, ...] = ()
    end = 0
    for start, line in enumerate(lines):
        if start < end or line.lstrip()[:1] in ("", "#"):
            continue
        end, table = _parse(lines, start)
        if line.lstrip().startswith("["):
            heading = _path(table)
            yield Statement(range(start, end), heading, table, is_heading=True)
            continue
        [(key, value)] = table.items()
        is_dotted = isinstance(value, dict) and tuple(map(plain, heading)) != ("indices",)
        if not is_dotted and plain(key) not in top_level:
            for name in reversed(heading):
                table = {name: table}
        yield Statement(range(start, end), heading, table)


def with_value(text: str, name: str, spelled: str, top_level: Collection[str]) -> str:
    """The text with this setting changed wherever it is set, or else added. Comments stay."""
    lines, found = _lines(text), list(statements(text, top_level))
    setting_it = [each for each in found if not each.is_heading and _sets(each.table, name)]
    for each in reversed(setting_it):
        span = slice(each.lines.start, each.lines.stop)
        lines[span] = [_changed("".join(lines[span]), name.rpartition(".")[2], spelled)]
    if not setting_it:
        newline = "\r\n" if "\r\n" in text else "\n"
        place, new = _place_for(name, lines, found)
        if place and not lines[place - 1].endswith("\n"):
            lines[place - 1] += newline
        lines.insert(place, f"{new} = {spelled}\n".replace("\n", newline))
    return "".join(lines)


def _lines(text: str) -> list[str]:
    """Unlike str.splitlines, this breaks only where TOML does."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _parse(lines: list[str], start: int) -> tuple[int, dict[str, Any]]:
    """Parse the statement that starts on this line. Returns where it ends, and what it says."""
    text = ""
    for end in range(start + 1, len(lines) + 1):
        line = lines[end - 1]
        text += line
        if len(text) > MAX_STATEMENT:
            break
        if end == start + 1 or re.search(r"""[]}]|'''|\"\"\"""", line):
            try:
                return end, tomllib.loads(text, parse_float=_float)
            except (ValueError, RecursionError) as error:
                if "end of document" not in str(error):
                    break
    # Blank lines in front make the error's line number that of the file.
    try:
        tomllib.loads("\n" * start + text)
    except (ValueError, RecursionError) as error:
        problem = str(error).replace("at end of document", f"from line {start + 1}")
    else:
        problem = f"the value on line {start + 1} is over {MAX_STATEMENT:,} characters"
    raise BadConfig(f"{problem}; {_syntax_fix(lines[start])}")


def _float(text: str) -> float | str:
    """10.000 stays as it was written, so that a setting for whole numbers can refuse it."""
    return text if THOUSANDS_OR_DECIMALS.fullmatch(text) else float(text)


def _syntax_fix(line: str) -> str:
    if re.search(r"= *\$?[0-9]+[, .'][0-9]|= *\$", line):
        return "write a number plainly, as 10000 or 0.5, and a list of them as [1, 2, 4]"
    return 'write key = value, with words in straight "quotes" and true or false in lower case'


def _path(table: object) -> tuple[str, ...]:
    path = []
    while isinstance(table, dict) and table:
        [(key, table)] = table.items()
        path.append(key)
    return tuple(path)


def _sets(table: dict[str, Any], name: str) -> bool:
    section, _, key = name.partition(".")
    return any(
        plain(outer) == name
        or (plain(outer) == section and isinstance(inner, dict) and key in map(plain, inner))
        for outer, inner in table.items()
    )


def _changed(statement: str, key: str, spelled: str) -> str:
    import tomlkit  # Only a command that edits the file needs it.

    document = tomlkit.parse(statement)
    table: MutableMapping[str, Any] = document
    if isinstance(inner := next(iter(table.values())), dict) and key in map(plain, inner):
        table = inner
    written = next((each for each in table if plain(each) == key), next(iter(table)))
    table[written] = tomlkit.value(spelled)
    return tomlkit.dumps(document)


def _place_for(name: str, lines: list[str], found: list[Statement]) -> tuple[int, str]:
    """Where to insert a new setting, and the text that goes before its "=".

    The place is chosen so that a file which was strict TOML stays so.
    """
    section, _, key = name.rpartition(".")
    headings = [each for each in found if each.is_heading]
    starts = [0, *(each.lines.stop for each in headings)]
    ends = [*(each.lines.start for each in headings), len(lines)]
    sections = ["", *(plain(".".join(each.heading)) for each in headings)]
    if section in sections:
        start, end = starts[sections.index(section)], ends[sections.index(section)]
        examples = (at + 1 for at in range(start, end) if lines[at].startswith(f"# {key} = "))
        return next(examples, start), key
    dotted = [each for each in found if not each.heading and section in map(plain, each.table)]
    if dotted:
        return dotted[-1].lines.stop, name
    return len(lines), "\n" * bool(lines) + f"[{section}]\n{key}"
