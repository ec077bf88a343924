"""A solver that hangs or is down holds up neither the menu nor a game."""


def hung(player):
    player.sim.solver.decision_seconds = player.sim.solver.background_seconds = 1e9
    return player


def down(player):
    player.sim.solver.fault = "the solver keeps failing"
    player.sim.loop.call_soon(player.daemon.wake)
    return player.wait(0.1)


def test_the_menu_opens_over_keys_that_wait_and_they_keep_their_place(box):
    player = box(mode="advisor")
    player.sim.solver.decision_seconds = 10
    for key in "#060" + "47":
        player.tap(key)
    assert player.tap("#", 0.8).wait(0.1).lcd[0].startswith("1=New shoe")
    assert player.tap("2").wait(0.1).lcd[0] == "Still thinking"
    assert player.wait(25).lcd[0].startswith("1=New shoe")
    assert (player.press("C")["mode"], player["cards_seen"]) == ("advisor", 5)


def test_play_goes_on_ungraded(box):
    player = down(hung(box("T 9 T 8"))).press("100A 10A B")
    assert player["banks"] == [110]
    totals = player.box.engine.game.records.totals
    assert (totals.net.steps, totals.decisions.asked) == (1, 0)


def test_a_play_that_was_waiting_is_made_when_the_solver_is_given_up(box):
    player = hung(box("T 9 T 8")).press("100A 10").tap("A").wait(3).tap("B").wait(5)
    assert player["banks"] == [100]
    assert down(player).wait(5)["banks"] == [110]


def test_computers_play_on_as_the_dealer_does(box):
    player = down(hung(box("T T 6 6 T T 4", toml="table.computers = 1"))).press("100A 10A")
    assert [(hand["total"], hand["turn"]) for hand in player["hands"]] == [(20, False), (20, True)]


def test_a_hint_that_cannot_be_had_says_why(box):
    assert down(hung(box("T 9 T 8"))).press("100A 10A #")["refused"] == "Solver is down"
