"""The state machine: one action after another, and what is checked after each."""

from collections import Counter, defaultdict
from contextlib import ExitStack
from unittest.mock import patch

from django.db import transaction
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from games.tables.reading import load

from . import hidden, moving, seats
from .actions import Actions
from .beans import Ledger
from .boards import Board, broadcast_of
from .fate import Fate
from .rows import CLOSED
from .world import World

# An action makes all its choices from one seed. Hypothesis's own integers lean to the small ones,
# and would choose the first guest and the first action far too often.
SEEDS = st.binary(min_size=4, max_size=4)


class TableLife(RuleBasedStateMachine):
    def __init__(self, kind, reached):
        """Guests open tables of that `kind`. What comes about is counted in `reached`."""
        super().__init__()
        self.kind, self.reached = kind, reached
        self.ledgers = defaultdict(lambda: Ledger(reached))
        self.drawn_from = {}  # by table
        self.rounds, self.uses = 0, Counter()
        self.undo = ExitStack()
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        self.world = World(self.undo.enter_context(Fate().in_control()), self.judge)
        self.undo.enter_context(patch("games.runtime.pubsub.publish", self.world.hear))
        self.actions = Actions(self.world, kind)

    def teardown(self):
        self.undo.close()

    @initialize(seed=SEEDS)
    def begin(self, seed):
        self.world.fate.random.seed(seed)
        self.actions.opens_a_table()

    @rule(seed=SEEDS)
    def act(self, seed):
        self.uses[seed] += 1  # Hypothesis often repeats a value, which should not repeat an action
        self.world.fate.random.seed(f"{seed} {self.uses[seed]}")
        self.actions.choose()()

    def judge(self, step):
        """The quick checks, which follow each step. One action may take several steps."""
        who = next((guest.alias for guest in self.world.guests if guest.pk == step.guest), "")
        statuses = ", ".join(row.stage for row in step.after.values())
        note(f"# {step.now:%d %H:%M:%S} {who} {step.did}: {step.refusal or statuses}")
        if step.refusal:
            assert step.after == step.before, "A refused request changed something."
        else:
            self.reached[step.verb] += 1
        seats.check_one_seat_each(step.after)
        seats.check_losses(step, self.reached)
        for row in step.after.values():
            before = step.before.get(row.id, row)
            self.ledgers[row.id].follow(step, before, row)
            self.reached["a call"] += bool(row.called_at and not before.called_at)

    @invariant()
    def all_is_well(self):
        self.world.heartbeat()
        for row in self.world.tables.values():
            self.check_boards(row)
        self.check_someone_can_get_moving()

    def check_boards(self, row):
        """Draw every guest's board, if the table looks any different, and check what it shows."""
        world = self.world
        broadcast = broadcast_of(table := world.snapshot(row.id))
        drawn_from = (table.changes, broadcast.attendance, world.guests_made)
        if self.drawn_from.get(row.id) == drawn_from:
            return
        self.drawn_from[row.id] = drawn_from
        if row.stage not in CLOSED:  # a new name is not sent to a table that has closed
            assert table == load(table, pk=row.id), "The sockets' table is not the stored one."
        world.old_boards += [board for board in world.boards.get(row.id, []) if board.buttons]
        earlier = {board.guest.pk: board for board in world.boards.get(row.id, [])}
        boards = world.boards[row.id] = [Board(broadcast, guest) for guest in world.guests]
        for board in boards:
            if board.guest.pk in earlier:
                board.check_pushed_since(earlier[board.guest.pk], broadcast)
            self.ledgers[row.id].check_board(row, board)
        if row.stage == "playing":
            hidden.check_cards(broadcast, boards)
            hidden.check_passes(world, boards, self.reached)

    def check_someone_can_get_moving(self):
        """This is slow, so the members take turns, and one is tried after every other action."""
        self.rounds += 1
        members = [
            (row, guest)
            for row in self.world.tables.values()
            for guest in self.world.guests
            if guest.pk in row.members and row.stage not in CLOSED
        ]
        if members and self.rounds % 2:
            lap, index = divmod(self.rounds // 2, len(members))
            row, guest = members[index]
            moving.check_can_get_moving(self.world, guest, row.id, others_leave=lap % 2 == 0)
