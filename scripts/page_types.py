"""Writes the page's types from the Structs that the daemon sends."""

import json
from pathlib import Path

from msgspec import inspect

from bjbox.remote.panel.parts import Done, PanelParts
from bjbox.remote.panel.server import PAGE

FILE: Path = PAGE / "daemon.d.ts"
HEADING = "// What the daemon sends. `python -m scripts.page_types` writes this from its Structs.\n"


def declarations() -> str:
    interfaces: dict[type, str] = {}

    def written(kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return written(kind.type)
            case inspect.StructType():
                declare(kind)
                return kind.cls.__name__
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(written, kind.types)))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(each.value) for each in kind.cls)
            case inspect.ListType() | inspect.VarTupleType():
                item = written(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(written, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {written(kind.value_type)}>"
        simple = {inspect.NoneType: "null", inspect.BoolType: "boolean", inspect.StrType: "string"}
        return (simple | dict.fromkeys((inspect.IntType, inspect.FloatType), "number"))[type(kind)]

    def declare(struct: inspect.StructType) -> None:
        if struct.cls in interfaces:
            return
        omits = struct.cls.__struct_config__.omit_defaults
        lines = [f"  {struct.tag_field}: {json.dumps(struct.tag)};"] if struct.tag_field else []
        for field in struct.fields:
            optional = "?" if omits and not field.required else ""
            lines.append(f"  {field.encode_name}{optional}: {written(field.type)};")
        interfaces[struct.cls] = "\n".join([f"interface {struct.cls.__name__} {{", *lines, "}\n"])

    for root in (PanelParts, Done):
        written(inspect.type_info(root))
    return "\n".join([HEADING, *interfaces.values()])


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8")
