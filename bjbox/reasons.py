"""Every reason for which the game refuses a command, worded once for all of its faces."""

from enum import Enum

from bjbox.errors import Refused


class Why(Enum):
    """Each has a short form for one row of the LCD, and a sentence. Its name is its code."""

    def __call__(self, *details: object) -> Refused:
        short, sentence = (words.format(*details) for words in self.value)
        return Refused(short, sentence, self.name.lower())

    # Who is asking, and when.
    NOT_NOW = "Not now", "that cannot be done at this point"
    MOVED_ON = "Play has moved on", "play has moved on since you saw the cards"
    OTHER_MODE = "Not in {}", "that was meant for {}, which is no longer open"
    PRESSED_TWICE = "Pressed twice", "that key was pressed twice, so it was taken only once"
    STILL_DEALING = "Still dealing", "the cards are still being dealt; wait for them"
    STILL_THINKING = "Still thinking", "the box is still working it out; wait a moment"
    SOLVER_DOWN = "Solver is down", "the solver is not running; it starts again by itself"
    HOSTS_ONLY = "Only a host can do that", "only a host can do that"
    NO_SEAT = "Take a seat first", "take a seat first, so that the box knows who you are"
    ANOTHER_PLAYERS = "That is for another player", "that is for another player to do"
    SEAT_IS_HELD = "Another phone has that seat", "another phone is playing as that player"
    NEEDS_A_YES = "A host must agree", "that needs a yes from a host or on the box's keypad"
    YOUR_OWN_MOVE = "It is your move", "you act for that player, so make the move yourself"
    NOT_AWAITED = "Not waiting", "the table is not waiting for that player"
    GIVE_THEM_TIME = "Give them time", "give that player a little longer"
    NOT_YOUR_TURN = "Not your turn", "it is not your turn"
    LOCKED = "Settings locked", "the settings are locked; unlock them first"
    SET_BY_A_FLAG = "Set by --rule", "that rule was given by --rule; start the box without it"

    # Players and their money.
    NO_SUCH_PLAYER = "No such player", "there is no such player"
    NOT_SEATED = "Not at the table", "that player has left the table; they must join it again"
    AFTER_THE_ROUND = "After this round", "a round is being played; try again when it is over"
    TABLE_FULL = "Table is full", "all {} seats are taken; someone must leave first"
    TOO_MANY_PLAYERS = "{} players max", "the box keeps {} players; rename one who has gone"
    LAST_PLAYER = "Last player here", "the last player cannot leave until another has joined"
    NAME_TAKEN = "Name is taken", "another player has that name; give a different one"
    NAME_TOO_LONG = "{} letters max", "a name has {} letters at most; give a shorter one"
    NAME_UNPRINTABLE = "Letters only", "a name cannot hold control characters; type it again"
    NAME_BLANK = "Name is blank", "nothing in that name can be seen; type it again"
    COMPUTERS_NAME = "Computer's name", "C1 to C7 are the computers' names; give another"
    BANK_TOO_LARGE = "Max bank ${}", "a bank may hold ${} at most"
    BANK_TOO_SMALL = "Min bank ${}", "it takes at least ${} to make the smallest bet"
    NOTHING_TO_UNDO = "Nothing to undo", "there is nothing to undo"

    # Bets.
    NO_BANK = "Buy in first", "buy in before you bet"
    SITTING_OUT = "Sitting out", "that player is sitting out; sit in first"
    BROKE = "Broke: buy in", "the bank cannot cover the smallest bet; buy in again"
    PAST_THE_CEILING = "Past the ceiling", "the bank has passed the ceiling; buy in afresh"
    BET_TOO_SMALL = "Min bet is ${}", "the smallest bet is ${}"
    BET_TOO_LARGE = "Max bet is ${}", "the largest bet is ${}"
    NEED_MORE = "Need {} more", "the bank is {} short of that"
    NEED_MUCH_MORE = "{} short", "the bank is {} short of that"
    NO_FREE_PLACE = "No place is free", "no place is free for a second hand; play one"
    NO_SUCH_SIDE_BET = "Not offered here", "that side bet is not offered; this table offers {}"
    MAIN_BET_FIRST = "Main bet first", "a side bet needs a main bet beside it"
    NO_BET = "No bet is placed", "there is no bet to take back"
    NOBODY_CAN_BET = "Nobody can bet", "nobody can bet; someone must buy in or sit in"
    ROUND_OVER = "Round is over", "the round is over"
    DEAL_FIRST = "Deal first", "deal a hand first"
    COUNT_FIRST = "Count comes 1st", "give the running count, or skip it, before the next bet"

    # Tournaments.
    AFTER_THE_TOURNAMENT = "Tournament is on", "a tournament is on; try again when it has been left"
    TOURNAMENT_OVER = "It has been won", "the tournament is over; leave it, or start another"
    TOO_FEW_CHIPS = "Min chips ${}", "it takes at least ${} in chips to make the smallest bet"
    BET_IN_TURN = "Bet in turn", "bets are made in turn, and it is not that player's"
    BET_STANDS = "That bet stands", "someone has bet since, so that bet cannot be taken back"
    OUT_OF_IT = "Not in this one", "that player is not in the tournament"
    NO_HINTS = "No hints here", "a tournament has no hints"

    # Plays. Those that the rules give are told the rules.
    CANNOT_NOW = "Can't {} now", "you cannot {} now"
    HIT_OR_STAND = "Hit or stand?", "this hand can only hit or stand"
    ACES_GET_ONE_CARD = "Aces get 1 card", "split aces get one card each"
    NO_DOUBLING = "No doubling", "these rules allow no doubling"
    HARD_TOTALS_ONLY = "Hard {0.double} only", "these rules allow doubling only on hard {0.double}"
    NOT_AFTER_A_HIT = "Not after a hit", "that is allowed only on the first two cards"
    NOT_AFTER_A_SPLIT = "Not after split", "that is not allowed after a split"
    NOT_A_PAIR = "Not a pair", "only two cards of the same value can be split"
    NO_SPLITTING = "No splitting", "these rules allow no splitting"
    ACES_SPLIT_ONCE = "No resplit aces", "aces may be split only once"
    TOO_MANY_HANDS = "{0.max_hands} hands at most", "a seat may split to {0.max_hands} hands"
    NO_SURRENDER = "No surrender", "these rules have no surrender"
    NOT_AGAINST_AN_ACE = "Not against ace", "these rules have no surrender against an ace"
    CHARLIE_STANDS = "Charlie stands", "a Charlie has already won, and takes no more cards"
    TWENTY_ONE_STANDS = "21 stands", "a hand of 21 takes no more cards"

    # The lesson.
    LESSON_WANTS = "Try to {}", "in this hand of the lesson, {}"
    READ_ON = "Read on first", "there is no choice to make yet; go on first"

    # Drills.
    NO_DRILL = "Pick a drill", "start a drill first"
    NO_MISTAKES = "No mistakes yet", "there are no weak hands to drill yet"
    NO_INDICES = (
        "No indices known",
        "you know no indices; enter some, or set Indices to all",
    )
    NOT_A_CELL = "Not in the chart", '{!r} is not a cell of the chart; write it like "16 v T"'
    GO_ON_FIRST = "Go on first", "go on from the correction first"
    YES_OR_NO = "Yes or no?", "say whether you would take insurance"
    TYPE_A_NUMBER = "Type a number", "answer the question with a number"
    TOO_MANY_ASIDE = "{} cards at most", "set {} cards aside at most"
    NOT_IN_A_DECK = "A deck has four", "one deck does not hold that many of that card"

    # Real cards.
    CARD_EXPECTED = "Enter the card", "the box is waiting for a card; enter that first"
    DEALERS_CARD = "Dealer's card", "the box is waiting for the dealer's card"
    TOO_MANY_CARDS = "Give 1-{} cards", "give from 1 to {} cards at a time"
    NONE_LEFT = "No {}s left", "the shoe has no {}s left"
    NO_HAND = "No hand yet", "open a hand of your own first"
    UPCARD_IS_IN = "Upcard is in", "the dealer's upcard has been entered already"
    PARKED = "Resume it first", "cards are going to no hand; resume first"
    NO_INSURANCE = "No insurance now", "insurance is not on offer now"
    ALREADY_ANSWERED = "Already answered", "the question about a shuffle has been answered"
    NO_CARDS = "No cards yet", "no card has been entered yet"
    NOT_A_CARD = "Not a card", "that is not a card, so it can only be removed"
    CARD_OR_PLAY = "A card or a play", "give either a card or a play"
    CARD_IS_GONE = "Card is gone", "that card has been removed, or belongs to an earlier shoe"
    EARLIER_SHOE = "Shoe was changed", "a new shoe has been started since that was entered"
    CANNOT_GO_THERE = "Can't go there", "that hand could not have taken this card"
    SHOE_IS_FULL = "Start a new shoe", "too much has been entered for one shoe; start a new one"
