"""Click keeps the last value of an option that is repeated, and drops the others in silence."""

from copy import copy

import click


def refuse_repeats(command: click.Command, arguments: list[str], parent: click.Context) -> None:
    """Refuse different values for an option that takes one. The same value twice loses nothing."""
    single = [
        each for each in command.params if isinstance(each, click.Option) and not each.multiple
    ]
    # Click's own parser reads the line, for a copy of the command whose options keep every value.
    keeping = click.Command(command.name, params=[copy(each) for each in command.params])
    for each in keeping.params:
        each.multiple = isinstance(each, click.Option)
    ctx = click.Context(
        keeping, parent, command.name, resilient_parsing=True, ignore_unknown_options=True
    )
    given, _, _ = keeping.make_parser(ctx).parse_args(list(arguments))
    for option in single:
        values = given.get(option.name or "", [])
        if any(value != values[0] for value in values):
            names = [*option.opts, *option.secondary_opts]
            if option.is_flag:
                raise click.UsageError(f"{' and '.join(names)} contradict; give one", ctx)
            raise click.UsageError(f"{names[0]} is given twice and takes one value; give one", ctx)
