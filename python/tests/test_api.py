"""What is public stays for good. api/python.txt holds one promise on each line."""

import dataclasses
import inspect
import os
from pathlib import Path

import pytest

import gliderlab

LIST = Path(__file__).parents[2] / "api/python.txt"
# Users get these from functions, and never make one.
NOT_CONSTRUCTED = {"Census", "Identification", "Pattern", "Sweep"}
PROTOCOLS = ["and", "bool", "eq", "getitem", "hash", "iter", "len", "or", "reduce", "str", "sub", "xor"]
PROTOCOLS += ["array", "contains", "rand", "ror", "rsub", "rxor"]
SPECIAL = {f"__{name}__" for name in PROTOCOLS} | {f"_repr_{kind}_" for kind in ("html", "png", "svg")}


def of_function(path, function):
    """An argument may be added at the end, with a default, and break none of these."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"{path} requires ({', '.join(each.name for each in parameters if each.default is each.empty)})"
    for place, each in enumerate(parameters, 1):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        way = "by name only" if each.kind is each.KEYWORD_ONLY else f"in place {place}"
        yield f"{path} takes {each.name}{default} {way}"


def of_class(path, cls):
    yield from (f"{path} is a {base.__name__}" for base in cls.__bases__ if base is not object)
    if dataclasses.is_dataclass(cls):
        yield from (f"{path}.{field.name} is an attribute" for field in dataclasses.fields(cls))
    if cls.__name__ not in NOT_CONSTRUCTED and not issubclass(cls, Exception):
        yield from of_function(path, cls)
    for name, member in vars(cls).items():
        if name in SPECIAL and member is not None:
            yield f"{path} has {name}"
        elif not name.startswith("_") and name not in getattr(cls, "__dataclass_fields__", ()):
            assert inspect.getdoc(member), f"{path}.{name} has no docstring"
            found = getattr(cls, name)
            yield from of_function(f"{path}.{name}", found) if callable(found) else [f"{path}.{name} is an attribute"]


def promises():
    for name in gliderlab.__all__:
        item = getattr(gliderlab, name)
        assert item.__doc__, f"{name} has no docstring"
        yield from (of_class if inspect.isclass(item) else of_function)(f"gliderlab.{name}", item)
    yield from (f"gliderlab.Census.to_pandas has the column {name}" for name in gliderlab.census(1).to_pandas())
    yield from (f"gliderlab.Sweep has the column {name}" for name in gliderlab.sweep("Life", runs=1)[0])
    for per_run in (False, True):
        row = gliderlab.sweep("Life", runs=1, noise=0.1, damage=True, per_run=per_run)[0]
        yield from (f"gliderlab.Sweep with noise, damage and {per_run=} has the column {name}" for name in row)


def test_the_module_keeps_its_promises():
    kept = set(promises())
    listed = set(LIST.read_text().splitlines())
    broken, new = ("\n".join(sorted(lines)) for lines in (listed - kept, kept - listed))
    if broken:
        pytest.fail(f"this breaks programs that rely on these lines of {LIST.name}:\n{broken}")
    if "UPDATE_API" in os.environ:
        LIST.write_text("".join(f"{line}\n" for line in sorted(kept)))
    elif new:
        pytest.fail(f"if these are to be public for good, run again with UPDATE_API=1 to list them:\n{new}")


def test_nothing_else_looks_public():
    assert [name for name in dir(gliderlab) if not name.startswith("_")] == sorted(gliderlab.__all__)
