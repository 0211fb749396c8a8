"""What backups and upgrades need from a database, whichever kind it is."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from pathlib import Path

from .contents import Contents
from .faults import Fault

SHORT_WAIT_TRIES = 20  # ten a second. An ordinary start holds the lock for much less
UPGRADING = "manita upgrade"  # what a connection to PostgreSQL is called while it upgrades


class Database(ABC):
    suffix: str  # of a backup's file
    room_to_upgrade: int  # the free disk asked for, as a multiple of the database's size
    home: Path  # a file of the server's user, beside which `backups/` has the copies that are kept

    @contextmanager
    def locked(self, when_kept_waiting: Callable[[], object]) -> Iterator[None]:
        """Let one process at a time start, upgrade or restore. A killed one loses the lock."""
        for tries in count():
            if self.try_lock():
                break
            if tries == SHORT_WAIT_TRIES:
                when_kept_waiting()
            time.sleep(0.1)
        yield
        self.unlock()  # after a failure, `close` does this

    def check_unused(self, refusal: str) -> None:
        """Raise that Fault if it stays in use. A connection takes a moment to close."""
        self.disconnect_django()
        for _ in range(SHORT_WAIT_TRIES):
            if not self.is_in_use():
                return
            time.sleep(0.1)
        raise Fault(refusal)

    @abstractmethod
    def try_lock(self) -> bool: ...

    @abstractmethod
    def unlock(self) -> None: ...

    @abstractmethod
    def stay_connected(self) -> None:
        """Count as using the database until `close`, so that nobody upgrades or restores it."""

    @abstractmethod
    def disconnect_django(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def is_in_use(self) -> bool:
        """Whether anything is connected that may be a Manita server, of any version."""

    @abstractmethod
    def contents(self) -> Contents: ...

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    @abstractmethod
    def free_space(self) -> int | None:
        """The bytes free on its disk, or None if that disk cannot be seen from here."""

    @abstractmethod
    def write_backup(self, file: Path) -> None:
        """Write the database as it was at one moment, while others play. Then read it back."""

    @abstractmethod
    def write_copy(self, file: Path) -> None:
        """Write what a restore is about to replace, which may be damaged. If none, no file."""

    @abstractmethod
    def checked(self, backup: Path) -> AbstractContextManager[Callable[[], None]]:
        """Read all of a backup, and give a function that restores it wholly or not at all."""
