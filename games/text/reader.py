"""The language and the card faces of the reader for whom text is being written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

CACHE_SIZE = 4096  # results of each cached function

# Like Django's active language, this follows whoever the current page is for.
faces: ContextVar[str] = ContextVar("faces", default="spanish")
_language: ContextVar[str | None] = ContextVar("language", default=None)


def set_reader(language: str, their_faces: str) -> None:
    """From now on, in the current context, write in this language and with these card faces."""
    faces.set(their_faces)
    # This copy is kept because asking Django for the language, or setting it, is slow.
    if _language.get() != language:
        _language.set(language)
        translation.activate(language)


@contextmanager
def writing_for(language: str, their_faces: str) -> Iterator[None]:
    """`set_reader`, inside the block. The language is restored afterwards, but the faces stay."""
    faces.set(their_faces)
    token = _language.set(language)
    try:
        with translation.override(language):
            yield
    finally:
        _language.reset(token)


def cached(write: Callable[P, T]) -> Callable[P, T]:
    """Cache by the arguments, which must be hashable, and by the reader's language and faces."""

    @lru_cache(maxsize=0 if settings.DEBUG else CACHE_SIZE)
    def written(reader: object, /, *args: Any, **kwargs: Any) -> T:
        return write(*args, **kwargs)

    look_up: Callable[..., T] = written

    @wraps(write)
    def for_reader(*args: P.args, **kwargs: P.kwargs) -> T:
        reader = _language.get() or translation.get_language(), faces.get()
        return look_up(reader, *args, **kwargs)

    return for_reader
