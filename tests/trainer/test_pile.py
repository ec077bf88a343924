from bjbox.blackjack import Action
from bjbox.record.entries import Decision
from bjbox.record.record import Record
from bjbox.strategy.questions import Spot

HIT, STAND = Action.HIT, Action.STAND
SIXTEEN = Spot((10, 6), 10, (STAND, HIT))
OTHER = Spot((10, 2), 8, (STAND, HIT))


def answer(spot, chosen=HIT, *, source="flash", seconds=1):
    return Decision(source, "basic", spot, chosen, HIT, 0, seconds=seconds)


def gap(memory):
    """The memory once a card is due, and how many other cards that took."""
    cards = 0
    while not memory.flash.due:
        memory, cards = memory.after(answer(OTHER)), cards + 1
    return memory, cards


def test_a_miss_is_learnt_after_four_quick_answers_ever_further_apart():
    memory, gaps = Record().after(answer(SIXTEEN, STAND)), []
    while memory.flash.lapses:
        memory, cards = gap(memory)
        gaps.append(cards)
        memory = memory.after(answer(SIXTEEN))
    assert gaps == [2, 6, 15, 40]


def test_a_slow_answer_repeats_its_gap_and_a_miss_starts_again():
    memory, cards = gap(Record().after(answer(SIXTEEN, seconds=6)))
    assert cards == 6
    memory, cards = gap(memory.after(answer(SIXTEEN)))
    memory, again = gap(memory.after(answer(SIXTEEN, seconds=6)))
    assert cards == again == 15
    assert gap(memory.after(answer(SIXTEEN, STAND)))[1] == 2


def test_an_answer_before_its_time_or_in_play_moves_nothing_on():
    memory = Record().after(answer(SIXTEEN, STAND))
    assert memory.after(answer(SIXTEEN)).flash.lapses == memory.flash.lapses
    memory, _ = gap(memory)
    assert memory.after(answer(SIXTEEN, source="play")) == memory


def test_a_pair_that_could_not_be_split_is_filed_as_the_pair_that_its_card_will_show():
    eights = Spot((8, 8), 10, (STAND, HIT), hands=4)
    assert list(Record().after(answer(eights, STAND, source="play")).flash.lapses) == ["8,8 v T"]
