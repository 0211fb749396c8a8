"""What a table announces to the code above it, which listens with Django's `receiver`.

Each event of a table is sent with the table's kind as its sender, and the table as `table`.
"""

from django.dispatch import Signal

# Sent in the transaction that ends the hand, so whatever a listener writes commits with it.
hand_ended = Signal()

# Sent as strangers are dealt in from the waiting room, with the table as it stood there.
strangers_seated = Signal()

# A listener to this may raise a Refusal.
look_requested = Signal()  # with the `guest_id` of whoever opens the table's page or socket

# With a `guest` who has asked to be forgotten, before anything is locked.
guest_will_leave = Signal()

# These are sent with a `guest`, once that guest is locked and before any of their tables is.
guest_renamed = Signal()  # also with the names of the fields that have `changed`
guest_merging = Signal()  # also with the guest that they are merged `into`
guest_leaving = Signal()  # they are about to be deleted

# With the `guest` who now has everything and the one that it `was`, while their tables are locked.
guest_merged = Signal()
