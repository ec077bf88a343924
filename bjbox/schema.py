"""Settings are declared once, as Structs. This reads, lists and describes them by dotted name."""

import difflib
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from bjbox.errors import BadConfig, Refused

S = TypeVar("S", bound=Struct)

THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
"""10.000 is ten to some people and ten thousand to others."""
_AMOUNT = re.compile(r"[$+]?([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]+)")


def about(
    title: str,
    description: str,
    *,
    short: str = "",
    shown: str = "{}",
    special: Mapping[Any, str] = {},
    steps: tuple[Any, ...] = (),
    **limits: Any,
) -> Meta:
    """Declare a setting, for the file, the LCD's menu and the browser's form alike.

    A row of the LCD holds the title, or its `short` form, and the value. `shown` is the format of
    the value, and `special` gives words for particular values. A keypad has no decimal point, so
    there a setting that takes fractions goes through its `steps` in turn. `limits` are msgspec's:
    ge, le, max_length.
    """
    extra = {"short": short or title, "shown": shown, "special": special, "steps": steps}
    return Meta(title=title, description=description, extra=extra, **limits)


class Setting(NamedTuple):
    name: str
    """With its section: "rules.decks"."""
    annotation: Any
    kind: inspect.Type
    description: str = ""
    title: str = ""
    short: str = ""
    shown: str = "{}"
    steps: tuple[Any, ...] = ()
    special: Mapping[Any, str] = {}

    @property
    def options(self) -> tuple[Any, ...]:
        """Every value that it can take, or nothing if there are too many to list."""
        if isinstance(self.kind, inspect.BoolType):
            return (False, True)
        return self.kind.values if isinstance(self.kind, inspect.LiteralType) else ()

    @property
    def members(self) -> tuple[Any, ...]:
        """If it is a list of names, every name that it can hold."""
        return (
            tuple(_words(self.kind.item_type))
            if isinstance(self.kind, inspect.VarTupleType)
            else ()
        )

    @property
    def allowed(self) -> str:
        if self.is_address and isinstance(self.kind, inspect.IntType):
            return f"an address from {self.spelled(self.kind.ge)} to {self.spelled(self.kind.le)}"
        return _describe(self.kind)

    def word(self, value: object) -> str:
        """A value as it stands beside the title."""
        return self.special.get(value) or self.shown.format(value)

    @property
    def is_address(self) -> bool:
        """Data sheets and i2cdetect give I2C addresses in hex."""
        return self.name.endswith(".address")

    def spelled(self, value: Any) -> str:
        """A value as it is written in the file."""
        return f"0x{value:02X}" if self.is_address else as_toml(value)

    def of(self, root: Struct) -> Any:
        return reduce(getattr, self.name.split("."), root)

    def convert(self, value: object) -> Any:
        """Check a value from a file or a flag. "Yes", "6" and "$10,000" mean what they say."""
        read = self._read(value) if isinstance(value, str) else value
        converted = self._checked(self._named(value) if self.members else read)
        if converted is None:
            raise BadConfig(f"{self.name} cannot be {_quoted(value)}; {self._fix(value)}")
        return converted

    def _named(self, value: object) -> object:
        """Read a list of names, or a line of them with commas, and spell each as `members` does."""
        names = re.findall(r"[^,;\s][^,;]*", value) if isinstance(value, str) else value
        if not isinstance(names, list | tuple):
            return value
        spelt = (
            next((it for it in self.members if same_choice(it, str(name))), name) for name in names
        )
        return list(spelt)

    def _read(self, text: str) -> object:
        word = text.strip().lower()
        if word in _words(self.kind):
            return word
        for option in self.options:
            if isinstance(option, str) and same_choice(option, word):
                return option
        if self.options:
            return {"yes": True, "on": True, "no": False, "off": False}.get(word, word)
        if self.is_address and re.fullmatch(r"0x[0-9a-f]{1,2}|[0-9][a-f]", word):
            return int(word, 16)
        if isinstance(self.kind, inspect.IntType) and THOUSANDS_OR_DECIMALS.fullmatch(word):
            return None
        if _is_number(self.kind) and _AMOUNT.fullmatch(word):
            return re.sub(r"[$+,]", "", word)
        return text

    def _checked(self, value: object) -> Any:
        try:
            converted = msgspec.convert(value, self.annotation, strict=False)
        except msgspec.ValidationError:
            return None
        return None if isinstance(converted, float) and math.isnan(converted) else converted

    def _fix(self, value: object) -> str:
        text = _quoted(value).strip('"')
        if self.is_address and text.isdecimal() and self._checked(int(text, 16)):
            return f"addresses are in hex, so write 0x{text}"
        if isinstance(self.kind, inspect.IntType) and THOUSANDS_OR_DECIMALS.fullmatch(text):
            readings = f"{float(text):.0f} or {text.replace('.', '')}"
            return f"the point may mark decimals or thousands, so write {readings}"
        return f"use {self.allowed}"


@cache
def settings_of(root: type[Struct]) -> dict[str, Setting]:
    return {setting.name: setting for setting in _walk(root, "")}


