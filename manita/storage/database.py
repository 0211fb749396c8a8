"""What backups and upgrades need from a database, whichever kind it is."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import count
from pathlib import Path

SHORT_WAIT_TRIES = 20  # ten a second. An ordinary start holds the lock for much less


class Database(ABC):
    suffix: str  # of a backup's file
    room_to_upgrade: int  # the free disk asked for, as a multiple of the database's size
    copies: Path  # the folder for the copies made before an upgrade or a restore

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

    @abstractmethod
    def try_lock(self) -> bool: ...

    @abstractmethod
    def unlock(self) -> None: ...

    @abstractmethod
    def stay_connected(self) -> None:
        """Count as using the database until `close`, so that no backup is restored meanwhile."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def is_in_use(self) -> bool:
        """Whether any other program is connected. This finds a Manita of any version."""

    @abstractmethod
    def is_manitas(self) -> bool:
        """Whether some version of Manita has made its tables here."""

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
    def checked(self, backup: Path) -> AbstractContextManager[Path]:
        """Read all of a backup, and give a temporary file for `replace_with`. Raises Fault."""

    @abstractmethod
    def replace_with(self, checked: Path) -> None:
        """Replace everything, a later version's tables too. It happens wholly or not at all."""
