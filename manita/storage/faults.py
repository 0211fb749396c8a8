"""Failures that whoever runs the command can mend, told in one line."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseFault
from django.db import connection


class Fault(Exception):
    """Its text is for whoever runs the command."""


@contextmanager
def explained(heading: str) -> Iterator[None]:
    """Turn a failure of the disk or the database into a Fault that reads "heading: reason"."""
    try:
        yield
    except (Fault, OSError) as fault:  # apart, since the settings use this before there is a driver
        raise Fault(f"{heading}: {_reason(fault)}") from None
    except (DatabaseFault, connection.Database.Error) as fault:  # type: ignore[attr-defined]
        raise Fault(f"{heading}: {_reason(fault)}") from None
    except UnicodeDecodeError:  # SQLite's complaint quoted the damaged bytes
        raise Fault(f"{heading}: the database is damaged") from None


def _reason(fault: BaseException) -> str:
    # Tidying up after a failed statement can fail too. The first failure is the one to tell.
    while isinstance(fault, DatabaseFault) and fault.__context__:
        fault = fault.__context__
    return getattr(fault, "strerror", None) or str(fault).strip().partition("\n")[0]
