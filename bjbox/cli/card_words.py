"""Which words of a command line are the hand, and which are other cards."""

from itertools import islice
from typing import NamedTuple

import click

from bjbox.blackjack.cards import parse_cards
from bjbox.errors import Refused


class CardsCommand(click.Command):
    """Click gives an option one word. This keeps the rest of `--seen 5 4` out of the hand."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, click.Option)]
        take_a_value = {name for option in options if not option.is_flag for name in option.opts}
        groups = _grouped(args, take_a_value)
        loose = [group for group in groups if group.loose]
        takes_hand = any(isinstance(param, click.Argument) for param in self.params)
        hands = [group for group in loose if group.option[:1] != ["--seen"]]
        if takes_hand and not hands:
            hands = loose[-1:]
            _check_one_reading(hands)
        if len(hands) > 1:
            first, second = (" ".join(group.loose)[:20] for group in hands[:2])
            raise Refused(
                f"both {first!r} and {second!r} stand where the hand goes; keep its cards "
                "together, and give other cards with --seen"
            )
        for group in loose:
            if not any(group is hand for hand in hands):
                group.option[-1] = " ".join([group.option[-1], *group.loose])
                group.loose.clear()
        return super().parse_args(ctx, [w for group in groups for w in group.option + group.loose])


class _Group(NamedTuple):
    option: list[str]
    """An option and its value, or nothing at the start of the line."""
    loose: list[str]
    """The words after it, up to the next option."""


def _grouped(args: list[str], take_a_value: set[str]) -> list[_Group]:
    groups, words = [_Group([], [])], iter(args)
    for word in words:
        if word.startswith("--"):
            value = islice(words, word in take_a_value)
            option = word.split("=", 1) if word.startswith("--seen=") else [word, *value]
            groups.append(_Group(option, []))
        else:
            groups[-1].loose.append(word)
    return groups


def _check_one_reading(after_seen: list[_Group]) -> None:
    """In `--seen 5 4 6 5`, the hand may be 4 6 5 or 6 5."""
    for (_, seen), loose in after_seen:
        if len(parse_cards(seen)) == 1 and len(loose) > 1 and len(parse_cards(" ".join(loose))) > 2:
            raise Refused("it is unclear where --seen ends and the hand begins; put the hand first")
