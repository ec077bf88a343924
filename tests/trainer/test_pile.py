from bjbox.blackjack import Action
from bjbox.record.entries import Decision
from bjbox.record.record import Record
from bjbox.strategy.questions import Spot

HIT, STAND = Action.HIT, Action.STAND
SIXTEEN = Spot((10, 6), 10, (STAND, HIT))
OTHER = Spot((10, 2), 8, (STAND, HIT))


def answer(spot, chosen=HIT, *, source="flash", seconds=1):
    return Decision(source, "basic", spot, chosen, HIT, 0, seconds=seconds)


def gap(record):
    """The record once a card is due, and how many other cards that took."""
    cards = 0
    while not record.flash.due:
        record, cards = record.after(answer(OTHER)), cards + 1
    return record, cards


def test_a_miss_is_learnt_after_four_quick_answers_ever_further_apart():
    record, gaps = Record().after(answer(SIXTEEN, STAND)), []
    while record.flash.lapses:
        record, cards = gap(record)
        gaps.append(cards)
        record = record.after(answer(SIXTEEN))
    assert gaps == [2, 6, 15, 40]


def test_a_slow_answer_repeats_its_gap_and_a_miss_starts_again():
    record, cards = gap(Record().after(answer(SIXTEEN, seconds=6)))
    assert cards == 6
    record, cards = gap(record.after(answer(SIXTEEN)))
    record, again = gap(record.after(answer(SIXTEEN, seconds=6)))
    assert cards == again == 15
    assert gap(record.after(answer(SIXTEEN, STAND)))[1] == 2


def test_an_answer_before_its_time_or_in_play_moves_nothing_on():
    record = Record().after(answer(SIXTEEN, STAND))
    [before], [after] = (it.flash.lapses.values() for it in (record, record.after(answer(SIXTEEN))))
    assert (after.level, after.due) == (before.level, before.due)
    record, _ = gap(record)
    assert record.after(answer(SIXTEEN, source="play")).flash == record.flash


def test_a_pair_that_could_not_be_split_is_filed_as_the_pair_that_its_card_will_show():
    eights = Spot((8, 8), 10, (STAND, HIT), hands=4)
    assert list(Record().after(answer(eights, STAND, source="play")).flash.lapses) == ["8,8 v T"]
