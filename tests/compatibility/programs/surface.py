"""Prints the public Python names and the command line of the Wordrace that it imports.

`offers` is what a program may rely on, and `needs` is what it must give to each callable.
"""

import enum
import inspect
import json
import re
import typing
from importlib import metadata

import click

#: As docs/architecture.md lists them.
MODULES = [
    "wordrace.rules",
    "wordrace.protocol",
    "wordrace.protocol.replay",
    "wordrace.refusals",
    "wordrace.words",
    "wordrace.solver",
    "wordrace_client",
    "wordrace_client.bots",
]
PROTOCOLS = {"__aenter__", "__aiter__", "__call__", "__contains__", "__iter__", "__len__"}

offers, needs = set(), {}


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("wordrace")


def describe(name, thing):
    offers.add(name)
    if typing.get_origin(thing):
        for member in typing.get_args(thing):
            offers.add(f"{name} includes {getattr(member, '__name__', member)}")
    elif inspect.isclass(thing):
        describe_class(name, thing)
    elif isinstance(thing, enum.Enum):
        offers.add(f"{name} is {thing.value!r}")
    elif callable(thing) and is_ours(thing):
        describe_call(name, thing)


def describe_class(name, cls):
    for base in cls.__mro__:
        if not is_ours(base) or base in exported:
            offers.add(f"{name} is a {base.__name__}")
    describe_members(name, cls)
    if isinstance(code := getattr(cls, "code", None), str):
        offers.add(f"{name} has the code {code}")
    if not issubclass(cls, enum.Enum):
        describe_call(name, cls)


def describe_members(name, cls):
    for base in filter(is_ours, cls.__mro__):
        for member in {*vars(base), *inspect.get_annotations(base), *assigned(base)}:
            if member in PROTOCOLS or not member.startswith("_"):
                describe(f"{name}.{member}", getattr(cls, member, None))


def assigned(cls):
    """The attributes that only an instance has."""
    init = vars(cls).get("__init__")
    written = inspect.isfunction(init) and init.__code__.co_filename.endswith(".py")
    return re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(init)) if written else []


def describe_call(name, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception that takes what its built-in base takes
        return
    offers.add(f"{name} is {'async' if inspect.iscoroutinefunction(function) else 'not async'}")
    needs[name] = []
    for position, p in enumerate(parameters):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            offers.add(f"{name} takes any {p.kind.description} argument")
            continue
        if p.kind != p.KEYWORD_ONLY:
            offers.add(f"{name} takes {p.name} at position {position}")
        if p.kind != p.POSITIONAL_ONLY:
            offers.add(f"{name} takes {p.name}=")
        if p.default is p.empty:
            needs[name].append(p.name)


def describe_command(name, command):
    offers.add(name)
    needs[name] = []
    for position, argument in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        describe_parameter(name, f"argument {position + 1}", argument)
    for option in (p for p in command.params if isinstance(p, click.Option)):
        for flag in option.opts + option.secondary_opts:
            describe_parameter(name, flag if option.is_flag else f"{flag} VALUE", option)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            describe_command(f"{name} {word}", command.get_command(context, word))


def describe_parameter(command, label, parameter):
    name = f"{command} {label}"
    offers.add(name)
    offers.update(f"{name} may be {choice}" for choice in getattr(parameter.type, "choices", ()))
    if parameter.envvar:
        offers.add(f"{name} reads {parameter.envvar}")
    if parameter.multiple or parameter.nargs == -1:
        offers.add(f"{name} may be repeated")
    if parameter.required:
        needs[command].append(label)


def exports(module):
    exec(f"from {module} import *", {}, names := {})
    return {name: thing for name, thing in names.items() if not inspect.ismodule(thing)}


public = {f"{m}.{name}": thing for m in MODULES for name, thing in exports(m).items()}
exported = [thing for thing in public.values() if inspect.isclass(thing)]
for name, thing in public.items():
    describe(name, thing)
# The one object that a program is handed whose class it cannot import.
describe_members("wordrace_client.Client.rest", type(public["wordrace_client.Client"]().rest))
(script,) = metadata.entry_points(group="console_scripts", name="wordrace")
describe_command("wordrace", script.load())
print(json.dumps({"offers": sorted(offers), "needs": needs}))
