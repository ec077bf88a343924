"""A numbered command is answered with success only if that very command has acted."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from bjbox.game.commands import Card
from bjbox.store import receipts
from bjbox.store.codec import pack, unpack
from bjbox.store.receipts import Receipts
from tests.remote.served import ask, on_a_loop, served


async def card(socket, rank, n):
    return await ask(socket, do="card", card=rank, sender="script", n=n)


@on_a_loop
async def test_a_number_that_is_used_again_or_comes_late_is_an_error(tmp_path):
    async with served(tmp_path) as box:
        live = await box.web.ws_connect("/api/live")
        assert "error" not in await card(live, "5", 1)
        assert "error" not in await card(live, "6", 3)
        assert "use a new sender" in (await card(live, "7", 1))["error"]
        assert "too old" in (await card(live, "8", 2))["error"]
        assert (await box.shell.status())["cards_seen"] == 2


@on_a_loop
async def test_twenty_refused_commands_are_all_refused_again(tmp_path):
    async with served(tmp_path) as box:
        for _ in range(2):
            live = await box.web.ws_connect("/api/live")
            for n in range(1, 21):
                done = await ask(live, do="undo", sender="script", n=n)
                assert done["error"] == "Nothing to undo"


SENT = st.tuples(st.sampled_from("abcde"), st.integers(1, 6), st.sampled_from("23"), st.booleans())


@given(st.lists(SENT, max_size=60))
def test_whatever_is_sent_and_forgotten_success_means_that_it_acted_once(messages):
    limits = {"BUSY_SENDERS": 1, "COMMANDS_KEPT": 2, "SENDERS_KEPT": 2, "FORGOTTEN_KEPT": 3}
    kept, acted = Receipts(), {}
    with patch.multiple(receipts, **limits):
        for sender, n, rank, refused in messages:
            if kept.has(sender, n):
                assert kept.refusal(sender, n, Card(rank)) or acted.get((sender, n)) == rank
                continue
            assert (sender, n) not in acted
            acted[sender, n] = None if refused else rank
            kept = kept.plus(sender, n, Card(rank), "No" if refused else None)
            kept = unpack(pack(kept), Receipts)
            assert kept.refusal(sender, n, Card(rank)) == ("No" if refused else None)


def test_the_receipts_stay_small_however_many_pages_have_been_opened():
    kept = Receipts()
    for page in range(400):
        for n in range(1, 80 if page > 380 else 3):
            kept = kept.plus(f"5c1f09be {page * 7919:08x}", n, Card(f"{page} {n}"), None)
    assert len(pack(kept)) < 8000
