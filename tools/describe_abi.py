"""Describes the C ABI of sdk/include, and compares it with the committed description. `make abi` updates that."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
DESCRIPTION = ROOT / "sdk/abi.txt"
HEADING = "# accy's C ABI on x86-64 Linux. `make abi` writes this file, and a test holds the headers to it.\n"

# Each fact has a key, such as "field accy_array.rank".
Facts = dict[str, str]


def clang(source: str, include: Path, *options: str) -> str:
    command = ["clang-22", "-std=c99", "-pedantic-errors", "-I", str(include), *options, "-x", "c", "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def declared(nodes: list[dict[str, Any]]) -> Facts:
    """A value may have C expressions between backticks."""
    facts: Facts = {}
    for node in nodes:
        name, kind, inner = node.get("name", ""), node["kind"], node.get("inner", [])
        if kind == "EnumDecl":
            names = [item["name"] for item in inner if item.get("name", "").startswith("ACCY_")]
            facts |= {f"enum {item}": f"`{item}`" for item in names}
        elif not name.startswith("accy_"):
            continue
        elif kind == "FunctionDecl":
            facts[f"function {name}"] = node["type"]["qualType"]
        elif kind == "TypedefDecl" and node["type"]["qualType"] != f"struct {name}":
            facts[f"typedef {name}"] = node["type"]["qualType"]
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            facts[f"struct {name}"] = f"`sizeof(struct {name})`"
            for field in (item for item in inner if item["kind"] == "FieldDecl"):
                offset = f"`offsetof(struct {name}, {field['name']})`"
                facts[f"field {name}.{field['name']}"] = f"{offset} {field['type']['qualType']}"
    return facts


def defined(macros: str) -> Facts:
    constants = re.findall(r"^#define (ACCY_(?!EXPORT)\w+) (\S.*)$", macros, re.MULTILINE)
    operations = re.findall(r'\bX\(\w+, "([\w.]+)", (\w+),', macros)
    return {
        **{f"macro {name}": value for name, value in sorted(constants)},
        **{f"operation {name}": code for name, code in sorted(operations)},
    }


def describe(include: Path) -> Facts:
    source = "".join(f"#include <{header.relative_to(include)}>\n" for header in sorted(include.rglob("*.h")))
    facts = declared(json.loads(clang(source, include, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"])
    expressions = re.findall("`(.*?)`", "\n".join(facts.values()))
    prints = "".join(f'printf("%lld\\n", (long long){expression});\n' for expression in expressions)
    with tempfile.TemporaryDirectory() as folder:
        clang(f"#include <stdio.h>\n{source}int main(void) {{\n{prints}}}\n", include, "-o", f"{folder}/print")
        numbers = subprocess.run([f"{folder}/print"], stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    values = dict(zip(expressions, numbers, strict=True))
    facts = {key: re.sub("`(.*?)`", lambda found: values[found[1]], value) for key, value in facts.items()}
    return facts | defined(clang(source, include, "-E", "-dM"))


def read(path: Path) -> Facts:
    lines = (line.partition(": ") for line in path.read_text().splitlines() if not line.startswith("#"))
    return {key: value for key, _, value in lines}


def may_grow(facts: Facts, struct: str) -> bool:
    return facts.get(f"field {struct}.size") == "0 uint32_t" or facts.get(f"field {struct}.abi") == "0 accy_abi"


def breaks(old: Facts, new: Facts) -> list[str]:
    faults = []
    for key, value in old.items():
        kind, name = key.split()
        if key not in new:
            faults.append(f"{key} is gone")
        elif new[key] != value and not (kind == "struct" and may_grow(old, name) and int(new[key]) > int(value)):
            faults.append(f"{key} was {value}, and is {new[key]}")
    for key, value in new.items():
        size = old.get(f"struct {key.split()[1].partition('.')[0]}")
        # An older caller leaves its padding unset, and its size covers that.
        if key.startswith("field ") and key not in old and size and int(value.split()[0]) < int(size):
            faults.append(f"{key} is new, and lies within the {size} bytes that its struct had")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the description, whatever it breaks")
    parser.add_argument("--include", type=Path, default=ROOT / "sdk/include", help="the folder of the headers")
    arguments = parser.parse_args()
    facts = describe(arguments.include)
    faults = breaks(read(DESCRIPTION), facts)
    print("".join(f"ABI break: {fault}\n" for fault in faults), end="")
    if arguments.update:
        DESCRIPTION.write_text(HEADING + "".join(f"{key}: {value}\n" for key, value in facts.items()))
    elif faults:
        sys.exit(1)


if __name__ == "__main__":
    main()
