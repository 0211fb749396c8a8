"""/healthz, for a load balancer or a monitor."""

from asgiref.sync import async_to_sync
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.models import Table
from games.runtime import database
from games.runtime import pubsub as news

from .middleware import Handler


def health_check(get_response: Handler) -> Handler:
    """A middleware, because probes come over plain HTTP and by IP, which the rest refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        works = {
            "database": _database_answers(),
            "channel_layer": async_to_sync(news.can_be_sent)(),
        }
        return JsonResponse(
            {part: "ok" if well else "failing" for part, well in works.items()},
            status=200 if all(works.values()) else 503,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def _database_answers() -> bool:
    try:
        Table.objects.exists()
    except DatabaseFault as fault:
        database.report(fault)
        return False
    return True
