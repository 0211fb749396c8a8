"""Setting the notice, and showing it on each page as it loads and on those that are open."""

from contextlib import suppress
from typing import Any, Self

from django import template
from django.db import Error as DatabaseFault

from games.board.regions import region, render
from games.links import new_key
from games.live.socket import Feed
from games.runtime.database import query

from .models import Notice

COOKIE = "notice"  # the key of the last one that this browser dismissed
register = template.Library()


def put_up(text: str) -> None:
    Notice.objects.update_or_create(pk=1, defaults={"text": text, "key": new_key()})


def take_down() -> bool:
    """Returns whether there was one."""
    return bool(Notice.objects.all().delete()[0])


def current() -> dict[str, Any]:
    """Its `text` and `key`, or nothing."""
    return next((dict(row) for row in Notice.objects.values("text", "key")), {})


@register.inclusion_tag("notices/aside.html", takes_context=True)
def site_notice(context: Any) -> dict[str, Any]:
    request = context["request"]
    with suppress(DatabaseFault):  # the page is still worth reading
        if (notice := current()) and notice["key"] != request.COOKIES.get(COOKIE):
            return {**notice, "next": request.get_full_path()}
    return {}


class NoticeFeed(Feed):
    shown: object = None

    async def sync(self) -> None:
        """As an aside it waits for the next refresh, which reads the notice once for every page."""
        if not self.aside:
            self.shown = None
            await self.show(await query(current))

    @classmethod
    async def refresh(cls, feeds: list[Self]) -> None:
        notice = await query(current)
        for feed in feeds:
            await feed.show(notice)

    async def show(self, notice: dict[str, Any]) -> None:
        if notice != self.shown:
            self.shown = notice
            with self.socket.writing_for_reader():
                html = render(region("notices/notice.html", **notice)) if notice else ""
            await self.socket.push(**{self.aside or "html": html})
