"""A board as a guest's socket receives it, and what can be read from its HTML."""

import json
import re

from django.utils import timezone

from games.live.live_tables import Broadcast
from games.tables import presence
from games.tables.attendance import attendance_at
from tests.sockets import patched


def broadcast_of(table):
    return Broadcast(table, attendance_at(table, presence.at(table), timezone.now()))


class Board:
    def __init__(self, broadcast, guest):
        self.table, self.guest = broadcast.table, guest
        self.state = broadcast.state_for(guest.pk)
        self.outline, message = broadcast.message_for(guest, "en", None)
        self.html = json.loads(message)["html"]
        self.buttons = re.findall(r'name="do" value="([^"]+)"', self.html)

    def check_pushed_since(self, earlier, broadcast):
        """A page that had the earlier board, and applies the push, has this one."""
        fresh = Broadcast(broadcast.table, broadcast.attendance)  # which has drawn nothing yet
        self.outline, message = fresh.message_for(self.guest, "en", earlier.outline)
        page = patched(earlier.html, json.loads(message)) if message else earlier.html
        assert page == self.html, "The pushes do not add up to the whole board."

    def form(self, do):
        """What the page sends when that button is pressed."""
        hidden = re.findall(r'<input type="hidden" name="(\w+)"(?: value="(\w*)")?', self.html)
        return {**dict(hidden), "do": do}

    def offers(self, action):
        return f'data-action="{action}"' in self.html

    @property
    def is_my_move(self):
        return 'data-status="your-move"' in self.html

    @property
    def scores(self):
        found = re.findall(r'data-seat="(\d)"[^>]*data-score="(\d+)"', self.html)
        return {int(position): int(score) for position, score in found}

    @property
    def pot(self):
        found = re.search(r'data-pot="(\d+)"', self.html)
        return found and int(found[1])