def build(root: type[S], values: Mapping[str, object]) -> S:
    """Make a tree of Structs from checked values by dotted name; the rest keep their defaults."""
    fields: dict[str, object] = {}
    for field in msgspec.structs.fields(root):
        prefix = field.name + "."
        inner = {k.removeprefix(prefix): v for k, v in values.items() if k.startswith(prefix)}
        if inner:
            fields[field.name] = build(field.type, inner)
        elif field.name in values:
            fields[field.name] = values[field.name]
    try:
        return root(**fields)
    except Refused as error:
        raise BadConfig(str(error)) from None


def unknown(name: str, known: Iterable[str]) -> BadConfig:
    """The error for a name that is no setting, with the likeliest one that was meant."""
    names = list(known)
    misplaced = [other for other in names if other.endswith("." + name.rpartition(".")[2])]
    beside = [other for other in names if other.startswith(name.partition(".")[0] + ".")]
    if len(beside) == 1 < len(misplaced):
        misplaced = beside  # Many sections have an `enabled`, but this one has only that setting.
    guesses = difflib.get_close_matches(name, names, 1, 0.8) or misplaced
    guesses = guesses or difflib.get_close_matches(name, names, 1)
    fix = f"did you mean {guesses[0]}?" if guesses else "`bjbox config --template` lists them all"
    return BadConfig(f"{name[:60]!r} is not a setting; {fix}")


def check_fields(kind: type[Struct], values: Mapping[str, object]) -> None:
    """Refuse, in a sentence, the first of these values that does not suit its field."""
    for field in msgspec.structs.fields(kind):
        allowed = _describe(inspect.type_info(field.type))
        if field.required and field.name not in values:
            raise Refused(f"the {field.name} is missing; give {allowed}")
        try:
            msgspec.convert(values.get(field.name, field.default), field.type)
        except msgspec.ValidationError:
            if field.name in values:
                value, name = _quoted(values[field.name]), field.name.replace("_", " ")
                raise Refused(f"the {name} cannot be {value}; use {allowed}") from None


def with_titles(text: str, root: type[Struct]) -> str:
    """Reword a message for the browser's form: "table.min_bet" becomes "Smallest bet"."""
    titles = {name: setting.title for name, setting in settings_of(root).items()}
    text = re.sub(r"\b\w+\.\w+", lambda name: titles.get(name[0], name[0]), text)
    return re.sub(r"cannot be \[(.+?)\]", r"cannot be \1", text)


def same_choice(choice: str, typed: str) -> bool:
    """Whatever the letter case and separators: "Hi-Opt II" is hi-opt-2, and 6/5 is 6:5."""

    def bare(text: str) -> str:
        text = re.sub(r"\bii?$", lambda numeral: str(len(numeral[0])), text.strip().lower())
        return re.sub(r"[\W_]+|\bto\b", "", text)

    return bare(choice) == bare(typed)


def as_toml(value: object) -> str:
    # JSON spells scalars and lists as TOML does.
    return json.dumps(value, default=str, ensure_ascii=False)


def _quoted(value: object) -> str:
    try:
        return as_toml(value)[:40]
    except (RecursionError, ValueError):
        return "something so long"


def _alternatives(kind: inspect.Type) -> list[inspect.Type]:
    return list(kind.types) if isinstance(kind, inspect.UnionType) else [kind]


def _words(kind: inspect.Type) -> list[object]:
    literals = [each for each in _alternatives(kind) if isinstance(each, inspect.LiteralType)]
    return [word for literal in literals for word in literal.values]


def _is_number(kind: inspect.Type) -> bool:
    return any(isinstance(each, inspect.IntType) for each in _alternatives(kind))


def _walk(struct: type[Struct], prefix: str) -> Iterator[Setting]:
    for field in msgspec.structs.fields(struct):
        kind, words = inspect.type_info(field.type), {}
        if isinstance(kind, inspect.Metadata):
            words, kind = (kind.extra_json_schema or {}) | (kind.extra or {}), kind.type
        if isinstance(kind, inspect.StructType):
            yield from _walk(kind.cls, f"{prefix}{field.name}.")
        elif "description" in words:
            yield Setting(prefix + field.name, field.type, kind, **words)


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _describe(kind.type)
        case inspect.BoolType():
            return "true or false"
        case inspect.UnionType():
            given = (each for each in kind.types if not isinstance(each, inspect.NoneType))
            return ", or ".join(map(_describe, given))
        case inspect.EnumType():
            return "one of " + ", ".join(each.value for each in kind.cls)
        case inspect.LiteralType(values=(only,)):
            return as_toml(only)
        case inspect.LiteralType(values=(*others, last)):
            return f"{', '.join(map(as_toml, others))} or {as_toml(last)}"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return noun if kind.le is None else f"{noun} from {kind.ge} to {kind.le}"
        case inspect.VarTupleType():
            most = "" if kind.min_length == kind.max_length else "up to "
            if most and kind.min_length:
                most = f"{kind.min_length} to "
            length = f" of {most}{kind.max_length}" if kind.max_length else ""
            return f"a list{length}, each {_describe(kind.item_type)}"
        case inspect.DictType():
            return "an object of names and values"
    return "text in quotes"
